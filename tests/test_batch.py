"""Nothing is lost, whatever happens to a run."""

import csv
import os
import resource
import shutil
import signal
import subprocess
import time

import grimp
import pexpect
import psutil
import pytest
from helpers import (
    ASSIGNMENT,
    GRADER,
    ROOT,
    assert_one_line_error,
    command_line,
    game_with,
    grader,
    load_rubric,
    part_one,
    results,
    reworded_grader,
    write,
    zip_of,
)

from grader.batch import store, workers
from grader.judge.runner import Job
from grader.mark.catalogue import as_submission
from grader.sandbox.sandbox import Sandbox

SILENT = dict(file="solution.py", find="print(", put="str(")


@pytest.fixture
def grade(tmp_path, cases):
    write(tmp_path / "class/ann", part_one("python"))
    write(tmp_path / "class/bob", part_one("python", SILENT))

    def run(*more, cases=cases, **options):
        return grader("grade", tmp_path / "class", "--out", tmp_path / "out", "--cases", cases, *more, **options)

    return run


def marks(out):
    return {id: each["mark"] for id, each in results(out).items()}


def snapshot(folder):
    return {path: (path.stat().st_mtime_ns, path.is_file() and path.read_bytes()) for path in folder.rglob("*")}


def test_a_bad_submission_stops_nobody_and_the_input_is_untouched(grade, tmp_path):
    write(tmp_path / "class", {"cy.zip": zip_of({"../up": ""}), "dee.rar": b"Rar!"})
    before = snapshot(tmp_path / "class")
    assert grade().returncode == 1
    assert marks(tmp_path / "out") == {"ann": 45, "bob": 43.5, "cy": None, "dee": None}
    assert "climbs out" in results(tmp_path / "out")["cy"]["flags"][0]
    assert snapshot(tmp_path / "class") == before


def test_only_what_changed_is_graded_again(grade, tmp_path, cases):
    assert "(2 graded now)" in grade().stdout
    assert "(0 graded now)" in grade().stdout
    assert "(1 graded now)" in grade("--only", "ann").stdout
    write(tmp_path / "class/bob", part_one("python"))
    assert "bob: 43.5 -> 45" in grade().stdout
    write(tmp_path / "class/bob", part_one("python", SILENT))
    edited = shutil.copytree(cases, tmp_path / "cases")
    rubric = (edited / "rubric.yaml").read_text()
    (edited / "rubric.yaml").write_text(rubric.replace("overflow: 4", "overflow: 8").replace("equals: 8", "equals: 4"))
    assert "(0 graded now)" in grade(cases=edited).stdout and marks(tmp_path / "out")["bob"] == 42
    (edited / "rubric.yaml").write_text(rubric.replace("seconds: 8", "seconds: 9"))
    assert "(2 graded now)" in grade(cases=edited).stdout
    assert "(2 graded now)" in grade("--seed", 5, cases=edited).stdout


def test_an_upgrade_of_wording_and_pages_runs_no_work_again(small, tmp_path):
    run = grader("grade", "--out", small.out, cwd=reworded_grader(tmp_path / "newer"))
    assert "(0 graded now)" in run.stdout and "Wants a look" in small.page()


@pytest.mark.parametrize(
    ("file", "regrades"),
    [
        ("judge/blame.py", True),
        ("lightsout/instruments/GraderStandIn.java", True),
        ("intake/readme.py", True),
        ("intake/lms/canvas.py", False),
        ("intake/roster.py", False),
        ("batch/memory.py", False),
        ("desk/desk.py", False),
        ("report/cards.py", False),
        ("words/of_cases.py", False),
        ("lightsout/words.py", False),
    ],
)
def test_only_code_that_can_change_a_record_regrades_a_class(tmp_path, monkeypatch, file, regrades):
    package = shutil.copytree(ROOT / "grader", tmp_path / "grader", ignore=shutil.ignore_patterns("__pycache__"))
    monkeypatch.setattr(store, "PACKAGE", package)
    before = store.grader_digest.__wrapped__()
    (package / file).write_text("changed")
    assert (store.grader_digest.__wrapped__() != before) == regrades


