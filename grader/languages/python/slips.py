"""Finds the classic first-year slips in Python. Each finder errs on the side of saying nothing."""

import ast
import builtins
import re
from collections.abc import Iterator
from dataclasses import dataclass
from functools import cached_property
from typing import TypeVar

from grader.languages.python.repair import parse, repaired
from grader.languages.source_facts import Files, Line, Slip, plain
from grader.lexer import code_only
from grader.message import say
from grader.model.assignment import Assignment
from grader.model.record import Sign

AnyNode = TypeVar("AnyNode", bound=ast.AST)
_CHANGES_A_LIST = ("append", "pop", "insert", "extend", "remove", "clear")
_USES_A_VALUE = (ast.If, ast.While, ast.IfExp, ast.BoolOp, ast.UnaryOp, ast.Compare, ast.Return, ast.Expr)


def _all(root: ast.AST, kind: type[AnyNode]) -> list[AnyNode]:
    return [node for node in ast.walk(root) if isinstance(node, kind)]


@dataclass
class Module:
    file: str
    text: str
    tree: ast.Module
    assignment: Assignment

    @cached_property
    def return_something(self) -> set[str]:
        """The functions that should, by their names in lower case."""
        names = {plain(method.name) for method in self.assignment.methods.values() if method.returns != "void"}
        return names | {"str", "repr", "eq"}

    @cached_property
    def fields(self) -> set[str]:
        return set(re.findall(r"\bself\.(\w+)", code_only(self.text, ".py")))

    @cached_property
    def lists(self) -> dict[str, int]:
        """How many indexes each field is used with, at most: 2 for a list of lists."""
        depths: dict[str, int] = {}
        for node in _all(self.tree, ast.Subscript):
            inner, depth = _unindexed(node)
            if isinstance(inner, ast.Attribute):
                depths[inner.attr] = max(depth, depths.get(inner.attr, 0))
        return depths

    @cached_property
    def globals(self) -> set[str]:
        names = {name for name, _ in _variables(self.tree.body)}
        for statement in self.tree.body:
            if isinstance(statement, ast.FunctionDef | ast.ClassDef):
                names.add(statement.name)
            elif isinstance(statement, ast.Import | ast.ImportFrom):
                names |= {each.asname or each.name for each in statement.names}
        return names

    def depth_of(self, node: ast.expr) -> int:
        """2 for self.cells, 1 for self.cells[row], and 0 for what is not known to be a list."""
        inner, indexes = _unindexed(node)
        return max(0, self.lists.get(inner.attr, 0) - indexes) if isinstance(inner, ast.Attribute) else 0

    def line(self, node: ast.stmt | ast.expr) -> Line:
        return Line(self.file, node.lineno)

    def quoted(self, node: ast.AST) -> str:
        return ast.get_source_segment(self.text, node) or ""


def _unindexed(node: ast.expr) -> tuple[ast.expr, int]:
    indexes = 0
    while isinstance(node, ast.Subscript):
        node, indexes = node.value, indexes + 1
    return node, indexes


def slips(files: Files, assignment: Assignment) -> list[Slip]:
    modules = []
    for file, text in files.items():
        if mended := repaired(text).text:
            modules.append(Module(file, mended, parse(mended), assignment))
    method_names = _method_names(modules)
    found: list[Slip] = []
    for module in modules:
        found += _named_but_not_called(module, method_names)
        found += _module_state(module)
        for owner in _all(module.tree, ast.ClassDef):
            found += _class_state(module, owner)
            for method in owner.body:
                if isinstance(method, ast.FunctionDef) and not method.decorator_list:
                    found += _missing_self(module, method)
        for function in _all(module.tree, ast.FunctionDef):
            for finder in (
                _repeats_a_row,
                _copies_shallowly,
                _compares_references,
                _prints_its_result,
                _list_as_default,
            ):
                found += finder(module, function)
    return found


