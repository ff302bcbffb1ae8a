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
CRUDER: dict[Search, Search] = {"finish": "stillPossible", "stillPossible": "exhaustive", "exhaustive": "exhaustive"}
_SMALL_SIZES = [Size(width, height) for height, width in product(range(1, 8), repeat=2)]


def search_of(part: int, assignment: Assignment) -> Search:
    for key in ("finish", "stillPossible"):
        if key in assignment.methods and assignment.part_that_adds(key) <= part:
            return key
    return "exhaustive"


@cache
def forced_cells(size: Size, rule: Rule) -> frozenset[int]:
    """Those that are the last to switch some light, and so have only one value that turns it on."""
    puzzle = Puzzle(size, rule)
    return frozenset(puzzle.switches(light)[-1] for light in range(size.cells))


def free_after_forced(rule: Rule) -> tuple[Size, int] | None:
    """A board, and a cell of it that is still a free choice after an earlier one was forced. finish needs none."""
    for size in sorted(_SMALL_SIZES, key=lambda size: (min(size) < 3, size.cells)):
        forced = forced_cells(size, rule)
        for cell in range(min(forced), size.cells):
            if cell not in forced:
                return size, cell
    return None


def enqueues(size: Size, rule: Rule, search: Search) -> int:
    """How many a search makes that judges one light for each forced cell, from the second row on."""
    total = boards = 1
    for cell in range(size.cells):
        is_forced = search != "exhaustive" and cell >= size.width and cell in forced_cells(size, rule)
        if is_forced and search == "finish":
            break
        boards *= 1 if is_forced else 2
        total += boards
    return total


def sizes_near(size: Size, rule: Rule, search: Search, most_enqueues: float) -> list[Size]:
    """Those that this search can manage, the most alike first."""
    near = [Size(width, height) for width in range(2, size.width + 1) for height in range(2, size.height + 4)]
    near = [each for each in near if enqueues(each, rule, search) <= most_enqueues]
    near.sort(key=lambda each: (size.width - each.width + abs(size.height - each.height), -each.cells))
    return [each for each in near if 0 < oracle.count(each, rule) <= oracle.FEW_SOLUTIONS]
