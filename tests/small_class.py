"""A made-up class of three teams, graded once, for tests of what happens afterwards. They grade in this process."""

import csv
import json
import shutil
from contextlib import chdir, redirect_stdout
from io import StringIO

import yaml
from helpers import part_one, results, visible, write, zip_of

from grader.commands import grade

ADA, BEN, CY, DEE, EVE, FAY = (f"30000010{n}" for n in range(1, 7))
NAMES = {ADA: "Ada Sample", BEN: "Ben Example", CY: "Cy Other", DEE: "Dee Another", EVE: "Ève Alone", FAY: "Fay Absent"}
FIRST, SECOND, THIRD = f"a2_{ADA}_{BEN}", f"a2_{CY}_{DEE}", f"a2_{EVE}_{EVE}"
SILENT = dict(file="solution.py", find="print(", put="str(")
SHALLOW = dict(file="solution.py", find="list(row) for", put="row for")


def roster(*numbers):
    rows = [f"#{n},#user{n[-1]},{NAMES[n].split()[1]},{NAMES[n].split()[0]},u{n[-1]}@example.org,,#" for n in numbers]
    return "\n".join(["OrgDefinedId,Username,Last Name,First Name,Email,A2 Points Grade,End-of-Line Indicator", *rows])


def upload(team, *edits, day=20, in_the_readme=""):
    _, first, second = team.split("_")
    files = {
        n: t.replace("300000001", first).replace("300000002", second) for n, t in part_one("python", *edits).items()
    }
    files["README.txt"] += in_the_readme
    return {f"{first[-1]}-900 - {NAMES[first]} - Feb {day}, 2019 900 AM/{team}.zip": zip_of(files, team)}


DOWNLOAD = upload(FIRST) | upload(SECOND, SHALLOW) | upload(THIRD, SILENT)
MARKS = {ADA: 45, BEN: 45, CY: 41.5, DEE: 41.5, EVE: 43.5, FAY: None}


class SmallClass:
    def __init__(self, folder):
        self.folder, self.out = folder, folder / "out"

    @classmethod
    def graded_in(cls, folder, cases):
        shutil.copytree(cases, folder / "cases")
        made = cls(write(folder, {"d.zip": zip_of(DOWNLOAD), "r.csv": roster(*NAMES)}))
        made.grade(paths=["d.zip"], roster=["r.csv"], cases="cases")
        return made

    def copy(self, folder):
        return SmallClass(shutil.copytree(self.folder, folder))

    def grade(self, **given):
        """Returns what it printed. With nothing given, it repeats the last run."""
        with chdir(self.folder), redirect_stdout(StringIO()) as printed:
            grade.run(self.out.relative_to(self.folder), (), 2, given)
        return printed.getvalue()

    def rule(self, *entries):
        lines = "".join(f"  - {entry}\n" for entry in entries)
        write(self.out, {"adjustments.yaml": f"format: 1\nadjustments:\n{lines}"})
        return self.grade()

    def with_topics_by_hand(self):
        """Style is out of 5 and comments out of 2, so every mark is held until both are given."""
        rubric = (self.folder / "cases/rubric.yaml").read_text()
        rubric = rubric.replace("total: 45", "total: 52\n    by_hand: {style: 5, comments: 2}")
        remarks = "remarks:\n  style: {Public field: 1, Long method: 0.5}\n  comments: {No header: 2}\n"
        write(self.folder, {"cases/rubric.yaml": rubric + remarks})
        return self

    def rulings(self):
        return yaml.safe_load((self.out / "adjustments.yaml").read_text())["adjustments"] or []

    def upload_again(self, team, *edits):
        write(self.folder, {"d.zip": zip_of(DOWNLOAD | upload(team, *edits, day=21))})

    def grades(self, name="grades.csv"):
        rows = list(csv.reader((self.out / name).open()))[1:]
        return {row[0][1:]: float(row[-2]) if row[-2] else None for row in rows}

    def students(self):
        return {each["id"]: each for each in json.loads((self.out / "results.json").read_text())["students"]}

    def teams(self):
        return results(self.out)

    def page(self, name="index.html"):
        return visible((self.out / name).read_text())

    def report(self, team):
        return self.page(f"reports/{team}.html")
