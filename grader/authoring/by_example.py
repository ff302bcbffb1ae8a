"""Draws a value that is like the staff's examples: of the same shape, and keeping to whatever they all keep to."""

import re
from collections.abc import Sequence
from itertools import pairwise
from typing import Any

from grader.authoring.by_type import Drawer, chance_of_a_repeat, of_type
from grader.model.values import Collection, Other, Value, Variable, values_in

# A shorter list may be in order, or have no repeats, by chance.
_SHORTEST_THAT_SHOWS_A_RULE = 3
_LONGEST_RECORD = 4
# `cat`, or `Hello, world!`.
_PROSE = re.compile(r"[A-Za-z ,.!?']{2,}")


def draw_like(examples: Sequence[Value], drawer: Drawer, *, narrowly: bool, is_an_item: bool = False) -> Value:
    """A new value like the examples. If `narrowly`, what they all have in common is taken to be a rule."""
    model = drawer.random.choice(examples)
    alike: list[Any] = of_type(type(model), examples)
    if isinstance(model, Collection):
        return _collection_like(model, alike, drawer, narrowly, is_an_item)
    if isinstance(model, bool):
        return drawer.happens(0.5)
    if isinstance(model, Variable | Other):
        return model
    earlier = []
    for seen in of_type(type(model), drawer.seen):
        if _could_be_one_of(seen, alike):
            earlier.append(seen)
    if earlier and drawer.happens(chance_of_a_repeat(is_an_item)):
        return drawer.random.choice(earlier)
    if isinstance(model, str):
        value: Value = _text_like(alike, drawer, is_an_item)
    else:
        value = _number_like(alike, drawer, narrowly)
    drawer.seen.append(value)
    return value


def only_show_a_type(examples: list[Value]) -> bool:
    """Whether they are all whole numbers, or all words and sentences. Text such as 12:30 has a form to keep to."""
    types = set(map(type, examples))
    if types == {str}:
        return all(map(_PROSE.fullmatch, of_type(str, examples)))
    return types == {int}


def _could_be_one_of(value: Any, examples: list[Any]) -> bool:
    """Keeps a month from being drawn for a day, or a negative item for a count. All the values are of one type."""
    if not isinstance(value, str):
        return bool(value >= min(*examples, 1))
    for example in examples:
        if len(example) == 1 and len(value) != 1:  # a word will not do for a character
            continue
        if value.isdigit() == example.isdigit():
            return True
    return False


def _number_like(examples: list[int | float], drawer: Drawer, narrowly: bool) -> Value:
    lowest = int(min(examples))
    highest = int(max(examples))
    if lowest < 0:
        floor = lowest - 1
    elif narrowly:
        floor = min(lowest, 1)
    else:
        floor = 0
    chance = drawer.random.random()
    if chance < 0.2:
        return drawer.random.choice(examples)
    if chance < 0.7:
        number = drawer.random.randint(max(floor, -drawer.size), max(floor, 0) + drawer.size + 1)
    else:
        number = drawer.random.randint(floor, max(highest, floor) + 1)
    if isinstance(examples[0], float):
        return number + drawer.random.choice([0.0, 0.25, 0.5])
    return number


