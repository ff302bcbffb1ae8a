"""What a student sees of unfinished work: a checklist, the next step, and output for their tools."""

import json
import re
from xml.etree import ElementTree

import pytest
from building import built_up_to
from helpers import ASSIGNMENT, assert_one_line_error, grader, part_one, reference, results, write
from plain import EXAMPLES, PlainExercise, made

from grader.report.progress import in_the_order_of_building

ORDER = [member.key for member in in_the_order_of_building(ASSIGNMENT)]
NAMES = {
    "constructor": "the constructor",
    "copy": "the copy constructor",
    "ArrayListSolutionQueue": "the constructor ArrayListSolutionQueue",
}
IGNORES_FILLED = dict(file="Solution.java", find=" || filled != that.filled")
NEVER_READY = dict(file="Solution.java", method="isReady", put="return false;")


def check(folder, files, *options):
    return grader("check", write(folder, files), *options)


def status_lines(text):
    """What is said to have each status, by its sign."""
    found = re.findall(r"(?m)^\[(.)\] \D+?  +(.*(?:\n +.*)*)", text)
    by_sign = {}
    for sign, names in found:
        by_sign.setdefault(sign, []).extend(" ".join(names.split()).split(", "))
    return by_sign


@pytest.mark.parametrize("language", ["java", "python"])
def test_at_each_step_nothing_right_is_called_wrong_and_the_next_method_is_next(tmp_path, language):
    # The reference's __init__ is the copy constructor too.
    order = [key for key in ORDER if (language, key) != ("python", "copy")]
    for count, following in enumerate([*order, None]):
        run = check(tmp_path, built_up_to(language, order[:count]), "--so-far")
        said = " ".join(run.stdout.split())
        assert run.returncode == 0 and "[!]" not in said, run.stdout + run.stderr
        assert len(run.stdout.splitlines()) <= 45
        unwritten = status_lines(run.stdout).get(" ", [])
        assert not [key for key in order[:count] if NAMES.get(key, key) in unwritten]
        if following:
            assert re.search(rf"Next, [^.]*write {NAMES.get(following, following)}\b", said), run.stdout
    assert "All of it passes." in said and status_lines(run.stdout).keys() == {"x"}


def test_a_python_constructor_that_cannot_copy_yet_is_not_called_wrong(tmp_path):
    files = built_up_to("python", ORDER[: ORDER.index("copy")])
    text = files["01/solution.py"]
    plain = (
        "    def __init__(self, width, height=None):\n        self.width, self.height, self.filled = width, height, 0\n"
    )
    plain += "        self.pressed = [[False] * width for _ in range(height)]\n\n"
    files["01/solution.py"] = text[: text.index("    def __init__")] + plain + text[text.index("    def setNext") :]
    run = check(tmp_path, files, "--so-far")
    assert run.returncode == 0 and "Next, write the copy constructor." in run.stdout, run.stdout


def test_the_earliest_bug_is_next_and_a_flag_shows_the_rest(tmp_path, cases):
    files = part_one("java", IGNORES_FILLED, NEVER_READY)
    run = check(tmp_path, files, "--cases", cases, "--so-far")
    assert run.returncode == 1 and len(run.stdout.splitlines()) <= 45
    assert status_lines(run.stdout)["!"] == ["isReady", "equals"]
    assert "Next, mend this:\nisReady" in run.stdout and "equals returned" not in run.stdout
    assert "Add --all to see 1 problem more." in run.stdout
    assert re.search(r"01/Solution\.java:\d+, where isReady begins", run.stdout)
    assert "equals returned" in grader("check", tmp_path, "--cases", cases, "--all").stdout


def test_code_that_does_not_compile_comes_first_and_parts_not_begun_last(tmp_path):
    broken = dict(file="LightsOut.java", method="main", put="int size = nowhere(args);")
    run = check(tmp_path, part_one("java", IGNORES_FILLED, broken), "--all")
    headings = re.findall(r"(?m)^(\S.*?)  +\u2212", run.stdout)
    assert "compile" in headings[0] and headings[1].startswith("equals"), run.stdout
    assert headings[-2:] == ["Part 2 was not attempted", "Part 3 was not attempted"]
    assert "java LightsOut" not in run.stdout[: run.stdout.index(headings[1])]


def test_a_long_card_is_cut_to_fit(tmp_path):
    floods = dict(file="LightsOut.java", method="main", put="for (int i = 0; i < 99; i++) System.out.println(i);")
    run = check(tmp_path, reference("java", floods))
    assert len(run.stdout.splitlines()) <= 45 and "Add --all" in run.stdout


@pytest.mark.parametrize("name", ["isReady", "is_ready", "Solution.equals", "__eq__", "Solution", "constructor"])
def test_only_takes_any_name_that_a_card_shows(tmp_path, cases, name):
    run = check(tmp_path, part_one("python"), "--cases", cases, "--only", name)
    assert run.returncode == 0 and "Total" in run.stdout, run.stderr


