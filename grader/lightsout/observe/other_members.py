"""Does the team's program use members of Solution that the handout does not list? Stand-ins cannot answer for those."""

import ast
import re
from dataclasses import dataclass

from grader.judge.subject import remembered
from grader.languages.java.source import text_of
from grader.languages.java.survey import lineage_of
from grader.languages.python.inheritance import Program
from grader.languages.python.repair import parse, repaired
from grader.languages.python.survey import COPY_METHODS
from grader.languages.source_facts import Survey
from grader.lexer import code_only
from grader.lightsout.keys import PROGRAM, SOLUTION, is_added
from grader.lightsout.observe.subject import GameSubject


@dataclass
class OtherMembers:
    are_used: bool = False
    may_change_a_board: bool = False
    """Or may make one."""


@remembered
def other_members(subject: GameSubject) -> OtherMembers:
    if subject.as_handed_in:
        return other_members(subject.as_handed_in)
    survey, names = subject.built.survey, subject.assignment.names
    if names[SOLUTION] not in survey.spelling or names[PROGRAM] not in survey.homes:
        return OtherMembers()
    program = survey.files[survey.homes[names[PROGRAM]]]
    if subject.is_java:
        return _in_java(survey, names[SOLUTION], program)
    return _in_python(survey, names[SOLUTION], program)


def _handouts_names(survey: Survey) -> set[str]:
    """As the team spells them."""
    added = [key for key in survey.assignment.methods if is_added(key)]
    return {theirs for key, theirs in survey.spelling.items() if key not in added}


def _in_java(survey: Survey, solution: str, program: str) -> OtherMembers:
    found = OtherMembers()
    code = code_only(program, ".java")
    used = set(re.findall(r"\.\s*(\w+)", code)) - _handouts_names(survey)
    assigned = re.findall(r"\.\s*(\w+)\s*(?:\[[^;=]*\])?\s*(?:[-+^|]?=(?!=)|\+\+|--)", code)
    for ancestor in lineage_of(survey, solution):
        for method in ancestor.declared.methods:
            if method.name in used and "private" not in method.modifiers:
                found.are_used = True
                if method.returns in ("void", survey.spelling[solution]) or "[" in method.returns:
                    found.may_change_a_board = True
        for field in ancestor.declared.fields:
            names = {text_of(each.child_by_field_name("name")) for each in field.children_by_field_name("declarator")}
            if names & used and not re.match(r"\s*private\b", text_of(field)):
                found.are_used = True
                if names.intersection(assigned):
                    found.may_change_a_board = True
    return found


def _in_python(survey: Survey, solution: str, program: str) -> OtherMembers:
    found = OtherMembers()
    text = repaired(program).text
    if not text:
        return found
    functions = Program(survey.files).methods(survey.homes[solution], survey.spelling[solution])
    methods = {name: function.node for name, function in functions.items()}
    fields = set(re.findall(r"\bself\.(\w+) *(?::.*)?=", "\n".join(map(ast.unparse, methods.values()))))
    handouts = [methods.get(name) for name in _handouts_names(survey)]
    for name in {node.attr for node in ast.walk(parse(text)) if isinstance(node, ast.Attribute)}:
        is_another_method = name in methods and methods[name] not in handouts
        if name in fields or (is_another_method and not name.startswith(("__", *COPY_METHODS))):
            found.are_used = True
            if _stores(methods[name] if name in methods else parse(text)):
                found.may_change_a_board = True
    return found


def _stores(code: ast.AST) -> bool:
    """Does it assign to a field or to an item of a list?"""
    for node in ast.walk(code):
        if isinstance(node, ast.Attribute | ast.Subscript) and isinstance(node.ctx, ast.Store):
            return True
    return False
