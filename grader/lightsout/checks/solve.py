"""Checks solve. It is called directly, so that a bug in main cannot cost these marks."""

from grader.judge import explain
from grader.judge.check import failed, not_charged, passed
from grader.lightsout import oracle, wrong_boards
from grader.lightsout.calls import solve_call
from grader.lightsout.context import GameContext, check
from grader.lightsout.experiments.how_solve_works import alone, is_a_search, obeys_still_possible
from grader.lightsout.keys import PROGRAM
from grader.lightsout.observe import parse_output
from grader.lightsout.observe.call_solve import solve, solve_after
from grader.lightsout.observe.run_main import run
from grader.lightsout.observe.subject import GameSubject
from grader.lightsout.size import SQUARE, Size
from grader.message import say
from grader.model.record import Outcome
from grader.model.symptom import Symptom


@check(PROGRAM, "sizes")
def solves(context: GameContext) -> Outcome:
    right_on: list[Size] = []
    wrong = []
    for size in context.sizes():
        solved = solve(context.subject, size, context.limit)
        if solved.right:
            right_on.append(size)
            continue
        wrong.append(solved)
        if solved.reply.ran_away:
            break
    if wrong:
        outcome = wrong_boards.wrong_answer(context.subject, wrong[0])
    else:
        outcome = passed()
    outcome.right_on = list(right_on)
    return outcome


@check(PROGRAM, "sizes")
def solves_twice(context: GameContext) -> Outcome:
    """A list or a queue kept in a static field spoils the second call.

    A later part has no marks for what the program prints, so there this case checks the progress lines too.
    """
    subject = context.subject
    sizes = tuple(size for size in context.sizes() if solve(subject, size).right)
    if not sizes:
        return wrong_boards.wrong_answer(subject, solve(subject, context.sizes()[0]))
    solved = solve_after(subject, sizes, sizes[0], subject.limits.small, None)
    if solved.right:
        if context.part > 1:
            return _still_prints_progress(context, sizes)
        return passed(right_on=sizes)
    outcome = wrong_boards.wrong_answer(subject, solved, before=sizes)
    outcome.says.insert(0, say("solve-right-only-at-first"))
    outcome.symptom = Symptom.WRONG_THE_SECOND_TIME
    outcome.signs.append("shared-data")
    return outcome


def _still_prints_progress(context: GameContext, sizes: tuple[Size, ...]) -> Outcome:
    """A later part adds a new way to reach a solution, and the team may have left out the progress line there."""
    subject = context.subject
    size = _first_without_progress(subject, sizes)
    if size is None:
        return passed(right_on=sizes)
    for part, earlier in context.work.subjects.items():
        if part < context.part and not _shows_progress(earlier, size):
            return not_charged(say("not-charged-progress"), right_on=sizes)
    outcome = failed(say("no-progress", size=str(size), count=oracle.count(size, context.rule)))
    outcome.wrong_on = size
    outcome.output = solve(subject, size).reply.printed
    return explain.with_code(outcome, subject, [solve_call(size)])


def _first_without_progress(subject: GameSubject, sizes: tuple[Size, ...]) -> Size | None:
    for size in sizes:
        if not _shows_progress(subject, size):
            return size
    return None


def _shows_progress(subject: GameSubject, size: Size) -> bool:
    """The handout gives these lines to solve, but a team may print them in main."""
    count = oracle.count(size, subject.rule)
    by_solve = solve(subject, size).reply.printed
    if parse_output.progress_lines(by_solve, count, by_solve):
        return True
    # The flags are `real` and `quick_list`. By keyword, they would not match the runs that are already remembered.
    by_main = run(subject, f"{size.width} {size.height}", subject.limits.small, False, False)
    return parse_output.progress_lines(by_main.text, count, by_solve)


def too_slow_to_judge(outcome: Outcome) -> Outcome:
    """The handout sets no limit on time or memory, so on a large board a person decides."""
    if outcome.verdict in ("timeout", "memory", "output-limit"):
        outcome.says = [say("backstop")]
        outcome.symptom = None
        outcome.verdict = "review"
    return outcome


def no_search(subject: GameSubject, size: Size) -> Outcome:
    """The outcome for a solve that gives the right boards without searching for them."""
    outcome = explain.with_code(failed(say("no-search", size=str(size))), subject, [solve_call(size)])
    outcome.wrong_on = size
    outcome.is_faked = True
    outcome.explained = True
    return outcome


@check(PROGRAM, "sizes", "enqueues")
def within_budget(context: GameContext) -> Outcome:
    """solve gets a large board right with no more enqueues than the case allows."""
    outcome = _within_budget(context, context.subject)
    if not outcome.passed:
        return outcome
    # A solve that disobeys stillPossible may keep within the budget only by a quirk of the team's own.
    subject = alone(context.subject, SQUARE)
    if subject is context.subject or obeys_still_possible(subject, solve(subject, SQUARE)):
        return outcome
    on_its_own = _within_budget(context, subject)
    on_its_own.says.append(say("judged-alone"))
    if on_its_own.over_budget:
        return on_its_own
    return outcome


def _within_budget(context: GameContext, subject: GameSubject) -> Outcome:
    budget = context.case.enqueues
    for size in context.sizes():
        solved = solve(subject, size, context.limit, budget)
        if solved.reply.status == "budget":
            outcome = failed(say("over-budget", size=str(size), enqueues=budget or 0), symptom=Symptom.TOO_MUCH_WORK)
            outcome.wrong_on = size
            outcome.over_budget = True
            return explain.with_code(outcome, subject, [solve_call(size)])
        if not solved.right:
            return too_slow_to_judge(wrong_boards.wrong_answer(subject, solved))
        if not is_a_search(subject, solved, context.limit):
            return no_search(subject, size)
    return passed(right_on=context.sizes())
