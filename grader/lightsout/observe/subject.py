"""One folder's code as the game's checks see it, perhaps with stand-ins switched on."""

import random
from collections.abc import Callable, Sequence
from dataclasses import dataclass, field
from functools import lru_cache
from typing import Any

from grader.judge.subject import Subject
from grader.lightsout.calls import new, size_made
from grader.lightsout.rule import Rule
from grader.lightsout.size import Size
from grader.model.calls import FRESH, Call
from grader.model.rubric import Limit
from grader.sandbox.probe import Script
from grader.sandbox.reply import Reply


@lru_cache(maxsize=1024)
def scrambled(size: Size, salt: object = "") -> str:
    """A board with no symmetry to hide a mix-up, the same on every run."""
    return "".join(random.Random(f"{size}{salt}").choices("TF", k=size.cells))


@dataclass(eq=False)
class GameSubject(Subject):
    rule: Rule
    stand_ins: frozenset[str] = frozenset()
    as_handed_in: "GameSubject | None" = None
    """The same code with no stand-ins, if this has any."""
    lessons_on: Callable[[Size], list[Call]] | None = None
    """What the stand-ins must be told before they meet a size."""
    always_fresh: bool = False
    """Its boards share data, so every script starts from freshly loaded classes."""
    _taught: set[Size] = field(default_factory=set, init=False)

    def teach(self, sizes: Sequence[Size]) -> None:
        """Gets the stand-ins ready for these sizes, if there are any stand-ins."""
        if self.lessons_on is None:
            return
        for size in sizes:
            if size not in self._taught:
                self._taught.add(size)
                self.setup.lessons += self.lessons_on(size)

    def gains_by_quick_list(self, limit: Limit) -> bool:
        """Is this a large search through the team's own Java queue? See QUICK_LIST in calls.py."""
        return self.is_java and limit != self.limits.small and "queue" not in self.stand_ins

    def values(self, size: Size, boards: Sequence[str], call: Call) -> list[Any]:
        """What a call on the variable `a` returns for each board, or None where anything went wrong."""
        results = self.run_all([(new("a", size, moves), call) for moves in boards])
        values = []
        for made, asked in results:
            if made.ok and asked.ok:
                values.append(asked.value)
            else:
                values.append(None)
        return values

    def _run(self, scripts: Sequence[Script]) -> list[list[Reply]]:
        if self.lessons_on:
            self.teach(_sizes_made(scripts))
        if not self.always_fresh:
            return super()._run(scripts)
        results = super()._run([[FRESH, *script] for script in scripts])
        return [_without_the_reply_to_fresh(replies) for replies in results]


def _sizes_made(scripts: Sequence[Script]) -> list[Size]:
    sizes = set()
    for script in scripts:
        for call in script:
            if size := size_made(call):
                sizes.add(size)
    return sorted(sizes)


def _without_the_reply_to_fresh(replies: list[Reply]) -> list[Reply]:
    if len(replies) == 1:  # the probe died there, and the caller must see that
        return replies
    return replies[1:]