def _text_like(examples: list[str], drawer: Drawer, is_an_item: bool) -> str:
    """Only plain words are shuffled into new ones. Any other text may have a form to keep to, such as 12:30."""
    choose = drawer.random.choice
    if is_an_item:
        return choose(examples)
    if not all(map(_is_plain, examples)):
        return choose(examples)
    are_characters = set(map(len, examples)) == {1}
    if drawer.happens(0.4) or are_characters:
        return choose(examples)
    words = " ".join(examples).split()
    if " " in "".join(examples):
        return " ".join(_picks(words, 1 + drawer.size // 2, drawer))
    letters = "".join(words)
    if not letters:
        letters = "a"
    length = drawer.random.randint(1, 1 + drawer.size)
    return "".join(_picks(letters, length, drawer))


def _picks(options: Sequence[str], count: int, drawer: Drawer) -> list[str]:
    return [drawer.random.choice(options) for _ in range(count)]


def _is_plain(text: str) -> bool:
    """Whether it is empty, or is words of letters alone."""
    if not text:
        return True
    return text.replace(" ", "").isalpha()


def _collection_like(
    model: Collection, examples: list[Collection], drawer: Drawer, narrowly: bool, is_an_item: bool
) -> Collection:
    items = []
    if _are_records(examples, is_an_item):
        for column in range(len(model.items)):
            items.append(draw_like(_column(examples, column), drawer, narrowly=narrowly, is_an_item=True))
        return Collection(model.kind, tuple(items))
    samples = _items_of_all(examples)
    if not samples:
        return model
    length = drawer.random.randint(drawer.size // 2, drawer.size)
    for _ in range(length):
        items.append(draw_like(samples, drawer, narrowly=narrowly, is_an_item=True))
    if model.kind == "set":
        items = list(dict.fromkeys(items))
    if narrowly:
        items = _keeping_to_the_rules(items, examples)
    elif model.kind == "map":
        items = _with_distinct_columns(items, examples)
    return Collection(model.kind, tuple(items))


def _keeping_to_the_rules(items: list[Value], examples: list[Collection]) -> list[Value]:
    """The items without repeats if the examples have none, and in order if the examples are."""
    if has_no_repeats(examples):
        items = list(dict.fromkeys(items))
    items = _with_distinct_columns(items, examples)
    if are_in_order(examples):
        items.sort(key=_flattened)
    return items


def _with_distinct_columns(records: list[Value], examples: list[Collection]) -> list[Value]:
    """Keeps one record for each value of a column in which the examples have no repeats, such as a map's keys."""
    for column in distinct_columns(examples):
        by_value = {}
        for record in records:
            by_value[_items(record)[column]] = record
        records = list(by_value.values())
    return records


def _items(value: Value) -> tuple[Value, ...]:
    if isinstance(value, Collection):
        return value.items
    return ()


def _items_of_all(collections: Sequence[Collection]) -> list[Value]:
    items: list[Value] = []
    for collection in collections:
        items += collection.items
    return items


def _column(records: Sequence[Value], column: int) -> list[Value]:
    return [_items(record)[column] for record in records]


def _lengths(values: Sequence[Value]) -> set[int]:
    return {len(_items(value)) for value in values}


def _has_repeats(values: Sequence[Value]) -> bool:
    return len(set(values)) < len(values)


def _are_records(examples: Sequence[Collection], is_an_item: bool) -> bool:
    """Such as ("May", 15), where each place has a meaning of its own. The rows of a grid are taken so too."""
    first = examples[0]
    if first.kind in ("set", "map"):
        return False
    if not first.items:
        return False
    if len(_lengths(examples)) > 1:
        return False
    has_mixed_types = len(set(map(type, first.items))) > 1
    if first.kind == "tuple" and has_mixed_types:
        return True
    if not is_an_item:
        return False
    return len(examples) > 1 or len(first.items) <= _LONGEST_RECORD


def _can_show_a_rule(examples: Sequence[Collection]) -> bool:
    return max(_lengths(examples), default=0) >= _SHORTEST_THAT_SHOWS_A_RULE


def has_no_repeats(examples: Sequence[Collection]) -> bool:
    for example in examples:
        if _has_repeats(example.items):
            return False
    return _can_show_a_rule(examples)


def distinct_columns(examples: Sequence[Collection]) -> list[int]:
    """For lists of records: the places at which no example has the same value twice."""
    if examples[0].kind == "map":
        return [0]
    if not _can_show_a_rule(examples):
        return []
    widths = _lengths(_items_of_all(examples))
    if len(widths) != 1:
        return []
    columns = []
    for column in range(widths.pop()):
        if _is_distinct(column, examples):
            columns.append(column)
    return columns


def _is_distinct(column: int, examples: Sequence[Collection]) -> bool:
    for example in examples:
        if _has_repeats(_column(example.items, column)):
            return False
    return True


def _flattened(value: Value) -> list[Any]:
    """To sort by: ("May", 15) gives ["May", 15], and 3 gives [3]."""
    return values_in(value)


def are_in_order(examples: Sequence[Collection]) -> bool:
    for example in examples:
        for first, second in pairwise(example.items):
            try:
                is_in_order = _flattened(first) <= _flattened(second)
            except TypeError:  # they hold things that have no order
                return False
            if not is_in_order:
                return False
    return _can_show_a_rule(examples)
