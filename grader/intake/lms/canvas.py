"""Canvas: the names in its submissions.zip, its gradebook, and its zip of feedback."""

import math
import re
import unicodedata
from collections.abc import Collection
from dataclasses import replace

from grader.intake.lms.base import Attempt, Feedback, Mark, Problem, chosen_item, figure, read_figure, some_of
from grader.intake.names import looks_like_team
from grader.intake.roster import GradeItem, Roster, Student
from grader.intake.roster_table import Table, columns_in
from grader.model.assignment import Assignment

NAME = "Canvas"
HOW_TO_IMPORT = (
    "Use Import in the gradebook. Students with no mark are left out of the file, since a blank would erase one."
)
IDS_ARE_STUDENT_NUMBERS, NAMES_EACH_UPLOAD = False, True

_ANONYMOUS = re.compile(r"(?P<late>(?i:late)_)?(?P<name>anon)_(?P<user>[A-Za-z0-9]{5})_(?P<file_id>\d+)_(?P<file>.+)")
_TYPED = re.compile(
    r"(?P<name>[^A-Z\s.]+?)_(?P<late>(?i:late)_)?(?P<user>\d+)_(?P<file_id>)(?P<file>(?:text|link)\.html)"
)
_UPLOADED = re.compile(
    r"(?P<name>[^A-Z\s.]+?)_(?P<late>(?i:late)_)?(?P<user>[1-9]\d*)_(?P<file_id>[1-9]\d\d+)_(?P<file>.+)"
)
_NUMBER_OF_A_REPEAT = re.compile(r"-(?:[1-7]|[0-9a-f]{8}(?:-[0-9a-f]{4}){3}-[0-9a-f]{12})(?=(?:\.tar)?\.\w+$)")
_LENGTHS_OF_STUDENT_NUMBERS = (7, 9)


def parse_attempt(entry: str, is_folder: bool) -> tuple[Attempt, str] | None:
    found = _ANONYMOUS.fullmatch(entry) or _TYPED.fullmatch(entry) or _UPLOADED.fullmatch(entry)
    if not found or is_folder:
        return None
    name, user, file_id, file = found["name"], found["user"], found["file_id"], found["file"]
    two_student_numbers = len(user) == len(file_id) and len(user) in _LENGTHS_OF_STUDENT_NUMBERS
    if not found["late"] and (two_student_numbers or re.fullmatch(r"20\d\d[01]\d[0-3]\d", user)):
        return None
    # A group's name may end in a number. Then a third follows, which is the file's and the largest.
    third = re.match(r"([1-9]\d+)_(.+)", file)
    if third and not found["late"] and found.re is _UPLOADED and int(third[1]) > int(file_id) > int(user):
        if len(third[1]) not in _LENGTHS_OF_STUDENT_NUMBERS or len(user) <= 3:
            name, user, file_id, file = f"{name}_{user}", file_id, third[1], third[2]
    days_late = math.inf if found["late"] else 0
    attempt = Attempt(NAME, entry, user, name, serial=int(file_id or 0), days_late=days_late)
    return attempt, _NUMBER_OF_A_REPEAT.sub("", file)


def attempt_by(entry: str, user_ids: Collection[str], assignment: Assignment) -> tuple[Attempt, str] | None:
    """Reads a name that has one of the roster's ids in it. That settles which of its numbers is which."""
    fields = entry.split("_")
    for index in range(1, len(fields) - 2):
        user, file_id = fields[index : index + 2]
        if user in user_ids and file_id.isdecimal() and not looks_like_team("_".join(fields[: index + 2]), assignment):
            is_late = fields[index - 1].upper() == "LATE"
            name, file = "_".join(fields[: index - is_late]), "_".join(fields[index + 2 :])
            attempt = Attempt(NAME, entry, user, name, serial=int(file_id), days_late=math.inf if is_late else 0)
            return attempt, _NUMBER_OF_A_REPEAT.sub("", file)
    return None


def exported(header: list[str]) -> bool:
    """A typed list may have an ID and a Section too, but not beside a column that only Canvas would name so."""
    its_own = columns_in(header, "sisloginid|sisuserid") or any(re.search(r"\(\d+\)\s*$", each) for each in header)
    return bool(its_own and columns_in(header, "id") and columns_in(header, "section"))


def id_column(header: list[str]) -> int | None:
    return columns_in(header, "id")[0]


def is_a_student(header: list[str], row: list[str]) -> bool:
    """The rows about posting and points have no ID."""
    name = " ".join(row[index] for index in columns_in(header, "student|lastname|firstname"))
    is_the_test_student = sorted(re.findall(r"\w+", name)) == ["Student", "Test"]
    return bool(row[columns_in(header, "id")[0]].strip()) and not is_the_test_student


def grade_item(table: Table, asked: str | None, assignment: Assignment) -> GradeItem:
    notes = [row for _, row in table.rows if not is_a_student(table.header, row)]
    points = next((row for row in notes if "points" in " ".join(row).lower()), [""] * len(table.header))
    items = []
    for heading, out_of in zip(table.header, points, strict=False):
        if found := re.fullmatch(r"\s*(.+?)\s*\(\d+\)\s*", unicodedata.normalize("NFKC", heading)):
            items.append(GradeItem(found[1], heading, read_figure(out_of)))
    return chosen_item(table, items, asked, NAME, assignment)


def completed(attempt: Attempt, roster: Roster) -> Attempt:
    owners = [student for student in roster.students if student.lms_id == attempt.ids]
    return replace(attempt, owners=(owners[0].key,), name=owners[0].name) if owners else attempt


def gradebook(roster: Roster, marks: list[Mark]) -> list[list[str]]:
    """The students' columns must come first, in Canvas's own order, and end with Section."""
    kept = roster.header[: columns_in(roster.header, "section")[0] + 1]
    rows = [[*kept, roster.item.heading or roster.item.name]]
    for mark in marks:
        if written := cell(roster, mark):
            rows.append([*(mark.student.cells.get(heading, "") for heading in kept), written])
    return rows


def cell(roster: Roster, mark: Mark) -> str:
    return "EX" if mark.is_excused else figure(mark.mark)


def problems(roster: Roster, marks: list[Mark]) -> list[Problem]:
    """Nothing that Canvas exports says whether it is a group assignment, so any team may be a group."""
    members: dict[str, list[Mark]] = {}
    for mark in marks:
        for team in mark.teams:
            members.setdefault(team, []).append(mark)
    found = []
    for theirs in members.values():
        if len({cell(roster, mark) for mark in theirs}) > 1:
            students = [mark.student for mark in theirs]
            text = f"{some_of(students)} have different marks, and Canvas gives a whole group the same. "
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
