"""Java, the language that the course hands in."""

import json

from grader.languages.base import Build, Files, Piece, Slip, Survey, Typo, Workshop
from grader.languages.java.build import build, build_for_stand_ins
from grader.languages.java.compiler import compiler_in
from grader.languages.java.jdk import find_jdk
from grader.languages.java.pieces import pieces
from grader.languages.java.prepare import needed_files
from grader.languages.java.slips import slips
from grader.languages.java.survey import survey
from grader.languages.java.typos import typos
from grader.model.added_calls import STATIC, Value, arguments_of
from grader.model.assignment import API, ASSIGNMENT, INTERFACE, NAMES, PROGRAM, QUEUE, RENAMED, SOLUTION
from grader.sandbox.probe import Setup
from grader.sandbox.sandbox import Runtime

_VALUES = {"T": "true", "F": "false", "TEXT": '"text"', "OBJECT": "new Object()"}


class Java:
    suffix = ".java"
    has_quick_list = True

    def survey(self, files: Files) -> Survey:
        return survey(files)

    def misfiled(self, survey: Survey) -> dict[str, str]:
        return {name: f"{name}.java" for name in (*API, *ASSIGNMENT.given) if f"{name}.java" not in survey.files}

    def pieces(self, file: str, text: str) -> list[Piece]:
        return pieces(file, text)

    def slips(self, files: Files) -> list[Slip]:
        return slips(files)

    def typos(self, survey: Survey, all_their_code: list[str], workshop: Workshop) -> list[Typo]:
        return typos(survey, all_their_code, workshop)

    def build(self, survey: Survey, directory: str, workshop: Workshop) -> Build:
        return build(survey, directory, workshop)

    def build_for_stand_ins(self, build: Build, directory: str, workshop: Workshop) -> Setup | None:
        return build_for_stand_ins(build, directory, workshop)

    def needed_files(self, survey: Survey) -> list[str]:
        return needed_files(survey)

    def runtime(self, memory_mb: int) -> Runtime:
        return find_jdk().runtime(memory_mb)

    def install_probe(self, workshop: Workshop) -> list[str]:
        compiler_in(workshop.sandbox, workshop.cache).probe.save_in(workshop.root)
        names = [f"-D{role}={name}" for role, name in RENAMED.items()]
        return [*names, "-cp", str(workshop.root), "GraderProbe"]

    def code(self, words: list[str], spelling: dict[str, str]) -> str:
        spelling = NAMES | spelling
        match words:
            case ["new", name, width, height, moves]:
                calls = self.code(["set", name, moves], spelling)
                return f"{SOLUTION} {name} = new {SOLUTION}({width}, {height});\n{calls}".strip()
            case ["set", name, moves]:
                call = f"{name}.{spelling['setNext']}"
                if len(moves) > 3:
                    return f"for (char move : \"{moves}\".toCharArray()) {call}(move == 'T');"
                return "  ".join(f"{call}({_VALUES[move]});" for move in moves.strip("-"))
            case ["copy", name, other]:
                return f"{SOLUTION} {name} = new {SOLUTION}({other});"
            case ["queue", name]:
                return f"{INTERFACE} {name} = new {QUEUE}();"
            case ["solve", _, width, height, _]:
                return f"{PROGRAM}.{spelling['solve']}({width}, {height});"
            case ["call", target, role, *_]:
                literals = ", ".join(_literal(kind, value) for kind, value in arguments_of(words))
                return f"{PROGRAM if target == STATIC else target}.{spelling[role]}({literals});"
            case _:
                method, name, *arguments = words
                return f"{name}.{spelling.get(method, method)}({', '.join(_VALUES.get(a, a) for a in arguments)});"

    def show(self, expression: str) -> str:
        return f"System.out.println({expression.rstrip(';')});  // "

    def command(self, arguments: str) -> str:
        return f"java {PROGRAM} {arguments}".strip()


def _literal(kind: str, value: Value) -> str:
    text = json.dumps(value)
    if kind == "char":
        return "'" + text[1:-1].replace("'", "\\'") + "'"
    return f"{text}L" if kind == "long" else text
