"""Right work is read whatever lies beside it, and whatever its archive is called."""

import os
import zipfile

import pytest
from helpers import ASSIGNMENT, reference, tar_of, write, zip_of

from grader.intake.discover import discover, single
from grader.intake.upload import read_upload

TOP = "a2_300000001_300000002"
WORK = reference("java")
LIBRARY = "class Library { }\n" + "// and so on\n" * 300
JUNK = {
    "a virtual environment": {"env/pyvenv.cfg": ""} | {f"env/Lib/p{n}/core.py": LIBRARY for n in range(800)},
    "one in the work's own folder": {"pyvenv.cfg": ""} | {f"Lib/p{n}.py": LIBRARY for n in range(800)},
    "a JDK": {"jdk-21/bin/java.exe": "", "jdk-21/lib/src.zip": zip_of({f"{n}.java": LIBRARY for n in range(800)})},
    "git": {f".git/objects/{n}": "" for n in range(21_000)},
    "a library": {"lib/junit.jar": zip_of({"org/junit/Test.java": LIBRARY})},
    "generated data": {"01/data.py": "x = [" + "1," * 950_000 + "]"},
}


def assert_is_the_work(upload):
    assert upload.problem is None
    folders = upload.submission.folders
    found = {f"0{folder.part}/{file}": text for folder in folders for file, text in folder.files.items()}
    assert found | {"README.txt": upload.submission.readme} == WORK


@pytest.mark.parametrize("junk", JUNK)
def test_junk_in_a_zip_costs_nothing(tmp_path, junk):
    assert_is_the_work(
        read_upload(single(write(tmp_path, {"t.zip": zip_of(WORK | JUNK[junk], TOP)}) / "t.zip", ASSIGNMENT))
    )


def test_a_video_counts_toward_no_limit(tmp_path):
    with zipfile.ZipFile(tmp_path / "t.zip", "w") as archive:
        for name, text in (WORK | {"demo.mp4": os.urandom(1 << 20) * 210}).items():
            archive.writestr(name, text)
    assert_is_the_work(read_upload(single(tmp_path / "t.zip", ASSIGNMENT)))
    (tmp_path / "t.zip").unlink()


def test_a_link_is_never_followed_and_matters_only_in_place_of_the_work(tmp_path):
    work = write(tmp_path / "work", WORK | JUNK["a virtual environment"])
    (work / "notes").symlink_to("nowhere")
    (work / "01/Other.java").symlink_to(write(tmp_path, {"secret": "class Other { }"}) / "secret")
    assert_is_the_work(read_upload(single(work, ASSIGNMENT)))
    (work / "01/Solution.java").unlink()
    (work / "01/Solution.java").symlink_to(work / "02/Solution.java")
    assert "link" in read_upload(single(work, ASSIGNMENT)).problem.text


@pytest.mark.parametrize("name", ["a2.jar", "a2", "a2.zip.txt", "a2.tar"])
@pytest.mark.parametrize("pack", [zip_of, tar_of])
def test_an_archive_is_known_by_its_content(tmp_path, name, pack):
    files = {f"{n}-351765 - Jo Sample - Feb 3, 2025 631 PM/{name}": pack(WORK) for n in (1, 2)}
    entries, _ = discover([write(tmp_path / "class", files)], ASSIGNMENT)
    assert len(entries) == 2
    assert_is_the_work(read_upload(entries[0]))
    assert_is_the_work(read_upload(single(write(tmp_path, {name: pack(WORK)}) / name, ASSIGNMENT)))


def test_an_archive_that_we_cannot_open_is_graded_once_it_is_unpacked_beside_itself(tmp_path):
    deflate64 = zip_of(WORK, TOP).replace(b"\x14\0\0\0\x08\0", b"\x14\0\0\0\x09\0")
    folder = write(tmp_path / "1-351765 - Jo Sample - Feb 3, 2025 631 PM", {f"{TOP}.zip": deflate64})
    [entry], _ = discover([tmp_path], ASSIGNMENT)
    assert "Unpack it by hand" in read_upload(entry).problem.text
    write(folder / TOP, WORK)
    [entry], _ = discover([tmp_path], ASSIGNMENT)
    assert_is_the_work(read_upload(entry))
