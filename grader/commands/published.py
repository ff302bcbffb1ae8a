"""grader published: records that the marks, as they were written, have gone to the students."""

from pathlib import Path

from grader.batch.out_folder import OutFolder, locked
from grader.batch.workers import cores
from grader.classroom import publications
from grader.classroom.classroom import Classroom
from grader.classroom.inputs import require_a_run_in
from grader.commands.open_class import open_class
from grader.text import counted, printable


def run(folder: Path, preview: bool = False, undo: bool = False) -> int:
    require_a_run_in(folder)
    with locked(folder) as out:
        classroom = open_class(out, {}, cores())
        if undo:
            done = f"The publication of {publications.undo_last(classroom.memory).when} is no longer recorded."
        else:
            done = _record(classroom, out, folder)
        if preview:
            print("This was a preview, and nothing has changed.")
            return 0
        standing = classroom.mark(classroom.rulings_files())
        notices = classroom.write(standing)
    changed = standing.imports.changed
    if changed:
        notices.append(f"changes.csv now holds {counted(len(changed), 'mark')}.")
    print(printable("\n".join([*notices, done])))
    return 0


def _record(classroom: Classroom, out: OutFolder, folder: Path) -> str:
    """Lists the marks that are new, and records the publication in memory. Returns what to say once that is saved."""
    publication = publications.on_the_disk(out, classroom.memory, classroom.roster)
    for change in publications.news_in(publication, classroom.memory):
        print(printable(f"  {change.student}: {change.before} -> {change.after}"))
    publications.record(publication, classroom.memory)
    filled = [cell for cell in publication.cells.values() if cell]
    marks = counted(len(filled), "mark")
    return (
        f"Recorded {marks} as published. From now on, {folder / 'changes.csv'} holds what differs. "
        "If they were not imported, run this again with --undo."
    )
