"""Finds every solution of a puzzle, by Gaussian elimination modulo its number of states.

A board here is bytes, with one number for each cell.
"""

from collections.abc import Iterator
from operator import mul

from grader.lightsout.solver.chase import chase
from grader.lightsout.solver.puzzle import Puzzle
from grader.lightsout.solver.vectors import Vectors


class Answer:
    """Every way to advance each light as far as `wanted` says.

    A *quiet* pattern is a set of presses that changes no light. The solutions are any one solution, plus each sum of
    quiet patterns. The unknowns are the few presses that chase.py leaves to be guessed.
    """

    def __init__(self, puzzle: Puzzle, wanted: bytes) -> None:
        self.puzzle = puzzle
        self._wanted = wanted
        self._vectors = Vectors(puzzle.states)
        self._chase = chase(puzzle, wanted)
        self._quiet_chase = chase(puzzle, bytes(puzzle.cells))
        # A row of the elimination has the lights left over in its high bits, and the guess in these low ones.
        self._guess_bits = self._chase.unknowns * self._vectors.bits
        self._pivots: dict[int, int] = {}
        self._quiet_guesses: list[int] = []
        for index, effect in enumerate(self._quiet_chase.effects()):
            self._add_unknown(1 << (index * self._vectors.bits), effect)
        self._guess = self._reduced(self._chase.left_over(0) << self._guess_bits)

    def _add_unknown(self, guess: int, effect: int) -> None:
        row = self._reduced((effect << self._guess_bits) | guess)
        if not self._leaves_lights_wrong(row):
            self._quiet_guesses.append(row)
            return
        position = (row.bit_length() - 1) & -self._vectors.bits  # the lowest bit of the row's first entry
        # Scaled to begin with -1, so that adding it to a row, as many times as that row's entry, clears the entry.
        first_entry = row >> position
        factor = pow(-first_entry, -1, self.puzzle.states)
        self._pivots[position] = self._vectors.scaled(row, factor)

    def _leaves_lights_wrong(self, row: int) -> bool:
        return row >> self._guess_bits != 0

    def _reduced(self, row: int) -> int:
        """Clears the row's leading entries, for as long as there is a pivot for them."""
        # This is the solver's innermost loop, so it looks up nothing twice.
        pivots = self._pivots
        add = self._vectors.add
        round_down = -self._vectors.bits
        while True:
            position = (row.bit_length() - 1) & round_down
            if position not in pivots:
                return row
            row = add(row, pivots[position], row >> position)

    @property
    def freedom(self) -> int:
        """How many independent patterns of presses change no light."""
        return len(self._quiet_guesses)

    @property
    def count(self) -> int:
        if self._leaves_lights_wrong(self._guess):
            return 0
        return int(self.puzzle.states**self.freedom)

    def quiet_patterns(self) -> Iterator[bytes]:
        return map(self._quiet_chase.presses, self._quiet_guesses)

    def boards(self) -> Iterator[bytes]:
        return (self._vectors.unpack(presses, self.puzzle.cells) for presses in self._packed_solutions())

    def fewest(self) -> bytes:
        total = int.bit_count if self.puzzle.states == 2 else self._vectors.total
        return self._vectors.unpack(min(self._packed_solutions(), key=total), self.puzzle.cells)

    def proof(self) -> bytes:
        """Shows that there is no solution, by giving each light a weight.

        No press changes the weighted sum of the lights, and yet that sum would have to change.
        """
        mirrored = self if self.puzzle.is_plain else Answer(self.puzzle.mirrored, self._wanted)
        for weights in mirrored.quiet_patterns():
            if sum(map(mul, weights, self._wanted)) % self.puzzle.states:
                return weights
        raise ValueError("the puzzle has a solution")

    def _packed_solutions(self) -> Iterator[int]:
        """In the order of a Gray code, where each step adds just one quiet pattern."""
        if not self.count:
            return
        vectors = self._vectors
        states = self.puzzle.states
        presses = vectors.pack(self._chase.presses(self._guess))
        yield presses
        quiet = [vectors.pack(pattern) for pattern in self.quiet_patterns()]
        for step in range(1, self.count):
            # The pattern to add is given by how many zeros end the step's number, written in base `states`.
            index = 0
            while step % states == 0:
                step //= states
                index += 1
            presses = vectors.add(presses, quiet[index])
            yield presses
