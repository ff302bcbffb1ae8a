"""Rulings give the mark that they say, to the people whom they name, or else they hold it."""

import re
import shutil
import zipfile

import pytest
from helpers import ROOT, write
from small_class import ADA, BEN, CY, DEE, EVE, FAY, FIRST, MARKS, SECOND, SILENT, THIRD, roster

from grader.errors import UserError

BY_HAND_AND_FOR_ALL = {EVE: 0, ADA: 0, BEN: 50, CY: 46.5, DEE: 46.5}


def entry(text):
    return f"{{{text}, reason: Because}}"


@pytest.mark.parametrize(
    ("entries", "changed"),
    [
        ([f"student: {BEN}, mark: 20"], {BEN: 20}),
        (["student: user2, deduct_percent: 10"], {BEN: 40.5}),
        ([f"student: #{FAY}, mark: 0"], {FAY: 0}),
        ([f"student: {FAY}, deduct_marks: 5"], {}),
        ([f"team: {FIRST}, hold: false", f"team: {CY}, ignore: false", f"student: {EVE}, excused: false"], {}),
        ([f"team: {CY}, topic: copy, forgive: false"], {}),
        ([f"student: {ADA}, excused: true"], {ADA: None}),
        ([f"team: {EVE}, mark: 0", f"student: {ADA}, mark: 0", "team: all, add_marks: 5"], BY_HAND_AND_FOR_ALL),
        ([f"team: {FIRST}, mark: 30", f"student: {ADA}, add_marks: 2"], {ADA: 32, BEN: 30}),
        ([f"team: [{FIRST}, {EVE}], add_marks: 100"], {ADA: 110, BEN: 110, EVE: 110}),
        (["team: all, case: overflow-message, forgive: true"], {EVE: 45}),
        (["team: all, case: readme, mark: 0.5"], {key: mark and mark - 0.5 for key, mark in MARKS.items()}),
        ([f"team: [{ADA}, {BEN}], add_marks: 2"], {ADA: 47, BEN: 47}),
        ([f"team: {CY}, topic: copy, mark: 6"], {CY: 44, DEE: 44}),
        ([f"team: {CY}, finding: copy, forgive: true"], {CY: 45, DEE: 45}),
        ([f"team: {CY}, deduct_marks: 1", f"team: {CY}, deduct_marks: 2"], {CY: 38.5, DEE: 38.5}),
    ],
    ids=str,
)
def test_a_ruling_changes_the_marks_that_it_names(small, entries, changed):
    assert "Doubtful" not in small.rule(*map(entry, entries))
    assert small.grades() == MARKS | changed


@pytest.mark.parametrize(
    ("entries", "held", "lines"),
    [
        ([f"team: {FIRST}, students: [{ADA}]", f"team: {BEN}, mark: 20"], [ADA, BEN], [4]),
        ([f"team: {ADA}, deduct_percent: 20", f"team: {BEN}, deduct_percent: 20"], [ADA, BEN], [3, 4]),
        ([f"team: {FIRST}, mark: 0.85"], [ADA, BEN], [3]),
        ([f"team: {FIRST}, mark: 20", f"team: {FIRST}, finding: copy, forgive: true"], [ADA, BEN], [3, 4]),
        ([f"team: {FIRST}, mark: 20", f"team: {FIRST}, mark: 30"], [ADA, BEN], [3, 4]),
        ([f"team: {FIRST}, deduct_marks: 20%"], [ADA, BEN], [3]),
        ([f"team: {FIRST}, mark: 80 %"], [ADA, BEN], [3]),
        ([f"team: {FIRST}, deduct_percent: 0.2"], [ADA, BEN], [3]),
        ([f"team: {FIRST}, ignore: true", f"team: {FIRST}, mark: 30"], [ADA, BEN], [4]),
        (["team: all, mark: 1.5"], [ADA, BEN, CY, DEE, EVE], [3]),
        ([f"team: {FIRST}, deduct_marks: 1"] * 2000, [ADA, BEN], [3, 4]),
        ([f"team: {FIRST}, due: 2019-03-01", f"team: {ADA}, due: 2019-03-02"], [ADA, BEN], [3, 4]),
        ([f"team: {FIRST}, students: [{FAY}]"], [ADA, BEN], [3]),
        (["team: all, topic: copy, forgive: true", f"team: {ADA}, case: copy-full, mark: 0"], [ADA, BEN], [3, 4]),
        ([f"team: {FIRST}, file: 01/nowhere.py, line: 3, comment: Why?"], [ADA, BEN], [3]),
        ([f"student: {ADA}, mark: 20", "student: user1, excused: true"], [ADA], [3, 4]),
        ([f"student: {ADA}, deduct_marks: 2", "student: user1, deduct_marks: 2"], [ADA], [3, 4]),
    ],
    ids=lambda value: str(value[:5]),
)
def test_a_doubtful_ruling_holds_the_mark_and_is_listed_with_its_line(small, entries, held, lines):
    said = small.rule(*map(entry, entries))
    assert [key for key, mark in small.grades().items() if mark is None] == [*held, FAY]
    assert "Doubtful rulings (1)" in said and all(f"adjustments.yaml:{line}" in said for line in lines)
    assert "A ruling is in doubt" in small.page()


@pytest.mark.parametrize("ruled_before_the_upload_was_seen", [True, False])
def test_a_ruling_on_work_that_has_changed_holds_until_it_is_given_again(small, ruled_before_the_upload_was_seen):
    rulings = entry(f"team: {FIRST}, mark: 20"), entry("team: all, add_marks: 1")
    if ruled_before_the_upload_was_seen:
        small.rule(*rulings)
        assert small.grades()[ADA] == 20
    small.upload_again(FIRST, SILENT)
    for _ in range(2):
        said = small.rule(*rulings)
        assert small.grades()[ADA] is None and small.teams()[FIRST]["withheld"] == "unconfirmed"
    small.rule(entry(f"team: {FIRST}, mark: 20, " + re.search(r"'(kept: \w+)'", said)[1]))
    assert small.grades()[ADA] == 20


