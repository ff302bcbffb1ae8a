"""Reads a case's `script`, such as `s = new Stack()` and `s.size() -> 0`, into calls and their right results."""

import ast
import math
import re
from collections.abc import Callable
from typing import NamedTuple

from grader.model.assignment import Assignment, Class, Method
from grader.model.assignment_file import SIMPLE_TYPES
from grader.model.calls import Call, MethodCall, New, Other, RepeatedCall, Value, Variable
from grader.text import did_you_mean


class Step(NamedTuple):
    call: Call
    expect: Value | None = None
    """The right result. None asks only that the call returns."""
    given: bool = False
    """This step only sets the scene. If it goes wrong, the case could not be judged."""
    may_throw: bool = False


Trial = tuple[Step, ...]
"""Steps that run one after another, on objects of their own."""
OwnLine = Callable[[str, list[Step]], Step | None]
"""Reads a form of line that only one exercise has, given the steps before it. None if the line is an ordinary one."""

_LITERAL = r""""(?:\\.|[^"\\])*"|'(?:\\.|[^'\\])*'|[^\s,()"';]+"""
_ARGUMENTS = rf"\(((?:\s*(?:{_LITERAL})\s*,?)*+)\s*\)"
_NEW = re.compile(rf"([a-z]\w*)\s*=\s*new\s+(\w+)\s*{_ARGUMENTS}")
_CALL = re.compile(rf"(\w+)\.(\w+)\s*{_ARGUMENTS}\s*(?:->\s*({_LITERAL}))?")
_BITS = {"int": 31, "long": 63}


class ScriptError(ValueError):
    def __init__(self, index: int, cause: str) -> None:
        super().__init__(cause)
        self.index = index


def parse_script(
    lines: list[str], about: str | None, part: int, assignment: Assignment, own_line: OwnLine | None = None
) -> Trial:
    """`about` is the method that the case judges."""
    reader = _LineReader(assignment, part)
    judged_methods = _methods_judged(about, assignment)
    steps: list[Step] = []
    for index, typed in enumerate(lines):
        line = typed.strip().removesuffix(";").strip()
        try:
            step = own_line(line, steps) if own_line else None
            if step is None:
                call, expect = reader.read(line)
                step = Step(call, expect, given=expect is None and call.method not in judged_methods)
        except ValueError as error:
            raise ScriptError(index, str(error)) from error
        steps.append(step)
    if all(step.given for step in steps):
        raise ScriptError(0, "the script expects nothing: add a line with '->'")
    return tuple(steps)


def _methods_judged(about: str | None, assignment: Assignment) -> list[str]:
    """A call with no `->` is judged too, if it is of one of these."""
    if about is None:
        return []
    if about in assignment.builders:
        return list(assignment.builders)
    owner = assignment.owner_of(about)
    if about == owner.key:  # the topic is the class as a whole
        return [member.key for member in owner.members]
    return [about]


def is_the_result(expected: Value, got: object) -> bool:
    """A probe gives an object as the name of the variable that holds it."""
    if isinstance(expected, Variable):
        return got == expected.name
    if expected is Other.NULL:
        return got is None
    if isinstance(got, bool) or isinstance(expected, bool):
        return got is expected  # True is not 1, though Python thinks so
    if isinstance(expected, float) and isinstance(got, int | float):
        return abs(got) < 1e308 and math.isclose(got, expected, rel_tol=1e-6, abs_tol=1e-6)
    return got == expected


