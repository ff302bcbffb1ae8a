"""Makes a team's Python call python_probe_extra.py: once each class is complete, and whenever solve begins."""

import ast
import re

from grader.languages.python.inheritance import names_bound_by
from grader.languages.python.prepare import hook
from grader.languages.python.repair import parse, repaired
from grader.languages.source_facts import Line, Survey, plain
from grader.lightsout.keys import QUEUE, SOLUTION


def add_hooks(tree: ast.Module, file: str, survey: Survey) -> None:
    names = survey.assignment.names
    for node in ast.walk(tree):
        if isinstance(node, ast.FunctionDef):
            has_the_name = plain(node.name) == plain(names["solve"]) and not node.name.startswith("_")
            if has_the_name or Line(file, node.lineno) == survey.lines.get("solve"):
                _watch_solve(node)
    for key in (SOLUTION, QUEUE):
        if survey.homes.get(names[key]) == file:
            _hand_over(tree, key, names[key], _ready_flag(survey))


def _watch_solve(function: ast.FunctionDef) -> None:
    size = [each.arg for each in function.args.args if each.arg not in ("self", "cls")][:2]
    function.decorator_list.append(hook("_grader.solver", function).value)
    if len(size) == 2:
        function.body.insert(0, hook(f"_grader.solve({', '.join(size)})", function))


def _hand_over(tree: ast.Module, key: str, name: str, ready_flag: str) -> None:
    """Shows the probe the class as it was loaded, after the last statement that makes it or gives it a method."""
    gives_a_method = re.compile(rf"{name}\.\w+ =|setattr\({name},")
    for index, statement in reversed(list(enumerate(tree.body))):
        is_simple = isinstance(statement, ast.Assign | ast.Expr)
        if name in names_bound_by(statement) or (is_simple and gives_a_method.match(ast.unparse(statement))):
            tree.body.insert(index + 1, hook(f"_grader.loaded({key!r}, {name}, {ready_flag!r})", statement))
            return


def _ready_flag(survey: Survey) -> str:
    """The field that isReady both sets and returns, if there is one."""
    line = survey.lines.get("isReady")
    if line is None:
        return ""
    for function in ast.walk(parse(repaired(survey.files[line.file]).text or "")):
        if isinstance(function, ast.FunctionDef) and function.lineno == line.number:
            code = ast.unparse(function)
            for name in re.findall(r"(?m)return self\.(\w+)$", code):
                if f"self.{name} = " in code:
                    return str(name)
    return ""
