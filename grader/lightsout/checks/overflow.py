"""Checks setNext on a board that is already full: it prints a message, returns, and changes nothing."""

import re
from collections.abc import Iterator

from grader.judge import explain
from grader.judge.check import blocked, failed, passed
from grader.lightsout import oracle
from grader.lightsout.board_faults import storage_fault
from grader.lightsout.calls import new, play
from grader.lightsout.checks.common import given, holds, unless_inert
from grader.lightsout.context import GameContext, check
from grader.lightsout.keys import SOLUTION
from grader.lightsout.observe.boards import winning_moves
from grader.lightsout.observe.subject import GameSubject, scrambled
from grader.lightsout.positions import try_positions
from grader.lightsout.size import Size
from grader.lightsout.states import some_states
from grader.message import say
from grader.model.record import Outcome
from grader.model.script import Step, Trial
from grader.sandbox.reply import Reply

_VALUE_OR_SPACE = re.compile(r"(?i)\d+|true|false|\s")


def _lines(reply: Reply) -> set[str]:
    """The lines printed, without their values, so that a debug print such as "set 3 true" is the same on every call."""
    return {_VALUE_OR_SPACE.sub("", line) for line in reply.printed.split("\n") if line.strip()}


def _missing_message(subject: GameSubject, size: Size) -> Outcome | None:
    """A failure, unless one move too many prints some line that the legal moves did not."""
    for board, extra in ((scrambled(size), "T"), (winning_moves(subject, size)[0], "F")):
        steps = [new("a", size, board), play("a", extra)]
        legal, overflow = subject.run_all([steps])[0]
        if legal.ok and _lines(overflow) - _lines(legal):
            continue
        if not overflow.ok:
            outcome = explain.trouble(subject, "setNext", overflow)
        elif _lines(overflow):
            outcome = failed(say("overflow-same-text", size=str(size)))
        else:
            outcome = failed(say("overflow-silent", size=str(size)))
        outcome.wrong_on = size
        return explain.with_code(outcome, subject, steps)
    return None


@check(SOLUTION, "sizes")
def overflow_message(context: GameContext) -> Outcome:
    right_on = []
    spoilers = []
    for size in context.sizes():
        outcome = _missing_message(context.subject, size)
        if outcome is None:
            right_on.append(size)
        elif fault := storage_fault(context.subject, size):
            spoilers = fault.suspects
        else:
            return outcome
    if not right_on:
        return blocked(*spoilers)
    return unless_inert(context, passed(right_on=right_on))


@check(SOLUTION, "sizes")
def overflow_returns(context: GameContext) -> Outcome:
    def trials_for(size: Size, moves: str) -> Iterator[Trial]:
        if len(moves) == size.cells:
            yield given("a", size, moves), Step(play("a", "T")), Step(play("a", "F" * size.width))

    return unless_inert(context, try_positions(context, trials_for, some_states(context)))


@check(SOLUTION, "sizes")
def overflow_ignored(context: GameContext) -> Outcome:
    def trials_for(size: Size, moves: str) -> Iterator[Trial]:
        if len(moves) == size.cells:
            for extra in ("T", "F", oracle.opposite(moves)):
                too_many = Step(play("a", extra), given=True, may_throw=True)
                yield given("a", size, moves), too_many, holds("a", size, moves)

    return unless_inert(context, try_positions(context, trials_for, some_states(context)))
