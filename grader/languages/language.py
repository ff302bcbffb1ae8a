"""What the grader needs from a programming language."""

from collections.abc import Mapping
from dataclasses import dataclass
from pathlib import Path
from typing import Protocol

from grader.cache import Cache
from grader.languages.instruments import Instruments
from grader.languages.source_facts import Build, Files, Piece, Slip, Survey, Typo, Watchable
from grader.model.assignment import Assignment
from grader.model.calls import Call
from grader.model.rubric import LanguageName
from grader.sandbox.sandbox import Runtime, Sandbox
from grader.text import squeeze


@dataclass(frozen=True)
class Workshop:
    """Where one submission is built, and with what."""

    root: Path
    sandbox: Sandbox
    assignment: Assignment
    instruments: Instruments
    java_release: int | None = None
    cache: Cache | None = None


class Language(Protocol):
    """Java and Python each provide all of this."""

    name: LanguageName
    suffix: str

    def survey(self, files: Files, assignment: Assignment) -> Survey:
        """Finds the classes and methods that a folder declares, without compiling it."""

    def misfiled(self, survey: Survey) -> dict[str, str]:
        """The required files that are not there, by the name of their class."""

    def needed_files(self, survey: Survey) -> list[str]:
        """The files that the assignment's classes need. Any other is a stray."""

    def pieces(self, file: str, text: str) -> list[Piece]:
        """Cuts a file into its methods and fields, even if it does not compile."""

    def slips(self, files: Files, assignment: Assignment) -> list[Slip]:
        """Finds classic first-year mistakes in the text."""

    def typos(self, survey: Survey, all_their_code: list[str], workshop: Workshop) -> list[Typo]:
        """The typos that keep a folder from compiling. `all_their_code` shows how the team usually writes a line."""

    def build(self, survey: Survey, directory: str, workshop: Workshop) -> Build:
        """Compiles as much of a folder as it can, into this directory of the workshop."""

    def watchable(
        self, survey: Survey, build: Build, directory: str, pieces: Mapping[str, Piece], workshop: Workshop
    ) -> Watchable | None:
        """Gets a build ready to have these pieces recorded, each under its name. None if that cannot be done."""

    def runtime(self, memory_mb: int) -> Runtime:
        """How to start the JVM or the interpreter. Raises NoMark if it is not installed."""

    def install_probe(self, workshop: Workshop) -> list[str]:
        """Puts the probe in the workshop, and returns the runtime's arguments that start it."""

    def code(self, call: Call, survey: Survey) -> str:
        """The call as this team would write it."""

    def show(self, expression: str) -> str:
        """A line that prints the expression, and ends by opening a comment."""

    def command(self, arguments: str, assignment: Assignment) -> str:
        """What a student types to run the program."""


def write_declarations(workshop: Workshop) -> None:
    """Tells the probe what each key means. It has one line for each class, and one for each method."""
    assignment = workshop.assignment
    lines = []
    for owner in (*assignment.classes, *assignment.given):
        kind = "class" if owner in assignment.classes else "given"
        lines.append(f"{kind} {owner.key} {owner.name}")
        if owner.is_interface:
            continue
        for member in owner.members:
            returns = squeeze(member.returns) or "new"  # a constructor has no return type
            if member.is_a_property and member.parameters:
                returns = "property"
            types = [_for_the_probe(parameter.type, assignment) for parameter in member.parameters]
            lines.append(" ".join(["member", member.key, member.name, owner.name, returns, *types]))
    (workshop.root / "grader_declarations.txt").write_text("\n".join(lines), encoding="utf-8")


def _for_the_probe(type_name: str, assignment: Assignment) -> str:
    """One word. In Java it has no wildcard, and `int...` is `int[]`."""
    if assignment.is_for_python:
        return squeeze(type_name)
    return squeeze(assignment.type_of(type_name).in_java())
