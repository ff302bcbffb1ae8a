"""Work that the grader cannot be sure of is held or listed for the TA, and never just given a low mark."""

import shutil

import pytest
from helpers import (
    ASSIGNMENT,
    ROOT,
    default_sandbox,
    findings,
    game_with,
    grader,
    load_rubric,
    lost,
    outcomes,
    part_one,
    results,
    small_boards,
    write,
    zip_of,
)

from grader.batch.workers import grade_safely
from grader.judge.runner import Job
from grader.languages.java.jdk import find_jdk
from grader.languages.java.releases import release_needed
from grader.mark.catalogue import as_submission
from grader.teams.other_assignment import signs_of_another_assignment

UNKNOWN_TYPE = dict(file="Solution.java", find="private int width;", put="private Length width;")
WINDOW = {
    "GameModel.java": "public class GameModel { boolean[][] lights; }",
    "GameView.java": "import javax.swing.*;\npublic class GameView { }",
}


def graded(tmp_path, teams, *more):
    for name, files in teams.items():
        write(tmp_path / "class", {f"{name}.zip": zip_of(files, name)})
    run = grader("grade", tmp_path / "class", "--out", tmp_path / "out", *more)
    return run, results(tmp_path / "out")


def pinned(tmp_path, release):
    folder = shutil.copytree(ROOT / "cases", tmp_path / "cases")
    rubric = (folder / "rubric.yaml").read_text()
    (folder / "rubric.yaml").write_text(rubric.replace("java_release:", f"java_release: {release}"))
    return folder


def next_assignment():
    flat = {name[3:]: text for name, text in part_one("java").items() if name.startswith("01/") and "Queue" not in name}
    return flat | WINDOW


def test_the_next_assignment_is_held_until_the_ta_confirms_it(tmp_path, cases):
    name = "a2_300000001_300000002"
    run, teams = graded(tmp_path, {name: next_assignment()}, "--cases", cases)
    assert teams[name]["withheld"] == "unconfirmed" and "Another assignment? (1)" in run.stdout
    write(
        tmp_path / "out", {"adjustments.yaml": f"format: 1\nadjustments: [{{team: {name}, confirm: true, reason: r}}]"}
    )
    assert graded(tmp_path, {}, "--cases", cases)[1][name]["withheld"] is None


@pytest.mark.parametrize(
    ("files", "name", "held"),
    [
        (part_one("java") | {f"01/{name}": text for name, text in WINDOW.items()}, "a2_300000001_300000002", False),
        (part_one("java") | {f"01/{name}": text for name, text in WINDOW.items()}, "a3_300000001_300000002", True),
        (part_one("java"), "a3_300000001_300000002", False),
        (part_one("java", dict(file="Array*.java", remove=True)), "Assignment 2", False),
        (part_one("java", dict(file="Array*.java", remove=True)), "Devoir 3", True),
    ],
)
def test_one_sign_of_another_assignment_is_not_enough(files, name, held):
    assert bool(signs_of_another_assignment(as_submission(files, ASSIGNMENT, name))) == held


def test_the_ta_is_told_of_work_that_does_not_compile_or_could_not_be_tried(tmp_path):
    teams = {
        "method": part_one("java", dict(file="Solution.java", find="(Solution) other;", put="other;")),
        "field": part_one("java", UNKNOWN_TYPE),
        "new": part_one("java", dict(file="Array*.java", find="queue.add(", put="IO.println(); queue.add(")),
    }
    run, teams = graded(tmp_path, teams)
    assert find_jdk().release >= 25 or (teams["new"]["withheld"] == "no mark" and "needs Java 25" in run.stdout)
    assert "Does not compile (2)" in run.stdout and "Could not be tried" in run.stdout
    assert teams["method"]["mark"] == 59 and teams["method"]["findings"][1]["method"] == "equals"
    assert teams["method"]["withheld"] is None and teams["field"]["withheld"] == "unconfirmed"
    first = teams["field"]["findings"][0]
    assert (first["method"], first["file"], first["line"], first["returns"]) == (None, "01/Solution.java", 3, None)


