"""Runs a script's trials, and says of each step whether it went as the script expects."""

from collections import Counter
from collections.abc import Sequence
from dataclasses import dataclass
from functools import cached_property

from grader.judge.subject import Subject, remembered
from grader.model.assignment import MAIN, Assignment
from grader.model.calls import CONSOLE, FRESH, Call, Clear, Item, Look, MethodCall
from grader.model.printed import is_the_output
from grader.model.script import Step, Trial
from grader.model.values import Variable, is_the_result, values_in
from grader.sandbox.reply import Reply

# FRESH keeps what an earlier trial left in a static field out of this one.
BEFORE_EACH_TRIAL = (FRESH, CONSOLE)
# Each time that the probe is brought down costs a new process, so a case is given up after so many.
_MOST_DEATHS = 2


def as_it_ended(call: Call, reply: Reply) -> Reply:
    """A program may end by exiting, which no other method may."""
    if call.method == MAIN and reply.status == "exit":
        return reply._replace(status="ok")
    return reply


def went_as_expected(step: Step, reply: Reply) -> bool:
    return gave_the_result(step, reply) and printed_the_text(step, reply)


def gave_the_result(step: Step, reply: Reply) -> bool:
    if step.throws:
        return reply.status == "threw" and step.throws in reply.error_types.split()
    if not reply.ok:
        return step.may_throw and reply.status == "threw"
    if step.expect is None:
        return True
    if isinstance(step.expect, bool):
        return is_the_result(step.expect, reply.answer)
    return is_the_result(step.expect, reply.value, in_any_order=step.in_any_order)


def printed_the_text(step: Step, reply: Reply) -> bool:
    return step.prints is None or is_the_output(step.prints, reply.printed, exactly=step.exactly)


def changes_nothing(call: Call, assignment: Assignment) -> bool:
    """Would every later step of a right solution go the same without this one?"""
    if isinstance(call, MethodCall) and not call.variable:
        return assignment.members[call.key].changes_nothing
    return isinstance(call, Look)


@dataclass(frozen=True, eq=False)
class Answer:
    """What one step gave."""

    assignment: Assignment
    steps: Trial
    """The trial, up to and including this step."""
    reply: Reply
    is_right: bool

    @property
    def step(self) -> Step:
        return self.steps[-1]

    @cached_property
    def history(self) -> Trial:
        """The earlier steps that made or changed what this one uses."""
        *earlier, last = self.steps
        changing = [step for step in earlier if not changes_nothing(step.call, self.assignment)]
        variables = set(last.call.uses)
        if last.expect is not None:
            variables |= {value.name for value in values_in(last.expect) if isinstance(value, Variable)}
        connected: set[int] = set()
        count = -1
        while count < len(connected):  # a variable may share its contents with one that a later line brings in
            count = len(connected)
            for index, step in enumerate(changing):
                touched = step.call.uses | {step.call.makes or ""} - {""}
                if touched & variables:
                    variables |= touched
                    connected.add(index)
        return tuple(changing[index] for index in sorted(connected))

    @cached_property
    def method(self) -> str:
        """The key of the method that it judges. A look at a variable judges the last method that had to do with it."""
        if not isinstance(self.step.call, Look | Item | Clear):
            return self.step.call.method
        return last_method_with(self.step.call.uses, self.steps, self.assignment)


def last_method_with(variables: set[str], steps: Trial, assignment: Assignment) -> str:
    """The last of the team's methods that took or gave one of these variables, or what they were taken out of."""
    for step in reversed(steps):
        call = step.call
        if call.method in assignment.members and variables & {call.makes, *call.uses}:
            return call.method
        if isinstance(call, Item) and call.variable in variables:
            variables = variables | call.uses
    return assignment.main_class.first_member.key


def answers_to(subject: Subject, trials: Sequence[Trial], before: tuple[Call, ...] = ()) -> list[list[Answer]]:
    """For each trial that was run, its answers. They end at a wrong step that later ones rely on."""
    answers: list[list[Answer]] = []
    deaths = 0
    while len(answers) < len(trials) and deaths < _MOST_DEATHS:
        waiting = [_without_calls_that_hang(subject, trial) for trial in trials[len(answers) :]]
        opening = (*BEFORE_EACH_TRIAL, *before)
        results = subject.run([[*opening, *(step.call for step in trial)] for trial in waiting])
        for trial, replies in zip(waiting, results, strict=False):
            answers.append(_judged(subject, trial, replies[len(opening) :] or replies[-1:]))
        last = answers[-1][-1]
        if last.reply.fatal:
            deaths += 1
            _deaths_by_method(subject)[last.method] += 1
    return answers


@remembered
def _deaths_by_method(subject: Subject) -> Counter[str]:
    return Counter()


def _without_calls_that_hang(subject: Subject, trial: Trial) -> Trial:
    """A toString that never ends would otherwise cut short every trial that looks at an object with it."""
    deaths = _deaths_by_method(subject)
    if not deaths:
        return trial
    kept = []
    for step in trial:
        keeps_hanging = deaths[step.call.method] >= _MOST_DEATHS
        if not (keeps_hanging and step.looks_after and changes_nothing(step.call, subject.assignment)):
            kept.append(step)
    return tuple(kept) or trial


def _judged(subject: Subject, trial: Trial, replies: list[Reply]) -> list[Answer]:
    answers: list[Answer] = []
    for count, (step, reply) in enumerate(zip(trial, replies, strict=False), 1):
        reply = as_it_ended(step.call, reply)
        is_written = step.call.method not in subject.built.survey.unwritten
        is_right = went_as_expected(_with_results_filled_in(step, answers), reply) and (
            is_written or not step.expects_something
        )
        answers.append(Answer(subject.assignment, trial[:count], reply, is_right))
        if not is_right and not changes_nothing(step.call, subject.assignment):
            break
    return answers


def _with_results_filled_in(step: Step, earlier: list[Answer]) -> Step:
    """`b.hashCode() -> code` expects whatever number or text an earlier call put in `code`."""
    for answer in reversed(earlier):
        if isinstance(step.expect, Variable) and answer.step.call.makes == step.expect.name:
            if isinstance(answer.reply.value, int | float | str):
                return step._replace(expect=answer.reply.value)
            break
    return step
