"""Finds where a brace was left out, or typed once too often, by asking which reading best fits the indentation."""

import heapq
from collections.abc import Iterator

from grader.languages.readings import KindOfMend, Reading
from grader.languages.source_facts import Line
from grader.lexer import code_only, tokens

_MOST_TRIED = 8
_MOST_LINES = 1000


def brace_readings(file: str, text: str) -> list[Reading]:
    """The best few, for a file whose braces do not pair up."""
    code = code_only(text, ".java").expandtabs(4).split("\n")
    surplus = sum(line.count("{") - line.count("}") for line in code)
    if surplus == 0 or sum(1 for line in code if line.strip()) > _MOST_LINES:
        return []

    def fit(reading: Reading) -> tuple[int, KindOfMend, int]:
        """Where the indentation cannot tell, a brace is more often left out than added, and at the end."""
        index = reading.line.number - 1
        changed = [*code[:index], code_only(reading.text, ".java").expandtabs(4), *code[index + 1 :]]
        return _misfits(changed), reading.change, -index

    lacking, spare = ("}", "{") if surplus > 0 else ("{", "}")
    return heapq.nsmallest(_MOST_TRIED, _readings(file, text, lacking, spare), key=fit)


def _readings(file: str, text: str, lacking: str, spare: str) -> Iterator[Reading]:
    lines, code = text.split("\n"), code_only(text, ".java").split("\n")
    for index, typed in enumerate(lines):
        if not code[index].strip():
            continue
        line = Line(file, index + 1)
        ends = [start + len(word) for kind, word, start in tokens(typed, ".java") if kind != "comment"]
        end = max([len(code[index].rstrip()), *ends])
        ends_a_statement = typed[end - 1] in ";{}"
        if ends_a_statement == (lacking == "}"):
            yield Reading(line, f"{typed[:end]} {lacking}{typed[end:]}", KindOfMend.MARK_ADDED, end)
        for column, character in enumerate(code[index]):
            if character == spare and column in (len(code[index]) - len(code[index].lstrip()), end - 1):
                change = KindOfMend.UNDOUBLED if spare * 2 in code[index] else KindOfMend.MARK_REMOVED
                yield Reading(line, (typed[:column] + typed[column + 1 :]).rstrip(), change, column)


def _misfits(code: list[str]) -> int:
    """How many lines are indented otherwise than their braces suggest."""
    misfits = 0
    openers: list[int] = []  # how far the statement that opened each block is indented
    statement, previous = 0, ";"
    for line in filter(str.strip, code):
        words, indent = line.strip(), len(line) - len(line.lstrip())
        opener = openers[-1] if openers else -1
        if words.startswith("}"):
            misfits += indent != opener
        elif previous.endswith((";", "{", "}")):
            misfits += indent <= opener or (indent > 0 and not openers)
            misfits += previous.endswith((";", "}")) and indent > statement
        if previous.endswith((";", "{", "}", ":")) or words.startswith(("{", "}")):
            statement = indent
        for character in words:
            if character == "{":
                openers.append(statement)
            elif character == "}" and openers:
                statement = openers.pop()
        previous = words
    return misfits
