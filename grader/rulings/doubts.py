"""Finds the rulings that may not mean what they say, such as two different marks for one team.

While a ruling is in doubt, the mark is held back. Most such rulings are not applied.
"""

from dataclasses import dataclass

from grader.rulings.known import Scope
from grader.rulings.ruling import ADJUSTMENTS, Ruling
from grader.rulings.scope import what_changed

# Two rulings of one of these kinds conflict if they give different values.
_HAVE_ONE_VALUE = ("mark", "due", "students", "attempt")
# New work puts these in doubt too. They still apply, since without them the wrong work or students would be held.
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


def rulings_in_force(doubts: list[Doubt], rulings: list[Ruling]) -> list[Ruling]:
    """The rulings that apply in spite of these doubts. A hold always applies, even if it is in doubt."""
    doubted: set[int] = set()
    for doubt in doubts:
        stays_in_force = doubt.now is not None and doubt.rulings[0].action in _STAY_IN_FORCE
        if not stays_in_force:
            doubted.update(id(ruling) for ruling in doubt.rulings)
    return [ruling for ruling in rulings if ruling.hold or id(ruling) not in doubted]


def that_hold_the_mark(doubts: list[Doubt]) -> list[Doubt]:
    """A `checked` ruling that is out of date holds no mark back. Its item is just listed again on the class page."""
    return [doubt for doubt in doubts if doubt.rulings[0].action != "checked"]


def out_of_date(ruling: Ruling, then: Scope, now: Scope) -> list[Doubt]:
    """One doubt if the work or the team has changed since the ruling was made, and otherwise none."""
    change = what_changed(ruling, then, now)
    if not change:
        return []
    why = f"{change} since this was ruled: {ruling}. If it still holds, give it 'kept: {now.fingerprint}'."
    return [Doubt(why, (ruling,), now)]


def doubts_among(rulings: list[Ruling]) -> list[Doubt]:
    """Finds the ambiguous, repeated and conflicting rulings among those on one team, or on one student."""
    doubts = [Doubt(ruling.ambiguity, (ruling,)) for ruling in rulings if ruling.ambiguity]
    for group in _grouped_by_clash(rulings):
        if len(group) > 1:
            doubts.append(_doubt_about_clash(group))
    return doubts


def _grouped_by_clash(rulings: list[Ruling]) -> list[list[Ruling]]:
    """Each group is a ruling, followed by the later ones that repeat it or conflict with it."""
    groups: list[list[Ruling]] = []
    for ruling in rulings:
        for group in groups:
            if is_a_repeat(group[0], ruling) or _conflict(group[0], ruling):
                group.append(ruling)
                break
        else:
            groups.append([ruling])
    return groups


def _doubt_about_clash(rulings: list[Ruling]) -> Doubt:
    first, *others = rulings
    for other in others:
        if not is_a_repeat(first, other):
            return Doubt(f"{first} conflicts with {other}. Keep only one.", tuple(rulings))
    times = "twice" if len(rulings) == 2 else f"{len(rulings)} times"
    return Doubt(f"{first} is given {times}. Keep only one.", tuple(rulings))


def is_a_repeat(first: Ruling, second: Ruling) -> bool:
    """Whether the two look like one decision that was written down twice."""
    if (first.action, first.value, first.about) != (second.action, second.value, second.about):
        return False
    if first.action in ADJUSTMENTS:
        return _is_a_repeated_amount(first, second)
    if first.action == "comment":
        return bool(first.cost) and (first.file, first.line) == (second.file, second.line)
    if first.action == "mark":
        return not _either_is_for_all(first, second)
    return False


def _is_a_repeated_amount(first: Ruling, second: Ruling) -> bool:
    """Two equal deductions are two penalties only if they were written for the same name, and for two reasons.

    The same 5 marks off under each partner's number, say, is most likely one penalty.
    """
    if not first.value:
        return False
    if first.why.casefold() == second.why.casefold():
        return True
    if _either_is_for_all(first, second):
        return False
    same_kind_of_name = bool(first.student) == bool(second.student)
    return same_kind_of_name and first.name != second.name


def _conflict(first: Ruling, second: Ruling) -> bool:
    if first.action != second.action:
        return _actions_conflict(first, second)
    if first.action == "mend":
        return (first.file, first.line) == (second.file, second.line)
    if first.action not in _HAVE_ONE_VALUE or first.about != second.about:
        return False
    if first.action == "due" and first.is_for_all != second.is_for_all:
        return False  # a team's own extension overrides everyone's
    if first.students is not None and second.students is not None:
        return set(first.students) != set(second.students)
    return first.value != second.value


def _actions_conflict(first: Ruling, second: Ruling) -> bool:
    """For two rulings of different kinds."""
    if _either_is_for_all(first, second):
        return False
    actions = {first.action, second.action}
    if actions == {"mark", "forgive"}:
        return not (first.about and second.about)  # a whole mark would undo the forgiveness in silence
    return actions in ({"mark", "excused"}, {"mark", "ignore"})


def _either_is_for_all(first: Ruling, second: Ruling) -> bool:
    return first.is_for_all or second.is_for_all
