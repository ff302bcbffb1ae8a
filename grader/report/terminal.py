"""Writes a team's report as plain text, for the terminal, Gradescope and pytest."""

import textwrap
from collections.abc import Iterable, Iterator
from typing import NamedTuple

from rich.console import Console
from rich.text import Text

from grader.mark.findings import MarkedCase
from grader.message import Message, say, verbatim
from grader.model.record import Excerpt, Grid, MendedLine, Replay
from grader.report import replays
from grader.report.cards import Card
from grader.report.examples import Example
from grader.report.story import Story
from grader.text import printable, shorten
from grader.words.lang import Lang
from grader.words.wording import Wording, wording

_CELLS = {"T": "#", "F": ".", "?": "?"}
_WIDEST = 100
_FIGURES_END_AT = 80
_MOST_CELLS_DRAWN = 100
_LONGEST_METHOD_SHOWN = 16
_LONGEST_OUTPUT_SHOWN = 400
_MOST_STEPS_SHOWN = 4
_MOST_LINES_OF_FIELDS = 3
_LOOK_HERE, _RAN = ">", "|"
_STYLE_OF_SIGN = {_LOOK_HERE: "bold", _RAN: "", " ": "dim"}
_BETWEEN_GRIDS = "    "
_BLOCK_INDENT = "    "


class StyledLine(NamedTuple):
    text: str
    style: str = ""
    goes_on_from_above: bool = False


