"""Turns what a call did into an outcome that a student can follow: what happened, where, and the code to try."""

from collections.abc import Sequence

from grader.judge.check import failed
from grader.judge.subject import Subject
from grader.languages.source_facts import PYTHONS_OWN_NAMES, Line, comparable_name, quote_line
from grader.message import Message, say
from grader.model.calls import Call, MethodCall, New, ProbeCall, RepeatedCall
from grader.model.record import DOES_NOT_COMPILE, Outcome, StoredCall, Verdict
from grader.model.symptom import Symptom
from grader.model.values import Other, Value, Variable, from_reply, written
from grader.sandbox.reply import Frame, Reply
from grader.text import shorten

# Java's stack trace has one name for all of a class's constructors.
_ANY_CONSTRUCTOR = "<init>"
_LONGEST_VALUE = 300
# For each status of a reply: the verdict, the symptom, and the id of what to say.
_STOPPED: dict[str, tuple[Verdict, Symptom | None, str]] = {
    "absent": ("failed", Symptom.MISSING, "call-absent"),
    "broken": ("failed", None, "call-broken"),
    "exit": ("crashed", Symptom.STOPS_THE_PROGRAM, "call-exited"),
    "died": ("crashed", Symptom.STOPS_THE_PROGRAM, "call-died"),
    "timeout": ("timeout", Symptom.DOES_NOT_END, "call-timed-out"),
    # The handout sets no limit on time, and a wait may be only a pause that we could not skip.
    "asleep": ("review", None, "call-waited"),
    "slow": ("review", None, "call-slow"),
    "budget": ("timeout", Symptom.DOES_NOT_END, "call-kept-queueing"),
    "memory": ("memory", Symptom.OUT_OF_MEMORY, "call-out-of-memory"),
    "threads": ("memory", None, "call-too-many-threads"),
    "flood": ("output-limit", Symptom.DOES_NOT_END, "call-kept-printing"),
}


def method_at(subject: Subject, frame: Frame) -> str | None:
    """The key of the method that a line of a stack trace is in. None for a helper."""
    assignment = subject.assignment
    function = comparable_name(frame.function)
    line = Line(frame.file, frame.line)
    for key, method in assignment.methods.items():
        if function == comparable_name(method.name):
            return subject.built.survey.namesake_at(key, line)
    function = PYTHONS_OWN_NAMES.get(function, function)
    if function in (_ANY_CONSTRUCTOR, "constructor"):
        return _constructor_at(subject, line)
    if function in ("equals", "toString") and function in assignment.keys:
        return subject.built.survey.namesake_at(assignment.keys[function], line)
    return None


def _constructor_at(subject: Subject, line: Line) -> str | None:
    """An assignment that names its builders takes the first of them for any constructor."""
    assignment = subject.assignment
    if assignment.builders:
        return assignment.builders[0]
    keys = [key for key, member in assignment.members.items() if member.is_constructor]
    holder = subject.built.survey.last_above(keys, line)
    for piece in subject.language.pieces(line.file, subject.built.survey.files.get(line.file, "")):
        if holder and piece.holds(line) and piece.holds(subject.built.survey.lines[holder]):
            return holder
    return None  # such as that of a node


def literal(subject: Subject, value: object) -> str:
    """A value from a reply, as the team's language writes it."""
    if isinstance(value, Variable):
        return value.name
    if value is None or value is Other.NULL:
        return "null" if subject.is_java else "None"
    if isinstance(value, bool) and subject.is_java:
        return str(value).lower()
    return " ".join(str(value).split())


def shown(subject: Subject, value: Value) -> str:
    """Text is quoted, since every space in it counts."""
    return shorten(written(value, in_python=not subject.is_java), _LONGEST_VALUE).replace("\n", " ")


def shown_reply(subject: Subject, value: object) -> str:
    return shown(subject, from_reply(value))


def _result(subject: Subject, call: Call, value: Value | None) -> str:
    """A probe describes whatever Python returned in place of a boolean."""
    if value is None or subject.assignment.members[call.method].returns == "boolean":
        return literal(subject, value)
    return shown(subject, value)


def wrong_result(subject: Subject, calls: Sequence[Call], expect: Value | None, reply: Reply) -> Outcome:
    """The outcome where the last of these calls did not do as expected."""
    call = calls[-1]
    expected = _result(subject, call, expect)
    if not reply.ok:
        remark = None if expect is None else say("remark-expected", expected=expected)
        return with_code(trouble(subject, call.method, reply), subject, calls, remark)
    got = _result(subject, call, from_reply(reply.value))
    outcome = failed(say("wrong-result", method=call.method, got=got, expected=expected), symptom=Symptom.WRONG_ANSWER)
    return with_code(outcome, subject, calls, say("remark-expected-got", expected=expected, got=got))


