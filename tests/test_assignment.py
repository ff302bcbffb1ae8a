"""Another term's names, methods and parts, with no change to grader/."""

import json
import re
import shutil

import pytest
from helpers import ASSIGNMENT, ROOT, assert_one_line_error, grader, reference, results, visible, write, zip_of

from grader.mark.catalogue import read_files
from grader.mark.catalogue_edits import Edit, edited

TEAM = "a2_300000001_300000002"
# Some of the new names are those of a list's own methods, which the team's code calls too.
NEW_NAMES = """Solution=Board,ArrayListSolutionQueue=Line,LightsOut=Puzzle,SolutionQueue=Fifo,StudentInfo=Authors,
    setNext=press,isReady=isFull,isSuccessful=works,stillPossible=canWork,finish=runOut,
    enqueue=add,dequeue=remove,isEmpty=empty,solve=findAll"""
OLD_NAMES = re.compile(r"\b(Solution(?! found)|\w+Queue|LightsOut|StudentInfo|setNext|isReady|stillPossible|solve)\b")

METHODS = """\
      getSize: {returns: int, does: The number of cells.}
      label: {takes: [String, char, long, boolean], returns: String}
      share: {takes: [double whole], returns: double, part: 2}
  ArrayListSolutionQueue:
"""
IN_JAVA = """public class Solution {
    public int getSize() { return width * height; }
    public String label(String text, char mark, long number, boolean loud) { return text + mark + number + isReady(); }
    public double share(double whole) { return whole * filled / (width * height); }
"""
IN_PYTHON = """
    def get_size(self): return self.width * self.height
    def label(self, text, mark, number, loud): return f"{text}{mark}{number}{self.isReady()}".lower()
    def share(self, whole): return whole * self.filled / (self.width * self.height)
    def setNext("""
CASES = """\
format: 1
part: 1
cases:
  - {id: size, title: Its size, topic: size, share: 1, source: N, script: ["a = new Solution(3, 2)", a.getSize() -> 6]}
  - id: label
    title: The label
    topic: label
    share: 1
    source: New
    script:
      - a = new Solution(2, 1)
      - a.setNext(T)
      - a.label("é;  b", ',', 5000000000, true) -> "é;  b,5000000000false"
  - {id: count, title: The count, topic: count, share: 1, source: New, script: ["LightsOut.count(3, 2) -> 4"]}
"""


def change(path, *pairs):
    text = path.read_text()
    for old, new in zip(pairs[::2], pairs[1::2], strict=True):
        assert old in text
        text = text.replace(old, new)
    path.write_text(text)


def graded(folder, cases, teams):
    write(
        folder / "class", {f"{name}.zip": zip_of(files, TEAM.replace("a2", name[:2])) for name, files in teams.items()}
    )
    run = grader("grade", folder / "class", "--out", folder / "out", "--cases", cases)
    assert run.returncode == 0, run.stderr
    return results(folder / "out")


def costs(team):
    return {finding["method"]: finding["marks"] for finding in team["findings"] if finding["method"]}


@pytest.fixture(scope="module")
def renamed(tmp_path_factory):
    folder = tmp_path_factory.mktemp("renamed")
    run = grader("variant", folder, "--rename", NEW_NAMES, cwd=ROOT)
    assert run.returncode == 0, run.stderr
    return folder


def test_with_every_name_changed_the_references_pass_and_faults_cost_what_they_did(renamed):
    marks = {
        "the Java reference": 110,
        "snake_case names (Python)": 110,
        "remove uses get(0)": 88,
        "the position belongs to the class (Python)": 94.12,
    }
    run = grader("verify", "--cases", renamed / "cases", *(f"--only={name}" for name in marks))
    assert run.returncode == 0, run.stdout + run.stderr
    assert all(f"{mark}  {name}" in run.stdout for name, mark in marks.items())


