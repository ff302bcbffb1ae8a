"""Reads what a Python function takes and returns, and writes it as assignment.yaml does."""

import ast
import re

from grader.model.types import read_type


def parameters_of(function: ast.FunctionDef, *, has_self: bool) -> list[str]:
    """`def pad(text: str, width=8)` gives `str text` and `any width = 8`."""
    parameters = [*function.args.posonlyargs, *function.args.args]
    first_with_a_default = len(parameters) - len(function.args.defaults)
    takes = []
    for index, parameter in enumerate(parameters):
        if has_self and index == 0:
            continue
        text = f"{type_hint(parameter.annotation)} {parameter.arg}"
        if index >= first_with_a_default:
            if _is_internal(parameter.arg, function):
                break
            default = function.args.defaults[index - first_with_a_default]
            text += f" = {default_text(default)}"
        takes.append(text)
    return takes


def _is_internal(parameter: str, function: ast.FunctionDef) -> bool:
    """Is this optional parameter one that only the solution passes, such as `memo` in `fib(n, memo=None)`?"""
    if parameter.startswith("_"):
        return True
    if re.search(rf"\b{parameter}\b", docstring_of(function)):
        return False
    body = "\n".join(map(ast.unparse, function.body))
    calls_itself = re.search(rf"\b{function.name}\(", body)
    return bool(calls_itself)


def default_text(default: ast.expr) -> str:
    """Only a plain value, such as 8 or -1, is copied."""
    if isinstance(default, ast.Constant | ast.UnaryOp):
        return ast.unparse(default)
    return "None"


def return_type_of(function: ast.FunctionDef) -> str:
    hint = type_hint(function.returns)
    if hint != "any":
        return hint
    if _gives_a_value(function):
        return "any"
    return "None"


def _gives_a_value(function: ast.FunctionDef) -> bool:
    for node in ast.walk(function):
        if isinstance(node, ast.Return | ast.Yield | ast.YieldFrom) and node.value:
            return True
    return False


def type_hint(annotation: ast.expr | None) -> str:
    """The annotation without its quotes, or `any` if there is none that we can read."""
    if annotation is None:
        return "any"
    text = re.sub("[\"']", "", ast.unparse(annotation))
    try:
        read_type(text)
    except ValueError:
        return "any"
    return text


def has_type_hints(tree: ast.Module) -> bool:
    for node in ast.walk(tree):
        if isinstance(node, ast.arg) and node.annotation:
            return True
        if getattr(node, "returns", None):
            return True
    return False


def docstring_of(node: ast.FunctionDef | ast.ClassDef) -> str:
    return ast.get_docstring(node) or ""