def test_a_mark_that_mostly_could_not_be_tried_waits_for_the_ta_and_again_for_new_work(tmp_path):
    def withheld(*more):
        return graded(tmp_path, {"team": part_one("java", UNKNOWN_TYPE, *more)})[1]["team"]["withheld"]

    assert withheld() == "unconfirmed"
    write(tmp_path / "out", {"adjustments.yaml": "format: 1\nadjustments: [{team: team, checked: unproven}]"})
    assert withheld() is None
    assert withheld(dict(file="Solution.java", find="filled = 0;", put="filled = 1;")) == "unconfirmed"


def test_a_compact_source_file_is_held_as_newer_java():
    files = part_one("java")
    before, inside = files["01/LightsOut.java"].split("public class LightsOut {")
    files["01/LightsOut.java"] = before + inside.rstrip().removesuffix("}")
    result = grade_safely(Job(as_submission(files, ASSIGNMENT), game_with(small_boards()), 0, default_sandbox()))
    if find_jdk().release >= 25:
        assert lost(result.outcomes) == {}
    else:
        assert result.kind == "newer-java" and "needs Java 25 or later" in result.text


def test_a_right_search_that_collects_garbage_in_its_loop_loses_nothing_without_review():
    collects = dict(file="LightsOut.java", find="= partial.dequeue();", put="= partial.dequeue(); System.gc();")
    assert set(lost(outcomes(part_one("java", collects))).values()) <= {"review"}


@pytest.mark.parametrize(("seconds", "verdict"), [(1.4, "review"), (60, "timeout")])
def test_a_call_that_ends_just_past_its_limit_goes_to_a_person(seconds, verdict):
    """It counts the processor's time, as the limit does, so a busy machine changes nothing."""
    header = "def __eq__(self, other: object) -> bool:"
    work = f"""
        import time
        start = time.process_time()
        while other is None and time.process_time() < start + {seconds}:
            pass"""
    files = part_one("python", dict(file="solution.py", find=header, put=header + work))
    assert outcomes(files)["equals-null"].verdict == verdict


@pytest.mark.parametrize(
    ("release", "find", "put"),
    [
        (21, "queue.remove(0)", "queue.removeFirst()"),
        (22, "queue.add(value);", "boolean _ = queue.add(value);"),
        (25, "queue.add(value);", 'queue.add(value); if (value == null) IO.println("none");'),
    ],
)
def test_source_that_is_newer_than_the_jdk_gets_no_mark_and_says_so(release, find, put):
    files = part_one("java", dict(file="Array*.java", find=find, put=put))
    result = grade_safely(Job(as_submission(files, ASSIGNMENT), game_with(small_boards()), 0, default_sandbox()))
    if find_jdk().release >= release:
        assert lost(result.outcomes) == {}
    else:
        assert result.kind == "newer-java" and f"needs Java {release} or later" in result.text


@pytest.mark.parametrize(
    ("line", "release"),
    [
        ("if (other instanceof Solution that) {", 16),
        ("record Cell(int row, int column) { }", 16),
        ("case 0 -> count++;", 14),
        ("if (other instanceof Solution && ready) {", 0),
        ("case 0: count++;", 0),
        ("int my_ = record;", 0),
    ],
)
def test_newer_syntax_is_told_from_a_mistake(line, release):
    assert release_needed(line, "';' expected") == release


def test_with_a_pinned_release_newer_source_does_not_compile_on_any_jdk(tmp_path):
    rubric = load_rubric(pinned(tmp_path, 8))
    newer = dict(file="Array*.java", find="return queue.remove(0);", put="var first = queue.remove(0); return first;")
    [finding] = findings(part_one("java", newer), rubric=rubric).values()
    assert finding.cause == "dequeue" and finding.first.case.id == "compile-1"
    assert all(each.mark == each.out_of / 2 for each in finding.cases if each.case.topic == "solve")


def test_short_waits_that_cannot_be_skipped_end_in_review_within_the_budget():
    nap = "current = partial.dequeue()\n        __import__('select').select([], [], [], 0.02)"
    files = part_one("python", dict(file="lights_out.py", find="current = partial.dequeue()", put=nap))
    assert set(lost(outcomes(files)).values()) == {"review"}