def _method_names(modules: list[Module]) -> set[str]:
    """Less the properties, and any that is also the name of a field."""
    methods: set[str] = set()
    fields: set[str] = set()
    for module in modules:
        fields |= {each.attr for each in _all(module.tree, ast.Attribute) if isinstance(each.ctx, ast.Store)}
        for owner in _all(module.tree, ast.ClassDef):
            for function in _all(owner, ast.FunctionDef):
                if any("property" in module.quoted(each) for each in function.decorator_list):
                    fields.add(function.name)
                else:
                    methods.add(function.name)
    return methods - fields


def _named_but_not_called(module: Module, method_names: set[str]) -> Iterator[Slip]:
    called = {call.func.id for call in _all(module.tree, ast.Call) if isinstance(call.func, ast.Name)}
    for parent in ast.walk(module.tree):
        match parent:
            case ast.Assign([ast.Name(variable)]):
                wants_a_value = variable not in called
            case _:
                wants_a_value = isinstance(parent, _USES_A_VALUE)
        for node in ast.iter_child_nodes(parent) if wants_a_value else ():
            if isinstance(node, ast.Attribute) and node.attr in method_names:
                yield Slip(module.line(node), say("slip-not-called-python", name=node.attr))


def _changed_in_place(root: ast.AST) -> list[ast.expr]:
    """The lists that get an item set, added or removed."""
    lists = [node for node in _all(root, ast.Subscript) if isinstance(node.ctx, ast.Store)]
    by_method = [node.value for node in _all(root, ast.Attribute) if node.attr in _CHANGES_A_LIST]
    return [_unindexed(node)[0] for node in (*lists, *by_method)]


def _variables(statements: list[ast.stmt]) -> Iterator[tuple[str, ast.stmt]]:
    for statement in statements:
        match statement:
            case ast.Assign([ast.Name(name)]) | ast.AnnAssign(ast.Name(name), _, ast.expr()):
                yield name, statement


def _module_state(module: Module) -> Iterator[Slip]:
    changed = {name for node in _all(module.tree, ast.Global) for name in node.names}
    for function in _all(module.tree, ast.FunctionDef):
        lists = {node.id for node in _changed_in_place(function) if isinstance(node, ast.Name)}
        changed |= lists - _locals(function)
    for name, statement in _variables(module.tree.body):
        if name in changed or re.search(r"= *(?:\[\]|list\(\)|\w*Queue\(\))$", module.quoted(statement)):
            yield Slip(module.line(statement), say("slip-outlives-call", name=name), name, "shared-data")


def _class_state(module: Module, owner: ast.ClassDef) -> Iterator[Slip]:
    stored = [node for node in _all(owner, ast.Attribute) if isinstance(node.ctx, ast.Store)]
    on_the_class = [node for node in stored if isinstance(node.value, ast.Name) and node.value.id == owner.name]
    shared: dict[str, ast.stmt | ast.expr] = {}
    for node in sorted(on_the_class, key=lambda node: node.lineno):
        shared.setdefault(node.attr, node)
    changed = {node.attr for node in _changed_in_place(owner) if isinstance(node, ast.Attribute)}
    never_made_anew = changed - {node.attr for node in stored}
    shared |= {name: statement for name, statement in _variables(owner.body) if name in never_made_anew}
    for name, where in shared.items():
        yield Slip(module.line(where), say("slip-class-variable", name=name), name, "shared-data")


def _locals(function: ast.FunctionDef) -> set[str]:
    assigned = {node.id for node in _all(function, ast.Name) if isinstance(node.ctx, ast.Store)}
    return assigned | {each.arg for each in _all(function, ast.arg)}


