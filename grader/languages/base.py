"""What the grader needs from a language."""

import difflib
import re
from collections.abc import Collection
from dataclasses import dataclass, field
from pathlib import Path
from typing import Literal, NamedTuple, Protocol

from grader.cache import Cache
from grader.message import Message
from grader.model.assignment import ROLES
from grader.sandbox.probe import Setup
from grader.sandbox.sandbox import Runtime, Sandbox

Files = dict[str, str]
NearMissKind = Literal["classes", "methods", "equals", "solve"]
Symptom = Literal["shared-data", "large-boards", "shallow-copy", "shared-rows"]


class Line(NamedTuple):
    file: str
    number: int


@dataclass(frozen=True)
class NearMiss:
    """A declaration that strays from the handout's. The behaviour is graded regardless."""

    kind: NearMissKind
    method: str | None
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
    """The field that it leaves wrong, and so the methods that it feeds."""
    shows_as: Symptom | None = None
    """Where such code is often harmless: the symptom without which it is not named."""


@dataclass(frozen=True)
class Typo:
    """A slip of the pen that kept a file from compiling, and how its line was read."""

    line: Line
    typed: str
    read: str


@dataclass
class Survey:
    """What a folder declares, found without compiling it. Methods go by their roles."""

    files: Files
    homes: dict[str, str] = field(default_factory=dict)
    """The file that holds each class."""
    lines: dict[str, Line] = field(default_factory=dict)
    """Where each method and constructor begins."""
    spelling: dict[str, str] = field(default_factory=dict)
    """The team's own name for each class and method."""
    written: set[str] = field(default_factory=set)
    unwritten: set[str] = field(default_factory=set)
    """Declared with no body, as the starter leaves them."""
    idle: set[str] = field(default_factory=set)
    """Methods that do nothing, or only return a constant."""
    getters: set[str] = field(default_factory=set)
    """Methods that only return a field."""
    reads_inside: bool = False
    """The program uses members of Solution that the handout does not list."""
    writes_inside: bool = False
    """Some of those may change a board, or make one."""
    near_misses: list[NearMiss] = field(default_factory=list)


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
    errors: list[CompileError] = field(default_factory=list)
    unusable: set[str] = field(default_factory=set)
    """Classes that do not compile even with their faulty methods set aside."""
    libraries: list[str] = field(default_factory=list)
    """What Solution uses from outside the language's core."""
    sources: Files = field(default_factory=dict)
    """What was compiled in the end."""

    @property
    def broken_together(self) -> set[str]:
        """The methods that were set aside along with others for one mistake, such as a field that is not declared."""
        by_mistake: dict[object, set[str]] = {}
        for error in self.errors:
            about_a_name = re.search("cannot find symbol|non-static|private access|cannot assign", error.text)
            by_mistake.setdefault(error.text if about_a_name else error, set()).update(error.methods)
        return {method for methods in by_mistake.values() if len(methods) > 1 for method in methods}


@dataclass(frozen=True)
class Workshop:
    """Where one submission is built."""

    root: Path
    sandbox: Sandbox
    java_release: int | None = None
    cache: Cache | None = None


class Language(Protocol):
    suffix: str
    has_quick_list: bool
    """Its probe can give the team's queue a list whose front is quick to remove."""

    def survey(self, files: Files) -> Survey: ...

    def misfiled(self, survey: Survey) -> dict[str, str]:
        """The required files that are not there, by class."""

    def pieces(self, file: str, text: str) -> list[Piece]:
        """Even of a file that does not compile."""

    def slips(self, files: Files) -> list[Slip]: ...

    def typos(self, survey: Survey, all_their_code: list[str], workshop: Workshop) -> list[Typo]:
        """None in a folder that compiles. The rest of their code shows how the team usually writes a line."""

    def build(self, survey: Survey, directory: str, workshop: Workshop) -> Build: ...

    def build_for_stand_ins(self, build: Build, directory: str, workshop: Workshop) -> Setup | None:
        """What the probe must load, for the methods to be stood in for. None if they cannot be."""

    def needed_files(self, survey: Survey) -> list[str]:
        """Those that the three classes need. Any other is a stray."""

    def runtime(self, memory_mb: int) -> Runtime:
        """Raises NoMark if it is not installed."""

    def install_probe(self, workshop: Workshop) -> list[str]:
        """Puts the probe in the workshop, and returns the runtime's arguments that start it."""

    def code(self, words: list[str], spelling: dict[str, str]) -> str:
        """A probe's step, as the student would write it."""

    def show(self, expression: str) -> str:
        """A line that prints the expression, and ends by opening a comment."""

    def command(self, arguments: str) -> str: ...


def plain(name: str) -> str:
    return name.replace("_", "").lower()


def closest(wanted: str, declared: Collection[str]) -> str | None:
    """The name itself, or the same name in another case or with a slip of the keyboard."""
    if wanted in declared:
        return wanted
    by_plain = {plain(name): name for name in sorted(declared) if not name.startswith("_")}
    close = difflib.get_close_matches(plain(wanted), by_plain, 1, cutoff=0.9)
    return by_plain[close[0]] if close else None


def spelling_of(name: str, declared: Collection[str]) -> str | None:
    """What a team calls the class or method of this name. It may have kept the name from the first handout."""
    return closest(name, declared) or closest(ROLES[name], declared)


def renamed(text: str, names: dict[str, str]) -> str:
    return re.sub(r"\w+", lambda word: names.get(word[0], word[0]), text) if names else text


def quote_line(files: Files, line: Line) -> str:
    lines = files.get(line.file, "").split("\n")
    return lines[line.number - 1].strip()[:200] if 0 < line.number <= len(lines) else ""


def line_at(text: str, offset: int) -> int:
    return text.count("\n", 0, offset) + 1


def users_of(name: str, bodies: dict[str, str], roles: dict[str, str]) -> tuple[str, ...]:
    """The roles that depend on a function: its own if it has one, or else those that reach it through helpers."""
    found, seen, waiting = [], set(), [name]
    while waiting:
        current = waiting.pop(0)
        if current in seen:
            continue
        seen.add(current)
        if current in roles:
            found.append(roles[current])
        else:
            waiting += [caller for caller, body in bodies.items() if current in re.findall(r"\w+", body)]
    return tuple(found)
