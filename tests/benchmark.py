"""Measures the figures in docs/speed.md. It is not a test: run it on a quiet machine.

python tests/benchmark.py [ROW...] [--teams 30] [--submissions 1000] [--rounds 3]
"""

import argparse
import os
import re
import subprocess
import sys
import tempfile
import time
from concurrent.futures import ThreadPoolExecutor
from contextlib import suppress
from pathlib import Path
from statistics import median
from typing import NamedTuple
from unittest.mock import patch

import psutil
from helpers import ASSIGNMENT, GAME, GRADER, load_rubric, record_of, reference, results, write
from made_up_class import WORD_GAMES, real_teams, right_teams, traits_of, word_games

from grader.batch.workers import cores
from grader.lightsout.observe import call_solve
from grader.mark.catalogue import read_files

SAMPLE_RUNS = {"01": ["2 2", "3 2", "4 4", "", "-12 0"], "02": ["5 4", "5 5", "10 10"], "03": ["15 15"]}
SECONDS_FOR_A_RUN = 5
SILENT = {"stdout": subprocess.DEVNULL, "stderr": subprocess.DEVNULL}
# A line of a case, such as `main() typing "stop\n" prints "0 of 0 are palindromes"`.
PROGRAM_LINE = re.compile(r"main\(\) typing (.+) prints (.+)")
PYTEST_FILE = """\
import io
import pytest
from word_games import *

@pytest.mark.parametrize("trial", {trials})
def test_trial(trial):
    exec(trial)

@pytest.mark.parametrize("typed, expected", {runs})
def test_program(typed, expected, monkeypatch, capsys):
    monkeypatch.setattr("sys.stdin", io.StringIO(eval(typed)))
    main()
    assert eval(expected) in capsys.readouterr().out
"""


class Run(NamedTuple):
    seconds: float
    megabytes: float
    """The most that the grader and all its processes held at once."""


def timed(action, *arguments):
    began = time.perf_counter()
    action(*arguments)
    return time.perf_counter() - began


def timed_on_every_core(action, folders):
    began = time.perf_counter()
    with ThreadPoolExecutor(cores()) as pool:
        list(pool.map(action, folders))
    return time.perf_counter() - began


def run_grader(*arguments):
    process = psutil.Popen([*GRADER, *map(str, arguments)], stdout=subprocess.DEVNULL)
    began = time.perf_counter()
    most_bytes = 0
    with ThreadPoolExecutor(1) as waiter:
        ended = waiter.submit(process.communicate)
        while not ended.done():
            with suppress(TimeoutError, psutil.Error):
                ended.result(timeout=1)
                break
            most_bytes = max(most_bytes, bytes_held_by(process))
    assert process.wait() in (0, 1)
    return Run(time.perf_counter() - began, most_bytes / 1e6)


def bytes_held_by(process):
    """Memory that the workers share with their parent is counted once."""
    total = 0
    with suppress(psutil.Error):
        for each in [process, *process.children(recursive=True)]:
            with suppress(psutil.Error):
                total += each.memory_full_info().pss
    return total


def grade_afresh(folder, *options):
    """The run, and each submission's mark."""
    with tempfile.TemporaryDirectory() as out:
        run = run_grader("grade", folder, "--out", out, *options)
        return run, [each["mark"] for each in results(Path(out)).values()]


def plain_script(team):
    """What a TA might write: javac for each part, then java for each quick sample run. No checks, no sandbox."""
    with tempfile.TemporaryDirectory() as classes:
        for part, runs in SAMPLE_RUNS.items():
            compiled = subprocess.run(["javac", "-d", f"{classes}/{part}", *(team / part).glob("*.java")], **SILENT)
            if compiled.returncode != 0:
                continue
            for arguments in runs:
                command = ["java", "-cp", f"{classes}/{part}", "LightsOut", *arguments.split()]
                with suppress(subprocess.TimeoutExpired):
                    subprocess.run(command, timeout=SECONDS_FOR_A_RUN, **SILENT)


def against_the_plain_script(what, teams, rounds):
    """They take turns, since a shared machine's speed drifts. Returns the marks."""
    ours, plain = [], []
    for _ in range(rounds):
        run, marks = grade_afresh(teams[0].parent)
        ours.append(run.seconds)
        plain.append(timed_on_every_core(plain_script, teams))
    gain = median(plain) / median(ours)
    print(f"{len(teams)} {what}: {median(ours):.1f} s. The plain script takes {median(plain):.1f} s, or {gain:.1f}x")
    return marks


def real(root, options):
    marks = against_the_plain_script("teams like real ones", real_teams(root, options.teams), options.rounds)
    assert None not in marks


def right(root, options):
    marks = against_the_plain_script("right teams", right_teams(root, options.teams), options.rounds)
    assert marks == [110] * options.teams


def seconds_alone(team):
    """The time to grade one team in this process, and how much of it went on its own searches that were right."""
    files = read_files(team, ASSIGNMENT)
    search = call_solve._search
    in_right_searches = []

    def timed_search(subject, *arguments):
        began = time.perf_counter()
        solved = search(subject, *arguments)
        if solved.right and not subject.stand_ins:
            in_right_searches.append(time.perf_counter() - began)
        return solved

    with patch.object(call_solve, "_search", timed_search):
        seconds = timed(lambda: record_of(files, rubric=GAME.rubric))
    return seconds, sum(in_right_searches)


