"""Finds where a brace was left out, or typed once too often.

The compiler notices that only much further down, so we try each place, and see which fits the indentation best.
"""

import heapq
from collections.abc import Iterator

from grader.languages.readings import KindOfMend, Reading, tokens_of
from grader.languages.source_facts import Line
from grader.lexer import code_only, indent_of

_MOST_TRIED = 8
_MOST_LINES = 1000


def brace_readings(file: str, text: str) -> list[Reading]:
    """The best few readings, for a file whose braces do not pair up."""
    code = code_only(text, ".java")
    unclosed = code.count("{") - code.count("}")
    code_lines = code.expandtabs(4).split("\n")
    lines_with_code = [line for line in code_lines if line.strip()]
    if unclosed == 0 or len(lines_with_code) > _MOST_LINES:
        return []

    def unlikeliness(reading: Reading) -> tuple[int, KindOfMend, int]:
        """Where the indentation cannot tell, a brace is more often left out than added, and at the end."""
        index = reading.line.number - 1
        mended = list(code_lines)
        mended[index] = code_only(reading.text, ".java").expandtabs(4)
        return _misfits(mended), reading.change, -index

    if unclosed > 0:
        readings = _readings(file, text, lacking="}", spare="{")
    else:
        readings = _readings(file, text, lacking="{", spare="}")
    return heapq.nsmallest(_MOST_TRIED, readings, key=unlikeliness)


def _readings(file: str, text: str, lacking: str, spare: str) -> Iterator[Reading]:
    """Each way to add the lacking brace at the end of a line, or to drop a spare one from either end."""
    code_lines = code_only(text, ".java").split("\n")
    for index, typed in enumerate(text.split("\n")):
        code = code_lines[index]
        if not code.strip():
            continue
        line = Line(file, index + 1)
        end = _end_of_code(typed, code)
        # A closing brace comes after a whole statement, and an opening one after a header such as `if (a)`.
        brace_that_fits = "}" if typed[end - 1] in ";{}" else "{"
        if lacking == brace_that_fits:
            yield Reading(line, f"{typed[:end]} {lacking}{typed[end:]}", KindOfMend.MARK_ADDED, end)
        change = KindOfMend.UNDOUBLED if spare * 2 in code else KindOfMend.MARK_REMOVED
        for column, character in enumerate(code):
            if character == spare and column in (indent_of(code), end - 1):
                without_it = typed[:column] + typed[column + 1 :]
                yield Reading(line, without_it.rstrip(), change, column)


def _end_of_code(typed: str, code: str) -> int:
    """The column after the line's last token that is no comment. It may be a string, which is blank in `code`."""
    end = len(code.rstrip())
    for token in tokens_of(typed, ".java"):
        end = max(end, token.end)
    return end


def _misfits(code_lines: list[str]) -> int:
    """In how many places the indentation is not what the braces suggest."""
    misfits = 0
    open_blocks: list[int] = []  # the indent of the statement that opened each
    statement_indent = 0
    previous = ";"
    for line in code_lines:
        code = line.strip()
        if not code:
            continue
        indent = indent_of(line)
        if code.startswith("}"):
            if not open_blocks or indent != open_blocks[-1]:
                misfits += 1
        elif previous.endswith((";", "{", "}")):  # so this line starts a statement
            if not _fits_its_block(indent, open_blocks):
                misfits += 1
            if indent > statement_indent and not previous.endswith("{"):
                misfits += 1
        if previous.endswith((";", "{", "}", ":")) or code.startswith(("{", "}")):
            statement_indent = indent
        for character in code:
            if character == "{":
                open_blocks.append(statement_indent)
            elif character == "}" and open_blocks:
                statement_indent = open_blocks.pop()
        previous = code
    return misfits


def _fits_its_block(indent: int, open_blocks: list[int]) -> bool:
    """A statement is indented more than the one that opened its block. Outside every block, it is not indented."""
    if not open_blocks:
        return indent == 0
    return indent > open_blocks[-1]
