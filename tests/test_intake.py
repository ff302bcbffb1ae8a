import stat
import tarfile
import zipfile
from datetime import datetime

import pytest
from helpers import reference, tar_of, write, zip_of

from grader.errors import UserError
from grader.intake import archive
from grader.intake.brightspace import parse_attempt
from grader.intake.discover import discover, single
from grader.intake.readme import about_the_team, declared_help, numbers_in
from grader.intake.roster import read_roster
from grader.intake.upload import read_upload
from grader.languages import LANGUAGES
from grader.languages.parts import candidates

TOP = "a2_300000001_300000002"
WORK = reference("java")


def upload(tmp_path, name, data):
    return read_upload(single(write(tmp_path, {name: data}) / name))


def zip_with_link():
    info = zipfile.ZipInfo("01/Extra.java")
    info.external_attr = (stat.S_IFLNK | 0o777) << 16
    return zip_of(WORK | {info: "elsewhere"})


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
        ("t.tgz", lambda: tar_of(WORK, tarfile.SYMTYPE), "refused", "link"),
        ("t.tgz", lambda: tar_of(WORK, tarfile.LNKTYPE), "refused", "link"),
        ("t.zip", lambda: zip_of(WORK | {"bomb": bytes(archive.MOST_BYTES)}), "refused", "200 MB"),
        ("t.tgz", lambda: tar_of({"bomb": "0" * archive.MOST_BYTES}), "refused", "200 MB"),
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


def test_a_link_in_a_folder_is_refused_unless_it_is_in_clutter(tmp_path):
    write(tmp_path, WORK | {".venv/x": "", "env/pyvenv.cfg": ""})
    (tmp_path / ".venv/python").symlink_to(tmp_path / "README.txt")
    (tmp_path / "env/lib64").symlink_to(tmp_path / "README.txt")
    assert read_upload(single(tmp_path)).problem is None
    (tmp_path / "01/Other.java").symlink_to(tmp_path / "README.txt")
    assert read_upload(single(tmp_path)).problem.kind == "refused"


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


@pytest.mark.parametrize("encoding", ["utf-8", "cp1252", "cp850"])
def test_a_name_that_is_not_marked_as_utf8_is_still_read(tmp_path, encoding):
    name = "Zoé".encode(encoding)
    data = zip_of(WORK, "#" * len(name)).replace(b"#" * len(name) + b"/", name + b"/")
    assert upload(tmp_path, "t.zip", data).submission.zipped_as == ("Zoé",)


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
    surveys = [LANGUAGES["java"].survey(folder.files) for folder in submission.folders]
    for part in (1, 2, 3):
        graded = surveys[candidates(submission, surveys, part)[0]]
        assert graded.files[graded.homes["Solution"]] == WORK[f"0{part}/Solution.java"]
    assert bool(submission.rivals) == in_doubt


def test_a_download_that_is_cut_short_is_not_taken_for_one_teams_work(tmp_path):
    data = zip_of({"1-351765 - Jo Sample - Feb 3, 2025 631 PM/a2.zip": zip_of(WORK)})
    with pytest.raises(UserError, match="Download it again"):
        discover([write(tmp_path, {"d.zip": data[:-200]}) / "d.zip"])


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
    entries, _ = discover([write(tmp_path / "in", files)])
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
    attempt, _ = parse_attempt(folder, is_folder=True)
    assert (attempt.ids, attempt.name, attempt.when) == ("152711-351765", name, when and datetime.fromisoformat(when))
    assert parse_attempt(f"{folder} - a2.zip", is_folder=False) == (attempt, "a2.zip")
    if text != "Jo Sample - yesterday":
        assert parse_attempt(f"{folder} - a2 - final.zip", is_folder=False) == (attempt, "a2 - final.zip")


EXPORT = [
    [
        "OrgDefinedId",
        "Username",
        "Last Name",
        "First Name",
        "Lab 1 Points Grade <Numeric>",
        "Devoir 2 Points Grade <Numeric MaxPoints:100>",
    ],
    ["#300000001", "#zsamp001", "Sample", "Zoé", "", ""],
    ["#0123456", "#bexam002", "Example", "Ben", "", ""],
]


def table(rows, separator=","):
    return "\r\n".join(separator.join(row) for row in rows)


