"""Everything that the grader does with Python.

The class here is all that the engine sees. It hands each job on to one of the modules beside it.
"""

import marshal
import os
import sys
import sysconfig
from collections.abc import Mapping
from functools import cache
from importlib.util import MAGIC_NUMBER
from pathlib import Path

from grader.languages.language import Workshop, write_declarations
from grader.languages.python.build import build, needed_files
from grader.languages.python.code import statement
from grader.languages.python.pieces import pieces, statements_in
from grader.languages.python.slips import slips
from grader.languages.python.survey import survey
from grader.languages.python.typos import typos
from grader.languages.source_facts import Build, Files, Line, Piece, Slip, Survey, Typo, Watchable
from grader.model.assignment import MAIN, Assignment
from grader.model.calls import Call
from grader.model.rubric import LanguageName
from grader.sandbox.sandbox import Runtime

_PROBE = Path(__file__).with_name("probe")


@cache
def _bytecode_of(path: Path) -> bytes:
    """A .pyc file of one of the probe's modules, so that the probe need not compile it each time it starts."""
    code = compile(path.read_bytes(), f"grader_{path.name}", "exec", optimize=0)
    header = MAGIC_NUMBER.ljust(16, b"\0")
    return header + marshal.dumps(code)


class Python:
    name: LanguageName = "python"
    suffix = ".py"

    def survey(self, files: Files, assignment: Assignment) -> Survey:
        return survey(files, assignment)

    def misfiled(self, survey: Survey) -> dict[str, str]:
        """The classes that are missing, each with the file expected for it.

        Only the program's file name is fixed. The other classes may be in any file.
        """
        missing = {}
        for owner in survey.assignment.classes:
            if owner == survey.assignment.program:
                is_there = owner.python_file in survey.files
            else:
                is_there = owner.name in survey.homes
            if not is_there:
                missing[owner.name] = owner.python_file
        return missing

    def pieces(self, file: str, text: str) -> list[Piece]:
        return pieces(file, text)

    def slips(self, files: Files, assignment: Assignment) -> list[Slip]:
        return slips(files, assignment)

    def typos(self, survey: Survey, all_their_code: list[str], workshop: Workshop) -> list[Typo]:
        return typos(survey.files, self.needed_files(survey), all_their_code)

    def build(self, survey: Survey, directory: str, workshop: Workshop) -> Build:
        return build(survey, workshop.root / directory, workshop.instruments)

    def needed_files(self, survey: Survey) -> list[str]:
        files: set[str] = set()
        for owner in survey.assignment.classes:
            if owner.name in survey.homes:
                files |= needed_files(survey, owner.name)
        return sorted(files)

    def watchable(
        self, survey: Survey, build: Build, directory: str, pieces: Mapping[str, Piece], workshop: Workshop
    ) -> Watchable | None:
        """Python can watch any code as it is."""
        statements: set[Line] = set()
        for piece in pieces.values():
            statements |= statements_in(piece, survey.files[piece.file])
        return Watchable(directory, statements)

    def runtime(self, memory_mb: int) -> Runtime:
        # The interpreter behind any virtual environment, with no installed package in sight.
        interpreter = Path(os.path.realpath(getattr(sys, "_base_executable", sys.executable)))
        standard_library = Path(sysconfig.get_path("stdlib")).resolve()
        files = [interpreter, standard_library, *standard_library.parent.glob("*.so*")]
        return Runtime([str(interpreter), "-I", "-S", "-B", "-X", "utf8"], files, memory_mb)

    def install_probe(self, workshop: Workshop) -> list[str]:
        files = {name: _PROBE / f"{name}.py" for name in ("main", "importer", "values", "steps")}
        if workshop.instruments.python_probe_file:
            files["extra"] = workshop.instruments.python_probe_file
        for name, path in files.items():
            (workshop.root / f"grader_{name}.pyc").write_bytes(_bytecode_of(path))
        write_declarations(workshop)
        return [str(workshop.root / "grader_main.pyc")]

    def code(self, call: Call, survey: Survey) -> str:
        return statement(call, survey)

    def show(self, expression: str) -> str:
        return f"print({expression})  # "

    def command(self, arguments: str, assignment: Assignment) -> str:
        return f"python {assignment.owner_of(MAIN).python_file} {arguments}".strip()