def test_reports_results_and_rulings_use_the_new_names_and_the_old_ones_are_held(renamed, tmp_path):
    work = {
        name: text
        for name, text in read_files(renamed / "reference/java", ASSIGNMENT).items()
        if name[:2] not in ("02", "03")
    }
    faulty = edited(work, Edit(file="Board.java", method="isFull", put="return pressed[filled][0];"), ASSIGNMENT)
    old = edited(work, Edit(file="*.java", find="isFull", put="isReady"), ASSIGNMENT)
    write(
        tmp_path,
        {"out/adjustments.yaml": "format: 1\nadjustments: [{team: a2-old, finding: isFull, forgive: true, reason: r}]"},
    )
    teams = graded(tmp_path, renamed / "cases", {"a2-faulty": faulty, "a2-old": old})
    assert list(costs(teams["a2-faulty"])) == ["isFull"]
    page = (tmp_path / "out/reports/a2-faulty.html").read_text()
    assert "isFull throws an exception" in visible(page) and "new Board(" in page
    assert "isFull retourne true" in page
    assert not OLD_NAMES.findall(re.sub("<[^>]*>|[\\w-]*solve-[\\w-]*", "", page))
    assert (teams["a2-old"]["mark"], costs(teams["a2-old"])) == (70, {"isFull": 1})
    assert any("has replaced: isReady" in flag for flag in teams["a2-old"]["flags"])


@pytest.mark.parametrize("language", ["java", "python"])
def test_the_starter_and_pack_follow_the_new_names(renamed, tmp_path, language):
    cases = "--cases", renamed / "cases"
    assert grader("starter", tmp_path / "new", "--language", language, *cases).returncode == 0
    starter, work = read_files(tmp_path / "new", ASSIGNMENT), renamed / "reference" / language
    assert starter.keys() <= read_files(work, ASSIGNMENT).keys() and not OLD_NAMES.findall(" ".join(starter.values()))
    packed = grader("pack", "300000001", "300000002", "--from", work, "--out", tmp_path, *cases)
    assert packed.returncode == 0, packed.stdout + packed.stderr


@pytest.fixture
def added(tmp_path):
    """Three more methods in Solution and one in LightsOut, another prefix, and parts of 60 and 25."""
    cases = shutil.copytree(ROOT / "cases", tmp_path / "cases")
    count = "      count: {takes: [int, int], returns: int, static: true}\n      main:"
    topics = "topics:\n  size: {about: getSize}\n  label: {about: label}\n  count: {about: count}\n"
    change(cases / "assignment.yaml", "  ArrayListSolutionQueue:\n", METHODS, "      main:", count, "topics:\n", topics)
    change(cases / "assignment.yaml", "prefix: a2", "prefix: a3", "total: 70", "total: 60", "total: 30", "total: 25")
    weights = "equals: 1\n      size: 2\n      label: 1\n      count: 1"
    change(
        cases / "rubric.yaml", "total: 70", "total: 60", "equals: 8", weights, "is-successful: 8", "is-successful: 1"
    )
    change(cases / "rubric.yaml", "total: 30", "total: 25", "still-possible: 10", "still-possible: 5")
    return write(cases, {"added.yaml": CASES, "fr.po": 'msgid "Its size"\nmsgstr "La taille"\n'})


def with_added(language, *edits):
    if language == "java":
        count = "public class LightsOut { public static int count(int w, int h) { return solve(w, h).size(); }"
        own = [
            dict(file="Solution.java", find="public class Solution {\n", put=IN_JAVA),
            dict(file="LightsOut.java", find="public class LightsOut {", put=count),
        ]
    else:
        own = [
            dict(file="solution.py", find="\n    def setNext(", put=IN_PYTHON),
            dict(file="lights_out.py", find="def main(", put="def count(w, h): return len(solve(w, h))\ndef main("),
        ]
    return reference(language, dict(file="0[23]/*", remove=True), *own, *edits)


