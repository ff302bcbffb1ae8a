"""The values that a script can give to a call or expect of one, and whether a probe's reply is the one expected."""

import json
import math
from dataclasses import dataclass
from enum import Enum
from typing import NamedTuple

# Two decimals count as the same if they differ by no more than this, or by no more than this share.
_TOLERANCE = 1e-6
# A whole number that is much larger cannot be turned into a float.
_LARGEST_FLOAT = 1e308


@dataclass(frozen=True)
class Variable:
    """What an earlier line of the same script made."""

    name: str


class Other(Enum):
    NULL = "null"
    ANY_OBJECT = "object"
    """One that is of none of the team's classes."""
    # These three can only be expected.
    ANYTHING = "_"
    NEGATIVE = "negative"
    POSITIVE = "positive"


@dataclass(frozen=True)
class Collection:
    kind: str
    """`list`, `tuple`, `set`, `map` or `iterator`. An array is a list, and each item of a map is a tuple of two."""
    items: tuple["Value", ...]


Value = bool | int | float | str | Variable | Other | Collection


def pairs_of(mapping: Collection) -> list[tuple[Value, ...]]:
    return [pair.items for pair in mapping.items if isinstance(pair, Collection)]


def values_in(value: Value) -> list[Value]:
    """The value itself or, for a collection, all that it holds at any depth."""
    if not isinstance(value, Collection):
        return [value]
    found = []
    for item in value.items:
        found += values_in(item)
    return found


def written(value: Value, *, in_python: bool) -> str:
    """As a script has it. The two languages differ only in how they spell true, false and null."""
    if isinstance(value, Collection):
        return _written_collection(value, in_python)
    if isinstance(value, Variable):
        return value.name
    if value is Other.NULL and in_python:
        return "None"
    if isinstance(value, Other):
        return value.value
    if isinstance(value, bool) and not in_python:
        return str(value).lower()
    if isinstance(value, str):
        is_printable = value.replace("\n", "").isprintable()
        return json.dumps(value, ensure_ascii=not is_printable)
    return repr(value)


def _written_collection(value: Collection, in_python: bool) -> str:
    if value.kind == "map":
        entries = []
        for key, item in pairs_of(value):
            entries.append(f"{written(key, in_python=in_python)}: {written(item, in_python=in_python)}")
        return "{" + ", ".join(entries) + "}"
    items = ", ".join(written(item, in_python=in_python) for item in value.items)
    if value.kind == "list":
        return f"[{items}]"
    if value.kind == "iterator":
        return f"iter([{items}])"
    if value.kind == "set":
        if not items:
            return "set()"
        return "{" + items + "}"
    if len(value.items) == 1:
        return f"({items},)"
    return f"({items})"


def from_reply(got: object) -> Value:
    """The value that a probe sent. An object that no variable holds becomes a variable such as <Book>."""
    if got is None:
        return Other.NULL
    if isinstance(got, bool | int | float | str):
        return got
    kind, items = _unpacked(got)
    if kind == "object":
        return Variable(str(items[0]))
    return Collection(kind, tuple(map(from_reply, items)))


class _Unpacked(NamedTuple):
    kind: str
    """That of a Collection, or `object`."""
    items: list[object]


def _unpacked(got: object) -> _Unpacked:
    """A probe sends a list as it is, and anything else under its kind, as in {"set": [1, 2]}.

    An object comes as the names of all the variables that hold it or its like, and then the name of its class.
    """
    if isinstance(got, list):
        return _Unpacked("list", got)
    if isinstance(got, dict):
        for kind, items in got.items():
            if not isinstance(items, list):
                continue
            if items or kind != "object":  # an object needs at least one name
                return _Unpacked(kind, items)
    return _Unpacked("object", ["<?>"])


def is_the_result(expected: Value, got: object, *, in_any_order: bool = False) -> bool:
    """Is what a probe sent the value that the script expects?"""
    if isinstance(expected, Collection):
        return _is_the_collection(expected, got, in_any_order)
    if isinstance(expected, Variable):
        kind, names = _unpacked(got)
        if kind != "object":
            return False
        return expected.name in names
    if expected is Other.ANYTHING:
        return got is not None
    if expected is Other.NULL:
        return got is None
    if isinstance(expected, str | bool):
        return got == expected  # 1 and 0 serve as true and false
    return _is_the_number(expected, got)


def _is_the_collection(expected: Collection, got: object, in_any_order: bool) -> bool:
    kind, items = _unpacked(got)
    if kind != expected.kind:
        return False
    if len(items) != len(expected.items):
        return False
    if in_any_order or kind in ("set", "map"):
        return _are_the_same_in_any_order(expected.items, items)
    return all(map(is_the_result, expected.items, items))


def _is_the_number(expected: int | float | Other, got: object) -> bool:
    if isinstance(got, bool):  # Python counts True as an int
        return False
    if not isinstance(got, int | float):
        return False
    if expected is Other.NEGATIVE:
        return got < 0
    if isinstance(expected, Other):
        return got > 0
    if isinstance(expected, int):
        return got == expected
    if abs(got) > _LARGEST_FLOAT:  # the functions of `math` could overflow
        return got == expected
    if math.isnan(expected):
        return math.isnan(got)
    return math.isclose(got, expected, rel_tol=_TOLERANCE, abs_tol=_TOLERANCE)


def _are_the_same_in_any_order(expected: tuple[Value, ...], got: list[object]) -> bool:
    unmatched = list(got)
    for wanted in sorted(expected, key=lambda item: item is Other.ANYTHING):  # `_` takes what is left
        index = _first_match(wanted, unmatched)
        if index is None:
            return False
        del unmatched[index]
    return True


def _first_match(wanted: Value, items: list[object]) -> int | None:
    for index, item in enumerate(items):
        if is_the_result(wanted, item):
            return index
    return None
