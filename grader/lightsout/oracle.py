"""The rules of Lights Out, and an oracle that solves it by linear algebra over GF(2).

A board is a string of T and F, row by row. This module shares no code with the reference, so each checks
the other.
"""

from collections.abc import Iterator
from dataclasses import dataclass
from functools import lru_cache

from grader.model.size import Size

_TO_BITS = str.maketrans("TF", "10")
_TO_CELLS = str.maketrans("10", "TF")


def rows(size: Size, board: str) -> list[str]:
    return [board[start : start + size.width] for start in range(0, size.cells, size.width)]


def transpose(size: Size, board: str) -> str:
    return "".join(board[column :: size.width] for column in range(size.width))


def opposite(board: str) -> str:
    return board.translate(str.maketrans("TF", "FT"))


def flip(board: str, cell: int) -> str:
    return board[:cell] + opposite(board[cell]) + board[cell + 1 :]


def handout_form(size: Size, board: str) -> str:
    lines = (",".join("true" if cell == "T" else "false" for cell in row) for row in rows(size, board))
    return "[[" + "],\n[".join(lines) + "]]"


def switches(size: Size, light: int) -> list[int]:
    """The cells that switch this light, in order."""
    y, x = divmod(light, size.width)
    cells = []
    for row, column in ((y - 1, x), (y, x - 1), (y, x), (y, x + 1), (y + 1, x)):
        if 0 <= row < size.height and 0 <= column < size.width:
            cells.append(row * size.width + column)
    return cells


def toggles(size: Size, presses: str) -> list[int]:
    """How many times each light is switched."""
    return [sum(presses[cell] == "T" for cell in switches(size, light)) for light in range(size.cells)]


@dataclass(frozen=True)
class Answer:
    """Every way to switch a set of lights: one way, plus any sum of the patterns that switch nothing."""

    size: Size
    one: int | None
    quiet: list[int]
    proof: str | None
    """When there is no way: lights that every press switches an even number of, but an odd number must."""

    @property
    def count(self) -> int:
        return 0 if self.one is None else 1 << len(self.quiet)

    def boards(self) -> Iterator[str]:
        return (_board(presses, self.size.cells) for presses in self._each())

    def fewest(self) -> str:
        return _board(min(self._each(), key=int.bit_count), self.size.cells)

    def _each(self) -> Iterator[int]:
        presses = self.one or 0
        for step in range(self.count):
            if step:  # Gray code: one pattern changes per step
                presses ^= self.quiet[(step & -step).bit_length() - 1]
            yield presses


def solve(size: Size, switch: str | None = None) -> Answer:
    """The presses that switch exactly the lights marked T (by default, all of them)."""
    switch = switch or "T" * size.cells
    # The first row decides all others, so the unknowns are as few as the shorter side.
    turn = size.width > size.height
    grid = size.turned if turn else size
    wanted = [_bits(row) for row in rows(grid, transpose(size, switch) if turn else switch)]
    nothing = [0] * grid.height

    def presses(first_row: int, lights: list[int]) -> int:
        board = "".join(_board(row, grid.width) for row in _chase(grid.width, first_row, lights)[:-1])
        return _bits(transpose(grid, board) if turn else board)

    pivots: dict[int, tuple[int, int]] = {}

    def eliminate(left_over: int, first_row: int) -> tuple[int, int]:
        while pivot := pivots.get(left_over.bit_length()):
            left_over, first_row = left_over ^ pivot[0], first_row ^ pivot[1]
        return left_over, first_row

    quiet = []
    for column in range(grid.width):
        left_over, first_row = eliminate(_chase(grid.width, 1 << column, nothing)[-1], 1 << column)
        if left_over:
            pivots[left_over.bit_length()] = left_over, first_row
        else:
            quiet.append(presses(first_row, nothing))
    left_over, first_row = eliminate(_chase(grid.width, 0, wanted)[-1], 0)
    if not left_over:
        return Answer(size, presses(first_row, wanted), quiet, None)
    # The press matrix is symmetric, so some quiet pattern is not orthogonal to the target.
    proof = next(pattern for pattern in quiet if (pattern & _bits(switch)).bit_count() % 2)
    return Answer(size, None, quiet, _board(proof, size.cells))


@lru_cache(maxsize=256)
def solutions(size: Size) -> tuple[str, ...]:
    """All the ways from all off to all on, in the handout's order."""
    return tuple(sorted(solve(size).boards(), reverse=True))


def completions(size: Size, prefix: str) -> list[str]:
    return [board for board in solutions(size) if board.startswith(prefix)]


def _chase(width: int, first_row: int, lights: list[int]) -> list[int]:
    """The rows forced by the first. The extra last one is what stays wrong on the bottom row."""
    mask = (1 << width) - 1
    above, row, forced = 0, first_row, [first_row]
    for wanted in lights:
        above, row = row, (wanted ^ above ^ row ^ row << 1 ^ row >> 1) & mask
        forced.append(row)
    return forced


def _bits(board: str) -> int:
    return int(board.translate(_TO_BITS), 2)


def _board(bits: int, cells: int) -> str:
    return format(bits, f"0{cells}b").translate(_TO_CELLS)
