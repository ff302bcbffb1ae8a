"""Adds one call to a scene, with drawn arguments and any objects that those need."""

import re
from dataclasses import replace
from random import Random

from grader.authoring.by_example import draw_like
from grader.authoring.by_type import INT, TEXT, CannotDraw, Drawer, is_a_record
from grader.authoring.clues import Clues, clues_in
from grader.authoring.inputs_file import StaffInputs, as_typed
from grader.authoring.run_solution import RunningSolution
from grader.authoring.scene import Scene
from grader.model.assignment import Class, Method
from grader.model.calls import MethodCall, New
from grader.model.types import Type
from grader.model.values import Collection, Other, Value, Variable, values_in

_LONGEST_SCENE_FOR_AN_ARGUMENT = 4


class CallDrawer:
    def __init__(self, solution: RunningSolution, staff: StaffInputs) -> None:
        self.assignment = solution.assignment
        self.staff = staff
        self.random = Random(0)
        self.states: dict[str, list[Scene]] = {}
        """For each class, scenes that end with an object of it. explore.py fills this in."""
        self.guessed: dict[str, list[Type]] = {}
        """The types of a method's parameters, where the solution does not declare them."""
        self.sources = {key: solution.source_of(key) for key in self.assignment.members}
        self.clues: dict[str, Clues] = {}
        for key, member in self.assignment.members.items():
            suffix = solution.subject.language.suffix
            self.clues[key] = clues_in(self.sources[key], solution.comment_on(key), member, suffix)
        for owner in self.assignment.classes:
            self._share_the_divisors(owner)

    def _share_the_divisors(self, owner: Class) -> None:
        """If toString divides a price by 100, the constructor and the setter should be given prices above that."""
        keys = [member.key for member in owner.members if not member.is_static]
        divisors: set[int] = set()
        for key in keys:
            divisors.update(self.clues[key].divisors)
        for key in keys:
            self.clues[key] = replace(self.clues[key], divisors=tuple(sorted(divisors)))

    def start_on(self, key: str, stage: str) -> None:
        """Each method draws from a seed of its own, so that a change to one leaves the others' cases as they were."""
        self.random = Random(f"{key} {stage}")

    def types_of(self, method: Method) -> list[Type]:
        declared = [self.assignment.type_of(parameter.type) for parameter in method.parameters]
        return self.guessed.get(method.key, declared)

    def with_a_call(self, scene: Scene, method: Method, size: int) -> Scene:
        """For a constructor, the new object becomes the scene's own. Raises CannotDraw."""
        draft = _Draft(self, scene, method, size)
        arguments = draft.arguments()
        scene = draft.scene
        if method.is_constructor:
            variable = scene.free_name(method.owner)
            call = New(variable, method.key, arguments, type_name=self.type_name_of(method.owner))
            return Scene((*scene.calls, call), variable)
        target = None if method.is_static else scene.target
        return scene.then(MethodCall(target, method.key, arguments, typed=draft.typed))

    def for_a_variable(self, method: Method) -> Type:
        """Strings show up an == that should be equals. Python has no such trap, and numbers read more easily."""
        bounds = self.assignment.owner_of(method.key).generic + method.generic
        if self.assignment.is_for_python or "Number" in bounds:
            return Type("int", "Integer")
        return TEXT

    def type_name_of(self, class_name: str) -> str:
        """What a script must say of a variable of this class: for a generic one, what T stands for."""
        owner = self.assignment.class_with_key(class_name)
        if not owner.generic:
            return ""
        actual = self.for_a_variable(owner.first_member).name
        count = len(self.assignment.type_of(f"X{_without_bounds(owner.generic)}").inside)
        return f"{class_name}<{', '.join([actual] * count)}>"

    def type_in_a_script(self, declared: str, method: Method) -> str:
        """The type of a variable that holds an argument or a result. Python needs none."""
        if self.assignment.is_for_python:
            return ""
        return self.assignment.type_of(declared).with_variables_as(self.for_a_variable(method)).in_java()

    def states_of(self, type_name: str) -> list[Scene]:
        """Those of the class, and of any that extends or implements it."""
        states = []
        for owner in self.assignment.classes:
            parents = f"{owner.extends or ''} {owner.implements or ''}".replace(",", " ").replace("<", " ").split()
            if type_name == owner.name or type_name in parents:
                states += self.states.get(owner.name, [])
        return states


