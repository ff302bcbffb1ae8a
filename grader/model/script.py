"""Reads a case's `script`, such as `s = new Stack()` and `s.size() -> 0`, into calls and their right results.

docs/scripts.md lists the forms of line.
"""

import ast
import re
from collections.abc import Callable, Sequence
from functools import lru_cache
from typing import NamedTuple

from grader.model.assignment import MAIN, Assignment, Class, Method
from grader.model.calls import Call, Clear, Item, Let, Look, MethodCall, New, RepeatedCall
from grader.model.script_text import LineText, as_type, cut, expression, text_in, value_of
from grader.model.types import ANY, Type
from grader.model.values import Collection, Other, Value, Variable, values_in
from grader.text import did_you_mean


class Step(NamedTuple):
    call: Call
    expect: Value | None = None
    """The right result. None asks only that the call returns."""
    given: bool = False
    """This step only sets the scene. If it goes wrong, the case could not be judged."""
    may_throw: bool = False
    in_any_order: bool = False
    throws: str | None = None
    """The type of exception that it must throw."""
    prints: str | None = None
    exactly: bool = False
    """Even the spacing and the punctuation of `prints` count."""
    looks_after: str | None = None
    """The case's own method, if this step comes after it, and is there to see what it did."""

    @property
    def expects_something(self) -> bool:
        return self.expect is not None or self.throws is not None or self.prints is not None


Trial = tuple[Step, ...]
"""Steps that run one after another, on objects of their own."""
OwnLine = Callable[[str, list[Step]], Step | None]
"""Reads a form of line that only one exercise has, given the steps before it. None if the line is an ordinary one."""

# `new Stack(2)`, `new Stack<>(2)` or, as in Python, `Stack(2)`.
_NEW = re.compile(r"(?P<new>new\s+)?(?P<name>\w+)\s*(?P<types><[^()]*>)?\s*(?P<arguments>\(.*\))")
# `a.add(TTF TTF)`, which is one call for each letter.
_LETTERS = re.compile(r"(?P<target>\w+)\.(?P<name>\w+)\s*\((?P<letters>[TF\s]*)\)")


class ScriptError(ValueError):
    def __init__(self, index: int, cause: str) -> None:
        super().__init__(cause)
        self.index = index


@lru_cache(maxsize=1024)
def parse_script(
    lines: tuple[str, ...], about: str | None, part: int, assignment: Assignment, own_line: OwnLine | None = None
) -> list[Trial]:
    """A blank line begins a new trial. `about` is the method that the case judges."""
    reader = LineReader(assignment, part)
    judged_methods = _methods_judged(about, assignment)
    trials: list[list[Step]] = [[]]
    for index, typed in enumerate(lines):
        line = typed.strip().removesuffix(";").strip()
        if not line:
            trials.append([])
            reader = LineReader(assignment, part)
        if not line or line.startswith("#"):
            continue
        try:
            step = own_line(line, trials[-1]) if own_line else None
            if step is None:
                step = reader.read(line)
                step = step._replace(given=not step.expects_something and step.call.method not in judged_methods)
        except ValueError as error:
            raise ScriptError(index, str(error)) from error
        is_after_the_method = any(earlier.call.method == about for earlier in trials[-1])
        if is_after_the_method and step.expects_something and step.call.method != about:
            step = step._replace(looks_after=about)
        trials[-1].append(step)
    if all(step.given for trial in trials for step in trial):
        raise ScriptError(0, "the script expects nothing: add a line with '->'")
    return [tuple(trial) for trial in trials if trial]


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


