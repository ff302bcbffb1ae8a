"""Chooses which states to try on a size: all of them if it is small, and a sample if not.

A *state* is the moves that a board has been given so far, such as "TF". It may be empty, or fill the board.
"""

import random
from collections.abc import Callable, Sequence
from functools import lru_cache
from itertools import product

from grader.lightsout import oracle
from grader.lightsout.context import GameContext
from grader.lightsout.observe.boards import rule_of, size_in_move_order
from grader.lightsout.observe.subject import scrambled
from grader.lightsout.rule import Rule
from grader.lightsout.size import Size

States = Callable[[Size], Sequence[str]]
"""Gives the states to try on a size."""


def many_states(context: GameContext) -> States:
    """For isSuccessful, whose mistakes may show on only a few boards."""
    subject = context.subject
    seed = context.work.seed
    return lambda size: _states(size_in_move_order(subject, size), rule_of(subject), seed, every_up_to=9, thorough=True)


def some_states(context: GameContext) -> States:
    subject = context.subject
    seed = context.work.seed
    return lambda size: _states(
        size_in_move_order(subject, size), rule_of(subject), seed, every_up_to=4, thorough=False
    )


@lru_cache(maxsize=512)
def _states(size: Size, rule: Rule, seed: int, every_up_to: int, thorough: bool) -> Sequence[str]:
    """Shortest first. `every_up_to` is the most cells for which every state is tried."""
    if size.cells <= every_up_to:
        return _every_state(size)
    return sorted(_sample(size, rule, seed, thorough), key=lambda moves: (len(moves), moves))


def _every_state(size: Size) -> list[str]:
    states = []
    for length in range(size.cells + 1):
        for moves in product("FT", repeat=length):
            states.append("".join(moves))
    return states


def _sample(size: Size, rule: Rule, seed: int, thorough: bool) -> set[str]:
    """It has a state of every length and, if thorough, boards that only just fail."""
    solutions = list(oracle.solutions(size, rule))
    most_solutions = 8 if thorough else 1
    working = random.Random(f"{size} {seed}").sample(solutions, min(len(solutions), most_solutions))
    solution = working[0]
    states = set(working)
    for length in range(size.cells + 1):
        if length % 2 == 1:
            states.add(scrambled(size, seed)[:length])
        if length % 2 == 0 or thorough:
            states.add(solution[:length])
    if thorough:
        for salt in range(8):
            states.add(scrambled(size, (seed, salt)))
        states |= _near_misses(size, rule, solution)
    return states


def _near_misses(size: Size, rule: Rule, solution: str) -> set[str]:
    """Boards with one wrong press, and boards that leave just one light off."""
    boards = set()
    for cell in range(size.cells):
        boards.add(oracle.flip(solution, cell))
        all_lights_but_one = oracle.flip("T" * size.cells, cell)
        if presses := oracle.one_way_to_light(size, all_lights_but_one, rule):
            boards.add(presses)
    return boards