class _LineReader:
    """Reads the lines of one script in turn, and remembers the class of each variable."""

    def __init__(self, assignment: Assignment, part: int) -> None:
        self._assignment = assignment
        self._part = part
        self._variables: dict[str, Class] = {}

    def read(self, line: str) -> tuple[Call, Value | None]:
        if found := _NEW.fullmatch(line):
            return self._new(found[1], found[2], found[3]), None
        if found := _CALL.fullmatch(line):
            return self._call(found[1], found[2], found[3], found[4])
        raise ValueError(f"cannot read '{line}'. A line looks like 'a.method(2, true, \"text\") -> 4'")

    def _new(self, variable: str, class_name: str, arguments: str) -> New:
        owner = self._class_called(class_name)
        if owner is None or owner.is_static:
            names = [each.name for each in self._assignment.classes if not each.is_static]
            raise ValueError(f"assignment.yaml declares no constructor '{class_name}'{did_you_mean(class_name, names)}")
        constructor, values = self._overload(list(owner.constructors), arguments)
        self._variables[variable] = owner
        return New(variable, constructor.key, values)

    def _call(self, target: str, name: str, arguments: str, result: str | None) -> tuple[Call, Value | None]:
        owner = self._variables.get(target) or self._class_called(target)
        if owner is None:
            raise ValueError(f"'{target}' is used before it is made")
        overloads = self._methods_called(name, owner)
        if target not in self._variables and not overloads[0].is_static:
            raise ValueError(f"'{name}' is not static, so it needs an object")
        takes_one_boolean = overloads[0].types == ["boolean"] and overloads[0].returns == "void"
        if takes_one_boolean and result is None and re.fullmatch(r"[TF\s]*", arguments):
            return RepeatedCall(target, overloads[0].key, "".join(arguments.split())), None
        method, values = self._overload(overloads, arguments)
        call = MethodCall(None if method.is_static else target, method.key, values)
        if result is None:
            return call, None
        if method.returns == "void":
            raise ValueError(f"{name} returns nothing, so it takes no '->'")
        return call, self._value(method.returns, result)

    def _class_called(self, word: str) -> Class | None:
        for owner in self._assignment.classes:
            if word in (owner.name, owner.key):
                return owner
        return None

    def _methods_called(self, name: str, owner: Class) -> list[Method]:
        methods = [method for method in owner.methods if name in (method.name, method.key)]
        if not methods and self._assignment.key_for(name) in self._assignment.methods:
            raise ValueError(f"'{name}' is not a method of {owner.name}")
        if not methods:
            advice = did_you_mean(name, [method.name for method in self._assignment.methods.values()])
            raise ValueError(f"assignment.yaml declares no method '{name}'{advice}")
        if methods[0].part > self._part:
            raise ValueError(f"part {self._part} has no '{name}': it is added in part {methods[0].part}")
        return methods

    def _overload(self, overloads: list[Method], arguments: str) -> tuple[Method, tuple[Value, ...]]:
        """The first that takes these arguments, and their values."""
        texts = re.findall(_LITERAL, arguments)
        problems = []
        for method in overloads:
            if len(method.types) != len(texts):
                continue
            try:
                return method, tuple(map(self._value, method.types, texts))
            except ValueError as problem:
                problems.append(problem)
        if problems:
            raise problems[0]
        first = overloads[0]
        raise ValueError(f"{first.name} takes ({', '.join(first.types)}), and this gives it {len(texts)}")

    def _value(self, type_name: str, text: str) -> Value:
        is_an_object = type_name not in SIMPLE_TYPES
        if text == "null" and (is_an_object or type_name == "String"):
            return Other.NULL
        if not is_an_object:
            return _literal(type_name, text)
        if text not in self._variables:
            raise ValueError(f"'{text}' is used before it is made")
        return Variable(text)


def _literal(type_name: str, text: str) -> Value:
    if type_name == "boolean" and text.lower() in ("true", "false"):
        return text.lower() == "true"
    if type_name in _BITS and re.fullmatch(r"-?[0-9]{1,19}", text) and int(text).bit_length() <= _BITS[type_name]:
        return int(text)
    if type_name == "double" and re.fullmatch(r"-?[0-9]*\.?[0-9]+(?:[eE][-+]?[0-9]{1,2})?", text):
        return float(text)
    if type_name not in ("String", "char"):
        raise ValueError(f"{text} is not of the type {type_name}")
    if text[0] in "\"'":
        try:
            value = str(ast.literal_eval(text))
        except SyntaxError as error:
            raise ValueError(f"{text} has a backslash that cannot be read") from error
        if type_name == "String" or len(value) == 1:
            return value
    raise ValueError(f"{text} is not of the type {type_name}. Put text in quotes")
