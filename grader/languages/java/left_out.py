"""Readings for what was left out of a line of Java, where only one thing can fill the gap."""

import re
from collections.abc import Iterator
from itertools import pairwise

from grader.languages.readings import KindOfMend, Reading, tokens_of
from grader.languages.source_facts import Files, Line, line_text
from grader.lexer import code_only, indent_of

_RETURN_TYPES = ("void", "boolean", "int", "String")
_MOST_COLUMNS_SEARCHED = 300
# Matches up to where the type should be, in "public size() {".
_HEADER_WITH_NO_TYPE = re.compile(r"\s*(?:(?:public|private|protected|static)\s+)*(?=[a-z]\w*\s*\()")
# "/* a note *" or "/* a note /"
_HALF_CLOSED_COMMENT = re.compile(r"(\s*/\*(?!.*\*/).*\w.*\s)[*/]\s*")
# "/ a note" or "# a note", alone or after a statement
_HALF_OPENED_COMMENT = re.compile(r"(\s*|.*[;{}]\s*)[/#](?![/*])(.*)")


def unclosed_comments(file: str, text: str) -> Iterator[Reading]:
    """The compiler stops far from such a line, since the comment runs on, so the whole file is searched."""
    for number, typed in enumerate(text.split("\n"), 1):
        if found := _HALF_CLOSED_COMMENT.fullmatch(typed[:_MOST_COLUMNS_SEARCHED]):
            yield Reading(Line(file, number), f"{found[1]}*/", KindOfMend.MARK_ADDED, found.end(1))


def for_a_syntax_error(files: Files, line: Line, message: str) -> Iterator[Reading]:
    """The line with the second slash of a comment put in, or with the `return` that it lacks."""
    typed = line_text(files, line)
    if found := _HALF_OPENED_COMMENT.fullmatch(typed[:_MOST_COLUMNS_SEARCHED]):
        yield Reading(line, f"{found[1]}//{found[2]}", KindOfMend.MARK_ADDED, found.end(1))
    if "not a statement" in message and _ends_a_method(files, line):
        yield _with_word(line, typed, indent_of(typed), "return ")


def _ends_a_method(files: Files, line: Line) -> bool:
    code_lines = code_only(files[line.file], ".java").split("\n")
    above = "".join(code_lines[: line.number])
    below = "".join(code_lines[line.number :])
    open_blocks = above.count("{") - above.count("}")
    return open_blocks == 2 and below.lstrip().startswith("}")  # the two are the class and the method


def with_a_return_type(files: Files, line: Line) -> list[Reading]:
    """A method's header that lacks its return type, with each of the usual ones."""
    typed = line_text(files, line)
    found = _HEADER_WITH_NO_TYPE.match(typed)
    if not found:
        return []
    return [_with_word(line, typed, found.end(), f"{type_name} ") for type_name in _RETURN_TYPES]


def with_a_plus(files: Files, line: Line) -> Iterator[Reading]:
    """The line with a plus between a string and what it is joined to, for `"total: " count`."""
    typed = line_text(files, line)
    for token, following in pairwise(tokens_of(typed, ".java")):
        kinds = (token.kind, following.kind)
        if "string" not in kinds or "keyword" in kinds:
            continue
        ends_a_value = token.text[-1].isalnum() or token.text[-1] in '")]'
        starts_a_value = following.text[0].isalnum() or following.text[0] == '"'
        if ends_a_value and starts_a_value:
            yield _with_word(line, typed, following.start, "+ ")


def with_new(files: Files, line: Line, name: str) -> Iterator[Reading]:
    """The line with `new` put in, for a call of a method that does not exist and has the name of a class."""
    typed = line_text(files, line)
    if not name[0].isupper():
        return
    call_without_new = rf"(?<![\w.])(?<!new ){name}\s*\("  # "Stack(", but not "new Stack(" or "a.Stack("
    if found := re.search(call_without_new, typed):
        yield _with_word(line, typed, found.start(), "new ")


def _with_word(line: Line, typed: str, column: int, word: str) -> Reading:
    return Reading(line, typed[:column] + word + typed[column:], KindOfMend.MARK_ADDED, column)
