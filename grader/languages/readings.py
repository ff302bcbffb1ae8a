"""Suggests what a team meant to type, on a line that does not compile.

A *reading* is the line with one punctuation mark or one word changed: `count++;` is a reading of `count++`.
Readings are ranked by the text alone, and never by the mark that they would earn. Each language's `typos.py` then
asks its compiler which of them will do.
"""

import re
from collections import Counter
from collections.abc import Iterable, Iterator
from enum import IntEnum
from itertools import pairwise
from typing import NamedTuple

from grader.languages.source_facts import Files, Line, Typo
from grader.lexer import KEYWORDS, code_only, tokens

MOST_TYPOS = 10
"""In one folder. Past this, what does not compile is set aside."""
LONGEST_FILE = 100_000
_LONGEST_LINE = 300
_MARKS_OFTEN_LEFT_OUT = {".java": list(";)(][,.}{:=><"), ".py": list(":)(][,.=}{")}
_MARKS_OFTEN_STRAY = set(";:,.(){}[]<>=`\\'\"?@$#!")
_TWO_CHARACTER_OPERATORS = ("<=", ">=", "==", "!=", "+=", "-=")
# Curly quotes, a no-break space, a dash and two false semicolons, as pasted from a document.
_LOOKALIKES = str.maketrans("\u201c\u201d\u2018\u2019\u00a0\u2013\uff1b\u037e", "\"\"'' -;;")
# One word in needless brackets, as in "a + (b)". A cast, as in "a + (int) b", does not match.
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


class _LineEdit(NamedTuple):
    """Puts `new_text` in place of the columns of a line from `start` up to `end`."""

    change: KindOfMend
    start: int
    end: int
    new_text: str


class _ReadingRank(NamedTuple):
    """The lowest is the likeliest, and an earlier field counts before a later one."""

    minus_brackets_paired: int
    change: KindOfMend
    is_away_from_the_error: bool
    characters_in_strings: int
    """Counted only if the number of double quotes changed. Shorter strings are likelier."""
    strangeness: int
    lines_away: int
    minus_column: int


def line_of(files: Files, line: Line) -> str:
    return files[line.file].split("\n")[line.number - 1]


def with_line(files: Files, line: Line, text: str) -> Files:
    lines = files[line.file].split("\n")
    lines[line.number - 1] = text
    return files | {line.file: "\n".join(lines)}


def as_read(files: Files, typos: Iterable[Typo]) -> Files:
    """The files with these typos mended."""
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


