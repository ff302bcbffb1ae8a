"""Turns the record of a team's work into its mark, by the weights, the late policy and the TA's rulings."""

from dataclasses import dataclass
from functools import cached_property
from typing import NamedTuple

from grader.mark import work_flags
from grader.mark.case_rulings import apply_case_rulings
from grader.mark.concerns import HOLDING
from grader.mark.findings import Finding, MarkedCase, findings_in, marks_lost
from grader.message import say, verbatim
from grader.model.assignment import Assignment
from grader.model.record import Charge, Flag, Outcome, Record
from grader.model.rubric import BY_HAND, LatePolicy, Rubric
from grader.rulings.doubts import Doubt, rulings_in_force
from grader.rulings.ruling import ADJUSTMENTS, Ruling
from grader.teams.team import Team
from grader.text import number

_OUR_FAULTS = ("grader-error", "no-jdk", "newer-java")
_NOT_RUN = Charge(causes=["not-run"], kind="unproven")


class Deduction(NamedTuple):
    """What lateness or a ruling took from the whole mark. It is negative where marks were added."""

    ruling: Ruling | None
    """None for lateness."""
    marks: float


class AdjustedMark(NamedTuple):
    mark: float
    deductions: list[Deduction]


class PartTotal(NamedTuple):
    mark: float
    out_of: float


_NO_CASES = PartTotal(0, 0)


@dataclass(eq=False)
class MarkedTeam:
    """A team with its mark, and all that explains the mark."""

    team: Team
    record: Record | None
    cases: list[MarkedCase]
    mark: float | None
    flags: list[Flag]
    withheld: str
    """Why it stays blank in the gradebook, if it does: "held", "no mark", "review", "late" or "unconfirmed"."""
    rulings: list[Ruling]
    """Those that were applied."""
    deductions: list[Deduction]
    doubts: list[Doubt]

    @property
    def assignment(self) -> Assignment:
        return self.team.counted.assignment

    def total(self, part: int) -> PartTotal:
        """What the part earned, and what it is out of."""
        return self._totals.get(part, _NO_CASES)

    @cached_property
    def _totals(self) -> dict[int, PartTotal]:
        totals: dict[int, PartTotal] = {}
        for case in self.cases:
            so_far = totals.get(case.part, _NO_CASES)
            totals[case.part] = PartTotal(so_far.mark + case.mark, so_far.out_of + case.out_of)
        return totals

    def attempted(self, part: int) -> bool:
        return self.record is not None and part in self.record.served_by

    @property
    def by_hand(self) -> list[MarkedCase]:
        """The topics that a person marks."""
        return [case for case in self.cases if case.case.check == BY_HAND]

    @property
    def held(self) -> float:
        """The marks that wait for a person to give them."""
        return sum(case.out_of for case in self.cases if case.open_review)

    @cached_property
    def findings(self) -> list[Finding]:
        if self.record is None or not self.graded_whole:
            return []
        return findings_in(self.cases, self.record.places, self.assignment)

    @cached_property
    def open_findings(self) -> list[Finding]:
        """Those that no ruling has wholly forgiven."""
        return [finding for finding in self.findings if not finding.settled]

    @cached_property
    def graded_whole(self) -> bool:
        """False if the grader itself failed on a case, and no ruling gives that case a mark."""
        for case in self.cases:
            if case.outcome.verdict == "error" and not case.ruling:
                return False
        return True


def mark_cases(record: Record | None, problem: Flag | None, rubric: Rubric) -> list[MarkedCase]:
    """The cases that the grader runs, before any ruling."""
    not_run = _outcome_if_not_run(problem)
    cases = []
    for case_id, case in rubric.cases.items():
        outcome = not_run
        charge: Charge | None = _NOT_RUN
        if record and case_id in record.outcomes:
            outcome = record.outcomes[case_id]
            charge = record.charges.get(case_id)
        out_of = rubric.worth[case_id]
        lost = marks_lost(charge, out_of, rubric.settings.knock_on_percent)
        cases.append(MarkedCase(case, rubric.part_of[case_id], outcome, charge, out_of, lost, out_of - lost))
    return cases


def _outcome_if_not_run(problem: Flag | None) -> Outcome:
    """A case is "skipped" where the upload is at fault, and an "error" where the grader is."""
    if problem is None:
        return Outcome(verdict="error", says=[say("not-run")])
    why = problem.told or verbatim(problem.text)
    if problem.kind in _OUR_FAULTS:
        return Outcome(verdict="error", says=[why])
    return Outcome(verdict="skipped", says=[why])


def _to_mark_by_hand(rubric: Rubric) -> list[MarkedCase]:
    outcome = Outcome(verdict="review", says=[say("marked-by-hand")])
    cases = []
    for case, part in rubric.by_hand:
        charge = Charge(causes=[case.id], kind="held")
        cases.append(MarkedCase(case, part, outcome, charge, out_of=case.share, lost=case.share, mark=0))
    return cases


def mark_team(team: Team, record: Record | None, problem: Flag | None, rubric: Rubric) -> MarkedTeam:
    """`problem` is what kept the work from being graded, if anything did."""
    cases = mark_cases(record, problem, rubric) + _to_mark_by_hand(rubric)
    ruled = apply_case_rulings(cases, team.rulings, rubric)
    marked = MarkedTeam(
        team,
        record,
        ruled.cases,
        mark=None,
        flags=[],
        withheld="",
        rulings=rulings_in_force(ruled.doubts, team.rulings),
        deductions=[],
        doubts=team.doubts + ruled.doubts,
    )
    _add_standing_flags(marked, problem, rubric)
    _work_out_the_mark(marked, rubric.settings.late)
    _add_flags_to_confirm(marked)
    marked.withheld = _why_withheld(marked, rubric.settings.late)
    return marked


