"""Times the desk's actions in a made-up class of 200 teams: python tests/desk_benchmark.py DIR

The samples in submissions/ are graded once. Each team hands in one of them, with a line of its own added to every file.
It is late in the evening, so all but a few teams have their two marks by hand already.
"""

import json
import shutil
import statistics
import sys
import time
from collections import defaultdict
from pathlib import Path

from helpers import ASSIGNMENT, ROOT, grader, write, zip_of
from open_desk import field_in, open_desk

from grader.intake.discover import discover
from grader.intake.upload import read_upload
from grader.mark.catalogue import read_files

TEAMS, REPEATS = 200, 5


def numbers(n):
    return 300100001 + 10 * n, 300100002 + 10 * n


def team(n):
    return "a2_{}_{}".format(*numbers(n))


def digests(path):
    return [read_upload(entry).submission.digest for entry in discover([path], ASSIGNMENT)[0]]


def build(folder):
    samples = sorted((ROOT / "submissions").iterdir())
    download, roster = {}, ["OrgDefinedId,Name,A2 Points Grade"]
    for n in range(TEAMS):
        sample = samples[n % len(samples)]
        files = {}
        for name, text in read_files(sample, ASSIGNMENT).items():
            for old, new in zip(sample.name.split("_")[1:], numbers(n), strict=True):
                text = text.replace(old, str(new))
            files[name] = f"{text}\n{'//' if name.endswith('.java') else '#'} team {n}\n"
        download[f"{1000 + n}-900 - Team {n} - Feb 20, 2019 900 AM/{team(n)}.zip"] = zip_of(files, team(n))
        roster += [f"{number},Made Up," for number in numbers(n)]
    first_ones = dict(list(download.items())[: len(samples)])
    write(folder, {"first.zip": zip_of(first_ones), "all.zip": zip_of(download), "roster.csv": "\n".join(roster)})
    shutil.copytree(ROOT / "cases", folder / "cases")
    rubric = (folder / "cases/rubric.yaml").read_text()
    write(folder, {"cases/rubric.yaml": rubric.replace("total: 70", "total: 77\n    by_hand: {style: 5, comments: 2}")})
    grader("grade", "first.zip", "--cases", "cases", "--out", "out", cwd=folder)
    graded, known = folder / "out/.grader/graded", digests(folder / "first.zip")
    for n, digest in list(enumerate(digests(folder / "all.zip")))[len(samples) :]:
        shutil.copy(graded / f"{known[n % len(samples)]}.json", graded / f"{digest}.json")
    options = "--roster", "roster.csv", "--cases", "cases", "--out", "out"
    print(grader("grade", "all.zip", *options, cwd=folder).stdout.split("\n")[0])


def marks_so_far():
    lines = ["format: 1", "adjustments:"]
    for n in range(REPEATS, TEAMS):
        for topic in ("style", "comments"):
            lines += [
                f"  - team: {team(n)}",
                f"    case: {topic}",
                "    mark: 2",
                "    reason: r",
                "    by: Marker One",
            ]
    return "\n".join(lines) + "\n"


def as_an_offer(entry):
    return "offer", {"add": json.dumps([entry | {"reason": "r"}])}


def on_a_team(desk, n, action, fields):
    work = field_in(desk.request(f"source/{team(n)}.html")[1], "work")
    return action, {"team": team(n), "work": work} | fields


def actions(desk, n):
    """Each action's form, and the page that it is on."""
    by_hand = {"style mark": "4", "comments mark": "1"}
    comment = {"file": "01/Solution.java", "line": "5", "comment": "Hm", "cost": "0.5"}
    student = str(numbers(40 + n)[0])
    return {
        "Marks by hand": (on_a_team(desk, n, "by-hand", by_hand), f"source/{team(n)}.html"),
        "A comment with a cost": (on_a_team(desk, 6 * n, "comment", comment), f"source/{team(6 * n)}.html"),
        "A mark for one student": (as_an_offer({"student": student, "mark": "50"}), "index.html"),
        "A ruling on all 200 teams": (as_an_offer({"team": "all", "deduct_marks": str(n + 1)}), "index.html"),
    }


def main(folder):
    if not (folder / "out/results.json").exists():
        build(folder)
    write(folder, {"out/adjustments.yaml": marks_so_far()})
    previews, saves = defaultdict(list), defaultdict(list)
    began = time.perf_counter()
    with open_desk(folder / "out") as desk:
        print(f"Starting the desk: {time.perf_counter() - began:.1f} s")
        desk.request("index.html")
        for n in range(REPEATS):
            for name, ((action, form), page) in actions(desk, n).items():
                began = time.perf_counter()
                shown = field_in(desk.post(action, **form)[1], "shown")
                previewed = time.perf_counter()
                assert desk.post(action, shown=shown, **form)[0] == 303
                desk.request(page)
                previews[name].append(previewed - began)
                saves[name].append(time.perf_counter() - previewed)
    for name in saves:
        print(f"{name}: preview {statistics.median(previews[name]):.2f} s, save {statistics.median(saves[name]):.2f} s")


if __name__ == "__main__":
    main(Path(sys.argv[1]))
