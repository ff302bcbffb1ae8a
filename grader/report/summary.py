"""What `grade` prints when it is done."""

from collections.abc import Iterator
from pathlib import Path

from grader.batch.memory import Change
from grader.report import tables
from grader.report.attention import attention
from grader.report.publish import to_upload
from grader.report.standing import Standing
from grader.text import as_an_argument, counted, first_few

_MOST_LISTED = 10
_MOST_STUDENTS_LISTED = 20
_MOST_IN_A_LINE = 3


def summary(
    standing: Standing, ran: int, before: dict[str, str], changes: list[Change], ignored: list[str], out: Path
) -> Iterator[str]:
    """The lines to print. `ran` is how many teams this run graded, and `before` has each team's mark before it."""
    teams = standing.teams
    now = {marked.team.id: tables.mark_in_words(marked.mark, marked.withheld) for marked in teams}
    with_a_mark = [marked for marked in teams if marked.mark is not None]
    yield f"{len(with_a_mark)} of {counted(len(teams), standing.assignment.team_word)} marked ({ran} graded now)."
    if len(teams) <= _MOST_LISTED:
        for team_id, mark in now.items():
            yield f"  {team_id}: {mark}"
    changed = [*_teams_changed(before, now), *_students_changed(changes, standing)]
    if changed:
        yield "Marks that changed:"
        yield from changed
    yield from _needs_attention(standing)
    if ignored:
        yield f"Not part of any submission: {first_few(ignored, _MOST_IN_A_LINE)}"
    if standing.roster:
        yield f"{len(standing.blanks)} of {counted(len(standing.rows), 'student')} left blank."
    waiting = standing.imports.waiting
    if waiting:
        yield f"{counted(len(waiting), 'student')} left out of grades.csv, until you settle the import."
    yield f"Open {out / 'index.html'}, or rule and comment with: grader review {as_an_argument(out)}"
    uploads = _files_to_upload(standing, out)
    if uploads:
        yield "Upload " + " and ".join(uploads)


def _teams_changed(before: dict[str, str], now: dict[str, str]) -> Iterator[str]:
    if not before:  # on the first run, every team would be listed as new
        return
    for team_id in sorted(before | now):
        if before.get(team_id) != now.get(team_id):
            yield f"  {team_id}: {before.get(team_id, 'new')} -> {now.get(team_id, 'gone')}"


def _students_changed(changes: list[Change], standing: Standing) -> Iterator[str]:
    for change in changes[:_MOST_STUDENTS_LISTED]:
        row = standing.row_of.get(change.student)
        who = row.student if row else change.student
        yield f"  {who}: {change.before} -> {change.after}"
    if len(changes) > _MOST_STUDENTS_LISTED:
        yield f"  The class page lists all {len(changes)} students."


def _needs_attention(standing: Standing) -> Iterator[str]:
    """Items that read the same share one line."""
    for heading, items in attention(standing).items():
        yield f"{heading} ({len(items)}):"
        names_by_text: dict[str, list[str]] = {}
        for item in items:
            text = f"{item.text} {item.remark}".strip()
            names_by_text.setdefault(text, []).append(item.who)
        for text, names in list(names_by_text.items())[:_MOST_LISTED]:
            yield f"  {first_few(names, _MOST_IN_A_LINE)}: {text}"
        if len(names_by_text) > _MOST_LISTED:
            yield "  The class page lists the rest."


def _files_to_upload(standing: Standing, out: Path) -> list[str]:
    """The path of each. A gradebook's is followed by the grade item that it goes to."""
    roster = standing.roster
    names = to_upload([marked.team for marked in standing.teams], roster, standing.memory)
    if "changes.csv" in names:
        names.remove("grades.csv")
    files = []
    for name in names:
        if roster and name.endswith(".csv"):
            files.append(f"{out / name} (to '{roster.item.name}' in {roster.lms})")
        else:
            files.append(str(out / name))
    return files
