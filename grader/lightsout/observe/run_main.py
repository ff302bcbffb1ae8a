"""Runs the program, and finds out which board it really solved."""

import re
from dataclasses import dataclass

from grader.judge.subject import remembered
from grader.lightsout import oracle
from grader.lightsout.calls import QUICK_LIST
from grader.lightsout.observe import parse_output
from grader.lightsout.observe.call_solve import brief_seconds
from grader.lightsout.observe.subject import GameSubject
from grader.lightsout.rule import Rule
from grader.lightsout.size import Size
from grader.model.calls import FRESH, MethodCall, ProbeCall
from grader.model.rubric import Limit
from grader.sandbox.reply import Reply

DEFAULT = Size(3, 3)
_LARGEST_SIDE = 30
_ENQUEUES_FOR_4X4 = 300_000
# Whatever a program makes of its arguments, it is likely to be one of these.
_LIKELY_SIZES = [Size(width, height) for width in range(1, 5) for height in range(1, 5)]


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

    @property
    def ran_away(self) -> bool:
        return self.reply.ran_away and not self.finished


def given_size(arguments: str) -> Size | None:
    found = re.fullmatch(r"([1-9][0-9]?) +([1-9][0-9]?)", arguments)
    return Size(int(found[1]), int(found[2])) if found else None


def asked_size(arguments: str) -> Size:
    return given_size(arguments) or DEFAULT


@remembered
def run(subject: GameSubject, arguments: str, limit: Limit, real: bool, quick_list: bool) -> Run:
    """A real run is a process of its own, on a terminal. One inside the probe saves starting a runtime."""
    asked = asked_size(arguments)
    budget = max(_ENQUEUES_FOR_4X4, 8 << min(asked.cells, 30))
    step = ProbeCall("main", (budget, *arguments.split()))
    subject.teach([asked, asked.turned, *_LIKELY_SIZES])
    script = [QUICK_LIST if quick_list else FRESH, step]
    if real:
        reply = subject.probe.run_on_terminal(subject.setup, script, limit, brief_seconds(asked))
    else:
        reply = subject.run_long(script, limit, brief_seconds(asked))[-1]
    text = parse_output.without_banner(reply.printed, _banner(subject))
    # What a runaway prints is long, and holds no answer.
    answer = text if reply.status in ("ok", "exit", "threw") else ""
    return Run(arguments, reply, text, _size_solved(reply, answer, arguments, subject.rule))


@remembered
def _banner(subject: GameSubject) -> str:
    return subject.run([[MethodCall(None, "display")]])[0][0].printed


def _size_solved(reply: Reply, text: str, arguments: str, rule: Rule) -> Size | None:
    """What it passed to solve, unless the boards on the screen say otherwise."""
    asked, passed = asked_size(arguments), given_size(str(reply.value))
    if passed and passed != asked.turned:
        return passed if max(passed) <= _LARGEST_SIDE else None
    # A team may swap the sides twice over, or leave it to solve to replace a bad size.
    guesses = [asked]
    if passed is None:
        guesses += [asked.turned, DEFAULT]
        for side in (int(word) for word in arguments.split() if re.fullmatch("[1-9]", word)):
            guesses += [Size(side, DEFAULT.height), Size(DEFAULT.width, side)]
    for size in dict.fromkeys(guesses):
        boards = list(oracle.solutions(size, rule))
        if size != passed and len(parse_output.boards_shown(text, size, boards)) == len(boards):
            return size
    return passed
