"""Sees what an object holds without knowing how the team stores it.

Say that a copy should hold the moves TF. We build a *twin*: a new object that is simply given TF. Then we call the same
methods on both, and expect the same answers. Those methods are the *lenses*: toString, isReady, equals and
isSuccessful. A lens need not be right. It only has to give the same answer for two objects that were built alike.
"""

import re
from collections.abc import Iterable
from typing import NamedTuple

from grader.judge.subject import remembered
from grader.lightsout.calls import Holds, LookAtBoard, ask, equals, new, play
from grader.lightsout.observe.boards import completions
from grader.lightsout.observe.subject import GameSubject, scrambled
from grader.lightsout.size import Size
from grader.model.calls import Call, fields_of
from grader.sandbox.reply import Reply

_LENSES = {
    "toString": ask("a", "toString"),
    "isReady": ask("a", "isReady"),
    "equals": equals("a", "b"),
    "isSuccessful": ask("a", "isSuccessful"),
}
_LONGEST_VALUE = 100
_ADDRESS = re.compile("@|0x")  # as in "[Z@1b6d3586" or "<Board object at 0x7f3a>"


class FieldDifference(NamedTuple):
    field: str
    got: str
    expected: str


@remembered
def _usable_lenses(subject: GameSubject) -> frozenset[str]:
    """The methods that come back, and say the same of two objects built alike."""
    samples = [(Size(2, 2), "TTTT"), (Size(3, 2), "TF")]
    buildable = [(size, moves) for size, moves in samples if _can_be_built(subject, size, moves)]
    usable = set()
    for name, lens in _LENSES.items():
        scripts = []
        for size, moves in buildable or samples:
            script = (new("a", size, moves), new("b", size, moves), lens)
            scripts += [script, script]
        results = subject.run(scripts)
        if results[-1][-1].fatal:
            continue
        seen = [_seen(replies[-1]) for replies in results]
        first_times, second_times = seen[::2], seen[1::2]
        if first_times == second_times:
            usable.add(name)
    return frozenset(usable)


def _can_be_built(subject: GameSubject, size: Size, moves: str) -> bool:
    replies = subject.run([[new("a", size, moves)]])[0]
    return not replies[0].fatal


@remembered
def visibly_changes(subject: GameSubject) -> bool:
    """Can any lens tell a full board from an empty one? If not, "nothing changed" would always be true."""
    lenses = [_LENSES[name] for name in sorted(_usable_lenses(subject))]
    for size in (Size(2, 2), Size(3, 1)):
        scripts = [(new("b", size), new("a", size, moves), *lenses) for moves in ("", "T" * size.cells)]
        empty, full = subject.run_all(scripts)
        for before, after in zip(empty, full, strict=True):
            if after.ok and _seen(before) != _seen(after):
                return True
    return False


def ending(subject: GameSubject, size: Size, moves: str) -> str:
    """The moves that fill the rest of the board. They solve it if they can, so that isSuccessful tells us more."""
    working = completions(subject, size, moves)
    board = working[0] if working else scrambled(size)
    return board[len(moves) :]


@remembered
def calls_for(subject: GameSubject, name: str, look: LookAtBoard) -> list[Call]:
    """The calls that look at the object in the variable `name`."""
    glance = [ask(name, "toString"), ask(name, "isReady")]
    steps: list[Call] = list(glance)
    if not look.quick:
        steps += [new("twin", look.size, look.moves), equals(name, "twin")]
        if rest := ending(subject, look.size, look.moves):
            steps += [play(name, rest), *glance]
        steps.append(ask(name, "isSuccessful"))
    unusable = _LENSES.keys() - _usable_lenses(subject)
    return [step for step in steps if step.method not in unusable]


@remembered
def _twins_seen(subject: GameSubject) -> dict[LookAtBoard, list[Reply]]:
    """One dictionary for each subject, which `look_at_twins` fills in."""
    return {}


def look_at_twins(subject: GameSubject, looks: Iterable[LookAtBoard]) -> dict[LookAtBoard, list[Reply]]:
    """What each look shows of an untouched twin. Those not seen before are taken in one batch."""
    seen = _twins_seen(subject)
    unseen = [look for look in dict.fromkeys(looks) if look not in seen]
    scripts = [(new("a", look.size, look.moves), *calls_for(subject, "a", look)) for look in unseen]
    for look, replies in zip(unseen, subject.run_all(scripts), strict=True):
        seen[look] = replies[1:] if replies[0].ok else []
    return seen


def first_difference(steps: list[Call], twin: list[Reply], seen: list[Reply]) -> int | None:
    """The index of the first step at which the object answers differently from its twin."""
    for index, (expected, got) in enumerate(zip(twin, seen, strict=False)):
        # An equals that is false even of true twins tells nothing.
        if steps[index].method == "equals" and expected.value is not True:
            continue
        if expected.ok and _seen(expected) != _seen(got):
            return index
    return None


def fields_that_differ(subject: GameSubject, calls: list[Call], holds: Holds) -> list[FieldDifference]:
    """After these calls: one or two of the object's fields that do not have the value that they have in a twin."""
    twin = [new("twin", holds.look.size, holds.look.moves), fields_of("twin")]
    results = subject.run_all([[*calls, fields_of(holds.variable)], twin, twin])
    own_fields, twins_fields, second_twins_fields = (replies[-1].fields for replies in results)
    differences = []
    for field, got in own_fields.items():
        expected = twins_fields.get(field, got)
        twins_agree = expected == second_twins_fields.get(field)
        if got != expected and twins_agree and _can_be_shown(got, expected):
            differences.append(FieldDifference(field, got, expected))
    return differences[:2]


def _can_be_shown(got: str, expected: str) -> bool:
    if max(len(got), len(expected)) > _LONGEST_VALUE:
        return False
    return not _ADDRESS.search(got + expected)


def _seen(reply: Reply) -> tuple[str, object]:
    return reply.status, reply.value