def test_all_that_the_judge_imports_regrades_a_class():
    """Or a new module could change a mark, and leave the stored one standing."""
    only_read_or_keep_files = {"cache", "resources", "text_file", "yaml_file", "lightsout.words", "lightsout.mistakes"}
    imports = grimp.build_graph("grader", cache_dir=None)
    covered = {module_at(path) for path in store.code_that_makes_a_record() if path.suffix == ".py"}
    imported = set()
    for module in covered - {"grader.intake.layout"}:  # what that one imports only makes the submission
        imported |= imports.find_modules_directly_imported_by(module)
    assert {module.removeprefix("grader.") for module in imported - covered} == only_read_or_keep_files


def module_at(path):
    return ".".join(path.relative_to(ROOT).with_suffix("").parts).removesuffix(".__init__")


def test_a_failed_regrade_never_replaces_a_good_result(grade, tmp_path):
    write(tmp_path / "class", {"cy.zip": zip_of(part_one("python"), "a2_300000005_300000006")})
    write(tmp_path / "class/dee", part_one("java"))
    grade()
    write(tmp_path / "class", {"cy.zip": b"PK cut short"})
    for _ in range(2):
        run = grade("--seed", 1, env={"PATH": "/nonexistent"})
        assert run.returncode == 1 and "Not regraded (2)" in run.stdout
        assert marks(tmp_path / "out") == {"ann": 45, "bob": 43.5, "cy": 45, "dee": 45}


def test_out_never_touches_other_files(grade, tmp_path):
    out = write(tmp_path / "out", {"marks.csv": "mine", "reports/notes.html": "mine"})
    assert_one_line_error(grade(), "marks.csv is not the grader's own")
    assert (out / "marks.csv").read_text() == "mine"
    (out / "marks.csv").unlink()
    grade()
    shutil.rmtree(tmp_path / "class/bob")
    grade()
    assert sorted(path.name for path in (out / "reports").iterdir()) == ["ann.html", "notes.html"]


def test_out_may_lie_inside_the_class_folder(grade, tmp_path, cases):
    for _ in range(2):
        grader("grade", tmp_path / "class", "--out", tmp_path / "class/out", "--cases", cases)
        assert marks(tmp_path / "class/out") == {"ann": 45, "bob": 43.5}


@pytest.mark.parametrize(
    ("how", "sandbox"), [(signal.SIGINT, "landlock"), (signal.SIGKILL, "landlock"), (signal.SIGKILL, "bubblewrap")]
)
def test_an_interrupted_run_leaves_no_process_and_goes_on(grade, tmp_path, cases, how, sandbox):
    sleeper = dict(
        file="Solution.java",
        method="equals",
        put="while (true) try { Thread.currentThread().join(); } catch (Exception e) { }",
    )
    write(tmp_path / "class/cy", part_one("java", sleeper))
    out = tmp_path / "out"
    command = [
        *GRADER,
        "grade",
        tmp_path / "class",
        "--out",
        out,
        "--cases",
        cases,
        "--jobs",
        "1",
        "--sandbox",
        sandbox,
    ]
    with subprocess.Popen(command, stderr=subprocess.PIPE, text=True) as process:
        family = []
        while not any("GraderProbe" in line for line in map(command_line, family)):
            assert process.poll() is None
            time.sleep(0.05)
            family = psutil.Process(process.pid).children(recursive=True)
        assert_one_line_error(grade(), "Another run is using")
        family += psutil.Process(process.pid).children(recursive=True)
        process.send_signal(how)
        assert "Traceback" not in process.stderr.read()
    for _ in range(100):
        time.sleep(0.1 * any(map(command_line, family)))
    assert not any(map(command_line, family))
    write(tmp_path / "class/cy", part_one("python", dict(file="README.txt", find="Ada", put="Cy")))
    assert "3 of 3 teams marked (1 graded now)" in grade().stdout


def test_a_full_disk_is_one_line_and_the_run_goes_on_later(grade, tmp_path):
    grade()
    before = (tmp_path / "out/results.json").read_bytes()
    write(tmp_path / "out", {"adjustments.yaml": "format: 1\nadjustments: [{team: bob, mark: 1, reason: why}]"})
    (tmp_path / "out/.grader/partial").symlink_to("/dev/full")
    assert_one_line_error(grade(), "No space left", "run the same command again")
    assert (tmp_path / "out/results.json").read_bytes() == before
    (tmp_path / "out/.grader/partial").unlink()
    assert "(0 graded now)" in grade().stdout and marks(tmp_path / "out")["bob"] == 1


