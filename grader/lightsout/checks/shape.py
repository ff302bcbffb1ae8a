"""The shape of the output: brackets, stars and the last line."""

from grader.languages.base import PROGRAM, SOLUTION
from grader.lightsout import explain, oracle
from grader.lightsout.checks.program import Look, each_run, fair_counts
from grader.lightsout.checks.to_string import has_readable_text
from grader.lightsout.context import Context, check, excused, failed, passed
from grader.lightsout.observe import parse_output
from grader.lightsout.observe.call_solve import solve
from grader.lightsout.observe.compare_with_twin import visibly_changes
from grader.lightsout.observe.run_main import Run, asked_size
from grader.lightsout.observe.subject import new, scrambled
from grader.model.record import Outcome
from grader.model.size import Size
from grader.text import squeeze


def _shape(context: Context, look: Look) -> Outcome:
    """A program that cannot run is charged under main, and blocks these."""
    outcome = each_run(context, look)
    if outcome.verdict in ("passed", "skipped") or (
        outcome.verdict == "failed" and context.earlier("main", passed=True)
    ):
        return outcome
    cause = context.earlier("main", passed=False)
    if context.earlier("main", passed=True):
        return excused(cause)
    return Outcome(verdict="skipped", cause=cause, message=f"Blocked by {cause}.") if cause else outcome


@check(PROGRAM, "runs")
def stars_above_boards(context: Context) -> Outcome:
    def look(result: Run, size: Size) -> Outcome:
        counts = fair_counts(context, size)
        if 0 in counts:
            return Outcome(verdict="skipped", cause=context.earlier("solve", passed=False))
        count = min(counts)
        if context.failed_before("prints-boards"):
            count = len(parse_output.boards_in_words(result.text, size)) or min(count - 1, 1)
        if parse_output.separated(result.text, size, count):
            return passed()
        return failed("There should be a line of exactly four stars above each board.")

    return _shape(context, look)


@check(PROGRAM, "runs")
def summary_comes_last(context: Context) -> Outcome:
    def look(result: Run, size: Size) -> Outcome:
        sizes = {size, asked_size(result.arguments)}
        if any(
            parse_output.ends_with_summary(result.text, s, count) for s in sizes for count in fair_counts(context, size)
        ):
            return passed()
        if cause := context.failed_before("prints-count"):
            return excused(cause)
        return failed(f"The last line should give the size, as {size}, and the number of solutions.")

    return _shape(context, look)


@check(SOLUTION, "runs", "sizes")
def handout_brackets(context: Context) -> Outcome:
    subject = context.subject
    text_fault = context.earlier("to-string", passed=False)

    def normal(text: str) -> str:
        return squeeze(text).lower() if subject.language.suffix == ".py" else squeeze(text)

    def skeleton(text: str) -> str:
        return normal(text).replace("false", "true")

    judged = False
    for size in context.sizes():
        board = scrambled(size)
        moves = subject.as_moves(size, board)
        [text] = subject.values(size, [moves], "toString")
        if subject.read(size, text) is None:
            continue
        judged = True
        # Rows and columns the wrong way round are charged to toString, or to the fill order.
        shapes = size, size.turned if text_fault else subject.grid(size)
        if skeleton(text) not in (skeleton(oracle.handout_form(shape, board)) for shape in shapes):
            remark = f"expected {squeeze(oracle.handout_form(size, board))}"
            code = explain.code(subject, [new("a", size, moves), "toString a"], remark)
            return Outcome(verdict="failed", message="toString uses other brackets or symbols.", code=code, output=text)
    if not judged:
        if has_readable_text(subject) or visibly_changes(subject):
            return excused(text_fault)
        return Outcome(verdict="skipped", cause=text_fault, message=f"Blocked by {text_fault}.")

    def look(result: Run, size: Size) -> Outcome:
        boards = list(oracle.solutions(size))
        drawn_by_main = not parse_output.shows_texts(result.text, [str(t) for t in solve(subject, size).texts[:1]])
        exact = any(normal(oracle.handout_form(size, board)) in normal(result.text) for board in boards)
        if drawn_by_main and not exact and parse_output.boards_shown(result.text, size, boards):
            return failed("The program prints its boards with other brackets or symbols than toString does.")
        return passed()

    return _shape(context, look) if context.earlier("main", passed=True) else passed()
