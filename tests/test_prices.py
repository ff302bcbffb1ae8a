"""A second bug never helps, each bug is charged to its own method, and a card promises only what mending returns."""

import laws
import pytest
from helpers import findings, marked, part_one, reference, visible, with_cheaper_boards

from grader.report.team_page import team_page


def java(file, find, put):
    return dict(file=f"{file}.java", find=find, put=put)


def causes(team):
    return {each.cause: each for each in team.findings if not each.cause.startswith("part-")}


def test_seeded_pairs_of_faults_obey_the_law():
    assert laws.pairs(count=5, seed=1, workers=1) == []


def test_faults_that_act_on_each_other_obey_the_law():
    names = [
        ("isSuccessful skips the last light", "the separator has ten stars"),
        ("equals is always true", "the queue drops a board that it already holds"),
        ("isSuccessful works only after isReady", "the copy is shallow"),
        ("toString throws on an unfinished board", "dequeue moves an index on, and isEmpty does not look at it"),
        ("toString throws on oblong boards", "setNext stores the opposite value"),
        (
            "enqueue clears a cell of an unfinished 2x2 board that it is given",
            "toString clears a cell of an unfinished board",
        ),
        ("toString shows false as a blank", "main prints the first board again at the end"),
        ("equals is false for identical oblong boards", "setNext stores only true"),
        ("toString uses other brackets", "main draws an all-true board in words of its own"),
    ]
    faults = {entry.name: entry for entry in laws.faults()}
    assert laws.these_pairs([(faults[first], faults[second]) for first, second in names], workers=1) == []


def test_a_late_pruner_does_not_excuse_a_solve_that_disobeys_it():
    either = "if (current.stillPossible(true) || current.stillPossible(false)) {"
    both_moves = [java("02/LightsOut", f"if (current.stillPossible({move})) {{", either) for move in ("true", "false")]
    at_row_ends = """
        if (filled < width || filled % width != width - 1) return true;
        Solution next = new Solution(this);
        next.setNext(nextValue);
        for (int column = 0; column < width; column++) {
            if (!next.isLit(filled / width - 1, column)) return false;
        }
        return true;"""
    late = dict(file="02/Solution.java", method="stillPossible", put=at_row_ends)
    one_bug, two_bugs = marked(reference("java", *both_moves)), marked(reference("java", *both_moves, late))
    assert two_bugs.mark <= one_bug.mark <= 103


def test_solve_pays_for_calling_finish_too_early():
    early = java("03/LightsOut", "current.stillPossible(true) && current.stillPossible(false)", "made++ < width")
    counter = java("03/LightsOut", "long start = System.currentTimeMillis();", "long start = 0; int made = 0;")
    assert list(findings(reference("java", early, counter), rubric=with_cheaper_boards())) == ["solve"]


def test_mending_a_finish_that_solve_ignores_does_not_lower_the_mark():
    on_a_copy = """
        Solution copy = new Solution(this);
        while (!copy.isReady()) copy.setNext(copy.stillPossible(true));
        return copy.isSuccessful();"""
    bug = dict(file="03/Solution.java", method="finish", put=on_a_copy)
    one_move = (
        "} else { new Solution(current).finish(); partial.enqueue(extended(current, current.stillPossible(true)));"
    )
    ignores_it = java(
        "03/LightsOut", "} else if (current.finish()) {\n                keep(current, solutions, start);", one_move
    )
    directly = java(
        "03/LightsOut",
        "new Solution(current).finish();",
        "current.finish(); if (current.isReady()) { partial.enqueue(current); continue; }",
    )
    for edits in ([ignores_it], [ignores_it, directly]):
        assert marked(reference("java", *edits, bug)).mark <= marked(reference("java", *edits)).mark


def test_making_the_forced_moves_never_earns_less_of_the_bonus_than_ignoring_them():
    ignores_finish = dict(file="02/LightsOut.java", copy_to="03/")
    never_prunes = dict(file="03/Solution.java", method="stillPossible", put="return true;")
    for bugs in ([], [never_prunes], [java("03/Solution", "return isSuccessful();", "return true;")]):
        assert marked(reference("java", *bugs)).mark >= marked(reference("java", ignores_finish, *bugs)).mark


def test_a_bug_that_hides_another_promises_nothing_and_says_what_could_not_be_judged():
    last_cell = java(
        "Solution",
        "pressed[filled / width][filled % width] = nextValue;",
        "if (filled < width * height - 1) pressed[filled / width][filled % width] = nextValue;",
    )
    empty_rows = java("Solution", "other.pressed[row].clone()", "new boolean[width]")
    team = marked(part_one("java", last_cell, empty_rows))
    finding = causes(team)["setNext"]
    assert finding.returns is None and finding.not_judged > 0
    assert {"not-judged", "unproven"} & {flag.kind for flag in team.flags}
    page = visible(team_page(team, "en"))
    assert "could not be judged" in page and "Mending it returns" not in page


