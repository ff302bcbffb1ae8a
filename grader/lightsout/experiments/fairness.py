"""The designs on which an experiment with stand-ins would not be a fair one."""

from grader.lightsout.context import GameContext
from grader.lightsout.experiments.suspects import StandInSet, causes_behind, faulty_on, leaned_on_by_the_program
from grader.lightsout.keys import COPY, SOLUTION
from grader.lightsout.observe import parse_output
from grader.lightsout.observe.boards import winning_moves
from grader.lightsout.observe.call_solve import solve
from grader.lightsout.observe.other_members import other_members
from grader.lightsout.observe.stand_ins import with_stand_ins
from grader.lightsout.observe.walk import walk
from grader.lightsout.size import Size

_SOLVED_QUICKLY = 16
_PLAIN = Size(3, 2)


def fault_out_of_reach(context: GameContext, size: Size | None) -> list[str]:
    """A faulty method that its stand-in cannot be trusted to mend, as the program goes round the handout's."""
    subject, stand_ins = context.subject, leaned_on_by_the_program(context)
    unreliable = []
    if with_stand_ins(subject, frozenset({"queue"})) is None:
        unreliable = [SOLUTION, *stand_ins]
    elif other_members(subject).may_change_a_board:  # the stand-ins' record of the moves then goes stale
        unreliable = [SOLUTION, *(stand_in for stand_in in stand_ins if stand_in not in ("queue", COPY))]
    elif other_members(subject).are_used:
        unreliable = [SOLUTION]
    if not unreliable or size is None or size.cells > _SOLVED_QUICKLY or solve(subject, size).right:
        return []
    for stand_in in unreliable:
        if stand_in not in ("equals", "toString") and faulty_on(context, stand_in, size):
            return causes_behind(context, frozenset({stand_in}), size)
    return []


def solve_prints_the_results(context: GameContext, stand_ins: StandInSet) -> bool:
    """Then main may print nothing itself, and cannot be judged with a stand-in for solve."""
    subject = with_stand_ins(context.subject, stand_ins) or context.subject
    printed = solve(subject, _PLAIN).reply.printed
    return "****" in printed or parse_output.states_size(printed, _PLAIN)


def search_spoils_the_output(context: GameContext, stand_ins: StandInSet, size: Size | None) -> bool:
    """Does a solve that prints the results itself get this board wrong?"""
    if size is None or size.cells > _SOLVED_QUICKLY or not solve_prints_the_results(context, stand_ins):
        return False
    return not solve(with_stand_ins(context.subject, stand_ins) or context.subject, size, context.limit).right


def may_look_ahead(context: GameContext) -> bool:
    """Could solve be relying on stillPossible to judge the last row? Not if it lets a failing board through."""
    subject = context.subject
    for size in (Size(2, 2), Size(3, 3), Size(3, 1)):
        if faulty_on(context, SOLUTION, size) is None and faulty_on(context, "stillPossible", size) is None:
            last_steps = {moves: each for moves, each in walk(subject, size).items() if len(moves) == size.cells - 1}
            boards = {moves + move for moves, each in last_steps.items() for move in each.allowed}
            return boards.issubset(winning_moves(subject, size))
    return True
