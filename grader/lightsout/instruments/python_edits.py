"""Makes a team's Python call python_probe_extra.py: once each class is complete, and whenever solve begins."""

import ast
import re

from grader.languages.python.inheritance import names_bound_by
from grader.languages.python.prepare import hook
from grader.languages.python.repair import parse, repaired
from grader.languages.source_facts import Line, Survey, comparable_name
from grader.lightsout.keys import QUEUE, SOLUTION


def add_hooks(tree: ast.Module, file: str, survey: Survey) -> None:
    names = survey.assignment.names
    for node in ast.walk(tree):
        if isinstance(node, ast.FunctionDef) and _is_solve(node, file, survey):
            _watch_solve(node)
    for key in (SOLUTION, QUEUE):
        if survey.homes.get(names[key]) == file:
            _hand_over(tree, key, names[key], _ready_flag(survey))


def _is_solve(function: ast.FunctionDef, file: str, survey: Survey) -> bool:
    if Line(file, function.lineno) == survey.lines.get("solve"):
        return True
    has_the_name = comparable_name(function.name) == comparable_name(survey.assignment.names["solve"])
    return has_the_name and not function.name.startswith("_")


def _watch_solve(function: ast.FunctionDef) -> None:
    parameters = [parameter.arg for parameter in function.args.args if parameter.arg not in ("self", "cls")]
    function.decorator_list.append(hook("_grader.solver", function).value)
    if len(parameters) >= 2:
        width, height = parameters[:2]
        function.body.insert(0, hook(f"_grader.solve({width}, {height})", function))


def _hand_over(tree: ast.Module, key: str, name: str, ready_flag: str) -> None:
    """Shows the probe the class as it was loaded, after the last statement that makes it or gives it a method."""
    for index, statement in reversed(list(enumerate(tree.body))):
        if name in names_bound_by(statement) or _gives_a_method(statement, name):
            tree.body.insert(index + 1, hook(f"_grader.loaded({key!r}, {name}, {ready_flag!r})", statement))
            return


def _gives_a_method(statement: ast.stmt, class_name: str) -> bool:
    """Such as `Solution.finish = finish` or `setattr(Solution, "finish", finish)`."""
    if not isinstance(statement, ast.Assign | ast.Expr):
        return False
    return bool(re.match(rf"{class_name}\.\w+ =|setattr\({class_name},", ast.unparse(statement)))


def _ready_flag(survey: Survey) -> str:
    """The field that isReady both sets and returns, if there is one."""
    line = survey.lines.get("isReady")
    if line is None:
        return ""
    source = repaired(survey.files[line.file]).text or ""
    for function in ast.walk(parse(source)):
        if isinstance(function, ast.FunctionDef) and function.lineno == line.number:
            code = ast.unparse(function)
            for name in re.findall(r"(?m)return self\.(\w+)$", code):
                if f"self.{name} = " in code:
                    return str(name)
    return ""
