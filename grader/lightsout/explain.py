"""Puts what went wrong into a student's terms."""

import re
from collections.abc import Sequence

from grader.languages.base import quote_line
from grader.lightsout.observe.subject import Subject
from grader.model.record import Grid, Outcome, Verdict
from grader.model.size import Size
from grader.sandbox.reply import Reply
from grader.text import shorten

_CALLS = {
    "new": "Building the board", "set": "setNext", "copy": "The copy constructor",
    "queue": "The queue's constructor", "main": "The program", "each": "toString",
}  # fmt: skip
_TROUBLE: dict[str, tuple[Verdict, str]] = {
    "absent": ("failed", "is missing, or takes other parameters than the handout gives"),
    "exit": ("crashed", "ended the whole program. A method should return, not exit"),
    "died": ("crashed", "brought the whole program down"),
    "timeout": ("timeout", "was still running at the time limit. Look for a loop that never ends"),
    "asleep": ("timeout", "stopped and waited for something that never came"),
    "budget": ("timeout", "kept adding to the queue, far past the number of boards that exist, and was stopped"),
    "memory": ("memory", "ran out of memory"),
    "threads": ("memory", "started too many threads"),
    "flood": ("output-limit", "kept printing, and was stopped at the output limit"),
}
_ADVICE = {
    r"StackOverflow|RecursionError": "The stack overflowed: a method calls itself without end.",
    r'"this\.\w+" is null': "That field was never set. Does each constructor set it, and not a local variable?",
    r"NoSuchElementException|EOFError": "If it reads the keyboard: nothing is typed when it is graded.",
}


def call_name(step: str) -> str:
    word = step.partition(" ")[0]
    return _CALLS.get(word, word)


def literal(subject: Subject, value: object) -> str:
    if isinstance(value, bool) and subject.language.suffix == ".java":
        return str(value).lower()
    return "null" if value is None else " ".join(str(value).split())


def trouble(subject: Subject, step: str, reply: Reply) -> Outcome:
    """The outcome for a call that did not return."""
    output = shorten(reply.printed.strip())
    if reply.status == "absent" and step.startswith(("new", "copy")) and reply.error.endswith("constructor"):
        takes = "Solution" if step.startswith("copy") else "int, int"
        message = f"There is no constructor Solution({takes}). A constructor has no return type, not even void."
        return Outcome(verdict="failed", message=message, fault=message, explained=True)
    if reply.status != "threw":
        verdict, text = _TROUBLE[reply.status]
        fault = f"{reply.status} in {call_name(step)}"
        return Outcome(verdict=verdict, message=f"{call_name(step)} {text}.", output=output, fault=fault)
    error = shorten(reply.error.removeprefix("java.lang."), 300)
    message, fault = f"{call_name(step)} threw {error}", ""
    file, line, method = [*reply.frames.partition(" ")[0].split(":"), "", ""][:3]
    if line.isdecimal():
        source = quote_line(subject.built.survey.files, file, int(line))
        message += f"\nat {subject.built.folder.path}/{file}:{line}, in {method}:  {source}"
        fault = f"{error.partition(':')[0]} in {method} at {source}"
    advice = [text for pattern, text in _ADVICE.items() if re.search(pattern, error)]
    message = "\n".join([message, *advice])
    return Outcome(verdict="crashed", message=message, output=output, fault=fault, explained=bool(advice))


def code(subject: Subject, steps: Sequence[str], remark: str = "") -> str:
    """The steps as statements. With a remark, the last one prints its result."""
    language = subject.language
    lines = [language.code(step.split(), subject.built.survey.spelling) for step in steps if step != "fresh"]
    if remark:
        lines[-1] = language.show(lines[-1], remark)
    return "\n".join(line for line in lines if line)


def compared(size: Size, expected: str, actual: str) -> list[Grid]:
    differing = [cell for cell in range(size.cells) if expected[cell] != actual[cell]]
    return [
        Grid(label=label, width=size.width, cells=cells, differing=differing)
        for label, cells in (("Expected", expected), ("Yours", actual))
    ]


def missing(size: Size, board: str) -> list[Grid]:
    return [Grid(label="Missing", width=size.width, cells=board)]