class Writer:
    """Lays a report out as lines, in one language and for one width of screen."""

    def __init__(self, words: Wording, width: int = _WIDEST) -> None:
        self.words = words
        self.width = min(width, _WIDEST)

    def story(self, story: Story) -> Iterator[StyledLine]:
        yield from self.marks(story)
        for card in story.cards:
            yield StyledLine("")
            yield from self.card(card)
        yield StyledLine("")
        for note in story.notes:
            yield from self.prose(note, style="dim", indent=0)

    def marks(self, story: Story) -> Iterator[StyledLine]:
        if story.assignment.has_parts:
            for part, (mark, out_of) in story.parts.items():
                style = "green" if mark >= out_of else ""
                yield from self._heading(say("part", part=part), say("out-of", mark=mark, most=out_of), style)
        yield from self._heading(say("total"), say("out-of", mark=story.earned, most=story.out_of), "bold")

    def card_within(self, card: Card, most_lines: int) -> list[StyledLine]:
        """The card without its split of the cost. If that is too long, it shows less of the method, and then is cut."""
        for whole_method in (True, False):
            lines = list(self._fault(card, whole_method))
            if len(lines) <= most_lines:
                return lines
        notice = list(self.prose(say("card-goes-on"), style="dim"))
        end = max(1, most_lines - len(notice))
        while end > 1 and lines[end].goes_on_from_above:  # half a sentence is worse than none
            end -= 1
        return lines[:end] + notice

    def card(self, card: Card) -> Iterator[StyledLine]:
        yield from self._fault(card, whole_method=True)
        for part, own, knock_on in card.split:
            yield from self.prose(say("split", part=part, own=own, knock_on=knock_on), style="dim")
        if card.on_mending:
            yield from self.prose(*card.on_mending, style="dim")

    def _fault(self, card: Card, whole_method: bool) -> Iterator[StyledLine]:
        yield from self._heading(card.headline, card.cost, "bold red")
        yield from self._where_it_is(card, whole_method)
        yield from self._what_fails(card)

    def _where_it_is(self, card: Card, whole_method: bool) -> Iterator[StyledLine]:
        if card.where:
            yield from self.prose(card.where, style="dim")
        if card.lies_elsewhere:
            yield from self.prose(say("lies-elsewhere"))
        for where, line in card.mended_lines:
            yield from self.prose(where, style="dim")
            yield from self._typed_and_read(line)
        yield from self._source(card, whole_method)
        for note in card.notes:
            yield from self.prose(say("line", line=note.place.line or 1), note.message)

    def _what_fails(self, card: Card) -> Iterator[StyledLine]:
        first, *others = card.examples
        if first.marked.case.about and not card.code.reason:
            yield from self.prose(say("tested", title=first.marked.case.title), style="bold")
        yield from self.example(first)
        for slip in card.code.slips:
            yield from self.prose(say("hint"), say("line", line=slip.place.line or 1), slip.message, style="yellow")
        for message in card.code.good_news:
            yield from self.prose(message, style="green")
        if card.replay:
            yield from self._steps(card.replay, card.finding.cause)
        if card.why_no_steps:
            yield from self.prose(card.why_no_steps, style="dim")
        for other in others:
            yield from self.prose(say("also-fails-id", title=other.marked.case.title, case=other.marked.case.id))

    def _typed_and_read(self, line: MendedLine) -> Iterator[StyledLine]:
        """A line with a typo, above the line that the grader took it to mean."""
        labels = [self.words.of(say("as-typed")), self.words.of(say("as-read"))]
        width = max(len(label) for label in labels)
        for label, text in zip(labels, line.moved_left, strict=True):
            yield StyledLine(f"    {label.ljust(width)}  {text}", "bold")

    def _source(self, card: Card, whole_method: bool) -> Iterator[StyledLine]:
        """A short method whole, and of a long one only the lines that matter. The student has the rest in an editor."""
        if card.code.reason:
            return
        last_file_named = card.place.file if card.place else None
        signs_used = set()
        for excerpt in card.code.excerpts:
            signs = _signs_in(excerpt, card)
            numbers = _lines_to_show(excerpt, card, signs, whole_method)
            if numbers and excerpt.file != last_file_named:
                last_file_named = excerpt.file
                yield StyledLine(f"  {excerpt.file}", "dim")
            shown = "\n".join(excerpt.lines[number - excerpt.start] for number in numbers)
            for number, line in zip(numbers, textwrap.dedent(shown.expandtabs(4)).split("\n"), strict=False):
                sign = signs.get(number, " ")
                signs_used.add(sign)
                yield StyledLine(f"    {sign}{number:3}  {line}".rstrip(), _STYLE_OF_SIGN[sign])
        if card.replay and _RAN in signs_used:
            key = say("sign-of-running", sign=_RAN, calls=replays.which_calls(card.replay))
            yield from self.prose(key, style="dim")
        elif card.replay and card.place:
            if not_run := replays.lines_not_run(card.replay, card.place.file):
                yield from self.prose(not_run, style="dim")

    def _steps(self, replay: Replay, cause: str) -> Iterator[StyledLine]:
        steps = replay.last_steps[-_MOST_STEPS_SHOWN:]
        yield from self.prose(replays.heading(replay, cause, len(steps)), style="dim")
        rows = [(f"    {step.place.line:4}  {step.source}", step.values) for step in steps]
        margin = max(len(source) for source, _ in rows) + 2
        side_by_side = all(margin + len(values) <= self.width for _, values in rows)
        for source, values in rows:
            if side_by_side:
                yield StyledLine((source.ljust(margin) + values).rstrip())
                continue
            yield StyledLine(_cut_to(source, self.width))
            if values:
                yield StyledLine(_cut_to(f"              {values}", self.width), "green")
        for label, values in replays.fields(replay):
            yield from list(self.prose(label, verbatim(values), style="dim"))[:_MOST_LINES_OF_FIELDS]

    def example(self, example: Example) -> Iterator[StyledLine]:
        outcome = example.marked.outcome
        for message in example.says:
            yield from self.prose(message)
        yield from _block(self.words.code_of(outcome), "cyan")
        yield from _block(self._grids(outcome.grids))
        yield from self._output(say("expected-output"), outcome.expected_output)
        yield from self._output(example.output_label, example.output)
        for hint in example.hints:
            yield from self.prose(say("hint"), hint, style="yellow")

    def _output(self, label: Message, output: str) -> Iterator[StyledLine]:
        if output:
            yield from self.prose(label, style="dim")
            yield from _block(shorten(output, _LONGEST_OUTPUT_SHOWN), "dim")

    def _grids(self, grids: list[Grid]) -> str:
        """Side by side if they fit, and otherwise one below the other."""
        drawings = [self._drawing(grid) for grid in grids if len(grid.cells) <= _MOST_CELLS_DRAWN]
        width_needed = sum(len(drawing[0]) + len(_BETWEEN_GRIDS) for drawing in drawings)
        lines = []
        if width_needed > self.width - len(_BLOCK_INDENT):
            for drawing in drawings:
                lines += drawing
        else:
            lines = [_BETWEEN_GRIDS.join(pieces) for pieces in zip(*drawings, strict=True)]
        return "\n".join(line.rstrip() for line in lines)

    def _drawing(self, grid: Grid) -> list[str]:
        """The grid's name and then its rows, all padded to one width. Brackets mark the cells that differ."""
        cells = []
        for index, cell in enumerate(grid.cells):
            if index in grid.differing:
                cells.append(f"[{_CELLS[cell]}]")
            else:
                cells.append(f" {_CELLS[cell]} ")
        rows = ["".join(cells[start : start + grid.width]) for start in range(0, len(cells), grid.width)]
        if grid.is_slanted:  # each row moves right by half a cell, and a cell is 3 characters wide
            rows = [" " * (3 * number // 2) + row for number, row in enumerate(rows)]
        name = self.words.of(say(grid.label))
        width = max(len(name), len(rows[-1]))
        return [line.ljust(width) for line in (name, *rows)]

    def _heading(self, title: Message, figure: Message, style: str) -> Iterator[StyledLine]:
        """The title on the left and the figure on the right, with at least two spaces between them."""
        figure_text = self.words.of(figure)
        room_for_title = min(self.width, _FIGURES_END_AT) - len(figure_text) - 2
        first, *rest = _wrapped(self.words.of(title), room_for_title)
        yield StyledLine(f"{first.ljust(room_for_title)}  {figure_text}", style)
        for line in rest:
            yield StyledLine(line, style)

    def prose(self, *messages: Message, style: str = "", indent: int = 2) -> Iterator[StyledLine]:
        text = " ".join(self.words.of(message) for message in messages)
        for paragraph in text.split("\n"):
            for index, line in enumerate(_wrapped(paragraph, self.width - indent)):
                yield StyledLine(" " * indent + line, style, goes_on_from_above=index > 0)


def _signs_in(excerpt: Excerpt, card: Card) -> dict[int, str]:
    """The sign in the margin of each line that has one, by its number."""
    signs: dict[int, str] = {}
    ran = card.replay.ran if card.replay else []
    for sign, places in ((_RAN, ran), (_LOOK_HERE, card.lines_to_look_at)):
        for place in places:
            if place.line and excerpt.holds(place):
                signs[place.line] = sign
    return signs


def _lines_to_show(excerpt: Excerpt, card: Card, signs: dict[int, str], whole_method: bool) -> list[int]:
    is_the_method = card.place is not None and excerpt.holds(card.place)
    if whole_method and is_the_method and len(excerpt.lines) <= _LONGEST_METHOD_SHOWN:
        return list(excerpt.numbers)
    if whole_method and is_the_method and len(signs) <= _LONGEST_METHOD_SHOWN:
        return sorted(signs)
    return sorted(number for number, sign in signs.items() if sign == _LOOK_HERE)


def _cut_to(text: str, width: int) -> str:
    if len(text) <= width:
        return text
    return text[: width - 3] + "..."


def _wrapped(text: str, width: int) -> list[str]:
    """At least one line, even for no text."""
    return textwrap.wrap(text, max(10, width), break_long_words=False, break_on_hyphens=False) or [""]


def _block(text: str, style: str = "") -> Iterator[StyledLine]:
    """Indented text that is never wrapped, so that code can be pasted."""
    for line in text.splitlines():
        yield StyledLine(_BLOCK_INDENT + line, style)


def as_text(lines: Iterator[StyledLine]) -> str:
    return printable("\n".join(line.text for line in lines))


def case_as_text(story: Story, case: MarkedCase, lang: Lang) -> str:
    """What was seen of one case, with any hints that a card gives for it."""
    words = wording(story.assignment, lang)
    if case.outcome.verdict in ("passed", "skipped"):
        return words.what_was_seen(case.outcome)
    example = Example(case, case.outcome.says, case.outcome.output, _hints_for(case, story))
    return textwrap.dedent(as_text(Writer(words).example(example)))


def _hints_for(case: MarkedCase, story: Story) -> list[Message]:
    for card in story.cards:
        for example in card.examples:
            if example.marked == case:
                return example.hints
    return []


class Screen:
    """Prints in colour, if it can."""

    def __init__(self, words: Wording) -> None:
        self._console = Console(highlight=False, markup=False, emoji=False)
        self.writer = Writer(words, self._console.width)

    def show(self, lines: Iterable[StyledLine]) -> None:
        for line in lines:
            # It is passed as Text, since rich would take a student's [true,false] for markup and swallow it.
            self._console.print(Text(printable(line.text), line.style), soft_wrap=True)

    def clear(self) -> None:
        """Only a terminal is cleared, and not a file."""
        self._console.clear()
