"""Runs the student's commands, and `grade --no-sandbox`, on whatever system this is: python tests/on_this_system.py

It needs only the grader and a JDK. The marks that it expects are those that Linux gives.
"""

import json
import shutil
import subprocess
import sys
import tempfile
import time
from pathlib import Path

REFERENCE = Path(__file__).resolve().parent.parent / "reference"
# For each language: where a runaway goes in equals and in main, and the runaways.
PLACES = {
    "java": {
        "equals": ("01/Solution.java", "if (!(other instanceof Solution)) {", "if (other == null) {{ {} }} "),
        "main": ("01/LightsOut.java", "StudentInfo.display();", "if (args.length == 1) {{ {} }} "),
    },
    "python": {
        "equals": (
            "01/solution.py",
            "if not isinstance(other, Solution):",
            "if other is None:\n            {}\n        ",
        ),
        "main": ("01/lights_out.py", "StudentInfo.display()", "if len(args) == 1:\n        {}\n    "),
    },
}
RUNAWAYS = {
    "hang": ("timeout", {"java": "while (Math.abs(1) > 0) { }", "python": "while True: pass"}),
    "flood": (
        "output-limit",
        {
            "java": 'while (Math.abs(1) > 0) System.out.println("x".repeat(999));',
            "python": "while True: print('x' * 999)",
        },
    ),
    "exit": ("crashed", {"java": "Runtime.getRuntime().halt(0);", "python": "__import__('os')._exit(0)"}),
}
COSTS = {"equals": ("equals-null", 0.75), "main": ("main-one-argument", 0.25)}


def grader(*arguments):
    began = time.monotonic()
    run = subprocess.run([sys.executable, "-m", "grader", *map(str, arguments)], capture_output=True, errors="replace")
    print(f"grader {arguments[0]}: exit {run.returncode} in {time.monotonic() - began:.0f} s", flush=True)
    assert run.returncode == 0, run.stdout + run.stderr
    return run.stdout


def try_the_students_commands(folder, language):
    grader("starter", folder / "new", "--language", language)
    work = shutil.copytree(REFERENCE / language, folder / "Zoé's work", copy_function=shutil.copyfile)
    grader("pack", "300000001", "300000002", "--from", work, "--out", folder)
    said = grader("check", folder / "a2_300000001_300000002.zip", "--html", folder / "report.html", "--lang", "en")
    assert "110 / 110" in said, said
    print(f"The {language} reference scores 110.")


def try_the_runaways(folder):
    expected = {}
    for language, places in PLACES.items():
        for kind, (verdict, statements) in RUNAWAYS.items():
            team = folder / "class" / f"{language}-{kind}"
            shutil.copytree(
                REFERENCE / language, team, ignore=shutil.ignore_patterns("02", "03"), copy_function=shutil.copyfile
            )
            for file, line, guard in places.values():
                text = (team / file).read_text(encoding="utf-8")
                (team / file).write_text(
                    text.replace(line, guard.format(statements[language]) + line), encoding="utf-8"
                )
            expected[team.name] = (
                70 - sum(cost for _, cost in COSTS.values()),
                {id: verdict for id, _ in COSTS.values()},
            )
    grader("grade", folder / "class", "--out", folder / "out", "--no-sandbox")
    teams = json.loads((folder / "out/results.json").read_text(encoding="utf-8"))["submissions"]
    found = {}
    for team in teams:
        lost = {
            case["id"]: case["verdict"] for case in team["cases"] if case["part"] == 1 and case["verdict"] != "passed"
        }
        found[team["id"]] = team["mark"], lost
        print(team["id"], *found[team["id"]])
    assert found == expected


if __name__ == "__main__":
    print(subprocess.run([sys.executable, "-m", "grader", "doctor"], capture_output=True, errors="replace").stdout)
    if sys.platform != "linux":  # there it also wants a sandbox
        grader("doctor")
    with tempfile.TemporaryDirectory() as name:
        for language in PLACES:
            try_the_students_commands(Path(name) / language, language)
        try_the_runaways(Path(name))
    print("All is as on Linux.")
