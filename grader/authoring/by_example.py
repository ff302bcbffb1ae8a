"""Draws a value that is like the staff's examples: of the same shape, and keeping to whatever they all keep to."""

from collections.abc import Sequence
from itertools import pairwise
from typing import Any

from grader.authoring.by_type import Drawer
from grader.model.values import Collection, Other, Value, Variable, values_in

# A shorter list may be in order, or have no repeats, by chance.
_TELLING_LENGTH = 3
_LONGEST_RECORD = 4


def draw_like(examples: Sequence[Value], drawer: Drawer, *, narrowly: bool, is_an_item: bool = False) -> Value:
    """If `narrowly`, what all the examples have in common is taken to be a rule."""
    model = drawer.random.choice(examples)
    alike = [each for each in examples if type(each) is type(model)]
    if isinstance(model, Collection):
        collections = [each for each in examples if isinstance(each, Collection)]
        return _collection_like(model, collections, drawer, narrowly, is_an_item)
    if isinstance(model, bool):
        return drawer.random.random() < 0.5
    if isinstance(model, Variable | Other):
        return model
    earlier = [each for each in drawer.seen if type(each) is type(model) and _is_like(each, alike)]
    if earlier and drawer.random.random() < (0.25 if is_an_item else 0.5):
        return drawer.random.choice(earlier)
    if isinstance(model, str):
        value: Value = _text_like(list(map(str, alike)), drawer, is_an_item)
    else:
        value = _number_like([each for each in alike if isinstance(each, int | float)], drawer, narrowly)
    drawer.seen.append(value)
    return value


def _is_like(value: Any, examples: list[Any]) -> bool:
    """So that a month is not drawn for a day, nor a negative item for a count."""
    if isinstance(value, str):
        return any(
            value.isdigit() == example.isdigit() and (len(value) == 1 or len(example) != 1) for example in examples
        )
    return bool(value >= min(*examples, 1))


def _number_like(examples: list[int | float], drawer: Drawer, narrowly: bool) -> Value:
    lowest, highest = int(min(examples)), int(max(examples))
    floor = lowest - 1 if lowest < 0 else min(lowest, 1 if narrowly else 0)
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
    is_plain = all(example.replace(" ", "").isalpha() or not example for example in examples)
    if is_an_item or not is_plain or drawer.random.random() < 0.4 or all(len(example) == 1 for example in examples):
        return choose(examples)
    words = " ".join(examples).split()
    if any(" " in example for example in examples):
        return " ".join(choose(words) for _ in range(1 + drawer.size // 2))
    return "".join(choose("".join(words) or "a") for _ in range(drawer.random.randint(1, 1 + drawer.size)))


def _collection_like(
    model: Collection, examples: list[Collection], drawer: Drawer, narrowly: bool, is_an_item: bool
) -> Collection:
    def draw_item(samples: Sequence[Value]) -> Value:
        return draw_like(samples, drawer, narrowly=narrowly, is_an_item=True)

    if _are_records(examples, is_an_item):
        return Collection(model.kind, tuple(draw_item(column) for column in _columns(examples)))
    samples = [item for example in examples for item in example.items]
    if not samples:
        return model
    items = [draw_item(samples) for _ in range(drawer.random.randint(drawer.size // 2, drawer.size))]
    if model.kind == "set" or (narrowly and has_no_repeats(examples)):
        items = list(dict.fromkeys(items))
    for column in distinct_columns(examples) if narrowly or model.kind == "map" else []:
        items = list({_items(item)[column]: item for item in items}.values())
    if narrowly and are_in_order(examples):
        items.sort(key=_plain)
    return Collection(model.kind, tuple(items))


def _items(value: Value) -> tuple[Value, ...]:
    return value.items if isinstance(value, Collection) else ()


def _columns(records: Sequence[Collection]) -> list[tuple[Value, ...]]:
    return list(zip(*(record.items for record in records), strict=True))


def _are_records(examples: Sequence[Collection], is_an_item: bool) -> bool:
    """Such as ("May", 15), where each place has a meaning of its own. The rows of a grid are taken so too."""
    lengths = {len(example.items) for example in examples}
    if len(lengths) > 1 or lengths == {0} or examples[0].kind in ("set", "map"):
        return False
    has_mixed_types = len({type(item) for item in examples[0].items}) > 1 and examples[0].kind == "tuple"
    return has_mixed_types or (is_an_item and len(examples) > 1) or (is_an_item and max(lengths) <= _LONGEST_RECORD)


def _is_telling(examples: Sequence[Collection]) -> bool:
    return any(len(example.items) >= _TELLING_LENGTH for example in examples)


def has_no_repeats(examples: Sequence[Collection]) -> bool:
    return _is_telling(examples) and all(len(set(example.items)) == len(example.items) for example in examples)


def distinct_columns(examples: Sequence[Collection]) -> list[int]:
    """For lists of records: the places at which no example has the same value twice."""
    if examples[0].kind == "map":
        return [0]
    records = [item for example in examples for item in example.items]
    widths = {len(_items(record)) for record in records}
    if len(widths) != 1 or not _is_telling(examples):
        return []
    columns = []
    for column in range(widths.pop()):
        if all(len({_items(item)[column] for item in example.items}) == len(example.items) for example in examples):
            columns.append(column)
    return columns


def _plain(value: Value) -> list[Any]:
    return values_in(value)


def are_in_order(examples: Sequence[Collection]) -> bool:
    try:
        pairs = [pair for example in examples for pair in pairwise(example.items)]
        return _is_telling(examples) and all(_plain(first) <= _plain(second) for first, second in pairs)
    except TypeError:  # they hold things that have no order
        return False
