"""Mends typos in Java, such as a missing semicolon.

The compiler says where to look. We list the ways in which that line might be read (see reader.py), likeliest
first, and the compiler says which of them will do.
"""

import re
from collections import Counter
from collections.abc import Iterator
from typing import NamedTuple

from grader.languages.java import left_out, repair
from grader.languages.java.braces import brace_readings
from grader.languages.java.build import compile_folder, refuse_newer_source
from grader.languages.java.compiler import Diagnostic, compiler_in
from grader.languages.java.prepare import as_compiled, misspellings, needed_files, needed_sources
from grader.languages.language import Workshop
from grader.languages.reader import Reader
from grader.languages.readings import LONGEST_FILE, MOST_ERRORS, MOST_TYPOS, KindOfMend, Mending, Reading
from grader.languages.source_facts import Files, Line, Survey, Typo, line_at, line_text, with_line
from grader.lexer import blanked, code_only

# For one error. A reading is parsed in a few milliseconds, and takes ten times as long to compile.
_MOST_PARSED = 500
_MOST_COMPILED = 12
_CLEAR_OF_IT = 3
"""An error this many lines further down is another typo."""
_END_OF_FILE = LONGEST_FILE
"""Stands for a line past the end of any file that is mended."""
# The compiler's "symbol:   variable cuont", or its "package Sytem does not exist".
_UNKNOWN_NAME = re.compile(r"symbol: +(?:variable|method|class) (\w+)|package ([\w.]+) does not exist")
# Words that a team may have meant, even if it spelt them right nowhere.
_LIBRARY = """java util System out println print String StringBuilder Object Integer Boolean Math Override ArrayList
    List Arrays Exception NumberFormatException currentTimeMillis nanoTime parseInt valueOf length size get add remove
    append clone getClass equals hashCode"""


def typos(survey: Survey, all_their_code: list[str], workshop: Workshop) -> list[Typo]:
    # The build compiles the same sources, so work that compiles pays nothing for this.
    if not misspellings(survey) and not compile_folder(needed_sources(survey).sources, workshop).errors:
        return []
    reader = Reader([*all_their_code, _LIBRARY], ".java")
    return _Mender(survey, reader, workshop).typos()


class _Fit(NamedTuple):
    """How good a reading is, among those that make an error go. The lowest is the best."""

    errors_left: int
    change: KindOfMend


