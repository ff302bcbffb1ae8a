"""Reads a roster's file, CSV or .xlsx, into a header and rows. It refuses a CSV file that is damaged or cut short."""

import csv
import io
import re
import warnings
import zipfile
from collections.abc import Callable
from dataclasses import dataclass
from pathlib import Path
from typing import NamedTuple

from grader.errors import UserError
from grader.text import fold, printable
from grader.text_file import decode, read_bytes

_MOST_ROWS_TO_THE_HEADER = 30
_START_OF_XLS = b"\xd0\xcf"
_START_OF_XLSX = b"PK\x03\x04"
# The headings of columns whose cells may rightly have several lines.
_FREE_TEXT = re.compile("comment|onlinetext|texteenligne|feedback|notes|remarque")


class TableRow(NamedTuple):
    line: int
    """The line of the file that it begins on."""
    cells: list[str]


@dataclass(frozen=True)
class Table:
    path: Path
    line: int
    """The line of the file that the header is on."""
    header: list[str]
    rows: list[TableRow]

    def column(self, pattern: str) -> int | None:
        return first_column_in(self.header, pattern)

    def values(self, column: int) -> list[str]:
        return [row.cells[column] for row in self.rows]


class _Sheet(NamedTuple):
    """One sheet of a workbook, or a CSV file as it reads with one separator."""

    rows: list[TableRow]
    separator: str = ""


def plain_heading(heading: str) -> str:
    """Just the letters, so that "Student #" and "N° d'étudiant" give "studentno" and "nodetudiant"."""
    spelt_out = fold(heading).replace("#", "no").replace("°", "o")
    return re.sub(r"[^a-z]", "", spelt_out)


def columns_in(header: list[str], pattern: str) -> list[int]:
    """The columns whose plain heading matches the pattern."""
    return [index for index, heading in enumerate(header) if re.fullmatch(pattern, plain_heading(heading))]


def first_column_in(header: list[str], pattern: str) -> int | None:
    return min(columns_in(header, pattern), default=None)


def read_table(path: Path, score: Callable[[list[str]], int]) -> Table | None:
    """`score` says how much a row looks like the header. None if every row scores 0."""
    data = read_bytes(path)
    if data.startswith(_START_OF_XLS):
        raise UserError(f"{path} is an old Excel workbook, or has a password. Save it as CSV or .xlsx.")
    is_a_workbook = data.startswith(_START_OF_XLSX)
    if is_a_workbook:
        sheets = _workbook_sheets(path, data)
    else:
        text = decode(data)
        sheets = [_csv_sheet(text, separator) for separator in ",;\t|"]
    sheet = _from_the_best_header(sheets, score)
    if sheet is None:
        return None
    header, *rows = sheet.rows
    rows = [row for row in rows if not _is_blank(row.cells)]
    if not is_a_workbook:
        _check_quotes(path, header.cells, rows, sheet.separator)
        _check_ending(path, header.cells, rows, text)
    return Table(path, header.line, header.cells, [_padded(row, len(header.cells)) for row in rows])


def _from_the_best_header(sheets: list[_Sheet], score: Callable[[list[str]], int]) -> _Sheet | None:
    """The sheet that has the best header, without the rows above that, such as a title."""
    best = None
    best_score = 0
    for sheet in sheets:
        for index, row in enumerate(sheet.rows[:_MOST_ROWS_TO_THE_HEADER]):
            row_score = score(row.cells)
            if row_score > best_score:
                best = _Sheet(sheet.rows[index:], sheet.separator)
                best_score = row_score
    return best


def _is_blank(cells: list[str]) -> bool:
    return not any(cell.strip() for cell in cells)


def _padded(row: TableRow, width: int) -> TableRow:
    missing = width - len(row.cells)
    return TableRow(row.line, row.cells + [""] * missing)


def _csv_sheet(text: str, separator: str) -> _Sheet:
    csv.field_size_limit(1 << 30)  # a stray quote makes one cell of all the rest
    reader = csv.reader(io.StringIO(printable(text)), delimiter=separator, skipinitialspace=separator != "\t")
    rows = []
    line = 1
    for cells in reader:
        rows.append(TableRow(line, cells))
        line = reader.line_num + 1
    return _Sheet(rows, separator)


