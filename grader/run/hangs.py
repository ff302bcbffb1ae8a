"""Remembers which calls have hung, so that one endless loop costs one time limit and not one per case."""

from collections import Counter
from collections.abc import Sequence

from grader.run.reply import Reply

_HUNG = ("timeout", "asleep", "memory")
_STRIKES = 3
_WHOLE_SEARCHES = ("solve", "main")


def _call(step: str) -> str:
    return step.partition(" ")[0]


class Hangs:
    def __init__(self) -> None:
        self._strikes: Counter[str] = Counter()
        self._latest: dict[tuple[str, str], Reply] = {}
        self._returned: dict[str, set[str]] = {}

    def __bool__(self) -> bool:
        return bool(self._strikes)

    def note(self, part: str, steps: Sequence[str], last: Reply) -> None:
        """`steps` were run in order, and `last` is the reply to the last of them."""
        self._returned.setdefault(part, set()).update(map(_call, steps[:-1] if last.fatal else steps))
        if last.status in _HUNG:
            self._strikes[_call(steps[-1])] += 1
            self._latest[part, _call(steps[-1])] = last

    def suspects(self, step: str) -> bool:
        """A search runs all the other methods, so any hang makes it suspect."""
        return _call(step) in self._strikes or (bool(self) and _call(step) in _WHOLE_SEARCHES)

    def foregone(self, part: str, step: str) -> Reply | None:
        """The reply to a call that keeps hanging, and has never once returned in this part."""
        call = _call(step)
        hopeless = self._strikes[call] >= _STRIKES and call not in self._returned.get(part, ())
        return self._latest.get((part, call)) if hopeless else None
