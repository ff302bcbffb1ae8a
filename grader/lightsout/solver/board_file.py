"""Reads a board as people type it, such as "#.#", "1 0 1" or "[true, false, true]" for each row."""

import re
import sys
from pathlib import Path
from typing import NamedTuple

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
# What may stand between cells: spaces, commas, semicolons, bars, brackets and quotes.
_BETWEEN = re.compile(r"[\s,;|\[\](){}\"']+")


class _Lines(NamedTuple):
    """What was read from a file, by line number."""

    rows: dict[int, list[Cell]]
    strange_words: dict[int, str]
    """For each line that is not a row, its first word that is not made of cells."""

    @property
    def cells(self) -> list[Cell]:
        return [cell for row in self.rows.values() for cell in row]


def read_board(path: Path, puzzle: Puzzle) -> list[Cell]:
    """The path "-" is standard input. The layers of a 3-D board come one after another."""
    text = decode(sys.stdin.buffer.read()) if str(path) == "-" else read_text(path)
    text = text.lower().replace("…", "...")  # what a word processor makes of three dots
    row_by_row = [puzzle.size.width] * (puzzle.size.height * puzzle.depth)
    on_one_line = [puzzle.cells]
    # Other lines, such as a title or a rule of dashes, are ignored only if the board is whole without them.
    for symbols in (_SYMBOLS, _SYMBOLS | _GAPS):
        lines = _read_lines(text, symbols, puzzle.states)
        lengths = [len(row) for row in lines.rows.values()]
        if lengths in (row_by_row, on_one_line):
            return lines.cells
    raise UserError(_what_is_wrong(path, lines, puzzle))


def _what_is_wrong(path: Path, lines: _Lines, puzzle: Puzzle) -> str:
    width = puzzle.size.width
    height = puzzle.size.height * puzzle.depth
    if lines.strange_words and len(lines.cells) < puzzle.cells:
        number = min(lines.strange_words)
        advice = "# and ., 1 and 0, or true and false" if puzzle.states == 2 else f"0 to {puzzle.states - 1}"
        return f"{path}:{number}: '{lines.strange_words[number][:20]}' is not a cell. Use {advice}."
    for number, row in lines.rows.items():
        if len(row) != width:
            return f"{path}:{number}: this row has {counted(len(row), 'cell')}, not {width}. The width comes first."
    row_count = len(lines.rows)
    problem = f"{path} has {counted(row_count, 'row')}, not {height}."
    if row_count > height and row_count % height == 0:
        problem += " Give one board at a time."
    return problem


def _read_lines(text: str, symbols: dict[str, Cell], states: int) -> _Lines:
    # A word such as "#.#" is cut into pieces, each of which is a symbol, a number or any other one character.
    digits = "[0-9]+" if states > 10 else "[0-9]"
    piece_pattern = re.compile("|".join([*map(re.escape, symbols), digits, "."]))
    values = symbols | {str(state): state for state in range(states)}
    lines = _Lines(rows={}, strange_words={})
    for number, line in enumerate(text.split("\n"), 1):
        pieces = []
        for word in _BETWEEN.split(line):
            in_the_word = piece_pattern.findall(word)
            if not values.keys() >= set(in_the_word):
                lines.strange_words[number] = word
                break
            pieces += in_the_word
        if pieces and number not in lines.strange_words:
            lines.rows[number] = [values[piece] for piece in pieces]
    return lines
