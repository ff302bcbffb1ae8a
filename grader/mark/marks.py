"""Weights, the late policy and the TA's adjustments, applied to a record."""

from dataclasses import dataclass
from functools import cached_property
from typing import NamedTuple

from grader.intake.roster import Roster, Student
from grader.mark.findings import Finding, MarkedCase, findings_in, marks_lost
from grader.message import say, verbatim
from grader.model.adjustments import Adjustment
from grader.model.assignment import ASSIGNMENT
from grader.model.record import Charge, Flag, Outcome, Record
from grader.model.rubric import Rubric
from grader.teams.other_assignment import signs_of_another_assignment
from grader.teams.teams import Team
from grader.words.wording import open_flag, worded

_OUR_FAULTS = ("grader-error", "no-jdk", "newer-java")
_DOUBTS = ("other-work", "unattempted", "unopened", "fragment", "other-assignment")
_MOST_UNPROVEN = 20


def number(value: float) -> str:
    return f"{round(value, 2):g}"


class Deduction(NamedTuple):
    """What lateness or a ruling on the whole mark took from it. Below zero, it gave."""

    ruling: Adjustment | None
    marks: float


@dataclass
class Marked:
    team: Team
    record: Record | None
    cases: list[MarkedCase]
    mark: float | None
    flags: list[Flag]
    withheld: str
    """Why it stays blank in the gradebook: "no mark", "review", "late", "unconfirmed", or empty if it does not."""
    deductions: list[Deduction]

    def total(self, part: int) -> tuple[float, float]:
        cases = [each for each in self.cases if each.part == part]
        return sum(each.mark for each in cases), sum(each.out_of for each in cases)

    def attempted(self, part: int) -> bool:
        return self.record is not None and part in self.record.served_by

    @property
    def held(self) -> float:
        return sum(each.out_of for each in self.cases if each.open_review)

    @cached_property
    def findings(self) -> list[Finding]:
        return findings_in(self.cases, self.record.places) if self.record and self.graded_whole else []

    @property
    def open_findings(self) -> list[Finding]:
        """Those that no ruling has wholly forgiven."""
        return [finding for finding in self.findings if not finding.settled]

    @property
    def graded_whole(self) -> bool:
        return _graded_whole(self.cases)


def _graded_whole(cases: list[MarkedCase]) -> bool:
    return not any(each.outcome.verdict == "error" and not each.ruling for each in cases)


def mark_cases(
    record: Record | None, problem: Flag | None, rubric: Rubric, team: Team | None = None
) -> list[MarkedCase]:
    ours = problem is None or problem.kind in _OUR_FAULTS
    why = (problem.told or verbatim(problem.text)) if problem else say("not-run")
    unrun = Outcome(verdict="error" if ours else "skipped", says=[why])
    rulings = {entry.case: entry for entry in team.adjustments} if team else {}
    marked = []
    for id, case in rubric.cases.items():
        outcome = unrun
        charge: Charge | None = Charge(causes=["not-run"], kind="unproven")
        if record and id in record.outcomes:
            outcome, charge = record.outcomes[id], record.charges.get(id)
        out_of = rubric.worth[id]
        lost = marks_lost(charge, out_of, rubric.settings.knock_on_percent)
        mark, reason = out_of - lost, ""
        if ruling := rulings.get(id):
            mark, reason = min(ruling.mark or 0, out_of), ruling.reason
        marked.append(MarkedCase(case, rubric.part_of[id], outcome, charge, out_of, lost, mark, reason))
    return marked


