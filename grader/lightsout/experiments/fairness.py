"""Notices when a team's design would make an experiment with stand-ins misleading.

For example, a solve that writes to a board's fields itself goes round the stand-ins. It may then still fail with them,
though solve is not at fault.
"""

from grader.lightsout.context import GameContext
from grader.lightsout.experiments.suspects import StandInSet, causes_behind, faulty_on, leaned_on_by_the_program
from grader.lightsout.keys import COPY, SOLUTION
from grader.lightsout.observe import parse_output
from grader.lightsout.observe.boards import winning_moves
from grader.lightsout.observe.call_solve import solve
from grader.lightsout.observe.other_members import other_members
from grader.lightsout.observe.stand_ins import with_stand_ins
from grader.lightsout.observe.subject import GameSubject
from grader.lightsout.observe.walk import walk
from grader.lightsout.size import OBLONG, Size

_MOST_CELLS_SOLVED_QUICKLY = 16


def fault_out_of_reach(context: GameContext, size: Size | None) -> list[str]:
    """If solve fails on this size: a method that is faulty there, and that its stand-in cannot be trusted to mend."""
    unreliable = _unreliable_stand_ins(context)
    if not unreliable:
        return []
    if size is None or size.cells > _MOST_CELLS_SOLVED_QUICKLY:
        return []
    if solve(context.subject, size).right:
        return []
    for stand_in in unreliable:
        if stand_in not in ("equals", "toString") and faulty_on(context, stand_in, size):
            return causes_behind(context, frozenset({stand_in}), size)
    return []


def _unreliable_stand_ins(context: GameContext) -> list[str]:
    subject = context.subject
    stand_ins = leaned_on_by_the_program(context)
    takes_no_stand_ins = with_stand_ins(subject, frozenset({"queue"})) is None
    if takes_no_stand_ins:
        return [SOLUTION, *stand_ins]
    if other_members(subject).may_change_a_board:  # the stand-ins' record of the moves then goes stale
        need_the_record = [stand_in for stand_in in stand_ins if stand_in not in ("queue", COPY)]
        return [SOLUTION, *need_the_record]
    if other_members(subject).are_used:
        return [SOLUTION]
    return []


def solve_prints_the_results(context: GameContext, stand_ins: StandInSet) -> bool:
    """If it does, main may print nothing itself, and so cannot be judged with a stand-in for solve."""
    subject = with_stand_ins(context.subject, stand_ins) or context.subject
    printed = solve(subject, OBLONG).reply.printed
    return "****" in printed or parse_output.states_size(printed, OBLONG)


def search_spoils_the_output(context: GameContext, stand_ins: StandInSet, size: Size | None) -> bool:
    """Does a solve that prints the results itself get this board wrong?"""
    if size is None or size.cells > _MOST_CELLS_SOLVED_QUICKLY:
        return False
    if not solve_prints_the_results(context, stand_ins):
        return False
    subject = with_stand_ins(context.subject, stand_ins) or context.subject
    return not solve(subject, size, context.limit).right


def may_look_ahead(context: GameContext) -> bool:
    """Could solve be relying on stillPossible to judge the last row? Not if it lets a failing board through."""
    for size in (Size(2, 2), Size(3, 3), Size(3, 1)):
        if faulty_on(context, SOLUTION, size) or faulty_on(context, "stillPossible", size):
            continue
        return _full_boards_allowed(context.subject, size).issubset(winning_moves(context.subject, size))
    return True


def _full_boards_allowed(subject: GameSubject, size: Size) -> set[str]:
    boards = set()
    for moves, answers in walk(subject, size).items():
        if len(moves) == size.cells - 1:
            for last_move in answers.allowed:
                boards.add(moves + last_move)
    return boards
