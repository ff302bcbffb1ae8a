"""Checks isSuccessful: it is true for a full board that turns every light on, and for no other."""

from collections.abc import Iterator
from typing import Literal

from grader.lightsout.calls import ask, play
from grader.lightsout.checks.common import given, given_for_is_successful, holds, needs_is_ready_first, unless_one_sided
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


def _kind_of(size: Size, moves: str, works: bool) -> BoardKind:
    if len(moves) < size.cells:
        return "unfinished"
    if works:
        return "working"
    return "failing"


def _answers_rightly(context: GameContext, *kinds: BoardKind) -> Outcome:
    subject = context.subject
    # If isSuccessful works only after isReady, just one case pays for that.
    pays_for_needing_is_ready = kinds == ("working",)

    def trials_for(size: Size, moves: str) -> Iterator[Trial]:
        works = moves in winning_moves(subject, size)
        if _kind_of(size, moves, works) not in kinds:
            return
        question = Step(ask("a", "isSuccessful"), works)
        if pays_for_needing_is_ready:
            yield given("a", size, moves), question
        else:
            yield *given_for_is_successful(subject, "a", size, moves), question

    outcome = try_positions(context, trials_for, many_states(context))
    if not outcome.passed and pays_for_needing_is_ready and needs_is_ready_first(subject):
        outcome.evidence.append(say("needs-is-ready-first"))
        outcome.explained = True
    return unless_one_sided(context, outcome, "isSuccessful", answer="working" not in kinds)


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

    def trials_for(size: Size, moves: str) -> Iterator[Trial]:
        works = moves in winning_moves(subject, size)
        asked = *given_for_is_successful(subject, "a", size, moves), Step(ask("a", "isSuccessful"), works, given=True)
        yield *asked, Step(ask("a", "isSuccessful"), works), holds("a", size, moves, quick=True)
        endings = completions(subject, size, moves)
        if endings and not works:
            # Asking early must not keep the board from being accepted once it is full.
            whole = endings[0]
            accepts_it = given("b", size, whole), Step(ask("b", "isSuccessful"), True, given=True)
            yield (
                *accepts_it,
                *asked,
                Step(play("a", whole[len(moves) :]), given=True),
                Step(ask("a", "isSuccessful"), True),
            )

    outcome = try_positions(context, trials_for, some_states(context))
    outcome = unless_one_sided(context, outcome, "isSuccessful", answer=True)
    return unless_one_sided(context, outcome, "isSuccessful", answer=False)
