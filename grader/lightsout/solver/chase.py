"""Chasing the lights: once a few presses are guessed, each light in turn forces another press.

The lights that force nothing are *left over*, and a guess is right if they all come out right too. So the elimination
has only the guessed presses as its unknowns: one row of a plain board, and not the whole of it.
"""

from collections.abc import Iterator
from functools import lru_cache
from typing import NamedTuple

from grader.lightsout.solver.puzzle import Puzzle
from grader.lightsout.solver.vectors import Vectors


class _Plan(NamedTuple):
    """Which presses are guessed and which are forced. It is the same whatever lights are on."""

    guessed: list[int]
    forced: list[tuple[int, int, list[int]]]
    """In order: a cell, the light that forces it, and the other cells that switch that light."""
    left_over: list[tuple[int, list[int]]]
    """A light, and the cells that switch it."""


@lru_cache(maxsize=4)
def _plan(puzzle: Puzzle) -> _Plan:
    plan = _Plan([], [], [])
    known = set(puzzle.missing)
    for light in _along_the_longest_side(puzzle):
        cells = puzzle.switches(light)
        unknown = [cell for cell in cells if cell not in known]
        if unknown:
            last = unknown.pop()
            plan.guessed.extend(unknown)
            plan.forced.append((last, light, [cell for cell in cells if cell != last]))
            known.update(cells)
        elif light not in puzzle.missing:
            plan.left_over.append((light, cells))
    plan.guessed.extend(cell for cell in range(puzzle.cells) if cell not in known)  # they switch no light
    return plan


def _along_the_longest_side(puzzle: Puzzle) -> list[int]:
    """The lights, in the order that leaves the fewest presses to guess."""
    sides = [*puzzle.size, puzzle.depth]
    shortest, middle, longest = sorted(range(3), key=lambda axis: sides[axis])

    def order(light: int) -> tuple[int, int, int]:
        place = puzzle.place(light)
        return place[longest], place[middle], place[shortest]

    return sorted(range(puzzle.cells), key=order)


class CellByCell:
    """Chases the lights of any puzzle. `wanted` says how far each light must advance."""

    def __init__(self, puzzle: Puzzle, wanted: bytes) -> None:
        self._plan = _plan(puzzle)
        self._wanted = wanted
        self._vectors = Vectors(puzzle.states)
        self.unknowns = len(self._plan.guessed)

    def presses(self, guess: int) -> bytes:
        """The whole board: the guessed presses, and those that they force."""
        presses = bytearray(len(self._wanted))
        for cell, times in zip(self._plan.guessed, self._vectors.unpack(guess, self.unknowns), strict=True):
            presses[cell] = times
        for cell, light, others in self._plan.forced:
            so_far = sum(map(presses.__getitem__, others))
            presses[cell] = (self._wanted[light] - so_far) % self._vectors.states
        return bytes(presses)

    def left_over(self, guess: int) -> int:
        """How far each left-over light ends from where it should, as a packed vector."""
        presses = self.presses(guess)
        errors = bytearray()
        for light, cells in self._plan.left_over:
            advanced = sum(map(presses.__getitem__, cells))
            errors.append((advanced - self._wanted[light]) % self._vectors.states)
        return self._vectors.pack(bytes(errors))

    def effects(self) -> Iterator[int]:
        """What is left over after each guessed press alone, on a board that wants no change."""
        for index in range(self.unknowns):
            yield self.left_over(1 << (index * self._vectors.bits))


class RowByRow:
    """Chases the lights of a plain board a whole row at once, as one int. It makes a million cells quick."""

    def __init__(self, puzzle: Puzzle, wanted: bytes) -> None:
        width, height = puzzle.size
        self._vectors = Vectors(2)
        self._turned = width > height  # a wide board is chased column by column, so that there is less to guess
        self.unknowns = min(width, height)
        if self._turned:
            rows = [wanted[column::width] for column in range(width)]
        else:
            rows = [wanted[start : start + width] for start in range(0, len(wanted), width)]
        self._wanted = [self._vectors.pack(row) for row in rows]

    def presses(self, guess: int) -> bytes:
        board = b"".join(self._vectors.unpack(row, self.unknowns) for row in self._rows(guess)[:-1])
        if self._turned:
            return b"".join(board[column :: self.unknowns] for column in range(self.unknowns))
        return board

    def left_over(self, guess: int) -> int:
        return self._rows(guess)[-1]

    def effects(self) -> Iterator[int]:
        """What is left over after each guessed press alone. Only the first needs a chase.

        Pressing the cells on both sides of a cell has that cell's own effect, moved one step left and one step right.
        So each effect follows from the two before it.
        """
        mask = (1 << self.unknowns) - 1
        before = 0
        effect = self.left_over(1)
        for _ in range(self.unknowns):
            yield effect
            before, effect = effect, (before ^ (effect << 1) ^ (effect >> 1)) & mask

    def _rows(self, first: int) -> list[int]:
        """The rows forced by the first. The extra last one is what stays wrong on the bottom row."""
        mask = (1 << self.unknowns) - 1
        above = 0
        row = first
        forced = [first]
        for wanted in self._wanted:
            above, row = row, (wanted ^ above ^ row ^ (row << 1) ^ (row >> 1)) & mask
            forced.append(row)
        return forced


def chase(puzzle: Puzzle, wanted: bytes) -> CellByCell | RowByRow:
    if puzzle.is_plain:
        return RowByRow(puzzle, wanted)
    return CellByCell(puzzle, wanted)
