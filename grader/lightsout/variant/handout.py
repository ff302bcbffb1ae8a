"""The page that tells an instructor what to change in the handout."""

from pathlib import Path

from jinja2 import Environment, StrictUndefined

from grader.lightsout import oracle
from grader.lightsout.size import Size
from grader.lightsout.solver.drawing import drawn, laid_out
from grader.lightsout.solver.puzzle import Puzzle
from grader.lightsout.variant import scripts
from grader.lightsout.variant.cases import NewCase
from grader.lightsout.variant.search_cost import forced_cells
from grader.lightsout.variant.term import Term
from grader.text import counted
from grader.text_file import read_text

_SHOWN = Size(5, 5)
_SIDES = range(1, 7)


def handout_page(term: Term, cases: dict[str, NewCase], folder: Path) -> str:
    templates = Environment(undefined=StrictUndefined, trim_blocks=True, keep_trailing_newline=True)
    templates.filters.update(counted=counted, renamed=term.renaming.in_text)
    rule = term.rule
    forced = bytes(cell in forced_cells(_SHOWN, rule) for cell in range(_SHOWN.cells))
    return templates.from_string(read_text(Path(__file__).with_name("handout.md.j2"))).render(
        term=term,
        assignment=term.old.assignment,
        folder=folder,
        presses={name: _press(term, cell) for name, cell in (("centre", 12), ("edge", 2), ("corner", 0))},
        examples=[_worked(term, example) for example in scripts.examples(term.old)],
        counts={height: [oracle.count(Size(width, height), rule) for width in _SIDES] for height in _SIDES},
        forced=drawn(Puzzle(_SHOWN, rule), forced),
        rungs=[each for each in cases.values() if each.measured],
        runs=[each for each in cases.values() if each.old.solutions],
        sample_run=lambda size: oracle.sample_run(size, rule),
        count=lambda size: oracle.count(size, rule),
        by_hand=[id for id in scripts.to_check_by_hand(term.old) if id in cases],
    )


def _press(term: Term, cell: int) -> str:
    puzzle = Puzzle(_SHOWN, term.rule)
    switched = puzzle.toggles(bytes(each == cell for each in range(puzzle.cells)))
    symbols = ["*" if light == cell else ".#"[times] for light, times in enumerate(switched)]
    return laid_out(puzzle, symbols, 1, " ")


def _worked(term: Term, example: scripts.WorkedExample) -> dict[str, object]:
    size, _, works = example
    board = scripts.under(term.rule, example)
    toggles = list(map(str, oracle.toggles(size, board, term.rule)))
    return {
        "size": size,
        "works": works,
        "moves": ["true" if move == "T" else "false" for move in board],
        "board": oracle.handout_form(size, board),
        "toggles": laid_out(Puzzle(size, term.rule), toggles, max(map(len, toggles)), " "),
    }
