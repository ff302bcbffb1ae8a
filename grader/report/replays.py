"""Words and layout for a replay, which the page and the terminal share."""

from collections.abc import Iterator
from typing import NamedTuple

from grader.message import Message, say
from grader.model.assignment import EITHER
from grader.model.record import Excerpt, Place, Replay

_LONGEST_UNFOLDED = 16
_SHORTEST_FOLD = 4


class Fold(NamedTuple):
    """Lines that played no part, and are left out."""

    first: int
    last: int


def heading(replay: Replay, cause: str, shown: int) -> Message:
    """The line above the steps. `shown` is how many steps follow it."""
    method = cause.partition(EITHER)[0]  # where either of two methods may be at fault, the first was watched
    if replay.was_cut:
        return say("steps-endless", method=method, count=replay.step_count)
    if not replay.is_of_one_call:
        return say("steps-in-all-calls", method=method)
    if shown < replay.step_count:
        return say("steps-last", method=method, shown=shown, count=replay.step_count)
    return say("steps-all", method=method)


def fields(replay: Replay) -> list[tuple[Message, str]]:
    """The object's fields, each time with a label."""
    if not replay.fields_after:
        return []
    if replay.fields_before == replay.fields_after:
        return [(say("fields-unchanged"), replay.fields_after)]
    after = say("fields-after" if replay.is_of_one_call else "fields-at-the-end"), replay.fields_after
    if not replay.fields_before:
        return [after]
    return [(say("fields-before"), replay.fields_before), after]


def which_calls(replay: Replay) -> Message:
    """Ends a sentence such as "A bar marks each line that ran ...", by naming the calls."""
    return say("in-the-last-call" if replay.is_of_one_call else "in-these-calls")


def lines_not_run(replay: Replay, file: str) -> Message | None:
    """For a terminal, which has no room to show a long method. Neighbours are joined, as in "38-43, 45"."""
    stretches: list[list[int]] = []
    for place in replay.not_run:
        if place.file != file or place.line is None:
            continue
        if stretches and stretches[-1][-1] == place.line - 1:
            stretches[-1].append(place.line)
        else:
            stretches.append([place.line])
    if not stretches:
        return None
    lines = []
    for first, *rest in stretches:
        lines.append(f"{first}-{rest[-1]}" if rest else str(first))
    return say("lines-not-run", calls=which_calls(replay), lines=", ".join(lines))


def folds_in(excerpt: Excerpt, replay: Replay, marked: list[Place]) -> list[Fold]:
    """Each long stretch in which nothing ran. Its first line stays, to show what was passed over."""
    if len(excerpt.lines) <= _LONGEST_UNFOLDED:
        return []
    kept = {place.line for place in (*replay.ran, *marked) if excerpt.holds(place)}
    not_run = {place.line for place in replay.not_run if excerpt.holds(place)}
    folds = []
    for stretch in _stretches_without(kept, excerpt.numbers):
        statements = [number for number in stretch if number in not_run]
        if statements and statements[-1] - statements[0] >= _SHORTEST_FOLD:
            folds.append(Fold(statements[0] + 1, statements[-1]))
    return folds


def _stretches_without(kept: set[int | None], numbers: range) -> Iterator[list[int]]:
    stretch: list[int] = []
    for number in numbers:
        if number in kept:
            yield stretch
            stretch = []
        else:
            stretch.append(number)
    yield stretch
