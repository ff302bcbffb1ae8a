"""Calls solve, counts what it does, and works out which boards it returned without trusting equals or isSuccessful."""

from collections import Counter
from dataclasses import dataclass, field
from typing import Any, NamedTuple

from grader.judge.subject import remembered
from grader.lightsout import oracle
from grader.lightsout.calls import QUICK_LIST, ask, counted_solve, each_result
from grader.lightsout.observe.boards import as_moves, read_board
from grader.lightsout.observe.subject import GameSubject
from grader.lightsout.rule import Rule
from grader.lightsout.size import Size
from grader.model.calls import FRESH, Call, fields_of
from grader.model.rubric import Limit
from grader.sandbox.reply import DIED, Reply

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
    texts: list[str] = field(default_factory=list)
    """Each result's toString."""
    boards: list[str] | None = None
    """None where toString cannot be trusted to tell."""
    right: bool = False
    printable: bool = True
    """False if toString never came back from the results."""


def brief_seconds(size: Size, enqueues: int | None = None) -> float:
    """Ample for a search of this board, exhaustive or within a budget, for use once something has hung."""
    return 0.3 + (enqueues or 2.0 ** min(size.cells, 20)) / 4000


def solve(subject: GameSubject, size: Size, limit: Limit | None = None, enqueues: int | None = None) -> Solved:
    return solve_after(subject, (), size, limit or subject.limits.small, enqueues)


@remembered
def solve_after(
    subject: GameSubject, before: tuple[Size, ...], size: Size, limit: Limit, enqueues: int | None
) -> Solved:
    """Static fields are reset first, and so carry over only from the boards in `before`."""
    if subject.gains_by_quick_list(limit):
        solved = _search(subject, QUICK_LIST, before, size, limit, enqueues)
        if solved.right or solved.reply.broke_a_limit:
            return solved
    return _search(subject, FRESH, before, size, limit, enqueues)


def _search(
    subject: GameSubject, first_step: Call, before: tuple[Size, ...], size: Size, limit: Limit, enqueues: int | None
) -> Solved:
    calls = []
    for each in (*before, size):
        budget = enqueues or max(20_000, 8 << min(each.cells, 20))
        calls.append(counted_solve(each, budget))
    subject.teach([*before, size, size.turned])
    script = [first_step, *calls, each_result("fields"), each_result("text")]
    *_, reply, fields, texts = subject.run_long(script, limit, brief_seconds(size, enqueues))
    if not reply.ok:
        return Solved(size, reply)
    if [type(each) for each in _listed(reply)] != [int] * len(Counts._fields):
        return Solved(size, DIED)
    solved = Solved(size, reply, Counts(*reply.value), list(map(str, _listed(texts))), printable=not texts.fatal)
    _identify(subject, solved, _listed(fields))
    return solved


def _identify(subject: GameSubject, solved: Solved, fields: list[Any]) -> None:
    """Fills in which boards were returned, and whether they are the right ones."""
    size, expected = solved.size, sorted(oracle.solutions(solved.size, subject.rule))
    read = [read_board(subject, size, text) for text in solved.texts[:_MOST_READ]]
    boards = [board for board in read if board]
    if len(boards) == solved.counts.found and (sorted(boards) == expected or _reads_rightly(subject, size)):
        solved.boards = boards
        solved.right = sorted(boards) == expected
    elif solved.counts.found == len(expected):
        solved.right = _fields_agree(subject, size, fields)


def _listed(reply: Reply) -> list[Any]:
    return reply.value if reply.ok and isinstance(reply.value, list) else []


def _telling_boards(size: Size, rule: Rule) -> list[str]:
    """The solutions, then some near misses."""
    solutions = oracle.solutions(size, rule)
    misses = (oracle.flip(solutions[0], cell) for cell in (0, size.cells // 2, size.cells - 1))
    return list(dict.fromkeys([*solutions, *misses]))


def _reads_rightly(subject: GameSubject, size: Size) -> bool:
    boards = _telling_boards(size, subject.rule)
    texts = subject.values(size, [as_moves(subject, size, board) for board in boards], ask("a", "toString"))
    return [read_board(subject, size, text) for text in texts] == boards


def _fields_agree(subject: GameSubject, size: Size, results: list[Any]) -> bool:
    """With toString broken, compares private fields with twins'. If none tells boards apart, the count decides."""
    boards = [as_moves(subject, size, board) for board in _telling_boards(size, subject.rule)]
    twins = subject.values(size, boards, fields_of("a"))
    if not all(isinstance(each, list) for each in (*twins, *results)):
        return True
    # A field that differs between two boards built alike is a hash code or a serial number.
    steady = subject.values(size, boards[:1], fields_of("a"))[0] or []
    telling = []
    for values in zip(*twins, strict=False):
        if values[0] in steady and len(set(map(str, values))) == len(boards):
            telling.append(Counter(map(str, values[: len(results)])))
    theirs = [Counter(map(str, values)) for values in zip(*results, strict=False)]
    return not telling or any(values in theirs for values in telling)
