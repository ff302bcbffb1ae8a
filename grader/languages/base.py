"""What the grader needs from a language, and the assignment's API that both share."""

import difflib
import re
from collections.abc import Collection
from dataclasses import dataclass, field
from pathlib import Path
from typing import Literal, Protocol

from grader.sandbox.sandbox import Runtime, Sandbox

SOLUTION, QUEUE, PROGRAM = "Solution", "ArrayListSolutionQueue", "LightsOut"
API = {
    SOLUTION: ("setNext", "isReady", "isSuccessful", "equals", "toString", "stillPossible", "finish"),
    QUEUE: ("isEmpty", "enqueue", "dequeue"),
    PROGRAM: ("solve", "main"),
}
COPY = "the copy constructor"
Slip = Literal["classes", "methods", "equals", "solve"]
Files = dict[str, str]


@dataclass
class Survey:
    """What a folder declares, found without compiling it."""

    files: Files
    homes: dict[str, str] = field(default_factory=dict)
    """The file that holds each class."""
    written: set[str] = field(default_factory=set)
    """The API's methods that have a body, and Solution if its constructor has one."""
    unwritten: set[str] = field(default_factory=set)
    """Those that are declared with no body, as the starter leaves them, and COPY likewise."""
    spelling: dict[str, str] = field(default_factory=dict)
    """The team's own name for each of the API's methods."""
    slips: list[tuple[Slip, str, str]] = field(default_factory=list)
    """Near misses, as (kind, class or method, what is wrong). The behaviour is graded regardless."""


@dataclass
class Build:
    errors: dict[str, str] = field(default_factory=dict)
    """The compiler's messages, for each class that cannot be run."""
    repaired: str = ""
    """Its messages for a given file that we replaced, so that the rest could run."""
    libraries: list[str] = field(default_factory=list)
    """What Solution uses from outside the language's core."""


class Language(Protocol):
    suffix: str

    def survey(self, files: Files) -> Survey: ...

    def misfiled(self, survey: Survey) -> list[str]:
        """The required files that are not there."""

    def build(self, survey: Survey, folder: Path, sandbox: Sandbox) -> Build: ...

    def runtime(self, memory_mb: int) -> Runtime:
        """Raises NoMark if it is not installed."""

    def install_probe(self, folder: Path, sandbox: Sandbox) -> list[str]:
        """Puts the probe in the folder, and returns the runtime's arguments that start it."""

    def code(self, words: list[str], spelling: dict[str, str]) -> str:
        """A probe's step, as the student would write it."""

    def show(self, expression: str, remark: str) -> str:
        """A line that prints the expression."""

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


def renamed(text: str, names: dict[str, str]) -> str:
    return re.sub(r"\w+", lambda word: names.get(word[0], word[0]), text) if names else text


def quote_line(files: Files, name: str, line: int) -> str:
    lines = files.get(name, "").split("\n")
    return lines[line - 1].strip()[:200] if 0 < line <= len(lines) else ""
