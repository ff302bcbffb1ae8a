"""Readings for what was left out of a line of Java, where only one thing can fill the gap."""

import re
from collections.abc import Iterator

from grader.languages.readings import KindOfMend, Reading, line_of
from grader.languages.source_facts import Files, Line
from grader.lexer import code_only, tokens

_RETURN_TYPES = ("void", "boolean", "int", "String")
_HEADER_WITH_NO_TYPE = re.compile(r"\s*(?:(?:public|private|protected|static)\s+)*(?=[a-z]\w*\s*\()")
_HALF_CLOSED_COMMENT = re.compile(r"(\s*/\*(?!.*\*/).*\w.*\s)[*/]\s*")
_HALF_OPENED_COMMENT = re.compile(r"(\s*|.*[;{}]\s*)[/#](?![/*])(.*)")


def unclosed_comments(file: str, text: str) -> Iterator[Reading]:
    """The compiler stops far from such a line, since the comment runs on, so the whole file is searched."""
    for number, typed in enumerate(text.split("\n"), 1):
        if found := _HALF_CLOSED_COMMENT.fullmatch(typed[:300]):
            yield Reading(Line(file, number), f"{found[1]}*/", KindOfMend.MARK_ADDED, found.end(1))


def for_a_syntax_error(files: Files, line: Line, message: str) -> Iterator[Reading]:
    typed = line_of(files, line)
    if found := _HALF_OPENED_COMMENT.fullmatch(typed[:300]):
        yield Reading(line, f"{found[1]}//{found[2]}", KindOfMend.MARK_ADDED, found.end(1))
    if "not a statement" in message and _ends_a_method(files, line):
        yield _with(line, typed, len(typed) - len(typed.lstrip()), "return ")


def _ends_a_method(files: Files, line: Line) -> bool:
    code = code_only(files[line.file], ".java").split("\n")
    above, below = "".join(code[: line.number]), "".join(code[line.number :])
    return above.count("{") - above.count("}") == 2 and below.lstrip().startswith("}")


def with_a_return_type(files: Files, line: Line) -> list[Reading]:
    typed = line_of(files, line)
    found = _HEADER_WITH_NO_TYPE.match(typed)
    return [_with(line, typed, found.end(), f"{kind} ") for kind in _RETURN_TYPES] if found else []


def with_a_plus(files: Files, line: Line) -> Iterator[Reading]:
    """Between a string and what it is joined to."""
    typed = line_of(files, line)
    found = [token for token in tokens(typed, ".java") if token[0] != "comment"]
    for (kind, text, _), (next_kind, next_text, start) in zip(found, found[1:], strict=False):
        ends_a_value = text[-1].isalnum() or text[-1] in '")]'
        starts_one = next_text[0].isalnum() or next_text[0] == '"'
        if "string" in (kind, next_kind) and "keyword" not in (kind, next_kind) and ends_a_value and starts_one:
            yield _with(line, typed, start, "+ ")


def with_new(files: Files, line: Line, name: str) -> Iterator[Reading]:
    """For a call of a method that does not exist, and has the name of a class."""
    typed = line_of(files, line)
    if name[0].isupper() and (found := re.search(rf"(?<![\w.])(?<!new ){name}\s*\(", typed)):
        yield _with(line, typed, found.start(), "new ")


def _with(line: Line, typed: str, column: int, word: str) -> Reading:
    return Reading(line, typed[:column] + word + typed[column:], KindOfMend.MARK_ADDED, column)
