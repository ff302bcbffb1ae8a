"""Writes a team's report as plain text, for the terminal, Gradescope and pytest."""

import textwrap
from collections.abc import Iterator
from typing import NamedTuple

from rich.console import Console
from rich.text import Text

from grader.mark.findings import MarkedCase
from grader.message import Message, say
from grader.model.record import Excerpt, Grid, MendedLine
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
_BETWEEN_GRIDS = "    "
_BLOCK_INDENT = "    "


class StyledLine(NamedTuple):
    text: str
    style: str = ""


class Writer:
    """Lays a report out as lines, in one language and for one width of screen."""

    def __init__(self, words: Wording, width: int = _WIDEST) -> None:
        self.words = words
        self.width = min(width, _WIDEST)

    def story(self, story: Story) -> Iterator[StyledLine]:
        if story.assignment.has_parts:
            for part, (mark, out_of) in story.parts.items():
                style = "green" if mark >= out_of else ""
                yield from self._heading(say("part", part=part), say("out-of", mark=mark, most=out_of), style)
        yield from self._heading(say("total"), say("out-of", mark=story.earned, most=story.out_of), "bold")
        for card in story.cards:
            yield StyledLine("")
            yield from self._card(card)
        yield StyledLine("")
        for note in story.notes:
            yield from self._prose(note, style="dim", indent=0)

    def _card(self, card: Card) -> Iterator[StyledLine]:
        yield from self._heading(card.headline, card.cost, "bold red")
        yield from self._where_it_is(card)
        yield from self._what_fails(card)
        for part, own, knock_on in card.split:
            yield from self._prose(say("split", part=part, own=own, knock_on=knock_on), style="dim")
        if card.on_mending:
            yield from self._prose(*card.on_mending, style="dim")

    def _where_it_is(self, card: Card) -> Iterator[StyledLine]:
        if card.where:
            yield from self._prose(card.where, style="dim")
        if card.lies_elsewhere:
            yield from self._prose(say("lies-elsewhere"))
        for where, line in card.mended_lines:
            yield from self._prose(where, style="dim")
            yield from self._typed_and_read(line)
        yield from self._source(card)
        for note in card.notes:
            yield from self._prose(say("line", line=note.place.line or 1), note.message)

    def _what_fails(self, card: Card) -> Iterator[StyledLine]:
        first, *others = card.examples
        if first.marked.case.about and not card.code.reason:
            yield from self._prose(say("tested", title=first.marked.case.title), style="bold")
        yield from self.example(first)
        for slip in card.code.slips:
            yield from self._prose(say("hint"), say("line", line=slip.place.line or 1), slip.message, style="yellow")
        for message in card.code.good_news:
            yield from self._prose(message, style="green")
        for other in others:
            yield from self._prose(say("also-fails-id", title=other.marked.case.title, case=other.marked.case.id))

    def _typed_and_read(self, line: MendedLine) -> Iterator[StyledLine]:
        """A line with a typo, above the line that the grader took it to mean."""
        labels = [self.words.of(say("as-typed")), self.words.of(say("as-read"))]
        width = max(len(label) for label in labels)
        for label, text in zip(labels, line.moved_left, strict=True):
            yield StyledLine(f"    {label.ljust(width)}  {text}", "bold")

    def _source(self, card: Card) -> Iterator[StyledLine]:
        """A short method whole, and of a long one only the marked lines. The student has the rest in an editor."""
        if card.code.reason:
            return
        last_file_named = card.place.file if card.place else None
        for excerpt in card.code.excerpts:
            marked = {place.line for place in card.code.marked if excerpt.holds(place)}
            if marked and excerpt.file != last_file_named:
                last_file_named = excerpt.file
                yield StyledLine(f"  {excerpt.file}", "dim")
            whole = _is_shown_whole(excerpt, card)
            lines = textwrap.dedent("\n".join(excerpt.lines).expandtabs(4)).split("\n")
            for number, line in enumerate(lines, excerpt.start):
                if number in marked:
                    yield StyledLine(f"    >{number:3}  {line}", "bold")
                elif whole:
                    yield StyledLine(f"    {number:4}  {line}".rstrip(), "dim")

    def example(self, example: Example) -> Iterator[StyledLine]:
        outcome = example.marked.outcome
        for message in example.says:
            yield from self._prose(message)
        yield from _block(self.words.code_of(outcome), "cyan")
        yield from _block(self._grids(outcome.grids))
        yield from self._output(say("expected-output"), outcome.expected_output)
        yield from self._output(example.output_label, example.output)
        for hint in example.hints:
            yield from self._prose(say("hint"), hint, style="yellow")

    def _output(self, label: Message, output: str) -> Iterator[StyledLine]:
        if output:
            yield from self._prose(label, style="dim")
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

    def _prose(self, *messages: Message, style: str = "", indent: int = 2) -> Iterator[StyledLine]:
        text = " ".join(self.words.of(message) for message in messages)
        for paragraph in text.split("\n"):
            for line in _wrapped(paragraph, self.width - indent):
                yield StyledLine(" " * indent + line, style)


def _is_shown_whole(excerpt: Excerpt, card: Card) -> bool:
    """Is it the method that the card is about, and a short one?"""
    if card.place is None or not excerpt.holds(card.place):
        return False
    return len(excerpt.lines) <= _LONGEST_METHOD_SHOWN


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


def show(story: Story, lang: Lang) -> None:
    """Prints the report in colour."""
    console = Console(highlight=False, markup=False, emoji=False)
    writer = Writer(wording(story.assignment, lang), console.width)
    for line in writer.story(story):
        # It is passed as Text, since rich would take a student's [true,false] for markup and swallow it.
        console.print(Text(printable(line.text), line.style), soft_wrap=True)
