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
    differing = [cell for cell in range(size.cells) if expected[cell] != actual[cell]]
    return [
        Grid(label="grid-expected", width=size.width, cells=expected, differing=differing),
        Grid(label="grid-yours", width=size.width, cells=actual, differing=differing),
    ]


def missing(size: Size, board: str) -> list[Grid]:
    return [Grid(label="grid-missing", width=size.width, cells=board)]


def wrong_answer(subject: GameSubject, solved: Solved, before: Sequence[Size] = ()) -> Outcome:
    size, expected = solved.size, oracle.solutions(solved.size, subject.rule)
    steps = [solve_call(each) for each in (*before, size)]
    if not solved.reply.ok:
        outcome = explain.trouble(subject, "solve", solved.reply)
        outcome.wrong_on = size
        return explain.with_code(outcome, subject, steps)
    outcome = Outcome(verdict="failed", symptom=Symptom.WRONG_ANSWER, wrong_on=size)
    if solved.counts.found < 0:
        outcome.says = [say("solve-no-list", size=str(size), expected=len(expected))]
    else:
        outcome.says = [say("solve-wrong", size=str(size), expected=len(expected), found=solved.counts.found)]
    boards = solved.boards or []
    wrong = [board for board in boards if board not in expected]
    left_out = [board for board in expected if board not in boards]
    if wrong:
        nearest = min(left_out or expected, key=lambda board: _distance(board, wrong[0]))
        outcome.says.append(say("solve-bad-boards", count=len(wrong)))
        outcome.grids = compared(size, nearest, wrong[0])
    elif len(set(boards)) < len(boards):
        outcome.says.append(say("solve-repeats"))
    elif solved.boards is not None:
        outcome.grids = missing(size, left_out[0])
    elif solved.counts.found == len(expected):
        outcome.says.append(say("solve-other-boards"))
    return explain.with_code(outcome, subject, steps, say("remark-solutions", count=len(expected)))


def _distance(board: str, other: str) -> int:
    return sum(a != b for a, b in zip(board, other, strict=True))
