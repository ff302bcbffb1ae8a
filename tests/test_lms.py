"""One made-up class, in the forms of Brightspace, Moodle and Canvas."""

import csv
import io
import shutil
import zipfile

import pytest
from helpers import ASSIGNMENT, grader, write, zip_of
from made_up_systems import CANVAS, MOODLE, UPLOADS, download, gradebook, table, worksheet
from small_class import ADA, BEN, CY, DOWNLOAD, EVE, FAY, FIRST, MARKS, NAMES, SmallClass, roster

from grader.errors import UserError
from grader.intake.discover import discover
from grader.intake.lms import parse_attempt
from grader.intake.read_roster import read_roster
from grader.intake.upload import read_upload


@pytest.fixture
def graded(graded_small_class, tmp_path, cases):
    def grade(data, class_list):
        small = SmallClass(write(tmp_path, {"d.zip": data, "r.csv": class_list}))
        shutil.copytree(graded_small_class.out / ".grader/graded", small.out / ".grader/graded", dirs_exist_ok=True)
        small.grade(paths=["d.zip"], roster=["r.csv"], cases=str(cases))
        return small

    return grade


def to_import(small, name="grades.csv"):
    return list(csv.DictReader((small.out / name).open(encoding="utf-8-sig", newline="")))


@pytest.mark.parametrize(
    ("data", "class_list", "columns"),
    [
        (zip_of(DOWNLOAD), roster(*NAMES), ("OrgDefinedId", "A2 Points Grade")),
        (download(MOODLE), worksheet(), ("Identifier", "Grade")),
        (download(MOODLE.replace("/", "_/")), worksheet(), ("Identifier", "Grade")),
        (download(MOODLE.replace("/", "_")), worksheet(), ("Identifier", "Grade")),
        (download("{group}_8{n}_assignsubmission_file/{file}"), worksheet(groups=True), ("Identifier", "Grade")),
        (download(CANVAS), gradebook(), ("SIS User ID", "A2 (7741)")),
        (download("pair_{n}_482{n}_90031{n}_{file}"), gradebook(), ("SIS User ID", "A2 (7741)")),
    ],
    ids=["brightspace", "moodle", "older moodle", "flat moodle", "moodle groups", "canvas", "canvas groups"],
)
def test_each_system_gives_every_student_the_same_mark(graded, data, class_list, columns):
    small = graded(data, class_list)
    marks = {"30000010" + row[columns[0]][-1]: float(row[columns[1]]) for row in to_import(small) if row[columns[1]]}
    assert marks == {number: mark for number, mark in MARKS.items() if mark is not None}
    assert len(small.teams()) == 3 and "Before you import" not in small.page()


def test_moodle_gets_only_the_columns_that_it_needs_and_a_report_for_each_partner(graded):
    small = graded(download(MOODLE), worksheet())
    first = {"Identifier": "Participant 501", "Full name": "Ada Sample", "Grade": "45", "Last modified (grade)": "-"}
    assert to_import(small)[0] == first
    with zipfile.ZipFile(small.out / "feedback.zip") as feedback:
        expected = [f"{NAMES[n]}_50{n[-1]}_assignsubmission_file/feedback.html" for n in NAMES if n != FAY]
        assert sorted(feedback.namelist()) == sorted(expected)


def test_a_worksheet_with_no_student_numbers_credits_a_group(graded):
    small = graded(download("{group}_8{n}_assignsubmission_file/{file}"), worksheet(groups=True, ids=False))
    assert [float(row["Grade"]) if row["Grade"] else None for row in to_import(small)] == list(MARKS.values())


def test_a_mark_above_brightspaces_maximum_is_written_whole_and_the_ta_is_told_of_can_exceed(graded):
    small = graded(zip_of(DOWNLOAD), roster(*NAMES).replace("Points Grade", "Points Grade <Numeric MaxPoints:100>"))
    assert "Can Exceed" not in small.grade()
    assert "Can Exceed" in small.rule(f"{{student: '{BEN}', mark: 110, reason: all three parts}}")
    assert small.grades()[BEN] == 110


def test_a_mark_above_moodles_maximum_waits_until_the_ta_accepts_the_cap(graded):
    small, ruling = graded(download(MOODLE), worksheet()), f"{{student: '{BEN}', mark: 110, reason: all three parts}}"
    assert f"Ben Example ({BEN}) would be given 100" in small.rule(ruling)
    assert "Ben Example" not in [row["Full name"] for row in to_import(small)]
    small.rule(ruling, "{team: all, checked: import}")
    assert to_import(small)[1]["Grade"] == "100"


def with_cells(sheet, **columns):
    """Sets cells of a worksheet. Each keyword is a heading, and gives a cell for some students."""
    rows = list(csv.DictReader(io.StringIO(sheet)))
    for row, number in zip(rows, NAMES, strict=True):
        for heading, cells in columns.items():
            row[heading] = cells.get(number, row.get(heading, ""))
    return table([list(rows[0]), *(row.values() for row in rows)])


def marks_of(small):
    return {key: each["mark"] for key, each in small.students().items()}