def slowest(root, options):
    right_times = [seconds_alone(team)[0] for team in right_teams(root / "right", 7)]
    a_right_team = median(right_times[2:])  # the first two warm the compiler
    ratios = {}
    for number, team in enumerate(real_teams(root / "real", options.teams)):
        seconds, in_right_searches = seconds_alone(team)
        ratios[number] = (seconds - in_right_searches) / a_right_team
    print(f"One right team: {a_right_team:.1f} s. Teams like real ones, apart from their own right searches:")
    print(f"  the median: {median(ratios.values()):.1f}x")
    for number in sorted(ratios, key=ratios.get, reverse=True)[:5]:
        print(f"  team {number} ({', '.join(traits_of(number)) or 'bugs alone'}): {ratios[number]:.1f}x")


def pytest_file():
    """The example's cases as a TA might give them to pytest, with one test for each trial."""
    trials, runs = [], []
    steps = []
    for case in load_rubric(WORD_GAMES / "cases").cases.values():
        for line in filter(None, map(str.strip, case.script)):
            call, _, expected = line.partition(" -> ")
            if found := PROGRAM_LINE.fullmatch(line):
                runs.append(found.groups())
            elif not expected:  # it sets a variable, which the trial looks at again in its last line
                steps = [line]
            elif steps and not call.isidentifier():
                steps.append(f"assert {call} == {expected}")
            else:
                trials.append("\n".join([*steps, f"assert {call} == {expected}"]))
                steps = []
    return PYTEST_FILE.format(trials=trials, runs=runs)


def python(root, options):
    tests = write(root / "tests", {"test_word_games.py": pytest_file()}) / "test_word_games.py"

    def run_pytest(submission):
        # With no plugins and no tracebacks, pytest is as quick as it can be.
        command = [sys.executable, "-m", "pytest", "-q", "--tb=no", "-p", "no:cacheprovider", tests]
        environment = os.environ | {"PYTEST_DISABLE_PLUGIN_AUTOLOAD": "1"}
        return subprocess.run(command, cwd=submission, env=environment, **SILENT).returncode

    count = options.submissions
    submissions = word_games(root / "class", count)
    assert [run_pytest(submission) for submission in submissions[:2]] == [0, 1]
    run, marks = grade_afresh(root / "class", "--cases", WORD_GAMES / "cases")
    assert set(marks[::2]) == {100} and max(marks[1::2]) < 100
    sample = submissions[:100]
    plain = timed_on_every_core(run_pytest, sample) * count / len(sample)
    print(f"{count:,} Python submissions: {run.seconds:.0f} s, in {run.megabytes:.0f} MB.", end=" ")
    print(f"pytest takes {plain:.0f} s, judged from {len(sample)} of them, or {plain / run.seconds:.1f}x")


def scale(root, options):
    runs = []
    for count in (options.submissions, 5 * options.submissions):
        word_games(root / str(count), count)
        run, _ = grade_afresh(root / str(count), "--cases", WORD_GAMES / "cases")
        print(f"{count:,} Python submissions: {run.seconds:.0f} s, in {run.megabytes:.0f} MB")
        runs.append(run)
    print(f"Five times as many take {runs[1].seconds / runs[0].seconds:.1f}x as long")


def recheck(root, options):
    solution = {"word_games.py": (WORD_GAMES / "reference/word_games.py").read_text()}
    edited_solution = {"word_games.py": solution["word_games.py"].replace("words += 1", "words = words + 1")}
    edit = dict(file="02/Solution.java", find="litAbove != nextValue", put="litAbove ^ nextValue")
    works = [
        ("Lights Out in Java", reference("java"), reference("java", edit), []),
        ("the Python example", solution, edited_solution, ["--cases", WORD_GAMES / "cases"]),
    ]
    for name, before, after, cases in works:
        first, again = [], []
        for _ in range(2 * options.rounds + 1):
            folder = Path(tempfile.mkdtemp(dir=root))
            os.environ["XDG_CACHE_HOME"] = str(folder / "cache")
            first.append(run_grader("check", write(folder / "work", before), *cases).seconds)
            again.append(run_grader("check", write(folder / "work", after), *cases).seconds)
        print(f"check again after one edit, on {name}: {median(again):.2f} s, against {median(first):.2f} s at first")


ROWS = {row.__name__: row for row in (real, slowest, right, python, scale, recheck)}


def main():
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("rows", nargs="*", help=f"any of {', '.join(ROWS)}. Default: all")
    parser.add_argument("--teams", type=int, default=30, help="for real, slowest and right")
    parser.add_argument("--submissions", type=int, default=1000, help="for python and scale")
    parser.add_argument("--rounds", type=int, default=3, help="for real, right and recheck")
    options = parser.parse_args()
    if unknown := set(options.rows) - set(ROWS):
        parser.error(f"there is no row {', '.join(unknown)}")
    os.environ.pop("PYTHONDONTWRITEBYTECODE", None)  # an installed program has its bytecode
    print(f"{cores()} workers, load {os.getloadavg()[0]:.1f}")
    for name in options.rows or ROWS:
        with tempfile.TemporaryDirectory() as root:
            ROWS[name](Path(root), options)


if __name__ == "__main__":
    main()
