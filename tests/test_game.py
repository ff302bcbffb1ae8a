"""The oracle and `grader solve` on plain boards. test_other_boards.py holds the solver to brute force."""

import pytest
from helpers import assert_one_line_error, grader, load_rubric

from grader.errors import UserError
from grader.lightsout import oracle
from grader.lightsout.rule import ORIGINAL
from grader.lightsout.size import Size
from grader.lightsout.solver.answer import Answer
from grader.lightsout.solver.board_file import read_board
from grader.lightsout.solver.puzzle import Puzzle

pytestmark = pytest.mark.quick

COUNTS = [1, 1, 1, 16, 4, 1, 1, 1, 256, 1, 64, 1, 1, 16, 1, 256, 4, 1, 65536, 1]  # OEIS A075462
FEWEST = [1, 4, 5, 4, 15, 28, 33, 40, 25, 44, 55, 72, 105, 56, 117, 104, 147, 188, 141, 224]  # OEIS A075464
SMALL = Puzzle(Size(3, 2), ORIGINAL)


def test_square_boards_match_the_published_sequences():
    answers = [Answer(Puzzle(Size(n, n), ORIGINAL), b"\1" * n * n) for n in range(1, 21)]
    assert [answer.count for answer in answers] == COUNTS
    assert [sum(answer.fewest()) for answer in answers] == FEWEST


def test_the_oracle_agrees_with_all_sixteen_appendix_runs():
    runs = [case for case in load_rubric(slow=True).cases.values() if case.solutions]
    assert len(runs) == 16
    for case in runs:
        assert list(oracle.solutions(case.sizes[0], ORIGINAL)) == case.boards


def test_solve_lists_counts_and_draws():
    assert grader("solve", 19, 19, "--count").stdout == "65536\n"
    assert (
        grader("solve", 2, 2, "--all").stdout == "****\n[[true,true],\n[true,true]]\nIn a board of 2x2: 1 solution.\n"
    )
    assert grader("solve", "3x3").stdout.startswith("# . #\n. # .\n# . #\n")
    assert "15 presses, the fewest possible" in grader("solve", 5, 5, "--fewest").stdout


def test_a_million_cells_are_solved():
    lines = grader("solve", 1000, 1000).stdout.split("\n")[:1000]
    rows = [0, *(int(line.replace(" ", "").replace("#", "1").replace(".", "0"), 2) for line in lines), 0]
    whole_row = (1 << 1000) - 1
    for above, row, below in zip(rows, rows[1:], rows[2:], strict=False):
        assert (above ^ below ^ row ^ row << 1 ^ row >> 1) & whole_row == whole_row
    assert len(rows) == 1002


def test_the_commercial_game_and_an_unsolvable_position():
    cross = ".#.\n###\n.#.\n"
    assert grader("solve", 3, 3, "--from", "-", "--to", "off", input=cross).stdout.startswith(". . .\n. # .\n. . .\n")
    run = grader("solve", 5, 5, "--from", "-", "--to", "off", input="1" + "0" * 24)
    assert run.returncode == 1 and "cannot be turned all off" in run.stdout


def test_explain_repeats_the_handouts_counts():
    run = grader("solve", 3, 2, "--explain", "-", input="[[true,false,true],\n[false,true,false]]")
    assert run.returncode == 1
    assert " 1  3  1\n[2] 1 [2]\n" in run.stdout and "(1,2), (3,2)" in run.stdout


@pytest.mark.parametrize(
    ("arguments", "word"),
    [("39 39 --all", "too many"), ("39 39 --fewest", "too many"), ("0 3", "WIDTH"), ("3 3 --all --count", "only one")],
)
def test_solve_refuses_at_once(arguments, word):
    assert_one_line_error(grader("solve", *arguments.split()), word)


@pytest.mark.parametrize(
    "data",
    [
        b"##.\n..#",
        b"\xef\xbb\xbf1 1 0\r\n\r\n0 0 1\r\n",
        "My board\n****\n[[True, true, FALSE],\n[false,false,true]]".encode("utf-16"),
        b"1;1;0\r0;0;1",
        b"TTFFFT",
        b"---\n##.\n..#\n---",
    ],
)
def test_boards_are_read_as_people_type_them(tmp_path, data):
    (tmp_path / "board").write_bytes(data)
    assert read_board(tmp_path / "board", SMALL) == [1, 1, 0, 0, 0, 1]


@pytest.mark.parametrize(
    ("text", "cause"), [("##.\n.2#", ":2: '.2#'"), ("##\n..\n#.", ":1: this row has 2"), ("", "0 rows")]
)
def test_a_bad_board_names_the_line(tmp_path, text, cause):
    (tmp_path / "board").write_text(text)
    with pytest.raises(UserError, match=cause):
        read_board(tmp_path / "board", SMALL)
