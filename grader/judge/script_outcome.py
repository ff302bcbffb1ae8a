"""Turns a script's wrong answer into an outcome: what went wrong, and the fewest calls that show it."""

import re
from typing import NamedTuple

from grader.judge import explain
from grader.judge.answers import Answer, answers_to, gave_the_result, wrong_among
from grader.judge.check import failed
from grader.judge.script_facts import is_after_a_clear
from grader.judge.subject import Subject
from grader.message import Message, say
from grader.model.assignment import MAIN
from grader.model.calls import QUOTED, Item, Let, Look, MethodCall
from grader.model.printed import as_on_a_screen
from grader.model.record import Outcome
from grader.model.script import Step, Trial, calls_the_method
from grader.model.symptom import Symptom
from grader.model.values import Collection, Other, Value, values_in, written

_MOST_STEPS_TRIED = 30
# "milk", or "a \"b\"" with its escaped quotes.
_TEXT_IN_QUOTES = re.compile(r'"(?:\\.|[^"\\])*"')


class _Explanation(NamedTuple):
    outcome: Outcome
    remark: Message | None
    """The comment beside the last line of the code, such as what that line should give."""


def shortest(subject: Subject, wrong: Answer) -> Answer:
    """The same wrong answer, with the steps left out that play no part in it. That is tried, and not assumed."""
    needed = _steps_needed(wrong)
    if len(needed) == len(wrong.steps):
        return wrong
    if wrong.reply.fatal:  # another run would cost a time limit
        if wrong.history:
            return wrong
        # A call with no history can hardly depend on the other steps.
        return Answer(wrong.assignment, needed, wrong.reply, is_right=False)
    for trials in ([needed], _with_one_more_step(wrong, needed)):
        for answers in answers_to(subject, trials):
            last = answers[-1]
            if last.step is wrong.step and not last.is_right:
                return last
    return wrong


def _steps_needed(wrong: Answer) -> Trial:
    """Its history and itself. A look at an argument also needs the call that should have left the argument alone."""
    needed = [*wrong.history, wrong.step]
    if isinstance(wrong.step.call, Look):
        for step in wrong.steps:
            if step.call.uses & wrong.step.call.uses:
                needed.append(step)
    return _in_order(tuple(needed), wrong.steps)


def _with_one_more_step(wrong: Answer, needed: Trial) -> list[Trial]:
    """A trial for each of the other steps, latest first. One that should change nothing may have changed something."""
    trials: list[Trial] = []
    for step in reversed(wrong.steps):
        if len(trials) == _MOST_STEPS_TRIED:
            break
        if not _is_among(step, needed):
            trials.append(_in_order((*needed, step), wrong.steps))
    return trials


def _in_order(chosen: Trial, trial: Trial) -> Trial:
    """The chosen steps, in the order that the trial has them."""
    return tuple(step for step in trial if _is_among(step, chosen))


def _is_among(step: Step, steps: Trial) -> bool:
    """Two lines of a script may read alike, so this asks for the very same step."""
    return any(step is other for other in steps)


def outcome_of(subject: Subject, wrong: Answer) -> Outcome:
    """`wrong` has only the steps to show."""
    outcome, remark = _what_went_wrong(subject, wrong)
    call = wrong.step.call
    if isinstance(call, MethodCall) and call.typed:
        outcome.says.append(_on_the_typing(call.typed))
    if _is_wrong_only_after_other_calls(wrong):
        outcome.says.append(say("only-after-other-calls"))
    outcome.code = _code(subject, wrong, has_a_remark=remark is not None)
    outcome.remark = remark
    explain.keep_for_a_replay(outcome, subject, [step.call for step in wrong.steps])
    if _needs_separate_strings(subject, wrong):
        outcome.code = _TEXT_IN_QUOTES.sub(lambda text: f"new String({text[0]})", outcome.code)
        outcome.says.append(say("only-with-separate-strings"))
    return outcome


