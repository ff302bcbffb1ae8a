"""Sets aside each function that does not compile, so that the rest can be graded. No repair moves a line."""

import ast
import re
import warnings
from dataclasses import dataclass
from functools import lru_cache
from types import CodeType

from grader.lexer import code_only

_MOST_REPAIRS = 40
_DEF = re.compile(r"(\s*)def\s+(\w+)")


@dataclass(frozen=True)
class Error:
    """What Python's compiler said."""

    line: int
    column: int
    text: str
    is_indentation: bool


@dataclass(frozen=True)
class Fault:
    line: int
    text: str
    function: str | None
    """The function that was set aside for it."""


@dataclass(frozen=True)
class Repaired:
    text: str | None
    """None if the fault lies outside every function."""
    faults: tuple[Fault, ...]


def parse(text: str) -> ast.Module:
    with warnings.catch_warnings(action="ignore"):
        return ast.parse(text)


def compiled(source: str | ast.Module, name: str) -> CodeType:
    with warnings.catch_warnings(action="ignore"):
        return compile(source, name, "exec", dont_inherit=True)


def first_error(text: str, *, parse_only: bool = False) -> Error | None:
    try:
        parse(text) if parse_only else compiled(text, "")
    except SyntaxError as error:
        message = f"{type(error).__name__}: {error.msg}"
        return Error(error.lineno or 0, (error.offset or 1) - 1, message, isinstance(error, IndentationError))
    except (ValueError, RecursionError, MemoryError, OverflowError) as error:
        return Error(0, 0, f"{type(error).__name__}: {error}", False)
    return None


@lru_cache(maxsize=64)
def repaired(text: str) -> Repaired:
    faults: list[Fault] = []
    for _ in range(_MOST_REPAIRS):
        error = first_error(text)
        if error is None:
            return Repaired(text, tuple(faults))
        text, function = without_function(text, error)
        faults.append(Fault(error.line, error.text, function))
        if function is None:
            break
    return Repaired(None, tuple(faults))


def without_function(text: str, error: Error) -> tuple[str, str | None]:
    """The text with the faulty function set aside, and its name. None if the error lies outside every function."""
    line = error.line
    lines, code = text.split("\n"), code_only(text, ".py").split("\n")
    if bodiless := re.search(r"after function definition on line (\d+)", error.text):
        line = int(bodiless[1])
    start = _enclosing_def(code, min(line, len(code)) - 1, error.is_indentation)
    header = _DEF.match(code[start]) if start is not None else None
    if start is None or header is None:
        return text, None
    indent, name = header[1], header[2]
    end = max(line, start + 1)
    while end < len(code) and (not code[end].strip(" \t)]}:") or _indent(code[end]) > _indent(code[start])):
        end += 1
    stub = f"{indent}def {name}(*arguments, **keywords): _grader.broken()"
    if lines[start] == stub:
        return text, None
    lines[start:end] = [stub] + [""] * (end - start - 1)
    return "\n".join(lines), name


def _enclosing_def(code: list[str], index: int, misindented: bool) -> int | None:
    """The index of the `def` that this line belongs to."""
    if index < 0:
        return None
    if _DEF.match(code[index]):
        return index
    depth = len(code[index]) + 99 if misindented else _indent(code[index])
    for above in range(index - 1, -1, -1):
        if code[above].strip() and _indent(code[above]) < depth:
            if _DEF.match(code[above]):
                return above
            depth = _indent(code[above])
    return None


def _indent(line: str) -> int:
    return len(line.expandtabs()) - len(line.expandtabs().lstrip())
