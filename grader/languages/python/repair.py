"""Sets aside each function that does not compile, so that the rest can be graded. No repair moves a line."""

import ast
import re
import warnings
from dataclasses import dataclass
from functools import lru_cache
from types import CodeType
from typing import NamedTuple

from grader.lexer import code_only, indent_of

_MOST_REPAIRS = 40
_DEF = re.compile(r"(\s*)def\s+(\w+)")
# Python reports a `def` with no body at the next statement, and names the line of the `def` in its message.
_DEF_WITH_NO_BODY = re.compile(r"after function definition on line (\d+)")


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


class SetAside(NamedTuple):
    """A file's text with a stub in place of one function."""

    text: str
    function: str


def parse(text: str) -> ast.Module:
    with warnings.catch_warnings(action="ignore"):
        return ast.parse(text)


def compiled(source: str | ast.Module, name: str) -> CodeType:
    with warnings.catch_warnings(action="ignore"):
        return compile(source, name, "exec", dont_inherit=True)


def first_error(text: str, *, parse_only: bool = False) -> Error | None:
    try:
        if parse_only:
            parse(text)
        else:
            compiled(text, "")
    except SyntaxError as error:
        message = f"{type(error).__name__}: {error.msg}"
        line = error.lineno or 0
        column = (error.offset or 1) - 1
        return Error(line, column, message, isinstance(error, IndentationError))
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
        set_aside = without_function(text, error)
        if set_aside is None:
            faults.append(Fault(error.line, error.text, None))
            break
        faults.append(Fault(error.line, error.text, set_aside.function))
        text = set_aside.text
    return Repaired(None, tuple(faults))


def without_function(text: str, error: Error) -> SetAside | None:
    """Puts a stub in place of the function that holds this error. None if the error lies outside every function."""
    lines = text.split("\n")
    code = code_only(text, ".py").split("\n")
    bodiless = _DEF_WITH_NO_BODY.search(error.text)
    faulty_line = int(bodiless[1]) if bodiless else error.line
    start = _enclosing_def(code, min(faulty_line, len(code)) - 1, error.is_indentation)
    if start is None:
        return None
    header = _DEF.match(code[start])
    assert header is not None
    indent, name = header.groups()
    stub = f"{indent}def {name}(*arguments, **keywords): _grader.broken()"
    if lines[start] == stub:  # it was set aside already, and that did not help
        return None
    end = max(faulty_line, start + 1)
    while end < len(code) and _is_in_the_body(code[end], code[start]):
        end += 1
    blank_lines = [""] * (end - start - 1)
    lines[start:end] = [stub, *blank_lines]
    return SetAside("\n".join(lines), name)


def _is_in_the_body(line: str, header: str) -> bool:
    """A line that is blank, or only closes brackets, counts however it is indented."""
    return not line.strip(" \t)]}:") or _indent(line) > _indent(header)


def _enclosing_def(code: list[str], index: int, misindented: bool) -> int | None:
    """The index of the `def` that this line belongs to."""
    if index < 0:
        return None
    if _DEF.match(code[index]):
        return index
    depth = _indent(code[index])
    if misindented:
        depth = len(code[index]) + 99  # its own indentation means nothing, so take it to be deeper than any other
    for above in range(index - 1, -1, -1):
        if code[above].strip() and _indent(code[above]) < depth:
            if _DEF.match(code[above]):
                return above
            depth = _indent(code[above])
    return None


def _indent(line: str) -> int:
    return indent_of(line.expandtabs())
