"""Says what a card's fault cost in each part, and what mending it would give back."""

from typing import NamedTuple

from grader.mark.findings import Finding, MarkedCase
from grader.message import Message, say, verbatim
from grader.report.headlines import unattempted_part
from grader.report.rounding import rounded_to_add_up


class PartCost(NamedTuple):
    """What a finding cost in one part: in its own cases, and in other cases that failed because of it."""

    part: int
    own: float
    knock_on: float


def change(marks: float) -> Message:
    """A gain or a loss of marks, with its sign."""
    if marks == 0:
        return verbatim("0")
    if marks > 0:
        return say("gain", marks=marks)
    return say("cost", marks=-marks)


def cost_by_part(finding: Finding, total: float) -> list[PartCost]:
    """The figures add up to `total`, the one on the card. There are none if they would only repeat it."""
    if unattempted_part(finding):
        return []
    parts = sorted({marked_case.part for marked_case in finding.cases if finding.share_of(marked_case)})
    has_knock_on = any(finding.share_of(marked_case) for marked_case in finding.knock_on)
    if len(parts) < 2 and not has_knock_on:
        return []
    exact = []
    for part in parts:
        exact.append(_cost_in(part, finding, finding.own))
        exact.append(_cost_in(part, finding, finding.knock_on))
    rounded = iter(rounded_to_add_up(exact, total))
    return [PartCost(part, own=next(rounded), knock_on=next(rounded)) for part in parts]


def _cost_in(part: int, finding: Finding, cases: list[MarkedCase]) -> float:
    return sum(finding.share_of(marked_case) for marked_case in cases if marked_case.part == part)


def on_mending(finding: Finding, total: float) -> list[Message]:
    """The card's last lines: what knock-on means, and as much as we know of the marks that a fix would return."""
    messages = []
    if any(part_cost.knock_on for part_cost in cost_by_part(finding, total)):
        messages.append(say("knock-on-means"))
        if finding.returns is not None:
            messages.append(say("mending-returns", marks=total))
    if finding.not_judged:
        messages.append(say("marks-not-judged", marks=min(finding.not_judged, total)))
    at_fault = [cause for cause in finding.entangled_with if cause in finding.other_causes]
    other_methods = [cause for cause in at_fault if finding.assignment.name_of(cause)]
    if not other_methods or not total:
        return messages
    if messages or finding.assignment.is_in_the_program(finding.cause):
        messages.append(say("mend-others-too", methods=other_methods))
    return messages
