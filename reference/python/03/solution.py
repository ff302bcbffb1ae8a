class Solution:
    """A choice of cells to press, made one cell at a time, row by row."""

    width: int
    height: int
    pressed: list[list[bool]]
    filled: int  # how many cells are specified, and so the number of the next cell

    def __init__(self, width: "int | Solution", height: int = 0) -> None:
        """Solution(width, height) has no cell specified. Solution(other) is a deep copy."""
        if isinstance(width, Solution):
            other = width
            self.width = other.width
            self.height = other.height
            self.pressed = [list(row) for row in other.pressed]
            self.filled = other.filled
        else:
            self.width = width
            self.height = height
            self.pressed = [[False] * width for _ in range(height)]
            self.filled = 0

    def setNext(self, nextValue: bool) -> None:
        """Specifies the next cell. On a full board, prints a message and changes nothing."""
        if self.filled == self.width * self.height:
            print("The board is already full.")
            return
        self.pressed[self.filled // self.width][self.filled % self.width] = nextValue
        self.filled += 1

    def isReady(self) -> bool:
        """Is every cell specified?"""
        return self.filled == self.width * self.height

    def isSuccessful(self) -> bool:
        """Is every cell specified, and does every light end up on?"""
        if self.filled < self.width * self.height:
            return False
        for row in reversed(range(self.height)):  # a pruned search fails only at the bottom
            for column in range(self.width):
                if not self._isLit(row, column):
                    return False
        return True

    def stillPossible(self, nextValue: bool) -> bool:
        """Could a working solution still follow from nextValue?

        The next cell is the last one that can switch the light above it, so that light must come out on.
        """
        if self.filled < self.width:
            return True
        lit_above = self._isLit(self.filled // self.width - 1, self.filled % self.width)
        return lit_above != nextValue

    def finish(self) -> bool:
        """Makes the one possible move until the board is full, and says whether it works."""
        while self.filled < self.width * self.height:
            self.setNext(self.stillPossible(True))
        return self.isSuccessful()

    def __eq__(self, other: object) -> bool:
        """Is other a Solution of the same size, with the same cells specified the same way?"""
        if not isinstance(other, Solution):
            return False
        return self.filled == other.filled and self.pressed == other.pressed

    def __str__(self) -> str:
        """The rows, one to a line. A cell that is not specified yet shows as false."""
        lines = [",".join("true" if cell else "false" for cell in row) for row in self.pressed]
        return "[[" + "],\n[".join(lines) + "]]"

    def _isLit(self, row: int, column: int) -> bool:
        """A light is on when it was switched an odd number of times."""
        switches = int(self.pressed[row][column])
        if row > 0:
            switches += self.pressed[row - 1][column]
        if row < self.height - 1:
            switches += self.pressed[row + 1][column]
        if column > 0:
            switches += self.pressed[row][column - 1]
        if column < self.width - 1:
            switches += self.pressed[row][column + 1]
        return switches % 2 == 1
