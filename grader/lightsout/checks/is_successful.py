"""isSuccessful."""

from collections.abc import Iterator

from grader.languages.base import SOLUTION
from grader.lightsout import oracle
from grader.lightsout.checks.common import given, primed, unless_one_sided
from grader.lightsout.context import Context, check
from grader.lightsout.search import many_states, search, some_states
from grader.model.record import Outcome
from grader.model.size import Size
from grader.model.steps import Step, Trial


def _successful(context: Context, wanted: set[bool | None]) -> Outcome:
    """`wanted` picks the boards: True for working ones, False for other full ones, None for unfinished ones."""

    def property(size: Size, moves: str) -> Iterator[Trial]:
        works = moves in oracle.solutions(context.subject.grid(size))
        if (works if len(moves) == size.cells else None) in wanted:
            start = [given("a", size, moves)] if wanted == {True} else primed(context.subject, "a", size, moves)
            yield *start, Step("isSuccessful a", works)

    return unless_one_sided(
        context, search(context, property, many_states(context)), "isSuccessful", True not in wanted
    )


@check(SOLUTION, "sizes")
def accepts_solutions(context: Context) -> Outcome:
    return _successful(context, {True})


@check(SOLUTION, "sizes")
def rejects_failures(context: Context) -> Outcome:
    return _successful(context, {False})


@check(SOLUTION, "sizes")
def rejects_unfinished(context: Context) -> Outcome:
    return _successful(context, {None})


@check(SOLUTION, "sizes")
def judges_full_boards(context: Context) -> Outcome:
    return _successful(context, {True, False})


@check(SOLUTION, "sizes")
def successful_twice(context: Context) -> Outcome:
    subject = context.subject

    def property(size: Size, moves: str) -> Iterator[Trial]:
        works = moves in oracle.solutions(subject.grid(size))
        asked = *primed(subject, "a", size, moves), Step("isSuccessful a", works, given=True)
        yield *asked, Step("isSuccessful a", works)
        # Nor may asking early change the answer once the board is full.
        if whole := len(moves) < size.cells and oracle.completions(subject.grid(size), moves):
            twin = given("b", size, whole[0]), Step("isSuccessful b", True, given=True)
            yield *twin, *asked, Step(f"set a {whole[0][len(moves) :]}", given=True), Step("isSuccessful a", True)

    outcome = unless_one_sided(context, search(context, property, some_states(context)), "isSuccessful", True)
    return unless_one_sided(context, outcome, "isSuccessful", False)
