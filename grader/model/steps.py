"""Steps: the calls that a probe makes, and the readable form that they have in a case's `script`."""

import re
from typing import NamedTuple

from grader.model.size import Size


class Step(NamedTuple):
    text: str
    """What the probe is sent, such as `set a TTF`. The probes list the words."""
    expect: bool | str | None = None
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


def parse_script(lines: list[str], topic: str) -> Trial:
    objects: dict[str, Size | None] = {}
    steps = []
    for index, line in enumerate(lines):
        try:
            text, expect = _parse_line(" ".join(line.split()).removesuffix(";"), objects)
        except ValueError as error:
            raise ScriptError(index, str(error)) from error
        word = text.split()[0]
        judged = expect is not None or word in ("holds", "shows", *_SUBJECTS.get(topic, ()))
        steps.append(Step(text, expect, given=not judged))
    if all(step.given for step in steps):
        raise ScriptError(0, "the script expects nothing: add a line with '->' or 'holds'")
    return tuple(steps)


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
    raise ValueError(f"cannot read '{line}'. A line looks like 'a.isReady() -> true'")