def test_a_french_worksheet_holds_late_work_and_reaches_the_partner(graded):
    rows = [["Identifiant", "Nom complet", "Numéro d’identification", "Statut", "Note", "Note maximale"]]
    rows[0] += ["Dernière modification (travail remis)", "Dernière modification (note)"]
    for number, name in NAMES.items():
        status = "Remis pour évaluation" + " - En retard de 2 jours" * (number == ADA)
        rows.append([f"Participant50{number[-1]}", name, number, status, "", "100,00", "-", "-"])
    small = graded(download(MOODLE), table(rows))
    assert small.students()[BEN]["blank"] == "late" and to_import(small)[2]["Note"] == "41,5"
    with zipfile.ZipFile(small.out / "feedback.zip") as feedback:
        assert "Dee Another_504_assignsubmission_file/feedback.html" in feedback.namelist()
    assert "Recorded 3 marks" in grader("published", small.out).stdout


def test_a_later_due_date_in_the_worksheet_is_the_students_deadline(graded):
    dates = dict.fromkeys(NAMES, "Monday, 18 February 2019, 11:30 PM") | {ADA: "Friday, 22 February 2019, 11:30 PM"}
    small = graded(download(MOODLE), with_cells(worksheet(), **{"Due date": dates}))
    small.grade(due="2019-02-19")
    assert marks_of(small) == dict.fromkeys(NAMES) | {ADA: 45, BEN: 45}


@pytest.mark.parametrize("extended", [ADA, BEN])
def test_one_members_extension_covers_the_group_and_only_staff_are_told(graded, extended):
    status = {extended: "Submitted for grading - Extension granted until: Friday, 22 February 2019"}
    sheet = with_cells(worksheet(groups=True, late=(ADA, BEN)), Status=status)
    small = graded(download("{group}_8{n}_assignsubmission_file/{file}"), sheet)
    assert marks_of(small) == MARKS and f"Only {NAMES[extended]} ({extended}) has an extension" in small.page()
    assert "has an extension" not in small.report(FIRST)


def test_a_formula_in_an_export_is_text_or_left_out(graded):
    sheet = with_cells(worksheet(), **{"Online text": {ADA: "=1+1"}, "Full name": {FAY: "=2+2"}})
    assert "=1+1" not in str(rows := to_import(graded(download(MOODLE), sheet))) and rows[5]["Full name"] == "'=2+2"
    assert to_import(graded(download(CANVAS), gradebook().replace("Sample, Ada", "=1+1")))[0]["Student"] == "'=1+1"


@pytest.mark.parametrize("first", ["ID", "Kennung"])
def test_a_worksheet_in_another_language_is_told_which_ones_are_read(graded, first):
    rows = [[first, "Vollständiger Name", "Bewertung", "Zuletzt geändert (Abgabe)", "Zuletzt geändert (Bewertung)"]]
    rows += [[f"Teilnehmer/in50{number[-1]}", name, "", "-", "-"] for number, name in NAMES.items()]
    with pytest.raises(UserError, match="English or French"):
        graded(download(MOODLE), table(rows))


@pytest.mark.parametrize(
    ("pattern", "start_of_the_ids"),
    [("{squashed}_123456{n}_765432{n}_a2.zip", "123456"), ("{squashed}_482{n}_90031{n}_20190225_a2.zip", "482")],
)
def test_the_rosters_ids_settle_which_number_of_a_canvas_name_is_the_user(graded, pattern, start_of_the_ids):
    small = graded(download(pattern), gradebook().replace(",482", f",{start_of_the_ids}"))
    assert [team["students"][0] for team in small.teams().values()] == [ADA, CY, EVE]
    assert "Canvas, from Sample, Ada" in small.page()


@pytest.mark.parametrize("folder", ["", "submissions/"])
def test_the_rosters_ids_are_used_in_a_canvas_download_that_was_zipped_again(tmp_path, folder):
    ids = ["1234561", "1234562"]
    files = {f"{folder}royjo_{user}_7654321_solution.py": "x = 1" for user in ids}
    uploads, _ = discover([write(tmp_path, {"d.zip": zip_of(files)}) / "d.zip"], ASSIGNMENT, canvas_ids=ids)
    assert [upload.attempt and upload.attempt.ids for upload in uploads] == ids


@pytest.mark.parametrize("ruling", ["deduct_marks: 1", "hold: true", "excused: true"])
def test_a_canvas_group_with_different_marks_waits_until_it_is_known_to_be_graded_one_by_one(graded, ruling):
    small, entry = graded(download(CANVAS), gradebook()), f"{{student: '{BEN}', {ruling}, reason: r}}"
    assert "grade each student individually" in small.rule(entry)
    assert {ADA, BEN}.isdisjoint(row["SIS User ID"] for row in to_import(small))
    small.rule(entry, "{team: all, checked: import}")
    assert to_import(small)[0]["A2 (7741)"] == "45"


def test_an_excuse_after_publishing_reaches_canvas(graded):
    small = graded(download(CANVAS), gradebook())
    grader("published", small.out)
    small.rule(f"{{student: '{EVE}', excused: true, reason: r}}")
    assert [row["A2 (7741)"] for row in to_import(small, "changes.csv")] == ["EX"]


