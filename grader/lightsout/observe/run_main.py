"""Runs the program, and finds out which board it really solved."""

import re
from dataclasses import dataclass

from grader.lightsout import oracle
from grader.lightsout.observe import parse_output
from grader.lightsout.observe.call_solve import brief_seconds
from grader.lightsout.observe.subject import Subject
from grader.model.rubric import Limit
from grader.model.size import Size
from grader.sandbox.reply import Reply

DEFAULT = Size(3, 3)
_LARGEST_SIDE = 30
_ENQUEUES_FOR_4X4 = 300_000


@dataclass(frozen=True)
class Run:
    arguments: str
    reply: Reply
    text: str
    """What it printed, less the banner."""
    size: Size | None

    @property
    def finished(self) -> bool:
        return self.reply.status in ("ok", "exit")


def asked_size(arguments: str) -> Size:
    found = re.fullmatch(r"([1-9][0-9]?) +([1-9][0-9]?)", arguments)
    return Size(int(found[1]), int(found[2])) if found else DEFAULT


def run(subject: Subject, arguments: str, limit: Limit, *, real: bool) -> Run:
    """A run inside the probe saves starting a runtime. Only a real one may cost a mark."""
    for key in (("run", arguments, True), ("run", arguments, real)):
        if key in subject.memo:
            known: Run = subject.memo[key]
            return known
    asked = asked_size(arguments)
    step = " ".join(["main", str(max(_ENQUEUES_FOR_4X4, 8 << min(asked.cells, 30))), *arguments.split()])
    part, brief = subject.built.directory, brief_seconds(asked)
    if real:
        reply = subject.probe.run_on_terminal(part, step, limit, brief)
    else:
        reply = subject.probe.run(part, [["fresh", step]], limit, brief)[0][-1]
    text = parse_output.without_banner(reply.printed, _banner(subject))
    # What a runaway prints is long, and holds no answer.
    size = _size(reply, text if reply.status in ("ok", "exit", "threw") else "", arguments)
    subject.memo["run", arguments, real] = result = Run(arguments, reply, text, size)
    return result


def _banner(subject: Subject) -> str:
    if ("banner",) not in subject.memo:
        subject.memo["banner",] = subject.run([["banner"]])[0][0].printed
    return str(subject.memo["banner",])


def _size(reply: Reply, text: str, arguments: str) -> Size | None:
    """What it passed to solve, unless the boards on the screen say otherwise."""
    asked = asked_size(arguments)
    # A team may leave it to solve to replace a bad size.
    half_given = [Size(int(n), 3) for n in arguments.split() if re.fullmatch("[1-9]", n)]
    guesses = [asked, asked.turned, DEFAULT, *half_given, *(size.turned for size in half_given)]
    passed = re.fullmatch(r"([1-9][0-9]?) ([1-9][0-9]?)", str(reply.value))
    traced = Size(int(passed[1]), int(passed[2])) if passed else None
    if traced and traced != asked.turned:
        return traced if max(traced) <= _LARGEST_SIDE else None
    for size in dict.fromkeys([asked] if traced else guesses):
        boards = list(oracle.solutions(size))
        if size != traced and len(parse_output.boards_shown(text, size, boards)) == len(boards):
            return size
    return traced
