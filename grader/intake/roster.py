"""The class list: a Brightspace grades export, however a spreadsheet has saved it since."""

import csv
import difflib
import io
import re
from dataclasses import dataclass, field
from functools import cached_property
from pathlib import Path

from grader.errors import UserError
from grader.model.assignment import ASSIGNMENT, BONUS_MARKS, FULL_MARKS
from grader.text import fold
from grader.text_file import read_text

_COLUMNS = {
    "number": r"orgdefinedid|(student)?(id|number|no)|numero(d?etudiant)?|matricule|(id|code)definiparl\w+",
    "username": r"username|nomdutilisateur",
    "last": r"lastname|surname|familyname|nomdefamille|nom",
    "first": r"firstname|givenname|prenom",
    "email": r"e?mail(address)?|(adresse(de)?)?courriel",
    "whole": r"(student|full)?name|nomcomplet",
}
_GRADE_ITEM = re.compile(r"(.+?)\s+Points\s+Grade\s*(<.*>)?", re.IGNORECASE)
_ITS_NAMES = [rf"\b{ASSIGNMENT.prefix}\b", re.escape(ASSIGNMENT.title), "lights"]
if _numbered := re.fullmatch(r"([A-Za-z]+)0?(\d+)", ASSIGNMENT.prefix):
    _ITS_NAMES.append(rf"\b({_numbered[1]}|assignment|devoir|d)\W*0?{_numbered[2]}\b")
_THIS_ASSIGNMENT = re.compile("|".join(_ITS_NAMES), re.IGNORECASE)


@dataclass(frozen=True)
class Student:
    number: str
    username: str
    name: str
    email: str = field(default="", compare=False)

    @property
    def key(self) -> str:
        return self.number or self.username

    def resembles(self, name: str) -> bool:
        """Allows for a middle name or a number on either side. It never earns anyone a mark."""
        shared = {*_words(name).split()} & {*_words(self.name).split()}
        return not self.name or len(shared) > 1 or bool(self.number and self.number in name)

    def __str__(self) -> str:
        return f"{self.name} ({self.key})" if self.name else self.key


@dataclass(frozen=True)
class Roster:
    students: list[Student]
    grade_item: str
    warning: str = ""
    """What to check about the grade item before importing."""
    lists_the_item: bool = False

    def find(self, key: str) -> Student | None:
        return self._by_key.get(key.lstrip("#0"))

    def named(self, name: str) -> list[Student]:
        """Exact matches, apart from case, accents and the order of the words."""
        return self._by_name.get(_words(name), [])

    def near(self, text: str) -> list[Student]:
        """Only ever for suggestions."""
        if text.isdecimal():
            return [s for s in self.students if _slips(text, s.number) <= 1 or sorted(text) == sorted(s.number)][:3]
        return [
            s for name in difflib.get_close_matches(_words(text), self._by_name, 3, 0.8) for s in self._by_name[name]
        ]

    @cached_property
    def _by_key(self) -> dict[str, Student]:
        # Spreadsheets drop leading zeros.
        return {key.lstrip("0"): s for s in self.students for key in (s.username, s.number) if key}

    @cached_property
    def _by_name(self) -> dict[str, list[Student]]:
        names: dict[str, list[Student]] = {}
        for student in self.students:
            if student.name:
                names.setdefault(_words(student.name), []).append(student)
        return names


def read_rosters(paths: list[Path], grade_item: str | None) -> Roster | None:
    """One list from those of several sections. A student who is in two of them is there once."""
    rosters = [read_roster(path, grade_item) for path in paths]
    if not rosters:
        return None
    students: list[Student] = []
    for path, roster in zip(paths, rosters, strict=True):
        so_far = Roster(list(students), "")
        for student in roster.students:
            earlier = so_far.find(student.key) or (so_far.find(student.username) if student.username else None)
            if earlier is None:
                students.append(student)
            elif not _same_person(earlier, student):
                raise UserError(f"{path}: {student} is {earlier} in an earlier roster. Export them again.")
    with_an_item = [roster for roster in rosters if roster.lists_the_item] or rosters
    if len(items := dict.fromkeys(roster.grade_item for roster in with_an_item)) > 1:
        raise UserError(f"The rosters have different grade items ({', '.join(items)}). Name one with --grade-item.")
    warning = next(filter(None, (roster.warning for roster in with_an_item)), "")
    return Roster(students, with_an_item[0].grade_item, warning)


def _same_person(one: Student, other: Student) -> bool:
    numbers_differ = one.number and other.number and one.number.lstrip("0") != other.number.lstrip("0")
    names_differ = one.name and other.name and _words(one.name) != _words(other.name) and not one.resembles(other.name)
    return not (numbers_differ or names_differ)


