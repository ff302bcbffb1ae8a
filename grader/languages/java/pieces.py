"""Cuts a Java file into its methods and fields, so that a report can show the ones that matter."""

from bisect import bisect_left

from grader.languages.java.repair import members_of
from grader.languages.java.source import read, text_of
from grader.languages.source_facts import Piece
from grader.lexer import code_only


def pieces(file: str, text: str) -> list[Piece]:
    return _methods(file, text) + _fields(file, text)


def _methods(file: str, text: str) -> list[Piece]:
    code = code_only(text, ".java")
    line_ends = [offset for offset, character in enumerate(code) if character == "\n"]
    methods = []
    for member in members_of(code):
        end = member.start + len(code[member.start : member.end].rstrip())
        first = bisect_left(line_ends, member.start) + 1
        last = bisect_left(line_ends, end) + 1
        methods.append(Piece(frozenset([member.name]), file, first, last))
    return methods


def _fields(file: str, text: str) -> list[Piece]:
    fields = []
    for declared in read(text).types.values():
        for field in declared.fields:
            variables = field.children_by_field_name("declarator")
            names = frozenset(text_of(variable.child_by_field_name("name")) for variable in variables)
            first = field.start_point[0] + 1
            last = field.end_point[0] + 1
            fields.append(Piece(names, file, first, last, is_field=True))
    return fields
