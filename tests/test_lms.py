"""One made-up class, in the forms of Brightspace, Moodle and Canvas."""

import csv
import io
import shutil
import zipfile

import pytest
from helpers import write, zip_of
from small_class import ADA, BEN, CY, DOWNLOAD, EVE, FAY, MARKS, NAMES, SmallClass, roster

from grader.intake.discover import discover
from grader.intake.lms import parse_attempt
from grader.intake.read_roster import read_roster
from grader.intake.upload import read_upload

UPLOADS = {name.split("_")[1]: (name.split("/")[1], data) for name, data in DOWNLOAD.items()}
GROUPS = {number: f"Pair {index // 2 + 1}" for index, number in enumerate(list(NAMES)[:5])}


def table(rows):
    text = io.StringIO()
    csv.writer(text).writerows(rows)
    return text.getvalue()


def worksheet(*, maximum="100.00", groups=False, late=(), ids=True):
    rows = [["Identifier", "Full name", "ID number", "Status", "Group", "Grade", "Maximum Grade"]]
    rows[0] += ["Grade can be changed", "Last modified (submission)", "Last modified (grade)", "Feedback comments"]
    for number, name in NAMES.items():
        status = "Submitted for grading" + " - 1 day 2 hours late" * (number in late)
        row = [f"Participant 50{number[-1]}", name, number * ids, status, GROUPS.get(number, "") * groups, "", maximum]
        rows.append([*row, "Yes", "Wednesday, 20 February 2019, 9:00 AM", "-", "Seen, thanks"])
    return table(rows)


def gradebook():
    rows = [["Student", "ID", "SIS User ID", "SIS Login ID", "Section", "Lab 1 (7740)", "A2 (7741)", "Final Score"]]
    rows += [[""] * 6 + ["Manual Posting", ""], ["    Points Possible", *[""] * 4, "10.00", "100.00", "(read only)"]]
    for number, name in NAMES.items():
        rows.append([", ".join(name.split()[::-1]), f"482{number[-1]}", number, f"u{number[-1]}", "A", "9.00", "", ""])
    return table([*rows, ["Student, Test", "4899", "", "a1b2c3", "A", "", "", ""]])


def download(pattern, late=()):
    files = {}
    for number, (file, data) in UPLOADS.items():
        name, group = NAMES[number], GROUPS[number]
        squashed = "".join(name.lower().split()[::-1]) + "_LATE" * (number in late)
        files[pattern.format(name=name, n=number[-1], file=file, group=group, squashed=squashed)] = data
    return zip_of(files)


MOODLE, CANVAS = "{name}_50{n}_assignsubmission_file/{file}", "{squashed}_482{n}_90031{n}_{file}"


@pytest.fixture
def graded(graded_small_class, tmp_path, cases):
    def grade(data, class_list):
        small = SmallClass(write(tmp_path, {"d.zip": data, "r.csv": class_list}))
        shutil.copytree(graded_small_class.out / ".grader/graded", small.out / ".grader/graded", dirs_exist_ok=True)
        small.grade(paths=["d.zip"], roster=["r.csv"], cases=str(cases))
        return small

    return grade


def to_import(small):
    return list(csv.DictReader((small.out / "grades.csv").open(encoding="utf-8-sig", newline="")))


@pytest.mark.parametrize(
    ("data", "class_list", "columns"),
    [
        (zip_of(DOWNLOAD), roster(*NAMES), ("OrgDefinedId", "A2 Points Grade")),
        (download(MOODLE), worksheet(), ("ID number", "Grade")),
        (download(MOODLE.replace("/", "_/")), worksheet(), ("ID number", "Grade")),
        (download(MOODLE.replace("/", "_")), worksheet(), ("ID number", "Grade")),
        (download("{group}_8{n}_assignsubmission_file/{file}"), worksheet(groups=True), ("ID number", "Grade")),
        (download(CANVAS), gradebook(), ("SIS User ID", "A2 (7741)")),
        (download("pair_{n}_482{n}_90031{n}_{file}"), gradebook(), ("SIS User ID", "A2 (7741)")),
    ],
    ids=["brightspace", "moodle", "older moodle", "flat moodle", "moodle groups", "canvas", "canvas groups"],
)
def test_each_system_gives_every_student_the_same_mark(graded, data, class_list, columns):
    small = graded(data, class_list)
    marks = {row[columns[0]].lstrip("#"): float(row[columns[1]]) for row in to_import(small) if row[columns[1]]}
    assert marks == {number: mark for number, mark in MARKS.items() if mark is not None}
    assert len(small.teams()) == 3 and "Before you import" not in small.page()


def test_moodle_gets_its_own_worksheet_back_and_a_report_for_each_partner(graded):
    small = graded(download(MOODLE), worksheet())
    assert [row | {"Grade": ""} for row in to_import(small)] == list(csv.DictReader(io.StringIO(worksheet())))
    with zipfile.ZipFile(small.out / "feedback.zip") as feedback:
        expected = [f"{NAMES[n]}_50{n[-1]}_assignsubmission_file/feedback.html" for n in NAMES if n != FAY]
        assert sorted(feedback.namelist()) == sorted(expected)


def test_a_worksheet_with_no_student_numbers_credits_a_group(graded):
    small = graded(download("{group}_8{n}_assignsubmission_file/{file}"), worksheet(groups=True, ids=False))
    assert [float(row["Grade"]) if row["Grade"] else None for row in to_import(small)] == list(MARKS.values())


def test_a_mark_that_moodle_would_skip_is_capped_and_the_ta_is_told(graded):
    small = graded(download(MOODLE), worksheet())
    small.rule(f"{{student: '{BEN}', mark: 110, reason: all three parts}}")
    assert to_import(small)[1]["Grade"] == "100"
    assert "So grades.csv gives 100 to Ben Example" in small.page()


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
        read = read_roster(tmp_path / name)
        assert ([student.number for student in read.students], read.item.out_of) == (list(NAMES), 100)


def test_the_ta_is_told_where_times_are_lacking(graded):
    assert "--due had no effect" in graded(download(CANVAS), gradebook()).grade(due="2019-02-25")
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
    found = parse_attempt(entry, is_folder=False)
    assert (found and (found[0].lms, found[0].ids, found[1])) == expected


@pytest.mark.parametrize(
    "pattern",
    ["{name}/files/latest/{file}", "export/all/a/b/c/{n}/{file}", "Default group_assignsubmission_file/{file}"],
)
@pytest.mark.parametrize("name", ["class.zip", f"a2_{EVE}_{EVE}.zip"])
def test_an_archive_of_many_teams_is_never_marked_as_one(tmp_path, pattern, name):
    entries, _ = discover([write(tmp_path, {name: download(pattern)}) / name])
    uploads = [read_upload(entry) for entry in entries]
    assert len(uploads) == 3 or len(uploads[0].submission.teams_inside) == 3
