"""Remembers which methods have hung, so that one endless loop costs one time limit and not one for each case."""

import math
from collections import Counter
from collections.abc import Collection, Sequence

from grader.model.calls import Call, ProbeCall
from grader.sandbox.reply import Reply

ON_TERMINAL = ProbeCall("terminal")
"""Stands for `main` when it runs in a process of its own."""
_STRIKES = 3
_BRIEF_SECONDS = 0.1


class Hangs:
    """A `build` here is the name of a Setup. The same method may hang in one part and return in another."""

    def __init__(self, long_running: Collection[str]) -> None:
        self._long_running = {*long_running, ON_TERMINAL.method}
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

    def note(self, build: str, calls: Sequence[Call], last: Reply) -> None:
        """`calls` were run in order, and `last` is the reply to the last of them."""
        returned = self._returned.setdefault(build, set())
        came_back = calls[:-1] if last.fatal else calls
        returned.update(call.last_method for call in came_back)
        method = calls[-1].last_method
        # A method that floods only on some inputs may be a wordy one, and not an endless one.
        is_only_wordy = last.status == "flood" and method in returned
        if last.broke_a_limit and not is_only_wordy:  # an endless loop shows as whichever limit it meets first
            self._strikes[method] += 1
            self.tries_anyway = False
            self._latest[build, method] = last

    def filled_memory(self, build: str, call: Call) -> bool:
        latest = self._latest.get((build, call.last_method))
        return latest is not None and latest.status == "memory"

    def suspects(self, call: Call) -> bool:
        """Has this method hung before, or might it call one that has?"""
        if call.last_method in self._strikes:
            return True
        return bool(self) and call.last_method in self._long_running

    def allowance(self, call: Call, brief_seconds: float) -> float:
        """The seconds that a call still deserves. `brief_seconds` is ample for a long-running one."""
        if not self.suspects(call):
            return math.inf
        if call.last_method in self._long_running:
            return brief_seconds
        return _BRIEF_SECONDS

    def foregone(self, build: str, call: Call) -> Reply | None:
        """The reply to a method that keeps hanging, and has never once returned in this build."""
        method = call.last_method
        if self.tries_anyway or self._strikes[method] < _STRIKES or method in self._returned.get(build, ()):
            return None
        return self._latest.get((build, method))
