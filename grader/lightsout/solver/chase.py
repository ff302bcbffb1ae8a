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
    guessed: list[int]
    forced: list[tuple[int, int, list[int]]]
    """In order: a cell, the light that forces it, and the other cells that switch that light."""
    left_over: list[tuple[int, list[int]]]
    """A light, and the cells that switch it."""


@lru_cache(maxsize=4)
def _plan(puzzle: Puzzle) -> _Plan:
    plan = _Plan([], [], [])
    known = set(puzzle.missing)
    # Going along the longest side leaves the fewest presses to guess.
    sides = [*puzzle.size, puzzle.depth]
    axes = sorted(range(3), key=lambda axis: (sides[axis], axis), reverse=True)
    for light in sorted(range(puzzle.cells), key=lambda cell: [puzzle.place(cell)[axis] for axis in axes]):
        cells = puzzle.switches(light)
        if unknown := [cell for cell in cells if cell not in known]:
            last = unknown.pop()
            plan.guessed.extend(unknown)
            plan.forced.append((last, light, [cell for cell in cells if cell != last]))
            known.update(cells)
        elif light not in puzzle.missing:
            plan.left_over.append((light, cells))
    plan.guessed.extend(cell for cell in range(puzzle.cells) if cell not in known)  # they switch no light
    return plan


class CellByCell:
    """For any puzzle. `wanted` says how far each light must advance."""

    def __init__(self, puzzle: Puzzle, wanted: bytes) -> None:
        self._plan, self._wanted = _plan(puzzle), wanted
        self._vectors = Vectors(puzzle.states)
        self.unknowns = len(self._plan.guessed)

    def presses(self, guess: int) -> bytes:
        presses = bytearray(len(self._wanted))
        for cell, times in zip(self._plan.guessed, self._vectors.unpack(guess, self.unknowns), strict=True):
            presses[cell] = times
        for cell, light, others in self._plan.forced:
            presses[cell] = (self._wanted[light] - sum(map(presses.__getitem__, others))) % self._vectors.states
        return bytes(presses)

    def left_over(self, guess: int) -> int:
        """How far out each of those lights is."""
        presses, errors = self.presses(guess), bytearray()
        for light, cells in self._plan.left_over:
            errors.append((sum(map(presses.__getitem__, cells)) - self._wanted[light]) % self._vectors.states)
        return self._vectors.pack(bytes(errors))

    def effects(self) -> Iterator[int]:
        """What is left over after each guessed press alone, on a board that wants no change."""
        return (self.left_over(1 << index * self._vectors.bits) for index in range(self.unknowns))


class RowByRow:
    """The same for a plain board, where a whole row is forced at once. It is what makes a million cells quick."""

    def __init__(self, puzzle: Puzzle, wanted: bytes) -> None:
        width, height = puzzle.size
        self._vectors = Vectors(2)
        self._turned = width > height
        self.unknowns = min(width, height)
        if self._turned:
            rows = [wanted[column::width] for column in range(width)]
        else:
            rows = [wanted[start : start + width] for start in range(0, len(wanted), width)]
        self._wanted = list(map(self._vectors.pack, rows))

    def presses(self, guess: int) -> bytes:
        board = b"".join(self._vectors.unpack(row, self.unknowns) for row in self._rows(guess)[:-1])
        if self._turned:
            return b"".join(board[column :: self.unknowns] for column in range(self.unknowns))
        return board

    def left_over(self, guess: int) -> int:
        return self._rows(guess)[-1]

    def effects(self) -> Iterator[int]:
        """Pressing both neighbours of a cell has the cell's own effect, moved a step each way, so one chase does."""
        before, effect = 0, self.left_over(1)
        for _ in range(self.unknowns):
            yield effect
            before, effect = effect, (before ^ effect << 1 ^ effect >> 1) & ((1 << self.unknowns) - 1)

    def _rows(self, first: int) -> list[int]:
        """The rows forced by the first. The extra last one is what stays wrong on the bottom row."""
        mask = (1 << self.unknowns) - 1
        above, row, forced = 0, first, [first]
        for wanted in self._wanted:
            above, row = row, (wanted ^ above ^ row ^ row << 1 ^ row >> 1) & mask
            forced.append(row)
        return forced


def chase(puzzle: Puzzle, wanted: bytes) -> CellByCell | RowByRow:
    return RowByRow(puzzle, wanted) if puzzle.is_plain else CellByCell(puzzle, wanted)
