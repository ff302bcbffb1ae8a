"""Checks of what the program prints: the size, the boards, the count and the progress lines."""

import re

from grader.judge.check import failed, not_charged, passed
from grader.lightsout import oracle, wrong_boards
from grader.lightsout.checks.runs import basic_run, each_run
from grader.lightsout.context import GameContext, check
from grader.lightsout.keys import PROGRAM
from grader.lightsout.observe import parse_output
from grader.lightsout.observe.call_solve import solve
from grader.lightsout.observe.run_main import DEFAULT_SIZE, Run, asked_size, given_size
from grader.lightsout.observe.subject import GameSubject
from grader.lightsout.size import Size
from grader.message import say
from grader.model.record import Outcome
from grader.model.symptom import Symptom


def _wrong_size(size: Size, wanted: list[Size]) -> Outcome:
    return failed(say("wrong-size", size=str(size), wanted=list(map(str, wanted))), symptom=Symptom.WRONG_INPUT)


def _misreads_any_size(subject: GameSubject) -> bool:
    basic = basic_run(subject)
    return basic.size not in (None, asked_size(basic.arguments)) or _ignores_its_arguments(subject)


def _ignores_its_arguments(subject: GameSubject) -> bool:
    size = basic_run(subject).size
    return size is not None and all(basic_run(subject, arguments).size == size for arguments in ("2 2", ""))


@check(PROGRAM, "runs", "sizes")
def solves_the_size(context: GameContext) -> Outcome:
    """The first run must solve the first size, the second the second, and so on."""

    def inspect(result: Run, size: Size) -> Outcome:
        wanted = context.case.sizes[context.case.runs.index(result.arguments) % len(context.case.sizes)]
        return passed() if size == wanted else _wrong_size(size, [wanted])

    return each_run(context, inspect, forgives_late_crash=False)


@check(PROGRAM, "runs", "sizes")
def solves_one_of(context: GameContext) -> Outcome:
    """Any of the sizes will do. A wrong default is paid for once.

    A program that ignores its arguments earns nothing for handling them, whichever size it always solves.
    """
    subject = context.subject

    def inspect(result: Run, size: Size) -> Outcome:
        if _ignores_its_arguments(subject):
            if result.arguments:
                return failed(say("arguments-ignored", size=str(size)), symptom=Symptom.WRONG_INPUT)
            if size not in context.case.sizes:
                return not_charged(say("not-charged-size", size=str(size)))
        if size in context.case.sizes:
            # No other case looks at the boards of the default size. A fault in printing any board is charged elsewhere.
            if size == DEFAULT_SIZE and prints_the_basic_boards(context):
                return boards_printed(context, result, size)
            return passed()
        if given_size(result.arguments):
            if _misreads_any_size(subject) and basic_run(subject).size == size:
                return not_charged(say("not-charged-size", size=str(size)))
        elif result.arguments and basic_run(subject, "").size == size:
            return not_charged(say("not-charged-default", size=str(size)))
        return _wrong_size(size, context.case.sizes)

    return each_run(context, inspect)


def prints_the_basic_boards(context: GameContext) -> bool:
    basic = basic_run(context.subject)
    return basic.size is not None and boards_printed(context, basic, basic.size).passed


def boards_printed(context: GameContext, result: Run, size: Size) -> Outcome:
    """Does the output show every solution, once each?"""
    expected = list(oracle.solutions(size, context.rule))
    shown = parse_output.boards_shown(result.text, size, expected)
    printed = max(_starred_boards(context, result, size), _wrong_count_from_solve(context, result, size))
    if len(shown) < len(expected):
        outcome = _where_boards_are_missing(context, result, size, shown)
        if not outcome.passed:
            return outcome
    if printed <= len(expected):
        return passed()
    solved = solve(context.subject, size, context.limit)
    if solved.right and parse_output.boards_in_words(solved.reply.printed, size):
        return passed()  # what solve prints itself may be debugging
    return failed(say("too-many-boards", count=printed, size=str(size), expected=len(expected)))


