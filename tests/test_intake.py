import gzip
import stat
import struct
import tarfile
import zipfile
import zlib
from datetime import datetime

import pytest
from helpers import ASSIGNMENT, reference, tar_of, write, zip_of

from grader.errors import UserError
from grader.intake import archive
from grader.intake.discover import discover, single
from grader.intake.lms import parse_attempt
from grader.intake.upload import read_upload
from grader.languages import LANGUAGES
from grader.languages.parts import candidates
from grader.message import say

pytestmark = pytest.mark.quick

TOP = "a2_300000001_300000002"
WORK = reference("java")


def upload(tmp_path, name, data):
    return read_upload(single(write(tmp_path, {name: data}) / name, ASSIGNMENT))


def zip_with_link():
    info = zipfile.ZipInfo("01/Solution.java")
    info.external_attr = (stat.S_IFLNK | 0o777) << 16
    return zip_of({info: "elsewhere"})


def tar_that_claims_a_terabyte():
    info = tarfile.TarInfo("bomb")
    info.size = 1 << 40
    return gzip.compress(info.tobuf() + bytes(1 << 16))


def encrypted():
    data = bytearray(zip_of({"01/Solution.java": "class Solution { }"}))
    data[data.index(b"PK\x01\x02") + 8] |= 1
    return bytes(data)


def nested(depth):
    return zip_of({"in.zip": nested(depth - 1)}) if depth > 1 else zip_of(WORK, TOP)


@pytest.mark.parametrize(
    ("name", "make", "kind", "cause"),
    [
        ("t.zip", lambda: zip_of(WORK | {"../Evil.java": ""}), "refused", "climbs out"),
        ("t.zip", lambda: zip_of(WORK | {"01\\..\\..\\evil": ""}), "refused", "climbs out"),
        ("t.zip", lambda: zip_of(WORK | {"/evil": ""}), "refused", "absolute"),
        ("t.zip", lambda: zip_of(WORK | {"C:\\evil": ""}), "refused", "absolute"),
        ("t.zip", zip_with_link, "refused", "link"),
        ("t.tgz", lambda: tar_of({"README.txt": ""}, tarfile.SYMTYPE), "refused", "link"),
        ("t.tgz", lambda: tar_of({"README.txt": ""}, tarfile.LNKTYPE), "refused", "link"),
        ("t.zip", lambda: zip_of(WORK | {"bomb": bytes(archive.MOST_BYTES)}), "refused", "200 MB"),
        ("t.tgz", tar_that_claims_a_terabyte, "refused", "1024 MB"),
        ("t.zip", lambda: zip_of({f"{n}.zip": zip_of({"a": ""}) for n in range(201)}), "refused", "200 archives"),
        ("t.zip", lambda: zip_of({"01/solution.py": "x = [" + "1," * 950_000 + "]"}), "refused", "200,000 char"),
        ("t.zip", lambda: zip_of({str(n): "" for n in range(20_001)}), "refused", "20,000 files"),
        ("t.zip", lambda: zip_of({"01/Solution.java": " " * (3 << 20)}), "refused", "2 MB"),
        ("t.zip", lambda: nested(4), "refused", "nests"),
        ("t.zip", lambda: zip_of(WORK)[:-300], "unreadable", "cut short"),
        ("t.tar.gz", lambda: tar_of(WORK)[:-300], "unreadable", "cut short"),
        ("t.zip", lambda: b"", "unreadable", "cut short"),
        ("t.zip", encrypted, "unreadable", "encrypted"),
        ("t.zip", lambda: zip_of({}), "empty", "empty"),
        ("t.rar", lambda: b"Rar!\x1a\x07\x00", "unreadable", "RAR or 7z"),
        ("t.zip", lambda: b"7z\xbc\xaf\x27\x1c", "unreadable", "RAR or 7z"),
        ("t.zip", lambda: zip_of({"01/Solution.class": "", "a.cpp": ""}), "no-source", "Solution.class"),
    ],
)
def test_a_bad_archive_is_refused_with_its_cause(tmp_path, name, make, kind, cause):
    problem = upload(tmp_path, name, make()).problem
    assert problem.kind == kind and cause in problem.text
    assert [path.name for path in tmp_path.rglob("*")] == [name]


def renamed(change):
    return {change(name): text for name, text in WORK.items()}


CLUTTER = {f"01/doc/page{n}.html": "x" * 2000 for n in range(500)} | {f".git/objects/{n}": "x" for n in range(3000)}
CLUTTER |= {"__MACOSX/01/._Solution.java": b"\0\5", "01/._Solution.java": b"\0\5", "01/Solution.class": b"\xca\xfe"}


