"""Each student's mark, or the reason for a blank. grades.csv, results.json and the class page all read this."""

from dataclasses import dataclass, field

from grader.intake.roster import Roster, Student
from grader.mark.marks import MarkedTeam, adjusted
from grader.model.assignment import Assignment
from grader.rulings.doubts import Doubt, is_a_repeat, rulings_in_force
from grader.rulings.ruling import Ruling
from grader.teams.team import Personal, work_of_a_student
from grader.text import number


@dataclass
class GradebookRow:
    """One student's line in the gradebook."""

    student: Student
    teams: list[MarkedTeam] = field(default_factory=list)
    rulings: list[Ruling] = field(default_factory=list)
    """On this student alone."""
    doubts: list[Doubt] = field(default_factory=list)
    mark: float | None = None
    blank: str = ""
    """Why there is no mark: the team's reason, or "missing", "in two teams", "excused" or "held"."""
    would_be: float | None = None
    """The mark, whether or not it is released."""

    @property
    def work(self) -> str:
        return work_of_a_student([marked.team for marked in self.teams])

    @property
    def standing(self) -> str:
        """Such as "87.5" or "blank (late)"."""
        if self.mark is None:
            return f"blank ({self.blank})"
        return number(self.mark)


def gradebook(
    roster: Roster | None, teams: list[MarkedTeam], personal: dict[str, Personal], assignment: Assignment
) -> list[GradebookRow]:
    """A row for each student. Without a roster, the students are those whom the work and the rulings name."""
    rows = {}
    if roster:
        rows = {student.key: GradebookRow(student) for student in roster.students}

    def row_of(key: str) -> GradebookRow:
        return rows.setdefault(key, GradebookRow(Student(key, "", "")))

    for marked in teams:
        for key in marked.team.students:
            row_of(key).teams.append(marked)
    for key, own in personal.items():
        row = row_of(key)
        repeats = _given_to_the_team_too(own.rulings, row.teams)
        row.rulings = rulings_in_force(repeats, own.rulings)
        row.doubts = own.doubts + repeats
    for row in rows.values():
        _fill_in_the_mark(row, assignment)
    return list(rows.values())


def _given_to_the_team_too(student_rulings: list[Ruling], teams: list[MarkedTeam]) -> list[Doubt]:
    """Doubts about rulings that would count twice. A `mark` would not: the student's takes the place of the team's."""
    team_rulings = []
    for marked in teams:
        team_rulings += [ruling for ruling in marked.rulings if ruling.action != "mark"]
    doubts = []
    for ruling in student_rulings:
        for team_ruling in team_rulings:
            if is_a_repeat(ruling, team_ruling):
                why = f"{ruling} is given to the student and to the team. Remove one."
                doubts.append(Doubt(why, (ruling, team_ruling)))
    return doubts


def _fill_in_the_mark(row: GradebookRow, assignment: Assignment) -> None:
    """Sets `row.mark`, or else `row.blank`."""
    own_marks = [ruling.mark for ruling in row.rulings if ruling.mark is not None]
    if own_marks:
        row.would_be = adjusted(own_marks[0], row.rulings, assignment).mark
    elif len(row.teams) == 1 and row.teams[0].mark is not None:
        row.would_be = adjusted(row.teams[0].mark, row.rulings, assignment).mark
    row.blank = _why_blank(row, has_own_mark=bool(own_marks))
    if not row.blank:
        row.mark = row.would_be


def _why_blank(row: GradebookRow, *, has_own_mark: bool) -> str:
    if _is_on_hold(row):
        return "held"
    if row.doubts:
        return "unconfirmed"
    if any(ruling.excused for ruling in row.rulings):
        return "excused"
    if has_own_mark:
        return ""
    if not row.teams:
        return "missing"
    if len(row.teams) > 1:
        return "in two teams"
    return row.teams[0].withheld


def _is_on_hold(row: GradebookRow) -> bool:
    if any(ruling.hold for ruling in row.rulings):
        return True
    return any(marked.withheld == "held" for marked in row.teams)
