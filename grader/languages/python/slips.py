"""Finds the classic first-year slips in Python. Each finder errs on the side of saying nothing."""

import ast
import builtins
import re
from collections.abc import Iterator
from dataclasses import dataclass
from functools import cached_property, lru_cache
from typing import TypeVar

from grader.languages.python.modules import bound_name
from grader.languages.python.repair import parse, repaired
from grader.languages.source_facts import Files, Line, Slip, comparable_name
from grader.lexer import code_only
from grader.message import say
from grader.model.assignment import Assignment
from grader.model.record import Sign

AnyNode = TypeVar("AnyNode", bound=ast.AST)
Target = TypeVar("Target", ast.Name, ast.Attribute, ast.Subscript)
_CHANGES_A_LIST = ("append", "pop", "insert", "extend", "remove", "clear")
_USES_A_VALUE = (ast.If, ast.While, ast.IfExp, ast.BoolOp, ast.UnaryOp, ast.Compare, ast.Return, ast.Expr)
# The end of `found = []`, `found = list()` or `waiting = BoardQueue()`.
_STARTS_EMPTY = re.compile(r"= *(?:\[\]|list\(\)|\w*Queue\(\))$")


def _all(root: ast.AST, kind: type[AnyNode]) -> list[AnyNode]:
    return [node for node in _nodes_in(root) if isinstance(node, kind)]


@lru_cache(maxsize=256)
def _nodes_in(root: ast.AST) -> list[ast.AST]:
    """Each finder goes through the same trees, and walking one takes longer than the rest of its work."""
    return list(ast.walk(root))


def _assigned(root: ast.AST, kind: type[Target]) -> list[Target]:
    """The nodes of this kind that are given a value, such as `self.size` in `self.size = width`."""
    return [node for node in _all(root, kind) if isinstance(node.ctx, ast.Store)]


@dataclass
class Module:
    """One of the team's files, and the facts about it that the finders share."""

    file: str
    text: str
    tree: ast.Module
    assignment: Assignment

    @cached_property
    def should_return_a_value(self) -> set[str]:
        """The names of such functions, in lower case and without underscores."""
        names = {
            comparable_name(method.name)
            for method in self.assignment.methods.values()
            if method.returns not in ("void", "None")
        }
        return names | {"str", "repr", "eq"}

    @cached_property
    def fields(self) -> set[str]:
        return set(re.findall(r"\bself\.(\w+)", code_only(self.text, ".py")))

    @cached_property
    def list_depths(self) -> dict[str, int]:
        """How many indexes each field is used with, at most: 2 for a list of lists."""
        depths: dict[str, int] = {}
        for node in _all(self.tree, ast.Subscript):
            inner = _unindexed(node)
            if isinstance(inner, ast.Attribute):
                depths[inner.attr] = max(_index_count(node), depths.get(inner.attr, 0))
        return depths

    @cached_property
    def globals(self) -> set[str]:
        names = {name for name, _ in _variables(self.tree.body)}
        for statement in self.tree.body:
            if isinstance(statement, ast.FunctionDef | ast.ClassDef):
                names.add(statement.name)
            elif isinstance(statement, ast.Import | ast.ImportFrom):
                names |= {bound_name(alias) for alias in statement.names}
        return names

    def depth_of(self, node: ast.expr) -> int:
        """2 for self.cells, 1 for self.cells[row], and 0 for what is not known to be a list."""
        inner = _unindexed(node)
        if not isinstance(inner, ast.Attribute):
            return 0
        return max(0, self.list_depths.get(inner.attr, 0) - _index_count(node))

    def line(self, node: ast.stmt | ast.expr) -> Line:
        return Line(self.file, node.lineno)

    def quoted(self, node: ast.AST) -> str:
        return ast.get_source_segment(self.text, node) or ""


def _unindexed(node: ast.expr) -> ast.expr:
    """`self.cells` for self.cells[row][column]."""
    while isinstance(node, ast.Subscript):
        node = node.value
    return node


def _index_count(node: ast.expr) -> int:
    """2 for self.cells[row][column]."""
    count = 0
    while isinstance(node, ast.Subscript):
        node = node.value
        count += 1
    return count


