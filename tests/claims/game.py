"""The handout's rule, written afresh, so that a mistake in the grader's oracle cannot vouch for itself.

A size is a width and a height. A board is a string of T and F, row by row.
"""

import re
from functools import cache


def size_in(text):
    width, height = text.split("x")
    return int(width), int(height)


def cells_in(text):
    """The true and false in a text, as T and F."""
    return "".join(word[0].upper() for word in re.findall(r"(?i)true|false", text))


def lights(size, board):
    width, height = size
    lit = ""
    for row in range(height):
        for column in range(width):
            presses = 0
            for x, y in ((column, row), (column - 1, row), (column + 1, row), (column, row - 1), (column, row + 1)):
                if 0 <= x < width and 0 <= y < height and board[y * width + x] == "T":
                    presses += 1
            lit += "T" if presses % 2 else "F"
    return lit


@cache
def solutions(size):
    """Tries every first row. Each later row must press just below the lights that are still off. A row is in bits."""
    width, height = size
    whole_row = 2**width - 1
    boards = []
    for first_row in range(2**width):
        rows = [0, first_row]
        for _ in range(height):
            above, row = rows[-2:]
            lit = above ^ row ^ (row << 1) ^ (row >> 1)
            rows.append(~lit & whole_row)
        if rows[-1] == 0:  # nothing is left to press below the board
            bits = "".join(format(row, f"0{width}b") for row in rows[1:-1])
            boards.append(bits.replace("1", "T").replace("0", "F"))
    return boards


def can_be_solved(size, moves):
    return any(board.startswith(moves) for board in solutions(size))