class Reader:
    """Suggests readings. It knows the words that a team uses, and the order in which it tends to write them."""

    def __init__(self, all_their_code: Iterable[str], suffix: str) -> None:
        self._suffix = suffix
        self._known_lines: set[tuple[str, ...]] = set()
        for text in set(all_their_code):
            for line in set(text.split("\n")):
                if len(line) < _LONGEST_LINE:
                    self._known_lines.add(self._words_of(line))
        self._lines_with_run: Counter[tuple[str, ...]] = Counter()
        self.words = set(KEYWORDS[suffix])
        for words in self._known_lines:
            self._lines_with_run.update(_runs_in(words))
            self.words.update(word for word in words if word.isidentifier())

    def times_written(self, word: str) -> int:
        """On how many different lines the team wrote the word."""
        return self._lines_with_run[(word,)]

    def tokens(self, line: str) -> list[Token]:
        """The line's tokens, without its comments."""
        return [Token(kind, text, start) for kind, text, start in tokens(line, self._suffix) if kind != "comment"]

    def ranked(self, files: Files, readings: Iterable[Reading], error: Line, column: int) -> list[Reading]:
        """The readings, likeliest first, each once. `error` and `column` are where the compiler stopped."""
        ranks: dict[Reading, _ReadingRank] = {}
        for reading in readings:
            typed = line_of(files, reading.line)
            typed_words = self._words_of(typed)
            words = self._words_of(reading.text)
            if words != typed_words and self._is_written_elsewhere(words):
                reading = reading._replace(change=KindOfMend.AS_ELSEWHERE)
            lines_away = abs(reading.line.number - error.number)
            columns_away = abs(reading.column - column)
            ranks[reading] = _ReadingRank(
                minus_brackets_paired=-reading.brackets_paired,
                change=reading.change,
                is_away_from_the_error=lines_away > 0 or columns_away > 1,
                characters_in_strings=self._characters_in_changed_strings(reading.text, typed),
                strangeness=self._strangeness(words, typed_words),
                lines_away=lines_away,
                minus_column=-reading.column,
            )
        return self._without_repeats(sorted(ranks, key=lambda reading: ranks[reading]))

    def _is_written_elsewhere(self, words: tuple[str, ...]) -> bool:
        """A line with fewer than two names, such as `}`, is too common to count."""
        if words not in self._known_lines:
            return False
        names = [word for word in words if word.isidentifier()]
        return len(names) > 1

    def _characters_in_changed_strings(self, text: str, typed: str) -> int:
        if text.count('"') == typed.count('"'):
            return 0
        return sum(len(token.text) for token in self.tokens(text) if token.kind == "string")

    def _without_repeats(self, readings: list[Reading]) -> list[Reading]:
        """Of readings that differ only in their spacing, the first is kept."""
        unique: dict[tuple[Line, tuple[str, ...]], Reading] = {}
        for reading in readings:
            texts = tuple(token.text for token in self.tokens(reading.text))
            unique.setdefault((reading.line, texts), reading)
        return list(unique.values())

    def of_line(self, files: Files, line: Line) -> Iterator[Reading]:
        """Every reading of one line that leaves the file's brackets no worse paired than they are."""
        typed = line_of(files, line)
        if len(typed) > _LONGEST_LINE:
            return
        in_file = self._unclosed_brackets(files[line.file])
        in_typed = self._unclosed_brackets(typed)
        for edit in self._edits(typed):
            text = typed[: edit.start] + edit.new_text + typed[edit.end :]
            in_reading = self._unclosed_brackets(text)
            newly_paired = []
            for pair in _BRACKETS:
                in_mended_file = in_file[pair] - in_typed[pair] + in_reading[pair]
                newly_paired.append(abs(in_file[pair]) - abs(in_mended_file))
            if min(newly_paired) >= 0 and not _wraps_one_word(edit, typed, text):
                yield Reading(line, text, edit.change, edit.start, sum(newly_paired))

    def _unclosed_brackets(self, text: str) -> dict[str, int]:
        """For each kind of bracket, how many more are opened than closed. It may be negative."""
        code = code_only(text, self._suffix)
        return {pair: code.count(pair[0]) - code.count(pair[1]) for pair in _BRACKETS}

    def respelt(self, files: Files, line: Line, typed: str, words: Iterable[str]) -> Iterator[Reading]:
        """The line with one of these words wherever it has the word `typed`, if they are a letter or two apart."""
        places = [token for token in self.tokens(line_of(files, line)) if token.text == typed]
        if not places:
            return
        for word in sorted(words):
            if change := respelling(typed, word):
                text = line_of(files, line)
                for token in reversed(places):
                    text = text[: token.start] + word + text[token.end :]
                yield Reading(line, text, change, places[0].start)

    def _edits(self, line: str) -> Iterator[_LineEdit]:
        """Every small change that might mend the line."""
        without_lookalikes = line.translate(_LOOKALIKES)
        if without_lookalikes != line:
            yield _LineEdit(KindOfMend.RESPELT, 0, len(line), without_lookalikes)
        line_tokens = self.tokens(line)
        if _ends_inside_a_string(line_tokens):
            yield from _edits_of_quotes(line, quote=line_tokens[-1].text[0])
        for token, following in pairwise(line_tokens):
            yield from self._edits_of_neighbours(token, following)
        for token in line_tokens:
            if token.is_word:
                yield from self._respellings(token)
                yield from self._partings(token)
            elif token.text == "==":
                yield _LineEdit(KindOfMend.UNDOUBLED, token.start, token.end, "=")
            elif token.text in _MARKS_OFTEN_STRAY:
                yield from self._edits_of_a_mark(token)
            yield from self._marks_added_beside(token, line)

    def _edits_of_neighbours(self, token: Token, following: Token) -> Iterator[_LineEdit]:
        """For a token that was typed twice, or one that has a space in it."""
        if token.text == following.text:
            yield _LineEdit(KindOfMend.UNDOUBLED, token.end, following.end, "")
        joined = token.text + following.text
        is_one_token = joined in self.words or joined in _TWO_CHARACTER_OPERATORS
        if is_one_token and token.end < following.start:
            yield _LineEdit(KindOfMend.RESPELT, token.start, following.end, joined)
        if joined == "elseif":
            yield _LineEdit(KindOfMend.RESPELT, token.start, following.end, "elif")

    def _respellings(self, token: Token) -> Iterator[_LineEdit]:
        """A misspelling upsets the syntax only if it turns a keyword into a name, or a name into a keyword."""
        keywords = KEYWORDS[self._suffix]
        if token.kind == "name":
            for keyword in sorted(keywords):
                if change := respelling(token.text, keyword):
                    yield _LineEdit(change, token.start, token.end, keyword)
        else:
            for name in sorted(self.words - keywords):
                if respelling(token.text, name):
                    # A keyword is seldom a slip, so this is ranked with the least likely kind.
                    yield _LineEdit(KindOfMend.MARK_REMOVED, token.start, token.end, name)
        if token.text == "elif" and self._suffix == ".java":
            yield _LineEdit(KindOfMend.RESPELT, token.start, token.end, "else if")

    def _partings(self, token: Token) -> Iterator[_LineEdit]:
        """For two words that ran together, as in `intcount`. A word that is on other lines too was meant."""
        if self.times_written(token.text) > 1:
            return
        for cut in range(1, len(token.text)):
            left, right = token.text[:cut], token.text[cut:]
            known_sides = [side for side in (left, right) if self._is_known(side)]
            if not known_sides:
                continue
            if left == right:
                yield _LineEdit(KindOfMend.UNDOUBLED, token.start, token.end, left)
            if len(known_sides) == 2:
                change = KindOfMend.PARTED
            elif len(known_sides[0]) > 2 or known_sides[0].isdecimal():
                change = KindOfMend.PARTED_FROM_A_NEW_WORD
            else:  # a name of a letter or two is found inside many words by chance
                continue
            for mark in " .([,":
                yield _LineEdit(change, token.start + cut, token.start + cut, mark)

    def _is_known(self, word: str) -> bool:
        return word in self.words or word.isdecimal()

    def _edits_of_a_mark(self, token: Token) -> Iterator[_LineEdit]:
        yield _LineEdit(KindOfMend.MARK_REMOVED, token.start, token.end, "")
        if token.text == "=":
            yield _LineEdit(KindOfMend.RESPELT, token.start, token.end, "==")
        if token.text in ";:,.()[]{}":
            for mark in _MARKS_OFTEN_LEFT_OUT[self._suffix]:
                if mark not in (token.text, "=", "<", ">"):
                    yield _LineEdit(KindOfMend.MARK_CHANGED, token.start, token.end, mark)

    def _marks_added_beside(self, token: Token, line: str) -> Iterator[_LineEdit]:
        a_letter_follows = line[token.end : token.end + 1].isalpha()
        for mark in _MARKS_OFTEN_LEFT_OUT[self._suffix]:
            if mark == "=":
                yield _LineEdit(KindOfMend.MARK_ADDED, token.end, token.end, " =")
            elif mark != "." or a_letter_follows:
                yield _LineEdit(KindOfMend.MARK_ADDED, token.end, token.end, mark)
            if mark in "([":
                yield _LineEdit(KindOfMend.MARK_ADDED, token.start, token.start, mark)

    def _words_of(self, line: str) -> tuple[str, ...]:
        """The text of each token, with every string made empty."""
        words = []
        for token in self.tokens(line):
            if token.kind == "string":
                words.append('""')
            else:
                words.append(token.text)
        return tuple(words)

    def _strangeness(self, words: tuple[str, ...], typed_words: tuple[str, ...]) -> int:
        """How much less like the team's other code the reading is than the typed line. Negative if it is more so.

        It counts the runs of tokens that the team wrote on no other line.
        """
        typed_runs = _runs_in(typed_words)
        read_runs = _runs_in(words)
        strange_runs = set()
        for run in read_runs | typed_runs:
            other_lines = self._lines_with_run[run]
            if run in typed_runs:
                other_lines -= 1
            if other_lines <= 0:
                strange_runs.add(run)
        return len(strange_runs & read_runs) - len(strange_runs & typed_runs)


