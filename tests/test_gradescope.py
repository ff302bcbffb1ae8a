"""The autograder zip, run in a copy of Gradescope's folder layout."""

import json
import os
import shutil
import subprocess
import sys
import zipfile
from concurrent.futures import ThreadPoolExecutor, wait
from contextlib import suppress
from pathlib import Path

import psutil
import pytest
from helpers import grader, part_one, write

IGNORES_FILLED = dict(file="Solution.java", find=" || filled != that.filled")


def autograder(root, files, *options):
    assert grader("gradescope", "--out", root / "autograder.zip", *options).returncode == 0
    with zipfile.ZipFile(root / "autograder.zip") as archive:
        assert all(archive.getinfo(name).external_attr >> 16 & 0o100 for name in ("setup.sh", "run_autograder"))
        assert not [name for name in archive.namelist() if Path(name).name in ("Solution.java", "solution.py")]
        archive.extractall(root / "source")
    subprocess.run(["bash", "-n", root / "source/setup.sh"], check=True)
    shutil.copy(root / "source/run_autograder", root)
    write(root / "submission", files)
    path = f"{Path(sys.executable).parent}{os.pathsep}{os.environ['PATH']}"
    subprocess.run(["bash", root / "run_autograder"], cwd=root, env=os.environ | {"PATH": path}, check=True)
    return json.loads((root / "results/results.json").read_text())


def test_gradescope_results_use_only_the_documented_fields(tmp_path):
    body = autograder(tmp_path, part_one("java", IGNORES_FILLED), "--seed", 3, "--lang", "fr")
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
    assert "equals donne une mauvaise réponse" in body["output"] and "REVIEW" not in body["output"]


def test_with_no_mark_the_result_is_valid_and_is_out_of_nothing(tmp_path):
    body = autograder(tmp_path, {"work.rar": b"Rar!"})
    assert "score" not in body and [(test["score"], test["max_score"]) for test in body["tests"]] == [(0, 0)]
    assert body["output"].startswith("REVIEW") and "RAR" in body["output"] and "by hand" not in body["output"]


def test_a_mark_that_grade_would_hold_is_named_for_review(tmp_path):
    peeks = dict(
        file="solution.py", find="class Solution:", put="import sys\nCALLER = sys._getframe()\nclass Solution:"
    )
    assert autograder(tmp_path, part_one("python", peeks))["output"].startswith("REVIEW")


def test_nothing_of_a_secret_case_shows_until_marks_are_published(tmp_path, cases):
    own = shutil.copytree(cases, tmp_path / "cases")
    text = (own / "1b-solution.yaml").read_text()
    (own / "1b-solution.yaml").write_text(
        text.replace("- id: equals-progress\n", "- id: equals-progress\n    secret: true\n")
    )
    body = autograder(tmp_path, part_one("java", IGNORES_FILLED), "--cases", own)
    hidden = [test for test in body["tests"] if test["visibility"] == "after_published"]
    shown = json.dumps([body["output"], [test for test in body["tests"] if test not in hidden]])
    assert body["score"] < 45 and "how much is filled in" in hidden[0]["name"]
    assert "how much is filled in" not in shown and '"failed"' not in shown


def test_the_work_does_not_run_as_root(tmp_path, cases):
    users = set()
    with ThreadPoolExecutor(1) as pool:
        body = pool.submit(autograder, tmp_path, part_one("java"), "--cases", cases)
        while wait([body], timeout=0.02).not_done:
            for child in psutil.Process().children(recursive=True):
                with suppress(psutil.Error):
                    if child.name() == "java" and "GraderProbe" in child.cmdline():
                        users.add(child.uids().effective)
    assert body.result()["score"] == 45 and users and 0 not in users


def after(file, line, more):
    return dict(file=file, find=line, put=line + more)


HOLDS_360_MB = {
    "java": [
        after("LightsOut.java", "public class LightsOut {", "static byte[][] spare;"),
        after(
            "LightsOut.java",
            "start = System.currentTimeMillis();",
            "if (spare == null) spare = new byte[360][1 << 20];",
        ),
    ],
    "python": [
        dict(file="lights_out.py", find="def solve(", put="spare = []\n\n\ndef solve("),
        after("lights_out.py", "solutions: list[Solution] = []", "; spare[:] = spare or [b'x' * (360 << 20)]"),
    ],
}


@pytest.mark.parametrize("language", ["java", "python"])
def test_a_run_stays_within_gradescopes_memory_when_solve_holds_360_mb(tmp_path, language):
    peak, files = 0, part_one(language, *HOLDS_360_MB[language])
    with ThreadPoolExecutor(1) as pool:
        body = pool.submit(autograder, tmp_path, files)
        while wait([body], timeout=0.02).not_done:
            with suppress(psutil.Error):
                children = psutil.Process().children()
                runs = [child for child in children if "grader.commands.run_autograder" in child.cmdline()]
                processes = [each for run in runs for each in (run, *run.children(recursive=True))]
                peak = max(peak, sum(each.memory_info().rss for each in processes) >> 20)
    print(f"The peak was {peak} MB.")
    assert body.result()["score"] == 70 and 360 < peak < 768
