"""Follows the moves that a team's own stillPossible allows, from the empty board onwards, as a search would.

A *prefix* is the moves made so far. We ask only about prefixes that stillPossible itself allowed, since it may assume
that it allowed every earlier move. A move is *forced* where it is the only one allowed.
"""

from typing import NamedTuple

from grader.judge.subject import remembered
from grader.lightsout.calls import new, still_possible
from grader.lightsout.observe.boards import winning_moves
from grader.lightsout.observe.subject import GameSubject
from grader.lightsout.size import Size
from grader.sandbox.reply import Reply

_MOST_CELLS_WALKED_IN_FULL = 12
_SAMPLES_PER_LEVEL = 24


class Answers(NamedTuple):
    """What stillPossible(true) and stillPossible(false) did at one prefix."""

    true: Reply
    false: Reply

    @property
    def allowed(self) -> str:
        """One of "TF", "T", "F" and ""."""
        return "".join(move for move, reply in zip("TF", self, strict=True) if reply.answer is True)

    @property
    def clear(self) -> bool:
        """Did both calls return true or false?"""
        return all(isinstance(reply.answer, bool) for reply in self)


@remembered
def walk(subject: GameSubject, size: Size, *, until_forced: bool = False) -> dict[str, Answers]:
    """The answers at each unfinished prefix, shortest first. `until_forced` goes on only while both moves are open."""
    answers_at: dict[str, Answers] = {}
    level = [""]  # the prefixes of one length
    while level and len(level[0]) < size.cells:
        if size.cells > _MOST_CELLS_WALKED_IN_FULL:
            level = _sample(subject, size, level)
        # A new object for each question, so that a stillPossible that changes the board fails only the cases on that.
        scripts = [(new("a", size, moves), still_possible("a", move)) for moves in level for move in "TF"]
        results = subject.run_all(scripts)
        next_level = []
        for moves, (made, true), (_, false) in zip(level, results[::2], results[1::2], strict=True):
            if not made.ok and not made.fatal:
                continue
            answers_at[moves] = Answers(true, false)
            allowed = answers_at[moves].allowed
            if until_forced and allowed != "TF":
                continue
            for move in allowed:
                next_level.append(moves + move)
        if any(asked.fatal for _, asked in results):
            break
        level = next_level
    return answers_at


def _sample(subject: GameSubject, size: Size, level: list[str]) -> list[str]:
    """A few prefixes of one length, with those that lead to a solution among them."""
    length = len(level[0])
    chosen = {board[:length] for board in winning_moves(subject, size)[:_SAMPLES_PER_LEVEL]}
    stride = len(level) // _SAMPLES_PER_LEVEL + 1
    chosen.update(level[::stride])
    return [moves for moves in level if moves in chosen]