def test_a_blank_that_might_erase_a_mark_in_brightspace_waits(graded):
    small = graded(zip_of(DOWNLOAD), roster(*NAMES).replace("u6@example.org,,", "u6@example.org,88,"))
    assert FAY not in small.grades()
    small.rule("{team: all, checked: import}")
    assert small.grades() == MARKS


def test_test_accounts_that_share_an_id_are_listed_and_the_class_is_graded(graded):
    demos = "".join(f"\n#DEMO,#demo{n},Student,Demo{n},,,#" for n in "ab")
    small = graded(zip_of(DOWNLOAD), roster(*NAMES) + demos)
    assert small.grades() == MARKS and "Demoa Student (DEMO), Demob Student (DEMO)" in small.page()


def test_two_canvas_items_of_one_name_are_told_apart_by_their_headings(tmp_path):
    path = write(tmp_path, {"r.csv": gradebook().replace("Lab 1 (", "A2 (")}) / "r.csv"
    with pytest.raises(UserError, match=r"A2 \(7740\), A2 \(7741\)"):
        read_roster(path, ASSIGNMENT, "A2")
    assert read_roster(path, ASSIGNMENT, "A2 (7741)").item.heading == "A2 (7741)"


def test_canvas_gets_no_blank_and_its_reports_in_zips(graded):
    small = graded(download(CANVAS), gradebook())
    assert list(to_import(small)[0]) == ["Student", "ID", "SIS User ID", "SIS Login ID", "Section", "A2 (7741)"]
    assert [row["ID"] for row in to_import(small)] == ["4821", "4822", "4823", "4824", "4825"]
    with zipfile.ZipFile(small.out / "feedback.zip") as feedback, zipfile.ZipFile(small.folder / "d.zip") as given:
        assert sorted(feedback.namelist()) == sorted(given.namelist())
        assert zipfile.ZipFile(feedback.open(given.namelist()[0])).namelist() == ["feedback.html"]


@pytest.mark.parametrize(
    ("data", "class_list"),
    [(download(MOODLE), worksheet(late=[CY])), (download(CANVAS, late=[CY]), gradebook())],
    ids=["moodle", "canvas"],
)
def test_what_the_system_calls_late_is_held(graded, data, class_list):
    teams = graded(data, class_list).teams().values()
    assert [team["students"][0] for team in teams if team["withheld"] == "late"] == [CY]


def test_a_row_of_totals_is_no_student_and_the_maximum_is_found_in_any_order_of_columns(tmp_path):
    backwards = table(row[::-1] for row in csv.reader(io.StringIO(gradebook())))
    write(tmp_path, {"moodle.csv": worksheet() + ",Total,1800000621\n", "canvas.csv": backwards})
    for name in ("moodle.csv", "canvas.csv"):
        read = read_roster(tmp_path / name, ASSIGNMENT)
        assert ([student.number for student in read.students], read.item.out_of) == (list(NAMES), 100)


def test_the_ta_is_told_where_times_are_lacking(graded):
    assert "and not --due" in graded(download(CANVAS), gradebook()).grade(due="2019-02-25")
    file, data = UPLOADS[ADA]
    both = {f"{NAMES[n]}_50{n[-1]}_assignsubmission_file/{file}": data for n in (ADA, BEN)}
    assert "could not be read" in graded(zip_of(both), worksheet().replace("February", "Smarch")).page()


def test_a_roster_of_another_system_is_pointed_out(graded):
    assert "Moodle cannot import this" in graded(download(MOODLE), roster(*NAMES)).page()


@pytest.mark.parametrize(
    ("entry", "expected"),
    [
        ("Participant_501_assignsubmission_file_a2.zip", ("Moodle", "501", "a2.zip")),
        ("sampleada_late_4821_900311_Solution-2.java", ("Canvas", "4821", "Solution.java")),
        ("LATE_anon_x7Kq2_900311_a2.zip", ("Canvas", "x7Kq2", "a2.zip")),
        ("sampleada_4821_text.html", ("Canvas", "4821", "text.html")),
        (f"a2_{ADA}_{BEN}_final.zip", None),
        (f"lightsout_{ADA}_{BEN}_final.zip", None),
    ],
)
def test_other_names_in_a_download(entry, expected):
    found = parse_attempt(entry, is_folder=False, assignment=ASSIGNMENT)
    assert (found and (found[0].lms, found[0].ids, found[1])) == expected


@pytest.mark.parametrize(
    "pattern",
    ["{name}/files/latest/{file}", "export/all/a/b/c/{n}/{file}", "Default group_assignsubmission_file/{file}"],
)
@pytest.mark.parametrize("name", ["class.zip", f"a2_{EVE}_{EVE}.zip"])
def test_an_archive_of_many_teams_is_never_marked_as_one(tmp_path, pattern, name):
    entries, _ = discover([write(tmp_path, {name: download(pattern)}) / name], ASSIGNMENT)
    uploads = [read_upload(entry) for entry in entries]
    assert len(uploads) == 3 or len(uploads[0].submission.teams_inside) == 3
