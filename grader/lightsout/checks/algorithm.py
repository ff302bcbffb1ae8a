"""How solve searches, judged by counting calls. The bounds are loose: one board that meets them is enough."""

from collections.abc import Callable

from grader.lightsout import explain, oracle
from grader.lightsout.checks.pruning import prunes
from grader.lightsout.checks.queue import first_in_first_out
from grader.lightsout.context import Context, check, failed, passed
from grader.lightsout.observe.call_solve import Solved, solve
from grader.lightsout.observe.walk import walk
from grader.message import Message, say
from grader.model.assignment import PROGRAM, QUEUE
from grader.model.record import Outcome


def _counts(context: Context, complaint: Callable[[Solved], Message | None]) -> Outcome:
    """Where the counts are wrong but so is the answer, it is the answer that is reported."""
    subject = context.subject
    first: Outcome | None = None
    for size in context.sizes():
        solved = solve(subject, size)
        if solved.reply.ran_away:
            break
        if not solved.reply.ok:
            continue
        message = complaint(solved)
        if message is None:
            return passed()
        if solved.right and first is None:
            first = explain.with_code(failed(message), subject, [explain.solve_step(size)])
            first.wrong_on = size
    return first or explain.wrong_answer(subject, solved)


@check(PROGRAM, "sizes")
def searches_through_the_queue(context: Context) -> Outcome:
    subject = context.subject
    has_a_queue = QUEUE in subject.built.survey.homes

    def complaint(solved: Solved) -> Message | None:
        _, enqueues, dequeues, longest, _, _ = solved.counts
        if dequeues > len(oracle.solutions(solved.size)) and 2 <= longest < enqueues:
            return None
        return say("not-breadth-first", size=str(solved.size), enqueues=enqueues, dequeues=dequeues, longest=longest)

    outcome = _counts(context, complaint)
    if not outcome.passed and not has_a_queue and solve(subject, context.sizes()[0]).right:
        outcome = failed(say("constructor-absent", method=QUEUE))
        outcome.suspects, outcome.explained = [QUEUE], True
    elif outcome.passed and (order := first_in_first_out(context)).verdict == "failed":
        outcome = order
        outcome.says.append(say("queue-out-of-order"))
        outcome.suspects = []  # as for any fault of the search, an experiment finds whose it is
    return outcome


def _allowed_boards(context: Context, solved: Solved) -> int:
    """How many enqueues a search that obeys the team's own stillPossible makes."""
    return 1 + sum(len(answers.allowed) for answers in walk(context.subject, solved.size).values())


@check(PROGRAM, "sizes")
def search_prunes(context: Context) -> Outcome:
    def complaint(solved: Solved) -> Message | None:
        if not solved.counts.still_possibles:
            return say("never-called", size=str(solved.size), method="stillPossible")
        enough = _allowed_boards(context, solved)
        if solved.counts.enqueues <= 2 * enough:
            return None
        return say("queues-too-many", size=str(solved.size), enqueues=solved.counts.enqueues, enough=enough)

    outcome = _counts(context, complaint)
    if outcome.passed and not prunes(context.subject):
        return failed(say("prunes-nothing-or-all"))
    return outcome


@check(PROGRAM, "sizes")
def search_finishes(context: Context) -> Outcome:
    def complaint(solved: Solved) -> Message | None:
        if not solved.counts.finishes:
            return say("never-called", size=str(solved.size), method="finish")
        without = _allowed_boards(context, solved)
        if solved.counts.enqueues <= 0.8 * without:
            return None
        return say("saves-little", size=str(solved.size), enqueues=solved.counts.enqueues, without=without)

    return _counts(context, complaint)
