"""What the program prints. A wrong answer from solve, faithfully printed, is not its fault."""

from collections.abc import Callable

from grader.languages.base import PROGRAM
from grader.lightsout import explain, oracle
from grader.lightsout.checks.solve import SMALL, inherited, too_slow_to_judge
from grader.lightsout.context import Context, check, excused, failed, passed
from grader.lightsout.observe import parse_output
from grader.lightsout.observe.call_solve import solve, wrong_answer
from grader.lightsout.observe.compare_with_twin import visibly_changes
from grader.lightsout.observe.run_main import DEFAULT, Run, asked_size, run
from grader.model.record import Outcome
from grader.model.size import Size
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
    if cause := _doomed_by(context, asked_size(arguments)):
        return Outcome(verdict="skipped", cause=cause)
    result = run(context.subject, arguments, context.limit, real=real)
    if result.finished and result.size:
        outcome = look(result, result.size)
    elif cause := _cut_short_by(context, result):
        return Outcome(verdict="skipped", cause=cause)
    elif result.finished:
        outcome = failed("The program ended without solving a board.")
    else:
        outcome = explain.trouble(context.subject, "main", result.reply)
        # A crash that is already paid for leaves what was printed before it to be judged.
        paid = any(earlier.fault == outcome.fault != "" for earlier in context.progress.outcomes.values())
        if paid and result.size and (before_it := look(result, result.size)).verdict == "passed":
            return before_it
        if context.case.limit != "small" and context.earlier("main", passed=True):
            outcome = too_slow_to_judge(outcome)
    if outcome.verdict in ("passed", "skipped"):
        return outcome
    shown = shorten(result.text.strip())
    return outcome.model_copy(update={"code": context.subject.language.command(arguments), "output": shown})


def _faults(context: Context) -> tuple[str | None, str | None]:
    """The cases that found a fault in solve, and in toString."""
    return context.earlier("solve", passed=False), context.earlier("to-string", passed=False, part=1)


def _doomed_by(context: Context, asked: Size) -> str | None:
    """The case whose fault makes it pointless to start this run."""
    solve_fault, text_fault = _faults(context)
    if not solve_fault and not text_fault:
        return None
    direct = solve(context.subject, asked if asked.cells <= _SOLVED_DIRECTLY else DEFAULT)
    if direct.ran_away or (direct.counts.found < 1 and not visibly_changes(context.subject)):
        return solve_fault
    return None if direct.printable else text_fault


def _cut_short_by(context: Context, result: Run) -> str | None:
    """The case whose fault explains why this run gave no answer."""
    solve_fault, text_fault = _faults(context)
    methods = {frame.rpartition(":")[2].replace("_", "").lower() for frame in result.reply.frames.split()}
    if text_fault and methods & {"tostring", "str", "repr"}:
        return text_fault
    # A run that was stopped, or that left solve to mend a bad size, does not say which board it was on.
    unsure = result.reply.value is not None if result.finished else result.reply.fatal
    if text_fault and unsure and result.finished:
        return text_fault
    for size in [result.size] if result.size else context.case.sizes if unsure else []:
        if solve_fault and not solve(context.subject, size, context.limit).right:
            return solve_fault
        if text_fault and not solve(context.subject, size, context.limit).printable:
            return text_fault
    return None


def fair_counts(context: Context, size: Size) -> set[int]:
    """The true count, and whatever the team's own solve finds."""
    own = [solve(context.subject, size).counts.found] if context.earlier("solve", passed=False) else []
    return {len(oracle.solutions(size)), *own}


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
    expected = context.case.boards if listed else list(oracle.solutions(size))
    shown = parse_output.boards_shown(result.text, size, expected)
    starred = parse_output.starred_boards(result.text, size)
    if len(shown) == len(expected) >= starred:
        return passed()
    solved = solve(subject, size, context.limit)
    if len(shown) == len(expected):
        # What solve prints itself may be debugging, and what it gets wrong is its own fault.
        if not solved.right or parse_output.boards_in_words(solved.reply.printed, size):
            return passed()
        return failed(f"The output gives {starred} boards, and {size} has {counted(len(expected), 'solution')}.")
    if not solved.right:
        cause = context.earlier("solve", passed=False) or inherited(context, size)
        if cause and solved.texts and parse_output.shows_texts(result.text, [str(text) for text in solved.texts]):
            return excused(cause)
        return Outcome(verdict="skipped", cause=cause) if cause else wrong_answer(subject, solved)
    if parse_output.shows_texts(result.text, [str(text) for text in solved.texts]):
        return passed()
    in_words = parse_output.boards_in_words(result.text, size)
    if not in_words and "F" not in "".join(expected) and _shows_another_board(context):
        return passed()  # with one symbol only, it cannot be told from other text
    unread = 2 * len(shown) < len(expected) and not in_words
    if unread and parse_output.unexplained_lines(result.text) > len(expected) * size.height + 1:
        return Outcome(verdict="review", message="The boards could not be read from this output. Are they right?")
    missing = next(board for board in expected if board not in shown)
    wrong = [board for board in in_words if board not in expected]
    grids = explain.compared(size, missing, wrong[0]) if wrong else explain.missing(size, missing)
    message = f"The output shows {len(shown)} of the {counted(len(expected), 'solution')} of {size}."
    return Outcome(verdict="failed", message=message, grids=grids)


def _shows_another_board(context: Context) -> bool:
    size, other = Size(3, 2), run(context.subject, "3 2", context.subject.limits.small, real=False)
    boards = list(oracle.solutions(size))
    return not parse_output.boards_in_words(other.text, size) and parse_output.boards_shown(
        other.text, size, boards
    ) == {*boards}


@check(PROGRAM, "runs", "sizes")
def prints_boards(context: Context) -> Outcome:
    return each_run(context, lambda result, size: _boards(context, result, size))


@check(PROGRAM, "runs")
def prints_count(context: Context) -> Outcome:
    def look(result: Run, size: Size) -> Outcome:
        if any(parse_output.count_line(result.text, count) for count in fair_counts(context, size)):
            return passed()
        return failed(f"No line says that {size} has {counted(len(oracle.solutions(size)), 'solution')}.")

    return each_run(context, look)


@check(PROGRAM, "runs")
def prints_progress(context: Context) -> Outcome:
    def look(result: Run, size: Size) -> Outcome:
        printed = solve(context.subject, size, context.limit).reply.printed
        counts = fair_counts(context, size)
        if any(parse_output.progress_lines(result.text, count, printed) for count in counts - {0}):
            return passed()
        if 0 in counts:
            return Outcome(verdict="skipped", cause=context.earlier("solve", passed=False))
        return failed(f"There should be one progress line for each solution: {max(counts)} on {size}.")

    return each_run(context, look)
