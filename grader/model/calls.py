"""The calls that the grader makes on a team's code, as data.

A call turns into text in two places only. `request` is what a probe is sent, and docs/probe.md lists those forms.
A language's `code` is the statement that a student can paste.
"""

import json
from dataclasses import dataclass
from functools import cached_property

from grader.model.values import Collection, Other, Value, Variable, pairs_of, values_in
from grader.text import squeeze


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

    @property
    def makes(self) -> str | None:
        """The variable that it sets."""
        return None

    @property
    def uses(self) -> set[str]:
        """The variables that it reads, and may change."""
        return set()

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
    variable: str | None = None
    """Keeps the result."""
    type_name: str = ""
    """That variable's type, if the script gives it."""
    typed: str | None = None
    """What the keyboard gives during the call."""

    @property
    def method(self) -> str:
        return self.key

    @property
    def makes(self) -> str | None:
        return self.variable

    @property
    def uses(self) -> set[str]:
        if self.target:
            return _variables_in(Variable(self.target), *self.arguments)
        return _variables_in(*self.arguments)

    def words(self) -> list[str]:
        words = ["call", self.target or "-", self.key, *map(_word, self.arguments)]
        if self.variable:
            words = ["keep", self.variable, *words[1:]]
        if self.typed is not None:
            words = ["typing", _word(self.typed), *words]
        return words


@dataclass(frozen=True)
class RepeatedCall(Call):
    """Calls a method that takes one boolean, once for each letter T or F. It has one reply, which saves much time."""

    target: str
    key: str
    letters: str

    @property
    def method(self) -> str:
        return self.key

    @property
    def uses(self) -> set[str]:
        return {self.target}

    def words(self) -> list[str]:
        return ["repeat", self.target, self.key, self.letters or "-"]


@dataclass(frozen=True)
class New(Call):
    variable: str
    key: str
    arguments: tuple[Value, ...] = ()
    then: RepeatedCall | None = None
    """Made on the new object at once, under the same reply."""
    type_name: str = ""
    """The variable's type, if the script gives it."""

    @property
    def makes(self) -> str:
        return self.variable

    @property
    def uses(self) -> set[str]:
        return _variables_in(*self.arguments)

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
class OnAVariable(Call):
    """A statement that calls none of the team's methods. The next four are its kinds."""

    variable: str

    @property
    def method(self) -> str:
        return f"<{self.words()[0]}>"  # no method can have such a key

    @property
    def uses(self) -> set[str]:
        return {self.variable}


@dataclass(frozen=True)
class Let(OnAVariable):
    """`int[] numbers = [1, 2]`"""

    type_name: str
    value: Value

    @property
    def as_an_argument(self) -> Variable:
        return Variable(self.variable)

    @property
    def makes(self) -> str:
        return self.variable

    @property
    def uses(self) -> set[str]:
        return _variables_in(self.value)

    def words(self) -> list[str]:
        return ["let", self.variable, squeeze(self.type_name) or "Object", _word(self.value)]


@dataclass(frozen=True)
class Item(OnAVariable):
    """`Book first = books[0]`"""

    type_name: str
    holder: str
    index: int
    is_of_an_array: bool

    @property
    def makes(self) -> str:
        return self.variable

    @property
    def uses(self) -> set[str]:
        return {self.holder}

    def words(self) -> list[str]:
        return ["item", self.variable, self.holder, str(self.index)]


@dataclass(frozen=True)
class Look(OnAVariable):
    """`numbers -> [1, 2]`"""

    def words(self) -> list[str]:
        return ["look", self.variable]


@dataclass(frozen=True)
class Clear(OnAVariable):
    """`numbers.clear()`. It empties a collection, and fills an array with zeros."""

    type_name: str

    def words(self) -> list[str]:
        return ["clear", self.variable]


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
CONSOLE = ProbeCall("console")
"""Lets a call be given typed input, and leaves error messages out of what it prints."""
QUOTED = ProbeCall("quoted")
"""Java only. Equal strings are then one object, as they are where a program has them in quotes."""
IMPORTS = ProbeCall("imports")
"""Runs all that the team's code does as it loads."""


def fields_of(variable: str) -> ProbeCall:
    return ProbeCall("fields", (variable,))


def _variables_in(*values: Value) -> set[str]:
    inner = values_in(Collection("list", values))
    return {value.name for value in inner if isinstance(value, Variable)}


def _word(value: Value) -> str:
    if isinstance(value, Collection):  # [1, [2]] is list:2,1,list:1,2
        items = value.items
        if value.kind == "map":
            items = sum(pairs_of(value), ())
        return ",".join([f"{value.kind}:{len(value.items)}", *map(_word, items)])
    if isinstance(value, Variable):
        return f"@{value.name}"
    if isinstance(value, Other):
        return value.value
    if isinstance(value, str):
        return f"'{value.encode(errors='replace').hex()}"  # so that it holds no space and no semicolon
    return json.dumps(value)
