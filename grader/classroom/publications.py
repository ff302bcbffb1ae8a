"""Keeps track of publications: the marks that the TA has imported into the course's system."""

from grader.batch.memory import Change, Memory, Publication
from grader.batch.out_folder import OutFolder
from grader.classroom import history
from grader.classroom.read_gradebook import marks_in
from grader.errors import UserError
from grader.intake.roster import Roster


def on_the_disk(out: OutFolder, memory: Memory, roster: Roster | None) -> Publication:
    """The publication that would be recorded. It reads the files, since a run may have stopped before writing them."""
    if roster is None:
        raise UserError("There is no gradebook to publish. Grade with --roster first.")
    grades = out.read("grades.csv")
    changes = out.read("changes.csv")
    cells = marks_in(grades or b"", roster)
    if not cells:
        raise UserError(f"{out.path / 'grades.csv'} has no marks for {roster.item.name}, so nothing was recorded.")
    earlier = memory.last_publication(roster.destination)
    if earlier and changes is not None:
        # The TA may have imported only changes.csv, so a mark counts only if it is there or was published before.
        sent = earlier.sure_cells | marks_in(changes, roster)
        for student, cell in cells.items():
            if cell:
                cells[student] = sent.get(student, "")
    return Publication(when=history.now(), destination=roster.destination, cells=cells)


def news_in(publication: Publication, memory: Memory) -> list[Change]:
    """How the publication differs from the last one that was recorded."""
    earlier = memory.last_publication(publication.destination)
    earlier_cells = earlier.sure_cells if earlier else {}
    changes = []
    for student, cell in publication.cells.items():
        earlier_cell = earlier_cells.get(student, "")
        if cell != earlier_cell:
            before = earlier_cell or "not published"
            after = cell or "blank"
            changes.append(Change(when=publication.when, student=student, before=before, after=after, why="Published."))
    return changes


def record(publication: Publication, memory: Memory) -> None:
    memory.changes += news_in(publication, memory)
    memory.publications.append(publication)


def undo_last(memory: Memory) -> Publication:
    if not memory.publications:
        raise UserError("No publication is recorded, so there is none to undo.")
    last = memory.publications.pop()
    why = f"The record of the publication of {last.when} was undone."
    news = news_in(last, memory)
    if earlier := memory.last_publication(last.destination):
        # The TA may have made the import all the same, so we cannot tell which mark these students have.
        changed = [change.student for change in news]
        earlier.unsure = sorted({*earlier.unsure, *last.unsure, *changed})
    for change in news:
        memory.changes.append(
            Change(when=history.now(), student=change.student, before=change.after, after=change.before, why=why)
        )
    return last
