"""setNext and isReady."""

from collections.abc import Iterator

from grader.languages.base import SOLUTION
from grader.lightsout import explain
from grader.lightsout.context import Context, check, excused, failed, passed
from grader.lightsout.observe import compare_with_twin
from grader.lightsout.observe.subject import new, scrambled
from grader.lightsout.search import search, some_states, unless_idle
from grader.model.record import Outcome
from grader.model.size import Size
from grader.model.steps import Step, Trial


@check(SOLUTION, "sizes")
def ready_exactly_when_full(context: Context) -> Outcome:
    def property(size: Size, moves: str) -> Iterator[Trial]:
        yield Step(new("a", size, moves)), Step("isReady a", len(moves) == size.cells)

    return search(context, property, some_states(context))


@check(SOLUTION, "sizes")
def stores_values(context: Context) -> Outcome:
    subject = context.subject
    for size in context.sizes():
        step = new("a", size, scrambled(size))
        if not (reply := subject.run_all([[step]])[0][0]).ok:
            return explain.trouble(subject, step, reply).model_copy(update={"code": explain.code(subject, [step])})
        if pair := subject.confused(size):
            steps = new("a", size, pair[0]), new("b", size, pair[1])
            grids = explain.compared(size, subject.as_board(size, pair[1]), subject.as_board(size, pair[0]))
            message = "a and b were given different values, yet they hold exactly the same data."
            return Outcome(verdict="failed", message=message, code=explain.code(subject, steps), grids=grids)
    why = "setNext changes nothing that can be seen."
    return unless_idle(context, passed(), lambda: compare_with_twin.visibly_changes(subject), why)


@check(SOLUTION)
def fills_by_rows(context: Context) -> Outcome:
    subject, size, moves = context.subject, Size(3, 2), "TTFTTF"
    if subject.order == "rows":
        return passed()
    if subject.order is None:
        why = failed("Neither toString nor isSuccessful works well enough to show the order.")
        return excused(None) if context.earlier("set-next", passed=True) else why
    return Outcome(
        verdict="failed",
        message="setNext fills the board column by column. Every other case was graded in that order.",
        code=explain.code(subject, [new("a", size, moves), "isSuccessful a"], "the handout's first example: true"),
        grids=explain.compared(size, moves, subject.as_board(size, moves)),
    )
