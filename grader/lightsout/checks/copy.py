"""The copy constructor."""

from collections.abc import Iterator

from grader.languages.base import SOLUTION
from grader.lightsout import oracle
from grader.lightsout.checks.common import SAMPLES, given, holds, unless_inert
from grader.lightsout.context import Context, check
from grader.lightsout.observe import compare_with_twin
from grader.lightsout.search import ever, search, some_states, unless_idle
from grader.model.record import Outcome
from grader.model.size import Size
from grader.model.steps import Step, Trial


def _copies(context: Context, full: bool) -> Outcome:
    def property(size: Size, moves: str) -> Iterator[Trial]:
        if (len(moves) == size.cells) == full:
            yield given("a", size, moves), Step("copy b a"), holds("b", size, moves)

    return unless_inert(context, search(context, property, some_states(context)))


@check(SOLUTION, "sizes")
def copies_unfinished(context: Context) -> Outcome:
    return _copies(context, full=False)


@check(SOLUTION, "sizes")
def copies_full(context: Context) -> Outcome:
    return _copies(context, full=True)


def _independent(context: Context, watched: str, changed: str) -> Outcome:
    subject = context.subject

    def property(size: Size, moves: str) -> Iterator[Trial]:
        if rest := compare_with_twin.ending(subject, size, moves):
            changes = Step(f"set {watched} {rest}"), Step(f"set {changed} {oracle.opposite(rest)}")
            yield given("a", size, moves), Step("copy b a"), *changes, holds(watched, size, moves + rest)

    def copies_something() -> bool:
        states = [(size, moves[:length]) for size, moves in SAMPLES for length in (1, size.cells)]
        return ever(subject, [(given("a", *state), Step("copy b a"), holds("b", *state)) for state in states])

    outcome = unless_inert(context, search(context, property, some_states(context)))
    if outcome.verdict == "failed":
        outcome.fault = "the copy shares its cells"
    return unless_idle(context, outcome, copies_something, "The copy holds nothing of the original.")


@check(SOLUTION, "sizes")
def original_ignores_copy(context: Context) -> Outcome:
    return _independent(context, watched="a", changed="b")


@check(SOLUTION, "sizes")
def copy_ignores_original(context: Context) -> Outcome:
    return _independent(context, watched="b", changed="a")
