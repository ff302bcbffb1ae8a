"""The types that hold what the grader learns of a team's source, and small helpers for names and lines.

They are the same for both languages.
"""

import difflib
import re
from collections.abc import Collection
from dataclasses import dataclass, field
from typing import NamedTuple

from grader.message import Message
from grader.model.assignment import MAIN, Assignment, Method
from grader.model.record import Sign

Files = dict[str, str]
"""The text of each file, by its name."""

_LONGEST_QUOTE = 200
_ERROR_ABOUT_A_NAME = re.compile("cannot find symbol|non-static|private access|cannot assign")


class Line(NamedTuple):
    file: str
    number: int


@dataclass(frozen=True)
class NearMiss:
    """A declaration that strays from the handout's. The behaviour is graded regardless."""

    method: str | None
    """None if it is the class itself."""
    line: Line
    message: Message


@dataclass(frozen=True)
class Piece:
    """A method, a constructor, a field's declaration, or statements outside every function."""

    names: frozenset[str]
    """What other code calls it. One declaration may make several fields."""
    file: str
    first: int
    last: int
    is_field: bool = False

    def holds(self, line: Line) -> bool:
        return line.file == self.file and self.first <= line.number <= self.last


@dataclass(frozen=True)
class Slip:
    """A classic first-year mistake, seen in the text. It may explain a loss, and never causes one."""

    line: Line
    message: Message
    spoils: str | None = None
    """The field that it leaves with a wrong value. It can explain a loss in any method that uses the field."""
    shows_as: Sign | None = None
    """For code that is often harmless: the slip is mentioned only if the tests showed this sign."""


@dataclass(frozen=True)
class Typo:
    """A slip of the pen that kept a file from compiling, and how its line was read."""

    line: Line
    typed: str
    read: str


@dataclass
class Survey:
    """What a folder declares, found without compiling it. Methods go by their keys, and classes by their names."""

    files: Files
    assignment: Assignment
    homes: dict[str, str] = field(default_factory=dict)
    """The file that holds each class."""
    lines: dict[str, Line] = field(default_factory=dict)
    """Where each class, method and constructor begins."""
    spelling: dict[str, str] = field(default_factory=dict)
    """The team's own name for each class and method."""
    written: set[str] = field(default_factory=set)
    unwritten: set[str] = field(default_factory=set)
    """Declared with no body, as the starter leaves them."""
    placeholders: set[str] = field(default_factory=set)
    """Methods that look as the starter left them, and are judged all the same, since that may be all they need."""
    idle: set[str] = field(default_factory=set)
    """Methods that do nothing, or only return a constant."""
    getters: set[str] = field(default_factory=set)
    """Methods that only return a field."""
    near_misses: list[NearMiss] = field(default_factory=list)

    def has_class(self, key: str) -> bool:
        return self.assignment.names[key] in self.homes

    def last_above(self, keys: list[str], line: Line) -> str | None:
        """Of these members, the one that begins nearest above the line."""
        above = []
        for key in keys:
            start = self.lines.get(key)
            if start and start.file == line.file and start.number <= line.number:
                above.append(key)
        return max(above, key=lambda key: self.lines[key], default=None)

    def namesake_at(self, key: str, line: Line) -> str:
        """Two classes may each have a toString. This gives the one that the line is in."""
        methods = self.assignment.methods
        if key not in methods:
            return key
        namesakes = [other for other in methods if methods[other].name == methods[key].name]
        return self.last_above(namesakes, line) or key

    def shows_an_attempt(self, methods: set[str]) -> bool:
        """Is there more in these than the few lines that a team may fill in without starting on the work?"""
        if not self.assignment.has_parts:
            if methods:
                return True
            # A program or a dataclass may need no function at all.
            needs_no_function = self.assignment.program is not None or not self.assignment.main_class.is_static
            return needs_no_function and not self.unwritten
        for key in methods:
            member = self.assignment.members[key]
            if key == MAIN or member.is_copy_constructor:
                continue
            if member.is_constructor and not member.parameters:
                continue
            return True
        return False


@dataclass(frozen=True)
class CompileError:
    line: Line
    text: str
    methods: tuple[str, ...] = ()
    """The methods that were set aside because of it."""
    unbalanced: Line | None = None
    """The start of a method whose braces do not pair up. The compiler notices that only further down."""


