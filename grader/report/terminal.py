"""A team's story as text: in the terminal, and for Gradescope and pytest."""

import textwrap
from collections.abc import Iterator
from typing import NamedTuple

from rich.console import Console
from rich.text import Text

from grader.mark.findings import MarkedCase
from grader.message import Message, say
from grader.model.record import Grid, MendedLine
from grader.report.cards import Card
from grader.report.examples import Example
from grader.report.story import Story
from grader.text import printable, shorten
from grader.words.lang import Lang
from grader.words.wording import Wording, wording

_CELLS = {"T": "#", "F": ".", "?": "?"}
_WIDEST = 100
_FIGURES_END_AT = 80
_LARGEST_DRAWN = 100
_LONGEST_METHOD_SHOWN = 16


class StyledLine(NamedTuple):
    text: str
    style: str = ""


class Writer:
    def __init__(self, words: Wording, width: int = _WIDEST) -> None:
        self.words = words
        self.width = min(width, _WIDEST)

    def story(self, story: Story) -> Iterator[StyledLine]:
        for part, (mark, most) in story.parts.items():
            figure = say("out-of", mark=mark, most=most)
            yield from self._heading(say("part", part=part), figure, "green" if mark >= most else "")
        yield from self._heading(say("total"), say("out-of", mark=story.earned, most=story.out_of), "bold")
        for card in story.cards:
            yield StyledLine("")
            yield from self._card(card)
        yield StyledLine("")
        for note in story.notes:
            yield from self._prose(note, style="dim", indent=0)

    def _card(self, card: Card) -> Iterator[StyledLine]:
        yield from self._heading(card.headline, card.cost, "bold red")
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
        for part, own, knock_on in card.split:
            yield from self._prose(say("split", part=part, own=own, knock_on=knock_on), style="dim")
        if card.on_mending:
            yield from self._prose(*card.on_mending, style="dim")

    def _typed_and_read(self, line: MendedLine) -> Iterator[StyledLine]:
        labels = [self.words.of(say(id)) for id in ("as-typed", "as-read")]
        for label, text in zip(labels, line.moved_left, strict=True):
            yield StyledLine(f"    {label.ljust(max(map(len, labels)))}  {text}", "bold")

    def _source(self, card: Card) -> Iterator[StyledLine]:
        """A short method whole, and of a long one only the marked lines. The student has the rest in an editor."""
        if card.code.reason:
            return
        file = card.place.file if card.place else None
        for excerpt in card.code.excerpts:
            marked = {place.line for place in card.code.marked if excerpt.holds(place)}
            is_the_method = card.place and excerpt.holds(card.place)
            whole = is_the_method and len(excerpt.lines) <= _LONGEST_METHOD_SHOWN
            if marked and excerpt.file != file:
                file = excerpt.file
                yield StyledLine(f"  {file}", "dim")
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
        for label, output in (
            (say("expected-output"), outcome.expected_output),
            (example.output_label, example.output),
        ):
            if output:
                yield from self._prose(label, style="dim")
                yield from _block(shorten(output, 400), "dim")
        for hint in example.hints:
            yield from self._prose(say("hint"), hint, style="yellow")

    def _grids(self, grids: list[Grid]) -> str:
        """Side by side where they fit. Brackets mark the cells that matter."""
        blocks = []
        for grid in (grid for grid in grids if len(grid.cells) <= _LARGEST_DRAWN):
            cells = [f"[{_CELLS[c]}]" if i in grid.differing else f" {_CELLS[c]} " for i, c in enumerate(grid.cells)]
            lines = ["".join(cells[start : start + grid.width]) for start in range(0, len(cells), grid.width)]
            if grid.is_slanted:
                lines = [" " * (3 * number // 2) + line for number, line in enumerate(lines)]
            name = self.words.of(say(grid.label))
            blocks.append([line.ljust(max(len(name), len(lines[-1]))) for line in (name, *lines)])
        if sum(len(block[0]) + 4 for block in blocks) > self.width - 4:
            return "\n".join(line.rstrip() for block in blocks for line in block)
        return "\n".join("    ".join(line).rstrip() for line in zip(*blocks, strict=True))

    def _heading(self, title: Message, figure: Message, style: str) -> Iterator[StyledLine]:
        right, end = self.words.of(figure), min(self.width, _FIGURES_END_AT)
        first, *rest = _wrapped(self.words.of(title), end - len(right) - 2)
        for line in (first + right.rjust(max(len(right) + 2, end - len(first))), *rest):
            yield StyledLine(line, style)

    def _prose(self, *messages: Message, style: str = "", indent: int = 2) -> Iterator[StyledLine]:
        text = " ".join(self.words.of(message) for message in messages)
        for paragraph in text.split("\n"):
            for line in _wrapped(paragraph, self.width - indent):
                yield StyledLine(" " * indent + line, style)


def _wrapped(text: str, width: int) -> list[str]:
    return textwrap.wrap(text, max(10, width), break_long_words=False, break_on_hyphens=False) or [""]


def _block(text: str, style: str = "") -> Iterator[StyledLine]:
    """Never wrapped, so that code can be pasted."""
    for line in text.splitlines():
        yield StyledLine(f"    {line}", style)


def as_text(lines: Iterator[StyledLine]) -> str:
    return printable("\n".join(line.text for line in lines))


def case_as_text(story: Story, case: MarkedCase, lang: Lang) -> str:
    """What was seen of one case, with any hints that a card gives for it."""
    if case.outcome.verdict in ("passed", "skipped"):
        return wording(story.assignment, lang).what_was_seen(case.outcome)
    examples = [example for card in story.cards for example in card.examples]
    hints = next((example.hints for example in examples if example.marked == case), [])
    lines = Writer(wording(story.assignment, lang)).example(
        Example(case, case.outcome.says, case.outcome.output, hints)
    )
    return textwrap.dedent(as_text(lines))


def show(story: Story, lang: Lang) -> None:
    """Student text is passed as Text, since markup would swallow [true,false]."""
    console = Console(highlight=False, markup=False, emoji=False)
    for text, style in Writer(wording(story.assignment, lang), console.width).story(story):
        console.print(Text(printable(text), style), soft_wrap=True)
