"""Compiles as much of a folder as can be compiled."""

import re
from pathlib import Path

from grader.languages.base import API, SOLUTION, Build, Files, Survey, quote_line, renamed
from grader.languages.java.compiler import Compiled, Compiler
from grader.languages.java.source import read
from grader.languages.java.survey import GIVEN, api_method

_STAND_INS = {
    "SolutionQueue": "interface SolutionQueue { boolean isEmpty(); void enqueue(Solution s); Solution dequeue(); }",
    "StudentInfo": "class StudentInfo { static void display() { } }",
}
_COUNTED = ("enqueue", "dequeue", "stillPossible", "finish", "solve")
_LIBRARY_CLASS = re.compile(rb"(?:javax?|jdk|sun|com/sun|org/w3c|org/xml)/[\w/]+")


def build(survey: Survey, folder: Path, compiler: Compiler) -> Build:
    result = Build()
    wanted = [name for name in API if name in survey.homes]
    unusable: set[str] = set()

    def attempt(classes: list[str]) -> Compiled:
        sources, origins = _sources(survey, classes, unusable)
        compiled = compiler.compile({**sources, "GraderTally.java": compiler.tally})
        compiled.errors = [(origins.get(file, file), line, text) for file, line, text in compiled.errors]
        return compiled

    whole = attempt(wanted)
    # A slip in a given file, which holds none of the marked work, should not stop the rest.
    unusable = {name for name in GIVEN if any(error[0] == f"{name}.java" for error in whole.errors)}
    if unusable and SOLUTION in wanted:
        before, whole = whole, attempt(wanted)
        result.repaired = _messages(survey.files, before)
    classes = whole.classes
    if whole.errors:
        for name in wanted:
            gave_up = not whole.errors[0][0]  # a limit, not a message: trying again would cost as much
            alone = whole if gave_up or (name == wanted[-1] and not result.errors) else attempt([name])
            classes |= alone.classes
            if alone.errors:
                result.errors[name] = _messages(survey.files, alone)
    for name, code in classes.items():
        (folder / f"{name}.class").write_bytes(code)
    if SOLUTION in classes:
        result.libraries = _libraries(survey.files[survey.homes[SOLUTION]], classes)
    return result


def _sources(survey: Survey, classes: list[str], unusable: set[str]) -> tuple[Files, dict[str, str]]:
    """The files that these classes need, and the name that each had. Stray files are left out."""
    needed: dict[str, None] = {}
    stand_ins = {}
    waiting = list(classes)
    while waiting:
        name = waiting.pop()
        if name in GIVEN and (name in unusable or name not in survey.homes):
            stand_ins[f"{name}.java"] = _STAND_INS[name]
        elif name in survey.homes and survey.homes[name] not in needed:
            needed[survey.homes[name]] = None
            source = read(survey.files[survey.homes[name]])
            waiting += sorted(source.words.difference(source.types).intersection([*survey.homes, *GIVEN]))
    spelling = {theirs: name for name, theirs in survey.spelling.items() if theirs != name}
    packages = {package for file in needed if (package := read(survey.files[file]).package)}
    sources, origins = stand_ins, {}
    for file in needed:
        text = _counted(_unpackaged(renamed(survey.files[file], spelling), packages))
        public = [name for name, declared in read(survey.files[file]).types.items() if declared.public]
        name = f"{spelling.get(public[0], public[0])}.java" if public and file[:-5] not in survey.homes else file
        name = f"{spelling.get(name[:-5], name[:-5])}.java"
        sources[name], origins[name] = text, file
    return sources, origins


def _unpackaged(text: str, packages: set[str]) -> str:
    for package in map(re.escape, packages):
        text = re.sub(rf"\bpackage[ \t]+{package}[ \t]*;|\bimport[ \t]+{package}\.[\w*]+[ \t]*;", "", text)
    return text


def _counted(text: str) -> str:
    """Adds a call to the tally after an opening brace, so that line numbers stay as they were."""
    insertions = []
    for owner, declared in read(text).types.items():
        for name in set(API.get(owner, ())).intersection(_COUNTED):
            method = api_method(declared.methods, name)
            if method and method.body and (name != "solve" or {k for k, _ in method.parameters} == {"int"}):
                arguments = ",".join(each for _, each in method.parameters) if name == "solve" else ""
                insertions.append((method.body, f"GraderTally.{name}({arguments});".encode()))
    code = text.encode(errors="replace")
    for offset, call in sorted(insertions, reverse=True):
        code = code[:offset] + call + code[offset:]
    return code.decode(errors="replace")


def _messages(files: Files, compiled: Compiled) -> str:
    return "\n".join(
        f"{file}:{line}: error: {text}\n    {quote_line(files, file, line)}" if file else f"error: {text}"
        for file, line, text in compiled.errors
    )


def _libraries(text: str, classes: dict[str, bytes]) -> list[str]:
    """Classes that the source names and the compiled code refers to. Either alone gives false alarms."""
    code = b" ".join(code for name, code in classes.items() if name.partition("$")[0] == SOLUTION)
    used = {found.decode().replace("/", ".").rpartition(".") for found in _LIBRARY_CLASS.findall(code)}
    words = read(text).words
    return sorted("".join(name) for name in used if name[0] != "java.lang" and name[2] in words)
