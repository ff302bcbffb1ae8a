"""Makes a card for each finding: the box in a report that says what is wrong, where, and what it cost.

The web page, the terminal and Gradescope all show the same cards. A card holds Messages, which are put into English
or French only when it is shown.

Its pieces come from headlines.py, card_lines.py, examples.py and card_costs.py.
"""

from dataclasses import dataclass, replace
from enum import IntEnum

from grader.mark.findings import Finding
from grader.mark.marks import MarkedTeam
from grader.message import Message, say
from grader.model.record import DOES_NOT_COMPILE, Code, Note, Outcome, Place, Record, Replay
from grader.report import card_costs, card_lines, headlines
from grader.report.examples import Example, examples_of
from grader.rulings.ruling import Ruling


class CardKind(IntEnum):
    """What a card is about. A report shows them in this order."""

    COMPILING = 1
    BUG = 2
    HANDING_IN = 3
    FOR_A_PERSON = 4
    NOT_WRITTEN = 5


@dataclass(frozen=True)
class Card:
    finding: Finding
    """With only the cases that are being shown."""
    kind: CardKind
    label: Message
    headline: Message
    marks: float
    """What it cost, after rulings."""
    place: Place | None
    where: Message | None
    code: Code
    notes: list[Note]
    """Remarks on single lines, other than `code.slips`."""
    examples: list[Example]
    lies_elsewhere: bool
    """None of the finding's own cases is being shown, only cases that failed because of it."""

    @property
    def replay(self) -> Replay | None:
        """The steps of its first example. They say which lines of the listing ran."""
        return self.examples[0].marked.outcome.replay

    @property
    def why_no_steps(self) -> Message | None:
        """Steps taken among stand-ins would show what our code did, and the student could not repeat them."""
        if self.examples[0].marked.outcome.calls_had_stand_ins:
            return say("no-steps-with-stand-ins")
        return None

    @property
    def lines_to_look_at(self) -> list[Place]:
        if self.replay and self.replay.answered_at:
            return [*self.code.marked, self.replay.answered_at]
        return self.code.marked

    @property
    def cost(self) -> Message:
        if any(marked_case.open_review for marked_case in self.finding.cases):
            return say("cost-held", marks=self.marks)
        return card_costs.change(-self.marks)

    @property
    def mended_lines(self) -> list[card_lines.PlacedMend]:
        return card_lines.placed_mends(self.code)

    @property
    def rulings(self) -> list[Ruling]:
        """The rulings that changed what it cost, each one once."""
        by_identity = {}
        for marked_case in self.finding.cases:
            if marked_case.ruling:
                by_identity[id(marked_case.ruling)] = marked_case.ruling
        return list(by_identity.values())

    @property
    def split(self) -> list[card_costs.PartCost]:
        return card_costs.cost_by_part(self.finding, self.marks)

    @property
    def on_mending(self) -> list[Message]:
        return card_costs.on_mending(self.finding, self.marks)


def cards_of(marked: MarkedTeam, shown: set[str]) -> list[Card]:
    """A card for every finding that cost marks in one of the `shown` cases, by kind and then by cost."""
    if marked.record is None:
        return []
    cards = []
    for finding in marked.findings:
        if finding.settled and finding.first in marked.by_hand:  # it got full marks, so nothing was ever lost
            continue
        if any(marked_case.case.id in shown for marked_case in finding.cases):
            cards.append(_card(finding, marked, marked.record, shown))
    return sorted(cards, key=lambda card: (card.kind, -round(card.marks, 6)))


def _card(finding: Finding, marked: MarkedTeam, record: Record, shown: set[str]) -> Card:
    shown_cases = [marked_case for marked_case in finding.cases if marked_case.case.id in shown]
    narrowed = replace(finding, cases=shown_cases)
    code = record.code.get(finding.cause, Code())
    examples = examples_of(finding, code, marked, shown)
    first_example = examples[0].marked
    place = card_lines.line_to_look_at(finding, code)
    card = Card(
        finding=narrowed,
        kind=_kind_of(finding, record),
        label=headlines.label(finding),
        headline=headlines.headline(finding, first_example, code),
        marks=narrowed.marks_after_rulings,
        place=place,
        where=card_lines.where_it_is(place, finding, code),
        code=code,
        notes=card_lines.notes_on_lines(finding, code, first_example),
        examples=examples,
        lies_elsewhere=bool(finding.own) and not narrowed.own,
    )
    if card.kind == CardKind.NOT_WRITTEN and finding.method and not code.is_missing:
        return _saying_only_what_is_unwritten(card, _unwritten_behind(finding, record))
    return card


def _kind_of(finding: Finding, record: Record) -> CardKind:
    if headlines.unattempted_part(finding):
        return CardKind.NOT_WRITTEN
    if finding.cause == DOES_NOT_COMPILE or finding.first.case.topic == "compile":
        return CardKind.COMPILING
    if _unwritten_behind(finding, record):
        return CardKind.NOT_WRITTEN
    if finding.first.outcome.verdict == "review":
        return CardKind.FOR_A_PERSON
    if finding.first.case.topic == "submission":
        return CardKind.HANDING_IN
    return CardKind.BUG


def _unwritten_behind(finding: Finding, record: Record) -> list[str]:
    """The cause itself if it is not written or, where the cause is a whole class, its methods that are not."""
    if finding.cause not in finding.assignment.members:
        return []
    owner = finding.assignment.owner_of(finding.cause)
    keys = [finding.cause]
    if owner.key == finding.cause:
        keys = [member.key for member in owner.members]
    return [key for key in keys if key in record.unwritten]


def _saying_only_what_is_unwritten(card: Card, methods: list[str]) -> Card:
    """How an empty method fails teaches nothing, and a hint about it would be false."""
    case = card.examples[0].marked
    bare_case = replace(case, outcome=Outcome(verdict=case.outcome.verdict))
    cause = card.finding.cause
    headline = "is-not-written" if methods == [cause] else "is-not-finished"
    return replace(
        card,
        headline=say(headline, method=cause),
        code=card.code.model_copy(update={"marked": [], "slips": [], "good_news": []}),
        notes=[],
        examples=[Example(bare_case, [say("not-written", method=method) for method in methods], "", [])],
    )
