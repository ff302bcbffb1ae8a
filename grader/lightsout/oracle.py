"""The right answers under any rule.

A board is a string of T and F, row by row. The oracle shares no code with the reference, so each checks the other.
"""

from functools import lru_cache
from itertools import islice, product

from grader.lightsout.rule import Rule
from grader.lightsout.size import Size
from grader.lightsout.solver.answer import Answer
from grader.lightsout.solver.puzzle import Puzzle
from grader.text import counted

MOST_SOLUTIONS = 2000
"""Under another rule than the original, no case may use a board that has more."""
FEW_SOLUTIONS = 256
"""A size that the grader picks for itself has no more."""
_MOST_LISTED = 1 << 16
_TO_NUMBERS = bytes.maketrans(b"TF", b"\1\0")
_TO_LETTERS = bytes.maketrans(b"\1\0", b"TF")


def rows(size: Size, board: str) -> list[str]:
    return [board[start : start + size.width] for start in range(0, size.cells, size.width)]


def transpose(size: Size, board: str) -> str:
    """The same cells, column by column."""
    return "".join(board[column :: size.width] for column in range(size.width))


def every_board(size: Size) -> list[str]:
    return ["".join(cells) for cells in product("TF", repeat=size.cells)]


def opposite(board: str) -> str:
    return board.translate(str.maketrans("TF", "FT"))


def flip(board: str, cell: int) -> str:
    return board[:cell] + opposite(board[cell]) + board[cell + 1 :]


def handout_form(size: Size, board: str) -> str:
    """As the handout's toString shows it: [[true,false], and so on, with one row on each line."""
    lines = []
    for row in rows(size, board):
        lines.append(",".join(map(_in_words, row)))
    return "[[" + "],\n[".join(lines) + "]]"


def _in_words(cell: str) -> str:
    return "true" if cell == "T" else "false"


def sample_run(size: Size, rule: Rule) -> str:
    """What a right program might print after its banner. The times are free, and so is the order of the boards."""
    boards = solutions(size, rule)
    lines = ["Solution found in 1 ms"] * len(boards)
    for board in boards:
        lines += ["****", handout_form(size, board)]
    lines.append(f"In a board of {size}: {counted(len(boards), 'solution')}.")
    return "\n".join(lines)


def toggles(size: Size, presses: str, rule: Rule) -> list[int]:
    """How many times each light is switched."""
    return Puzzle(size, rule).toggles(_numbers(presses))


@lru_cache(maxsize=256)
def count(size: Size, rule: Rule) -> int:
    """How many solutions there are."""
    return Answer(Puzzle(size, rule), _numbers("T" * size.cells)).count


@lru_cache(maxsize=256)
def solutions(size: Size, rule: Rule) -> tuple[str, ...]:
    """The ways from all off to all on, in the handout's order, which has T before F."""
    answer = Answer(Puzzle(size, rule), _numbers("T" * size.cells))
    # No case has this many. Only a program that solves a size which it was not asked for can reach the limit.
    boards = [_letters(board) for board in islice(answer.boards(), _MOST_LISTED)]
    return tuple(sorted(boards, reverse=True))


def one_way_to_light(size: Size, lights: str, rule: Rule) -> str | None:
    """Presses that switch exactly the lights marked T, if there are any."""
    answer = Answer(Puzzle(size, rule), _numbers(lights))
    board = next(answer.boards(), None)
    if board is None:
        return None
    return _letters(board)


def _numbers(board: str) -> bytes:
    return board.encode().translate(_TO_NUMBERS)


def _letters(board: bytes) -> str:
    return board.translate(_TO_LETTERS).decode()
