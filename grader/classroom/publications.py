"""Records what the TA has imported into the course's system, as it stood in the files."""

from grader.batch.memory import Change, Memory, Publication
from grader.batch.out_folder import OutFolder
from grader.classroom import history
from grader.classroom.hand_edits import marks_in
from grader.errors import UserError
from grader.intake.roster import Roster


def on_the_disk(out: OutFolder, memory: Memory, roster: Roster | None) -> Publication:
    """What would be recorded now. The files are read back, since a run may have stopped before it wrote them."""
    if roster is None:
        raise UserError("There is no gradebook to publish. Grade with --roster first.")
    grades, changes = out.read("grades.csv"), out.read("changes.csv")
    cells = marks_in(grades or b"", roster)
    if not cells:
        raise UserError(f"{out.path / 'grades.csv'} has no marks for {roster.item.name}, so nothing was recorded.")
    earlier = memory.last_publication(roster.destination)
    if earlier and changes is not None:
        # The TA may have imported only changes.csv, so a mark counts only if it was there, or went before.
        sent = earlier.sure_cells | marks_in(changes, roster)
        cells = {key: cell and sent.get(key, "") for key, cell in cells.items()}
    return Publication(when=history.now(), destination=roster.destination, cells=cells)


def news_in(publication: Publication, memory: Memory) -> list[Change]:
    """How it differs from the last one that was recorded."""
    earlier = memory.last_publication(publication.destination)
    before = earlier.sure_cells if earlier else {}
    changes = []
    for key, cell in publication.cells.items():
        if cell != before.get(key, ""):
            was, now = before.get(key) or "not published", cell or "blank"
            changes.append(Change(when=publication.when, student=key, before=was, after=now, why="Published."))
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
        earlier.unsure = sorted({*earlier.unsure, *last.unsure, *(change.student for change in news)})
    for change in news:
        memory.changes.append(
            Change(when=history.now(), student=change.student, before=change.after, after=change.before, why=why)
        )
    return last
