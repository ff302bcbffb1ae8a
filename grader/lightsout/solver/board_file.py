"""Boards as people type them."""

import re
import sys
from pathlib import Path

from grader.errors import UserError
from grader.lightsout.solver.puzzle import Puzzle
from grader.text import counted
from grader.text_file import decode, read_text

Cell = int | None
"""None for a cell that is missing."""

_WORDS = {"true": 1, "false": 0, "vrai": 1, "faux": 0, "on": 1, "off": 0}
_SYMBOLS: dict[str, Cell] = {**_WORDS, **dict.fromkeys("#tx", 1), **dict.fromkeys(".fo", 0)}
# A word processor turns a hyphen into a dash.
_GAPS: dict[str, Cell] = dict.fromkeys(("null", "-", "_", "\u2013", "\u2212"))
_BETWEEN = re.compile(r"[\s,;|\[\](){}\"']+")


def read_board(path: Path, puzzle: Puzzle) -> list[Cell]:
    """The layers of a 3-D board come one after another."""
    text = decode(sys.stdin.buffer.read()) if str(path) == "-" else read_text(path)
    text = text.lower().replace("…", "...")  # what a word processor makes of three dots
    width, height = puzzle.size.width, puzzle.size.height * puzzle.depth
    # Other lines, such as a title or a rule of dashes, are ignored only if the board is whole without them.
    for symbols in (_SYMBOLS, _SYMBOLS | _GAPS):
        rows, unread = _rows(text, symbols, puzzle.states)
        lengths = [len(cells) for _, cells in rows]
        if lengths in ([width] * height, [puzzle.cells]):
            return [cell for _, cells in rows for cell in cells]
    if unread and sum(lengths) < puzzle.cells:
        advice = "# and ., 1 and 0, or true and false" if puzzle.states == 2 else f"0 to {puzzle.states - 1}"
        raise UserError(f"{path}:{unread[0][0]}: '{unread[0][1][:20]}' is not a cell. Use {advice}.")
    for number, cells in rows:
        if len(cells) != width:
            found = counted(len(cells), "cell")
            raise UserError(f"{path}:{number}: this row has {found}, not {width}. The width comes first.")
    problem = f"{path} has {counted(len(rows), 'row')}, not {height}."
    if len(rows) > height and len(rows) % height == 0:
        problem += " Give one board at a time."
    raise UserError(problem)


def _rows(
    text: str, symbols: dict[str, Cell], states: int
) -> tuple[list[tuple[int, list[Cell]]], list[tuple[int, str]]]:
    """With their line numbers: the rows of cells, and the first strange word of each other line."""
    pattern = re.compile("|".join([*map(re.escape, symbols), "[0-9]+" if states > 10 else "[0-9]", "."]))
    values = symbols | {str(state): state for state in range(states)}
    rows, unread = [], []
    for number, line in enumerate(text.split("\n"), 1):
        words = {word: pattern.findall(word) for word in _BETWEEN.split(line)}
        if strange := [word for word, pieces in words.items() if not values.keys() >= set(pieces)]:
            unread.append((number, strange[0]))
        elif cells := [values[piece] for word in _BETWEEN.split(line) for piece in words[word]]:
            rows.append((number, cells))
    return rows, unread
