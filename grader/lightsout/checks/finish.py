"""finish, called only where the team's own stillPossible first forces a move."""

from collections.abc import Iterator
from dataclasses import replace
from typing import Literal

from grader.languages.base import SOLUTION
from grader.lightsout import oracle
from grader.lightsout.checks.common import given, holds, unless_inert
from grader.lightsout.checks.solve import inherited
from grader.lightsout.context import Context, check, excused
from grader.lightsout.observe.subject import Subject
from grader.lightsout.observe.walk import walk
from grader.lightsout.search import ever, search, unless_idle, usable_sizes
from grader.lightsout.trials import failures
from grader.model.record import Outcome
from grader.model.size import Size
from grader.model.steps import Step, Trial

Aspect = Literal["works", "fails", "completes"]
_ASPECTS: tuple[Aspect, ...] = ("works", "fails", "completes")
_SIZES = (Size(2, 2), Size(3, 2), Size(3, 3), Size(3, 4), Size(4, 4), Size(5, 5))


def _forced(subject: Subject, size: Size) -> list[str]:
    """Each prefix at which a move is first forced, with that move on the end."""
    answered = walk(subject, size, until_forced=True)
    return [moves + each.allowed for moves, each in answered.items() if each.clear and len(each.allowed) == 1]


def _trials(subject: Subject, size: Size, moves: str, aspect: Aspect, after: bool) -> Iterator[Trial]:
    working = oracle.completions(subject.grid(size), moves)
    if len(working) > 1 or (after and len(moves) == size.cells) or bool(working) == (aspect == "fails"):
        return
    start = given("a", size, moves if after else moves[:-1])
    if aspect == "completes":
        yield start, Step("finish a", True), holds("a", size, working[0], "matches")
    else:
        yield start, Step("finish a", bool(working))


def _all_trials(subject: Subject, sizes: tuple[Size, ...], aspects: tuple[Aspect, ...], after: bool) -> list[Trial]:
    states = [(size, moves) for size in sizes for moves in _forced(subject, size)]
    return [trial for state in states for aspect in aspects for trial in _trials(subject, *state, aspect, after)]


def _called_after_the_move(subject: Subject) -> bool:
    """Teams call finish just before or just after setting the forced value. It is judged the way it does best."""
    if ("finish",) not in subject.memo:

        def wrong(after: bool) -> float:
            trials = _all_trials(subject, _SIZES[:4], _ASPECTS, after)
            return sum(1 for _ in failures(subject, trials)) / len(trials) if trials else 1

        before = wrong(False)
        subject.memo["finish",] = before > 0 and wrong(True) < before
    return bool(subject.memo["finish",])


def _finishes(context: Context, *aspects: Aspect) -> Outcome:
    subject = context.subject
    after = _called_after_the_move(subject)
    sizes = usable_sizes(context)
    if context.earlier("is-successful", passed=False, part=1):
        # finish ends by asking isSuccessful, so it is judged where that works.
        causes = {size: inherited(context, size, "is-successful") for size in sizes}
        if all(causes.values()) and context.earlier("finish", passed=True):
            return excused(causes[sizes[0]])
        sizes = [size for size in sizes if not causes[size]] or sizes
        context = replace(context, case=context.case.model_copy(update={"sizes": sizes, "draw": None}))
    if not _all_trials(subject, tuple(sizes), aspects, after):
        # A stillPossible that looks far ahead leaves no dead end to try, and a one-row board may force nothing.
        if context.earlier("finish", passed=True):
            return excused(None).model_copy(update={"message": "Your stillPossible forces no such move here."})
        message = "Your stillPossible never forces a move, so there is no state on which finish may be called."
        return Outcome(verdict="skipped", message=message, cause=context.earlier("finish", passed=False))

    def property(size: Size, moves: str) -> Iterator[Trial]:
        return (trial for aspect in aspects for trial in _trials(subject, size, moves, aspect, after))

    def also_answers_otherwise() -> bool:
        trials = _all_trials(subject, _SIZES[:4], ("works",) if aspects == ("fails",) else ("fails",), after)
        return not trials or ever(subject, trials)

    outcome = search(context, property, lambda size: _forced(subject, size), any_moves=False)
    if aspects == ("completes",):  # filling the board rightly cannot be done by a constant answer
        return outcome
    return unless_idle(context, outcome, also_answers_otherwise, "finish gives the same answer on every board.")


@check(SOLUTION, "sizes")
def finish_finds_solutions(context: Context) -> Outcome:
    return _finishes(context, "works")


@check(SOLUTION, "sizes")
def finish_rejects_dead_ends(context: Context) -> Outcome:
    return _finishes(context, "fails")


@check(SOLUTION, "sizes")
def finish_completes_the_object(context: Context) -> Outcome:
    return unless_inert(context, _finishes(context, "completes"))


@check(SOLUTION, "sizes")
def finish_answers(context: Context) -> Outcome:
    return _finishes(context, "works", "fails")
