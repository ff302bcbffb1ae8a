"""toString."""

from collections.abc import Iterator

from grader.languages.base import SOLUTION
from grader.lightsout import oracle
from grader.lightsout.checks.common import SAMPLES, given, holds
from grader.lightsout.context import Context, check
from grader.lightsout.observe.subject import Subject, scrambled
from grader.lightsout.search import search, some_states, unless_idle
from grader.model.record import Outcome
from grader.model.size import Size
from grader.model.steps import Step, Trial


@check(SOLUTION, "sizes")
def shows_cells(context: Context) -> Outcome:
    def property(size: Size, moves: str) -> Iterator[Trial]:
        if len(moves) == size.cells:
            shows = holds("a", size, moves, "shows")
            yield given("a", size, moves), shows, shows

    def states(size: Size) -> list[str]:
        return [scrambled(size), *(oracle.flip("F" * size.cells, cell) for cell in range(size.cells))]

    return search(context, property, states)


def has_readable_text(subject: Subject) -> bool:
    return any(subject.template(size) for size, _ in SAMPLES)


@check(SOLUTION, "sizes")
def shows_unfinished(context: Context) -> Outcome:
    def property(size: Size, moves: str) -> Iterator[Trial]:
        if len(moves) < size.cells:
            yield given("a", size, moves), Step("toString a")
            unready = Step("isReady a", False)
            yield given("a", size, moves), unready._replace(given=True), Step("toString a"), unready

    outcome = search(context, property, some_states(context))
    return unless_idle(context, outcome, lambda: has_readable_text(context.subject), "toString shows no board.")
