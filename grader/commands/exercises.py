"""Reads a folder of cases into an exercise. This is where Lights Out is joined to the engine."""

from dataclasses import replace
from pathlib import Path

from grader.batch.memory import Inputs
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

_GAME, _PLAIN = "lights-out", "plain"


def load_assignment(folder: Path | None = None) -> tuple[Assignment, Rule | None]:
    """With the game's rule, or None for a plain exercise. Cases with no assignment.yaml follow the built-in one."""
    folder = folder or CASES
    file = YamlFile(folder / FILE_NAME if is_the_assignment(folder / FILE_NAME) else CASES / FILE_NAME)
    written = file.as_typed(())
    kind = written.get("kind", _GAME) if isinstance(written, dict) else _GAME
    rule = None
    if kind == _GAME:
        assignment, rule = read_game(file)
    elif kind == _PLAIN:
        assignment = assignment_from(file, file.parse(WrittenAssignment))
    else:
        file.fail(("kind",), f"the kind is '{_GAME}' or '{_PLAIN}'")
    return replace(assignment, translation_folders=(*assignment.translation_folders, folder.resolve())), rule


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


def exercise_for(inputs: Inputs) -> Exercise:
    """The one that a run of `grade` was given."""
    return load_exercise(Path(inputs.cases) if inputs.cases else None, slow=inputs.slow)
