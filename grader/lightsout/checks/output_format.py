"""Checks of the form of the output: brackets, stars and the last line."""

from dataclasses import replace

from grader.judge import explain
from grader.judge.check import blocked, failed, not_charged, passed
from grader.lightsout import oracle
from grader.lightsout.board_faults import storage_fault
from grader.lightsout.calls import ask, new
from grader.lightsout.checks.output import boards_printed
from grader.lightsout.checks.runs import basic_run, each_run
from grader.lightsout.context import GameContext, check
from grader.lightsout.keys import PROGRAM, SOLUTION
from grader.lightsout.observe import parse_output
from grader.lightsout.observe.boards import as_moves, read_board, size_in_move_order
from grader.lightsout.observe.call_solve import solve
from grader.lightsout.observe.run_main import Run, asked_size
from grader.lightsout.observe.stand_ins import with_stand_ins
from grader.lightsout.observe.subject import GameSubject, scrambled
from grader.lightsout.rule import Rule
from grader.lightsout.size import Size
from grader.message import say
from grader.model.record import Outcome
from grader.text import squeeze


@check(PROGRAM, "runs")
def stars_above_boards(context: GameContext) -> Outcome:
    def inspect(result: Run, size: Size) -> Outcome:
        count = len(oracle.solutions(size, context.rule))
        if not boards_printed(context, result, size).passed:  # those that it does print need their stars
            count = len(parse_output.boards_in_words(result.text, size)) or min(count - 1, 1)
        return passed() if parse_output.separated(result.text, size, count) else failed(say("no-stars"))

    return each_run(context, inspect)


@check(PROGRAM, "runs")
def summary_comes_last(context: GameContext) -> Outcome:
    def inspect(result: Run, size: Size) -> Outcome:
        count = len(oracle.solutions(size, context.rule))
        for stated in (size, asked_size(result.arguments)):
            if parse_output.ends_with_summary(result.text, stated, count, list(oracle.solutions(stated, context.rule))):
                return passed()
        if solve(context.subject, size).right and not _states_the_count(basic_run(context.subject), context.rule):
            return not_charged(say("not-charged-count"))
        asked = asked_size(result.arguments)
        return failed(say("no-last-line", size=str(asked), count=oracle.count(asked, context.rule)))

    return each_run(context, inspect)


def _states_the_count(result: Run, rule: Rule) -> bool:
    return bool(result.size and parse_output.count_line(result.text, len(oracle.solutions(result.size, rule))))


def _normal(subject: GameSubject, text: str) -> str:
    """Without spaces. Python's own True and False will do."""
    if subject.is_java:
        return squeeze(text)
    return squeeze(text).lower()


def _other_brackets(subject: GameSubject, size: Size, board: str, text: str) -> Outcome | None:
    def skeleton(text: str) -> str:
        return _normal(subject, text).replace("false", "true")

    # Rows and columns the wrong way round are charged to toString's own cases, or to the fill order.
    turned = size.turned if read_board(subject, size, text) != board else size_in_move_order(subject, size)
    if skeleton(text) in [skeleton(oracle.handout_form(shape, board)) for shape in (size, turned)]:
        return None
    outcome = Outcome(verdict="failed", says=[say("other-brackets")], output=text, suspects=["toString"], wrong_on=size)
    outcome.output_is_returned = True
    outcome.expected_output = oracle.handout_form(size, board)
    steps = [new("a", size, as_moves(subject, size, board)), ask("a", "toString")]
    remark = say("remark-expected", expected=squeeze(oracle.handout_form(size, board)))
    return explain.with_code(outcome, subject, steps, remark)


@check(SOLUTION, "runs", "sizes")
def handout_brackets(context: GameContext) -> Outcome:
    """Judges toString, and then the boards that main draws for itself, if it does."""
    subject = context.subject
    judged, spoilers = False, ["toString"]
    for size in context.sizes():
        board = scrambled(size)
        [text] = subject.values(size, [as_moves(subject, size, board)], ask("a", "toString"))
        outcome = _other_brackets(subject, size, board, str(text))
        if outcome is None:
            judged = True
        elif fault := storage_fault(subject, size):
            spoilers = fault.suspects
        elif read_board(subject, size, text):
            return _with_any_fault_of_main(context, outcome)
    if not judged:
        return blocked(*spoilers)

    if not subject.built.survey.has_class(PROGRAM):
        return passed()
    drawn = _drawn_by_main(context)
    if drawn.suspects:
        return drawn
    solved = solve(subject, asked_size(context.case.runs[0]))
    working = with_stand_ins(subject, subject.stand_ins | {"solve", "toString"})
    if working and not (drawn.passed and solved.right):  # with no boards to draw, main's own fault would stay hidden
        drawn = _drawn_by_main(replace(context, substitute=working))
        drawn.says.append(say("seen-with-stand-ins", methods=["solve", "toString"]))
    return drawn if drawn.suspects else passed()  # a program that does not run is for main's cases to charge


def _with_any_fault_of_main(context: GameContext, of_to_string: Outcome) -> Outcome:
    """If main draws the boards wrongly too, the two share the case, since mending toString would not pass it."""
    if context.subject.built.survey.has_class(PROGRAM) and _drawn_by_main(context).suspects:
        of_to_string.suspects.append("main")
        of_to_string.says.append(say("main-other-brackets"))
    return of_to_string


def _drawn_by_main(context: GameContext) -> Outcome:
    subject = context.subject

    def inspect(result: Run, size: Size) -> Outcome:
        boards, text = list(oracle.solutions(size, context.rule)), _normal(subject, result.text)
        by_to_string = solve(subject, size).texts[:1]
        if by_to_string and parse_output.shows_texts(result.text, by_to_string):
            return passed()
        exact = any(_normal(subject, oracle.handout_form(size, board)) in text for board in boards)
        if not exact and parse_output.boards_shown(result.text, size, boards):
            outcome = failed(say("main-other-brackets"))
            outcome.suspects = ["main"]
            return outcome
        return passed()

    return each_run(context, inspect, forgives_late_crash=False)
