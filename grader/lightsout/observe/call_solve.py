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
    """What the probe counted during one call of solve."""

    found: int = 0
    """-1 if solve returned no list."""
    enqueues: int = 0
    dequeues: int = 0
    longest: int = 0
    """The most boards that the queue held at once."""
    still_possibles: int = 0
    finishes: int = 0


@dataclass
class Solved:
    """What came of one call of solve."""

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
    """The shorter time limit for code that has already hung once. It is ample for a search of this board."""
    boards_searched = enqueues or 2.0 ** min(size.cells, 20)
    return 0.3 + boards_searched / 4000


def solve(subject: GameSubject, size: Size, limit: Limit | None = None, enqueues: int | None = None) -> Solved:
    """Calls the team's solve, and stops it if it makes more than `enqueues` calls of enqueue."""
    return solve_after(subject, (), size, limit or subject.limits.small, enqueues)


@remembered
def solve_after(
    subject: GameSubject, before: tuple[Size, ...], size: Size, limit: Limit, enqueues: int | None
) -> Solved:
    """Solves the sizes in `before`, and then `size`. Static fields are reset only at the start."""
    if subject.gains_by_quick_list(limit):
        solved = _search(subject, QUICK_LIST, before, size, limit, enqueues)
        # On the team's own list, it would pass the same limit or make the same number of enqueues, only more slowly.
        if solved.right or solved.reply.broke_a_limit or solved.reply.status == "budget":
            return solved
    return _search(subject, FRESH, before, size, limit, enqueues)


def _search(
    subject: GameSubject, first_step: Call, before: tuple[Size, ...], size: Size, limit: Limit, enqueues: int | None
) -> Solved:
    calls = [counted_solve(board_size, _budget(board_size, enqueues)) for board_size in (*before, size)]
    subject.teach([*before, size, size.turned])
    script = [first_step, *calls, each_result("fields"), each_result("text")]
    *_, reply, fields, texts = subject.run_long(script, limit, brief_seconds(size, enqueues))
    if not reply.ok:
        return Solved(size, reply)
    if not _are_counts(_listed(reply)):
        return Solved(size, DIED)
    solved = Solved(size, reply, Counts(*reply.value), printable=not texts.fatal)
    solved.texts = [str(text) for text in _listed(texts)]
    _identify(subject, solved, _listed(fields))
    return solved


def _budget(size: Size, enqueues: int | None) -> int:
    """The enqueues allowed. Unless the case sets a number, it is plenty for a search that prunes nothing."""
    if enqueues:
        return enqueues
    return max(20_000, 8 << min(size.cells, 20))


def _are_counts(values: list[Any]) -> bool:
    if len(values) != len(Counts._fields):
        return False
    return all(type(value) is int for value in values)


def _identify(subject: GameSubject, solved: Solved, fields: list[Any]) -> None:
    """Fills in which boards were returned, and whether they are the right ones."""
    size = solved.size
    expected = sorted(oracle.solutions(size, subject.rule))
    boards = []
    for text in solved.texts[:_MOST_READ]:
        if board := read_board(subject, size, text):
            boards.append(board)
    if len(boards) == solved.counts.found:
        are_right = sorted(boards) == expected
        if are_right or _to_string_is_right(subject, size):
            solved.boards = boards
            solved.right = are_right
            return
    if solved.counts.found == len(expected):
        solved.right = _fields_agree(subject, size, fields)


def _listed(reply: Reply) -> list[Any]:
    if reply.ok and isinstance(reply.value, list):
        return reply.value
    return []


def _solutions_and_near_misses(size: Size, rule: Rule) -> list[str]:
    solutions = oracle.solutions(size, rule)
    misses = (oracle.flip(solutions[0], cell) for cell in (0, size.cells // 2, size.cells - 1))
    return list(dict.fromkeys([*solutions, *misses]))


def _to_string_is_right(subject: GameSubject, size: Size) -> bool:
    boards = _solutions_and_near_misses(size, subject.rule)
    texts = subject.values(size, [as_moves(subject, size, board) for board in boards], ask("a", "toString"))
    return [read_board(subject, size, text) for text in texts] == boards


def _fields_agree(subject: GameSubject, size: Size, results: list[Any]) -> bool:
    """Where toString is broken: do solve's results have the same private fields as solutions that we build ourselves?

    `results` has a list of fields for each board. If no field tells boards apart, the right number of them is enough.
    """
    boards = [as_moves(subject, size, board) for board in _solutions_and_near_misses(size, subject.rule)]
    ours = subject.values(size, boards, fields_of("a"))
    if not all(isinstance(fields, list) for fields in (*ours, *results)):
        return True
    # A field that differs between two boards built alike is a hash code or a serial number.
    first_built_again = subject.values(size, [boards[0]], fields_of("a"))[0] or []
    expected = []
    for values_of_one_field in zip(*ours, strict=False):
        is_repeatable = values_of_one_field[0] in first_built_again
        tells_boards_apart = len(_tally(values_of_one_field)) == len(boards)
        if is_repeatable and tells_boards_apart:
            expected.append(_tally(values_of_one_field[: len(results)]))  # the solutions come first
    if not expected:
        return True
    return any(_tally(values_of_one_field) in expected for values_of_one_field in zip(*results, strict=False))


def _tally(values: tuple[Any, ...]) -> Counter[str]:
    return Counter(map(str, values))
