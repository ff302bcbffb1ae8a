"""Reads the class list: an export of Brightspace, Moodle or Canvas, or a list that someone typed."""

import re
from collections.abc import Collection
from dataclasses import replace
from pathlib import Path
from typing import NamedTuple

from grader.errors import UserError
from grader.intake.lms import brightspace, canvas, system_of_roster
from grader.intake.lms.base import System
from grader.intake.roster import Roster, Student, words_of
from grader.intake.roster_table import Table, TableRow, columns_in, read_table
from grader.model.assignment import Assignment

# The headings of a column of student numbers, the surest first. Headings are compared as plain_heading gives them.
_NUMBER_HEADINGS = (
    brightspace.ID_HEADING,
    r"(student|stud|std)(id|number|num|nbr|no)(number|no)?|(numero|num|no|id|code|identifiant)(de?l?)?(etudiant|eleve)e?"
    r"|(no|numero)?(de)?matricule|idnumber|numerodidentification|sisuserid",
    r"id|number|num|no|numero|identifier|identifiant|userid|uid",
)
_OTHER_HEADINGS = {
    "username": r"username|nom(du|d)utilisateur|sisloginid|login",
    "last": r"lastname|surname|familyname|nomdefamille|nom",
    "first": r"firstname|givenname|prenom",
    "email": r"e?mail(address)?|(adresse(de)?)?(courriel|e?mail)",
    "whole": r"(student|full)?name|student|nomcomplet|etudiante?|nom(et)?prenom|nomdeletudiant",
    "group": r"group|groupe",
    "section": r"(lab|course)?sections?|sectiondu?(cours|labo)|lab|labo|laboratoire",
}
_IN_THOUSANDS = re.compile(r"\d{1,3}([ ,.]\d{3})+")  # 300,123,456
_WORD_AND_NUMBER = re.compile(r"\D{2,}\d+")  # Participant 123


def read_rosters(
    paths: list[Path], grade_item: str | None, assignment: Assignment, in_the_work: Collection[str] = ()
) -> Roster | None:
    """One list from those of several sections. A student who is in two of them is there once."""
    rosters = [read_roster(path, assignment, grade_item, in_the_work) for path in paths]
    if not rosters:
        return None
    with_an_item = [roster for roster in rosters if roster.item.heading]
    if not with_an_item:
        with_an_item = rosters
    merged = replace(with_an_item[0], students=[], set_aside=[])
    for path, roster in zip(paths, rosters, strict=True):
        if len(rosters) > 1:
            roster = _as_one_section(roster, path)
        merged = _with_section(merged, roster, path)
    items = dict.fromkeys(roster.item.name for roster in with_an_item)
    if len(items) > 1:
        raise UserError(f"The rosters have different grade items ({', '.join(items)}). Name one with --grade-item.")
    warning = next((roster.item.warning for roster in with_an_item if roster.item.warning), "")
    if len(in_the_work) > 3 and merged.has_numbers and not _lists_any(merged, in_the_work):
        warning = "may be another class's: none of the student numbers in the work is on its roster."
    return replace(merged, item=replace(merged.item, warning=warning))


def _as_one_section(roster: Roster, path: Path) -> Roster:
    """A roster that names no sections is one itself, called after its file."""
    students = [replace(student, section=student.section or path.stem) for student in roster.students]
    return replace(roster, students=students)


def _with_section(merged: Roster, section: Roster, path: Path) -> Roster:
    if section.lms != merged.lms:
        raise UserError(f"{path} is for {section.lms}, and another roster is for {merged.lms}. Give one system's.")
    students = list(merged.students)
    for student in section.students:
        earlier = merged.find(student.key)
        if earlier is None and student.username:
            earlier = merged.find(student.username)
        if earlier is None:
            students.append(student)
        elif not _same_person(earlier, student):
            raise UserError(f"{path}: {student} is {earlier} in an earlier roster. Export them again.")
    return replace(merged, students=students, set_aside=merged.set_aside + section.set_aside)


def _same_person(one: Student, other: Student) -> bool:
    """A number or a name counts only if both rosters give it."""
    if one.number and other.number and one.number.lstrip("0") != other.number.lstrip("0"):
        return False
    if not one.name or not other.name:
        return True
    return words_of(one.name) == words_of(other.name) or one.resembles(other.name)


