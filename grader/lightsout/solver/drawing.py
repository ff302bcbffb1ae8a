"""A board as text."""

from collections.abc import Sequence

from grader.lightsout.solver.puzzle import Puzzle


def drawn(puzzle: Puzzle, board: bytes) -> str:
    """In a form that board_file.py reads back."""
    names = [".", "#"] if puzzle.states == 2 else [str(state) for state in range(puzzle.states)]
    return laid_out(puzzle, list(map(names.__getitem__, board)), len(names[-1]), " ")


def laid_out(puzzle: Puzzle, cells: Sequence[str], cell_width: int, between: str) -> str:
    """A blank line parts the layers, and each row of a hex board starts half a cell further right."""
    if puzzle.missing or cell_width > 1:
        cells = [("-".center(cell_width) if at in puzzle.missing else cell) for at, cell in enumerate(cells)]
        cells = [cell.rjust(cell_width) for cell in cells]
    slant = (cell_width + len(between)) / 2 if puzzle.rule.neighbours == "hex" else 0
    layers = []
    for rows in _layers(puzzle, cells):
        lines = [" " * int(slant * number) + between.join(row).rstrip() for number, row in enumerate(rows)]
        layers.append("\n".join(lines))
    return "\n\n".join(layers)


def in_brackets(puzzle: Puzzle, board: bytes) -> str:
    """As the handout writes a solution, with one more pair of brackets round the layers of a 3-D board."""
    names = ["false", "true"] if puzzle.states == 2 else [str(state) for state in range(puzzle.states)]
    cells = ["null" if at in puzzle.missing else names[value] for at, value in enumerate(board)]
    layers = ["[[" + "],\n[".join(map(",".join, rows)) + "]]" for rows in _layers(puzzle, cells)]
    return layers[0] if puzzle.depth == 1 else "[" + ",\n\n".join(layers) + "]"


def _layers(puzzle: Puzzle, cells: Sequence[str]) -> list[list[Sequence[str]]]:
    width, height = puzzle.size
    rows = [cells[start : start + width] for start in range(0, puzzle.cells, width)]
    return [rows[start : start + height] for start in range(0, len(rows), height)]
