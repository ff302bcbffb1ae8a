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
        for size in sizes:
            if self.lessons_on and size not in self._taught:
                self._taught.add(size)
                self.setup.lessons += self.lessons_on(size)

    def gains_by_quick_list(self, limit: Limit) -> bool:
        return self.is_java and limit != self.limits.small and "queue" not in self.stand_ins

    def values(self, size: Size, boards: Sequence[str], call: Call) -> list[Any]:
        """What a call on the variable `a` returns for each board, or None where anything went wrong."""
        results = self.run_all([(new("a", size, moves), call) for moves in boards])
        return [asked.value if made.ok and asked.ok else None for made, asked in results]

    def _run(self, scripts: Sequence[Script]) -> list[list[Reply]]:
        if self.lessons_on:
            sizes = {size_made(call) for script in scripts for call in script}
            self.teach(sorted(size for size in sizes if size))
        if not self.always_fresh:
            return super()._run(scripts)
        results = super()._run([[FRESH, *script] for script in scripts])
        return [replies[1:] or replies for replies in results]
