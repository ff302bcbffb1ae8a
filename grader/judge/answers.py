"""Runs a script's trials, and says of each step whether it went as the script expects."""

from collections import Counter
from collections.abc import Sequence
from dataclasses import dataclass
from functools import cached_property

from grader.judge.subject import MOST_DEATHS, Subject, remembered
from grader.model.assignment import MAIN, Assignment
from grader.model.calls import CONSOLE, FRESH, Call, Clear, Item, Look, MethodCall
from grader.model.printed import is_the_output
from grader.model.script import Step, Trial
from grader.model.values import Variable, is_the_result, values_in
from grader.sandbox.reply import Reply

# FRESH keeps what an earlier trial left in a static field out of this one.
BEFORE_EACH_TRIAL = (FRESH, CONSOLE)


def as_it_ended(call: Call, reply: Reply) -> Reply:
    """A program may end by exiting, which no other method may."""
    if call.method == MAIN and reply.status == "exit":
        return reply._replace(status="ok")
    return reply


def went_as_expected(step: Step, reply: Reply) -> bool:
    if not gave_the_result(step, reply):
        return False
    return printed_the_text(step, reply)


def gave_the_result(step: Step, reply: Reply) -> bool:
    if reply.status == "threw":
        if step.throws:
            return step.throws in reply.error_types.split()
        return step.may_throw
    if step.throws or not reply.ok:
        return False
    if step.expect is None:
        return True
    if isinstance(step.expect, bool):
        return is_the_result(step.expect, reply.answer)
    return is_the_result(step.expect, reply.value, in_any_order=step.in_any_order)


def printed_the_text(step: Step, reply: Reply) -> bool:
    if step.prints is None:
        return True
    return is_the_output(step.prints, reply.printed, exactly=step.exactly)


def changes_nothing(call: Call, assignment: Assignment) -> bool:
    """Would every later step of a right solution go the same without this one?"""
    if call.makes:
        return False
    if isinstance(call, MethodCall):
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
        changing = [step for step in self.steps[:-1] if not changes_nothing(step.call, self.assignment)]
        variables = _variables_judged(self.step)
        connected: set[int] = set()
        has_grown = True
        while has_grown:  # a variable may share its contents with one that a later line brings in
            count = len(connected)
            for index, step in enumerate(changing):
                touched = _variables_touched(step.call)
                if touched & variables:
                    variables |= touched
                    connected.add(index)
            has_grown = len(connected) > count
        return tuple(changing[index] for index in sorted(connected))

    @cached_property
    def method(self) -> str:
        """The key of the method that it judges. A look at a variable judges the last method that had to do with it."""
        if not isinstance(self.step.call, Look | Item | Clear):
            return self.step.call.method
        return last_method_with(self.step.call.uses, self.steps, self.assignment)


def wrong_among(answers: list[Answer]) -> list[Answer]:
    return [answer for answer in answers if not answer.is_right]


def right_among(answers: list[Answer]) -> list[Answer]:
    return [answer for answer in answers if answer.is_right]


def _variables_judged(step: Step) -> set[str]:
    """Those that the call uses, and those in its right result: `a` and `b`, for `a.first() -> b`."""
    variables = set(step.call.uses)
    if step.expect is not None:
        for value in values_in(step.expect):
            if isinstance(value, Variable):
                variables.add(value.name)
    return variables


def _variables_touched(call: Call) -> set[str]:
    """Those that the call uses or makes."""
    if call.makes:
        return call.uses | {call.makes}
    return call.uses


def last_method_with(variables: set[str], steps: Trial, assignment: Assignment) -> str:
    """The last of the team's methods that took or gave one of these variables, or what they were taken out of."""
    for step in reversed(steps):
        call = step.call
        if call.method in assignment.members and variables & _variables_touched(call):
            return call.method
        if isinstance(call, Item) and call.variable in variables:
            variables = variables | call.uses
    return assignment.main_class.first_member.key


def answers_to(subject: Subject, trials: Sequence[Trial], before: tuple[Call, ...] = ()) -> list[list[Answer]]:
    """For each trial that was run, its answers. They end at a wrong step that later ones rely on."""
    answers: list[list[Answer]] = []
    deaths = 0
    while len(answers) < len(trials) and deaths < MOST_DEATHS:
        answers += _run_together(subject, trials[len(answers) :], (*BEFORE_EACH_TRIAL, *before))
        last = answers[-1][-1]
        if last.reply.fatal:
            deaths += 1
            _deaths_by_method(subject)[last.method] += 1
    return answers


def _run_together(subject: Subject, trials: Sequence[Trial], opening: tuple[Call, ...]) -> list[list[Answer]]:
    """Runs the trials, each after the opening calls, until they are done or one of them brings the probe down."""
    trials_to_run = []
    calls_of_each = []
    for whole_trial in trials:
        trial = _without_calls_that_hang(subject, whole_trial)
        calls = [step.call for step in trial]
        trials_to_run.append(trial)
        calls_of_each.append([*opening, *calls])
    answers = []
    for trial, replies in zip(trials_to_run, subject.run(calls_of_each), strict=False):
        to_the_steps = replies[len(opening) :]
        if not to_the_steps:  # it failed in the opening calls, and the first step takes that reply
            to_the_steps = replies[-1:]
        answers.append(_judged(subject, trial, to_the_steps))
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
        keeps_hanging = deaths[step.call.method] >= MOST_DEATHS
        if keeps_hanging and step.looks_after and changes_nothing(step.call, subject.assignment):
            continue
        kept.append(step)
    if not kept:
        return trial
    return tuple(kept)


def _judged(subject: Subject, trial: Trial, replies: list[Reply]) -> list[Answer]:
    answers: list[Answer] = []
    for count, (step, reply) in enumerate(zip(trial, replies, strict=False), 1):
        reply = as_it_ended(step.call, reply)
        is_right = went_as_expected(_with_results_filled_in(step, answers), reply)
        if step.expects_something and step.call.method in subject.built.survey.unwritten:
            is_right = False  # a stub's `return 0` is right only by luck
        answers.append(Answer(subject.assignment, trial[:count], reply, is_right))
        if is_right:
            continue
        if not changes_nothing(step.call, subject.assignment):
            break  # the later steps rely on this one
    return answers


def _with_results_filled_in(step: Step, earlier: list[Answer]) -> Step:
    """`b.hashCode() -> code` expects whatever number or text an earlier call put in `code`."""
    if not isinstance(step.expect, Variable):
        return step
    for answer in reversed(earlier):
        if answer.step.call.makes == step.expect.name:
            if isinstance(answer.reply.value, int | float | str):
                return step._replace(expect=answer.reply.value)
            break
    return step
