"""What goes into grades.csv and changes.csv, and which rows must wait for the TA."""

from collections.abc import Callable
from dataclasses import dataclass
from functools import cached_property

from grader.batch.memory import Memory
from grader.intake.lms import SYSTEMS, canvas
from grader.intake.lms.base import Mark, Problem, some_of
from grader.intake.roster import Roster
from grader.mark.concerns import GRADE_ITEM, IMPORT, Concern
from grader.mark.gradebook import Row


@dataclass(frozen=True)
class Imports:
    roster: Roster | None
    rows: list[Row]
    systems: set[str]
    """Those that the downloads came from."""
    memory: Memory
    is_checked: Callable[[Concern, str], bool]
    """Has the TA accepted the problem that reads like this?"""

    @cached_property
    def problems(self) -> list[tuple[Concern, Problem]]:
        roster = self.roster
        if roster is None:
            return []
        texts = [
            f"The download is {system}'s, and the roster is not, so {system} cannot import this. Use its own roster."
            for system in sorted(self.systems - {roster.lms})
        ]
        if canvas.NAME in self.systems and self.memory.inputs and self.memory.inputs.due:
            texts.append("Canvas gives no times, so its own deadline is used, and not --due.")
        if roster.set_aside:
            texts.append(f"These share an id that is no student's, and get no mark: {some_of(roster.set_aside)}.")
        problems = [*map(Problem, texts), *SYSTEMS[roster.lms].problems(roster, list(map(_mark_of, self.rows)))]
        found = [(IMPORT, problem) for problem in problems]
        if roster.item.warning:
            everyone = roster.students if roster.item.heading else []  # with no such column, nothing can be lost
            found.append((GRADE_ITEM, Problem(f"{roster.item.name} {roster.item.warning}", everyone)))
        return found

    @cached_property
    def waiting(self) -> set[str]:
        """The students who are left out of both files, since importing them might do harm."""
        unsettled = [problem for concern, problem in self.problems if not self.is_checked(concern, problem.text)]
        return {student.key for problem in unsettled for student in problem.students}

    @cached_property
    def ready(self) -> list[Row]:
        return [row for row in self.rows if row.student.key not in self.waiting]

    @cached_property
    def published(self) -> dict[str, str] | None:
        """Each student's cell when the marks were last published to this grade item."""
        last = self.memory.last_publication(self.roster.destination) if self.roster else None
        return last.sure_cells if last else None

    @cached_property
    def changed(self) -> list[Row]:
        """Those of changes.csv. A blank is no change to import."""
        if self.published is None:
            return []
        return [row for row in self.ready if self.cell(row) not in ("", self.published.get(row.student.key))]

    @cached_property
    def published_and_now_blank(self) -> list[tuple[Row, str]]:
        """With the mark that the system may still have."""
        last_marks: dict[str, str] = {}
        for publication in self.memory.publications:
            if self.roster and publication.is_to(self.roster.destination):
                last_marks |= {key: cell for key, cell in publication.cells.items() if cell}
        blank = [row for row in self.rows if row.student.key in last_marks and not self.cell(row)]
        return [(row, last_marks[row.student.key]) for row in blank]

    def cell(self, row: Row) -> str:
        assert self.roster
        return SYSTEMS[self.roster.lms].cell(self.roster, _mark_of(row))

    def table(self, rows: list[Row]) -> list[list[str]]:
        """These students' marks, in the form that the roster's own system imports."""
        assert self.roster
        return SYSTEMS[self.roster.lms].gradebook(self.roster, list(map(_mark_of, rows)))


def _mark_of(row: Row) -> Mark:
    return Mark(row.student, row.mark, row.blank == "excused", tuple(marked.team.id for marked in row.teams))
