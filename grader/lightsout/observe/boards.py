"""Translates between moves and boards for one team, who may fill by columns and may draw cells in any symbols.

Both are strings of T and F. *Moves* are in the order of the calls of setNext, and a *board* is always row by row. So
they are the same string, unless the team's setNext fills its board column by column.
"""

import re
from typing import Literal, NamedTuple

from grader.judge.subject import remembered
from grader.lightsout import oracle
from grader.lightsout.calls import ask, new
from grader.lightsout.keys import SOLUTION
from grader.lightsout.observe.parse_to_string import Template, learn
from grader.lightsout.observe.subject import GameSubject
from grader.lightsout.rule import Rule
from grader.lightsout.size import OBLONG, Size
from grader.model.calls import fields_of

Order = Literal["rows", "columns"]
_INNERMOST_LIST = re.compile(r"\[([^\[\]]*)\]")  # "[a, b]" and "[c, d]" in "[[a, b], [c, d]]"


class OrderTest(NamedTuple):
    """Moves that solve a board of this size if it is filled in one order, and not if it is filled in the other."""

    size: Size
    only_by_rows: set[str]
    only_by_columns: set[str]


@remembered
def template(subject: GameSubject, size: Size) -> Template | None:
    """How the team's toString draws a board of this size. None if we cannot make that out."""
    all_true, all_false = subject.values(size, ["T" * size.cells, "F" * size.cells], ask("a", "toString"))
    return learn(all_true, all_false, size.cells)


@remembered
def fill_order(subject: GameSubject) -> Order | None:
    """How setNext fills the board, as isSuccessful, the fields or toString show it. None if none can tell."""
    if SOLUTION in subject.stand_ins:
        return "rows"
    if subject.as_handed_in:
        known = fill_order(subject.as_handed_in)
        if known:
            return known
    for method in ("isReady", "isSuccessful", "toString"):
        # A call that has only ever hung is given up on, so it first gets the easiest board.
        subject.values(Size(2, 2), ["TTTT"], ask("a", method))
    by_is_successful = _order_by_is_successful(subject)
    if by_is_successful == "rows":
        return "rows"
    if by_is_successful is None and _first_moves_are_in_line(subject):
        return "rows"
    return _order_by_to_string(subject) or by_is_successful


def _order_by_is_successful(subject: GameSubject) -> Order | None:
    test = boards_that_tell_the_order(subject.rule)
    if not test.only_by_rows:  # under some rules, every board works in both orders or in neither
        return None
    working = accepted(subject, test.size, sorted(test.only_by_rows | test.only_by_columns))
    if working == test.only_by_rows:
        return "rows"
    if working == test.only_by_columns:
        return "columns"
    return None


def _order_by_to_string(subject: GameSubject) -> Order | None:
    learnt = template(subject, OBLONG)
    if learnt is None:
        return None
    moves = "TTFFTF"
    [text] = subject.values(OBLONG, [moves], ask("a", "toString"))
    shown = learnt.read(text)
    if shown == oracle.transpose(OBLONG.turned, moves):
        return "columns"
    if shown == moves and learnt.row_length != OBLONG.height:
        return "rows"
    return None


def boards_that_tell_the_order(rule: Rule) -> OrderTest:
    """On the first of a few sizes where the order makes a difference. Both sets are empty if it never does."""
    for size in (OBLONG, Size(4, 2), Size(4, 3), Size(5, 2), Size(5, 4)):
        by_rows = set(oracle.solutions(size, rule))
        by_columns = set(oracle.solutions(size.turned, rule.turned))
        if by_rows != by_columns:
            return OrderTest(size, by_rows - by_columns, by_columns - by_rows)
    return OrderTest(OBLONG, set(), set())


def _first_moves_are_in_line(subject: GameSubject) -> bool:
    """Do the first three moves of a 3x2 board land in one row, or one column, of an array of arrays?"""
    pressed, unpressed = subject.values(OBLONG, ["TTTFFF", "FFFFFF"], fields_of("a"))
    if not isinstance(pressed, list) or not isinstance(unpressed, list):
        return False
    for pressed_field, unpressed_field in zip(pressed, unpressed, strict=False):
        if _differ_in_one_line(_cells_of(str(unpressed_field)), _cells_of(str(pressed_field))):
            return True
    return False


def _differ_in_one_line(before: dict[tuple[int, int], str], after: dict[tuple[int, int], str]) -> bool:
    is_nested = len({row for row, _ in before}) > 1
    changed = [place for place, value in after.items() if before.get(place) != value]
    if not is_nested or len(changed) != OBLONG.width:
        return False
    rows, columns = zip(*changed, strict=True)
    return len(set(rows)) == 1 or len(set(columns)) == 1


def _cells_of(field: str) -> dict[tuple[int, int], str]:
    """The values of a field that prints as [[a, b], [c, d]], by their two indexes."""
    cells = {}
    for row, values in enumerate(_INNERMOST_LIST.findall(field)):
        for column, value in enumerate(values.split(",")):
            cells[row, column] = value
    return cells


def accepted(subject: GameSubject, size: Size, boards: list[str]) -> set[str]:
    """Those of the boards that the team's isSuccessful accepts."""
    questions = [ask("a", "isSuccessful")]
    # Some teams' isSuccessful works only once isReady has been asked, but some teams' isReady never returns.
    if subject.values(size, boards[:1], ask("a", "isReady")) == [True]:
        questions.insert(0, ask("a", "isReady"))
    results = subject.run_all([(new("a", size, board), *questions) for board in boards])
    return {board for board, replies in zip(boards, results, strict=True) if replies[-1].value is True}


def size_in_move_order(subject: GameSubject, size: Size) -> Size:
    """The size that the oracle should solve to get answers in this team's order of moves."""
    if fill_order(subject) == "columns":
        return size.turned
    return size


def rule_of(subject: GameSubject) -> Rule:
    """The rule that goes with `size_in_move_order`."""
    if fill_order(subject) == "columns":
        return subject.rule.turned
    return subject.rule


@remembered
def winning_moves(subject: GameSubject, size: Size) -> tuple[str, ...]:
    """The solutions, in this team's order of moves."""
    return oracle.solutions(size_in_move_order(subject, size), rule_of(subject))


def completions(subject: GameSubject, size: Size, moves: str) -> list[str]:
    """The solutions that start with these moves."""
    return [board for board in winning_moves(subject, size) if board.startswith(moves)]


def as_board(subject: GameSubject, size: Size, moves: str) -> str:
    """A cell that no move has reached is a question mark."""
    moves = moves.ljust(size.cells, "?")
    if fill_order(subject) == "columns":
        return oracle.transpose(size.turned, moves)
    return moves


def as_moves(subject: GameSubject, size: Size, board: str) -> str:
    if fill_order(subject) == "columns":
        return oracle.transpose(size, board)
    return board


def read_board(subject: GameSubject, size: Size, text: object) -> str | None:
    """The board that a toString shows, or None if the text is not in the team's usual form."""
    learnt = template(subject, size)
    if learnt is None:
        return None
    cells = learnt.read(text)
    if cells is None or fill_order(subject) != "columns":
        return cells
    # Printing its columns as lines is the same slip as filling by columns, and not a new one.
    oblong = size if size.width != size.height else OBLONG
    if prints_columns_as_lines(subject, oblong):
        return as_board(subject, size, cells)
    return cells


def prints_columns_as_lines(subject: GameSubject, oblong: Size) -> bool:
    """The size must not be square, or a row could not be told from a column."""
    learnt = template(subject, oblong)
    return learnt is not None and learnt.row_length == oblong.height
