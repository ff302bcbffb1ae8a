"""Picks out the team's own code behind each cause, and the lines in it that are known to be at fault."""

import re

from grader.judge.check import Work
from grader.judge.exercise import Failure
from grader.languages.language import Language
from grader.languages.outline import Outline
from grader.languages.parts import Built
from grader.languages.source_facts import Build, CompileError, Line
from grader.lexer import code_only
from grader.message import say
from grader.model.record import DOES_NOT_COMPILE, Code, Excerpt, MendedLine, Note, Place
from grader.model.symptom import Symptom
from grader.text import printable, squeeze

# Where an endless loop happened to be stopped says little.
_SHOW_A_LINE = (Symptom.THROWS, Symptom.STOPS_THE_PROGRAM, Symptom.OUT_OF_MEMORY, Symptom.SHARED_DATA)
_MOST_ERRORS = 3
_MOST_LINES = 250
_WIDEST = 200


def code_behind(cause: str, failures: list[Failure], work: Work, language: Language) -> Code:
    """Shows each version of the method that has a failure of its own. Copies of one version are shown once."""
    code = Code()
    versions_shown: set[tuple[str, ...]] = set()
    builds = _every_build(work)
    for built in builds:
        outline = Outline(built.survey, language)
        errors = _errors_of(cause, failures, built.build)
        marked = [error.unbalanced or error.line for error in errors]
        marked += _lines_at_fault(cause, failures, built, language)
        marked = [line for line in marked if outline.exists(line)]
        fails_here = _fails_in(built, failures, work)
        if not (marked or fails_here or versions_shown):
            continue
        methods = [cause]
        for error in errors:
            methods += error.methods
        excerpts = _excerpts(built, outline.lines_to_show(methods, marked), work)
        version = _text_of(excerpts)
        if version in versions_shown:
            code.same_in.append(built.folder.path)
        elif fails_here or _marks_a_new_line(marked, built, code):
            versions_shown.add(version)
            code.excerpts += excerpts
            code.marked += [_true_place(built, line, work) for line in marked]
            code.compiler_errors += [_note_on(error, built, work) for error in errors if error.line.file]
            _describe_the_method(code, cause, built, outline)
    if len(versions_shown) > 1:  # it could not say which version they are the same as
        code.same_in = []
    if cause == DOES_NOT_COMPILE:
        code.mended_lines = _mended_lines(builds)
    return code


def _every_build(work: Work) -> list[Built]:
    by_directory = {}
    for part in work.parts.values():
        by_directory[part.own.directory] = part.own
        by_directory[part.served_by.directory] = part.served_by
    return list(by_directory.values())


def _fails_in(built: Built, failures: list[Failure], work: Work) -> bool:
    """Did any of these cases fail while running this folder's code?"""
    for case, part, _ in failures:
        if case.runs_code and work.parts[part].served_by is built:
            return True
    return False


def _describe_the_method(code: Code, cause: str, built: Built, outline: Outline) -> None:
    """Each fact is taken from the first version that has it."""
    if not code.name:
        code.name = built.survey.spelling.get(cause, "")
    if not code.helpers:
        code.helpers = outline.helpers_of(cause)
    if outline.lacks(cause):
        code.is_missing = True


def _mended_lines(builds: list[Built]) -> list[MendedLine]:
    lines: dict[tuple[str, str, str], MendedLine] = {}
    for built in builds:
        for typo in built.typos:
            typed, read = _fit_to_show(typo.typed), _fit_to_show(typo.read)
            mended = lines.setdefault((typo.line.file, typed, read), MendedLine(places=[], typed=typed, read=read))
            mended.places.append(built.place(typo.line))
    return list(lines.values())


def _note_on(error: CompileError, built: Built, work: Work) -> Note:
    message = say("compiler-says", error=error.text)
    if error.unbalanced:
        message = say("braces-unpaired", line=error.line.number)
    return Note(place=_true_place(built, error.unbalanced or error.line, work), message=message)


def _errors_of(cause: str, failures: list[Failure], build: Build) -> list[CompileError]:
    """The first few of the compiler's errors that are this cause's. One that only repeats another is left out."""
    if not any(case.topic == "compile" for case, _, _ in failures):
        return []
    distinct: dict[object, CompileError] = {}
    for error in build.errors:
        if cause not in error.methods and cause != DOES_NOT_COMPILE:
            continue
        if build.broken_together.intersection(error.methods):  # one mistake, reported in several methods
            distinct.setdefault(error.text, error)
        else:
            distinct.setdefault(error, error)
    return list(distinct.values())[:_MOST_ERRORS]


