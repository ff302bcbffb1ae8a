"""The engine grades an exercise that has no Python of its own, and knows nothing of the game."""

import re

import pytest
from helpers import ASSIGNMENT, ROOT, grader, results, visible, write

from grader.commands.exercises import load_exercise
from grader.mark.catalogue import read_files
from grader.mark.catalogue_edits import Edit, edited

STACK = ROOT / "tests/stack"
CASES = STACK / "cases"


@pytest.mark.quick
def test_only_the_game_and_the_commands_name_the_games_classes_and_methods():
    """That only the commands import the game is a contract in pyproject.toml."""
    names = set(ASSIGNMENT.names) - {"equals", "toString", "main"}  # the languages have these themselves
    pattern = re.compile(rf"\b({'|'.join(names)})\b")
    paths = [path for path in (ROOT / "grader").rglob("*") if path.is_file() and path.suffix != ".pyc"]
    paths = [path for path in paths if path.relative_to(ROOT).parts[1] not in ("lightsout", "commands")]
    assert len(paths) > 100
    for path in (*paths, *(ROOT / "report_templates").iterdir()):
        text = path.read_text()
        if path.suffix == ".java" or path.name == "releases.py":
            text = text.replace("isEmpty", "")  # Java's own strings and lists have one
        assert not pattern.findall(text), path


def test_the_stacks_references_and_faults_get_the_marks_that_its_catalogue_states():
    run = grader("verify", "--cases", CASES)
    assert run.returncode == 0 and "7 faults and 2 right answers: 0 problems" in run.stdout, run.stdout


def test_a_class_of_stacks_is_graded_in_both_languages(tmp_path):
    assignment = load_exercise(CASES).assignment
    java, python = (read_files(STACK / "reference" / language, assignment) for language in ("java", "python"))
    faulty = edited(java, Edit(file="Stack.java", find="values[--size]", put="values[size - 1]"), assignment)
    for name, files in {"in-java": java, "in-python": python, "faulty": faulty}.items():
        write(tmp_path / "class" / name, files)
    assert grader("grade", "class", "--out", "out", "--cases", CASES, cwd=tmp_path).returncode == 0
    teams = results(tmp_path / "out")
    assert {name: team["mark"] for name, team in teams.items()} == {"in-java": 20, "in-python": 20, "faulty": 15}
    assert [finding["method"] for finding in teams["faulty"]["findings"]] == ["pop"]
    page = visible((tmp_path / "out/reports/faulty.html").read_text())
    assert "pop gives a wrong answer" in page and "System.out.println(s.pop()); // expected 1, got 2" in page


@pytest.mark.parametrize("language", ["java", "python"])
def test_the_stacks_starter_compiles_and_has_the_right_signatures(tmp_path, language):
    assert grader("starter", tmp_path / "work", "--language", language, "--cases", CASES).returncode == 0
    [path] = (tmp_path / "work/01").iterdir()
    text = path.read_text().replace('throw new UnsupportedOperationException("not written yet");', "return 0;")
    text = re.sub(r"(boolean .*\s+return) 0", r"\1 false", re.sub(r"(String .*\s+return) 0", r'\1 ""', text))
    path.write_text(text.replace("raise NotImplementedError", "print(end='')"))
    run = grader("check", tmp_path / "work", "--cases", CASES, "--only", "compile", "--only", "signature")
    assert run.returncode == 0 and "3 / 3" in run.stdout, run.stdout + run.stderr