def test_a_zero_for_no_work_does_not_outlast_the_work_being_found(small):
    zero = entry(f"student: {FAY}, mark: 0")
    small.rule(zero)
    small.rule(zero, entry(f"team: {THIRD}, students: [{EVE}, {FAY}]"))
    assert small.grades() == MARKS


def test_forgiving_a_finding_returns_its_knock_on_too(small):
    shutil.copy(ROOT / "cases/1c-search.yaml", small.folder / "cases")
    rubric = (small.folder / "cases/rubric.yaml").read_text().replace("total: 45", "total: 61")
    more = "to-string: 2\n      queue: 5\n      solve: 8\n      algorithm: 3"
    write(small.folder, {"cases/rubric.yaml": rubric.replace("to-string: 2", more)})
    small.rule(entry(f"team: {SECOND}, topic: copy, forgive: true"))
    assert small.grades()[CY] < 61
    small.rule(entry(f"team: {SECOND}, finding: copy, forgive: true"))
    assert small.grades()[CY] == 61 and "given back (The copy constructor): Because" in small.report(SECOND)


def test_a_ruling_on_one_student_is_kept_from_their_partner(small):
    small.rule(f"{{student: {BEN}, excused: true, reason: In hospital}}")
    report = small.report(FIRST)
    assert "hospital" not in report and "one member alone" in report
    assert "hospital" in small.page()


def test_a_comment_shows_at_its_line_and_costs_what_its_price_says(small):
    comments = [f"{{team: {team}, file: 01/solution.py, line: 23, comment: <b>Name this</b>}}" for team in (ADA, EVE)]
    small.rule(*comments, "{comment: <b>Name this</b>, cost: 2}")
    assert small.grades() == MARKS | {ADA: 43, BEN: 43, EVE: 41.5}
    assert re.search(r"23 def setNext\(.*?None: <b>Name this</b> \u22122 ?24 ", small.report(FIRST))
    small.rule(*comments, "{comment: <b>Name this</b>, cost: 2}", "{comment: <b>Name this</b>, cost: 1}")
    assert small.grades() == MARKS | {ADA: None, BEN: None, EVE: None}


def test_a_topic_that_is_marked_by_hand_holds_each_team_until_it_is(small):
    rubric = (small.folder / "cases/rubric.yaml").read_text()
    write(small.folder, {"cases/rubric.yaml": rubric.replace("total: 45", "total: 50\n    by_hand: {style: 5}")})
    said = small.rule(entry(f"team: {FIRST}, topic: style, mark: 4"))
    assert "(0 graded now)" in said and "To mark by hand (2)" in said
    assert small.grades() == dict.fromkeys(MARKS) | {ADA: 49, BEN: 49}
    assert "Style, marked by hand \u22121" in small.report(FIRST)


def test_several_rosters_and_rulings_files_merge(small):
    files = {"a.csv": roster(ADA, BEN, CY), "b.csv": roster(CY, DEE, EVE, FAY)}
    for name, text in (("a", f"team: {ADA}, add_marks: 1"), ("b", f"student: {FAY}, mark: 3")):
        files[f"{name}.yaml"] = f"format: 1\nadjustments: [{entry(text)}]"
    write(small.folder, files)
    small.grade(roster=["a.csv", "b.csv"], adjustments=["a.yaml", "b.yaml", "./a.yaml"])
    assert small.grades() == MARKS | {ADA: 46, BEN: 46, FAY: 3}
    write(small.folder, {"b.csv": roster(CY).replace("Cy", "Somebody").replace("Other", "Else")})
    with pytest.raises(UserError, match="in an earlier roster"):
        small.grade()


@pytest.mark.parametrize(
    ("text", "cause"),
    [
        ("student: 300000999, mark: 1", "not on the roster"),
        (f"team: {FIRST}, student: {ADA}, mark: 1", "not both"),
        (f"team: {FIRST}, excused: true", "for one 'student'"),
        (f"student: {ADA}, case: readme, mark: 1", "for one student"),
        (f"team: {FIRST}, finding: cpy, forgive: true", "Did you mean 'copy'"),
        (f"team: {FIRST}, topic: copy, mark: 8", "out of 7"),
        (f"team: {FIRST}, forgive: true", "say which"),
        ("team: all, ignore: true", "for one team"),
        (f"team: {FIRST}, confirm: false", "would do nothing"),
        ("mark: 1", "'team' is missing"),
    ],
)
def test_a_ruling_that_cannot_be_read_names_its_line_and_changes_nothing(small, text, cause):
    with pytest.raises(UserError, match=f"adjustments.yaml:3: .*{cause}"):
        small.rule(entry(text))
    assert small.grades() == MARKS


def test_those_whom_the_feedback_zip_cannot_reach_are_listed_with_a_report_to_send(small):
    lines = (small.out / "to-send.csv").read_text(encoding="utf-8-sig").split("\n")
    assert lines[1:3] == [
        f"Ben Example,{BEN},u2@example.org,to-send/{FIRST}.html",
        f"Dee Another,{DEE},u4@example.org,to-send/{SECOND}.html",
    ]
    with zipfile.ZipFile(small.out / "feedback.zip") as feedback:
        assert feedback.testzip() is None and len(lines) == 4
        assert (small.out / f"to-send/{FIRST}.html").read_bytes() == feedback.read(feedback.namelist()[0])
