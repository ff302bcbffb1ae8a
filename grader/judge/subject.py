"""One folder of a team's code, as the checks see it: something that runs scripts and gives replies."""

from collections.abc import Callable, Hashable, Sequence
from dataclasses import dataclass, field
from functools import wraps
from typing import Any, Concatenate, ParamSpec, TypeVar

from grader.languages.language import Language, Workshop
from grader.languages.parts import Built
from grader.model.assignment import Assignment
from grader.model.calls import Call
from grader.model.rubric import Limit, Limits
from grader.sandbox.probe import BRIEF_SECONDS, Probe, Script, Setup
from grader.sandbox.reply import Reply

MOST_DEATHS = 2
"""How often one batch of scripts may bring the probe down before the rest are given up. Each costs a new process."""


@dataclass(eq=False)
class Subject:
    built: Built
    language: Language
    workshop: Workshop
    probe: Probe
    limits: Limits
    setup: Setup
    remembered: dict[Hashable, Any] = field(default_factory=dict, init=False)
    _deadly: dict[tuple[Call, ...], list[Reply]] = field(default_factory=dict, init=False)

    @property
    def assignment(self) -> Assignment:
        return self.workshop.assignment

    @property
    def is_java(self) -> bool:
        return self.language.name == "java"

    @property
    def has_stand_ins(self) -> bool:
        return self.setup.name != self.built.directory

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
        """A reply to every call. After a few deaths, the calls that were not made get the last death as theirs."""
        results: list[list[Reply]] = []
        for _ in range(MOST_DEATHS):
            not_run_yet = scripts[len(results) :]  # none, unless a script has brought the probe down
            results += self.run(not_run_yet)
        while len(results) < len(scripts):
            results.append([results[-1][-1]])
        return [_padded(replies, len(script)) for script, replies in zip(scripts, results, strict=True)]

    def run_long(self, script: Script, limit: Limit, brief_seconds: float = BRIEF_SECONDS) -> list[Reply]:
        """For a script that needs more than the limit of one small call. There is a reply to every call."""
        [replies] = self.probe.run(self.setup, [script], limit, brief_seconds)
        return _padded(replies, len(script))

    def _run(self, scripts: Sequence[Script]) -> list[list[Reply]]:
        return self.probe.run(self.setup, scripts, self.limits.call)


def _padded(replies: list[Reply], length: int) -> list[Reply]:
    not_run = length - len(replies)
    return replies + [replies[-1]] * not_run


AnySubject = TypeVar("AnySubject", bound=Subject)
Arguments = ParamSpec("Arguments")
Result = TypeVar("Result")


def remembered(
    function: Callable[Concatenate[AnySubject, Arguments], Result],
) -> Callable[Concatenate[AnySubject, Arguments], Result]:
    """Like functools.cache, but the results are kept on the subject, and go when it does."""

    @wraps(function)
    def ask_once(subject: AnySubject, /, *arguments: Arguments.args, **keywords: Arguments.kwargs) -> Result:
        key = function, arguments, tuple(keywords.items())
        if key not in subject.remembered:
            subject.remembered[key] = function(subject, *arguments, **keywords)
        result: Result = subject.remembered[key]
        return result

    return ask_once
