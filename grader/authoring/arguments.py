"""Adds one call to a scene, with drawn arguments and any objects that those need."""

import re
from dataclasses import replace
from itertools import cycle, islice
from random import Random

from grader.authoring.by_example import draw_like, only_show_a_type
from grader.authoring.by_type import INT, LARGEST_SIZE, TEXT, CannotDraw, Drawer, is_a_record, is_vague, of_type
from grader.authoring.clues import Clues, clues_in
from grader.authoring.inputs_file import StaffInputs, as_typed
from grader.authoring.object_arguments import ObjectDrawer
from grader.authoring.run_solution import RunningSolution
from grader.authoring.scene import Scene
from grader.model.assignment import Class, Method
from grader.model.calls import MethodCall, New
from grader.model.types import Type
from grader.model.values import Collection, Value, Variable, values_in

# The names of parameters, such as `r` or `start_row`, and `j` or `col`.
_NAME_OF_A_ROW = re.compile("r|i|.*row")
_NAME_OF_A_COLUMN = re.compile("c|j|.*col(umn)?")


class CallDrawer:
    """Draws calls of any of the solution's methods, and holds what is known so far about their inputs."""

    def __init__(self, solution: RunningSolution, staff: StaffInputs) -> None:
        self.assignment = solution.assignment
        self.staff = staff
        self.random = Random(0)
        self.states: dict[str, list[Scene]] = {}
        """For each class, scenes that end with an object of it. explore.py fills this in."""
        self.guessed: dict[str, list[Type]] = {}
        """The types of a method's parameters, where the solution does not declare them."""
        self.sources: dict[str, str] = {}
        self.clues: dict[str, Clues] = {}
        suffix = solution.subject.language.suffix
        for key, member in self.assignment.members.items():
            self.sources[key] = solution.source_of(key)
            self.clues[key] = clues_in(self.sources[key], solution.comment_on(key), member, suffix)
        for owner in self.assignment.classes:
            self._share_the_divisors(owner)

    def _share_the_divisors(self, owner: Class) -> None:
        """If toString divides a price by 100, the constructor and the setter should be given prices above that."""
        keys = []
        divisors: set[int] = set()
        for member in owner.members:
            if not member.is_static:
                keys.append(member.key)
                divisors.update(self.clues[member.key].divisors)
        for key in keys:
            self.clues[key] = replace(self.clues[key], divisors=tuple(sorted(divisors)))

    def start_on(self, key: str, stage: str) -> None:
        """Each method draws from a seed of its own, so that a change to one leaves the others' cases as they were."""
        self.random = Random(f"{key} {stage}")

    def types_of(self, method: Method) -> list[Type]:
        declared = [self.assignment.type_of(parameter.type) for parameter in method.parameters]
        return self.guessed.get(method.key, declared)

    def examples_for(self, method: Method, index: int) -> list[Value]:
        """The values that the staff's examples give to one parameter."""
        values = []
        for arguments in self.staff.examples.get(method.key, []):
            if index < len(arguments):
                values.append(arguments[index])
        return values

    def with_a_call(self, scene: Scene, method: Method, size: int) -> Scene:
        """Adds a call of the method. For a constructor, the new object becomes the scene's own. Raises CannotDraw."""
        from_staff = self.staff.draw(method, size, self.random.random())
        objects = ObjectDrawer(scene, self.states, self.assignment, self.random, size)
        arguments = _ArgumentDrawer(self, objects, method, size).draw(from_staff)
        scene = objects.scene
        if method.is_constructor:
            variable = scene.free_name(method.owner)
            call = New(variable, method.key, arguments, type_name=self.type_name_of(method.owner))
            return Scene((*scene.calls, call), variable)
        target = scene.target
        if method.is_static:
            target = None
        return scene.then(MethodCall(target, method.key, arguments, typed=as_typed(from_staff.get("typed"))))

    def draw_calls(self, method: Method, scenes: list[Scene], count: int) -> list[Scene]:
        """Adds a call to each of the scenes in turn, `count` times, with ever larger arguments. Repeats are dropped."""
        drawn = {}
        for number, scene in enumerate(islice(cycle(scenes), count)):
            size = (LARGEST_SIZE + 1) * number // count
            try:
                longer = self.with_a_call(scene, method, size)
            except CannotDraw:
                continue
            drawn[longer.identity] = longer
        return list(drawn.values())

    def for_a_variable(self, method: Method) -> Type:
        """The type that stands for T.

        Strings show up an == that should be equals. Python has no such trap, and numbers read more easily.
        """
        bounds = self.assignment.owner_of(method.key).generic + method.generic
        if self.assignment.is_for_python or "Number" in bounds:
            return Type("int", "Integer")
        return TEXT

    def type_name_of(self, class_name: str) -> str:
        """The type of a script's variable of a generic class, such as Stack<String>. Other classes need none."""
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


def _without_bounds(generic: str) -> str:
    """`<K extends Comparable<K>, V>` gives `<K, V>`."""
    depth = 0
    outermost = ""
    for sign in generic:
        if sign == "<":
            depth += 1
        if depth == 1:
            outermost += sign
        if sign == ">":
            depth -= 1
    names = []
    for variable in outermost.strip("<>").split(","):
        words = variable.split()
        names.append(words[0])
    return "<" + ", ".join(names) + ">"


