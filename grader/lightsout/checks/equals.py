"""Checks equals. Every pair of boards is tried both ways round."""

from collections.abc import Iterator

from grader.judge.check import blocked
from grader.lightsout import oracle
from grader.lightsout.board_faults import loses_a_value, storage_fault
from grader.lightsout.calls import equals, equals_value
from grader.lightsout.checks.common import given, holds, samples, spoiler_of_samples, unless_one_sided
from grader.lightsout.context import GameContext, check
from grader.lightsout.keys import SOLUTION
from grader.lightsout.observe.boards import winning_moves
from grader.lightsout.positions import Position, judge_trials, try_positions
from grader.lightsout.size import Size
from grader.lightsout.states import some_states
from grader.model.record import Outcome
from grader.model.script import Step, Trial
from grader.model.values import Other, Value

_MOST_CELLS_WATCHED = 4
"""On boards up to this size, we also check that equals changes neither of them."""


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
    def trials_for(size: Size, moves: str) -> Iterator[Trial]:
        yield from _both_ways(Position(size, moves), Position(size, moves), True)
        yield given("a", size, moves), Step(equals("a", "a"), True)

    outcome = try_positions(context, trials_for, some_states(context))
    return unless_one_sided(context, outcome, "equals", answer=False)


def _cells_to_flip(size: Size, moves: str) -> list[int]:
    """Every cell of a full board. Of an unfinished one, the first and the last that were played."""
    if len(moves) == size.cells:
        return list(range(size.cells))
    return sorted({0, len(moves) - 1})


@check(SOLUTION, "sizes")
def unequal_values(context: GameContext) -> Outcome:
    def trials_for(size: Size, moves: str) -> Iterator[Trial]:
        if not moves:
            return
        others = [oracle.flip(moves, cell) for cell in _cells_to_flip(size, moves)]
        # Two solutions light the same lights, yet they are different boards.
        working = winning_moves(context.subject, size)
        if moves in working:
            others += [other for other in working[:4] if other != moves]
        for other in others:
            yield from _both_ways(Position(size, moves), Position(size, other), False)
        if size.cells <= _MOST_CELLS_WATCHED:
            for other in (moves, others[0], moves[:-1]):
                yield _changes_neither(Position(size, moves), Position(size, other))

    outcome = try_positions(context, trials_for, some_states(context))
    # Where boards with different moves hold the same data, only a faulty equals could have told them apart.
    if outcome.passed and all(loses_a_value(context.subject, size) for size in context.sizes()):
        if fault := storage_fault(context.subject, context.sizes()[0]):
            return blocked(*fault.suspects)
    return unless_one_sided(context, outcome, "equals", answer=True)


@check(SOLUTION, "sizes")
def unequal_progress(context: GameContext) -> Outcome:
    """A board is not equal to one that has had the same moves and then some more."""

    def trials_for(size: Size, moves: str) -> Iterator[Trial]:
        for more in dict.fromkeys(("F", "T", "F" * size.width, "F" * size.height)):
            if len(moves + more) <= size.cells:
                yield from _both_ways(Position(size, moves), Position(size, moves + more), False)

    outcome = try_positions(context, trials_for, some_states(context))
    return unless_one_sided(context, outcome, "equals", answer=True)


@check(SOLUTION, "sizes")
def unequal_sizes(context: GameContext) -> Outcome:
    def trials_for(size: Size, moves: str) -> Iterator[Trial]:
        width, height = size
        for other in dict.fromkeys((Size(width + 1, height), Size(width, height + 1), size.turned)):
            if other != size:
                yield from _both_ways(Position(size, moves), Position(other, moves), False)
                if len(moves) == size.cells:
                    yield from _both_ways(Position(size, moves), Position(other, moves.ljust(other.cells, "F")), False)

    def states(size: Size) -> list[str]:
        return ["", "T", "F" * size.cells, "T" * size.cells]

    outcome = try_positions(context, trials_for, states)
    return unless_one_sided(context, outcome, "equals", answer=True)


def _unequal_to(context: GameContext, *others: Value) -> Outcome:
    if spoiler_of_samples(context.subject):
        boards = [Position(Size(3, 1), "FTF")]  # a single row may work where no larger board does
    else:
        boards = samples(context.rule)
    trials: list[Trial] = []
    for size, board in boards:
        for moves in ("", board):
            for other in others:
                trials.append((given("a", size, moves), Step(equals_value("a", other), False)))
    return unless_one_sided(context, judge_trials(context, trials), "equals", answer=True)


@check(SOLUTION)
def unequal_to_null(context: GameContext) -> Outcome:
    return _unequal_to(context, Other.NULL)


@check(SOLUTION)
def unequal_to_other_types(context: GameContext) -> Outcome:
    return _unequal_to(context, "text", Other.ANY_OBJECT)
