"""A ruling stays with the people and the work that it was made for, and private things stay private."""

import re
import zipfile

import pytest
from helpers import write, zip_of
from small_class import ADA, BEN, CY, DEE, DOWNLOAD, EVE, FAY, FIRST, MARKS, NAMES, SECOND, SILENT, roster, upload

HELD = MARKS | {ADA: None, BEN: None}
RESUBMITTED = MARKS | {ADA: 43.5, BEN: 43.5}
OLD_FOLDER = next(iter(DOWNLOAD)).partition("/")[0]


def entry(text):
    return f"{{{text}, reason: Because}}"


def email(small, name, *edits):
    [data] = upload(FIRST, *edits).values()
    write(small.folder, {name: data})
    return small.grade(paths=["d.zip", name], roster=["r.csv"], cases="cases")


def kept(text, said):
    return entry(text + ", " + re.search(r"'(kept: \w+)'", said)[1])


def sent_to_students(small):
    with zipfile.ZipFile(small.out / "feedback.zip") as feedback:
        pages = {name: feedback.read(name).decode() for name in feedback.namelist()}
    return pages | {f"to-send/{path.name}": path.read_text() for path in (small.out / "to-send").glob("*")}


def test_new_work_under_the_name_of_an_upload_that_was_left_out_counts(small):
    small.rule(entry(f"team: {FIRST}, ignore: true"))
    email(small, f"{FIRST}.zip", SILENT)
    assert small.grades() == RESUBMITTED and FIRST not in small.teams()
    assert f"1 upload left out by a ruling {FIRST}: Brightspace, from Ada Sample" in small.page()


def test_each_of_two_uploads_keeps_its_name_and_says_where_it_came_from(small):
    email(small, f"{FIRST}.zip", SILENT)
    assert small.teams()[FIRST]["mark"] == 45 and small.teams()[f"{FIRST}~2"]["mark"] == 43.5
    assert "Brightspace, from Ada Sample, 2019-02-20 09:00" in small.page()
    assert re.search(rf"{FIRST}.zip, first seen 20\d\d-", small.page())
    small.rule(entry(f"team: {FIRST}, ignore: true"))
    assert small.grades() == RESUBMITTED


@pytest.mark.parametrize(
    ("ruling", "marks_if_kept"),
    [
        ("ignore: true", RESUBMITTED),
        (f'attempt: "{OLD_FOLDER}"', MARKS),
        ("due: 2019-03-01", RESUBMITTED),
        (f"students: [{ADA}, {BEN}]", RESUBMITTED),
        ("comment: Neat", RESUBMITTED),
        ("note: Spoke to them", RESUBMITTED),
    ],
    ids=str,
)
def test_a_new_upload_puts_every_kind_of_ruling_in_question(small, ruling, marks_if_kept):
    text = f"team: {FIRST}, {ruling}"
    small.rule(entry(text))
    small.upload_again(FIRST, SILENT)
    small.grade()
    said = small.grade()
    assert small.grades() == HELD and "New work has come in" in said
    assert "Doubtful" not in small.rule(kept(text, said)) and small.grades() == marks_if_kept


@pytest.mark.parametrize("name", [FIRST, ADA])
def test_a_deduction_follows_its_students_to_work_of_another_name(small, name):
    deduction, old_left_out = f"team: {name}, deduct_percent: 10", entry(f"team: {FIRST}, ignore: true")
    small.rule(entry(deduction))
    email(small, "fixed.zip", SILENT)
    assert small.grades() == HELD
    said = small.rule(entry(deduction), old_left_out)
    assert small.grades() == HELD and "deduct percent 10" in said
    small.rule(kept(deduction, said), old_left_out)
    assert small.grades() == MARKS | {ADA: 39.15, BEN: 39.15}


