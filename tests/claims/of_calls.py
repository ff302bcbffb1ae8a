"""What a call did, and what the experiments with stand-ins showed of its cause."""

import re

from claims import game
from claims.sentence import checks, plain

_VERDICTS = {
    "call-threw": "crashed",
    "call-exited": "crashed",
    "call-died": "crashed",
    "call-timed-out": "timeout",
    "call-kept-queueing": "timeout",
    "call-out-of-memory": "memory",
    "call-too-many-threads": "memory",
    "call-kept-printing": "output-limit",
    "wrong-result": "failed",
    "wrong-variable": "failed",
    "wrong-output": "failed",
    "did-not-throw": "failed",
}


@checks(*_VERDICTS)
def the_code_makes_that_call_and_it_ended_so(said):
    assert said.outcome.verdict == _VERDICTS[said.id]
    method = said["method"]
    if method == "main":
        assert said.pasted.arguments is not None
    elif method in said.team.assignment.methods and said.outcome.code:
        assert plain(method) in plain("".join(said.pasted.statements))


@checks("call-exited")
def the_source_can_exit(said):
    assert re.search(r"exit|quit|halt|SystemExit", said.source)


@checks("call-kept-printing", "printed-nothing")
def the_output_agrees(said):
    assert bool(said.outcome.output) == (said.id == "call-kept-printing")


@checks("threw-at")
def that_line_is_quoted(said):
    lines = said.files[said["file"]].split("\n")[: said["line"]]
    assert said["source"] == lines[-1].strip()[:200]
    assert said.also_says("call-threw")
    is_unnamed = not said["function"].isidentifier()  # such as <init>
    assert is_unnamed or any(re.search(rf"\b{said['function']}\s*\(", line) for line in lines)


@checks("threw-inside")
def the_line_calls_that_other_method(said):
    assert said.also_says("call-threw")
    assert said["method"] != said.outcome.says[0].values.get("method")
    without_its_name = {"constructor": "solution(", "copy": "solution(", "toString": "print", "equals": "=="}
    name = said["method"]
    [source] = [message.values["source"] for message in said.outcome.says if message.id == "threw-at"]
    assert plain(name) in plain(source) or without_its_name[name] in plain(source)


@checks("threw-here", "call-here-threw", "stopped-here")
def a_case_ended_at_that_line(said):
    ways = []
    for outcome in said.own_failures():
        if outcome.place == said.place and outcome.verdict != "failed":
            ways.append({message.id for message in outcome.says} & {"call-threw", "threw-inside"})
    wanted = {"threw-here": {"call-threw"}, "call-here-threw": {"call-threw", "threw-inside"}, "stopped-here": set()}
    assert wanted[said.id] in ways


@checks("in-the-case")
def it_was_in_another_case(said):
    cases = [case for case in said.cases_charged_to(said.cause) if case.case.title == said["title"]]
    assert said.place in [case.outcome.place for case in cases]
    assert said.place != said.outcome.place


@checks("wrong-result", "wrong-variable", "remark-expected-got")
def it_did_not_get_what_was_expected(said):
    assert said["got"] != said["expected"]


@checks("remark-expected-got")
def the_drawing_agrees_with_what_was_got(said):
    for grid in said.outcome.grids:
        if grid.label == "grid-yours" and game.cells_in(said["got"]):
            assert grid.cells == game.cells_in(said["got"])


@checks("wrong-result")
def the_last_call_is_the_one_that_is_wrong(said):
    assert said.pasted.last_call[1] == plain(said["method"])
    assert said.outcome.remark.values == {"expected": said["expected"], "got": said["got"]}


@checks("wrong-result", "remark-expected", "remark-expected-got")
def the_handout_expects_that(said):
    pasted = said.pasted
    expected = said["expected"].lower()
    if pasted.last_call[1] == "tostring":
        board = pasted.last_board
        if board.is_full and game.cells_in(expected):  # an unfinished board, or a team's own symbols, may be anything
            assert game.cells_in(expected) in [as_filled(board.size, board.moves, order) for order in orders(said)]
        return
    allowed = []
    for order in orders(said):
        allowed += _right_answers(said.pasted, order)
    assert expected in allowed


def orders(said):
    """A team that fills its boards by columns pays once, and is then graded in that order."""
    for outcome in said.team.record.outcomes.values():
        if any(message.id in ("fills-by-columns", "sides-swapped") for message in outcome.says):
            return ["rows", "columns"]
    return ["rows"]