def mark_team(team: Team, record: Record | None, problem: Flag | None, rubric: Rubric) -> Marked:
    cases = mark_cases(record, problem, rubric, team)
    flags = [*([problem] if problem else []), *team.flags, *_work_flags(team, record, rubric)]
    flags += _uncompiled(cases) + _unproven(cases, record)
    mark = sum(each.mark for each in cases) if record and _graded_whole(cases) else None
    by_hand = [entry for entry in team.adjustments if entry.mark is not None and not entry.case]
    policy = rubric.settings.late
    too_late = team.days_late > policy.graded_for_days
    deductions = []
    if by_hand:
        deductions.append(Deduction(by_hand[-1], (mark or 0) - (by_hand[-1].mark or 0)))
        mark = by_hand[-1].mark
    elif mark is not None and team.days_late and not too_late:
        percent = team.days_late * policy.percent_per_day
        flags.append(Flag(kind="late", text=f"{number(percent)}% is deducted for it."))
        deductions.append(Deduction(None, mark * min(percent, 100) / 100))
        mark -= deductions[-1].marks
    if mark is not None:
        for entry in team.adjustments:
            if entry.deduct_percent is not None or entry.deduct_marks is not None:
                asked = mark * (entry.deduct_percent or 0) / 100 + (entry.deduct_marks or 0)
                deductions.append(Deduction(entry, min(asked, mark)))
                mark -= deductions[-1].marks
        mark = round(mark, 2)
    confirmed = bool(by_hand) or any(entry.confirm for entry in team.adjustments)
    if not confirmed:
        flags += _doubts(team, record)
    reasons = {
        "no mark": mark is None,
        "late": too_late and not by_hand,
        "review": any(each.open_review for each in cases) and not by_hand,
        "unconfirmed": team.doubtful or (not confirmed and any(flag.kind in _DOUBTS for flag in flags)),
    }
    withheld = next((why for why, holds in reasons.items() if holds), "")
    return Marked(team, record, cases, mark, flags, withheld, deductions)


def _doubts(team: Team, record: Record | None) -> list[Flag]:
    """Signs that what was graded is not all of the team's work."""
    flags, submission = [], team.counted.submission
    if team.fuller and team.fuller.attempt:
        text = f"An earlier upload has far more code: {team.fuller.attempt.folder}."
        flags.append(Flag(kind="fragment", text=text))
    if submission and (signs := signs_of_another_assignment(submission)):
        flags.append(Flag(kind="other-assignment", text=f"It looks like another assignment: {'; '.join(signs)}."))
    parts_found = {folder.part for folder in submission.folders} if submission else set()
    if submission and submission.unopened and not parts_found.issuperset(ASSIGNMENT.parts):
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


def _unproven(cases: list[MarkedCase], record: Record | None) -> list[Flag]:
    """Cases that one fault kept from being judged earn nothing. Where much hangs on that, a person should look."""
    marks = 0.0
    for each in cases:
        attempted = record is not None and each.part in record.served_by
        if attempted and each.charge and each.charge.kind == "unproven" and not each.ruling:
            marks += each.lost
    if marks <= _MOST_UNPROVEN:
        return []
    text = f"{number(marks)} marks were lost because the work behind them could not be tried. Some of it may be right."
    return [Flag(kind="unproven", text=text)]


def _work_flags(team: Team, record: Record | None, rubric: Rubric) -> list[Flag]:
    flags = []
    for part, path in record.served_by.items() if record else ():
        if path != ASSIGNMENT.parts[part].folder:
            flags.append(open_flag("layout", say("part-graded-from", part=part, folder=path)))
    submission = team.counted.submission
    if submission and submission.language not in rubric.settings.languages:
        flags.append(open_flag("language", say("language-not-accepted", language=submission.language.title())))
    return flags


def gradebook(roster: Roster, teams: list[Marked]) -> list[tuple[Student, float | None, str]]:
    """Each student, with a mark or the reason for a blank."""
    theirs: dict[str, list[Marked]] = {}
    for marked in teams:
        for key in marked.team.students:
            theirs.setdefault(key, []).append(marked)
    rows: list[tuple[Student, float | None, str]] = []
    for student in roster.students:
        match theirs.get(student.key, []):
            case []:
                rows.append((student, None, "missing"))
            case [marked]:
                rows.append((student, None if marked.withheld else marked.mark, marked.withheld))
            case _:
                rows.append((student, None, "in two teams"))
    return rows
