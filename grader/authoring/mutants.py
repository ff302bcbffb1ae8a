"""Makes copies of a solution that each have one small mechanical bug."""

import re
from collections.abc import Collection, Iterator
from typing import NamedTuple

from grader.languages.source_facts import Files, Line, line_text, with_line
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
# A line such as `def f(x):`, `import math`, `@property` or `if __name__ == "__main__":`.
_HAS_NO_LOGIC = re.compile(r"\s*(?:(?:def|import|from)\b|@)|.*__name__")
# `List<String>`, `Map<K, List<V>>`, `ArrayList<>` or `<T extends Comparable<T>>`.
_GENERIC_TYPE = re.compile(r"<(?:[A-Z?][\w\s,.?<>\[\]]*)?>")


class Mutant(NamedTuple):
    line: Line
    was: str
    now: str
    files: Files


def mutants_of(files: Files, lines: Collection[Line]) -> Iterator[Mutant]:
    """Every mutant that changes one of these lines."""
    for line in sorted(lines):
        source = files[line.file]
        suffix = line.file[line.file.rindex(".") :]
        was = line_text(files, line)
        code = code_only(source, suffix).split("\n")[line.number - 1]
        for now in _changes_to(was, code, suffix):
            yield Mutant(line, was.strip(), now.strip(), with_line(files, line, now))


def _changes_to(line: str, code: str, suffix: str) -> Iterator[str]:
    """`code` is the same line, with its comments and strings blanked."""
    if _MAKES_A_MESSAGE.match(code):
        return
    if _HAS_NO_LOGIC.match(code):
        return

    for kind, word, start in tokens(code, suffix):
        if suffix == ".java" and word in "<>" and _is_in_a_generic_type(start, code):
            continue
        end = start + len(word)
        for replacement in _replacements_for(kind, word):
            yield line[:start] + replacement + line[end:]

    statement = _ONE_STATEMENT.fullmatch(code.rstrip())
    if statement:  # then one mutant leaves it out
        indent = statement[1]
        if suffix == ".py":
            yield indent + "pass"
        else:
            yield indent + ";"


def _is_in_a_generic_type(position: int, code: str) -> bool:
    return any(found.start() <= position < found.end() for found in _GENERIC_TYPE.finditer(code))


def _replacements_for(kind: str, word: str) -> list[str]:
    """A whole number is made one more and one less. An operator is swapped for a near one."""
    if word == "0":
        return ["1", "(-1)"]
    if kind == "number" and word.isdecimal():
        return [str(int(word) + 1), str(int(word) - 1)]
    return _SWAPS.get(word, [])
