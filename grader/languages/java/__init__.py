"""Everything that the grader does with Java. The class below is the way in, and `Language` describes its methods."""

from collections.abc import Mapping

from grader.languages.java.build import build
from grader.languages.java.code import statement
from grader.languages.java.compiler import compiler_in
from grader.languages.java.jdk import find_jdk
from grader.languages.java.pieces import pieces
from grader.languages.java.prepare import needed_files
from grader.languages.java.slips import slips
from grader.languages.java.steps import watchable
from grader.languages.java.survey import survey
from grader.languages.java.typos import typos
from grader.languages.language import Workshop, write_declarations
from grader.languages.source_facts import Build, Files, Piece, Slip, Survey, Typo, Watchable
from grader.model.assignment import MAIN, Assignment
from grader.model.calls import Call
from grader.model.rubric import LanguageName
from grader.sandbox.sandbox import Runtime


class Java:
    name: LanguageName = "java"
    suffix = ".java"

    def survey(self, files: Files, assignment: Assignment) -> Survey:
        return survey(files, assignment)

    def misfiled(self, survey: Survey) -> dict[str, str]:
        missing = {}
        for owner in (*survey.assignment.classes, *survey.assignment.given):
            if f"{owner.name}.java" not in survey.files:
                missing[owner.name] = f"{owner.name}.java"
        return missing

    def needed_files(self, survey: Survey) -> list[str]:
        return needed_files(survey)

    def pieces(self, file: str, text: str) -> list[Piece]:
        return pieces(file, text)

    def slips(self, files: Files, assignment: Assignment) -> list[Slip]:
        return slips(files, assignment)

    def typos(self, survey: Survey, all_their_code: list[str], workshop: Workshop) -> list[Typo]:
        return typos(survey, all_their_code, workshop)

    def build(self, survey: Survey, directory: str, workshop: Workshop) -> Build:
        return build(survey, directory, workshop)

    def watchable(
        self, survey: Survey, build: Build, directory: str, pieces: Mapping[str, Piece], workshop: Workshop
    ) -> Watchable | None:
        return watchable(build, directory, pieces, workshop)

    def runtime(self, memory_mb: int) -> Runtime:
        return find_jdk().runtime(memory_mb)

    def install_probe(self, workshop: Workshop) -> list[str]:
        compiler = compiler_in(workshop.sandbox, workshop.cache)
        compiler.probe(workshop.instruments.java_probe_files).save_in(workshop.root)
        write_declarations(workshop)
        return ["-cp", str(workshop.root), "GraderProbe"]

    def code(self, call: Call, survey: Survey) -> str:
        return statement(call, survey)

    def show(self, expression: str) -> str:
        return f"System.out.println({expression.rstrip(';')});  // "

    def command(self, arguments: str, assignment: Assignment) -> str:
        return f"java {assignment.owner_of(MAIN).name} {arguments}".strip()
