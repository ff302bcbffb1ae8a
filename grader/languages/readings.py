"""The ways to read a line that does not compile, if it holds one slip of the pen.

Each reading changes one punctuation mark or one word. They are ranked by the text alone, and never by a mark.
"""

import re
from collections import Counter
from collections.abc import Iterable, Iterator
from enum import IntEnum
from typing import NamedTuple

from grader.languages.source_facts import Files, Line, Typo
from grader.lexer import KEYWORDS, code_only, tokens

MOST_TYPOS = 10
"""In one folder. Past this, what does not compile is set aside."""
LONGEST_FILE = 100_000
_LONGEST_LINE = 300
_MARKS = {".java": [*";)(][,.}{:=>", "<"], ".py": [*":)(][,.=}{"]}
_STRAY = set(";:,.(){}[]<>=`\\'\"?@$#!")
_LOOKALIKES = str.maketrans("\u201c\u201d\u2018\u2019\u00a0\u2013\uff1b\u037e", "\"\"'' -;;")
_WRAPPED_WORD = re.compile(r"[-+*/%=] *\(\w+\)(?! *[\w(])")
_BRACKETS = ("()", "[]", "{}")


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


def line_of(files: Files, line: Line) -> str:
    return files[line.file].split("\n")[line.number - 1]


def with_line(files: Files, line: Line, text: str) -> Files:
    lines = files[line.file].split("\n")
    lines[line.number - 1] = text
    return files | {line.file: "\n".join(lines)}


def as_read(files: Files, typos: Iterable[Typo]) -> Files:
    for typo in typos:
        files = with_line(files, typo.line, typo.read)
    return files


class Draft:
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
        is_set_aside = line_of(self.files, line) != line_of(as_read(self._typed, self.typos), line)
        if not is_set_aside:
            self._typos[line] = Typo(line, line_of(self._typed, line), reading.text)
        self.files = with_line(self.files, line, reading.text)

    def set_aside(self, file: str, remaining: str) -> None:
        """Nothing showed that the readings inside what is set aside were right, so they are taken back."""
        pairs = zip(self.files[file].split("\n"), remaining.split("\n"), strict=False)
        changed = [Line(file, number) for number, (old, new) in enumerate(pairs, 1) if old != new]
        for line in changed[1:]:
            self._typos.pop(line, None)
        self.files = self.files | {file: remaining}


