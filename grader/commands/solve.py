"""grader solve: a right answer for anyone who wants to see one, on this assignment's board or another."""

import re
from dataclasses import replace
from decimal import Decimal
from pathlib import Path

from grader.commands.exercises import load_assignment
from grader.errors import UserError
from grader.lightsout.rule import ORIGINAL, rule_from_options
from grader.lightsout.size import Size
from grader.lightsout.solver.answer import Answer
from grader.lightsout.solver.board_file import read_board
from grader.lightsout.solver.drawing import drawn, in_brackets, laid_out
from grader.lightsout.solver.puzzle import Puzzle
from grader.lightsout.solver.vectors import MOST_STATES
from grader.text import counted

_MOST_PLAIN_CELLS = 10_000_000
_MOST_CELLS = 4096
_MOST_OFFSETS = 27
_MOST_CELLS_LISTED = 50_000_000
# Trying one solution takes about as long as 2,000 cells' worth of bits, plus the board's own.
_MOST_WORK = 1 << 36
_SLOWER_WITH_STATES = 64


def run(
    size: tuple[str, ...],
    wrap: bool | None,
    neighbours: str | None,
    depth: int | None,
    states: int,
    shape: Path | None,
    every: bool,
    count: bool,
    fewest: bool,
    start: Path | None,
    goal: str,
    explain: Path | None,
    cases: Path | None,
) -> int:
    if every + count + fewest + bool(explain) > 1:
        raise UserError("Give only one of --all, --count, --fewest and --explain.")
    if [shape, start, explain].count(Path("-")) > 1:
        raise UserError("Only one of --shape, --from and --explain can read standard input.")
    width, height, layers = _sides(size, depth)
    _, this_terms_rule = load_assignment(cases)
    puzzle = Puzzle(
        Size(width, height), rule_from_options(this_terms_rule or ORIGINAL, neighbours, wrap), layers, states
    )
    _check(puzzle)
    puzzle, lights, presses = _with_files(puzzle, shape, start, explain)
    _check(puzzle)
    still_to_go = bytes(((goal == "on") - state) % states for state in range(256))
    wanted = bytearray(lights.translate(still_to_go))
    for cell in puzzle.missing:
        wanted[cell] = 0
    if explain:
        return _explain(puzzle, presses, bytes(wanted), goal)
    answer = Answer(puzzle, bytes(wanted))
    if count:
        print(_in_full(answer.count))
    elif not answer.count:
        _prove(answer, goal)
        return 1
    elif every:
        _list(answer)
    else:
        _draw_one(answer, fewest)
    return 0


def _sides(words: tuple[str, ...], depth: int | None) -> tuple[int, int, int]:
    sides = re.split(r"[\sxX×*,]+", " ".join(words).strip())
    if len(sides) not in (2, 3) or not all(re.fullmatch(r"0*[1-9][0-9]{0,17}", side) for side in sides):
        raise UserError("Give a WIDTH and a HEIGHT, each 1 or more, such as 5 5 or 5x5.")
    width, height, *layers = map(int, sides)
    if layers and depth not in (None, layers[0]):
        raise UserError(f"The size gives a depth of {layers[0]}, and --depth gives {depth}.")
    return width, height, layers[0] if layers else depth or 1


def _check(puzzle: Puzzle) -> None:
    states = puzzle.states
    if not 2 <= states <= MOST_STATES or any(states % factor == 0 for factor in range(2, states)):
        raise UserError(f"--states takes a prime number up to {MOST_STATES}, such as 2, 3, 5 or 7, and not {states}.")
    if puzzle.is_plain and puzzle.cells > _MOST_PLAIN_CELLS:
        raise UserError(f"{puzzle} is too large. The most is {_MOST_PLAIN_CELLS:,} cells.")
    if not puzzle.is_plain and puzzle.cells > _MOST_CELLS:
        raise UserError(f"{puzzle} is too large. The most is {_MOST_CELLS:,} cells, unless the board is a plain one.")
    if len(puzzle.offsets) > _MOST_OFFSETS:
        raise UserError(f"--neighbours takes at most {_MOST_OFFSETS} offsets.")