def _lines_at_fault(cause: str, failures: list[Failure], built: Built, language: Language) -> list[Line]:
    assignment = built.survey.assignment
    lines = []
    for case, _, outcome in failures:
        if case.topic == "signature":
            for miss in built.survey.near_misses:
                is_this_causes = miss.method == cause or cause not in assignment.members
                if is_this_causes and miss.message in outcome.says:
                    lines.append(miss.line)
            for owner in assignment.replaceable_classes:
                lines += _uses_of(outcome.libraries, owner.name, built, language)
        elif case.check == "from-scratch":
            lines += _uses_of(built.build.libraries, assignment.main_class.name, built, language)
        elif outcome.place and outcome.suspects == [cause] and not outcome.mended_by:
            line = built.line_at(outcome.place)
            if line and outcome.symptom in _SHOW_A_LINE:
                lines.append(line)
    return list(dict.fromkeys(lines))


def _uses_of(libraries: list[str], owner: str, built: Built, language: Language) -> list[Line]:
    if not libraries or owner not in built.survey.homes:
        return []
    file = built.survey.homes[owner]
    names = "|".join(re.escape(library.rpartition(".")[2]) for library in libraries)
    use = re.compile(rf"\b(?:import|from|new)\b.*\b(?:{names})\b|\b(?:{names})\s*[.<]")
    lines = code_only(built.survey.files[file], language.suffix).split("\n")
    return [Line(file, number) for number, line in enumerate(lines, 1) if use.search(line)]


def _marks_a_new_line(marked: list[Line], built: Built, code: Code) -> bool:
    """False if every one of these lines is already on show, from another folder."""
    on_show = _text_of(code.excerpts)
    for line in marked:
        if squeeze(_lines_of(built, line.file)[line.number - 1][:_WIDEST]) not in on_show:
            return True
    return False


def _fit_to_show(line: str) -> str:
    return printable(line[:_WIDEST]).rstrip()


def _lines_of(built: Built, file: str) -> list[str]:
    return built.as_typed[file].split("\n")


def _true_place(built: Built, line: Line, work: Work) -> Place:
    """A file that the folder lacks was borrowed from another, and that is where the team will find it."""
    for folder in (built.folder, *work.submission.folders):
        if line.file in folder.files and folder.files[line.file] == built.as_typed.get(line.file):
            return Place(file=folder.path_of(line.file), line=line.number)
    return built.place(line)


def _excerpts(built: Built, lines: list[Line], work: Work) -> list[Excerpt]:
    """Lines that follow one another in a file make one excerpt."""
    files = {line.file for line in lines}
    texts = {file: _lines_of(built, file) for file in files}
    excerpts: list[Excerpt] = []
    for line in lines[:_MOST_LINES]:
        file = _true_place(built, line, work).file
        if not excerpts or (excerpts[-1].file, excerpts[-1].numbers.stop) != (file, line.number):
            excerpts.append(Excerpt(file=file, start=line.number, lines=[]))
        excerpts[-1].lines.append(_fit_to_show(texts[line.file][line.number - 1]))
    return excerpts


def _text_of(excerpts: list[Excerpt]) -> tuple[str, ...]:
    """Without its spacing, so that two copies of a method compare equal."""
    return tuple(squeeze(line) for excerpt in excerpts for line in excerpt.lines if line)


def why_not_attempted(part: int, work: Work, language: Language) -> Code:
    """The reason, with the method's empty body if the team has left one."""
    assignment = work.submission.assignment
    if not assignment.has_parts:
        return Code()
    method = assignment.method_that_starts(part)
    owner = assignment.members[method].owner
    folders = [folder for folder in work.submission.folders if folder.part == part]
    if not folders:
        return Code(reason=say("no-such-folder", folder=assignment.parts[part].folder, method=method))
    survey = language.survey(folders[0].files, assignment)
    if owner not in survey.homes:
        return Code(reason=say("class-missing", folder=folders[0].path, name=owner))
    file = folders[0].path_of(survey.homes[owner])
    if method not in survey.lines:
        return Code(reason=say("method-not-there", file=file, method=method))
    unbuilt = Built(folders[0], survey, {}, Build(), "")
    excerpts = _excerpts(unbuilt, Outline(survey, language).lines_to_show([method], []), work)
    return Code(reason=say("method-has-no-body", file=file, method=method), excerpts=excerpts)
