"""solve, called directly, so that a bug in main cannot cost these."""

from grader.lightsout import explain
from grader.lightsout.context import Context, check, failed, passed
from grader.lightsout.how_solve_works import alone, is_a_search, obeys_still_possible
from grader.lightsout.observe.call_solve import solve, solve_after
from grader.lightsout.observe.subject import Subject
from grader.message import say
from grader.model.assignment import PROGRAM
from grader.model.record import Outcome
from grader.model.size import Size

_PLAIN = Size(3, 3)


@check(PROGRAM, "sizes")
def solves(context: Context) -> Outcome:
    right_on, wrong = [], []
    for size in context.sizes():
        solved = solve(context.subject, size, context.limit)
        if solved.right:
            right_on.append(size)
            continue
        wrong.append(solved)
        if solved.reply.ran_away:
            break
    outcome = explain.wrong_answer(context.subject, wrong[0]) if wrong else passed()
    outcome.right_on = right_on
    return outcome


@check(PROGRAM, "sizes")
def solves_twice(context: Context) -> Outcome:
    """A list or a queue kept in a static field spoils the second call."""
    subject = context.subject
    sizes = tuple(size for size in context.sizes() if solve(subject, size).right)
    if not sizes:
        return explain.wrong_answer(subject, solve(subject, context.sizes()[0]))
    solved = solve_after(subject, sizes, sizes[0], subject.limits.small, None)
    if solved.right:
        return passed(right_on=sizes)
    outcome = explain.wrong_answer(subject, solved, before=sizes)
    outcome.says.insert(0, say("solve-right-only-at-first"))
    return outcome


def too_slow_to_judge(outcome: Outcome) -> Outcome:
    """The handout sets no limit on time or memory, so on a large board a person decides."""
    if outcome.verdict in ("timeout", "memory", "output-limit"):
        outcome.says = [say("backstop")]
        outcome.verdict = "review"
    return outcome


def no_search(subject: Subject, size: Size) -> Outcome:
    outcome = explain.with_code(failed(say("no-search", size=str(size))), subject, [explain.solve_step(size)])
    outcome.wrong_on, outcome.is_no_search, outcome.explained = size, True, True
    return outcome


@check(PROGRAM, "sizes", "enqueues")
def within_budget(context: Context) -> Outcome:
    outcome = _within_budget(context, context.subject)
    if not outcome.passed:
        return outcome
    # A solve that disobeys stillPossible may keep within the budget only by a quirk of the team's own.
    subject = alone(context.subject, _PLAIN)
    if subject is context.subject or obeys_still_possible(subject, solve(subject, _PLAIN)):
        return outcome
    on_its_own = _within_budget(context, subject)
    on_its_own.says.append(say("judged-alone"))
    return on_its_own if on_its_own.over_budget else outcome


def _within_budget(context: Context, subject: Subject) -> Outcome:
    budget = context.case.enqueues
    for size in context.sizes():
        solved = solve(subject, size, context.limit, budget)
        if solved.reply.status == "budget":
            outcome = failed(say("over-budget", size=str(size), enqueues=budget or 0))
            outcome.wrong_on, outcome.over_budget = size, True
            return explain.with_code(outcome, subject, [explain.solve_step(size)])
        if not solved.right:
            return too_slow_to_judge(explain.wrong_answer(subject, solved))
        if not is_a_search(subject, solved, context.limit):
            return no_search(subject, size)
    return passed(right_on=context.sizes())
