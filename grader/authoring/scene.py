"""The calls that lead up to the one that a trial is about."""

import re
from dataclasses import dataclass, replace
from typing import NamedTuple

from grader.authoring.run_solution import Calls
from grader.model.assignment import Assignment
from grader.model.calls import Call, Let, MethodCall, New, ProbeCall
from grader.model.values import Collection, Value, Variable, values_in
from grader.sandbox.reply import Reply
from grader.text import snake_case


@dataclass(frozen=True)
class Scene:
    calls: Calls = ()
    target: str | None = None
    """The variable of the object that the trial is about."""

    def then(self, *calls: Call) -> "Scene":
        return replace(self, calls=(*self.calls, *calls))

    @property
    def last(self) -> New | MethodCall:
        call = self.calls[-1]
        assert isinstance(call, New | MethodCall)
        return call

    @property
    def before_the_last(self) -> "Scene":
        return replace(self, calls=self.calls[:-1])

    def with_arguments(self, arguments: tuple[Value, ...]) -> "Scene":
        """The same, with other arguments for its last call."""
        return self.before_the_last.then(replace(self.last, arguments=arguments))

    @property
    def identity(self) -> tuple[str, ...]:
        """Tells two scenes apart. Comparing their calls would not do, since Python takes 1, 1.0 and True for equal."""
        return tuple(call.request for call in self.calls)

    @property
    def size(self) -> tuple[int, int, float]:
        """To sort by: how many calls it has, how many items are in their collections, and how large the values are."""
        magnitude = 0.0
        for value in self.values():
            if isinstance(value, str):
                magnitude += len(value) / 10  # a short name matters less than a small number
            elif isinstance(value, int | float):
                magnitude += abs(value)
        items = "".join(self.identity).count(",")  # a request has a comma before each item
        return len(self.calls), items, magnitude

    def values(self) -> list[Value]:
        """Every number and string in its calls."""
        values: list[Value] = []
        for call in self.calls:
            if isinstance(call, Let):
                values += values_in(call.value)
            elif isinstance(call, New | MethodCall):
                values += values_in(Collection("list", call.arguments))
        return [value for value in values if isinstance(value, int | float | str)]

    def objects(self, assignment: Assignment) -> dict[str, str]:
        """The class of each variable that a constructor has set."""
        classes = {}
        for call in self.calls:
            if isinstance(call, New):
                classes[call.variable] = assignment.members[call.key].owner
        return classes

    def collections_given(self) -> list[Let]:
        """The lines that make the last call's collections."""
        lets = []
        for call in self.calls:
            if isinstance(call, Let) and call.variable in self.last.uses:
                lets.append(call)
        return lets

    def free_name(self, word: str) -> str:
        """A name for a new variable. SinglyLinkedList gives list1, or list2 if that is taken."""
        last_word = snake_case(word).rpartition("_")[2]
        stem = re.sub("[^a-z]", "", last_word)
        if not stem:
            stem = "value"
        taken = {call.makes for call in self.calls}
        number = 1
        while f"{stem}{number}" in taken:
            number += 1
        return f"{stem}{number}"

    def beside(self, other: "Scene") -> tuple["Scene", Variable]:
        """Adds the other's calls, on variables of their own. Also gives the variable of the other's object."""
        scene = self
        names: dict[str | None, str] = {}
        for call in other.calls:
            if call.makes:
                names[call.makes] = scene.free_name(call.makes)
            scene = scene.then(_renamed(call, names))
        return scene, Variable(names[other.target])


@dataclass(frozen=True)
class Draft:
    """A trial, before the solution's answers are in it."""

    kind: str
    """`values`, `throws`, `arguments` (that it leaves them alone) or `independent`. Each has cases of its own."""
    scene: Scene
    """It ends with the call that the trial is about."""
    after: Calls = ()
    unasked: Calls = ()
    """Those of `after` that are there to change something, so that the rest can look."""

    @property
    def calls(self) -> Calls:
        return (*self.scene.calls, *self.after)


class Effect(NamedTuple):
    """The reply to a call, and the snapshots on either side of it. Where those differ, the call changed something."""

    before: list[Reply]
    reply: Reply
    after: list[Reply]


class WatchedCall(NamedTuple):
    """Some calls, of which the last is watched. A snapshot shows all that a variable holds."""

    calls: Calls
    variables: list[str]

    @property
    def with_snapshots(self) -> Calls:
        """The calls to run: a snapshot of each variable comes before the last one, and again after it."""
        *earlier, last = self.calls
        snapshots = [ProbeCall("snapshot", (variable,)) for variable in self.variables]
        return (*earlier, *snapshots, last, *snapshots)

    def effect_in(self, replies: list[Reply]) -> Effect:
        """`replies` are those to `with_snapshots`."""
        count = len(self.variables)
        at = len(replies) - count - 1
        return Effect(replies[at - count : at], replies[at], replies[at + 1 :])


def _renamed(call: Call, names: dict[str | None, str]) -> Call:
    if isinstance(call, Let):
        return replace(call, variable=names[call.variable], value=_with_names(call.value, names))
    assert isinstance(call, New | MethodCall)
    arguments = _all_with_names(call.arguments, names)
    if isinstance(call, New):
        return replace(call, variable=names[call.variable], arguments=arguments)
    return replace(call, target=names.get(call.target), variable=names.get(call.variable), arguments=arguments)


def _all_with_names(values: tuple[Value, ...], names: dict[str | None, str]) -> tuple[Value, ...]:
    return tuple(_with_names(value, names) for value in values)


def _with_names(value: Value, names: dict[str | None, str]) -> Value:
    if isinstance(value, Collection):
        return Collection(value.kind, _all_with_names(value.items, names))
    if isinstance(value, Variable):
        return Variable(names[value.name])
    return value
