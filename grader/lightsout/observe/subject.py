"""One folder's code as the checks see it: something that runs scripts, perhaps with stand-ins switched on."""

import random
from collections.abc import Callable, Hashable, Sequence
from dataclasses import dataclass, field
from functools import lru_cache, wraps
from typing import Any, Concatenate, ParamSpec, TypeVar

from grader.languages.base import Language, Workshop
from grader.languages.parts import Built
from grader.model.rubric import Limit, Limits
from grader.model.size import Size
from grader.sandbox.probe import SMALL_SEARCH_SECONDS, Probe, Script, Setup
from grader.sandbox.reply import Reply

Arguments = ParamSpec("Arguments")
Answer = TypeVar("Answer")
MOST_DEATHS = 2
"""How often one batch of scripts may bring the probe down before the rest are given up."""


def new(name: str, size: Size, moves: str = "") -> str:
    """The step that makes a board and plays these moves on it."""
    return f"new {name} {size.width} {size.height} {moves or '-'}"


@lru_cache(maxsize=1024)
def scrambled(size: Size, salt: object = "") -> str:
    """A board with no symmetry to hide a mix-up, the same on every run."""
    return "".join(random.Random(f"{size}{salt}").choices("TF", k=size.cells))


@dataclass(eq=False)
class Subject:
    built: Built
    language: Language
    workshop: Workshop
    probe: Probe
    limits: Limits
    setup: Setup
    stand_ins: frozenset[str] = frozenset()
    as_handed_in: "Subject | None" = None
    """The same code with no stand-ins, if this has any."""
    lessons_on: Callable[[Size], list[str]] | None = None
    """What the stand-ins must be told before they meet a size."""
    always_fresh: bool = False
    """Its boards share data, so every script starts from freshly loaded classes."""
    remembered: dict[Hashable, Any] = field(default_factory=dict)
    _deadly: dict[tuple[str, ...], list[Reply]] = field(default_factory=dict)
    _taught: set[Size] = field(default_factory=set)

    def teach(self, sizes: Sequence[Size]) -> None:
        for size in sizes:
            if self.lessons_on and size not in self._taught:
                self._taught.add(size)
                self.setup.lessons += self.lessons_on(size)

    def gains_by_quick_list(self, limit: Limit) -> bool:
        return self.language.has_quick_list and limit != self.limits.small and "queue" not in self.stand_ins

    def run_search(self, script: Script, limit: Limit, brief: float = SMALL_SEARCH_SECONDS) -> list[Reply]:
        """For a script that calls solve or main. There is a reply to every step."""
        [replies] = self.probe.run(self.setup, [script], limit, brief)
        return _padded(replies, len(script))

    def run(self, scripts: Sequence[Script]) -> list[list[Reply]]:
        """The replies to each script, up to the first that brings the probe down. That one is never run twice."""
        runnable = []
        for script in scripts:
            if self._deadly and tuple(script) in self._deadly:
                break
            runnable.append(script)
        results = self._run(runnable) if runnable else []
        if results and results[-1][-1].fatal:
            self._deadly[tuple(scripts[len(results) - 1])] = results[-1]
        elif len(runnable) < len(scripts):
            results.append(self._deadly[tuple(scripts[len(runnable)])])
        return results

    def run_all(self, scripts: Sequence[Script]) -> list[list[Reply]]:
        """A reply to every step. After a few deaths, the steps that were not run get the last death as theirs."""
        results: list[list[Reply]] = []
        for _ in range(MOST_DEATHS):
            results += self.run(scripts[len(results) :])
        while len(results) < len(scripts):
            results.append([results[-1][-1]])
        return [_padded(replies, len(script)) for script, replies in zip(scripts, results, strict=True)]

    def values(self, size: Size, boards: Sequence[str], call: str) -> list[Any]:
        """What the call returns on each board, or None where anything went wrong."""
        results = self.run_all([(new("a", size, moves), f"{call} a") for moves in boards])
        return [asked.value if made.ok and asked.ok else None for made, asked in results]

    def _run(self, scripts: Sequence[Script]) -> list[list[Reply]]:
        if self.lessons_on:
            made = {tuple(step.split()[2:4]) for script in scripts for step in script if step.startswith("new ")}
            self.teach([Size(int(width), int(height)) for width, height in sorted(made)])
        if not self.always_fresh:
            return self.probe.run(self.setup, scripts, self.limits.call)
        results = self.probe.run(self.setup, [["fresh", *script] for script in scripts], self.limits.call)
        return [replies[1:] or replies for replies in results]


def remembered(
    function: Callable[Concatenate[Subject, Arguments], Answer],
) -> Callable[Concatenate[Subject, Arguments], Answer]:
    """Like functools.cache, but the answers are kept on the subject, and go when it does."""

    @wraps(function)
    def ask_once(subject: Subject, /, *arguments: Arguments.args, **keywords: Arguments.kwargs) -> Answer:
        key = function, arguments, tuple(keywords.items())
        if key not in subject.remembered:
            subject.remembered[key] = function(subject, *arguments, **keywords)
        answer: Answer = subject.remembered[key]
        return answer

    return ask_once


def _padded(replies: list[Reply], length: int) -> list[Reply]:
    not_run = length - len(replies)
    return replies + [replies[-1]] * not_run
