"""equals. Every pair is tried both ways round."""

from collections.abc import Iterator

from grader.languages.base import SOLUTION
from grader.lightsout import oracle
from grader.lightsout.checks.common import SAMPLES, given, unless_one_sided
from grader.lightsout.context import Context, check
from grader.lightsout.observe import compare_with_twin
from grader.lightsout.search import judge_trials, search, some_states
from grader.model.record import Outcome
from grader.model.size import Size
from grader.model.steps import Step, Trial


def _both_ways(a: compare_with_twin.State, b: compare_with_twin.State, equal: bool) -> Trial:
    return given("a", *a), given("b", *b), Step("equals a b", equal), Step("equals b a", equal)


@check(SOLUTION, "sizes")
def equal_when_same(context: Context) -> Outcome:
    def property(size: Size, moves: str) -> Iterator[Trial]:
        yield *_both_ways((size, moves), (size, moves), True), Step("equals a a", True)

    return unless_one_sided(context, search(context, property, some_states(context)), "equals", False)


@check(SOLUTION, "sizes")
def unequal_values(context: Context) -> Outcome:
    def property(size: Size, moves: str) -> Iterator[Trial]:
        full = len(moves) == size.cells
        others = [oracle.flip(moves, cell) for cell in (range(size.cells) if full else {0, len(moves) - 1}) if moves]
        # Two solutions light the same lights, yet they are different boards.
        if moves in (working := oracle.solutions(context.subject.grid(size))):
            others += [other for other in working[:4] if other != moves]
        return (_both_ways((size, moves), (size, other), False) for other in others)

    return unless_one_sided(context, search(context, property, some_states(context)), "equals", True)


@check(SOLUTION, "sizes")
def unequal_progress(context: Context) -> Outcome:
    def property(size: Size, moves: str) -> Iterator[Trial]:
        for more in dict.fromkeys(("F", "T", "F" * size.width, "F" * size.height)):
            if len(moves + more) <= size.cells:
                yield _both_ways((size, moves), (size, moves + more), False)

    return unless_one_sided(context, search(context, property, some_states(context)), "equals", True)


@check(SOLUTION, "sizes")
def unequal_sizes(context: Context) -> Outcome:
    def property(size: Size, moves: str) -> Iterator[Trial]:
        width, height = size
        for other in dict.fromkeys((Size(width + 1, height), Size(width, height + 1), size.turned)):
            if other != size:
                yield _both_ways((size, moves), (other, moves), False)
                if len(moves) == size.cells:
                    yield _both_ways((size, moves), (other, moves.ljust(other.cells, "F")), False)

    outcome = search(context, property, lambda size: ["", "T", "F" * size.cells, "T" * size.cells])
    return unless_one_sided(context, outcome, "equals", True)


def _unequal_to(context: Context, *others: str) -> Outcome:
    states = [(size, moves) for size, board in SAMPLES for moves in ("", board)]
    trials = [(given("a", *state), Step(f"equals a {other}", False)) for state in states for other in others]
    return unless_one_sided(context, judge_trials(context, trials), "equals", True)


@check(SOLUTION)
def unequal_to_null(context: Context) -> Outcome:
    return _unequal_to(context, "null")


@check(SOLUTION)
def unequal_to_other_types(context: Context) -> Outcome:
    return _unequal_to(context, "TEXT", "OBJECT")
