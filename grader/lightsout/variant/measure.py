"""Runs the new references on the large boards and counts their enqueues, from which the budgets are set."""

from pathlib import Path
from typing import NamedTuple

from grader.batch.workers import choose_sandbox
from grader.errors import NoMark, UserError
from grader.judge.load_cases import rubric_with_no_cases
from grader.judge.runner import Job, opened
from grader.lightsout.assignment_file import read_game
from grader.lightsout.game import Game
from grader.lightsout.observe.call_solve import solve
from grader.lightsout.size import Size
from grader.mark.catalogue import as_submission, read_files
from grader.model.assignment_file import FILE_NAME
from grader.model.rubric import LanguageName
from grader.sandbox.sandbox import Sandbox
from grader.words.wording import worded
from grader.yaml_file import YamlFile

_NO_BUDGET = 10_000_000


class Measurement(NamedTuple):
    """One run to make: a part of one language's reference, on a board."""

    language: LanguageName
    part: int
    size: Size


def measure(folder: Path, runs: list[Measurement], no_sandbox: bool) -> dict[Measurement, int]:
    """`folder` holds the new term's assignment.yaml, rubric and references."""
    assignment, rule = read_game(YamlFile(folder / "cases" / FILE_NAME))
    game = Game(rubric_with_no_cases(folder / "cases", assignment), rule)
    measured = {}
    for run in runs:
        language, part, size = run
        reference = as_submission(read_files(folder / "reference" / language, assignment), assignment)
        sandbox = Sandbox(choose_sandbox([reference], "none" if no_sandbox else None))
        try:
            with opened(Job(reference, game, 0, sandbox)) as (work, _):
                subject = game.examiner(work).work.subjects[part]
                solved = solve(subject, size, subject.limits.large, _NO_BUDGET)
        except NoMark as error:
            raise UserError(worded(error.message)) from None
        if not solved.right:
            raise UserError(f"Part {part} of the new {language.title()} reference does not solve {size}.")
        measured[run] = solved.counts.enqueues
    return measured
