"""Finds the function that a name stands for, whether a class declares it, inherits it or binds it by assignment."""

import ast
from typing import NamedTuple

from grader.languages.python.modules import module_name
from grader.languages.python.repair import parse, repaired
from grader.languages.source_facts import Files

_MOST_HOPS = 20


class Function(NamedTuple):
    file: str
    node: ast.FunctionDef


class BaseClass(NamedTuple):
    file: str
    node: ast.ClassDef


Functions = dict[str, Function]


class Program:
    """The files of one folder that can be read, and what their names refer to. Nothing in them is run."""

    def __init__(self, files: Files) -> None:
        self._files = files
        self._trees: dict[str, ast.Module] = {}

    def lineage(self, file: str, name: str) -> list[BaseClass]:
        """The class that has this name in this file, and then those of the team's that it inherits from."""
        found: list[BaseClass] = []
        waiting = [(file, name)]
        while waiting:
            file, node = self._meaning(*waiting.pop(0))
            if isinstance(node, ast.ClassDef) and node not in [each.node for each in found]:
                found.append(BaseClass(file, node))
                waiting += [(file, _last_name(base)) for base in node.bases]
        return found

    def methods(self, file: str, name: str) -> Functions:
        """Those of a class, by every name that reaches them."""
        ancestors = self.lineage(file, name)
        methods: Functions = {}
        for home, node in reversed(ancestors):
            for statement in node.body:
                if isinstance(statement, ast.FunctionDef) and "abstractmethod" not in ast.dump(statement):
                    methods[statement.name] = Function(home, statement)
                elif isinstance(statement, ast.Assign):
                    self._bind(methods, home, statement, [_last_name(each) for each in statement.targets])
        for home in dict.fromkeys([*(each.file for each in reversed(ancestors)), file]):
            owners = {name, *(each.node.name for each in ancestors)}
            for statement in self._statements(home):
                if isinstance(statement, ast.Assign):
                    targets = [each for each in statement.targets if isinstance(each, ast.Attribute)]
                    self._bind(
                        methods, home, statement, [each.attr for each in targets if _last_name(each.value) in owners]
                    )
        return methods

    def functions(self, file: str) -> Functions:
        """All that a file declares, at any depth, and those that it imports or names anew."""
        functions = {}
        for statement in self._statements(file):
            for name in names_bound_by(statement):
                home, node = self._meaning(file, name)
                if isinstance(node, ast.FunctionDef):
                    functions[name] = Function(home, node)
            declared = [node for node in ast.walk(statement) if isinstance(node, ast.FunctionDef)]
            functions |= {node.name: Function(file, node) for node in declared}
        return functions

    def _bind(self, methods: Functions, file: str, statement: ast.Assign, names: list[str]) -> None:
        """For `add = push`, `pop = helpers.pop`, `size = lambda self: ...` and the like."""
        value = statement.value
        if isinstance(value, ast.Call) and value.args:  # such as staticmethod(f)
            value = value.args[0]
        home, node = methods.get(_last_name(value)) or self._meaning(file, _last_name(value))
        if isinstance(value, ast.Lambda):
            home, node = (
                file,
                parse(f"def function({ast.unparse(value.args)}): return {ast.unparse(value.body)}").body[0],
            )
            node.lineno = statement.lineno
        if isinstance(node, ast.FunctionDef):
            methods.update(dict.fromkeys(names, Function(home, node)))

    def _meaning(self, file: str, name: str) -> tuple[str, ast.stmt | None]:
        """The class or function that a name stands for, and its file. It follows imports and assignments."""
        for _ in range(_MOST_HOPS):
            bindings = [each for each in self._statements(file) if name in names_bound_by(each)]
            match bindings[-1:]:
                case [ast.ClassDef() | ast.FunctionDef() as node]:
                    return file, node
                case [ast.Assign(value=value)]:
                    name = _last_name(value)
                case [ast.ImportFrom(module=module, names=aliases)]:
                    name = next(alias.name for alias in aliases if name == (alias.asname or alias.name))
                    file = self._file_of(module or "") or ""
                case _:  # it came with `import *`, or is written as module.name
                    file = next((each for each in sorted(self._files) if self._declares(each, name)), "")
                    if not file:
                        break
        return file, None

    def _declares(self, file: str, name: str) -> bool:
        kinds = ast.ClassDef | ast.FunctionDef
        return name in self._files[file] and any(
            isinstance(each, kinds) and each.name == name for each in self._statements(file)
        )

    def _file_of(self, module: str) -> str | None:
        wanted = module.rpartition(".")[2]
        return next((file for file in sorted(self._files) if module_name(file).rpartition(".")[2] == wanted), None)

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
            return [alias.asname or alias.name for alias in aliases]
    return []


def doing_the_work(function: Function, others: Functions) -> Function:
    """The function itself or, if all that it does is call one helper, that one."""
    match [each for each in function.node.body if not isinstance(getattr(each, "value", None), ast.Constant)]:
        case [ast.Return(ast.Call(called)) | ast.Expr(ast.Call(called))]:
            return others.get(_last_name(called), function)
    return function


def _last_name(expression: ast.expr) -> str:
    """`Board` for each of Board, model.Board and Board[int]."""
    match expression:
        case ast.Name(name) | ast.Attribute(attr=name):
            return name
        case ast.Subscript(value):
            return _last_name(value)
    return ""