def _lists_any(roster: Roster, numbers: Collection[str]) -> bool:
    return any(roster.find(number) for number in numbers)


def ids_in_canvas(paths: list[Path]) -> set[str]:
    """Canvas's own ids of the students. They are needed to read a download, before the rosters can be."""
    ids: set[str] = set()
    for path in paths:
        table = read_table(path, _headings_known)
        if table and canvas.exported(table.header):
            id_column = columns_in(table.header, "id")[0]
            ids.update(_number(cell) for cell in table.values(id_column))
    return ids - {""}


def read_roster(
    path: Path, assignment: Assignment, grade_item: str | None = None, in_the_work: Collection[str] = ()
) -> Roster:
    """`in_the_work` has the student numbers that the teams gave, to check the choice of column by."""
    table = read_table(path, _headings_known)
    if table is None:
        raise UserError(
            f"{path} has no OrgDefinedId, Student Number or Username column. "
            "Give the export of Brightspace's or Canvas's grades, or Moodle's grading worksheet in English or French."
        )
    system = system_of_roster(table.header)
    if system is brightspace and _is_a_moodle_worksheet(table):
        raise UserError(
            f"{path} looks like Moodle's grading worksheet, which can be read only in English or French. "
            "Change your language in Moodle to one of these, download it again, and import in that language too."
        )
    listed = _read_students(table, system, _find_columns(table, system, in_the_work))
    if not listed.students:
        raise UserError(f"{path} lists no students.")
    item = system.grade_item(table, grade_item, assignment)
    roster = Roster(listed.students, system.NAME, table.header, item, assignment, listed.set_aside)
    _check_against_the_work(table, roster, in_the_work)
    return roster


def _headings_known(row: list[str]) -> int:
    """How many kinds of heading this row has. It is 0 unless one of them could tell the students apart."""
    numbers = [pattern for pattern in _NUMBER_HEADINGS if columns_in(row, pattern)]
    others = [name for name, pattern in _OTHER_HEADINGS.items() if columns_in(row, pattern)]
    if numbers or "username" in others:
        return len(numbers) + len(others)
    return 0


def _is_a_moodle_worksheet(table: Table) -> bool:
    """In any language, its rows begin with a word and a number, and two headings differ only in their brackets."""
    starts = [heading.partition("(")[0] for heading in table.header if "(" in heading]
    if len(set(starts)) == len(starts):
        return False
    return any(_WORD_AND_NUMBER.fullmatch(value) for value in table.values(0))


def _find_columns(table: Table, system: System, in_the_work: Collection[str]) -> dict[str, int | None]:
    """The columns for "number", "lms_id" and each name in _OTHER_HEADINGS. None for one that the table lacks."""
    columns = {name: table.column(pattern) for name, pattern in _OTHER_HEADINGS.items()}
    columns["lms_id"] = system.id_column(table.header)
    but_not = None if system.IDS_ARE_STUDENT_NUMBERS else columns["lms_id"]
    columns["number"] = _number_column(table, but_not, in_the_work)
    has_ids = any(columns[name] is not None for name in ("number", "username", "lms_id"))
    if table.rows and not has_ids:
        raise UserError(
            f"{table.path}:{table.line}: its only column of numbers counts the rows. Add the student numbers."
        )
    return columns


def _number_column(table: Table, but_not: int | None, in_the_work: Collection[str]) -> int | None:
    """Of the columns with a fitting heading, the one with the most numbers from the work. The surer wins a tie."""
    candidates = []
    for pattern in _NUMBER_HEADINGS:
        for column in columns_in(table.header, pattern):
            values = table.values(column)
            if column != but_not and any(values) and not _counts_the_rows(values):
                candidates.append(column)
    return max(candidates, key=lambda column: _matches(table, column, in_the_work), default=None)


def _counts_the_rows(values: list[str]) -> bool:
    """Is it just 1, 2, 3 and so on? It may have gaps, or be out of order, once the list has been sorted or filtered."""
    texts = [_number(value).rstrip(".") for value in values]
    numbers = [int(text) for text in texts if text.isdecimal()]
    mostly_numbers = 2 * len(numbers) > len(values)
    return mostly_numbers and max(numbers) < 1000


