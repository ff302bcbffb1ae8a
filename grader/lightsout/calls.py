"""The calls that the game's checks make. Moves are letters T and F, one for each call of setNext.

The same few calls are made many thousand times, so they are cached.
"""

from dataclasses import dataclass
from functools import lru_cache
from typing import NamedTuple

from grader.lightsout.keys import CONSTRUCTOR, COPY, QUEUE
from grader.lightsout.size import Size
from grader.model.calls import Call, MethodCall, New, ProbeCall, RepeatedCall
from grader.model.values import Value, Variable

_cached = lru_cache(maxsize=32768)


@_cached
def new(name: str, size: Size, moves: str = "") -> New:
    """Makes a board, and plays these moves on it."""
    return New(name, CONSTRUCTOR, size, play(name, moves) if moves else None)


@_cached
def play(name: str, moves: str) -> RepeatedCall:
    return RepeatedCall(name, "setNext", moves)


@_cached
def ask(name: str, method: str) -> MethodCall:
    """For a method that takes nothing."""
    return MethodCall(name, method)


@_cached
def copy_of(name: str, original: str) -> New:
    return New(name, COPY, (Variable(original),))


@_cached
def equals(name: str, other: str) -> MethodCall:
    return equals_value(name, Variable(other))


def equals_value(name: str, value: Value) -> MethodCall:
    return MethodCall(name, "equals", (value,))


@_cached
def still_possible(name: str, move: str) -> MethodCall:
    return MethodCall(name, "stillPossible", (move == "T",))


@_cached
def new_queue(name: str) -> New:
    return New(name, QUEUE)


@_cached
def enqueue(queue: str, board: str) -> MethodCall:
    return MethodCall(queue, "enqueue", (Variable(board),))


def solve_call(size: Size) -> MethodCall:
    """As a student would make it. The checks use `counted_solve`."""
    return MethodCall(None, "solve", size)


def counted_solve(size: Size, most_enqueues: int) -> ProbeCall:
    """Its reply has the counts of the search. `each_result` then looks at the boards."""
    return ProbeCall("solve", ("r", *size, most_enqueues))


def each_result(view: str) -> ProbeCall:
    """The view is `text`, `fields` or `works`."""
    return ProbeCall("each", ("r", view), runs="toString" if view == "text" else "")


def aliased(name: str) -> ProbeCall:
    """Its reply names a field whose rows are all one object, if there is one."""
    return ProbeCall("aliased", (name,))


QUICK_LIST = ProbeCall("quickList")
"""As FRESH, and gives a Java queue a list whose front is quick to remove."""


def size_made(call: Call) -> Size | None:
    """None unless the call makes a new board."""
    if not isinstance(call, New) or call.key != CONSTRUCTOR:
        return None
    width, height = call.arguments
    assert isinstance(width, int) and isinstance(height, int)
    return Size(width, height)


def moves_played(call: Call) -> str:
    """By a call that makes a board or plays on one."""
    if isinstance(call, New) and call.then:
        return call.then.letters
    if isinstance(call, RepeatedCall) and call.key == "setNext":
        return call.letters
    return ""


def variable_of(call: Call) -> str | None:
    """The object that the call makes, or is made on."""
    if isinstance(call, New | Holds | Shows):
        return call.variable
    if isinstance(call, MethodCall | RepeatedCall):
        return call.target
    return None


# No probe knows the next two. trials.py turns each into ordinary calls.


class LookAtBoard(NamedTuple):
    """A look at an object that should hold these moves."""

    size: Size
    moves: str
    quick: bool
    """A quick look asks only toString and isReady. A full one also fills the board, and looks again."""


@dataclass(frozen=True)
class Holds(Call):
    """The object cannot be told from a twin that was given these moves."""

    variable: str
    look: LookAtBoard

    @property
    def method(self) -> str:
        return "holds"


@dataclass(frozen=True)
class Shows(Call):
    """toString shows this whole board, in any symbols."""

    variable: str
    size: Size
    moves: str

    @property
    def method(self) -> str:
        return "toString"