def _missing_self(module: Module, method: ast.FunctionDef) -> Iterator[Slip]:
    names = _all(method, ast.Name)
    parameters = [each.arg for each in _all(method.args, ast.arg)]
    read = {node.id for node in names if isinstance(node.ctx, ast.Load)}
    if not parameters or ("self" in read and "self" not in parameters):
        yield Slip(module.line(method), say("slip-no-self-parameter", name=method.name))
        return
    known = {*_locals(method), *module.globals, *dir(builtins)}
    for node in names:
        if node.id in module.fields and node.id not in known:
            yield Slip(module.line(node), say("slip-no-self", name=node.id))
    for statement in _all(method, ast.stmt):
        match statement:
            case ast.Assign([ast.Name(name)], ast.Name(value)) if name == value and name in module.fields:
                message = say("slip-parameter-set", code=module.quoted(statement), name=name, this="self")
                yield Slip(module.line(statement), message, name)
            case ast.Assign([ast.Name(name)]) | ast.AugAssign(ast.Name(name)) if name in module.fields:
                if name not in read and name not in module.globals:
                    yield Slip(module.line(statement), say("slip-no-self", name=name), name)


def _replaces_rows(function: ast.FunctionDef, target: ast.expr) -> bool:
    """Does it go on to give this list new rows, one by one?"""
    name = getattr(target, "attr", None) or getattr(target, "id", "")
    for node in _all(function, ast.Subscript):
        owner = getattr(node.value, "attr", None) or getattr(node.value, "id", None)
        if isinstance(node.ctx, ast.Store) and owner == name:
            return True
    return False


def _repeats_a_row(module: Module, function: ast.FunctionDef) -> Iterator[Slip]:
    assignments = _all(function, ast.Assign)
    rows = {
        name for name, each in _variables([*assignments]) if isinstance(each, ast.Assign) and _is_a_list(each.value)
    }
    for statement in assignments:
        match statement.value:
            case ast.BinOp(ast.List([row]), ast.Mult()) | ast.BinOp(_, ast.Mult(), ast.List([row])):
                target = statement.targets[0]
                if (_is_a_list(row) or getattr(row, "id", "") in rows) and not _replaces_rows(function, target):
                    field = getattr(target, "attr", None)
                    yield Slip(
                        module.line(statement), say("slip-repeated-row"), field, "shared-rows" if field else None
                    )


def _is_a_list(node: ast.expr) -> bool:
    match node:
        case ast.List() | ast.ListComp() | ast.BinOp(ast.List(), ast.Mult()) | ast.BinOp(_, ast.Mult(), ast.List()):
            return True
    return False


def _copies_shallowly(module: Module, function: ast.FunctionDef) -> Iterator[Slip]:
    for statement in _all(function, ast.Assign):
        value, target = statement.value, statement.targets[0]
        symptom: Sign | None = "shallow-copy" if isinstance(_unindexed(target)[0], ast.Attribute) else None
        match value:
            case (
                ast.Call(ast.Attribute(copied, "copy"), [])
                | ast.Call(ast.Name("list" | "copy") | ast.Attribute(_, "copy"), [copied])
                | ast.Subscript(copied, ast.Slice(None, None))
            ):
                if module.depth_of(copied) >= 2 and not _replaces_rows(function, target):
                    yield Slip(module.line(value), say("slip-outer-copy", how=module.quoted(value)), None, symptom)
            case _ if symptom and module.depth_of(value):
                yield Slip(module.line(value), say("slip-array-shared", code=module.quoted(value)), None, symptom)


def _compares_references(module: Module, function: ast.FunctionDef) -> Iterator[Slip]:
    for node in _all(function, ast.Compare):
        if isinstance(node.ops[0], ast.Is | ast.IsNot):
            left, right = node.left, node.comparators[0]
            if module.depth_of(left) and module.depth_of(right):
                yield Slip(module.line(node), say("slip-objects-compared", operator="is"))


def _prints_its_result(module: Module, function: ast.FunctionDef) -> Iterator[Slip]:
    prints = [call for call in _all(function, ast.Call) if getattr(call.func, "id", "") == "print"]
    returned = {module.quoted(node.value) for node in _all(function, ast.Return) if node.value}
    if plain(function.name) in module.return_something and prints and returned <= {"None", '""', "''"}:
        yield Slip(module.line(prints[0]), say("slip-prints", name=function.name))


def _list_as_default(module: Module, function: ast.FunctionDef) -> Iterator[Slip]:
    for default in filter(_is_a_list, function.args.defaults):
        yield Slip(module.line(default), say("slip-list-as-default"), None, "shared-data")