def _matches(table: Table, column: int, in_the_work: Collection[str]) -> int:
    """How many of the student numbers in the work are in this column."""
    listed = {_number(value).lstrip("0") for value in table.values(column)}
    given = {number.lstrip("0") for number in in_the_work}
    return len(listed & given)


def _check_against_the_work(table: Table, roster: Roster, in_the_work: Collection[str]) -> None:
    best = max(range(len(table.header)), key=lambda column: _matches(table, column, in_the_work))
    if _matches(table, best, in_the_work) and not _lists_any(roster, in_the_work):
        raise UserError(
            f"{table.path}:{table.line}: the student numbers that the teams give are under '{table.header[best]}', "
            "which is not a heading for them. Change it to 'Student Number'."
        )


class _Listed(NamedTuple):
    students: list[Student]
    set_aside: list[Student]


def _read_students(table: Table, system: System, columns: dict[str, int | None]) -> _Listed:
    """Different people who share an id with no digit in it are set aside, since test accounts do that."""
    by_key: dict[str, Student] = {}
    set_aside: list[Student] = []
    for row in table.rows:
        student = _student_in(row, table, system, columns)
        if student is None:
            continue
        first = by_key.setdefault(student.key, student)
        if first != student:
            if re.search(r"\d", student.key):
                raise UserError(f"{table.path}:{row.line}: {student.key} is listed twice, for two different people.")
            set_aside += [first, student]
    students = [student for student in by_key.values() if student not in set_aside]
    return _Listed(students, list(dict.fromkeys(set_aside)))


def _student_in(row: TableRow, table: Table, system: System, columns: dict[str, int | None]) -> Student | None:
    """None for a row that is no student's, such as the header a second time, or a note."""
    if not system.is_a_student(table.header, row.cells) or row.cells == table.header:
        return None
    fields = {name: _tidy_cell(row, column) for name, column in columns.items()}
    if not any(fields.values()) or _is_a_note(row, table, fields["number"]):
        return None
    if not system.IDS_ARE_STUDENT_NUMBERS:  # Moodle puts a word before the id, with a space or without
        fields["lms_id"] = re.sub(r"^\D+(?=\d+$)", "", fields["lms_id"])
    student = _student(fields, dict(zip(table.header, row.cells, strict=False)))
    if not student.key or _is_garbled(student.number):
        raise UserError(f"{table.path}:{row.line}: '{fields['number']}' is not a student number. Export it again.")
    return student


def _tidy_cell(row: TableRow, column: int | None) -> str:
    if column is None:
        return ""
    return " ".join(row.cells[column].split())


def _is_a_note(row: TableRow, table: Table, number_cell: str) -> bool:
    """A note fills just one of the table's several columns, and not with a student number."""
    filled = [cell for cell in row.cells if cell.strip()]
    return len(filled) == 1 and len(table.header) > 1 and not _number(number_cell).isdecimal()


def _is_garbled(number: str) -> bool:
    """Does it have a character that no id has, or did a spreadsheet turn it into something like 3.00E08?"""
    return not re.fullmatch(r"[\w.@/-]*", number) or bool(re.search(r"\dE\d", number))


def _student(fields: dict[str, str], cells: dict[str, str]) -> Student:
    number = _number(fields["number"])
    lms_id = _number(re.sub(r"^\D+ (?=\d+$)", "", fields["lms_id"]))  # without a word before it
    username = fields["username"].lstrip("#")
    if lms_id and not number and not username:
        username = fields["email"] or f"id-{lms_id}"
    name = f"{fields['first']} {fields['last']}".strip() or fields["whole"]
    return Student(number, username, name, fields["email"], lms_id, fields["group"], cells, fields["section"])


def _number(cell: str) -> str:
    """Undoes what exports and spreadsheets do to a number: #3001234, ="3001234", 3,001,234 or 3001234.0."""
    cell = cell.strip("#'=\" ")
    if _IN_THOUSANDS.fullmatch(cell):
        return re.sub(r"\D", "", cell)
    return re.sub(r"[.,]0+$|\s", "", cell)
