"""equals. Every pair is tried both ways round."""

from collections.abc import Iterator

from grader.lightsout import oracle
from grader.lightsout.calls import equals, equals_value
from grader.lightsout.checks.common import given, holds, samples, spoiler_of_samples, unless_one_sided
from grader.lightsout.context import GameContext, check
from grader.lightsout.keys import SOLUTION
from grader.lightsout.observe.boards import winning_moves
from grader.lightsout.positions import Position, judge_trials, try_positions
from grader.lightsout.size import Size
from grader.lightsout.states import some_states
from grader.model.calls import Other, Value
from grader.model.record import Outcome
from grader.model.script import Step, Trial

_WATCHED_UP_TO = 4


def _both_ways(a: Position, b: Position, equal: bool) -> Iterator[Trial]:
    """Each way has boards of its own, in case comparing changes them."""
    yield given("a", *a), given("b", *b), Step(equals("a", "b"), equal)
    if a != b:
        yield given("a", *b), given("b", *a), Step(equals("a", "b"), equal)


def _changes_neither(a: Position, b: Position) -> Trial:
    """One case alone asks this, so that it is paid for once."""
    compared = given("a", *a), given("b", *b), Step(equals("a", "b"), a == b, given=True)
    return *compared, Step(equals("a", "b"), a == b), holds("a", *a), holds("b", *b)


@check(SOLUTION, "sizes")
def equal_when_same(context: GameContext) -> Outcome:
    def property(size: Size, moves: str) -> Iterator[Trial]:
        yield from _both_ways((size, moves), (size, moves), True)
        yield given("a", size, moves), Step(equals("a", "a"), True)

    return unless_one_sided(context, try_positions(context, property, some_states(context)), "equals", False)


@check(SOLUTION, "sizes")
def unequal_values(context: GameContext) -> Outcome:
    def property(size: Size, moves: str) -> Iterator[Trial]:
        if not moves:
            return
        cells = range(size.cells) if len(moves) == size.cells else sorted({0, len(moves) - 1})
        others = [oracle.flip(moves, cell) for cell in cells]
        # Two solutions light the same lights, yet they are different boards.
        working = winning_moves(context.subject, size)
        if moves in working:
            others += [other for other in working[:4] if other != moves]
        for other in others:
            yield from _both_ways((size, moves), (size, other), False)
        if size.cells <= _WATCHED_UP_TO:
            for other in (moves, others[0], moves[:-1]):
                yield _changes_neither((size, moves), (size, other))

    return unless_one_sided(context, try_positions(context, property, some_states(context)), "equals", True)


@check(SOLUTION, "sizes")
def unequal_progress(context: GameContext) -> Outcome:
    def property(size: Size, moves: str) -> Iterator[Trial]:
        for more in dict.fromkeys(("F", "T", "F" * size.width, "F" * size.height)):
            if len(moves + more) <= size.cells:
                yield from _both_ways((size, moves), (size, moves + more), False)

    return unless_one_sided(context, try_positions(context, property, some_states(context)), "equals", True)


@check(SOLUTION, "sizes")
def unequal_sizes(context: GameContext) -> Outcome:
    def property(size: Size, moves: str) -> Iterator[Trial]:
        width, height = size
        for other in dict.fromkeys((Size(width + 1, height), Size(width, height + 1), size.turned)):
            if other != size:
                yield from _both_ways((size, moves), (other, moves), False)
                if len(moves) == size.cells:
                    yield from _both_ways((size, moves), (other, moves.ljust(other.cells, "F")), False)

    outcome = try_positions(context, property, lambda size: ["", "T", "F" * size.cells, "T" * size.cells])
    return unless_one_sided(context, outcome, "equals", True)


def _unequal_to(context: GameContext, *others: Value) -> Outcome:
    trials: list[Trial] = []
    boards = [(Size(3, 1), "FTF")] if spoiler_of_samples(context.subject) else samples(context.rule)
    for size, board in boards:
        for moves in ("", board):
            trials += [(given("a", size, moves), Step(equals_value("a", other), False)) for other in others]
    return unless_one_sided(context, judge_trials(context, trials), "equals", True)


@check(SOLUTION)
def unequal_to_null(context: GameContext) -> Outcome:
    return _unequal_to(context, Other.NULL)


@check(SOLUTION)
def unequal_to_other_types(context: GameContext) -> Outcome:
    return _unequal_to(context, "text", Other.ANY_OBJECT)
