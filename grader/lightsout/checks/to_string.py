"""toString."""

from collections.abc import Iterator

from grader.lightsout import oracle
from grader.lightsout.checks.common import SAMPLES, given, holds, unless_idle
from grader.lightsout.context import Context, check
from grader.lightsout.observe.boards import template
from grader.lightsout.observe.subject import scrambled
from grader.lightsout.search import search
from grader.lightsout.states import some_states
from grader.message import say
from grader.model.assignment import SOLUTION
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
        one_press_each = [oracle.flip("F" * size.cells, cell) for cell in range(size.cells)]
        return [scrambled(size), *one_press_each]

    return search(context, property, states)


@check(SOLUTION, "sizes")
def shows_unfinished(context: Context) -> Outcome:
    """What it shows is free, but it must return, and leave the board as it was."""

    def property(size: Size, moves: str) -> Iterator[Trial]:
        if len(moves) < size.cells:
            yield given("a", size, moves), Step("toString a")
            was_unready = Step("isReady a", False, given=True)
            yield given("a", size, moves), was_unready, Step("toString a"), Step("isReady a", False)
            rest = scrambled(size)[len(moves) :]
            shows_it_unasked = (
                given("b", size, moves + rest),
                holds("b", size, moves + rest, "shows")._replace(given=True),
            )
            asked_early = given("a", size, moves), Step("toString a", given=True), Step(f"set a {rest}", given=True)
            yield *shows_it_unasked, *asked_early, holds("a", size, moves + rest, "shows")

    def shows_some_board() -> bool:
        return any(template(context.subject, size) for size, _ in SAMPLES)

    outcome = search(context, property, some_states(context))
    return unless_idle(context, outcome, shows_some_board, say("text-shows-no-board"))
