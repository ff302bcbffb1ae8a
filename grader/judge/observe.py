"""Runs one case's check, unless something keeps it from running."""

from grader.judge.check import ANY_ATTEMPT, MAIN_CLASS, NOTHING, Check, Context, failed
from grader.message import say
from grader.model.assignment import Class
from grader.model.record import DOES_NOT_COMPILE, Outcome
from grader.model.symptom import Symptom


def observe(check: Check, context: Context, unmet_need: str | None = None) -> Outcome:
    """The outcome always names its suspects: those that the check gave, or else the method of the case's topic."""
    outcome = obstacle(check, context)
    if outcome is None and unmet_need:
        outcome = Outcome(verdict="skipped", says=[say("need-unmet", case=unmet_need)], unmet_need=unmet_need)
    if outcome is None:
        outcome = check.run(context)
    if not outcome.suspects:
        outcome.suspects = [context.case.about or context.case.id]
    ran_and_failed = context.case.runs_code and outcome.verdict in ("failed", "crashed")
    if ran_and_failed and outcome.suspects[0] in context.subject.built.survey.unwritten:
        return not_written(outcome.suspects[0])
    return outcome


def not_written(method: str) -> Outcome:
    outcome = failed(say("not-written", method=method), symptom=Symptom.NOT_WRITTEN)
    outcome.suspects, outcome.explained = [method], True
    return outcome


def obstacle(check: Check, context: Context) -> Outcome | None:
    """The outcome, if the part was not attempted, or a class that the check needs cannot be run."""
    assignment = context.assignment
    if check.needs == NOTHING:
        return None
    if context.part not in context.work.parts:
        message = say("not-attempted", part=context.part, method=assignment.method_that_starts(context.part))
        return Outcome(verdict="skipped", says=[message], blocked_by=[f"part-{context.part}"])
    if check.needs == ANY_ATTEMPT:
        return None
    if check.needs == MAIN_CLASS:
        return _class_cannot_run(context, assignment.main_class)
    return _class_cannot_run(context, assignment.class_with_key(check.needs))


def _class_cannot_run(context: Context, needed: Class) -> Outcome | None:
    """Any other class that does not compile has been replaced by one whose calls say so, and so can be run."""
    built, assignment = context.subject.built, context.assignment
    for owner in (assignment.main_class, needed):
        if owner.name in built.build.unusable and (owner == assignment.main_class or owner.is_static):
            says = [say("class-does-not-compile", name=owner.name)]
            return Outcome(verdict="skipped", says=says, blocked_by=[DOES_NOT_COMPILE])
    if needed.name in built.survey.homes:
        return None
    outcome = failed(say("class-missing", folder=built.folder.path, name=needed.name), symptom=Symptom.MISSING)
    outcome.suspects, outcome.explained = [needed.first_member.key], True
    return outcome