def _what_went_wrong(subject: Subject, wrong: Answer) -> _Explanation:
    if _ended_in_trouble(wrong):
        outcome = explain.trouble(subject, wrong.method, wrong.reply)
        outcome.output = as_on_a_screen(outcome.output)
        return _Explanation(outcome, _what_was_expected(subject, wrong.step))
    if gave_the_result(wrong.step, wrong.reply):
        return _Explanation(_wrong_output(wrong), None)
    if wrong.step.throws:
        outcome = _wrong_exception(subject, wrong, wrong.step.throws)
        return _Explanation(outcome, _what_was_expected(subject, wrong.step))
    return _wrong_value(subject, wrong)


def _ended_in_trouble(wrong: Answer) -> bool:
    """Did the call crash or hang? An exception is no crash where the step asks for one, even of another type."""
    if wrong.reply.status == "threw":
        return not wrong.step.throws
    return not wrong.reply.ok


def _on_the_typing(typed: str) -> Message:
    lines = typed.removesuffix("\n").split("\n")
    in_quotes = [written(line, in_python=False) for line in lines]
    return say("with-typing", lines=", ".join(in_quotes))


def _is_wrong_only_after_other_calls(wrong: Answer) -> bool:
    """An earlier call of the same method is among the steps to show, though it should have left no trace."""
    if wrong.history or isinstance(wrong.step.call, Look):
        return False
    return calls_the_method(wrong.steps[:-1], wrong.method)


def _wrong_output(wrong: Answer) -> Outcome:
    outcome = failed(say("wrong-output", method=wrong.method), symptom=Symptom.WRONG_OUTPUT)
    outcome.expected_output = wrong.step.prints or ""
    outcome.output = as_on_a_screen(wrong.reply.printed)
    outcome.says += _on_the_output(wrong.step, outcome.output)
    return outcome


def _on_the_output(step: Step, output: str) -> list[Message]:
    says = []
    if not output.strip():
        says.append(say("printed-nothing"))
    if not step.prints:
        says.append(say("should-print-nothing"))
    elif step.exactly:
        says.append(say("spacing-counts"))
    return says


def _what_was_expected(subject: Subject, step: Step) -> Message | None:
    if step.throws:
        return say("remark-should-throw", wanted=step.throws)
    if step.expect is None:
        return None
    return say("remark-expected", expected=_expected(subject, step))


def _expected(subject: Subject, step: Step) -> Message:
    if step.expect is Other.NEGATIVE:
        return say("a-negative-number")
    if step.expect is Other.POSITIVE:
        return say("a-positive-number")
    if step.expect is Other.ANYTHING:
        return say("an-object")
    assert step.expect is not None
    text = explain.shown(subject, step.expect)
    if step.in_any_order:
        return say("in-any-order", value=text)
    return say("text", text=text)


def _wrong_exception(subject: Subject, wrong: Answer, wanted: str) -> Outcome:
    if wrong.reply.ok:
        return failed(say("did-not-throw", method=wrong.method, wanted=wanted), symptom=Symptom.WRONG_EXCEPTION)
    outcome = explain.trouble(subject, wrong.method, wrong.reply)
    outcome.says.append(say("should-throw", wanted=wanted))
    return outcome


def _wrong_value(subject: Subject, wrong: Answer) -> _Explanation:
    call = wrong.step.call
    expected = _expected(subject, wrong.step)
    got = explain.shown_reply(subject, wrong.reply.value)
    if isinstance(call, Look | Item):
        message = say("wrong-variable", method=wrong.method, name=call.variable, got=got, expected=expected)
    else:
        message = say("wrong-result", method=wrong.method, got=got, expected=expected)
    outcome = failed(message, symptom=_symptom_of_a_wrong_value(wrong))
    if wrong.reply.value is None:  # it may have printed what it should have returned
        outcome.output = as_on_a_screen(wrong.reply.printed)
    if is_after_a_clear(wrong):
        outcome.signs = ["shallow-copy"]
    return _Explanation(outcome, say("remark-expected-got", expected=expected, got=got))


