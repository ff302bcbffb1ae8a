"""Runs one case's check, unless something keeps it from running."""

from grader.lightsout.checks import CHECKS
from grader.lightsout.context import Context, blocked, failed
from grader.lightsout.observe.stand_ins import does_nothing, stubs
from grader.message import say
from grader.model.assignment import API, ASSIGNMENT, COPY, PROGRAM, QUEUE, SOLUTION
from grader.model.record import DOES_NOT_COMPILE, Outcome
from grader.model.rubric import Rubric


def observe(context: Context, unmet_need: str | None = None) -> Outcome:
    """The outcome always names its suspects: those that the check gave, or else the method of the case's topic."""
    outcome = _obstacle(context, unmet_need) or CHECKS[context.case.check].run(context)
    outcome.suspects = outcome.suspects or [context.case.about or context.case.id]
    ran_and_failed = context.case.about and outcome.verdict in ("failed", "crashed")
    if ran_and_failed and outcome.suspects[0] in context.subject.built.survey.unwritten:
        return _not_written(outcome.suspects[0])
    return outcome


def _not_written(method: str) -> Outcome:
    return Outcome(verdict="failed", says=[say("not-written", method=method)], suspects=[method], explained=True)


def out_of_time(rubric: Rubric) -> Outcome:
    return Outcome(verdict="review", says=[say("out-of-time", seconds=rubric.settings.seconds_per_submission)])


def _obstacle(context: Context, unmet_need: str | None) -> Outcome | None:
    uses = CHECKS[context.case.check].uses
    if uses is not None and context.part not in context.work.parts:
        message = say("not-attempted", part=context.part, method=ASSIGNMENT.parts[context.part].adds or "setNext")
        return Outcome(verdict="skipped", says=[message], blocked_by=[f"part-{context.part}"])
    if uses in API and (outcome := _class_cannot_run(context, uses)):
        return outcome
    if uses == SOLUTION and context.case.about == COPY and COPY in context.subject.built.survey.unwritten:
        return _not_written(COPY)  # it throws nothing, and its empty board can pass for a full one
    if unmet_need:
        return Outcome(verdict="skipped", says=[say("need-unmet", case=unmet_need)], unmet_need=unmet_need)
    return None


def _class_cannot_run(context: Context, name: str) -> Outcome | None:
    built = context.subject.built
    for broken in dict.fromkeys([SOLUTION, name]):
        if broken in built.build.unusable and broken != QUEUE:
            says = [say("class-does-not-compile", name=broken)]
            return Outcome(verdict="skipped", says=says, blocked_by=[DOES_NOT_COMPILE])
    if name not in built.survey.homes:
        outcome = failed(say("class-missing", folder=built.folder.path, name=name))
        outcome.suspects, outcome.explained = [QUEUE if name == QUEUE else "solve"], True
        return outcome
    if name == PROGRAM and does_nothing(context.subject):
        return blocked(*stubs(context.subject))
    return None
