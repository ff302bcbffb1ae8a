"""Applies the TA's rulings on a case, a topic or a finding to the marks of the cases."""

from dataclasses import replace
from itertools import pairwise
from typing import NamedTuple

from grader.mark.findings import MarkedCase, marks_differ
from grader.model.rubric import Rubric
from grader.rulings.doubts import Doubt, rulings_in_force
from grader.rulings.read import cases_named
from grader.rulings.ruling import Ruling

_Versions = dict[str, list[MarkedCase]]
"""By the id of each case: what it would be under each ruling that bears on it."""


class RuledCases(NamedTuple):
    cases: list[MarkedCase]
    doubts: list[Doubt]


def apply_case_rulings(cases: list[MarkedCase], rulings: list[Ruling], rubric: Rubric) -> RuledCases:
    """Two rulings that give one case different marks are in doubt, and neither applies."""
    rulings = [ruling for ruling in rulings if ruling.about]
    if not rulings:
        return RuledCases(cases, [])
    doubts = _disagreements(_versions(cases, rulings, rubric))
    undoubted = _versions(cases, rulings_in_force(doubts, rulings), rubric)
    ruled = []
    for marked in cases:
        versions = undoubted[marked.case.id]
        ruled.append(versions[0] if versions else marked)
    return RuledCases(ruled, doubts)


def _disagreements(versions: _Versions) -> list[Doubt]:
    """One doubt for each two rulings, however many cases they disagree on."""
    doubts: dict[tuple[str, str], Doubt] = {}
    for case_id, of_one_case in versions.items():
        for one, other in pairwise(of_one_case):
            if marks_differ(one.mark, other.mark) and one.ruling and other.ruling:
                why = f"{one.ruling} and {other.ruling} give {case_id} different marks. Remove one."
                doubts.setdefault((one.ruling.origin, other.ruling.origin), Doubt(why, (one.ruling, other.ruling)))
    return list(doubts.values())


def _versions(cases: list[MarkedCase], rulings: list[Ruling], rubric: Rubric) -> _Versions:
    versions: _Versions = {marked.case.id: [] for marked in cases}
    for ruling in rulings:
        for version in _cases_set_by(ruling, cases, rubric):
            versions[version.case.id].append(version)
    forgiving = {ruling.finding: ruling for ruling in rulings if ruling.finding}
    for marked in cases:
        forgiven = _with_findings_forgiven(marked, forgiving)
        if forgiven is None:
            continue
        # Forgiving never takes marks away, so it yields to a ruling that gives more.
        others = versions[marked.case.id]
        if all(other.mark < forgiven.mark for other in others):
            others.append(forgiven)
    return versions


def _cases_set_by(ruling: Ruling, cases: list[MarkedCase], rubric: Rubric) -> list[MarkedCase]:
    """The cases that the ruling names, with its mark spread over them in proportion to their worth."""
    ids = cases_named(ruling, rubric)
    named = [marked for marked in cases if marked.case.id in ids]
    share = _share_given(ruling, worth=sum(marked.out_of for marked in named))
    ruled = []
    for marked in named:
        if ruling.is_for_all and f"part-{marked.part}" in marked.causes:
            continue  # a case cannot have been unfair to a team that never attempted its part
        ruled.append(replace(marked, mark=share * marked.out_of, ruling=ruling))
    return ruled


def _share_given(ruling: Ruling, worth: float) -> float:
    """From 0 to 1."""
    if ruling.forgive or not worth:
        return 1
    mark = ruling.mark or 0
    return min(1, mark / worth)


def _with_findings_forgiven(marked: MarkedCase, forgiving: dict[str, Ruling]) -> MarkedCase | None:
    """The case with what each forgiven cause cost it given back. None if none of its causes is forgiven."""
    forgiven = [cause for cause in marked.causes if cause in forgiving]
    if not forgiven:
        return None
    mark = marked.mark + marked.lost * len(forgiven) / len(marked.causes)
    return replace(marked, mark=mark, ruling=forgiving[forgiven[0]], forgiven=frozenset(forgiven))
