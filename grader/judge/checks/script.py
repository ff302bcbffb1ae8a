"""Runs a case's own script of calls, and compares each result with the one that the script expects."""

from grader.judge import explain
from grader.judge.check import COMMON_CHECKS, MAIN_CLASS, Context, blocked, passed
from grader.model.calls import FRESH
from grader.model.record import Outcome
from grader.model.script import Step, is_the_result, parse_script
from grader.sandbox.reply import Reply


@COMMON_CHECKS.add(MAIN_CLASS, "script")
def script(context: Context) -> Outcome:
    """The first step that goes wrong decides. A wrong result is put down to the method that the topic is about."""
    steps = parse_script(context.case.script, context.case.about, context.part, context.assignment)
    # FRESH keeps what an earlier case left in a static field out of this one.
    _, *replies = context.subject.run_all([[FRESH, *(step.call for step in steps)]])[0]
    for count, (step, reply) in enumerate(zip(steps, replies, strict=True), 1):
        if went_as_expected(step, reply):
            continue
        if step.given:
            return blocked(step.call.method)
        calls = [each.call for each in steps[:count]]
        outcome = explain.wrong_result(context.subject, calls, step.expect, reply)
        if not reply.ok:
            outcome.suspects = [step.call.method]
        return outcome
    return passed()


def went_as_expected(step: Step, reply: Reply) -> bool:
    if not reply.ok:
        return step.may_throw and reply.status == "threw"
    if step.expect is None:
        return True
    if isinstance(step.expect, bool):
        return reply.answer is step.expect
    return is_the_result(step.expect, reply.value)
