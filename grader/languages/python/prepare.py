"""The edits that make a team's Python callable and measurable. `_grader` is the probe's Hooks."""

import ast
import re

from grader.languages.base import Line, Survey, plain
from grader.languages.python.inheritance import names_bound_by
from grader.languages.python.modules import imports_in
from grader.languages.python.repair import parse, repaired
from grader.languages.python.survey import extra_parameters
from grader.model.assignment import CONSTRUCTOR, NAMES, PROGRAM, QUEUE, ROLES, SOLUTION


def prepared(tree: ast.Module, file: str, survey: Survey, constants: dict[int, ast.expr]) -> ast.Module:
    """`constants` is what the team's own program passes to Solution, by position."""
    for node in ast.walk(tree):
        if not isinstance(node, ast.FunctionDef):
            continue
        here = Line(file, node.lineno)
        if here == survey.lines.get("solve") or (plain(node.name) == plain(NAMES["solve"]) and node.name[0] != "_"):
            _watch_solve(node)
        elif here == survey.lines.get(CONSTRUCTOR):
            _default_extra_parameters(node, constants)
    for owner in (SOLUTION, QUEUE):
        if survey.homes.get(owner) == file:
            _hand_over(tree, owner, _ready_flag(survey))
    used = {node.id for node in ast.walk(tree) if isinstance(node, ast.Name)}
    tree.body = [_tolerant(statement, used, survey.homes.get(PROGRAM) == file) for statement in tree.body]
    return ast.fix_missing_locations(tree)


def _hand_over(tree: ast.Module, owner: str, ready_flag: str) -> None:
    """Shows the probe the class as it was loaded, after the last statement that makes it or gives it a method."""
    gives_a_method = re.compile(rf"{owner}\.\w+ =|setattr\({owner},")
    for index, statement in reversed(list(enumerate(tree.body))):
        is_simple = isinstance(statement, ast.Assign | ast.Expr)
        if owner in names_bound_by(statement) or (is_simple and gives_a_method.match(ast.unparse(statement))):
            tree.body.insert(index + 1, _hook(f"_grader.loaded({ROLES[owner]!r}, {owner}, {ready_flag!r})", statement))
            return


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


def _ready_flag(survey: Survey) -> str:
    """The field that isReady both sets and returns, if there is one."""
    line = survey.lines.get("isReady")
    text = repaired(survey.files[line.file]).text if line else None
    for function in ast.walk(parse(text or "")):
        if isinstance(function, ast.FunctionDef) and line and function.lineno == line.number:
            code = ast.unparse(function)
            for name in re.findall(r"(?m)return self\.(\w+)$", code):
                if f"self.{name} = " in code:
                    return str(name)
    return ""


def _watch_solve(function: ast.FunctionDef) -> None:
    size = [each.arg for each in function.args.args if each.arg not in ("self", "cls")][:2]
    function.decorator_list.append(_hook("_grader.solver", function).value)
    if len(size) == 2:
        function.body.insert(0, _hook(f"_grader.solve({', '.join(size)})", function))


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
