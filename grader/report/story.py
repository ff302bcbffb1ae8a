"""Gathers what a team is told: its cards, the staff's rulings and the notes, with figures that add up to the mark."""

from dataclasses import dataclass, replace
from typing import NamedTuple

from grader.mark.findings import MarkedCase
from grader.mark.marks import MarkedTeam, PartTotal
from grader.message import Message, say, verbatim
from grader.model.assignment import Assignment
from grader.report.cards import Card, cards_of
from grader.report.headlines import label
from grader.report.rounding import rounded_to_add_up
from grader.rulings.ruling import Ruling

# A missing JDK, or a fault of the grader's, is nothing that the team can mend.
_NOT_THE_TEAMS_AFFAIR = ("no-jdk", "grader-error")


class OtherLoss(NamedTuple):
    """Marks lost for something other than a finding, such as lateness."""

    label: Message
    marks: float


@dataclass(frozen=True)
class Story:
    """The content of a report, whether it is shown as a web page or as text."""

    assignment: Assignment
    parts: dict[int, PartTotal]
    out_of: float
    earned: float
    cards: list[Card]
    deductions: list[OtherLoss]
    """These and the cards add up to all that was lost."""
    rulings: list[Message]
    notes: list[Message]


def story_of(marked: MarkedTeam, shown: set[str] | None = None) -> Story:
    """With `shown`, it covers only the cases that have those ids."""
    cases = marked.cases
    if shown is not None:
        cases = [marked_case for marked_case in cases if marked_case.case.id in shown]
    out_of = round(sum(marked_case.out_of for marked_case in cases), 2)
    if shown or marked.mark is None:
        earned = _earned_in(cases)
    else:
        earned = marked.mark

    cards = cards_of(marked, {marked_case.case.id for marked_case in cases})
    deductions = _deductions(marked)
    exact = [card.marks for card in cards]
    exact += [loss.marks for loss in deductions]
    rounded = rounded_to_add_up(exact, out_of - earned)
    rounded_cards = [replace(card, marks=rounded[index]) for index, card in enumerate(cards)]
    rounded_deductions = [OtherLoss(loss.label, rounded[index]) for index, loss in enumerate(deductions, len(cards))]
    return Story(
        assignment=marked.assignment,
        parts=_part_totals(marked, cases),
        out_of=out_of,
        earned=earned,
        cards=rounded_cards,
        deductions=rounded_deductions,
        rulings=_rulings(marked),
        notes=_notes(marked),
    )


def _earned_in(cases: list[MarkedCase]) -> float:
    return round(sum(marked_case.mark for marked_case in cases), 2)


def _part_totals(marked: MarkedTeam, cases: list[MarkedCase]) -> dict[int, PartTotal]:
    """What these cases earned in each part."""
    narrowed = replace(marked, cases=cases)
    parts = sorted({marked_case.part for marked_case in cases})
    exact = [narrowed.total(part) for part in parts]
    rounded = rounded_to_add_up([total.mark for total in exact], _earned_in(cases))
    return {part: PartTotal(rounded[index], exact[index].out_of) for index, part in enumerate(parts)}


def _deductions(marked: MarkedTeam) -> list[OtherLoss]:
    if not marked.record or not marked.graded_whole:
        return []
    late = sum(deduction.marks for deduction in marked.deductions if deduction.ruling is None)
    ruled = sum(deduction.marks for deduction in marked.deductions if deduction.ruling)
    # A case that passed is on no card, but a ruling may still have lowered its mark.
    ruled += sum(marked_case.out_of - marked_case.mark for marked_case in marked.cases if not marked_case.causes)
    losses = [OtherLoss(say("late-penalty"), late), OtherLoss(say("by-the-staff"), ruled)]
    return [loss for loss in losses if round(loss.marks, 6)]


def _rulings(marked: MarkedTeam) -> list[Message]:
    """The list under "From the teaching staff"."""
    messages = []
    for ruling in marked.rulings:
        if ruling.comment is None:
            action = _action(ruling, marked)
            if action:
                messages.append(_with_its_reason(action, ruling))
                messages += _remarks(ruling, marked)
        elif not ruling.file:  # a comment on a file is shown at its line instead
            messages.append(_comment(ruling))
    return messages