def slips(files: Files, assignment: Assignment) -> list[Slip]:
    modules = []
    for file, text in files.items():
        what_compiles = repaired(text).text
        if what_compiles:
            modules.append(Module(file, what_compiles, parse(what_compiles), assignment))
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
            found += _repeats_a_row(module, function)
            found += _copies_shallowly(module, function)
            found += _compares_references(module, function)
            found += _prints_its_result(module, function)
            found += _list_as_default(module, function)
    return found


def _method_names(modules: list[Module]) -> set[str]:
    """The names of the team's methods, other than properties and names that are also those of fields."""
    methods: set[str] = set()
    fields: set[str] = set()
    for module in modules:
        fields |= {node.attr for node in _assigned(module.tree, ast.Attribute)}
        for owner in _all(module.tree, ast.ClassDef):
            for function in _all(owner, ast.FunctionDef):
                if any("property" in module.quoted(decorator) for decorator in function.decorator_list):
                    fields.add(function.name)
                else:
                    methods.add(function.name)
    return methods - fields


def _named_but_not_called(module: Module, method_names: set[str]) -> Iterator[Slip]:
    """`if board.is_full:`, with the brackets left off."""
    called = {call.func.id for call in _all(module.tree, ast.Call) if isinstance(call.func, ast.Name)}
    for parent in ast.walk(module.tree):
        match parent:
            case ast.Assign([ast.Name(variable)]):
                wants_a_value = variable not in called
            case _:
                wants_a_value = isinstance(parent, _USES_A_VALUE)
        if not wants_a_value:
            continue
        for node in ast.iter_child_nodes(parent):
            if isinstance(node, ast.Attribute) and node.attr in method_names:
                yield Slip(module.line(node), say("slip-not-called-python", name=node.attr))


def _changed_in_place(root: ast.AST) -> list[ast.expr]:
    """The lists that get an item set, added or removed."""
    by_index = _assigned(root, ast.Subscript)
    by_method = [node.value for node in _all(root, ast.Attribute) if node.attr in _CHANGES_A_LIST]
    return [_unindexed(node) for node in (*by_index, *by_method)]


def _variables(statements: list[ast.stmt]) -> Iterator[tuple[str, ast.stmt]]:
    """Each variable that these statements give a value to, with its statement."""
    for statement in statements:
        match statement:
            case ast.Assign([ast.Name(name)]) | ast.AnnAssign(ast.Name(name), _, ast.expr()):
                yield name, statement


def _module_state(module: Module) -> Iterator[Slip]:
    """A variable of the module that carries data over from one call to the next."""
    changed: set[str] = set()
    for declaration in _all(module.tree, ast.Global):
        changed.update(declaration.names)
    for function in _all(module.tree, ast.FunctionDef):
        lists = {node.id for node in _changed_in_place(function) if isinstance(node, ast.Name)}
        changed |= lists - _locals(function)
    for name, statement in _variables(module.tree.body):
        if name in changed or _STARTS_EMPTY.search(module.quoted(statement)):
            yield Slip(module.line(statement), say("slip-outlives-call", name=name), name, "shared-data")


def _class_state(module: Module, owner: ast.ClassDef) -> Iterator[Slip]:
    """Data that all objects of a class share: `Board.cells = ...`, or a list that is made only in the class's body."""
    assigned = _assigned(owner, ast.Attribute)
    shared: dict[str, ast.stmt | ast.expr] = {}
    for node in sorted(assigned, key=lambda node: node.lineno):
        if _is_name(node.value, owner.name):
            shared.setdefault(node.attr, node)
    changed = {node.attr for node in _changed_in_place(owner) if isinstance(node, ast.Attribute)}
    never_made_anew = changed - {node.attr for node in assigned}
    for name, statement in _variables(owner.body):
        if name in never_made_anew:
            shared[name] = statement
    for name, where in shared.items():
        yield Slip(module.line(where), say("slip-class-variable", name=name), name, "shared-data")


def _is_name(node: ast.expr, name: str) -> bool:
    return isinstance(node, ast.Name) and node.id == name


def _locals(function: ast.FunctionDef) -> set[str]:
    assigned = {node.id for node in _assigned(function, ast.Name)}
    parameters = {parameter.arg for parameter in _all(function, ast.arg)}
    return assigned | parameters


