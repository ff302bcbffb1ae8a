"""grader solve: the oracle, for anyone who wants to see a right answer."""

from pathlib import Path

from grader.errors import UserError
from grader.lightsout import oracle
from grader.lightsout.board_file import read_board
from grader.model.size import Size
from grader.text import counted

_MOST_CELLS = 10_000_000
_MOST_CELLS_LISTED = 50_000_000
# Trying one solution takes about as long as 2,000 cells' worth of bits, plus the board's own.
_MOST_WORK = 1 << 36


def run(
    width: int, height: int, every: bool, count: bool, fewest: bool, start: Path | None, goal: str, explain: Path | None
) -> int:
    size = Size(width, height)
    if every + count + fewest + bool(explain) > 1:
        raise UserError("Give only one of --all, --count, --fewest and --explain.")
    if size.cells > _MOST_CELLS:
        raise UserError(f"{size} is too large. The most is {_MOST_CELLS:,} cells.")
    lights = read_board(start, size) if start else "F" * size.cells
    switch = oracle.opposite(lights) if goal == "on" else lights
    if explain:
        return _explain(size, read_board(explain, size), switch, goal)
    answer = oracle.solve(size, switch)
    if count:
        print(answer.count)
        return 0
    if answer.proof:
        print(f"This position cannot be turned all {goal}. The lights marked # prove it:")
        print(_drawn(size, answer.proof))
        print("Every press switches an even number of them, but an odd number of them must change.")
        return 1
    many = f"{size} has 2^{len(answer.quiet)} solutions"
    if every:
        if answer.count * size.cells > _MOST_CELLS_LISTED:
            raise UserError(f"{many}, too many to list. Use --count, or leave out --all to see one.")
        for board in sorted(answer.boards(), reverse=True):
            print(f"****\n{oracle.handout_form(size, board)}")
        print(f"In a board of {size}: {answer.count} {'solution' if answer.count == 1 else 'solutions'}.")
        return 0
    if fewest and answer.count * (size.cells + 2000) > _MOST_WORK:
        raise UserError(f"{many}, too many to search for the fewest presses. Leave out --fewest to see one.")
    board = answer.fewest() if fewest else next(answer.boards())
    print(_drawn(size, board))
    presses = board.count("T")
    among = counted(answer.count, "solution") if answer.count < 10**9 else f"2^{len(answer.quiet)} solutions"
    total = "1 press" if presses == 1 else f"{presses} presses"
    if fewest:
        total += ", the fewest possible"
    print(f"Press each #: {total}. There {'are' if answer.quiet else 'is'} {among}.")
    return 0


def _drawn(size: Size, board: str) -> str:
    return "\n".join(map(" ".join, oracle.rows(size, board.replace("T", "#").replace("F", "."))))


def _explain(size: Size, presses: str, switch: str, goal: str) -> int:
    counts = oracle.toggles(size, presses)
    wrong = {cell for cell, times in enumerate(counts) if times % 2 != (switch[cell] == "T")}
    cells = "".join(f"[{times}]" if cell in wrong else f" {times} " for cell, times in enumerate(counts))
    print("How many times each light is toggled:")
    print("\n".join(row.rstrip() for row in oracle.rows(Size(3 * size.width, size.height), cells)))
    if not wrong:
        print(f"It works: every light ends {goal}.")
        return 0
    places = ", ".join(f"({cell % size.width + 1},{cell // size.width + 1})" for cell in sorted(wrong)[:20])
    if len(wrong) > 20:
        places += ", ..."
    left = f"{counted(len(wrong), 'light')} left {'off' if goal == 'on' else 'on'}"
    print(f"It does not work: {left}, in brackets. As (column,row): {places}")
    return 1
