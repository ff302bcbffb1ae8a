"""Finds a mistake in the game's rule that stillPossible or finish shares with isSuccessful, so that it is paid once.

Most teams work out whether a light is on in one helper, and call it from all three methods. No stand-in can mend a
helper, since we do not know what it is for. So we ask whether the method is right for the game that the team's own
isSuccessful plays.
"""

from grader.judge.check import blocked, not_charged
from grader.judge.subject import remembered
from grader.lightsout import oracle
from grader.lightsout.board_faults import storage_fault
from grader.lightsout.calls import ask, new, still_possible
from grader.lightsout.context import GameContext
from grader.lightsout.observe.boards import accepted, rule_of, size_in_move_order, winning_moves
from grader.lightsout.observe.subject import GameSubject
from grader.lightsout.observe.walk import Answers, walk
from grader.lightsout.size import Size
from grader.lightsout.solver.puzzle import Puzzle
from grader.message import say
from grader.model.record import Outcome
from grader.sandbox.reply import Frame, Reply

# Every board of these sizes is tried, so they are small.
_SIZES = [Size(2, 2), Size(3, 2), Size(2, 3), Size(3, 3), Size(4, 2), Size(2, 4), Size(1, 3), Size(3, 1)]
_TALL_SIZES = [Size(2, 3), Size(3, 3), Size(2, 4), Size(2, 5), Size(3, 4), Size(4, 3)]
_MOST_BOARDS = 32
_ENOUGH_TO_BE_NO_CHANCE = 2
_MAY_SHARE_A_MISTAKE = ("stillPossible", "finish")


def charged_once(context: GameContext, outcome: Outcome) -> Outcome:
    """The outcome of a method's case, with isSuccessful's mistake taken out of it."""
    if outcome.passed:
        return outcome
    method = outcome.suspects[0]
    if outcome.blocked_by:
        method = outcome.blocked_by[0]
    if not has_the_same_mistake(context, method):
        return outcome
    if _throws_in_the_same_helper(context.subject, method):
        # Nobody can tell what it would have answered.
        result = blocked("isSuccessful")
        result.says.append(say("throws-in-the-same-helper", method=method))
    elif outcome.verdict == "failed" and context.case.topic != "purity":
        result = not_charged(say("not-charged-same-mistake", method=method))
        result.same_mistake_as = "isSuccessful"
    else:
        return outcome
    result.suspects = outcome.suspects
    return result


def has_the_same_mistake(context: GameContext, method: str) -> bool:
    """Does the method only repeat a mistake of isSuccessful's?

    Only a mistake that is also in part 1 counts, since isSuccessful is marked there.
    """
    subject = context.work.subjects[context.part]
    in_part_1 = context.work.subjects.get(1)
    if method not in _MAY_SHARE_A_MISTAKE or method not in subject.built.survey.written:
        return False
    if in_part_1 is None:
        return False
    if _throws_in_the_same_helper(subject, method):
        return bool(_where_it_throws(in_part_1, "isSuccessful"))
    if not any(_misjudges(in_part_1, size) for size in _SIZES):
        return False
    for size in _SIZES:
        if _their_solutions(subject, size) != _their_solutions(in_part_1, size):
            return False
    if method == "finish" and not _finish_follows_the_other_two(subject):
        return False
    return _still_possible_plays_their_game(subject)


@remembered
def _their_solutions(subject: GameSubject, size: Size) -> set[str]:
    """The boards that the team's isSuccessful accepts."""
    return accepted(subject, size, oracle.every_board(size))


def _misjudges(subject: GameSubject, size: Size) -> bool:
    """Is isSuccessful wrong on this size, though the board holds its values?"""
    if storage_fault(subject, size):
        return False
    return _their_solutions(subject, size) != set(winning_moves(subject, size))