class LineReader:
    """Reads the lines of one trial in turn, and remembers the type of each variable."""

    def __init__(self, assignment: Assignment, part: int) -> None:
        self._assignment = assignment
        self._part = part
        self._variables: dict[str, Type] = {}

    def read(self, line: str) -> Step:
        text = cut(line)
        call, gives = self._action(text)
        step = self._with_clauses(call, gives, text.clauses)
        if text.variable:
            self._variables[text.variable] = self._assignment.type_of(text.type_name) if text.type_name else gives
        return step

    def _action(self, text: LineText) -> tuple[Call, Type]:
        """The call, and the type of what it gives."""
        found = _NEW.fullmatch(text.action)
        if found and (found["new"] or self._class_called(found["name"])):
            return self._new(text, found)
        if repeated := self._repeated_call(text):
            return repeated, Type("nothing")
        field = re.fullmatch(r"(\w+)\.(\w+)\s*(?:=(.*))?", text.action)  # `a.size`, or `a.size = 2`
        if field and field[1].isidentifier():
            return self._call(text, field[1], field[2], [expression(field[3])] if field[3] else [])
        node = expression(text.action)
        match node:
            case ast.Call(ast.Attribute(ast.Name(name), "clear"), []) if self._is_a_plain_value(name):
                return Clear(name, self._variables[name].in_java()), Type("nothing")
            case ast.Call(ast.Attribute(ast.Name(target), name), arguments, []):
                return self._call(text, target, name, arguments)
            case ast.Call(ast.Name(name), arguments, []) if name != "set":
                return self._call(text, None, name, arguments)
            case ast.Subscript(ast.Name(name), ast.Constant(int(index))) if text.variable:
                holder = self._type_in(name)
                type_name = text.type_name or holder.item().in_java()
                return Item(text.variable, type_name, name, index, holder.kind == "array"), holder.item()
            case ast.Name(name) if not text.variable:
                return Look(name), self._type_in(name)
        return self._let(text, node), ANY

    def _is_a_plain_value(self, variable: str) -> bool:
        return variable in self._variables and self._variables[variable].kind != "object"

    def _type_in(self, variable: str) -> Type:
        if variable not in self._variables:
            raise ValueError(f"'{variable}' is used before it is made")
        return self._variables[variable]

    def _let(self, text: LineText, node: ast.expr) -> Let:
        if not text.variable:
            raise ValueError(f"cannot read '{text.action}'. A line looks like 'a.method(2, true, \"text\") -> 4'")
        if not text.type_name and not self._assignment.is_for_python:
            raise ValueError(f"give '{text.variable}' its type, as in 'int[] {text.variable} = [1, 2]'")
        wanted = self._assignment.type_of(text.type_name or "any")
        return Let(text.variable, text.type_name, self._argument(node, wanted))

    def _new(self, text: LineText, found: re.Match[str]) -> tuple[New, Type]:
        owner = self._class_called(found["name"])
        if owner is None or owner.is_static:
            names = [each.name for each in self._assignment.classes if not each.is_static]
            advice = did_you_mean(found["name"], names)
            raise ValueError(f"assignment.yaml declares no constructor '{found['name']}'{advice}")
        node = expression(f"make{found['arguments']}")
        if not text.variable or not isinstance(node, ast.Call) or node.keywords:
            raise ValueError(f"cannot read '{text.action}'. A new object looks like 'a = new {owner.name}(2)'")
        constructor, values = self._overload(owner.constructors, node.args)
        type_name = text.type_name
        if not type_name and found["types"] not in (None, "<>"):
            type_name = owner.name + found["types"]
        return New(text.variable, constructor.key, values, type_name=type_name), Type("object", owner.name)

    def _repeated_call(self, text: LineText) -> RepeatedCall | None:
        found = _LETTERS.fullmatch(text.action)
        if not found or text.clauses or self._is_a_plain_value(found["target"]):
            return None
        [method, *overloads] = self._methods_called(found["target"], found["name"])
        if overloads or method.types != ["boolean"] or method.returns != "void":
            return None
        return RepeatedCall(found["target"], method.key, "".join(found["letters"].split()))

    def _call(self, text: LineText, target: str | None, name: str, arguments: list[ast.expr]) -> tuple[Call, Type]:
        overloads = self._methods_called(target, name)
        if overloads[0].key == MAIN:
            method = overloads[0]
            values: tuple[Value, ...] = (Collection("list", tuple(text_in(ast.unparse(each)) for each in arguments)),)
        else:
            method, values = self._overload(overloads, arguments)
        if target not in self._variables and not method.is_static:
            raise ValueError(f"'{name}' is not static, so it needs an object")
        gives = self._assignment.type_of(method.returns)
        if gives.kind == "nothing" and ("->" in text.clauses or text.variable):
            raise ValueError(f"{name} returns nothing, so it takes no '->'")
        call = MethodCall(
            target=None if method.is_static else target,
            key=method.key,
            arguments=values,
            variable=text.variable,
            type_name=text.type_name,
            typed=text_in(text.clauses["typing"]) if "typing" in text.clauses else None,
        )
        return call, gives

    def _class_called(self, word: str) -> Class | None:
        for owner in self._assignment.classes:
            if word in (owner.name, owner.key):
                return owner
        return None

    def _methods_called(self, target: str | None, name: str) -> list[Method]:
        """The overloads. `target` is a variable, a class, or None for a function."""
        every_method = self._assignment.methods.values()
        named = [method for method in every_method if name in (method.name, method.key)]
        if not named:
            advice = did_you_mean(name, [method.name for method in every_method])
            raise ValueError(f"assignment.yaml declares no method '{name}'{advice}")
        if target is None:
            methods = [method for method in named if method.is_static] or named
        elif owner := self._class_called(target) or self._class_called(self._type_in(target).name):
            methods = [method for method in named if method.owner == owner.name]
            if not methods:
                raise ValueError(f"'{name}' is not a method of {owner.name}")
        else:
            methods = named
        if len({method.owner for method in methods}) > 1:
            raise ValueError(f"more than one class has '{name}'. Name the class, as in '{methods[0].owner} a = ...'")
        if methods[0].part > self._part:
            raise ValueError(f"part {self._part} has no '{name}': it is added in part {methods[0].part}")
        return methods

    def _overload(self, overloads: Sequence[Method], arguments: list[ast.expr]) -> tuple[Method, tuple[Value, ...]]:
        """The one that takes these arguments with the least change, and their values."""
        fitting = []
        problems = []
        for method in overloads:
            if not method.takes_so_many(len(arguments)):
                continue
            types = [self._assignment.type_of(parameter.type) for parameter in method.parameters]
            try:
                values = tuple(map(self._argument, arguments, types))
            except ValueError as problem:
                problems.append(problem)
                continue
            fitting.append((sum(map(self._is_a_loose_fit, arguments, types)), method, values))
        if fitting:
            _, method, values = min(fitting, key=lambda fit: fit[0])
            return method, values
        if problems:
            raise problems[0]
        first = overloads[0]
        raise ValueError(f"{first.name} takes ({', '.join(first.types)}), and this gives it {len(arguments)}")

    def _is_a_loose_fit(self, node: ast.expr, wanted: Type) -> bool:
        """Such as 2 for a double, or anything for an Object. Java, too, prefers an overload that fits exactly."""
        value = value_of(node)
        if isinstance(value, Variable):
            return self._type_in(value.name).name != wanted.name
        if type(value) is int:
            return wanted.kind != "int"
        if isinstance(value, str):
            return wanted.kind != ("char" if len(value) == 1 else "text")
        return wanted.kind in ("any", "variable", "unknown")

    def _argument(self, node: ast.expr, wanted: Type) -> Value:
        value = self._value(node, wanted)
        for inner in values_in(value):
            if isinstance(inner, Other) and inner is not Other.NULL:
                raise ValueError(f"'{inner.value}' can only be expected")
        return value

    def _value(self, node: ast.expr, wanted: Type) -> Value:
        value = value_of(node)
        if not self._assignment.is_for_python:
            value = as_type(value, wanted, self._variables)
        for inner in values_in(value):
            if isinstance(inner, Variable):
                self._type_in(inner.name)
        return value

    def _with_clauses(self, call: Call, gives: Type, clauses: dict[str, str]) -> Step:
        step = Step(call, may_throw=isinstance(call, Clear), in_any_order="in any order" in clauses)
        if clauses.get("in any order"):
            raise ValueError(f"cannot read '{clauses['in any order']}'")
        if "typing" in clauses and not isinstance(call, MethodCall):
            raise ValueError("only a method or a function can take 'typing'")
        if "->" in clauses:
            step = step._replace(expect=self._value(expression(clauses["->"]), gives))
        if "throws" in clauses:
            if "->" in clauses or not clauses["throws"].isidentifier():
                raise ValueError("'throws' takes the name of one exception, and no '->'")
            step = step._replace(throws=clauses["throws"])
        for clause in ("prints", "prints exactly"):
            if clause in clauses:
                step = step._replace(prints=text_in(clauses[clause]), exactly=clause == "prints exactly")
        return step
