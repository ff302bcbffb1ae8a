"""Compiles as much of a folder as can be compiled, so that one faulty method does not cost the marks of the rest."""

import re
from functools import cache
from pathlib import Path

from grader.errors import NoMark
from grader.languages.java import repair
from grader.languages.java.code import JAVA_UTIL
from grader.languages.java.compiler import HOOKS, Compiled, Diagnostic, compiler_in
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
# How a class file refers to a class of the JDK, such as java/util/ArrayList.
_LIBRARY_CLASS = re.compile(rb"(?:javax?|jdk|sun|com/sun|org/w3c|org/xml)/[\w/]+")
# From the compiler's "cannot find symbol", such as "symbol:   class ArrayList".
_FORGOTTEN_IMPORT = re.compile(
    rf"symbol: +(?:class|variable) (?:{JAVA_UTIL.pattern}|Arrays|Collections|Objects|NoSuchElementException)\b"
)
_JAVA_UTIL = "import java.util.*;"


def build(survey: Survey, directory: str, workshop: Workshop) -> Build:
    """Compiles, sets aside the first thing that is wrong, and compiles again, until the rest compiles."""
    assignment = survey.assignment
    prepared = needed_sources(survey)
    result = Build(sources=_with_missing_classes(prepared.sources, assignment))
    for repairs_left in range(_MOST_REPAIRS, -1, -1):
        compiled = compile_sources(result.sources, workshop)
        if not compiled.errors:
            compiled.save_in(workshop.root / directory)
            result.libraries = _libraries(result.sources, compiled.classes, assignment.main_class.name)
            return result
        for error in compiled.errors:
            refuse_newer_source(error, result.sources, workshop)
        error = compiled.errors[0]
        if _drop_faulty_import(result.sources, error):
            continue  # if the import is used, the next round says so
        line = Line(prepared.old_names.get(error.file, error.file), error.line)
        unbalanced = _unbalanced_method_above(line, result.sources.get(error.file, ""))
        lost_methods = _repair(result, error, assignment) if repairs_left else None
        if lost_methods is None:
            result.errors.append(CompileError(line, f"error: {error.text}", (), unbalanced))
            break
        if line not in [earlier.line for earlier in result.errors]:
            result.errors.append(CompileError(line, f"error: {error.text}", lost_methods, unbalanced))
    result.unusable = {owner.name for owner in assignment.classes}
    return result


def _drop_faulty_import(sources: Files, error: Diagnostic) -> bool:
    """Blanks the import that the error is about. Returns whether there was one."""
    if error.file not in sources:
        return False
    text = repair.without_import(sources[error.file], error.line)
    if not text:
        return False
    sources[error.file] = text
    return True


def _unbalanced_method_above(error_line: Line, text: str) -> Line | None:
    number = repair.unbalanced_method(text)
    if number and number <= error_line.number:
        return Line(error_line.file, number)
    return None


def compile_folder(sources: Files, workshop: Workshop) -> Compiled:
    """Compiles the sources once, with a skeleton for each class that they lack."""
    return compile_sources(_with_missing_classes(sources, workshop.assignment), workshop)


def compile_sources(sources: Files, workshop: Workshop, *more: Path) -> Compiled:
    """Compiles the sources with the exercise's own edits, and with those of our files that the code calls."""
    instruments = workshop.instruments
    sources = instruments.edited_java(sources, workshop.assignment)
    ours = {path.name: _declarations_in(path) for path in (HOOKS, *instruments.java_files_in_builds, *more)}
    # A JDK that is no newer than the pinned release needs no telling, and would refuse a later one.
    release = workshop.java_release
    if release and release >= find_jdk().release:
        release = None
    return compiler_in(workshop.sandbox, workshop.cache).compile(sources | ours, release)


@cache
def _declarations_in(path: Path) -> str:
    """One of our files with its methods emptied, which compiles much sooner. What runs is the probe's own copy."""
    text = path.read_text(encoding="utf-8")
    bodies = []
    for declared in read(text).types.values():
        bodies += [method.body for method in declared.methods if method.body]
    code = bytearray(text.encode())
    for body in sorted(bodies, key=lambda body: body.start_byte, reverse=True):
        code[body.start_byte : body.end_byte] = b"{ throw null; }"
    return code.decode()


