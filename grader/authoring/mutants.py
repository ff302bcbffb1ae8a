"""Makes copies of a solution that each have one small mechanical bug."""

import re
from collections.abc import Collection, Iterator
from typing import NamedTuple

from grader.languages.source_facts import Files, Line
from grader.lexer import code_only, tokens

_SWAPS = {
    "<": ["<=", ">="], "<=": ["<", ">"], ">": [">=", "<="], ">=": [">", "<"], "==": ["!="], "!=": ["=="],
    "+": ["-"], "-": ["+"], "*": ["+"], "%": ["*"], "+=": ["-="], "-=": ["+="],
    "&&": ["||"], "||": ["&&"], "!": [""], "and": ["or"], "or": ["and"], "not": [""],
    "true": ["false"], "false": ["true"], "True": ["False"], "False": ["True"],
}  # fmt: skip
# A whole line such as `count += 1`, `size--;`, `self.last = node` or `items.append(x)`.
_ONE_STATEMENT = re.compile(r"(\s+)(?:[\w.\[\]]+ ?[-+*]?= .*[^,(\[{]|[\w.]+(?:\+\+|--);|[\w.]+\(.*\);?)")
# No case asks for an exception's wording.
_MAKES_A_MESSAGE = re.compile(r"\s*(?:raise|throw)\b")


class Mutant(NamedTuple):
    line: Line
    was: str
    now: str
    files: Files


def mutants_of(files: Files, lines: Collection[Line]) -> Iterator[Mutant]:
    """Only these lines are changed."""
    for line in sorted(lines):
        texts = files[line.file].split("\n")
        suffix = line.file[line.file.rindex(".") :]
        was = texts[line.number - 1]
        code = code_only(files[line.file], suffix).split("\n")[line.number - 1]
        for now in _changes_to(was, code, suffix):
            text = "\n".join([*texts[: line.number - 1], now, *texts[line.number :]])
            yield Mutant(line, was.strip(), now.strip(), files | {line.file: text})


def _changes_to(line: str, code: str, suffix: str) -> Iterator[str]:
    """`code` is the same line, with its comments and strings blanked."""
    if _MAKES_A_MESSAGE.match(code) or re.match(r"\s*(?:def|import|from|@)|.*__name__", code):
        return
    for kind, word, start in tokens(code, suffix):
        replacements = _SWAPS.get(word, [])
        if kind == "number" and word.isdecimal():
            replacements = [str(int(word) + 1), f"({int(word) - 1})" if word == "0" else str(int(word) - 1)]
        is_a_bracket = word in "<>" and code[start - 1] != " "  # as in List<String>
        for replacement in [] if is_a_bracket else replacements:
            yield line[:start] + replacement + line[start + len(word) :]
    if statement := _ONE_STATEMENT.fullmatch(code.rstrip()):
        yield statement[1] + ("pass" if suffix == ".py" else ";")
