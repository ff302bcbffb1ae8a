"""grader solve: a right answer for anyone who wants to see one, on this assignment's board or another."""

import re
from dataclasses import replace
from decimal import Decimal
from pathlib import Path
from typing import NamedTuple

from grader.commands.exercises import load_assignment
from grader.errors import UserError
from grader.lightsout.rule import ORIGINAL, rule_from_options
from grader.lightsout.size import Size
from grader.lightsout.solver.answer import Answer
from grader.lightsout.solver.board_file import Cell, read_board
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
_MOST_PLACES_NAMED = 20
# What parts the sides in "5 5", "5x5" or "5,5,2".
_BETWEEN_SIDES = re.compile(r"[\sxX×*,]+")
_POSITIVE_NUMBER = re.compile(r"0*[1-9][0-9]{0,17}")


class _Position(NamedTuple):
    """What the files of --shape, --from and --explain say."""

    puzzle: Puzzle
    """Without the cells that any of the files lacks."""
    lights: bytes
    presses: bytes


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
    if [every, count, fewest, bool(explain)].count(True) > 1:
        raise UserError("Give only one of --all, --count, --fewest and --explain.")
    if [shape, start, explain].count(Path("-")) > 1:
        raise UserError("Only one of --shape, --from and --explain can read standard input.")
    width, height, layers = _sides(size, depth)
    _, this_terms_rule = load_assignment(cases)
    rule = rule_from_options(this_terms_rule or ORIGINAL, neighbours, wrap)
    whole_board = Puzzle(Size(width, height), rule, layers, states)
    _check(whole_board)
    position = _read_position(whole_board, shape, start, explain)
    puzzle = position.puzzle
    _check(puzzle)  # a board with gaps has a lower limit
    wanted = _steps_to_the_goal(position, goal)
    if explain:
        return _explain(puzzle, position.presses, wanted, goal)
    answer = Answer(puzzle, wanted)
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
    """The width, the height and the depth."""
    sides = _BETWEEN_SIDES.split(" ".join(words).strip())
    are_numbers = all(_POSITIVE_NUMBER.fullmatch(side) for side in sides)
    if len(sides) not in (2, 3) or not are_numbers:
        raise UserError("Give a WIDTH and a HEIGHT, each 1 or more, such as 5 5 or 5x5.")
    width, height = int(sides[0]), int(sides[1])
    if len(sides) == 2:
        return width, height, depth or 1
    layers = int(sides[2])
    if depth not in (None, layers):
        raise UserError(f"The size gives a depth of {layers}, and --depth gives {depth}.")
    return width, height, layers


def _is_prime(number: int) -> bool:
    if number < 2:
        return False
    return all(number % factor != 0 for factor in range(2, number))


def _check(puzzle: Puzzle) -> None:
    states = puzzle.states
    if states > MOST_STATES or not _is_prime(states):
        raise UserError(f"--states takes a prime number up to {MOST_STATES}, such as 2, 3, 5 or 7, and not {states}.")
    if puzzle.is_plain and puzzle.cells > _MOST_PLAIN_CELLS:
        raise UserError(f"{puzzle} is too large. The most is {_MOST_PLAIN_CELLS:,} cells.")
    if not puzzle.is_plain and puzzle.cells > _MOST_CELLS:
        raise UserError(f"{puzzle} is too large. The most is {_MOST_CELLS:,} cells, unless the board is a plain one.")
    if len(puzzle.offsets) > _MOST_OFFSETS:
        raise UserError(f"--neighbours takes at most {_MOST_OFFSETS} offsets.")


