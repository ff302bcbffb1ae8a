"""The grader as others get it: a wheel, or a git URL."""

import subprocess
import sys
import sysconfig
from pathlib import Path

import pytest
from helpers import ROOT, part_one, results, write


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
    run(*pip, "--constraint", ROOT / "requirements.lock", package, *(["--no-deps"] if source == "git" else []))
    [installed] = tmp_path.glob("venv/lib/*/site-packages/lightsout_grader-*/RECORD")
    assert_holds_no_solution([line.split(",")[0] for line in installed.read_text().split()])
    if source == "git":  # the wheel proves the list of dependencies, so this one borrows ours
        (installed.parent.parent / "ours.pth").write_text(sysconfig.get_path("purelib"))
    for language in ("java", "python"):
        write(tmp_path / "class" / language, part_one(language))
    run(tmp_path / "venv/bin/grader", "grade", "class", "--out", "out", cwd=tmp_path)
    assert [each["mark"] for each in results(tmp_path / "out").values()] == [70, 70]
    run(tmp_path / "venv/bin/grader", "starter", "new", cwd=tmp_path)
