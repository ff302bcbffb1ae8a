"""A slip of the pen costs `compile` and nothing else, and code that is merely wrong is never improved."""

import ast

import laws
import pytest
from helpers import findings, marked, part_one, reference, visible

from grader.languages.line_edits import respelling
from grader.languages.python.typos import typos as python_typos
from grader.languages.readings import MOST_TYPOS
from grader.report.team_page import team_page


def edit(file, find, put):
    return dict(file=file, find=find, put=put)


NO_SEMICOLON = edit("Solution.java", "filled++;", "filled++")
AFTER_SOLVE = "        return solutions;\n    }"
SLIPS = {
    "no semicolon": ("java", NO_SEMICOLON),
    "no bracket in a header": ("java", edit("Solution.java", "equals(Object other) {", "equals(Object other {")),
    "a brace too many": ("java", edit("LightsOut.java", AFTER_SOLVE, f"{AFTER_SOLVE}\n    }}")),
    "a capital in a name": ("java", edit("Solution.java", "filled++;", "Filled++;")),
    "no new": ("java", edit("LightsOut.java", "new ArrayListSolutionQueue(", "ArrayListSolutionQueue(")),
    "no return": ("java", edit("Solution.java", "return filled == width", "filled == width")),
    "no return type": ("java", edit("Solution.java", "boolean isLit(", "isLit(")),
    "no plus": ("java", edit("LightsOut.java", '+ " ms"', '" ms"')),
    "half a comment mark": ("java", edit("Solution.java", "filled++;", "filled++;\n/ on to the next")),
    "a comment left open": ("java", edit("Solution.java", "filled++;", "/* on to the next *\nfilled++;")),
    "a comment as in Java": ("python", edit("solution.py", "    def isReady(", "    // is it full\n    def isReady(")),
    "no colon": ("python", edit("solution.py", "def isReady(self) -> bool:", "def isReady(self) -> bool")),
    "a space too many": ("python", edit("solution.py", "    def isReady(", "     def isReady(")),
}


@pytest.mark.parametrize(("base", "slip"), SLIPS.values(), ids=SLIPS)
def test_a_slip_in_every_part_costs_two_marks(base, slip):
    team = marked(reference(base, slip))
    assert team.mark == 108 and not team.withheld
    assert {each.case.topic for each in team.cases if each.lost} == {"compile"}


def test_seeded_slips_in_right_work_cost_compile_alone():
    broken = laws.typos(count=10, seed=1, workers=1)
    assert len(broken) <= 1 and not any(line.startswith("GAINS") for line in broken)


def test_seeded_slips_in_faulty_work_add_only_that_cost():
    assert laws.typos_in_faults(count=4, seed=1, workers=1) == []


def test_the_card_shows_the_line_as_typed_and_as_read():
    page = visible(team_page(marked(part_one("java", NO_SEMICOLON)), "en"))
    assert "You typed filled++ We read filled++;" in page


def test_a_bug_on_the_line_of_a_slip_is_still_charged():
    both = edit("Solution.java", "return filled == width * height;", "return filled == width * width")
    assert findings(part_one("java", both)).keys() == {"compile", "isReady"}


def test_a_missing_expression_is_never_invented():
    unfinished = edit("Solution.java", "Solution that = (Solution) other;", "Solution that = ;")
    assert "equals" in findings(part_one("java", unfinished))


@pytest.mark.quick
@pytest.mark.parametrize("body", ["# TODO", "nonlocal hits", "return await x", "break", "x =", "if self.filled:"])
def test_a_half_written_method_is_never_moved_out_of_its_class(body):
    text = reference("python")["03/solution.py"]
    lines = text.split("\n")
    methods = [node for node in ast.walk(ast.parse(text)) if isinstance(node, ast.FunctionDef)]
    assert len(methods) > 5
    for method in methods:
        broken = "\n".join([*lines[: method.lineno], " " * 8 + body, *lines[method.end_lineno :]])
        assert python_typos({"solution.py": broken}, ["solution.py"], [broken]) == []


def test_a_misspelt_name_in_code_that_compiles_is_a_bug():
    misspelt = edit("solution.py", "def isReady(self) -> bool:", "def isReady(slef) -> bool:")
    assert "compile" not in findings(part_one("python", misspelt))


@pytest.mark.parametrize(("slips", "causes"), [(MOST_TYPOS, {"compile"}), (MOST_TYPOS + 1, {"compile", "equals"})])
def test_slips_are_mended_up_to_the_stated_number(slips, causes):
    lines = "".join(f"int spare{number} = {number}\n" for number in range(slips))
    start = "Solution that = (Solution) other;"
    found = findings(part_one("java", edit("Solution.java", start, lines + start)))
    assert found.keys() | {"compile"} == causes


@pytest.mark.quick
@pytest.mark.parametrize(
    ("typed", "word", "is_a_slip"),
    [
        ("retrun", "return", True),
        ("Filled", "filled", True),
        ("heigth", "height", True),
        ("i", "j", False),
        ("row1", "row2", False),
        ("width", "height", False),
    ],
)
def test_a_slip_is_a_letter_or_two_from_its_word(typed, word, is_a_slip):
    assert (respelling(typed, word) is not None) == is_a_slip
