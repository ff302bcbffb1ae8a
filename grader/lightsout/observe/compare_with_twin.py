"""Sees what an object holds by comparing it with a twin that was built by the same calls.

Both are looked at through the same methods, the *lenses*. A lens need not be right: it only has to be steady.
"""

import re
from collections.abc import Iterable

from grader.judge.subject import remembered
from grader.lightsout.calls import Holds, Look, ask, equals, new, play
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


@remembered
def lenses(subject: GameSubject) -> frozenset[str]:
    """The methods that come back, and say the same of two objects built alike."""
    samples = [(Size(2, 2), "TTTT"), (Size(3, 2), "TF")]
    buildable = [sample for sample in samples if not subject.run([[new("a", *sample)]])[0][0].fatal]
    steady = set()
    for name, step in _LENSES.items():
        scripts = []
        for sample in buildable or samples:
            scripts += [(new("a", *sample), new("b", *sample), step)] * 2
        results = subject.run(scripts)
        seen = [_seen(replies[-1]) for replies in results]
        if not results[-1][-1].fatal and seen[::2] == seen[1::2]:
            steady.add(name)
    return frozenset(steady)


@remembered
def visibly_changes(subject: GameSubject) -> bool:
    """Can any lens tell a full board from an empty one? If not, "nothing changed" would always be true."""
    asks = [_LENSES[name] for name in sorted(lenses(subject))]
    for size in (Size(2, 2), Size(3, 1)):
        scripts = [(new("b", size), new("a", size, moves), *asks) for moves in ("", "T" * size.cells)]
        empty, full = subject.run_all(scripts)
        if any(after.ok and _seen(before) != _seen(after) for before, after in zip(empty, full, strict=True)):
            return True
    return False


def ending(subject: GameSubject, size: Size, moves: str) -> str:
    """Moves that fill the board. Working ones where possible, so that isSuccessful has something to tell."""
    working = completions(subject, size, moves)
    board = working[0] if working else scrambled(size)
    return board[len(moves) :]


@remembered
def calls_for(subject: GameSubject, name: str, look: Look) -> list[Call]:
    glance = [ask(name, "toString"), ask(name, "isReady")]
    steps: list[Call] = list(glance)
    if not look.quick:
        steps += [new("twin", look.size, look.moves), equals(name, "twin")]
        if rest := ending(subject, look.size, look.moves):
            steps += [play(name, rest), *glance]
        steps.append(ask(name, "isSuccessful"))
    unsteady = _LENSES.keys() - lenses(subject)
    return [step for step in steps if step.method not in unsteady]


@remembered
def _twins_seen(subject: GameSubject) -> dict[Look, list[Reply]]:
    return {}


def look_at_twins(subject: GameSubject, looks: Iterable[Look]) -> dict[Look, list[Reply]]:
    """What each look shows of an untouched twin. Those not seen before are taken in one batch."""
    seen = _twins_seen(subject)
    unseen = [look for look in dict.fromkeys(looks) if look not in seen]
    scripts = [(new("a", look.size, look.moves), *calls_for(subject, "a", look)) for look in unseen]
    for look, replies in zip(unseen, subject.run_all(scripts), strict=True):
        seen[look] = replies[1:] if replies[0].ok else []
    return seen


def first_difference(steps: list[Call], twin: list[Reply], seen: list[Reply]) -> int | None:
    """The first step at which the object, and not the lens, went wrong."""
    for index, (expected, got) in enumerate(zip(twin, seen, strict=False)):
        # An equals that is false even of true twins tells nothing.
        blind = steps[index].method == "equals" and expected.value is not True
        if expected.ok and not blind and _seen(expected) != _seen(got):
            return index
    return None


def fields_that_differ(subject: GameSubject, calls: list[Call], holds: Holds) -> list[tuple[str, str, str]]:
    """After these calls: a few of the object's fields, each with its value and the one that a twin has."""
    name, look = holds.variable, holds.look
    twin = [new("twin", look.size, look.moves), fields_of("twin")]
    results = subject.run_all([[*calls, fields_of(name)], twin, twin])
    own, expected, again = (replies[-1].fields for replies in results)
    differing = []
    for field, value in own.items():
        wanted = expected.get(field, value)
        readable = max(len(value), len(wanted)) <= _LONGEST_VALUE and not re.search("@|0x", value + wanted)
        if wanted != value and wanted == again.get(field) and readable:
            differing.append((field, value, wanted))
    return differing[:2]


def _seen(reply: Reply) -> tuple[str, object]:
    return reply.status, reply.value
