"""Reads the class list: an export of Brightspace, Moodle or Canvas, or a list that someone typed."""

import re
from collections.abc import Collection
from dataclasses import replace
from pathlib import Path

from grader.errors import UserError
from grader.intake.lms import brightspace, canvas, system_of_roster
from grader.intake.roster import Roster, Student, words_of
from grader.intake.roster_table import Table, columns_in, read_table
from grader.model.assignment import Assignment

# The surest first.
_NUMBERS = (
    brightspace.ID_HEADING,
    r"(student|stud|std)(id|number|num|nbr|no)(number|no)?|(numero|num|no|id|code|identifiant)(de?l?)?(etudiant|eleve)e?"
    r"|(no|numero)?(de)?matricule|idnumber|numerodidentification|sisuserid",
    r"id|number|num|no|numero|identifier|identifiant|userid|uid",
)
_COLUMNS = {
    "username": r"username|nom(du|d)utilisateur|sisloginid|login",
    "last": r"lastname|surname|familyname|nomdefamille|nom",
    "first": r"firstname|givenname|prenom",
    "email": r"e?mail(address)?|(adresse(de)?)?(courriel|e?mail)",
    "whole": r"(student|full)?name|student|nomcomplet|etudiante?|nom(et)?prenom|nomdeletudiant",
    "group": r"group|groupe",
}


def read_rosters(
    paths: list[Path], grade_item: str | None, assignment: Assignment, in_the_work: Collection[str] = ()
) -> Roster | None:
    """One list from those of several sections. A student who is in two of them is there once."""
    rosters = [read_roster(path, assignment, grade_item, in_the_work) for path in paths]
    if not rosters:
        return None
    with_an_item = [roster for roster in rosters if roster.item.heading] or rosters
    merged = replace(with_an_item[0], students=[], set_aside=[])
    for path, roster in zip(paths, rosters, strict=True):
        if roster.lms != merged.lms:
            raise UserError(f"{path} is for {roster.lms}, and another roster is for {merged.lms}. Give one system's.")
        students = list(merged.students)
        for student in roster.students:
            earlier = merged.find(student.key) or (merged.find(student.username) if student.username else None)
            if earlier is None:
                students.append(student)
            elif not _same_person(earlier, student):
                raise UserError(f"{path}: {student} is {earlier} in an earlier roster. Export them again.")
        merged = replace(merged, students=students, set_aside=[*merged.set_aside, *roster.set_aside])
    if len(items := dict.fromkeys(roster.item.name for roster in with_an_item)) > 1:
        raise UserError(f"The rosters have different grade items ({', '.join(items)}). Name one with --grade-item.")
    warning = next(filter(None, (roster.item.warning for roster in with_an_item)), "")
    if len(in_the_work) > 3 and merged.has_numbers and not any(map(merged.find, in_the_work)):
        warning = "may be another class's: none of the student numbers in the work is on its roster."
    return replace(merged, item=replace(merged.item, warning=warning))


def ids_in_canvas(paths: list[Path]) -> set[str]:
    """Canvas's own ids of the students. They are needed to read a download, before the rosters can be."""
    ids: set[str] = set()
    for path in paths:
        table = read_table(path, _headings_known)
        if table and canvas.exported(table.header):
            ids.update(map(_number, table.values(columns_in(table.header, "id")[0])))
    return ids - {""}