def _symptom_of_a_wrong_value(wrong: Answer) -> Symptom:
    if not isinstance(wrong.step.call, Look):
        return Symptom.WRONG_ANSWER
    for step in wrong.history:
        if isinstance(step.call, Let) and step.call.value == wrong.step.expect:  # it should be as it was made
            return Symptom.CHANGES_ITS_ARGUMENT
    return Symptom.WRONG_CONTENTS


def _code(subject: Subject, wrong: Answer, *, has_a_remark: bool) -> str:
    """What the student can paste to see the fault. It ends by showing the value, or by opening the remark's comment."""
    step = wrong.step
    if isinstance(step.call, MethodCall) and step.call.key == MAIN:
        command = _command(subject, step.call)
        if has_a_remark:
            command += "  # "
        return command
    lines = [_statement(subject, earlier) for earlier in wrong.steps[:-1]]
    lines.append(subject.language.code(step.call, subject.built.survey))
    if step.expect is not None:
        expression = step.call.makes
        if not expression:
            expression = lines.pop().removesuffix(";")
        lines.append(_line_that_shows(subject, wrong, expression))
    elif has_a_remark:
        lines[-1] += _start_of_a_comment(subject)
    return "\n".join(lines)


def _statement(subject: Subject, step: Step) -> str:
    """One that is meant to throw is caught, so that the lines after it can run."""
    code = subject.language.code(step.call, subject.built.survey)
    if not step.throws:
        return code
    if subject.is_java:
        return f"try {{ {code} }} catch (Exception expected) {{ }}"
    return f"try: {code}\nexcept Exception: pass"


def _start_of_a_comment(subject: Subject) -> str:
    if subject.is_java:
        return "  // "
    return "  # "


def _command(subject: Subject, call: MethodCall) -> str:
    """The shell command that runs the team's program with the call's arguments."""
    arguments = values_in(Collection("list", call.arguments))
    return subject.language.command(" ".join(map(str, arguments)), subject.assignment)


def _line_that_shows(subject: Subject, wrong: Answer, expression: str) -> str:
    if isinstance(wrong.step.expect, Collection) and wrong.step.expect.kind == "iterator":
        if subject.is_java:
            return f"{expression}.forEachRemaining(System.out::println);  // "
        expression = f"list({expression})"
    if not subject.is_java:
        return subject.language.show(expression)
    if _is_an_array(wrong):  # Java would print only its address
        if _is_nested(wrong.step.expect):
            expression = f"Arrays.deepToString({expression})"
        else:
            expression = f"Arrays.toString({expression})"
    return subject.language.show(expression)


def _is_nested(value: Value | None) -> bool:
    if not isinstance(value, Collection):
        return False
    return any(isinstance(item, Collection) for item in value.items)


def _is_an_array(wrong: Answer) -> bool:
    call = wrong.step.call
    if isinstance(call, MethodCall):
        return wrong.assignment.members[call.key].returns.endswith("[]")
    variable = getattr(call, "variable", None)
    for step in wrong.steps:
        if step.call.makes != variable:
            continue
        if getattr(step.call, "type_name", "").endswith("[]"):
            return True
    return False


def _needs_separate_strings(subject: Subject, wrong: Answer) -> bool:
    """Java makes one object of equal strings in quotes, so the pasted calls would hide a comparison with ==."""
    if not subject.is_java:
        return False
    if wrong.reply.fatal:  # another run would cost a time limit
        return False
    if wrong.method == MAIN:  # it is run from the shell, with no strings in quotes
        return False
    has_text = any("'" in step.call.request for step in wrong.steps)
    if not has_text:
        return False
    [answers] = answers_to(subject, [wrong.steps], before=(QUOTED,))
    return not wrong_among(answers)
