"""What is said of the boards that a method makes, judges or draws."""

import re

from claims import game
from claims.of_calls import as_filled, orders
from claims.pasted_code import Board, PastedCode
from claims.sentence import checks, none_passed, plain, squeezed

_KINDS = {
    "one-row": lambda width, height: height == 1,
    "one-column": lambda width, height: width == 1,
    "thin": lambda width, height: min(width, height) == 1,
    "oblong": lambda width, height: width != height,
    "wide": lambda width, height: width > height,
    "tall": lambda width, height: width < height,
    "larger": lambda width, height: width * height > 9,
}
_HINTS = [f"only-{kind}" for kind in _KINDS]
_ENDS_OF_HEADLINES = [f"on-{kind}" for kind in _KINDS]


def _boards_in(outcome):
    pasted = PastedCode(outcome.code)
    return [*pasted.boards.values(), *map(Board, pasted.searches)]


@checks(*_HINTS, *_ENDS_OF_HEADLINES)
def every_failure_is_on_that_kind_of_board(said):
    is_of_the_kind = _KINDS[said.id.partition("-")[2]]
    for outcome in said.own_failures():
        if boards := _boards_in(outcome):
            assert any(is_of_the_kind(*board.size) for board in boards)


@checks(*_HINTS)
def no_failure_is_on_a_size_that_is_called_right(said):
    is_of_the_kind = _KINDS[said.id.partition("-")[2]]
    for size in map(game.size_in, said["right_on"]):
        assert not is_of_the_kind(*size)
        assert size not in [outcome.wrong_on for outcome in said.own_failures()]


@checks("only-unfinished", "on-unfinished", "only-full", "on-full")
def every_failure_is_at_that_stage(said):
    for outcome in said.own_failures():
        assert all(board.is_full == said.id.endswith("full") for board in _boards_in(outcome))


# The drawings.


def _ways_to_fill(said, board):
    return [as_filled(board.size, board.moves, order) for order in orders(said)]


@checks("grid-pressed")
def it_is_the_board_that_was_asked(said):
    assert said.grid("grid-pressed") in _ways_to_fill(said, said.pasted.last_board)


@checks("grid-lights")
def the_presses_light_those(said):
    assert said.grid("grid-lights") == game.lights(said.pasted.last_board.size, said.grid("grid-pressed"))


@checks("grid-given-a", "grid-given-b")
def that_board_was_given_those(said):
    assert said.grid(said.id) in _ways_to_fill(said, said.pasted.boards[said.id[-1]])


@checks("grid-expected", "grid-missing")
def it_is_a_solution_or_the_moves_that_were_made(said):
    pasted = said.pasted
    if pasted.searches:
        assert said.grid(said.id) in game.solutions(said.outcome.wrong_on)
    elif pasted.last_board.is_full:  # how an unfinished board is shown is up to the team
        assert said.grid(said.id) in _ways_to_fill(said, pasted.last_board)


@checks("grid-yours")
def it_is_not_the_expected_board(said):
    assert said.grid("grid-yours") != said.grid("grid-expected")
    if said.pasted.searches:
        assert said.grid("grid-yours") not in game.solutions(said.outcome.wrong_on)


@checks("ringed")
def the_rings_are_on_lights_that_are_off_or_cells_that_differ(said):
    for example in said.card.examples:
        grids = example.marked.outcome.grids
        for grid in grids:
            other = "T" * len(grid.cells)
            if grid.label == "grid-pressed" or len(grids) == 1:
                other = grid.cells
            elif grid.label != "grid-lights":
                [other] = [each.cells for each in grids if each is not grid]
            assert grid.differing == [index for index, cell in enumerate(grid.cells) if cell != other[index]]


# What a board holds.


@checks("wrong-object")
def the_last_call_looks_at_that_object(said):
    target, method, argument = said.pasted.last_call
    assert method == plain(said["lens"])
    assert said["name"] in (target, argument)
    assert said.outcome.remark.id == "remark-expected-got"


@checks("field-differs")
def the_source_has_that_field(said):
    assert said["name"] in said.pasted.boards
    assert said["got"] != said["expected"]
    assert re.search(rf"\b{said['field']}\b", said.source)


@checks("rows-are-one")
def the_source_has_that_grid(said):
    assert re.search(rf"\b{said['field']}\[", said.source)
    assert said.cause in ("constructor", "setNext")


