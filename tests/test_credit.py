"""Who gets a mark, and when it is held, where the uploads leave room for doubt."""

import csv

import pytest
from helpers import grader, part_one, write, zip_of

ADA, BEN, CY = "300000001", "300000002", "300000003"
ROSTER = f"OrgDefinedId,Name\n{ADA},Ada Sample\n{BEN},Ben Example\n{CY},Cy Other"
TOP = f"a2_{ADA}_{BEN}"
WORK = part_one("python")
WHOLE = {f"1-900 - Ada Sample - Feb 20, 2019 900 AM/{TOP}.zip": zip_of(WORK, TOP)}
ADA_AGAIN, BEN_LATER = "1-900 - Ada Sample - Feb 21, 2019 900 AM", "2-900 - Ben Example - Feb 21, 2019 900 AM"


@pytest.fixture
def grade(tmp_path, cases):
    def run(files, *adjustments):
        """Ada's, Ben's and Cy's marks, and what was printed."""
        rulings = f"format: 1\nadjustments: [{', '.join(adjustments)}]"
        write(tmp_path, {"d.zip": zip_of(files), "r.csv": ROSTER, "out/adjustments.yaml": rulings})
        said = grader("grade", "d.zip", "--roster", "r.csv", "--out", "out", "--cases", cases, cwd=tmp_path).stdout
        return [row[1] for row in csv.reader((tmp_path / "out/grades.csv").open())][1:], said

    return run


@pytest.mark.parametrize(
    "remark",
    [
        f"I received help from this student:\nBen Example {BEN}",
        f"Thanks Ben ({BEN}) for the hint on the queue.",
        f"My partner Ben ({BEN}) did not contribute.",
    ],
)
def test_a_helper_or_an_absent_partner_gets_no_mark_and_is_listed(grade, remark):
    files = {name: text.replace(BEN, "") for name, text in WORK.items()} | {"README.txt": f"Ada {ADA}\n{remark}"}
    marks, said = grade({f"{ADA_AGAIN}/a2.zip": zip_of(files, "work")})
    assert marks == ["44", "", ""] and f"({BEN}): no work, but named in" in said


def test_one_number_in_the_name_does_not_drop_the_partner_unless_it_is_given_twice(grade):
    assert grade({f"{ADA_AGAIN}/a2.zip": zip_of(WORK, f"a2_{ADA}")})[0] == ["44", "44", ""]
    assert grade({f"{ADA_AGAIN}/a2.zip": zip_of(WORK, f"a2_{ADA}_{ADA}")})[0] == ["45", "", ""]


@pytest.mark.parametrize("folder", [ADA_AGAIN, BEN_LATER])
def test_a_readme_sent_afterwards_does_not_replace_the_work(grade, folder):
    assert grade(WHOLE | {f"{folder}/README.txt": "We forgot this."})[0] == ["45", "45", ""]


@pytest.mark.parametrize("folder", [ADA_AGAIN, BEN_LATER])
def test_one_file_sent_afterwards_holds_the_mark_until_the_ta_chooses(grade, folder):
    files = WHOLE | {f"{folder}/solution.py": WORK["01/solution.py"]}
    marks, said = grade(files)
    assert marks == ["", "", ""] and "An earlier upload has far more code" in said
    earlier = next(iter(WHOLE)).partition("/")[0]
    assert grade(files, f"{{team: {TOP}, attempt: '{earlier}', reason: The whole}}")[0] == ["45", "45", ""]


def test_an_upload_is_chosen_however_the_spaces_in_its_folders_name_are_typed(grade):
    earlier = "1-900 - Ada  Sample - 20 févr. 2019 9\u00a0h\u00a000"
    files = {f"{earlier}/{TOP}.zip": zip_of(WORK, TOP), f"{ADA_AGAIN}/solution.py": WORK["01/solution.py"]}
    typed = "1-900 - Ada Sample - 20 févr. 2019 9 h 00"
    assert grade(files, f"{{team: {TOP}, attempt: '{typed}', reason: The whole}}")[0] == ["45", "45", ""]


def test_a_part_in_an_archive_that_cannot_be_opened_holds_the_mark_until_it_is_confirmed(grade):
    files = {f"{ADA_AGAIN}/a2.zip": zip_of(WORK | {"02.rar": b"Rar!"}, TOP)}
    marks, said = grade(files)
    assert marks == ["", "", ""] and "02.rar is a RAR" in said
    assert grade(files, f"{{team: {TOP}, confirm: true, reason: It is empty}}")[0] == ["45", "45", ""]


def test_a_strangers_upload_is_held_even_if_the_roster_spells_their_name_otherwise(grade):
    marks, said = grade(WHOLE | {f"3-900 - Cy M. Other - Feb 21, 2019 900 AM/{TOP}.zip": zip_of(WORK, TOP)})
    assert marks == ["", "", ""] and "Cy M. Other, who is not a member" in said
    assert grade(WHOLE | {"2-900 - Ben M. Example - Feb 21, 2019 900 AM/a.zip": zip_of(WORK, TOP)})[0][1] == "45"


def test_a_result_never_stands_in_for_a_newer_upload_that_is_damaged(grade):
    assert grade(WHOLE)[0] == ["45", "45", ""]
    assert grade(WHOLE | {f"{ADA_AGAIN}/{TOP}.zip": zip_of(WORK, TOP)[:-99]})[0] == ["", "", ""]
