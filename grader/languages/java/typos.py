"""Mends slips of the pen in Java. The compiler says where to look, and whether a reading will do."""

import re
from collections import Counter
from collections.abc import Iterator
from itertools import chain

from grader.languages.java import left_out, repair
from grader.languages.java.braces import brace_readings
from grader.languages.java.build import compile_folder, refuse_newer_source
from grader.languages.java.compiler import Diagnostic, compiler_in
from grader.languages.java.prepare import as_compiled, misspellings, needed_files, needed_sources
from grader.languages.language import Workshop
from grader.languages.readings import LONGEST_FILE, MOST_TYPOS, Draft, KindOfMend, Reader, Reading, line_of, with_line
from grader.languages.source_facts import Files, Line, Survey, Typo
from grader.lexer import blanked, code_only

_MOST_ERRORS = 25
# For one error. A reading is parsed in a few milliseconds, and takes ten times as long to compile.
_MOST_PARSED = 500
_MOST_COMPILED = 12
_CLEAR_OF_IT = 3
"""An error this many lines further down is another typo."""
_UNKNOWN_NAME = re.compile(r"symbol: +(?:variable|method|class) (\w+)|package ([\w.]+) does not exist")
_LIBRARY = """java util System out println print String StringBuilder Object Integer Boolean Math Override ArrayList
    List Arrays Exception NumberFormatException currentTimeMillis nanoTime parseInt valueOf length size get add remove
    append clone getClass equals hashCode"""


def typos(survey: Survey, all_their_code: list[str], workshop: Workshop) -> list[Typo]:
    # The build compiles the same sources, so work that compiles pays nothing for this.
    if not misspellings(survey) and not compile_folder(needed_sources(survey)[0], workshop).errors:
        return []
    return _Mender(survey, Reader([*all_their_code, _LIBRARY], ".java"), workshop).typos()


