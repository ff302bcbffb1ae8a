"""Compiles as much of a folder as can be compiled."""

import re
from dataclasses import replace

from grader.errors import NoMark
from grader.languages.base import Build, CompileError, Files, Line, Survey, Workshop, quote_line
from grader.languages.java import repair
from grader.languages.java.compiler import Compiled, Diagnostic, compiler_in
from grader.languages.java.inheritance import lineage
from grader.languages.java.jdk import find_jdk
from grader.languages.java.prepare import counted, needed_sources
from grader.languages.java.releases import COMPACT_FILES, is_compact, release_needed
from grader.languages.java.source import read
from grader.languages.java.stand_ins import with_switches
from grader.message import say
from grader.model.assignment import API, CONSTRUCTOR, COPY, NAMES, PROGRAM, QUEUE, SOLUTION
from grader.sandbox.probe import Setup

_MOST_REPAIRS = 40
_LIBRARY_CLASS = re.compile(rb"(?:javax?|jdk|sun|com/sun|org/w3c|org/xml)/[\w/]+")
_FORGOTTEN_IMPORT = re.compile(r"symbol: +(?:class|variable) (?:ArrayList|List|LinkedList|Arrays|Scanner)\b")
_JAVA_UTIL = "import java.util.*;"


def build(survey: Survey, directory: str, workshop: Workshop) -> Build:
    """Compiles, sets aside the first thing that is wrong, and compiles again, until the rest compiles."""
    sources, origins = needed_sources(survey)
    result = Build(sources=_with_missing_classes(sources))
    for repairs_left in range(_MOST_REPAIRS, -1, -1):
        compiled = _compile(result.sources, workshop)
        if not compiled.errors:
            compiled.save_in(workshop.root / directory)
            result.libraries = _libraries(result.sources, compiled.classes)
            return result
        error = compiled.errors[0]
        line = Line(origins.get(error.file, error.file), error.line)
        for each in compiled.errors:
            refuse_newer_source(each, result.sources, workshop)
        if error.file in result.sources and (text := repair.without_import(result.sources[error.file], error.line)):
            result.sources[error.file] = text  # if the import is used, the next round says so
            continue
        braces = repair.unbalanced_method(result.sources.get(error.file, ""))
        unbalanced = Line(line.file, braces) if braces and braces <= line.number else None
        methods = _repair(result, error) if repairs_left else None
        if line not in [earlier.line for earlier in result.errors] or methods is None:
            result.errors.append(CompileError(line, f"error: {error.text}", methods or (), unbalanced))
        if methods is None:
            break
    result.unusable = set(API)
    return result


def build_for_stand_ins(build: Build, directory: str, workshop: Workshop) -> Setup | None:
    unpinned = replace(workshop, java_release=None)  # the team's code has passed the pin, and ours need not
    sources = with_switches(build.sources)
    compiled = _compile(sources | compiler_in(workshop.sandbox, workshop.cache).support("GraderStandIn"), unpinned)
    if compiled.errors:
        return None
    compiled.save_in(workshop.root / f"{directory}-stand-ins")
    return Setup(f"{directory}-stand-ins")


def compile_folder(sources: Files, workshop: Workshop) -> Compiled:
    return _compile(_with_missing_classes(sources), workshop)


def _compile(sources: Files, workshop: Workshop) -> Compiled:
    compiler = compiler_in(workshop.sandbox, workshop.cache)
    # A JDK that is no newer than the pinned release needs no telling, and would refuse a later one.
    pinned = workshop.java_release
    release = pinned if pinned and pinned < find_jdk().release else None
    return compiler.compile(counted(sources) | compiler.support("GraderTally"), release)


def _with_missing_classes(sources: Files) -> Files:
    """So that the classes that are there compile. A call to one that is not says that it is absent."""
    declared = {name for text in sources.values() for name in read(text).types}
    spares = repair.GIVEN | {QUEUE: repair.skeleton(QUEUE, repair.ABSENT)}
    return {f"{name}.java": text for name, text in spares.items() if name not in declared} | sources


def refuse_newer_source(error: Diagnostic, sources: Files, workshop: Workshop) -> None:
    """Another JDK might compile it, and a mark must not depend on which one is installed."""
    line = quote_line(sources, Line(error.file, error.line))
    needed, jdk = release_needed(line.partition("//")[0], error.text), find_jdk().release
    if is_compact(sources.get(error.file, "")):
        needed = max(needed, COMPACT_FILES)
    if jdk < needed <= (workshop.java_release or needed):
        problem = say("newer-java", line=error.line, file=error.file, needed=needed, jdk=jdk, source=line)
        raise NoMark("newer-java", problem, f"Grade it with JDK {needed} or later.")


def _repair(result: Build, error: Diagnostic) -> tuple[str, ...] | None:
    """Changes the sources so that this error goes. Returns the methods that are lost, or None if all is lost."""
    sources, file = result.sources, error.file
    if file not in sources:
        return None
    name = file.removesuffix(".java")
    if name in repair.GIVEN and sources[file] != repair.GIVEN[name]:
        sources[file] = repair.GIVEN[name]
        return ()
    if _FORGOTTEN_IMPORT.search(error.text) and not sources[file].startswith(_JAVA_UTIL):
        sources[file] = _JAVA_UTIL + sources[file]
        return ()
    if supplied := _supply_missing_methods(sources, error):
        return supplied
    if repaired := repair.without_method(sources[file], error.line):
        sources[file], methods = repaired
        return methods
    return _set_file_aside(result, file)


def _supply_missing_methods(sources: Files, error: Diagnostic) -> tuple[str, ...]:
    """A call to a method that was never written is that method's fault, and not the caller's."""
    for owner in API:
        named = [role for role in repair.missing_roles(sources, owner) if _is_about(error, owner, role)]
        if named:
            sources.update(repair.with_methods(sources, owner, dict.fromkeys(named, repair.ABSENT)))
            return tuple(named)
    return ()


def _is_about(error: Diagnostic, owner: str, role: str) -> bool:
    if role in (CONSTRUCTOR, COPY):
        given = SOLUTION if role == COPY else "int,int"
        return bool(
            re.search(rf"(?s)constructor.* {SOLUTION}\b.*found: +{given}\b|for {SOLUTION}\({given}\)", error.text)
        )
    return bool(re.search(rf"\bmethod {NAMES[role]}\(", error.text)) and owner in error.text


def _set_file_aside(result: Build, file: str) -> tuple[str, ...] | None:
    """For a fault outside every method. Without Solution nothing can be graded, but the other classes can go."""
    classes = {file.removesuffix(".java"), *read(result.sources[file]).types}
    if SOLUTION in classes or classes & result.unusable:
        return None
    del result.sources[file]
    for owner in classes & {QUEUE, PROGRAM}:
        result.sources[f"{owner}.java"] = repair.skeleton(owner, repair.BROKEN)
        result.unusable.add(owner)
    return (QUEUE,) if QUEUE in classes else ()


def _libraries(sources: Files, classes: dict[str, bytes]) -> list[str]:
    """Classes that the source names and the compiled code refers to. Either alone gives false alarms."""
    ancestors = lineage(sources, SOLUTION)
    names = [each.name for each in ancestors]
    words = {word for each in ancestors for word in read(sources[each.file]).words}
    code = b" ".join(code for name, code in classes.items() if name.partition("$")[0] in names)
    libraries = set()
    for found in _LIBRARY_CLASS.findall(code):
        package, _, name = found.decode().replace("/", ".").rpartition(".")
        if package != "java.lang" and name in words:
            libraries.add(f"{package}.{name}")
    return sorted(libraries)
