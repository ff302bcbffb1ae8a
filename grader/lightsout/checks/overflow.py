"""setNext on a board that is already full."""

import re
from collections.abc import Iterator

from grader.languages.base import SOLUTION
from grader.lightsout import explain, oracle
from grader.lightsout.checks.common import given, holds, unless_inert
from grader.lightsout.context import Context, check, failed, passed
from grader.lightsout.observe.subject import new, scrambled
from grader.lightsout.search import search, some_states, usable_sizes
from grader.model.record import Outcome
from grader.model.size import Size
from grader.model.steps import Step, Trial
from grader.sandbox.reply import Reply


def _lines(reply: Reply) -> set[str]:
    """Blind to the values in a line, so that a debug print is the same line on every call."""
    return {re.sub(r"(?i)\d+|true|false|\s", "", line) for line in reply.printed.split("\n") if line.strip()}


@check(SOLUTION, "sizes")
def overflow_message(context: Context) -> Outcome:
    subject, why = context.subject, None
    for size in usable_sizes(context):
        for board, extra in ((scrambled(size), "T"), (oracle.solutions(subject.grid(size))[0], "F")):
            steps = [new("a", size, board), f"set a {extra}"]
            legal, overflow = subject.run_all([steps])[0]
            if not legal.ok:
                why = why or explain.trouble(subject, "set", legal)
            elif _lines(overflow) <= _lines(legal):
                message = "prints only what legal calls print too" if _lines(overflow) else "prints nothing"
                outcome = failed(f"On a full {size} board, one more setNext {message}.")
                outcome = outcome if overflow.ok else explain.trouble(subject, "set", overflow)
                return outcome.model_copy(update={"code": explain.code(subject, steps)})
            else:
                why = passed()
    assert why
    if why.verdict != "passed":
        return context.blocked("set-next", why)
    return unless_inert(context, why)


@check(SOLUTION, "sizes")
def overflow_returns(context: Context) -> Outcome:
    def property(size: Size, moves: str) -> Iterator[Trial]:
        if len(moves) == size.cells:
            yield given("a", size, moves), Step("set a T"), Step(f"set a {'F' * size.width}")

    return unless_inert(context, search(context, property, some_states(context)))


@check(SOLUTION, "sizes")
def overflow_ignored(context: Context) -> Outcome:
    def property(size: Size, moves: str) -> Iterator[Trial]:
        if len(moves) == size.cells:
            for extra in ("T", "F", oracle.opposite(moves)):
                yield (
                    given("a", size, moves),
                    Step(f"set a {extra}", given=True, may_throw=True),
                    holds("a", size, moves),
                )

    return unless_inert(context, search(context, property, some_states(context)))
