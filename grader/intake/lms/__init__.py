"""The course's system, or LMS: Brightspace, Moodle or Canvas.

Each is one module with the names that base.System lists. The download and the roster show which one is in use.
"""

from collections.abc import Collection

from grader.intake.lms import brightspace, canvas, moodle
from grader.intake.lms.base import Attempt, System
from grader.intake.names import looks_like_team
from grader.model.assignment import Assignment

SYSTEMS: dict[str, System] = {moodle.NAME: moodle, canvas.NAME: canvas, brightspace.NAME: brightspace}


def parse_attempt(
    entry: str, is_folder: bool, assignment: Assignment, canvas_ids: Collection[str] = ()
) -> tuple[Attempt, str] | None:
    """The upload that a folder or a loose file of a download belongs to, and the file's own name."""
    # Canvas comes last, since a student's own file name may look like one of its.
    found = brightspace.parse_attempt(entry, is_folder) or moodle.parse_attempt(entry, is_folder)
    if found or is_folder:
        return found
    found = canvas.attempt_by(entry, canvas_ids, assignment)
    if found or looks_like_team(entry, assignment):
        return found
    return canvas.parse_attempt(entry, is_folder)


def upload_of(attempt: Attempt) -> tuple[str, str]:
    """The same for all the files that were handed in together."""
    if SYSTEMS[attempt.lms].KEEPS_OLD_UPLOADS:
        return attempt.ids, attempt.folder
    return attempt.ids, ""


def system_of_roster(header: list[str]) -> System:
    """A list that someone typed is taken to be for Brightspace."""
    return next(system for system in SYSTEMS.values() if system.exported(header))
