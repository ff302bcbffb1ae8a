"""The two forms of line that only a script of Lights Out has: `a holds TTF` and `a.toString() -> TTF TTF`."""

import re

from grader.lightsout.calls import Holds, LookAtBoard, Shows, play, size_made
from grader.lightsout.keys import COPY
from grader.lightsout.size import Size
from grader.model.assignment import Assignment
from grader.model.calls import Call, MethodCall, New, OnAVariable
from grader.model.rubric import Case
from grader.model.script import ScriptError, Step, Trial, parse_script
from grader.model.values import Variable

_MOVES = r"(true|false|[TF\s]*)"
_HOLDS_LINE = re.compile(rf"(\w+)\s+holds\s*{_MOVES}")  # a holds TTF
_SHOWS_LINE = re.compile(rf"(\w+)\.toString\(\)\s*->\s*{_MOVES}")  # a.toString() -> TTF TTF
_LONGEST_SIDE = 99


def steps_of(case: Case, part: int, assignment: Assignment) -> Trial:
    """Reads the case's script."""
    steps = []
    trial, *others = parse_script(tuple(case.script), case.about, part, assignment, _own_line)
    if others:
        raise ScriptError(0, "a script of Lights Out has no blank line")
    for index, step in enumerate(trial):
        if step.throws or step.prints is not None or isinstance(step.call, OnAVariable):
            raise ScriptError(index, "this form of line is only for a plain exercise")
        size = size_made(step.call)
        if size and not 1 <= min(size) <= max(size) <= _LONGEST_SIDE:
            raise ScriptError(index, f"a board's sides are from 1 to {_LONGEST_SIDE}")
        steps.append(step._replace(call=_with_moves_as_letters(step.call)))
    return tuple(steps)


def _with_moves_as_letters(call: Call) -> Call:
    """Turns a.setNext(true) into a.setNext(T), so that the checks meet moves in only one form."""
    if isinstance(call, MethodCall) and call.target and call.key == "setNext":
        return play(call.target, "T" if call.arguments[0] else "F")
    return call


def sizes_of_boards(calls: list[Call]) -> dict[str, Size]:
    """The size of the board in each variable, after these calls."""
    sizes = {}
    for call in calls:
        if not isinstance(call, New):
            continue
        if size := size_made(call):
            sizes[call.variable] = size
        elif call.key == COPY:
            original = call.arguments[0]
            if isinstance(original, Variable) and original.name in sizes:
                sizes[call.variable] = sizes[original.name]
    return sizes


def _own_line(line: str, earlier: list[Step]) -> Step | None:
    """None if the line has neither of the two forms."""
    holds = _HOLDS_LINE.fullmatch(line)
    found = holds or _SHOWS_LINE.fullmatch(line)
    if not found:
        return None
    name, written = found.groups()
    calls = [step.call for step in earlier]
    variables_made = [call.variable for call in calls if isinstance(call, New)]
    if name not in variables_made:
        raise ValueError(f"'{name}' is used before it is made")
    moves = _read_moves(written)
    size = sizes_of_boards(calls).get(name)
    if size is not None:
        if holds and len(moves) <= size.cells:
            return Step(Holds(name, LookAtBoard(size, moves, quick=False)))
        if len(moves) == size.cells:
            return Step(Shows(name, size, moves))
    raise ValueError(f"'{written}' does not fit '{name}'")


def _read_moves(written: str) -> str:
    if written == "true":
        return "T"
    if written == "false":
        return "F"
    return "".join(written.split())
