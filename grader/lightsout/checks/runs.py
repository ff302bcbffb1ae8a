"""Runs the program for the checks of its output, and deals with a run that gives none to look at."""

from collections.abc import Callable

from grader.judge import explain
from grader.judge.check import failed, not_charged, passed
from grader.lightsout import oracle
from grader.lightsout.checks.solve import too_slow_to_judge
from grader.lightsout.context import GameContext
from grader.lightsout.observe.call_solve import solve
from grader.lightsout.observe.run_main import Run, asked_size, run
from grader.lightsout.observe.subject import GameSubject
from grader.lightsout.size import Size
from grader.message import say
from grader.model.assignment import MAIN
from grader.model.calls import MethodCall
from grader.model.record import Outcome
from grader.model.symptom import Symptom
from grader.model.values import Collection
from grader.text import shorten

Inspection = Callable[[Run, Size], Outcome]
"""Judges the output of one run, given the size of board that the program really solved."""


def basic_run(subject: GameSubject, arguments: str = "3 2") -> Run:
    """A fault that shows on the plainest run is charged to the case that is about that run, and not again."""
    return run(subject, arguments, subject.limits.small, False, False)


def each_run(context: GameContext, inspect: Inspection, *, forgives_late_crash: bool = True) -> Outcome:
    """Inspects the output of each of the case's runs.

    A run inside the probe is quick, but differs a little from a real one. So one that fails is made again in a
    process of its own, and only that may cost the team a mark.
    """
    as_handed_in = not context.subject.stand_ins
    result = passed()
    for arguments in context.case.runs:
        real = context.case.real_process and as_handed_in
        outcome = _one_run(context, arguments, inspect, real, forgives_late_crash)
        if not outcome.passed and as_handed_in and not real:
            outcome = _one_run(context, arguments, inspect, True, forgives_late_crash)
        if not outcome.passed:
            return outcome
        if outcome.not_charged and not result.not_charged:
            result.says, result.not_charged = outcome.says, True
        result.right_on.append(asked_size(arguments))
    return result


def _one_run(
    context: GameContext, arguments: str, inspect: Inspection, real: bool, forgives_late_crash: bool
) -> Outcome:
    subject = context.subject
    if plainer := _plainer_runaway(context, asked_size(arguments)):
        result = run(subject, plainer.arguments, subject.limits.small, real, False)
        if result.ran_away:
            return _shown(subject, result, explain.trouble(subject, "main", result.reply))
    quick_list = subject.gains_by_quick_list(context.limit)
    result = run(subject, arguments, context.limit, real, quick_list)
    if quick_list and not result.reply.broke_a_limit:
        if result.finished and result.size:
            outcome = inspect(result, result.size)
            if outcome.passed:
                return outcome
        # The quick list may be what went wrong, so the team's own is tried.
        result = run(subject, arguments, context.limit, real, False)
    if result.finished and result.size:
        return _shown(subject, result, inspect(result, result.size))
    if result.finished:
        return _shown(subject, result, failed(say("solved-nothing"), symptom=Symptom.WRONG_INPUT))
    if (
        forgives_late_crash
        and result.size
        and _crashes_as_always(subject, result)
        and inspect(result, result.size).passed
    ):
        return not_charged(say("not-charged-crash"))
    outcome = explain.trouble(subject, "main", result.reply)
    if context.case.limit != "small":
        outcome = too_slow_to_judge(outcome)
    return _shown(subject, result, outcome)


def _plainer_runaway(context: GameContext, asked: Size) -> Run | None:
    """A plain run that runs away, if this one would too. Each runaway costs its time limit, so one does for all."""
    subject = context.subject
    if context.case.limit == "small" and asked.cells <= 12:
        direct = solve(subject, asked)
        if direct.printable and not direct.reply.ran_away:
            return None
    for arguments in ("3 2", "2 2"):
        if basic_run(subject, arguments).ran_away:
            return basic_run(subject, arguments)
    return None


def _crashes_as_always(subject: GameSubject, result: Run) -> bool:
    """Did it throw after the search, on the line where the plainest run throws too?"""
    in_search = any(explain.method_at(subject, frame) == "solve" for frame in result.reply.stack)
    if result.reply.status != "threw" or in_search:
        return False
    return result.reply.stack[:1] == basic_run(subject).reply.stack[:1]


def _shown(subject: GameSubject, result: Run, outcome: Outcome) -> Outcome:
    """Adds the command, its output and a right output to a failure."""
    if not outcome.passed:
        outcome.code, outcome.remark = subject.language.command(result.arguments, subject.assignment), None
        arguments = Collection("list", tuple(result.arguments.split()))
        explain.keep_for_a_replay(outcome, subject, [MethodCall(None, MAIN, (arguments,))])
        outcome.output = shorten(result.text.strip())
        outcome.output_had_stand_ins = subject.has_stand_ins
        outcome.wrong_on = result.size or asked_size(result.arguments)
        outcome.expected_output = shorten(oracle.sample_run(asked_size(result.arguments), subject.rule), 600)
    return outcome