def _without_bounds(generic: str) -> str:
    """`<K extends Comparable<K>, V>` gives `<K, V>`."""
    depth, kept = 0, ""
    for sign in generic:
        depth += sign == "<"
        if depth == 1:
            kept += sign
        depth -= sign == ">"
    return "<" + ", ".join(piece.split()[0] for piece in kept.strip("<>").split(",")) + ">"


class _Draft:
    """The arguments of one call. Drawing an object adds its calls to `scene`."""

    def __init__(self, calls: CallDrawer, scene: Scene, method: Method, size: int) -> None:
        self.scene = scene
        self.typed: str | None = None
        self._calls = calls
        self._method = method
        self._random = calls.random
        clues = calls.clues[method.key]
        self._drawer = Drawer(calls.random, clues, size, scene.values(), self._an_object, calls.for_a_variable(method))

    def arguments(self) -> tuple[Value, ...]:
        method = self._method
        from_staff = self._calls.staff.draw(method, self._drawer.size, self._random.random())
        self.typed = as_typed(from_staff.get("typed"))
        if method.name == "equals" and len(method.parameters) == 1 and not from_staff:
            return (self._something_to_compare(),)
        types = self._calls.types_of(method)
        required = len([parameter for parameter in method.parameters if parameter.default is None])
        count = self._random.choice([len(types), self._random.randint(required, len(types))])
        count = max([count] + [index + 1 for index, each in enumerate(method.parameters) if each.name in from_staff])
        values: dict[int, Value] = {}
        # Collections and text come first, so that a value to look for can be drawn from what they hold.
        for index in sorted(range(count), key=self._is_a_single_value):
            name = method.parameters[index].name
            values[index] = from_staff[name] if name in from_staff else self._draw(index, types[index], values)
        return tuple(values[index] for index in range(count))

    def _is_a_single_value(self, index: int) -> bool:
        wanted = self._calls.types_of(self._method)[index]
        has_a_collection = any(isinstance(example, Collection) for example in self._examples_at(index))
        is_a_list = wanted.is_a_collection and not is_a_record(wanted)
        return not (is_a_list or wanted.kind == "text" or has_a_collection)

    def _examples_at(self, index: int) -> list[Value]:
        examples = self._calls.staff.examples.get(self._method.key, [])
        return [example[index] for example in examples if index < len(example)]

    def _draw(self, index: int, wanted: Type, earlier: dict[int, Value]) -> Value:
        examples = self._examples_at(index)
        objects = [each for each in values_in(Collection("list", tuple(examples))) if isinstance(each, Variable)]
        narrowly = self._method.key not in self._calls.staff.from_docstrings
        if not narrowly and is_vague(wanted) and _only_show_a_type(examples) and self._random.random() < 0.7:
            wanted = TEXT if isinstance(examples[0], str) else INT
        if not is_vague(wanted) and not values_in(Collection("list", tuple(examples))):
            examples = []  # empty lists alone say nothing of what is legal
        if examples and not objects and (narrowly or is_vague(wanted)):
            return draw_like(examples, self._drawer, narrowly=narrowly)
        others = [value for value in earlier.values() if isinstance(value, Collection)]
        if others and wanted.kind in ("list", "array"):
            if self._drawer.clues.same_lengths or self._random.random() < 0.5:
                return self._drawer.like_in_length(wanted, others[0])
        if others and _is_a_grid(others[0]) and self._random.random() < 0.7:
            if (place := self._place_in(others[0], index, wanted)) is not None:
                return place
        if wanted.kind == "int" and others and self._random.random() < 0.4:
            return self._random.randint(
                int(self._drawer.clues.never_zero), max(1, len(others[0].items))
            )  # it may be a count
        if wanted.kind == "int" and self.scene.target and self._random.random() < 0.5:
            return self._random.randint(0, len(self.scene.calls))  # it may be a position
        names = [value for value in self.scene.values() if isinstance(value, str)]
        if wanted.kind == "text" and names and self._random.random() < 0.4:
            return self._random.choice(names)  # it may be something to look for
        if wanted.kind == "text" and not self._method.is_static and self._random.random() < 0.8:
            return replace(self._drawer, is_an_item=True).draw(wanted)  # a name, most likely
        if wanted.kind == "variable":
            return replace(self._drawer, is_an_item=self._drawer.for_a_variable != INT).draw(wanted)
        return self._drawer.draw(wanted)

    def _place_in(self, grid: Collection, index: int, wanted: Type) -> Value | None:
        """A row, a column or a pair of them, if that is what the parameter seems to be."""
        first_row = grid.items[0]
        assert isinstance(first_row, Collection)
        row = self._random.randrange(len(grid.items))
        column = self._random.randrange(max(1, len(first_row.items)))
        if wanted.kind == "tuple" and [each.kind for each in wanted.inside] == ["int", "int"]:
            return Collection("tuple", (row, column))
        name = self._method.parameters[index].name.lower()
        if wanted.kind == "int" and re.fullmatch("r|i|.*row", name):
            return row
        if wanted.kind == "int" and re.fullmatch("c|j|.*col(umn)?", name):
            return column
        return None

    def _an_object(self, wanted: Type) -> Value:
        states = self._calls.states_of(wanted.name)
        if not states:
            raise CannotDraw(wanted.name)
        classes = {state.objects(self._calls.assignment).get(state.target or "") for state in states}
        here = [name for name, owner in self.scene.objects(self._calls.assignment).items() if owner in classes]
        others = [name for name in here if name != self.scene.target]  # few solutions allow for a.add(a)
        chance = self._random.random()
        if others and chance < 0.25:
            return Variable(self._random.choice(others))
        if self.scene.target in here and chance > 0.75 and len(self.scene.calls) <= _LONGEST_SCENE_FOR_AN_ARGUMENT:
            return self._added(self.scene)
        short = [
            state for state in states if len(state.calls) <= min(self._drawer.size + 1, _LONGEST_SCENE_FOR_AN_ARGUMENT)
        ]
        simplest = [state for state in states if len(state.calls) == min(len(each.calls) for each in states)]
        lived_in = [state for state in short if state not in simplest]
        return self._added(self._random.choice(self._random.choice([lived_in or simplest, simplest])))

    def _added(self, other: Scene) -> Variable:
        self.scene, variable = self.scene.beside(other)
        return variable

    def _something_to_compare(self) -> Value:
        """Mostly a twin of the object, or one that differs from it in one thing."""
        chance = self._random.random()
        if chance < 0.1:
            odd: list[Value] = [Other.NULL, "text", Variable(self.scene.target or "")]
            return self._random.choice(odd)
        if chance < 0.35:
            return self._added(self.scene)
        if chance < 0.5:
            return self._added(self._random.choice(self._calls.states[self._method.owner]))
        if chance < 0.6 and len(self.scene.calls) > 1 and self.scene.calls[-1].makes is None:
            return self._added(self.scene.before_the_last)
        return self._added(self._with_one_value_changed(self.scene))

    def _with_one_value_changed(self, scene: Scene) -> Scene:
        calls = list(scene.calls)
        places = [(at, index) for at, call in enumerate(calls) for index in range(len(getattr(call, "arguments", ())))]
        if not places:
            return scene
        at, index = self._random.choice(places)
        call = calls[at]
        assert isinstance(call, New | MethodCall)
        value = call.arguments[index]
        if isinstance(value, bool):
            value = not value
        elif isinstance(value, int | float):
            value += 1
        elif isinstance(value, str):
            value = value.swapcase() if self._random.random() < 0.3 else value[:-1] + "s"
        elif isinstance(value, Collection):
            value = Collection(value.kind, self._random.choice([value.items[:-1], value.items[::-1]]))
        calls[at] = replace(call, arguments=(*call.arguments[:index], value, *call.arguments[index + 1 :]))
        return replace(scene, calls=tuple(calls))


def _is_a_grid(value: Collection) -> bool:
    return bool(value.items) and all(isinstance(row, Collection) and row.kind == "list" for row in value.items)


def _only_show_a_type(examples: list[Value]) -> bool:
    """Whole numbers do, and so do words and sentences. Text such as 12:30 has a form to keep to."""
    are_numbers = all(type(each) is int for each in examples)
    are_prose = all(isinstance(each, str) and re.fullmatch(r"[A-Za-z ,.!?']{2,}", each) for each in examples)
    return bool(examples) and (are_numbers or are_prose)


def is_vague(declared: Type) -> bool:
    """Such as `any`, or a `list` that does not say of what."""
    if declared.is_a_collection and not declared.inside:
        return True
    return declared.kind in ("any", "unknown") or any(map(is_vague, declared.inside))
