"""Works out what each part's search costs under a rule, to choose boards that keep the point of each case."""

from functools import cache
from itertools import product
from typing import Literal

from grader.lightsout import oracle
from grader.lightsout.rule import Rule
from grader.lightsout.size import Size
from grader.lightsout.solver.puzzle import Puzzle
from grader.model.assignment import Assignment

Search = Literal["exhaustive", "stillPossible", "finish"]
"""A part's search goes by the method that speeds it up. CRUDER gives the search of the part before."""
CRUDER: dict[Search, Search] = {"finish": "stillPossible", "stillPossible": "exhaustive", "exhaustive": "exhaustive"}
_SMALL_SIZES = [Size(width, height) for height, width in product(range(1, 8), repeat=2)]


def search_of(part: int, assignment: Assignment) -> Search:
    for key in ("finish", "stillPossible"):
        if key in assignment.methods and assignment.part_that_adds(key) <= part:
            return key
    return "exhaustive"


@cache
def forced_cells(size: Size, rule: Rule) -> frozenset[int]:
    """The cells that are the last to switch some light, so that only one value turns that light on."""
    puzzle = Puzzle(size, rule)
    return frozenset(puzzle.switches(light)[-1] for light in range(size.cells))


def free_after_forced(rule: Rule) -> tuple[Size, int] | None:
    """A board, and a cell that is a free choice after an earlier one was forced. finish cannot handle that."""
    # A board of 3x3 or more makes a clearer example than a thin one.
    for size in sorted(_SMALL_SIZES, key=lambda size: (min(size) < 3, size.cells)):
        forced = forced_cells(size, rule)
        for cell in range(min(forced), size.cells):
            if cell not in forced:
                return size, cell
    return None


def enqueues(size: Size, rule: Rule, search: Search) -> int:
    """How many boards the search queues, if it prunes by one light at each forced cell from the second row on."""
    total = 1
    boards_at_this_depth = 1
    for cell in range(size.cells):
        is_forced = search != "exhaustive" and cell >= size.width and cell in forced_cells(size, rule)
        if not is_forced:
            boards_at_this_depth *= 2
        elif search == "finish":
            break
        total += boards_at_this_depth
    return total


def sizes_near(size: Size, rule: Rule, search: Search, most_enqueues: float) -> list[Size]:
    """The boards that have a few solutions and cost no more than `most_enqueues`, the most like `size` first."""

    def unlikeness(other: Size) -> tuple[int, int]:
        distance = abs(size.width - other.width) + abs(size.height - other.height)
        return distance, -other.cells

    near = []
    for width in range(2, size.width + 1):
        for height in range(2, size.height + 4):
            other = Size(width, height)
            if enqueues(other, rule, search) <= most_enqueues and 0 < oracle.count(other, rule) <= oracle.FEW_SOLUTIONS:
                near.append(other)
    return sorted(near, key=unlikeness)
