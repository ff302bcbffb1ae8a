"""The grader as others get it: a wheel, a git URL, and a Gradescope zip."""

import json
import os
import shutil
import subprocess
import sys
import sysconfig
import zipfile
from pathlib import Path

import pytest
from helpers import ROOT, grader, part_one, results, write


def run(*command, **options):
    subprocess.run(list(map(str, command)), check=True, **options)


def assert_holds_no_solution(names):
    assert any(name.endswith("rubric.yaml") for name in names)
    assert not [name for name in names if Path(name).name in ("Solution.java", "solution.py") or "reference" in name]


@pytest.mark.parametrize("source", ["wheel", "git"])
def test_an_installed_grader_grades_both_languages_from_elsewhere(tmp_path, source):
    if source == "wheel":
        run(sys.executable, "-m", "build", "--wheel", "--outdir", tmp_path, ROOT)
        [package] = tmp_path.glob("*.whl")
    else:
        package = f"git+{ROOT.as_uri()}"
    run(sys.executable, "-m", "venv", "--without-pip", tmp_path / "venv")
    pip = sys.executable, "-m", "pip", "--python", tmp_path / "venv/bin/python", "install", "--quiet", "--no-compile"
    run(*pip, package, *(["--no-deps"] if source == "git" else []))
    [installed] = tmp_path.glob("venv/lib/*/site-packages/lightsout_grader-*/RECORD")
    assert_holds_no_solution([line.split(",")[0] for line in installed.read_text().split()])
    if source == "git":  # the wheel proves the list of dependencies, so this one borrows ours
        (installed.parent.parent / "ours.pth").write_text(sysconfig.get_path("purelib"))
    for language in ("java", "python"):
        write(tmp_path / "class" / language, part_one(language))
    run(tmp_path / "venv/bin/grader", "grade", "class", "--out", "out", cwd=tmp_path)
    assert [each["mark"] for each in results(tmp_path / "out").values()] == [70, 70]
    run(tmp_path / "venv/bin/grader", "starter", "new", cwd=tmp_path)


@pytest.fixture
def autograder(tmp_path):
    """Gradescope's folder layout."""
    assert grader("gradescope", "--out", tmp_path / "autograder.zip", "--seed", 3, "--lang", "fr").returncode == 0
    with zipfile.ZipFile(tmp_path / "autograder.zip") as archive:
        assert all(archive.getinfo(name).external_attr >> 16 & 0o100 for name in ("setup.sh", "run_autograder"))
        assert_holds_no_solution(archive.namelist())
        archive.extractall(tmp_path / "source")
    run("bash", "-n", tmp_path / "source/setup.sh")
    shutil.copy(tmp_path / "source/run_autograder", tmp_path)
    (tmp_path / "run_autograder").chmod(0o755)

    def submit(files):
        write(tmp_path / "submission", files)
        path = f"{Path(sys.executable).parent}{os.pathsep}{os.environ['PATH']}"
        subprocess.run([tmp_path / "run_autograder"], cwd=tmp_path, env=os.environ | {"PATH": path})
        return json.loads((tmp_path / "results/results.json").read_text())

    return submit


def test_gradescope_results_use_only_the_documented_fields(autograder):
    body = autograder(part_one("java", dict(file="Solution.java", find=" || filled != that.filled")))
    assert set(body) == {
        "score",
        "execution_time",
        "output",
        "output_format",
        "visibility",
        "stdout_visibility",
        "tests",
    }
    assert body["score"] == pytest.approx(sum(test["score"] for test in body["tests"])) == 68.5
    for test in body["tests"]:
        assert set(test) == {
            "name",
            "number",
            "score",
            "max_score",
            "status",
            "output",
            "output_format",
            "tags",
            "visibility",
        }
        assert test["status"] in ("passed", "failed") and test["output_format"] == "text"
    failed = next(test for test in body["tests"] if test["status"] == "failed")
    assert "Indice" in failed["output"] and "tient compte" in failed["name"]
    assert "equals donne une mauvaise réponse" in body["output"]


def test_gradescope_gets_no_score_where_there_is_no_mark(autograder):
    body = autograder({"work.rar": b"Rar!"})
    assert "score" not in body and "archive RAR" in body["output"] and "by hand" not in body["output"]
