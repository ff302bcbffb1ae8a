"""The page that tells an instructor what to change in the handout."""

from pathlib import Path

from jinja2 import Environment, StrictUndefined

from grader.lightsout import oracle
from grader.lightsout.rule import Rule
from grader.lightsout.size import Size
from grader.lightsout.solver.drawing import drawn, laid_out
from grader.lightsout.solver.puzzle import Puzzle
from grader.lightsout.variant import scripts
from grader.lightsout.variant.cases import NewCase
from grader.lightsout.variant.search_cost import forced_cells
from grader.lightsout.variant.term import Term
from grader.text import as_an_argument, counted
from grader.text_file import read_text

_SHOWN = Size(5, 5)
"""The board that the page draws on."""
_CELLS_PRESSED = {"centre": 12, "edge": 2, "corner": 0}
_SIDES = range(1, 7)
"""Those in the table of how many solutions there are."""


def handout_page(term: Term, cases: dict[str, NewCase], folder: Path) -> str:
    templates = Environment(undefined=StrictUndefined, trim_blocks=True, keep_trailing_newline=True)
    templates.filters.update(counted=counted, renamed=term.renaming.in_text)
    template = templates.from_string(read_text(Path(__file__).with_name("handout.md.j2")))
    presses = {name: _draw_a_press(term.rule, cell) for name, cell in _CELLS_PRESSED.items()}
    examples = [_worked(term, example) for example in scripts.examples(term.old)]
    rungs = [case for case in cases.values() if case.measured]
    runs = [case for case in cases.values() if case.old.solutions]
    by_hand = [id for id in scripts.to_check_by_hand(term.old) if id in cases]
    return template.render(
        term=term,
        assignment=term.old.assignment,
        cases_folder=as_an_argument(folder / "cases"),
        presses=presses,
        examples=examples,
        counts=_counts_by_height(term.rule),
        forced=_draw_the_forced_cells(term.rule),
        rungs=rungs,
        runs=runs,
        sample_run=lambda size: oracle.sample_run(size, term.rule),
        count=lambda size: oracle.count(size, term.rule),
        by_hand=by_hand,
    )


def _counts_by_height(rule: Rule) -> dict[int, list[int]]:
    counts = {}
    for height in _SIDES:
        counts[height] = [oracle.count(Size(width, height), rule) for width in _SIDES]
    return counts


def _draw_the_forced_cells(rule: Rule) -> str:
    forced = forced_cells(_SHOWN, rule)
    board = bytes(cell in forced for cell in range(_SHOWN.cells))
    return drawn(Puzzle(_SHOWN, rule), board)


def _draw_a_press(rule: Rule, pressed: int) -> str:
    """* is the cell that is pressed, and # is each other light that it switches."""
    puzzle = Puzzle(_SHOWN, rule)
    presses = bytearray(puzzle.cells)
    presses[pressed] = 1
    symbols = ["#" if times else "." for times in puzzle.toggles(bytes(presses))]
    symbols[pressed] = "*"
    return laid_out(puzzle, symbols, 1, " ")


def _worked(term: Term, example: scripts.WorkedExample) -> dict[str, object]:
    """What the page says of one worked example, under the new rule."""
    size = example.size
    board = scripts.board_under(term.rule, example)
    moves = ["true" if move == "T" else "false" for move in board]
    toggles = [str(times) for times in oracle.toggles(size, board, term.rule)]
    cell_width = len(max(toggles, key=len))
    return {
        "size": size,
        "works": example.works,
        "moves": moves,
        "board": oracle.handout_form(size, board),
        "toggles": laid_out(Puzzle(size, term.rule), toggles, cell_width, " "),
    }
