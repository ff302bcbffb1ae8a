"""What is said of solve, and of what the program prints."""

import re

from claims import game
from claims.sentence import checks, none_passed, squeezed

_CUT_SHORT = "..."
_NAME_THE_SIZE_SEARCHED = """
    solve-wrong solve-no-list over-budget not-breadth-first queue-plays-no-part no-search never-called queues-too-many
    saves-little no-last-line
""".split()
_COUNT_THE_SOLUTIONS = {
    "solve-wrong": "expected",
    "solve-no-list": "expected",
    "too-many-boards": "expected",
    "boards-missing": "expected",
    "no-count": "count",
    "no-progress": "count",
    "no-last-line": "count",
}
"""Which of its values is the number of solutions."""


def _what_solve_returned(said):
    [message] = [message for message in said.outcome.says if message.id == "solve-wrong"]
    return message.values


def _boards_printed(said):
    """Each board in the output that is in the handout's form, whatever its size."""
    return [game.cells_in(text) for text in re.findall(r"(?s)\[\[.*?\]\]", said.outcome.output)]


@checks(*_NAME_THE_SIZE_SEARCHED)
def the_code_searches_that_size(said):
    assert game.size_in(said["size"]) == said.pasted.searches[-1]


@checks(*_COUNT_THE_SOLUTIONS)
def the_size_has_so_many_solutions(said):
    assert game.size_in(said["size"]) in (said.outcome.wrong_on, said.pasted.searches[-1])
    assert said[_COUNT_THE_SOLUTIONS[said.id]] == len(game.solutions(game.size_in(said["size"])))


@checks("remark-solutions")
def the_last_search_has_so_many(said):
    assert said["count"] == len(game.solutions(said.pasted.searches[-1]))


@checks("solve-wrong")
def a_right_count_is_explained(said):
    if said["found"] == said["expected"]:
        assert said.also_says("solve-bad-boards", "solve-repeats", "solve-other-boards")


@checks("solve-bad-boards")
def one_of_the_bad_boards_is_drawn(said):
    assert 0 < said["count"] <= _what_solve_returned(said)["found"]
    assert said.grid("grid-yours")


@checks("solve-repeats")
def it_returned_several(said):
    assert _what_solve_returned(said)["found"] > 1


@checks("solve-other-boards")
def only_the_count_is_right(said):
    returned = _what_solve_returned(said)
    assert returned["found"] == returned["expected"] > 0


@checks("solve-right-only-at-first")
def the_same_search_came_first(said):
    *earlier, last = said.pasted.searches
    assert earlier[0] == last


@checks("over-budget")
def that_is_the_cases_budget(said):
    assert said["enqueues"] == said.case.enqueues
    assert said.outcome.over_budget


@checks("not-breadth-first")
def no_search_through_a_queue_has_those_counts(said):
    takes_out_too_few = said["dequeues"] <= len(game.solutions(game.size_in(said["size"])))
    assert takes_out_too_few or said["longest"] < 2 or said["longest"] >= said["enqueues"]


@checks("queue-out-of-order")
def the_code_shows_the_queue_going_wrong(said):
    assert said.pasted.calls("enqueue")
    assert said.also_says("wrong-result", "wrong-object")


@checks("no-search")
def the_work_is_held(said):
    assert said.outcome.is_faked
    assert said.team.withheld


@checks("never-called")
def solve_is_charged_in_the_part_that_adds_the_method(said):
    assert said.example.marked.part == {"stillPossible": 2, "finish": 3}[said["method"]]


@checks("queues-too-many")
def it_made_more_than_enough(said):
    assert said["enqueues"] > said["enough"]


@checks("saves-little")
def it_saved_less_than_a_fifth(said):
    assert said["enqueues"] > 0.8 * said["without"]


# The program.


@checks("expected-output")
def it_has_the_right_boards(said):
    expected = said.outcome.expected_output
    boards = [game.cells_in(text) for text in re.findall(r"\[\[[^.*]*?\]\]", expected)]
    if not said.pasted.searches:
        assert len(boards) == 1
        assert sorted(boards[0]) == sorted(said.pasted.last_board.moves)
        return
    solutions = game.solutions(said.pasted.searches[-1])
    if _CUT_SHORT in expected:
        assert set(boards) <= set(solutions)
    else:
        assert sorted(boards) == sorted(solutions)


@checks("solved-nothing")
def the_output_has_no_board(said):
    assert not any(_boards_printed(said))


@checks("wrong-size", "arguments-ignored")
def the_output_is_for_that_size(said):
    width, height = game.size_in(said["size"])
    assert all(len(board) == width * height for board in _boards_printed(said)[:1])
    assert said["size"] not in said.message.values.get("wanted", [])


@checks("wrong-size")
def the_command_or_the_case_asks_for_the_other_size(said):
    assert set(map(game.size_in, said["wanted"])) <= {*said.case.sizes, *said.pasted.searches}


@checks("arguments-ignored")
def no_run_with_arguments_passes(said):
    assert none_passed(said.cases_in_this_part("solves-the-size"))


@checks("too-many-boards")
def the_output_has_more(said):
    assert said["count"] > said["expected"]
    output = said.outcome.output
    assert _CUT_SHORT in output or said["count"] == output.count("****") or str(said["count"]) in output


@checks("boards-missing")
def the_output_has_so_few(said):
    shown = set(_boards_printed(said)) & set(game.solutions(game.size_in(said["size"])))
    assert len(shown) <= said["count"] < said["expected"]
    assert said.grid(said.outcome.grids[0].label) not in shown


@checks("boards-unreadable")
def there_is_output_but_no_solution_in_it(said):
    solutions = game.solutions(said.pasted.searches[-1])
    assert said.outcome.verdict == "review"
    assert said.outcome.output
    assert not set(solutions) <= set(_boards_printed(said))


@checks("no-count")
def no_line_has_the_count(said):
    assert not re.search(rf"(?i)\b{said['count']} solution", said.outcome.output)


@checks("no-progress")
def there_are_not_so_many_progress_lines(said):
    assert len(re.findall(r"Solution found in \d+", said.outcome.output)) != said["count"]


@checks("no-stars")
def some_board_has_no_stars(said):
    with_stars = re.findall(r"(?m)^\*{4}\n\[\[", said.outcome.output)
    assert not with_stars or len(with_stars) < len(_boards_printed(said))


@checks("no-last-line")
def the_last_line_lacks_one_of_them(said):
    last_line = said.outcome.output.rpartition("\n")[2]
    assert said["size"] not in last_line or not re.search(rf"\b{said['count']}\b", last_line)


@checks("main-other-brackets")
def no_board_is_in_the_handouts_form(said):
    assert "main" in said.outcome.suspects
    if said.pasted.searches:
        first_board = re.search(r"(?s)\[\[.*?\]\]", said.outcome.expected_output)[0]
        assert squeezed(first_board) not in squeezed(said.outcome.output)
