"""Which sequences of moves to try on a size: all of them if it is small, and a sample if not."""

import random
from collections.abc import Callable, Sequence
from functools import lru_cache
from itertools import product

from grader.lightsout import oracle
from grader.lightsout.context import GameContext
from grader.lightsout.observe.boards import grid, rule_of
from grader.lightsout.observe.subject import scrambled
from grader.lightsout.rule import Rule
from grader.lightsout.size import Size

States = Callable[[Size], Sequence[str]]


def many_states(context: GameContext) -> States:
    subject, seed = context.subject, context.work.seed
    return lambda size: _states(grid(subject, size), rule_of(subject), seed, every_up_to=9, thorough=True)


def some_states(context: GameContext) -> States:
    subject, seed = context.subject, context.work.seed
    return lambda size: _states(grid(subject, size), rule_of(subject), seed, every_up_to=4, thorough=False)


@lru_cache(maxsize=512)
def _states(size: Size, rule: Rule, seed: int, every_up_to: int, thorough: bool) -> Sequence[str]:
    """Shortest first. A sample has every fill level and, if thorough, boards that only just fail."""
    levels = range(size.cells + 1)
    if size.cells <= every_up_to:
        return ["".join(moves) for level in levels for moves in product("FT", repeat=level)]
    solutions = list(oracle.solutions(size, rule))
    working = random.Random(f"{size} {seed}").sample(solutions, min(len(solutions), 8 if thorough else 1))
    states = set(working)
    for level in levels:
        board = scrambled(size, seed) if level % 2 else working[0]
        states.add(board[:level])
    if thorough:
        states.update(working[0][:level] for level in levels)
        states.update(scrambled(size, (seed, salt)) for salt in range(8))
        for cell in range(size.cells):
            states.add(oracle.flip(working[0], cell))
            if one_light_off := oracle.one_way_to_light(size, oracle.flip("T" * size.cells, cell), rule):
                states.add(one_light_off)
    return sorted(states, key=lambda moves: (len(moves), moves))
