"""What is said of a bug's cause. The catalogue holds each bug to its method and its cost."""

import random
import shutil

import pytest
import yaml
from helpers import ASSIGNMENT, ROOT, WORDS, catalogue_entry, findings, load_rubric, part_one, record_of, reference

from grader.judge.load_cases import case_files
from grader.mark.catalogue_edits import Edit, edited
from grader.mark.marks import mark_cases

SHALLOW = dict(file="Solution.java", find="other.pressed[row].clone()", put="other.pressed[row]")


def first_part_of(name):
    return {path: text for path, text in catalogue_entry(name).items() if not path.startswith(("02", "03"))}


def marks(files, rubric):
    return {each.case.id: each.mark for each in mark_cases(record_of(files, rubric=rubric), None, rubric)}


def line_of(files, finding):
    return files[finding.place.file].split("\n")[finding.place.line - 1]


def test_shuffling_the_cases_changes_no_mark(tmp_path):
    folder = shutil.copytree(ROOT / "cases", tmp_path / "cases")
    draw = random.Random(1)
    for path in case_files(folder):
        content = yaml.load(path.read_text(), yaml.BaseLoader)
        draw.shuffle(content["cases"])
        path.unlink()
        (folder / f"{draw.random()}.yaml").write_text(yaml.dump(content))
    shuffled, shipped = load_rubric(folder), load_rubric()
    assert list(shuffled.cases) != list(shipped.cases)
    files = catalogue_entry("setNext crashes on thin boards")
    for edit in (SHALLOW, dict(file="LightsOut.java", find="if (value < 1) {", put="if (value < 0) {")):
        files = edited(files, Edit(**edit), ASSIGNMENT)
    assert marks(files, shuffled) == marks(files, shipped)


def test_what_a_finding_costs_is_what_mending_it_returns():
    repeats = dict(
        file="LightsOut.java", find="solutions.add(found);", put="solutions.add(found); solutions.add(found);"
    )
    both = findings(part_one("java", repeats, SHALLOW))
    copy_mended = findings(part_one("java", repeats))
    returned = sum(each.marks for each in both.values()) - sum(each.marks for each in copy_mended.values())
    assert both.keys() == {"solve", "copy"} and both["copy"].marks == pytest.approx(returned)


@pytest.mark.parametrize(
    ("name", "cause", "line", "words"),
    [
        ("isSuccessful reads one row past the end", "isSuccessful", "pressed[row + 1]", "IndexOutOfBounds"),
        ("the copy leaves out the position, in every part", "copy", "Solution(Solution other)", "does not hold"),
        ("dequeue uses get(0)", "dequeue", "dequeue()", "dequeue returned a, not b"),
        ("the position is a static field", "constructor", "static int filled", "shared by every Solution: filled"),
        ("the position belongs to the class (Python)", "constructor", "filled: int", "every Solution: filled"),
        ("every row is one list from the start (Python)", "constructor", "__init__", "rows of pressed are all one"),
        ("the queue holds a LinkedList", "ArrayListSolutionQueue", "SolutionQueue()", "in a LinkedList"),
        ("a method makes a huge array", "equals", "", "equals ran out of memory"),
        ("main accepts zero and negative sizes", "main", "= solve(width, height)", "NegativeArraySize"),
        ("a leftover input() stands at the top of solution.py (Python)", "compile", "input(", "EOFError"),
    ],
)
def test_a_finding_gives_its_line_and_says_what_is_wrong(name, cause, line, words):
    files = first_part_of(name)
    found = findings(files)
    assert list(found) == [cause]
    assert line in line_of(files, found[cause]) and words in WORDS.what_was_seen(found[cause].first.outcome)
    assert not any("never ends" in WORDS.what_was_seen(each.outcome) for each in found[cause].cases)


def test_sides_that_are_swapped_are_knock_on_in_the_later_parts_too():
    [finding] = findings(catalogue_entry("the constructor swaps the sides of its array"), rubric=load_rubric()).values()
    halved = {each.case.id for each in finding.knock_on if each.mark == each.out_of / 2}
    assert {"solve-2-rectangle", "scale-2-5x4", "solve-3-rectangle"} <= halved


def test_a_solve_that_returns_nothing_earns_nothing_in_any_part():
    earned = marks(catalogue_entry("solve returns no board at all"), load_rubric())
    assert {mark for id, mark in earned.items() if id.startswith(("solve-", "scale-"))} == {0}


def test_a_right_finish_does_not_pay_for_is_successful():
    record = record_of(catalogue_entry("isSuccessful skips the last row"))
    assert (
        WORDS.what_was_seen(record.outcomes["finish-fails"]) == "Not charged: it is right once isSuccessful is mended."
    )
    assert record.charges["solve-2-square"] == record.charges["solve-2-twice"]


def test_a_third_parameter_is_a_signature_fault_and_nothing_more():
    [finding] = findings(catalogue_entry("the constructor takes a third parameter")).values()
    assert [each.case.id for each in finding.cases] == ["signature-methods"]
    assert "Solution(int, int, int)" in WORDS.what_was_seen(finding.first.outcome)


def test_a_run_on_the_wrong_size_says_why_it_is_not_charged():
    outcome = record_of(first_part_of("main ignores its arguments"), rubric=load_rubric()).outcomes["run-b-4x4"]
    assert outcome.passed and WORDS.what_was_seen(outcome).startswith("Not charged: the program solved 3x3")


def test_a_main_that_misreads_only_large_sizes_is_charged():
    capped = dict(file="LightsOut.java", find="if (value < 1) {", put="if (value < 1 || value > 3) {")
    assert [each.case.id for each in findings(part_one("java", capped), rubric=load_rubric())["main"].cases] == [
        "run-b-4x4"
    ]


def test_a_copy_that_is_wrong_from_the_start_is_not_called_shallow():
    [finding] = findings(first_part_of("the copy is wrong on boards that are not square")).values()
    assert not any("deep" in each.case.id for each in finding.cases)


def test_main_is_not_blamed_where_solve_does_all_the_printing():
    printing = 'for (Solution each : solutions) System.out.println("****\\n" + each);'
    printing += 'System.out.println("In a board of " + width + "x" + height + ": " + solutions.size());'
    edits = [
        dict(file="LightsOut.java", find="        return solutions;", put=f"{printing} return solutions;"),
        dict(file="LightsOut.java", find="= solve(width, height);", put="= solve(width, height); if (true) return;"),
    ]
    stops = dict(file="LightsOut.java", find="!partial.isEmpty()", put="!partial.isEmpty() && solutions.isEmpty()")
    assert list(findings(part_one("java", *edits, stops))) == ["solve"]
    assert list(findings(part_one("java", *edits, SHALLOW))) == ["copy"]


def test_solve_is_not_blamed_where_it_goes_round_the_stand_ins():
    own_move = "void put(boolean v) { pressed[filled / width][filled++ % width] = v; } public boolean isReady() {"
    edits = [
        dict(file="Solution.java", find="public boolean isReady() {", put=own_move),
        dict(file="LightsOut.java", find="longer.setNext(value)", put="longer.put(value)"),
        dict(file="Solution.java", find="row = height - 1; row >= 0", put="row = height - 2; row >= 0"),
    ]
    assert list(findings(reference("java", *edits))) == ["isSuccessful"]
