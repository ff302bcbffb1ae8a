"""Draws a small value of a declared type. Small values, repeats, and empty and short lists find the most bugs."""

from collections.abc import Callable, Iterable
from dataclasses import dataclass, replace
from random import Random
from typing import TypeGuard, TypeVar

from grader.authoring.clues import Clues
from grader.authoring.draw_text import TextDrawer
from grader.model.types import Type
from grader.model.values import Collection, Other, Value, values_in

Wanted = TypeVar("Wanted")
LARGEST_SIZE = 8
INT = Type("int", "int")
TEXT = Type("text", "String")
_PYTHON_TYPES: dict[str, type[int | float | str]] = {"int": int, "long": int, "double": float, "text": str, "char": str}
_SMALLEST_BYTE = -128
_LARGEST_BYTE = 127
_LONGEST_INNER_COLLECTION = 3
_TALLEST_GRID = 4


class CannotDraw(Exception):
    """No value of a type can be drawn. Its text names the type."""


@dataclass(frozen=True)
class Drawer:
    random: Random
    clues: Clues
    size: int
    """From 0 to LARGEST_SIZE."""
    seen: list[Value]
    """The numbers and strings of this trial so far. They are often drawn again, so that a search finds something."""
    an_object: Callable[[Type], Value]
    for_a_variable: Type = INT
    """What stands for T."""
    is_an_item: bool = False
    """Whether the value goes inside a collection."""

    def draw(self, wanted: Type) -> Value:
        if wanted.kind in ("variable", "any"):
            return self.draw(self.for_a_variable)
        if wanted.kind == "either":
            return self.draw(self.random.choice([*wanted.inside, wanted.inside[0]]))
        if wanted.kind == "nothing":
            return Other.NULL
        if wanted.kind == "object":
            return self.an_object(wanted)
        if wanted.is_a_collection:
            return self._collection(wanted)
        value = self._one_seen_before(wanted.kind)
        if value is None:
            value = self._simple(wanted)
        self.seen.append(value)
        return value

    def like_in_length(self, wanted: Type, other: Collection) -> Value:
        return self._collection(wanted, len(other.items))

    def for_items(self) -> "Drawer":
        return replace(self, is_an_item=True)

    def happens(self, chance: float) -> bool:
        """happens(0.3) is true three times in ten."""
        return self.random.random() < chance

    def _several(self, wanted: Type, count: int) -> list[Value]:
        values = []
        for _ in range(count):
            values.append(self.draw(wanted))
        return values

    def _one_seen_before(self, kind: str) -> Value | None:
        """None if a new value is to be drawn."""
        if kind not in _PYTHON_TYPES:
            return None
        earlier = of_type(_PYTHON_TYPES[kind], self.seen)
        if not earlier:
            return None
        if self.random.random() > chance_of_a_repeat(self.is_an_item):
            return None
        value = self.random.choice(earlier)
        if kind == "char":
            letters = str(value)
            if not letters:
                letters = "a"
            return self.random.choice(letters)
        if isinstance(value, int | float):
            if value < 0 and not self._may_be_negative:
                return None
        elif isinstance(value, str):
            if self.clues.minds_letters and self.happens(0.25):
                return value.swapcase()
        return value

    @property
    def _may_be_negative(self) -> bool:
        """A lone number may be a count or a position, so it is negative only if the code looks at its sign."""
        if self.clues.never_negative:
            return False
        return self.is_an_item or self.clues.minds_the_sign

    def _simple(self, wanted: Type) -> Value:
        if wanted.kind in ("int", "long"):
            number = self._whole_number()
            if wanted.name.lower() == "byte":
                return max(_SMALLEST_BYTE, min(number, _LARGEST_BYTE))
            return number
        if wanted.kind == "double":  # quarters are exact, so that a right answer cannot round in another way
            return self._whole_number() + self.random.choice([0.0, 0.0, 0.25, 0.5, 0.75])
        if wanted.kind == "boolean":
            return self.happens(0.5)
        texts = TextDrawer(self.random, self.clues, self.size, self.is_an_item)
        if wanted.kind == "char":
            return texts.character()
        if wanted.kind == "text":
            return texts.text(self._word_of_a_sentence)
        raise CannotDraw(wanted.name)

    def _word_of_a_sentence(self) -> str:
        return str(self.for_items().draw(TEXT))

    def _whole_number(self) -> int:
        chance = self.random.random()
        boundaries = self._boundaries()
        if boundaries and chance < 0.3:
            number = self.random.choice(boundaries) + self.random.choice([-1, 0, 0, 1])
        elif self.clues.divisors and self.size > 1 and chance < 0.7:
            number = self._number_to_divide()
        else:
            number = self.random.randint(0, 2 + self.size + self.size // 3)
        if self._may_be_negative and self.happens(0.2):
            return -abs(number)
        return max(abs(number), int(self.clues.never_zero))

    def _boundaries(self) -> list[int]:
        """The numbers that the code compares with, other than those that small numbers cover by themselves."""
        boundaries = []
        for number in self.clues.numbers:
            if abs(number) > 2:
                boundaries.append(int(number))
        return boundaries

    def _number_to_divide(self) -> int:
        """A multiple of something that the code divides by, half the time with a remainder added."""
        divisor = self.random.choice(self.clues.divisors)
        largest_quotient = 12
        if divisor == 10:  # code that takes a number apart needs several digits
            largest_quotient = 5 * self.size**2
        quotient = self.random.randint(1, largest_quotient)
        remainder = self.random.choice([0, self.random.randrange(divisor)])
        return divisor * quotient + remainder

    def _collection(self, wanted: Type, length: int | None = None) -> Collection:
        if is_a_record(wanted):
            return self._record(wanted)
        if length is None:
            length = self._length()
        if wanted.kind == "map":
            return self._map(wanted, length)
        if wanted.item().kind in ("array", "list") and not self.clues.is_ragged:
            return self._grid(wanted, length)
        items = self.for_items()._several(wanted.item(), length)
        if wanted.kind == "set":
            return Collection("set", tuple(dict.fromkeys(items)))
        if self.clues.has_no_ties and wanted.item().kind == "tuple":
            items = _without_ties(items)
        return Collection(wanted.kind.replace("array", "list"), self._arranged(items))

    def _length(self) -> int:
        length = self.random.randint(self.size // 2, self.size)
        if self.is_an_item:
            length = self.random.randint(0, _LONGEST_INNER_COLLECTION)
        return max(length, int(self.clues.never_empty))

    def _record(self, wanted: Type) -> Collection:
        """Such as a position, or a name and an age. Its numbers are negative only if the code allows for that."""
        clues = self.clues
        if not clues.minds_the_sign:
            clues = replace(clues, never_negative=True)
        inner = replace(self, is_an_item=True, clues=clues)
        return Collection("tuple", tuple(map(inner.draw, wanted.inside)))

    def _map(self, wanted: Type, length: int) -> Collection:
        inner = self.for_items()
        keys = inner._several(wanted.item(0), length)
        entries = []
        for key in dict.fromkeys(keys):
            entries.append(Collection("tuple", (key, inner.draw(wanted.item(1)))))
        return Collection("map", tuple(entries))

    def _grid(self, wanted: Type, length: int) -> Collection:
        """A list of rows that are all of one length."""
        height = max(1, min(length, _TALLEST_GRID))  # with no rows it has no width, and few solutions allow for that
        if self.clues.is_square:
            width = height
        else:
            width = self.random.randint(1, 1 + self.size // 2)
        inner = self.for_items()
        rows = []
        for _ in range(height):
            rows.append(inner._collection(wanted.item(), width))
        if self.happens(0.4) and not self.clues.is_sorted:  # with two values alone, cells form regions
            two_values = inner._several(wanted.item().item(), 2)
            for index, row in enumerate(rows):
                rows[index] = Collection(row.kind, tuple(self.random.choices(two_values, k=width)))
        return Collection("list", tuple(rows))

    def _arranged(self, items: list[Value]) -> tuple[Value, ...]:
        """Now and then they are in order, or all negative, which chance alone would seldom give."""
        chance = self.random.random()
        numbers = list(filter(is_a_number, items))
        if len(numbers) == len(items):
            return self._arranged_numbers(numbers, chance)
        words = of_type(str, items)
        if self.clues.is_sorted and len(words) == len(items):
            return tuple(sorted(set(words)))
        return tuple(items)

    def _arranged_numbers(self, numbers: list[int | float], chance: float) -> tuple[Value, ...]:
        if chance < 0.1 and not self.clues.never_negative:
            numbers = [-abs(number) - 1 for number in numbers]
        if self.clues.is_sorted or chance > 0.85:
            numbers.sort()
        if self.clues.has_no_repeats:
            numbers = list(dict.fromkeys(numbers))
        return tuple(numbers)


def chance_of_a_repeat(is_an_item: bool) -> float:
    """How often a value is one that the trial has had before."""
    if is_an_item:
        return 0.25
    return 0.5


def of_type(wanted: type[Wanted], values: Iterable[object]) -> list[Wanted]:
    """The values of exactly this type: of_type(int, [1, "a", True]) is [1]."""
    return [value for value in values if type(value) is wanted]


def is_a_number(value: Value) -> TypeGuard[int | float]:
    """Python takes True for an int, and this does not."""
    return type(value) in (int, float)


def is_a_record(wanted: Type) -> bool:
    """Such as tuple[str, int], and not tuple[int, ...]."""
    if wanted.kind != "tuple":
        return False
    if not wanted.inside:
        return False
    return wanted.inside[-1].kind != "more"


def is_vague(declared: Type) -> bool:
    """Such as `any`, or a `list` that does not say of what."""
    if declared.kind in ("any", "unknown"):
        return True
    if not declared.inside:
        return declared.is_a_collection
    return any(map(is_vague, declared.inside))


def _without_ties(records: list[Value]) -> list[Value]:
    """Drops each record that has the same number, in the same place, as an earlier one."""
    kept = []
    taken: set[tuple[int, Value]] = set()
    for record in records:
        numbers = set()
        for place, value in enumerate(values_in(record)):
            if isinstance(value, int | float):
                numbers.add((place, value))
        if taken.isdisjoint(numbers):
            kept.append(record)
            taken.update(numbers)
    return kept