class Reader:
    """Suggests readings. It knows the words that a team uses, and the order in which it tends to write them."""

    def __init__(self, all_their_code: Iterable[str], suffix: str) -> None:
        self._suffix = suffix
        self._lines: set[tuple[str, ...]] = set()
        for text in set(all_their_code):
            self._lines.update(self._words_of(line) for line in set(text.split("\n")) if len(line) < _LONGEST_LINE)
        self._runs = Counter(run for words in self._lines for run in _runs_in(words))
        self.words = {word for words in self._lines for word in words if word.isidentifier()} | KEYWORDS[suffix]

    def times_written(self, word: str) -> int:
        """On how many different lines."""
        return self._runs[(word,)]

    def tokens(self, line: str) -> list[Token]:
        return [Token(*each) for each in tokens(line, self._suffix) if each[0] != "comment"]

    def ranked(self, files: Files, readings: Iterable[Reading], error: Line, column: int) -> list[Reading]:
        """The likeliest first, each once. `error` and `column` are where the compiler stopped."""
        keys: dict[Reading, tuple[int, ...]] = {}
        for reading in readings:
            typed, words = self._words_of(line_of(files, reading.line)), self._words_of(reading.text)
            if words in self._lines and words != typed and sum(map(str.isidentifier, words)) > 1:
                reading = reading._replace(change=KindOfMend.AS_ELSEWHERE)
            lines_away, columns_away = abs(reading.line.number - error.number), abs(reading.column - column)
            in_strings = sum(len(token.text) for token in self.tokens(reading.text) if token.kind == "string")
            keys[reading] = (
                -reading.brackets_paired,
                reading.change,
                lines_away > 0 or columns_away > 1,
                in_strings if reading.text.count('"') != line_of(files, reading.line).count('"') else 0,
                self._strangeness(words, typed),
                lines_away,
                -reading.column,
            )
        unique: dict[tuple[Line, tuple[str, ...]], Reading] = {}
        for reading in sorted(keys, key=keys.__getitem__):
            unique.setdefault((reading.line, tuple(token.text for token in self.tokens(reading.text))), reading)
        return list(unique.values())

    def of_line(self, files: Files, line: Line) -> Iterator[Reading]:
        """Every reading of one line that leaves the file's brackets no worse paired than they are."""
        typed = line_of(files, line)
        if len(typed) > _LONGEST_LINE:
            return
        surplus = _unpaired(code_only(files[line.file], self._suffix))
        own = _unpaired(code_only(typed, self._suffix))
        for change, start, end, put in self._edits(typed):
            text = typed[:start] + put + typed[end:]
            now = _unpaired(code_only(text, self._suffix))
            gains = [abs(surplus[pair]) - abs(surplus[pair] - own[pair] + now[pair]) for pair in _BRACKETS]
            wraps_one_word = put in ("(", ")") and len(_WRAPPED_WORD.findall(text)) > len(_WRAPPED_WORD.findall(typed))
            if min(gains) >= 0 and not wraps_one_word:
                yield Reading(line, text, change, start, sum(gains))

    def respelt(self, files: Files, line: Line, typed: str, words: Iterable[str]) -> Iterator[Reading]:
        """The line with one of these words wherever it has the word `typed`, if they are a letter or two apart."""
        places = [token for token in self.tokens(line_of(files, line)) if token.text == typed]
        for word in sorted(words) if places else ():
            if change := respelling(typed, word):
                text = line_of(files, line)
                for token in reversed(places):
                    text = text[: token.start] + word + text[token.end :]
                yield Reading(line, text, change, places[0].start)

    def _edits(self, line: str) -> Iterator[tuple[KindOfMend, int, int, str]]:
        """Each as the stretch of the line that it replaces, and what it puts there."""
        if line.translate(_LOOKALIKES) != line:
            yield KindOfMend.RESPELT, 0, len(line), line.translate(_LOOKALIKES)
        found = self.tokens(line)
        yield from self._quotes(line, found)
        for token, following in zip(found, found[1:], strict=False):
            yield from self._of_neighbours(token, following)
        for token in found:
            if token.is_word:
                yield from self._of_a_word(token)
            elif token.text == "==":
                yield KindOfMend.UNDOUBLED, token.start, token.end, "="
            elif token.text in _STRAY:
                yield from self._of_a_mark(token)
            for mark in _MARKS[self._suffix]:
                if mark != "." or line[token.end :][:1].isalpha():
                    yield KindOfMend.MARK_ADDED, token.end, token.end, " =" if mark == "=" else mark
                if mark in "([":
                    yield KindOfMend.MARK_ADDED, token.start, token.start, mark

    def _of_neighbours(self, token: Token, following: Token) -> Iterator[tuple[KindOfMend, int, int, str]]:
        joined = token.text + following.text
        if token.text == following.text:
            yield KindOfMend.UNDOUBLED, token.end, following.end, ""
        if token.end < following.start and (joined in self.words or joined in ("<=", ">=", "==", "!=", "+=", "-=")):
            yield KindOfMend.RESPELT, token.start, following.end, joined
        if joined == "elseif":
            yield KindOfMend.RESPELT, token.start, following.end, "elif"

    def _of_a_word(self, token: Token) -> Iterator[tuple[KindOfMend, int, int, str]]:
        # A misspelt name upsets the syntax only if it spells a keyword.
        for word in sorted(KEYWORDS[self._suffix] if token.kind == "name" else self.words - KEYWORDS[self._suffix]):
            if change := respelling(token.text, word):
                yield change if token.kind == "name" else KindOfMend.MARK_REMOVED, token.start, token.end, word
        if token.text == "elif" and self._suffix == ".java":
            yield KindOfMend.RESPELT, token.start, token.end, "else if"
        for cut in range(1, len(token.text)) if self.times_written(token.text) <= 1 else ():
            left, right = token.text[:cut], token.text[cut:]
            known = [side for side in (left, right) if side in self.words or side.isdecimal()]
            if left == right and known:
                yield KindOfMend.UNDOUBLED, token.start, token.end, left
            if len(known) == 2 or any(len(side) > 2 or side.isdecimal() for side in known):
                change = KindOfMend.PARTED if len(known) == 2 else KindOfMend.PARTED_FROM_A_NEW_WORD
                for mark in " .([,":
                    yield change, token.start + cut, token.start + cut, mark

    def _of_a_mark(self, token: Token) -> Iterator[tuple[KindOfMend, int, int, str]]:
        yield KindOfMend.MARK_REMOVED, token.start, token.end, ""
        if token.text == "=":
            yield KindOfMend.RESPELT, token.start, token.end, "=="
        if token.text in ";:,.()[]{}":
            for mark in _MARKS[self._suffix]:
                if mark not in (token.text, "=", "<", ">"):
                    yield KindOfMend.MARK_CHANGED, token.start, token.end, mark

    def _quotes(self, line: str, found: list[Token]) -> Iterator[tuple[KindOfMend, int, int, str]]:
        """Only for a line that ends inside a string."""
        last = found[-1] if found else None
        if last is None or last.kind != "string" or (len(last.text) > 1 and last.text[-1] == last.text[0]):
            return
        quote = last.text[0]
        for column in range(len(line) + 1):
            yield KindOfMend.MARK_ADDED, column, column, quote
            if line[column : column + 2] == quote * 2:
                yield KindOfMend.UNDOUBLED, column, column + 1, ""
            elif line[column : column + 1] in ("'", '"'):
                yield KindOfMend.MARK_CHANGED, column, column + 1, quote

    def _words_of(self, line: str) -> tuple[str, ...]:
        return tuple('""' if token.kind == "string" else token.text for token in self.tokens(line))

    def _strangeness(self, words: tuple[str, ...], typed: tuple[str, ...]) -> int:
        """How many more runs of tokens that the team never writes anywhere else the reading has, than the typo."""
        own = _runs_in(typed)
        strange = {run for run in _runs_in(words) | own if self._runs[run] <= (run in own)}
        return len(strange & _runs_in(words)) - len(strange & own)


