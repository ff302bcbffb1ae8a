"""A case's own script of calls. Unlike the common check, this allows for a team that fills its board by columns."""

from dataclasses import replace

from grader.judge.check import blocked
from grader.lightsout.calls import Holds, Shows, moves_played, play, variable_of
from grader.lightsout.checks.common import unless_inert
from grader.lightsout.checks.queue import judge_queue
from grader.lightsout.checks.set_next import fills_by_rows, traced
from grader.lightsout.context import GameContext, check
from grader.lightsout.keys import QUEUE, SOLUTION, is_added
from grader.lightsout.observe.boards import as_moves, fill_order
from grader.lightsout.observe.subject import GameSubject
from grader.lightsout.positions import judge_trials
from grader.lightsout.script_lines import sizes_of_boards, steps_of
from grader.lightsout.size import Size
from grader.model.calls import Call, MethodCall, RepeatedCall
from grader.model.record import Outcome
from grader.model.script import Trial


@check(SOLUTION, "script")
def script(context: GameContext) -> Outcome:
    subject = context.subject
    trial = _in_the_teams_order(subject, steps_of(context.case, context.part, context.assignment))
    calls = [step.call for step in trial]
    of_added_methods = _calls_of_added_methods(calls)
    subject.teach(_sizes_passed(of_added_methods))
    makes_a_queue = any(call.method == QUEUE for call in calls)
    if context.case.topic == "queue" and makes_a_queue and not of_added_methods:
        return judge_queue(context, [trial])
    outcome = judge_trials(context, [trial])
    if outcome.suspects and is_added(outcome.suspects[0]) and fill_order(subject) == "columns":
        # The added method was not asked about the board that we meant, so the fault is in the filling.
        culprits = fills_by_rows(context).suspects or ["setNext"]
        return blocked(*culprits)
    if context.case.topic == "set-next" and not outcome.suspects:
        outcome = traced(subject, outcome)
    if any(isinstance(call, Holds) for call in calls):
        return unless_inert(context, outcome)
    return outcome


def _calls_of_added_methods(calls: list[Call]) -> list[MethodCall]:
    """An added method is one that a course has declared, and that the game's own checks do not know."""
    found = []
    for call in calls:
        if isinstance(call, MethodCall) and is_added(call.key):
            found.append(call)
    return found


def _sizes_passed(calls: list[MethodCall]) -> list[Size]:
    """An added method may make boards of a size that it is given, and the stand-ins must know each size."""
    sizes = []
    for call in calls:
        numbers = [value for value in call.arguments if type(value) is int]
        sides = [number for number in numbers if 1 <= number <= 9]
        if len(sides) >= 2:
            sizes.append(Size(sides[0], sides[1]))
    return sizes


def _in_the_teams_order(subject: GameSubject, trial: Trial) -> Trial:
    """A script is written row by row, and the team may fill by columns."""
    calls: list[Call] = []
    steps = []
    for step in trial:
        call = step.call
        variable = variable_of(call)
        sizes = sizes_of_boards(calls)
        if variable in sizes:
            call = _reordered(subject, call, sizes[variable])
        calls.append(call)
        steps.append(step._replace(call=call))
    return tuple(steps)


def _reordered(subject: GameSubject, call: Call, size: Size) -> Call:
    """Only a whole board can be reordered."""
    if isinstance(call, RepeatedCall) and len(moves_played(call)) == size.cells:
        return play(call.target, as_moves(subject, size, call.letters))
    if isinstance(call, Shows):
        return replace(call, moves=as_moves(subject, size, call.moves))
    if isinstance(call, Holds) and len(call.look.moves) == size.cells:
        return replace(call, look=call.look._replace(moves=as_moves(subject, size, call.look.moves)))
    return call
