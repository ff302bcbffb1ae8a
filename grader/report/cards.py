"""Makes a card for each finding: the box in a report that says what is wrong, where, and what it cost.

The web page, the terminal and Gradescope all show the same cards. A card holds Messages, which are put into English
or French only when it is shown.
"""

from dataclasses import dataclass, replace
from enum import IntEnum
from typing import NamedTuple

from grader.mark.findings import Finding, MarkedCase
from grader.mark.marks import MarkedTeam
from grader.message import Message, say, verbatim
from grader.model.assignment import EITHER
from grader.model.record import DOES_NOT_COMPILE, Code, MendedLine, Note, Outcome, Place, Record, Replay
from grader.report import headlines
from grader.report.examples import Example, examples_of
from grader.report.plain_words import in_plain_words
from grader.report.rounding import rounded_to_add_up
from grader.rulings.ruling import Ruling


class CardKind(IntEnum):
    """What a card is about. A report shows them in this order."""

    COMPILING = 1
    BUG = 2
    HANDING_IN = 3
    FOR_A_PERSON = 4
    NOT_WRITTEN = 5


class PartCost(NamedTuple):
    """What a finding cost in one part: in its own cases, and in other cases that failed because of it."""

    part: int
    own: float
    knock_on: float


class PlacedMend(NamedTuple):
    """A line with a typo that the grader mended, and the words that say where it is."""

    where: Message
    line: MendedLine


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
        """That of its first example, which the listing is marked by."""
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
        return change(-self.marks)

    @property
    def mended_lines(self) -> list[PlacedMend]:
        return [PlacedMend(_where_mended(line), line) for line in self.code.mended_lines]

    @property
    def rulings(self) -> list[Ruling]:
        """The rulings that changed what it cost, each one once."""
        by_identity = {}
        for marked_case in self.finding.cases:
            if marked_case.ruling:
                by_identity[id(marked_case.ruling)] = marked_case.ruling
        return list(by_identity.values())

    @property
    def split(self) -> list[PartCost]:
        """The cost, part by part. It is empty if that would only repeat the total."""
        finding = self.finding
        if headlines.unattempted_part(finding):
            return []
        parts = sorted({marked_case.part for marked_case in finding.cases if finding.share_of(marked_case)})
        has_knock_on = any(finding.share_of(marked_case) for marked_case in finding.knock_on)
        if len(parts) < 2 and not has_knock_on:
            return []
        exact = []
        for part in parts:
            exact.append(self._cost_in(part, finding.own))
            exact.append(self._cost_in(part, finding.knock_on))
        rounded = rounded_to_add_up(exact, self.marks)
        return [PartCost(part, rounded[2 * index], rounded[2 * index + 1]) for index, part in enumerate(parts)]

    def _cost_in(self, part: int, cases: list[MarkedCase]) -> float:
        return sum(self.finding.share_of(marked_case) for marked_case in cases if marked_case.part == part)

    @property
    def on_mending(self) -> list[Message]:
        """The card's last lines: what knock-on means, and as much as we know of the marks that a fix would return."""
        finding = self.finding
        messages = []
        if any(part_cost.knock_on for part_cost in self.split):
            messages.append(say("knock-on-means"))
            if finding.returns is not None:
                messages.append(say("mending-returns", marks=self.marks))
        if finding.not_judged:
            messages.append(say("marks-not-judged", marks=min(finding.not_judged, self.marks)))
        at_fault = [cause for cause in finding.entangled_with if cause in finding.other_causes]
        other_methods = [cause for cause in at_fault if finding.assignment.name_of(cause)]
        if not other_methods or not self.marks:
            return messages
        if messages or finding.assignment.is_in_the_program(finding.cause):
            messages.append(say("mend-others-too", methods=other_methods))
        return messages