@pytest.mark.parametrize(
    ("name", "data"),
    [
        ("t.zip", zip_of(WORK | CLUTTER, TOP)),
        ("T.ZIP", nested(3)),
        ("t.tar.gz", tar_of(renamed(lambda name: f"./{TOP}/{name}"))),
        ("t.zip", zip_of(renamed(lambda name: f"Desktop/A+B & C's/{TOP}/{name}"))),
        ("t.zip", zip_of(renamed(lambda name: f"{TOP}/{name}".replace("/", "\\")))),
        ("t.zip", zip_of(renamed(lambda name: name.replace("0", "Q").replace(".java", ".JAVA")))),
        ("t.zip", zip_of(renamed(lambda name: name.replace("0", "Part ").replace("/", "/src/")))),
        ("t.zip", zip_of(renamed(lambda name: name.replace("0", "")))),
        ("t.zip", zip_of(renamed(lambda name: name.replace("Solution.java", "Solution.java.txt")))),
        ("t.zip", zip_of({name: text.encode("utf-16") for name, text in WORK.items()})),
        ("t.zip", zip_of({name: text.encode("utf-16-le") for name, text in WORK.items()})),
        ("t.zip", zip_of({name: text.replace("\n", "\r\n").encode("utf-8-sig") for name, text in WORK.items()})),
    ],
    ids=range(12),
)
def test_ordinary_work_is_read_however_it_was_packed(tmp_path, name, data):
    submission = upload(tmp_path, name, data).submission
    found = {f"0{folder.part}/{file}": text for folder in submission.folders for file, text in folder.files.items()}
    assert found | {"README.txt": submission.readme} == WORK


@pytest.mark.parametrize("encoding", ["utf-8", "cp1252", "utf-16"])
def test_french_survives_each_encoding(tmp_path, encoding):
    text = "// déjà “plein”\nclass Solution { }"
    submission = upload(tmp_path, "t.zip", zip_of({"01/Solution.java": text.encode(encoding)})).submission
    assert submission.folders[0].files == {"Solution.java": text}
    assert bool(submission.repairs) == (encoding != "utf-8")


@pytest.mark.parametrize(
    ("comment", "encoding", "named"),
    [
        ("plain", "ascii", []),
        ("┌─┬─┐ 💡 Zoé", "utf-8", []),
        ("Zoé", "utf-8-sig", ["UTF-8 (BOM)"]),
        ("Zoé", "cp1252", ["Windows-1252"]),
        ("Zoé \x9d", "latin-1", ["Latin-1"]),
        ("Zoé", "utf-16-le", ["UTF-16"]),
        ("Zoé", "utf-16-be", ["UTF-16"]),
        ("Zoé", "utf-32", ["UTF-32"]),
    ],
)
def test_a_note_names_any_encoding_but_plain_utf8(tmp_path, comment, encoding, named):
    text = f"// {comment}\n{WORK['01/Solution.java']}"
    submission = upload(tmp_path, "t.zip", zip_of({"01/Solution.java": text.encode(encoding)})).submission
    assert submission.folders[0].files == {"Solution.java": text}
    assert submission.repairs == [say("converted", encoding=name) for name in named]


@pytest.mark.parametrize("encoding", ["utf-8", "cp1252", "cp850"])
def test_a_name_that_is_not_marked_as_utf8_is_still_read(tmp_path, encoding):
    name = "Zoé".encode(encoding)
    data = zip_of(WORK, "#" * len(name)).replace(b"#" * len(name) + b"/", name + b"/")
    assert upload(tmp_path, "t.zip", data).submission.zipped_as == ("Zoé",)


def test_capitals_in_a_windows_zip_and_a_name_that_is_given_twice(tmp_path):
    data = zip_of(WORK, "######").replace(b"######/", "HÉLÈNE/".encode("cp850"))
    assert upload(tmp_path, "t.zip", data).submission.zipped_as == ("HÉLÈNE",)
    info = zipfile.ZipInfo("Jo_o/01/Solution.java")
    field = b"\1" + struct.pack("<I", zlib.crc32(info.filename.encode())) + "João/01/Solution.java".encode()
    info.extra = struct.pack("<HH", 0x7075, len(field)) + field
    assert upload(tmp_path, "t.zip", zip_of({info: WORK["01/Solution.java"]})).submission.zipped_as == ("João",)


def in_folder(folder, files=WORK):
    return {f"{folder}/{name}": text for name, text in files.items()}


FLAT = {name[3:]: text for name, text in WORK.items() if name.startswith("03/")}


OLD = {name: f"{text}// old" for name, text in WORK.items() if name.endswith(".java")}


def moved(files, old, new):
    return {name.replace(old, new): text for name, text in files.items()}


@pytest.mark.parametrize(
    ("files", "in_doubt"),
    [
        (moved(WORK, "/", "/src/") | moved(OLD, "/", "/backup/"), False),
        (moved(WORK, "/", "/src/") | moved(OLD, "/", "/bin/"), False),
        (in_folder("src") | in_folder("backup", OLD), False),
        (moved(WORK, "0", "part") | moved(OLD, "0", "old_part"), False),
        (in_folder("from the starter") | {"scratch/Solution.java": OLD["01/Solution.java"]}, False),
        (WORK | moved(OLD, "/", "/src/"), True),
        (moved(WORK, ".java", " (2).java") | moved(OLD, ".java", " (1).java"), True),
    ],
)
def test_an_older_copy_is_not_graded_and_a_guess_is_flagged(tmp_path, files, in_doubt):
    submission = upload(tmp_path, "t.zip", zip_of(files, TOP)).submission
    surveys = [LANGUAGES["java"].survey(folder.files, ASSIGNMENT) for folder in submission.folders]
    for part in (1, 2, 3):
        graded = surveys[candidates(submission, surveys, part)[0]]
        assert graded.files[graded.homes["Solution"]] == WORK[f"0{part}/Solution.java"]
    assert bool(submission.rivals) == in_doubt