def test_added_methods_are_graded_in_both_languages_and_each_bug_is_priced_once(added, tmp_path):
    teams = {
        "a3-java": with_added("java"),
        "a3-python": with_added("python"),
        "a3-wrong": with_added(
            "java",
            dict(file="Solution.java", find="return width * height;", put="return width;"),
            dict(file="Solution.java", find="String label(", put="String other("),
        ),
        "a3-early": with_added(
            "java",
            dict(
                file="Solution.java",
                find="return filled == width * height;",
                put="return filled >= width * height - 1;",
            ),
        ),
    }
    marked = graded(tmp_path, added, teams)
    assert [marked[name]["mark"] for name in ("a3-java", "a3-python")] == [60, 60]
    assert costs(marked["a3-wrong"]) == {"getSize": 2, "label": 1}
    assert list(costs(marked["a3-early"])) == ["isReady"]
    label, count = (next(case for case in marked["a3-early"]["cases"] if case["id"] == id) for id in ("label", "count"))
    assert label["message"].startswith("Not charged") and count["mark"] == 0.5
    page = (tmp_path / "out/reports/a3-wrong.html").read_text()
    assert "System.out.println(a.getSize()); // expected 6, got 3" in visible(page) and "La taille" in page
    assert "Full marks, with the bonus95" in visible(page)


@pytest.mark.parametrize(
    ("language", "file", "declared"),
    [
        ("java", "Solution.java", "public double share(double whole) {"),
        ("python", "solution.py", "def share(self, whole):"),
    ],
)
def test_the_starter_declares_an_added_method_from_its_part_on(added, tmp_path, language, file, declared):
    assert grader("starter", tmp_path / "new", "--language", language, "--cases", added).returncode == 0
    files = read_files(tmp_path / "new", ASSIGNMENT)
    assert "The number of cells." in files[f"01/{file}"] and declared not in files[f"01/{file}"]
    assert declared in files[f"02/{file}"]
    write(tmp_path / "new", {f"01/{file}": with_added(language)[f"01/{file}"]})
    run = grader("check", tmp_path / "new", "--cases", added, "--only", "compile")
    assert run.returncode == 0, run.stdout + run.stderr


@pytest.mark.parametrize(
    ("line", "cause"),
    [
        ("a.share(1.5) -> 0", "part 1 has no 'share': it is added in part 2"),
        ("a.finish() -> true", "part 1 has no 'finish': it is added in part 3"),
        ("a.getSise() -> 6", "Did you mean 'getSize'"),
        ("a.isEmpty() -> true", "not a method of Solution"),
        ("a.getSize(1) -> 6", "takes ()"),
        ("a.getSize() -> six", "not of the type int"),
    ],
)
def test_a_script_that_calls_what_its_part_lacks_is_refused_on_loading(added, line, cause):
    change(added / "added.yaml", "a.getSize() -> 6", json.dumps(line))
    assert_one_line_error(grader("check", ROOT / "reference/java", "--cases", added), "added.yaml:4", cause)


@pytest.mark.parametrize(
    ("old", "new", "cause"),
    [
        ("      isReady:", "      isFull:", "'isReady' is missing"),
        ("returns: int, does", "returns: List, does", "an added method takes and returns"),
        ("{about: getSize}", "{about: getsize}", "Did you mean 'getSize'"),
        ("takes: [int, int]", "takes: [int, long]", "'solve' takes [int, int]"),
        ("given: [SolutionQueue, StudentInfo]", "given: []", "given: name the queue's interface and the banner"),
        ("  3: {title", "  4: {title", "number the parts"),
        ("neighbours: plus", "neighbours: queen", "'queen' is not plus, king, hex"),
    ],
)
def test_a_mistake_in_the_assignment_is_named_with_its_line(added, old, new, cause):
    change(added / "assignment.yaml", old, new)
    assert_one_line_error(grader("starter", added / "new", "--cases", added), "assignment.yaml:", cause)
