"""Canvas: the names in its submissions.zip, its gradebook, and its zip of feedback."""

import math
import re
import unicodedata
from collections.abc import Collection
from dataclasses import replace
from typing import NamedTuple

from grader.intake.lms.base import Attempt, Feedback, Mark, Problem, chosen_item, figure, read_figure
from grader.intake.names import looks_like_team
from grader.intake.roster import GradeItem, Roster, Student
from grader.intake.roster_table import Table, columns_in
from grader.model.assignment import Assignment
from grader.text import first_few

NAME = "Canvas"
HOW_TO_IMPORT = (
    "Use Import in the gradebook. Students with no mark are left out of the file, since a blank would erase one."
)
IDS_ARE_STUDENT_NUMBERS = False
NAMES_EACH_UPLOAD = True
KEEPS_OLD_UPLOADS = False

# LATE_anon_a1B2c_67890_work.zip
_ANONYMOUS = re.compile(r"(?P<late>(?i:late)_)?(?P<name>anon)_(?P<user>[A-Za-z0-9]{5})_(?P<file_id>\d+)_(?P<file>.+)")
# royjo_12345_text.html, from a student who typed into the page
_TYPED = re.compile(
    r"(?P<name>[^A-Z\s.]+?)_(?P<late>(?i:late)_)?(?P<user>\d+)_(?P<file_id>)(?P<file>(?:text|link)\.html)"
)
# royjo_LATE_12345_67890_work.zip
_UPLOADED = re.compile(
    r"(?P<name>[^A-Z\s.]+?)_(?P<late>(?i:late)_)?(?P<user>[1-9]\d*)_(?P<file_id>[1-9]\d\d+)_(?P<file>.+)"
)
# The "-1" of work-1.zip, or a UUID in its place. Canvas adds it when a file of that name is uploaded again.
_NUMBER_OF_A_REPEAT = re.compile(r"-(?:[1-7]|[0-9a-f]{8}(?:-[0-9a-f]{4}){3}-[0-9a-f]{12})(?=(?:\.tar)?\.\w+$)")
_DATE = re.compile(r"20\d\d[01]\d[0-3]\d")  # 20190225
_LENGTHS_OF_STUDENT_NUMBERS = (7, 9)


class _FileName(NamedTuple):
    """The pieces of a file's name in the download."""

    name: str
    is_late: bool
    user: str
    file_id: str
    file: str


def parse_attempt(entry: str, is_folder: bool) -> tuple[Attempt, str] | None:
    found = _ANONYMOUS.fullmatch(entry) or _TYPED.fullmatch(entry) or _UPLOADED.fullmatch(entry)
    if not found or is_folder:
        return None
    pieces = _FileName(found["name"], bool(found["late"]), found["user"], found["file_id"], found["file"])
    if not pieces.is_late:  # LATE would show that Canvas gave the name, and where the ids begin
        if _is_a_students_own_name(pieces):
            return None
        if found.re is _UPLOADED:
            pieces = _allowing_for_a_numbered_group(pieces)
    return _attempt(entry, pieces)


def _is_a_students_own_name(pieces: _FileName) -> bool:
    """What looks like Canvas's ids may be two student numbers, or a date."""
    length = len(pieces.user)
    two_student_numbers = length == len(pieces.file_id) and length in _LENGTHS_OF_STUDENT_NUMBERS
    return two_student_numbers or bool(_DATE.fullmatch(pieces.user))


def _allowing_for_a_numbered_group(pieces: _FileName) -> _FileName:
    """A group's name may end in a number, as in team_7_12345_67890_work.zip. The file's id is the largest of three."""
    third = re.match(r"(?P<number>[1-9]\d+)_(?P<file>.+)", pieces.file)
    if not third or not int(pieces.user) < int(pieces.file_id) < int(third["number"]):
        return pieces
    if len(third["number"]) in _LENGTHS_OF_STUDENT_NUMBERS and len(pieces.user) > 3:
        return pieces  # the student's own file begins with their number
    group = f"{pieces.name}_{pieces.user}"
    return _FileName(group, pieces.is_late, user=pieces.file_id, file_id=third["number"], file=third["file"])


