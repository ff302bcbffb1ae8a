"""What the grader needs from a course's system, and what the systems' modules share."""

import re
from collections.abc import Sequence
from dataclasses import dataclass, replace
from datetime import datetime
from typing import NamedTuple, Protocol

from grader.errors import UserError
from grader.intake.roster import GradeItem, Roster, Student
from grader.intake.roster_table import Table
from grader.model.assignment import Assignment
from grader.text import number

_LONGEST_COMMON_WORD = 4
"""A title that begins with a word such as "Lab" or "The" shares it with other grade items."""


@dataclass(frozen=True)
class Attempt:
    lms: str
    folder: str
    """The name as downloaded. Feedback attaches only under this name."""
    ids: str
    """The system's own number for the uploader. It is not a student number."""
    name: str
    when: datetime | None = None
    serial: int = 0
    """A later upload has a higher one, where there are no times."""
    days_late: float | None = None
    """By the system's own deadline, if it says. Infinite if it does not say by how much."""
    due: datetime | None = None
    """The system's own deadline for this work, if it gives one."""
    has_an_extension: bool = False
    extended_for: tuple[str, ...] = ()
    """The members who have more time than the rest of their group."""
    is_draft: bool = False
    owners: tuple[str, ...] = ()
    """The students whose upload the roster says that it is."""

    @property
    def upload(self) -> tuple[str, str]:
        """The same for all the files that were handed in together."""
        return self.ids, self.folder if self.lms == "Brightspace" else ""


class Mark(NamedTuple):
    student: Student
    mark: float | None
    is_excused: bool = False
    teams: tuple[str, ...] = ()


class Problem(NamedTuple):
    """A way in which the system would not end up with what the class page shows."""

    text: str
    students: Sequence[Student] = ()
    """Their rows are left out until the TA has settled it."""


class Feedback(NamedTuple):
    name: str
    """Its place in feedback.zip. One that ends in .zip is a zip of the report."""
    reaches: list[Student]
    may_reach_the_group: bool = False

    @property
    def keys(self) -> set[str]:
        return {student.key for student in self.reaches}

    @property
    def reaches_only_these(self) -> bool:
        return bool(self.reaches) and not self.may_reach_the_group


class System(Protocol):
    NAME: str
    HOW_TO_IMPORT: str
    IDS_ARE_STUDENT_NUMBERS: bool
    NAMES_EACH_UPLOAD: bool
    """A new upload comes under a new name."""

    def parse_attempt(self, entry: str, is_folder: bool) -> tuple[Attempt, str] | None: ...

    def exported(self, header: list[str]) -> bool:
        """Is this the heading of its roster?"""

    def id_column(self, header: list[str]) -> int | None: ...

    def is_a_student(self, header: list[str], row: list[str]) -> bool: ...

    def grade_item(self, table: Table, asked: str | None, assignment: Assignment) -> GradeItem: ...

    def completed(self, attempt: Attempt, roster: Roster) -> Attempt:
        """With what its own roster adds."""

    def cell(self, roster: Roster, mark: Mark) -> str:
        """The mark as it is written, with a decimal point."""

    def gradebook(self, roster: Roster, marks: list[Mark]) -> list[list[str]]: ...

    def problems(self, roster: Roster, marks: list[Mark]) -> list[Problem]: ...

    def feedback(self, attempts: list[Attempt], members: list[Student], roster: Roster | None) -> list[Feedback]:
        """For one team. There is one attempt for each uploader."""


def _looks_like_ours(item: GradeItem, assignment: Assignment) -> bool:
    """By the assignment's prefix, its title, or the first word of that. For a2, "Devoir 2" will do too."""
    names = [rf"\b{assignment.prefix}\b", re.escape(assignment.title)]
    first_word = assignment.title.partition(" ")[0]
    if len(first_word) > _LONGEST_COMMON_WORD:
        names.append(re.escape(first_word))
    if numbered := re.fullmatch(r"([A-Za-z]+)0?(\d+)", assignment.prefix):
        names.append(rf"\b({numbered[1]}|assignment|devoir|d)\W*0?{numbered[2]}\b")
    return bool(re.search("|".join(names), item.name, re.IGNORECASE))


def chosen_item(
    table: Table, items: list[GradeItem], asked: str | None, system: str, assignment: Assignment
) -> GradeItem:
    """The one that was asked for, or else the one that looks like this assignment."""
    if asked:
        likely = [item for item in items if asked in (item.name, item.heading)]
    else:
        likely = [item for item in items if _looks_like_ours(item, assignment)] if len(items) > 1 else items
    if len(likely) > 1 or (items and not likely and not asked):
        have_one_name = len({item.name for item in items}) < len(items)
        names = ", ".join((item.heading or item.name) if have_one_name else item.name for item in items)
        raise UserError(f"{table.path} has several grade items ({names}). Name one with --grade-item.")
    if not likely:
        warning = f"is not in the roster. If {system} calls it something else, give that name with --grade-item."
        return GradeItem(asked or assignment.prefix.upper(), warning=warning if items or not asked else "")
    if not asked and not _looks_like_ours(likely[0], assignment):
        warning = "does not look like this assignment, and importing would overwrite it. Give --grade-item."
        return replace(likely[0], warning=warning)
    return with_its_maximum_checked(likely[0], system, assignment)


def with_its_maximum_checked(item: GradeItem, system: str, assignment: Assignment) -> GradeItem:
    ours = assignment.marks_without_bonus
    if item.out_of in (None, ours, assignment.full_marks):
        return item
    warning = f"is out of {item.out_of:g} in {system}. These marks are out of {ours:g}: change it before you import."
    return replace(item, warning=warning)


def figure(mark: float | None) -> str:
    return "" if mark is None else number(mark)


def read_figure(text: str) -> float | None:
    return float(text.replace(",", ".")) if re.fullmatch(r"\s*\d+([.,]\d+)?([eE]\+?\d\d?)?\s*", text) else None


def some_of(students: list[Student]) -> str:
    return ", ".join(map(str, students[:10])) + (f" and {len(students) - 10} more" if len(students) > 10 else "")
