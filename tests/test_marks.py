"""The catalogue is the main test of the marks. These cover what it cannot say."""

import re
import subprocess
import sys

import pytest
from helpers import (
    ASSIGNMENT,
    REFERENCE,
    WORDS,
    assert_one_line_error,
    findings,
    grader,
    load_rubric,
    lost,
    outcomes,
    part_one,
    reference,
    write,
)

from grader.lightsout.case import sizes_of
from grader.lightsout.rule import ORIGINAL
from grader.mark.catalogue import read_catalogue


def test_the_catalogue_is_broad():
    entries = read_catalogue(REFERENCE, ASSIGNMENT)
    right = [work.language for variant, work in entries if variant.is_right]
    assert len(entries) - len(right) >= 50 and len(right) >= 15 and right.count("python") >= 10


def test_verify_notices_a_changed_cost_and_pin_records_it(tmp_path):
    write(tmp_path / "java", reference("java"))
    entry = """format: 1
entries:
  - name: silent
    # A comment.
    edits: [{file: Solution.java, find: 'System.out.println("The board is already full.");'}]
    findings: {setNext: 9}
"""
    path = write(tmp_path, {"catalogue/all.yaml": entry}) / "catalogue/all.yaml"
    before = path.read_text()
    run = grader("verify", "--reference", tmp_path, "--only", "silent")
    assert run.returncode == 1 and "setNext costs 1.5, not 9" in run.stdout
    assert grader("verify", "--reference", tmp_path, "--only", "silent", "--pin").returncode == 0
    assert path.read_text() == before.replace("setNext: 9", "setNext: 1.5")


def test_verify_finds_missed_bugs_unfair_deductions_idle_cases_wrong_totals_and_tight_limits(tmp_path, cases):
    busy = "import time\nwhile time.process_time() < 0.6: pass\nclass Solution:"
    write(tmp_path / "python", part_one("python", dict(file="solution.py", find="class Solution:", put=busy)))
    catalogue = """
        format: 1
        entries:
          - {name: no bug, base: python, must: [copy]}
          - {name: elsewhere, base: python, findings: {copy: 1}, edits: [{file: sol*, method: __eq__, put: pass}]}
          - {name: no message, base: python, edits: [{file: solution.py, find: 'print(', put: 'str('}]}
    """
    write(tmp_path, {"catalogue/all.yaml": catalogue})
    run = grader("verify", "--reference", tmp_path, "--cases", cases)
    assert run.returncode == 1
    for complaint in (
        "no bug: missed",
        "elsewhere: missed: nothing was traced to copy",
        "elsewhere: unfair: equals-same was traced to equals",
        "no message: unfair: overflow-message",
        "ever fails copy-full",
        "worth 45",
        "Warning",
    ):
        assert complaint in run.stdout


def sizes(case, seed):
    return sizes_of(load_rubric().cases[case], ORIGINAL, "java", seed)


def test_the_seed_redraws_only_the_unlisted_sizes():
    draws = [sizes("solve-1-unseen", seed) for seed in range(10)]
    assert draws[7] == sizes("solve-1-unseen", 7)
    assert len(set(map(tuple, draws))) > 3
    assert all((4, 2) in draw and max(size.cells for size in draw) <= 12 for draw in draws)


def test_answers_hard_coded_for_the_self_check_fail_under_another_seed(cases):
    known = [tuple(size) for size in sizes("ready-rectangle", 0)]
    body = f"return (self.width, self.height) in {known} and self.filled == self.width * self.height"
    files = part_one("python", dict(file="solution.py", method="isReady", put=body))
    assert outcomes(files, rubric=load_rubric(cases), seed=0)["ready-rectangle"].verdict == "passed"
    assert outcomes(files, rubric=load_rubric(cases), seed=1)["ready-rectangle"].verdict == "failed"


def test_a_failure_on_a_large_board_is_shrunk():
    bug = dict(
        file="solution.py",
        find="if not self._isLit(row, column):",
        put="if column < 3 and not self._isLit(row, column):",
    )
    outcome = outcomes(part_one("python", bug))["successful-rejects"]
    assert outcome.code.startswith("a = Solution(4, 2)")


@pytest.mark.parametrize("language", ["java", "python"])
def test_the_code_in_a_report_can_be_pasted_and_run(tmp_path, language, cases):
    bug = {
        "java": dict(file="Solution.java", find="other.pressed[row].clone()", put="other.pressed[row]"),
        "python": dict(file="solution.py", find="list(row) for", put="row for"),
    }
    files = part_one(language, bug[language])
    code = WORDS.code_of(outcomes(files, rubric=load_rubric(cases))["copy-deep-original"])
    folder = write(tmp_path, files) / "01"
    if language == "java":
        (folder / "T.java").write_text(f"class T {{ public static void main(String[] x) {{\n{code}\n}} }}")
        subprocess.run(["javac", "T.java"], cwd=folder, check=True)
    command = ["java", "T"] if language == "java" else [sys.executable, "-c", f"from solution import *\n{code}"]
    printed = subprocess.run(command, cwd=folder, capture_output=True, text=True, check=True).stdout
    expected, got = re.search("expected (.*), got (.*)", code).groups()
    assert printed.split() == got.split() != expected.split()


def test_overloading_equals_is_explained():
    bug = dict(
        file="Solution.java", find="@Override\n    public boolean equals(Object", put="public boolean equals(Solution"
    )
    graded = outcomes(part_one("java", bug))
    assert lost(graded) == {"signature-equals": "failed"}
    assert "overloads" in WORDS.what_was_seen(graded["signature-equals"])


def test_output_that_cannot_be_read_goes_to_review():
    prose = "for row in solution.pressed: print('press', [i for i, cell in enumerate(row) if cell])"
    graded = outcomes(
        part_one("python", dict(file="lights_out.py", find="print(solution)", put=f"print('rows:')\n        {prose}"))
    )
    assert lost(graded) == {"run-b-2x2": "review", "run-b-3x2": "review"}


def test_an_unfilled_starter_that_does_not_compile_is_not_attempted():
    starter = """public class Solution {
        public boolean isReady() { /* Your code */ }
        public boolean stillPossible(boolean b) { // here
        } }"""
    graded = outcomes(part_one("java", dict(file="02/Solution.java", put=starter)))
    assert lost(graded) == {} and "not attempted" in WORDS.what_was_seen(graded["compile-2"])


def test_a_method_that_does_not_compile_is_one_finding_with_the_compilers_message():
    found = findings(part_one("java", dict(file="LightsOut.java", find="return solutions;", put="return résumé;")))
    assert list(found) == ["solve"] and (found["solve"].place.file, found["solve"].place.line) == (
        "01/LightsOut.java",
        24,
    )
    assert "LightsOut.java:24: error: cannot find symbol" in found["solve"].first.outcome.output
    assert "return résumé;" in found["solve"].first.outcome.output


def test_the_built_in_cases_are_the_references_own_even_when_they_are_named():
    run = grader("verify", "--cases", REFERENCE.with_name("cases"), "--only", "no such entry", "--pin")
    assert_one_line_error(run, "No entry's name holds no such entry")


def test_an_entry_whose_base_is_not_there_is_refused_in_words(tmp_path):
    write(tmp_path, {"catalogue/all.yaml": "format: 1\nentries:\n  - {name: lost, base: nowhere}\n"})
    assert_one_line_error(grader("verify", "--reference", tmp_path), "all.yaml:3: lost: nowhere cannot be read")
