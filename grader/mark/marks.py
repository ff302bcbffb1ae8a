"""Weights, the late policy and the TA's adjustments, applied to a record."""

from dataclasses import dataclass
from functools import cached_property
from typing import NamedTuple

from grader.mark.case_rulings import ruled
from grader.mark.concerns import HOLDING
from grader.mark.findings import Finding, MarkedCase, findings_in, marks_lost
from grader.message import say, verbatim
from grader.model.assignment import Assignment
from grader.model.record import Charge, Flag, Outcome, Record
from grader.model.rubric import Rubric
from grader.rulings.doubts import Doubt, without
from grader.rulings.ruling import ADD_UP, Ruling
from grader.teams.other_assignment import signs_of_another_assignment
from grader.teams.team import Team
from grader.text import number
from grader.words.wording import open_flag, worded, wording

_OUR_FAULTS = ("grader-error", "no-jdk", "newer-java")
_MOST_NOT_TRIED = 20
_NOT_RUN = Charge(causes=["not-run"], kind="unproven")


class Deduction(NamedTuple):
    """What lateness or a ruling on the whole mark took from it. Below zero, it gave."""

    ruling: Ruling | None
    marks: float


@dataclass(eq=False)
class Marked:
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

    def total(self, part: int) -> tuple[float, float]:
        """What the part earned, and what it is out of."""
        return self._totals.get(part, (0, 0))

    @cached_property
    def _totals(self) -> dict[int, tuple[float, float]]:
        totals: dict[int, tuple[float, float]] = {}
        for each in self.cases:
            mark, out_of = totals.get(each.part, (0, 0))
            totals[each.part] = mark + each.mark, out_of + each.out_of
        return totals

    def attempted(self, part: int) -> bool:
        return self.record is not None and part in self.record.served_by

    @property
    def held(self) -> float:
        return sum(each.out_of for each in self.cases if each.open_review)

    @cached_property
    def findings(self) -> list[Finding]:
        return findings_in(self.cases, self.record.places, self.assignment) if self.record and self.graded_whole else []

    @cached_property
    def open_findings(self) -> list[Finding]:
        """Those that no ruling has wholly forgiven."""
        return [finding for finding in self.findings if not finding.settled]

    @cached_property
    def graded_whole(self) -> bool:
        return _graded_whole(self.cases)


def _graded_whole(cases: list[MarkedCase]) -> bool:
    return not any(each.outcome.verdict == "error" and not each.ruling for each in cases)


def mark_cases(record: Record | None, problem: Flag | None, rubric: Rubric) -> list[MarkedCase]:
    """The cases that the grader runs, before any ruling."""
    ours = problem is None or problem.kind in _OUR_FAULTS
    why = (problem.told or verbatim(problem.text)) if problem else say("not-run")
    unrun = Outcome(verdict="error" if ours else "skipped", says=[why])
    marked = []
    for id, case in rubric.cases.items():
        outcome = unrun
        charge: Charge | None = _NOT_RUN
        if record and id in record.outcomes:
            outcome, charge = record.outcomes[id], record.charges.get(id)
        out_of = rubric.worth[id]
        lost = marks_lost(charge, out_of, rubric.settings.knock_on_percent)
        marked.append(MarkedCase(case, rubric.part_of[id], outcome, charge, out_of, lost, out_of - lost))
    return marked


def _to_mark_by_hand(rubric: Rubric) -> list[MarkedCase]:
    outcome = Outcome(verdict="review", says=[say("marked-by-hand")])
    cases = []
    for case, part in rubric.by_hand:
        cases.append(MarkedCase(case, part, outcome, Charge(causes=[case.id], kind="held"), case.share, case.share, 0))
    return cases


def mark_team(team: Team, record: Record | None, problem: Flag | None, rubric: Rubric) -> Marked:
    cases, doubts = ruled(mark_cases(record, problem, rubric) + _to_mark_by_hand(rubric), team.rulings, rubric)
    rulings = without(doubts, team.rulings)
    doubts = [*team.doubts, *doubts]
    flags = [*([problem] if problem else []), *team.flags, *_work_flags(team, record, rubric)]
    flags += _uncompiled(cases) + [Flag(kind="ruling", text=str(each)) for each in doubts]
    mark = sum(each.mark for each in cases) if record and _graded_whole(cases) else None
    whole_mark = next((entry for entry in rulings if entry.sets_the_whole_mark), None)
    policy = rubric.settings.late
    too_late = team.days_late > policy.graded_for_days
    deductions = []
    if whole_mark:
        deductions.append(Deduction(whole_mark, (mark or 0) - (whole_mark.mark or 0)))
        mark = whole_mark.mark
    elif mark is not None and team.days_late and not too_late:
        percent = team.days_late * policy.percent_per_day
        flags.append(Flag(kind="late", text=f"{number(percent)}% is deducted for it."))
        deductions.append(Deduction(None, mark * min(percent, 100) / 100))
        mark -= deductions[-1].marks
    if mark is not None:
        if whole_mark:  # a mark that was set by hand stays, whatever the rest of the class is given
            rulings = [entry for entry in rulings if not (entry.is_for_all and _adds_up(entry))]
        mark, more = adjusted(mark, rulings, team.counted.assignment)
        deductions += more
    confirmed = whole_mark is not None or any(entry.confirm for entry in rulings)
    flags += _not_tried(cases, is_accepted=confirmed or any(entry.checked == "unproven" for entry in rulings))
    if not confirmed:
        flags += _doubts(team, record) + _signs_of_faking(cases, record, team.counted.assignment)
    reasons = {
        "held": any(entry.hold for entry in rulings),
        "no mark": mark is None,
        "late": too_late and not whole_mark,
        "review": any(each.open_review for each in cases) and not whole_mark,
        "unconfirmed": team.doubtful or bool(doubts) or any(flag.kind in HOLDING and not confirmed for flag in flags),
    }
    withheld = next((why for why, holds in reasons.items() if holds), "")
    return Marked(team, record, cases, mark, flags, withheld, rulings, deductions, doubts)


