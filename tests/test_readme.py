"""What is read from a team's README and banner."""

import pytest
from helpers import ASSIGNMENT, part_one, reference, write
from small_class import ADA, BEN, SmallClass, roster

from grader.intake.discover import single
from grader.intake.readme import about_the_team, declared_help, numbers_in
from grader.intake.upload import read_upload

pytestmark = pytest.mark.quick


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


def test_help_is_found_after_pasted_output_and_a_cut_is_announced(tmp_path):
    pasted = "Solution found in 3 ms\n" * 10_000
    files = reference("java") | {"README.txt": pasted + "We got help from Cy Sample."}
    upload = read_upload(single(write(tmp_path / "long", files), ASSIGNMENT))
    assert upload.help_declared == ["We got help from Cy Sample."] and not upload.submission.repairs
    upload = read_upload(single(write(tmp_path / "longer", files | {"README.txt": pasted * 5}), ASSIGNMENT))
    assert [each.id for each in upload.submission.repairs] == ["readme-cut"]


def test_a_triple_quoted_banner_credits_its_students_and_an_escape_reaches_no_file(tmp_path, cases):
    banner = f'class StudentInfo:\n    @staticmethod\n    def display():\n        print("""Ada {ADA}\nBen {BEN}""")\n'
    files = part_one("python") | {"01/student_info.py": banner, "README.txt": "We got help from \x1b[2J Cy.\n"}
    small = SmallClass(write(tmp_path, {"r.csv": roster(ADA, BEN)}))
    write(tmp_path / "class/team", files)
    small.grade(paths=["class"], roster=["r.csv"], cases=str(cases))
    assert [team["students"] for team in small.teams().values()] == [[ADA, BEN]]
    assert "We got help from" in small.page()
    assert not [path for path in small.out.glob("[!.]*.*") if b"\x1b" in path.read_bytes()]
