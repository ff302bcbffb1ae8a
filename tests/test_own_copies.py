"""The --out folder is the whole record: it keeps a copy of every input, to read when the original is gone."""

import json
import os
import shutil
import zipfile

import pytest
from helpers import assert_one_line_error, grader, part_one, write, zip_of
from open_desk import open_desk
from plain import EXAMPLES
from small_class import ADA, BEN, CY, DEE, DOWNLOAD, EVE, FAY, FIRST, MARKS, THIRD, SmallClass, roster, upload

from grader.batch.out_folder import OutFolder
from grader.classroom import copies
from grader.commands.open_class import open_class
from grader.desk.desk import Desk
from grader.desk.edits import RulingsEdit
from grader.errors import UserError

RULINGS = f"format: 1\nadjustments:\n  - {{team: {FIRST}, mark: 20, reason: Agreed}}\n"
RULED = MARKS | {ADA: 20, BEN: 20}
USUAL = dict(roster=["r.csv"], cases="cases")


def alone_in(folder, small):
    """Moves the --out folder there, and deletes all that was beside it."""
    folder.mkdir(exist_ok=True)
    shutil.move(small.out, folder / "out")
    shutil.rmtree(small.folder)
    return SmallClass(folder)


def unzipped(small):
    zipfile.ZipFile(small.folder / "d.zip").extractall(small.folder / "d")
    return small.folder / "d"


def files_in(folder):
    """A file that is written again gets another inode or time."""
    return {path: (path.lstat().st_ino, path.lstat().st_mtime_ns) for path in folder.rglob("*")}


def rule_on_eve(small, monkeypatch):
    monkeypatch.chdir(small.folder)
    desk = Desk(open_class(OutFolder(small.out), {}, 1))
    desk.save(desk.preview(RulingsEdit([{"student": EVE, "mark": 9, "reason": "Meanwhile"}])))


def test_with_every_input_gone_the_moved_folder_writes_the_same_files_and_takes_a_ruling(small, tmp_path):
    write(small.folder, {"rulings.yaml": RULINGS, "old/earlier.zip": zip_of(part_one("python"))})
    write(small.folder / "starter", {"01/solution.py": "class Solution:\n    pass\n"})
    small.grade(paths=["d.zip"], adjustments=["rulings.yaml"], starter=["starter"], previous=["old"], **USUAL)
    names = ("results.json", "grades.csv", "marks.csv", "feedback.zip")
    before = [(small.out / name).read_bytes() for name in names]
    moved = alone_in(tmp_path / "archive", small)
    for name in names:
        (moved.out / name).unlink()
    said = moved.grade()
    assert said.count("Using the folder's own copy of") == 6 and "(0 graded now)" in said
    assert "leaves out" not in said and "Marks that changed" not in said
    assert [(moved.out / name).read_bytes() for name in names] == before
    with open_desk(moved.out) as desk:
        assert "using its own copies of d.zip, r.csv" in desk.request("index.html")[1]
        [copy] = moved.out.glob(".grader/inputs/*/r.csv")
        for way in ("", "reports/../"):
            assert ADA not in desk.request(f"{way}{copy.relative_to(moved.out)}")[1]
        assert desk.save({"student": EVE, "mark": "9", "reason": "Late appeal"})[0] == 303
    moved.grade()
    assert moved.grades() == RULED | {EVE: 9}


def test_a_plain_exercise_needs_nothing_but_the_folder(tmp_path):
    first = SmallClass(tmp_path / "first")
    shutil.copytree(EXAMPLES / "word-games/cases", first.folder / "cases")
    shutil.copytree(EXAMPLES / "word-games/reference", first.folder / "jo")
    first.grade(paths=["jo"], cases="cases")
    moved = alone_in(tmp_path / "archive", first)
    assert "(0 graded now)" in moved.grade() and moved.teams()["jo"]["mark"] == 100


def test_an_original_that_is_there_is_read_beside_the_copy_of_one_that_is_not(small):
    small.grade()
    (small.folder / "d.zip").unlink()
    write(small.folder, {"r.csv": roster(ADA, BEN, CY, DEE, EVE)})
    assert small.grade().count("own copy") == 1 and FAY not in small.grades()
    write(small.folder, {"d.zip": zip_of(DOWNLOAD | upload(FIRST, day=21))})
    assert "own cop" not in small.grade() + small.page()
    assert "Feb 21" in small.teams()[FIRST]["source"] and len(list(small.out.glob(".grader/inputs/*"))) == 3


@pytest.mark.parametrize("now_holds", [{}, {"notes/todo.py": "pass"}])
def test_a_download_that_is_emptied_or_replaced_loses_no_mark(small, now_holds):
    download = unzipped(small)
    small.grade(paths=["d"], **USUAL)
    shutil.rmtree(download)
    write(download, now_holds).mkdir(exist_ok=True)
    assert "no longer seems to be this class's" in small.grade() and small.grades() == MARKS


def test_another_class_with_the_same_file_names_is_not_taken_for_this_one(small, tmp_path):
    small.grade()
    other = {"d.zip": zip_of(dict.fromkeys(DOWNLOAD, "other work")), "r.csv": roster(FAY), "cases/rubric.yaml": ""}
    moved = alone_in(write(tmp_path / "next-lab", other), small)
    for _ in range(2):
        assert moved.grade().count("own copy") == 3 and moved.grades() == MARKS