class _Mender:
    """Mends one folder, an error at a time."""

    def __init__(self, survey: Survey, reader: Reader, workshop: Workshop) -> None:
        self._survey = survey
        self._reader = reader
        self._workshop = workshop
        self._compiler = compiler_in(workshop.sandbox, workshop.cache)
        self._mending = Mending({file: survey.files[file] for file in needed_files(survey)})

    def typos(self) -> list[Typo]:
        """Takes the errors in turn, and passes over those that are no typo."""
        mending = self._mending
        passed_over: set[Line] = set()
        for _ in range(MOST_ERRORS):
            errors = [error for error in self._errors(mending.files) if _line_of_error(error) not in passed_over]
            if not errors or len(mending.typos) == MOST_TYPOS:
                break
            error = errors[0]
            text = mending.files[error.file]
            if len(text) > LONGEST_FILE:
                break
            refuse_newer_source(error, mending.files, self._workshop)
            if self._compiler.syntax_errors(error.file, text):
                self._mend_syntax_or_set_aside(error)
            elif reading := self._reading_that_compiles(error):
                mending.accept(reading)
            else:
                passed_over.add(_line_of_error(error))
        return mending.typos

    def _errors(self, files: Files) -> list[Diagnostic]:
        """The compiler's errors in the team's own files, under the names that the team gave those files."""
        prepared = as_compiled(self._survey, files, {})
        errors = []
        for error in compile_folder(prepared.sources, self._workshop).errors:
            if error.file in prepared.old_names and error.line > 0:
                errors.append(error._replace(file=prepared.old_names[error.file]))
        return errors

    def _files_with(self, reading: Reading) -> Files:
        return with_line(self._mending.files, reading.line, reading.text)

    # A file that does not parse.

    def _mend_syntax_or_set_aside(self, error: Diagnostic) -> None:
        text = self._mending.files[error.file]
        if reading := self._reading_that_parses(error):
            self._mending.accept(reading)
        elif set_aside := repair.without_method(text, error.line, self._survey.assignment):
            self._mending.set_aside(error.file, set_aside.remaining_text)
        else:  # the whole file goes, or its syntax would hide the errors of every other
            self._mending.set_aside(error.file, blanked(text))

    def _reading_that_parses(self, error: Diagnostic) -> Reading | None:
        """The likeliest reading with which the file parses. If it has more typos, the one that gets furthest."""
        best = None
        furthest_line = error.line
        compiles_left = _MOST_COMPILED
        for reading in self._readings_of_syntax(error)[:_MOST_PARSED]:
            files = self._files_with(reading)
            if syntax_errors := self._compiler.syntax_errors(error.file, files[error.file]):
                stops_at = syntax_errors[0].line
                if stops_at > max(furthest_line, reading.line.number):
                    best = reading
                    furthest_line = stops_at
                if furthest_line > error.line + _CLEAR_OF_IT and reading.change < KindOfMend.MARK_REMOVED:
                    break
                continue
            errors_on_its_line = [other for other in self._errors(files) if _line_of_error(other) == reading.line]
            if not errors_on_its_line:
                return reading
            if furthest_line != _END_OF_FILE and self._are_other_mistakes(errors_on_its_line, reading):
                best = reading
                furthest_line = _END_OF_FILE
            compiles_left -= 1
            if compiles_left == 0:
                break
        return best

    def _are_other_mistakes(self, errors: list[Diagnostic], reading: Reading) -> bool:
        """Is each error about a name that the team typed, as with a missing import? Then the reading caused none."""
        if reading.change > KindOfMend.MARK_ADDED:
            return False
        typed_words = set(re.findall(r"\w+", line_text(self._mending.files, reading.line)))
        return all(typed_words.intersection(_unknown_names(error)) for error in errors)

    def _readings_of_syntax(self, error: Diagnostic) -> list[Reading]:
        """The readings to try for a syntax error, in order."""
        files = self._mending.files
        text = files[error.file]
        line = _line_of_error(error)
        in_own_file = [reading for reading in self._unranked_readings(error) if reading.line.file == error.file]
        ranked = self._reader.ranked(files, in_own_file, line, _column(files, error))
        plainest = []
        for reading in ranked:
            if reading.change <= KindOfMend.UNDOUBLED and reading.brackets_paired:
                plainest.append(reading)
        plainest += left_out.unclosed_comments(error.file, text)
        plainest += left_out.for_a_syntax_error(files, line, error.text)
        return plainest + brace_readings(error.file, text) + ranked

    def _unranked_readings(self, error: Diagnostic) -> list[Reading]:
        files = self._mending.files
        line = _line_of_error(error)
        readings: list[Reading] = []
        for suspect in self._lines_to_suspect(error):
            readings += self._reader.of_line(files, suspect)
        readings += self._misspelt_declarations(error)
        readings += left_out.with_a_plus(files, line)
        if "invalid method declaration" in error.text:  # a misspelt constructor, or a method with no return type
            readings += self._as_words(line, {error.file.removesuffix(".java")})
            if with_a_type := self._clear_winner(left_out.with_a_return_type(files, line)):
                readings.append(with_a_type)
        return readings

    def _lines_to_suspect(self, error: Diagnostic) -> list[Line]:
        """The error's own line, the two lines of code above it, and the line of the next error."""
        text = self._mending.files[error.file]
        code_lines = code_only(text, ".java").split("\n")
        above = [number for number in range(error.line - 1, 0, -1) if code_lines[number - 1].strip()]
        numbers = [error.line, *above[:2]]
        syntax_errors = self._compiler.syntax_errors(error.file, text)
        if len(syntax_errors) > 1:  # a misspelt `catch` is first reported at its `try`
            numbers.append(syntax_errors[1].line)
        return [Line(error.file, number) for number in dict.fromkeys(numbers)]

    def _clear_winner(self, readings: list[Reading]) -> Reading | None:
        """The reading that leaves the fewest errors. None if two leave as few."""
        if not readings:
            return None
        errors_left = {reading: len(self._errors(self._files_with(reading))) for reading in readings}
        fewest = min(errors_left.values())
        best = [reading for reading in readings if errors_left[reading] == fewest]
        if len(best) > 1:
            return None
        return best[0]

    # A file that parses, but does not compile.

    def _reading_that_compiles(self, error: Diagnostic) -> Reading | None:
        """The one reading that makes this error go. None if two are as likely, since we would only be guessing."""
        fits = {}
        for reading in self._readings_of_meaning(error)[:_MOST_COMPILED]:
            remaining = self._errors(self._files_with(reading))
            faulty_lines = {_line_of_error(other) for other in remaining}
            if reading.line not in faulty_lines and _line_of_error(error) not in faulty_lines:
                fits[reading] = _Fit(len(remaining), reading.change)
        if not fits:
            return None
        best_fit = min(fits.values())
        best = [reading for reading, fit in fits.items() if fit == best_fit]
        lines = {reading.line for reading in best}
        if len(lines) < len(best):  # two of them read the same line differently
            return None
        return best[0]

    def _readings_of_meaning(self, error: Diagnostic) -> list[Reading]:
        """The readings to try, in order, for an error such as a name that is not declared."""
        files = self._mending.files
        line = _line_of_error(error)
        typed = line_text(files, line)
        readings = list(self._misspelt_declarations(error))
        readings += left_out.unclosed_comments(error.file, files[error.file])
        for name in _unknown_names(error):
            readings += left_out.with_new(files, line, name)
            if name not in self._survey.assignment.keys:  # the handout's spelling is the right one
                readings += self._reader.respelt(files, line, name, self._reader.words)
        if "does not override" in error.text:
            readings += self._misspelt_overrides(line)
        for reading in self._reader.of_line(files, line):
            if _could_explain(reading, typed, error):
                readings.append(reading)
        ranked = self._reader.ranked(files, readings, line, _column(files, error))
        return [reading for reading in ranked if self._parses(reading)]

    def _misspelt_overrides(self, line: Line) -> Iterator[Reading]:
        """The error is reported at `@Override`, so the method's name is on that line or the next."""
        names = {*self._survey.assignment.keys, "hashCode"}
        last = min(line.number + 1, self._mending.files[line.file].count("\n"))
        for number in range(line.number, last + 1):
            yield from self._as_words(Line(line.file, number), names)

    def _parses(self, reading: Reading) -> bool:
        file = reading.line.file
        return not self._compiler.syntax_errors(file, self._files_with(reading)[file])

    # Misspelt names, in either kind of file.

    def _as_words(self, line: Line, words: set[str]) -> Iterator[Reading]:
        """The line with any one of its names read as one of these."""
        names = re.findall(r"\w+", line_text(self._mending.files, line))
        for name in dict.fromkeys(names):
            yield from self._reader.respelt(self._mending.files, line, name, words)

    def _misspelt_declarations(self, error: Diagnostic) -> Iterator[Reading]:
        """The typo may be where the name is declared. Then that spelling is used nowhere else in its file."""
        wanted = {*_unknown_names(error), *re.findall(r"abstract method (\w+)", error.text)}
        if re.search("invalid method declaration|should be declared in a file", error.text):
            wanted.add(error.file.removesuffix(".java"))
        if not wanted:
            return
        for file, text in self._mending.files.items():
            code = code_only(text, ".java")
            for name, count in Counter(re.findall(r"\w+", code)).items():
                if count > 1:
                    continue
                after_a_type = rf"[\w>\],] +{name}\b"  # "int name", "List<T> name", "int[] name" or "int a, name"
                if found := re.search(after_a_type, code):
                    line = Line(file, line_at(code, found.end()))
                    yield from self._reader.respelt(self._mending.files, line, name, wanted)


