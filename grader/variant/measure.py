"""Runs the new references, to count their enqueues on each rung."""

import multiprocessing
from concurrent.futures import ProcessPoolExecutor
from pathlib import Path

from grader.batch.workers import choose_sandbox
from grader.errors import NoMark, UserError
from grader.judge.runner import Job, opened
from grader.lightsout.load_cases import RUBRIC
from grader.lightsout.observe.call_solve import solve
from grader.mark.catalogue import as_submission, read_files
from grader.model.rubric import LanguageName, Rubric, RubricFile
from grader.model.size import Size
from grader.resources import choose_cases, chosen_cases
from grader.sandbox.sandbox import Sandbox
from grader.words.wording import worded
from grader.yaml_file import YamlFile

Run = tuple[LanguageName, int, Size]
"""A reference, a part of it, and a board."""
_NO_BUDGET = 10_000_000


def measure(folder: Path, runs: list[Run], no_sandbox: bool) -> dict[Run, int]:
    """A process follows one assignment, so the new one is measured in a process of its own."""
    ours = chosen_cases()
    choose_cases(folder / "cases")
    try:
        with ProcessPoolExecutor(1, multiprocessing.get_context("spawn")) as pool:
            return pool.submit(_measure_here, folder, runs, no_sandbox).result()
    finally:
        choose_cases(ours)


def _measure_here(folder: Path, runs: list[Run], no_sandbox: bool) -> dict[Run, int]:
    rubric = Rubric(YamlFile(folder / "cases" / RUBRIC).parse(RubricFile), {}, {})
    measured = {}
    for run in runs:
        language, part, size = run
        reference = as_submission(read_files(folder / "reference" / language))
        sandbox = Sandbox(choose_sandbox([reference], "none" if no_sandbox else None))
        try:
            with opened(Job(reference, rubric, 0, sandbox)) as (work, _):
                subject = work.subjects[part]
                solved = solve(subject, size, subject.limits.large, _NO_BUDGET)
        except NoMark as error:
            raise UserError(worded(error.message)) from None
        if not solved.right:
            raise UserError(f"Part {part} of the new {language.title()} reference does not solve {size}.")
        measured[run] = solved.counts.enqueues
    return measured
