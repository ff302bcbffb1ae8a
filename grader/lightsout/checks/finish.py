"""Checks finish. It is called only where the team's own stillPossible first forces a move, by allowing just one."""

from collections.abc import Iterator, Sequence
from typing import Literal

from grader.judge.check import blocked, passed
from grader.judge.subject import remembered
from grader.lightsout.board_faults import storage_fault
from grader.lightsout.calls import ask
from grader.lightsout.checks.common import given, holds, unless_idle, unless_inert
from grader.lightsout.context import GameContext, check
from grader.lightsout.keys import SOLUTION
from grader.lightsout.observe.boards import completions
from grader.lightsout.observe.subject import GameSubject
from grader.lightsout.observe.walk import walk
from grader.lightsout.positions import try_positions
from grader.lightsout.size import Size
from grader.lightsout.trials import count_failures, ever_passes
from grader.message import say
from grader.model.record import Outcome
from grader.model.script import Step, Trial
from grader.model.symptom import Symptom

Aspect = Literal["works", "fails", "completes"]
"""What is asked of finish: true where a solution lies ahead, false at a dead end, or to fill in that solution."""
_ASPECTS: tuple[Aspect, ...] = ("works", "fails", "completes")
_SIZES = (Size(2, 2), Size(3, 2), Size(3, 3), Size(3, 4))


def _forced(subject: GameSubject, size: Size) -> list[str]:
    """Each prefix at which a move is first forced, with that move on the end."""
    forced = []
    for moves, answers in walk(subject, size, until_forced=True).items():
        if answers.clear and len(answers.allowed) == 1:
            forced.append(moves + answers.allowed)
    return forced


def _trials(subject: GameSubject, size: Size, moves: str, aspect: Aspect, after: bool) -> Iterator[Trial]:
    """`after` is whether the forced move, the last of `moves`, is made before finish is called."""
    working = completions(subject, size, moves)
    if len(working) > 1:  # there is no one right way to go on
        return
    played = moves if after else moves[:-1]
    if len(played) == size.cells:  # there is nothing left to do
        return
    start = given("a", size, played)
    if not working:
        if aspect == "fails":
            yield start, Step(ask("a", "finish"), False)
    elif aspect == "works":
        yield start, Step(ask("a", "finish"), True)
    elif aspect == "completes":
        yield start, Step(ask("a", "finish"), True, given=True), holds("a", size, working[0], quick=True)


def _all_trials(subject: GameSubject, sizes: Sequence[Size], aspects: Sequence[Aspect], after: bool) -> list[Trial]:
    trials: list[Trial] = []
    for size in sizes:
        for moves in _forced(subject, size):
            for aspect in aspects:
                trials += _trials(subject, size, moves, aspect, after)
    return trials


@remembered
def _called_after_the_move(subject: GameSubject) -> bool:
    """Teams call finish just before or just after setting the forced value. It is judged the way it does best."""

    def share_wrong(after: bool) -> float:
        trials = _all_trials(subject, _SIZES, _ASPECTS, after)
        if not trials:
            return 1
        return count_failures(subject, trials) / len(trials)

    wrong_before = share_wrong(after=False)
    if wrong_before == 0:
        return False
    return share_wrong(after=True) < wrong_before


def _finishes(context: GameContext, *aspects: Aspect) -> Outcome:
    subject = context.subject
    after = _called_after_the_move(subject)
    if not _all_trials(subject, context.sizes(), aspects, after):
        return _nothing_to_try(context, after)

    def trials_for(size: Size, moves: str) -> Iterator[Trial]:
        for aspect in aspects:
            yield from _trials(subject, size, moves, aspect, after)

    def also_answers_otherwise() -> bool:
        opposite: Aspect = "works" if aspects == ("fails",) else "fails"
        trials = _all_trials(subject, _SIZES, [opposite], after)
        return not trials or ever_passes(subject, trials)

    outcome = try_positions(context, trials_for, lambda size: _forced(subject, size), any_moves=False)
    if aspects == ("completes",):  # filling the board rightly cannot be done by a constant answer
        return outcome
    return unless_idle(context, outcome, also_answers_otherwise, say("finish-constant"), Symptom.SAME_ANSWER_ALWAYS)


def _nothing_to_try(context: GameContext, after: bool) -> Outcome:
    """The outcome where the case's sizes give no trials, so that finish is judged on other sizes.

    A stillPossible that looks far ahead leaves no dead end to try, and on one row it may force nothing.
    """
    subject = context.subject
    elsewhere = _all_trials(subject, _SIZES, ["works"], after)
    if elsewhere and ever_passes(subject, elsewhere):
        return passed(say("nothing-forced-here"))
    if fault := storage_fault(subject, _SIZES[0]):
        return blocked(*fault.suspects)
    if elsewhere:
        return blocked("finish")
    return blocked("stillPossible")


@check(SOLUTION, "sizes")
def finish_finds_solutions(context: GameContext) -> Outcome:
    return _finishes(context, "works")


@check(SOLUTION, "sizes")
def finish_rejects_dead_ends(context: GameContext) -> Outcome:
    return _finishes(context, "fails")


@check(SOLUTION, "sizes")
def finish_completes_the_object(context: GameContext) -> Outcome:
    return unless_inert(context, _finishes(context, "completes"))


@check(SOLUTION, "sizes")
def finish_answers(context: GameContext) -> Outcome:
    return _finishes(context, "works", "fails")
