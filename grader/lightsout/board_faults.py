"""Finds out whether a board keeps what the constructor and setNext are given.

Every other method reads what those two stored, so it is judged only on the sizes where they work.
"""

import re

from grader.judge import explain
from grader.judge.check import failed
from grader.judge.subject import remembered
from grader.languages.source_facts import Line
from grader.lexer import code_only
from grader.lightsout import oracle, wrong_boards
from grader.lightsout.calls import aliased, ask, new, play
from grader.lightsout.keys import CONSTRUCTOR, SOLUTION
from grader.lightsout.new_board import badly_made
from grader.lightsout.observe.boards import as_board, as_moves
from grader.lightsout.observe.stand_ins import with_stand_ins
from grader.lightsout.observe.subject import GameSubject, scrambled
from grader.lightsout.size import OBLONG, SAMPLE_SIZES, SQUARE, Size
from grader.message import say
from grader.model.calls import FRESH, Call, ProbeCall, fields_of
from grader.model.record import Outcome, Place
from grader.model.symptom import Symptom
from grader.sandbox.reply import Reply

_HASH_CODE = re.compile(r"(?:@|0x)[0-9a-f]+")
_STATICS = ProbeCall("statics", (SOLUTION,))


@remembered
def storage_fault(subject: GameSubject, size: Size) -> Outcome | None:
    """How a board of this size goes wrong in being made and filled, with the method at fault as its suspect."""
    if SOLUTION in subject.stand_ins:
        return None
    fault = _first_fault(subject, size)
    if fault is None:
        return None
    fault.wrong_on = size
    if not fault.suspects:
        fault.suspects = ["setNext"]
        if badly_made(subject, size):
            fault.suspects, fault.place = [CONSTRUCTOR], None
    if field := subject.values(size, [""], aliased("a"))[0]:
        fault.says.append(say("rows-are-one", field=str(field)))
        fault.explained = True
        fault.signs.append("shared-rows")
    return fault


def _first_fault(subject: GameSubject, size: Size) -> Outcome | None:
    for find in (_cannot_be_filled, loses_a_value, _does_not_count_the_last_move, _falls_behind, _misplaces_values):
        if fault := find(subject, size):
            return fault
    return None


def fault_on_every_board(subject: GameSubject) -> Outcome | None:
    """Where boards of every shape go wrong, the smallest are spoilt too, though they have too few cells to show it."""
    faults = [storage_fault(subject, size) for size in SAMPLE_SIZES]
    if all(faults) and any(storage_fault(subject, size) for size in (Size(2, 1), Size(1, 2))):
        return faults[0]
    return None


def _cannot_be_filled(subject: GameSubject, size: Size) -> Outcome | None:
    for moves in (scrambled(size), "T" * size.cells):
        steps = [new("a", size), play("a", moves)]
        made, filled = subject.run_all([steps])[0]
        if not made.ok:
            fault = explain.with_code(explain.trouble(subject, CONSTRUCTOR, made), subject, steps[:1])
            fault.suspects = [CONSTRUCTOR]
            return fault
        if not filled.ok:
            return explain.with_code(explain.trouble(subject, "setNext", filled), subject, steps)
    return None


def loses_a_value(subject: GameSubject, size: Size) -> Outcome | None:
    """Looks for two boards that differ in one move, and end up with the very same fields."""
    board = scrambled(size)
    others = [oracle.flip(board, cell) for cell in range(size.cells)]
    held, *theirs = subject.values(size, [board, *others], fields_of("a"))
    for other, fields in zip(others, theirs, strict=True):
        if held is None or fields != held:
            continue
        # The board may be in a static field, or in objects of the team's own that print alike.
        text, other_text = subject.values(size, [board, other], ask("a", "toString"))
        alike = _HASH_CODE.sub("", str(text)) == _HASH_CODE.sub("", str(other_text))
        if not alike:
            continue
        if _cells_shown(text) or not shared_fields(subject):
            fault = failed(say("boards-held-alike"), symptom=Symptom.LOSES_VALUES)
            fault.grids = wrong_boards.compared(size, as_board(subject, size, board), as_board(subject, size, other))
            fault.grids[0].label, fault.grids[1].label = "grid-given-a", "grid-given-b"
            return explain.with_code(fault, subject, [new("a", size, board), new("b", size, other)])
    return None


