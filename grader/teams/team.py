"""One team: its uploads, its members, and the rulings on it and on single students."""

import re
import sys
from dataclasses import dataclass, field

from grader.intake.names import ARCHIVE
from grader.intake.readme import rightly_named
from grader.intake.upload import Upload
from grader.model.record import Flag
from grader.rulings.doubts import Doubt, rulings_in_force, that_hold_the_mark
from grader.rulings.known import NO_WORK
from grader.rulings.ruling import Ruling
from grader.teams.mends import mends_in, with_mends
from grader.text import printable

_UNSAFE_IN_A_FILE_NAME = re.compile(r"[^\w.+()-]+")  # such as spaces and slashes
_LONGEST_FILE_NAME = 100


@dataclass(eq=False)
class Team:
    id: str
    uploads: list[Upload]
    """Oldest first."""
    counted: Upload
    """The upload that is marked."""
    other_names: set[str] = field(default_factory=set)
    """The names that its uploads had while they were a team of their own."""
    students: list[str] = field(default_factory=list)
    flags: list[Flag] = field(default_factory=list)
    rulings: list[Ruling] = field(default_factory=list)
    """Those that apply. The others are in `doubts`."""
    doubts: list[Doubt] = field(default_factory=list)
    doubtful: bool = False
    """A person must confirm whose work it is before the mark is released."""
    mentioned: set[str] = field(default_factory=set)
    """Everyone on the roster whom its uploads name."""
    days_late: float = 0
    """Infinite where all that is known is that it was late."""
    too_late: Upload | None = None
    """A newer upload that missed the deadline. It is graded too, for the TA to see."""
    fuller: Upload | None = None
    """An earlier upload with far more code than the one that counts."""

    @property
    def names(self) -> set[str]:
        """Every name by which the TA may call it."""
        names = {self.id, *self.other_names}
        for upload in self.uploads:
            names.update(names_of(upload))
        return names

    @property
    def graded(self) -> Upload:
        """The upload that counts, with any lines that a TA has mended."""
        return with_mends(self.counted, mends_in(self.rulings))

    def flag(self, kind: str, text: str) -> None:
        self.flags.append(Flag(kind=kind, text=printable(text)))

    def doubt(self, doubts: list[Doubt]) -> None:
        """Sets aside the rulings that are in doubt, and keeps the doubts for the TA to settle."""
        self.rulings = rulings_in_force(doubts, self.rulings)
        self.doubts += that_hold_the_mark(doubts)


@dataclass
class Personal:
    """The rulings on one student alone."""

    rulings: list[Ruling] = field(default_factory=list)
    doubts: list[Doubt] = field(default_factory=list)


def work_of_a_student(teams: list[Team]) -> str:
    """A short name for the work that counts for a student. `teams` has every team that they are in."""
    if not teams:
        return NO_WORK
    return "+".join(team.counted.work for team in teams)


def upload_keys(teams: list[Team]) -> list[str]:
    """The keys of these teams' uploads, each once."""
    keys = []
    for team in teams:
        keys += [upload.key for upload in team.uploads]
    return list(dict.fromkeys(keys))


def teams_by_upload_key(teams: list[Team]) -> dict[str, Team]:
    team_of = {}
    for team in teams:
        for upload in team.uploads:
            team_of[upload.key] = team
    return team_of


def names_of(upload: Upload) -> list[str]:
    """What a team could be called after this upload, best first. The last is different for every upload."""
    names = []
    if upload.attempt:
        for name in reversed(upload.names):
            stem = ARCHIVE.sub("", name)
            if rightly_named(stem, upload.assignment):
                names.append(_as_file_name(stem))
    return [*names, _as_file_name(upload.name), upload.source]


def _as_file_name(name: str) -> str:
    encoding = sys.getfilesystemencoding()
    encodable = name.encode(encoding, "replace").decode(encoding)
    safe = _UNSAFE_IN_A_FILE_NAME.sub("_", encodable).strip("_.")
    return safe[:_LONGEST_FILE_NAME] or "team"
