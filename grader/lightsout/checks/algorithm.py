"""Checks how solve searches, by counting its calls. The bounds are loose: one board that meets them is enough."""

from collections.abc import Callable

from grader.judge import explain
from grader.judge.check import failed, passed
from grader.lightsout import oracle, wrong_boards
from grader.lightsout.calls import solve_call
from grader.lightsout.checks.queue import first_in_first_out
from grader.lightsout.checks.solve import no_search
from grader.lightsout.context import GameContext, check
from grader.lightsout.experiments.how_solve_works import (
    allowed_enqueues,
    alone,
    is_a_search,
    needs_its_queue,
    obeys_still_possible,
)
from grader.lightsout.keys import PROGRAM, QUEUE
from grader.lightsout.observe.call_solve import Solved, solve
from grader.lightsout.observe.subject import GameSubject
from grader.message import say
from grader.model.record import Outcome
from grader.model.symptom import Symptom

Complaint = Callable[[GameSubject, Solved], Outcome | None]
"""Looks at the counts of one search, and gives a failure if something is wrong with them."""


def _judge_counts(context: GameContext, subject: GameSubject, complaint: Complaint) -> Outcome:
    """Passes at the first size with no complaint. If the answers are wrong as well, it is those that are reported."""
    first_complaint: Outcome | None = None
    for size in context.sizes():
        solved = solve(subject, size)
        if solved.reply.ran_away:
            break
        if not solved.reply.ok:
            continue
        if solved.right and not is_a_search(subject, solved, context.limit):
            return no_search(subject, size)
        outcome = complaint(subject, solved)
        if outcome is None:
            return passed()
        if solved.right and first_complaint is None:
            first_complaint = explain.with_code(outcome, subject, [solve_call(size)])
            first_complaint.wrong_on = size
    if first_complaint:
        return first_complaint
    return wrong_boards.wrong_answer(subject, solved)


@check(PROGRAM, "sizes")
def searches_through_the_queue(context: GameContext) -> Outcome:
    def complaint(subject: GameSubject, solved: Solved) -> Outcome | None:
        _, enqueues, dequeues, longest, _, _ = solved.counts
        size = str(solved.size)
        takes_out_more_than_solutions = dequeues > len(oracle.solutions(solved.size, subject.rule))
        holds_several_but_never_all = 2 <= longest < enqueues
        if not takes_out_more_than_solutions or not holds_several_but_never_all:
            return failed(say("not-breadth-first", size=size, enqueues=enqueues, dequeues=dequeues, longest=longest))
        if solved.right and not needs_its_queue(subject, solved, context.limit):
            return failed(say("queue-plays-no-part", size=size))
        return None

    subject = context.subject
    outcome = _judge_counts(context, subject, complaint)
    if outcome.is_faked:
        return outcome
    if outcome.passed:
        return _unless_out_of_order(context, outcome)
    if not subject.built.survey.has_class(QUEUE) and solve(subject, context.sizes()[0]).right:
        outcome = failed(say("constructor-absent", method=QUEUE), symptom=Symptom.MISSING)
        outcome.suspects = [QUEUE]
        outcome.explained = True
    return outcome


def _unless_out_of_order(context: GameContext, outcome: Outcome) -> Outcome:
    """Takes back a pass if the queue is not first in, first out, since the search is then not breadth-first."""
    of_the_queue = first_in_first_out(context)
    if of_the_queue.verdict != "failed":
        return outcome
    of_the_queue.says.append(say("queue-out-of-order"))
    of_the_queue.suspects = []  # as for any fault of the search, an experiment finds whose it is
    return of_the_queue


def _judge_counts_of_solve_alone(context: GameContext, complaint: Complaint) -> Outcome:
    subject = alone(context.subject, context.sizes()[0])
    outcome = _judge_counts(context, subject, complaint)
    if subject is not context.subject and not outcome.passed:
        outcome.says.append(say("judged-alone"))
    return outcome


def _never_called(method: str, solved: Solved) -> Outcome:
    return failed(say("never-called", size=str(solved.size), method=method), symptom=Symptom.SKIPS_A_CALL)


@check(PROGRAM, "sizes")
def search_prunes(context: GameContext) -> Outcome:
    def complaint(subject: GameSubject, solved: Solved) -> Outcome | None:
        if not solved.counts.still_possibles:
            return _never_called("stillPossible", solved)
        if obeys_still_possible(subject, solved):
            return None
        enough = allowed_enqueues(subject, solved.size)
        return failed(say("queues-too-many", size=str(solved.size), enqueues=solved.counts.enqueues, enough=enough))

    return _judge_counts_of_solve_alone(context, complaint)


@check(PROGRAM, "sizes")
def search_finishes(context: GameContext) -> Outcome:
    """solve must call finish, and so save at least a fifth of the enqueues that it would make without."""

    def complaint(subject: GameSubject, solved: Solved) -> Outcome | None:
        if not solved.counts.finishes:
            return _never_called("finish", solved)
        without = allowed_enqueues(subject, solved.size)
        if solved.counts.enqueues <= 0.8 * without:
            return None
        return failed(say("saves-little", size=str(solved.size), enqueues=solved.counts.enqueues, without=without))

    return _judge_counts_of_solve_alone(context, complaint)
