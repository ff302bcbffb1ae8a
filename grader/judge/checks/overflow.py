"""setNext on a board that is already full."""

import re
from collections.abc import Iterator

from grader import game
from grader.game import Size
from grader.judge import explain
from grader.judge.checks.common import given, holds, unless_inert
from grader.judge.context import Context, check, failed, passed
from grader.judge.search import search, some_states, usable_sizes
from grader.judge.subject import new, scrambled
from grader.languages.base import SOLUTION
from grader.record import Outcome
from grader.rubric.script import Step, Trial
from grader.run.reply import Reply


def _lines(reply: Reply) -> set[str]:
    """Blind to the values in a line, so that a debug print is the same line on every call."""
    return {re.sub(r"(?i)\d+|true|false|\s", "", line) for line in reply.printed.split("\n") if line.strip()}


@check(SOLUTION, "sizes")
def overflow_message(context: Context) -> Outcome:
    subject, why = context.subject, None
    for size in usable_sizes(context):
        for board, extra in ((scrambled(size), "T"), (game.solutions(subject.grid(size))[0], "F")):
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
            for extra in ("T", "F", game.opposite(moves)):
                yield (
                    given("a", size, moves),
                    Step(f"set a {extra}", given=True, may_throw=True),
                    holds("a", size, moves),
                )

    return unless_inert(context, search(context, property, some_states(context)))
