"""Reads a declared type, as Java or as Python spells it: `Map<String, int[]>` or `dict[str, list[int]]`."""

import re
from dataclasses import dataclass, replace
from functools import lru_cache

_SPELLINGS = {
    "int": "int Integer short Short byte Byte",
    "long": "long Long",
    "double": "double Double float Float",
    "boolean": "boolean Boolean bool",
    "char": "char Character",
    "text": "String str CharSequence",
    "list": "List ArrayList LinkedList Collection Iterable Queue Deque ArrayDeque Stack list Sequence",
    "tuple": "tuple Tuple",
    "set": "Set HashSet TreeSet LinkedHashSet set frozenset",
    "map": "Map HashMap TreeMap LinkedHashMap dict Dict Mapping",
    "iterator": "Iterator Generator",
    "nothing": "void None",
    "any": "any Any Object object Comparable Number ?",
    "more": "...",
}
_PRIMITIVES = ("int", "short", "byte", "long", "double", "float", "boolean", "char")
# A word such as java.util.List, the three dots of tuple[int, ...], the [] of an array, or one sign.
_TOKEN = re.compile(r"\.\.\.|\[\s*\]|\w+(?:\.\w+)*|\S")
# What follows `int` in `int[]` or in `int...`.
_ARRAY_MARK = re.compile(r"\[\s*\]|\.\.\.")
# T, E, K or T2.
_TYPE_VARIABLE = re.compile(r"[A-Z][0-9]?")


@dataclass(frozen=True)
class Type:
    kind: str
    """A key of _SPELLINGS, or `array`, `either`, `object` for the exercise's own class, `variable`, or `unknown`."""
    name: str = ""
    inside: tuple["Type", ...] = ()
    """The types of its items, or the choices of an `either`."""

    def item(self, index: int = 0) -> "Type":
        """For a map, 0 is its keys and 1 its values."""
        if index < len(self.inside):
            return self.inside[index]
        return ANY

    @property
    def is_primitive(self) -> bool:
        return self.name in _PRIMITIVES

    @property
    def is_a_collection(self) -> bool:
        return self.kind in ("array", "list", "tuple", "set", "map")

    def names(self) -> set[str]:
        """Its own name, and that of every type inside it."""
        names = {self.name}
        for inner in self.inside:
            names |= inner.names()
        return names

    def with_variables_as(self, actual: "Type") -> "Type":
        """`List<T>` becomes `List<String>`, if `actual` is String."""
        if self.kind == "variable":
            return actual
        inside = [inner.with_variables_as(actual) for inner in self.inside]
        return replace(self, inside=tuple(inside))

    def in_java(self) -> str:
        if self.kind == "array":
            return self.item().in_java() + "[]"
        if not self.inside:
            return self.name
        inside = ", ".join(inner.in_java() for inner in self.inside)
        return f"{self.name}<{inside}>"


ANY = Type("any", "Object")


@lru_cache(maxsize=1024)
def read_type(text: str, classes: frozenset[str] = frozenset()) -> Type:
    """`classes` are the exercise's own, which may well include a Stack. Raises ValueError if the text is no type."""
    words = _TOKEN.findall(re.sub("[\"']", "", text))
    try:
        found = _choices(words, classes)
    except IndexError:
        raise ValueError(f"the type '{text}' is cut short") from None
    if words:
        raise ValueError(f"cannot read the type '{text}'")
    return found


def _choices(words: list[str], classes: frozenset[str]) -> Type:
    """Takes one type, such as `int | None`, off the front of the words."""
    choices = [_one_type(words, classes)]
    while _next_word(words) == "|":
        words.pop(0)
        choices.append(_one_type(words, classes))
    if len(choices) == 1:
        return choices[0]
    return Type("either", inside=tuple(choices))


def _next_word(words: list[str]) -> str:
    """It is left in the list. Empty if there is none."""
    if not words:
        return ""
    return words[0]


def _one_type(words: list[str], classes: frozenset[str]) -> Type:
    """Takes a type with no `|`, such as `List<String>[]`, off the front of the words."""
    name = words.pop(0)
    if name == "?" and _next_word(words) in ("extends", "super"):
        words.pop(0)
        return _one_type(words, classes)
    if name != "...":
        name = name.rpartition(".")[2]  # java.util.List is List
    inside = []
    if _next_word(words) in ("<", "["):
        while words.pop(0) not in (">", "]"):  # first the opening bracket, and then each comma
            inside.append(_choices(words, classes))
    if name == "Optional":
        return Type("either", inside=(*inside, Type("nothing", "None")))
    if name == "Union":
        return Type("either", inside=tuple(inside))
    found = Type(_kind_of(name, classes), name, tuple(inside))
    while _ARRAY_MARK.fullmatch(_next_word(words)):
        words.pop(0)
        found = Type("array", inside=(found,))
    return found


def _kind_of(name: str, classes: frozenset[str]) -> str:
    if name in classes:
        return "object"
    for kind, spellings in _SPELLINGS.items():
        if name in spellings.split():
            return kind
    if _TYPE_VARIABLE.fullmatch(name):
        return "variable"
    return "unknown"
