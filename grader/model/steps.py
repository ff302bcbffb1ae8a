"""Steps: the calls that a probe makes, and the readable form that they have in a case's `script`."""

import re
from typing import NamedTuple

from grader.model.added_calls import Value, parse_call
from grader.model.assignment import ADDED, API, ASSIGNMENT, METHODS, NAMES, PROGRAM, QUEUE, ROLES, SOLUTION
from grader.model.size import Size
from grader.text import did_you_mean


class Step(NamedTuple):
    text: str
    """What the probe is sent, such as `set a TTF`. The probes list the words."""
    expect: Value | None = None
    """The right result. None asks only that the call returns."""
    given: bool = False
    """This step only sets the scene: if it goes wrong, the input is left out."""
    may_throw: bool = False


Trial = tuple[Step, ...]

_NAME = r"([a-z]\w*)"
_MOVES = r"(true|false|[TF ]*)"
_ASKS = "isReady|isSuccessful|finish|isEmpty"
# The calls that a topic is about. In a script of any other topic they only set the scene.
_SUBJECTS = {"set-next": ("new", "set"), "copy": ("copy",), "queue": ("queue", "enqueue")}


class ScriptError(ValueError):
    def __init__(self, index: int, cause: str) -> None:
        super().__init__(cause)
        self.index = index


def parse_script(lines: list[str], topic: str, part: int) -> Trial:
    objects: dict[str, Size | None] = {}
    steps = []
    for index, line in enumerate(lines):
        try:
            role = _method_called(line, objects, part)
            if role in ADDED:
                text, expect = parse_call(line, role)
            else:
                text, expect = _parse_line(_in_roles(line), objects)
        except ValueError as error:
            raise ScriptError(index, str(error)) from error
        word = text.split()[0]
        judged = expect is not None or word in ("holds", "shows", *_SUBJECTS.get(topic, ()))
        judged |= role in ADDED and role == ASSIGNMENT.topics[topic].about
        steps.append(Step(text, expect, given=not judged))
    if all(step.given for step in steps):
        raise ScriptError(0, "the script expects nothing: add a line with '->' or 'holds'")
    return tuple(steps)


def _method_called(line: str, objects: dict[str, Size | None], part: int) -> str | None:
    """Its role, once it is sure that this part, and this kind of object, have it. None if the line calls none."""
    found = re.match(r"\s*(\w+)\.(\w+)\s*\(", line)
    if not found:
        return None
    target, name = found.groups()
    role = ROLES.get(name, name)
    if role not in METHODS:
        advice = did_you_mean(name, [NAMES[each] for each in METHODS])
        raise ValueError(f"assignment.yaml declares no method '{name}'{advice}")
    if (added_in := ASSIGNMENT.part_that_adds(role)) > part:
        raise ValueError(f"part {part} has no '{name}': it is added in part {added_in}")
    if target in (PROGRAM, ROLES[PROGRAM]):
        owner = PROGRAM
    elif target in objects:
        owner = SOLUTION if objects[target] else QUEUE
    else:
        raise ValueError(f"'{target}' is used before it is made")
    if role not in API[owner]:
        raise ValueError(f"'{name}' is not a method of {owner}")
    return role


def _in_roles(line: str) -> str:
    tidy = " ".join(line.split()).removesuffix(";")
    return re.sub(r"\w+(?=\()", lambda name: ROLES.get(name[0], name[0]), tidy)


def _parse_line(line: str, objects: dict[str, Size | None]) -> tuple[str, bool | str | None]:
    def known(name: str) -> str:
        if name not in objects:
            raise ValueError(f"'{name}' is used before it is made")
        return name

    def moves(text: str) -> str:
        return {"true": "T", "false": "F"}.get(text, text.replace(" ", "")) or "-"

    def contents(name: str, text: str, whole: bool) -> str:
        size, cells = objects[known(name)], len(moves(text).strip("-"))
        if size is None or cells > size.cells or (whole and cells < size.cells):
            raise ValueError(f"'{text}' does not fit '{name}'")
        return f"{name} {size.width} {size.height} {moves(text)}"

    if found := re.fullmatch(rf"{_NAME} = new Solution\(([1-9][0-9]?), ?([1-9][0-9]?)\)", line):
        objects[found[1]] = Size(int(found[2]), int(found[3]))
        return f"new {found[1]} {found[2]} {found[3]} -", None
    if found := re.fullmatch(rf"{_NAME} = new Solution\({_NAME}\)", line):
        objects[found[1]] = objects[known(found[2])]
        return f"copy {found[1]} {found[2]}", None
    if found := re.fullmatch(rf"{_NAME} = new ArrayListSolutionQueue\(\)", line):
        objects[found[1]] = None
        return f"queue {found[1]}", None
    if found := re.fullmatch(rf"{_NAME}\.setNext\({_MOVES}\)", line):
        return f"set {known(found[1])} {moves(found[2])}", None
    if found := re.fullmatch(rf"{_NAME}\.enqueue\({_NAME}\)", line):
        return f"enqueue {known(found[1])} {known(found[2])}", None
    if found := re.fullmatch(rf"{_NAME}\.dequeue\(\) -> {_NAME}", line):
        return f"dequeue {known(found[1])}", known(found[2])
    if found := re.fullmatch(rf"{_NAME}\.({_ASKS})\(\) -> (true|false)", line):
        return f"{found[2]} {known(found[1])}", found[3] == "true"
    if found := re.fullmatch(rf"{_NAME}\.equals\({_NAME}\) -> (true|false)", line):
        other = "null" if found[2] == "null" else known(found[2])
        return f"equals {known(found[1])} {other}", found[3] == "true"
    if found := re.fullmatch(rf"{_NAME}\.stillPossible\((true|false)\) -> (true|false)", line):
        return f"stillPossible {known(found[1])} {moves(found[2])}", found[3] == "true"
    if found := re.fullmatch(rf"{_NAME}\.toString\(\) -> {_MOVES}", line):
        return f"shows {contents(found[1], found[2], whole=True)}", None
    if found := re.fullmatch(rf"{_NAME} holds {_MOVES}", line):
        return f"holds {contents(found[1], found[2], whole=False)}", None
    raise ValueError(f"cannot read '{line}'. A line looks like 'a.{NAMES['isReady']}() -> true'")
