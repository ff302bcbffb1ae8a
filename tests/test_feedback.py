"""What a card says follows from what was seen. Each test here grades real code."""

from dataclasses import replace
from functools import cache

import pytest
from helpers import (
    ASSIGNMENT,
    WORDS,
    grader,
    load_rubric,
    marked_work,
    part_one,
    record_of,
    reference,
    results,
    small_boards,
    visible,
    write,
)

from grader.mark.catalogue import as_submission
from grader.report.story import story_of
from grader.report.team_page import team_page
from grader.report.terminal import Writer, as_text
from grader.rulings.ruling import Ruling
from grader.words.wording import worded

OUTER_ONLY = "width = other.width; height = other.height; filled = other.filled; pressed = other.pressed.clone();"
SHALLOW = dict(file="Solution.java", method="Solution(Solution", put=OUTER_ONLY)


def topics(*names):
    """Only these topics' cases of part 1, to save time."""
    rubric = small_boards()
    kept = {id: case for id, case in rubric.cases.items() if case.topic in names and rubric.part_of[id] == 1}
    return replace(rubric, cases=kept)


def graded(files, rubric):
    return marked_work(as_submission(files, ASSIGNMENT), record_of(files, rubric=rubric), rubric)


def told(marked, shown=None):
    return " ".join(as_text(Writer(WORDS).story(story_of(marked, shown))).split())


def java(find, put, file="Solution.java"):
    return part_one("java", dict(file=file, find=find, put=put))


def python(find, put, file="solution.py"):
    return part_one("python", dict(file=file, find=find, put=put))


@pytest.mark.parametrize(
    ("files", "about", "said", "not_said"),
    [
        (
            python("import sys", "import sys, numpy", "lights_out.py"),
            ["compile", "solve"],
            ["no module named numpy", "> 3 import sys, numpy"],
            ["Hint"],
        ),
        (
            python("partial.isEmpty()", "partial.isEmpty", "lights_out.py"),
            ["solve"],
            ["Without (), isEmpty is not called"],
            ["its own copy"],
        ),
        (
            java("remove(0)", "get(0)", "Array*.java"),
            ["queue", "solve"],
            ["dequeue gives a wrong answer", "in place of dequeue, your solve is right"],
            ["its own copy"],
        ),
        (
            python("isEmpty(self)", "isEmpty()", "array*.py"),
            ["queue"],
            ["isEmpty has no parameter self", "the object counts as the first"],
            ["dequeue must", "has come out"],
        ),
        (
            java("width != that.width", "width == that.width"),
            ["equals"],
            ["equals gives a wrong answer"],
            ["Hint", "row or"],
        ),
        (
            java("width != that.width", "!isReady() || width != that.width"),
            ["equals"],
            ["on unfinished boards", "right on every full board"],
            ["arrays"],
        ),
        (
            java("private int filled;", "private Integer filled;"),
            ["equals"],
            ["Integer is an object", "on larger boards"],
            ["width or in height"],
        ),
        (
            java("private int width;\n    private int height;", "private static int width, height;"),
            ["set-next", "equals"],
            ["width is static", "height is static"],
            ["width or in height", "equals gives"],
        ),
        (
            java("height != that.height", "height != that.height || width != that.height"),
            ["equals"],
            ["not square", "right on the square boards that we tried, 2x2, 3x3 and 4x4"],
            [],
        ),
        (
            java("if (filled < width * height) {", "if (filled < 0) {"),
            ["is-successful"],
            ["right on every full board"],
            ["square"],
        ),
        (
            java(
                "public boolean isSuccessful() {",
                "int asked; public boolean isSuccessful() { if (isReady() && asked++ > 0) return false;",
            ),
            ["is-successful"],
            ["the second time", "the first call leaves something changed"],
            [],
        ),
        (
            java("if (value < 1) {", "if (value == 0) {", "LightsOut.java"),
            ["main"],
            ["01/LightsOut.java:62", "came from inside solve", "One right output", "In a board of 3x3: 1 solution."],
            ["Solution.java"],
        ),
        (
            java("if (!isLit(row, column)) {", "if (!isLit(row, column) && ) { {"),
            ["compile", "is-successful"],
            ["Line 44: The braces of this method do not pair up"],
            ["equals"],
        ),
        (
            python("self.filled += 1", "filled = self.filled + 1"),
            ["set-next", "is-successful"],
            ["Without self. in front, filled is a plain variable"],
            ["isReady gives", "isSuccessful gives"],
        ),
        (
            part_one(
                "java",
                dict(file="Solution.java", find="cell < filled", put="cell < filled - 1"),
                dict(file="Solution.java", find="private int filled;", put="private int filled; static int made;"),
                dict(file="Solution.java", find="filled = 0;", put="filled = 0; made++;"),
            ),
            ["equals"],
            ["equals gives a wrong answer"],
            ["is static"],
        ),
    ],
    ids=lambda value: value[0] if isinstance(value, list) and value else "",
)
def test_a_hint_follows_the_evidence(files, about, said, not_said):
    story = told(graded(files, topics(*about)))
    assert [words for words in said if words not in story] == [], story
    assert [words for words in not_said if words in story] == [], story


