"""Remembers which methods have hung, so that one endless loop costs one time limit and not one for each case."""

import math
from collections import Counter
from collections.abc import Collection, Sequence

from grader.model.calls import Call, ProbeCall
from grader.sandbox.reply import Reply

ON_TERMINAL = ProbeCall("terminal")
"""Stands for `main` when it runs in a process of its own."""
# After this many hangs, a method that has never returned is not called again.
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
        """While set, no call is given up on, since it may return on another case's inputs. The next hang clears it."""

    def __bool__(self) -> bool:
        """Has anything hung?"""
        return bool(self._strikes)

    @property
    def flooded(self) -> bool:
        return any(reply.status == "flood" for reply in self._latest.values())

    def note(self, build: str, calls: Sequence[Call], last: Reply) -> None:
        """Records how a run ended. `calls` were run in order, and `last` is the reply to the last of them."""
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
        """The most seconds to give this call. A suspect gets very few: `brief_seconds` if it is a long-running one."""
        if not self.suspects(call):
            return math.inf
        if call.last_method in self._long_running:
            return brief_seconds
        return _BRIEF_SECONDS

    def foregone(self, build: str, call: Call) -> Reply | None:
        """The reply to assume, without making the call, if its method keeps hanging and never returns in this build."""
        method = call.last_method
        if self.tries_anyway or self._strikes[method] < _STRIKES:
            return None
        if method in self._returned.get(build, ()):
            return None
        return self._latest.get((build, method))
