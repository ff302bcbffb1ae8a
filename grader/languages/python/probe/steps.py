"""Notes each line that a failing call reaches, for the card. GraderSteps.java does the same job for Java.

It runs none of the team's code, not even a __repr__.
"""

import dis
import sys
from collections import deque
from functools import cache
from itertools import islice
from types import CodeType, FrameType
from typing import Any, NamedTuple

LONGEST_VALUE = 90
DEEPEST = 2
BRACKETS: dict[type, str] = {list: "[]", tuple: "()", set: "{}", deque: "[]"}


class Stop(BaseException):
    """The call has used up its budget of steps."""


class Piece(NamedTuple):
    name: str
    file: str
    first: int
    last: int


class Recorder:
    def __init__(self, words: list[str]) -> None:
        """The words are the budget, how many steps to keep, and the names of the pieces of code to watch."""
        self.budget = int(words[0])
        self.last_steps: deque[list[str]] = deque(maxlen=int(words[1]))
        self.pieces = [piece_named(name) for name in words[2:]]
        self.count = 0
        self.ran: dict[str, int] = {}  # the number of the last step at each place
        self.fields_at_first: dict[int, str] = {}
        self.owners: list[object] = []  # they are kept, or a new object could get the id of an old one
        self.last_owner: object = None
        sys.settrace(self.on_a_call)

    def recorded(self) -> list[object]:
        sys.settrace(None)
        before = self.fields_at_first.get(id(self.last_owner), "")
        ran = [list(visit) for visit in self.ran.items()]
        return [self.count, ran, list(self.last_steps), before, fields_of(self.last_owner, 0)]

    def piece_at(self, file: str, line: int) -> Piece | None:
        for piece in self.pieces:
            if piece.file == file and piece.first <= line <= piece.last:
                return piece
        return None

    def on_a_call(self, frame: FrameType, *_: object) -> Any:
        name = frame.f_code.co_name
        if name == "<module>":  # a program may be in no function
            return self.on_a_line if frame.f_globals.get("__name__") == "__main__" else None
        is_a_comprehension = name.startswith("<")
        if is_a_comprehension or not self.piece_at(frame.f_code.co_filename, frame.f_lineno):
            return None
        return self.on_a_line

    def on_a_line(self, frame: FrameType, event: str, _: object) -> Any:
        piece = self.piece_at(frame.f_code.co_filename, frame.f_lineno or 0)
        if event != "line" or piece is None:
            return self.on_a_line
        self.count += 1
        if self.count > self.budget:
            raise Stop
        self.note_the_owner(frame.f_locals.get("self"))
        place = f"{piece.name} {frame.f_lineno}"
        self.ran[place] = self.count
        self.last_steps.append([place, values_in(frame)])
        return self.on_a_line

    def note_the_owner(self, owner: object) -> None:
        if owner is None:
            return
        self.last_owner = owner
        if id(owner) not in self.fields_at_first:
            self.owners.append(owner)
            self.fields_at_first[id(owner)] = fields_of(owner, 0)


def piece_named(name: str) -> Piece:
    """A name is the file in hexadecimal, and its first and last lines."""
    file, first, last = name.split("-")
    return Piece(name, bytes.fromhex(file).decode(), int(first), int(last))


@cache
def names_read_on(code: CodeType, line: int) -> list[str]:
    """`self.size` counts as a name, and `other.size` gives `other`."""
    names: list[str] = []
    previous = ""
    for instruction in dis.get_instructions(code):
        if instruction.positions is None or instruction.positions.lineno != line:
            continue
        loaded = instruction.argval if isinstance(instruction.argval, tuple) else (instruction.argval,)
        if instruction.opname == "LOAD_ATTR" and previous == "self":
            names.append(f"self.{instruction.argval}")
        if instruction.opname.startswith(("LOAD_FAST", "LOAD_NAME", "LOAD_DEREF", "LOAD_CLOSURE")):
            names += loaded
            previous = loaded[-1]
        elif instruction.opname != "COPY":  # as in `self.size += 1`
            previous = ""
    return [name for name in dict.fromkeys(names) if name != "self"]


def values_in(frame: FrameType) -> str:
    variables = dict(frame.f_locals)
    for name, value in own_fields(variables.get("self")).items():
        variables[f"self.{name}"] = value
    values = []
    for name in names_read_on(frame.f_code, frame.f_lineno):
        if name in variables and not callable(variables[name]):
            values.append(f"{name} = {shown(variables[name], 0)}")
    return ", ".join(values)


def own_fields(value: object) -> dict[str, object]:
    if isinstance(value, type | type(sys)):
        return {}
    try:
        return dict(object.__getattribute__(value, "__dict__"))
    except AttributeError:
        return {}


def fields_of(value: object, depth: int) -> str:
    return ", ".join(f"{name} = {shown(field, depth)}" for name, field in own_fields(value).items())


def shown(value: object, depth: int) -> str:
    text = whole(value, depth)
    if len(text) > LONGEST_VALUE:
        return text[:LONGEST_VALUE] + "..."
    return text


def whole(value: Any, depth: int) -> str:
    kind = type(value)
    if kind is int and value.bit_length() > 10 * LONGEST_VALUE:
        return "..."
    if kind is str:
        return repr(value[:LONGEST_VALUE])
    if value is None or kind in (bool, int, float, range):
        return repr(value)
    if depth > DEEPEST:
        return "..."
    if kind is dict:
        pairs = islice(value.items(), LONGEST_VALUE // 4)
        return "{" + ", ".join(f"{shown(key, depth + 1)}: {shown(item, depth + 1)}" for key, item in pairs) + "}"
    if kind in BRACKETS:
        opening, closing = BRACKETS[kind][0], BRACKETS[kind][1]
        return opening + ", ".join(shown(item, depth + 1) for item in islice(value, LONGEST_VALUE // 2)) + closing
    if not own_fields(value):
        return kind.__name__
    inside = fields_of(value, depth + 1) if depth < DEEPEST else "..."
    return f"{kind.__name__}({inside})"
