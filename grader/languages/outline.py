"""Chooses the lines of a team's code that a report shows for a method.

They are the method itself, the helpers that it calls, and the declarations of its class's fields.
"""

import re
from functools import lru_cache
from pathlib import PurePosixPath

from grader.languages.language import Language
from grader.languages.source_facts import Line, Piece, Survey, comparable_name
from grader.lexer import code_only, code_that_runs
from grader.model.assignment import EITHER, MAIN, Method

_LONGEST_PIECE = 150
_MOST_HELPERS = 12
_FEW_FIELDS = 8
_LINES_AROUND = 2
_CALLED_NAME = re.compile(r"\b(\w+)\s*\(")  # count, in "count(cells)"
_COMPARES_OBJECTS = re.compile(r"\.(?:equals|contains|containsKey|indexOf|index|remove)\(|\bif .* in ")


class Outline:
    """One folder, cut into pieces. Methods go by their keys."""

    def __init__(self, survey: Survey, language: Language) -> None:
        self._survey = survey
        self._assignment = survey.assignment
        self._language = language
        self._pieces_by_file: dict[str, list[Piece]] = {}
        self._lines_by_file: dict[str, list[str]] = {}

    def exists(self, line: Line) -> bool:
        if line.file not in self._survey.files:
            return False
        return 0 < line.number <= len(self._lines(line.file))

    def functions_of(self, method: str) -> list[Piece]:
        """The method itself, and then its helpers."""
        pieces = self._pieces_of(method)
        return pieces + self._helpers(pieces)

    def helpers_of(self, method: str) -> list[str]:
        """The names of the team's own functions that the method calls, directly or not."""
        names: set[str] = set()
        for helper in self._helpers(self._pieces_of(method)):
            names.update(helper.names)
        return sorted(names)

    def declared_methods_called_by(self, method: str) -> set[str]:
        """Those of the assignment's methods that it calls, itself or through helpers. It goes by their names."""
        code = "\n".join(self._text(piece) for piece in self.functions_of(method))
        caller = self._assignment.members[method]
        members = self._assignment.members.values()
        return {other.key for other in members if other != caller and self._is_called(other, caller, code)}

    def _is_called(self, other: Method, caller: Method, code: str) -> bool:
        """`code` is the caller's. What a call looks like depends on how the two classes are related."""
        name = re.escape(self._survey.spelling.get(other.key, other.name))
        if other.is_a_property:
            return bool(re.search(rf"\.{name}\b", code))
        if self._inherits_from(caller.owner, other.owner):
            return _calls_an_inherited_method(other, name, caller, code)
        if other.owner == caller.owner or self._may_be_an_override(other, caller):
            return _calls_its_own_method(other, name, caller, code)
        return self._calls_another_class(other, name, caller, code)

    def _inherits_from(self, owner: str, base: str) -> bool:
        return base in [ancestor.name for ancestor in self._assignment.lineage_of(owner)[1:]]

    def _may_be_an_override(self, other: Method, caller: Method) -> bool:
        """A base class that calls area() on itself runs the area of its subclass."""
        if other.is_constructor or other.name == caller.name:
            return False
        return self._inherits_from(other.owner, caller.owner)

    def _calls_another_class(self, other: Method, name: str, caller: Method, code: str) -> bool:
        if other.name == "equals":  # the library calls it too
            return self._deals_in(caller.owner, other.owner) and bool(_COMPARES_OBJECTS.search(code))
        if other.name == caller.name == "toString":  # the language calls it, when it joins text
            return self._deals_in(caller.owner, other.owner)
        before = r"\b" if other.is_constructor or other.is_static else r"\."
        return bool(re.search(rf"{before}{name}\s*\(", code))

    def _deals_in(self, owner: str, other_class: str) -> bool:
        """Does some method of the one class take or give objects of the other?"""
        for member in self._assignment.members.values():
            types = " ".join([*member.types, member.returns])
            if member.owner == owner and other_class in re.findall(r"\w+", types):
                return True
        return False

    def lacks(self, method: str) -> bool:
        """Is the method absent from a class that is there?"""
        if method not in self._assignment.methods or self._assignment.methods[method].is_a_property:
            return False
        if self._assignment.methods[method].owner not in self._survey.lines:
            return False
        if method in self._survey.lines or method in self._survey.written:
            return False
        return bool(self._headers_beside(method))

    def lines_to_show(self, causes: list[str], marked: list[Line]) -> list[Line]:
        """The lines of each cause that is a method or a class, and those around each marked line. None comes twice."""
        methods = []
        for cause in causes:
            methods += self._methods_behind(cause)
        lines = self._lines_of_methods(methods)
        for line in marked:
            if line in lines:
                continue
            if holder := self._piece_at(line):
                lines += self._whole(holder)
            if line not in lines:  # it is in no piece, or past the part of a long piece that is shown
                lines += self._around(line)
        for method in methods:
            if not self._pieces_of(method) and not self._is_a_whole_class(method):
                lines += self._headers_beside(method)
        return list(dict.fromkeys(lines))

    def _lines_of_methods(self, methods: list[str]) -> list[Line]:
        """The fields first, then the methods, and then their helpers."""
        own_pieces = []
        for method in methods:
            own_pieces += self._pieces_of(method)
        functions = own_pieces + self._helpers(own_pieces)
        lines = []
        for piece in self._fields(functions) + functions:
            lines += self._whole(piece)
        return lines

    def _is_a_whole_class(self, cause: str) -> bool:
        return cause in self._assignment.members and self._assignment.owner_of(cause).key == cause

    def _methods_behind(self, cause: str) -> list[str]:
        if cause not in self._assignment.members:
            return [key for key in cause.split(EITHER) if key in self._assignment.members]
        if not self._is_a_whole_class(cause):
            return [cause]
        owner = self._assignment.owner_of(cause)
        program = self._assignment.program
        if owner.name not in self._survey.homes and program:
            # The class is missing, so all that can be shown is the code that should use it.
            return [program.first_member.key]
        return [member.key for member in owner.members]

    def _lines(self, file: str) -> list[str]:
        """The file's lines, with comments and strings blanked."""
        if file not in self._lines_by_file:
            code = code_that_runs(self._survey.files[file], self._language.suffix)
            self._lines_by_file[file] = code.split("\n")
        return self._lines_by_file[file]

    def _pieces(self, file: str) -> list[Piece]:
        if file not in self._pieces_by_file:
            self._pieces_by_file[file] = self._language.pieces(file, self._survey.files[file])
        return self._pieces_by_file[file]

    def _piece_at(self, line: Line) -> Piece | None:
        for piece in self._pieces(line.file):
            if piece.holds(line):
                return piece
        return None

    def _pieces_of(self, method: str) -> list[Piece]:
        line = self._survey.lines.get(method)
        if line is None:
            return []
        pieces = []
        if own_piece := self._piece_at(line):
            pieces.append(own_piece)
        if method == MAIN:  # in Python, the statements outside every function are part of it
            pieces += [piece for piece in self._pieces(line.file) if not piece.names]
        return pieces

    def _text(self, piece: Piece) -> str:
        return "\n".join(self._lines(piece.file)[piece.first - 1 : piece.last])

    def _helpers(self, starts: list[Piece]) -> list[Piece]:
        """The functions that these call, directly or not.

        The methods that the handout asks for are left out, since they have findings of their own.
        """
        asked_for = set()
        for key, line in self._survey.lines.items():
            if key in self._assignment.members:
                asked_for.add(self._piece_at(line))
        found = list(starts)
        for caller in found:  # the list grows as we go, so a helper's helpers are found too
            for name in dict.fromkeys(_CALLED_NAME.findall(self._text(caller))):
                called = [piece for piece in self._functions_named(name, caller.file) if piece not in asked_for]
                if len(found) < len(starts) + _MOST_HELPERS:
                    found += [piece for piece in called if piece not in found]
        return found[len(starts) :]

    def _functions_named(self, name: str, callers_file: str) -> list[Piece]:
        """From the caller's own file if it has any, and otherwise from a file that the caller mentions."""
        given_files = [self._survey.homes.get(owner.name) for owner in self._assignment.given]
        if functions := self._functions_in(callers_file, name):
            return functions
        for file in self._survey.files:
            if file in given_files or not self._mentions(callers_file, file):
                continue
            if functions := self._functions_in(file, name):
                return functions
        return []

    def _functions_in(self, file: str, name: str) -> list[Piece]:
        named = [piece for piece in self._pieces(file) if name in piece.names]
        return [piece for piece in named if not piece.is_field]

    def _mentions(self, file: str, other_file: str) -> bool:
        words = _words_in(self._survey.files[file], self._language.suffix)
        return comparable_name(PurePosixPath(other_file).stem) in words

    def _fields(self, functions: list[Piece]) -> list[Piece]:
        """The fields that these use. If the file has few, all of them: the one that matters may have been forgotten."""
        if not functions:
            return []
        fields = self._fields_in(functions[0].file)
        if len(fields) <= _FEW_FIELDS:
            return fields
        return self.fields_used_by(functions)

    def fields_used_by(self, functions: list[Piece]) -> list[Piece]:
        if not functions:
            return []
        used_words = set()
        for function in functions:
            used_words.update(re.findall(r"\w+", self._text(function)))
        return [field for field in self._fields_in(functions[0].file) if field.names & used_words]

    def names_of_fields_used_by(self, method: str) -> set[str]:
        """By the method itself, or by its helpers."""
        functions = self.functions_of(method)
        words = set()
        names = set()
        for function in functions:
            words.update(re.findall(r"\w+", self._text(function)))
            names.update(re.findall(r"\bself\.(\w+)\b(?!\s*\()", self._text(function)))  # Python declares none
        for field in self.fields_used_by(functions):
            names |= field.names & words
        return names

    def _fields_in(self, file: str) -> list[Piece]:
        return [piece for piece in self._pieces(file) if piece.is_field]

    def _whole(self, piece: Piece) -> list[Line]:
        last = min(piece.last, piece.first + _LONGEST_PIECE)
        return [Line(piece.file, number) for number in range(piece.first, last + 1)]

    def _around(self, line: Line) -> list[Line]:
        near = []
        for number in range(line.number - _LINES_AROUND, line.number + _LINES_AROUND + 1):
            neighbour = Line(line.file, number)
            if self.exists(neighbour):
                near.append(neighbour)
        return near

    def _headers_beside(self, method: str) -> list[Line]:
        """For a method that is missing: the header of each method that its class does have."""
        file = self._survey.homes.get(self._assignment.members[method].owner)
        if not file:
            return []
        headers = []
        for piece in self._pieces(file):
            if piece.is_field or not piece.names:
                continue
            for line in self._whole(piece):
                if "(" in self._lines(line.file)[line.number - 1]:
                    headers.append(line)
                    break
        return headers


def _calls_an_inherited_method(other: Method, name: str, caller: Method, code: str) -> bool:
    if other.is_constructor:
        return caller.is_constructor
    if other.name == caller.name:  # the caller overrides it
        return "super" in code
    return bool(re.search(rf"\b{name}\s*\(", code))


def _calls_its_own_method(other: Method, name: str, caller: Method, code: str) -> bool:
    # `items.size()` is not this class's size.
    calls = re.findall(rf"(?:(?<![.\w])|\b(?:self|this|other|{other.owner})\.){name}\s*\(", code)
    if other.is_constructor and caller.is_constructor:
        calls += re.findall(r"\bthis\s*\(", code)
    if other.name == caller.name:  # an overload's own header matches too
        return len(calls) > 1
    return bool(calls)


@lru_cache(maxsize=16)
def _words_in(text: str, suffix: str) -> set[str]:
    words = re.findall(r"\w+", code_only(text, suffix))
    return {comparable_name(word) for word in words}
