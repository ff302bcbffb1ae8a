"""Decides what goes into grades.csv and changes.csv, the files that the TA imports into the course's gradebook.

A student whose row might do harm there is left out until the TA has settled the problem.
"""

from collections.abc import Callable
from dataclasses import dataclass
from functools import cached_property
from typing import NamedTuple

from grader.batch.memory import Memory
from grader.intake.lms import SYSTEMS, canvas
from grader.intake.lms.base import Mark, Problem
from grader.intake.roster import Roster
from grader.mark.concerns import GRADE_ITEM, IMPORT, Concern
from grader.mark.gradebook import GradebookRow
from grader.text import first_few


class ImportProblem(NamedTuple):
    concern: Concern
    """Where the class page lists it."""
    problem: Problem


class StaleMark(NamedTuple):
    """A student who is left blank, and the mark that the course's system may still have for them."""

    row: GradebookRow
    published: str


@dataclass(frozen=True)
class Imports:
    roster: Roster | None
    rows: list[GradebookRow]
    systems: set[str]
    """The systems that the downloads came from, such as Brightspace."""
    memory: Memory
    is_checked: Callable[[Concern, str], bool]
    """Has the TA accepted the problem that has this text?"""

    @cached_property
    def problems(self) -> list[ImportProblem]:
        roster = self.roster
        if roster is None:
            return []
        problems = [Problem(text) for text in self._warnings(roster)]
        problems += SYSTEMS[roster.lms].problems(roster, [_mark_of(row) for row in self.rows])
        found = [ImportProblem(IMPORT, problem) for problem in problems]
        if roster.item.warning:
            at_risk = roster.students if roster.item.heading else []  # with no such column, nothing can be lost
            found.append(ImportProblem(GRADE_ITEM, Problem(f"{roster.item.name} {roster.item.warning}", at_risk)))
        return found

    def _warnings(self, roster: Roster) -> list[str]:
        """The problems that keep no student out of the files."""
        texts = [
            f"The download is {system}'s, and the roster is not, so {system} cannot import this. Use its own roster."
            for system in sorted(self.systems - {roster.lms})
        ]
        inputs = self.memory.inputs
        if canvas.NAME in self.systems and inputs and inputs.due:
            texts.append("Canvas gives no times, so its own deadline is used, and not --due.")
        if roster.set_aside:
            texts.append(f"These share an id that is no student's, and get no mark: {first_few(roster.set_aside)}.")
        return texts

    @cached_property
    def waiting(self) -> set[str]:
        """The keys of the students who are left out of both files, since importing them might do harm."""
        keys: set[str] = set()
        for concern, problem in self.problems:
            if not self.is_checked(concern, problem.text):
                keys.update(student.key for student in problem.students)
        return keys

    @cached_property
    def ready(self) -> list[GradebookRow]:
        """The rows of grades.csv."""
        return [row for row in self.rows if row.student.key not in self.waiting]

    @cached_property
    def published(self) -> dict[str, str] | None:
        """Each student's cell when the marks were last published to this grade item, or None if they never were."""
        if self.roster is None:
            return None
        last = self.memory.last_publication(self.roster.destination)
        return last.sure_cells if last else None

    @cached_property
    def changed(self) -> list[GradebookRow]:
        """The rows of changes.csv. A mark that has become blank is left out, since an import cannot clear a mark."""
        if self.published is None:
            return []
        return [row for row in self.ready if self.cell(row) not in ("", self.published.get(row.student.key))]

    @cached_property
    def published_and_now_blank(self) -> list[StaleMark]:
        if self.roster is None:
            return []
        last_marks: dict[str, str] = {}
        for publication in self.memory.publications:
            if publication.is_to(self.roster.destination):
                last_marks |= {key: cell for key, cell in publication.cells.items() if cell}
        stale = []
        for row in self.rows:
            if row.student.key in last_marks and not self.cell(row):
                stale.append(StaleMark(row, last_marks[row.student.key]))
        return stale

    def cell(self, row: GradebookRow) -> str:
        """The student's mark, as it is written in the files."""
        assert self.roster
        return SYSTEMS[self.roster.lms].cell(self.roster, _mark_of(row))

    def table(self, rows: list[GradebookRow]) -> list[list[str]]:
        """These students' marks, in the form that the roster's own system imports."""
        assert self.roster
        return SYSTEMS[self.roster.lms].gradebook(self.roster, [_mark_of(row) for row in rows])


def _mark_of(row: GradebookRow) -> Mark:
    team_ids = tuple(marked.team.id for marked in row.teams)
    return Mark(row.student, row.mark, is_excused=row.blank == "excused", teams=team_ids)
