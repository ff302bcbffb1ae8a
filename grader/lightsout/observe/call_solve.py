"""Calls solve, counts what it does, and works out which boards it returned without trusting equals or isSuccessful."""

from collections import Counter
from dataclasses import dataclass, field
from typing import Any, NamedTuple

from grader.lightsout import explain, oracle
from grader.lightsout.observe.subject import Subject
from grader.model.record import Outcome
from grader.model.rubric import Limit
from grader.model.size import Size
from grader.sandbox.reply import DIED, Reply
from grader.text import counted

_MOST_READ = 2000


class Counts(NamedTuple):
    found: int = 0
    """-1 if solve returned no list."""
    enqueues: int = 0
    dequeues: int = 0
    longest: int = 0
    still_possibles: int = 0
    finishes: int = 0


@dataclass
class Solved:
    size: Size
    reply: Reply
    counts: Counts = Counts()
    texts: list[Any] = field(default_factory=list)
    """Each result's toString."""
    boards: list[str] | None = None
    """None where toString cannot be trusted to tell."""
    right: bool = False
    printable: bool = True
    """False if toString never came back from the results."""

    @property
    def ran_away(self) -> bool:
        return self.reply.status not in ("ok", "threw")

    @property
    def fault(self) -> object:
        """Equal for two parts that go wrong in the same way."""
        if self.right:
            return None
        if self.ran_away:
            return "runs away"  # which limit stops it depends on what has hung before
        return (self.reply.error.partition(":")[0], self.counts.found, sorted(self.boards or []))


def brief_seconds(size: Size, enqueues: int | None = None) -> float:
    """Ample for a search of this board, exhaustive or within a budget, for use once something has hung."""
    return 0.3 + (enqueues or 2.0 ** min(size.cells, 20)) / 4000


def solve(subject: Subject, size: Size, limit: Limit | None = None, enqueues: int | None = None) -> Solved:
    if ("solve", size, enqueues) not in subject.memo:
        subject.memo["solve", size, enqueues] = solve_after(subject, [], size, limit, enqueues)
    solved: Solved = subject.memo["solve", size, enqueues]
    return solved


def solve_after(
    subject: Subject, before: list[Size], size: Size, limit: Limit | None = None, enqueues: int | None = None
) -> Solved:
    """Static fields are reset first, and so carry over only from the boards in `before`."""
    steps = [f"solve r {s.width} {s.height} {enqueues or max(20_000, 8 << min(s.cells, 20))}" for s in (*before, size)]
    script = ["fresh", *steps, "each r fields", "each r text"]
    brief = brief_seconds(size, enqueues)
    [replies] = subject.probe.run(subject.built.directory, [script], limit or subject.limits.small, brief)
    reply, fields, texts = [*replies, *replies[-1:] * len(script)][len(steps) : len(script)]
    if not reply.ok:
        return Solved(size, reply)
    if not isinstance(reply.value, list) or [type(each) for each in reply.value] != [int] * len(Counts._fields):
        return Solved(size, DIED)
    solved = Solved(size, reply, Counts(*reply.value), _listed(texts), printable=not texts.fatal)
    expected = list(oracle.solutions(size))
    boards = [subject.read(size, text) for text in solved.texts[:_MOST_READ]]
    readable = len(boards) == solved.counts.found and None not in boards
    if readable and (sorted(map(str, boards)) == sorted(expected) or _reads_rightly(subject, size)):
        solved.boards = [board for board in boards if board]
        solved.right = sorted(solved.boards) == sorted(expected)
    elif solved.counts.found == len(expected):
        solved.right = _fields_agree(subject, size, _listed(fields))
    return solved


def _listed(reply: Reply) -> list[Any]:
    return reply.value if reply.ok and isinstance(reply.value, list) else []


def _telling_boards(size: Size) -> list[str]:
    """The solutions, then some near misses."""
    solutions = oracle.solutions(size)
    misses = (oracle.flip(solutions[0], cell) for cell in (0, size.cells // 2, size.cells - 1))
    return list(dict.fromkeys([*solutions, *misses]))


def _reads_rightly(subject: Subject, size: Size) -> bool:
    boards = _telling_boards(size)
    texts = subject.values(size, [subject.as_moves(size, board) for board in boards], "toString")
    return [subject.read(size, text) for text in texts] == boards


def _fields_agree(subject: Subject, size: Size, results: list[Any]) -> bool:
    """With toString broken, compares private fields with twins'. If none tells boards apart, the count decides."""
    boards = [subject.as_moves(size, board) for board in _telling_boards(size)]
    twins = subject.values(size, boards, "fields")
    if not all(isinstance(each, list) for each in (*twins, *results)):
        return True
    theirs = [Counter(map(str, column)) for column in zip(*results, strict=False)]
    telling = [column for column in zip(*twins, strict=False) if len(set(map(str, column))) == len(boards)]
    again = subject.values(size, boards[:1], "fields")[0] or []
    telling = [column for column in telling if column[0] in again]  # not a hash code or a serial number
    return not telling or any(Counter(column[: len(results)]) in theirs for column in telling)


def wrong_answer(subject: Subject, solved: Solved, before: list[Size] | None = None) -> Outcome:
    size, expected = solved.size, oracle.solutions(solved.size)
    steps = [f"solve r {each.width} {each.height} 0" for each in (*(before or []), size)]
    if not solved.reply.ok:
        outcome = explain.trouble(subject, "solve", solved.reply)
        outcome.code = explain.code(subject, steps)
        return outcome
    found = "no list" if solved.counts.found < 0 else counted(solved.counts.found, "board")
    message = f"{size} has {counted(len(expected), 'solution')}, and solve returned {found}."
    outcome = Outcome(
        verdict="failed", code=explain.code(subject, steps, f"expected {counted(len(expected), 'solution')}")
    )
    boards = solved.boards or []
    wrong = [board for board in boards if board not in expected]
    missing = [board for board in expected if board not in boards]
    if wrong:
        nearest = min(missing or expected, key=lambda board: sum(a != b for a, b in zip(board, wrong[0], strict=True)))
        message += f" {len(wrong)} of yours did not work."
        outcome.grids = explain.compared(size, nearest, wrong[0])
    elif len(set(boards)) < len(boards):
        message += " It returned the same board more than once."
    elif solved.boards is not None:
        outcome.grids = explain.missing(size, missing[0])
    elif solved.counts.found == len(expected):
        message += " The boards are not the right ones."
    outcome.message = message
    return outcome
