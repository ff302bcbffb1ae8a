"""Measures the speed targets in docs/speed.md. It is not a test: run it on a quiet machine.

python tests/benchmark.py [ROW...] [--teams 30] [--rounds 5]
"""

import argparse
import os
import random
import re
import statistics
import subprocess
import sys
import tempfile
import time
from collections import Counter
from concurrent.futures import ThreadPoolExecutor, wait
from pathlib import Path

import psutil
from helpers import (
    ASSIGNMENT,
    REFERENCE,
    catalogue_entry,
    load_rubric,
    outcomes,
    reference,
    results,
    reworded_grader,
    write,
)

from grader.batch.workers import cores
from grader.lightsout.game import GameExaminer
from grader.mark.catalogue import read_catalogue

GRADER = str(Path(sys.executable).with_name("grader"))
SAMPLE_RUNS = {"01": ["2 2", "3 2", "4 4", "", "-12 0"], "02": ["5 4", "5 5", "10 10"], "03": ["15 15"]}


def distinct(folder, number, files):
    """The work under other names, so that no file is the same as another team's."""
    for word in ("filled", "pressed", "partial", "value", "300000001", "300000002"):
        new = str(int(word) + 2 * number) if word.isdigit() else f"{word}{number}"
        files = {name: re.sub(rf"\b{word}\b", new, text) for name, text in files.items()}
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


def grade_class(folder):
    """Seconds, peak memory and the teams' results."""
    out = folder.with_name(f"{folder.name}-out")
    seconds, peak = run("grade", folder, "--out", out)
    return seconds, peak, results(out)


def right_class(folder, count):
    teams = [distinct(folder, number, reference("java")) for number in range(count)]
    seconds, peak, graded = grade_class(folder)
    assert [each["mark"] for each in graded.values()] == [110] * count
    return teams, seconds, peak


def faulty_class(folder, count, round):
    """Java entries from all over the catalogue, and others in each round. A trial run finds which of them run away."""
    entries = [entry for entry, _ in read_catalogue(REFERENCE, ASSIGNMENT) if entry.findings and entry.base == "java"]
    drawn = [catalogue_entry(entry.name) for entry in random.Random(round).sample(entries, count * 3 // 2)]
    trial = folder.with_name(f"{folder.name}-trial")
    names = [distinct(trial, number, files).name for number, files in enumerate(drawn)]
    _, _, graded = grade_class(trial)
    calm = [files for name, files in zip(names, drawn, strict=True) if not ran_away(graded[name])]
    for number in range(count):
        distinct(folder, number, calm[number])
    return grade_class(folder)[0], len(drawn) - len(calm)


def ran_away(team):
    return any(case["verdict"] in ("timeout", "memory", "output-limit") for case in team["cases"])


def batches(root, options):
    """In turns, since a shared machine's speed drifts."""
    gains, costs = [], []
    for round in range(options.rounds):
        teams, right, _ = right_class(root / f"right{round}", options.teams)
        faulty, runaways = faulty_class(root / f"faulty{round}", options.teams, round)
        with ThreadPoolExecutor(cores()) as pool:
            plain = timed(lambda teams=teams: list(pool.map(baseline, teams)))
        gains.append(plain / right)
        costs.append(faulty / right)
        print(f"  baseline {plain:.1f} s, right {right:.1f} s, faulty {faulty:.1f} s ({runaways} runaways set aside)")
    print(f"Right teams: {statistics.median(gains):.2f}x the baseline's speed")
    print(f"Faulty teams: {statistics.median(costs):.2f}x the time of right ones")


def recheck(root, options):
    first, again = [], []
    for round in range(2 * options.rounds + 1):
        os.environ["XDG_CACHE_HOME"] = str(root / f"cache{round}")
        work = write(root / f"work{round}", reference("java"))
        first.append(run("check", work)[0])
        edit = dict(file="02/Solution.java", find="litAbove != nextValue", put="litAbove ^ nextValue")
        again.append(run("check", write(work, reference("java", edit)))[0])
    first, again = statistics.median(first), statistics.median(again)
    print(f"check again: {again:.2f} s, against {first:.2f} s at first: {again / first:.0%}")
    print(f"--help: {statistics.median(run('--help')[0] for _ in range(9)):.2f} s")


def upgrade(root, options):
    _, first, _ = right_class(root / "class", options.teams)
    command = [sys.executable, "-m", "grader", "grade", "--out", root / "class-out"]
    newer = reworded_grader(root / "newer")
    began = time.perf_counter()
    said = subprocess.run(command, cwd=newer, check=True, capture_output=True, text=True).stdout
    seconds = time.perf_counter() - began
    print(f"After an upgrade of wording and pages: {said.splitlines()[0]} {seconds:.1f} s, against {first:.1f} s")


def with_control(action):
    """Its result, and the mean CPU time of a fixed sum that is worked twice a second meanwhile."""
    samples = []
    with ThreadPoolExecutor(1) as pool:
        result = pool.submit(action)
        while wait([result], timeout=0.5).not_done:
            began = time.thread_time()
            sum(number * number % 7 for number in range(50_000))
            samples.append(time.thread_time() - began)
    return result.result(), statistics.mean(samples)


def scale(root, options):
    rows = []
    for name, count in (("before", 100), ("large", 1000), ("after", 100)):
        (_, seconds, peak), control = with_control(lambda name=name, count=count: right_class(root / name, count))
        rows.append((seconds, seconds / control))
        print(f"  {count} teams: {seconds:.0f} s, main process {peak:.0f} MB, control {1000 * control:.2f} ms")
    raw, steadied = (2 * large / (before + after) for before, large, after in zip(*rows, strict=True))
    print(f"1,000 teams against 100: {steadied:.1f}x with the control, and {raw:.1f}x by the clock")


def profile(root, options):
    """Where one team's time goes once the compiler is warm: the median of nine gradings."""
    judge, rubric, rows = GameExaminer.observe, load_rubric(), []

    def timed_judge(examiner, case, unmet_need):
        began, outcome = time.perf_counter(), judge(examiner, case, unmet_need)
        heavy = case.real_process or case.id in ("scale-2-10x10", "scale-3-15x15")
        rows[-1][case.id if heavy else "all other cases"] += time.perf_counter() - began
        return outcome

    GameExaminer.observe = timed_judge
    for _ in range(12):
        rows.append(Counter())
        own = time.process_time()
        total = timed(lambda: outcomes(reference("java"), rubric=rubric))
        rows[-1]["reading and compiling"] = total - rows[-1].total()
        rows[-1]["the grader's own CPU time, within all of those"] = time.process_time() - own
    for name in rows[0]:
        print(f"{name}: {statistics.median(row[name] for row in rows[3:]):.2f} s")


ROWS = {row.__name__: row for row in (batches, recheck, upgrade, scale, profile)}


def main():
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("rows", nargs="*", help=f"any of {', '.join(ROWS)}. Default: all")
    parser.add_argument("--teams", type=int, default=30)
    parser.add_argument("--rounds", type=int, default=5)
    options = parser.parse_args()
    print(f"{cores()} workers, load {os.getloadavg()[0]:.1f}")
    for name in options.rows or ROWS:
        with tempfile.TemporaryDirectory() as root:
            ROWS[name](Path(root), options)


if __name__ == "__main__":
    main()
