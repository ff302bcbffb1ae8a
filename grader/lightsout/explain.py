"""Turns what a call did into an outcome that a student can follow: the code, the place and the boards."""

import json
from collections.abc import Sequence

from grader.languages.base import Line, plain, quote_line
from grader.lightsout import oracle
from grader.lightsout.observe.call_solve import Solved
from grader.lightsout.observe.subject import Subject
from grader.message import Message, say
from grader.model.assignment import API, CONSTRUCTOR, COPY, METHODS, NAMES, PROGRAM, QUEUE
from grader.model.record import DOES_NOT_COMPILE, Grid, Outcome, Verdict
from grader.model.size import Size
from grader.sandbox.reply import Frame, Reply
from grader.text import shorten

_METHOD_OF_STEP = {"new": CONSTRUCTOR, "set": "setNext", "copy": COPY, "queue": QUEUE, "each": "toString"}
_ROLE_OF_FUNCTION = {plain(NAMES[role]): role for role in METHODS} | {
    "<init>": CONSTRUCTOR, "init": CONSTRUCTOR, "eq": "equals", "str": "toString", "repr": "toString",
}  # fmt: skip
_STOPPED: dict[str, tuple[Verdict, str]] = {
    "absent": ("failed", "call-absent"),
    "broken": ("failed", "call-broken"),
    "exit": ("crashed", "call-exited"),
    "died": ("crashed", "call-died"),
    "timeout": ("timeout", "call-timed-out"),
    # The handout sets no limit on time, and a wait may be only a pause that we could not skip.
    "asleep": ("review", "call-waited"),
    "slow": ("review", "call-slow"),
    "budget": ("timeout", "call-kept-queueing"),
    "memory": ("memory", "call-out-of-memory"),
    "threads": ("memory", "call-too-many-threads"),
    "flood": ("output-limit", "call-kept-printing"),
}


def method_of(step: str) -> str:
    word = step.partition(" ")[0]
    return step.split()[2] if word == "call" else _METHOD_OF_STEP.get(word, word)


def role_of(frame: Frame) -> str | None:
    """None for a helper."""
    return _ROLE_OF_FUNCTION.get(plain(frame.function))


def literal(subject: Subject, value: object) -> str:
    if isinstance(value, bool) and subject.language.suffix == ".java":
        return str(value).lower()
    return "null" if value is None else " ".join(str(value).split())


def result(subject: Subject, step: str, value: object) -> str:
    """What a step gave, or should have. An added method may return text, in which every space counts."""
    if not step.startswith("call") or isinstance(value, bool) or step.split()[3] == "boolean":
        return literal(subject, value)
    return "None" if value is None and subject.language.suffix == ".py" else json.dumps(value, ensure_ascii=False)


def trouble(subject: Subject, step: str, reply: Reply) -> Outcome:
    """The outcome for a call that did not return."""
    method = method_of(step)
    outcome = Outcome(verdict="crashed", output=shorten(reply.printed.strip()))
    if frame := _own_frame(subject, method, reply):
        outcome.place = subject.built.place(Line(frame.file, frame.line))
    if reply.status == "threw":
        return _threw(subject, method, reply, outcome)
    outcome.verdict, id = _STOPPED[reply.status]
    outcome.explained = reply.status in ("absent", "broken", "memory")
    if reply.status == "absent" and reply.stack:
        method = role_of(reply.stack[0]) or method
    if reply.status == "broken" and reply.stack:
        outcome.says = [say(id, function=reply.stack[0].function, file=reply.stack[0].file)]
    elif reply.status == "absent" and method in (CONSTRUCTOR, COPY, QUEUE):
        outcome.says = [say("constructor-absent", method=method)]
    else:
        outcome.says = [say("call-absent" if reply.status == "broken" else id, method=method)]
    return outcome


