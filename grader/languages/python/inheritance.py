"""Finds the function that a name stands for, whether a class declares it, inherits it or binds it by assignment."""

import ast
from typing import NamedTuple

from grader.languages.python.modules import bound_name, last_part, module_name
from grader.languages.python.repair import parse, repaired
from grader.languages.source_facts import Files

# Imports and assignments may go round in a circle.
_MOST_HOPS = 20


class Function(NamedTuple):
    file: str
    node: ast.FunctionDef


class BaseClass(NamedTuple):
    file: str
    node: ast.ClassDef


class _Definition(NamedTuple):
    """What a name stands for. The node is None if nothing was found."""

    file: str
    node: ast.stmt | None


Functions = dict[str, Function]


class Definitions:
    """The files of one folder that can be read, and what their names refer to. Nothing in them is run."""

    def __init__(self, files: Files) -> None:
        self._files = files
        self._trees: dict[str, ast.Module] = {}

    def lineage(self, file: str, name: str) -> list[BaseClass]:
        """The class that has this name in this file, and then those of the team's that it inherits from."""
        found: list[BaseClass] = []
        waiting = [self._definition(file, name)]
        while waiting:
            home, node = waiting.pop(0)
            if not isinstance(node, ast.ClassDef) or BaseClass(home, node) in found:
                continue
            found.append(BaseClass(home, node))
            waiting += [self._definition(home, _last_name(base)) for base in node.bases]
        return found

    def methods(self, file: str, name: str) -> Functions:
        """The methods of a class, by every name that reaches them."""
        ancestors = self.lineage(file, name)[::-1]  # a subclass comes later, so that it overrides
        methods: Functions = {}
        for ancestor in ancestors:
            self._add_from_class_body(methods, ancestor)
        class_names = {ancestor.node.name for ancestor in ancestors} | {name}
        homes = [ancestor.file for ancestor in ancestors] + [file]
        for home in dict.fromkeys(homes):
            self._add_from_outside_the_class(methods, home, class_names)
        return methods

    def functions(self, file: str) -> Functions:
        """The functions that a file declares, at any depth, and those that it imports or gives another name."""
        functions = {}
        for statement in self._statements(file):
            for name in names_bound_by(statement):
                home, node = self._definition(file, name)
                if isinstance(node, ast.FunctionDef):
                    functions[name] = Function(home, node)
            for inner in ast.walk(statement):
                if isinstance(inner, ast.FunctionDef):
                    functions[inner.name] = Function(file, inner)
        return functions

    def _add_from_class_body(self, methods: Functions, owner: BaseClass) -> None:
        for statement in owner.node.body:
            if isinstance(statement, ast.FunctionDef) and "abstractmethod" not in ast.dump(statement):
                is_a_setter = any(_last_name(decorator) == "setter" for decorator in statement.decorator_list)
                name = f"{statement.name}.setter" if is_a_setter else statement.name
                methods[name] = Function(owner.file, statement)
            elif isinstance(statement, ast.Assign):
                names = [_last_name(target) for target in statement.targets]
                self._bind(methods, owner.file, statement, names)

    def _add_from_outside_the_class(self, methods: Functions, file: str, class_names: set[str]) -> None:
        """For `Board.add = push` at the top level of a file."""
        for statement in self._statements(file):
            if isinstance(statement, ast.Assign):
                attributes = [target for target in statement.targets if isinstance(target, ast.Attribute)]
                names = [target.attr for target in attributes if _last_name(target.value) in class_names]
                self._bind(methods, file, statement, names)

    def _bind(self, methods: Functions, file: str, statement: ast.Assign, names: list[str]) -> None:
        """Adds the method that an assignment makes: `add = push`, `pop = helpers.pop` or `size = lambda self: ...`."""
        value = statement.value
        if isinstance(value, ast.Call) and value.args:  # such as staticmethod(f)
            value = value.args[0]
        node: ast.stmt | None
        if isinstance(value, ast.Lambda):
            home = file
            node = parse(f"def function({ast.unparse(value.args)}): return {ast.unparse(value.body)}").body[0]
            node.lineno = statement.lineno
        elif _last_name(value) in methods:
            home, node = methods[_last_name(value)]
        else:
            home, node = self._definition(file, _last_name(value))
        if isinstance(node, ast.FunctionDef):
            for name in names:
                methods[name] = Function(home, node)

    def _definition(self, file: str, name: str) -> _Definition:
        """The class or function that a name stands for, and its file. It follows imports and assignments."""
        for _ in range(_MOST_HOPS):
            match self._last_binding(file, name):
                case ast.ClassDef() | ast.FunctionDef() as node:
                    return _Definition(file, node)
                case ast.Assign(value=value):
                    name = _last_name(value)
                case ast.ImportFrom(module=module, names=aliases):
                    name = next(alias.name for alias in aliases if bound_name(alias) == name)
                    file = self._file_of(module or "")
                case _:  # it came with `import *`, or is written as module.name
                    file = self._file_that_declares(name)
                    if not file:
                        break
        return _Definition(file, None)

    def _last_binding(self, file: str, name: str) -> ast.stmt | None:
        for statement in reversed(self._statements(file)):
            if name in names_bound_by(statement):
                return statement
        return None

    def _file_that_declares(self, name: str) -> str:
        """The first file with a class or function of this name at its top level, or "" if there is none."""
        for file in sorted(self._files):
            if name not in self._files[file]:
                continue  # this saves parsing it
            for statement in self._statements(file):
                if isinstance(statement, ast.ClassDef | ast.FunctionDef) and statement.name == name:
                    return file
        return ""

    def _file_of(self, module: str) -> str:
        """The team's file for a module, in whichever folder, or "" if there is none."""
        for file in sorted(self._files):
            if last_part(module_name(file)) == last_part(module):
                return file
        return ""

    def _statements(self, file: str) -> list[ast.stmt]:
        if file not in self._trees:
            self._trees[file] = parse(repaired(self._files.get(file, "")).text or "")
        return self._trees[file].body


def names_bound_by(statement: ast.stmt) -> list[str]:
    match statement:
        case ast.ClassDef(name) | ast.FunctionDef(name):
            return [name]
        case ast.Assign(targets):
            return [target.id for target in targets if isinstance(target, ast.Name)]
        case ast.ImportFrom(names=aliases):
            return [bound_name(alias) for alias in aliases]
    return []


def doing_the_work(function: Function, others: Functions) -> Function:
    """The function itself or, if all that it does is call one helper, that one."""
    statements = [statement for statement in function.node.body if not _holds_only_a_constant(statement)]
    match statements:
        case [ast.Return(ast.Call(called)) | ast.Expr(ast.Call(called))]:
            return others.get(_last_name(called), function)
    return function


def _holds_only_a_constant(statement: ast.stmt) -> bool:
    """Such as a docstring, `count = 0` or `return True`."""
    return isinstance(getattr(statement, "value", None), ast.Constant)


def _last_name(expression: ast.expr) -> str:
    """`Board` for each of Board, model.Board and Board[int]."""
    match expression:
        case ast.Name(name) | ast.Attribute(attr=name):
            return name
        case ast.Subscript(value):
            return _last_name(value)
    return ""
