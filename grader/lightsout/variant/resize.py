"""Chooses each case's boards under another rule, since a board that was quick to search may become slow.

A *rung* is a case that must solve a large board within a budget of enqueues, such as 5x5 within 50,000. It shows that
a part's search is better than the one before. This module also sets each rung's new budget.
"""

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
        _resize_part(rubric, rule, part, resized)
    return resized


def _resize_part(rubric: Rubric, rule: Rule, part: int, resized: Resized) -> None:
    search = search_of(part, rubric.assignment)
    cases = [case for case in game_cases(rubric).values() if rubric.part_of[case.id] == part]
    rungs_first = sorted(cases, key=lambda case: not case.enqueues)
    taken: set[Size] = set()  # the large boards that the part has so far
    for case in rungs_first:
        changes = {}
        for size in (*case.sizes, *case.python_sizes):
            if case.enqueues:
                tried_first = _boards_needed_by(case, rubric) - {size}
                new = _board_for_a_rung(size, rule, search, taken | tried_first)
            else:
                new = _moved_with_a_need(case, size, resized) or _board_for_a_case(case, size, rule, search, taken)
            if new is None:
                if case.id not in resized.dropped:
                    resized.dropped.append(case.id)
                continue
            if new != size:
                changes[size] = new
            if case.limit != "small":
                taken.add(new)
        resized.sizes[case.id] = changes


def _boards_needed_by(case: GameCase, rubric: Rubric) -> set[Size]:
    """The old boards of the cases that must pass before this one runs."""
    boards: set[Size] = set()
    for need in case.needs:
        boards.update(game_cases(rubric)[need].sizes)
    return boards


def _moved_with_a_need(case: GameCase, size: Size, resized: Resized) -> Size | None:
    """A run that follows a rung on the same board moves with it."""
    for need in case.needs:
        changes = resized.sizes.get(need, {})
        if size in changes:
            return changes[size]
    return None


def _board_for_a_rung(size: Size, rule: Rule, search: Search, taken: set[Size]) -> Size | None:
    """The most alike board that costs about as much as the old one did or, failing that, the cheapest that will do."""

    def will_do(board: Size) -> bool:
        if board in taken:
            return False
        gain = enqueues(board, rule, CRUDER[search]) / enqueues(board, rule, search)
        return gain >= _CLEAR_GAIN or search == "exhaustive"

    about_as_dear = _A_LITTLE_DEARER * enqueues(size, ORIGINAL, search) + 100
    for board in sizes_near(size, rule, search, about_as_dear):
        if will_do(board):
            return board
    dearer = [board for board in sizes_near(size, rule, search, _DEAREST_RUNG) if will_do(board)]
    return min(dearer, key=lambda board: enqueues(board, rule, search), default=None)


def _board_for_a_case(case: GameCase, size: Size, rule: Rule, search: Search, taken: set[Size]) -> Size:
    """The same board if it is still quick enough and has a usable number of solutions, or else the most alike."""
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
    """A rung's new budget, given how many enqueues the new reference was `measured` to make.

    It leaves as much room above the reference as the old budget did. If the old one was too little for the search of
    the part before, so is the new one.
    """
    before = case.enqueues or 0
    old_size = case.sizes[0]
    room = before / enqueues(old_size, ORIGINAL, search)
    allowed = min(room * measured, before)
    if before < enqueues(old_size, ORIGINAL, CRUDER[search]):
        allowed = min(allowed, enqueues(size, rule, CRUDER[search]) / 2)
    allowed = max(allowed, _LEAST_ROOM * measured)
    return _rounded_up_to_two_figures(allowed)


def _rounded_up_to_two_figures(number: float) -> int:
    """For example, 43,007 becomes 44,000."""
    digits = len(str(int(number)))
    step = int(10 ** max(0, digits - 2))
    return math.ceil(round(number) / step) * step
