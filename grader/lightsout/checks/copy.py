"""Checks the copy constructor: a copy holds what the original does, and neither changes with the other."""

from collections.abc import Iterator

from grader.lightsout import oracle
from grader.lightsout.calls import copy_of, play
from grader.lightsout.checks.common import given, holds, samples, unless_idle, unless_inert
from grader.lightsout.context import GameContext, check
from grader.lightsout.keys import SOLUTION
from grader.lightsout.observe.compare_with_twin import ending
from grader.lightsout.positions import try_positions
from grader.lightsout.size import Size
from grader.lightsout.states import some_states
from grader.lightsout.trials import ever_passes
from grader.message import say
from grader.model.record import Outcome
from grader.model.script import Step, Trial
from grader.model.symptom import Symptom


def _same_at_first(size: Size, moves: str) -> Iterator[Trial]:
    yield given("a", size, moves), Step(copy_of("b", "a")), holds("b", size, moves)


def _unless_empty(context: GameContext, outcome: Outcome) -> Outcome:
    """Takes back a pass if the copy takes nothing from the original.

    Such a copy would be right for an empty board, and would share no data either.
    """
    trials: list[Trial] = []
    for size, board in samples(context.rule):
        for moves in (board[0], board):
            trials.append((given("a", size, moves), Step(copy_of("b", "a")), holds("b", size, moves, quick=True)))
    outcome = unless_inert(context, outcome)
    return unless_idle(context, outcome, lambda: ever_passes(context.subject, trials), say("copy-is-empty"))


@check(SOLUTION, "sizes")
def copies_unfinished(context: GameContext) -> Outcome:
    def trials_for(size: Size, moves: str) -> Iterator[Trial]:
        if len(moves) < size.cells:
            yield from _same_at_first(size, moves)

    return _unless_empty(context, try_positions(context, trials_for, some_states(context)))


@check(SOLUTION, "sizes")
def copies_full(context: GameContext) -> Outcome:
    def trials_for(size: Size, moves: str) -> Iterator[Trial]:
        if len(moves) == size.cells:
            yield given("a", size, moves), Step(copy_of("b", "a")), holds("b", size, moves), holds("a", size, moves)

    return _unless_empty(context, try_positions(context, trials_for, some_states(context)))


def _independent(context: GameContext, watched: str, changed: str) -> Outcome:
    """Fills the original, a, and its copy, b, with opposite moves. The `watched` one must keep its own."""

    def trials_for(size: Size, moves: str) -> Iterator[Trial]:
        rest = ending(context.subject, size, moves)
        if rest:
            yield (
                given("a", size, moves),
                Step(copy_of("b", "a")),
                Step(play(watched, rest)),
                Step(play(changed, oracle.opposite(rest))),
                holds(watched, size, moves + rest),
            )

    outcome = try_positions(context, trials_for, some_states(context), basic=_same_at_first)
    if outcome.verdict == "failed":
        outcome.evidence.insert(0, say("copy-shares-data"))
        outcome.symptom = Symptom.SHALLOW_COPY
        outcome.signs.append("shallow-copy")
    return _unless_empty(context, outcome)


@check(SOLUTION, "sizes")
def original_ignores_copy(context: GameContext) -> Outcome:
    return _independent(context, watched="a", changed="b")


@check(SOLUTION, "sizes")
def copy_ignores_original(context: GameContext) -> Outcome:
    return _independent(context, watched="b", changed="a")
