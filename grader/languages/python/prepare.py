"""The edits that make a team's Python callable as the handout says. `_grader` is the probe's Hooks."""

import ast

from grader.languages.instruments import Instruments
from grader.languages.python.modules import imports_in
from grader.languages.python.repair import parse
from grader.languages.python.survey import extra_parameters
from grader.languages.source_facts import Line, Survey
from grader.model.assignment import Method


def prepared(
    tree: ast.Module, file: str, survey: Survey, program: ast.Module | None, instruments: Instruments
) -> ast.Module:
    """`program` is the file that has main."""
    assignment = survey.assignment
    for owner in assignment.classes:
        if owner.constructors and owner.constructors[0].parameters:
            constructor = owner.constructors[0]
            for node in ast.walk(tree):
                if isinstance(node, ast.FunctionDef) and Line(file, node.lineno) == survey.lines.get(constructor.key):
                    _default_extra_parameters(node, constructor, program)
    instruments.edit_python(tree, file, survey)
    is_the_program = assignment.program is not None and survey.homes.get(assignment.program.name) == file
    used = {node.id for node in ast.walk(tree) if isinstance(node, ast.Name)}
    tree.body = [_tolerant(statement, used, is_the_program) for statement in tree.body]
    return ast.fix_missing_locations(tree)


def hook(code: str, beside: ast.stmt) -> ast.Expr:
    """A statement of ours, which has the line number of one of the team's."""
    statement = ast.increment_lineno(parse(code), beside.lineno - 1).body[0]
    assert isinstance(statement, ast.Expr)
    return statement


def _default_extra_parameters(init: ast.FunctionDef, wanted: Method, program: ast.Module | None) -> None:
    """So that the constructor can be called as the handout says."""
    constants = _constants_passed(program, wanted) if program else {}
    first = len(wanted.parameters)
    positions = range(first, first + len(extra_parameters(init, wanted)))
    init.args.defaults[:0] = [constants.get(index, ast.Constant(None)) for index in positions]


def _constants_passed(program: ast.Module, wanted: Method) -> dict[int, ast.expr]:
    """What the team's own program gives to each parameter, where that is a plain constant."""
    for node in ast.walk(program):
        if isinstance(node, ast.Call) and isinstance(node.func, ast.Name) and node.func.id == wanted.owner:
            if len(node.args) > len(wanted.parameters):
                return {index: each for index, each in enumerate(node.args) if isinstance(each, ast.Constant)}
    return {}


def _tolerant(statement: ast.stmt, used: set[str], is_program: bool) -> ast.stmt:
    """Wraps a top-level statement, so that the rest of the file still loads if it throws."""
    if isinstance(statement, ast.ImportFrom) and statement.module == "__future__":
        return statement
    if isinstance(statement, ast.Expr) and isinstance(statement.value, ast.Constant):
        return statement
    if isinstance(statement, ast.Import | ast.ImportFrom):
        bound = {name for _, name in imports_in(statement)}
        unused = bound and "*" not in bound and bound.isdisjoint(used)
        handler = "None" if unused else "_grader.skip()"
    elif is_program:
        handler = "_grader.skip_unless_main(__name__)"
    else:
        handler = "_grader.skip()"
    caught = hook("(Exception, SystemExit)", statement).value
    wrapped = ast.Try([statement], [ast.ExceptHandler(caught, None, [hook(handler, statement)])], [], [])
    return ast.copy_location(wrapped, statement)
