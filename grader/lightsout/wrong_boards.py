"""Shows a student how a board, or the boards that solve returned, differ from the right ones."""

from collections.abc import Sequence

from grader.judge import explain
from grader.lightsout import oracle
from grader.lightsout.calls import solve_call
from grader.lightsout.observe.call_solve import Solved
from grader.lightsout.observe.subject import GameSubject
from grader.lightsout.size import Size
from grader.message import say
from grader.model.record import Grid, Outcome
from grader.model.symptom import Symptom


def compared(size: Size, expected: str, actual: str) -> list[Grid]:
    """The two boards side by side, with the cells that differ marked."""
    differing = [cell for cell in range(size.cells) if expected[cell] != actual[cell]]
    return [
        Grid(label="grid-expected", width=size.width, cells=expected, differing=differing),
        Grid(label="grid-yours", width=size.width, cells=actual, differing=differing),
    ]


def missing(size: Size, board: str) -> list[Grid]:
    return [Grid(label="grid-missing", width=size.width, cells=board)]


def wrong_answer(subject: GameSubject, solved: Solved, before: Sequence[Size] = ()) -> Outcome:
    """The outcome for a call of solve that went wrong. `before` has the sizes that it solved first."""
    size = solved.size
    expected = oracle.solutions(size, subject.rule)
    calls = [solve_call(board_size) for board_size in (*before, size)]
    if not solved.reply.ok:
        outcome = explain.trouble(subject, "solve", solved.reply)
        outcome.wrong_on = size
        return explain.with_code(outcome, subject, calls)
    outcome = Outcome(verdict="failed", symptom=Symptom.WRONG_ANSWER, wrong_on=size)
    if solved.counts.found < 0:
        outcome.says = [say("solve-no-list", size=str(size), expected=len(expected))]
    else:
        outcome.says = [say("solve-wrong", size=str(size), expected=len(expected), found=solved.counts.found)]
    if solved.boards is not None:
        _show_the_difference(outcome, size, solved.boards, expected)
    elif solved.counts.found == len(expected):
        outcome.says.append(say("solve-other-boards"))
    return explain.with_code(outcome, subject, calls, say("remark-solutions", count=len(expected)))


def _show_the_difference(outcome: Outcome, size: Size, returned: list[str], expected: Sequence[str]) -> None:
    wrong = [board for board in returned if board not in expected]
    left_out = [board for board in expected if board not in returned]
    if wrong:
        perhaps_meant = left_out or expected
        nearest = min(perhaps_meant, key=lambda board: _distance(board, wrong[0]))
        outcome.says.append(say("solve-bad-boards", count=len(wrong)))
        outcome.grids = compared(size, nearest, wrong[0])
    elif len(set(returned)) < len(returned):
        outcome.says.append(say("solve-repeats"))
    else:
        outcome.grids = missing(size, left_out[0])


def _distance(board: str, other: str) -> int:
    """In how many cells they differ."""
    return sum(1 for cell, other_cell in zip(board, other, strict=True) if cell != other_cell)
