"""The class list, and how to find a student in it."""

import difflib
import re
from dataclasses import dataclass, field
from functools import cached_property

from grader.model.assignment import Assignment
from grader.text import fold


@dataclass(frozen=True)
class Student:
    number: str
    username: str
    name: str
    email: str = field(default="", compare=False)
    lms_id: str = field(default="", compare=False)
    """What the course's system calls them, which need not be their student number."""
    group: str = field(default="", compare=False)
    cells: dict[str, str] = field(default_factory=dict, compare=False)
    """Their row of the roster, by heading."""
    section: str = field(default="", compare=False)

    @property
    def key(self) -> str:
        return self.number or self.username

    def resembles(self, name: str) -> bool:
        """Could this be their name, allowing for a middle name or a number beside it? It never earns anyone a mark."""
        if not self.name:
            return True
        if self.number and self.number in name:
            return True
        shared_words = set(words_of(name).split()) & set(words_of(self.name).split())
        return len(shared_words) > 1

    def __str__(self) -> str:
        if self.name:
            return f"{self.name} ({self.key})"
        return self.key


@dataclass(frozen=True)
class GradeItem:
    """The column of the course's gradebook that the marks go into."""

    name: str
    heading: str | None = None
    """Its column in the roster, if it has one."""
    out_of: float | None = None
    warning: str = ""
    """What to check about it before importing."""


@dataclass(frozen=True)
class Roster:
    students: list[Student]
    lms: str
    """The system that exported it, and so the one that grades.csv is for."""
    header: list[str]
    item: GradeItem
    assignment: Assignment
    set_aside: list[Student] = field(default_factory=list)
    """Rows that share an id with no digit in it, as test accounts do."""

    @property
    def destination(self) -> str:
        """Where the marks go."""
        if self.lms == "Brightspace":
            return f"{self.lms}: {self.item.name}"
        return f"{self.lms}: {self.item.heading}"

    @cached_property
    def has_numbers(self) -> bool:
        """Could the student numbers in the work be found on it at all?"""
        return any(re.fullmatch(r"\d{6,9}", key) for key in self._by_key)

    def find(self, key: str) -> Student | None:
        return self._by_key.get(key.lstrip("#0"))

    def named(self, name: str) -> list[Student]:
        """Exact matches, apart from case, accents and the order of the words."""
        return self._by_name.get(words_of(name), [])

    def near(self, text: str) -> list[Student]:
        """The students whose number or name is nearly this. It is only ever used for suggestions."""
        if text.isdecimal():
            return [student for student in self.students if _could_be_a_typo(text, student.number)][:3]
        students = []
        for name in difflib.get_close_matches(words_of(text), self._by_name, n=3, cutoff=0.8):
            students += self._by_name[name]
        return students

    @cached_property
    def _by_key(self) -> dict[str, Student]:
        students = {}
        # Teams leave out the letter of an id such as S3000001.
        for student in self.students:
            if lettered := re.fullmatch(r"\D+(\d{7,9})", student.number):
                students[lettered[1]] = student
        for student in self.students:
            for key in (student.username, student.number):
                if key:
                    students[key] = student
        # Spreadsheets drop leading zeros.
        return {key.lstrip("0"): student for key, student in students.items()}

    @cached_property
    def _by_name(self) -> dict[str, list[Student]]:
        names: dict[str, list[Student]] = {}
        for student in self.students:
            if student.name:
                names.setdefault(words_of(student.name), []).append(student)
        return names


def words_of(name: str) -> str:
    """A name in a form that can be compared: both "Zoé Roy" and "ROY, Zoe" give "roy zoe"."""
    return " ".join(sorted(re.findall(r"[^\W\d_]+", fold(name))))


def _could_be_a_typo(typed: str, number: str) -> bool:
    """Are the digits the same but for their order, or for one that is wrong, missing or extra?"""
    if sorted(typed) == sorted(number):
        return True
    if len(typed) == len(number):
        wrong = [index for index in range(len(typed)) if typed[index] != number[index]]
        return len(wrong) == 1
    shorter, longer = sorted((typed, number), key=len)
    return any(longer[:index] + longer[index + 1 :] == shorter for index in range(len(longer)))