def _could_explain(reading: Reading, typed: str, error: Diagnostic) -> bool:
    """Only a few kinds of typo leave a line that still parses. Any other change might mend a real mistake."""
    if reading.change == KindOfMend.UNDOUBLED:
        return True
    parts_a_name = reading.change in (KindOfMend.PARTED, KindOfMend.PARTED_FROM_A_NEW_WORD)
    if parts_a_name and _unknown_names(error):
        return True
    column = reading.column
    old_and_new_marks = {typed[column : column + 1], reading.text[column : column + 1]}
    if reading.change == KindOfMend.MARK_CHANGED and old_and_new_marks == {".", ","}:
        return True
    makes_a_comparison = reading.text.startswith("==", column)
    return makes_a_comparison and "converted to boolean" in error.text


def _line_of_error(error: Diagnostic) -> Line:
    return Line(error.file, error.line)


def _unknown_names(error: Diagnostic) -> list[str]:
    """The names that the compiler says it cannot find. Of `Sytem.out`, it may be either."""
    found = _UNKNOWN_NAME.search(error.text)
    if not found:
        return []
    name = found[1] or found[2]
    return name.split(".")


def _column(files: Files, error: Diagnostic) -> int:
    line_start = files[error.file].rfind("\n", 0, max(0, error.offset)) + 1
    return error.offset - line_start