def _with_missing_classes(sources: Files, assignment: Assignment) -> Files:
    """Adds a skeleton for each missing class, so that the others compile. A call to it says that it is absent."""
    spares = repair.spare_given_classes(assignment)
    for owner in assignment.replaceable_classes:
        spares[owner.name] = repair.skeleton(owner, repair.ABSENT, assignment)
    declared: set[str] = set()
    for text in sources.values():
        declared.update(read(text).types)
    added = {f"{name}.java": text for name, text in spares.items() if name not in declared}
    return added | sources


def refuse_newer_source(error: Diagnostic, sources: Files, workshop: Workshop) -> None:
    """Raises NoMark if a newer JDK might not give this error. A mark must not depend on which one is installed."""
    line = quote_line(sources, Line(error.file, error.line))
    code = line.partition("//")[0]
    needed = release_needed(code, error.text)
    installed = find_jdk().release
    if is_compact(sources.get(error.file, "")):
        needed = max(needed, COMPACT_FILES)
    if needed <= installed:
        return
    if workshop.java_release and needed > workshop.java_release:
        return  # the course's own release would refuse it too
    problem = say("newer-java", line=error.line, file=error.file, needed=needed, jdk=installed, source=line)
    raise NoMark("newer-java", problem, f"Grade it with JDK {needed} or later.")


def _repair(result: Build, error: Diagnostic, assignment: Assignment) -> tuple[str, ...] | None:
    """Changes the sources so that this error goes. Returns the methods that are lost, or None if all is lost."""
    sources = result.sources
    file = error.file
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
    if set_aside := repair.without_method(sources[file], error.line, assignment):
        sources[file] = set_aside.remaining_text
        return set_aside.lost_methods
    return _set_file_aside(result, file, assignment)


def _supply_missing_methods(sources: Files, error: Diagnostic, assignment: Assignment) -> tuple[str, ...]:
    """A call to a method that was never written is that method's fault, and not the caller's."""
    for owner in assignment.classes:
        missing = repair.missing_members(sources, owner, assignment)
        named = [key for key in missing if _is_about(error, assignment.members[key])]
        if named:
            sources.update(repair.with_methods(sources, owner, dict.fromkeys(named, repair.ABSENT), assignment))
            return tuple(named)
    return ()


def _is_about(error: Diagnostic, method: Method) -> bool:
    """Is the error about a call to this method or constructor?"""
    if not method.is_constructor:
        return f"method {method.name}(" in error.text and method.owner in error.text
    types = re.escape(",".join(method.types))
    # "constructor Stack in class Stack cannot be applied to given types; ... found: int,int"
    does_not_fit = rf"constructor.* {method.owner}\b.*found: +{types}\b"
    # "no suitable constructor found for Stack(int,int)"
    none_suitable = rf"for {method.owner}\({types}\)"
    return bool(re.search(f"{does_not_fit}|{none_suitable}", error.text, re.DOTALL))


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
            if owner.constructors:
                lost.append(owner.constructors[0].key)
    return tuple(lost)


def _libraries(sources: Files, classes: dict[str, bytes], class_name: str) -> list[str]:
    """The JDK's classes that a class uses, such as java.util.ArrayList.

    One counts only if the source names it and the compiled code refers to it. Either alone gives false alarms.
    """
    own_classes = set()
    words: set[str] = set()
    for ancestor in lineage(sources, class_name):
        own_classes.add(ancestor.name)
        words.update(read(sources[ancestor.file]).words)
    # An inner class is compiled to a name such as Outer$Inner.
    bytecode = b" ".join(code for name, code in classes.items() if name.partition("$")[0] in own_classes)
    libraries = set()
    for found in _LIBRARY_CLASS.findall(bytecode):
        package, _, name = found.decode().replace("/", ".").rpartition(".")
        if package != "java.lang" and name in words:
            libraries.add(f"{package}.{name}")
    return sorted(libraries)
