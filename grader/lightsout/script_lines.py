"""The two forms of line that only a script of Lights Out has: `a holds TTF` and `a.toString() -> TTF TTF`."""

import re

from grader.lightsout.calls import Holds, Look, Shows, play, size_made
from grader.lightsout.keys import COPY
from grader.lightsout.size import Size
from grader.model.assignment import Assignment
from grader.model.calls import Call, MethodCall, New, Variable
from grader.model.rubric import Case
from grader.model.script import ScriptError, Step, Trial, parse_script

_MOVES = r"(true|false|[TF\s]*)"
_LONGEST_SIDE = 99


def steps_of(case: Case, part: int, assignment: Assignment) -> Trial:
    steps = []
    for index, step in enumerate(parse_script(case.script, case.about, part, assignment, _own_line)):
        call, size = step.call, size_made(step.call)
        if size and not 1 <= min(size) <= max(size) <= _LONGEST_SIDE:
            raise ScriptError(index, f"a board's sides are from 1 to {_LONGEST_SIDE}")
        if isinstance(call, MethodCall) and call.target and call.key == "setNext":  # so that moves have one form
            step = step._replace(call=play(call.target, "T" if call.arguments[0] else "F"))
        steps.append(step)
    return tuple(steps)


def sizes_of_boards(calls: list[Call]) -> dict[str, Size]:
    """Of each variable that holds a board after these calls."""
    sizes = {}
    for call in calls:
        if not isinstance(call, New):
            continue
        if size := size_made(call):
            sizes[call.variable] = size
        elif call.key == COPY and isinstance(call.arguments[0], Variable) and call.arguments[0].name in sizes:
            sizes[call.variable] = sizes[call.arguments[0].name]
    return sizes


def _own_line(line: str, earlier: list[Step]) -> Step | None:
    holds = re.fullmatch(rf"(\w+)\s+holds\s*{_MOVES}", line)
    found = holds or re.fullmatch(rf"(\w+)\.toString\(\)\s*->\s*{_MOVES}", line)
    if not found:
        return None
    name, written = found.groups()
    moves = {"true": "T", "false": "F"}.get(written, "".join(written.split()))
    if name not in [step.call.variable for step in earlier if isinstance(step.call, New)]:
        raise ValueError(f"'{name}' is used before it is made")
    size = sizes_of_boards([step.call for step in earlier]).get(name)
    if size is None or len(moves) > size.cells or (not holds and len(moves) < size.cells):
        raise ValueError(f"'{written}' does not fit '{name}'")
    if holds:
        return Step(Holds(name, Look(size, moves, quick=False)))
    return Step(Shows(name, size, moves))
