"""What the TA needs to know about the class: who needs attention, and what went wrong most."""

import json
from collections import Counter
from dataclasses import dataclass

from grader.intake.roster import Roster
from grader.mark.findings import Finding
from grader.mark.marks import Marked, gradebook, number
from grader.model.rubric import Case
from grader.words.wording import message_of

_HEADINGS = {
    "Grade item": (),
    "No mark": ("refused", "unreadable", "empty", "no-source", "no-jdk", "newer-java", "grader-error"),
    "Not regraded": ("kept", "other-work", "outdated"),
    "Incomplete?": ("fragment", "unopened", "unattempted"),
    "Another assignment?": ("other-assignment",),
    "To review": (),
    "Does not compile": ("compile",),
    "Could not be tried": ("unproven",),
    "Whose work?": ("unmatched", "disagreement", "same-name", "two-teams", "placeholder", "by-name"),
    "Missing": (),
    "Late": ("late", "late-upload", "undated"),
    "Help declared": ("help",),
    "Unusual work": ("language", "copies"),
}
_PASTE = {
    "No mark": "mark:",
    "Incomplete?": "confirm: true",
    "Another assignment?": "confirm: true",
    "Whose work?": "students:",
    "Late": "due:",
    "Help declared": "deduct_percent:",
}


@dataclass(frozen=True)
class Item:
    who: str
    text: str
    marked: Marked | None = None
    paste: str = ""
    """Lines for the adjustments file."""


def attention(teams: list[Marked], roster: Roster | None) -> dict[str, list[Item]]:
    items: dict[str, list[Item]] = {heading: [] for heading in _HEADINGS}
    if roster and roster.warning:
        items["Grade item"].append(Item(roster.grade_item, roster.warning))
    for marked in teams:
        id = marked.team.id
        for heading, kinds in _HEADINGS.items():
            flags = [flag for flag in marked.flags if flag.kind in kinds]
            settled = heading == "No mark" and marked.mark is not None
            # A leftover placeholder is worth a look only if it may have hidden a partner.
            harmless = {flag.kind for flag in flags} == {"placeholder"} and len(marked.team.students) > 1
            if flags and not settled and not harmless:
                text = " ".join(flag.text for flag in flags)
                if heading == "Late" and marked.withheld == "late" and marked.mark is not None:
                    text += f" It is left blank, and would have had {number(marked.mark)}."
                paste = _lines(id, _PASTE[heading]) if heading in _PASTE else ""
                if heading == "Incomplete?" and (fuller := marked.team.fuller) and fuller.attempt:
                    paste = _lines(id, f"attempt: {json.dumps(fuller.attempt.folder, ensure_ascii=False)}")
                items[heading].append(Item(id, text, marked, paste))
        if reviews := [each for each in marked.cases if each.open_review and marked.withheld]:
            text = f"{reviews[0].case.title}: {message_of(reviews[0].outcome)} Marks held: {number(marked.held)}."
            paste = "".join(_lines(id, f"case: {r.case.id}\n    mark:  # out of {number(r.out_of)}") for r in reviews)
            items["To review"].append(Item(id, text, marked, paste))
    for student, _, why in gradebook(roster, teams) if roster else []:
        if why == "missing":
            naming = [marked.team.id for marked in teams if student.key in marked.team.mentioned]
            text = f"no work, but named in {', '.join(naming[:3])}" if naming else "no work"
            items["Missing"].append(Item(str(student), text, paste=_lines(naming[0], "students:") if naming else ""))
    items["Missing"].sort(key=lambda item: not item.paste)
    return {heading: found for heading, found in items.items() if found}


def _lines(team: str, action: str) -> str:
    return f'  - team: {json.dumps(team, ensure_ascii=False)}\n    {action}\n    reason: ""\n'


def commonest_causes(teams: list[Marked]) -> list[tuple[Finding, int, float]]:
    """One team's finding to stand for each cause, how many teams have it, and how many marks it cost them in all."""
    by_cause: dict[str, list[Finding]] = {}
    for marked in teams:
        for finding in marked.open_findings:
            if finding.marks and marked.attempted(finding.first.part):
                by_cause.setdefault(finding.cause, []).append(finding)
    causes = [(found[0], len(found), sum(each.marks_after_rulings for each in found)) for found in by_cause.values()]
    return sorted(causes, key=lambda cause: cause[1:], reverse=True)[:8]


def spread(teams: list[Marked]) -> list[tuple[str, int]]:
    counts = Counter(min(int(marked.mark // 10), 10) for marked in teams if marked.mark is not None)
    return [(f"{10 * band}+", counts[band]) for band in range(11)]


def pass_rates(teams: list[Marked]) -> list[tuple[Case, int, int, int]]:
    """A case, its part, how many passed, and how many attempted the part."""
    rates = []
    for column in zip(*(marked.cases for marked in teams), strict=True):
        tried = [each for each, marked in zip(column, teams, strict=True) if marked.attempted(each.part)]
        good = sum(each.outcome.verdict == "passed" and not each.not_charged for each in tried)
        rates.append((column[0].case, column[0].part, good, len(tried)))
    return rates
