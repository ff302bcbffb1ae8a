"""Makes a value out of a word of a request, and turns a value into what a reply can carry."""

import json
from collections.abc import Iterable, Iterator
from typing import Any

MOST_ITEMS = 10_000
DEEPEST = 30
MAKERS: dict[str, Any] = {"list": list, "tuple": tuple, "set": set, "iterator": iter}


def read(word: str, variables: dict[str, Any]) -> object:
    if word.isdecimal():  # much the commonest, and quicker so
        return int(word)
    return next_value(iter(word.split(",")), variables)


def next_value(words: Iterator[str], variables: dict[str, Any]) -> object:
    """A word is `@variable`, a quote and then text in hexadecimal, `object`, JSON, or a heading such as `list:2`."""
    word = next(words)
    if word.startswith("@"):
        return variables.get(word[1:])
    if word.startswith("'"):
        return bytes.fromhex(word[1:]).decode()
    if word == "object":
        return object()
    kind, _, size = word.partition(":")
    if kind == "map":
        mapping = {}
        for _ in range(int(size)):
            key = next_value(words, variables)
            mapping[key] = next_value(words, variables)
        return mapping
    if size:
        items = [next_value(words, variables) for _ in range(int(size))]
        return MAKERS[kind](items)
    return json.loads(word)


class ReplyWriter:
    """Gives up on a value that is too large or too deep, such as a list that holds itself."""

    def __init__(self, variables: dict[str, Any]) -> None:
        self.variables = variables
        self.items_left = MOST_ITEMS

    def as_reply(self, value: Any, depth: int = 0) -> object:
        self.items_left -= 1
        if self.is_too_much(value, depth):
            return {"object": ["..."]}
        if isinstance(value, int | float | str | None):
            return value
        if isinstance(value, list):
            return self.items_of(value, depth)
        if isinstance(value, tuple):
            return {"tuple": self.items_of(value, depth)}
        if isinstance(value, set | frozenset):
            return {"set": self.items_of(value, depth)}
        if isinstance(value, dict):
            return {"map": self.items_of(value.items(), depth)}
        if isinstance(value, Iterator):
            return {"iterator": self.items_of(value, depth)}
        return {"object": [*variables_of(value, self.variables), f"<{type(value).__name__}>"]}

    def is_too_much(self, value: Any, depth: int) -> bool:
        if self.items_left < 0 or depth > DEEPEST:
            return True
        if isinstance(value, int):
            return value.bit_length() > MOST_ITEMS
        return False

    def items_of(self, items: Iterable[Any], depth: int) -> list[object]:
        found = []
        for item in items:
            found.append(self.as_reply(item, depth + 1))
            if self.items_left < 0:
                break
        return found


def variables_of(value: Any, variables: dict[str, Any]) -> list[str]:
    """The variables that hold this object, and then those with the same contents, since it may be a copy."""
    holders = []
    alike = []
    for name, held in variables.items():
        if held is value:
            holders.append(name)
        elif type(held) is type(value) and snapshot(held) == snapshot(value):
            alike.append(name)
    return holders + alike


def snapshot(value: Any) -> str:
    """All that a value holds, at any depth. None of the team's methods is called."""
    pieces: list[str] = []
    numbers: dict[int, int] = {}  # of the objects met so far, so that a cycle comes to an end
    waiting = [value]
    while waiting and len(pieces) < MOST_ITEMS:
        value = waiting.pop()
        if value is None or type(value) in (bool, int, float, str):
            pieces.append(repr(value))
        elif id(value) in numbers:
            pieces.append(f"#{numbers[id(value)]}")
        else:
            if not isinstance(value, tuple):
                numbers[id(value)] = len(numbers)
            inside = contents(value)
            pieces.append(f"{type(value).__name__}:{len(inside)}")
            waiting += inside
    return " ".join(pieces)


def contents(value: Any) -> list[Any]:
    """The items of a collection, or the values of an object's fields."""
    if isinstance(value, dict):
        return [*value, *value.values()]
    if isinstance(value, list | tuple | set | frozenset):
        return list(value)
    if type(value).__name__ == "deque":
        return list(value)
    if callable(value):
        return []
    names = getattr(value, "__dict__", None)
    if not names:
        names = getattr(value, "__slots__", ())
    return [getattr(value, name, None) for name in sorted(names)]
