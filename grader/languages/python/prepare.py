"""The edits that make a team's Python callable and measurable. `_grader` is the probe's Hooks."""

import ast
import re

from grader.languages.base import plain
from grader.languages.python.modules import imports_in
from grader.languages.python.repair import parse
from grader.languages.python.survey import extra_parameters, functions_in
from grader.model.assignment import NAMES, QUEUE, ROLES, SOLUTION

_COUNTED = {
    plain(name): role for name, role in ROLES.items() if role in ("enqueue", "dequeue", "stillPossible", "finish")
}


def prepared(tree: ast.Module, is_program: bool, constants: dict[int, ast.expr]) -> ast.Module:
    """`constants` is what the team's own program passes to Solution, by position."""
    for node in ast.walk(tree):
        if isinstance(node, ast.FunctionDef):
            _count(node)
        elif isinstance(node, ast.ClassDef) and node.name in (SOLUTION, QUEUE):
            decorator = f"_grader.stand_in({ROLES[node.name]!r}, {_ready_flag(node)!r})"
            node.decorator_list.insert(0, _hook(decorator, node).value)
    if init := functions_in(tree, SOLUTION).get("__init__"):
        _default_extra_parameters(init, constants)
    used = {node.id for node in ast.walk(tree) if isinstance(node, ast.Name)}
    tree.body = [_tolerant(statement, used, is_program) for statement in tree.body]
    return ast.fix_missing_locations(tree)


def constants_passed(program: ast.Module) -> dict[int, ast.expr]:
    for node in ast.walk(program):
        if isinstance(node, ast.Call) and isinstance(node.func, ast.Name) and node.func.id == SOLUTION:
            if len(node.args) > 2:
                return {index: each for index, each in enumerate(node.args) if isinstance(each, ast.Constant)}
    return {}


def _hook(code: str, beside: ast.stmt) -> ast.Expr:
    statement = ast.increment_lineno(parse(code), beside.lineno - 1).body[0]
    assert isinstance(statement, ast.Expr)
    return statement


def _ready_flag(owner: ast.ClassDef) -> str:
    """The field that isReady both sets and returns, if there is one."""
    for function in owner.body:
        if isinstance(function, ast.FunctionDef) and plain(function.name) == plain(NAMES["isReady"]):
            code = ast.unparse(function)
            for name in re.findall(r"(?m)return self\.(\w+)$", code):
                if f"self.{name} = " in code:
                    return str(name)
    return ""


def _count(function: ast.FunctionDef) -> None:
    size = [each.arg for each in function.args.args if each.arg not in ("self", "cls")][:2]
    if plain(function.name) == plain(NAMES["solve"]) and not function.name.startswith("_"):
        function.decorator_list.append(_hook("_grader.stand_in('solve')", function).value)
        if len(size) == 2:
            function.body.insert(0, _hook(f"_grader.solve({', '.join(size)})", function))
    elif not function.name.startswith("_") and plain(function.name) in _COUNTED:
        function.body.insert(0, _hook(f"_grader.{_COUNTED[plain(function.name)].lower()}()", function))


def _default_extra_parameters(init: ast.FunctionDef, constants: dict[int, ast.expr]) -> None:
    """So that Solution(width, height) can be called as the handout says."""
    positions = range(2, 2 + len(extra_parameters(init)))
    init.args.defaults[:0] = [constants.get(index, ast.Constant(None)) for index in positions]


def _tolerant(statement: ast.stmt, used: set[str], is_program: bool) -> ast.stmt:
    """Wraps a top-level statement, so that the rest of the file still loads if it throws."""
    if isinstance(statement, ast.ImportFrom) and statement.module == "__future__":
        return statement
    if isinstance(statement, ast.Expr) and isinstance(statement.value, ast.Constant):
        return statement
    if isinstance(statement, ast.Import | ast.ImportFrom):
        bound = {name for _, name in imports_in(statement)}
        unused = bound and "*" not in bound and bound.isdisjoint(used)
        handler = "None" if unused else "_grader.skip()"
    elif is_program:
        handler = "_grader.skip_unless_main(__name__)"
    else:
        handler = "_grader.skip()"
    caught = _hook("(Exception, SystemExit)", statement).value
    wrapped = ast.Try([statement], [ast.ExceptHandler(caught, None, [_hook(handler, statement)])], [], [])
    return ast.copy_location(wrapped, statement)
