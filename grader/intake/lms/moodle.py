"""Moodle: the names in its download, its offline grading worksheet, and its zip of feedback."""

import re
from dataclasses import replace

from grader.dates import time_or_none
from grader.errors import UserError
from grader.intake.lms.base import (
    Attempt,
    Feedback,
    Gradebook,
    Mark,
    figure,
    read_figure,
    some_of,
    with_its_maximum_checked,
)
from grader.intake.roster import GradeItem, Roster, Student, words_of
from grader.intake.roster_table import Table, columns_in
from grader.model.assignment import BONUS_MARKS, FULL_MARKS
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


def grade_item(table: Table, asked: str | None) -> GradeItem:
    grade, maximum = table.column(_GRADE), table.column(_MAXIMUM)
    if grade is None or table.column("scale|bareme") is not None:
        raise UserError(f"{table.path}:{table.line}: it needs a column Grade, for marks in points and not on a scale.")
    out_of = None if maximum is None else next(filter(None, map(read_figure, table.values(maximum))), None)
    return with_its_maximum_checked(GradeItem(table.header[grade], table.header[grade], out_of), NAME)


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
    status = fold(_cell(owners[0], _STATUS))
    has_an_extension = bool(re.search("extension|prolongation", status))
    days_late = 0 if has_an_extension else None
    if re.search(r"\blate\b|retard", status):
        whole_days = re.search(r"(\d+) (?:day|jour)", status)
        days_late = 1 + int(whole_days[1]) if whole_days else 1
    return replace(
        attempt,
        owners=tuple(owner.key for owner in owners),
        when=time_or_none(_cell(owners[0], _HANDED_IN)),
        days_late=days_late,
        has_own_deadline=has_an_extension,
        is_draft=bool(re.search("draft|brouillon", status)),
    )


def _as_in_a_path(name: str) -> str:
    return re.sub(r"[\W_]", "", fold(name))


def gradebook(roster: Roster, marks: list[Mark]) -> Gradebook:
    """The worksheet itself, with only Grade filled in. Moodle skips a blank, and also a mark above the maximum."""
    most = roster.item.out_of
    on_our_scale = most is not None and most >= FULL_MARKS - BONUS_MARKS
    rows, over, locked = [roster.header], [], []
    for student, mark, _ in marks:
        if mark is not None and most is not None and mark > most:
            over.append(student)
            mark = most if on_our_scale else mark
        if mark is not None and fold(_cell(student, _MAY_CHANGE)) in ("no", "non"):
            locked.append(student)
        written = figure(mark).replace(".", "," if "," in _cell(student, _MAXIMUM) else ".")
        rows.append([written if each == roster.item.heading else student.cells.get(each, "") for each in roster.header])
    warnings = [f"Moodle will skip {some_of(locked)}, whose marks are locked."] if locked else []
    if over:
        fate = f"So grades.csv gives {figure(most)} to" if on_our_scale else "It will skip"
        warnings.append(
            f"Moodle skips a mark above the maximum of {figure(most)}. {fate} {some_of(over)}. "
            f"To record their full marks, raise the maximum to {figure(FULL_MARKS)}, and download the worksheet again."
        )
    return Gradebook(rows, warnings)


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
