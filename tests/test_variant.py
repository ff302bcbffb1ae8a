"""`grader variant` with another rule, through to the class page, the wheel and the Gradescope zip."""

import json
import os
import subprocess
import sys
import zipfile

import pytest
from helpers import ASSIGNMENT, ROOT, assert_one_line_error, grader, reference, results, visible, write, zip_of

from grader.mark.catalogue import read_files

RIGHT, COPIED = "a2_300000001_300000002", "a2_300000003_300000004"


def make(folder, *options):
    run = grader("variant", folder, *options, cwd=ROOT)
    assert run.returncode == 0, run.stderr
    return run.stdout


@pytest.fixture(scope="module")
def torus(tmp_path_factory):
    folder = tmp_path_factory.mktemp("torus")
    make(folder, "--wrap")
    return folder


def part_one_of(folder):
    return {name: text for name, text in read_files(folder, ASSIGNMENT).items() if not name.startswith(("02", "03"))}


def test_the_torus_verifies_unedited(torus):
    run = grader("verify", "--cases", torus / "cases")
    assert run.returncode == 0, run.stdout + run.stderr
    assert "110  the Java reference" in run.stdout and "110  the Python reference" in run.stdout


def test_the_handouts_page_gives_what_the_new_reference_prints(torus):
    page = (torus / "handout-changes.md").read_text()
    printed = subprocess.run(
        [sys.executable, "-B", "lights_out.py", "3", "2"],
        cwd=torus / "reference/python/01",
        capture_output=True,
        text=True,
    ).stdout
    assert printed.endswith("3x2: 2 solutions.\n") and printed[printed.index("****\n[") :] in page
    assert "The edges wrap" in page and "| 2 | 10x10 | 5x10 | 43,007 | 140,000 |" in page


def test_the_original_puzzles_solution_is_held_with_the_evidence_until_it_is_confirmed(torus, tmp_path):
    copied = reference("java", dict(file="0[23]/*", remove=True))
    copied = {
        name: text.replace("300000001", "300000003").replace("300000002", "300000004") for name, text in copied.items()
    }
    right = part_one_of(torus / "reference/java")
    write(tmp_path, {f"class/{RIGHT}.zip": zip_of(right, RIGHT), f"class/{COPIED}.zip": zip_of(copied, COPIED)})
    assert grader("grade", "class", "--out", "out", "--cases", torus / "cases", cwd=tmp_path).returncode == 0
    teams = results(tmp_path / "out")
    assert (teams[RIGHT]["mark"], teams[RIGHT]["withheld"]) == (70, None)
    assert teams[COPIED]["withheld"] == "unconfirmed"
    page = visible((tmp_path / "out/index.html").read_text())
    assert "The original puzzle?" in page and "solve returns the solutions of the original puzzle on 3x3" in page
    write(tmp_path, {"out/adjustments.yaml": f"format: 1\nadjustments: [{{team: {COPIED}, confirm: true, reason: r}}]"})
    assert "(0 graded now)" in grader("grade", "--out", "out", cwd=tmp_path).stdout
    assert results(tmp_path / "out")[COPIED]["withheld"] is None


def test_the_wheel_and_the_gradescope_zip_follow_the_variant_and_hold_no_solution(torus, tmp_path):
    assert grader("wheel", "--cases", torus / "cases", "--out", tmp_path).returncode == 0
    assert grader("gradescope", "--cases", torus / "cases", "--out", tmp_path / "auto.zip").returncode == 0
    [wheel] = tmp_path.glob("*+lights.out.*.whl")
    for path, folder in ((wheel, "installed"), (tmp_path / "auto.zip", "source")):
        with zipfile.ZipFile(path) as archive:
            assert not [name for name in archive.namelist() if b"settledByNextCell" in archive.read(name)]
            assert not [name for name in archive.namelist() if b"isLit" in archive.read(name)]
            archive.extractall(tmp_path / folder)
    assert grader("solve", "5x5", "--count", cwd=tmp_path / "installed").stdout == "256\n"
    write(tmp_path / "submission", part_one_of(torus / "reference/original/java"))
    path = f"{os.path.dirname(sys.executable)}{os.pathsep}{os.environ['PATH']}"
    subprocess.run(["bash", tmp_path / "source/run_autograder"], env=os.environ | {"PATH": path}, check=True)
    body = json.loads((tmp_path / "results/results.json").read_text())
    assert body["output"].startswith("REVIEW") and body["score"] < 70


def test_king_leaves_out_the_part_that_needs_forced_moves(tmp_path):
    assert "Part 3 is left out. One forced move does not force the rest" in make(tmp_path, "--neighbours", "king")
    run = grader("verify", "--cases", tmp_path / "cases", "--only", "the Java reference")
    assert run.returncode == 0 and "100  the Java reference" in run.stdout
    assert grader("starter", tmp_path / "new", "--cases", tmp_path / "cases").returncode == 0
    assert sorted(path.name for path in (tmp_path / "new").iterdir()) == [
        ".gitignore",
        ".vscode",
        "01",
        "02",
        "README.txt",
    ]


@pytest.mark.parametrize(
    ("options", "cause"),
    [
        (["--rename", "isRedy=full"], "Did you mean 'isReady'"),
        (["--rename", "isReady"], "old=new"),
        (["--rename", "equals=same"], "cannot be renamed"),
        (["--rename", "isReady=class"], "has a meaning for it"),
        (["--rename", "isReady=finish"], "used twice"),
        (["--rename", "isReady=isLit"], "already has a 'isLit'"),
        (["--neighbours", "1,0 0,1"], "must include [0, 0]"),
        (["--neighbours", "0,0 3,0"], "from -2 to 2"),
    ],
)
def test_a_variant_that_cannot_be_made_writes_nothing(tmp_path, options, cause):
    assert_one_line_error(grader("variant", tmp_path / "next", *options), cause)
    assert not (tmp_path / "next").exists()


def test_a_variant_is_never_written_over(torus):
    assert_one_line_error(grader("variant", torus), "already exists")
