"""Reads a folder of cases, and finds every mistake in it before anything runs."""

import math
import re
from pathlib import Path

from grader.errors import UserError
from grader.lightsout import oracle
from grader.lightsout.checks import CHECKS
from grader.model.assignment import ASSIGNMENT, FILE_NAME, Assignment
from grader.model.rubric import Case, CaseFile, Rubric, RubricFile
from grader.model.steps import ScriptError, parse_script
from grader.resources import CASES
from grader.text import did_you_mean
from grader.text_file import read_text
from grader.yaml_file import Where, YamlFile

RUBRIC = "rubric.yaml"
_INPUTS = ("script", "runs", "sizes", "enqueues")


def case_files(folder: Path) -> list[Path]:
    files = [path for path in folder.glob("[!.]*") if path.suffix in (".yaml", ".yml") and path.name != RUBRIC]
    return sorted(path for path in files if not _is_the_assignment(path))


def _is_the_assignment(path: Path) -> bool:
    """A folder from before there was such a file may have cases under that name."""
    return path.name == FILE_NAME and not re.search(r"(?m)^cases:", read_text(path))


def _check_assignment(path: Path) -> None:
    if path.is_file() and _is_the_assignment(path) and YamlFile(path).parse(Assignment) != ASSIGNMENT:
        raise UserError(f"{path} differs from the built-in one, which is the one that is used. Undo the change.")


def load_rubric(folder: Path | None = None, *, slow: bool = False) -> Rubric:
    folder = folder or CASES
    if folder != CASES:
        _check_assignment(folder / FILE_NAME)
    source = YamlFile(folder / RUBRIC)
    settings = source.parse(RubricFile)
    files = [(file, file.parse(CaseFile)) for file in map(YamlFile, case_files(folder))]
    if not files:
        raise UserError(f"{folder} holds no cases beside {RUBRIC}.")
    cases: dict[str, Case] = {}
    part_of = {}
    for file, content in sorted(files, key=lambda pair: pair[1].part):
        weights = settings.parts.get(content.part)
        for index, case in enumerate(content.cases):
            where = ("cases", index)
            _check_case(file, where, case, cases)
            if case.share and (weights is None or case.topic not in weights.topics):
                file.fail((*where, "topic"), f"{RUBRIC} gives part {content.part} no '{case.topic}' marks")
            cases[case.id], part_of[case.id] = case, content.part
    for file, content in files:
        for index, case in enumerate(content.cases):
            _check_needs(file, ("cases", index, "needs"), case, cases)
    _check_settings(source, Rubric(settings, cases, part_of))
    return Rubric(settings, {id: c for id, c in cases.items() if slow or c.limit != "slow"}, part_of)


def _check_settings(file: YamlFile, rubric: Rubric) -> None:
    shared = {(rubric.part_of[case.id], case.topic) for case in rubric.cases.values() if case.share}
    for part, weights in rubric.settings.parts.items():
        total = sum(weights.topics.values()) + sum(weights.by_hand.values())
        for name in weights.by_hand:
            if name in ASSIGNMENT.topics or [case.id for case, _ in rubric.every_case].count(name) > 1:
                file.fail(("parts", str(part), "by_hand", name), f"'{name}' is already a topic or a case")
        if not math.isclose(total, weights.total):
            file.fail(("parts", str(part)), f"part {part}'s topics add up to {total:g}, not {weights.total:g}")
        for topic, marks in weights.topics.items():
            if marks and (part, topic) not in shared:
                file.fail(("parts", str(part), "topics", topic), f"no case has a share of '{topic}'")
    for language in ("java", "python"):
        if language not in rubric.settings.limits:
            file.fail(("limits",), f"'{language}' is missing")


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


def _check_case(file: YamlFile, where: Where, case: Case, earlier: dict[str, Case]) -> None:
    if case.id in earlier:
        file.fail((*where, "id"), f"the id '{case.id}' is used twice")
    if case.check not in CHECKS:
        file.fail((*where, "check"), f"there is no check '{case.check}'{did_you_mean(case.check, CHECKS)}")
    for key in _INPUTS:
        wanted = key in CHECKS[case.check].inputs
        if wanted != bool(getattr(case, key)):
            file.fail((*where, key), f"the check '{case.check}' {'needs' if wanted else 'takes no'} '{key}'")
    if case.limit == "slow" and case.share:
        file.fail((*where, "share"), "a slow case runs only on request, so its share must be 0")
    if case.solutions and (not case.sizes or sorted(case.boards) != sorted(oracle.solutions(case.sizes[0]))):
        file.fail((*where, "solutions"), "these are not exactly the solutions of the first of 'sizes', each in quotes")
    if case.check == "prints-boards" and case.runs != [f"{size.width} {size.height}" for size in case.sizes]:
        file.fail((*where, "runs"), 'give one run for each of the sizes, in quotes, such as "3 2" for 3x2')
    if case.script:
        try:
            parse_script(case.script, case.topic)
        except ScriptError as error:
            file.fail((*where, "script", error.index), str(error))
