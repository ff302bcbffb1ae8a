"""grader verify: grades every entry of the catalogue, and says where the cases are wrong."""

import math
from itertools import chain
from pathlib import Path

from grader.authoring.prove import Proof
from grader.authoring.solution_files import read_solution
from grader.batch.workers import choose_sandbox, cores, grade_all
from grader.commands.exercises import load_exercise
from grader.errors import UserError
from grader.intake.layout import Submission
from grader.judge.exercise import Exercise
from grader.judge.runner import Job
from grader.languages import LANGUAGES
from grader.lightsout.game import Game
from grader.lightsout.keys import is_added
from grader.mark.catalogue import CatalogueEntry, as_submission, costs_of, pin_costs, read_catalogue, reference_for
from grader.mark.findings import MarkedCase, findings_in
from grader.mark.marks import mark_cases
from grader.model.record import Flag, Record
from grader.model.rubric import Case, Rubric
from grader.sandbox.sandbox import Sandbox
from grader.text import counted, number, printable

_MOST_STRAIN = 0.2
"""The share of a time limit that an unedited entry may use without a warning."""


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
    exercise = load_exercise(cases)
    if not isinstance(exercise, Game) and not (reference / "catalogue").is_dir():
        if only or pin:
            raise UserError(f"--only and --pin are for a catalogue, and {reference} has none.")
        return _prove_by_mutants(exercise, reference, no_sandbox, jobs or cores())
    costs_apply = not seed and _are_its_own_cases(cases, reference)
    if pin and not costs_apply:
        raise UserError(
            "--pin records the costs of the cases beside the reference, so it takes no other, and no --seed."
        )
    entries = _chosen_entries(reference, exercise, only)
    verification = _Verification(exercise, compare_costs=costs_apply and not pin)
    to_grade = _jobs_for(entries, exercise, seed, no_sandbox)
    for index, result in grade_all(to_grade, jobs or cores()):
        entry, _ = entries[index]
        verification.add(entry, result)
    if pin:
        pin_costs(reference, verification.costs, exercise.assignment)

    problems = _wrong_totals(exercise.rubric) + verification.problems
    if not only:
        problems += verification.cases_never_failed()
    for problem in problems:
        print(problem)
    right = len([entry for entry, _ in entries if entry.is_right])
    counts = f"{counted(len(entries) - right, 'fault')} and {counted(right, 'right answer')}"
    print(f"{counts}: {counted(len(problems), 'problem')}.")
    return int(bool(problems))


def _prove_by_mutants(exercise: Exercise, reference: Path, no_sandbox: bool, workers: int) -> int:
    solution = read_solution(reference)
    kind = choose_sandbox([as_submission(solution, exercise.assignment)], "none" if no_sandbox else None)
    proof = Proof(exercise, solution, Sandbox(kind), workers)
    wrong_totals = _wrong_totals(exercise.rubric)
    for line in chain(wrong_totals, proof.lines()):
        print(printable(line), flush=True)
    problems = len(wrong_totals) + proof.problems
    print(f"{counted(problems, 'problem')}.")
    return int(bool(problems))


def _are_its_own_cases(cases: Path | None, reference: Path) -> bool:
    """A catalogue's costs hold only for the cases that it was written for."""
    if cases is None:
        return True
    return cases.resolve() == reference.resolve().with_name("cases")


def _chosen_entries(
    reference: Path, exercise: Exercise, only: tuple[str, ...]
) -> list[tuple[CatalogueEntry, Submission]]:
    chosen = []
    for entry, work in read_catalogue(reference, exercise.assignment):
        is_named = any(name in entry.name for name in only)
        if is_named or not only:
            chosen.append((entry, work))
    if not chosen:
        raise UserError(f"No entry's name holds {' or '.join(only)}.")
    return chosen


def _jobs_for(
    entries: list[tuple[CatalogueEntry, Submission]], exercise: Exercise, seed: int, no_sandbox: bool
) -> list[Job]:
    works = [work for _, work in entries]
    sandbox = Sandbox(choose_sandbox(works, "none" if no_sandbox else None))
    jobs = []
    for entry, work in entries:
        rubric = _cases_for(entry, work, exercise)
        jobs.append(Job(work, exercise.with_rubric(rubric), seed, sandbox))
    return jobs


