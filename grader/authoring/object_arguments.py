"""Draws an argument that is an object of one of the solution's own classes."""

from dataclasses import dataclass, replace
from random import Random
from typing import NamedTuple

from grader.authoring.by_type import CannotDraw
from grader.authoring.scene import Scene
from grader.model.assignment import Assignment, Class
from grader.model.calls import MethodCall, New
from grader.model.types import Type
from grader.model.values import Collection, Other, Value, Variable

_LONGEST_SCENE_FOR_AN_ARGUMENT = 4


class _Place(NamedTuple):
    """Where an argument is in a scene: which call, and which of its arguments."""

    call: int
    argument: int


@dataclass
class ObjectDrawer:
    scene: Scene
    """It grows by the calls that make each new object."""
    states: dict[str, list[Scene]]
    """For each class, scenes that end with an object of it."""
    assignment: Assignment
    random: Random
    size: int

    def draw(self, wanted: Type) -> Value:
        """An object that the scene has already, a twin of the scene's own, or a new one. Raises CannotDraw."""
        states = self._states_of(wanted.name)
        if not states:
            raise CannotDraw(wanted.name)
        at_hand = self._variables_like(states)
        others = [name for name in at_hand if name != self.scene.target]  # few solutions allow for a.add(a)
        chance = self.random.random()
        if others and chance < 0.25:
            return Variable(self.random.choice(others))
        is_short = len(self.scene.calls) <= _LONGEST_SCENE_FOR_AN_ARGUMENT
        if is_short and self.scene.target in at_hand and chance > 0.75:
            return self._add(self.scene)
        return self._add(self._a_short_one(states))

    def _states_of(self, type_name: str) -> list[Scene]:
        """Those of the class, and of any that extends or implements it."""
        states = []
        for owner in self.assignment.classes:
            if type_name in [owner.name, *_parents_of(owner)]:
                states += self.states.get(owner.name, [])
        return states

    def _variables_like(self, states: list[Scene]) -> list[str]:
        """The scene's variables whose objects are of the same class as one of these states."""
        classes = set()
        for state in states:
            if state.target:
                classes.add(state.objects(self.assignment).get(state.target))
        variables = []
        for variable, its_class in self.scene.objects(self.assignment).items():
            if its_class in classes:
                variables.append(variable)
        return variables

    def _a_short_one(self, states: list[Scene]) -> Scene:
        """Half the time it is one of the simplest, and otherwise one that has had a few more calls."""
        fewest_calls = min(len(state.calls) for state in states)
        most_calls = min(self.size + 1, _LONGEST_SCENE_FOR_AN_ARGUMENT)
        simplest = []
        longer = []
        for state in states:
            if len(state.calls) == fewest_calls:
                simplest.append(state)
            elif len(state.calls) <= most_calls:
                longer.append(state)
        if not longer:
            longer = simplest
        group = self.random.choice([longer, simplest])
        return self.random.choice(group)

    def _add(self, other: Scene) -> Variable:
        """Adds the other scene's calls, and returns the variable that then holds its object."""
        self.scene, variable = self.scene.beside(other)
        return variable

    def something_to_compare(self, class_name: str) -> Value:
        """An argument for `equals`: mostly a twin of the scene's object, or one that differs from it in one thing."""
        chance = self.random.random()
        if chance < 0.1:
            odd: list[Value] = [Other.NULL, "text", Variable(self.scene.target or "")]
            return self.random.choice(odd)
        if chance < 0.35:
            return self._add(self.scene)
        if chance < 0.5:
            return self._add(self.random.choice(self.states[class_name]))
        if chance < 0.6 and _can_lose_its_last_call(self.scene):
            return self._add(self.scene.before_the_last)
        return self._add(self._with_one_value_changed(self.scene))

    def _with_one_value_changed(self, scene: Scene) -> Scene:
        places = _places_in(scene)
        if not places:
            return scene
        place = self.random.choice(places)
        calls = list(scene.calls)
        call = calls[place.call]
        assert isinstance(call, New | MethodCall)
        arguments = list(call.arguments)
        arguments[place.argument] = self._slightly_changed(arguments[place.argument])
        calls[place.call] = replace(call, arguments=tuple(arguments))
        return replace(scene, calls=tuple(calls))

    def _slightly_changed(self, value: Value) -> Value:
        if isinstance(value, bool):
            return not value
        if isinstance(value, int | float):
            return value + 1
        if isinstance(value, str):
            if self.random.random() < 0.3:
                return value.swapcase()
            return value[:-1] + "s"
        if isinstance(value, Collection):
            shorter = value.items[:-1]
            backwards = value.items[::-1]
            return Collection(value.kind, self.random.choice([shorter, backwards]))
        return value


def _parents_of(owner: Class) -> list[str]:
    """The names of what the class extends and implements."""
    names = []
    for clause in (owner.extends, owner.implements):
        if clause:
            names += clause.replace(",", " ").replace("<", " ").split()
    return names


def _can_lose_its_last_call(scene: Scene) -> bool:
    if len(scene.calls) <= 1:
        return False
    return scene.calls[-1].makes is None


def _places_in(scene: Scene) -> list[_Place]:
    places = []
    for number, call in enumerate(scene.calls):
        if isinstance(call, New | MethodCall):
            for index in range(len(call.arguments)):
                places.append(_Place(number, index))
    return places