def _runs_in(words: tuple[str, ...]) -> set[tuple[str, ...]]:
    """Each token, and each two or three in a row, as they are and with every name or number made alike."""
    shapes = tuple("name" if re.match(r"\w", word) and not _is_keyword(word) else word for word in words)
    runs = set()
    for row in (("", *words, ""), ("", *shapes, "")):
        for length in (1, 2, 3):
            runs |= {row[start : start + length] for start in range(len(row) - length + 1)}
    return runs


def _is_keyword(word: str) -> bool:
    return any(word in keywords for keywords in KEYWORDS.values())


def _unpaired(code: str) -> dict[str, int]:
    return {pair: code.count(pair[0]) - code.count(pair[1]) for pair in _BRACKETS}


def respelling(typed: str, word: str) -> KindOfMend | None:
    """None if one could not be a slip for the other. Short names, and names with other digits, are other names."""
    if typed == word or re.sub(r"\D", "", typed) != re.sub(r"\D", "", word):
        return None
    longest = max(len(typed), len(word))
    if typed.lower() == word.lower():
        return KindOfMend.RESPELT
    if longest <= 2 and not _is_keyword(word):
        return None
    if _within(typed, word, 1):
        return KindOfMend.RESPELT
    return KindOfMend.RESPELT_FURTHER if _within(typed.lower(), word.lower(), 2 if longest > 5 else 1) else None


def _within(one: str, other: str, letters: int) -> bool:
    """Can one be made into the other by adding, dropping, changing or swapping at most so many letters?"""
    while one and other and one[0] == other[0]:
        one, other = one[1:], other[1:]
    if one == other:
        return True
    if letters == 0 or abs(len(one) - len(other)) > letters:
        return False
    rests = [(one[1:], other), (one, other[1:]), (one[1:], other[1:])]
    if one[:2] == other[1::-1]:
        rests.append((one[2:], other[2:]))
    return any(_within(*rest, letters - 1) for rest in rests)
