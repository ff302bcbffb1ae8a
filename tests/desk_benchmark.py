"""Times the desk's actions in a made-up class of 200 teams: python tests/desk_benchmark.py DIR

The samples in submissions/ are graded once. Each team hands in one of them, with a line of its own added to every file.
"""

import shutil
import statistics
import sys
import time
from pathlib import Path

from helpers import ASSIGNMENT, ROOT, grader, write, zip_of
from open_desk import open_desk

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
    grader("grade", "first.zip", "--out", "out", cwd=folder)
    graded, known = folder / "out/.grader/graded", digests(folder / "first.zip")
    for n, digest in list(enumerate(digests(folder / "all.zip")))[len(samples) :]:
        shutil.copy(graded / f"{known[n % len(samples)]}.json", graded / f"{digest}.json")
    print(grader("grade", "all.zip", "--roster", "roster.csv", "--out", "out", cwd=folder).stdout.split("\n")[0])


ACTIONS = {
    "A mark for one team": lambda n: {"team": team(n), "mark": "50"},
    "A mark for one student": lambda n: {"student": str(numbers(10 + n)[0]), "mark": "50"},
    "A comment on a line": lambda n: {"team": team(6 * n), "file": "01/Solution.java", "line": "5", "comment": "Hm"},
    "Crediting work to others": lambda n: {"team": team(40 + n), "students": [str(numbers(40 + n)[0])]},
    "A ruling on all 200 teams": lambda n: {"team": "all", "deduct_marks": str(n + 1)},
}


def main(folder):
    if not (folder / "out/results.json").exists():
        build(folder)
    (folder / "out/adjustments.yaml").unlink()
    began = time.perf_counter()
    with open_desk(folder / "out") as desk:
        print(f"Starting the desk: {time.perf_counter() - began:.1f} s")
        for name, entry in ACTIONS.items():
            seconds = []
            for n in range(REPEATS):
                began = time.perf_counter()
                assert desk.save(entry(n) | {"reason": "r"})[0] == 303
                desk.request("index.html")
                seconds.append(time.perf_counter() - began)
            print(f"{name}: median {statistics.median(seconds):.2f} s, slowest {max(seconds):.2f} s")


if __name__ == "__main__":
    main(Path(sys.argv[1]))
