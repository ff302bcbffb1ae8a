"""The Python form of the assignment, as docs/python-form.md describes it."""

import os
import sys
import sysconfig
from pathlib import Path

from grader.languages.base import PROGRAM, QUEUE, SOLUTION, Build, Files, Survey
from grader.languages.python import source
from grader.sandbox.sandbox import Runtime, Sandbox

_VALUES = {"T": "True", "F": "False", "TEXT": '"text"', "OBJECT": "object()", "null": "None"}


class Python:
    suffix = ".py"
    required = {SOLUTION: "solution.py", QUEUE: "array_list_solution_queue.py", PROGRAM: "lights_out.py"}

    def survey(self, files: Files) -> Survey:
        return source.survey(files)

    def misfiled(self, survey: Survey) -> list[str]:
        """Only the program's file name is fixed. The classes may be in any file."""
        found = {*survey.homes.keys() - {PROGRAM}, *([PROGRAM] if "lights_out.py" in survey.files else [])}
        return [file for owner, file in self.required.items() if owner not in found]

    def build(self, survey: Survey, folder: Path, sandbox: Sandbox) -> Build:
        return source.build(survey, folder)

    def runtime(self, memory_mb: int) -> Runtime:
        # The interpreter behind any virtual environment, with no installed package in sight.
        interpreter = Path(os.path.realpath(getattr(sys, "_base_executable", sys.executable)))
        standard_library = Path(sysconfig.get_path("stdlib")).resolve()
        files = [interpreter, standard_library, *standard_library.parent.glob("*.so*")]
        return Runtime([str(interpreter), "-I", "-S", "-B", "-X", "utf8"], files, memory_mb)

    def install_probe(self, folder: Path, sandbox: Sandbox) -> list[str]:
        (folder / "grader_probe.py").write_bytes(Path(__file__).with_name("probe.py").read_bytes())
        return [str(folder / "grader_probe.py")]

    def code(self, words: list[str], spelling: dict[str, str]) -> str:
        match words:
            case ["new", name, width, height, moves]:
                calls = self.code(["set", name, moves], spelling)
                return f"{name} = Solution({width}, {height})\n{calls}".strip()
            case ["set", name, moves]:
                call = f"{name}.{spelling.get('setNext', 'setNext')}"
                if len(moves) > 3:
                    return f'for c in "{moves}": {call}(c == "T")'
                return "; ".join(f"{call}({_VALUES[move]})" for move in moves.strip("-"))
            case ["copy", name, other]:
                return f"{name} = Solution({other})"
            case ["queue", name]:
                return f"{name} = ArrayListSolutionQueue()"
            case ["solve", _, width, height, _]:
                return f"solve({width}, {height})"
            case ["equals", name, other] if spelling.get("equals", "__eq__") == "__eq__":
                return f"{name} == {_VALUES.get(other, other)}"
            case ["toString", name] if spelling.get("toString", "__str__") == "__str__":
                return f"str({name})"
            case _:
                method, name, *arguments = words
                return f"{name}.{spelling.get(method, method)}({', '.join(_VALUES.get(a, a) for a in arguments)})"

    def show(self, expression: str, remark: str) -> str:
        return f"print({expression})  # {remark}"

    def command(self, arguments: str) -> str:
        return f"python lights_out.py {arguments}".strip()