def test_a_number_that_could_be_either_of_two_teams_holds_them_and_the_rest_are_graded(small):
    email(small, "fixed.zip", SILENT)
    assert f"could be {FIRST} or fixed" in small.rule(entry(f"team: {ADA}, add_marks: 1"))
    assert small.grades() == HELD


def test_a_new_member_does_not_read_what_was_ruled_before_they_joined(small):
    deduction = f"{{team: {SECOND}, deduct_marks: 1, reason: Copied from a friend}}"
    small.rule(deduction)
    said = small.rule(deduction, entry(f"team: {SECOND}, students: [{CY}, {FAY}]"))
    assert "new member" in said and "a friend" not in str(sent_to_students(small))


def test_confirming_everyone_does_not_confirm_later_work(small):
    small.rule(entry("team: all, confirm: true"))
    write(small.folder, {f"a3_{FAY}_{FAY}/01/Solution.java": "class Solution {}"})
    small.grade(paths=["d.zip", f"a3_{FAY}_{FAY}"], roster=["r.csv"], cases="cases")
    assert small.students()[FAY]["blank"] == "unconfirmed"


def test_one_partners_extension_covers_the_work_and_stays_private(small):
    small.grade(due="2019-02-19")
    small.rule(f"{{student: {BEN}, due: 2019-02-21, reason: In hospital}}", f"{{team: {ADA}, note: Saw the form}}")
    assert small.grades() == dict.fromkeys(MARKS) | {ADA: 45, BEN: 45} and "In hospital" in small.page()
    assert not re.search("hospital|the form|one member alone|2019-02-21", str(sent_to_students(small)))


def test_a_held_team_is_blank_and_is_sent_nothing(small):
    assert "On hold (1)" in small.rule(entry(f"team: {FIRST}, hold: true"), entry(f"student: {ADA}, mark: 5"))
    assert small.grades() == HELD and small.students()[ADA]["blank"] == "held"
    assert FIRST not in str(sent_to_students(small)) and BEN not in (small.out / "to-send.csv").read_text()
    email(small, "fixed.zip", SILENT)
    assert small.grades() == HELD and ADA not in str(sent_to_students(small))


def test_a_held_student_is_sent_nothing_and_their_partner_is_not_told(small):
    small.rule(entry(f"student: {ADA}, hold: true"))
    sent = sent_to_students(small)
    assert small.grades() == MARKS | {ADA: None} and not any("Ada Sample" in name for name in sent)
    assert not re.search("Because|one member alone|not final", sent[f"to-send/{FIRST}.html"])


def test_checking_one_grade_item_does_not_check_the_next(small):
    write(small.folder, {"r.csv": roster(*NAMES).replace("A2 Points", "Project Points")})
    assert "Grade item (1)" in small.grade() and small.grades() == {}
    assert "Grade item" not in small.rule("{team: all, checked: grade-item}") and small.grades() == MARKS
    write(small.folder, {"r.csv": roster(*NAMES).replace("A2 Points", "Quiz 3 Points")})
    assert "Quiz 3 does not look like this assignment" in small.grade() and small.grades() == {}


def test_what_a_late_upload_would_have_had_includes_what_is_marked_by_hand(small):
    rubric = (small.folder / "cases/rubric.yaml").read_text()
    write(small.folder, {"cases/rubric.yaml": rubric.replace("total: 45", "total: 50\n    by_hand: {style: 5}")})
    write(small.folder, {"d.zip": zip_of(DOWNLOAD | upload(SECOND, day=27))})
    assert "would have had 45, and up to 5 more" in small.grade(due="2019-02-25")
    assert "would have had 50." in small.rule(entry(f"team: {SECOND}, topic: style, mark: 5"))


def test_forgiving_a_case_for_all_gives_nothing_to_those_who_never_attempted_its_part(small):
    small.grade(paths=["d.zip"], roster=["r.csv"])
    before = small.grades()
    small.rule(entry("team: all, topic: still-possible, forgive: true"))
    assert small.grades() == before and before[EVE] and before[DEE]