def _wraps_one_word(edit: _LineEdit, typed: str, text: str) -> bool:
    """Does the edit pair a stray bracket by putting one word in brackets? That compiles, but was hardly meant."""
    if edit.new_text not in ("(", ")"):
        return False
    return len(_WRAPPED_WORD.findall(text)) > len(_WRAPPED_WORD.findall(typed))


def _ends_inside_a_string(line_tokens: list[Token]) -> bool:
    if not line_tokens or line_tokens[-1].kind != "string":
        return False
    string = line_tokens[-1].text
    is_closed = len(string) > 1 and string[-1] == string[0]
    return not is_closed


def _edits_of_quotes(line: str, quote: str) -> Iterator[_LineEdit]:
    """For a string that this quote opens, and nothing closes."""
    for column in range(len(line) + 1):
        yield _LineEdit(KindOfMend.MARK_ADDED, column, column, quote)
        if line[column : column + 2] == quote * 2:
            yield _LineEdit(KindOfMend.UNDOUBLED, column, column + 1, "")
        elif line[column : column + 1] in ("'", '"'):
            yield _LineEdit(KindOfMend.MARK_CHANGED, column, column + 1, quote)


def _runs_in(words: tuple[str, ...]) -> set[tuple[str, ...]]:
    """Each token, and each two or three in a row, as they are and with every name or number made alike.

    So `x = 1` gives ("x", "=") and ("name", "="), among others. An empty string stands for each end of the line.
    """
    shapes = [_shape_of(word) for word in words]
    runs = set()
    for row in (("", *words, ""), ("", *shapes, "")):
        for length in (1, 2, 3):
            for start in range(len(row) - length + 1):
                runs.add(row[start : start + length])
    return runs


