import os
import shutil
import subprocess
import sys
from xml.etree import ElementTree

import pytest
from case_list import PAGE, page
from helpers import REFERENCE, ROOT, assert_one_line_error, grader, load_rubric, part_one, write

from grader.errors import UserError
from grader.message import say
from grader.words.wording import wording


@pytest.fixture
def folder(tmp_path):
    return shutil.copytree(ROOT / "cases", tmp_path / "cases")


def change(path, old, new):
    text = path.read_text()
    assert old in text
    path.write_text(text.replace(old, new, 1))
    return text[: text.index(old)].count("\n") + 1


@pytest.mark.parametrize(
    ("name", "old", "new", "cause"),
    [
        ("1b-solution.yaml", "    share: 1.5", "    shar: 1.5", "unknown key 'shar'"),
        ("1b-solution.yaml", "share: 1.5", "share: lots", "valid number"),
        ("1b-solution.yaml", "topic: overflow", "topic: overflows", "topic"),
        ("1b-solution.yaml", "[2x2, 3x3, 4x4]", "[2x2, 3by3]", "not a size"),
        ("1b-solution.yaml", "check: fills-by-rows", "check: fill-by-rows", "Did you mean 'fills-by-rows'"),
        ("1b-solution.yaml", "a.isReady() -> false", "z.isReady() -> false", "'z' is used before"),
        ("1b-solution.yaml", "a holds TTTT", "a holds TTTTT", "does not fit"),
        ("1b-solution.yaml", "id: ready-thin", "id: ready-square", "used twice"),
        ("1b-solution.yaml", "    topic: copy", "    title: again", "given twice"),
        ("1b-solution.yaml", "    topic: copy", "\ttopic: copy", "not tabs"),
        ("1b-solution.yaml", "format: 1", "format: 2", "format 1 only"),
        ("1d-program.yaml", 'solutions:\n      - "## ##"', 'solutions:\n      - "## #."', "not exactly the solutions"),
        ("1d-program.yaml", 'runs: ["4 4"]', "runs: [4, 4]", "one run for each of the sizes"),
        ("2-pruning.yaml", "needs: [scale-2-7x7]", "needs: [scale-2-8x8]", "not a case that runs by default"),
        ("2-pruning.yaml", "needs: [solve-2-square]", "needs: [scale-2-10x10]", "needs itself"),
        ("rubric.yaml", "knock_on_percent: 50", "knock_on_percent: 150", "100"),
        ("rubric.yaml", "  2:\n    total: 30", "  2:\n    total: 31", "add up to 30, not 31"),
    ],
)
def test_a_mistake_gives_the_file_the_line_and_the_cause(folder, name, old, new, cause):
    line = change(folder / name, old, new)
    with pytest.raises(UserError) as error:
        load_rubric(folder)
    assert str(error.value).startswith(f"{folder / name}:{line}: ") and cause in str(error.value)


def test_a_mistake_stops_everything_before_it_runs(folder, tmp_path):
    change(folder / "3-finish.yaml", "share: 1", "share: -1")
    assert_one_line_error(
        grader("grade", REFERENCE / "java", "--out", tmp_path / "out", "--cases", folder), "3-finish.yaml"
    )
    assert not (tmp_path / "out").exists()


def test_cases_saved_on_windows_read_the_same(folder):
    for path in folder.iterdir():
        path.write_bytes(path.read_text().replace("\n", "\r\n").encode("utf-16"))
    assert load_rubric(folder).digest == load_rubric().digest


def test_a_topics_weight_is_shared_among_its_cases(folder):
    change(folder / "rubric.yaml", "equals: 8\n      to-string: 2", "equals: 4\n      to-string: 6")
    rubric = load_rubric(folder)
    assert (rubric.worth["equals-same"], rubric.worth["to-string-cells"]) == (0.75, 3)
    assert rubric.digest == load_rubric().digest


def test_two_assignments_live_in_one_process(folder):
    change(folder / "assignment.yaml", "prefix: a2", "prefix: a3")
    change(folder / "assignment.yaml", "{name: isReady", "{name: isFull")
    first, second = load_rubric().assignment, load_rubric(folder).assignment
    assert (first.prefix, second.prefix) == ("a2", "a3")
    message = say("needs-is-ready-first")
    assert ["isFull" in wording(each).of(message) for each in (first, second, first)] == [False, True, False]


def test_the_docs_list_every_case():
    assert PAGE.read_text() == page(), "Run: python tests/case_list.py"


def run_pytest(*arguments):
    command = [sys.executable, "-m", "pytest", "-p", "no:cacheprovider", "cases", *map(str, arguments)]
    return subprocess.run(command, cwd=ROOT, capture_output=True, text=True, env=os.environ | {"PYTEST_ADDOPTS": ""})


@pytest.mark.parametrize("language", ["java", "python"])
def test_both_references_pass_every_case_under_pytest(language):
    run = run_pytest("--submission", REFERENCE / language)
    assert run.returncode == 0 and f"{len(load_rubric().cases)} passed, 7 skipped" in run.stdout


def test_pytest_selects_cases_and_writes_junit_despite_control_characters(tmp_path):
    bug = dict(file="solution.py", method="__eq__", put="raise ValueError('\\x00\\x1b[2J<&\\ud800')")
    run = run_pytest(
        "--submission",
        write(tmp_path / "team", part_one("python", bug)),
        "-k",
        "equals-null or queue-order",
        "--junitxml",
        tmp_path / "j.xml",
    )
    assert run.returncode == 1
    tests = ElementTree.parse(tmp_path / "j.xml").iter("testcase")
    assert {test.get("name"): test.find("failure") is not None for test in tests} == {
        "equals-null": True,
        "queue-order": False,
    }


def test_pytest_refuses_a_folder_of_several_teams():
    run = run_pytest("--submission", "submissions")
    assert run.returncode == 2 and "several pieces of work" in run.stdout + run.stderr


def test_the_plugin_is_inert_unless_asked_for():
    assert run_pytest().returncode == pytest.ExitCode.NO_TESTS_COLLECTED