class _Verification:
    """Compares each entry's result with what the catalogue says of it, and prints a line for the entry."""

    def __init__(self, exercise: Exercise, *, compare_costs: bool) -> None:
        self._exercise = exercise
        self._compare_costs = compare_costs
        self._ever_failed: set[str] = set()
        self.problems: list[str] = []
        self.costs: dict[str, dict[str, float]] = {}
        """What each finding cost, by the name of the entry. Entries with a problem are left out."""

    def add(self, entry: CatalogueEntry, result: Record | Flag) -> None:
        if isinstance(result, Flag):
            if result.kind == "no-jdk":
                raise UserError(result.text)
            self.problems.append(f"{entry.name}: {result}")
            return
        assignment = self._exercise.assignment
        every_case = mark_cases(result, None, self._exercise.rubric)
        cases = [marked for marked in every_case if marked.case.id in result.outcomes]
        findings = findings_in(cases, result.places, assignment)
        complaints = entry.complaints(
            assignment, cases, findings, priced=self._compare_costs, uncapped=_added_methods(self._exercise)
        )
        complaints += wrongly_held(entry, result)
        if not complaints:
            self.costs[entry.name] = costs_of(findings)
        for complaint in complaints:
            self.problems.append(f"{entry.name}: {complaint}")
        for marked in cases:
            if marked.outcome.verdict not in ("passed", "skipped"):
                self._ever_failed.add(marked.case.id)
        self._print_line(entry, cases, complaints)
        if not entry.edits and result.strain > _MOST_STRAIN:
            print(f"Warning: {entry.name} needs {result.strain:.0%} of a time limit. Raise the limits in rubric.yaml.")

    def cases_never_failed(self) -> list[str]:
        ids = [id for id in self._exercise.rubric.cases if id not in self._ever_failed]
        return [f"No entry ever fails {id}. Add one that does." for id in ids]

    def _print_line(self, entry: CatalogueEntry, cases: list[MarkedCase], complaints: list[str]) -> None:
        status = "FAIL" if complaints else "ok"
        mark = number(sum(marked.mark for marked in cases))
        line = f"{status:4} {mark:>6}  {entry.name}"
        if len(cases) < len(self._exercise.rubric.cases):
            line += " (without the added methods that it lacks)"
        print(line, flush=True)


def _wrong_totals(rubric: Rubric) -> list[str]:
    problems = []
    for part, asked in rubric.assignment.parts.items():
        marks = sum(rubric.worth[case.id] for case, its_part in rubric.every_case if its_part == part)
        if not math.isclose(marks, asked.total):
            what = f"Part {part}" if rubric.assignment.has_parts else "The rubric"
            problems.append(f"{what} is worth {number(marks)}, not the {number(asked.total)} of assignment.yaml.")
    return problems


def _added_methods(exercise: Exercise) -> list[str]:
    """The keys of the methods that a course has added to Lights Out. The catalogue was written without them."""
    if not isinstance(exercise, Game):
        return []
    return [key for key in exercise.assignment.methods if is_added(key)]


def _cases_for(entry: CatalogueEntry, work: Submission, exercise: Exercise) -> Rubric:
    """Only the two references need have a method that was added. Other entries are spared the cases that call it."""
    rubric = exercise.rubric
    added = _added_methods(exercise)
    is_a_reference = entry.is_right and not entry.edits
    if not added or is_a_reference:
        return rubric
    lacking = set(added) - entry.findings.keys()
    for folder in work.folders:
        survey = LANGUAGES[work.language].survey(folder.files, exercise.assignment)
        lacking.difference_update(survey.written)
    parts_lacking = {number for number, part in exercise.assignment.parts.items() if part.adds in lacking}
    spared = []
    for id, case in rubric.cases.items():
        called = _methods_called(case, exercise)
        if called & lacking or rubric.part_of[id] in parts_lacking:
            spared.append(id)
    return rubric.without(spared)


def _methods_called(case: Case, exercise: Exercise) -> set[str | None]:
    if not case.script:
        return set()
    trials = exercise.trials_of(case, exercise.rubric.part_of[case.id])
    return {step.call.method for trial in trials for step in trial}


def wrongly_held(entry: CatalogueEntry, record: Record) -> list[str]:
    has_no_search = any(outcome.is_faked for outcome in record.outcomes.values())
    is_faked = has_no_search or bool(record.reaches_for_the_grader)
    return [
        *_wrong_hold("the original puzzle", should_be_held=entry.held, is_held=bool(record.of_the_original)),
        *_wrong_hold("faked work", should_be_held=entry.faked, is_held=is_faked),
    ]


def _wrong_hold(why: str, *, should_be_held: bool, is_held: bool) -> list[str]:
    if is_held == should_be_held:
        return []
    if is_held:
        return [f"unfair: it was held as {why}"]
    return [f"missed: it was not held as {why}"]
