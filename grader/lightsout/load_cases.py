"""Reads a folder of cases, and finds every mistake in it before anything runs."""

import math
from pathlib import Path

from grader.errors import UserError
from grader.lightsout import oracle
from grader.lightsout.checks import CHECKS
from grader.model.assignment import ASSIGNMENT, FOLDER
from grader.model.assignment_file import FILE_NAME, is_the_assignment, read_assignment
from grader.model.rubric import Case, CaseFile, Rubric, RubricFile
from grader.model.steps import ScriptError, parse_script
from grader.resources import CASES, chosen_cases
from grader.text import did_you_mean
from grader.yaml_file import Where, YamlFile

RUBRIC = "rubric.yaml"
_INPUTS = ("script", "runs", "sizes", "enqueues")


def case_files(folder: Path) -> list[Path]:
    files = [path for path in folder.glob("[!.]*") if path.suffix in (".yaml", ".yml") and path.name != RUBRIC]
    return sorted(path for path in files if not is_the_assignment(path))


def files_to_ship(folder: Path) -> dict[str, Path]:
    """All that a copy of the grader needs from this folder, by the name to give it. Nothing else there is taken."""
    files = {
        path.with_suffix(".yml").name if path.name == FILE_NAME else path.name: path for path in case_files(folder)
    }
    files |= {path.name: path for path in folder.glob("*.po")}
    return files | {FILE_NAME: FOLDER / FILE_NAME, RUBRIC: folder / RUBRIC}


def _check_assignment(folder: Path) -> None:
    """Cases with no assignment.yaml of their own are for the built-in one."""
    path = folder / FILE_NAME if is_the_assignment(folder / FILE_NAME) else CASES / FILE_NAME
    if path.parent != FOLDER and read_assignment(YamlFile(path)) != ASSIGNMENT:
        raise UserError(f"{path} differs from {FOLDER / FILE_NAME}, and one run can follow only one of them.")


def load_rubric(folder: Path | None = None, *, slow: bool = False) -> Rubric:
    folder = folder or chosen_cases()
    _check_assignment(folder)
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
            _check_case(file, where, case, content.part, cases)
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


def _check_case(file: YamlFile, where: Where, case: Case, part: int, earlier: dict[str, Case]) -> None:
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
    for size in (*case.sizes, *case.python_sizes):
        if not ASSIGNMENT.rule.is_original and not 0 < oracle.count(size) <= oracle.MOST_SOLUTIONS:
            found = f"{size} has {oracle.count(size):,} solutions"
            file.fail((*where, "sizes"), f"{found}, and a case needs from 1 to {oracle.MOST_SOLUTIONS:,}")
    if case.solutions and (not case.sizes or sorted(case.boards) != sorted(oracle.solutions(case.sizes[0]))):
        problem = "these are not exactly the solutions of the first of 'sizes', each in quotes"
        advice = "" if ASSIGNMENT.rule.is_original else ". To change the rule, use `grader variant`"
        file.fail((*where, "solutions"), problem + advice)
    if case.check == "prints-boards" and case.runs != [f"{size.width} {size.height}" for size in case.sizes]:
        file.fail((*where, "runs"), 'give one run for each of the sizes, in quotes, such as "3 2" for 3x2')
    if case.script:
        try:
            parse_script(case.script, case.topic, part)
        except ScriptError as error:
            file.fail((*where, "script", error.index), str(error))
