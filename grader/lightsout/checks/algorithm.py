"""How solve searches. The bounds on its calls are loose: one board that meets them is enough."""

from collections.abc import Callable

from grader.lightsout import explain, oracle
from grader.lightsout.checks.queue import first_in_first_out
from grader.lightsout.checks.solve import no_search
from grader.lightsout.context import Context, check, failed, passed
from grader.lightsout.how_solve_works import allowed_enqueues, alone, is_a_search, needs_its_queue, obeys_still_possible
from grader.lightsout.observe.call_solve import Solved, solve
from grader.lightsout.observe.subject import Subject
from grader.message import Message, say
from grader.model.assignment import PROGRAM, QUEUE
from grader.model.record import Outcome

Complaint = Callable[[Subject, Solved], Message | None]


def _counts(context: Context, subject: Subject, complaint: Complaint) -> Outcome:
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
        message = complaint(subject, solved)
        if message is None:
            return passed()
        if solved.right and first is None:
            first = explain.with_code(failed(message), subject, [explain.solve_step(size)])
            first.wrong_on = size
    return first or explain.wrong_answer(subject, solved)


@check(PROGRAM, "sizes")
def searches_through_the_queue(context: Context) -> Outcome:
    def complaint(subject: Subject, solved: Solved) -> Message | None:
        _, enqueues, dequeues, longest, _, _ = solved.counts
        size = str(solved.size)
        if dequeues <= len(oracle.solutions(solved.size)) or not 2 <= longest < enqueues:
            return say("not-breadth-first", size=size, enqueues=enqueues, dequeues=dequeues, longest=longest)
        if solved.right and not needs_its_queue(subject, solved, context.limit):
            return say("queue-plays-no-part", size=size)
        return None

    subject = context.subject
    has_a_queue = QUEUE in subject.built.survey.homes
    outcome = _counts(context, subject, complaint)
    if outcome.is_no_search:
        return outcome
    if not outcome.passed and not has_a_queue and solve(subject, context.sizes()[0]).right:
        outcome = failed(say("constructor-absent", method=QUEUE))
        outcome.suspects, outcome.explained = [QUEUE], True
    elif outcome.passed and (order := first_in_first_out(context)).verdict == "failed":
        outcome = order
        outcome.says.append(say("queue-out-of-order"))
        outcome.suspects = []  # as for any fault of the search, an experiment finds whose it is
    return outcome


def _of_solve_alone(context: Context, complaint: Complaint) -> Outcome:
    subject = alone(context.subject, context.sizes()[0])
    outcome = _counts(context, subject, complaint)
    if subject is not context.subject and not outcome.passed:
        outcome.says.append(say("judged-alone"))
    return outcome


@check(PROGRAM, "sizes")
def search_prunes(context: Context) -> Outcome:
    def complaint(subject: Subject, solved: Solved) -> Message | None:
        if not solved.counts.still_possibles:
            return say("never-called", size=str(solved.size), method="stillPossible")
        if obeys_still_possible(subject, solved):
            return None
        enough = allowed_enqueues(subject, solved.size)
        return say("queues-too-many", size=str(solved.size), enqueues=solved.counts.enqueues, enough=enough)

    return _of_solve_alone(context, complaint)


@check(PROGRAM, "sizes")
def search_finishes(context: Context) -> Outcome:
    def complaint(subject: Subject, solved: Solved) -> Message | None:
        if not solved.counts.finishes:
            return say("never-called", size=str(solved.size), method="finish")
        without = allowed_enqueues(subject, solved.size)
        if solved.counts.enqueues <= 0.8 * without:
            return None
        return say("saves-little", size=str(solved.size), enqueues=solved.counts.enqueues, without=without)

    return _of_solve_alone(context, complaint)
