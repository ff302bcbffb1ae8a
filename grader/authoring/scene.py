"""The calls that lead up to the one that a trial is about."""

import re
from dataclasses import dataclass, replace

from grader.authoring.run_solution import Calls
from grader.model.assignment import Assignment
from grader.model.calls import Call, Let, MethodCall, New
from grader.model.values import Collection, Value, Variable, values_in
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
        """Python takes 1, 1.0 and True for equal, so the calls themselves will not do."""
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
        return len(self.calls), "".join(self.identity).count(","), magnitude

    def values(self) -> list[Value]:
        """Every number and string in its calls."""
        values: list[Value] = []
        for call in self.calls:
            arguments = (call.value,) if isinstance(call, Let) else getattr(call, "arguments", ())
            values += values_in(Collection("list", arguments))
        return [value for value in values if isinstance(value, int | float | str)]

    def objects(self, assignment: Assignment) -> dict[str, str]:
        """The class of each variable that a constructor has set."""
        return {call.variable: assignment.members[call.key].owner for call in self.calls if isinstance(call, New)}

    def collections_given(self) -> list[Let]:
        """The lines that make the last call's collections."""
        return [call for call in self.calls if isinstance(call, Let) and call.variable in self.last.uses]

    def free_name(self, word: str) -> str:
        """SinglyLinkedList gives list1, or list2 if that is taken."""
        stem = re.sub("[^a-z]", "", snake_case(word).rpartition("_")[2]) or "value"
        taken = {call.makes for call in self.calls}
        return next(f"{stem}{number}" for number in range(1, len(taken) + 2) if f"{stem}{number}" not in taken)

    def beside(self, other: "Scene") -> tuple["Scene", Variable]:
        """Adds the other's calls, on variables of their own. Also gives the variable of the other's object."""
        scene = self
        names: dict[str, str] = {}
        for call in other.calls:
            if call.makes:
                names[call.makes] = scene.free_name(call.makes)
            scene = scene.then(_renamed(call, names))
        return scene, Variable(names[other.target or ""])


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


def _renamed(call: Call, names: dict[str, str]) -> Call:
    if isinstance(call, Let):
        return replace(call, variable=names[call.variable], value=_with_names(call.value, names))
    assert isinstance(call, New | MethodCall)
    arguments = tuple(_with_names(value, names) for value in call.arguments)
    if isinstance(call, New):
        return replace(call, variable=names[call.variable], arguments=arguments)
    return replace(
        call, target=names.get(call.target or ""), variable=names.get(call.variable or ""), arguments=arguments
    )


def _with_names(value: Value, names: dict[str, str]) -> Value:
    if isinstance(value, Collection):
        return Collection(value.kind, tuple(_with_names(item, names) for item in value.items))
    if isinstance(value, Variable):
        return Variable(names[value.name])
    return value
