"""Finds the rulings that may not mean what they say. Such a ruling holds the mark, and most are not applied."""

from dataclasses import dataclass

from grader.rulings.known import Scope
from grader.rulings.ruling import ADD_UP, Ruling
from grader.rulings.scope import what_changed

_HAVE_ONE_VALUE = ("mark", "due", "students", "attempt")
# New work puts these in doubt too, but to set them aside would change whose work is held.
_STAY_IN_FORCE = ("students", "attempt", "due")
_MOST_LINES_NAMED = 3


@dataclass(frozen=True)
class Doubt:
    why: str
    rulings: tuple[Ruling, ...]
    now: Scope | None = None
    """Set if the only doubt is that things have changed since the ruling was made. Then it can be kept."""

    def __str__(self) -> str:
        lines = " and ".join(ruling.origin for ruling in self.rulings[:_MOST_LINES_NAMED])
        if len(self.rulings) > _MOST_LINES_NAMED:
            lines += f" and {len(self.rulings) - _MOST_LINES_NAMED} more"
        return f"{lines}: {self.why}"


def without(doubts: list[Doubt], rulings: list[Ruling]) -> list[Ruling]:
    """The rulings that still apply. No doubt lifts a hold."""
    doubted: set[int] = set()
    for doubt in doubts:
        if not (doubt.now and doubt.rulings[0].action in _STAY_IN_FORCE):
            doubted.update(map(id, doubt.rulings))
    return [ruling for ruling in rulings if ruling.hold or id(ruling) not in doubted]


def that_hold_the_mark(doubts: list[Doubt]) -> list[Doubt]:
    """A `checked` that is out of date only lapses, and its item is listed again."""
    return [doubt for doubt in doubts if doubt.rulings[0].action != "checked"]


def out_of_date(ruling: Ruling, then: Scope, now: Scope) -> list[Doubt]:
    """No doubt, or one."""
    change = what_changed(ruling, then, now)
    if not change:
        return []
    why = f"{change} since this was ruled: {ruling}. If it still holds, give it 'kept: {now.fingerprint}'."
    return [Doubt(why, (ruling,), now)]


def doubts_among(rulings: list[Ruling]) -> list[Doubt]:
    """For the rulings on one team, or on one student. All that clash with one ruling make one doubt."""
    doubts = [Doubt(ruling.ambiguity, (ruling,)) for ruling in rulings if ruling.ambiguity]
    groups: list[list[Ruling]] = []
    for ruling in rulings:
        for group in groups:
            if is_a_repeat(group[0], ruling) or _conflict(group[0], ruling):
                group.append(ruling)
                break
        else:
            groups.append([ruling])
    return doubts + [_clash(group) for group in groups if len(group) > 1]


def _clash(rulings: list[Ruling]) -> Doubt:
    first, *others = rulings
    if unlike := [other for other in others if not is_a_repeat(first, other)]:
        return Doubt(f"{first} conflicts with {unlike[0]}. Keep only one.", tuple(rulings))
    times = "twice" if len(rulings) == 2 else f"{len(rulings)} times"
    return Doubt(f"{first} is given {times}. Keep only one.", tuple(rulings))


def is_a_repeat(first: Ruling, second: Ruling) -> bool:
    if (first.action, first.value, first.scope) != (second.action, second.value, second.scope):
        return False
    either_is_for_all = first.is_for_all or second.is_for_all
    if first.action in ADD_UP:
        # Two equal deductions are two penalties only if they were written for the same name, and for two reasons.
        same_kind_of_name = bool(first.student) == bool(second.student) and not either_is_for_all
        by_two_names = same_kind_of_name and first.name != second.name
        return bool(first.value) and (by_two_names or first.reason.casefold() == second.reason.casefold())
    if first.action == "comment":
        return bool(first.cost) and (first.file, first.line) == (second.file, second.line)
    return first.action == "mark" and not either_is_for_all


def _conflict(first: Ruling, second: Ruling) -> bool:
    given = {first.action, second.action}
    either_is_for_all = first.is_for_all or second.is_for_all
    if given in ({"mark", "excused"}, {"mark", "ignore"}) and not either_is_for_all:
        return True
    if given == {"mark", "forgive"} and not either_is_for_all:
        return not (first.scope and second.scope)  # a whole mark would undo the forgiveness in silence
    if first.action != second.action or first.action not in _HAVE_ONE_VALUE or first.scope != second.scope:
        return False
    if first.action == "due" and first.is_for_all != second.is_for_all:
        return False  # a team's own extension overrides everyone's
    if first.action == "students":
        return set(first.students or ()) != set(second.students or ())
    return first.value != second.value
