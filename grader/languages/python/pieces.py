"""Cuts a Python file into its functions and variables, so that a report can show the ones that matter.

It goes by indentation, since the file may not compile.
"""

import ast
import re

from grader.languages.python.repair import parse
from grader.languages.source_facts import Line, Piece
from grader.lexer import code_only, indent_of

_DEF = re.compile(r"\s*def\s+(\w+)")
# `size = 3` or `size: int = 3`, but not `size == 3`.
_VARIABLE = re.compile(r"\s*(\w+)\s*(?::[^=]+)?=(?!=)")
# A line that begins no piece: a class's header, an import, a decorator, or a bare annotation such as `size: int`.
_NOT_A_PIECE = re.compile(r"\s*(?:class|import|from)\b|\s*@|\s*\w+\s*:\s*\w[^=]*$")


def pieces(file: str, text: str) -> list[Piece]:
    lines = code_only(text, ".py").expandtabs().split("\n")
    found = []
    index = 0
    while index < len(lines):
        line = lines[index]
        if not line.strip() or _NOT_A_PIECE.match(line):
            index += 1
            continue
        last = _last_of_block(lines, index)
        function = _DEF.match(line)
        variable = _VARIABLE.match(line)
        names = [match[1] for match in (function, variable) if match]
        found.append(Piece(frozenset(names), file, index + 1, last + 1, is_field=variable is not None))
        index = last + 1
    return found


def _last_of_block(lines: list[str], first: int) -> int:
    """The last of the lines below this one that are indented further, or only close its brackets."""
    last = first
    for index in range(first + 1, len(lines)):
        line = lines[index]
        if not line.strip():
            continue
        closes_a_bracket = line.lstrip().startswith((")", "]", "}"))
        if indent_of(line) <= indent_of(lines[first]) and not closes_a_bracket:
            break
        last = index
    return last


def statements_in(piece: Piece, text: str) -> set[Line]:
    """Where each statement that does something begins. A docstring does not, and nor does a `def` or a `global`."""
    try:
        tree = parse(text)
    except SyntaxError:
        return set()
    lines = set()
    for node in ast.walk(tree):
        if not isinstance(node, ast.stmt) or isinstance(node, ast.FunctionDef | ast.Global | ast.Nonlocal):
            continue
        is_a_docstring = isinstance(node, ast.Expr) and isinstance(node.value, ast.Constant)
        if piece.first <= node.lineno <= piece.last and not is_a_docstring:
            lines.add(Line(piece.file, node.lineno))
    return lines
