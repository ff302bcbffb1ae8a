"""Compiles as much of a folder as can be compiled."""

import re
from pathlib import Path

from grader.errors import NoMark
from grader.languages.java import repair
from grader.languages.java.compiler import HOOKS, Compiled, Diagnostic, compiler_in, sources_at
from grader.languages.java.inheritance import lineage
from grader.languages.java.jdk import find_jdk
from grader.languages.java.prepare import needed_sources
from grader.languages.java.releases import COMPACT_FILES, is_compact, release_needed
from grader.languages.java.source import read
from grader.languages.language import Workshop
from grader.languages.source_facts import Build, CompileError, Files, Line, Survey, quote_line
from grader.message import say
from grader.model.assignment import Assignment, Method

_MOST_REPAIRS = 40
_LIBRARY_CLASS = re.compile(rb"(?:javax?|jdk|sun|com/sun|org/w3c|org/xml)/[\w/]+")
_FORGOTTEN_IMPORT = re.compile(r"symbol: +(?:class|variable) (?:ArrayList|List|LinkedList|Arrays|Scanner)\b")
_JAVA_UTIL = "import java.util.*;"


def build(survey: Survey, directory: str, workshop: Workshop) -> Build:
    """Compiles, sets aside the first thing that is wrong, and compiles again, until the rest compiles."""
    assignment = survey.assignment
    sources, origins = needed_sources(survey)
    result = Build(sources=_with_missing_classes(sources, assignment))
    for repairs_left in range(_MOST_REPAIRS, -1, -1):
        compiled = compile_sources(result.sources, workshop)
        if not compiled.errors:
            compiled.save_in(workshop.root / directory)
            result.libraries = _libraries(result.sources, compiled.classes, assignment.main_class.name)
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
        methods = _repair(result, error, assignment) if repairs_left else None
        if line not in [earlier.line for earlier in result.errors] or methods is None:
            result.errors.append(CompileError(line, f"error: {error.text}", methods or (), unbalanced))
        if methods is None:
            break
    result.unusable = {owner.name for owner in assignment.classes}
    return result


def compile_folder(sources: Files, workshop: Workshop) -> Compiled:
    return compile_sources(_with_missing_classes(sources, workshop.assignment), workshop)


def compile_sources(sources: Files, workshop: Workshop, *more: Path) -> Compiled:
    """With the exercise's own edits, and those of our files that the code calls."""
    instruments = workshop.instruments
    sources = instruments.edited_java(sources, workshop.assignment)
    ours = sources_at(HOOKS, *instruments.java_files_in_builds, *more)
    # A JDK that is no newer than the pinned release needs no telling, and would refuse a later one.
    release = workshop.java_release
    if release and release >= find_jdk().release:
        release = None
    return compiler_in(workshop.sandbox, workshop.cache).compile(sources | ours, release)


def _with_missing_classes(sources: Files, assignment: Assignment) -> Files:
    """So that the classes that are there compile. A call to one that is not says that it is absent."""
    spares = repair.spare_given_classes(assignment)
    for owner in assignment.replaceable_classes:
        spares[owner.name] = repair.skeleton(owner, repair.ABSENT, assignment)
    declared = {name for text in sources.values() for name in read(text).types}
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


def _repair(result: Build, error: Diagnostic, assignment: Assignment) -> tuple[str, ...] | None:
    """Changes the sources so that this error goes. Returns the methods that are lost, or None if all is lost."""
    sources, file = result.sources, error.file
    if file not in sources:
        return None
    spare = repair.spare_given_classes(assignment).get(file.removesuffix(".java"))
    if spare and sources[file] != spare:
        sources[file] = spare
        return ()
    if _FORGOTTEN_IMPORT.search(error.text) and not sources[file].startswith(_JAVA_UTIL):
        sources[file] = _JAVA_UTIL + sources[file]
        return ()
    if supplied := _supply_missing_methods(sources, error, assignment):
        return supplied
    if repaired := repair.without_method(sources[file], error.line, assignment):
        sources[file], methods = repaired
        return methods
    return _set_file_aside(result, file, assignment)


def _supply_missing_methods(sources: Files, error: Diagnostic, assignment: Assignment) -> tuple[str, ...]:
    """A call to a method that was never written is that method's fault, and not the caller's."""
    for owner in assignment.classes:
        missing = repair.missing_members(sources, owner)
        named = [key for key in missing if _is_about(error, assignment.members[key])]
        if named:
            sources.update(repair.with_methods(sources, owner, dict.fromkeys(named, repair.ABSENT), assignment))
            return tuple(named)
    return ()


def _is_about(error: Diagnostic, method: Method) -> bool:
    if not method.is_constructor:
        return f"method {method.name}(" in error.text and method.owner in error.text
    name, given = method.owner, re.escape(",".join(method.types))
    return bool(re.search(rf"(?s)constructor.* {name}\b.*found: +{given}\b|for {name}\({given}\)", error.text))


def _set_file_aside(result: Build, file: str, assignment: Assignment) -> tuple[str, ...] | None:
    """For a fault outside every method. Without the main class nothing can be graded, but the others can go."""
    classes = {file.removesuffix(".java"), *read(result.sources[file]).types}
    if assignment.main_class.name in classes or classes & result.unusable:
        return None
    del result.sources[file]
    lost = []
    for owner in assignment.classes:
        if owner.name in classes:
            result.sources[f"{owner.name}.java"] = repair.skeleton(owner, repair.BROKEN, assignment)
            result.unusable.add(owner.name)
            lost += [constructor.key for constructor in owner.constructors[:1]]
    return tuple(lost)


def _libraries(sources: Files, classes: dict[str, bytes], class_name: str) -> list[str]:
    """Classes that the source names and the compiled code refers to. Either alone gives false alarms."""
    ancestors = lineage(sources, class_name)
    names = [each.name for each in ancestors]
    words = {word for each in ancestors for word in read(sources[each.file]).words}
    code = b" ".join(code for name, code in classes.items() if name.partition("$")[0] in names)
    libraries = set()
    for found in _LIBRARY_CLASS.findall(code):
        package, _, name = found.decode().replace("/", ".").rpartition(".")
        if package != "java.lang" and name in words:
            libraries.add(f"{package}.{name}")
    return sorted(libraries)