def _threw(subject: Subject, method: str, reply: Reply, outcome: Outcome) -> Outcome:
    error = shorten(reply.error.removeprefix("java.lang."), 300)
    outcome.says = [say("call-threw", method=method, error=error)]
    own = _own_frame(subject, method, reply)
    for frame in [own] if own else reply.stack[:1]:
        line = Line(frame.file, frame.line)
        source = quote_line(subject.built.survey.files, line)
        file = subject.built.place(line).file
        outcome.says.append(say("threw-at", file=file, line=frame.line, function=frame.function, source=source))
    beyond = reply.stack[: reply.stack.index(own)] if own else []
    if callees := list(filter(None, map(role_of, beyond))):
        outcome.says.append(say("threw-inside", method=callees[-1]))
    # A class whose static fields cannot be set up never loads, and that is the fault of neither solve nor main.
    if method in API[PROGRAM] and reply.stack and reply.stack[-1].function == "<clinit>":
        outcome.blocked_by = [DOES_NOT_COMPILE]
    return outcome


def _own_frame(subject: Subject, method: str, reply: Reply) -> Frame | None:
    """The last line that the method or its helpers ran. What it called beyond that is another method's affair."""
    own = CONSTRUCTOR if method in (COPY, QUEUE) else method
    last = None
    for frame in reversed(reply.stack):
        if role_of(frame) not in (None, own):
            break
        if frame.file in subject.built.survey.files:
            last = frame
    return last


def with_code(outcome: Outcome, subject: Subject, steps: Sequence[str], remark: Message | None = None) -> Outcome:
    """Adds the steps, as statements. With a remark, the last one prints its result."""
    language = subject.language
    lines = [language.code(step.split(), subject.built.survey.spelling) for step in steps if step != "fresh"]
    if remark:
        lines[-1] = language.show(lines[-1])
    outcome.code = "\n".join(line for line in lines if line)
    outcome.remark = remark
    return outcome


def compared(size: Size, expected: str, actual: str) -> list[Grid]:
    differing = [cell for cell in range(size.cells) if expected[cell] != actual[cell]]
    return [
        Grid(label="grid-expected", width=size.width, cells=expected, differing=differing),
        Grid(label="grid-yours", width=size.width, cells=actual, differing=differing),
    ]


def missing(size: Size, board: str) -> list[Grid]:
    return [Grid(label="grid-missing", width=size.width, cells=board)]


def solve_step(size: Size) -> str:
    return f"solve r {size.width} {size.height} 0"


def wrong_answer(subject: Subject, solved: Solved, before: Sequence[Size] = ()) -> Outcome:
    size, expected = solved.size, oracle.solutions(solved.size)
    steps = [solve_step(each) for each in (*before, size)]
    if not solved.reply.ok:
        outcome = trouble(subject, "solve", solved.reply)
        outcome.wrong_on = size
        return with_code(outcome, subject, steps)
    outcome = Outcome(verdict="failed", wrong_on=size)
    if solved.counts.found < 0:
        outcome.says = [say("solve-no-list", size=str(size), expected=len(expected))]
    else:
        outcome.says = [say("solve-wrong", size=str(size), expected=len(expected), found=solved.counts.found)]
    boards = solved.boards or []
    wrong = [board for board in boards if board not in expected]
    left_out = [board for board in expected if board not in boards]
    if wrong:
        nearest = min(left_out or expected, key=lambda board: _distance(board, wrong[0]))
        outcome.says.append(say("solve-bad-boards", count=len(wrong)))
        outcome.grids = compared(size, nearest, wrong[0])
    elif len(set(boards)) < len(boards):
        outcome.says.append(say("solve-repeats"))
    elif solved.boards is not None:
        outcome.grids = missing(size, left_out[0])
    elif solved.counts.found == len(expected):
        outcome.says.append(say("solve-other-boards"))
    return with_code(outcome, subject, steps, say("remark-solutions", count=len(expected)))


def _distance(board: str, other: str) -> int:
    return sum(a != b for a, b in zip(board, other, strict=True))
