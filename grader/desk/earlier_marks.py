"""Finds the rulings that a new mark takes the place of. Left in the file, they would conflict with it."""

from grader.desk.desk import Desk
from grader.mark.gradebook import GradebookRow
from grader.mark.marks import MarkedTeam
from grader.rulings.read import cases_named
from grader.rulings.ruling import Ruling


def earlier_whole_marks(target: MarkedTeam | GradebookRow, desk: Desk) -> list[Ruling]:
    """For a team, or for one student."""
    return [ruling for ruling in _own_rulings(target, desk) if ruling.sets_the_whole_mark]


def earlier_marks_on(case_ids: list[str], marked: MarkedTeam, desk: Desk) -> list[Ruling]:
    """Those that set or forgive some of these cases, and no others."""
    earlier = []
    for ruling in _own_rulings(marked, desk):
        named = cases_named(ruling, desk.classroom.rubric)
        if named and set(named).issubset(case_ids):
            earlier.append(ruling)
    return earlier


def _own_rulings(target: MarkedTeam | GradebookRow, desk: Desk) -> list[Ruling]:
    """In force or in doubt. One that other teams share is left alone, and the preview then shows the conflict."""
    rulings = list(target.rulings)
    for doubt in target.doubts:
        rulings += doubt.rulings
    if isinstance(target, MarkedTeam):
        rulings = [ruling for ruling in rulings if len(ruling.team) == 1 and not ruling.is_for_all]
    else:
        rulings = [ruling for ruling in rulings if ruling.student]
    return desk.standing.as_written(rulings)
