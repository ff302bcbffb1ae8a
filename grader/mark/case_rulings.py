"""Applies the rulings on a case, a topic or a finding."""

from dataclasses import replace

from grader.mark.findings import MarkedCase
from grader.model.rubric import Rubric
from grader.rulings.doubts import Doubt, without
from grader.rulings.read import cases_named
from grader.rulings.ruling import Ruling


def ruled(cases: list[MarkedCase], rulings: list[Ruling], rubric: Rubric) -> tuple[list[MarkedCase], list[Doubt]]:
    """Two rulings that give one case different marks are in doubt, and neither applies."""
    rulings = [ruling for ruling in rulings if ruling.scope]
    if not rulings:
        return cases, []
    doubts: dict[tuple[str, str], Doubt] = {}
    for versions in _versions(cases, rulings, rubric):
        for one, other in zip(versions, versions[1:], strict=False):
            if abs(one.mark - other.mark) > 0.005 and one.ruling and other.ruling:
                why = f"{one.ruling} and {other.ruling} give {one.case.id} different marks. Remove one."
                doubts.setdefault((one.ruling.origin, other.ruling.origin), Doubt(why, (one.ruling, other.ruling)))
    undoubted = _versions(cases, without(list(doubts.values()), rulings), rubric)
    return [(versions or [each])[0] for each, versions in zip(cases, undoubted, strict=True)], list(doubts.values())


def _versions(cases: list[MarkedCase], rulings: list[Ruling], rubric: Rubric) -> list[list[MarkedCase]]:
    """For each case: what it would be under each ruling that bears on it."""
    versions: dict[str, list[MarkedCase]] = {each.case.id: [] for each in cases}
    for ruling in rulings:
        ids = cases_named(ruling, rubric)
        named = [each for each in cases if each.case.id in ids]
        worth = sum(each.out_of for each in named)
        share = 1 if ruling.forgive or not worth else min(1, (ruling.mark or 0) / worth)
        for each in named:
            if ruling.is_for_all and f"part-{each.part}" in each.causes:
                continue  # a case cannot have been unfair to a team that never attempted its part
            versions[each.case.id].append(replace(each, mark=share * each.out_of, ruling=ruling))
    forgiving = {ruling.finding: ruling for ruling in rulings if ruling.finding}
    for each in cases:
        if forgiven := [cause for cause in each.causes if cause in forgiving]:
            mark = each.mark + each.lost * len(forgiven) / len(each.causes)
            version = replace(each, mark=mark, ruling=forgiving[forgiven[0]], forgiven=frozenset(forgiven))
            # Forgiving never takes marks away, so it yields to a ruling that gives more.
            if all(other.mark < mark for other in versions[each.case.id]):
                versions[each.case.id].append(version)
    return list(versions.values())
