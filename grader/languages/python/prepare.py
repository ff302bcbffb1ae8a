"""The edits that make a team's Python callable as the handout says. `_grader` is the probe's Hooks."""

import ast

from grader.languages.instruments import Instruments
from grader.languages.python.modules import imports_in, names_in
from grader.languages.python.repair import parse
from grader.languages.python.survey import extra_parameters
from grader.languages.source_facts import Line, Survey
from grader.model.assignment import Method


def prepared(
    tree: ast.Module, file: str, survey: Survey, program: ast.Module | None, instruments: Instruments
) -> ast.Module:
    """Edits the tree of one file in place, and returns it. `program` is the tree of the file that has main."""
    assignment = survey.assignment
    for owner in assignment.classes:
        if owner.constructors and owner.constructors[0].parameters:
            constructor = owner.constructors[0]
            for init in _functions_at(survey.lines.get(constructor.key), tree, file):
                _default_extra_parameters(init, constructor, program)
    instruments.edit_python(tree, file, survey)
    is_program = assignment.program is not None and survey.homes.get(assignment.program.name) == file
    used = names_in(tree)
    tree.body = [_tolerant(statement, used, is_program) for statement in tree.body]
    return ast.fix_missing_locations(tree)


def _functions_at(line: Line | None, tree: ast.Module, file: str) -> list[ast.FunctionDef]:
    functions = [node for node in ast.walk(tree) if isinstance(node, ast.FunctionDef)]
    return [function for function in functions if Line(file, function.lineno) == line]


def hook(code: str, beside: ast.stmt) -> ast.Expr:
    """A statement of ours, which has the line number of one of the team's."""
    statement = ast.increment_lineno(parse(code), beside.lineno - 1).body[0]
    assert isinstance(statement, ast.Expr)
    return statement


def _default_extra_parameters(init: ast.FunctionDef, wanted: Method, program: ast.Module | None) -> None:
    """Gives a default to each parameter that the team added, so the constructor can be called as the handout says."""
    constants = _constants_passed(program, wanted) if program else {}
    first = len(wanted.parameters)
    positions = range(first, first + len(extra_parameters(init, wanted)))
    defaults = [constants.get(position, ast.Constant(None)) for position in positions]
    init.args.defaults = defaults + init.args.defaults


def _constants_passed(program: ast.Module, wanted: Method) -> dict[int, ast.expr]:
    """What the team's own program gives to each parameter, where that is a plain constant."""
    for node in ast.walk(program):
        if isinstance(node, ast.Call) and isinstance(node.func, ast.Name) and node.func.id == wanted.owner:
            if len(node.args) > len(wanted.parameters):
                return {position: value for position, value in enumerate(node.args) if isinstance(value, ast.Constant)}
    return {}


def _tolerant(statement: ast.stmt, used: set[str], is_program: bool) -> ast.stmt:
    """Wraps a top-level statement in `try`, so that the rest of the file still loads if it throws."""
    match statement:
        case ast.ImportFrom(module="__future__") | ast.Expr(ast.Constant()):
            return statement  # a future import, like a docstring, works only at the very top
    caught = hook("(Exception, SystemExit)", statement).value
    response = hook(_response_to_a_throw(statement, used, is_program), statement)
    handler = ast.ExceptHandler(type=caught, name=None, body=[response])
    wrapped = ast.Try(body=[statement], handlers=[handler], orelse=[], finalbody=[])
    return ast.copy_location(wrapped, statement)


def _response_to_a_throw(statement: ast.stmt, used: set[str], is_program: bool) -> str:
    """The code to run if this top-level statement throws. A failed import that the file never uses is ignored."""
    if isinstance(statement, ast.Import | ast.ImportFrom):
        bound = {imported.name for imported in imports_in(statement)}
        if bound and "*" not in bound and bound.isdisjoint(used):
            return "None"
        return "_grader.skip()"
    if is_program:
        return "_grader.skip_unless_main(__name__)"
    return "_grader.skip()"