def test_the_figure_given_for_mending_is_what_returns():
    second = java("ArrayListSolutionQueue", "queue.remove(0)", "queue.remove(queue.size() > 1 ? 1 : 0)")
    only_true = java("LightsOut", "partial.enqueue(extended(current, false));", "")
    alone = marked(part_one("java", second))
    assert causes(alone)["dequeue"].returns == pytest.approx(70 - alone.mark)
    both = marked(part_one("java", second, only_true))
    returned = {"solve": alone.mark - both.mark, "dequeue": marked(part_one("java", only_true)).mark - both.mark}
    assert causes(both).keys() == returned.keys()
    for cause, finding in causes(both).items():
        assert finding.returns in (None, pytest.approx(returned[cause]))


LOST_PLACES = {
    "it drops a move": ("column >= Math.max(width, height)", "row == height"),
    "it stays in the last row": ("column == width && (row < height - 1 || width == height)", "row == height"),
    "it sets a flag": ("column == width", "isFull"),
}


@pytest.mark.parametrize(("row_is_over", "is_full"), LOST_PLACES.values(), ids=LOST_PLACES)
def test_a_set_next_that_loses_its_place_on_some_boards_is_the_only_cause(row_is_over, is_full):
    cursor = f"""
        if ({is_full}) {{ System.out.println("The board is already full."); return; }}
        if (column < width) pressed[row][column] = nextValue;
        column++;
        filled++;
        if ({row_is_over}) {{ column = 0; row++; }}
        isFull = row == width;"""
    copied = "filled = other.filled; this.row = other.row; column = other.column; isFull = other.isFull;"
    edits = [
        dict(file="Solution.java", method="setNext", put=cursor),
        dict(file="Solution.java", method="isReady", put=f"return {is_full};"),
        java("Solution", "if (filled < width * height) {", f"if (!({is_full})) {{"),
        java("Solution", "private int filled;", "private int filled, row, column; private boolean isFull;"),
        java("Solution", "filled = other.filled;", copied),
    ]
    assert list(findings(part_one("java", *edits))) == ["setNext"]


def test_the_same_wrong_test_in_two_methods_is_not_put_down_to_set_next():
    edits = [
        dict(file="Solution.java", method="isReady", put="return filled == width * width;"),
        java("Solution", "if (filled < width * height) {", "if (filled != width * width) {"),
    ]
    assert findings(part_one("java", *edits)).keys() == {"isReady", "isSuccessful"}


@pytest.mark.parametrize("shape", ["[width][width]", "[height][height]", "[width][height]"])
def test_a_second_array_of_the_wrong_shape_is_the_constructors_fault(shape):
    edits = [
        java("Solution", "private int filled;", "private int filled; private boolean[][] isSet;"),
        java("Solution", "filled = 0;", f"filled = 0; isSet = new boolean{shape};"),
        java("Solution", "filled = other.filled;", "filled = other.filled; isSet = new boolean[height][width];"),
        java("Solution", "filled++;", "isSet[filled / width][filled % width] = true; filled++;"),
    ]
    assert list(findings(part_one("java", *edits))) == ["constructor"]


def test_ignoring_the_arguments_has_one_price_and_costs_more_than_not_checking_them():
    def cost(*edits):
        return findings(part_one("java", *edits), rubric=with_cheaper_boards())["main"].marks

    fixed = {
        cost(java("LightsOut", "if (args.length == 2) {", f"{size} if (false) {{"))
        for size in ("", "width = height = 4;", "height = 2;")
    }
    unchecked = cost(dict(file="LightsOut.java", method="size", put="return Integer.parseInt(argument);"))
    assert fixed == {2.25} and unchecked < 2.25


def test_a_readme_inside_a_part_is_read_and_only_the_layout_is_charged():
    moved = [dict(file="README.txt", copy_to="01/")]
    files = part_one("java", *moved)
    del files["README.txt"]
    assert list(findings(files)) == ["part-folders"]


@pytest.mark.parametrize(
    "names",
    [
        ("stillPossible is unsound only on wide boards", "part 2's solve keeps every full board"),
        ("toString throws on oblong boards", "main draws an all-true board in words of its own"),
        ("isEmpty is true while one board is left", "main draws the boards itself, in other symbols"),
    ],
)
def test_one_bug_does_not_hide_another(names):
    pair = [entry for entry in laws.faults() if entry.name in names]
    found = findings(laws.files_of(*pair), rubric=with_cheaper_boards())
    assert len(found) == 2 and found.keys() == pair[0].findings.keys() | pair[1].findings.keys()


IGNORES_THE_LEFT = java("Solution", "presses(row, column - 1) + ", "")


def test_a_bug_in_a_helper_is_charged_once_and_promises_no_return():
    through_the_helper = "while (filled < width * height) setNext(!isLit(filled / width - 1, filled % width));"
    finish = dict(file="Solution.java", method="finish", put=f"{through_the_helper} return isSuccessful();")
    found = causes(marked(reference("java", IGNORES_THE_LEFT, finish)))
    assert list(found) == ["isSuccessful"] and found["isSuccessful"].returns is None


def test_a_wrong_rule_in_is_successful_does_not_excuse_another_bug_in_still_possible():
    inverted = java("Solution", "litAbove != nextValue", "litAbove == nextValue")
    assert set(causes(marked(reference("java", IGNORES_THE_LEFT, inverted)))) == {"isSuccessful", "stillPossible"}
