"""One candidate answer to the puzzle."""


def cross(x, y):
    """A position and the four around it."""
    return {(x, y), (x - 1, y), (x + 1, y), (x, y - 1), (x, y + 1)}


class Solution:
    """The set of selected (x, y) positions, like in Definition 1."""

    def __init__(self, source, height=None):
        """Solution(width, height) is blank and Solution(other) is a copy."""
        if isinstance(source, Solution):
            self.size = source.size
            self.selected = set(source.selected)
            self.decided = source.decided
        else:
            self.size = (source, height)
            self.selected = set()
            self.decided = 0

    def _cursor(self):
        y, x = divmod(self.decided, self.size[0])
        return x, y

    def _is_lit(self, x, y):
        return len(cross(x, y) & self.selected) % 2 == 1

    def set_next(self, value):
        if self.is_ready():
            print("warning: too many values for this board")
        if value:
            self.selected.add(self._cursor())
        self.decided += 1

    def is_ready(self):
        columns, rows = self.size
        return self.decided == columns * rows

    def is_successful(self):
        columns, rows = self.size
        return self.is_ready() and all(self._is_lit(x, y) for x in range(columns) for y in range(rows))

    def still_possible(self, value):
        """This is the last chance to fix the light above the cursor."""
        x, y = self._cursor()
        return y == 0 or self._is_lit(x, y - 1) != value

    def __eq__(self, other):
        return (self.size, self.decided, self.selected) == (other.size, other.decided, other.selected)

    def __str__(self):
        columns, rows = self.size
        table = [[(x, y) in self.selected for x in range(columns)] for y in range(rows)]
        return str(table).lower().replace("], ", "],\n")
