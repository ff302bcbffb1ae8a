"""The program's output. Content is `main`, shape is `format`, and a wrong answer from solve is neither."""

from collections.abc import Callable

from grader import game
from grader.game import Size
from grader.judge import explain, output
from grader.judge.checks.solve import SMALL, too_slow_to_judge
from grader.judge.checks.to_string import has_readable_text
from grader.judge.context import Context, check, excused, failed, passed
from grader.judge.running import DEFAULT, Run, asked_size, run
from grader.judge.solving import solve, wrong_answer
from grader.judge.subject import new, scrambled
from grader.judge.twins import visibly_changes
from grader.languages.base import PROGRAM, SOLUTION
from grader.record import Grid, Outcome
from grader.text import counted, shorten, squeeze

Look = Callable[[Run, Size], Outcome]
_SOLVED_DIRECTLY = 12


def _each_run(context: Context, look: Look) -> Outcome:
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
    solve_fault = context.earlier("solve", passed=False)
    blocked = Outcome(verdict="skipped", cause=solve_fault)
    direct = solve(subject, asked if asked.cells <= _SOLVED_DIRECTLY else DEFAULT) if solve_fault else None
    if direct and (
        direct.reply.status not in ("ok", "threw") or (direct.counts.found < 1 and not visibly_changes(subject))
    ):
        return blocked
    result = run(subject, arguments, context.limit, real=real)
    if not result.finished:
        methods = {frame.rpartition(":")[2].replace("_", "").lower() for frame in result.reply.frames.split()}
        if text_fault := methods & {"tostring", "str", "repr"} and context.earlier("to-string", passed=False, part=1):
            return Outcome(verdict="skipped", cause=text_fault)
        if solve_fault and result.size and not solve(subject, result.size, context.limit).right:
            return blocked
        outcome = explain.trouble(subject, "main", result.reply)
        if context.case.limit != "small" and context.earlier("main", passed=True):
            outcome = too_slow_to_judge(outcome)
    elif result.size is None:
        outcome = failed("The program ended without solving a board.")
    else:
        outcome = look(result, result.size)
    if outcome.verdict in ("passed", "skipped"):
        return outcome
    shown = Outcome(verdict="failed", output=shorten(result.text.strip())).output
    return outcome.model_copy(update={"code": subject.language.command(arguments), "output": shown})


def _counts(context: Context, size: Size) -> set[int]:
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

    return _each_run(context, look)


@check(PROGRAM, "runs", "sizes")
def solves_one_of(context: Context) -> Outcome:
    """Any of the sizes will do. A program that keeps solving the same wrong size pays for it once."""

    def look(result: Run, size: Size) -> Outcome:
        if size in context.case.sizes:
            boards = passed() if context.failed_before("prints-boards") else _boards(context, result, size)
            return passed() if boards.verdict == "skipped" else boards
        for id, earlier in context.progress.outcomes.items():
            if earlier.fault == f"solves {size}":
                return excused(id)
        return _wrong_size(size, context.case.sizes)

    return _each_run(context, look)


def _boards(context: Context, result: Run, size: Size) -> Outcome:
    subject = context.subject
    listed = context.case.solutions and size == context.case.sizes[0]
    expected = context.case.boards if listed else list(game.solutions(size))
    shown = output.boards_shown(result.text, size, expected)
    if len(shown) == len(expected):
        return passed()
    solved = solve(subject, size, context.limit)
    if not solved.right:
        cause = context.earlier("solve", passed=False)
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
    return Outcome(
        verdict="failed",
        message=f"The output shows {len(shown)} of the {counted(len(expected), 'solution')} of {size}.",
        grids=explain.compared(size, missing, wrong[0])
        if wrong
        else [Grid(label="Missing", width=size.width, cells=missing)],
    )


@check(PROGRAM, "runs", "sizes")
def prints_boards(context: Context) -> Outcome:
    return _each_run(context, lambda result, size: _boards(context, result, size))


@check(PROGRAM, "runs")
def prints_count(context: Context) -> Outcome:
    def look(result: Run, size: Size) -> Outcome:
        if any(output.count_line(result.text, count) for count in _counts(context, size)):
            return passed()
        return failed(f"No line says that {size} has {counted(len(game.solutions(size)), 'solution')}.")

    return _each_run(context, look)


@check(PROGRAM, "runs")
def prints_progress(context: Context) -> Outcome:
    def look(result: Run, size: Size) -> Outcome:
        printed = solve(context.subject, size, context.limit).reply.printed
        counts = _counts(context, size)
        if any(output.progress_lines(result.text, count, printed) for count in counts - {0}):
            return passed()
        if 0 in counts:
            return Outcome(verdict="skipped", cause=context.earlier("solve", passed=False))
        return failed(f"There should be one progress line for each solution: {max(counts)} on {size}.")

    return _each_run(context, look)


def _shape(context: Context, look: Look) -> Outcome:
    """A program that cannot run is charged under main, and blocks these."""
    outcome = _each_run(context, look)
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
        counts = _counts(context, size)
        if 0 in counts:
            return Outcome(verdict="skipped", cause=context.earlier("solve", passed=False))
        count = min(counts)
        if context.failed_before("prints-boards"):
            count = len(output.boards_in_words(result.text, size)) or min(count - 1, 1)
        if output.separated(result.text, size, count):
            return passed()
        return failed("There should be a line of exactly four stars above each board.")

    return _shape(context, look)


@check(PROGRAM, "runs")
def summary_comes_last(context: Context) -> Outcome:
    def look(result: Run, size: Size) -> Outcome:
        sizes = {size, asked_size(result.arguments)}
        if any(output.ends_with_summary(result.text, s, count) for s in sizes for count in _counts(context, size)):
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
        if skeleton(text) not in (skeleton(game.handout_form(shape, board)) for shape in shapes):
            remark = f"expected {squeeze(game.handout_form(size, board))}"
            code = explain.code(subject, [new("a", size, moves), "toString a"], remark)
            return Outcome(verdict="failed", message="toString uses other brackets or symbols.", code=code, output=text)
    if not judged:
        if has_readable_text(subject) or visibly_changes(subject):
            return excused(text_fault)
        return Outcome(verdict="skipped", cause=text_fault, message=f"Blocked by {text_fault}.")

    def look(result: Run, size: Size) -> Outcome:
        boards = list(game.solutions(size))
        drawn_by_main = not output.shows_texts(result.text, [str(t) for t in solve(subject, size).texts[:1]])
        exact = any(normal(game.handout_form(size, board)) in normal(result.text) for board in boards)
        if drawn_by_main and not exact and output.boards_shown(result.text, size, boards):
            return failed("The program prints its boards with other brackets or symbols than toString does.")
        return passed()

    return _shape(context, look) if context.earlier("main", passed=True) else passed()