def _shape_of(word: str) -> str:
    if re.match(r"\w", word) and not _is_keyword(word):
        return "name"
    return word


def _is_keyword(word: str) -> bool:
    return any(word in keywords for keywords in KEYWORDS.values())


def respelling(typed: str, word: str) -> KindOfMend | None:
    """The kind of mend that turns `typed` into `word`. None if one could not be a slip for the other.

    Short names, such as i and j, are different names. So are names with other digits, such as row1 and row2.
    """
    if typed == word or _digits_of(typed) != _digits_of(word):
        return None
    if typed.lower() == word.lower():
        return KindOfMend.RESPELT
    longest = max(len(typed), len(word))
    if longest <= 2 and not _is_keyword(word):
        return None
    if _within(typed, word, 1):
        return KindOfMend.RESPELT
    most_letters = 2 if longest > 5 else 1
    if _within(typed.lower(), word.lower(), most_letters):
        return KindOfMend.RESPELT_FURTHER
    return None


def _digits_of(word: str) -> str:
    return re.sub(r"\D", "", word)


def _within(one: str, other: str, letters: int) -> bool:
    """Can one be made into the other by adding, dropping, changing or swapping at most so many letters?"""
    while one and other and one[0] == other[0]:
        one, other = one[1:], other[1:]
    if one == other:
        return True
    if letters == 0 or abs(len(one) - len(other)) > letters:
        return False
    # What is left to compare if the first letter was added, dropped or changed.
    rests = [(one[1:], other), (one, other[1:]), (one[1:], other[1:])]
    first_two_are_swapped = one[:2] == other[:2][::-1]
    if first_two_are_swapped:
        rests.append((one[2:], other[2:]))
    return any(_within(rest_of_one, rest_of_other, letters - 1) for rest_of_one, rest_of_other in rests)
