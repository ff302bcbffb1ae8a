"""Reads a case's `script`, such as `s = new Stack()` and `s.size() -> 0`, into calls and their right results.

docs/scripts.md lists the forms of line.
"""

import ast
import re
from collections.abc import Callable, Sequence
from functools import lru_cache
from keyword import iskeyword
from typing import NamedTuple

from grader.model.assignment import MAIN, Assignment
from grader.model.calls import Call, Clear, Item, Let, Look, MethodCall, New, RepeatedCall
from grader.model.script_scope import Scope
from grader.model.script_text import LineText, cut, expression, text_in
from grader.model.types import ANY, Type
from grader.model.values import Collection, Value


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
# `a.add(2)`, or `Maths.total(2, 3)`.
_METHOD_CALL = re.compile(r"(?P<target>\w+)\s*\.\s*(?P<name>\w+)\s*(?P<arguments>\(.*\))")
# `a.size`, or `a.size = 2`.
_PROPERTY = re.compile(r"(?P<target>\w+)\.(?P<name>\w+)\s*(?:=(?P<value>.*))?")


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
            continue
        if line.startswith("#"):
            continue
        trial = trials[-1]
        step = None
        try:
            if own_line:
                step = own_line(line, trial)
            if step is None:
                step = _marked_if_given(reader.read(line), judged_methods)
        except ValueError as error:
            raise ScriptError(index, str(error)) from error
        if _looks_after(about, step, trial):
            step = step._replace(looks_after=about)
        trial.append(step)
    if not _judges_something(trials):
        raise ScriptError(0, "the script expects nothing: add a line with '->'")
    return [tuple(trial) for trial in trials if trial]


def _marked_if_given(step: Step, judged_methods: list[str]) -> Step:
    """A step that expects nothing only sets the scene, unless it calls a method that the case judges."""
    if step.expects_something:
        return step
    return step._replace(given=step.call.method not in judged_methods)


def _looks_after(about: str | None, step: Step, earlier: list[Step]) -> bool:
    """Is the step there to see what the case's own method did, as `s.size() -> 1` is after `s.push(7)`?"""
    if not step.expects_something:
        return False
    if step.call.method == about:
        return False
    return calls_the_method(earlier, about)


def calls_the_method(steps: Sequence[Step], method: str | None) -> bool:
    return any(step.call.method == method for step in steps)


def _judges_something(trials: list[list[Step]]) -> bool:
    for trial in trials:
        for step in trial:
            if not step.given:
                return True
    return False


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


class _Action(NamedTuple):
    """What a line does, apart from its clauses."""

    call: Call
    gives: Type


