"""Moodle: the names in its download, its offline grading worksheet, and its zip of feedback."""

import re
from dataclasses import replace
from datetime import datetime

from grader.dates import time_or_none
from grader.errors import UserError
from grader.intake.lms.base import Attempt, Feedback, Mark, Problem, figure, read_figure, with_its_maximum_checked
from grader.intake.roster import GradeItem, Roster, Student, words_of
from grader.intake.roster_table import Table, columns_in, first_column_in
from grader.model.assignment import Assignment
from grader.text import first_few, fold

NAME = "Moodle"
HOW_TO_IMPORT = (
    "Use “Upload grading worksheet”. Moodle skips a row whose mark it has changed since the worksheet was downloaded, "
    "so for a second import tick the box that allows updating such records."
)
IDS_ARE_STUDENT_NUMBERS = False
NAMES_EACH_UPLOAD = False
KEEPS_OLD_UPLOADS = False

# "Jo Roy_123_assignsubmission_file_" is a folder in the download. A loose file has its own name after that.
_ENTRY = re.compile(r"(?P<name>[^_]*)_(?P<id>\d+)_+assignsubmission_[a-z]+(?:_(?P<file>.*))?")

# The worksheet's headings in English and French, as plain_heading gives them.
_IDENTIFIER = "identifier|identifiant"
_GRADE = "grade|note"
_MAXIMUM = "maximumgrade|notemaximale"
_STATUS = "status|statut|etat"
_HANDED_IN = r"lastmodifiedsubmission|dernieremodification(travail|remise)\w*"
_DUE = r"duedate|datederemise|datelimite|(dated)?echeance"
_GRADED = r"lastmodifiedgrade|dernieremodificationnote"
_NAME = "fullname|nomcomplet"
_MAY_CHANGE = r"gradecanbechanged|lanotepeutetremodifiee"


def parse_attempt(entry: str, is_folder: bool) -> tuple[Attempt, str] | None:
    """The folder of the students in no group has no number, and may hold several teams, so it is no attempt."""
    found = _ENTRY.fullmatch(entry)
    if not found:
        return None
    folder = f"{found['name']}_{found['id']}_assignsubmission_file"
    return Attempt(NAME, folder, found["id"], found["name"]), found["file"] or ""


def exported(header: list[str]) -> bool:
    return bool(columns_in(header, _IDENTIFIER) and columns_in(header, r"(lastmodified|dernieremodification)\w+"))


def id_column(header: list[str]) -> int | None:
    return columns_in(header, _IDENTIFIER)[0]


def is_a_student(header: list[str], row: list[str]) -> bool:
    """A row of totals or units has no participant's number."""
    return bool(re.search(r"\d", row[columns_in(header, _IDENTIFIER)[0]]))


def grade_item(table: Table, asked: str | None, assignment: Assignment) -> GradeItem:
    column = table.column(_GRADE)
    if column is None or table.column("scale|bareme") is not None:
        raise UserError(f"{table.path}:{table.line}: it needs a column Grade, for marks in points and not on a scale.")
    heading = table.header[column]
    return with_its_maximum_checked(GradeItem(heading, heading, _maximum(table)), NAME, assignment)


def _maximum(table: Table) -> float | None:
    column = table.column(_MAXIMUM)
    if column is None:
        return None
    for value in table.values(column):
        if maximum := read_figure(value):
            return maximum
    return None


def _cell(student: Student, pattern: str) -> str:
    """What the worksheet has for this student under that heading."""
    header = list(student.cells)
    column = first_column_in(header, pattern)
    if column is None:
        return ""
    return student.cells[header[column]]


def completed(attempt: Attempt, roster: Roster) -> Attempt:
    """Adds what the worksheet says: whose upload it is, when it came, and whether it was late."""
    owners = _owners(attempt, roster)
    if not owners:
        return attempt
    # A group has as long as its most favoured member, whichever row comes first.
    due = _latest(owners, _DUE)
    extended = [owner for owner in owners if re.search("extension|prolongation", _status(owner))]
    if extended:
        favoured = extended
    else:
        favoured = [owner for owner in owners if time_or_none(_cell(owner, _DUE)) == due]
    days_late = None
    if all(re.search(r"\blate\b|retard", _status(owner)) for owner in favoured):
        days_late = min(_days_late(owner) for owner in favoured)
    elif extended:
        days_late = 0
    extended_for = []
    if len(favoured) < len(owners):
        extended_for = sorted(str(owner) for owner in favoured)
    return replace(
        attempt,
        owners=tuple(owner.key for owner in owners),
        when=_latest(owners, _HANDED_IN),
        days_late=days_late,
        due=due,
        has_an_extension=bool(extended),
        extended_for=tuple(extended_for),
        is_draft=any(re.search("draft|brouillon", _status(owner)) for owner in owners),
    )


