"""A team's marks in the terminal. Student text is passed as Text, since markup would swallow [true,false]."""

from rich.console import Console
from rich.text import Text

from grader.lightsout.oracle import rows
from grader.mark.marks import Marked, MarkedCase, number
from grader.model.record import Grid
from grader.model.size import Size
from grader.text import counted, printable, shorten

_CELLS = {"T": "#", "F": ".", "?": "?"}
_WIDEST = 100
_LARGEST_DRAWN = 100


def grids_as_text(grids: list[Grid], width: int = _WIDEST) -> str:
    """Side by side where they fit. Brackets mark the cells that matter."""
    blocks = []
    for grid in (grid for grid in grids if len(grid.cells) <= _LARGEST_DRAWN):
        cells = [f"[{_CELLS[c]}]" if i in grid.differing else f" {_CELLS[c]} " for i, c in enumerate(grid.cells)]
        lines = rows(Size(3 * grid.width, len(cells) // grid.width), "".join(cells))
        blocks.append([line.ljust(max(len(grid.label), len(lines[0]))) for line in (grid.label, *lines)])
    if sum(len(block[0]) + 4 for block in blocks) > width:
        return "\n".join(line.rstrip() for block in blocks for line in block)
    return "\n".join("    ".join(line).rstrip() for line in zip(*blocks, strict=True))


def case_as_text(marked: MarkedCase) -> str:
    outcome, hint = marked.outcome, marked.hint
    pieces = (outcome.message, outcome.code, grids_as_text(outcome.grids), outcome.output, hint and f"Hint: {hint}")
    return "\n".join(piece for piece in pieces if piece)


def show(marked: Marked, notes: list[str]) -> None:
    console = Console(highlight=False, markup=False, emoji=False)
    width = min(console.width, _WIDEST)

    def say(text: str, style: str = "", indent: int = 0) -> None:
        for line in Text(printable(text), style).wrap(console, max(10, width - indent)):
            line.rstrip()
            console.print(Text(" " * indent) + line, soft_wrap=True)

    def heading(left: str, right: str, style: str) -> None:
        say(left + right.rjust(max(len(right) + 2, min(width, 80) - len(left))), style)

    for part in sorted({each.part for each in marked.cases}):
        mark, out_of = marked.total(part)
        label = f"Part {part}" if marked.attempted(part) else f"Part {part}: not attempted"
        heading(label, f"{number(mark)} / {number(out_of)}", "green" if mark >= out_of else "")
    earned, on_offer = sum(each.mark for each in marked.cases), sum(each.out_of for each in marked.cases)
    heading("Total", f"{number(earned)} / {number(on_offer)}", "bold")
    for loss in marked.losses:
        first, outcome = loss.first, loss.first.outcome
        console.print()
        score = "held for review" if first.open_review else f"{number(first.mark)} / {number(first.out_of)}"
        heading(f"{first.case.title} (part {first.part})", score, "bold red")
        say(outcome.message, indent=2)
        # Code is never wrapped, so that it can be pasted.
        for text, style in (
            (outcome.code, "cyan"),
            (grids_as_text(outcome.grids, width - 4), ""),
            (shorten(outcome.output, 700), "dim"),
        ):
            for line in text.splitlines():
                console.print(Text(f"    {line}", style), soft_wrap=True)
        if first.hint:
            say(f"Hint: {first.hint}", "yellow", 2)
        if loss.followers:
            more = loss.marks - (first.out_of - first.mark)
            marks = f"{number(more)} mark{'s' * (number(more) != '1')}"
            say(f"The same cause costs {counted(len(loss.followers), 'more case')} ({marks}).", indent=2)
    console.print()
    for note in notes:
        say(note, "dim")