class LineReader:
    """Reads the lines of one trial in turn, and remembers the type of each variable."""

    def __init__(self, assignment: Assignment, part: int) -> None:
        self._assignment = assignment
        self._scope = Scope(assignment, part)

    def read(self, line: str) -> Step:
        text = cut(line)
        action = self._action(text)
        step = self._with_clauses(action, text.clauses)
        if text.variable:
            held = action.gives
            if text.type_name:
                held = self._assignment.type_of(text.type_name)
            self._scope.variables[text.variable] = held
        return step

    def _action(self, text: LineText) -> _Action:
        if found := _NEW.fullmatch(text.action):
            if found["new"] or self._scope.class_called(found["name"]):
                return self._new(text, found)
        if repeated := self._repeated_call(text):
            return _Action(repeated, Type("nothing"))
        found = _PROPERTY.fullmatch(text.action)
        if found and found["target"].isidentifier():
            return self._property(text, found)
        found = _METHOD_CALL.fullmatch(text.action)
        if found and iskeyword(found["name"]):  # Java allows `a.raise(2)`, and Python's parser does not
            return self._call(text, found["target"], found["name"], _arguments_in(found["arguments"], text))

        node = expression(text.action)
        match node:
            case ast.Call(ast.Attribute(ast.Name(name), "clear"), []) if self._scope.is_a_plain_value(name):
                return _Action(Clear(name, self._scope.type_in(name).in_java()), Type("nothing"))
            case ast.Call(ast.Attribute(ast.Name(target), name), arguments, []):  # a.add(2)
                return self._call(text, target, name, arguments)
            case ast.Call(ast.Name(name), arguments, []) if name != "set":  # total(2, 3)
                return self._call(text, None, name, arguments)
            case ast.Subscript(ast.Name(name), ast.Constant(int(index))) if text.variable:  # first = books[0]
                return self._item(text.variable, text.type_name, name, index)
            case ast.Name(name) if not text.variable:  # numbers -> [1, 2]
                return _Action(Look(name), self._scope.type_in(name))
        return _Action(self._let(text, node), ANY)

    def _property(self, text: LineText, found: re.Match[str]) -> _Action:
        arguments = []
        if found["value"]:
            arguments.append(expression(found["value"]))
        return self._call(text, found["target"], found["name"], arguments)

    def _item(self, variable: str, type_name: str, holder: str, index: int) -> _Action:
        holders_type = self._scope.type_in(holder)
        gives = holders_type.item()
        if not type_name:
            type_name = gives.in_java()
        return _Action(Item(variable, type_name, holder, index, holders_type.kind == "array"), gives)

    def _let(self, text: LineText, node: ast.expr) -> Let:
        if not text.variable:
            raise ValueError(f"cannot read '{text.action}'. A line looks like 'a.method(2, true, \"text\") -> 4'")
        if text.type_name:
            wanted = self._assignment.type_of(text.type_name)
        elif self._assignment.is_for_python:
            wanted = self._assignment.type_of("any")
        else:
            raise ValueError(f"give '{text.variable}' its type, as in 'int[] {text.variable} = [1, 2]'")
        return Let(text.variable, text.type_name, self._scope.argument(node, wanted))

    def _new(self, text: LineText, found: re.Match[str]) -> _Action:
        owner = self._scope.class_to_make(found["name"])
        if not text.variable:
            raise ValueError(f"cannot read '{text.action}'. A new object looks like 'a = new {owner.name}(2)'")
        constructor, values = self._scope.overload(owner.constructors, _arguments_in(found["arguments"], text))
        if text.type_name:
            type_name = text.type_name
        elif found["types"] in (None, "<>"):
            type_name = ""
        else:  # as in `a = new Box<String>()`
            type_name = owner.name + found["types"]
        call = New(text.variable, constructor.key, values, type_name=type_name)
        return _Action(call, Type("object", owner.name))

    def _repeated_call(self, text: LineText) -> RepeatedCall | None:
        found = _LETTERS.fullmatch(text.action)
        if not found:
            return None
        if text.clauses:  # the calls have one reply between them, so nothing can be expected of one
            return None
        if self._scope.is_a_plain_value(found["target"]):  # such as `numbers.clear()`
            return None
        [method, *overloads] = self._scope.methods_called(found["target"], found["name"])
        if overloads:
            return None
        if method.types != ["boolean"] or method.returns != "void":
            return None
        return RepeatedCall(found["target"], method.key, "".join(found["letters"].split()))

    def _call(self, text: LineText, target: str | None, name: str, arguments: list[ast.expr]) -> _Action:
        overloads = self._scope.methods_called(target, name)
        if overloads[0].key == MAIN:
            method = overloads[0]
            values: tuple[Value, ...] = (_command_line(arguments),)
        else:
            method, values = self._scope.overload(overloads, arguments)
        if method.is_static:
            target = None
        elif target not in self._scope.variables:
            raise ValueError(f"'{name}' is not static, so it needs an object")
        gives = self._assignment.type_of(method.returns)
        if gives.kind == "nothing":
            if "->" in text.clauses or text.variable:
                raise ValueError(f"{name} returns nothing, so it takes no '->'")
        typed = None
        if "typing" in text.clauses:
            typed = text_in(text.clauses["typing"])
        call = MethodCall(target, method.key, values, variable=text.variable, type_name=text.type_name, typed=typed)
        return _Action(call, gives)

    def _with_clauses(self, action: _Action, clauses: dict[str, str]) -> Step:
        call = action.call
        step = Step(call, may_throw=isinstance(call, Clear), in_any_order="in any order" in clauses)
        if clauses.get("in any order"):
            raise ValueError(f"cannot read '{clauses['in any order']}'")
        if "typing" in clauses and not isinstance(call, MethodCall):
            raise ValueError("only a method or a function can take 'typing'")
        if "->" in clauses:
            step = step._replace(expect=self._scope.value(expression(clauses["->"]), action.gives))
        if "throws" in clauses:
            if "->" in clauses or not clauses["throws"].isidentifier():
                raise ValueError("'throws' takes the name of one exception, and no '->'")
            step = step._replace(throws=clauses["throws"])
        for clause in ("prints", "prints exactly"):
            if clause in clauses:
                step = step._replace(prints=text_in(clauses[clause]), exactly=clause == "prints exactly")
        return step


def _arguments_in(brackets: str, text: LineText) -> list[ast.expr]:
    """`brackets` is such as `(2, "two")`."""
    node = expression(f"call{brackets}")
    if not isinstance(node, ast.Call) or not isinstance(node.func, ast.Name) or node.keywords:
        raise ValueError(f"cannot read '{text.action}'. Arguments look like '(2, true, \"text\")'")
    return node.args


def _command_line(arguments: list[ast.expr]) -> Collection:
    """`main("a", "b")` gives main one argument, the list of those words."""
    words = [text_in(ast.unparse(argument)) for argument in arguments]
    return Collection("list", tuple(words))