def _adds_up(ruling: Ruling) -> bool:
    return ruling.action in ADD_UP or bool(ruling.cost)


def adjusted(mark: float, rulings: list[Ruling], assignment: Assignment) -> tuple[float, list[Deduction]]:
    """Applies the additions, deductions and comments' costs in their order. A mark stays between 0 and full marks."""
    deductions = []
    for ruling in rulings:
        if _adds_up(ruling):
            taken = mark * (ruling.deduct_percent or 0) / 100 + (ruling.deduct_marks or ruling.cost or 0)
            given = min(ruling.add_marks or 0, max(0, assignment.full_marks - mark))
            deductions.append(Deduction(ruling, min(taken, mark) - given))
            mark -= deductions[-1].marks
    return round(mark, 2), deductions


def _doubts(team: Team, record: Record | None) -> list[Flag]:
    """Signs that what was graded is not all of the team's work, or was not written for this assignment."""
    flags, submission = [], team.counted.submission
    if team.fuller and team.fuller.attempt:
        text = f"An earlier upload has far more code: {team.fuller.attempt.folder}."
        flags.append(Flag(kind="fragment", text=text))
    if submission and (signs := signs_of_another_assignment(submission)):
        flags.append(Flag(kind="other-assignment", text=f"It looks like another assignment: {'; '.join(signs)}."))
    if submission and (inside := submission.teams_inside):
        text = f"It holds {len(inside)} teams' work, such as {' and '.join(inside[:2])}, and only one was graded."
        flags.append(Flag(kind="several-teams", text=f"{text} Unpack it, and give each team a folder of its own."))
    if team.counted.attempt and team.counted.attempt.is_draft:
        flags.append(Flag(kind="draft", text="It is a draft, which was never handed in."))
    flags += [
        open_flag("original-puzzle", sign, team.counted.assignment)
        for sign in (record.of_the_original if record else ())
    ]
    parts_found = {folder.part for folder in submission.folders} if submission else set()
    if submission and submission.unopened and not parts_found.issuperset(team.counted.assignment.parts):
        why = " ".join(map(worded, submission.unopened[:3]))
        flags.append(Flag(kind="unopened", text=f"Parts may be missing. {why} Unpack it by hand, or ask for a zip."))
    elif record and not record.served_by:
        flags.append(Flag(kind="unattempted", text="No part seems to have been attempted. Look at the source."))
    return flags


def _uncompiled(cases: list[MarkedCase]) -> list[Flag]:
    outcomes = [each.outcome for each in cases if each.case.topic == "compile"]
    broken = [outcome for outcome in outcomes if outcome.verdict not in ("passed", "skipped", "review", "error")]
    if not broken:
        return []
    files = dict.fromkeys(outcome.place.file for outcome in broken if outcome.place)
    return [Flag(kind="compile", text=f"This does not compile or load: {', '.join(files) or 'see its report'}.")]


def _not_tried(cases: list[MarkedCase], *, is_accepted: bool) -> list[Flag]:
    """Where much hangs on cases that a fault kept from being judged, the mark waits for a person."""
    marks = sum(each.out_of - each.mark for each in cases if each.was_not_tried and not each.ruling)
    if not marks:
        return []
    text = f"{number(marks)} marks were lost because the work behind them could not be tried. Some of it may be right."
    return [Flag(kind="unproven" if marks > _MOST_NOT_TRIED and not is_accepted else "not-judged", text=text)]


def _signs_of_faking(cases: list[MarkedCase], record: Record | None, assignment: Assignment) -> list[Flag]:
    flags = []
    if parts := sorted({each.part for each in cases if each.outcome.is_faked and not each.ruling}):
        where = " and ".join(f"part {part}" for part in parts)
        text = wording(assignment).of(say("faked-work", where=where))
        flags.append(Flag(kind="no-search", text=text))
    if record and record.reaches_for_the_grader:
        places = ", ".join(f"{place.file}:{place.line}" for place in record.reaches_for_the_grader[:3])
        text = f"The code names the grader, or looks into the process that runs it: {places}."
        flags.append(Flag(kind="reaches-for-grader", text=text))
    return flags


def _work_flags(team: Team, record: Record | None, rubric: Rubric) -> list[Flag]:
    flags = []
    for part, path in record.served_by.items() if record else ():
        if part in team.counted.assignment.parts and path != team.counted.assignment.parts[part].folder:
            flags.append(open_flag("layout", say("part-graded-from", part=part, folder=path)))
    submission = team.counted.submission
    if submission and submission.language not in rubric.settings.languages:
        flags.append(open_flag("language", say("language-not-accepted", language=submission.language.title())))
    return flags
