"""Proves a plain exercise that has no catalogue: on its solution, its starter, and mutants of the solution."""

from collections.abc import Iterator
from random import Random

from grader.authoring.mutants import Mutant, mutants_of
from grader.batch.workers import grade_all
from grader.errors import UserError
from grader.judge.exercise import Exercise
from grader.judge.runner import Job
from grader.languages import LANGUAGES
from grader.languages.outline import Outline
from grader.languages.source_facts import Files
from grader.languages.starter import starter_source
from grader.mark.catalogue import as_submission
from grader.mark.marks import mark_cases
from grader.model.record import Flag, Record
from grader.sandbox.sandbox import Sandbox
from grader.text import counted, number
from grader.words.wording import wording

_MOST_MUTANTS = 120
_MOST_FOR_THE_STARTER = 0.1
_FEWEST_CAUGHT = 0.7
"""Some mutants are right answers too, so not all can be caught."""


class Proof:
    def __init__(self, exercise: Exercise, solution: Files, sandbox: Sandbox, workers: int) -> None:
        self._exercise = exercise
        self._solution = solution
        self._sandbox = sandbox
        self._workers = workers
        self._language = LANGUAGES[as_submission(solution, exercise.assignment).language]
        self._out_of = sum(exercise.rubric.worth[id] for id in exercise.rubric.cases)
        self.problems = 0

    def lines(self) -> Iterator[str]:
        """What to print, as it is found."""
        starter = starter_source(self._exercise.assignment, self._language.name)
        of_the_solution, of_the_starter = self._graded([self._solution, starter])
        yield self._verdict(not of_the_solution.charges, of_the_solution, "the solution")
        for id in of_the_solution.charges:
            seen = wording(self._exercise.assignment).what_was_seen(of_the_solution.outcomes[id])
            yield f"The solution fails {id}: {seen}"
        is_low = self._mark(of_the_starter) <= _MOST_FOR_THE_STARTER * self._out_of
        yield self._verdict(is_low, of_the_starter, "the starter")
        if not of_the_solution.charges:
            yield from self._on_mutants()

    def _verdict(self, is_ok: bool, record: Record, what: str) -> str:
        self.problems += not is_ok
        return f"{'ok' if is_ok else 'FAIL':4} {number(self._mark(record)):>6}  {what}"

    def _on_mutants(self) -> Iterator[str]:
        mutants = self._mutants()
        survivors, caught = [], 0
        for mutant, record in zip(mutants, self._graded([mutant.files for mutant in mutants]), strict=True):
            topics = {self._exercise.rubric.cases[id].topic for id in record.charges}
            if not topics:
                survivors.append(mutant)
            elif "compile" not in topics:  # one that does not compile proves nothing
                caught += 1
        for mutant in survivors:
            change = "is left out" if mutant.now in (";", "pass") else f"becomes `{mutant.now}`"
            yield f"Survives: {mutant.line.file}:{mutant.line.number}: `{mutant.was}` {change}"
        total = caught + len(survivors)
        is_enough = caught >= _FEWEST_CAUGHT * total
        self.problems += not is_enough
        yield f"{'ok' if is_enough else 'FAIL':4} {caught:>6}  of {counted(total, 'mutant')} lose marks"
        if survivors:
            yield "A survivor may be right too. If it is wrong, add a line to the cases that shows it."

    def _mutants(self) -> list[Mutant]:
        """Of the methods that the cases are about, and their helpers."""
        survey = self._language.survey(self._solution, self._exercise.assignment)
        outline = Outline(survey, self._language)
        methods = dict.fromkeys(case.about for case in self._exercise.rubric.cases.values() if case.about)
        lines = {
            line for line in outline.lines_to_show(list(methods), []) if line.file not in survey.assignment.given_files
        }
        mutants = list(mutants_of(self._solution, lines))
        if len(mutants) > _MOST_MUTANTS:
            mutants = sorted(Random(0).sample(mutants, _MOST_MUTANTS), key=lambda mutant: mutant.line)
        return mutants

    def _graded(self, works: list[Files]) -> list[Record]:
        jobs = [
            Job(as_submission(files, self._exercise.assignment), self._exercise, 0, self._sandbox) for files in works
        ]
        results = dict(grade_all(jobs, self._workers))
        records = []
        for index in range(len(jobs)):
            result = results[index]
            if isinstance(result, Flag):
                raise UserError(result.text)
            records.append(result)
        return records

    def _mark(self, record: Record) -> float:
        cases = mark_cases(record, None, self._exercise.rubric)
        return sum(marked.mark for marked in cases if marked.case.id in record.outcomes)