def _with_its_reason(action: Message, ruling: Ruling) -> Message:
    """A ruling may have only a note, which is for staff."""
    if ruling.reason:
        return say("ruled", action=action, reason=ruling.reason)
    return action


def _remarks(ruling: Ruling, marked: MarkedTeam) -> list[Message]:
    """The remarks on a topic that was marked by hand. Their costs are shown only if the mark lost that much."""
    lost = sum(case.out_of - case.mark for case in marked.cases if case.ruling is ruling)
    costs_were_taken = round(sum(ruling.remarks.values()) - lost, 2) <= 0
    messages = []
    for text, cost in ruling.remarks.items():
        remark = say("as-written", text=text)
        if cost and costs_were_taken:
            remark = say("comment-costs", comment=remark, marks=cost)
        messages.append(remark)
    return messages


def _comment(ruling: Ruling) -> Message:
    comment = verbatim(f"{ruling.comment} {ruling.reason}".strip())
    if ruling.cost:
        return say("comment-costs", comment=comment, marks=ruling.cost)
    return comment


def _action(ruling: Ruling, marked: MarkedTeam) -> Message | None:
    """What the ruling did, or None if it changed nothing."""
    if ruling.about:
        return _action_on_some_cases(ruling, marked)
    if ruling.mend is not None:
        return _mend(ruling)
    if ruling.mark is not None:
        return say("mark-set", mark=ruling.mark)
    for deduction in marked.deductions:
        if deduction.ruling is ruling:
            return _added_or_deducted(ruling, float(deduction.marks))
    if ruling.due:
        return say("deadline-moved", when=f"{ruling.due:%Y-%m-%d %H:%M}")
    if ruling.students:
        return say("credited", students=ruling.students)
    if ruling.students is not None:
        return say("credited-to-nobody")
    if ruling.attempt:
        return say("other-upload-graded")
    if ruling.confirm:
        return say("confirmed")
    return None


def _mend(ruling: Ruling) -> Message:
    assert ruling.file and ruling.line
    mend = say("line-mended", file=ruling.file, line=ruling.line)
    if ruling.cost:
        return say("comment-costs", comment=mend, marks=ruling.cost)
    return mend


def _added_or_deducted(ruling: Ruling, taken: float) -> Message:
    if ruling.add_marks is not None:
        return say("marks-added", marks=abs(taken))
    if ruling.deduct_percent:
        return say("percent-deducted", marks=taken, percent=ruling.deduct_percent)
    return say("marks-deducted", marks=taken)


def _action_on_some_cases(ruling: Ruling, marked: MarkedTeam) -> Message | None:
    """For a ruling on a case, a topic or a finding."""
    cases = [marked_case for marked_case in marked.cases if marked_case.ruling is ruling]
    if not cases:
        cases = [marked_case for marked_case in marked.cases if ruling.finding in marked_case.forgiven]
    if not cases:
        return None
    lost_marks = any(marked_case.lost for marked_case in cases)
    if ruling.forgive and not lost_marks:
        return None
    for finding in marked.findings:
        if finding.cause == ruling.finding:
            return say("finding-forgiven", finding=label(finding))
    mark = float(sum(marked_case.mark for marked_case in cases))
    if ruling.topic and len(cases) > 1:
        return say("topic-set", topic=ruling.topic, mark=mark)
    if cases[0] in marked.by_hand:
        return say("mark-by-hand", title=cases[0].case.title, mark=mark, most=cases[0].out_of)
    return say("case-set", title=cases[0].case.title, mark=mark)


def _notes(marked: MarkedTeam) -> list[Message]:
    """Notes on the files: what was odd about them, which upload was graded, and what the grader had to repair."""
    team = marked.team
    notes = []
    for flag in marked.flags:
        if flag.told and flag.kind not in _NOT_THE_TEAMS_AFFAIR:
            notes.append(flag.told)
    attempt = team.counted.attempt
    if attempt and attempt.when and len(team.uploads) > 1:
        notes.append(say("upload-graded", when=f"{attempt.when:%Y-%m-%d %H:%M}"))
        if team.too_late:
            notes.append(say("newer-was-late"))
    if team.counted.submission:
        notes += team.counted.submission.repairs
    return notes
