"""How solve searches. The bounds on its calls are loose: one board that meets them is enough."""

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


def _counts(context: GameContext, subject: GameSubject, complaint: Complaint) -> Outcome:
    """Where the counts are wrong but so is the answer, it is the answer that is reported."""
    first: Outcome | None = None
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
        if solved.right and first is None:
            first = explain.with_code(outcome, subject, [solve_call(size)])
            first.wrong_on = size
    return first or wrong_boards.wrong_answer(subject, solved)


@check(PROGRAM, "sizes")
def searches_through_the_queue(context: GameContext) -> Outcome:
    def complaint(subject: GameSubject, solved: Solved) -> Outcome | None:
        _, enqueues, dequeues, longest, _, _ = solved.counts
        size = str(solved.size)
        if dequeues <= len(oracle.solutions(solved.size, subject.rule)) or not 2 <= longest < enqueues:
            return failed(say("not-breadth-first", size=size, enqueues=enqueues, dequeues=dequeues, longest=longest))
        if solved.right and not needs_its_queue(subject, solved, context.limit):
            return failed(say("queue-plays-no-part", size=size))
        return None

    subject = context.subject
    has_a_queue = subject.built.survey.has_class(QUEUE)
    outcome = _counts(context, subject, complaint)
    if outcome.is_faked:
        return outcome
    if not outcome.passed and not has_a_queue and solve(subject, context.sizes()[0]).right:
        outcome = failed(say("constructor-absent", method=QUEUE), symptom=Symptom.MISSING)
        outcome.suspects, outcome.explained = [QUEUE], True
    elif outcome.passed and (order := first_in_first_out(context)).verdict == "failed":
        outcome = order
        outcome.says.append(say("queue-out-of-order"))
        outcome.suspects = []  # as for any fault of the search, an experiment finds whose it is
    return outcome


def _of_solve_alone(context: GameContext, complaint: Complaint) -> Outcome:
    subject = alone(context.subject, context.sizes()[0])
    outcome = _counts(context, subject, complaint)
    if subject is not context.subject and not outcome.passed:
        outcome.says.append(say("judged-alone"))
    return outcome


@check(PROGRAM, "sizes")
def search_prunes(context: GameContext) -> Outcome:
    def complaint(subject: GameSubject, solved: Solved) -> Outcome | None:
        if not solved.counts.still_possibles:
            return failed(
                say("never-called", size=str(solved.size), method="stillPossible"), symptom=Symptom.SKIPS_A_CALL
            )
        if obeys_still_possible(subject, solved):
            return None
        enough = allowed_enqueues(subject, solved.size)
        return failed(say("queues-too-many", size=str(solved.size), enqueues=solved.counts.enqueues, enough=enough))

    return _of_solve_alone(context, complaint)


@check(PROGRAM, "sizes")
def search_finishes(context: GameContext) -> Outcome:
    def complaint(subject: GameSubject, solved: Solved) -> Outcome | None:
        if not solved.counts.finishes:
            return failed(say("never-called", size=str(solved.size), method="finish"), symptom=Symptom.SKIPS_A_CALL)
        without = allowed_enqueues(subject, solved.size)
        if solved.counts.enqueues <= 0.8 * without:
            return None
        return failed(say("saves-little", size=str(solved.size), enqueues=solved.counts.enqueues, without=without))

    return _of_solve_alone(context, complaint)
