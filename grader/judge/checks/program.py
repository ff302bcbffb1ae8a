"""What the program prints. A wrong answer from solve, faithfully printed, is not its fault."""

from collections.abc import Callable

from grader import game
from grader.game import Size
from grader.judge import explain, output
from grader.judge.checks.solve import SMALL, inherited, too_slow_to_judge
from grader.judge.context import Context, check, excused, failed, passed
from grader.judge.running import DEFAULT, Run, asked_size, run
from grader.judge.solving import solve, wrong_answer
from grader.judge.twins import visibly_changes
from grader.languages.base import PROGRAM
from grader.record import Outcome
from grader.text import counted, shorten

Look = Callable[[Run, Size], Outcome]
_SOLVED_DIRECTLY = 12


def each_run(context: Context, look: Look) -> Outcome:
    """Judges every run that solve and toString allow to happen."""
    outcomes = []
    for arguments in context.case.runs:
        outcome = _one_run(context, arguments, look, real=context.case.real_process)
        if outcome.verdict not in ("passed", "skipped"):
            outcome = _one_run(context, arguments, look, real=True)
        if outcome.verdict not in ("passed", "skipped"):
            return outcome
        outcomes.append(outcome)
    best = min(outcomes, key=lambda outcome: (outcome.verdict == "skipped", outcome.excused))
    if best.verdict == "passed":
        return best
    if any(solve(context.subject, size).counts.found > 0 for size in SMALL) and visibly_changes(context.subject):
        return excused(best.cause)
    return best.model_copy(update={"message": f"Blocked by {best.cause}: the program has no solutions to print."})


def _one_run(context: Context, arguments: str, look: Look, real: bool) -> Outcome:
    subject, asked = context.subject, asked_size(arguments)
    solve_fault, text_fault = context.earlier("solve", passed=False), context.earlier("to-string", passed=False, part=1)
    blocked = Outcome(verdict="skipped", cause=solve_fault)
    if solve_fault or text_fault:
        direct = solve(subject, asked if asked.cells <= _SOLVED_DIRECTLY else DEFAULT)
        ran_away = direct.reply.status not in ("ok", "threw")
        if solve_fault and (ran_away or (direct.counts.found < 1 and not visibly_changes(subject))):
            return blocked
        if text_fault and not direct.printable:
            return Outcome(verdict="skipped", cause=text_fault)
    result = run(subject, arguments, context.limit, real=real)
    if not result.finished:
        methods = {frame.rpartition(":")[2].replace("_", "").lower() for frame in result.reply.frames.split()}
        if text_fault and methods & {"tostring", "str", "repr"}:
            return Outcome(verdict="skipped", cause=text_fault)
        # A run that was stopped cannot say which board it was on.
        for size in [result.size] if result.size else context.case.sizes if result.reply.fatal else []:
            if solve_fault and not solve(subject, size, context.limit).right:
                return blocked
            if text_fault and not solve(subject, size, context.limit).printable:
                return Outcome(verdict="skipped", cause=text_fault)
        outcome = explain.trouble(subject, "main", result.reply)
        if context.case.limit != "small" and context.earlier("main", passed=True):
            outcome = too_slow_to_judge(outcome)
    elif result.size is None:
        outcome = failed("The program ended without solving a board.")
    else:
        outcome = look(result, result.size)
    if outcome.verdict in ("passed", "skipped"):
        return outcome
    shown = shorten(result.text.strip())
    return outcome.model_copy(update={"code": subject.language.command(arguments), "output": shown})


def fair_counts(context: Context, size: Size) -> set[int]:
    """The true count, and whatever the team's own solve finds."""
    own = [solve(context.subject, size).counts.found] if context.earlier("solve", passed=False) else []
    return {len(game.solutions(size)), *own}


def _wrong_size(size: Size, wanted: list[Size]) -> Outcome:
    message = f"The program solved {size}, not {' or '.join(map(str, wanted))}."
    return Outcome(verdict="failed", message=message, fault=f"solves {size}")


@check(PROGRAM, "runs", "sizes")
def solves_the_size(context: Context) -> Outcome:
    """The first run must solve the first size, the second the second, and so on."""

    def look(result: Run, size: Size) -> Outcome:
        wanted = context.case.sizes[context.case.runs.index(result.arguments) % len(context.case.sizes)]
        return passed() if size == wanted else _wrong_size(size, [wanted])

    return each_run(context, look)


@check(PROGRAM, "runs", "sizes")
def solves_one_of(context: Context) -> Outcome:
    """Any of the sizes will do. A program that keeps solving the same wrong size pays for it once."""

    def look(result: Run, size: Size) -> Outcome:
        if size in context.case.sizes:
            judged_elsewhere = size != DEFAULT or context.failed_before("prints-boards")
            boards = passed() if judged_elsewhere else _boards(context, result, size)
            return passed() if boards.verdict == "skipped" else boards
        for id, earlier in context.progress.outcomes.items():
            if earlier.fault == f"solves {size}":
                return excused(id)
        return _wrong_size(size, context.case.sizes)

    return each_run(context, look)


def _boards(context: Context, result: Run, size: Size) -> Outcome:
    subject = context.subject
    listed = context.case.solutions and size == context.case.sizes[0]
    expected = context.case.boards if listed else list(game.solutions(size))
    shown = output.boards_shown(result.text, size, expected)
    if len(shown) == len(expected):
        return passed()
    solved = solve(subject, size, context.limit)
    if not solved.right:
        cause = context.earlier("solve", passed=False) or inherited(context, size)
        if cause and solved.texts and output.shows_texts(result.text, [str(text) for text in solved.texts]):
            return excused(cause)
        return Outcome(verdict="skipped", cause=cause) if cause else wrong_answer(subject, solved)
    if output.shows_texts(result.text, [str(text) for text in solved.texts]):
        return passed()
    in_words = output.boards_in_words(result.text, size)
    if not shown and not in_words and output.unexplained_lines(result.text) > len(expected) * size.height + 1:
        return Outcome(verdict="review", message="The boards could not be read from this output. Are they right?")
    missing = next(board for board in expected if board not in shown)
    wrong = [board for board in in_words if board not in expected]
    grids = explain.compared(size, missing, wrong[0]) if wrong else explain.missing(size, missing)
    message = f"The output shows {len(shown)} of the {counted(len(expected), 'solution')} of {size}."
    return Outcome(verdict="failed", message=message, grids=grids)


@check(PROGRAM, "runs", "sizes")
def prints_boards(context: Context) -> Outcome:
    return each_run(context, lambda result, size: _boards(context, result, size))


@check(PROGRAM, "runs")
def prints_count(context: Context) -> Outcome:
    def look(result: Run, size: Size) -> Outcome:
        if any(output.count_line(result.text, count) for count in fair_counts(context, size)):
            return passed()
        return failed(f"No line says that {size} has {counted(len(game.solutions(size)), 'solution')}.")

    return each_run(context, look)


@check(PROGRAM, "runs")
def prints_progress(context: Context) -> Outcome:
    def look(result: Run, size: Size) -> Outcome:
        printed = solve(context.subject, size, context.limit).reply.printed
        counts = fair_counts(context, size)
        if any(output.progress_lines(result.text, count, printed) for count in counts - {0}):
            return passed()
        if 0 in counts:
            return Outcome(verdict="skipped", cause=context.earlier("solve", passed=False))
        return failed(f"There should be one progress line for each solution: {max(counts)} on {size}.")

    return each_run(context, look)
