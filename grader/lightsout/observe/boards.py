"""Translates between moves and boards for one team, who may fill by columns and may draw cells in any symbols."""

import re
from typing import Literal

from grader.judge.subject import remembered
from grader.lightsout import oracle
from grader.lightsout.calls import ask, new
from grader.lightsout.keys import SOLUTION
from grader.lightsout.observe.parse_to_string import Template, learn
from grader.lightsout.observe.subject import GameSubject
from grader.lightsout.rule import Rule
from grader.lightsout.size import Size
from grader.model.calls import fields_of

Order = Literal["rows", "columns"]
_OBLONG = Size(3, 2)


@remembered
def template(subject: GameSubject, size: Size) -> Template | None:
    all_true, all_false = subject.values(size, ["T" * size.cells, "F" * size.cells], ask("a", "toString"))
    return learn(all_true, all_false, size.cells)


@remembered
def fill_order(subject: GameSubject) -> Order | None:
    """How setNext fills the board, as isSuccessful, the fields or toString show it. None if none can tell."""
    if SOLUTION in subject.stand_ins:
        return "rows"
    if subject.as_handed_in and (known := fill_order(subject.as_handed_in)):
        return known
    for method in ("isReady", "isSuccessful", "toString"):
        # A call that has only ever hung is given up on, so it first gets the easiest board.
        subject.values(Size(2, 2), ["TTTT"], ask("a", method))
    size, only_by_rows, only_by_columns = boards_that_tell_the_order(subject.rule)
    confirms_rows = confirms_columns = False
    if only_by_rows:  # under some rules, every board works in both orders or in neither
        working = accepted(subject, size, sorted(only_by_rows | only_by_columns))
        confirms_rows, confirms_columns = working == only_by_rows, working == only_by_columns
    if confirms_rows or (not confirms_columns and _first_moves_are_in_line(subject)):
        return "rows"
    if learnt := template(subject, _OBLONG):
        moves = "TTFFTF"
        shown = learnt.read(subject.values(_OBLONG, [moves], ask("a", "toString"))[0])
        if shown == oracle.transpose(_OBLONG.turned, moves):
            return "columns"
        if shown == moves and learnt.row_length != _OBLONG.height:
            return "rows"
    return "columns" if confirms_columns else None


def boards_that_tell_the_order(rule: Rule) -> tuple[Size, set[str], set[str]]:
    """A size, the moves that solve it only if it is filled by rows, and those that solve it only by columns."""
    for size in (_OBLONG, Size(4, 2), Size(4, 3), Size(5, 2), Size(5, 4)):
        by_rows, by_columns = set(oracle.solutions(size, rule)), set(oracle.solutions(size.turned, rule.turned))
        if by_rows != by_columns:
            return size, by_rows - by_columns, by_columns - by_rows
    return _OBLONG, set(), set()


def _first_moves_are_in_line(subject: GameSubject) -> bool:
    """Do the first three moves of a 3x2 board land in one row, or one column, of an array of arrays?"""
    pressed, unpressed = subject.values(_OBLONG, ["TTTFFF", "FFFFFF"], fields_of("a"))
    if not isinstance(pressed, list) or not isinstance(unpressed, list):
        return False
    for one, other in zip(pressed, unpressed, strict=False):
        before = _cells_of(str(other))
        changed = [place for place, value in _cells_of(str(one)).items() if before.get(place) != value]
        nested = len({row for row, _ in before}) > 1
        if nested and len(changed) == _OBLONG.width and any(len(set(axis)) == 1 for axis in zip(*changed, strict=True)):
            return True
    return False


def _cells_of(field: str) -> dict[tuple[int, int], str]:
    """The values of a field that prints as [[a, b], [c, d]], by their two indexes."""
    cells = {}
    for row, values in enumerate(re.findall(r"\[([^\[\]]*)\]", field)):
        for column, value in enumerate(values.split(",")):
            cells[row, column] = value
    return cells


def accepted(subject: GameSubject, size: Size, boards: list[str]) -> set[str]:
    """Those that isSuccessful accepts. Some work only once isReady has been asked, and some isReady never return."""
    asks = [ask("a", "isSuccessful")]
    if subject.values(size, boards[:1], ask("a", "isReady")) == [True]:
        asks.insert(0, ask("a", "isReady"))
    answers = subject.run_all([(new("a", size, board), *asks) for board in boards])
    return {board for board, replies in zip(boards, answers, strict=True) if replies[-1].value is True}


def grid(subject: GameSubject, size: Size) -> Size:
    """The board that the oracle should solve to get answers in this team's order of moves."""
    return size.turned if fill_order(subject) == "columns" else size


def rule_of(subject: GameSubject) -> Rule:
    """The rule to solve that board under."""
    return subject.rule.turned if fill_order(subject) == "columns" else subject.rule


@remembered
def winning_moves(subject: GameSubject, size: Size) -> tuple[str, ...]:
    return oracle.solutions(grid(subject, size), rule_of(subject))


def completions(subject: GameSubject, size: Size, moves: str) -> list[str]:
    return [board for board in winning_moves(subject, size) if board.startswith(moves)]


def as_board(subject: GameSubject, size: Size, moves: str) -> str:
    moves = moves.ljust(size.cells, "?")
    return oracle.transpose(size.turned, moves) if fill_order(subject) == "columns" else moves


def as_moves(subject: GameSubject, size: Size, board: str) -> str:
    return oracle.transpose(size, board) if fill_order(subject) == "columns" else board


def read_board(subject: GameSubject, size: Size, text: object) -> str | None:
    """The board that a toString shows, or None if the text is not in the team's usual form."""
    learnt = template(subject, size)
    cells = learnt.read(text) if learnt else None
    if cells is None or fill_order(subject) != "columns":
        return cells
    # Printing its columns as lines is the same slip as filling by columns, and not a new one.
    oblong = size if size.width != size.height else _OBLONG
    return as_board(subject, size, cells) if prints_columns_as_lines(subject, oblong) else cells


def prints_columns_as_lines(subject: GameSubject, oblong: Size) -> bool:
    learnt = template(subject, oblong)
    return learnt is not None and learnt.row_length == oblong.height