def test_a_wrong_answer_on_a_large_board_gets_no_hint_to_prune():
    edit = dict(file="02/LightsOut.java", find="return solutions;", put="return width > 6 ? null : solutions;")
    rubric = load_rubric()
    rubric = replace(rubric, cases={id: rubric.cases[id] for id in ("solve-2-square", "scale-2-5x5", "scale-2-7x7")})
    story = told(graded(reference("java", edit), rubric))
    assert "7x7 has 1 solution, and solve returned no list" in story and "prune" not in story


def test_a_script_that_fails_on_its_second_object_draws_that_one():
    rubric = replace(small_boards(), cases={"successful-examples": small_boards().cases["successful-examples"]})
    files = java("if (!isLit(row, column)) {", "if (!isLit(row, column) && !pressed[0][2]) {")
    assert record_of(files, rubric=rubric).outcomes["successful-examples"].grids[0].cells == "TFTFTF"


@cache
def shallow():
    files = reference("java", SHALLOW, dict(file="03/*", remove=True))
    return as_submission(files, ASSIGNMENT), record_of(files)


def ruled(*rulings):
    return marked_work(*shallow(), small_boards(), [Ruling(team="team", reason="Why", **each) for each in rulings])


def test_part_2_alone_still_shows_the_copy_that_spoils_it():
    marked = ruled()
    shown = {each.case.id for each in marked.cases if each.part == 2}
    [card] = story_of(marked, shown).cards
    assert card.marks == marked.total(2)[1] - marked.total(2)[0]
    story = told(marked, shown)
    assert "The copy constructor" in story and "clone() copies only the outer level" in story
    assert "not in what you asked to see" in story and "Part 1" not in story


def test_a_part_that_is_not_attempted_is_a_finding_with_its_reason():
    page = visible(team_page(ruled(), "en"))
    assert "Part 3 was not attempted" in page and "There is no folder 03/" in page


def test_a_ruling_changes_a_cards_figure_and_nothing_else():
    before, after = (story_of(ruled(*each)).cards for each in ([], [dict(case="copy-deep-original", mark=1.5)]))
    assert [card.headline for card in before] == [card.headline for card in after]
    assert [round(old.marks - new.marks, 2) for old, new in zip(before, after, strict=True)] == [1.5, 0]


@pytest.mark.parametrize(
    "rulings",
    [
        [dict(deduct_percent=33)],
        [dict(deduct_marks=500)],
        [dict(mark=100), dict(deduct_percent=7)],
        [dict(case="readme", mark=0.33), dict(case="copy-deep-copy", mark=0.01)],
    ],
)
def test_the_figures_add_up_after_rulings_and_deductions_are_in_marks(rulings):
    marked = ruled(*rulings)
    story = story_of(marked)
    assert story.out_of - sum(each.marks for each in (*story.cards, *story.deductions)) == pytest.approx(marked.mark)
    for ruling in filter(lambda ruling: "%" in ruling, map(worded, story.rulings)):
        assert ruling.startswith(f"The mark is lowered by {round(marked.deductions[-1].marks, 2):g} (")


def test_words_for_the_staff_stay_out_of_the_reports(tmp_path, cases):
    write(tmp_path, {"class/work.rar": b"Rar!"})
    write(tmp_path / "class/mine", part_one("python"))
    grader("grade", "class", "--out", "out", "--cases", cases, cwd=tmp_path)
    assert any(flag.startswith("name:") for flag in results(tmp_path / "out")["mine"]["flags"])
    assert "is not named" not in (tmp_path / "out/reports/mine.html").read_text()
    [rar] = [each for each in results(tmp_path / "out").values() if each["mark"] is None]
    report = visible((tmp_path / "out" / rar["report"]).read_text())
    assert "by hand" in rar["flags"][0] and "RAR" in report and "by hand" not in report
