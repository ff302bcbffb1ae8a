"""Keeps every change to a student's mark, with when and why."""

from datetime import datetime

from grader.batch.memory import Basis, Change
from grader.mark.gradebook import Row


def now() -> str:
    return f"{datetime.now():%Y-%m-%d %H:%M}"


def basis_of(row: Row) -> Basis:
    rulings = [*row.rulings, *(ruling for marked in row.teams for ruling in marked.rulings)]
    doubts = [*row.doubts, *(doubt for marked in row.teams for doubt in marked.doubts)]
    said = [str(ruling) for ruling in rulings if ruling.action not in ("checked", "note")]
    said += [f"{ruling}, which is in doubt" for doubt in doubts for ruling in doubt.rulings]
    return Basis(mark=row.mark, standing=row.standing, work=row.work, rulings=said)


def changes_between(before: dict[str, Basis], after: dict[str, Basis], of_the_run: list[str]) -> list[Change]:
    """`of_the_run` says how the inputs have changed."""
    changes, when = [], now()
    for key in before | after:
        old, new = before.get(key), after.get(key)
        was, is_now = (basis.standing if basis else "not listed" for basis in (old, new))
        only_a_blank_came_or_went = not (old and new) and all(each.mark is None for each in (old, new) if each)
        if was != is_now and not only_a_blank_came_or_went:
            reasons = _reasons(old, new) if old and new else []
            why = " ".join([*reasons, *of_the_run]) or _otherwise(old, new)
            changes.append(Change(when=when, student=key, before=was, after=is_now, why=why))
    return changes


def _reasons(old: Basis, new: Basis) -> list[str]:
    reasons = [f"Ruled: {ruling}." for ruling in new.rulings if ruling not in old.rulings]
    reasons += [f"No longer applies: {ruling}." for ruling in old.rulings if ruling not in new.rulings]
    if old.work != new.work:
        reasons.append("The work that counts for them has changed.")
    return reasons


def _otherwise(old: Basis | None, new: Basis | None) -> str:
    if old is None or new is None:
        return "The roster, or who is named in the work, has changed."
    return "The same work was marked again: the cases, their weights, the roster or the grader have changed."
