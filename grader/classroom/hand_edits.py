"""Notices that a gradebook file was edited by hand, and keeps a copy of it before it is written again."""

import hashlib
from datetime import datetime

from grader.batch.memory import Basis, HandEdit, Memory
from grader.batch.out_folder import OutFolder, write_atomically
from grader.classroom.read_gradebook import marks_in
from grader.intake.roster import Roster

_GRADEBOOKS = ("grades.csv", "changes.csv")


def keep_edited_files(
    out: OutFolder, memory: Memory, roster: Roster | None, about_to_write: dict[str, bytes]
) -> list[str]:
    """Returns the names of the copies. The marks that were typed in go into the memory, to be listed."""
    copies = []
    for name in _GRADEBOOKS:
        on_disk = out.read(name)
        new_version = about_to_write.get(name)
        digests = []
        if on_disk is not None:
            present = _digest(on_disk)
            if present in memory.written.get(name, []):
                # The file's present digest stays, in case we are stopped before the new version is in place.
                digests = [digest for digest in memory.written[name] if digest == present]
            elif out.owns(name) and on_disk != new_version:
                copy = _keep_a_copy(name, on_disk, new_version or b"", out, memory, roster)
                if copy:
                    copies.append(copy)
        if new_version is not None:
            digests.append(_digest(new_version))
        memory.written[name] = digests
    return copies


def _keep_a_copy(
    name: str, on_disk: bytes, new_version: bytes, out: OutFolder, memory: Memory, roster: Roster | None
) -> str | None:
    """Returns the copy's name, or None if the file turns out not to have been edited."""
    copy = f"{name.removesuffix('.csv')}.edited-{datetime.now():%Y-%m-%d}-{_digest(on_disk)[:4]}.csv"
    edits = _marks_typed(on_disk, new_version, memory, roster, copy)
    # An earlier release kept no digest. Then only a changed mark shows an edit, and it takes a roster to find one.
    if not memory.written.get(name) and roster is not None and not edits:
        return None
    write_atomically(out.path / copy, on_disk, durably=True)
    memory.hand_edits += [edit for edit in edits if edit not in memory.hand_edits]
    return copy


def _digest(data: bytes) -> str:
    return hashlib.sha256(data).hexdigest()[:16]


def _marks_typed(
    on_disk: bytes, new_version: bytes, memory: Memory, roster: Roster | None, copy: str
) -> list[HandEdit]:
    """The cells that hold neither the student's last mark, nor what is about to be written for them."""
    edits = []
    new_cells = marks_in(new_version, roster)
    for student, typed in marks_in(on_disk, roster).items():
        basis = memory.students.get(student)
        last_mark = basis.mark if basis else None
        if not _is_the_mark(typed, last_mark) and typed != new_cells.get(student):
            edits.append(HandEdit(student=student, typed=typed, kept_in=copy))
    return edits


def unsettled_edits(edits: list[HandEdit], marks: dict[str, Basis]) -> list[HandEdit]:
    """An edit is settled once the student has the mark that was typed, or has left the class."""
    unsettled = []
    for edit in edits:
        if edit.student in marks and not _is_the_mark(edit.typed, marks[edit.student].mark):
            unsettled.append(edit)
    return unsettled


def _is_the_mark(typed: str, mark: float | None) -> bool:
    if not typed:
        return mark is None
    try:
        return float(typed) == mark
    except ValueError:
        return False