def test_a_disk_that_fills_while_grading_is_nobodys_zero(grade, tmp_path):
    run = grade(preexec_fn=lambda: resource.setrlimit(resource.RLIMIT_FSIZE, (4000, 4000)))
    assert run.returncode == 2 and "Traceback" not in run.stderr
    assert grade().returncode == 0 and marks(tmp_path / "out") == {"ann": 45, "bob": 43.5}


@pytest.mark.parametrize("bug", [lambda: 1 / 0, lambda: os._exit(9)], ids=["raises", "dies"])
def test_a_bug_of_ours_costs_one_submission_its_mark(monkeypatch, cases, bug):
    real = workers.grade
    monkeypatch.setattr(workers, "grade", lambda job: bug() if job.seed == 1 else real(job))
    jobs = [
        Job(as_submission(part_one("python"), ASSIGNMENT), game_with(load_rubric(cases)), seed, Sandbox("landlock"))
        for seed in range(4)
    ]
    kinds = {index: getattr(result, "kind", "graded") for index, result in workers.grade_all(jobs, 2)}
    assert kinds == {0: "graded", 1: "grader-error", 2: "graded", 3: "graded"}


def test_student_text_stays_text_in_csv_json_and_the_terminal(grade, tmp_path):
    write(
        tmp_path / "class/-2+3(=cmd)",
        part_one("python", dict(file="README.txt", put="We got help from \x1b[2J=HYPERLINK(1)")),
    )
    assert "\x1b" not in grade().stdout
    cells = [cell for row in csv.reader((tmp_path / "out/marks.csv").open()) for cell in row]
    assert "'-2+3(_cmd)" in cells and not any(cell.startswith(tuple("=+-@")) for cell in cells)
    assert len(results(tmp_path / "out")) == 3


def test_text_that_is_not_unicode_is_stored_and_shown(grade, tmp_path):
    edits = [
        dict(file="solution.py", method="__str__", put="return '\\ud800\\x00' + str(self.pressed)"),
        dict(file="solution.py", find="list(row) for", put="row for"),
        dict(file="solution.py", method="__eq__", put="raise ValueError('\\udfff')"),
    ]
    write(tmp_path / "class/cy", part_one("python", *edits))
    assert grade().returncode == 0
    assert "got \ufffd\ufffd[[False" in (tmp_path / "out/reports/cy.html").read_text()


def test_a_terminal_gets_a_progress_bar(grade, tmp_path, cases):
    arguments = [*GRADER[1:], "grade", tmp_path / "class", "--out", tmp_path / "out", "--cases", cases]
    child = pexpect.spawn(GRADER[0], list(map(str, arguments)), env=os.environ | {"TERM": "xterm"}, timeout=120)
    assert [child.expect_exact(text) for text in ("Grading", "1/2", "2 of 2 teams marked")] == [0, 0, 0]
    child.wait()


@pytest.mark.parametrize(
    ("more", "word"),
    [
        (["--due", "soon"], "--due"),
        (["--only", "zed"], "no team 'zed'"),
        (["--roster", "no.csv"], "no.csv"),
        (["--jobs", "0"], "--jobs"),
        (["nowhere"], "does not exist"),
    ],
)
def test_a_usage_error_is_one_line(grade, more, word):
    assert_one_line_error(grade(*more), word)


@pytest.mark.parametrize(
    ("entry", "cause"),
    [
        ("{team: bobb, mark: 3, reason: x}", "Did you mean 'bob'"),
        ("{team: 300000009, mark: 3, reason: x}", "write 'student' in place of 'team'\n"),
        ("{team: bob, mark: 3}", "give a 'reason'"),
        ("{team: bob, case: equals-nul, mark: 0, reason: x}", "Did you mean 'equals-null'"),
        ("{team: bob, case: equals-null, mark: 3, reason: x}", "out of 0.75"),
        ("{team: bob, case: equals-null, reason: x}", "fill in the 'mark'"),
        ("{team: bob, deduct_percent: 120, reason: x}", "100"),
    ],
)
def test_a_bad_adjustment_names_its_line(grade, tmp_path, entry, cause):
    write(tmp_path / "out", {"adjustments.yaml": f"format: 1\nadjustments:\n  - {entry}\n"})
    assert_one_line_error(grade(), "adjustments.yaml:3:", cause)
