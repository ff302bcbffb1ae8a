"""What a team is told: its cards, the staff's rulings and the notes, with figures that add up to the mark."""

from dataclasses import dataclass, replace
from typing import NamedTuple

from grader.mark.marks import Marked
from grader.message import Message, say, verbatim
from grader.model.assignment import Assignment
from grader.report.cards import Card, cards_of
from grader.report.headlines import label
from grader.report.rounding import rounded_to_add_up
from grader.rulings.ruling import Ruling

# A missing JDK, or a fault of the grader's, is nothing that the team can mend.
_NOT_THE_TEAMS_AFFAIR = ("no-jdk", "grader-error")


class OtherLoss(NamedTuple):
    """A loss that is no finding's."""

    label: Message
    marks: float


@dataclass(frozen=True)
class Story:
    assignment: Assignment
    parts: dict[int, tuple[float, float]]
    """What each earned, and what it is out of."""
    out_of: float
    earned: float
    cards: list[Card]
    deductions: list[OtherLoss]
    """With the cards, these come to all that was lost."""
    rulings: list[Message]
    notes: list[Message]


def story_of(marked: Marked, shown: set[str] | None = None) -> Story:
    """With `shown`, it is the story of those cases alone."""
    cases = [each for each in marked.cases if shown is None or each.case.id in shown]
    out_of = round(sum(each.out_of for each in cases), 2)
    earned = round(sum(each.mark for each in cases), 2) if shown or marked.mark is None else marked.mark
    cards = cards_of(marked, {each.case.id for each in cases})
    lines = _deductions(marked) if marked.record and marked.graded_whole else []
    exact = [card.marks for card in cards] + [line.marks for line in lines]
    figures = rounded_to_add_up(exact, out_of - earned)
    rounded_cards = [replace(card, marks=marks) for card, marks in zip(cards, figures, strict=False)]
    rounded_lines = [OtherLoss(line.label, marks) for line, marks in zip(lines, figures[len(cards) :], strict=True)]
    rulings = [ruling for entry in marked.rulings if (ruling := _ruling(entry, marked))]
    narrowed = replace(marked, cases=cases)
    totals = {part: narrowed.total(part) for part in sorted({each.part for each in cases})}
    marks = rounded_to_add_up([mark for mark, _ in totals.values()], round(sum(each.mark for each in cases), 2))
    parts = {part: (mark, totals[part][1]) for part, mark in zip(totals, marks, strict=True)}
    return Story(marked.assignment, parts, out_of, earned, rounded_cards, rounded_lines, rulings, _notes(marked))


def _deductions(marked: Marked) -> list[OtherLoss]:
    late = sum(each.marks for each in marked.deductions if each.ruling is None)
    ruled = sum(each.marks for each in marked.deductions if each.ruling)
    ruled += sum(each.out_of - each.mark for each in marked.cases if not each.causes)
    lines = [OtherLoss(say("late-penalty"), late), OtherLoss(say("by-the-staff"), ruled)]
    return [line for line in lines if round(line.marks, 6)]


def _ruling(entry: Ruling, marked: Marked) -> Message | None:
    if entry.comment is not None:
        remark = verbatim(f"{entry.comment} {entry.reason}".strip())
        if entry.file:  # it is shown at its line
            return None
        return say("comment-costs", comment=remark, marks=entry.cost) if entry.cost else remark
    action = _action(entry, marked)
    return say("ruled", action=action, reason=verbatim(entry.reason)) if action else None


def _action(entry: Ruling, marked: Marked) -> Message | None:
    """None for a ruling that changes nothing."""
    taken = next((float(each.marks) for each in marked.deductions if each.ruling is entry), None)
    if entry.scope:
        return _on_some_cases(entry, marked)
    if entry.mark is not None:
        return say("mark-set", mark=entry.mark)
    if taken is not None and entry.add_marks is not None:
        return say("marks-added", marks=abs(taken))
    if taken is not None and entry.deduct_percent:
        return say("percent-deducted", marks=taken, percent=entry.deduct_percent)
    if taken is not None:
        return say("marks-deducted", marks=taken)
    if entry.due:
        return say("deadline-moved", when=f"{entry.due:%Y-%m-%d %H:%M}")
    if entry.students is not None:
        return say("credited", students=entry.students) if entry.students else say("credited-to-nobody")
    if entry.attempt:
        return say("other-upload-graded")
    return say("confirmed") if entry.confirm else None


def _on_some_cases(entry: Ruling, marked: Marked) -> Message | None:
    cases = [each for each in marked.cases if each.ruling is entry]
    cases = cases or [each for each in marked.cases if entry.finding in each.forgiven]
    if not cases or (entry.forgive and not any(each.lost for each in cases)):
        return None
    if finding := next((each for each in marked.findings if each.cause == entry.finding), None):
        return say("finding-forgiven", finding=label(finding))
    mark = float(sum(each.mark for each in cases))
    if entry.topic and len(cases) > 1:
        return say("topic-set", topic=entry.topic, mark=mark)
    return say("case-set", title=cases[0].case.title, mark=mark)


def _notes(marked: Marked) -> list[Message]:
    team = marked.team
    notes = [flag.told for flag in marked.flags if flag.told and flag.kind not in _NOT_THE_TEAMS_AFFAIR]
    attempt = team.counted.attempt
    if attempt and attempt.when and len(team.uploads) > 1:
        notes.append(say("upload-graded", when=f"{attempt.when:%Y-%m-%d %H:%M}"))
        if team.too_late:
            notes.append(say("newer-was-late"))
    return notes + (team.counted.submission.repairs if team.counted.submission else [])
