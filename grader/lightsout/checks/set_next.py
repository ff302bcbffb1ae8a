"""Checks of the constructor, setNext and isReady."""

from collections.abc import Iterator

from grader.judge import explain
from grader.judge.check import blocked, failed, passed
from grader.lightsout import wrong_boards
from grader.lightsout.board_faults import fault_on_every_board, sharing_fault, storage_fault
from grader.lightsout.calls import ask, new
from grader.lightsout.checks.common import given, holds
from grader.lightsout.context import GameContext, check
from grader.lightsout.keys import CONSTRUCTOR, SOLUTION
from grader.lightsout.new_board import badly_made
from grader.lightsout.observe.boards import as_board, boards_that_tell_the_order, fill_order, prints_columns_as_lines
from grader.lightsout.observe.stand_ins import with_stand_ins
from grader.lightsout.observe.subject import GameSubject
from grader.lightsout.positions import try_positions
from grader.lightsout.size import OBLONG, Size, failing_size
from grader.lightsout.states import some_states
from grader.message import say
from grader.model.record import Outcome
from grader.model.script import Step, Trial
from grader.model.symptom import Symptom


def traced(subject: GameSubject, outcome: Outcome) -> Outcome:
    """isReady gave the wrong answer. Says whether that is its own fault, or that of what it was given to read."""
    size = failing_size(outcome)
    if outcome.passed or size is None:
        return outcome
    # setNext often asks isReady, so it is tried with one that works.
    helped = with_stand_ins(subject, subject.stand_ins | {"isReady"}) or subject
    if fault := storage_fault(helped, size) or fault_on_every_board(helped):
        as_the_team_would_see_it = storage_fault(subject, size) or fault
        return as_the_team_would_see_it.model_copy(update={"suspects": fault.suspects}, deep=True)
    outcome.suspects = ["isReady"]
    if badly_made(helped, size):
        outcome.suspects = [CONSTRUCTOR]
    elif "isReady" in subject.built.survey.getters:
        outcome.suspects = ["setNext"]
    return outcome


@check(SOLUTION, "sizes")
def ready_exactly_when_full(context: GameContext) -> Outcome:
    def trials_for(size: Size, moves: str) -> Iterator[Trial]:
        answer = Step(ask("a", "isReady"), len(moves) == size.cells)
        yield Step(new("a", size, moves)), answer
        if size.cells <= 4 and not context.subject.always_fresh:
            yield given("a", size, moves), answer, answer, holds("a", size, moves)

    return traced(context.subject, try_positions(context, trials_for, some_states(context)))


@check(SOLUTION, "sizes")
def stores_values(context: GameContext) -> Outcome:
    """Each board keeps every value that it is given, whatever is done to other boards."""
    subject = context.subject
    for size in context.sizes():
        if fault := storage_fault(subject, size):
            return fault.model_copy(deep=True)
    if fault := sharing_fault(subject):
        return fault.model_copy(deep=True)
    return passed(right_on=context.sizes())


@check(SOLUTION)
def fills_by_rows(context: GameContext) -> Outcome:
    subject, (size, only_by_rows, _) = context.subject, boards_that_tell_the_order(context.rule)
    moves = max(only_by_rows, default="TTFTTF")
    order = fill_order(subject)
    if order == "rows":
        return passed()
    if fault := storage_fault(subject, OBLONG):
        return blocked(*fault.suspects)
    if order is None:
        return blocked("toString", "isSuccessful")
    outcome = failed(say("fills-by-columns"), symptom=Symptom.WRONG_ORDER)
    outcome.grids = wrong_boards.compared(size, moves, as_board(subject, size, moves))
    # If toString has the board on its side too, then every method has been told the wrong size.
    if badly_made(subject, OBLONG) or prints_columns_as_lines(subject, OBLONG):
        outcome.says, outcome.suspects, outcome.explained = [say("sides-swapped")], [CONSTRUCTOR], True
        outcome.symptom = Symptom.SWAPPED_ARGUMENTS
    if not only_by_rows:
        return explain.with_code(outcome, subject, [new("a", size, moves)])
    remark = say("remark-expected", expected=explain.literal(subject, True))
    return explain.with_code(outcome, subject, [new("a", size, moves), ask("a", "isSuccessful")], remark)
