"""What an earlier release saved still opens. The two folders here were written by format 1, and are never edited."""

import json
import re
import shutil

from helpers import ROOT, grader, part_one, results, write

from grader.batch.out_folder import OutFolder
from grader.batch.store import load
from grader.lightsout.load_cases import load_rubric
from grader.model.adjustments import read_rulings
from grader.yaml_file import YamlFile

SMALL, CLASS = ROOT / "tests/format-1", ROOT / "tests/format-1-class"
TEAM = "a2_300000111_300000112"


def old_class(tmp_path):
    shutil.copytree(CLASS, tmp_path, dirs_exist_ok=True)
    shutil.copytree(ROOT / "submissions" / TEAM, tmp_path / "class" / TEAM)
    return results(tmp_path / "marks")[TEAM]


def test_every_key_of_format_1_opens():
    record = load(OutFolder(SMALL), "work").record
    assert record.served_by == {1: "01"} and record.outcomes["copy-deep-copy"].grids[0].differing == [1]
    rubric = load_rubric(SMALL / "cases")
    assert rubric.worth == {"example": 1, "copy-deep-copy": 1, "rung": 2}
    assert len(read_rulings([YamlFile(SMALL / "adjustments.yaml")], rubric)) == 9


def test_a_result_that_is_kept_shows_whole_with_its_old_marks(tmp_path):
    before = old_class(tmp_path)
    write(tmp_path / "class/other", part_one("python"))
    run = grader("grade", "class", "--out", "marks", "--cases", "cases", "--only", "other", cwd=tmp_path)
    after = results(tmp_path / "marks")[TEAM]
    assert "(1 graded now)" in run.stdout and after["mark"] == before["mark"] == 55.25
    assert after["cases"] == before["cases"] and after["digest"] == before["digest"]
    assert sum(finding["marks"] for finding in after["findings"]) == 110 - 55.25
    assert "Changing the copy" in (tmp_path / f"marks/reports/{TEAM}.html").read_text()


def test_the_old_cases_give_todays_mark_and_the_change_is_listed(tmp_path):
    old_class(tmp_path)
    path = tmp_path / "cases/1d-program.yaml"  # this team takes a quarter of a minute over 4x4
    text = re.sub(r'(?m)^    solutions:\n(?:      - "[#.]{4} .*\n)+', "", path.read_text())
    path.write_text(text.replace('"4 4"', '"4 2"').replace("[4x4]", "[4x2]"))
    run = grader("grade", "class", "--out", "marks", "--cases", "cases", cwd=tmp_path)
    assert run.returncode == 0 and f"{TEAM}: 55.25 -> 66.88" in run.stdout


def test_a_ruling_on_any_of_the_old_cases_still_applies_in_full(tmp_path):
    before = old_class(tmp_path)
    rulings = [{"team": TEAM, "case": each["id"], "mark": each["out_of"], "reason": "r"} for each in before["cases"]]
    write(tmp_path, {"marks/adjustments.yaml": json.dumps({"format": 1, "adjustments": rulings})})
    write(tmp_path / "class/other", part_one("python"))
    assert grader("grade", "class", "--out", "marks", "--only", "other", cwd=tmp_path).returncode == 0
    assert results(tmp_path / "marks")[TEAM]["mark"] == 110
