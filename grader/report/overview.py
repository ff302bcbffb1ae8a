"""Works out the class page's figures: why marks are blank, how they are spread, and what went wrong most often."""

from bisect import bisect_right
from collections import Counter
from itertools import groupby
from typing import NamedTuple

from grader.mark.findings import Finding
from grader.mark.gradebook import GradebookRow
from grader.mark.marks import MarkedTeam
from grader.model.assignment import Assignment
from grader.model.rubric import BY_HAND, Case
from grader.report.mistakes import MadeMistake, Mistake
from grader.report.standing import Standing
from grader.text import number

_WHY_BLANK = {
    "missing": "No work was credited to them",
    "excused": "Excused",
    "held": "On hold, by a ruling",
    "in two teams": "They are in two teams",
    "no mark": "The work could not be graded",
    "late": "The work was late",
    "review": "Marks are held for a person to give",
    "unconfirmed": "Something about the work is not confirmed: see its flags",
}


class Occasion(NamedTuple):
    """The marks that changed at one time for one reason. One ruling may change hundreds."""

    when: str
    why: str
    lines: list[str]
    """Whose mark went from what to what."""


class CommonMistake(NamedTuple):
    mistake: Mistake
    example: MadeMistake
    """One team's, to stand for all."""
    costs: list[float]
    """What it cost each team that made it."""

    @property
    def teams(self) -> int:
        return len(self.costs)


class CommonCause(NamedTuple):
    finding: Finding
    """One team's finding, to stand for all that have this cause."""
    teams: int
    marks: float
    """What it cost those teams in all."""
    mistakes: list[CommonMistake]
    """The ways in which they have it wrong."""


class MarkBand(NamedTuple):
    """One bar of the chart of marks."""

    label: str
    teams: int


class PassRate(NamedTuple):
    case: Case
    part: int
    passed: int
    tried: int
    """How many teams attempted the part. It is 0 for a topic that a person marks, which nobody passes or fails."""


def why_blank(row: GradebookRow) -> str:
    if row.blank == "unconfirmed":
        team_has_doubts = any(marked.doubts for marked in row.teams)
        if row.doubts or team_has_doubts:
            return "A ruling is in doubt"
    return _WHY_BLANK[row.blank]


def changes_by_occasion(standing: Standing) -> list[Occasion]:
    """The history of the marks, with the newest first."""
    names = {key: str(row.student) for key, row in standing.row_of.items()}
    occasions = []
    for (when, why), changes in groupby(standing.memory.changes, key=lambda change: (change.when, change.why)):
        lines = [f"{names.get(change.student, change.student)}: {change.before} → {change.after}" for change in changes]
        occasions.append(Occasion(when, why, lines))
    occasions.reverse()
    return occasions


def released_marks(teams: list[MarkedTeam]) -> list[float]:
    """The marks that go into the gradebook."""
    marks = []
    for marked in teams:
        if marked.mark is not None and not marked.withheld:
            marks.append(marked.mark)
    return marks


def commonest_mistakes(of_each_team: list[list[MadeMistake]]) -> list[CommonMistake]:
    """The commonest first, and of those that are as common, the costliest."""
    instances: dict[Mistake, list[MadeMistake]] = {}
    costs: dict[Mistake, list[float]] = {}
    for of_one_team in of_each_team:
        # Two of a team's findings may come to the same mistake, and the team is still counted once.
        its_costs: dict[Mistake, float] = {}
        for made in of_one_team:
            instances.setdefault(made.mistake, []).append(made)
            its_costs[made.mistake] = its_costs.get(made.mistake, 0) + made.marks
        for mistake, cost in its_costs.items():
            costs.setdefault(mistake, []).append(cost)
    common = [CommonMistake(mistake, _best_example(instances[mistake]), costs[mistake]) for mistake in instances]
    return sorted(common, key=lambda each: (-each.teams, -round(sum(each.costs), 6), each.mistake.plural))


def _best_example(instances: list[MadeMistake]) -> MadeMistake:
    """The one whose call failed for the most teams, and of those the shortest."""
    with_a_call = [made for made in instances if made.call.code]
    if not with_a_call:
        return instances[0]
    times_seen = Counter(made.call for made in with_a_call)
    return max(with_a_call, key=lambda made: (times_seen[made.call], -len(made.call.code)))


def commonest_causes(mistakes: dict[MarkedTeam, list[MadeMistake]]) -> list[CommonCause]:
    """`mistakes` has every team."""
    by_cause: dict[str, list[Finding]] = {}
    for marked in mistakes:
        for finding in marked.open_findings:
            if finding.marks and finding.first not in marked.by_hand:
                by_cause.setdefault(finding.cause, []).append(finding)
    causes = []
    for cause, findings in by_cause.items():
        marks = sum(finding.marks_after_rulings for finding in findings)
        of_each_team = []
        for of_one_team in mistakes.values():
            of_each_team.append([made for made in of_one_team if made.cause == cause])
        causes.append(CommonCause(findings[0], len(findings), marks, commonest_mistakes(of_each_team)))
    return sorted(causes, key=lambda cause: (cause.teams, cause.marks), reverse=True)


def spread(teams: list[MarkedTeam], assignment: Assignment) -> list[MarkBand]:
    """How many released marks are in each tenth of the range. The last band is full marks, with or without a bonus."""
    lowest_marks = [assignment.marks_without_bonus * band / 10 for band in range(11)]
    counts = Counter(bisect_right(lowest_marks, mark) - 1 for mark in released_marks(teams))
    return [MarkBand(f"{number(lowest)}+", counts[band]) for band, lowest in enumerate(lowest_marks)]


def pass_rates(teams: list[MarkedTeam]) -> list[PassRate]:
    """Every team has the same cases in the same order, so the first team's list stands for all."""
    if not teams:
        return []
    rates = []
    for index, first in enumerate(teams[0].cases):
        passed = tried = 0
        for marked in teams:
            marked_case = marked.cases[index]
            if marked.attempted(marked_case.part) and marked_case.case.check != BY_HAND:
                tried += 1
                if marked_case.is_a_clean_pass:
                    passed += 1
        rates.append(PassRate(first.case, first.part, passed, tried))
    return rates
