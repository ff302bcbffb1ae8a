"""Tells a fault of the constructor from a fault of setNext, once a board has been seen to go wrong.

The question is whether a new board is already wrong, before any move. It is answered by what the board does, and
never by what its fields are called.
"""

import re
from itertools import permutations

from grader.lightsout.calls import aliased, ask, new, play
from grader.lightsout.observe.subject import GameSubject, scrambled
from grader.lightsout.size import Size
from grader.model.calls import Call, ProbeCall, fields_of
from grader.sandbox.reply import Reply

_CELL_WORD = re.compile(r"(?i)true|false|null|none")
_NOTHING = re.compile(r"null|None|\[null(, null)*\]")
"""A field that refers to no object, or an array of rows that were never made."""
_MOST_NUMBERS = 5


def badly_made(subject: GameSubject, size: Size) -> bool:
    """Is it the constructor that is at fault on this size?"""
    script = [new("a", size), fields_of("a"), aliased("a"), ask("a", "toString"), play("a", "T" * size.cells)]
    made, listed, rows_shared, text, filled = subject.run_all([script])[0]
    if not made.ok or rows_shared.value:
        return True
    if _works_once_given_its_size(subject.as_handed_in or subject, size, listed.fields):
        return True
    if filled.status != "threw":
        return False
    if _first_move_throws(subject, size) and any(map(_NOTHING.fullmatch, listed.fields.values())):
        return True
    if text.status == "threw" and _shows_another_new_board(subject):
        return True  # a second method fails on this size alone, and setNext has not run
    return _has_too_little_room(subject, size, text)


def _works_once_given_its_size(subject: GameSubject, size: Size, fields: dict[str, str]) -> bool:
    """Does the board work if we write its sides into one or two of its number fields, just after it is made?"""
    numbers = [name for name, value in fields.items() if value.lstrip("-").isdecimal()][:_MOST_NUMBERS]
    repairs: list[list[Call]] = []
    for name in numbers:
        repairs += [[_write(name, side)] for side in set(size)]
    # A setNext that mixes up the two sides would also work with them swapped. Only toString can tell that apart.
    can_be_read = _shows_its_moves(subject)
    for first, second in permutations(numbers, 2):
        swaps_them = (fields[first], fields[second]) == (str(size.height), str(size.width))
        if can_be_read or not swaps_them:
            repairs.append([_write(first, size.width), _write(second, size.height)])
    if _fills_rightly(subject, size, [], can_be_read):
        return False
    return any(_fills_rightly(subject, size, repair, can_be_read) for repair in repairs)


def _write(field: str, number: int) -> ProbeCall:
    return ProbeCall("write", ("a", field, number))


def _shows_its_moves(subject: GameSubject) -> bool:
    """Does toString give one word for each cell, on a square board?"""
    [text] = subject.values(Size(2, 2), ["TFFT"], ask("a", "toString"))
    return len(_CELL_WORD.findall(str(text))) == 4


def _fills_rightly(subject: GameSubject, size: Size, repair: list[Call], can_be_read: bool) -> bool:
    moves = scrambled(size)
    is_ready = ask("a", "isReady")
    script = [new("a", size), *repair, play("a", moves[:-1]), is_ready, play("a", moves[-1]), is_ready]
    replies = subject.run_all([[*script, ask("a", "toString")]])[0]
    *_, before, _, after, text = replies
    if not all(reply.ok for reply in replies[:-1]) or (before.answer, after.answer) != (False, True):
        return False
    if not can_be_read:
        return True
    shown = "".join(word[0].upper() for word in _CELL_WORD.findall(str(text.value)))
    return shown == moves and _first_row(text) != _wrong_row_length(size)


def _wrong_row_length(size: Size) -> int | None:
    """That of the board on its side."""
    return size.height if size.width != size.height else None


def _first_move_throws(subject: GameSubject, size: Size) -> bool:
    return subject.run_all([[new("a", size), play("a", "T")]])[0][-1].status == "threw"


def _shows_another_new_board(subject: GameSubject) -> bool:
    """Some toString throw on every unfinished board, and that says nothing of the constructor."""
    texts = [subject.values(size, [""], ask("a", "toString"))[0] for size in (Size(1, 1), Size(2, 2), Size(3, 3))]
    return any(texts)


def _has_too_little_room(subject: GameSubject, size: Size, text: Reply) -> bool:
    shapes = _shapes_of_the_grids(subject, size)
    if all(_has_room(shape, size) for shape in shapes):
        return False
    # A team may keep its board on its side, but then all of its grids are that way, and toString turns it back.
    is_on_its_side = all(_has_room(shape, size.turned) for shape in shapes)
    return not is_on_its_side or _first_row(text) != size.width


def _shapes_of_the_grids(subject: GameSubject, size: Size) -> list[Size]:
    """A grid is an array that has a place for each cell when the board is square."""
    square = Size(max(size), max(size))
    here, on_a_square = _fields_when_new(subject, size), _fields_when_new(subject, square)
    shapes = []
    for name, value in here.items():
        if _has_room(_shape(on_a_square.get(name, "")), square):
            shapes.append(_shape(value))
    return shapes


def _fields_when_new(subject: GameSubject, size: Size) -> dict[str, str]:
    return subject.run_all([[new("a", size), fields_of("a")]])[0][-1].fields


def _shape(array: str) -> Size:
    """[[a, b, c], [d, e, f]] is 3x2."""
    rows = re.findall(r"\[([^\[\]]*)\]", array)
    if not rows:
        return Size(0, 0)
    return Size(rows[0].count(",") + 1, len(rows))


def _has_room(shape: Size, size: Size) -> bool:
    return shape.width >= size.width and shape.height >= size.height


def _first_row(text: Reply) -> int:
    """How many cells toString shows before its first closing bracket or new line."""
    return len(_CELL_WORD.findall(re.split(r"\]|\n", str(text.value).strip())[0]))
