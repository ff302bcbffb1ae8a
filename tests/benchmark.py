"""Measures the speed targets in docs/speed.md. It is not a test: run it on a quiet machine.

python tests/benchmark.py [--teams 30] [--scale] [--profile]
"""

import argparse
import json
import os
import statistics
import subprocess
import sys
import tempfile
import time
from collections import Counter
from concurrent.futures import ThreadPoolExecutor
from pathlib import Path

import psutil
from helpers import REFERENCE, outcomes, reference, write

from grader.batch.workers import cores
from grader.judge import runner as grade
from grader.lightsout.load_cases import load_rubric

GRADER = str(Path(sys.executable).with_name("grader"))
SAMPLE_RUNS = {"01": ["2 2", "3 2", "4 4", "", "-12 0"], "02": ["5 4", "5 5", "10 10"], "03": ["15 15"]}
LATE = "for (int i = 0; i < filled - 2 * width; i++) if (!isLit(i / width, i % width)) return false; return true;"


def distinct(folder, number, *edits):
    """The reference under other names, so that no file is the same as another team's."""
    files = reference("java", *edits)
    for word in ("filled", "pressed", "partial", "value", "300000001", "300000002"):
        new = str(int(word) + 2 * number) if word.isdigit() else f"{word}{number}"
        files = {name: text.replace(word, new) for name, text in files.items()}
    return write(folder / f"a2_{300000001 + 2 * number}_{300000002 + 2 * number}", files)


def baseline(team):
    """What a TA would write: javac for each part, then java for each quick sample run. No checks, no sandbox."""
    with tempfile.TemporaryDirectory() as classes:
        for part, runs in SAMPLE_RUNS.items():
            subprocess.run(["javac", "-d", f"{classes}/{part}", *(team / part).glob("*.java")], check=True)
            for arguments in runs:
                command = ["java", "-cp", f"{classes}/{part}", "LightsOut", *arguments.split()]
                subprocess.run(command, check=True, stdout=subprocess.DEVNULL)


def timed(action):
    began = time.perf_counter()
    action()
    return time.perf_counter() - began


def run(*arguments):
    """Seconds, and the main process's peak memory in MB."""
    began, peak = time.perf_counter(), 0
    process = subprocess.Popen([GRADER, *map(str, arguments)], stdout=subprocess.DEVNULL)
    with ThreadPoolExecutor(1) as waiter:
        ended = waiter.submit(lambda: (process.wait(), time.perf_counter()))
        while not ended.done():
            try:
                peak = max(peak, psutil.Process(process.pid).memory_info().rss)
                ended.result(0.1)
            except (psutil.Error, TimeoutError):
                pass
    assert ended.result()[0] in (0, 1)
    return ended.result()[1] - began, peak / 1e6


def median(action, times=3):
    return statistics.median(action() for _ in range(times))


def batch(root, name, count):
    teams = [distinct(root / name, number) for number in range(count)]
    seconds, peak = run("grade", root / name, "--out", root / f"{name}-out")
    results = json.loads((root / f"{name}-out/results.json").read_text())
    assert [each["mark"] for each in results["submissions"]] == [110] * count
    return teams, seconds, peak


def profile():
    """Where one team's time goes once the compiler is warm: the median of nine gradings."""
    judge, rubric, rows = grade.observe, load_rubric(), []

    def timed_judge(context, unmet_need):
        began, outcome = time.perf_counter(), judge(context, unmet_need)
        heavy = context.case.real_process or context.case.id in ("scale-2-10x10", "scale-3-15x15")
        rows[-1][context.case.id if heavy else "all other cases"] += time.perf_counter() - began
        return outcome

    grade.observe = timed_judge
    for _ in range(12):
        rows.append(Counter())
        total = timed(lambda: outcomes(reference("java"), rubric=rubric))
        rows[-1]["reading and compiling"] = total - rows[-1].total()
    for name in rows[0]:
        print(f"{name}: {statistics.median(row[name] for row in rows[3:]):.2f} s")


def main():
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--teams", type=int, default=30)
    parser.add_argument("--scale", action="store_true", help="only 1,000 teams against 100: about 20 minutes")
    parser.add_argument("--profile", action="store_true", help="only where one team's time goes")
    options = parser.parse_args()
    print(f"{cores()} workers, load {os.getloadavg()[0]:.1f}")
    if options.profile:
        return profile()
    with tempfile.TemporaryDirectory() as name:
        root = Path(name)
        if options.scale:
            (_, small, _), (_, large, peak) = batch(root, "small", 100), batch(root, "large", 1000)
            print(
                f"100 teams {small:.0f} s, 1,000 teams {large:.0f} s: {large / small:.1f}x, main process {peak:.0f} MB"
            )
            return
        rounds = []
        for name in ("first", "second", "class"):  # in turns, since a shared machine's speed drifts
            teams, seconds, _ = batch(root, name, options.teams)
            with ThreadPoolExecutor(cores()) as pool:
                rounds.append((timed(lambda teams=teams: list(pool.map(baseline, teams))), seconds))
            print(f"batch: baseline {rounds[-1][0]:.1f} s, grader {seconds:.1f} s: {rounds[-1][0] / seconds:.2f}x")
        first = statistics.median(seconds for _, seconds in rounds)
        again = median(lambda: run("grade", root / "class", "--out", root / "class-out")[0])
        print(f"again: {again:.2f} s, {again / first:.1%} of the first run")
        one = median(lambda: run("check", REFERENCE / "java")[0])
        print(f"check: baseline {median(lambda: timed(lambda: baseline(teams[0]))):.1f} s, grader {one:.1f} s")
        for label, edit in {
            "a late pruner": dict(file="Solution.java", method="stillPossible", put=LATE),
            "a hang in isSuccessful": dict(file="Solution.java", method="isSuccessful", put="while (true) { }"),
            "a hang in toString": dict(file="Solution.java", method="toString", put="while (true) { }"),
            "a hang in equals": dict(file="Solution.java", method="equals", put="while (true) { }"),
        }.items():
            team = distinct(root / label, 0, edit)
            print(f"{label}: {median(lambda team=team: run('check', team)[0]) - one:+.1f} s")
        print(f"--help: {median(lambda: run('--help')[0], 9):.2f} s")


if __name__ == "__main__":
    main()
