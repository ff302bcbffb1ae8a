"""The size of a board."""

from typing import NamedTuple

from grader.model.record import Outcome


class Size(NamedTuple):
    width: int
    height: int

    @property
    def cells(self) -> int:
        return self.width * self.height

    @property
    def turned(self) -> "Size":
        return Size(self.height, self.width)

    def __str__(self) -> str:
        return f"{self.width}x{self.height}"


SQUARE = Size(3, 3)
OBLONG = Size(3, 2)
SAMPLE_SIZES = (Size(2, 2), OBLONG, SQUARE)
"""The small boards that an experiment uses when any will do."""


def failing_size(outcome: Outcome) -> Size | None:
    """The board that a case failed on. An outcome keeps it as two plain numbers."""
    if outcome.wrong_on is None:
        return None
    return Size(*outcome.wrong_on)