def _does_not_count_the_last_move(subject: GameSubject, size: Size) -> Outcome | None:
    """If the fields are the same before and after it, no isReady could tell that the board is full."""
    boards = [scrambled(size)[:-1], scrambled(size)[:-1] + "F"]
    before, after = subject.values(size, boards, fields_of("a"))
    if not before or before != after or shared_fields(subject):
        return None
    was_ready, is_ready = (subject.as_handed_in or subject).values(size, boards, ask("a", "isReady"))
    if was_ready != is_ready:  # its fields are objects of its own, which print alike
        return None
    steps = [new("a", size, boards[0]), play("a", "F")]
    return explain.with_code(failed(say("last-move-not-counted")), subject, steps)


def _falls_behind(subject: GameSubject, size: Size) -> Outcome | None:
    """Every method takes a full board for an unfinished one, so it is setNext that has lost its place."""
    original = subject.as_handed_in or subject
    if original.values(size, [scrambled(size)], ask("a", "isReady")) != [False] or not oracle.count(size, subject.rule):
        return None
    # The other methods may only be repeating what isReady tells them.
    helped = with_stand_ins(subject, frozenset({"isReady"}))
    if helped is None or _accepts_a_solution(helped, size):
        return None
    right_sizes = [each for each in SAMPLE_SIZES if _accepts_a_solution(original, each)]
    # On a size where it works, a move too many is refused. If it is taken here, setNext thinks that there is room.
    acts_otherwise = False
    if right_sizes:
        acts_otherwise = _on_one_move_too_many(helped, size) != _on_one_move_too_many(helped, right_sizes[0])
    if not acts_otherwise and "isReady" not in subject.built.survey.getters:
        return None
    steps = [new("a", size, scrambled(size)), ask("a", "isReady")]
    remark = say("remark-expected-got", expected=explain.literal(subject, True), got=explain.literal(subject, False))
    return explain.with_code(failed(say("full-board-not-counted", size=str(size))), subject, steps, remark)


def _accepts_a_solution(subject: GameSubject, size: Size) -> bool:
    boards = [as_moves(subject, size, board) for board in oracle.solutions(size, subject.rule)[:1]]
    return subject.values(size, boards, ask("a", "isSuccessful")) == [True]


def _on_one_move_too_many(subject: GameSubject, size: Size) -> tuple[str, bool, bool]:
    """How the call ends, whether it prints, and whether it changes the board."""
    script = [new("a", size, scrambled(size)), fields_of("a"), play("a", "T"), fields_of("a")]
    _, before, extra, after = subject.run_all([script])[0]
    return extra.status, bool(extra.printed), before.value != after.value


def _misplaces_values(subject: GameSubject, size: Size) -> Outcome | None:
    """For a setNext that keeps every value, but inverted or in some order of its own."""
    moves = scrambled(size)
    shown = _cells_shown(subject.values(size, [moves], ask("a", "toString"))[0])
    if len(shown) != size.cells:  # toString is no witness on this size, so we go by one where it may be
        return None if size == SQUARE else _misplaces_values(subject, SQUARE)
    if shown in (moves, oracle.transpose(size.turned, moves)):
        return None
    # Under some rules, the solutions of one of these sizes look the same when they are inverted.
    if not any(_methods_agree_on_another_board(subject, each) for each in (OBLONG, SQUARE)):
        return None
    fault = failed(say("values-misplaced"), symptom=Symptom.LOSES_VALUES)
    fault.grids = wrong_boards.compared(size, moves, shown)
    return explain.with_code(fault, subject, [new("a", size, moves)])


