"""Remembers which calls have hung, so that one endless loop costs one time limit and not one per case."""

import math
from collections import Counter
from collections.abc import Sequence
from functools import lru_cache

from grader.sandbox.reply import Reply

ON_TERMINAL = "terminal"
"""Stands for a step when `main` runs in a process of its own."""
_STRIKES = 3
_BRIEF_SECONDS = 0.1
_CALL_THE_OTHERS = ("finish", "solve", "main", ON_TERMINAL)


@lru_cache(maxsize=16384)
def _call(step: str) -> str:
    """Steps that run the same method of the student's share a name."""
    word = step.partition(" ")[0]
    if word == "call":
        return step.split()[2]
    if word == "new" and not step.endswith("-"):
        return "set"
    return "toString" if word == "each" and step.endswith("text") else word


class Hangs:
    def __init__(self) -> None:
        self._strikes: Counter[str] = Counter()
        self._latest: dict[tuple[str, str], Reply] = {}
        self._returned: dict[str, set[str]] = {}
        self.tries_anyway = False
        """Until the next hang, no call is given up on. Another case's inputs may be ones that it returns on."""

    def __bool__(self) -> bool:
        return bool(self._strikes)

    @property
    def flooded(self) -> bool:
        return any(reply.status == "flood" for reply in self._latest.values())

    def note(self, part: str, steps: Sequence[str], last: Reply) -> None:
        """`steps` were run in order, and `last` is the reply to the last of them."""
        self._returned.setdefault(part, set()).update(map(_call, set(steps[:-1] if last.fatal else steps)))
        # A call that floods only on some boards may be a wordy one, and not an endless one.
        wordy = last.status == "flood" and _call(steps[-1]) in self._returned[part]
        if last.broke_a_limit and not wordy:  # an endless loop shows as whichever limit it meets first
            self._strikes[_call(steps[-1])] += 1
            self.tries_anyway = False
            self._latest[part, _call(steps[-1])] = last

    def filled_memory(self, part: str, step: str) -> bool:
        return (part, _call(step)) in self._latest and self._latest[part, _call(step)].status == "memory"

    def suspects(self, step: str) -> bool:
        return _call(step) in self._strikes or (bool(self) and _call(step) in _CALL_THE_OTHERS)

    def allowance(self, step: str, search_seconds: float) -> float:
        """The seconds that a step still deserves. `search_seconds` is ample for a search of its board."""
        if not self.suspects(step):
            return math.inf
        return search_seconds if _call(step) in _CALL_THE_OTHERS else _BRIEF_SECONDS

    def foregone(self, part: str, step: str) -> Reply | None:
        """The reply to a call that keeps hanging, and has never once returned in this part."""
        call = _call(step)
        hopeless = self._strikes[call] >= _STRIKES and call not in self._returned.get(part, ())
        return self._latest.get((part, call)) if hopeless and not self.tries_anyway else None
