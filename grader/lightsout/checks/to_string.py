"""Checks toString: it shows each cell, in any symbols, and leaves the board as it was."""

from collections.abc import Iterator

from grader.lightsout import oracle
from grader.lightsout.calls import ask, play
from grader.lightsout.checks.common import given, samples, shows, unless_idle
from grader.lightsout.context import GameContext, check
from grader.lightsout.keys import SOLUTION
from grader.lightsout.observe.boards import template
from grader.lightsout.observe.subject import scrambled
from grader.lightsout.positions import try_positions
from grader.lightsout.size import Size
from grader.lightsout.states import some_states
from grader.message import say
from grader.model.record import Outcome
from grader.model.script import Step, Trial


@check(SOLUTION, "sizes")
def shows_cells(context: GameContext) -> Outcome:
    def trials_for(size: Size, moves: str) -> Iterator[Trial]:
        if len(moves) == size.cells:
            shows_it = shows("a", size, moves)  # asked twice, in case the first call spoils the second
            yield given("a", size, moves), shows_it, shows_it

    def states(size: Size) -> list[str]:
        one_press_each = [oracle.flip("F" * size.cells, cell) for cell in range(size.cells)]
        return [scrambled(size), *one_press_each]

    return try_positions(context, trials_for, states)


@check(SOLUTION, "sizes")
def shows_unfinished(context: GameContext) -> Outcome:
    """What it shows is free, but it must return, and leave the board as it was."""

    def trials_for(size: Size, moves: str) -> Iterator[Trial]:
        if len(moves) < size.cells:
            yield given("a", size, moves), Step(ask("a", "toString"))
            yield _stays_unready(size, moves)
            yield _can_still_be_filled(size, moves)

    def shows_some_board() -> bool:
        return any(template(context.subject, size) for size, _ in samples(context.rule))

    outcome = try_positions(context, trials_for, some_states(context))
    return unless_idle(context, outcome, shows_some_board, say("text-shows-no-board"))


def _stays_unready(size: Size, moves: str) -> Trial:
    return (
        given("a", size, moves),
        Step(ask("a", "isReady"), False, given=True),
        Step(ask("a", "toString")),
        Step(ask("a", "isReady"), False),
    )


def _can_still_be_filled(size: Size, moves: str) -> Trial:
    """Board a is asked for its text early, and then filled. Board b shows that all is well without the early call."""
    rest = scrambled(size)[len(moves) :]
    full = moves + rest
    return (
        given("b", size, full),
        shows("b", size, full)._replace(given=True),
        given("a", size, moves),
        Step(ask("a", "toString"), given=True),
        Step(play("a", rest), given=True),
        shows("a", size, full),
    )
