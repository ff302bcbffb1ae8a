"""Finds the rulings that may not mean what they say. Such a ruling holds the mark, and most are not applied."""

from collections.abc import Callable
from dataclasses import dataclass
from itertools import combinations

from grader.model.adjustments import ADD_UP, EVERYONE, Ruling

MadeOn = Callable[[Ruling, str], str]
"""Given a ruling and the work as it is now, says which work the ruling was made on."""
_HAVE_ONE_VALUE = ("mark", "due", "students", "attempt", "confirm", "ignore", "excused", "forgive")
_ABOUT_THE_WORK = ("mark", "forgive", "confirm", "excused", "checked", *ADD_UP)


@dataclass(frozen=True)
class Doubt:
    why: str
    rulings: tuple[Ruling, ...]
    work_now: str = ""
    """Set if the only doubt is that the work has changed."""

    def __str__(self) -> str:
        return f"{' and '.join(ruling.origin for ruling in self.rulings)}: {self.why}"


def without(doubts: list[Doubt], rulings: list[Ruling]) -> list[Ruling]:
    doubted = {id(ruling) for doubt in doubts for ruling in doubt.rulings}
    return [ruling for ruling in rulings if id(ruling) not in doubted]


def doubts_among(rulings: list[Ruling]) -> list[Doubt]:
    """For the rulings on one team, or on one student."""
    doubts = [Doubt(ruling.ambiguity, (ruling,)) for ruling in rulings if ruling.ambiguity]
    for first, second in combinations(rulings, 2):
        if is_a_repeat(first, second):
            doubts.append(Doubt(f"{first} is given twice. Remove one.", (first, second)))
        elif _conflict(first, second):
            doubts.append(Doubt(f"{first} conflicts with {second}. Remove one.", (first, second)))
    return doubts


def is_a_repeat(first: Ruling, second: Ruling) -> bool:
    if (first.action, first.scope, first.value) != (second.action, second.scope, second.value):
        return False
    if first.action in ADD_UP:
        # Two equal deductions are two penalties only if they were written for the same name, and for two reasons.
        same_kind_of_name = bool(first.student) == bool(second.student) and EVERYONE not in (first.name, second.name)
        by_two_names = same_kind_of_name and first.name != second.name
        return bool(first.value) and (by_two_names or first.reason.casefold() == second.reason.casefold())
    if first.action == "comment":
        return bool(first.cost) and (first.file, first.line) == (second.file, second.line)
    return first.action == "mark" and EVERYONE not in (first.name, second.name)


def _conflict(first: Ruling, second: Ruling) -> bool:
    given = {ruling.action for ruling in (first, second) if ruling.value is not False}
    if given in ({"mark", "excused"}, {"mark", "ignore"}) and EVERYONE not in (first.name, second.name):
        return True
    if given == {"mark", "forgive"} and EVERYONE not in (first.name, second.name):
        return not (first.scope and second.scope)  # a whole mark would undo the forgiveness in silence
    if first.action != second.action or first.scope != second.scope or first.action not in _HAVE_ONE_VALUE:
        return False
    if first.action == "due" and (first.name == EVERYONE) != (second.name == EVERYONE):
        return False  # a team's own extension overrides everyone's
    if first.action == "students":
        return set(first.students or ()) != set(second.students or ())
    return first.value != second.value


def outdated(rulings: list[Ruling], work_now: str, made_on: MadeOn) -> list[Doubt]:
    """The rulings that were made on work which has changed since. One for everyone is about nobody's work."""
    doubts = []
    for ruling in rulings:
        about_the_work = ruling.action in _ABOUT_THE_WORK or ruling.file or ruling.cost
        if about_the_work and ruling.value is not False and ruling.name != EVERYONE:
            if made_on(ruling, work_now) != work_now:
                why = f"The work has changed since this was ruled: {ruling}. "
                why += f"If it still holds, give it 'work: {work_now}'."
                doubts.append(Doubt(why, (ruling,), work_now))
    return doubts


def that_hold_the_mark(doubts: list[Doubt]) -> list[Doubt]:
    """A `checked` that is out of date only lapses, and its item is listed again."""
    return [doubt for doubt in doubts if doubt.rulings[0].action != "checked"]