@remembered
def _still_possible_plays_their_game(subject: GameSubject) -> bool:
    """Does stillPossible follow the same wrong rule as isSuccessful?

    It must allow each move of the boards that isSuccessful accepts, and force some moves that the real rule forbids.
    With a bug of its own, it would not go wrong at those very cells and no others.
    """
    forbidden_moves_forced = 0
    for size in _TALL_SIZES:
        boards = _their_solutions(subject, size)
        if len(boards) > _MOST_BOARDS:
            return False
        for board in boards:
            for cell in _cells_to_ask_about(size):
                allowed = _moves_allowed(subject, size, board[:cell])
                if board[cell] not in allowed:
                    return False
                if len(allowed) == 1 and _leaves_a_light_off(subject, size, board, cell):
                    forbidden_moves_forced += 1
    return forbidden_moves_forced >= _ENOUGH_TO_BE_NO_CHANCE


def _cells_to_ask_about(size: Size) -> list[int]:
    """The second row is left out. Its answers may rest on a wrong look at the last row, which is still empty."""
    first_row = range(size.width)
    from_the_third_row = range(2 * size.width, size.cells)
    return [*first_row, *from_the_third_row]


def _moves_allowed(subject: GameSubject, size: Size, moves: str) -> str:
    scripts = [(new("a", size, moves), still_possible("a", move)) for move in "TF"]
    (_, true), (_, false) = subject.run_all(scripts)
    return Answers(true, false).allowed


def _leaves_a_light_off(subject: GameSubject, size: Size, board: str, cell: int) -> bool:
    """Under the real rule, is this cell the last that can switch some light which ends up off?"""
    puzzle = Puzzle(size_in_move_order(subject, size), rule_of(subject))
    toggles = oracle.toggles(puzzle.size, board, rule_of(subject))
    for light, times in enumerate(toggles):
        if times % 2 == 0 and max(puzzle.switches(light)) == cell:
            return True
    return False


@remembered
def _finish_follows_the_other_two(subject: GameSubject) -> bool:
    """Does finish say true just where the moves that stillPossible forces give a board that isSuccessful accepts?"""
    scripts_before = []
    scripts_after = []
    wanted = []
    for size in _SIZES:
        if min(size) == 1:
            continue
        for moves, answers in walk(subject, size, until_forced=True).items():
            if len(answers.allowed) == 1:
                scripts_before.append((new("a", size, moves), ask("a", "finish")))
                scripts_after.append((new("a", size, moves + answers.allowed), ask("a", "finish")))
                wanted.append(_forced_to_the_end(subject, size, moves) in _their_solutions(subject, size))
    for scripts in (scripts_before, scripts_after):  # a team may call it on either side of the first forced move
        returned = [finished.answer for _, finished in subject.run_all(scripts)]
        if returned == wanted:
            return True in wanted  # always saying false would prove nothing
    return False


def _forced_to_the_end(subject: GameSubject, size: Size, moves: str) -> str:
    """The moves, carried on with the first that stillPossible allows each time."""
    answers = walk(subject, size)
    while moves in answers and answers[moves].allowed:
        moves += answers[moves].allowed[0]
    return moves


@remembered
def _throws_in_the_same_helper(subject: GameSubject, method: str) -> bool:
    """Is each line at which the method throws one at which isSuccessful throws too?"""
    lines = _where_it_throws(subject, method)
    if not lines:
        return False
    return lines.issubset(_where_it_throws(subject, "isSuccessful"))


@remembered
def _where_it_throws(subject: GameSubject, method: str) -> set[Frame]:
    lines = set()
    for size in _SIZES:
        if storage_fault(subject, size):
            continue
        for reply in _replies(subject, size, method):
            if reply.status == "threw" and reply.stack:
                lines.add(reply.stack[0])
    return lines


def _replies(subject: GameSubject, size: Size, method: str) -> list[Reply]:
    """What the method does on the boards of this size that it may be asked about."""
    if method == "stillPossible":
        return [reply for answers in walk(subject, size).values() for reply in answers]
    if method == "finish":
        boards = [board[: size.width] for board in winning_moves(subject, size)]  # the first row of each solution
    else:
        boards = oracle.every_board(size)
    results = subject.run_all([(new("a", size, moves), ask("a", method)) for moves in boards])
    return [asked for _, asked in results]
