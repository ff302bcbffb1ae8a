"""Brightspace: the names in its download, its grades export and import, and its zip of feedback."""

import re
from datetime import datetime
from itertools import pairwise
from typing import NamedTuple

from grader.dates import time_or_none
from grader.intake.lms.base import Attempt, Feedback, Mark, Problem, chosen_item, figure, read_figure
from grader.intake.roster import GradeItem, Roster, Student
from grader.intake.roster_table import Table, first_column_in
from grader.model.assignment import Assignment
from grader.text import first_few

NAME = "Brightspace"
HOW_TO_IMPORT = (
    "Marks above the item's maximum are capped unless it has “Can Exceed” set, "
    "and importing into an item that is linked to the assignment publishes the marks."
)
IDS_ARE_STUDENT_NUMBERS = True
NAMES_EACH_UPLOAD = True
KEEPS_OLD_UPLOADS = True

ID_HEADING = r"orgdefinedid|(id|code|identifiant)(defini\w+|del?org\w+)"

# A folder in the download is named like "12345-67890 - Jo Roy - Feb 25, 2019 1130 PM".
# A loose file has the same name, and then " - " and its own.
_IDS = re.compile(r"(\d+)-(\d+)\s*-\s+")
_DASH = re.compile(r"\s*-\s+")
_DAY = r"(?:[^\W\d]+\.?\s+\d\d?|\d\d?(?:er)?\s+[^\W\d]+\.?)"  # Feb 25, or 1er févr.
_TIME = r"\d\d?\s*[:_h.]?\s*\d\d(?:\s*[AaPp]\.?\s*[Mm]\.?)?"  # 1130 PM, 11_30 p.m. or 23 h 30
_DATE = re.compile(rf"\s*-\s+({_DAY},?\s+\d{{4}},?\s+{_TIME})(?=\s*$|\s+-\s)")
# "Assignment 2 Points Grade <Numeric MaxPoints:100>"
_GRADE_ITEM = re.compile(r"(.+?)\s+Points\s+Grade\s*(?:<.*?(?:MaxPoints: ?(\d+(?:\.\d+)?).*)?>)?", re.IGNORECASE)


class _DateField(NamedTuple):
    """Where the date is in a name from the download, with the dash before it."""

    start: int
    end: int
    when: datetime | None = None


def parse_attempt(entry: str, is_folder: bool) -> tuple[Attempt, str] | None:
    ids = _IDS.match(entry)
    if not ids:
        return None
    rest = entry[ids.end() :]
    if found := _DATE.search(rest):
        date = _DateField(found.start(), found.end(), time_or_none(found[1]))
    elif len(ids[2]) < 3:  # a name such as "2019-02 - ITI 1121 - A2" is somebody's own
        return None
    elif guessed := _guess_the_date_field(rest, is_folder):
        date = guessed
    else:
        return None
    if is_folder:
        folder = entry
        file = ""
    else:
        folder = entry[: ids.end() + date.end]
        file = re.sub(r"^\s*-\s+", "", rest[date.end :]) or entry
    name = " ".join(rest[: date.start].split())
    return Attempt(NAME, folder, f"{ids[1]}-{ids[2]}", name, date.when), file


def _guess_the_date_field(text: str, is_folder: bool) -> _DateField | None:
    """For a date in a form that we cannot read: the first field after the name that holds a digit, or else the last."""
    edges = [dash.start() for dash in _DASH.finditer(text)]
    if is_folder:  # in a loose file, the last field is the file's own name
        edges.append(len(text))
    fields = [_DateField(start, end) for start, end in pairwise(edges)]
    if not fields:
        return None
    for field in fields:
        if re.search(r"\d", text[field.start : field.end]):
            return field
    return fields[-1]


def exported(header: list[str]) -> bool:
    """Brightspace is asked last, and takes any roster that the other systems did not."""
    return True


def id_column(header: list[str]) -> int | None:
    return first_column_in(header, ID_HEADING)


def is_a_student(header: list[str], row: list[str]) -> bool:
    return True


def grade_item(table: Table, asked: str | None, assignment: Assignment) -> GradeItem:
    items = []
    for heading in table.header:
        if found := _GRADE_ITEM.fullmatch(" ".join(heading.split())):
            out_of = float(found[2]) if found[2] else None
            items.append(GradeItem(found[1], heading, out_of))
    if asked:  # the TA may have given the whole heading
        asked = re.sub(r"\s+Points Grade.*", "", asked)
    return chosen_item(table, items, asked, NAME, assignment)


def completed(attempt: Attempt, roster: Roster) -> Attempt:
    """Its export does not have the numbers that its download uses."""
    return attempt


def gradebook(roster: Roster, marks: list[Mark]) -> list[list[str]]:
    id_headings = []
    for heading in ("OrgDefinedId", "Username"):
        if any(_id_cell(student, heading) for student in roster.students):
            id_headings.append(heading)
    rows = [[*id_headings, f"{roster.item.name} Points Grade", "End-of-Line Indicator"]]
    for mark in marks:
        ids = [_id_cell(mark.student, heading) for heading in id_headings]
        rows.append([*ids, cell(roster, mark), "#"])
    return rows


def _id_cell(student: Student, heading: str) -> str:
    if heading == "Username":
        value = student.username
    else:
        value = student.lms_id or student.number
    return f"#{value}" if value else ""


def cell(roster: Roster, mark: Mark) -> str:
    return figure(mark.mark)


def problems(roster: Roster, marks: list[Mark]) -> list[Problem]:
    found = []
    unmarked = [mark.student for mark in marks if mark.mark is None]
    blanked = [student for student in unmarked if _exported_mark(roster, student)]
    if blanked:
        text = f"The export has a mark for {first_few(blanked)}, and we have a blank, which may erase it."
        found.append(Problem(text, blanked))
    most = roster.item.out_of
    if most is not None and not _is_seen_to_exceed(roster, most):
        # These rows stay in. They hold the right marks, and whether a bonus may pass the maximum is the course's rule.
        if any(mark.mark > most for mark in marks if mark.mark is not None):
            text = f"Brightspace caps the marks above {figure(most)}, unless {roster.item.name} has “Can Exceed” set."
            found.append(Problem(text))
    return found


def _exported_mark(roster: Roster, student: Student) -> str:
    return student.cells.get(roster.item.heading or "", "")


def _is_seen_to_exceed(roster: Roster, most: float) -> bool:
    """The export does not say whether “Can Exceed” is set, but a mark above the maximum shows that it is."""
    for student in roster.students:
        mark = read_figure(_exported_mark(roster, student))
        if mark is not None and mark > most:
            return True
    return False


def feedback(attempts: list[Attempt], members: list[Student], roster: Roster | None) -> list[Feedback]:
    """It reaches only the uploader, who is known by name alone."""
    files = []
    for attempt in attempts:
        reached = _members_called(attempt.name, members, roster)
        if len(reached) > 1:  # we cannot tell which of them it is
            reached = []
        files.append(Feedback(f"{attempt.folder}/feedback.html", reached))
    return files


def _members_called(name: str, members: list[Student], roster: Roster | None) -> list[Student]:
    """Those with exactly this name or, if there are none, those with one like it."""
    if roster:
        exactly = [student for student in roster.named(name) if student in members]
        if exactly:
            return exactly
    return [member for member in members if member.name and member.resembles(name)]
