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

    @property
    def key(self) -> str:
        return self.number or self.username

    def resembles(self, name: str) -> bool:
        """Allows for a middle name or a number on either side. It never earns anyone a mark."""
        shared = {*words_of(name).split()} & {*words_of(self.name).split()}
        return not self.name or len(shared) > 1 or bool(self.number and self.number in name)

    def __str__(self) -> str:
        return f"{self.name} ({self.key})" if self.name else self.key


@dataclass(frozen=True)
class GradeItem:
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
        return f"{self.lms}: {self.item.name if self.lms == 'Brightspace' else self.item.heading}"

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
        """Only ever for suggestions."""
        if text.isdecimal():
            return [s for s in self.students if _slips(text, s.number) <= 1 or sorted(text) == sorted(s.number)][:3]
        return [
            s for name in difflib.get_close_matches(words_of(text), self._by_name, 3, 0.8) for s in self._by_name[name]
        ]

    @cached_property
    def _by_key(self) -> dict[str, Student]:
        # Teams leave out the letter of an id such as S3000001, and spreadsheets drop leading zeros.
        keys = {found[1]: s for s in self.students if (found := re.fullmatch(r"\D+(\d{7,9})", s.number))}
        keys |= {key: s for s in self.students for key in (s.username, s.number) if key}
        return {key.lstrip("0"): student for key, student in keys.items()}

    @cached_property
    def _by_name(self) -> dict[str, list[Student]]:
        names: dict[str, list[Student]] = {}
        for student in self.students:
            if student.name:
                names.setdefault(words_of(student.name), []).append(student)
        return names


def words_of(name: str) -> str:
    return " ".join(sorted(re.findall(r"[^\W\d_]+", fold(name))))


def _slips(first: str, second: str) -> int:
    if len(first) == len(second):
        return sum(a != b for a, b in zip(first, second, strict=True))
    shorter, longer = sorted((first, second), key=len)
    return 1 if any(longer[:i] + longer[i + 1 :] == shorter for i in range(len(longer))) else 2
