"""The types for mending typos. A *reading* is a guess at what a line that does not compile was meant to say.

It is the line with one punctuation mark or one word changed: `count++;` is a reading of `count++`. line_edits.py lists
the changes, reader.py puts them in order, and each language's typos.py asks its compiler which of them will do.
"""

from collections.abc import Iterable
from enum import IntEnum
from typing import NamedTuple

from grader.languages.source_facts import Files, Line, Typo, line_text, with_line
from grader.lexer import tokens

MOST_TYPOS = 10
"""In one folder. Past this, what does not compile is set aside."""
LONGEST_FILE = 100_000
"""In characters. A longer file is not mended."""
MOST_ERRORS = 25
"""How many of the compiler's errors are looked at, whether or not they turn out to be typos."""


class KindOfMend(IntEnum):
    """The kinds of mending, the likeliest first."""

    AS_ELSEWHERE = 0
    """Of any kind, but it gives a line that the team has written somewhere else."""
    UNDOUBLED = 1
    PARTED = 2
    """Two of the team's words ran together, where a mark or a space was dropped."""
    RESPELT = 3
    RESPELT_FURTHER = 4
    PARTED_FROM_A_NEW_WORD = 5
    MARK_ADDED = 6
    MARK_CHANGED = 7
    MARK_REMOVED = 8


class Reading(NamedTuple):
    """What one line may have been meant to say."""

    line: Line
    text: str
    change: KindOfMend
    column: int = 0
    brackets_paired: int = 0
    """How many of the file's unpaired brackets it accounts for."""


class Token(NamedTuple):
    kind: str
    text: str
    start: int

    @property
    def end(self) -> int:
        return self.start + len(self.text)

    @property
    def is_word(self) -> bool:
        return self.kind in ("name", "keyword")


def tokens_of(line: str, suffix: str) -> list[Token]:
    """The line's tokens, without its comments."""
    return [Token(kind, text, start) for kind, text, start in tokens(line, suffix) if kind != "comment"]


def as_read(files: Files, typos: Iterable[Typo]) -> Files:
    """The files with these typos mended."""
    for typo in typos:
        files = with_line(files, typo.line, typo.read)
    return files


class Mending:
    """A folder as it is being mended. What cannot be mended is set aside in it, so that later typos can be seen."""

    def __init__(self, files: Files) -> None:
        self.files = files
        self._typed = files
        self._typos: dict[Line, Typo] = {}

    @property
    def typos(self) -> list[Typo]:
        return [self._typos[line] for line in sorted(self._typos)]

    def accept(self, reading: Reading) -> None:
        line = reading.line
        is_set_aside = line_text(self.files, line) != line_text(as_read(self._typed, self.typos), line)
        if not is_set_aside:
            self._typos[line] = Typo(line, line_text(self._typed, line), reading.text)
        self.files = with_line(self.files, line, reading.text)

    def set_aside(self, file: str, remaining: str) -> None:
        """Leaves only `remaining` of the file.

        Readings inside the code that goes are taken back, since nothing showed that they were right.
        """
        changed = []
        old_lines = self.files[file].split("\n")
        new_lines = remaining.split("\n")
        for number, (old, new) in enumerate(zip(old_lines, new_lines, strict=False), 1):
            if old != new:
                changed.append(Line(file, number))
        for line in changed[1:]:  # the first may hold a method's header, which stays
            self._typos.pop(line, None)
        self.files = self.files | {file: remaining}
