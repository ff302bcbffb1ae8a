"""grader grade: intake, grading, marks and reports, in that order."""

from pathlib import Path
from typing import Any

from grader.batch.out_folder import locked
from grader.batch.workers import cores
from grader.classroom.inputs import require_a_run_in
from grader.commands.open_class import open_class
from grader.mark.marks import MarkedTeam
from grader.report.summary import summary
from grader.text import printable


def run(out: Path, only: tuple[str, ...], jobs: int | None, given: dict[str, Any]) -> int:
    """`given` has the options that were typed. With no paths among them, the others are the last run's."""
    if not given.get("paths"):
        require_a_run_in(out)
    with locked(out) as folder:
        classroom = open_class(folder, given, jobs or cores())
        standing = classroom.mark(classroom.rulings_files(), only or None)
        known_changes = len(classroom.memory.changes)
        notices = classroom.write(standing)
    changes = classroom.memory.changes[known_changes:]
    lines = summary(standing, classroom.graded_now, classroom.marks_before, changes, classroom.ignored, out)
    print(printable("\n".join([*notices, *lines])))
    return int(any(_could_not_be_graded(marked) for marked in standing.teams))


def _could_not_be_graded(marked: MarkedTeam) -> bool:
    if marked.mark is None:
        return True
    return any(flag.kind in ("kept", "other-work") for flag in marked.flags)
