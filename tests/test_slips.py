"""The classic slips are found where they are, and not in right code. Nothing here runs a submission."""

import pytest
from helpers import ASSIGNMENT, REFERENCE, ROOT, WORDS

from grader.languages import LANGUAGES
from grader.mark.catalogue import read_files
from grader.report.plain_words import in_plain_words

pytestmark = pytest.mark.quick

JAVA = """class Solution {
    int width; Integer count; boolean[][] cells; static int shared; String text;
    boolean isReady() { return true; }
    %s
}"""
PYTHON = """class Solution:
    def isReady(self): return self.cells[0][0] and self.width
    def fill(self): self.cells[0][0] = self.width = 1
    %s
"""


def found_in(language, line):
    frame, name = (JAVA, "Solution.java") if language == "java" else (PYTHON, "solution.py")
    return [(slip.line.number, slip.message.id) for slip in LANGUAGES[language].slips({name: frame % line}, ASSIGNMENT)]


@pytest.mark.parametrize(
    ("language", "line", "slip"),
    [
        ("java", "Solution(int width) { width = width; }", "parameter-set"),
        ("java", "Solution(int width) { width = this.width; }", "parameter-set"),
        ("java", "Solution(int w) { this.width = width; }", "set-to-itself"),
        ("java", "Solution(int w) { boolean[][] cells = new boolean[w][w]; cells[0][0] = true; }", "local-hides-field"),
        ("java", "void setNext(boolean b) { int width = this.width + 1; }", "local-hides-field"),
        ("java", "boolean same(Solution o) { return cells == o.cells; }", "arrays-compared"),
        ("java", "boolean same(Solution o) { return this.cells[0].equals(o.cells[0]); }", "arrays-compared"),
        ("java", "boolean same(Solution o) { if (cells == o.cells) return true; return false; }", "arrays-compared"),
        ("java", "boolean same(Solution o) { return java.util.Arrays.equals(cells, o.cells); }", "rows-compared"),
        ("java", "boolean same(Solution o) { return toString() == o.toString(); }", "objects-compared"),
        ("java", "boolean same(Solution o) { return count != o.count; }", "boxed"),
        ("java", "Solution(Solution o) { cells = o.cells.clone(); }", "outer-copy"),
        ("java", "Solution(Solution o) { System.arraycopy(o.cells, 0, cells, 0, 2); }", "outer-copy"),
        ("java", "Solution(Solution o) { cells[0] = o.cells[0]; }", "array-shared"),
        ("java", "boolean done(Solution o) { return o.isReady; }", "not-called"),
        ("java", 'public String toString() { System.out.print(cells[0][0]); return ""; }', "prints"),
        ("java", "void step() { width = width++; }", "increment-lost"),
        ("java", "void step() { if (width > 1); { width = 0; } }", "stray-semicolon"),
        ("java", "void step(boolean b) { if (b = true) { width = 0; } }", "assigns-in-test"),
        ("python", "def __init__(self, width): width = width", "parameter-set"),
        ("python", "def __init__(self, w): self.cells = [[False] * w] * w", "repeated-row"),
        ("python", "def __init__(self, w): row = [0] * w; self.cells = w * [row]", "repeated-row"),
        ("python", "def copy(self, o): self.cells = o.cells.copy()", "outer-copy"),
        ("python", "def copy(self, o): self.cells = o.cells[:]", "outer-copy"),
        ("python", "def copy(self, o): self.cells = o.cells", "array-shared"),
        ("python", "def same(self, o): return self.cells is o.cells", "objects-compared"),
        ("python", "def done(self): return not self.isReady", "not-called-python"),
        ("python", "def isEmpty(): return True", "no-self-parameter"),
        ("python", "def setNext(value): self.width = value", "no-self-parameter"),
        ("python", "def step(self): width = self.width + 1", "no-self"),
        ("python", "def step(self): return width", "no-self"),
        ("python", "def step(self): Solution.count = 1", "class-variable"),
        ("python", "def __str__(self): print(self.cells)", "prints"),
        ("python", "def __init__(self, cells=[]): self.cells = cells", "list-as-default"),
    ],
)
def test_a_slip_is_found_on_its_line(language, line, slip):
    assert found_in(language, line) == [(4, f"slip-{slip}")]


def test_a_static_field_that_changes_is_found_where_it_is_declared():
    assert found_in("java", "void step() { shared++; }") == [(2, "slip-static")]


@pytest.mark.parametrize(
    ("language", "line"),
    [
        ("java", "Solution(int width) { this.width = width; }"),
        ("java", "Solution(Solution o) { int width = o.width; this.width = width; }"),
        ("java", "void draw() { for (int width = 0; width < 3; width++) { int text = width; width += text; } }"),
        ("java", "boolean same(Solution o) { return cells[0][0] == o.cells[0][0] && cells != null && count == 3; }"),
        ("java", "boolean same(Solution o) { if (cells == o.cells) return true; for (;;) { } }"),
        ("java", "Solution(Solution o) { cells = o.cells.clone(); cells[0] = o.cells[0].clone(); }"),
        ("java", 'public String toString() { System.out.print("debug"); return text; }'),
        ("java", "boolean done(boolean isReady) { return isReady && isReady() && shared > 0; }"),
        ("python", "def __init__(self, w): self.cells = [[False] * w for _ in range(w)]; self.row = [0] * w"),
        ("python", "def copy(self, o): self.cells = o.cells[:]; self.cells[0] = o.cells[0][:]"),
        ("python", "def done(self): ask = self.isReady; return ask() and sorted([], key=self.isReady)"),
        ("python", "def area(self): width = self.width; return width * width"),
        ("python", "def __str__(self): print(1); return str(self.cells)"),
        ("python", "def same(self, o): return self is o or self.cells is None"),
    ],
)
def test_what_only_looks_like_a_slip_is_left_alone(language, line):
    assert found_in(language, line) == []


def test_no_right_answer_has_a_slip():
    folders = [*REFERENCE.glob("java/0?"), *REFERENCE.glob("python/0?"), *REFERENCE.glob("variants/*/0?")]
    folders += (ROOT / "submissions/a2_300000101_300000102").glob("0?")
    assert len(folders) > 10
    for folder in folders:
        files = read_files(folder, ASSIGNMENT)
        language = "java" if "Solution.java" in files else "python"
        assert LANGUAGES[language].slips(files, ASSIGNMENT) == [], folder


@pytest.mark.parametrize(
    ("error", "words"),
    [
        (
            "ArrayIndexOutOfBoundsException: Index -1 out of bounds for length 3",
            "position -1 of something whose length is 3",
        ),
        ("IndexOutOfBoundsException: Index 0 out of bounds for length 0", "empty"),
        ("ClassCastException: class java.lang.String cannot be cast to class Solution (...)", "as a Solution"),
        ("AttributeError: 'NoneType' object has no attribute 'width'", "None"),
        ("AttributeError: 'Solution' object has no attribute 'wdith'", "nothing named wdith"),
        ("TypeError: list indices must be integers or slices, not float", "/ always gives a float"),
        ("error: cannot find symbol\n  symbol:   variable Cells", "nothing named Cells"),
    ],
)
def test_an_error_is_put_into_plain_words(error, words):
    [meaning] = in_plain_words(error)
    assert words in WORDS.of(meaning)


def test_an_error_of_the_teams_own_gets_no_guess():
    assert in_plain_words("IllegalStateException: full") == []
