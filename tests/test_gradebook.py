"""Whatever the roster, the teams and the rulings, the outputs agree and a ruling on one student stays theirs."""

import json
import os
import re
import shutil
import tempfile
from pathlib import Path

import pytest
from helpers import part_one, write
from hypothesis import HealthCheck, given, settings
from hypothesis import strategies as st
from small_class import NAMES, SHALLOW, SmallClass, roster

pytestmark = pytest.mark.usefixtures("same_draws")
# No number in them, so that a team's folder alone says whose it is, and each is graded only once.
WORKS = [
    {name: re.sub("30000000[12]", "", text) for name, text in part_one("python", *edits).items()}
    for edits in ([], [SHALLOW])
]
NUMBERS = st.sampled_from(sorted(NAMES))
OF_THE_MARK = [
    {"mark": 20},
    {"mark": 0},
    {"add_marks": 3},
    {"deduct_marks": 2},
    {"deduct_marks": "2%"},
    {"deduct_percent": 50},
]
OF_A_TEAM = [*OF_THE_MARK, {"ignore": True}, {"finding": "copy", "forgive": True}, {"topic": "copy", "mark": 1}]
OF_A_STUDENT = st.sampled_from([*OF_THE_MARK, {"excused": True}])


@pytest.fixture(scope="module")
def graded_works(tmp_path_factory, cases):
    folder = tmp_path_factory.mktemp("works")
    for index, files in enumerate(WORKS):
        write(folder / f"class/{index}team", files)
    SmallClass(folder).grade(paths=["class"], cases=str(cases))
    return folder / "out/.grader/graded"


def marks_on_the_page(small):
    page, marks = (small.out / "index.html").read_text(), {}
    for row in re.findall(r"(?s)<tr data-is=.*?</tr>", page):
        of_the_team = re.search(r'data-mark="[^"]*"><b>([\d.]+)', row)
        for number, own in re.findall(r"<small>[^<]*\((\d{9})\)(?:: <b>([^<]*))?", row):
            mark = own or (of_the_team[1] if of_the_team else "blank")
            marks[number] = None if mark.startswith("blank") else float(mark)
    return marks, re.findall(r'<tr data-student="(\d+)"', page)


@settings(
    max_examples=int(os.environ.get("FUZZ_EXAMPLES", 25)),
    deadline=None,
    derandomize="FUZZ_EXAMPLES" not in os.environ,
    database=None,
    suppress_health_check=list(HealthCheck),
)
@given(data=st.data())
def test_the_outputs_agree_and_a_ruling_on_one_student_changes_nobody_else(graded_works, cases, data):
    enrolled = data.draw(st.lists(NUMBERS, min_size=2, unique=True))
    teams = data.draw(st.lists(st.builds("a2_{}_{}".format, NUMBERS, NUMBERS), min_size=2, max_size=4, unique=True))
    student = st.sampled_from(enrolled)
    recredit = st.builds(lambda numbers: {"students": numbers}, st.lists(student, max_size=2))
    on_a_team = st.builds(
        lambda team, what: {"team": team, **what}, st.sampled_from(teams), st.sampled_from(OF_A_TEAM) | recredit
    )
    on_everyone = st.builds(lambda what: {"team": "all", **what}, st.sampled_from(OF_THE_MARK))
    on_a_student = st.builds(lambda number, what: {"student": number, **what}, student, OF_A_STUDENT)
    rulings, one_more = data.draw(st.lists(on_a_team | on_everyone | on_a_student, max_size=5)), data.draw(on_a_student)

    with tempfile.TemporaryDirectory() as name:
        small = SmallClass(write(Path(name).resolve(), {"r.csv": roster(*enrolled)}))
        shutil.copytree(graded_works, small.out / ".grader/graded")
        for team in teams:
            write(small.folder / "class" / team, data.draw(st.sampled_from(WORKS)))
        seen = []
        for entries in (rulings, [*rulings, one_more]):
            text = json.dumps({"format": 1, "adjustments": [entry | {"reason": "r"} for entry in entries]})
            write(small.out, {"adjustments.yaml": text})
            assert "(0 graded now)" in small.grade(paths=["class"], roster=["r.csv"], cases=str(cases))
            grades, (on_the_page, blanks) = small.grades(), marks_on_the_page(small)
            assert list(grades) == enrolled and on_the_page == grades
            assert blanks == [number for number, mark in grades.items() if mark is None]
            assert {number: each["mark"] for number, each in small.students().items()} == grades
            ruled_on = {entry.get("student") for entry in entries}
            for team in small.teams().values():
                for number in set(team["students"]) - ruled_on:
                    alone = len(small.students()[number]["teams"]) == 1
                    assert grades[number] == (team["mark"] if alone and not team["withheld"] else None)
            seen.append({number: mark for number, mark in grades.items() if number != one_more["student"]})
        assert seen[0] == seen[1]
