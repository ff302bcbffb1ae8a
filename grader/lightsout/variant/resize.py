"""Chooses each case's boards under another rule, and each rung's budget."""

import math
from dataclasses import dataclass

from grader.errors import UserError
from grader.lightsout import oracle
from grader.lightsout.case import GameCase, game_cases
from grader.lightsout.keys import METHODS_OF, PROGRAM
from grader.lightsout.rule import ORIGINAL, Rule
from grader.lightsout.size import Size
from grader.lightsout.variant.search_cost import CRUDER, Search, enqueues, search_of, sizes_near
from grader.model.rubric import Rubric

_A_LITTLE_DEARER = 1.5
_ALWAYS_AFFORDABLE = 20_000
_DEAREST_RUNG = 150_000
_CLEAR_GAIN = 8
"""On a rung, the search of the part before must take this many times as much, or the rung would show nothing."""
_LEAST_ROOM = 3
"""A budget is at least this many times what the reference takes."""


@dataclass
class Resized:
    sizes: dict[str, dict[Size, Size]]
    """For each case, the boards that change."""
    dropped: list[str]
    """The rungs for which no board will do."""


def resize(rubric: Rubric, rule: Rule, parts: list[int]) -> Resized:
    resized = Resized({}, [])
    for part in parts:
        search, taken = search_of(part, rubric.assignment), set[Size]()
        cases = [case for case in game_cases(rubric).values() if rubric.part_of[case.id] == part]
        for case in sorted(cases, key=lambda case: not case.enqueues):
            changes = {}
            for size in (*case.sizes, *case.python_sizes):
                # A run that follows a rung on the same board moves with it.
                followed = [resized.sizes[need][size] for need in case.needs if size in resized.sizes.get(need, {})]
                if case.enqueues:
                    tried_first = {each for need in case.needs for each in game_cases(rubric)[need].sizes} - {size}
                    new = _rung(size, rule, search, taken | tried_first)
                else:
                    new = followed[0] if followed else _board(case, size, rule, search, taken)
                if new is None:
                    if case.id not in resized.dropped:
                        resized.dropped.append(case.id)
                elif new != size:
                    changes[size] = new
                if new and case.limit != "small":
                    taken.add(new)
            resized.sizes[case.id] = changes
    return resized


def _rung(size: Size, rule: Rule, search: Search, taken: set[Size]) -> Size | None:
    def shows_the_gain(board: Size) -> bool:
        gain = enqueues(board, rule, CRUDER[search]) / enqueues(board, rule, search)
        return board not in taken and (gain >= _CLEAR_GAIN or search == "exhaustive")

    as_dear = _A_LITTLE_DEARER * enqueues(size, ORIGINAL, search) + 100
    if alike := list(filter(shows_the_gain, sizes_near(size, rule, search, as_dear))):
        return alike[0]
    dearer = filter(shows_the_gain, sizes_near(size, rule, search, _DEAREST_RUNG))
    return min(dearer, key=lambda board: enqueues(board, rule, search), default=None)


def _board(case: GameCase, size: Size, rule: Rule, search: Search, taken: set[Size]) -> Size:
    most = math.inf
    if case.about in METHODS_OF[PROGRAM]:
        most = max(_ALWAYS_AFFORDABLE, _A_LITTLE_DEARER * enqueues(size, ORIGINAL, search))
    if enqueues(size, rule, search) <= most and 0 < oracle.count(size, rule) <= oracle.MOST_SOLUTIONS:
        return size
    for other in sizes_near(size, rule, search, most):
        if other not in case.sizes and other not in taken:
            return other
    raise UserError(f"Under this rule {size} has {oracle.count(size, rule):,} solutions, and no board can replace it.")


def budget(case: GameCase, size: Size, rule: Rule, search: Search, measured: int) -> int:
    """As much room above the reference as the rung had, but still too little for a cruder search if it was before."""
    before, old_size = case.enqueues or 0, case.sizes[0]
    room = before / enqueues(old_size, ORIGINAL, search)
    allowed = min(room * measured, before)
    if before < enqueues(old_size, ORIGINAL, CRUDER[search]):
        allowed = min(allowed, enqueues(size, rule, CRUDER[search]) / 2)
    allowed = max(allowed, _LEAST_ROOM * measured)
    step = int(10 ** max(0, len(str(int(allowed))) - 2))
    return math.ceil(round(allowed) / step) * step
