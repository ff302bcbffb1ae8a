"""Says what the names in a line of a script refer to: which variable, which class, and which overload of a method.

Whatever does not fit raises a ValueError, with a message for the script's author.
"""

import ast
from collections.abc import Sequence
from typing import NamedTuple

from grader.model.assignment import Assignment, Class, Method
from grader.model.script_text import OPEN_KINDS, as_type, value_of
from grader.model.types import Type
from grader.model.values import Other, Value, Variable, values_in
from grader.text import did_you_mean


class Overload(NamedTuple):
    """A method, and the values that a call gives to it."""

    method: Method
    values: tuple[Value, ...]


class Scope:
    """What a line can name: the classes and methods of its part, and the variables that its trial has made so far."""

    def __init__(self, assignment: Assignment, part: int) -> None:
        self._assignment = assignment
        self._part = part
        self.variables: dict[str, Type] = {}

    def type_in(self, variable: str) -> Type:
        if variable not in self.variables:
            raise ValueError(f"'{variable}' is used before it is made")
        return self.variables[variable]

    def is_a_plain_value(self, variable: str) -> bool:
        """Does it hold something such as a list, and not an object of one of the exercise's classes?"""
        if variable not in self.variables:
            return False
        return self.variables[variable].kind != "object"

    def class_called(self, word: str) -> Class | None:
        for owner in self._assignment.classes:
            if word in (owner.name, owner.key):
                return owner
        return None

    def class_to_make(self, word: str) -> Class:
        """The class that `new word(...)` makes an object of."""
        owner = self.class_called(word)
        if owner and not owner.is_static:
            return owner
        names = [each.name for each in self._assignment.classes if not each.is_static]
        raise ValueError(f"assignment.yaml declares no constructor '{word}'{did_you_mean(word, names)}")

    def methods_called(self, target: str | None, name: str) -> list[Method]:
        """The overloads. `target` is a variable, a class, or None for a function."""
        methods = self._methods_named(name)
        if target is None:
            static = [method for method in methods if method.is_static]
            if static:
                methods = static
        elif owner := self._class_of(target):
            methods = [method for method in self._assignment.methods_on(owner.name) if method in methods]
            if not methods:
                raise ValueError(f"'{name}' is not a method of {owner.name}")
        first = methods[0]
        related = [each.name for each in self._assignment.lineage_of(first.owner)]
        for method in methods:
            if method.owner not in related:
                raise ValueError(f"more than one class has '{name}'. Name the class, as in '{first.owner} a = ...'")
        if first.part > self._part:
            raise ValueError(f"part {self._part} has no '{name}': it is added in part {first.part}")
        return methods

    def _methods_named(self, name: str) -> list[Method]:
        """In any class."""
        named = []
        every_name = []
        for method in self._assignment.methods.values():
            every_name.append(method.name)
            if name in (method.name, method.key):
                named.append(method)
        if not named:
            raise ValueError(f"assignment.yaml declares no method '{name}'{did_you_mean(name, every_name)}")
        return named

    def _class_of(self, target: str) -> Class | None:
        """The class with this name, or else that of the variable with this name."""
        if owner := self.class_called(target):
            return owner
        return self.class_called(self.type_in(target).name)

    def overload(self, overloads: Sequence[Method], arguments: list[ast.expr]) -> Overload:
        """The one that takes these arguments with the least change."""
        by_loose_fits: dict[int, Overload] = {}  # the first overload that has each number of loose fits
        problems = []
        for method in overloads:
            if not method.takes_so_many(len(arguments)):
                continue
            types = [self._assignment.type_of(parameter.type) for parameter in method.parameters]
            try:
                values = tuple(map(self.argument, arguments, types))
            except ValueError as problem:
                problems.append(problem)
                continue
            loose_fits = sum(map(self._is_a_loose_fit, arguments, types))
            by_loose_fits.setdefault(loose_fits, Overload(method, values))
        if by_loose_fits:
            return by_loose_fits[min(by_loose_fits)]
        if problems:
            raise problems[0]
        first = overloads[0]
        raise ValueError(f"{first.name} takes ({', '.join(first.types)}), and this gives it {len(arguments)}")

    def _is_a_loose_fit(self, node: ast.expr, wanted: Type) -> bool:
        """Such as 2 for a double, or anything for an Object. Java, too, prefers an overload that fits exactly."""
        value = value_of(node)
        if isinstance(value, Variable):
            return self.type_in(value.name).name != wanted.name
        if type(value) is int:
            return wanted.kind != "int"
        if isinstance(value, str):
            if len(value) == 1:
                return wanted.kind != "char"
            return wanted.kind != "text"
        return wanted.kind in OPEN_KINDS

    def argument(self, node: ast.expr, wanted: Type) -> Value:
        """A value that can be given to a call, which `_` and `negative` cannot."""
        value = self.value(node, wanted)
        for inner in values_in(value):
            if inner is Other.NULL:
                continue
            if isinstance(inner, Other):
                raise ValueError(f"'{inner.value}' can only be expected")
        return value

    def value(self, node: ast.expr, wanted: Type) -> Value:
        """A value whose variables have all been made. In Java, it must also be of the wanted type."""
        value = value_of(node)
        if not self._assignment.is_for_python:
            value = as_type(value, wanted, self.variables)
        for inner in values_in(value):
            if isinstance(inner, Variable):
                self.type_in(inner.name)  # raises if there is no such variable
        return value