def _same_person(one: Student, other: Student) -> bool:
    numbers_differ = one.number and other.number and one.number.lstrip("0") != other.number.lstrip("0")
    names_differ = (
        one.name and other.name and words_of(one.name) != words_of(other.name) and not one.resembles(other.name)
    )
    return not (numbers_differ or names_differ)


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
    if system is brightspace and _is_a_worksheet(table):
        raise UserError(
            f"{path} looks like Moodle's grading worksheet, which can be read only in English or French. "
            "Change your language in Moodle to one of these, download it again, and import in that language too."
        )
    columns = {name: table.column(pattern) for name, pattern in _COLUMNS.items()}
    columns["lms_id"] = system.id_column(table.header)
    columns["number"] = _number_column(
        table, None if system.IDS_ARE_STUDENT_NUMBERS else columns["lms_id"], in_the_work
    )
    if table.rows and all(columns[name] is None for name in ("number", "username", "lms_id")):
        raise UserError(f"{path}:{table.line}: its only column of numbers counts the rows. Add the student numbers.")
    students: dict[str, Student] = {}
    set_aside: list[Student] = []
    for line, row in filter(lambda each: system.is_a_student(table.header, each[1]), table.rows):
        cells = {name: "" if index is None else " ".join(row[index].split()) for name, index in columns.items()}
        is_note = sum(bool(cell.strip()) for cell in row) == 1 and len(table.header) > 1
        if row == table.header or (is_note and not _number(cells["number"]).isdecimal()) or not any(cells.values()):
            continue
        if not system.IDS_ARE_STUDENT_NUMBERS:  # Moodle puts a word before the id, with a space or without
            cells["lms_id"] = re.sub(r"^\D+(?=\d+$)", "", cells["lms_id"])
        student = _student(cells, dict(zip(table.header, row, strict=False)))
        if not student.key or not re.fullmatch(r"[\w.@/-]*", student.number) or re.search(r"\dE\d", student.number):
            raise UserError(f"{path}:{line}: '{cells['number']}' is not a student number. Export it again.")
        if students.setdefault(student.key, student) != student:
            if re.search(r"\d", student.key):
                raise UserError(f"{path}:{line}: {student.key} is listed twice, for two different people.")
            set_aside += [students[student.key], student]
    students = {key: student for key, student in students.items() if student not in set_aside}
    if not students:
        raise UserError(f"{path} lists no students.")
    item = system.grade_item(table, grade_item, assignment)
    roster = Roster(
        list(students.values()), system.NAME, table.header, item, assignment, list(dict.fromkeys(set_aside))
    )
    _check_against_the_work(table, roster, in_the_work)
    return roster


def _is_a_worksheet(table: Table) -> bool:
    """In any language, its rows begin with a word and a number, and two headings differ only in their brackets."""
    starts = [heading.partition("(")[0] for heading in table.header if "(" in heading]
    numbered = [re.fullmatch(r"\D{2,}\d+", value) for value in table.values(0)]
    return len(set(starts)) < len(starts) and any(numbered)


def _headings_known(row: list[str]) -> int:
    """0 unless one of them could tell the students apart."""
    numbers = sum(bool(columns_in(row, pattern)) for pattern in _NUMBERS)
    others = sum(bool(columns_in(row, pattern)) for pattern in _COLUMNS.values())
    return numbers + others if numbers or columns_in(row, _COLUMNS["username"]) else 0


def _number_column(table: Table, but_not: int | None, in_the_work: Collection[str]) -> int | None:
    """Of those with a fitting heading: the one that has the most of the work's numbers, and then the surest."""
    columns = [index for pattern in _NUMBERS for index in columns_in(table.header, pattern) if index != but_not]
    columns = [index for index in columns if any(table.values(index)) and not _counts_the_rows(table.values(index))]
    return max(columns, key=lambda index: _matches(table, index, in_the_work), default=None)


def _counts_the_rows(values: list[str]) -> bool:
    """It may have gaps, or be out of order, once the list has been sorted or filtered."""
    numbers = [int(text) for value in values if (text := _number(value).rstrip(".")).isdecimal()]
    return bool(numbers) and 2 * len(numbers) > len(values) and max(numbers) < 1000


def _matches(table: Table, column: int, in_the_work: Collection[str]) -> int:
    return len({_number(value).lstrip("0") for value in table.values(column)} & {n.lstrip("0") for n in in_the_work})


def _check_against_the_work(table: Table, roster: Roster, in_the_work: Collection[str]) -> None:
    best = max(range(len(table.header)), key=lambda index: _matches(table, index, in_the_work))
    if _matches(table, best, in_the_work) and not any(map(roster.find, in_the_work)):
        raise UserError(
            f"{table.path}:{table.line}: the student numbers that the teams give are under '{table.header[best]}', "
            "which is not a heading for them. Change it to 'Student Number'."
        )


def _student(cells: dict[str, str], row: dict[str, str]) -> Student:
    number, lms_id = _number(cells["number"]), _number(re.sub(r"^\D+ (?=\d+$)", "", cells["lms_id"]))
    username = cells["username"].lstrip("#")
    if lms_id and not number and not username:
        username = cells["email"] or f"id-{lms_id}"
    name = f"{cells['first']} {cells['last']}".strip() or cells["whole"]
    return Student(number, username, name, cells["email"], lms_id, cells["group"], row)


def _number(cell: str) -> str:
    cell = cell.strip("#'=\" ")
    if re.fullmatch(r"\d{1,3}([ ,.]\d{3})+", cell):
        return re.sub(r"\D", "", cell)
    return re.sub(r"[.,]0+$|\s", "", cell)
