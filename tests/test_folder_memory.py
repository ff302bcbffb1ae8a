"""The --out folder remembers its inputs, its marks and what was published."""

import pytest
from helpers import assert_one_line_error, grader, write
from small_class import ADA, BEN, CY, DEE, EVE, FAY, FIRST, MARKS, SILENT, THIRD, upload

from grader.batch.memory import recall
from grader.batch.out_folder import OutFolder
from grader.errors import UserError


def history(small, student):
    changes = recall(OutFolder(small.out)).changes
    return [(each.before, each.after, each.why) for each in changes if each.student == student]


def test_out_alone_repeats_the_last_run_from_anywhere(small, tmp_path):
    write(small.out, {"adjustments.yaml": f"format: 1\nadjustments: [{{team: {ADA}, mark: 9, reason: r}}]"})
    run = grader("grade", "--out", "small/out", cwd=tmp_path)
    assert "(0 graded now)" in run.stdout and "leaves out" not in run.stdout
    assert small.grades() == MARKS | {ADA: 9, BEN: 9}
    assert_one_line_error(grader("grade", "--out", tmp_path / "new"), "no run to repeat")
    assert not (tmp_path / "new").exists()


def test_a_run_that_drops_an_input_says_so_and_the_page_goes_on_saying_it(small):
    [emailed] = upload(f"a2_{FAY}_{FAY}").values()
    write(small.folder, {f"a2_{FAY}_{FAY}.zip": emailed})
    given = dict(roster=["r.csv"], cases="cases")
    small.grade(paths=["d.zip", f"a2_{FAY}_{FAY}.zip"], **given)
    assert f"leaves out a2_{FAY}_{FAY}.zip" in small.grade(paths=["d.zip"], **given)
    small.grade()
    assert f"An earlier run had a2_{FAY}_{FAY}.zip" in small.page()
    assert [change[:2] for change in history(small, FAY)] == [("blank (missing)", "45"), ("45", "blank (missing)")]
    assert "leaves out" in history(small, FAY)[1][2]


def test_every_change_is_kept_with_its_reason(small):
    small.rule(f"{{student: {ADA}, deduct_marks: 5, reason: Said so}}")
    small.rule()
    small.upload_again(FIRST, SILENT)
    small.grade()
    assert history(small, ADA) == [
        ("45", "40", "Ruled: deduct marks 5 (Said so)."),
        ("40", "45", "No longer applies: deduct marks 5 (Said so)."),
        ("45", "43.5", "The work that counts for them has changed."),
    ]
    assert len(history(small, BEN)) == 1 and f"(Said so). (1 student)Ada Sample ({ADA}): 45 → 40" in small.page()


def test_after_publishing_there_is_a_file_of_only_the_changes(small):
    assert "Recorded 5 marks" in grader("published", small.out).stdout
    assert small.grades("changes.csv") == {}
    said = small.rule(f"{{team: {CY}, add_marks: 1, reason: r}}", f"{{student: {EVE}, excused: true, reason: r}}")
    assert small.grades("changes.csv") == {CY: 42.5, DEE: 42.5} and "Upload out/changes.csv" in said
    assert "was published with 43.5 and is now blank" in small.page()


@pytest.mark.parametrize("separator", [",", ";"])
def test_a_gradebook_edited_by_hand_is_kept_and_listed_until_it_is_a_ruling(small, separator):
    edited = (small.out / "grades.csv").read_text().replace("43.5", "50").replace(",", separator)
    write(small.out, {"grades.csv": edited})
    assert "edited by hand" in small.grade() and small.grades() == MARKS
    [kept] = small.out.glob("grades.edited-*.csv")
    assert kept.read_text() == edited and "Edited by hand (1)" in small.grade()
    assert "Edited by hand" not in small.rule(f"{{team: {THIRD}, mark: 50, reason: r}}")
    assert list(small.out.glob("grades.edited-*.csv")) == [kept]


def test_an_edited_gradebook_outlives_the_roster_being_dropped(small):
    write(small.out, {"grades.csv": "mine"})
    small.grade(paths=["d.zip"], cases="cases")
    assert [path.read_text() for path in small.out.glob("grades*.csv")] == ["mine"]


@pytest.mark.parametrize("left", ["", "[]", "{"])
def test_the_list_of_our_own_files_may_be_lost(small, left):
    write(small.out, {".grader/files.json": left})
    assert "(0 graded now)" in small.grade() and small.grades() == MARKS


def test_a_folder_from_before_there_was_a_memory_still_knows_what_its_rulings_were_made_on(small):
    small.rule(f"{{team: {FIRST}, mark: 20, reason: r}}")
    (small.out / ".grader/memory.json").unlink()
    small.upload_again(FIRST, SILENT)
    small.grade(paths=["d.zip"], roster=["r.csv"], cases="cases")
    assert small.grades()[ADA] is None and history(small, ADA)[0][:2] == ("20", "blank (unconfirmed)")
    assert not list(small.out.glob("grades.edited*")) and history(small, FAY) == []


def test_a_ruling_on_old_work_stays_held_after_a_conflict_with_another(small):
    ruling = f"{{team: {FIRST}, mark: 20, reason: r}}"
    small.rule(ruling)
    small.upload_again(FIRST, SILENT)
    small.grade()
    small.rule(ruling, f"{{team: {FIRST}, mark: 30, reason: r}}")
    small.rule(ruling)
    assert small.grades()[ADA] is None


def test_a_damaged_memory_is_never_written_over(small):
    write(small.out, {".grader/memory.json": "{"})
    with pytest.raises(UserError, match="memory.json is damaged"):
        small.grade(paths=["d.zip"])


def test_a_mark_that_comes_back_after_a_published_blank_is_a_change(small):
    grader("published", small.out)
    small.rule(f"{{student: {EVE}, excused: true, reason: r}}")
    grader("published", small.out)
    small.rule()
    assert small.grades("changes.csv") == {EVE: 43.5}


@pytest.mark.parametrize("stops_at", ["grades.csv", "changes.csv"])
def test_publishing_records_what_was_written_when_a_run_stopped_early(small, monkeypatch, stops_at):
    def fill_the_disk(folder, name, data):
        if name == stops_at:
            raise UserError("No space left on device")
        write_as_usual(folder, name, data)

    write_as_usual = OutFolder.write
    grader("published", small.out)
    with monkeypatch.context() as patched, pytest.raises(UserError, match="No space"):
        patched.setattr(OutFolder, "write", fill_the_disk)
        small.rule(f"{{student: {EVE}, mark: 9, reason: r}}")
    grader("published", small.out)
    assert small.grades("changes.csv") == {EVE: 9}


def test_a_publication_can_be_previewed_enters_the_history_and_can_be_undone(small):
    grader("published", small.out)
    small.rule(f"{{student: {EVE}, mark: 9, reason: r}}")
    assert f"{EVE}: 43.5 -> 9" in grader("published", small.out, "--preview").stdout
    assert small.grades("changes.csv") == {EVE: 9}
    grader("published", small.out)
    assert small.grades("changes.csv") == {} and history(small, EVE)[-1] == ("43.5", "9", "Published.")
    grader("published", small.out, "--undo")
    assert small.grades("changes.csv") == {EVE: 9} and "was undone" in small.page()


def test_what_was_published_to_another_grade_item_does_not_count(small):
    grader("published", small.out)
    write(small.folder, {"r.csv": (small.folder / "r.csv").read_text().replace("A2 Points", "Devoir 2 Points")})
    assert "Upload out/grades.csv" in small.grade() and not (small.out / "changes.csv").exists()