@checks("boards-held-alike")
def the_two_were_given_different_values(said):
    a, b = said.pasted.boards["a"], said.pasted.boards["b"]
    assert a.size == b.size
    assert a.moves != b.moves


@checks("last-move-not-counted", "full-board-not-counted", "overflow-silent", "overflow-same-text")
def the_code_fills_a_board_of_that_size(said):
    board = said.pasted.boards["a"]
    assert board.is_full
    if "size" in said.message.values:
        assert game.size_in(said["size"]) == board.size


@checks("overflow-silent", "overflow-same-text")
def the_case_of_the_message_failed(said):
    assert said.case.check == "overflow-message"
    assert said.pasted.last_call[1] == "setnext"


@checks("values-misplaced")
def the_board_is_not_what_was_set(said):
    assert said.grid("grid-yours") != said.pasted.boards["a"].moves


@checks("fills-by-columns", "sides-swapped")
def the_moves_went_down_the_columns(said):
    board = said.pasted.boards["a"]
    assert said.grid("grid-yours") == as_filled(board.size, board.moves, "columns") != board.moves


@checks("boards-share-data", "shared-data")
def the_code_makes_other_boards(said):
    assert len(said.pasted.boards) > 1


@checks("static-fields")
def those_fields_are_static(said):
    for field in said["fields"]:
        assert re.search(rf"\bstatic\b[^(\n]*\b{field}\b", said.source)


@checks("class-variables")
def those_are_set_outside_every_method(said):
    for field in said["fields"]:
        assert re.search(rf"(?m)^(?:    )?{field}\s*[:=]|\bSolution\.{field}\s*=", said.source)


@checks("only-after-others-java")
def some_field_is_static(said):
    assert re.search(r"\bstatic\b[^(\n]*[=;]", said.source)


@checks("only-after-others-python")
def some_variable_is_outside_every_method(said):
    assert re.search(r"(?m)^(?:    )?\w+\s*[:=]|\bSolution\.\w+\s*=|def .*=\s*[\[{]", said.source)


@checks("copy-shares-data")
def a_board_changes_after_it_is_copied(said):
    assert said.cause == "copy"
    assert said.pasted.calls("setnext")
    assert len(said.pasted.boards) > 1


@checks("copy-is-empty")
def no_case_of_the_copy_found_it_right(said):
    assert said.cause == "copy"
    assert none_passed(said.cases_in_this_part("copies-full"))


@checks("queues-share-data")
def one_queue_passes_and_the_code_makes_two(said):
    assert said.outcome.code.count("Queue()") > 1
    assert all(case.outcome.passed for case in said.cases_in_this_part("first-in-first-out"))


# What a method answers.


@checks("one-sided")
def the_cases_that_want_that_answer_fail(said):
    wanting = {
        ("isSuccessful", "true"): "accepts-solutions",
        ("isSuccessful", "false"): "rejects-failures",
        ("equals", "true"): "equal-when-same",
        ("equals", "false"): "unequal-values",
    }
    cases = said.cases_in_this_part(wanting[said["method"], said["answer"].lower()])
    assert none_passed(cases)


@checks("prunes-nothing-or-all", "finish-constant")
def its_other_failures_all_give_one_answer(said):
    answers = set()
    for outcome in said.own_failures():
        answers.update(message.values["got"] for message in outcome.says if message.id == "wrong-result")
    assert len(answers) <= 1
    assert said.cause == ("finish" if said.id == "finish-constant" else "stillPossible")


@checks("needs-is-ready-first")
def a_working_board_is_asked_without_is_ready(said):
    board = said.pasted.last_board
    assert board.moves in game.solutions(board.size)
    assert not said.pasted.calls("isready")


@checks("text-other-cells", "text-unreadable")
def the_text_does_not_have_the_cells_that_were_set(said):
    assert said.pasted.last_call[1] == "tostring"
    assert game.cells_in(said.outcome.output) != said.grid("grid-expected")


@checks("text-shows-no-board")
def no_case_could_read_a_board(said):
    assert none_passed(said.cases_in_this_part("shows-cells"))


@checks("other-brackets")
def the_text_has_other_marks(said):
    def marks_in(text):
        return re.sub(r"(?i)true|false", "cell", squeezed(text))

    assert marks_in(said.outcome.output) != marks_in(said.outcome.expected_output)