@dataclass
class Build:
    """What came of compiling a folder."""

    errors: list[CompileError] = field(default_factory=list)
    unusable: set[str] = field(default_factory=set)
    """Classes that do not compile even with their faulty methods set aside."""
    libraries: list[str] = field(default_factory=list)
    """What the main class uses from outside the language's core."""
    sources: Files = field(default_factory=dict)
    """What was compiled in the end."""

    @property
    def broken_together(self) -> set[str]:
        """The methods that were set aside along with others for one mistake, such as a field that is not declared."""
        methods_by_mistake: dict[str | CompileError, set[str]] = {}
        for error in self.errors:
            # The same complaint about a name is one mistake, on however many lines it comes.
            mistake = error.text if _ERROR_ABOUT_A_NAME.search(error.text) else error
            methods_by_mistake.setdefault(mistake, set()).update(error.methods)
        together: set[str] = set()
        for methods in methods_by_mistake.values():
            if len(methods) > 1:
                together.update(methods)
        return together


class Watchable(NamedTuple):
    """A build in which the probe can record the steps of some methods."""

    directory: str
    statements: set[Line]
    """Where each of their statements begins."""


PYTHONS_OWN_NAMES = {"init": "constructor", "eq": "equals", "str": "toString", "repr": "toString"}
"""What a handout calls Python's special methods, such as __eq__. The keys are comparable names."""


def comparable_name(name: str) -> str:
    """The form in which names are compared: get_size and getSize both give getsize."""
    return name.replace("_", "").lower()


def closest(wanted: str, declared: Collection[str]) -> str | None:
    """The name itself, or the same name in another case or with a slip of the keyboard."""
    if wanted in declared:
        return wanted
    by_plain = {comparable_name(name): name for name in sorted(declared) if not name.startswith("_")}
    close = difflib.get_close_matches(comparable_name(wanted), by_plain, 1, cutoff=0.9)
    if not close:
        return None
    return by_plain[close[0]]


def spelling_of(name: str, key: str, declared: Collection[str]) -> str | None:
    """What a team calls a class or a method. It may have kept the key, which was the name in an earlier term."""
    return closest(name, declared) or closest(key, declared)


def renamed(text: str, names: dict[str, str]) -> str:
    """The text with each of these old names changed to its new one."""
    if not names:
        return text
    return re.sub(r"\w+", lambda word: names.get(word[0], word[0]), text)


def line_text(files: Files, line: Line) -> str:
    return files[line.file].split("\n")[line.number - 1]


def with_line(files: Files, line: Line, text: str) -> Files:
    """A copy of the files, with this text in place of the line."""
    lines = files[line.file].split("\n")
    lines[line.number - 1] = text
    return files | {line.file: "\n".join(lines)}


def quote_line(files: Files, line: Line) -> str:
    """The line's text, for a message. Empty if there is no such line."""
    lines = files.get(line.file, "").split("\n")
    if not 0 < line.number <= len(lines):
        return ""
    return lines[line.number - 1].strip()[:_LONGEST_QUOTE]


def line_at(text: str, offset: int) -> int:
    return text.count("\n", 0, offset) + 1


def users_of(name: str, bodies: dict[str, str], keys: dict[str, str]) -> tuple[str, ...]:
    """The keys of the methods that depend on a function: its own, or else those that reach it through helpers.

    `bodies` has the text of every function, and `keys` the key of each that the handout asks for. Both go by name.
    """
    found = []
    seen = set()
    waiting = [name]
    while waiting:
        current = waiting.pop(0)
        if current in seen:
            continue
        seen.add(current)
        if current in keys:
            found.append(keys[current])
        else:
            waiting += [caller for caller, body in bodies.items() if current in re.findall(r"\w+", body)]
    return tuple(found)


def spelling_of_method(wanted: Method, declared: Collection[str], assignment: Assignment) -> str | None:
    """The name of another of the assignment's methods is no misspelling of this one, however near it is."""
    others = {method.name for method in assignment.methods.values()} - {wanted.name}
    return spelling_of(wanted.name, wanted.key, set(declared) - others)
