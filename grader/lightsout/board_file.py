"""Boards as people type them."""

import re
import sys
from pathlib import Path

from grader.errors import UserError
from grader.model.size import Size
from grader.text import counted
from grader.text_file import decode, read_text

_WORDS = {"true": "T", "false": "F", "vrai": "T", "faux": "F", "on": "T", "off": "F"}
_CELLS = _WORDS | dict.fromkeys("#1tx", "T") | dict.fromkeys(".0fo", "F")
_CELL = re.compile("|".join(map(re.escape, _CELLS)))
_BETWEEN = re.compile(r"[\s,;|\[\](){}\"']+")


def read_board(path: Path, size: Size) -> str:
    text = decode(sys.stdin.buffer.read()) if str(path) == "-" else read_text(path)
    rows: list[tuple[int, str]] = []
    unread: list[tuple[int, str]] = []
    # An ellipsis is what a word processor makes of three dots.
    for number, line in enumerate(text.lower().replace("…", "...").split("\n"), 1):
        words = _BETWEEN.split(line)
        if strange := [word for word in words if _CELL.sub("", word)]:
            unread.append((number, strange[0]))
        elif cells := "".join(_CELLS[cell] for word in words for cell in _CELL.findall(word)):
            rows.append((number, cells))
    # Other lines, such as a title or the handout's stars, are ignored only if the board is whole without them.
    lengths = [len(cells) for _, cells in rows]
    if lengths in ([size.width] * size.height, [size.cells]):
        return "".join(cells for _, cells in rows)
    if unread and sum(lengths) < size.cells:
        raise UserError(
            f"{path}:{unread[0][0]}: '{unread[0][1][:20]}' is not a cell. Use # and ., 1 and 0, or true and false."
        )
    for number, cells in rows:
        if len(cells) != size.width:
            found = counted(len(cells), "cell")
            raise UserError(f"{path}:{number}: this row has {found}, not {size.width}. The width comes first.")
    problem = f"{path} has {counted(len(rows), 'row')}, not {size.height}."
    if len(rows) > size.height and len(rows) % size.height == 0:
        problem += " Give one board at a time."
    raise UserError(problem)
