"""Draws a board as text."""

from collections.abc import Sequence

from grader.lightsout.solver.puzzle import Puzzle


def drawn(puzzle: Puzzle, board: bytes) -> str:
    """In a form that board_file.py reads back."""
    names = _state_names(puzzle, off=".", on="#")
    cells = [names[state] for state in board]
    return laid_out(puzzle, cells, len(names[-1]), " ")


def laid_out(puzzle: Puzzle, cells: Sequence[str], cell_width: int, between: str) -> str:
    """A blank line parts the layers, and each row of a hex board starts half a cell further right."""
    if puzzle.missing or cell_width > 1:
        cells = _with_gaps(puzzle, cells, "-".center(cell_width))
        cells = [cell.rjust(cell_width) for cell in cells]
    slant = (cell_width + len(between)) / 2 if puzzle.rule.neighbours == "hex" else 0
    layers = []
    for rows in _layers(puzzle, cells):
        lines = [" " * int(slant * number) + between.join(row).rstrip() for number, row in enumerate(rows)]
        layers.append("\n".join(lines))
    return "\n\n".join(layers)


def in_brackets(puzzle: Puzzle, board: bytes) -> str:
    """As the handout writes a solution, with one more pair of brackets round the layers of a 3-D board."""
    names = _state_names(puzzle, off="false", on="true")
    cells = _with_gaps(puzzle, [names[state] for state in board], "null")
    layers = []
    for rows in _layers(puzzle, cells):
        lines = [",".join(row) for row in rows]
        layers.append("[[" + "],\n[".join(lines) + "]]")
    if puzzle.depth == 1:
        return layers[0]
    return "[" + ",\n\n".join(layers) + "]"


def _state_names(puzzle: Puzzle, *, off: str, on: str) -> list[str]:
    if puzzle.states == 2:
        return [off, on]
    return [str(state) for state in range(puzzle.states)]


def _with_gaps(puzzle: Puzzle, cells: Sequence[str], gap: str) -> list[str]:
    shown = list(cells)
    for cell in puzzle.missing:
        shown[cell] = gap
    return shown


def _layers(puzzle: Puzzle, cells: Sequence[str]) -> list[list[Sequence[str]]]:
    """The rows of each layer."""
    width, height = puzzle.size
    rows = [cells[start : start + width] for start in range(0, puzzle.cells, width)]
    return [rows[start : start + height] for start in range(0, len(rows), height)]
