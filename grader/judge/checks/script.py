"""Runs a case's own script of calls, and compares each result with the one that the script expects."""

from grader.judge.answers import Answer, answers_to
from grader.judge.banned import broken_ban
from grader.judge.check import COMMON_CHECKS, MAIN_CLASS, Context, failed, passed
from grader.judge.subject import Subject, remembered
from grader.model.record import Outcome
from grader.model.script import parse_script


@COMMON_CHECKS.add(MAIN_CLASS, "script")
def script(context: Context) -> Outcome:
    """What went wrong, and whose fault that is, is left to script_tracer.py, which sees the other cases too."""
    if context.case.about and (failure := broken_ban(context.subject, context.case.about)):
        return failure
    trials = answers_in(context)
    if all(answer.is_right for trial in trials for answer in trial):
        return passed(right_on=[(len(trials),)])
    return failed()


def answers_in(context: Context) -> list[list[Answer]]:
    return _answers(context.subject, tuple(context.case.script), context.case.about, context.part)


@remembered
def _answers(subject: Subject, lines: tuple[str, ...], about: str | None, part: int) -> list[list[Answer]]:
    subject.probe.try_hung_calls_again()
    return answers_to(subject, parse_script(lines, about, part, subject.assignment))
