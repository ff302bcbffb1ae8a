"""A gradebook file that was edited by hand is kept before it is written again."""

import csv
import hashlib
import io
import re
from datetime import datetime

from grader.batch.memory import HandEdit, Memory
from grader.batch.out_folder import OutFolder, write_atomically
from grader.intake.lms import SYSTEMS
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
            edits = _marks_typed(data, about_to_write.get(name, b""), memory, roster, copy)
            if ours or edits or roster is None:  # an earlier release kept no digest
                write_atomically(out.path / copy, data, durably=True)
                memory.hand_edits += [edit for edit in edits if edit not in memory.hand_edits]
                copies.append(copy)
        # The file's present digest stays, in case we are stopped before the new version is in place.
        still_ours = [each for each in ours if data is not None and each == digest(data)]
        memory.written[name] = still_ours + [digest(about_to_write[name])] if name in about_to_write else still_ours
    return copies


def _marks_typed(data: bytes, ours: bytes, memory: Memory, roster: Roster | None, copy: str) -> list[HandEdit]:
    """Those that are neither the student's last mark, nor what is about to be written for them."""
    edits, written = [], marks_in(ours, roster)
    for key, typed in marks_in(data, roster).items():
        basis = memory.students.get(key)
        if not is_the_mark(typed, basis.mark if basis else None) and typed != written.get(key):
            edits.append(HandEdit(student=key, typed=typed, kept_in=copy))
    return edits


def marks_in(data: bytes, roster: Roster | None) -> dict[str, str]:
    """Each student's cell in a gradebook file, with a decimal point."""
    text = decode(data)
    separator = max(",;\t", key=text.partition("\n")[0].count)
    try:
        header, *rows = csv.reader(io.StringIO(text), delimiter=separator)
    except (csv.Error, ValueError):
        return {}
    if roster is None or not SYSTEMS[roster.lms].exported(header):
        return {}
    headings = roster.item.heading, roster.item.name, f"{roster.item.name} Points Grade"
    columns = [index for index, title in enumerate(header) if title in headings]
    id_column, by_id = SYSTEMS[roster.lms].id_column(header) or 0, {each.lms_id: each for each in roster.students}
    marks = {}
    for row in rows:
        # A Brightspace row with no id has a username in the next cell.
        if (
            columns
            and max(columns[0], 1) < len(row)
            and (words := "".join(row[id_column:][:1]).split() or row[1].split())
        ):
            id = words[-1].lstrip("#")
            if student := by_id.get(id) or roster.find(id) or by_id.get(re.sub(r"^\D+", "", id)):
                marks[student.key] = printable(row[columns[0]]).strip().replace(",", ".")
    return marks


def is_the_mark(typed: str, mark: float | None) -> bool:
    try:
        return float(typed) == mark
    except ValueError:
        return not typed and mark is None
