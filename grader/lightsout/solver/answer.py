"""Finds every solution of a puzzle, by Gaussian elimination modulo its number of states.

A board here is bytes, with one number for each cell.
"""

from collections.abc import Iterator
from operator import mul

from grader.lightsout.solver.chase import chase
from grader.lightsout.solver.puzzle import Puzzle
from grader.lightsout.solver.vectors import Vectors


class Answer:
    """Every way to advance the lights as far as is `wanted`: one way, plus any sum of the *quiet* patterns."""

    def __init__(self, puzzle: Puzzle, wanted: bytes) -> None:
        self.puzzle, self._wanted = puzzle, wanted
        self._vectors = Vectors(puzzle.states)
        self._chase, self._quiet_chase = chase(puzzle, wanted), chase(puzzle, bytes(puzzle.cells))
        # A row of the elimination has the lights left over in its high bits, and the guess in these low ones.
        self._guess_bits = self._chase.unknowns * self._vectors.bits
        self._pivots: dict[int, int] = {}
        self._quiet_guesses: list[int] = []
        for index, effect in enumerate(self._quiet_chase.effects()):
            self._add_unknown(1 << index * self._vectors.bits, effect)
        self._guess = self._reduced(self._chase.left_over(0) << self._guess_bits)

    def _add_unknown(self, guess: int, effect: int) -> None:
        row = self._reduced(effect << self._guess_bits | guess)
        if not row >> self._guess_bits:
            self._quiet_guesses.append(row)
            return
        position = (row.bit_length() - 1) & -self._vectors.bits
        # Scaled to begin with -1, so that adding it to a row, as many times as that row's entry, clears the entry.
        self._pivots[position] = self._vectors.scaled(row, pow(-(row >> position), -1, self.puzzle.states))

    def _reduced(self, row: int) -> int:
        """Clears the row's leading entries, for as long as there is a pivot for them."""
        pivots, add, start_of_entry = self._pivots, self._vectors.add, -self._vectors.bits
        while (position := (row.bit_length() - 1) & start_of_entry) in pivots:
            row = add(row, pivots[position], row >> position)
        return row

    @property
    def freedom(self) -> int:
        """How many independent patterns of presses change no light."""
        return len(self._quiet_guesses)

    @property
    def count(self) -> int:
        return 0 if self._guess >> self._guess_bits else int(self.puzzle.states**self.freedom)

    def quiet_patterns(self) -> Iterator[bytes]:
        return map(self._quiet_chase.presses, self._quiet_guesses)

    def boards(self) -> Iterator[bytes]:
        return (self._vectors.unpack(presses, self.puzzle.cells) for presses in self._each())

    def fewest(self) -> bytes:
        total = int.bit_count if self.puzzle.states == 2 else self._vectors.total
        return self._vectors.unpack(min(self._each(), key=total), self.puzzle.cells)

    def proof(self) -> bytes:
        """Where there is no solution: a weight for each light, whose weighted sum must change and no press changes."""
        mirrored = self if self.puzzle.is_plain else Answer(self.puzzle.mirrored, self._wanted)
        for weights in mirrored.quiet_patterns():
            if sum(map(mul, weights, self._wanted)) % self.puzzle.states:
                return weights
        raise ValueError("the puzzle has a solution")

    def _each(self) -> Iterator[int]:
        """In the order of a Gray code, where each step adds just one quiet pattern."""
        if not self.count:
            return
        vectors, states = self._vectors, self.puzzle.states
        presses = vectors.pack(self._chase.presses(self._guess))
        yield presses
        quiet = list(map(vectors.pack, self.quiet_patterns()))
        for step in range(1, self.count):
            index = 0
            while step % states == 0:
                step, index = step // states, index + 1
            presses = vectors.add(presses, quiet[index])
            yield presses