def read_roster(path: Path, grade_item: str | None = None) -> Roster:
    text = read_text(path)
    if text.startswith(("PK\x03\x04", "ÐÏ")):
        raise UserError(f"{path} is a spreadsheet workbook. Save it as CSV.")
    header, columns, rows = _table(path, text)
    students: dict[str, Student] = {}
    for line, row in rows:
        cells = {name: " ".join(row[index].split()) if index < len(row) else "" for name, index in columns.items()}
        number, username = _number(cells.get("number", "")), cells.get("username", "").lstrip("#")
        name = f"{cells.get('first', '')} {cells.get('last', '')}".strip() or cells.get("whole", "")
        is_note = sum(bool(cell.strip()) for cell in row) == 1 and len(columns) > 1 and not number.isdecimal()
        if row == header or is_note or not (number or username or name):
            continue
        if not (number or username) or not re.fullmatch(r"[\w.@-]*", number) or re.search(r"\dE\d", number):
            raise UserError(f"{path}:{line}: '{cells.get('number', '')}' is not a student number. Export it again.")
        student = Student(number, username, name, cells.get("email", ""))
        if students.setdefault(student.key, student) != student:
            raise UserError(f"{path}:{line}: {student.key} is listed twice, for two different people.")
    if not students:
        raise UserError(f"{path} lists no students.")
    items = {found[1]: found[2] or "" for cell in header if (found := _GRADE_ITEM.fullmatch(" ".join(cell.split())))}
    item = re.sub(r"\s+Points Grade.*", "", grade_item) if grade_item else _grade_item(path, list(items))
    return Roster(list(students.values()), item, _warning(item, items, named=bool(grade_item)), item in items)


def _table(path: Path, text: str) -> tuple[list[str], dict[str, int], list[tuple[int, list[str]]]]:
    """The reading, of those with each separator, that recognises the most columns."""
    best: tuple[list[str], dict[str, int], list[tuple[int, list[str]]]] = [], {}, []
    for separator in ",;\t|":
        reader = csv.reader(io.StringIO(text), delimiter=separator, skipinitialspace=separator != "\t")
        try:
            rows = [(reader.line_num, row) for row in reader]
        except csv.Error:
            continue
        for position, (_, row) in enumerate(rows[:30]):
            plain = [re.sub(r"[^a-z]", "", fold(cell)) for cell in row]
            columns = {
                name: index
                for name, pattern in _COLUMNS.items()
                for index, cell in reversed(list(enumerate(plain)))
                if re.fullmatch(pattern, cell)
            }
            if "orgdefinedid" in plain:
                columns["number"] = plain.index("orgdefinedid")
            if columns.keys() & {"number", "username"} and len(columns) > len(best[1]):
                best = row, columns, rows[position + 1 :]
    if not best[1]:
        raise UserError(f"{path} has no OrgDefinedId or Username column. Use Grades > Export in Brightspace.")
    return best


def _number(cell: str) -> str:
    cell = cell.strip("#'=\" ")
    if re.fullmatch(r"\d{1,3}([ ,.]\d{3})+", cell):
        return re.sub(r"\D", "", cell)
    return re.sub(r"[.,]0+$", "", cell)


def _grade_item(path: Path, items: list[str]) -> str:
    likely = [item for item in items if _THIS_ASSIGNMENT.search(item)] if len(items) > 1 else items
    if items and len(likely) != 1:
        raise UserError(f"{path} has several grade items ({', '.join(items)}). Name one with --grade-item.")
    return likely[0] if likely else ASSIGNMENT.prefix.upper()


def _warning(item: str, items: dict[str, str], named: bool) -> str:
    if item not in items and (items or not named):
        return "is not in the roster. If Brightspace calls it something else, give that name with --grade-item."
    if not named and not _THIS_ASSIGNMENT.search(item):
        return "does not look like this assignment, and importing would overwrite it. Give --grade-item."
    most = re.search(r"MaxPoints: ?(\d+(?:\.\d+)?)", items.get(item, ""))
    out_of = FULL_MARKS - BONUS_MARKS
    if most and float(most[1]) not in (out_of, FULL_MARKS):
        return f"is out of {most[1]} in Brightspace. These marks are out of {out_of:g}: change it before you import."
    return ""


def _words(name: str) -> str:
    return " ".join(sorted(re.findall(r"[^\W\d_]+", fold(name))))


def _slips(first: str, second: str) -> int:
    if len(first) == len(second):
        return sum(a != b for a, b in zip(first, second, strict=True))
    shorter, longer = sorted((first, second), key=len)
    return 1 if any(longer[:i] + longer[i + 1 :] == shorter for i in range(len(longer))) else 2
