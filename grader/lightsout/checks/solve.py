"""solve, called directly, so that a bug in main cannot cost these."""

from grader.languages.base import PROGRAM
from grader.lightsout.context import CHECKS, Context, check, excused, passed
from grader.lightsout.observe.call_solve import Solved, solve, solve_after, wrong_answer
from grader.lightsout.observe.subject import Subject
from grader.model.record import Outcome
from grader.model.rubric import Topic
from grader.model.size import Size

SMALL = (Size(2, 2), Size(3, 2), Size(3, 3), Size(2, 3))
_SOLVE_LEANS_ON = """ready-exactly-when-full stores-values accepts-solutions rejects-failures judges-full-boards
    copies-unfinished original-ignores-copy""".split()


def _solves_something(subject: Subject) -> bool:
    for size in SMALL:
        solved = solve(subject, size)
        if solved.right or solved.reply.fatal:
            return solved.right
    return False


def _charged_before(context: Context, wrong: list[Solved]) -> str | None:
    """The earlier case that paid for this. A size that an earlier part got right shows that the fault is new."""
    causes = []
    for solved in wrong:
        before = [seen for seen in context.progress.solved.get(solved.size, []) if seen[0] < context.part]
        if before and not any(fault for _, fault, _ in before):
            return None
        if before:
            causes.append(next((case for _, fault, case in before if fault == solved.fault), None))
    return causes[0] if causes and all(causes) else inherited(context, wrong[0].size)


def inherited(context: Context, size: Size, topic: Topic | None = None) -> str | None:
    """A case that part 1 paid for, if its bug is still in this part, and shows on this size."""
    progress = context.progress
    for id, outcome in progress.outcomes.items():
        case = progress.rubric.cases[id]
        charged = outcome.verdict not in ("passed", "skipped", "review")
        if charged and case.check in _SOLVE_LEANS_ON and topic in (None, case.topic):
            here = Context(case.model_copy(update={"sizes": [size], "draw": None}), progress, context.part)
            if CHECKS[case.check].run(here).verdict not in ("passed", "skipped"):
                return id
    return None


@check(PROGRAM, "sizes")
def solves(context: Context) -> Outcome:
    wrong = []
    for size in context.sizes():
        solved = solve(context.subject, size, context.limit)
        context.progress.solved.setdefault(size, []).append((context.part, solved.fault, context.case.id))
        if not solved.right:
            wrong.append(solved)
            if solved.ran_away:
                break
    if not wrong:
        return passed()
    cause = _charged_before(context, wrong)
    if cause and context.part > 1 and _solves_something(context.subject):
        return excused(cause)
    outcome = wrong_answer(context.subject, wrong[0])
    outcome.fault = outcome.fault or f"solve is wrong in part {context.part}"
    outcome.cause = cause
    return outcome


@check(PROGRAM, "sizes")
def solves_twice(context: Context) -> Outcome:
    """A list or a queue kept in a static field spoils the second call."""
    subject = context.subject
    sizes = [size for size in context.sizes() if solve(subject, size).right]
    if not sizes:
        return context.blocked("solve", wrong_answer(subject, solve(subject, context.sizes()[0])))
    solved = solve_after(subject, sizes, sizes[0])
    if solved.right:
        return passed()
    if cause := context.failed_before(context.case.check):
        return excused(cause)
    outcome = wrong_answer(subject, solved, before=sizes)
    outcome.message += " The same call is right when it is the first."
    return outcome


def too_slow_to_judge(outcome: Outcome) -> Outcome:
    """The handout sets no limit on time or memory, so on a large board a person decides."""
    if outcome.verdict not in ("timeout", "memory", "output-limit"):
        return outcome
    message = f"It broke our {outcome.verdict} backstop on a large board. The handout sets no such limit."
    return outcome.model_copy(update={"verdict": "review", "message": message, "fault": ""})


@check(PROGRAM, "sizes", "enqueues")
def within_budget(context: Context) -> Outcome:
    subject, budget = context.subject, context.case.enqueues
    for size in context.sizes():
        solved = solve(subject, size, context.limit, budget)
        if solved.reply.status == "budget":
            outcome = wrong_answer(subject, solved)
            message = f"On {size}, solve had not finished after {budget:,} enqueues."
            return Outcome(verdict="failed", message=message, code=outcome.code)
        if not solved.right:
            cause = inherited(context, size)
            return excused(cause) if cause else too_slow_to_judge(wrong_answer(subject, solved))
    return passed()
