"""A board, and what a press does on it. Cells are numbered row by row, and then layer by layer."""

from dataclasses import dataclass, replace
from functools import cached_property

from grader.lightsout.rule import Offset, Rule
from grader.lightsout.size import Size


@dataclass(frozen=True)
class Puzzle:
    size: Size
    rule: Rule
    depth: int = 1
    states: int = 2
    missing: frozenset[int] = frozenset()

    def __str__(self) -> str:
        if self.depth > 1:
            return f"{self.size}x{self.depth}"
        return str(self.size)

    @property
    def cells(self) -> int:
        """How many cells there are, counting the missing ones."""
        return self.size.cells * self.depth

    @property
    def is_plain(self) -> bool:
        """Is it the first handout's puzzle, for which there is a much quicker method?"""
        return self.rule.is_original and self.depth == 1 and self.states == 2 and not self.missing

    @cached_property
    def offsets(self) -> list[Offset]:
        return self.rule.offsets(self.depth)

    @property
    def mirrored(self) -> "Puzzle":
        """The puzzle in which lights and presses have changed places. Under the usual rules it is the same one."""
        opposite = tuple((-x, -y, -z) for x, y, z in self.offsets)
        return replace(self, rule=Rule(neighbours=opposite, wrap=self.rule.wrap))

    def place(self, cell: int) -> tuple[int, int, int]:
        """Its column, row and layer."""
        layer, in_layer = divmod(cell, self.size.cells)
        row, column = divmod(in_layer, self.size.width)
        return column, row, layer

    def switches(self, light: int) -> list[int]:
        """The cells that switch this light, in order. One that is a neighbour twice is listed once."""
        if light in self.missing:
            return []
        width, height = self.size
        depth = self.depth
        wrap = self.rule.wrap
        column, row, layer = self.place(light)
        cells = set()
        for right, down, back in self.offsets:
            x, y, z = column - right, row - down, layer - back
            if wrap:
                x, y, z = x % width, y % height, z % depth
            if 0 <= x < width and 0 <= y < height and 0 <= z < depth:
                cells.add((z * height + y) * width + x)
        return sorted(cells - self.missing)

    def toggles(self, presses: bytes) -> list[int]:
        """How many times each light is switched."""
        return [sum(map(presses.__getitem__, self.switches(light))) for light in range(self.cells)]