def attempt_by(entry: str, user_ids: Collection[str], assignment: Assignment) -> tuple[Attempt, str] | None:
    """Reads a name that has one of the roster's ids in it. That settles which of its numbers is which."""
    fields = entry.split("_")
    for index in range(1, len(fields) - 2):
        user, file_id = fields[index : index + 2]
        if user not in user_ids or not file_id.isdecimal():
            continue
        if looks_like_team("_".join(fields[: index + 2]), assignment):
            continue
        name_fields = fields[:index]
        is_late = name_fields[-1].upper() == "LATE"
        if is_late:
            name_fields.pop()
        file = "_".join(fields[index + 2 :])
        return _attempt(entry, _FileName("_".join(name_fields), is_late, user, file_id, file))
    return None


def _attempt(entry: str, pieces: _FileName) -> tuple[Attempt, str]:
    days_late = math.inf if pieces.is_late else 0
    serial = int(pieces.file_id or 0)
    attempt = Attempt(NAME, entry, pieces.user, pieces.name, serial=serial, days_late=days_late)
    return attempt, _NUMBER_OF_A_REPEAT.sub("", pieces.file)


def exported(header: list[str]) -> bool:
    """A typed list may have an ID and a Section too, but not beside a column that only Canvas would name so."""
    if not columns_in(header, "id") or not columns_in(header, "section"):
        return False
    if columns_in(header, "sisloginid|sisuserid"):
        return True
    return any(re.search(r"\(\d+\)\s*$", heading) for heading in header)  # as in "Assignment 2 (4567)"


def id_column(header: list[str]) -> int | None:
    return columns_in(header, "id")[0]


def is_a_student(header: list[str], row: list[str]) -> bool:
    """The rows about posting and points have no ID."""
    name = " ".join(row[index] for index in columns_in(header, "student|lastname|firstname"))
    is_the_test_student = sorted(re.findall(r"\w+", name)) == ["Student", "Test"]
    return bool(row[columns_in(header, "id")[0]].strip()) and not is_the_test_student


def grade_item(table: Table, asked: str | None, assignment: Assignment) -> GradeItem:
    items = []
    for heading, out_of in zip(table.header, _points_possible(table), strict=False):
        if found := re.fullmatch(r"\s*(.+?)\s*\(\d+\)\s*", unicodedata.normalize("NFKC", heading)):
            items.append(GradeItem(found[1], heading, read_figure(out_of)))
    return chosen_item(table, items, asked, NAME, assignment)


def _points_possible(table: Table) -> list[str]:
    """The row that gives each item's maximum, or blanks if there is none."""
    for row in table.rows:
        if not is_a_student(table.header, row.cells) and "points" in " ".join(row.cells).lower():
            return row.cells
    return [""] * len(table.header)


def completed(attempt: Attempt, roster: Roster) -> Attempt:
    for student in roster.students:
        if student.lms_id == attempt.ids:
            return replace(attempt, owners=(student.key,), name=student.name)
    return attempt


def gradebook(roster: Roster, marks: list[Mark]) -> list[list[str]]:
    """The students' columns must come first, in Canvas's own order, and end with Section."""
    kept = roster.header[: columns_in(roster.header, "section")[0] + 1]
    rows = [[*kept, roster.item.heading or roster.item.name]]
    for mark in marks:
        if written := cell(roster, mark):
            student_cells = [mark.student.cells.get(heading, "") for heading in kept]
            rows.append([*student_cells, written])
    return rows


def cell(roster: Roster, mark: Mark) -> str:
    if mark.is_excused:
        return "EX"
    return figure(mark.mark)


def problems(roster: Roster, marks: list[Mark]) -> list[Problem]:
    """Nothing that Canvas exports says whether it is a group assignment, so any team may be a group."""
    marks_by_team: dict[str, list[Mark]] = {}
    for mark in marks:
        for team in mark.teams:
            marks_by_team.setdefault(team, []).append(mark)
    found = []
    for team_marks in marks_by_team.values():
        if len({cell(roster, mark) for mark in team_marks}) > 1:
            students = [mark.student for mark in team_marks]
            text = f"{first_few(students)} have different marks, and Canvas gives a whole group the same. "
            found.append(Problem(text + "Check that it is set to grade each student individually.", students))
    return found


def feedback(attempts: list[Attempt], members: list[Student], roster: Roster | None) -> list[Feedback]:
    """Canvas gives it the name of the student's own file, so it would open only where that was a zip too."""
    zips = [attempt for attempt in attempts if attempt.folder.lower().endswith(".zip")]
    files = []
    for attempt in zips:
        owners = [member for member in members if member.key in attempt.owners]
        files.append(Feedback(attempt.folder, owners, may_reach_the_group=True))
    return files
