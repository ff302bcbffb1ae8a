"""Reads a folder of cases, into Lights Out or into a plain exercise, as its assignment.yaml says."""

from dataclasses import replace
from pathlib import Path

from grader.errors import UserError
from grader.judge.exercise import Exercise
from grader.judge.load_cases import rubric_with_no_cases, with_cases
from grader.lightsout.assignment_file import read_game
from grader.lightsout.game import Game
from grader.lightsout.rule import Rule
from grader.model.assignment import Assignment
from grader.model.assignment_file import FILE_NAME, WrittenAssignment, assignment_from, is_the_assignment
from grader.resources import CASES
from grader.yaml_file import YamlFile

# What assignment.yaml may give as its `kind`.
_GAME = "lights-out"
_PLAIN = "plain"


def load_assignment(folder: Path | None = None) -> tuple[Assignment, Rule | None]:
    """The assignment, and the game's rule. A plain exercise has no rule."""
    folder = folder or CASES
    file = _assignment_file(folder)
    kind = _kind_of(file)
    rule = None
    if kind == _GAME:
        assignment, rule = read_game(file)
    elif kind == _PLAIN:
        assignment = assignment_from(file, file.parse(WrittenAssignment))
    else:
        file.fail(("kind",), f"the kind is '{_GAME}' or '{_PLAIN}'")
    translation_folders = (*assignment.translation_folders, folder.resolve())
    return replace(assignment, translation_folders=translation_folders), rule


def _assignment_file(folder: Path) -> YamlFile:
    """Cases with no assignment.yaml of their own follow the built-in one."""
    if is_the_assignment(folder / FILE_NAME):
        return YamlFile(folder / FILE_NAME)
    return YamlFile(CASES / FILE_NAME)


def _kind_of(file: YamlFile) -> object:
    written = file.as_typed(())
    if isinstance(written, dict):
        return written.get("kind", _GAME)
    return _GAME


def load_exercise(folder: Path | None = None, *, slow: bool = False) -> Exercise:
    folder = folder or CASES
    assignment, rule = load_assignment(folder)
    rubric = rubric_with_no_cases(folder, assignment)
    exercise = Exercise(rubric) if rule is None else Game(rubric, rule)
    return with_cases(exercise, slow=slow)


def load_game(folder: Path | None = None, *, slow: bool = False) -> Game:
    """For the commands that make sense only for Lights Out."""
    exercise = load_exercise(folder, slow=slow)
    if not isinstance(exercise, Game):
        raise UserError(f"{folder} holds a plain exercise, and this command is only for Lights Out.")
    return exercise