def _missing_self(module: Module, method: ast.FunctionDef) -> Iterator[Slip]:
    """`self` left out of the parameters, or `self.` left off a field."""
    names = _all(method, ast.Name)
    parameters = [parameter.arg for parameter in _all(method.args, ast.arg)]
    read = {node.id for node in names if isinstance(node.ctx, ast.Load)}
    uses_self_without_taking_it = "self" in read and "self" not in parameters
    if not parameters or uses_self_without_taking_it:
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
    """Does the function go on to give this list new rows, one by one?"""
    name = _variable_name(target)
    if name is None:
        return False
    return any(_variable_name(node.value) == name for node in _assigned(function, ast.Subscript))


def _variable_name(node: ast.expr) -> str | None:
    """`cells` for both cells and self.cells."""
    match node:
        case ast.Name(name) | ast.Attribute(attr=name):
            return name
    return None


def _repeats_a_row(module: Module, function: ast.FunctionDef) -> Iterator[Slip]:
    """`[[False] * width] * height`, in which every row is the same list."""
    assignments = _all(function, ast.Assign)
    for statement in assignments:
        match statement.value:
            case ast.BinOp(ast.List([row]), ast.Mult()) | ast.BinOp(_, ast.Mult(), ast.List([row])):
                target = statement.targets[0]
                if not _stands_for_a_list(row, assignments) or _replaces_rows(function, target):
                    continue
                if isinstance(target, ast.Attribute):
                    yield Slip(module.line(statement), say("slip-repeated-row"), target.attr, "shared-rows")
                else:
                    yield Slip(module.line(statement), say("slip-repeated-row"))


def _stands_for_a_list(node: ast.expr, assignments: list[ast.Assign]) -> bool:
    """Is it a list, or a variable to which one of these assignments gives a list?"""
    for assignment in assignments:
        match assignment:
            case ast.Assign([ast.Name(variable)], value) if _is_name(node, variable) and _is_a_list(value):
                return True
    return _is_a_list(node)


def _is_a_list(node: ast.expr) -> bool:
    match node:
        case ast.List() | ast.ListComp() | ast.BinOp(ast.List(), ast.Mult()) | ast.BinOp(_, ast.Mult(), ast.List()):
            return True
    return False


def _copies_shallowly(module: Module, function: ast.FunctionDef) -> Iterator[Slip]:
    """A copy that shares its rows, such as `other.cells.copy()`, or no copy at all: `self.cells = other.cells`."""
    for statement in _all(function, ast.Assign):
        target = statement.targets[0]
        value = statement.value
        sign: Sign | None = "shallow-copy" if isinstance(_unindexed(target), ast.Attribute) else None
        match value:
            case (
                ast.Call(ast.Attribute(copied, "copy"), [])
                | ast.Call(ast.Name("list" | "copy") | ast.Attribute(_, "copy"), [copied])
                | ast.Subscript(copied, ast.Slice(None, None))
            ):
                if module.depth_of(copied) >= 2 and not _replaces_rows(function, target):
                    yield Slip(module.line(value), say("slip-outer-copy", how=module.quoted(value)), None, sign)
            case _ if sign and module.depth_of(value):
                yield Slip(module.line(value), say("slip-array-shared", code=module.quoted(value)), None, sign)


def _compares_references(module: Module, function: ast.FunctionDef) -> Iterator[Slip]:
    """`self.cells is other.cells`, where == was meant."""
    for node in _all(function, ast.Compare):
        if isinstance(node.ops[0], ast.Is | ast.IsNot):
            left, right = node.left, node.comparators[0]
            if module.depth_of(left) and module.depth_of(right):
                yield Slip(module.line(node), say("slip-objects-compared", operator="is"))


def _prints_its_result(module: Module, function: ast.FunctionDef) -> Iterator[Slip]:
    """A function that should return a value, and prints instead."""
    if comparable_name(function.name) not in module.should_return_a_value:
        return
    prints = [call for call in _all(function, ast.Call) if _is_name(call.func, "print")]
    returned = {module.quoted(node.value) for node in _all(function, ast.Return) if node.value}
    returns_nothing = returned <= {"None", '""', "''"}
    if prints and returns_nothing:
        yield Slip(module.line(prints[0]), say("slip-prints", name=function.name))


def _list_as_default(module: Module, function: ast.FunctionDef) -> Iterator[Slip]:
    """`def __init__(self, items=[])`, in which every call gets the same list."""
    for default in function.args.defaults:
        if _is_a_list(default):
            yield Slip(module.line(default), say("slip-list-as-default"), None, "shared-data")
