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
        self._out_of = sum(exercise.rubric.worth[case_id] for case_id in exercise.rubric.cases)
        self.problems = 0

    def lines(self) -> Iterator[str]:
        """What to print, as it is found."""
        starter = starter_source(self._exercise.assignment, self._language.name)
        of_the_solution, of_the_starter = self._graded([self._solution, starter])

        solution_passes = not of_the_solution.charges
        what = "the solution"
        if self._exercise.rubric.by_hand:
            what += ", apart from what is marked by hand"
        yield self._verdict(solution_passes, number(self._mark(of_the_solution)), what)
        for case_id in of_the_solution.charges:
            seen = wording(self._exercise.assignment).what_was_seen(of_the_solution.outcomes[case_id])
            yield f"The solution fails {case_id}: {seen}"

        starter_mark = self._mark(of_the_starter)
        is_low = starter_mark <= _MOST_FOR_THE_STARTER * self._out_of
        yield self._verdict(is_low, number(starter_mark), "the starter")

        if solution_passes:
            yield from self._on_mutants()

    def _verdict(self, is_ok: bool, figure: str, what: str) -> str:
        """A line such as `ok      100  the solution`. One that fails is counted in `problems`."""
        word = "ok"
        if not is_ok:
            word = "FAIL"
            self.problems += 1
        return f"{word:4} {figure:>6}  {what}"

    def _on_mutants(self) -> Iterator[str]:
        mutants = self._mutants()
        records = self._graded([mutant.files for mutant in mutants])
        survivors = []
        caught = 0
        for mutant, record in zip(mutants, records, strict=True):
            failed_topics = {self._exercise.rubric.cases[case_id].topic for case_id in record.charges}
            if not failed_topics:
                survivors.append(mutant)
            elif "compile" not in failed_topics:  # one that does not compile proves nothing
                caught += 1

        for mutant in survivors:
            yield _survivor_line(mutant)
        total = caught + len(survivors)
        is_enough = caught >= _FEWEST_CAUGHT * total
        yield self._verdict(is_enough, str(caught), f"of {counted(total, 'mutant')} lose marks")
        if survivors:
            yield "A survivor may be right too. If it is wrong, add a line to the cases that shows it."

    def _mutants(self) -> list[Mutant]:
        """Mutants of the methods that the cases are about, and of their helpers."""
        methods: list[str] = []
        for case in self._exercise.rubric.cases.values():
            if case.about and case.about not in methods:
                methods.append(case.about)

        survey = self._language.survey(self._solution, self._exercise.assignment)
        lines = set()
        for line in Outline(survey, self._language).lines_to_show(methods, []):
            if line.file not in survey.assignment.given_files:
                lines.add(line)

        mutants = list(mutants_of(self._solution, lines))
        if len(mutants) > _MOST_MUTANTS:
            mutants = Random(0).sample(mutants, _MOST_MUTANTS)
            mutants.sort(key=lambda mutant: mutant.line)
        return mutants

    def _graded(self, works: list[Files]) -> list[Record]:
        jobs = []
        for files in works:
            submission = as_submission(files, self._exercise.assignment)
            jobs.append(Job(submission, self._exercise, 0, self._sandbox))
        results = dict(grade_all(jobs, self._workers))
        records = []
        for index in range(len(jobs)):
            result = results[index]
            if isinstance(result, Flag):
                raise UserError(result.text)
            records.append(result)
        return records

    def _mark(self, record: Record) -> float:
        marks = []
        for marked in mark_cases(record, None, self._exercise.rubric):
            if marked.case.id in record.outcomes:
                marks.append(marked.mark)
        return sum(marks)


def _survivor_line(mutant: Mutant) -> str:
    if mutant.now in (";", "pass"):
        change = "is left out"
    else:
        change = f"becomes `{mutant.now}`"
    return f"Survives: {mutant.line.file}:{mutant.line.number}: `{mutant.was}` {change}"
