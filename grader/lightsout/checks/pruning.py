"""Checks stillPossible: it never rules out a solution, it rules out something, and asking it changes nothing.

How early it prunes is marked only by the cases on large boards.
"""

from collections.abc import Iterator, Sequence
from math import ceil

from grader.lightsout.calls import still_possible
from grader.lightsout.checks.common import given, holds, unless_idle, unless_inert
from grader.lightsout.context import GameContext, check
from grader.lightsout.keys import SOLUTION
from grader.lightsout.observe.boards import winning_moves
from grader.lightsout.observe.subject import GameSubject
from grader.lightsout.observe.walk import walk
from grader.lightsout.positions import try_positions
from grader.lightsout.size import Size
from grader.message import say
from grader.model.record import Outcome
from grader.model.script import Step, Trial
from grader.model.symptom import Symptom

_MOST_SOLUTIONS = 16
_PER_LEVEL = 3


def _prunes(subject: GameSubject) -> bool:
    """Does it ever say yes, and ever say no?"""
    seen = set()
    for size in (Size(2, 2), Size(3, 2), Size(3, 3), Size(3, 4), Size(4, 4)):
        for answers in walk(subject, size).values():
            for reply in answers:
                if isinstance(reply.answer, bool):
                    seen.add(reply.answer)
        if seen == {True, False}:
            return True
    return False


def _unless_constant(context: GameContext, outcome: Outcome) -> Outcome:
    why = say("prunes-nothing-or-all")
    return unless_idle(context, outcome, lambda: _prunes(context.subject), why, Symptom.SAME_ANSWER_ALWAYS)


@check(SOLUTION, "sizes")
def never_prunes_a_solution(context: GameContext) -> Outcome:
    """Shortest prefix first, so the first failure is on moves that it had allowed itself."""

    def states(size: Size) -> list[str]:
        how_many = _MOST_SOLUTIONS if size.cells <= 20 else 2
        boards = winning_moves(context.subject, size)[:how_many]
        prefixes = []
        for length in range(1, size.cells + 1):
            for board in boards:
                prefixes.append(board[:length])
        return list(dict.fromkeys(prefixes))

    def trials_for(size: Size, moves: str) -> Iterator[Trial]:
        yield given("a", size, moves[:-1]), Step(still_possible("a", moves[-1]), True)

    return _unless_constant(context, try_positions(context, trials_for, states, any_moves=False))


@check(SOLUTION, "sizes")
def prunes_something(context: GameContext) -> Outcome:
    """It must also answer, one way or the other, on the dead ends that it lets through."""

    def states(size: Size) -> list[str]:
        unanswered = [moves for moves, answers in walk(context.subject, size).items() if not answers.clear]
        return ["", *unanswered]

    def trials_for(size: Size, moves: str) -> Iterator[Trial]:
        for move in "TF":
            yield given("a", size, moves), Step(still_possible("a", move))

    return _unless_constant(context, try_positions(context, trials_for, states, any_moves=False))


def _allowed(context: GameContext, size: Size) -> Sequence[str]:
    """A few of the prefixes that the team's stillPossible allows, of each length."""
    levels: dict[int, list[str]] = {}
    for moves, answers in walk(context.subject, size).items():
        if answers.clear:
            levels.setdefault(len(moves), []).append(moves)
    few = []
    for level in levels.values():
        stride = ceil(len(level) / _PER_LEVEL)
        few += level[::stride]
    return few or [""]


@check(SOLUTION, "sizes")
def asking_changes_nothing(context: GameContext) -> Outcome:
    def trials_for(size: Size, moves: str) -> Iterator[Trial]:
        for move in "TF":
            yield given("a", size, moves), Step(still_possible("a", move), given=True), holds("a", size, moves)

    outcome = try_positions(context, trials_for, lambda size: _allowed(context, size), any_moves=False)
    return _unless_constant(context, unless_inert(context, outcome))


@check(SOLUTION, "sizes")
def answers_stay_the_same(context: GameContext) -> Outcome:
    """Asked several times about one board, it answers as it did when each question had a new board."""

    def trials_for(size: Size, moves: str) -> Iterator[Trial]:
        first = walk(context.subject, size).get(moves)
        if first is None or not first.clear:
            # There are no answers to compare with, so these steps only set the scene.
            questions = [Step(still_possible("a", move), given=True) for move in "TF"]
            yield given("a", size, moves), *questions
            return
        for order in ("TTF", "FFT"):
            questions = [Step(still_possible("a", move), move in first.allowed) for move in order]
            yield given("a", size, moves), *questions

    outcome = try_positions(context, trials_for, lambda size: _allowed(context, size), any_moves=False)
    return _unless_constant(context, outcome)