def as_filled(size, moves, order):
    """The board that these moves make, row by row, with ? for a cell that is not set."""
    width, height = size
    moves = moves.ljust(width * height, "?")
    if order == "rows":
        return moves
    return "".join(moves[row::height] for row in range(height))


def _right_answers(pasted, order):
    if order == "columns":  # that is the same puzzle as the board on its side, filled by rows
        for board in pasted.boards.values():
            board.size = board.size[::-1]
    return pasted.right_answers()


@checks("right-only-at-first", "the-second-time")
def the_same_call_is_made_twice(said):
    *_, first, second = said.pasted.statements
    assert second.startswith(first.rstrip(";"))
    assert said.also_says("right-only-at-first")


@checks("only-after-other-calls")
def there_is_an_earlier_call(said):
    assert len(said.outcome.code.splitlines()) > 1


@checks("only-with-separate-strings")
def the_code_makes_separate_strings(said):
    assert "new String(" in said.outcome.code


@checks("with-typing")
def the_source_reads_input(said):
    assert re.search(r"System\.in|input\(|stdin", said.source)


# Causes.


@checks("traced-to")
def another_method_showed_it(said):
    assert said["method"] == said.cause
    assert said.cause in said.outcome.suspects
    assert said["shown_by"] == said.outcome.says[0].values["method"] != said.cause


@checks("cannot-tell-which")
def the_card_names_several_methods(said):
    assert said["method"] in said.cause.split("|") or said["method"] in said.causes


@checks("helpers-shared")
def both_lose_marks_and_use_the_helpers(said):
    assert said["method"] in said.causes - {said.cause}
    for method in (said.cause, said["method"]):
        code = "\n".join(line for excerpt in said.team.record.code[method].excerpts for line in excerpt.lines)
        for helper in said["helpers"]:
            assert len(re.findall(rf"\b{helper}\s*\(", code)) >= 2  # its own header, and a call


@checks("passes-with-stand-ins", "passes-with-several")
def those_stand_ins_mended_it(said):
    assert said["methods"] == said.outcome.mended_by
    assert said.cause in said["methods"]
    assert (len(said["methods"]) > 1) == (said.id == "passes-with-several")


@checks("seen-with-stand-ins")
def the_cause_was_not_replaced(said):
    assert said["methods"]
    assert said.cause not in said["methods"]
    assert not said.outcome.mended_by


@checks("judged-alone", "fails-with-every-stand-in")
def no_stand_in_mended_solve(said):
    assert said.cause == "solve"
    assert not said.outcome.mended_by


@checks("seen-with-stand-ins", "judged-alone")
def the_card_says_why_there_are_no_steps(said):
    if said.example is said.card.examples[0] and said.outcome.code:
        assert said.card.why_no_steps


@checks("solve-works-directly")
def no_case_of_solve_failed_on_that_size(said):
    assert game.size_in(said["size"]) == said.outcome.wrong_on
    for case in said.cases_in_this_part("solves"):
        assert case.outcome.passed or case.outcome.wrong_on != game.size_in(said["size"])


@checks("solve-is-right")
def stand_ins_mended_every_search(said):
    menders = set()
    for case in said.team.cases:
        if case.case.check in ("solves", "solves-twice", "within-budget") and case.part in said.team.record.served_by:
            assert case.outcome.passed or case.outcome.mended_by
            menders.update(case.outcome.mended_by)
    assert said.cause in menders == set(said["methods"])


@checks("blocked")
def those_methods_kept_it_from_being_judged(said):
    assert said["methods"] == said.outcome.blocked_by
    assert set(said["methods"]) <= said.causes


@checks("need-unmet")
def that_case_did_not_pass(said):
    assert not said.team.record.outcomes[said["case"]].passed


@checks("not-run")
def it_has_no_result(said):
    assert said.outcome.verdict in ("skipped", "error")


@checks("your-output", "returned-text", "output-with-stand-ins")
def the_output_is_whose_it_is_said_to_be(said):
    assert said.example.output == said.outcome.output
    if said.id == "your-output":
        assert not said.also_says("seen-with-stand-ins")
        assert not said.outcome.output_had_stand_ins
    elif said.id == "returned-text":
        assert said.pasted.last_call[1] == "tostring"
    else:
        assert said.outcome.output_had_stand_ins
