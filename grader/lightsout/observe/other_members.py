"""Does the team's program use members of Solution that the handout does not list? Stand-ins cannot answer for those."""

import ast
import re
from dataclasses import dataclass

from grader.judge.subject import remembered
from grader.languages.java.source import text_of
from grader.languages.java.survey import lineage_of
from grader.languages.python.inheritance import Definitions
from grader.languages.python.repair import parse, repaired
from grader.languages.python.survey import COPY_METHODS
from grader.languages.source_facts import Survey
from grader.lexer import code_only
from grader.lightsout.keys import PROGRAM, SOLUTION, is_added
from grader.lightsout.observe.subject import GameSubject

_JAVA_MEMBER = re.compile(r"\.\s*(\w+)")  # "board.cells"
# "board.count = 0", "board.count++" or "board.cells[row][column] ^= true"
_JAVA_MEMBER_ASSIGNED = re.compile(r"\.\s*(\w+)\s*(?:\[[^;=]*\])?\s*(?:[-+^|]?=(?!=)|\+\+|--)")
_PYTHON_FIELD_ASSIGNED = re.compile(r"\bself\.(\w+) *(?::.*)?=")  # "self.count = 0" or "self.count: int = 0"


@dataclass
class OtherMembers:
    are_used: bool = False
    may_change_a_board: bool = False
    """Or may make one."""


@remembered
def other_members(subject: GameSubject) -> OtherMembers:
    if subject.as_handed_in:
        return other_members(subject.as_handed_in)
    survey = subject.built.survey
    names = subject.assignment.names
    if names[SOLUTION] not in survey.spelling or names[PROGRAM] not in survey.homes:
        return OtherMembers()
    program = survey.files[survey.homes[names[PROGRAM]]]
    if subject.is_java:
        return _in_java(survey, names[SOLUTION], program)
    return _in_python(survey, names[SOLUTION], program)


def _handouts_names(survey: Survey) -> set[str]:
    """The handout's classes and methods, as the team spells them. Methods that a course added are left out."""
    added = [key for key in survey.assignment.methods if is_added(key)]
    return {theirs for key, theirs in survey.spelling.items() if key not in added}


def _in_java(survey: Survey, solution: str, program: str) -> OtherMembers:
    found = OtherMembers()
    code = code_only(program, ".java")
    used = set(_JAVA_MEMBER.findall(code)) - _handouts_names(survey)
    assigned = set(_JAVA_MEMBER_ASSIGNED.findall(code))
    for ancestor in lineage_of(survey, solution):
        for method in ancestor.declared.methods:
            if method.name not in used or "private" in method.modifiers:
                continue
            found.are_used = True
            returns_an_array = "[" in method.returns
            if method.returns in ("void", survey.spelling[solution]) or returns_an_array:
                found.may_change_a_board = True
        for field in ancestor.declared.fields:
            declarators = field.children_by_field_name("declarator")
            names = {text_of(declarator.child_by_field_name("name")) for declarator in declarators}
            if names.isdisjoint(used) or re.match(r"\s*private\b", text_of(field)):
                continue
            found.are_used = True
            if names & assigned:
                found.may_change_a_board = True
    return found


def _in_python(survey: Survey, solution: str, program: str) -> OtherMembers:
    found = OtherMembers()
    text = repaired(program).text
    if not text:
        return found
    functions = Definitions(survey.files).methods(survey.homes[solution], survey.spelling[solution])
    methods = {name: function.node for name, function in functions.items()}
    code_of_methods = "\n".join(map(ast.unparse, methods.values()))
    other_names = set(_PYTHON_FIELD_ASSIGNED.findall(code_of_methods))
    handouts_methods = [methods.get(name) for name in _handouts_names(survey)]
    for name, method in methods.items():
        if method not in handouts_methods and not name.startswith(("__", *COPY_METHODS)):
            other_names.add(name)
    tree = parse(text)
    used = {node.attr for node in ast.walk(tree) if isinstance(node, ast.Attribute)}
    for name in used & other_names:
        found.are_used = True
        # A method may change the board itself. A field may be changed anywhere in the program.
        if _stores(methods.get(name, tree)):
            found.may_change_a_board = True
    return found


def _stores(code: ast.AST) -> bool:
    """Does it assign to a field or to an item of a list?"""
    for node in ast.walk(code):
        if isinstance(node, ast.Attribute | ast.Subscript) and isinstance(node.ctx, ast.Store):
            return True
    return False