def trouble(subject: Subject, method: str, reply: Reply) -> Outcome:
    """The outcome for a call of this method that did not return."""
    outcome = Outcome(verdict="crashed", output=shorten(reply.printed.strip()))
    outcome.output_had_stand_ins = subject.has_stand_ins
    if frame := _own_frame(subject, method, reply):
        outcome.place = subject.built.place(Line(frame.file, frame.line))
    if reply.status == "threw":
        return _threw(subject, method, reply, outcome)
    outcome.verdict, outcome.symptom, id = _STOPPED[reply.status]
    outcome.explained = reply.status in ("absent", "broken", "memory")
    if reply.status == "absent" and reply.stack:
        method = method_at(subject, reply.stack[0]) or method
    if reply.status == "broken" and reply.stack:
        outcome.says = [say(id, function=reply.stack[0].function, file=reply.stack[0].file)]
    elif reply.status == "broken":
        outcome.says, outcome.symptom = [say("call-absent", method=method)], Symptom.MISSING
    elif reply.status == "absent" and _is_a_constructor(subject, method):
        outcome.says = [say("constructor-absent", method=method)]
    else:
        outcome.says = [say(id, method=method)]
    return outcome


def _is_a_constructor(subject: Subject, key: str) -> bool:
    member = subject.assignment.members.get(key)
    return member is not None and member.is_constructor


def _threw(subject: Subject, method: str, reply: Reply, outcome: Outcome) -> Outcome:
    error = shorten(reply.error.removeprefix("java.lang."), 300)
    outcome.symptom = Symptom.THROWS
    outcome.says = [say("call-threw", method=method, error=error)]
    stack = reply.stack
    if not stack:
        return outcome
    own = _own_frame(subject, method, reply)
    frame = own or stack[0]
    line = Line(frame.file, frame.line)
    source = quote_line(subject.built.survey.files, line)
    file = subject.built.place(line).file
    outcome.says.append(say("threw-at", file=file, line=frame.line, function=frame.function, source=source))
    for deeper in reversed(stack[: stack.index(frame)]):
        if called := method_at(subject, deeper):
            outcome.says.append(say("threw-inside", method=called))
            break
    # A class whose static fields cannot be set up never loads, and that is the fault of none of the program's methods.
    if subject.assignment.is_in_the_program(method) and stack[-1].function == "<clinit>":
        outcome.blocked_by = [DOES_NOT_COMPILE]
    return outcome


def _own_frame(subject: Subject, method: str, reply: Reply) -> Frame | None:
    """The last line that the method or its helpers ran. What it called beyond that is another method's affair."""
    if _is_a_constructor(subject, method) and subject.assignment.builders:
        method = subject.assignment.builders[0]  # as method_at gives any constructor
    last = None
    for frame in reversed(reply.stack):
        if method_at(subject, frame) not in (None, method):
            break
        if frame.file in subject.built.survey.files:
            last = frame
    return last


def with_code(outcome: Outcome, subject: Subject, calls: Sequence[Call], remark: Message | None = None) -> Outcome:
    """Adds the calls, as statements. With a remark, the last one prints its result."""
    language = subject.language
    lines = [language.code(call, subject.built.survey) for call in calls if not isinstance(call, ProbeCall)]
    if remark:
        lines[-1] = language.show(lines[-1])
    outcome.code = "\n".join(line for line in lines if line)
    outcome.remark = remark
    keep_for_a_replay(outcome, subject, calls)
    return outcome


def keep_for_a_replay(outcome: Outcome, subject: Subject, calls: Sequence[Call]) -> None:
    """None are kept if stand-ins took part, since the team's own code might then do otherwise."""
    outcome.calls_had_stand_ins = subject.has_stand_ins
    outcome.calls = []
    if not subject.has_stand_ins:
        outcome.calls = [_stored(call) for call in calls if not isinstance(call, ProbeCall)]


def _stored(call: Call) -> StoredCall:
    stored = StoredCall(method=call.last_method, request=call.request)
    match call:
        case New(variable=variable, arguments=arguments, then=then):
            stored.target = variable
            stored.made_from = tuple(argument for argument in arguments if isinstance(argument, int))
            if then:
                stored.times = len(then.letters)
        case RepeatedCall(target=target, letters=letters):
            stored.target = target
            stored.times = len(letters)
        case MethodCall(target=target):
            stored.target = target
    return stored