class _Mender:
    def __init__(self, survey: Survey, reader: Reader, workshop: Workshop) -> None:
        self._survey, self._reader, self._workshop = survey, reader, workshop
        self._compiler = compiler_in(workshop.sandbox, workshop.cache)
        self._draft = Draft({file: survey.files[file] for file in needed_files(survey)})

    def typos(self) -> list[Typo]:
        """Takes the errors in turn, and passes over those that are no typo."""
        draft, passed_over = self._draft, set()
        for _ in range(_MOST_ERRORS):
            errors = [error for error in self._errors(draft.files) if (error.file, error.line) not in passed_over]
            if not errors or len(draft.typos) == MOST_TYPOS or len(draft.files[errors[0].file]) > LONGEST_FILE:
                break
            error = errors[0]
            text = draft.files[error.file]
            refuse_newer_source(error, draft.files, self._workshop)
            is_syntax = bool(self._compiler.syntax_errors(error.file, text))
            if reading := self._that_parses(error) if is_syntax else self._that_compiles(error):
                draft.accept(reading)
            elif not is_syntax:
                passed_over.add((error.file, error.line))
            elif set_aside := repair.without_method(text, error.line, self._survey.assignment):
                draft.set_aside(error.file, set_aside[0])
            else:  # the file's syntax would hide the errors of every other
                draft.set_aside(error.file, blanked(text))
        return draft.typos

    def _errors(self, files: Files) -> list[Diagnostic]:
        """Those in the team's own files, under the names that the team gave them."""
        sources, origins = as_compiled(self._survey, files, {})
        errors = compile_folder(sources, self._workshop).errors
        return [each._replace(file=origins[each.file]) for each in errors if each.file in origins and each.line > 0]

    def _that_parses(self, error: Diagnostic) -> Reading | None:
        """The likeliest reading with which the file parses. If it has more typos, the one that gets furthest."""
        best, furthest, compiles_left = None, error.line, _MOST_COMPILED
        for reading in self._readings_of_syntax(error)[:_MOST_PARSED]:
            files = with_line(self._draft.files, reading.line, reading.text)
            if remaining := self._compiler.syntax_errors(error.file, files[error.file]):
                if remaining[0].line > max(furthest, reading.line.number):
                    best, furthest = reading, remaining[0].line
                if furthest > error.line + _CLEAR_OF_IT and reading.change < KindOfMend.MARK_REMOVED:
                    break
                continue
            here = [each for each in self._errors(files) if (each.file, each.line) == reading.line]
            if not here:
                return reading
            if furthest != LONGEST_FILE and all(self._names_a_word_as_typed(each, reading) for each in here):
                best, furthest = reading, LONGEST_FILE
            compiles_left -= 1
            if not compiles_left:
                break
        return best

    def _names_a_word_as_typed(self, error: Diagnostic, reading: Reading) -> bool:
        """Then the error is another mistake on the same line, such as a missing import, and not the reading's."""
        typed = re.findall(r"\w+", line_of(self._draft.files, reading.line))
        return reading.change <= KindOfMend.MARK_ADDED and not set(_unknown_names(error)).isdisjoint(typed)

    def _readings_of_syntax(self, error: Diagnostic) -> list[Reading]:
        files, line = self._draft.files, Line(error.file, error.line)
        code = code_only(files[error.file], ".java").split("\n")
        above = [number for number in range(error.line - 1, 0, -1) if code[number - 1].strip()]
        # A misspelt `catch` is first reported at its `try`.
        next_error = [each.line for each in self._compiler.syntax_errors(error.file, files[error.file])[1:2]]
        near = [Line(error.file, number) for number in dict.fromkeys([error.line, *above[:2], *next_error])]
        readings = chain(*(self._reader.of_line(files, each) for each in near), self._misspelt_declarations(error))
        readings = chain(readings, left_out.with_a_plus(files, line))
        if "invalid method declaration" in error.text:
            readings = chain(readings, self._as_words(line, {error.file.removesuffix(".java")}))
            readings = chain(readings, self._the_best_of(left_out.with_a_return_type(files, line)))
        own_file = [reading for reading in readings if reading.line.file == error.file]
        ranked = self._reader.ranked(files, own_file, line, _column(files, error))
        plainest = [reading for reading in ranked if reading.change <= KindOfMend.UNDOUBLED and reading.brackets_paired]
        plainest += left_out.unclosed_comments(error.file, files[error.file])
        plainest += left_out.for_a_syntax_error(files, line, error.text)
        return plainest + brace_readings(error.file, files[error.file]) + ranked

    def _the_best_of(self, readings: list[Reading]) -> list[Reading]:
        """The one that leaves the fewest errors. None if two leave as few."""
        errors = {each: len(self._errors(with_line(self._draft.files, each.line, each.text))) for each in readings}
        best = [each for each in readings if errors[each] == min(errors.values())]
        return best if len(best) == 1 else []

    def _that_compiles(self, error: Diagnostic) -> Reading | None:
        """The one reading that makes this error go. None if two are as likely, since we would only be guessing."""
        working = {}
        for reading in self._readings_of_meaning(error)[:_MOST_COMPILED]:
            remaining = self._errors(with_line(self._draft.files, reading.line, reading.text))
            if {(each.file, each.line) for each in remaining}.isdisjoint([reading.line, (error.file, error.line)]):
                working[reading] = len(remaining), reading.change
        best = [reading for reading in working if working[reading] == min(working.values())]
        is_a_guess = len({reading.line for reading in best}) < len(best)
        return best[0] if best and not is_a_guess else None

    def _readings_of_meaning(self, error: Diagnostic) -> list[Reading]:
        """For a line that parses, and means nothing."""
        files, line = self._draft.files, Line(error.file, error.line)
        typed, unknown = line_of(files, line), _unknown_names(error)
        readings = [*self._misspelt_declarations(error), *left_out.unclosed_comments(error.file, files[error.file])]
        for name in unknown:
            readings += left_out.with_new(files, line, name)
            if name not in self._survey.assignment.keys:  # the handout's spelling is the right one
                readings += self._reader.respelt(files, line, name, self._reader.words)
        if "does not override" in error.text:
            for number in range(error.line, min(error.line + 1, files[error.file].count("\n")) + 1):
                readings += self._as_words(Line(error.file, number), {*self._survey.assignment.keys, "hashCode"})
        for reading in self._reader.of_line(files, line):
            old, new = typed[reading.column :], reading.text[reading.column :]
            parts_a_name = bool(unknown) and reading.change in (KindOfMend.PARTED, KindOfMend.PARTED_FROM_A_NEW_WORD)
            swaps_a_dot = reading.change == KindOfMend.MARK_CHANGED and {old[:1], new[:1]} == {".", ","}
            compares = new.startswith("==") and "converted to boolean" in error.text
            if reading.change == KindOfMend.UNDOUBLED or parts_a_name or swaps_a_dot or compares:
                readings.append(reading)
        ranked = self._reader.ranked(files, readings, line, _column(files, error))
        return [reading for reading in ranked if self._parses(reading)]

    def _parses(self, reading: Reading) -> bool:
        file = reading.line.file
        return not self._compiler.syntax_errors(file, with_line(self._draft.files, reading.line, reading.text)[file])

    def _as_words(self, line: Line, words: set[str]) -> Iterator[Reading]:
        """The line with any one of its names read as one of these."""
        for name in dict.fromkeys(re.findall(r"\w+", line_of(self._draft.files, line))):
            yield from self._reader.respelt(self._draft.files, line, name, words)

    def _misspelt_declarations(self, error: Diagnostic) -> Iterator[Reading]:
        """The typo may be where the name is declared. Then that spelling is used nowhere else in its file."""
        files = self._draft.files
        wanted = {*_unknown_names(error), *re.findall(r"abstract method (\w+)", error.text)}
        if re.search("invalid method declaration|should be declared in a file", error.text):
            wanted.add(error.file.removesuffix(".java"))
        for file, text in files.items() if wanted else ():
            code = code_only(text, ".java")
            for name, count in Counter(re.findall(r"\w+", code)).items():
                if count == 1 and (found := re.search(rf"[\w>\],] +{name}\b", code)):
                    line = Line(file, code.count("\n", 0, found.end()) + 1)
                    yield from self._reader.respelt(files, line, name, wanted)


def _unknown_names(error: Diagnostic) -> list[str]:
    found = _UNKNOWN_NAME.search(error.text)
    return (found[1] or found[2]).split(".") if found else []


def _column(files: Files, error: Diagnostic) -> int:
    return error.offset - files[error.file].rfind("\n", 0, max(0, error.offset)) - 1
