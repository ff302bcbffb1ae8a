"""Reads one upload, and gives its work or the reason that there is none."""

import hashlib
from dataclasses import dataclass
from functools import cached_property

from grader.errors import NoMark
from grader.intake.discover import UnreadUpload
from grader.intake.layout import Submission, arrange, find_readme
from grader.intake.lms import SYSTEMS
from grader.intake.lms.base import Attempt
from grader.intake.names import is_key_file
from grader.intake.readme import declared_help
from grader.intake.unpack import unpack
from grader.message import say
from grader.model.assignment import Assignment
from grader.model.record import Flag
from grader.text_file import decode
from grader.words.wording import worded


@dataclass(frozen=True, eq=False)
class Upload:
    assignment: Assignment
    name: str
    """That of its folder or archive, or the uploader's id and name if the course's system gave them."""
    source: str
    """Its path, such as "download.zip/team-7"."""
    attempt: Attempt | None
    """What the course's system says about it. None for a loose zip or folder."""
    names: tuple[str, ...]
    """The archives and folders that the students named themselves, outermost first."""
    submission: Submission | None
    problem: Flag | None
    readme: str = ""
    twin: int = 0
    """Tells apart two loose uploads that have the same name and the same files."""

    @property
    def origin(self) -> str:
        """Where it came from, in a way that does not change when the TA moves or unpacks the download."""
        if self.attempt:
            return self.attempt.folder
        return self.name

    @cached_property
    def key(self) -> str:
        """Identifies the upload from one run to the next, by where it came from and what is in it."""
        return hashlib.sha256(repr((self.origin, self.work, self.twin)).encode()).hexdigest()[:12]

    @cached_property
    def work(self) -> str:
        """A short name for what was handed in, which changes when that does."""
        if self.submission:
            return self.submission.digest[:8]
        name = self.origin
        if self.attempt and not SYSTEMS[self.attempt.lms].NAMES_EACH_UPLOAD:
            name += str(self.attempt.when)
        return hashlib.sha256(name.encode()).hexdigest()[:8]

    @cached_property
    def help_declared(self) -> list[str]:
        return declared_help(self.readme)

    @cached_property
    def size(self) -> int:
        """How many key files it holds (see `is_key_file`), over all parts. Backups and strays do not count."""
        if not self.submission:
            return 0
        key_files = set()
        for folder in self.submission.folders:
            for name in folder.files:
                if is_key_file(name, self.assignment):
                    key_files.add((folder.part, name.rpartition("/")[2]))
        return len(key_files)


def read_upload(entry: UnreadUpload) -> Upload:
    readme = ""
    submission = None
    problem = None
    try:
        contents = unpack(entry.members, entry.assignment)
        if path := find_readme(contents):  # it may say whose this is, even where there is no source
            readme = decode(contents.texts[path])
        submission = arrange(contents, entry.assignment)
    except Exception as error:  # one upload never stops the others
        problem = as_flag(error)
    if submission:
        names = submission.names
        readme = submission.readme or ""
    else:
        names = tuple(dict.fromkeys(member.path[0] for member in entry.members))
    return Upload(entry.assignment, entry.name, entry.source, entry.attempt, names, submission, problem, readme)


def as_flag(error: Exception) -> Flag:
    if isinstance(error, NoMark):
        return Flag(kind=error.kind, text=f"{worded(error.message)} {error.for_staff}".strip(), told=error.message)
    failure = say("grader-failed", error=f"{type(error).__name__}: {error}")
    return Flag(kind="grader-error", text=worded(failure), told=failure)