@pytest.mark.parametrize(
    "folder",
    ["1-351765 - Jo Sample - Feb 3, 2025 631 PM/", "Jo Sample_5_assignsubmission_file/", "samplezoé_1234821_90031122_"],
)
def test_a_download_that_is_cut_short_is_not_taken_for_one_teams_work(tmp_path, folder):
    data = zip_of({f"{folder}a2.zip": zip_of(WORK)})
    with pytest.raises(UserError, match="Download it again"):
        discover([write(tmp_path, {"d.zip": data[:-200]}) / "d.zip"], ASSIGNMENT)


@pytest.mark.parametrize(
    ("files", "names"),
    [
        (WORK, ["in"]),
        (FLAT, ["in"]),
        (in_folder("first try", FLAT) | in_folder("faster", FLAT) | {"README.txt": ""}, ["in"]),
        (in_folder(TOP), [TOP]),
        (
            in_folder("ann") | in_folder("bob", FLAT) | {"cy.zip": zip_of(WORK), "roster.csv": "", "Test.java": ""},
            ["ann", "bob", "cy"],
        ),
        (in_folder("01") | in_folder("02"), ["01", "02"]),
        (in_folder("team 1", FLAT) | in_folder("team 2", FLAT), ["team 1", "team 2"]),
        (in_folder("wrapper/ann") | in_folder("wrapper/bob"), ["ann", "bob"]),
        ({f"{section}/a2_30000{n}001_30000{n}002.zip": b"" for section, n in zip("AABB", "1234", strict=True)}, 4),
        ({"class.zip": zip_of(in_folder(TOP) | in_folder("a2_300000003_300000004"))}, 2),
        ({"class.zip": zip_of({f"all/{name}.zip": zip_of(WORK) for name in "abc"})}, ["a", "b", "c"]),
        (in_folder("2019-02 - ITI 1121 - A2/ann") | in_folder("2019-02 - ITI 1121 - A2/bob"), ["ann", "bob"]),
        (in_folder("src", FLAT) | {"bin/Solution.class": ""}, ["in"]),
        ({"ann.zip": zip_of(in_folder("backup") | in_folder("final")), "bob.rar": b""}, ["ann", "bob"]),
    ],
)
def test_a_path_is_one_submission_or_many(tmp_path, files, names):
    entries, _ = discover([write(tmp_path / "in", files)], ASSIGNMENT)
    assert (len(entries) if isinstance(names, int) else sorted(entry.name for entry in entries)) == names


@pytest.mark.parametrize(
    ("text", "name", "when"),
    [
        ("Jo Sample - May 18, 2025 1224 PM", "Jo Sample", "2025-05-18 12:24"),
        ("Jo Sample - Oct 11, 2015 926 PM", "Jo Sample", "2015-10-11 21:26"),
        ("Jo Sample - Feb 3, 2025 6:31\u202fPM", "Jo Sample", "2025-02-03 18:31"),
        ("Jo\u00a0Sample - Feb 3, 2025 12_05 AM", "Jo Sample", "2025-02-03 00:05"),
        ("Jo Sample - 13 September 2025 310 PM", "Jo Sample", "2025-09-13 15:10"),
        ("Sample Jo 101234567- Feb 3, 2025 1155 AM", "Sample Jo 101234567", "2025-02-03 11:55"),
        ("Zoé Sample - Test - févr. 3 2025 21 h 24", "Zoé Sample - Test", "2025-02-03 21:24"),
        ("Team 3 - 3 juill. 2025 9 h 04", "Team 3", "2025-07-03 09:04"),
        ("Team 3 - août 3 2025 21 h 24", "Team 3", "2025-08-03 21:24"),
        ("Jo Sample - Smarch 3, 2025 926 PM", "Jo Sample", None),
        ("Jo Sample - yesterday", "Jo Sample", None),
    ],
)
def test_brightspace_names_as_folders_and_as_flat_files(text, name, when):
    folder = f"152711-351765 - {text}"
    attempt, _ = parse_attempt(folder, is_folder=True, assignment=ASSIGNMENT)
    assert (attempt.ids, attempt.name, attempt.when) == ("152711-351765", name, when and datetime.fromisoformat(when))
    assert parse_attempt(f"{folder} - a2.zip", is_folder=False, assignment=ASSIGNMENT) == (attempt, "a2.zip")
    if text != "Jo Sample - yesterday":
        assert parse_attempt(f"{folder} - a2 - final.zip", is_folder=False, assignment=ASSIGNMENT) == (
            attempt,
            "a2 - final.zip",
        )
