"""How solve searches, judged by counting calls. The bounds are loose: one board that meets them is enough."""

from collections.abc import Callable

from grader.languages.base import PROGRAM
from grader.lightsout import explain, oracle
from grader.lightsout.checks.pruning import prunes
from grader.lightsout.checks.queue import first_in_first_out
from grader.lightsout.context import Context, check, excused, passed
from grader.lightsout.observe.call_solve import Solved, solve, wrong_answer
from grader.lightsout.observe.walk import walk
from grader.model.record import Outcome


def _counts(context: Context, complaint: Callable[[Solved], str | None]) -> Outcome:
    subject = context.subject
    first: Outcome | None = None
    for size in context.sizes():
        solved = solve(subject, size)
        message = complaint(solved) if solved.reply.ok else None
        if solved.reply.ok and message is None:
            return passed()
        if solved.right and not first:
            code = explain.code(subject, [f"solve r {size.width} {size.height} 0"])
            first = Outcome(verdict="failed", message=f"On {size}, {message}", code=code)
    return first or context.blocked("solve", wrong_answer(subject, solved))


@check(PROGRAM, "sizes")
def searches_through_the_queue(context: Context) -> Outcome:
    def complaint(solved: Solved) -> str | None:
        counts = solved.counts
        if counts.dequeues > len(oracle.solutions(solved.size)) and 2 <= counts.longest < counts.enqueues:
            return None
        return (
            f"solve made {counts.enqueues} enqueues and {counts.dequeues} dequeues on your ArrayListSolutionQueue, "
            f"which held at most {counts.longest} at once. That is not a breadth-first search through it."
        )

    outcome = _counts(context, complaint)
    if outcome.verdict == "passed" and context.part > 1 and not context.earlier("queue", passed=False, part=1):
        # The queue is marked in part 1 only, and this part has a copy of its own.
        order = first_in_first_out(context)
        if order.verdict == "failed":
            order.message += " This part's queue is not first in, first out, so the search is not breadth first."
            return order
    cause = context.failed_before(context.case.check)
    return excused(cause) if cause and outcome.verdict == "failed" else outcome


def _allowed_boards(context: Context, solved: Solved) -> int:
    """How many enqueues a search that obeys the team's own stillPossible makes."""
    return 1 + sum(len(answers.allowed) for answers in walk(context.subject, solved.size).values())


@check(PROGRAM, "sizes")
def search_prunes(context: Context) -> Outcome:
    def complaint(solved: Solved) -> str | None:
        if not solved.counts.still_possibles:
            return "solve never called stillPossible."
        enough = _allowed_boards(context, solved)
        if solved.counts.enqueues <= 2 * enough:
            return None
        return f"solve made {solved.counts.enqueues} enqueues. Obeying your own stillPossible takes {enough}."

    if not prunes(context.subject):
        cause = context.earlier("still-possible", passed=False)
        return Outcome(verdict="skipped", cause=cause, message="stillPossible prunes nothing, or everything.")
    return _counts(context, complaint)


@check(PROGRAM, "sizes")
def search_finishes(context: Context) -> Outcome:
    def complaint(solved: Solved) -> str | None:
        if not solved.counts.finishes:
            return "solve never called finish."
        without = _allowed_boards(context, solved)
        if solved.counts.enqueues <= 0.8 * without:
            return None
        return f"solve made {solved.counts.enqueues} enqueues. Without finish it would take {without}: little is saved."

    return _counts(context, complaint)
