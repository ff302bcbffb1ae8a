"""Cuts a Java file into its methods and fields, so that a report can show the ones that matter."""

from bisect import bisect_left

from grader.languages.java.repair import members_of
from grader.languages.java.source import read, text_of
from grader.languages.source_facts import Piece
from grader.lexer import code_only


def pieces(file: str, text: str) -> list[Piece]:
    code = code_only(text, ".java")
    line_ends = [offset for offset, character in enumerate(code) if character == "\n"]
    found = []
    for member in members_of(code):
        end = member.start + len(code[member.start : member.end].rstrip())
        first, last = bisect_left(line_ends, member.start) + 1, bisect_left(line_ends, end) + 1
        found.append(Piece(frozenset([member.name]), file, first, last))
    for declared in read(text).types.values():
        for field in declared.fields:
            names = [text_of(each.child_by_field_name("name")) for each in field.children_by_field_name("declarator")]
            found.append(Piece(frozenset(names), file, field.start_point[0] + 1, field.end_point[0] + 1, is_field=True))
    return found
