"""Reads a folder of cases, and finds every mistake in it before anything runs."""

import math
from dataclasses import replace
from pathlib import Path
from typing import TypeVar

from grader.errors import UserError
from grader.judge.exercise import Exercise
from grader.model.assignment import Assignment
from grader.model.assignment_file import FILE_NAME, is_the_assignment
from grader.model.rubric import Case, CaseFile, Rubric, RubricFile
from grader.model.script import ScriptError
from grader.text import did_you_mean
from grader.yaml_file import Where, YamlFile

RUBRIC = "rubric.yaml"
AnyExercise = TypeVar("AnyExercise", bound=Exercise)


def case_files(folder: Path) -> list[Path]:
    files = [path for path in folder.glob("[!.]*") if path.suffix in (".yaml", ".yml") and path.name != RUBRIC]
    return sorted(path for path in files if not is_the_assignment(path))


def files_to_ship(rubric: Rubric) -> dict[str, Path]:
    """All that a copy of the grader needs from the folder of cases, by the name to give it. Nothing else is taken."""
    folder, files = rubric.folder, {}
    for path in (*case_files(folder), *folder.glob("*.po")):
        name = path.with_suffix(".yml").name if path.name == FILE_NAME else path.name
        files[name] = path
    return files | {FILE_NAME: rubric.assignment.file, RUBRIC: folder / RUBRIC}


def read_case_file(file: YamlFile, case_type: type[Case]) -> CaseFile[Case]:
    return file.parse(CaseFile[case_type])  # type: ignore[valid-type]


def rubric_with_no_cases(folder: Path, assignment: Assignment) -> Rubric:
    """The weights and limits alone."""
    file = YamlFile(folder / RUBRIC)
    settings = file.parse(RubricFile)
    for part, weights in settings.parts.items():
        _check_part(file, ("parts", str(part)), part, assignment)
        for topic in weights.topics:
            _check_topic(file, ("parts", str(part), "topics", topic), topic, assignment)
    return Rubric(folder, assignment, settings, {}, {})


def with_cases(exercise: AnyExercise, *, slow: bool) -> AnyExercise:
    """Takes an exercise whose rubric has no cases yet. The long runs are left out unless `slow` asks for them."""
    folder = exercise.rubric.folder
    files = [(file, read_case_file(file, exercise.case_type)) for file in map(YamlFile, case_files(folder))]
    if not files:
        raise UserError(f"{folder} holds no cases beside {RUBRIC}.")
    assignment = exercise.assignment
    cases: dict[str, Case] = {}
    part_of = {}
    for file, content in sorted(files, key=lambda pair: pair[1].part):
        _check_part(file, ("part",), content.part, assignment)
        for index, written in enumerate(content.cases):
            where = ("cases", index)
            if written.id in cases:
                file.fail((*where, "id"), f"the id '{written.id}' is used twice")
            if written.about is not None:
                file.fail((*where, "about"), "unknown key 'about'. It belongs to a topic, in assignment.yaml")
            _check_topic(file, (*where, "topic"), written.topic, assignment)
            case = written.model_copy(update={"about": assignment.topics[written.topic]})
            _check_case(file, where, case, content.part, exercise)
            cases[case.id], part_of[case.id] = case, content.part
    for file, content in files:
        for index, case in enumerate(content.cases):
            _check_needs(file, ("cases", index, "needs"), case, cases)
    rubric = replace(exercise.rubric, cases=cases, part_of=part_of)
    rubric_file = YamlFile(folder / RUBRIC)
    _check_weights(rubric_file, rubric)
    _check_remarks(rubric_file, rubric)
    if not slow:
        rubric = replace(rubric, cases={id: case for id, case in cases.items() if case.limit != "slow"})
    return replace(exercise, rubric=rubric)


def _name_of(part: int, assignment: Assignment) -> str:
    if assignment.has_parts:
        return f"part {part}"
    return "the exercise"


def _check_part(file: YamlFile, where: Where, part: int, assignment: Assignment) -> None:
    if part not in assignment.parts:
        file.fail(where, f"assignment.yaml has no part {part}")


def _check_topic(file: YamlFile, where: Where, topic: str, assignment: Assignment) -> None:
    if topic not in assignment.topics:
        file.fail(where, f"there is no topic '{topic}' in assignment.yaml{did_you_mean(topic, assignment.topics)}")


def _check_case(file: YamlFile, where: Where, case: Case, part: int, exercise: Exercise) -> None:
    checks = exercise.checks
    if case.check not in checks:
        file.fail((*where, "check"), f"there is no check '{case.check}'{did_you_mean(case.check, checks)}")
    for key in sorted({key for check in checks.values() for key in check.inputs}, reverse=True):
        is_wanted = key in checks[case.check].inputs
        if is_wanted != bool(getattr(case, key)):
            file.fail((*where, key), f"the check '{case.check}' {'needs' if is_wanted else 'takes no'} '{key}'")
    if case.limit == "slow" and case.share:
        file.fail((*where, "share"), "a slow case runs only on request, so its share must be 0")
    exercise.check_case(file, where, case)
    if case.script:
        try:
            exercise.trials_of(case, part)
        except ScriptError as error:
            file.fail((*where, "script", error.index), str(error))
    weights = exercise.rubric.settings.parts.get(part)
    if case.share and (weights is None or case.topic not in weights.topics):
        file.fail((*where, "topic"), f"{RUBRIC} gives {_name_of(part, exercise.assignment)} no '{case.topic}' marks")


def _check_needs(file: YamlFile, where: Where, case: Case, cases: dict[str, Case]) -> None:
    for need in case.needs:
        if need not in cases or cases[need].limit == "slow":
            file.fail(where, f"'{need}' is not a case that runs by default{did_you_mean(need, cases)}")
    needed, waiting = set(), list(case.needs)
    while waiting:
        need = waiting.pop()
        if need not in needed and need in cases:
            needed.add(need)
            waiting += cases[need].needs
    if case.id in needed:
        file.fail(where, f"'{case.id}' needs itself, directly or through other cases")


def _check_remarks(file: YamlFile, rubric: Rubric) -> None:
    worth = {case.id: case.share for case, _ in rubric.by_hand}
    for topic, remarks in rubric.settings.remarks.items():
        if topic not in worth:
            file.fail(("remarks", topic), f"'{topic}' is not a topic under 'by_hand'{did_you_mean(topic, worth)}")
        for remark, cost in remarks.items():
            if cost > worth[topic]:
                file.fail(("remarks", topic, remark), f"this costs {cost:g}, and {topic} is out of {worth[topic]:g}")


def _check_weights(file: YamlFile, rubric: Rubric) -> None:
    have_a_share = {(rubric.part_of[case.id], case.topic) for case in rubric.cases.values() if case.share}
    ids = [case.id for case, _ in rubric.every_case]
    for part, weights in rubric.settings.parts.items():
        where = ("parts", str(part))
        for name in weights.by_hand:
            if name in rubric.assignment.topics or ids.count(name) > 1:
                file.fail((*where, "by_hand", name), f"'{name}' is already a topic or a case")
        total = sum(weights.topics.values()) + sum(weights.by_hand.values())
        if not math.isclose(total, weights.total):
            name = _name_of(part, rubric.assignment)
            file.fail(where, f"{name}'s topics add up to {total:g}, not {weights.total:g}")
        for topic, marks in weights.topics.items():
            if marks and (part, topic) not in have_a_share:
                file.fail((*where, "topics", topic), f"no case has a share of '{topic}'")
    for language in ("java", "python"):
        if language not in rubric.settings.limits:
            file.fail(("limits",), f"'{language}' is missing")