def test_work_that_leaves_the_download_can_be_brought_back_from_the_older_copy(small):
    small.grade()
    write(small.folder, {"d.zip": zip_of(upload(FIRST))})
    kept = small.grade().split("so it is kept as ")[1].splitlines()[0].removesuffix(".")
    assert small.grades()[EVE] is None
    small.grade(paths=[kept], **USUAL)
    assert small.grades() == MARKS and THIRD in small.teams()


def test_a_path_that_is_typed_must_exist_even_if_it_has_a_copy(small):
    (small.folder / "r.csv").unlink()
    with pytest.raises(UserError, match="r.csv"):
        small.grade(roster=["r.csv"])


def test_links_pipes_videos_and_the_out_folder_itself_are_not_copied_and_a_rerun_copies_nothing(small, tmp_path):
    download = unzipped(small)
    write(download, {"linked/README.txt": "Nobody", "linked/demo.mp4": bytes(6 << 20)})
    (download / "linked/01").symlink_to(write(tmp_path / "private", {"diary.py": "pass"}))
    os.mkfifo(download / "linked/pipe")
    small.out = shutil.move(small.out, download / "out")
    small.grade(paths=["d"], **USUAL)
    before, copied = small.teams(), files_in(small.out / ".grader/inputs")
    assert "link" in before["linked"]["flags"][0]
    assert not {"diary.py", "out"} & {path.name for path in copied}
    assert [path.stat().st_size for path in copied if path.name == "demo.mp4"] == [4 << 20]
    small.grade()
    assert files_in(small.out / ".grader/inputs") == copied
    moved = alone_in(tmp_path / "archive", small)
    moved.grade()
    assert moved.teams() == before


@pytest.mark.parametrize("stop", [KeyboardInterrupt, OSError])
def test_half_a_copy_is_never_used(small, monkeypatch, stop):
    def copy_half(entry, target):
        target.write_bytes(b"PK")
        raise stop

    small.grade()
    write(small.folder, {"d.zip": zip_of(DOWNLOAD | upload(FIRST, day=21))})
    with monkeypatch.context() as patched:
        patched.setattr(copies, "_copy_entry", copy_half)
        if stop is OSError:
            assert "No copy of d.zip could be made" in small.grade()
        else:
            pytest.raises(stop, small.grade)
    if stop is OSError:
        small.grade()  # there is room again
    (small.folder / "d.zip").unlink()
    assert "own copy" in small.grade() and small.grades() == MARKS


def test_a_copy_that_has_lost_an_upload_is_refused(small):
    download = unzipped(small)
    small.grade(paths=["d"], **USUAL)
    shutil.rmtree(download)
    next(small.out.glob(f".grader/inputs/*/d/*/{THIRD}.zip")).unlink()
    with pytest.raises(UserError, match="its copy has been damaged"):
        small.grade()


@pytest.mark.parametrize("typed", [{}, dict(paths=["d.zip"], adjustments=["rulings.yaml"], **USUAL)])
def test_rulings_made_while_their_file_was_gone_are_in_it_when_it_is_back(small, monkeypatch, typed):
    write(small.folder, {"rulings.yaml": RULINGS})
    small.grade(adjustments=["rulings.yaml"])
    (small.folder / "rulings.yaml").unlink()
    rule_on_eve(small, monkeypatch)
    changed = RULINGS.replace("20", "30")
    write(small.folder, {"rulings.yaml": changed})
    with pytest.raises(UserError, match="has changed too"):
        small.grade(**typed)
    assert (small.folder / "rulings.yaml").read_text() == changed
    write(small.folder, {"rulings.yaml": RULINGS})
    assert "rulings.yaml is back" in small.grade(**typed) and small.grades() == RULED | {EVE: 9}
    assert "Meanwhile" in (small.folder / "rulings.yaml").read_text()
    write(small.folder, {"rulings.yaml": RULINGS})  # taking that ruling out by hand must not bring it back again
    small.grade(**typed)
    assert small.grades() == RULED


def test_a_ruling_saved_in_the_original_reaches_the_copy_at_once(small, monkeypatch):
    write(small.folder, {"rulings.yaml": RULINGS})
    small.grade(adjustments=["rulings.yaml"])
    rule_on_eve(small, monkeypatch)
    (small.folder / "rulings.yaml").unlink()
    small.grade()
    assert small.grades() == RULED | {EVE: 9} and len(list(small.out.glob(".grader/inputs/adjustments-*"))) == 1


def test_a_folder_with_no_copies_says_that_its_download_is_gone(small):
    small.grade()
    memory = json.loads((small.out / ".grader/memory.json").read_text())
    del memory["copies"]
    write(small.out, {".grader/memory.json": json.dumps(memory)})
    shutil.rmtree(small.out / ".grader/inputs")
    (small.folder / "d.zip").rename(small.folder / "away.zip")
    assert_one_line_error(grader("review", small.out), "d.zip is gone", "has no copy")