def _add_standing_flags(marked: MarkedTeam, problem: Flag | None, rubric: Rubric) -> None:
    """The flags that stay whether or not the TA confirms the mark."""
    if problem:
        marked.flags.append(problem)
    marked.flags += marked.team.flags
    marked.flags += work_flags.layout_and_language_flags(marked.team, marked.record, rubric)
    marked.flags += work_flags.compile_flags(marked.cases)
    marked.flags += [Flag(kind="ruling", text=str(doubt)) for doubt in marked.doubts]


def _work_out_the_mark(marked: MarkedTeam, policy: LatePolicy) -> None:
    """Starts from the TA's whole mark, or else from the cases less any late penalty, and then adds and deducts."""
    earned = None
    if marked.record and marked.graded_whole:
        earned = sum(case.mark for case in marked.cases)
    whole_mark = _whole_mark_ruling(marked)
    if whole_mark:
        assert whole_mark.mark is not None
        mark = whole_mark.mark
        marked.deductions.append(Deduction(whole_mark, (earned or 0) - mark))
        # A mark that was set by hand stays, whatever the rest of the class is given.
        marked.rulings = [ruling for ruling in marked.rulings if not _adjusts_the_whole_class(ruling)]
    elif earned is not None:
        mark = _deduct_for_lateness(marked, earned, policy)
    else:
        return
    final = adjusted(mark, marked.rulings, marked.assignment)
    marked.mark = final.mark
    marked.deductions += final.deductions


def _deduct_for_lateness(marked: MarkedTeam, earned: float, policy: LatePolicy) -> float:
    """Returns what is left. Work that is later than the policy allows loses nothing here, since it is withheld."""
    days_late = marked.team.days_late
    if not days_late or days_late > policy.graded_for_days:
        return earned
    percent = days_late * policy.percent_per_day
    penalty = earned * min(percent, 100) / 100
    marked.flags.append(Flag(kind="late", text=f"{number(percent)}% is deducted for it."))
    marked.deductions.append(Deduction(None, penalty))
    return earned - penalty


def _add_flags_to_confirm(marked: MarkedTeam) -> None:
    """The flags that ask the TA to look at the work before its mark is released."""
    is_confirmed = _is_confirmed(marked)
    is_checked = any(ruling.checked == "unproven" for ruling in marked.rulings)
    marked.flags += work_flags.not_tried_flags(marked.cases, marked.assignment, is_accepted=is_confirmed or is_checked)
    if not is_confirmed:
        marked.flags += work_flags.wrong_work_flags(marked.team, marked.record)
        marked.flags += work_flags.faking_flags(marked.cases, marked.record, marked.assignment)


def _why_withheld(marked: MarkedTeam, policy: LatePolicy) -> str:
    """The first reason to leave the mark out of the gradebook, or "" if there is none."""
    if any(ruling.hold for ruling in marked.rulings):
        return "held"
    if marked.mark is None:
        return "no mark"
    if not _whole_mark_ruling(marked):
        if marked.team.days_late > policy.graded_for_days:
            return "late"
        if any(case.open_review for case in marked.cases):
            return "review"
    if marked.team.doubtful or marked.doubts:
        return "unconfirmed"
    has_a_holding_flag = any(flag.kind in HOLDING for flag in marked.flags)
    if has_a_holding_flag and not _is_confirmed(marked):
        return "unconfirmed"
    return ""


def _whole_mark_ruling(marked: MarkedTeam) -> Ruling | None:
    for ruling in marked.rulings:
        if ruling.sets_the_whole_mark:
            return ruling
    return None


def _is_confirmed(marked: MarkedTeam) -> bool:
    """Has the TA vouched for the mark, either with `confirm` or by setting it?"""
    if _whole_mark_ruling(marked):
        return True
    return any(ruling.confirm for ruling in marked.rulings)


def _is_an_adjustment(ruling: Ruling) -> bool:
    """Is it an addition, a deduction, or a comment with a cost?"""
    return ruling.action in ADJUSTMENTS or bool(ruling.cost)


def _adjusts_the_whole_class(ruling: Ruling) -> bool:
    return ruling.is_for_all and _is_an_adjustment(ruling)


def adjusted(mark: float, rulings: list[Ruling], assignment: Assignment) -> AdjustedMark:
    """Applies the additions, deductions and comments' costs in their order. A mark stays between 0 and full marks."""
    deductions = []
    for ruling in rulings:
        if _is_an_adjustment(ruling):
            least_taken = min(0, mark - assignment.full_marks)
            taken = _marks_taken_by(ruling, mark)
            taken = max(least_taken, min(taken, mark))
            deductions.append(Deduction(ruling, taken))
            mark -= taken
    return AdjustedMark(round(mark, 2), deductions)


def _marks_taken_by(ruling: Ruling, mark: float) -> float:
    """Negative for a ruling that adds marks."""
    if ruling.add_marks:
        return -ruling.add_marks
    percent = ruling.deduct_percent or 0
    fixed = ruling.deduct_marks or ruling.cost or 0
    return mark * percent / 100 + fixed