def _owners(attempt: Attempt, roster: Roster) -> list[Student]:
    """The members of the group that has the attempt's name, or else the one student who has its number."""
    name = " ".join(attempt.name.split())
    in_groups = [student for student in roster.students if student.group]
    group = [student for student in in_groups if _as_in_a_path(student.group) == _as_in_a_path(name)]
    if group:
        return group
    for student in reversed(roster.students):
        if student.lms_id != attempt.ids:
            continue
        # A group's number is not a participant's, though the two may be equal, so the name must fit too.
        if student.resembles(name) or words_of(student.name) == words_of(name):
            return [student]
    return []


def _latest(students: list[Student], pattern: str) -> datetime | None:
    """The latest time that any of them has under that heading."""
    times = [time_or_none(_cell(student, pattern)) for student in students]
    return max((time for time in times if time), default=None)


def _status(student: Student) -> str:
    return fold(_cell(student, _STATUS))


def _days_late(student: Student) -> int:
    """Any part of a day counts as a day, so "2 days 3 hours late" is 3."""
    if whole_days := re.search(r"(\d+)\s(?:day|jour)", _status(student)):
        return int(whole_days[1]) + 1
    return 1


def _as_in_a_path(name: str) -> str:
    """Just the letters and digits, since a folder's name may have lost the rest."""
    return re.sub(r"[\W_]", "", fold(name))


def gradebook(roster: Roster, marks: list[Mark]) -> list[list[str]]:
    """Only the columns that the import needs, and the name. Any other would overwrite what Moodle has now."""
    needed = columns_in(roster.header, "|".join((_IDENTIFIER, _NAME, _GRADED)))
    kept = []
    for column, heading in enumerate(roster.header):
        if column in needed or heading == roster.item.heading:
            kept.append(heading)
    rows = [kept]
    for mark in marks:
        written = cell(roster, mark)
        if "," in _cell(mark.student, _MAXIMUM):  # the worksheet uses a decimal comma
            written = written.replace(".", ",")
        cells = mark.student.cells | {roster.item.name: written}
        rows.append([cells.get(heading, "") for heading in kept])
    return rows


def cell(roster: Roster, mark: Mark) -> str:
    """Moodle skips a mark above the maximum. If that is on our scale, the maximum is the nearest that it takes."""
    most = roster.item.out_of
    if mark.mark is not None and most is not None and most >= roster.assignment.marks_without_bonus:
        return figure(min(mark.mark, most))
    return figure(mark.mark)


def problems(roster: Roster, marks: list[Mark]) -> list[Problem]:
    found = []
    marked = [mark.student for mark in marks if mark.mark is not None]
    locked = [student for student in marked if fold(_cell(student, _MAY_CHANGE)) in ("no", "non")]
    if locked:
        found.append(Problem(f"Moodle will skip {first_few(locked)}, whose marks are locked.", locked))
    if too_high := _marks_above_the_maximum(roster, marks):
        found.append(too_high)
    return found


def _marks_above_the_maximum(roster: Roster, marks: list[Mark]) -> Problem | None:
    most = roster.item.out_of
    if most is None:
        return None
    over = [mark.student for mark in marks if mark.mark is not None and mark.mark > most]
    if not over:
        return None
    if most >= roster.assignment.marks_without_bonus:
        fate = f"be given {figure(most)}"
    else:
        fate = "be skipped"
    full_marks = figure(roster.assignment.full_marks)
    text = (
        f"Moodle takes no mark above its maximum of {figure(most)}, so {first_few(over)} would {fate}. "
        f"To record their full marks, raise the maximum to {full_marks}, and download the worksheet again."
    )
    return Problem(text, over)


def feedback(attempts: list[Attempt], members: list[Student], roster: Roster | None) -> list[Feedback]:
    """A partner who uploaded nothing is reached by their own number, unless the numbers are those of groups."""
    files = []
    for attempt in attempts:
        reached = [member for member in members if _is_an_owner(member, attempt)]
        files.append(Feedback(f"{attempt.folder}/feedback.html", reached))
    if roster is None or roster.lms != NAME:
        return files
    if any(student.group for student in roster.students):
        return files
    uploaders = {attempt.ids for attempt in attempts}
    for member in members:
        if member.lms_id not in uploaders:
            name = re.sub(r"[\W_]+", " ", member.name).strip() or "Participant"
            files.append(Feedback(f"{name}_{member.lms_id}_assignsubmission_file/feedback.html", [member]))
    return files


def _is_an_owner(student: Student, attempt: Attempt) -> bool:
    return student.key in attempt.owners or student.name == attempt.name