def change(marks: float) -> Message:
    """A gain or a loss of marks, with its sign."""
    if marks == 0:
        return verbatim("0")
    if marks > 0:
        return say("gain", marks=marks)
    return say("cost", marks=-marks)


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
    examples = examples_of(finding, code, marked.cases, shown)
    first_example = examples[0]
    hint = _shared_helpers_hint(finding, marked, record)
    if hint:
        first_example.hints.append(hint)
    place = _line_to_look_at(finding, code)
    card = Card(
        finding=narrowed,
        kind=_kind_of(finding, record),
        label=headlines.label(finding),
        headline=headlines.headline(finding, first_example.marked, code),
        marks=narrowed.marks_after_rulings,
        place=place,
        where=_where(place, finding, code),
        code=code,
        notes=_compiler_notes(code) + _crash_notes(finding, code, first_example.marked) + _answer_notes(first_example),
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


def _line_to_look_at(finding: Finding, code: Code) -> Place | None:
    """A line that is known to be at fault, if there is one."""
    if code.marked and finding.place not in code.marked:
        return code.marked[0]
    return finding.place


def _where(place: Place | None, finding: Finding, code: Code) -> Message | None:
    if place is None:
        return None
    if code.mended_lines and not code.excerpts:  # each mended line says where it is
        return None
    return _with_its_copies(_file_and_line(place, finding, code), code.same_in)


def _file_and_line(place: Place, finding: Finding, code: Code) -> Message:
    if place.line is None:
        return verbatim(place.file)
    is_where_it_failed = any(place == marked_case.outcome.place for marked_case in finding.cases)
    if place in code.marked or is_where_it_failed:
        return say("file-and-line", file=place.file, line=place.line)
    if code.is_missing:
        return verbatim(place.file)
    if EITHER in finding.cause:
        return verbatim(place.file)
    if finding.method:
        # This line is only the start of the method, and must not be taken for the faulty one.
        is_misnamed = code.name not in ("", finding.method)
        return say("begins-at", file=place.file, method=code.name if is_misnamed else finding.cause, line=place.line)
    return say("file-and-line", file=place.file, line=place.line)


def _where_mended(line: MendedLine) -> Message:
    first, *copies = line.places
    folders = []
    for copy in copies:
        folder = copy.file.rpartition("/")[0]
        if copy.file != first.file and folder not in folders:
            folders.append(folder)
    return _with_its_copies(say("file-and-line", file=first.file, line=first.line or 1), folders)


def _with_its_copies(where: Message, folders: list[str]) -> Message:
    """Adds the other folders that hold the same code."""
    if not folders:
        return where
    return say("the-same-in", where=where, folders=folders)


def _shared_helpers_hint(finding: Finding, marked: MarkedTeam, record: Record) -> Message | None:
    """Two faulty methods that call the same helper may have one bug between them."""
    helpers_of = _helpers_of_faulty_methods(marked, record)
    our_helpers = helpers_of.pop(finding.cause, [])
    for other_method, their_helpers in helpers_of.items():
        shared = [name for name in our_helpers if name in their_helpers]
        if shared:
            return say("helpers-shared", method=other_method, helpers=shared)
    return None


def _helpers_of_faulty_methods(marked: MarkedTeam, record: Record) -> dict[str, list[str]]:
    """The helpers that each faulty method calls. A method whose slip is already known is left out."""
    helpers_of = {}
    for finding in marked.findings:
        code = record.code.get(finding.cause)
        if code is None or code.slips:
            continue
        if any(marked_case.case.about for marked_case in finding.own):
            helpers_of[finding.cause] = code.helpers
    return helpers_of


def _compiler_notes(code: Code) -> list[Note]:
    """Each of the compiler's errors, followed by what it means."""
    notes = []
    for error in code.compiler_errors:
        notes.append(error)
        for meaning in in_plain_words(str(error.message.values.get("error", ""))):
            notes.append(Note(place=error.place, message=meaning))
    return notes


def _crash_notes(finding: Finding, code: Code, first_example: MarkedCase) -> list[Note]:
    """A note for each marked line at which a case threw or was stopped, unless the compiler has one there."""
    noted = [error.place for error in code.compiler_errors]
    notes = []
    for marked_case in finding.own:
        outcome = marked_case.outcome
        place = outcome.place
        if place is None or outcome.verdict == "failed":
            continue
        if place not in code.marked or place in noted:
            continue
        message = _what_happened_here(outcome)
        if place != first_example.outcome.place:
            message = say("in-the-case", what=message, title=marked_case.case.title)
        notes.append(Note(place=place, message=message))
        noted.append(place)
    return notes


def _answer_notes(example: Example) -> list[Note]:
    replay = example.marked.outcome.replay
    if replay is None or replay.answered_at is None:
        return []
    return [Note(place=replay.answered_at, message=say("answered-here"))]


def _what_happened_here(outcome: Outcome) -> Message:
    message_ids = [message.id for message in outcome.says]
    if "threw-inside" in message_ids:
        return say("call-here-threw")
    if "call-threw" in message_ids:
        return say("threw-here")
    return say("stopped-here")
