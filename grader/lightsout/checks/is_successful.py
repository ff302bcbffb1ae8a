"""isSuccessful."""

from collections.abc import Iterator
from typing import Literal

from grader.lightsout.calls import ask, play
from grader.lightsout.checks.common import given, holds, needs_is_ready_first, primed, unless_one_sided
from grader.lightsout.context import GameContext, check
from grader.lightsout.keys import SOLUTION
from grader.lightsout.observe.boards import completions, winning_moves
from grader.lightsout.positions import try_positions
from grader.lightsout.size import Size
from grader.lightsout.states import many_states, some_states
from grader.message import say
from grader.model.record import Outcome
from grader.model.script import Step, Trial

BoardKind = Literal["working", "failing", "unfinished"]


def _answers_rightly(context: GameContext, *kinds: BoardKind) -> Outcome:
    subject = context.subject

    def property(size: Size, moves: str) -> Iterator[Trial]:
        works = moves in winning_moves(subject, size)
        kind = "working" if works else "failing"
        if len(moves) < size.cells:
            kind = "unfinished"
        if kind not in kinds:
            return
        if kinds == ("working",):  # the one case that pays for needing isReady first
            yield given("a", size, moves), Step(ask("a", "isSuccessful"), works)
        else:
            yield *primed(subject, "a", size, moves), Step(ask("a", "isSuccessful"), works)

    outcome = try_positions(context, property, many_states(context))
    if not outcome.passed and kinds == ("working",) and needs_is_ready_first(subject):
        outcome.evidence.append(say("needs-is-ready-first"))
        outcome.explained = True
    return unless_one_sided(context, outcome, "isSuccessful", "working" not in kinds)


@check(SOLUTION, "sizes")
def accepts_solutions(context: GameContext) -> Outcome:
    return _answers_rightly(context, "working")


@check(SOLUTION, "sizes")
def rejects_failures(context: GameContext) -> Outcome:
    return _answers_rightly(context, "failing")


@check(SOLUTION, "sizes")
def rejects_unfinished(context: GameContext) -> Outcome:
    return _answers_rightly(context, "unfinished")


@check(SOLUTION, "sizes")
def judges_full_boards(context: GameContext) -> Outcome:
    return _answers_rightly(context, "working", "failing")


@check(SOLUTION, "sizes")
def successful_twice(context: GameContext) -> Outcome:
    """Asking changes neither the next answer nor the board."""
    subject = context.subject

    def property(size: Size, moves: str) -> Iterator[Trial]:
        works = moves in winning_moves(subject, size)
        asked = *primed(subject, "a", size, moves), Step(ask("a", "isSuccessful"), works, given=True)
        yield *asked, Step(ask("a", "isSuccessful"), works), holds("a", size, moves, quick=True)
        endings = completions(subject, size, moves)
        if endings and not works:
            whole = endings[0]
            accepts_it = given("b", size, whole), Step(ask("b", "isSuccessful"), True, given=True)
            yield (
                *accepts_it,
                *asked,
                Step(play("a", whole[len(moves) :]), given=True),
                Step(ask("a", "isSuccessful"), True),
            )

    outcome = unless_one_sided(context, try_positions(context, property, some_states(context)), "isSuccessful", True)
    return unless_one_sided(context, outcome, "isSuccessful", False)
