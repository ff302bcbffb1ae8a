"""The calls that the grader makes on a team's code, as data.

A call turns into text in two places only. `request` is what a probe is sent, and docs/probe.md lists those forms.
A language's `code` is the statement that a student can paste.
"""

import json
from dataclasses import dataclass
from enum import Enum
from functools import cached_property


@dataclass(frozen=True)
class Variable:
    """An object that an earlier call of the same script made."""

    name: str


class Other(Enum):
    NULL = "null"
    ANY_OBJECT = "object"
    """One that is of none of the team's classes."""


Value = bool | int | float | str | Variable | Other


class Call:
    """What all the kinds below have in common."""

    @property
    def method(self) -> str:
        """The key of the method or constructor that it calls."""
        raise NotImplementedError

    @property
    def last_method(self) -> str:
        """The one that was most likely running, if the call never came back."""
        return self.method

    def words(self) -> list[str]:
        raise NotImplementedError

    @cached_property
    def request(self) -> str:
        return " ".join(self.words())


@dataclass(frozen=True)
class MethodCall(Call):
    target: str | None
    """A variable, or None for a static method."""
    key: str
    arguments: tuple[Value, ...] = ()

    @property
    def method(self) -> str:
        return self.key

    def words(self) -> list[str]:
        return ["call", self.target or "-", self.key, *map(_word, self.arguments)]


@dataclass(frozen=True)
class RepeatedCall(Call):
    """Calls a method that takes one boolean, once for each letter T or F. It has one reply, which saves much time."""

    target: str
    key: str
    letters: str

    @property
    def method(self) -> str:
        return self.key

    def words(self) -> list[str]:
        return ["repeat", self.target, self.key, self.letters or "-"]


@dataclass(frozen=True)
class New(Call):
    variable: str
    key: str
    arguments: tuple[Value, ...] = ()
    then: RepeatedCall | None = None
    """Made on the new object at once, under the same reply."""

    @property
    def method(self) -> str:
        return self.key

    @property
    def last_method(self) -> str:
        if self.then:
            return self.then.method
        return self.key

    def words(self) -> list[str]:
        words = ["new", self.variable, self.key, *map(_word, self.arguments)]
        if self.then:
            words += ["then", self.then.key, self.then.letters]
        return words


@dataclass(frozen=True)
class ProbeCall(Call):
    """Something that the probe does for us, and that a student could not paste, such as listing private fields."""

    word: str
    arguments: tuple[str | int, ...] = ()
    runs: str = ""
    """The key of the team's method that this runs, if any."""

    @property
    def method(self) -> str:
        return self.runs or self.word

    def words(self) -> list[str]:
        return [self.word, *map(str, self.arguments)]


FRESH = ProbeCall("fresh")
"""Loads the team's classes again, which resets their static fields."""
IMPORTS = ProbeCall("imports")
"""Runs all that the team's code does as it loads."""


def fields_of(variable: str) -> ProbeCall:
    return ProbeCall("fields", (variable,))


def _word(value: Value) -> str:
    if isinstance(value, Variable):
        return f"@{value.name}"
    if isinstance(value, Other):
        return value.value
    if isinstance(value, str):
        return f"'{value.encode().hex()}"  # so that it holds no space and no semicolon
    return json.dumps(value)
