"""Turns a script's wrong answer into an outcome: what went wrong, and the fewest calls that show it."""

import re

from grader.judge import explain
from grader.judge.answers import Answer, answers_to, gave_the_result
from grader.judge.check import failed
from grader.judge.subject import Subject
from grader.message import Message, say
from grader.model.assignment import MAIN
from grader.model.calls import QUOTED, Clear, Item, Let, Look, MethodCall
from grader.model.printed import as_on_a_screen
from grader.model.record import Outcome
from grader.model.script import Step, Trial
from grader.model.symptom import Symptom
from grader.model.values import Collection, Other, values_in, written

_MOST_STEPS_TRIED = 30
_TEXT_IN_QUOTES = re.compile(r'"(?:\\.|[^"\\])*"')


def shortest(subject: Subject, wrong: Answer) -> Answer:
    """The same wrong answer, with the steps left out that play no part in it. That is tried, and not assumed."""
    needed = _with_its_look(wrong)
    if len(needed) == len(wrong.steps) or (wrong.reply.fatal and wrong.history):
        return wrong
    if wrong.reply.fatal:  # another run would cost a time limit, and a call with no history can hardly depend on one
        return Answer(wrong.assignment, needed, wrong.reply, is_right=False)
    others = [step for step in wrong.steps if not _is_among(step, needed)]
    trials = [needed]
    for other in others[::-1][:_MOST_STEPS_TRIED]:  # one that should change nothing may have changed something
        trials.append(tuple(step for step in wrong.steps if step is other or _is_among(step, needed)))
    for batch in (trials[:1], trials[1:]):
        for answers in answers_to(subject, batch):
            if answers[-1].step is wrong.step and not answers[-1].is_right:
                return answers[-1]
    return wrong


def _with_its_look(wrong: Answer) -> Trial:
    """Its history and itself. A look at an argument also needs the call that should have left the argument alone."""
    needed = (*wrong.history, wrong.step)
    if isinstance(wrong.step.call, Look):
        needed += tuple(step for step in wrong.steps if step.call.uses & wrong.step.call.uses)
    return tuple(step for step in wrong.steps if _is_among(step, needed))


def _is_among(step: Step, steps: Trial) -> bool:
    """Two lines of a script may read alike, so this asks for the very same step."""
    return any(step is other for other in steps)


def outcome_of(subject: Subject, wrong: Answer) -> Outcome:
    """`wrong` has only the steps to show."""
    step, reply = wrong.step, wrong.reply
    remark = None
    if not reply.ok and not (step.throws and reply.status == "threw"):
        outcome = explain.trouble(subject, wrong.method, reply)
        outcome.output = as_on_a_screen(outcome.output)
        remark = _what_was_expected(subject, step)
    elif gave_the_result(step, reply):
        outcome = failed(say("wrong-output", method=wrong.method), symptom=Symptom.WRONG_OUTPUT)
        outcome.expected_output, outcome.output = step.prints or "", as_on_a_screen(reply.printed)
        outcome.says += _on_the_output(step, outcome.output)
    elif step.throws:
        outcome = _wrong_exception(subject, wrong)
        remark = _what_was_expected(subject, step)
    else:
        outcome, remark = _wrong_value(subject, wrong)
    if isinstance(step.call, MethodCall) and step.call.typed:
        typed = [written(line, in_python=False) for line in step.call.typed.removesuffix("\n").split("\n")]
        outcome.says.append(say("with-typing", lines=", ".join(typed)))
    if not wrong.history and any(other.call.method == wrong.method for other in wrong.steps[:-1]):
        if not isinstance(step.call, Look):
            outcome.says.append(say("only-after-other-calls"))
    outcome.code, outcome.remark = _code(subject, wrong, has_a_remark=remark is not None), remark
    if subject.is_java and _needs_separate_strings(subject, wrong):
        outcome.code = _TEXT_IN_QUOTES.sub(lambda text: f"new String({text[0]})", outcome.code)
        outcome.says.append(say("only-with-separate-strings"))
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


def _wrong_exception(subject: Subject, wrong: Answer) -> Outcome:
    wanted = wrong.step.throws or ""
    if wrong.reply.ok:
        return failed(say("did-not-throw", method=wrong.method, wanted=wanted), symptom=Symptom.WRONG_EXCEPTION)
    outcome = explain.trouble(subject, wrong.method, wrong.reply)
    outcome.says.append(say("should-throw", wanted=wanted))
    return outcome


def _wrong_value(subject: Subject, wrong: Answer) -> tuple[Outcome, Message]:
    step = wrong.step
    expected, got = _expected(subject, step), explain.shown_reply(subject, wrong.reply.value)
    message, symptom = say("wrong-result", method=wrong.method, got=got, expected=expected), Symptom.WRONG_ANSWER
    if isinstance(step.call, Look):
        message = say("wrong-variable", method=wrong.method, name=step.call.variable, got=got, expected=expected)
        symptom = Symptom.WRONG_CONTENTS
        if any(isinstance(each.call, Let) and each.call.value == step.expect for each in wrong.history):
            symptom = Symptom.CHANGES_ITS_ARGUMENT
    elif isinstance(step.call, Item):
        message = say("wrong-variable", method=wrong.method, name=step.call.variable, got=got, expected=expected)
    outcome = failed(message, symptom=symptom)
    if wrong.reply.value is None:  # it may have printed what it should have returned
        outcome.output = as_on_a_screen(wrong.reply.printed)
    if any(isinstance(each.call, Clear) for each in wrong.history):
        outcome.signs = ["shallow-copy"]
    return outcome, say("remark-expected-got", expected=expected, got=got)


def _code(subject: Subject, wrong: Answer, *, has_a_remark: bool) -> str:
    language, survey, step = subject.language, subject.built.survey, wrong.step
    if isinstance(step.call, MethodCall) and step.call.key == MAIN:
        arguments = " ".join(map(str, values_in(Collection("list", step.call.arguments))))
        command = language.command(arguments, subject.assignment)
        return f"{command}  # " if has_a_remark else command
    lines = [language.code(each.call, survey) for each in wrong.steps]
    if step.expect is None:
        if has_a_remark:
            lines[-1] += "  // " if subject.is_java else "  # "
        return "\n".join(lines)
    expression = step.call.makes or lines.pop().removesuffix(";")
    if subject.is_java and _is_an_array(wrong):
        nested = isinstance(step.expect, Collection) and any(isinstance(item, Collection) for item in step.expect.items)
        expression = f"Arrays.{'deepToString' if nested else 'toString'}({expression})"
    return "\n".join([*lines, language.show(expression)])


def _is_an_array(wrong: Answer) -> bool:
    """Java prints only its address."""
    call = wrong.step.call
    if isinstance(call, MethodCall):
        return wrong.assignment.members[call.key].returns.endswith("[]")
    variable = getattr(call, "variable", None)
    makers = [step.call for step in wrong.steps if step.call.makes == variable]
    return any(getattr(maker, "type_name", "").endswith("[]") for maker in makers)


def _needs_separate_strings(subject: Subject, wrong: Answer) -> bool:
    """Java makes one object of equal strings in quotes, so the pasted calls would hide a comparison with ==."""
    has_text = any("'" in step.call.request for step in wrong.steps)
    if not has_text or wrong.reply.fatal or wrong.method == MAIN:
        return False
    [answers] = answers_to(subject, [wrong.steps], before=(QUOTED,))
    return all(answer.is_right for answer in answers)
