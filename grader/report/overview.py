"""The class in figures: the blanks, the spread of the marks, and what went wrong most."""

from collections import Counter
from itertools import groupby

from grader.mark.findings import Finding
from grader.mark.gradebook import Row
from grader.mark.marks import Marked
from grader.model.rubric import Case
from grader.report.standing import Standing

_WHY_BLANK = {
    "missing": "No work was credited to them",
    "excused": "Excused",
    "held": "On hold, by a ruling",
    "in two teams": "They are in two teams",
    "no mark": "The work could not be graded",
    "late": "The work was late",
    "review": "Marks are held for a person to give",
    "unconfirmed": "Something about the work is not confirmed: see the team's flags",
}


def why_blank(row: Row) -> str:
    if row.blank == "unconfirmed" and (row.doubts or any(marked.doubts for marked in row.teams)):
        return "A ruling is in doubt"
    return _WHY_BLANK[row.blank]


def changes_by_occasion(standing: Standing) -> list[tuple[str, str, list[str]]]:
    """Newest first: when, why, and whose mark went from what to what. One ruling may change hundreds."""
    names = {key: str(row.student) for key, row in standing.row_of.items()}
    occasions = []
    for (when, why), changes in groupby(standing.memory.changes, key=lambda change: (change.when, change.why)):
        lines = [f"{names.get(each.student, each.student)}: {each.before} → {each.after}" for each in changes]
        occasions.append((when, why, lines))
    return occasions[::-1]


def released_marks(teams: list[Marked]) -> list[float]:
    return [marked.mark for marked in teams if marked.mark is not None and not marked.withheld]


def commonest_causes(teams: list[Marked]) -> list[tuple[Finding, int, float]]:
    """One team's finding to stand for each cause, how many teams have it, and how many marks it cost them in all."""
    by_cause: dict[str, list[Finding]] = {}
    for marked in teams:
        for finding in marked.open_findings:
            if finding.marks:
                by_cause.setdefault(finding.cause, []).append(finding)
    causes = [(found[0], len(found), sum(each.marks_after_rulings for each in found)) for found in by_cause.values()]
    return sorted(causes, key=lambda cause: cause[1:], reverse=True)


def spread(teams: list[Marked]) -> list[tuple[str, int]]:
    counts = Counter(min(int(mark // 10), 10) for mark in released_marks(teams))
    return [(f"{10 * band}+", counts[band]) for band in range(11)]


def pass_rates(teams: list[Marked]) -> list[tuple[Case, int, int, int]]:
    """A case, its part, how many passed, and how many attempted the part."""
    rates = []
    for column in zip(*(marked.cases for marked in teams), strict=True):
        tried = [each for each, marked in zip(column, teams, strict=True) if marked.attempted(each.part)]
        good = sum(each.outcome.verdict == "passed" and not each.outcome.not_charged for each in tried)
        rates.append((column[0].case, column[0].part, good, len(tried)))
    return rates
