"""Learns how a team's toString shows a board, from what it prints for all true and for all false."""

import re
from dataclasses import dataclass
from itertools import pairwise

MEANS_FALSE = {"false", "faux", "f", "0", "off", "no", "non"}
# Ways to cut a text into tokens. The first that works is used.
_TOKEN_PATTERNS = (
    re.compile(r"[^\W\d_]+|\d+|\n|\S"),  # a word, a number, the end of a line, or any other symbol
    re.compile(r"true|false|vrai|faux|\n|\S", re.IGNORECASE),  # for cells with nothing between them
    re.compile(r"(?s)."),  # for a blank as the symbol for false
)


@dataclass(frozen=True)
class Template:
    """The form of one team's text for one size. In "[X, O]" there are five tokens, and numbers 1 and 3 are cells."""

    pattern: re.Pattern[str]
    length: int
    """How many tokens the text has."""
    slots: list[int]
    """Which tokens are cells."""
    true: str
    false: str
    row_length: int | None
    """How many cells come before the first change of separator."""

    def read(self, text: object) -> str | None:
        """The cells in T and F, with ? for any other symbol. None if the text has another form."""
        if not isinstance(text, str):
            return None
        tokens = self.pattern.findall(text)
        if len(tokens) != self.length:
            return None
        letters = {self.true: "T", self.false: "F"}
        return "".join(letters.get(tokens[slot], "?") for slot in self.slots)


def learn(all_true: object, all_false: object, cells: int) -> Template | None:
    """Takes what toString returned for the two boards. The cells are the tokens in which they differ."""
    if not isinstance(all_true, str) or not isinstance(all_false, str):
        return None
    for pattern in _TOKEN_PATTERNS:
        true_tokens = pattern.findall(all_true)
        false_tokens = pattern.findall(all_false)
        if len(true_tokens) != len(false_tokens):
            continue
        for (true, false), slots in _differences(true_tokens, false_tokens).items():
            if len(slots) == cells and true.lower() not in MEANS_FALSE:
                return Template(pattern, len(true_tokens), slots, true, false, _row_length(true_tokens, slots))
    return None


def _differences(true_tokens: list[str], false_tokens: list[str]) -> dict[tuple[str, str], list[int]]:
    """Each pair of tokens that differ, such as ("X", "O"), with the places where it is found."""
    places: dict[tuple[str, str], list[int]] = {}
    for index, (true, false) in enumerate(zip(true_tokens, false_tokens, strict=True)):
        if true != false:
            places.setdefault((true, false), []).append(index)
    return places


def _row_length(tokens: list[str], slots: list[int]) -> int | None:
    separators = [tokens[start + 1 : end] for start, end in pairwise(slots)]
    for cells_before, separator in enumerate(separators, 1):
        if separator != separators[0]:
            return cells_before
    return None
