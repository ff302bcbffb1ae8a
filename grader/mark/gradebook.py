"""Each student's mark, or the reason for a blank. grades.csv, results.json and the class page all read this."""

from dataclasses import dataclass, field

from grader.intake.roster import Roster, Student
from grader.mark.marks import Marked, adjusted
from grader.model.adjustments import Ruling
from grader.teams.doubtful_rulings import (
    Doubt,
    MadeOn,
    doubts_among,
    is_a_repeat,
    outdated,
    that_hold_the_mark,
    without,
)
from grader.text import number

NO_WORK = "none"


@dataclass
class Row:
    student: Student
    teams: list[Marked] = field(default_factory=list)
    rulings: list[Ruling] = field(default_factory=list)
    """On this student alone."""
    doubts: list[Doubt] = field(default_factory=list)
    mark: float | None = None
    blank: str = ""
    """Why there is no mark: the team's reason, or "missing", "in two teams", "excused" or "unconfirmed"."""

    @property
    def work(self) -> str:
        return "+".join(marked.team.counted.work for marked in self.teams) or NO_WORK

    @property
    def standing(self) -> str:
        return f"blank ({self.blank})" if self.mark is None else number(self.mark)


def gradebook(roster: Roster | None, teams: list[Marked], rulings: list[Ruling], made_on: MadeOn) -> list[Row]:
    """Without a roster, it has the students whom the work and the rulings name."""
    rows = {student.key: Row(student) for student in roster.students} if roster else {}

    def row_of(key: str) -> Row:
        return rows.setdefault(key, Row(Student(key, "", "")))

    for marked in teams:
        for key in marked.team.students:
            row_of(key).teams.append(marked)
    for ruling in rulings:
        if ruling.student:
            row_of(_key(ruling, roster)).rulings.append(ruling)
    for row in rows.values():
        _set_doubts_aside(row, made_on)
        row.mark, row.blank = _mark_of(row)
    return list(rows.values())


def _key(ruling: Ruling, roster: Roster | None) -> str:
    if roster is None:
        return ruling.name.lstrip("#")
    student = roster.find(ruling.name)
    if student is None:
        ruling.reject(f"{ruling.name} is not on the roster. Give a student number or a username")
    return student.key


def _set_doubts_aside(row: Row, made_on: MadeOn) -> None:
    doubts = doubts_among(row.rulings)
    of_the_team = [ruling for marked in row.teams for ruling in marked.rulings if ruling.action != "mark"]
    for own in row.rulings:
        for shared in (shared for shared in of_the_team if is_a_repeat(own, shared)):
            doubts.append(Doubt(f"{own} is given to the student and to the team. Remove one.", (own, shared)))
    doubts += outdated(without(doubts, row.rulings), row.work, made_on)
    row.rulings, row.doubts = without(doubts, row.rulings), that_hold_the_mark(doubts)


def _mark_of(row: Row) -> tuple[float | None, str]:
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
    return adjusted(mark, row.rulings)[0], ""
