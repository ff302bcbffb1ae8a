"""Reads what a run was given: the uploads, the roster, and the code to compare the uploads with."""

from collections import Counter
from dataclasses import dataclass, replace
from pathlib import Path

from grader.classroom.find_inputs import FoundInputs
from grader.errors import UserError
from grader.intake.discover import UnreadUpload, discover, single
from grader.intake.download_comments import download_comments
from grader.intake.lms import SYSTEMS
from grader.intake.read_roster import ids_in_canvas, read_rosters
from grader.intake.readme import real_numbers_in
from grader.intake.roster import Roster
from grader.intake.upload import Upload, read_upload
from grader.judge.exercise import Exercise
from grader.languages import LANGUAGES
from grader.languages.starter import starter_source
from grader.model.assignment import Assignment
from grader.teams.similarity import ComparedWork, our_own_code


@dataclass(frozen=True)
class ClassAsRead:
    uploads: list[Upload]
    roster: Roster | None
    ignored: list[str]
    """The loose files that are part of no upload."""
    comments: str
    """What the students wrote when they uploaded."""


def read_class(found: FoundInputs, assignment: Assignment, out: Path) -> ClassAsRead:
    paths = found.paths("paths")
    if any(out.resolve() == path.resolve() for path in paths):
        raise UserError("--out must not be the folder of submissions itself.")
    roster_paths = found.paths("roster")
    entries, ignored = discover(paths, assignment, out.resolve(), ids_in_canvas(roster_paths))
    uploads = _with_twins_numbered(_read_uploads(entries, found))
    roster = read_rosters(roster_paths, found.options.grade_item, assignment, _student_numbers_in(uploads))
    uploads = [_with_the_rosters_facts(upload, roster) for upload in uploads]
    ignored = [found.under_the_originals_name(source) for source in ignored]
    return ClassAsRead(uploads, roster, ignored, _comments_in(paths))


def read_starters(found: FoundInputs, assignment: Assignment) -> list[dict[str, str]]:
    starters = [starter_source(assignment, language) for language in LANGUAGES]
    for folder in found.paths("starter"):
        submission = read_upload(single(folder, assignment)).submission
        if not submission:
            raise UserError(f"--starter: {folder} holds no Java or Python source.")
        starters.append(submission.source)
    return starters


def read_earlier_terms(found: FoundInputs, exercise: Exercise) -> list[ComparedWork]:
    """What a team might have copied from outside the class: the work of earlier terms, and our own code."""
    entries, _ = discover(found.paths("previous"), exercise.assignment)
    works = []
    for upload in _read_uploads(entries, found):
        if upload.submission:
            works.append(ComparedWork(f"earlier: {upload.source}", upload.submission, earlier_term=True))
    return works + our_own_code(exercise.files_worth_copying, exercise.assignment)


def _read_uploads(entries: list[UnreadUpload], found: FoundInputs) -> list[Upload]:
    """A ruling may name a team by its path, so an upload that is read from a copy keeps the path that it had."""
    uploads = []
    for entry in entries:
        source = found.under_the_originals_name(entry.source)
        uploads.append(read_upload(replace(entry, source=source)))
    return uploads


def _comments_in(downloads: list[Path]) -> str:
    texts = []
    for download in downloads:
        if text := download_comments(download):
            texts.append(text)
    return "\n\n".join(texts)


def _student_numbers_in(uploads: list[Upload]) -> set[str]:
    numbers: set[str] = set()
    for upload in uploads:
        numbers |= real_numbers_in("\n".join([*upload.names, upload.readme]))
    return numbers


def _with_the_rosters_facts(upload: Upload, roster: Roster | None) -> Upload:
    if roster is None or upload.attempt is None or upload.attempt.lms != roster.lms:
        return upload
    return replace(upload, attempt=SYSTEMS[roster.lms].completed(upload.attempt, roster))


def _with_twins_numbered(uploads: list[Upload]) -> list[Upload]:
    """Numbers identical uploads that came from no course system, so that a ruling can leave one of them out.

    The same attempt in two downloads gets no number, since it is one upload.
    """
    copies: Counter[str] = Counter()
    numbered = []
    for upload in uploads:
        earlier_copies = copies[upload.key]
        if upload.attempt is None and earlier_copies > 0:
            numbered.append(replace(upload, twin=earlier_copies))
        else:
            numbered.append(upload)
        copies[upload.key] += 1
    return numbered
