"""Explores the prefixes that a team's own stillPossible allows, since it may assume that it allowed every move."""

from typing import NamedTuple

from grader.lightsout import oracle
from grader.lightsout.observe.subject import Subject, new
from grader.model.size import Size
from grader.sandbox.reply import Reply

_WHOLE_UP_TO = 12
_PER_LEVEL = 24


class Answers(NamedTuple):
    true: Reply
    false: Reply

    @property
    def allowed(self) -> str:
        return "".join(move for move, reply in zip("TF", self, strict=True) if reply.value is True)

    @property
    def clear(self) -> bool:
        return all(isinstance(reply.value, bool) for reply in self)


def walk(subject: Subject, size: Size, *, until_forced: bool = False) -> dict[str, Answers]:
    """The answers at each unfinished prefix, shortest first. Larger boards are sampled, keeping the solutions."""
    key = "walk", size, until_forced
    if key not in subject.memo:
        answers: dict[str, Answers] = {}
        level = [""]
        for length in range(size.cells):
            if size.cells > _WHOLE_UP_TO:
                working = {board[:length] for board in oracle.solutions(subject.grid(size))[:_PER_LEVEL]}
                sample = level[:: len(level) // _PER_LEVEL + 1]
                level = [moves for moves in level if moves in working or moves in sample]
            # A new object for each question, so that an impure stillPossible costs only purity.
            scripts = [(new("a", size, moves), f"stillPossible a {move}") for moves in level for move in "TF"]
            results = subject.run_all(scripts)
            for moves, true, false in zip(level, results[::2], results[1::2], strict=True):
                if true[0].ok or true[0].fatal:
                    answers[moves] = Answers(true[1], false[1])
            if any(replies[1].fatal for replies in results):
                break
            growing = [m for m in level if m in answers and (not until_forced or answers[m].allowed == "TF")]
            if not (level := [moves + move for moves in growing for move in answers[moves].allowed]):
                break
        subject.memo[key] = answers
    found: dict[str, Answers] = subject.memo[key]
    return found
