"""Moodle: the names in its download, its offline grading worksheet, and its zip of feedback."""

import re
from dataclasses import replace

from grader.dates import time_or_none
from grader.errors import UserError
from grader.intake.lms.base import (
    Attempt,
    Feedback,
    Mark,
    Problem,
    figure,
    read_figure,
    some_of,
    with_its_maximum_checked,
)
from grader.intake.roster import GradeItem, Roster, Student, words_of
from grader.intake.roster_table import Table, columns_in
from grader.model.assignment import Assignment
from grader.text import fold

NAME = "Moodle"
HOW_TO_IMPORT = (
    "Use “Upload grading worksheet”. Moodle skips a row whose mark it has changed since the worksheet was downloaded, "
    "so for a second import tick the box that allows updating such records."
)
IDS_ARE_STUDENT_NUMBERS = NAMES_EACH_UPLOAD = False

_ENTRY = re.compile(r"([^_]*)_(\d+)_+assignsubmission_[a-z]+(?:_(.*))?")
_IDENTIFIER, _GRADE, _MAXIMUM = "identifier|identifiant", "grade|note", "maximumgrade|notemaximale"
_STATUS, _HANDED_IN = "status|statut|etat", r"lastmodifiedsubmission|dernieremodification(travail|remise)\w*"
_DUE, _GRADED = r"duedate|datederemise|datelimite|(dated)?echeance", r"lastmodifiedgrade|dernieremodificationnote"
_NAME = "fullname|nomcomplet"
_MAY_CHANGE = r"gradecanbechanged|lanotepeutetremodifiee"


def parse_attempt(entry: str, is_folder: bool) -> tuple[Attempt, str] | None:
    """The folder of the students in no group has no number, and may hold several teams, so it is no attempt."""
    found = _ENTRY.fullmatch(entry)
    if not found:
        return None
    return Attempt(NAME, f"{found[1]}_{found[2]}_assignsubmission_file", found[2], found[1]), found[3] or ""


def exported(header: list[str]) -> bool:
    return bool(columns_in(header, _IDENTIFIER) and columns_in(header, r"(lastmodified|dernieremodification)\w+"))


def id_column(header: list[str]) -> int | None:
    return columns_in(header, _IDENTIFIER)[0]


def is_a_student(header: list[str], row: list[str]) -> bool:
    """A row of totals or units has no participant's number."""
    return bool(re.search(r"\d", row[columns_in(header, _IDENTIFIER)[0]]))


def grade_item(table: Table, asked: str | None, assignment: Assignment) -> GradeItem:
    grade, maximum = table.column(_GRADE), table.column(_MAXIMUM)
    if grade is None or table.column("scale|bareme") is not None:
        raise UserError(f"{table.path}:{table.line}: it needs a column Grade, for marks in points and not on a scale.")
    out_of = None if maximum is None else next(filter(None, map(read_figure, table.values(maximum))), None)
    return with_its_maximum_checked(GradeItem(table.header[grade], table.header[grade], out_of), NAME, assignment)


def _cell(student: Student, pattern: str) -> str:
    header = list(student.cells)
    return next((student.cells[header[index]] for index in columns_in(header, pattern)), "")


