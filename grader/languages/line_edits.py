"""Lists the small changes that might mend a line: a mark put in or taken out, a word respelt, two words parted."""

import re
from collections.abc import Callable, Iterator
from itertools import pairwise
from typing import NamedTuple

from grader.languages.readings import KindOfMend, Token, tokens_of
from grader.lexer import KEYWORDS

_MARKS_OFTEN_LEFT_OUT = {".java": list(";)(][,.}{:=><"), ".py": list(":)(][,.=}{")}
_MARKS_OFTEN_STRAY = set(";:,.(){}[]<>=`\\'\"?@$#!")
_TWO_CHARACTER_OPERATORS = ("<=", ">=", "==", "!=", "+=", "-=")
# Curly quotes, a no-break space, a dash and two false semicolons, as pasted from a document.
_LOOKALIKES = str.maketrans("\u201c\u201d\u2018\u2019\u00a0\u2013\uff1b\u037e", "\"\"'' -;;")


class LineEdit(NamedTuple):
    """Puts `new_text` in place of the columns of a line from `start` up to `end`."""

    change: KindOfMend
    start: int
    end: int
    new_text: str


class LineEditor:
    def __init__(self, suffix: str, words: set[str], times_written: Callable[[str], int]) -> None:
        """`words` are the keywords and the team's names. `times_written` says on how many lines a word is."""
        self._suffix = suffix
        self._words = words
        self._times_written = times_written

    def edits_of(self, line: str) -> Iterator[LineEdit]:
        """Every small change that might mend the line."""
        without_lookalikes = line.translate(_LOOKALIKES)
        if without_lookalikes != line:
            yield LineEdit(KindOfMend.RESPELT, 0, len(line), without_lookalikes)
        line_tokens = tokens_of(line, self._suffix)
        if _ends_inside_a_string(line_tokens):
            yield from _edits_of_quotes(line, quote=line_tokens[-1].text[0])
        for token, following in pairwise(line_tokens):
            yield from self._edits_of_neighbours(token, following)
        for token in line_tokens:
            if token.is_word:
                yield from self._respellings(token)
                yield from self._partings(token)
            elif token.text == "==":
                yield LineEdit(KindOfMend.UNDOUBLED, token.start, token.end, "=")
            elif token.text in _MARKS_OFTEN_STRAY:
                yield from self._edits_of_a_mark(token)
            yield from self._marks_added_beside(token, line)

    def _edits_of_neighbours(self, token: Token, following: Token) -> Iterator[LineEdit]:
        """For a token that was typed twice, or one that has a space in it."""
        if token.text == following.text:
            yield LineEdit(KindOfMend.UNDOUBLED, token.end, following.end, "")
        joined = token.text + following.text
        is_one_token = joined in self._words or joined in _TWO_CHARACTER_OPERATORS
        if is_one_token and token.end < following.start:
            yield LineEdit(KindOfMend.RESPELT, token.start, following.end, joined)
        if joined == "elseif":
            yield LineEdit(KindOfMend.RESPELT, token.start, following.end, "elif")

    def _respellings(self, token: Token) -> Iterator[LineEdit]:
        """A misspelling upsets the syntax only if it turns a keyword into a name, or a name into a keyword."""
        keywords = KEYWORDS[self._suffix]
        if token.kind == "name":
            for keyword in sorted(keywords):
                if change := respelling(token.text, keyword):
                    yield LineEdit(change, token.start, token.end, keyword)
        else:
            for name in sorted(self._words - keywords):
                if respelling(token.text, name):
                    # A keyword is seldom a slip, so this is ranked with the least likely kind.
                    yield LineEdit(KindOfMend.MARK_REMOVED, token.start, token.end, name)
        if token.text == "elif" and self._suffix == ".java":
            yield LineEdit(KindOfMend.RESPELT, token.start, token.end, "else if")

    def _partings(self, token: Token) -> Iterator[LineEdit]:
        """For two words that ran together, as in `intcount`. A word that is on other lines too was meant."""
        if self._times_written(token.text) > 1:
            return
        for cut in range(1, len(token.text)):
            left, right = token.text[:cut], token.text[cut:]
            known_sides = [side for side in (left, right) if self._is_known(side)]
            if not known_sides:
                continue
            if left == right:
                yield LineEdit(KindOfMend.UNDOUBLED, token.start, token.end, left)
            if len(known_sides) == 2:
                change = KindOfMend.PARTED
            elif len(known_sides[0]) > 2 or known_sides[0].isdecimal():
                change = KindOfMend.PARTED_FROM_A_NEW_WORD
            else:  # a name of a letter or two is found inside many words by chance
                continue
            for mark in " .([,":
                yield LineEdit(change, token.start + cut, token.start + cut, mark)

    def _is_known(self, word: str) -> bool:
        return word in self._words or word.isdecimal()

    def _edits_of_a_mark(self, token: Token) -> Iterator[LineEdit]:
        yield LineEdit(KindOfMend.MARK_REMOVED, token.start, token.end, "")
        if token.text == "=":
            yield LineEdit(KindOfMend.RESPELT, token.start, token.end, "==")
        if token.text in ";:,.()[]{}":
            for mark in _MARKS_OFTEN_LEFT_OUT[self._suffix]:
                if mark not in (token.text, "=", "<", ">"):
                    yield LineEdit(KindOfMend.MARK_CHANGED, token.start, token.end, mark)

    def _marks_added_beside(self, token: Token, line: str) -> Iterator[LineEdit]:
        a_letter_follows = line[token.end : token.end + 1].isalpha()
        for mark in _MARKS_OFTEN_LEFT_OUT[self._suffix]:
            if mark == "=":
                yield LineEdit(KindOfMend.MARK_ADDED, token.end, token.end, " =")
            elif mark != "." or a_letter_follows:
                yield LineEdit(KindOfMend.MARK_ADDED, token.end, token.end, mark)
            if mark in "([":
                yield LineEdit(KindOfMend.MARK_ADDED, token.start, token.start, mark)


def _ends_inside_a_string(line_tokens: list[Token]) -> bool:
    if not line_tokens or line_tokens[-1].kind != "string":
        return False
    string = line_tokens[-1].text
    is_closed = len(string) > 1 and string[-1] == string[0]
    return not is_closed


def _edits_of_quotes(line: str, quote: str) -> Iterator[LineEdit]:
    """For a string that this quote opens, and nothing closes."""
    for column in range(len(line) + 1):
        yield LineEdit(KindOfMend.MARK_ADDED, column, column, quote)
        if line[column : column + 2] == quote * 2:
            yield LineEdit(KindOfMend.UNDOUBLED, column, column + 1, "")
        elif line[column : column + 1] in ("'", '"'):
            yield LineEdit(KindOfMend.MARK_CHANGED, column, column + 1, quote)


def is_keyword(word: str) -> bool:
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
    if longest <= 2 and not is_keyword(word):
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
