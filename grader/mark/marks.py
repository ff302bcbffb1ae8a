"""Weights, the late policy and the TA's adjustments, applied to a record."""

from dataclasses import dataclass
from functools import cached_property

from grader.intake.roster import Roster, Student
from grader.model.record import Flag, Outcome, Record
from grader.model.rubric import Case, Rubric
from grader.teams.teams import Team

_OUR_FAULTS = ("grader-error", "no-jdk")
_DOUBTS = ("other-work", "unattempted", "unopened", "fragment")


def number(value: float) -> str:
    return f"{round(value, 2):g}"


@dataclass(frozen=True, slots=True)
class MarkedCase:
    case: Case
    part: int
    outcome: Outcome
    mark: float
    out_of: float
    ruling: str = ""

    @property
    def hint(self) -> str:
        return "" if self.outcome.explained or self.outcome.verdict in ("review", "skipped") else self.case.hint

    @property
    def open_review(self) -> bool:
        return self.outcome.verdict == "review" and not self.ruling and self.out_of > 0


@dataclass(frozen=True)
class Loss:
    """One cause, with the cases that it blocked or broke."""

    first: MarkedCase
    followers: list[MarkedCase]

    @property
    def marks(self) -> float:
        return sum(each.out_of - each.mark for each in (self.first, *self.followers))


@dataclass
class Marked:
    team: Team
    record: Record | None
    cases: list[MarkedCase]
    mark: float | None
    flags: list[Flag]
    withheld: str
    """Why it stays blank in the gradebook: "no mark", "review", "late", "unconfirmed", or empty if it does not."""

    def total(self, part: int) -> tuple[float, float]:
        cases = [each for each in self.cases if each.part == part]
        return sum(each.mark for each in cases), sum(each.out_of for each in cases)

    def attempted(self, part: int) -> bool:
        return self.record is not None and part in self.record.served_by

    @property
    def held(self) -> float:
        return sum(each.out_of for each in self.cases if each.open_review)

    @cached_property
    def losses(self) -> list[Loss]:
        """In the order of the cases, which puts causes before their symptoms."""
        losses: dict[str, Loss] = {}
        for each in self.cases if self.record else []:
            unattempted = each.outcome.verdict == "skipped" and not self.attempted(each.part)
            settled = each.mark >= each.out_of and (each.ruling or each.outcome.verdict == "passed")
            if settled or unattempted:
                continue
            if loss := losses.get(each.outcome.cause or ""):
                loss.followers.append(each)
                losses[each.case.id] = loss
            else:
                losses[each.case.id] = Loss(each, [])
        return [loss for id, loss in losses.items() if loss.first.case.id == id]


def mark_cases(
    record: Record | None, problem: Flag | None, rubric: Rubric, team: Team | None = None
) -> list[MarkedCase]:
    ours = problem is None or problem.kind in _OUR_FAULTS
    unrun = Outcome(verdict="error" if ours else "skipped", message=problem.text if problem else "It was not run.")
    rulings = {entry.case: entry for entry in team.adjustments} if team else {}
    marked = []
    for id, case in rubric.cases.items():
        outcome, out_of = record.outcomes.get(id, unrun) if record else unrun, rubric.worth[id]
        ruling = rulings.get(id)
        mark = min(ruling.mark or 0, out_of) if ruling else out_of * (outcome.verdict == "passed")
        marked.append(MarkedCase(case, rubric.part_of[id], outcome, mark, out_of, ruling.reason if ruling else ""))
    return marked


def mark_team(team: Team, record: Record | None, problem: Flag | None, rubric: Rubric) -> Marked:
    cases = mark_cases(record, problem, rubric, team)
    flags = [*([problem] if problem else []), *team.flags, *_work_flags(team, record, rubric)]
    complete = record and not any(each.outcome.verdict == "error" and not each.ruling for each in cases)
    mark = sum(each.mark for each in cases) if complete else None
    by_hand = [entry.mark for entry in team.adjustments if entry.mark is not None and not entry.case]
    policy = rubric.settings.late
    too_late = team.days_late > policy.graded_for_days
    if by_hand:
        mark = by_hand[-1]
    elif mark is not None:
        mark *= 1 if too_late else max(0, 1 - team.days_late * policy.percent_per_day / 100)
        if team.days_late and not too_late:
            flags.append(
                Flag(kind="late", text=f"{number(team.days_late * policy.percent_per_day)}% is deducted for it.")
            )
    if mark is not None:
        for entry in team.adjustments:
            mark = max(0, mark * (1 - (entry.deduct_percent or 0) / 100) - (entry.deduct_marks or 0))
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
    return Marked(team, record, cases, mark, flags, next((why for why, holds in reasons.items() if holds), ""))


def _doubts(team: Team, record: Record | None) -> list[Flag]:
    """Signs that what was graded is not all of the team's work."""
    flags, submission = [], team.counted.submission
    if team.fuller and team.fuller.attempt:
        text = f"An earlier upload has far more code: {team.fuller.attempt.folder}."
        flags.append(Flag(kind="fragment", text=text))
    if submission and submission.unopened and not {folder.part for folder in submission.folders} >= {1, 2, 3}:
        flags.append(Flag(kind="unopened", text=f"Parts may be missing. {' '.join(submission.unopened[:3])}"))
    elif record and not record.served_by:
        flags.append(Flag(kind="unattempted", text="No part seems to have been attempted. Look at the source."))
    return flags


def _work_flags(team: Team, record: Record | None, rubric: Rubric) -> list[Flag]:
    served = record.served_by.items() if record else []
    flags = [Flag(kind="layout", text=f"Part {n} was graded from {path}/.") for n, path in served if path != f"0{n}"]
    submission = team.counted.submission
    if submission and submission.language not in rubric.settings.languages:
        flags.append(
            Flag(kind="language", text=f"It is in {submission.language.title()}, which the rubric does not accept.")
        )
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