class _ArgumentDrawer:
    """Draws the arguments of one call, so that they suit each other and the calls before it."""

    def __init__(self, calls: CallDrawer, objects: ObjectDrawer, method: Method, size: int) -> None:
        self._calls = calls
        self._objects = objects
        self._method = method
        self._random = calls.random
        self._clues = calls.clues[method.key]
        seen = objects.scene.values()
        self._drawer = Drawer(calls.random, self._clues, size, seen, objects.draw, calls.for_a_variable(method))

    def draw(self, from_staff: dict[str, Value]) -> tuple[Value, ...]:
        """`from_staff` has the arguments that the staff's own lines have drawn, by name."""
        method = self._method
        if method.name == "equals" and len(method.parameters) == 1 and not from_staff:
            return (self._objects.something_to_compare(method.owner),)
        types = self._calls.types_of(method)
        count = self._how_many(len(types), from_staff)
        values: dict[int, Value] = {}
        # Collections and text come first, so that a value to look for can be drawn from what they hold.
        for index in sorted(range(count), key=self._is_a_single_value):
            name = method.parameters[index].name
            if name in from_staff:
                values[index] = from_staff[name]
            else:
                values[index] = self._argument(index, types[index], list(values.values()))
        return tuple(values[index] for index in range(count))

    def _how_many(self, most: int, from_staff: dict[str, Value]) -> int:
        """Parameters with a default are sometimes left out, unless the staff have set them."""
        required = 0
        set_by_the_staff = 0
        for position, parameter in enumerate(self._method.parameters, start=1):
            if parameter.default is None:
                required += 1
            if parameter.name in from_staff:
                set_by_the_staff = position
        count = self._random.choice([most, self._random.randint(required, most)])
        return max(count, set_by_the_staff)

    def _is_a_single_value(self, index: int) -> bool:
        for example in self._calls.examples_for(self._method, index):
            if isinstance(example, Collection):
                return False
        wanted = self._calls.types_of(self._method)[index]
        if wanted.is_a_collection:
            return is_a_record(wanted)
        return wanted.kind != "text"

    def _argument(self, index: int, wanted: Type, earlier: list[Value]) -> Value:
        examples = self._calls.examples_for(self._method, index)
        # The staff's examples show what is legal. Those in a docstring show no more than the types.
        narrowly = self._method.key not in self._calls.staff.from_docstrings
        if not narrowly:
            wanted = self._type_shown_by(examples, wanted)
        if _should_follow(examples, wanted, narrowly):
            return draw_like(examples, self._drawer, narrowly=narrowly)
        collections = of_type(Collection, earlier)
        if collections:
            related = self._related_to(collections[0], index, wanted)
            if related is not None:
                return related
        return self._by_type(wanted)

    def _type_shown_by(self, examples: list[Value], declared: Type) -> Type:
        """Plain numbers and words are mostly drawn afresh by their type, which gives more variety."""
        if not is_vague(declared):
            return declared
        if not only_show_a_type(examples):
            return declared
        if not self._drawer.happens(0.7):
            return declared
        if isinstance(examples[0], str):
            return TEXT
        return INT

    def _related_to(self, other: Collection, index: int, wanted: Type) -> Value | None:
        """Often a value that goes with the call's first collection: a list as long, a place in it, or a count."""
        if wanted.kind in ("list", "array"):
            if self._clues.same_lengths or self._drawer.happens(0.5):
                return self._drawer.like_in_length(wanted, other)
        if _is_a_grid(other) and self._drawer.happens(0.7):
            place = self._place_in(other, index, wanted)
            if place is not None:
                return place
        if wanted.kind == "int" and self._drawer.happens(0.4):
            return self._random.randint(int(self._clues.never_zero), max(1, len(other.items)))
        return None

    def _place_in(self, grid: Collection, index: int, wanted: Type) -> Value | None:
        """A row, a column or a pair of them, if that is what the parameter seems to be."""
        first_row = grid.items[0]
        assert isinstance(first_row, Collection)
        row = self._random.randrange(len(grid.items))
        column = self._random.randrange(max(1, len(first_row.items)))
        if wanted.kind == "tuple":
            if [field.kind for field in wanted.inside] == ["int", "int"]:
                return Collection("tuple", (row, column))
        elif wanted.kind == "int":
            name = self._method.parameters[index].name.lower()
            if _NAME_OF_A_ROW.fullmatch(name):
                return row
            if _NAME_OF_A_COLUMN.fullmatch(name):
                return column
        return None

    def _by_type(self, wanted: Type) -> Value:
        scene = self._objects.scene
        if wanted.kind == "text":
            return self._text(wanted)
        if wanted.kind == "variable":
            return replace(self._drawer, is_an_item=self._drawer.for_a_variable != INT).draw(wanted)
        if wanted.kind == "int" and scene.target and self._drawer.happens(0.5):
            return self._random.randint(0, len(scene.calls))  # it may be a position
        return self._drawer.draw(wanted)

    def _text(self, wanted: Type) -> Value:
        names = of_type(str, self._objects.scene.values())
        if names and self._drawer.happens(0.4):
            return self._random.choice(names)  # it may be something to look for
        if not self._method.is_static and self._drawer.happens(0.8):
            return self._drawer.for_items().draw(wanted)  # a name, most likely
        return self._drawer.draw(wanted)


def _should_follow(examples: list[Value], wanted: Type, narrowly: bool) -> bool:
    """Whether to draw a value that is like the examples, rather than by its type."""
    values = values_in(Collection("list", tuple(examples)))
    for value in values:
        if isinstance(value, Variable):  # an object needs calls of its own to make it
            return False
    if is_vague(wanted):
        return bool(examples)
    if not values:  # empty lists alone say nothing of what is legal
        return False
    return narrowly


def _is_a_grid(value: Collection) -> bool:
    for row in value.items:
        if not isinstance(row, Collection):
            return False
        if row.kind != "list":
            return False
    return bool(value.items)
