"""What an earlier release saved still opens. The folders here were written by releases, and are never edited."""

import json
import re
import shutil

import pytest
from helpers import ROOT, WORDS, grader, load_rubric, part_one, results, write
from small_class import SECOND, SILENT, SmallClass, upload

from grader.batch.out_folder import OutFolder
from grader.batch.store import load
from grader.rulings.read import read_rulings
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
    assert run.returncode == 0 and f"{TEAM}: 55.25 -> 68.38" in run.stdout


def test_a_ruling_on_any_of_the_old_cases_still_applies_in_full(tmp_path):
    before = old_class(tmp_path)
    rulings = [{"team": TEAM, "case": each["id"], "mark": each["out_of"], "reason": "r"} for each in before["cases"]]
    write(tmp_path, {"marks/adjustments.yaml": json.dumps({"format": 1, "adjustments": rulings})})
    write(tmp_path / "class/other", part_one("python"))
    assert grader("grade", "class", "--out", "marks", "--only", "other", cwd=tmp_path).returncode == 0
    assert results(tmp_path / "marks")[TEAM]["mark"] == 110


@pytest.fixture
def ruled_class(tmp_path):
    """A class with every kind of ruling, which was published, and then had one more ruling and one more upload."""
    shutil.copytree(ROOT / "tests/format-2-class", tmp_path, dirs_exist_ok=True)
    made = SmallClass(tmp_path)
    made.out = tmp_path / "marks"
    return made


def test_every_record_of_format_2_opens_whole(ruled_class):
    paths = sorted((ruled_class.out / ".grader/graded").iterdir())
    assert len(paths) == 8
    for path in paths:
        saved = json.loads(path.read_text())["record"]
        record = load(OutFolder(ruled_class.out), path.stem).record
        assert record.outcomes.keys() == saved["outcomes"].keys()
        assert all(isinstance(WORDS.what_was_seen(outcome), str) for outcome in record.outcomes.values())


def test_a_ruled_and_published_class_keeps_its_marks_rulings_and_history(ruled_class):
    def history():
        return json.loads((ruled_class.out / ".grader/memory.json").read_text())["changes"]

    before = ruled_class.grades(), ruled_class.grades("changes.csv"), history()
    ruled_class.grade()
    assert (ruled_class.grades(), ruled_class.grades("changes.csv"), history()) == before
    assert ruled_class.students()["300000105"]["blank"] == "unconfirmed"
    assert "Neat work." in ruled_class.report("a2_300000101_300000102")
    assert "Public field" in ruled_class.report("a2_300000103_300000104")


def test_its_rulings_know_what_they_were_made_on_when_new_work_comes_with_the_upgrade(ruled_class):
    before = ruled_class.teams()
    [data] = upload(SECOND, SILENT).values()
    write(ruled_class.folder, {f"e-mailed/{SECOND}.zip": data})
    said = ruled_class.grade()
    assert "New work has come in since this was ruled: deduct percent 10" in said
    assert ruled_class.teams().keys() == {*before, f"{SECOND}~2"}
    assert ruled_class.teams()[SECOND]["source"] == before[SECOND]["source"]