def _where_boards_are_missing(context: GameContext, result: Run, size: Size, shown: set[str]) -> Outcome:
    """They may be there in a form that we could not read."""
    expected = list(oracle.solutions(size, context.rule))
    solved = solve(context.subject, size, context.limit)
    prints_to_string = bool(solved.texts) and parse_output.shows_texts(result.text, solved.texts)
    if solved.right and solved.boards and prints_to_string:
        return passed()
    in_words = parse_output.boards_in_words(result.text, size)
    if solved.right and not in_words and not prints_to_string:
        if "F" not in "".join(expected) and _draws_in_its_own_symbols(context.subject):
            return passed()  # with one symbol only, it cannot be told from other text
        room_for_boards = parse_output.unexplained_lines(result.text) > len(expected) * size.height + 1
        if 2 * len(shown) < len(expected) and room_for_boards:
            return Outcome(verdict="review", says=[say("boards-unreadable")])
    outcome = failed(say("boards-missing", count=len(shown), size=str(size), expected=len(expected)))
    left_out = next(board for board in expected if board not in shown)
    wrong = [board for board in in_words if board not in expected]
    if wrong:
        outcome.grids = wrong_boards.compared(size, left_out, wrong[0])
    else:
        outcome.grids = wrong_boards.missing(size, left_out)
    return outcome


def _starred_boards(context: GameContext, result: Run, size: Size) -> int:
    """How many boards stand under a line of stars, in true and false or in the symbols of the team's toString."""
    in_words = parse_output.starred_boards(result.text, size)
    _, *under_stars = re.split(r"(?m)^\*{4}$", result.text)
    if in_words or len(under_stars) <= oracle.count(size, context.rule):
        return in_words
    solved = solve(context.subject, size, context.limit)
    drawings = tuple(text.strip("\n") for text in solved.texts)
    if not solved.right or not all(drawings) or drawings[0] in solved.reply.printed:  # solve may print to debug
        return 0
    return len([piece for piece in under_stars if piece.lstrip("\n").startswith(drawings)])


def _wrong_count_from_solve(context: GameContext, result: Run, size: Size) -> int:
    """How many boards the output says it has, if that is solve's wrong count, or else 0. It needs no stars."""
    if parse_output.count_line(result.text, oracle.count(size, context.rule)):
        return 0
    returned = len(solve(context.subject, size, context.limit).texts)
    return returned if parse_output.count_line(result.text, returned) else 0


def _draws_in_its_own_symbols(subject: GameSubject) -> bool:
    basic = basic_run(subject)
    size = asked_size(basic.arguments)
    boards = list(oracle.solutions(size, subject.rule))
    all_shown = parse_output.boards_shown(basic.text, size, boards) == set(boards)
    return all_shown and not parse_output.boards_in_words(basic.text, size)


@check(PROGRAM, "runs", "sizes")
def prints_boards(context: GameContext) -> Outcome:
    def inspect(result: Run, size: Size) -> Outcome:
        asked = asked_size(result.arguments)
        if size == asked:
            return boards_printed(context, result, size)
        if not _misreads_any_size(context.subject):
            return _wrong_size(size, [asked])
        outcome = boards_printed(context, result, size)
        return not_charged(say("not-charged-size", size=str(size))) if outcome.passed else outcome

    return each_run(context, inspect)


@check(PROGRAM, "runs")
def prints_count(context: GameContext) -> Outcome:
    def inspect(result: Run, size: Size) -> Outcome:
        count = len(oracle.solutions(size, context.rule))
        if parse_output.count_line(result.text, count):
            return passed()
        return failed(say("no-count", size=str(size), count=count))

    return each_run(context, inspect)


@check(PROGRAM, "runs")
def prints_progress(context: GameContext) -> Outcome:
    def inspect(result: Run, size: Size) -> Outcome:
        count = len(oracle.solutions(size, context.rule))
        by_solve = solve(context.subject, size, context.limit)
        if parse_output.progress_lines(result.text, count, by_solve.reply.printed):
            return passed()
        outcome = failed(say("no-progress", size=str(size), count=count))
        if by_solve.right and not parse_output.progress_lines(by_solve.reply.printed, count, by_solve.reply.printed):
            outcome.suspects = ["solve"]  # the handout gives this line to solve
        return outcome

    return each_run(context, inspect)
