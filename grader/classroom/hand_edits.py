"""Notices that a gradebook file was edited by hand, and keeps a copy of it before it is written again."""

import csv
import hashlib
import io
import re
from datetime import datetime

from grader.batch.memory import Basis, HandEdit, Memory
from grader.batch.out_folder import OutFolder, write_atomically
from grader.intake.lms import SYSTEMS
from grader.intake.roster import Roster, Student
from grader.text import printable
from grader.text_file import decode

_GRADEBOOKS = ("grades.csv", "changes.csv")
_PREFIX_OF_AN_ID = re.compile(r"^\D+")  # whatever comes before the first digit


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


def marks_in(data: bytes, roster: Roster | None) -> dict[str, str]:
    """Each student's cell in a gradebook file, by the student's key. A decimal comma becomes a point."""
    table = _read_csv(data)
    if not table or roster is None:
        return {}
    header, *rows = table
    system = SYSTEMS[roster.lms]
    if not system.exported(header):
        return {}
    mark_column = _mark_column(header, roster)
    if mark_column is None:
        return {}
    id_column = system.id_column(header) or 0
    by_lms_id = {student.lms_id: student for student in roster.students}
    marks = {}
    for row in rows:
        if len(row) < 2 or len(row) <= mark_column:
            continue
        student = _student_in(row, id_column, by_lms_id, roster)
        if student:
            marks[student.key] = printable(row[mark_column]).strip().replace(",", ".")
    return marks


def _read_csv(data: bytes) -> list[list[str]]:
    """No rows if it cannot be read. A spreadsheet may have saved it with semicolons or tabs."""
    text = decode(data)
    first_line = text.partition("\n")[0]
    separator = max(",;\t", key=first_line.count)
    try:
        return list(csv.reader(io.StringIO(text), delimiter=separator))
    except (csv.Error, ValueError):
        return []


def _mark_column(header: list[str], roster: Roster) -> int | None:
    headings = (roster.item.heading, roster.item.name, f"{roster.item.name} Points Grade")
    for column, title in enumerate(header):
        if title in headings:
            return column
    return None


def _student_in(row: list[str], id_column: int, by_lms_id: dict[str, Student], roster: Roster) -> Student | None:
    words = row[id_column].split() if id_column < len(row) else []
    if not words:
        words = row[1].split()  # a Brightspace row with no id has a username in the next cell
    if not words:
        return None
    name = words[-1].lstrip("#")
    return by_lms_id.get(name) or roster.find(name) or by_lms_id.get(_PREFIX_OF_AN_ID.sub("", name))
