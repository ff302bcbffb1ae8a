"""Keeps every change to a student's mark, with when and why."""

from datetime import datetime

from grader.batch.memory import Basis, Change
from grader.mark.gradebook import GradebookRow


def now() -> str:
    return f"{datetime.now():%Y-%m-%d %H:%M}"


def basis_by_student(rows: list[GradebookRow]) -> dict[str, Basis]:
    """Each student's mark and what it rests on, by the student's key."""
    return {row.student.key: _basis_of(row) for row in rows}


def _basis_of(row: GradebookRow) -> Basis:
    rulings = list(row.rulings)
    doubts = list(row.doubts)
    for marked in row.teams:
        rulings += marked.rulings
        doubts += marked.doubts
    described = [str(ruling) for ruling in rulings if ruling.action not in ("checked", "note")]
    for doubt in doubts:
        for ruling in doubt.rulings:
            described.append(f"{ruling}, which is in doubt")
    return Basis(mark=row.mark, standing=row.standing, work=row.work, rulings=described)


def changes_between(before: dict[str, Basis], after: dict[str, Basis], input_changes: list[str]) -> list[Change]:
    """`input_changes` are sentences that say how the run's options have changed."""
    changes = []
    when = now()
    for student in before | after:
        old = before.get(student)
        new = after.get(student)
        if _standing(old) == _standing(new) or _only_a_blank_came_or_went(old, new):
            continue
        why = _why(old, new, input_changes)
        changes.append(Change(when=when, student=student, before=_standing(old), after=_standing(new), why=why))
    return changes


def _standing(basis: Basis | None) -> str:
    return basis.standing if basis else "not listed"


def _only_a_blank_came_or_went(old: Basis | None, new: Basis | None) -> bool:
    """Whether a student who has no mark joined the class, or left it."""
    if old is None:
        return new is not None and new.mark is None
    return new is None and old.mark is None


def _why(old: Basis | None, new: Basis | None, input_changes: list[str]) -> str:
    if old is None or new is None:
        return " ".join(input_changes) or "The roster, or who is named in the work, has changed."
    reasons = [f"Ruled: {ruling}." for ruling in new.rulings if ruling not in old.rulings]
    reasons += [f"No longer applies: {ruling}." for ruling in old.rulings if ruling not in new.rulings]
    if old.work != new.work:
        reasons.append("The work that counts for them has changed.")
    reasons += input_changes
    if reasons:
        return " ".join(reasons)
    return "The same work was marked again: the cases, their weights, the roster or the grader have changed."
