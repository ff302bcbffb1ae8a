"""Draws a small value of a declared type. Small values, repeats, and empty and short lists find the most bugs."""

from collections.abc import Callable
from dataclasses import dataclass, replace
from random import Random

from grader.authoring.clues import Clues
from grader.model.types import Type
from grader.model.values import Collection, Other, Value, values_in

WORDS = ("ant", "bee", "cat", "dog", "eel", "fox", "goose", "heron", "ibis", "kayak", "level", "otter")
LARGEST_SIZE = 8
INT, TEXT = Type("int", "int"), Type("text", "String")


class CannotDraw(Exception):
    """Its text names the type."""


@dataclass(frozen=True)
class Drawer:
    random: Random
    clues: Clues
    size: int
    """From 0 to LARGEST_SIZE."""
    seen: list[Value]
    """The numbers and strings of this trial so far. To draw them again is how a search comes to find something."""
    an_object: Callable[[Type], Value]
    for_a_variable: Type = INT
    """What stands for T."""
    is_an_item: bool = False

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

    def _one_seen_before(self, kind: str) -> Value | None:
        types = {"int": int, "long": int, "double": float, "text": str, "char": str}
        earlier = [value for value in self.seen if type(value) is types.get(kind)]
        if not earlier or self.random.random() > (0.25 if self.is_an_item else 0.5):
            return None
        value = self.random.choice(earlier)
        if kind == "char":
            return self.random.choice(str(value) or "a")
        if isinstance(value, int | float) and value < 0 and not self._may_be_negative:
            return None
        if isinstance(value, str) and self.clues.minds_letters and self.random.random() < 0.25:
            return value.swapcase()
        return value

    @property
    def _may_be_negative(self) -> bool:
        """A count or a position is not, and only the code can tell one of those from any other number."""
        return not self.clues.never_negative and (self.is_an_item or self.clues.minds_the_sign)

    def _simple(self, wanted: Type) -> Value:
        if wanted.kind in ("int", "long"):
            number = self._whole_number()
            return max(-128, min(number, 127)) if wanted.name.lower() == "byte" else number
        if wanted.kind == "double":  # quarters are exact, so that a right answer cannot round in another way
            return self._whole_number() + self.random.choice([0.0, 0.0, 0.25, 0.5, 0.75])
        if wanted.kind == "boolean":
            return self.random.random() < 0.5
        if wanted.kind == "char":
            return self.random.choice(self._alphabet())
        if wanted.kind == "text":
            return self._text()
        raise CannotDraw(wanted.name)

    def _whole_number(self) -> int:
        chance = self.random.random()
        large = [int(number) for number in self.clues.numbers if abs(number) > 2]
        if large and chance < 0.3:
            number = self.random.choice(large) + self.random.choice([-1, 0, 0, 1])
        elif self.clues.divisors and self.size > 1 and chance < 0.7:
            divisor = self.random.choice(self.clues.divisors)
            number = divisor * self.random.randint(1, 5 * self.size**2 if divisor == 10 else 12)
            number += self.random.choice([0, self.random.randrange(divisor)])
        else:
            number = self.random.randint(0, 2 + self.size + self.size // 3)
        if self._may_be_negative and self.random.random() < 0.2:
            return -abs(number)
        return max(abs(number), int(self.clues.never_zero))

    def _alphabet(self) -> str:
        letters = "aabe" + "cdiouyz"[: self.size] + "".join(word for word in self.clues.words if len(word) == 1)
        if self.clues.minds_letters:
            letters += "ABEZ1 ,"
        return letters

    def _text(self) -> str:
        choose = self.random.choice
        kinds = (
            ["word"] * 6 + ["letters"] if self.is_an_item else ["word", "word", "letters", "letters", "mirror", "words"]
        )
        kind = choose(kinds + ["clue"] * 2 * bool(self.clues.words))
        if kind == "clue":
            return choose(self.clues.words)
        if kind == "word":
            word = choose(WORDS[: 3 + self.size])
            return word.title() if self.random.random() < (0.3 if self.clues.minds_letters else 0.05) else word
        if kind == "words":
            return self._sentence()
        shortest = int(self.clues.never_empty or self.is_an_item)
        letters = "".join(self.random.choices(self._alphabet(), k=self.random.randint(shortest, max(1, self.size))))
        if kind == "mirror":
            half = letters[: 1 + self.size // 2]
            mirrored = half + choose(["", "a", "ab"]) + half[::-1]
            return mirrored.capitalize() if self.clues.minds_letters and self.random.random() < 0.4 else mirrored
        return letters

    def _sentence(self) -> str:
        inner = replace(self, is_an_item=True)
        words = [str(inner.draw(TEXT)) for _ in range(1 + self.size // 2)]
        if self.random.random() < 0.3:  # so that some word comes three times or more
            words += self.random.choices(words[:2], k=3)
        gaps = [" ", " "]
        if self.clues.minds_spaces:
            gaps.append("  ")
        if self.clues.minds_tabs:
            gaps += ["\t", "\n"]
        return self.random.choice(gaps).join(words)

    def _record(self, wanted: Type) -> Collection:
        """Such as a position, or a name and an age. Its numbers are negative only if the code allows for that."""
        clues = self.clues
        if not clues.minds_the_sign:
            clues = replace(clues, never_negative=True)
        inner = replace(self, is_an_item=True, clues=clues)
        return Collection("tuple", tuple(inner.draw(field) for field in wanted.inside))

    def _collection(self, wanted: Type, length: int | None = None) -> Collection:
        inner = replace(self, is_an_item=True)
        if is_a_record(wanted):
            return self._record(wanted)
        if length is None:
            length = self.random.randint(self.size // 2, self.size)
            if self.is_an_item:
                length = self.random.randint(0, 3)
            length = max(length, int(self.clues.never_empty))
        if wanted.kind == "map":
            keys = dict.fromkeys(inner.draw(wanted.item(0)) for _ in range(length))
            return Collection("map", tuple(Collection("tuple", (key, inner.draw(wanted.item(1)))) for key in keys))
        if wanted.item().kind in ("array", "list") and not self.clues.is_ragged:
            return self._rectangle(wanted, length)
        items = [inner.draw(wanted.item()) for _ in range(length)]
        if wanted.kind == "set":
            return Collection("set", tuple(dict.fromkeys(items)))
        if self.clues.has_no_ties and wanted.item().kind == "tuple":
            items = _without_ties(items)
        return Collection(wanted.kind.replace("array", "list"), self._arranged(items))

    def _rectangle(self, wanted: Type, length: int) -> Collection:
        height = min(length, 4) or 1  # with no rows it has no width, and few solutions allow for that
        width = height if self.clues.is_square else self.random.randint(1, 1 + self.size // 2)
        inner = replace(self, is_an_item=True)
        rows = [inner._collection(wanted.item(), width) for _ in range(height)]
        if self.random.random() < 0.4 and not self.clues.is_sorted:  # with two values alone, cells form regions
            values = [inner.draw(wanted.item().item()) for _ in range(2)]
            rows = [Collection(row.kind, tuple(self.random.choices(values, k=width))) for row in rows]
        return Collection("list", tuple(rows))

    def _arranged(self, items: list[Value]) -> tuple[Value, ...]:
        """Now and then they are in order, or all negative, which chance alone would seldom give."""
        chance = self.random.random()
        numbers = [item for item in items if isinstance(item, int | float) and not isinstance(item, bool)]
        if len(numbers) == len(items):
            if chance < 0.1 and not self.clues.never_negative:
                numbers = [-abs(number) - 1 for number in numbers]
            if self.clues.is_sorted or chance > 0.85:
                numbers.sort()
            if self.clues.has_no_repeats:
                numbers = list(dict.fromkeys(numbers))
            return tuple(numbers)
        if self.clues.is_sorted and all(isinstance(item, str) for item in items):
            return tuple(sorted(set(map(str, items))))
        return tuple(items)

    def like_in_length(self, wanted: Type, other: Collection) -> Value:
        return self._collection(wanted, len(other.items))


def is_a_record(wanted: Type) -> bool:
    """Such as tuple[str, int], and not tuple[int, ...]."""
    return wanted.kind == "tuple" and bool(wanted.inside) and wanted.inside[-1].kind != "more"


def _without_ties(records: list[Value]) -> list[Value]:
    """Drops each record that has the same number, in the same place, as an earlier one."""
    kept = []
    taken: set[tuple[int, Value]] = set()
    for record in records:
        numbers = {(place, value) for place, value in enumerate(values_in(record)) if isinstance(value, int | float)}
        if taken.isdisjoint(numbers):
            kept.append(record)
            taken.update(numbers)
    return kept
