"""What `grade` prints when it is done."""

from collections.abc import Iterator
from pathlib import Path

from grader.intake.roster import Roster
from grader.mark.marks import Marked
from grader.report.overview import attention
from grader.report.tables import standing
from grader.text import counted

_MOST_LISTED = 10


def summary(
    teams: list[Marked], ran: int, before: dict[str, str], ignored: list[str], roster: Roster | None, out: Path,
    ready: list[str],
) -> Iterator[str]:  # fmt: skip
    now = {marked.team.id: standing(marked.mark, marked.withheld) for marked in teams}
    yield f"{sum(m.mark is not None for m in teams)} of {counted(len(teams), 'team')} marked ({ran} graded now)."
    if len(teams) <= _MOST_LISTED:
        yield from (f"  {id}: {mark}" for id, mark in now.items())
    if before and (changed := [id for id in sorted(before | now) if before.get(id) != now.get(id)]):
        yield "Marks that changed:"
        yield from (f"  {id}: {before.get(id, 'new')} -> {now.get(id, 'gone')}" for id in changed)
    for heading, items in attention(teams, roster).items():
        yield f"{heading} ({len(items)}):"
        alike: dict[str, list[str]] = {}
        for item in items:
            alike.setdefault(item.text, []).append(item.who)
        yield from (f"  {_some(who)}: {text}" for text, who in list(alike.items())[:_MOST_LISTED])
        if len(alike) > _MOST_LISTED:
            yield "  The class page lists the rest."
    if ignored:
        yield f"Not part of any submission: {_some(ignored)}"
    yield f"Open {out / 'index.html'}"
    if ready:
        files = [str(out / name) for name in ready]
        if roster:
            files[ready.index("grades.csv")] += f" (to the grade item '{roster.grade_item}')"
        yield "Upload " + " and ".join(files)


def _some(names: list[str]) -> str:
    return ", ".join(names[:3]) + (f" and {len(names) - 3} more" if len(names) > 3 else "")
