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
_FIGURE = re.compile(r"\s*\d+([.,]\d+)?([eE]\+?\d\d?)?\s*")  # 85, 85.5, 85,5 or 1E+02


@dataclass(frozen=True)
class Attempt:
    """What the course's system says about one upload."""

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
    """One file of feedback, and the students to whom the system will show it."""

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
    """The names that each system's module has."""

    NAME: str
    HOW_TO_IMPORT: str
    """A sentence for the class page."""
    IDS_ARE_STUDENT_NUMBERS: bool
    """Its roster knows a student by their student number, and not by a number of the system's own."""
    NAMES_EACH_UPLOAD: bool
    """A new upload comes under a new name."""
    KEEPS_OLD_UPLOADS: bool
    """Its download may hold several uploads by one student. Otherwise all of their files belong together."""

    def parse_attempt(self, entry: str, is_folder: bool) -> tuple[Attempt, str] | None:
        """The upload that a name in its download belongs to, and the file's own name, which is "" for a folder."""

    def exported(self, header: list[str]) -> bool:
        """Is this the heading of its roster?"""

    def id_column(self, header: list[str]) -> int | None:
        """The column that it knows a student by. None leaves that to the usual headings of read_roster.py."""

    def is_a_student(self, header: list[str], row: list[str]) -> bool:
        """False for a row of its roster that holds something else, such as the points possible."""

    def grade_item(self, table: Table, asked: str | None, assignment: Assignment) -> GradeItem:
        """The column that the marks go to. `asked` is what --grade-item gave."""

    def completed(self, attempt: Attempt, roster: Roster) -> Attempt:
        """The attempt, with whatever the system's own roster adds, such as its owners or how late it is."""

    def cell(self, roster: Roster, mark: Mark) -> str:
        """The mark as it is written, with a decimal point."""

    def gradebook(self, roster: Roster, marks: list[Mark]) -> list[list[str]]:
        """The rows of the file to import, with its heading."""

    def problems(self, roster: Roster, marks: list[Mark]) -> list[Problem]:
        """What an import of these marks would get wrong."""

    def feedback(self, attempts: list[Attempt], members: list[Student], roster: Roster | None) -> list[Feedback]:
        """The files of feedback for one team. There is one attempt for each uploader."""


def _looks_like_ours(item: GradeItem, assignment: Assignment) -> bool:
    """By the assignment's prefix, its title, or the first word of that. For a2, "Devoir 2" will do too."""
    # So that the title lab3, or lab-3, finds "Lab 3" and not "Lab 30".
    words = re.findall(r"[^\W\d_]+|\d+", assignment.title) or [re.escape(assignment.title)]
    names = [r"[\W_]*".join(words) + r"(?!\d)"]
    if assignment.prefix:
        names.append(rf"\b{assignment.prefix}\b")
    first_word = assignment.title.partition(" ")[0]
    if len(first_word) > _LONGEST_COMMON_WORD:
        names.append(re.escape(first_word))
    if numbered := re.fullmatch(r"([A-Za-z]+)0?(\d+)", assignment.prefix):
        names.append(rf"\b({numbered[1]}|assignment|devoir|d)\W*0?{numbered[2]}\b")
    return bool(re.search("|".join(names), item.name, re.IGNORECASE))


def chosen_item(
    table: Table, items: list[GradeItem], asked: str | None, system: str, assignment: Assignment
) -> GradeItem:
    """The grade item that was asked for, or else the one that looks like this assignment."""
    if asked:
        return _item_asked_for(table, items, asked, system, assignment)
    if not items:
        return GradeItem(assignment.prefix.upper() or assignment.title, warning=_not_in_the_roster(system))
    likely = [item for item in items if _looks_like_ours(item, assignment)]
    if len(likely) == 1:
        return with_its_maximum_checked(likely[0], system, assignment)
    if len(items) > 1:
        raise _several_items(table, items)
    warning = "does not look like this assignment, and importing would overwrite it. Give --grade-item."
    return replace(items[0], warning=warning)


def _item_asked_for(table: Table, items: list[GradeItem], asked: str, system: str, assignment: Assignment) -> GradeItem:
    if not items:
        return GradeItem(asked)
    matching = [item for item in items if asked in (item.name, item.heading)]
    if not matching:
        return GradeItem(asked, warning=_not_in_the_roster(system))
    if len(matching) > 1:
        raise _several_items(table, items)
    return with_its_maximum_checked(matching[0], system, assignment)


def _not_in_the_roster(system: str) -> str:
    return f"is not in the roster. If {system} calls it something else, give that name with --grade-item."


def _several_items(table: Table, items: list[GradeItem]) -> UserError:
    names = [item.name for item in items]
    if len(set(names)) < len(names):  # only their whole headings tell them apart
        names = [item.heading or item.name for item in items]
    return UserError(f"{table.path} has several grade items ({', '.join(names)}). Name one with --grade-item.")


def with_its_maximum_checked(item: GradeItem, system: str, assignment: Assignment) -> GradeItem:
    ours = assignment.marks_without_bonus
    if item.out_of in (None, ours, assignment.full_marks):
        return item
    warning = f"is out of {item.out_of:g} in {system}. These marks are out of {ours:g}: change it before you import."
    return replace(item, warning=warning)


def figure(mark: float | None) -> str:
    if mark is None:
        return ""
    return number(mark)


def read_figure(text: str) -> float | None:
    if not _FIGURE.fullmatch(text):
        return None
    return float(text.replace(",", "."))
