"""The Python form of the assignment, as docs/python-form.md describes it."""

import marshal
import os
import sys
import sysconfig
from functools import cache
from pathlib import Path

from grader.languages.base import Build, Files, Piece, Slip, Survey, Typo, Workshop
from grader.languages.python.build import build, needed_files
from grader.languages.python.pieces import pieces
from grader.languages.python.slips import slips
from grader.languages.python.survey import survey
from grader.languages.python.typos import typos
from grader.model.added_calls import STATIC, arguments_of
from grader.model.assignment import API, NAMES, PROGRAM, PYTHON_FILES, QUEUE, RENAMED, SOLUTION
from grader.sandbox.probe import Setup
from grader.sandbox.sandbox import Runtime

_VALUES = {"T": "True", "F": "False", "TEXT": '"text"', "OBJECT": "object()", "null": "None"}


class Python:
    suffix = ".py"
    has_quick_list = False

    def survey(self, files: Files) -> Survey:
        return survey(files)

    def misfiled(self, survey: Survey) -> dict[str, str]:
        """Only the program's file name is fixed. The classes may be in any file."""
        missing = {}
        for name, file in PYTHON_FILES.items():
            present = file in survey.files if name == PROGRAM else name in survey.homes
            if not present:
                missing[name] = file
        return missing

    def pieces(self, file: str, text: str) -> list[Piece]:
        return pieces(file, text)

    def slips(self, files: Files) -> list[Slip]:
        return slips(files)

    def typos(self, survey: Survey, all_their_code: list[str], workshop: Workshop) -> list[Typo]:
        return typos(survey.files, self.needed_files(survey), all_their_code)

    def build(self, survey: Survey, directory: str, workshop: Workshop) -> Build:
        return build(survey, workshop.root / directory)

    def build_for_stand_ins(self, build: Build, directory: str, workshop: Workshop) -> Setup | None:
        """The probe wraps the methods as it loads them, so the one build serves."""
        return Setup(directory, [f"standIns {_stand_ins()}"])

    def needed_files(self, survey: Survey) -> list[str]:
        return sorted({file for owner in API if owner in survey.homes for file in needed_files(survey, owner)})

    def runtime(self, memory_mb: int) -> Runtime:
        # The interpreter behind any virtual environment, with no installed package in sight.
        interpreter = Path(os.path.realpath(getattr(sys, "_base_executable", sys.executable)))
        standard_library = Path(sysconfig.get_path("stdlib")).resolve()
        files = [interpreter, standard_library, *standard_library.parent.glob("*.so*")]
        return Runtime([str(interpreter), "-I", "-S", "-B", "-X", "utf8"], files, memory_mb)

    def install_probe(self, workshop: Workshop) -> list[str]:
        for name in ("probe.py", "importer.py"):
            (workshop.root / f"grader_{name}").write_bytes(Path(__file__).with_name(name).read_bytes())
        (workshop.root / "grader_names.py").write_text(f"RENAMED = {RENAMED!r}")
        return [str(workshop.root / "grader_probe.py")]

    def code(self, words: list[str], spelling: dict[str, str]) -> str:
        spelt = NAMES | spelling
        match words:
            case ["new", name, width, height, moves]:
                calls = self.code(["set", name, moves], spelling)
                return f"{name} = {SOLUTION}({width}, {height})\n{calls}".strip()
            case ["set", name, moves]:
                call = f"{name}.{spelt['setNext']}"
                if len(moves) > 3:
                    return f'for move in "{moves}": {call}(move == "T")'
                return "; ".join(f"{call}({_VALUES[move]})" for move in moves.strip("-"))
            case ["copy", name, other]:
                return f"{name} = {SOLUTION}({other})"
            case ["queue", name]:
                return f"{name} = {QUEUE}()"
            case ["solve", _, width, height, _]:
                return f"{spelt['solve']}({width}, {height})"
            case ["call", target, role, *_]:
                call = f"{spelt[role]}({', '.join(repr(value) for _, value in arguments_of(words))})"
                return call if target == STATIC else f"{target}.{call}"
            case ["equals", name, other] if spelling.get("equals", "__eq__") == "__eq__":
                return f"{name} == {_VALUES.get(other, other)}"
            case ["toString", name] if spelling.get("toString", "__str__") == "__str__":
                return f"str({name})"
            case _:
                method, name, *arguments = words
                return f"{name}.{spelt.get(method, method)}({', '.join(_VALUES.get(a, a) for a in arguments)})"

    def show(self, expression: str) -> str:
        return f"print({expression})  # "

    def command(self, arguments: str) -> str:
        return f"python {PYTHON_FILES[PROGRAM]} {arguments}".strip()


@cache
def _stand_ins() -> str:
    """Compiled, as one word of a request."""
    source = Path(__file__).with_name("stand_ins.py").read_text(encoding="utf-8")
    return marshal.dumps(compile(source, "stand-ins", "exec", optimize=2)).hex()
