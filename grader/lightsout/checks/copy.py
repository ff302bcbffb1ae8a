"""The copy constructor."""

from collections.abc import Iterator

from grader.lightsout import oracle
from grader.lightsout.checks.common import SAMPLES, given, holds, unless_idle, unless_inert
from grader.lightsout.context import Context, check
from grader.lightsout.observe.compare_with_twin import ending
from grader.lightsout.search import search
from grader.lightsout.states import some_states
from grader.lightsout.trials import ever_passes
from grader.message import say
from grader.model.assignment import SOLUTION
from grader.model.record import Outcome
from grader.model.size import Size
from grader.model.steps import Step, Trial


def _same_at_first(size: Size, moves: str) -> Iterator[Trial]:
    yield given("a", size, moves), Step("copy b a"), holds("b", size, moves)


def _unless_empty(context: Context, outcome: Outcome) -> Outcome:
    """A copy that takes nothing from the original is right of an empty board, and shares nothing either."""
    trials: list[Trial] = []
    for size, board in SAMPLES:
        for moves in (board[:1], board):
            trials.append((given("a", size, moves), Step("copy b a"), holds("b", size, moves, "matches")))
    outcome = unless_inert(context, outcome)
    return unless_idle(context, outcome, lambda: ever_passes(context.subject, trials), say("copy-is-empty"))


@check(SOLUTION, "sizes")
def copies_unfinished(context: Context) -> Outcome:
    def property(size: Size, moves: str) -> Iterator[Trial]:
        if len(moves) < size.cells:
            yield from _same_at_first(size, moves)

    return _unless_empty(context, search(context, property, some_states(context)))


@check(SOLUTION, "sizes")
def copies_full(context: Context) -> Outcome:
    def property(size: Size, moves: str) -> Iterator[Trial]:
        if len(moves) == size.cells:
            yield given("a", size, moves), Step("copy b a"), holds("b", size, moves), holds("a", size, moves)

    return _unless_empty(context, search(context, property, some_states(context)))


def _independent(context: Context, watched: str, changed: str) -> Outcome:
    def property(size: Size, moves: str) -> Iterator[Trial]:
        if rest := ending(context.subject, size, moves):
            changes = Step(f"set {watched} {rest}"), Step(f"set {changed} {oracle.opposite(rest)}")
            yield given("a", size, moves), Step("copy b a"), *changes, holds(watched, size, moves + rest)

    outcome = search(context, property, some_states(context), basic=_same_at_first)
    if outcome.verdict == "failed":
        outcome.evidence.append(say("copy-shares-data"))
    return _unless_empty(context, outcome)


@check(SOLUTION, "sizes")
def original_ignores_copy(context: Context) -> Outcome:
    return _independent(context, watched="a", changed="b")


@check(SOLUTION, "sizes")
def copy_ignores_original(context: Context) -> Outcome:
    return _independent(context, watched="b", changed="a")