@remembered
def _methods_agree_on_another_board(subject: GameSubject, size: Size) -> bool:
    """Is isSuccessful true of just the boards that toString shows as solutions, though others were given?"""
    every = oracle.every_board(size)
    shown = [_cells_shown(text) for text in subject.values(size, every, ask("a", "toString"))]
    accepted = [answer is True for answer in subject.values(size, every, ask("a", "isSuccessful"))]
    working = oracle.solutions(size, subject.rule)
    work_as_shown = [board in working for board in shown]
    work_as_given = [moves in working for moves in every]
    return any(accepted) and accepted == work_as_shown and accepted != work_as_given


def _cells_shown(text: object) -> str:
    """The words true and false in a text, as T and F."""
    return "".join(word[0].upper() for word in re.findall(r"(?i)true|false", str(text)))


@remembered
def shared_fields(subject: GameSubject) -> list[str]:
    """The static fields, or Python's class and module variables, that change when a board is made and filled."""
    script = [FRESH, _STATICS, new("a", SQUARE, "TFT"), _STATICS]
    _, before, _, after = subject.run_all([script])[0]
    return [name for name, value in after.fields.items() if before.fields.get(name) != value]


@remembered
def sharing_fault(subject: GameSubject) -> Outcome | None:
    """How one board is changed by making others, if it is."""
    if SOLUTION in subject.stand_ins:
        return None
    size, other = SQUARE, Size(2, 2)
    start, rest = new("a", size, "TFTF"), play("a", "TFTFT")
    others = [new("b", size, "FTFTFTF"), new("c", other, "F")]
    for lens in (ask("a", "isReady"), ask("a", "toString")):
        alone, among = subject.run_all([[FRESH, start, rest, lens], [FRESH, start, *others, rest, lens]])
        if all(reply.ok for reply in alone) and _gist(alone[-2:]) != _gist(among[-2:]):
            if subject.run_all([[FRESH, others[1]]])[0][-1].ok:  # or it is only that size that is at fault
                return _shared(subject, [start, *others, rest, lens], alone[-1], among[-1])
    return None


def _gist(replies: list[Reply]) -> list[tuple[str, str]]:
    """What the replies say, without the serial numbers and hash codes that differ from run to run."""
    gist = []
    for reply in replies:
        without_numbers = re.sub(r"\d", "", _HASH_CODE.sub("", str(reply.value)))
        gist.append((reply.status, _cells_shown(reply.value) or without_numbers))
    return gist


def _shared(subject: GameSubject, steps: list[Call], alone: Reply, among: Reply) -> Outcome:
    fields = shared_fields(subject)
    fault = failed(say("boards-share-data"), symptom=Symptom.SHARED_DATA)
    fault.suspects, fault.explained = [CONSTRUCTOR], True
    fault.signs.append("shared-data")
    if fields:
        fault.says.append(
            say("static-fields", fields=fields) if subject.is_java else say("class-variables", fields=fields)
        )
        fault.place = _declaration(subject, fields[0])
    expected, got = explain.literal(subject, alone.value), explain.literal(subject, among.value)
    if among.ok and got != expected:
        return explain.with_code(fault, subject, steps, say("remark-expected-got", expected=expected, got=got))
    return explain.with_code(fault, subject, steps, say("remark-expected", expected=expected))


def _declaration(subject: GameSubject, field: str) -> Place | None:
    """The line that declares a static field, or a variable of the class or the module."""
    file = subject.built.survey.homes[subject.assignment.names[SOLUTION]]
    lines = code_only(subject.built.survey.files[file], subject.language.suffix).split("\n")
    name = re.escape(field)
    for number, line in enumerate(lines, 1):
        if re.search(rf"\bstatic\b[^(]*\b{name}\b|^\s*{name}\s*[:=]", line):
            return subject.built.place(Line(file, number))
    return None