def completed(attempt: Attempt, roster: Roster) -> Attempt:
    """A group's number is not a participant's, though the two may be equal, so the name must fit too."""
    name = " ".join(attempt.name.split())
    owners = [each for each in roster.students if each.group and _as_in_a_path(each.group) == _as_in_a_path(name)]
    for student in roster.students if not owners else ():
        if student.lms_id == attempt.ids and (student.resembles(name) or words_of(student.name) == words_of(name)):
            owners = [student]
    if not owners:
        return attempt
    # A group has as long as its most favoured member, whichever row comes first.
    extended = [owner for owner in owners if re.search("extension|prolongation", _status(owner))]
    deadlines = {owner.key: due for owner in owners if (due := time_or_none(_cell(owner, _DUE)))}
    due = max(deadlines.values(), default=None)
    favoured = extended or [owner for owner in owners if deadlines.get(owner.key) == due]
    days_late = None
    if all(re.search(r"\blate\b|retard", _status(owner)) for owner in favoured):
        days_late = min(map(_days_late, favoured))
    elif extended:
        days_late = 0
    extended_for = []
    if len(favoured) < len(owners):
        extended_for = sorted(map(str, favoured))
    times = [time_or_none(_cell(owner, _HANDED_IN)) for owner in owners]
    return replace(
        attempt,
        owners=tuple(owner.key for owner in owners),
        when=max(filter(None, times), default=None),
        days_late=days_late,
        due=due,
        has_an_extension=bool(extended),
        extended_for=tuple(extended_for),
        is_draft=any(re.search("draft|brouillon", _status(owner)) for owner in owners),
    )


def _status(student: Student) -> str:
    return fold(_cell(student, _STATUS))


def _days_late(student: Student) -> int:
    whole_days = re.search(r"(\d+)\s(?:day|jour)", _status(student))
    return 1 + int(whole_days[1]) if whole_days else 1


def _as_in_a_path(name: str) -> str:
    return re.sub(r"[\W_]", "", fold(name))


def gradebook(roster: Roster, marks: list[Mark]) -> list[list[str]]:
    """Only the columns that the import needs, and the name. Any other would overwrite what Moodle has now."""
    needed = columns_in(roster.header, "|".join((_IDENTIFIER, _NAME, _GRADED)))
    kept = [each for index, each in enumerate(roster.header) if index in needed or each == roster.item.heading]
    rows = [kept]
    for mark in marks:
        separator = "," if "," in _cell(mark.student, _MAXIMUM) else "."
        cells = mark.student.cells | {roster.item.name: cell(roster, mark).replace(".", separator)}
        rows.append([cells.get(heading, "") for heading in kept])
    return rows


def cell(roster: Roster, mark: Mark) -> str:
    """Moodle skips a mark above the maximum. If that is on our scale, the maximum is the nearest that it takes."""
    most = roster.item.out_of
    if mark.mark is not None and most is not None and most >= roster.assignment.marks_without_bonus:
        return figure(min(mark.mark, most))
    return figure(mark.mark)


def problems(roster: Roster, marks: list[Mark]) -> list[Problem]:
    most, found = roster.item.out_of, []
    given = [(each.student, each.mark) for each in marks if each.mark is not None]
    if locked := [student for student, _ in given if fold(_cell(student, _MAY_CHANGE)) in ("no", "non")]:
        found.append(Problem(f"Moodle will skip {some_of(locked)}, whose marks are locked.", locked))
    if most is not None and (over := [student for student, mark in given if mark > most]):
        fate = f"be given {figure(most)}" if most >= roster.assignment.marks_without_bonus else "be skipped"
        text = f"Moodle takes no mark above its maximum of {figure(most)}, so {some_of(over)} would {fate}. "
        full_marks = figure(roster.assignment.full_marks)
        text += f"To record their full marks, raise the maximum to {full_marks}, and download the worksheet again."
        found.append(Problem(text, over))
    return found


def feedback(attempts: list[Attempt], members: list[Student], roster: Roster | None) -> list[Feedback]:
    """A partner who uploaded nothing is reached by their own number, unless the numbers are those of groups."""
    files = []
    for attempt in attempts:
        reached = [member for member in members if member.key in attempt.owners or member.name == attempt.name]
        files.append(Feedback(f"{attempt.folder}/feedback.html", reached))
    by_groups = roster is not None and any(student.group for student in roster.students)
    for member in members if roster and roster.lms == NAME and not by_groups else ():
        if member.lms_id not in [attempt.ids for attempt in attempts]:
            name = re.sub(r"[\W_]+", " ", member.name).strip() or "Participant"
            files.append(Feedback(f"{name}_{member.lms_id}_assignsubmission_file/feedback.html", [member]))
    return files