def _with_files(
    puzzle: Puzzle, shape: Path | None, start: Path | None, explain: Path | None
) -> tuple[Puzzle, bytes, bytes]:
    """The puzzle without the cells that any of the files lacks, its lights, and the presses to explain."""
    missing: set[int] = set()
    if shape:
        missing.update(at for at, cell in enumerate(read_board(shape, replace(puzzle, states=2))) if not cell)
    boards = {path: read_board(path, puzzle) for path in (start, explain) if path}
    for board in boards.values():
        missing.update(at for at, cell in enumerate(board) if cell is None)
    if len(missing) == puzzle.cells:
        raise UserError("The board has no cells. In --shape, # is a cell and . is a gap.")
    for path, board in boards.items():
        if used := [at for at in sorted(missing) if board[at]]:
            raise UserError(f"{path} sets the cell at {_place(puzzle, used[0])}, which the board lacks.")
    lights, presses = (
        bytes(cell or 0 for cell in boards[path]) if path else bytes(puzzle.cells) for path in (start, explain)
    )
    return replace(puzzle, missing=frozenset(missing)), lights, presses


def _in_full(count: int) -> str:
    """Python refuses to print an int of over 4,300 digits, and a Decimal has no such limit."""
    return format(Decimal(count), "f")


def _prove(answer: Answer, goal: str) -> None:
    states = answer.puzzle.states
    what = "The lights marked #" if states == 2 else "These weights"
    print(f"This position cannot be turned all {goal}. {what} prove it:")
    print(drawn(answer.puzzle, answer.proof()))
    if states == 2:
        print("Every press switches an even number of them, but an odd number of them must change.")
    else:
        print(
            f"Add up each light's state times its weight, modulo {states}. No press changes that, yet it must change."
        )


def _as_a_power(answer: Answer) -> str:
    return f"{answer.puzzle.states}^{answer.freedom} solutions"


def _list(answer: Answer) -> None:
    puzzle = answer.puzzle
    if answer.count * puzzle.cells > _MOST_CELLS_LISTED:
        many = f"{puzzle} has {_as_a_power(answer)}"
        raise UserError(f"{many}, too many to list. Use --count, or leave out --all to see one.")
    for board in sorted(answer.boards(), reverse=True):
        print(f"****\n{in_brackets(puzzle, board)}")
    print(f"In a board of {puzzle}: {answer.count} {'solution' if answer.count == 1 else 'solutions'}.")


def _draw_one(answer: Answer, fewest: bool) -> None:
    puzzle = answer.puzzle
    work = answer.count * (puzzle.cells + 2000) * (1 if puzzle.states == 2 else _SLOWER_WITH_STATES)
    if fewest and work > _MOST_WORK:
        many = f"{puzzle} has {_as_a_power(answer)}"
        raise UserError(f"{many}, too many to search for the fewest presses. Leave out --fewest to see one.")
    board = answer.fewest() if fewest else next(answer.boards())
    print(drawn(puzzle, board))
    total = "1 press" if sum(board) == 1 else f"{sum(board)} presses"
    if fewest:
        total += ", the fewest possible"
    among = counted(answer.count, "solution") if answer.count < 10**9 else _as_a_power(answer)
    how = "Press each #" if puzzle.states == 2 else "Press each cell that many times"
    print(f"{how}: {total}. There {'are' if answer.freedom else 'is'} {among}.")


def _explain(puzzle: Puzzle, presses: bytes, wanted: bytes, goal: str) -> int:
    counts = puzzle.toggles(presses)
    wrong = {cell for cell, times in enumerate(counts) if times % puzzle.states != wanted[cell]}
    cells = [f"[{times}]" if cell in wrong else f" {times} " for cell, times in enumerate(counts)]
    print("How many times each light is toggled:")
    print(laid_out(puzzle, cells, max(map(len, cells)), ""))
    if not wrong:
        print(f"It works: every light ends {goal}.")
        return 0
    places = ", ".join(_place(puzzle, cell) for cell in sorted(wrong)[:20])
    if len(wrong) > 20:
        places += ", ..."
    state = "off" if goal == "on" else "on"
    left = f"{counted(len(wrong), 'light')} left {state if puzzle.states == 2 else 'in another state'}"
    axes = "column,row,layer" if puzzle.depth > 1 else "column,row"
    print(f"It does not work: {left}, in brackets. As ({axes}): {places}")
    return 1


def _place(puzzle: Puzzle, cell: int) -> str:
    place = puzzle.place(cell)[: 3 if puzzle.depth > 1 else 2]
    return f"({','.join(str(number + 1) for number in place)})"