@pytest.mark.parametrize(
    "data",
    [
        table(EXPORT).encode("utf-8-sig"),
        table(EXPORT, ";").encode("cp1252"),
        table(EXPORT, "\t").encode("utf-16"),
        table([["Grades, winter term"], [], EXPORT[0], [""] * 6, *EXPORT[1:], []]).encode(),
        table([row[::-1] for row in EXPORT]).replace("#", "").encode(),
    ],
)
def test_a_roster_is_read_as_people_save_it(tmp_path, data):
    roster = read_roster(write(tmp_path, {"r.csv": data}) / "r.csv")
    assert [(s.number, s.username, s.name) for s in roster.students] == [
        ("300000001", "zsamp001", "Zoé Sample"),
        ("0123456", "bexam002", "Ben Example"),
    ]
    assert (roster.grade_item, roster.warning) == ("Devoir 2", "")


@pytest.mark.parametrize(
    ("columns", "item", "warning"),
    [(5, None, "would overwrite"), (4, None, "not in the roster"), (6, "Devoir II", "not in the roster")],
)
def test_a_doubtful_grade_item_is_pointed_out(tmp_path, columns, item, warning):
    path = write(tmp_path, {"r.csv": table(row[:columns] for row in EXPORT)}) / "r.csv"
    assert warning in read_roster(path, item).warning


@pytest.mark.parametrize(
    ("text", "cause"),
    [
        ("Colour,Shape\nred,round", "no OrgDefinedId"),
        (table(EXPORT).replace("#300000001", "3.00E+08"), ":2: '3.00E\\+08' is not a student number"),
        (table(EXPORT).replace("#0123456", "300000001"), ":3: 300000001 is listed twice"),
        (table(EXPORT).replace("Devoir 2", "Lab 2"), "--grade-item"),
        (table(EXPORT[:1]), "no students"),
        ("PK\x03\x04", "Save it as CSV"),
    ],
)
def test_a_bad_roster_names_the_cause(tmp_path, text, cause):
    with pytest.raises(UserError, match=cause):
        read_roster(write(tmp_path, {"r.csv": text}) / "r.csv")


@pytest.mark.parametrize(
    ("text", "declares"),
    [
        ("We got help from Cy Sample with equals.", True),
        ("Collaborators:\n- Cy Sample", True),
        ("The loop was adapted from a Stack Overflow answer.", True),
        ("Cy nous a aidés pour finish.", True),
        ("It did not work, so we got help from Cy Sample.", True),
        ("On ne comprenait pas finish, alors Cy nous a aidés.", True),
        ("Thanks Cy for the hint.", True),
        ("If you had help, please list your collaborators:\nCy Sample", True),
        ("If you had help, please list your collaborators:\nNone", False),
        ("We did not use ChatGPT, Copilot or Stack Overflow.", False),
        ("This code reads the width from the command line.", False),
        ("Help received:\nNone\nPart 1 searches breadth first.", False),
        ("We did not copy anything; all code is from us.", False),
        ("The code for finish is partly from a friend.", True),
        ("Collaborators: none", False),
        ("I did not collaborate with any other person, with the exception of my partner.", False),
        (
            "If you did collaborate with others or obtained source code\nfrom the Web, then list the collaborators.",
            False,
        ),
        ("Marks will be deducted proportional to the level of help provided.", False),
        ("Je n'ai pas collaboré avec d'autres personnes.", False),
        ("A queue helps to find every solution.", False),
    ],
)
def test_declared_help(text, declares):
    assert bool(declared_help(text)) == declares


@pytest.mark.parametrize(
    ("text", "member"),
    [
        ("I got help from Cy M. Other (300000003).", False),
        ("I got help from a friend. He is Cy Other, 300000003.", False),
        ("I received help from:\n\n- Cy Other 300000003", False),
        ("I got help from\nCy Other 300000003", False),
        ("Cy Other 300000003\nnote: we got help from the Web", True),
        ("Cy Thanki 300000003. We got help from the Web.", True),
        ("Ada and Cy (300000003) did not work with anyone else.", True),
        ("I did not collaborate with anyone, with the exception of my partner:\nCy Other 300000003", True),
        ("Collaborators:\nNone\nTeam members:\nCy Other 300000003", True),
    ],
)
def test_a_number_in_the_readme_is_a_members_or_a_helpers(text, member):
    assert numbers_in(about_the_team(text)) == ["300000003"] * member
