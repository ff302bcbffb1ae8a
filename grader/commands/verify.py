"""grader verify: grades every entry of the catalogue, and says where the cases are wrong."""

import math
from pathlib import Path

from grader.batch.workers import choose_sandbox, cores, grade_all
from grader.commands.exercises import load_exercise
from grader.errors import UserError
from grader.intake.layout import Submission
from grader.judge.exercise import Exercise
from grader.judge.runner import Job
from grader.languages import LANGUAGES
from grader.lightsout.game import Game
from grader.lightsout.keys import is_added
from grader.mark.catalogue import CatalogueEntry, costs_of, pin_costs, read_catalogue, reference_for
from grader.mark.findings import findings_in
from grader.mark.marks import mark_cases
from grader.model.record import Flag, Record
from grader.model.rubric import Rubric
from grader.resources import CASES
from grader.sandbox.sandbox import Sandbox
from grader.text import counted, number

_MOST_STRAIN = 0.2


def run(
    reference: Path | None,
    only: tuple[str, ...],
    no_sandbox: bool,
    cases: Path | None,
    seed: int,
    jobs: int | None,
    pin: bool,
) -> int:
    reference = reference or reference_for(cases)
    # A catalogue's costs are those of its own cases, on the default seed.
    own_cases = cases is None or cases.resolve() == reference.resolve().with_name("cases") != CASES
    if pin and (seed or not own_cases):
        raise UserError(
            "--pin records the costs of the cases beside the reference, so it takes no other, and no --seed."
        )
    exercise = load_exercise(cases)
    rubric, assignment = exercise.rubric, exercise.assignment
    entries = [
        pair for pair in read_catalogue(reference, assignment) if not only or any(name in pair[0].name for name in only)
    ]
    if not entries:
        raise UserError(f"No entry's name holds {' or '.join(only)}.")
    problems = _wrong_totals(rubric)
    sandbox = Sandbox(choose_sandbox([work for _, work in entries], "none" if no_sandbox else None))
    to_grade = [
        Job(work, exercise.with_rubric(_cases_for(entry, work, exercise)), seed, sandbox) for entry, work in entries
    ]
    ever_failed, costs = set(), {}
    for index, result in grade_all(to_grade, jobs or cores()):
        entry = entries[index][0]
        if isinstance(result, Flag):
            if result.kind == "no-jdk":
                raise UserError(result.text)
            problems.append(f"{entry.name}: {result}")
            continue
        marked = [each for each in mark_cases(result, None, rubric) if each.case.id in result.outcomes]
        findings = findings_in(marked, result.places, assignment)
        complaints = entry.complaints(
            assignment, marked, findings, priced=own_cases and not seed and not pin, uncapped=_added_methods(exercise)
        )
        complaints += _wrongly_held(entry, result)
        if not complaints:
            costs[entry.name] = costs_of(findings)
        problems += [f"{entry.name}: {complaint}" for complaint in complaints]
        ever_failed |= {each.case.id for each in marked if each.outcome.verdict not in ("passed", "skipped")}
        mark = number(sum(each.mark for each in marked))
        note = " (without the added methods that it lacks)" if len(marked) < len(rubric.cases) else ""
        print(f"{'FAIL' if complaints else 'ok':4} {mark:>6}  {entry.name}{note}", flush=True)
        if not entry.edits and result.strain > _MOST_STRAIN:
            print(f"Warning: {entry.name} needs {result.strain:.0%} of a time limit. Raise the limits in rubric.yaml.")
    if pin:
        pin_costs(reference, costs, assignment)
    if not only:
        problems += [f"No entry ever fails {id}. Add one that does." for id in rubric.cases if id not in ever_failed]
    right = sum(entry.is_right for entry, _ in entries)
    counts = f"{counted(len(entries) - right, 'fault')} and {counted(right, 'right answer')}"
    print(*problems, f"{counts}: {counted(len(problems), 'problem')}.", sep="\n")
    return int(bool(problems))


def _wrong_totals(rubric: Rubric) -> list[str]:
    problems = []
    for part, asked in rubric.assignment.parts.items():
        marks = sum(rubric.worth[case.id] for case, its_part in rubric.every_case if its_part == part)
        if not math.isclose(marks, asked.total):
            problems.append(f"Part {part} is worth {number(marks)}, not the {number(asked.total)} of assignment.yaml.")
    return problems


def _added_methods(exercise: Exercise) -> list[str]:
    """Those that a course has added to Lights Out, which the entries of the catalogue were not written with."""
    if not isinstance(exercise, Game):
        return []
    return [key for key in exercise.assignment.methods if is_added(key)]


def _cases_for(entry: CatalogueEntry, work: Submission, exercise: Exercise) -> Rubric:
    """Only the two references need have a method that was added. Other entries are spared the cases that call it."""
    rubric, added = exercise.rubric, _added_methods(exercise)
    if not added or (entry.is_right and not entry.edits):
        return rubric
    surveys = [LANGUAGES[work.language].survey(folder.files, exercise.assignment) for folder in work.folders]
    lacking = {key for key in added if not any(key in survey.written for survey in surveys)} - entry.findings.keys()
    parts_lacking = {number for number, part in exercise.assignment.parts.items() if part.adds in lacking}
    spared = []
    for id, case in rubric.cases.items():
        steps = exercise.steps_of(case, rubric.part_of[id]) if case.script else ()
        called = {step.call.method for step in steps}
        if called & lacking or rubric.part_of[id] in parts_lacking:
            spared.append(id)
    return rubric.without(spared)


def _wrongly_held(entry: CatalogueEntry, record: Record) -> list[str]:
    no_search = any(outcome.is_faked for outcome in record.outcomes.values())
    holds = [
        ("the original puzzle", entry.held, bool(record.of_the_original)),
        ("faked work", entry.faked, no_search or bool(record.reaches_for_the_grader)),
    ]
    complaints = []
    for why, should_be_held, is_held in holds:
        if should_be_held != is_held:
            complaints.append(f"unfair: it was held as {why}" if is_held else f"missed: it was not held as {why}")
    return complaints
