"""Learns how a team's toString shows a board, from what it prints for all true and for all false."""

import re
from collections import Counter
from dataclasses import dataclass

MEANS_FALSE = {"false", "faux", "f", "0", "off", "no", "non"}
_TOKENS = (
    re.compile(r"[^\W\d_]+|\d+|\n|\S"),
    re.compile(r"true|false|vrai|faux|\n|\S", re.IGNORECASE),  # for cells with nothing between them
    re.compile(r"(?s)."),  # for a blank as the symbol for false
)


@dataclass(frozen=True)
class Template:
    pattern: re.Pattern[str]
    length: int
    slots: list[int]
    """Which tokens are cells."""
    true: str
    false: str
    row_length: int | None
    """How many cells come before the first change of separator."""

    def read(self, text: object) -> str | None:
        tokens = self.pattern.findall(text) if isinstance(text, str) else []
        if len(tokens) != self.length:
            return None
        return "".join({self.true: "T", self.false: "F"}.get(tokens[slot], "?") for slot in self.slots)


def learn(all_true: object, all_false: object, cells: int) -> Template | None:
    if not isinstance(all_true, str) or not isinstance(all_false, str):
        return None
    for pattern in _TOKENS:
        trues, falses = pattern.findall(all_true), pattern.findall(all_false)
        if len(trues) != len(falses):
            continue
        pairs = list(zip(trues, falses, strict=True))
        for true, false in Counter(pair for pair in pairs if pair[0] != pair[1]):
            slots = [index for index, pair in enumerate(pairs) if pair == (true, false)]
            if len(slots) == cells and true.lower() not in MEANS_FALSE:
                gaps = [trues[start + 1 : end] for start, end in zip(slots, slots[1:], strict=False)]
                row = next((count for count, gap in enumerate(gaps, 1) if gap != gaps[0]), None)
                return Template(pattern, len(trues), slots, true, false, row)
    return None
