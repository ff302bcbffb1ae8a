"""A roster's file as a heading and rows, however a spreadsheet has saved it."""

import csv
import io
import re
import warnings
import zipfile
from collections.abc import Callable, Iterator
from dataclasses import dataclass
from pathlib import Path

from grader.errors import UserError
from grader.text import fold, printable
from grader.text_file import read_text

Rows = list[tuple[int, list[str]]]
"""Each with the line that it begins on."""
_FREE_TEXT = re.compile("comment|onlinetext|texteenligne|feedback|notes|remarque")


@dataclass(frozen=True)
class Table:
    path: Path
    line: int
    header: list[str]
    rows: Rows

    def column(self, pattern: str) -> int | None:
        return next(iter(columns_in(self.header, pattern)), None)

    def values(self, column: int) -> list[str]:
        return [row[column] for _, row in self.rows]


def plain_heading(heading: str) -> str:
    return re.sub(r"[^a-z]", "", fold(heading).replace("#", "no").replace("°", "o"))


def columns_in(header: list[str], pattern: str) -> list[int]:
    return [index for index, heading in enumerate(header) if re.fullmatch(pattern, plain_heading(heading))]


def read_table(path: Path, score: Callable[[list[str]], int]) -> Table | None:
    """Of all the sheets or separators, and their first rows, the reading whose heading has the best score."""
    text = read_text(path)
    if text.startswith("ÐÏ"):
        raise UserError(f"{path} is an old Excel workbook, or has a password. Save it as CSV or .xlsx.")
    is_a_workbook = text.startswith("PK\x03\x04")
    readings = {str(at): rows for at, rows in enumerate(_sheets(path))} if is_a_workbook else dict(_as_csv(text))
    places = [(key, at) for key, rows in readings.items() for at in range(min(30, len(rows)))]
    best = max(places, key=lambda place: score(readings[place[0]][place[1]][1]), default=None)
    if best is None or not score(readings[best[0]][best[1]][1]):
        return None
    (line, header), *rows = readings[best[0]][best[1] :]
    rows = [(number, row) for number, row in rows if any(cell.strip() for cell in row)]
    if not is_a_workbook:
        _check_quotes(path, header, rows, best[0])
        _check_ending(path, header, rows, text)
    return Table(path, line, header, [(number, row + [""] * (len(header) - len(row))) for number, row in rows])


def _as_csv(text: str) -> Iterator[tuple[str, Rows]]:
    csv.field_size_limit(1 << 30)  # a stray quote makes one cell of all the rest
    for separator in ",;\t|":
        reader = csv.reader(io.StringIO(printable(text)), delimiter=separator, skipinitialspace=separator != "\t")
        rows, first = [], 1
        for row in reader:
            rows.append((first, row))
            first = reader.line_num + 1
        yield separator, rows


def _sheets(path: Path) -> list[Rows]:
    import openpyxl  # it is slow to load

    def as_text(value: object) -> str:
        whole = isinstance(value, float) and value.is_integer()
        return "" if value is None else printable(f"{value:.0f}" if whole else str(value))

    try:
        with warnings.catch_warnings(action="ignore"):
            book = openpyxl.load_workbook(io.BytesIO(path.read_bytes()), data_only=True)
    except (zipfile.BadZipFile, KeyError, OSError, ValueError, SyntaxError) as error:
        raise UserError(f"{path} is damaged, or is a workbook that is not .xlsx. Save it as CSV.") from error
    sheets = [sheet.iter_rows(min_row=1, values_only=True) for sheet in book.worksheets]
    return [[(number, list(map(as_text, row))) for number, row in enumerate(sheet, 1)] for sheet in sheets]


def _check_quotes(path: Path, header: list[str], rows: Rows, separator: str) -> None:
    """A quote that is never closed takes the rest of its row, and the rows below, into one cell."""
    usual = max((len(row) for _, row in rows), default=0)
    for line, row in rows:
        for heading, cell in zip(header, row, strict=False):
            first, broken, rest = cell.partition("\n")
            took_a_row = broken and (separator in rest or re.search(r"\d{6}", rest))
            took_the_rest = cell == row[-1] and len(row) < usual and separator in first and len(row) > 1
            if (took_a_row and not _FREE_TEXT.search(plain_heading(heading))) or (took_the_rest and broken):
                raise UserError(f'{path}:{line}: a stray " on this line runs it into what follows. Remove it.')
        if any(cell.strip() for cell in row[len(header) :]) and any(len(other) <= len(header) for _, other in rows):
            raise UserError(
                f"{path}:{line}: this row has more cells than the heading. Quote any '{separator}' in a cell."
            )


def _check_ending(path: Path, header: list[str], rows: Rows, text: str) -> None:
    """A file that was cut short ends in the middle of a row, where the other rows are whole."""
    if len(rows) < 2 or text.endswith("\n"):
        return
    *others, (line, last) = rows
    is_a_note = len(last) == 1 and not re.match(r"#|\d", last[0]) and " " in last[0].strip() and "," not in last[0]
    lacks_cells = len(last) < min(len(row) for _, row in others) and not is_a_note
    endings = [row[-1] for _, row in others]
    lacks_digits = all(re.fullmatch(r"#?\d{7,}", cell) for cell in endings) and not re.fullmatch(
        r"#?\d{7}(\d\d)?", last[-1]
    )
    if lacks_cells or (lacks_digits and len(last) == len(header) and len(last[-1]) < min(map(len, endings))):
        raise UserError(
            f"{path}:{line}: the file ends in the middle of this row, so it was cut short. Export it again."
        )
