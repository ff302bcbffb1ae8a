"""Which lines make up a method: its own, its helpers', and the declarations of its class's fields."""

import re
from functools import lru_cache
from pathlib import PurePosixPath

from grader.languages.language import Language
from grader.languages.source_facts import Line, Piece, Survey, plain
from grader.lexer import code_only
from grader.model.assignment import MAIN

_LONGEST_PIECE = 150
_MOST_HELPERS = 12
_FEW_FIELDS = 8
_AROUND = 2


class Outline:
    def __init__(self, survey: Survey, language: Language) -> None:
        self._survey = survey
        self._assignment = survey.assignment
        self._language = language
        self._cut: dict[str, list[Piece]] = {}
        self._code: dict[str, list[str]] = {}

    def exists(self, line: Line) -> bool:
        return line.file in self._survey.files and 0 < line.number <= len(self._lines(line.file))

    def helpers_of(self, method: str) -> list[str]:
        return sorted({name for piece in self._helpers(self._pieces_of(method)) for name in piece.names})

    def lacks(self, method: str) -> bool:
        """Is the method absent from a class that is there?"""
        if method not in self._assignment.methods:
            return False
        owner = self._assignment.methods[method].owner
        declared = method in self._survey.lines or method in self._survey.written
        return owner in self._survey.lines and not declared and bool(self._headers_beside(method))

    def lines_to_show(self, causes: list[str], marked: list[Line]) -> list[Line]:
        """Those of the causes that are methods, and whatever holds a marked line. Each line comes once."""
        methods = [method for cause in causes for method in self._methods_behind(cause)]
        starts = [piece for method in methods for piece in self._pieces_of(method)]
        helpers = self._helpers(starts)
        lines = []
        for piece in (*self._fields([*starts, *helpers]), *starts, *helpers):
            lines += self._whole(piece)
        for line in marked:
            if line not in lines and (holder := self._piece_at(line)):
                lines += self._whole(holder)
            if line not in lines:
                lines += self._around(line)
        for method in methods:
            if not self._pieces_of(method) and not self._is_a_whole_class(method):
                lines += self._headers_beside(method)
        return list(dict.fromkeys(lines))

    def _is_a_whole_class(self, cause: str) -> bool:
        return cause in self._assignment.members and self._assignment.owner_of(cause).key == cause

    def _methods_behind(self, cause: str) -> list[str]:
        if cause not in self._assignment.members:
            return []
        if not self._is_a_whole_class(cause):
            return [cause]
        owner, program = self._assignment.owner_of(cause), self._assignment.program
        if owner.name not in self._survey.homes and program:  # all that can be shown is the code that should use it
            return [program.first_member.key]
        return [member.key for member in owner.members]

    def _lines(self, file: str) -> list[str]:
        if file not in self._code:
            self._code[file] = code_only(self._survey.files[file], self._language.suffix).split("\n")
        return self._code[file]

    def _pieces(self, file: str) -> list[Piece]:
        if file not in self._cut:
            self._cut[file] = self._language.pieces(file, self._survey.files[file])
        return self._cut[file]

    def _piece_at(self, line: Line) -> Piece | None:
        return next((piece for piece in self._pieces(line.file) if piece.holds(line)), None)

    def _pieces_of(self, method: str) -> list[Piece]:
        line = self._survey.lines.get(method)
        if line is None:
            return []
        pieces = list(filter(None, [self._piece_at(line)]))
        if method == MAIN:  # in Python, the statements outside every function are part of it
            pieces += [piece for piece in self._pieces(line.file) if not piece.names]
        return pieces

    def _text(self, piece: Piece) -> str:
        return "\n".join(self._lines(piece.file)[piece.first - 1 : piece.last])

    def _helpers(self, starts: list[Piece]) -> list[Piece]:
        """The functions that these call, directly or not. The handout's own methods have findings of their own."""
        handouts = {self._piece_at(line) for key, line in self._survey.lines.items() if key in self._assignment.members}
        found = list(starts)
        for caller in found:  # it grows as we go
            for name in dict.fromkeys(re.findall(r"\b(\w+)\s*\(", self._text(caller))):
                called = [piece for piece in self._named(name, caller.file) if piece not in handouts]
                if len(found) < len(starts) + _MOST_HELPERS:
                    found += [piece for piece in called if piece not in found]
        return found[len(starts) :]

    def _named(self, name: str, caller: str) -> list[Piece]:
        """In the caller's own file if it is there, and otherwise in a file that the caller names."""
        given = [self._survey.homes.get(each.name) for each in self._assignment.given]
        for file in (caller, *self._survey.files):
            if file == caller or (file not in given and plain(PurePosixPath(file).stem) in self._words(caller)):
                if pieces := [piece for piece in self._pieces(file) if name in piece.names and not piece.is_field]:
                    return pieces
        return []

    def _words(self, file: str) -> set[str]:
        return _words_in(self._survey.files[file], self._language.suffix)

    def _fields(self, pieces: list[Piece]) -> list[Piece]:
        """All of the file's, if they are few: the one that matters may be the one that the method forgets."""
        fields = [piece for piece in self._pieces(pieces[0].file) if piece.is_field] if pieces else []
        used = {word for piece in pieces for word in re.findall(r"\w+", self._text(piece))}
        return [piece for piece in fields if len(fields) <= _FEW_FIELDS or piece.names & used]

    def _whole(self, piece: Piece) -> list[Line]:
        last = min(piece.last, piece.first + _LONGEST_PIECE)
        return [Line(piece.file, number) for number in range(piece.first, last + 1)]

    def _around(self, line: Line) -> list[Line]:
        near = [Line(line.file, line.number + step) for step in range(-_AROUND, _AROUND + 1)]
        return list(filter(self.exists, near))

    def _headers_beside(self, method: str) -> list[Line]:
        """For a method that is missing: the first line of each that its class does have."""
        file = self._survey.homes.get(self._assignment.members[method].owner)
        pieces = [piece for piece in self._pieces(file) if piece.names and not piece.is_field] if file else []
        headers = []
        for piece in pieces:
            headers += [line for line in self._whole(piece) if "(" in self._lines(line.file)[line.number - 1]][:1]
        return headers


@lru_cache(maxsize=16)
def _words_in(text: str, suffix: str) -> set[str]:
    return set(map(plain, re.findall(r"\w+", code_only(text, suffix))))
