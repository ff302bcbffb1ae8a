"""Rosters and deadlines, as people save and type them."""

import io
from datetime import datetime

import openpyxl
import pytest
from helpers import ASSIGNMENT, assert_one_line_error, grader, write

from grader.dates import read_time
from grader.errors import UserError
from grader.intake.read_roster import read_roster

pytestmark = pytest.mark.quick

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


NUMBERS = ["300000001", "300000002", "300000003"]
ROWS = [["Student ID", "Last Name", "First Name"], *zip(NUMBERS, ("Sample", "Example", "Other"), "ABC", strict=True)]


def typed(rows):
    return "".join(",".join(row) + "\n" for row in rows)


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
    roster = read_roster(write(tmp_path, {"r.csv": data}) / "r.csv", ASSIGNMENT)
    assert [(s.number, s.username, s.name) for s in roster.students] == [
        ("300000001", "zsamp001", "Zoé Sample"),
        ("0123456", "bexam002", "Ben Example"),
    ]
    assert (roster.item.name, roster.item.warning) == ("Devoir 2", "")


@pytest.mark.parametrize(
    ("columns", "item", "warning"),
    [(5, None, "would overwrite"), (4, None, "not in the roster"), (6, "Devoir II", "not in the roster")],
)
def test_a_doubtful_grade_item_is_pointed_out(tmp_path, columns, item, warning):
    path = write(tmp_path, {"r.csv": table(row[:columns] for row in EXPORT)}) / "r.csv"
    assert warning in read_roster(path, ASSIGNMENT, item).item.warning


@pytest.mark.parametrize(
    ("text", "cause"),
    [
        ("Colour,Shape\nred,round", "no OrgDefinedId, Student Number or Username"),
        (table(EXPORT).replace("#300000001", "3.00E+08"), ":2: '3.00E\\+08' is not a student number"),
        (table(EXPORT).replace("#0123456", "300000001"), ":3: 300000001 is listed twice"),
        (table(EXPORT).replace("Devoir 2", "Lab 2"), "--grade-item"),
        (table(EXPORT[:1]), "no students"),
        ("PK\x03\x04", "Save it as CSV"),
        (typed(ROWS).replace("Example", '"Example'), ':3: a stray "'),
        (typed(ROWS)[:-14], ":4: the file ends in the middle"),
        (typed(ROWS).replace("Example", "Example, Jr"), ":3: this row has more cells"),
        ("No.,Name\n1,Ada Sample\n2,Ben Example", "counts the rows"),
    ],
)
def test_a_bad_roster_names_the_cause(tmp_path, text, cause):
    with pytest.raises(UserError, match=cause):
        read_roster(write(tmp_path, {"r.csv": text}) / "r.csv", ASSIGNMENT)


def workbook():
    book, data = openpyxl.Workbook(), io.BytesIO()
    book.active.append(["Notes for the lab"])
    sheet = book.create_sheet("Class")
    for row in (["Winter term"], ROWS[0], *([int(number), *names] for number, *names in ROWS[1:])):
        sheet.append(row)
    book.save(data)
    return data.getvalue()


@pytest.mark.parametrize(
    "data",
    [
        typed([counter, *row] for counter, row in zip(["No.", *"123"], ROWS, strict=True)),
        typed([counter, *row] for counter, row in zip(["ID", "4821", "4822", "4823"], ROWS, strict=True)),
        typed(ROWS).replace("Student ID,Last Name,First Name", "Identifiant de l'organisation,Nom,Prénom"),
        typed(ROWS).replace("Student ID", "Student #"),
        typed(ROWS).replace("Student ID", "Numéro d’étudiant"),
        typed(ROWS).replace("300000002", "300 000 002"),
        typed(ROWS).replace("300000002", "300000002.0"),
        typed(ROWS).replace("Example", 'Ex"ample'),
        workbook(),
    ],
    ids=range(9),
)
def test_the_student_numbers_are_found(tmp_path, data):
    students = read_roster(write(tmp_path, {"roster": data}) / "roster", ASSIGNMENT).students
    assert [student.number for student in students] == NUMBERS and students[0].name == "A Sample"


def test_the_column_of_ids_is_checked_against_the_work(tmp_path):
    rows = [[other, *row] for other, row in zip(["OrgDefinedId", "7001", "7002", "7003"], ROWS, strict=True)]
    path = write(tmp_path, {"r.csv": typed(rows)}) / "r.csv"
    assert [student.number for student in read_roster(path, ASSIGNMENT, in_the_work=NUMBERS[:2]).students] == NUMBERS
    path.write_text(typed(rows).replace("Student ID", "Locker"))
    with pytest.raises(UserError, match="r.csv:1: .* under 'Locker'"):
        read_roster(path, ASSIGNMENT, in_the_work=NUMBERS[:2])


@pytest.mark.parametrize(
    "text",
    [
        "2019-02-25 23:30",
        "2019-02-25T23:30:00",
        "Feb 25, 2019 11:30 PM",
        "Due on February 25th, 2019 at 11:30 p.m.",
        "2019-02-25 11:30PM",
        "2019-02-25 23h30",
        "lundi 25 février 2019 à 23 h 30",
        "Monday, 25 February 2019, 11:30 PM",
        "25/02/2019 23:30",
    ],
)
def test_a_deadline_in_its_usual_spellings(text):
    assert read_time(text) == datetime(2019, 2, 25, 23, 30)


@pytest.mark.parametrize("half", ["AM", "a.m.", "a. m.", "a m"])
def test_a_time_in_the_morning(half):
    assert read_time(f"Feb 25, 2019 12:30 {half}") == datetime(2019, 2, 25, 0, 30)


@pytest.mark.parametrize(("text", "cause"), [("02/03/2019", "day or the month"), ("Feb 30, 2019", "not a time")])
def test_a_deadline_that_is_unclear_is_refused(tmp_path, text, cause):
    assert_one_line_error(grader("grade", tmp_path, "--out", tmp_path / "out", "--due", text), "--due", cause)


@pytest.mark.parametrize(("listed", "plain"), [("Łukasz", "Lukasz"), ("Søren", "SOREN"), ("Đặng", "Dang")])
def test_a_name_is_found_by_its_plain_spelling(tmp_path, listed, plain):
    rows = [["N° d’étudiant 学号", "Nom", "Prénom"], ["300000001", "Sample", listed]]
    roster = read_roster(write(tmp_path, {"r.csv": typed(rows).encode()}) / "r.csv", ASSIGNMENT)
    assert [student.number for student in roster.named(f"{plain} Sample")] == ["300000001"]
