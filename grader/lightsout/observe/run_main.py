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

DEFAULT_SIZE = Size(3, 3)
"""The size that the program is to solve when its arguments give none."""
_TWO_SIDES = re.compile(r"([1-9][0-9]?) +([1-9][0-9]?)")  # "3 2"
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
    """The size that it really solved, if we can tell."""

    @property
    def finished(self) -> bool:
        return self.reply.status in ("ok", "exit")

    @property
    def ran_away(self) -> bool:
        return self.reply.ran_away and not self.finished


def given_size(arguments: str) -> Size | None:
    found = _TWO_SIDES.fullmatch(arguments)
    if not found:
        return None
    return Size(int(found[1]), int(found[2]))


def asked_size(arguments: str) -> Size:
    """The size that a right program solves, given these arguments."""
    return given_size(arguments) or DEFAULT_SIZE


@remembered
def run(subject: GameSubject, arguments: str, limit: Limit, real: bool, quick_list: bool) -> Run:
    """A `real` run has a process of its own, on a terminal. Any other is inside the probe, which is quicker."""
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
    """What StudentInfo prints."""
    return subject.run([[MethodCall(None, "display")]])[0][0].printed


def _size_solved(reply: Reply, text: str, arguments: str, rule: Rule) -> Size | None:
    """The size that main passed to solve, unless the boards on the screen say otherwise."""
    asked = asked_size(arguments)
    passed = given_size(str(reply.value))
    if passed is None:
        guesses = _guesses(arguments)  # a team may leave it to solve to replace a bad size
    elif passed == asked.turned:
        guesses = [asked]  # a team may swap the sides twice over
    elif max(passed) <= _LARGEST_SIDE:
        return passed
    else:
        return None
    for size in guesses:
        if size != passed and _shows_every_solution(text, size, rule):
            return size
    return passed


def _guesses(arguments: str) -> list[Size]:
    """What a program might make of these arguments, with the likeliest first."""
    asked = asked_size(arguments)
    guesses = [asked, asked.turned, DEFAULT_SIZE]
    for word in arguments.split():
        if re.fullmatch("[1-9]", word):
            side = int(word)
            guesses += [Size(side, DEFAULT_SIZE.height), Size(DEFAULT_SIZE.width, side)]
    return list(dict.fromkeys(guesses))


def _shows_every_solution(text: str, size: Size, rule: Rule) -> bool:
    boards = list(oracle.solutions(size, rule))
    return len(parse_output.boards_shown(text, size, boards)) == len(boards)
