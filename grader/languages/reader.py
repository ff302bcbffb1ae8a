"""Suggests readings of a line that does not compile, and puts the likeliest first.

They are ranked by the text alone, and never by the mark that they would earn.
"""

import re
from collections import Counter
from collections.abc import Iterable, Iterator
from typing import NamedTuple

from grader.languages.line_edits import LineEdit, LineEditor, is_keyword, respelling
from grader.languages.readings import KindOfMend, Reading, Token, tokens_of
from grader.languages.source_facts import Files, Line, line_text
from grader.lexer import KEYWORDS, code_only

_LONGEST_LINE = 300
# One word in needless brackets, as in "a + (b)". A cast, as in "a + (int) b", does not match.
_WRAPPED_WORD = re.compile(r"[-+*/%=] *\(\w+\)(?! *[\w(])")
_BRACKETS = ("()", "[]", "{}")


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
        self._editor = LineEditor(suffix, self.words, self._times_written)

    def _times_written(self, word: str) -> int:
        """On how many different lines the team wrote the word."""
        return self._lines_with_run[(word,)]

    def _tokens(self, line: str) -> list[Token]:
        return tokens_of(line, self._suffix)

    def ranked(self, files: Files, readings: Iterable[Reading], error: Line, column: int) -> list[Reading]:
        """The readings, likeliest first, each once. `error` and `column` are where the compiler stopped."""
        ranks: dict[Reading, _ReadingRank] = {}
        for reading in readings:
            typed = line_text(files, reading.line)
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
        return sum(len(token.text) for token in self._tokens(text) if token.kind == "string")

    def _without_repeats(self, readings: list[Reading]) -> list[Reading]:
        """Of readings that differ only in their spacing, the first is kept."""
        unique: dict[tuple[Line, tuple[str, ...]], Reading] = {}
        for reading in readings:
            texts = tuple(token.text for token in self._tokens(reading.text))
            unique.setdefault((reading.line, texts), reading)
        return list(unique.values())

    def of_line(self, files: Files, line: Line) -> Iterator[Reading]:
        """Every reading of one line that leaves the file's brackets no worse paired than they are."""
        typed = line_text(files, line)
        if len(typed) > _LONGEST_LINE:
            return
        in_file = self._unclosed_brackets(files[line.file])
        in_typed = self._unclosed_brackets(typed)
        for edit in self._editor.edits_of(typed):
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
        places = [token for token in self._tokens(line_text(files, line)) if token.text == typed]
        if not places:
            return
        for word in sorted(words):
            if change := respelling(typed, word):
                text = line_text(files, line)
                for token in reversed(places):
                    text = text[: token.start] + word + text[token.end :]
                yield Reading(line, text, change, places[0].start)

    def _words_of(self, line: str) -> tuple[str, ...]:
        """The text of each token, with every string made empty."""
        words = []
        for token in self._tokens(line):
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


def _wraps_one_word(edit: LineEdit, typed: str, text: str) -> bool:
    """Does the edit pair a stray bracket by putting one word in brackets? That compiles, but was hardly meant."""
    if edit.new_text not in ("(", ")"):
        return False
    return len(_WRAPPED_WORD.findall(text)) > len(_WRAPPED_WORD.findall(typed))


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
    if re.match(r"\w", word) and not is_keyword(word):
        return "name"
    return word
