"""A team's marks in the terminal. Student text is passed as Text, since markup would swallow [true,false]."""

from rich.console import Console
from rich.text import Text

from grader.lightsout.oracle import rows
from grader.mark.findings import MarkedCase
from grader.mark.marks import Marked, number
from grader.model.record import Grid
from grader.model.size import Size
from grader.report import headings
from grader.report.wording import code_of, label, message_of
from grader.text import printable, shorten

_CELLS = {"T": "#", "F": ".", "?": "?"}
_WIDEST = 100
_LARGEST_DRAWN = 100


def grids_as_text(grids: list[Grid], width: int = _WIDEST) -> str:
    """Side by side where they fit. Brackets mark the cells that matter."""
    blocks = []
    for grid in (grid for grid in grids if len(grid.cells) <= _LARGEST_DRAWN):
        cells = [f"[{_CELLS[c]}]" if i in grid.differing else f" {_CELLS[c]} " for i, c in enumerate(grid.cells)]
        lines = rows(Size(3 * grid.width, len(cells) // grid.width), "".join(cells))
        name = label(grid.label)
        blocks.append([line.ljust(max(len(name), len(lines[0]))) for line in (name, *lines)])
    if sum(len(block[0]) + 4 for block in blocks) > width:
        return "\n".join(line.rstrip() for block in blocks for line in block)
    return "\n".join("    ".join(line).rstrip() for line in zip(*blocks, strict=True))


def case_as_text(marked: MarkedCase) -> str:
    outcome, hint = marked.outcome, marked.hint
    pieces = [message_of(outcome), code_of(outcome), grids_as_text(outcome.grids), outcome.output]
    if hint:
        pieces.append(f"Hint: {hint}")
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
        name = f"Part {part}" if marked.attempted(part) else f"Part {part}: not attempted"
        heading(name, f"{number(mark)} / {number(out_of)}", "green" if mark >= out_of else "")
    earned, on_offer = sum(each.mark for each in marked.cases), sum(each.out_of for each in marked.cases)
    heading("Total", f"{number(earned)} / {number(on_offer)}", "bold")

    def show_case(each: MarkedCase, titled: bool) -> None:
        outcome = each.outcome
        if titled:
            say(f"{each.case.title} (part {each.part})", "bold", 2)
        say(message_of(outcome), indent=2)
        # Code is never wrapped, so that it can be pasted.
        for text, style in (
            (code_of(outcome), "cyan"),
            (grids_as_text(outcome.grids, width - 4), ""),
            (shorten(outcome.output, 700), "dim"),
        ):
            for line in text.splitlines():
                console.print(Text(f"    {line}", style), soft_wrap=True)
        if each.hint:
            say(f"Hint: {each.hint}", "yellow", 2)

    for finding in marked.open_findings:
        if finding.first.outcome.verdict == "skipped" and not marked.attempted(finding.first.part):
            continue
        console.print()
        cost = "held for review" if finding.first.open_review else f"-{number(finding.marks_after_rulings)}"
        heading(headings.title(finding), cost, "bold red")
        if place := headings.where(finding):
            say(place, "dim", 2)
        for each in headings.things_wrong(finding):
            show_case(each, titled=finding.method is not None)
        if explanation := headings.cost_explained(finding):
            say(explanation, indent=2)
    console.print()
    for note in notes:
        say(note, "dim")