def _workbook_sheets(path: Path, data: bytes) -> list[_Sheet]:
    import openpyxl  # it is slow to load

    try:
        with warnings.catch_warnings(action="ignore"):
            book = openpyxl.load_workbook(io.BytesIO(data), data_only=True)
    except (zipfile.BadZipFile, KeyError, OSError, ValueError, SyntaxError) as error:
        raise UserError(f"{path} is damaged, or is a workbook that is not .xlsx. Save it as CSV.") from error
    sheets = []
    for worksheet in book.worksheets:
        rows = []
        for line, values in enumerate(worksheet.iter_rows(min_row=1, values_only=True), 1):
            rows.append(TableRow(line, [_as_text(value) for value in values]))
        sheets.append(_Sheet(rows))
    return sheets


def _as_text(value: object) -> str:
    if value is None:
        return ""
    if isinstance(value, float) and value.is_integer():
        return f"{value:.0f}"
    return printable(str(value))


def _check_quotes(path: Path, header: list[str], rows: list[TableRow], separator: str) -> None:
    """Refuses a row with a quote that is never closed, or with a separator in a cell that has no quotes."""
    if not rows:
        return
    longest = max(len(row.cells) for row in rows)
    some_row_fits = any(len(row.cells) <= len(header) for row in rows)
    for line, cells in rows:
        if _has_a_stray_quote(header, cells, separator, longest):
            raise UserError(f'{path}:{line}: a stray " on this line runs it into what follows. Remove it.')
        if some_row_fits and not _is_blank(cells[len(header) :]):
            raise UserError(
                f"{path}:{line}: this row has more cells than the heading. Quote any '{separator}' in a cell."
            )


def _has_a_stray_quote(header: list[str], cells: list[str], separator: str, longest_row: int) -> bool:
    """A quote that is never closed takes the rest of its row, and the rows below, into one cell."""
    for heading, cell in zip(header, cells, strict=False):
        if "\n" not in cell:
            continue
        first_line, _, other_lines = cell.partition("\n")
        holds_another_row = separator in other_lines or re.search(r"\d{6}", other_lines)
        if holds_another_row and not _FREE_TEXT.search(plain_heading(heading)):
            return True
        ends_a_short_row = cell == cells[-1] and 1 < len(cells) < longest_row
        if ends_a_short_row and separator in first_line:
            return True
    return False


def _check_ending(path: Path, header: list[str], rows: list[TableRow], text: str) -> None:
    """A file that was cut short ends in the middle of a row, where the other rows are whole."""
    if len(rows) < 2 or text.endswith("\n"):
        return
    *others, last = rows
    if _lacks_cells(last, others) or _lacks_digits(last, others, header):
        raise UserError(
            f"{path}:{last.line}: the file ends in the middle of this row, so it was cut short. Export it again."
        )


def _lacks_cells(last: TableRow, others: list[TableRow]) -> bool:
    shortest = min(len(row.cells) for row in others)
    return len(last.cells) < shortest and not _is_a_footnote(last.cells)


def _is_a_footnote(cells: list[str]) -> bool:
    """Is it a few words under the list, such as "Printed on Monday", and not the start of a student's row?"""
    if len(cells) != 1 or re.match(r"#|\d", cells[0]):
        return False
    return " " in cells[0].strip() and "," not in cells[0]


def _lacks_digits(last: TableRow, others: list[TableRow], header: list[str]) -> bool:
    """Do the other rows end in a student number, and this one in something too short to be one?"""
    ending = last.cells[-1]
    if len(last.cells) != len(header) or re.fullmatch(r"#?\d{7}(\d\d)?", ending):
        return False
    other_endings = [row.cells[-1] for row in others]
    if not all(re.fullmatch(r"#?\d{7,}", other) for other in other_endings):
        return False
    return all(len(ending) < len(other) for other in other_endings)
