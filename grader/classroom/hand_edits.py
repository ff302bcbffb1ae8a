"""A gradebook file that was edited by hand is kept before it is written again."""

import csv
import hashlib
import io
from datetime import datetime

from grader.batch.memory import HandEdit, Memory
from grader.batch.out_folder import OutFolder, write_atomically
from grader.intake.roster import Roster
from grader.text import printable
from grader.text_file import decode

GRADEBOOKS = ("grades.csv", "changes.csv")


def digest(data: bytes) -> str:
    return hashlib.sha256(data).hexdigest()[:16]


def keep_edited_files(
    out: OutFolder, memory: Memory, roster: Roster | None, about_to_write: dict[str, bytes]
) -> list[str]:
    """Returns the names of the copies. The marks that were typed in go into the memory, to be listed."""
    copies = []
    for name in GRADEBOOKS:
        data, ours = out.read(name), memory.written.get(name, [])
        if data is not None and out.owns(name) and digest(data) not in ours and data != about_to_write.get(name):
            copy = f"{name.removesuffix('.csv')}.edited-{datetime.now():%Y-%m-%d}-{digest(data)[:4]}.csv"
            edits = _marks_typed(data, memory, roster, copy)
            if ours or edits or roster is None:  # an earlier release kept no digest
                write_atomically(out.path / copy, data, durably=True)
                memory.hand_edits += [edit for edit in edits if edit not in memory.hand_edits]
                copies.append(copy)
        # The file's present digest stays, in case we are stopped before the new version is in place.
        still_ours = [each for each in ours if data is not None and each == digest(data)]
        memory.written[name] = still_ours + [digest(about_to_write[name])] if name in about_to_write else still_ours
    return copies


def _marks_typed(data: bytes, memory: Memory, roster: Roster | None, copy: str) -> list[HandEdit]:
    text = decode(data)
    separator = max(",;\t", key=text.partition("\n")[0].count)
    try:
        header, *rows = csv.reader(io.StringIO(text), delimiter=separator)
    except (csv.Error, ValueError):
        return []
    column = next((index for index, title in enumerate(header) if "Points Grade" in title), None)
    edits = []
    for row in rows:
        student = roster.find(row[0].strip()) if roster and row and row[0].strip() else None
        if student and column is not None and column < len(row):
            typed, basis = printable(row[column]).strip(), memory.students.get(student.key)
            if not is_the_mark(typed, basis.mark if basis else None):
                edits.append(HandEdit(student=student.key, typed=typed, kept_in=copy))
    return edits


def is_the_mark(typed: str, mark: float | None) -> bool:
    try:
        return float(typed.replace(",", ".")) == mark
    except ValueError:
        return not typed and mark is None
