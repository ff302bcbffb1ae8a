"""Each student's mark, or the reason for a blank. grades.csv, results.json and the class page all read this."""

from dataclasses import dataclass, field

from grader.intake.roster import Roster, Student
from grader.mark.marks import Marked, adjusted
from grader.model.assignment import Assignment
from grader.rulings.doubts import Doubt, is_a_repeat, without
from grader.rulings.ruling import Ruling
from grader.teams.form_teams import Personal
from grader.teams.team import work_of_a_student
from grader.text import number


@dataclass
class Row:
    student: Student
    teams: list[Marked] = field(default_factory=list)
    rulings: list[Ruling] = field(default_factory=list)
    """On this student alone."""
    doubts: list[Doubt] = field(default_factory=list)
    mark: float | None = None
    blank: str = ""
    """Why there is no mark: the team's reason, or "missing", "in two teams", "excused" or "held"."""

    @property
    def work(self) -> str:
        return work_of_a_student([marked.team for marked in self.teams])

    @property
    def standing(self) -> str:
        return f"blank ({self.blank})" if self.mark is None else number(self.mark)


def gradebook(
    roster: Roster | None, teams: list[Marked], personal: dict[str, Personal], assignment: Assignment
) -> list[Row]:
    """Without a roster, it has the students whom the work and the rulings name."""
    rows = {student.key: Row(student) for student in roster.students} if roster else {}

    def row_of(key: str) -> Row:
        return rows.setdefault(key, Row(Student(key, "", "")))

    for marked in teams:
        for key in marked.team.students:
            row_of(key).teams.append(marked)
    for key, own in personal.items():
        row = row_of(key)
        repeats = _given_to_the_team_too(own.rulings, row.teams)
        row.rulings, row.doubts = without(repeats, own.rulings), own.doubts + repeats
    for row in rows.values():
        row.mark, row.blank = _mark_of(row, assignment)
    return list(rows.values())


def _given_to_the_team_too(own: list[Ruling], teams: list[Marked]) -> list[Doubt]:
    of_the_team = [ruling for marked in teams for ruling in marked.rulings if ruling.action != "mark"]
    doubts = []
    for ruling in own:
        for shared in (shared for shared in of_the_team if is_a_repeat(ruling, shared)):
            doubts.append(Doubt(f"{ruling} is given to the student and to the team. Remove one.", (ruling, shared)))
    return doubts


def _mark_of(row: Row, assignment: Assignment) -> tuple[float | None, str]:
    if any(ruling.hold for ruling in row.rulings) or any(marked.withheld == "held" for marked in row.teams):
        return None, "held"
    if row.doubts:
        return None, "unconfirmed"
    if any(ruling.excused for ruling in row.rulings):
        return None, "excused"
    mark = next((ruling.mark for ruling in row.rulings if ruling.mark is not None), None)
    if mark is None:
        if len(row.teams) != 1:
            return None, "in two teams" if row.teams else "missing"
        [marked] = row.teams
        if marked.withheld or marked.mark is None:
            return None, marked.withheld
        mark = marked.mark
    return adjusted(mark, row.rulings, assignment)[0], ""