def test_only_takes_a_method_of_the_queue(tmp_path):
    run = check(tmp_path, part_one("python"), "--only", "dequeue")
    assert run.returncode == 0 and "5 / 5" in run.stdout, run.stderr


def test_json_is_the_entry_that_the_ta_gets_and_junit_has_every_case(tmp_path, cases):
    work = tmp_path / "a2_300000001_300000002"
    run = check(work, part_one("java", IGNORES_FILLED), "--cases", cases, "--json", "--junit", tmp_path / "report.xml")
    grader("grade", work, "--cases", cases, "--out", tmp_path / "out")
    [theirs] = results(tmp_path / "out").values()
    ours = json.loads(run.stdout)
    assert run.returncode == 1 and ours.keys() == theirs.keys()
    assert all(ours[key] == theirs[key] for key in ("mark", "findings", "cases", "digest"))
    suite = ElementTree.parse(tmp_path / "report.xml").find("testsuite")
    assert [case.get("name") for case in suite] == [case["id"] for case in theirs["cases"]]
    [failure] = suite.findall("*/failure")
    assert suite.get("failures") == "1" and "a.equals(b)" in failure.text


def test_a_file_of_the_students_is_never_overwritten_with_a_report(tmp_path):
    write(tmp_path, part_one("python"))
    assert_one_line_error(grader("check", "--junit", "01/solution.py", cwd=tmp_path), "would overwrite", ".xml")


def test_marks_that_are_left_to_a_person_are_named(tmp_path):
    words = PlainExercise(EXAMPLES / "word-games")
    files = {path.name: path.read_text() for path in words.cases.iterdir()}
    files["rubric.yaml"] = files["rubric.yaml"].replace("main: 23", "main: 13") + "by_hand: {style: 10}\n"
    run = check(tmp_path / "work", words.solution, "--cases", write(tmp_path / "cases", files))
    assert run.returncode == 0 and "Style (10 of the marks) is marked by a person" in run.stdout, (
        run.stdout + run.stderr
    )


def test_a_plain_exercise_has_a_checklist_too(tmp_path):
    scores = PlainExercise(EXAMPLES / "score-list")
    text = scores.solution["ScoreList.java"].replace("return total / count;", "")
    start, end = text.index("        if (count == 0)"), text.index("    }\n\n    /** The scores, in")
    half = text[:start] + '        throw new UnsupportedOperationException("not written yet");\n' + text[end:]
    run = scores.check(tmp_path, {"ScoreList.java": half}, "--so-far")
    assert run.returncode == 0 and status_lines(run.stdout)[" "] == ["average"], run.stdout
    assert "Next, write average." in run.stdout


def test_the_starter_brings_files_for_git_and_an_editor_and_spares_those_that_are_there(tmp_path):
    write(tmp_path, {".gitignore": "mine\n"})
    assert grader("starter", tmp_path).returncode == 0
    assert (tmp_path / ".gitignore").read_text() == "mine\n"
    [task] = json.loads((tmp_path / ".vscode/tasks.json").read_text())["tasks"]
    assert grader(*task["args"], cwd=tmp_path).stdout.count("Next, write the constructor.") == 1
    grader("starter", tmp_path / "new")
    assert "*.class" in (tmp_path / "new/.gitignore").read_text()


@pytest.mark.quick
def test_help_lists_the_students_commands_apart():
    students, staff = grader("--help").stdout.partition("For students:")[2].split("For staff:")
    assert re.findall(r"(?m)^  (\w+)", students) == ["starter", "check", "pack", "solve", "doctor"]
    assert {"grade", "new", "review"} <= set(re.findall(r"(?m)^  (\w+)", staff))


def test_a_constructor_with_nothing_to_do_is_not_the_next_to_write(tmp_path):
    files = built_up_to("java", ORDER[: ORDER.index("ArrayListSolutionQueue")])
    name = "01/ArrayListSolutionQueue.java"
    files[name] = re.sub(r"(private .*\w);", r"\1 = new ArrayList<>();", files[name], count=1)
    assert "Next, write isEmpty." in check(tmp_path, files).stdout


def test_an_attribute_with_a_wrong_value_is_wrong_and_not_unwritten(tmp_path):
    code = "class Box:\n    def __init__(self, side: int):\n        self.side = side\n        self.area = side * side\n"
    exercise = made(tmp_path, {"box.py": code})
    run = exercise.check(tmp_path / "work", exercise.changed(("side * side", "side + side")), "--so-far")
    assert run.returncode == 1 and "area" in status_lines(run.stdout)["!"], run.stdout
    assert "missing" not in run.stdout and "not written" not in run.stdout
