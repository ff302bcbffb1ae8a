"""What `grade` prints when it is done."""

from collections.abc import Iterator
from pathlib import Path

from grader.batch.memory import Change
from grader.report import tables
from grader.report.attention import attention
from grader.report.publish import to_upload
from grader.report.standing import Standing
from grader.text import counted

_MOST_LISTED = 10


def summary(
    standing: Standing, ran: int, before: dict[str, str], changes: list[Change], ignored: list[str], out: Path
) -> Iterator[str]:
    teams, roster = standing.teams, standing.roster
    now = {marked.team.id: tables.standing(marked.mark, marked.withheld) for marked in teams}
    yield f"{sum(m.mark is not None for m in teams)} of {counted(len(teams), 'team')} marked ({ran} graded now)."
    if len(teams) <= _MOST_LISTED:
        yield from (f"  {id}: {mark}" for id, mark in now.items())
    changed = [id for id in sorted(before | now) if before and before.get(id) != now.get(id)]
    if changed or changes:
        yield "Marks that changed:"
        yield from (f"  {id}: {before.get(id, 'new')} -> {now.get(id, 'gone')}" for id in changed)
        for change in changes[: 2 * _MOST_LISTED]:
            row = standing.row_of.get(change.student)
            yield f"  {row.student if row else change.student}: {change.before} -> {change.after}"
        if len(changes) > 2 * _MOST_LISTED:
            yield f"  The class page lists all {len(changes)} students."
    for heading, items in attention(standing).items():
        yield f"{heading} ({len(items)}):"
        alike: dict[str, list[str]] = {}
        for item in items:
            alike.setdefault(f"{item.text} {item.remark}".strip(), []).append(item.who)
        yield from (f"  {_some(who)}: {text}" for text, who in list(alike.items())[:_MOST_LISTED])
        if len(alike) > _MOST_LISTED:
            yield "  The class page lists the rest."
    if ignored:
        yield f"Not part of any submission: {_some(ignored)}"
    if roster:
        yield f"{len(standing.blanks)} of {counted(len(standing.rows), 'student')} left blank."
    if waiting := standing.imports.waiting:
        yield f"{counted(len(waiting), 'student')} left out of grades.csv, until you settle the import."
    yield f"Open {out / 'index.html'}, or rule and comment with: grader review {out}"
    ready = to_upload([marked.team for marked in teams], roster, standing.memory)
    if "changes.csv" in ready:
        ready.remove("grades.csv")
    if ready:
        where = f" (to '{roster.item.name}' in {roster.lms})" if roster else ""
        yield "Upload " + " and ".join(f"{out / name}{where if name.endswith('.csv') else ''}" for name in ready)


def _some(names: list[str]) -> str:
    return ", ".join(names[:3]) + (f" and {len(names) - 3} more" if len(names) > 3 else "")