def _read_position(puzzle: Puzzle, shape: Path | None, start: Path | None, explain: Path | None) -> _Position:
    missing: set[int] = set()
    if shape:
        outline = read_board(shape, replace(puzzle, states=2))
        missing.update(cell for cell, is_there in enumerate(outline) if not is_there)
    boards = {path: read_board(path, puzzle) for path in (start, explain) if path}
    for board in boards.values():
        missing.update(cell for cell, value in enumerate(board) if value is None)
    if len(missing) == puzzle.cells:
        raise UserError("The board has no cells. In --shape, # is a cell and . is a gap.")
    for path, board in boards.items():
        for cell in sorted(missing):
            if board[cell]:
                raise UserError(f"{path} sets the cell at {_place(puzzle, cell)}, which the board lacks.")
    lights = presses = bytes(puzzle.cells)
    if start:
        lights = _with_gaps_as_zero(boards[start])
    if explain:
        presses = _with_gaps_as_zero(boards[explain])
    return _Position(replace(puzzle, missing=frozenset(missing)), lights, presses)


def _with_gaps_as_zero(board: list[Cell]) -> bytes:
    return bytes(value or 0 for value in board)


def _steps_to_the_goal(position: _Position, goal: str) -> bytes:
    """How far each light must advance."""
    goal_state = 1 if goal == "on" else 0
    steps_from_state = bytes((goal_state - state) % position.puzzle.states for state in range(256))
    steps = bytearray(position.lights.translate(steps_from_state))
    for cell in position.puzzle.missing:
        steps[cell] = 0
    return bytes(steps)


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
    noun = "solution" if answer.count == 1 else "solutions"
    print(f"In a board of {puzzle}: {answer.count} {noun}.")


def _draw_one(answer: Answer, fewest: bool) -> None:
    puzzle = answer.puzzle
    if fewest:
        _refuse_a_long_search(answer)
        board = answer.fewest()
    else:
        board = next(answer.boards())
    print(drawn(puzzle, board))
    total = "1 press" if sum(board) == 1 else f"{sum(board)} presses"
    if fewest:
        total += ", the fewest possible"
    how = "Press each #" if puzzle.states == 2 else "Press each cell that many times"
    print(f"{how}: {total}. {_how_many_solutions(answer)}")


def _refuse_a_long_search(answer: Answer) -> None:
    puzzle = answer.puzzle
    work = answer.count * (puzzle.cells + 2000)
    if puzzle.states != 2:
        work *= _SLOWER_WITH_STATES
    if work > _MOST_WORK:
        many = f"{puzzle} has {_as_a_power(answer)}"
        raise UserError(f"{many}, too many to search for the fewest presses. Leave out --fewest to see one.")


def _how_many_solutions(answer: Answer) -> str:
    if answer.count == 1:
        return "There is 1 solution."
    if answer.count < 10**9:
        return f"There are {counted(answer.count, 'solution')}."
    return f"There are {_as_a_power(answer)}."


def _explain(puzzle: Puzzle, presses: bytes, wanted: bytes, goal: str) -> int:
    counts = puzzle.toggles(presses)
    wrong = {cell for cell, times in enumerate(counts) if times % puzzle.states != wanted[cell]}
    cells = [f"[{times}]" if cell in wrong else f" {times} " for cell, times in enumerate(counts)]
    print("How many times each light is toggled:")
    print(laid_out(puzzle, cells, max(map(len, cells)), ""))
    if not wrong:
        print(f"It works: every light ends {goal}.")
        return 0
    left = f"{counted(len(wrong), 'light')} left {_wrong_state(puzzle, goal)}"
    print(f"It does not work: {left}, in brackets. {_places(puzzle, sorted(wrong))}")
    return 1


def _wrong_state(puzzle: Puzzle, goal: str) -> str:
    if puzzle.states != 2:
        return "in another state"
    return "off" if goal == "on" else "on"


def _places(puzzle: Puzzle, cells: list[int]) -> str:
    places = [_place(puzzle, cell) for cell in cells[:_MOST_PLACES_NAMED]]
    if len(cells) > _MOST_PLACES_NAMED:
        places.append("...")
    axes = "column,row,layer" if puzzle.depth > 1 else "column,row"
    return f"As ({axes}): {', '.join(places)}"


def _place(puzzle: Puzzle, cell: int) -> str:
    """Counting from 1, as people do."""
    column, row, layer = puzzle.place(cell)
    if puzzle.depth > 1:
        return f"({column + 1},{row + 1},{layer + 1})"
    return f"({column + 1},{row + 1})"
