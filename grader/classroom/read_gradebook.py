"""Reads the marks back from grades.csv or changes.csv, which a spreadsheet may have saved since we wrote them."""

import csv
import io
import re

from grader.intake.lms import SYSTEMS
from grader.intake.roster import Roster, Student
from grader.text import printable
from grader.text_file import decode

_PREFIX_OF_AN_ID = re.compile(r"^\D+")  # whatever comes before the first digit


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
