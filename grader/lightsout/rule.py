"""The puzzle's rule: which cells a press switches, and whether the edges wrap."""

import re
from functools import cached_property
from itertools import product
from typing import Annotated

from pydantic import BeforeValidator

from grader.errors import UserError
from grader.text import did_you_mean
from grader.yaml_file import Strict

Offset = tuple[int, int, int]
"""From the pressed cell: columns to the right, rows down, and layers back."""

_PLUS = [(0, 0, 0), (-1, 0, 0), (1, 0, 0), (0, -1, 0), (0, 1, 0), (0, 0, -1), (0, 0, 1)]
# On a hex board each row lies half a cell to the right of the one above it.
SHAPES: dict[str, list[Offset]] = {
    "plus": _PLUS,
    "king": [(x, y, z) for x, y, z in product((-1, 0, 1), repeat=3)],
    "hex": [*_PLUS, (1, -1, 0), (-1, 1, 0)],
}
# Two or three numbers with commas between, such as "1,0" or "-1, 0, 1".
_WRITTEN_OFFSET = re.compile(r"([-+]?\d{1,4}) *, *([-+]?\d{1,4})(?: *, *([-+]?\d{1,4}))?")
_NOT_PUNCTUATION = re.compile(r"[^\s,;()\[\]]")


def read_neighbours(given: object) -> str | tuple[Offset, ...]:
    """A shape's name, or offsets such as "0,0 1,0" or [[0, 0], [1, 0]]."""
    text = re.sub("['\"]", "", str(given)).replace("\u2212", "-").strip().lower()
    if text in SHAPES:
        return text
    written = _WRITTEN_OFFSET.findall(text)
    between_the_offsets = _WRITTEN_OFFSET.sub("", text)
    if not written or _NOT_PUNCTUATION.search(between_the_offsets):
        raise ValueError(
            f"'{text[:60]}' is not plus, king, hex, or a list of offsets such as [[0, 0], [1, 0], [-1, 0]]"
            + did_you_mean(text, SHAPES)
        )
    offsets = []
    for right, down, back in written:
        offsets.append((int(right), int(down), int(back or 0)))
    return tuple(dict.fromkeys(offsets))


class Rule(Strict):
    neighbours: Annotated[str | tuple[Offset, ...], BeforeValidator(read_neighbours)] = "plus"
    wrap: bool = False

    def offsets(self, depth: int = 1) -> list[Offset]:
        """In reading order. On a flat board, a shape has no layer before or behind it."""
        offsets = SHAPES[self.neighbours] if isinstance(self.neighbours, str) else self.neighbours
        if depth <= 1:
            offsets = [(x, y, z) for x, y, z in offsets if z == 0]
        return sorted(offsets, key=lambda offset: offset[::-1])  # by layer, then row, then column

    @property
    def is_original(self) -> bool:
        return not self.wrap and self.offsets() == ORIGINAL.offsets()

    @cached_property
    def turned(self) -> "Rule":
        """The rule as it looks to someone who reads the board column by column."""
        return Rule(neighbours=tuple((y, x, z) for x, y, z in self.offsets()), wrap=self.wrap)

    @property
    def written(self) -> str:
        """The neighbours, as assignment.yaml has them."""
        if isinstance(self.neighbours, str):
            return self.neighbours
        return str([[x, y] for x, y, _ in self.neighbours])


ORIGINAL = Rule()
"""The rule of the first handout, whose solutions are public."""


def rule_from_options(default: Rule, neighbours: str | None, wrap: bool | None) -> Rule:
    """What --neighbours and --wrap leave unsaid stays as it is."""
    shape = default.neighbours
    if neighbours is not None:
        try:
            shape = read_neighbours(neighbours)
        except ValueError as error:
            raise UserError(f"--neighbours: {error}") from error
    if wrap is None:
        wrap = default.wrap
    return Rule(neighbours=shape, wrap=wrap)
