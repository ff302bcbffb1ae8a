"""Explores the prefixes that a team's own stillPossible allows, since it may assume that it allowed every move."""

from typing import NamedTuple

from grader.judge.subject import remembered
from grader.lightsout.calls import new, still_possible
from grader.lightsout.observe.boards import winning_moves
from grader.lightsout.observe.subject import GameSubject
from grader.lightsout.size import Size
from grader.sandbox.reply import Reply

_WHOLE_UP_TO = 12
_PER_LEVEL = 24


class Answers(NamedTuple):
    true: Reply
    false: Reply

    @property
    def allowed(self) -> str:
        return "".join(move for move, reply in zip("TF", self, strict=True) if reply.answer is True)

    @property
    def clear(self) -> bool:
        return all(isinstance(reply.answer, bool) for reply in self)


@remembered
def walk(subject: GameSubject, size: Size, *, until_forced: bool = False) -> dict[str, Answers]:
    """The answers at each unfinished prefix, shortest first."""
    answers: dict[str, Answers] = {}
    level = [""]
    while level and len(level[0]) < size.cells:
        if size.cells > _WHOLE_UP_TO:
            level = _sample(subject, size, level)
        # A new object for each question, so that an impure stillPossible costs only purity.
        scripts = [(new("a", size, moves), still_possible("a", move)) for moves in level for move in "TF"]
        results = subject.run_all(scripts)
        next_level = []
        for moves, (made, true), (_, false) in zip(level, results[::2], results[1::2], strict=True):
            if made.ok or made.fatal:
                answers[moves] = Answers(true, false)
                if not until_forced or answers[moves].allowed == "TF":
                    next_level += [moves + move for move in answers[moves].allowed]
        if any(asked.fatal for _, asked in results):
            break
        level = next_level
    return answers


def _sample(subject: GameSubject, size: Size, level: list[str]) -> list[str]:
    """A few prefixes of one length, with those that lead to a solution among them."""
    working = {board[: len(level[0])] for board in winning_moves(subject, size)[:_PER_LEVEL]}
    spread = level[:: len(level) // _PER_LEVEL + 1]
    return [moves for moves in level if moves in working or moves in spread]
