"""stillPossible: sound, effective and pure. How early it prunes is paid for through scale alone."""

from collections.abc import Iterator, Sequence

from grader.languages.base import SOLUTION
from grader.lightsout import oracle
from grader.lightsout.checks.common import given, holds, unless_inert
from grader.lightsout.context import Context, check
from grader.lightsout.observe.subject import Subject
from grader.lightsout.observe.walk import walk
from grader.lightsout.search import search, unless_idle
from grader.model.record import Outcome
from grader.model.size import Size
from grader.model.steps import Step, Trial

_MOST_SOLUTIONS = 16
_PER_LEVEL = 3


def prunes(subject: Subject) -> bool:
    """Does it ever say yes, and ever say no?"""
    seen = set()
    for size in (Size(2, 2), Size(3, 2), Size(3, 3), Size(3, 4), Size(4, 4)):
        seen |= {
            reply.value for answers in walk(subject, size).values() for reply in answers if reply.value in (True, False)
        }
        if len(seen) == 2:
            return True
    return False


def _unless_constant(context: Context, outcome: Outcome) -> Outcome:
    why = "stillPossible gives the same answer to every question, so it prunes nothing or everything."
    return unless_idle(context, outcome, lambda: prunes(context.subject), why)


@check(SOLUTION, "sizes")
def never_prunes_a_solution(context: Context) -> Outcome:
    """Shortest prefix first, so the first failure is on moves that it had allowed itself."""

    def states(size: Size) -> list[str]:
        boards = oracle.solutions(context.subject.grid(size))[: _MOST_SOLUTIONS if size.cells <= 20 else 2]
        return list(dict.fromkeys(board[:length] for length in range(1, size.cells + 1) for board in boards))

    def property(size: Size, moves: str) -> Iterator[Trial]:
        yield given("a", size, moves[:-1]), Step(f"stillPossible a {moves[-1]}", True)

    return _unless_constant(context, search(context, property, states, any_moves=False))


@check(SOLUTION, "sizes")
def prunes_something(context: Context) -> Outcome:
    """It must also answer, one way or the other, on the doomed prefixes that it lets through."""

    def states(size: Size) -> list[str]:
        answered = walk(context.subject, size)
        return [moves for moves, answers in answered.items() if not moves or not answers.clear]

    def property(size: Size, moves: str) -> Iterator[Trial]:
        return ((given("a", size, moves), Step(f"stillPossible a {move}")) for move in "TF")

    return _unless_constant(context, search(context, property, states, any_moves=False))


def _allowed(context: Context, size: Size) -> Sequence[str]:
    """A few of its own prefixes at each length."""
    levels: dict[int, list[str]] = {}
    for moves, answers in walk(context.subject, size).items():
        if answers.clear:
            levels.setdefault(len(moves), []).append(moves)
    return [moves for level in levels.values() for moves in level[:: -(-len(level) // _PER_LEVEL)]]


@check(SOLUTION, "sizes")
def asking_changes_nothing(context: Context) -> Outcome:
    def property(size: Size, moves: str) -> Iterator[Trial]:
        for move in "TF":
            yield (given("a", size, moves), Step(f"stillPossible a {move}", given=True), holds("a", size, moves))

    outcome = search(context, property, lambda size: _allowed(context, size), any_moves=False)
    return _unless_constant(context, unless_inert(context, outcome))


@check(SOLUTION, "sizes")
def answers_stay_the_same(context: Context) -> Outcome:
    def property(size: Size, moves: str) -> Iterator[Trial]:
        allowed = walk(context.subject, size)[moves].allowed
        for order in ("TTF", "FFT"):
            yield (given("a", size, moves), *(Step(f"stillPossible a {move}", move in allowed) for move in order))

    return _unless_constant(context, search(context, property, lambda size: _allowed(context, size), any_moves=False))
