"""One card for each finding: all that the page, the terminal and Gradescope say of it, in no language yet."""

from dataclasses import dataclass, replace
from typing import NamedTuple

from grader.mark.findings import Finding, MarkedCase
from grader.mark.marks import Marked
from grader.message import Message, say, verbatim
from grader.model.record import Code, MendedLine, Note, Place
from grader.report import headlines
from grader.report.examples import Example, examples_of
from grader.report.plain_words import in_plain_words
from grader.report.rounding import rounded_to_add_up
from grader.rulings.ruling import Ruling


class PartCost(NamedTuple):
    part: int
    own: float
    knock_on: float


@dataclass(frozen=True)
class Card:
    finding: Finding
    """With only the cases that are being shown."""
    label: Message
    headline: Message
    marks: float
    """After rulings."""
    place: Place | None
    where: Message | None
    code: Code
    notes: list[Note]
    """What is said of single lines, other than the slips."""
    examples: list[Example]
    lies_elsewhere: bool

    @property
    def cost(self) -> Message:
        if any(each.open_review for each in self.finding.cases):
            return say("cost-held", marks=self.marks)
        return change(-self.marks)

    @property
    def mended_lines(self) -> list[tuple[Message, MendedLine]]:
        """Each with where it is."""
        return [(_where_mended(line), line) for line in self.code.mended_lines]

    @property
    def rulings(self) -> list[Ruling]:
        """Those that changed its figure."""
        return list({id(each.ruling): each.ruling for each in self.finding.cases if each.ruling}.values())

    @property
    def split(self) -> list[PartCost]:
        """Empty where there is nothing to split."""
        finding = self.finding
        parts = sorted({each.part for each in finding.cases if finding.share_of(each)})
        has_knock_on = any(map(finding.share_of, finding.knock_on))
        if headlines.unattempted_part(finding) or (len(parts) < 2 and not has_knock_on):
            return []
        exact = []
        for part in parts:
            for cases in (finding.own, finding.knock_on):
                exact.append(sum(finding.share_of(each) for each in cases if each.part == part))
        figures = rounded_to_add_up(exact, self.marks)
        return [PartCost(*row) for row in zip(parts, figures[::2], figures[1::2], strict=True)]

    @property
    def on_mending(self) -> list[Message]:
        """What knock-on is, and what can honestly be said of the marks that mending would return."""
        finding, messages = self.finding, []
        if any(row.knock_on for row in self.split):
            messages.append(say("knock-on-means"))
            if finding.returns is not None:
                messages.append(say("mending-returns", marks=self.marks))
        if finding.not_judged:
            messages.append(say("marks-not-judged", marks=min(finding.not_judged, self.marks)))
        others = list(filter(finding.assignment.name_of, finding.entangled_with))
        if others and self.marks and (messages or finding.assignment.is_in_the_program(finding.cause)):
            messages.append(say("mend-others-too", methods=others))
        return messages


def change(marks: float) -> Message:
    if marks == 0:
        return verbatim("0")
    return say("gain", marks=marks) if marks > 0 else say("cost", marks=-marks)


def cards_of(marked: Marked, shown: set[str]) -> list[Card]:
    """Costliest first: every finding that costs one of the `shown` cases, wherever its cause lies."""
    cards = []
    for finding in marked.findings:
        narrowed = replace(finding, cases=[each for each in finding.cases if each.case.id in shown])
        if not narrowed.cases or marked.record is None:
            continue
        code = marked.record.code.get(finding.cause, Code())
        examples = examples_of(finding, code, marked.cases, shown)
        examples[0].hints.extend(_shared_helpers(finding, marked))
        place = _line_to_look_at(finding, code)
        cards.append(
            Card(
                finding=narrowed,
                label=headlines.label(finding),
                headline=headlines.headline(finding, examples[0].marked, code),
                marks=narrowed.marks_after_rulings,
                place=place,
                where=_where(place, finding, code),
                code=code,
                notes=_notes(finding, code, examples[0].marked),
                examples=examples,
                lies_elsewhere=bool(finding.own) and not narrowed.own,
            )
        )
    return sorted(cards, key=lambda card: -round(card.marks, 6))


def _line_to_look_at(finding: Finding, code: Code) -> Place | None:
    return finding.place if finding.place in code.marked or not code.marked else code.marked[0]


def _where(place: Place | None, finding: Finding, code: Code) -> Message | None:
    """A line that is only the start of the method must not be taken for the faulty one."""
    if place is None or (code.mended_lines and not code.excerpts):  # each mended line says where it is
        return None
    if place.line is None or (code.is_missing and place not in code.marked):
        where = verbatim(place.file)
    elif place in code.marked or not finding.method:
        where = say("file-and-line", file=place.file, line=place.line)
    else:
        where = say("begins-at", file=place.file, method=code.name or finding.cause, line=place.line)
    return say("the-same-in", where=where, folders=code.same_in) if code.same_in else where


def _where_mended(line: MendedLine) -> Message:
    first, *others = line.places
    where = say("file-and-line", file=first.file, line=first.line or 1)
    folders = list(dict.fromkeys(place.file.rpartition("/")[0] for place in others if place.file != first.file))
    return say("the-same-in", where=where, folders=folders) if folders else where


def _shared_helpers(finding: Finding, marked: Marked) -> list[Message]:
    """Two faulty methods that call one helper may have one bug between them."""
    code = marked.record.code if marked.record else {}
    misbehaving = [each.cause for each in marked.findings if any(own.case.about for own in each.own)]
    helpers = {cause: code[cause].helpers for cause in misbehaving if cause in code and not code[cause].slips}
    for other, theirs in helpers.items():
        shared = [name for name in helpers.get(finding.cause, []) if name in theirs]
        if shared and other != finding.cause:
            return [say("helpers-shared", method=other, helpers=shared)]
    return []


def _notes(finding: Finding, code: Code, first: MarkedCase) -> list[Note]:
    notes = []
    for error in code.compiler_errors:
        notes.append(error)
        for meaning in in_plain_words(str(error.message.values.get("error", ""))):
            notes.append(Note(place=error.place, message=meaning))
    for each in finding.own:
        place, symptoms = each.outcome.place, [message.id for message in each.outcome.says]
        if place and place in code.marked and each.outcome.verdict != "failed":
            message = say("threw-here") if "call-threw" in symptoms else say("stopped-here")
            if "threw-inside" in symptoms:
                message = say("call-here-threw")
            if place != first.outcome.place:
                message = say("in-the-case", what=message, title=each.case.title)
            if place not in [note.place for note in notes]:
                notes.append(Note(place=place, message=message))
    return notes
