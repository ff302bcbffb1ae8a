"""Brings the stored records up to date, grading only what has changed."""

import sys
from collections.abc import Iterable, Iterator
from contextlib import closing
from dataclasses import dataclass
from pathlib import Path
from typing import NamedTuple

from grader.batch import store
from grader.batch.out_folder import OutFolder
from grader.batch.workers import RecordOrFlag, choose_sandbox, grade_all
from grader.intake.layout import Submission
from grader.intake.upload import Upload
from grader.judge.exercise import Exercise
from grader.judge.runner import Job
from grader.model.record import Flag, Record
from grader.sandbox.sandbox import Sandbox, SandboxKind

_OUTDATED = Flag(kind="outdated", text="The cases, the seed or the grader have changed since.")


@dataclass(frozen=True)
class Settings:
    exercise: Exercise
    seed: int
    workers: int
    sandbox: SandboxKind | None
    secrets: tuple[Path, ...]
    """What the sandbox hides from the students' code."""


@dataclass(frozen=True)
class Graded:
    record: Record | None
    problem: Flag | None
    digest: str | None
    """The digest of the work that the record is about."""


class Regraded(NamedTuple):
    results: dict[Upload, Graded]
    graded_now: int
    """How many pieces of work were really run, rather than read from the store."""


@dataclass
class _WorkToGrade:
    """One distinct piece of work. Uploads that hold the same files share one."""

    submission: Submission
    conditions: str
    """What a record made now would depend on. See `store.conditions`."""
    stored: store.Stored | None
    failure: Flag | None = None
    """Why grading it in this run gave no record."""

    @property
    def is_outdated(self) -> bool:
        return self.stored is not None and self.stored.conditions != self.conditions

    @property
    def strain_last_time(self) -> float:
        """The largest share of a time limit that it used. It is 1 or more for work that ran away."""
        if self.stored is None:
            return 0
        return self.stored.record.strain


def regrade(
    uploads: dict[Upload, str | None], only: set[Upload] | None, out: OutFolder, settings: Settings
) -> Regraded:
    """Grades all work that has no record. It also regrades `only`, or if that is None, whatever is out of date.

    `uploads` gives the digest that each team had last time, whose record is used if grading fails.
    """
    works = _distinct_works(uploads, out, settings)
    due = _due_for_grading(works, only)
    if due:
        _grade_and_store(due, out, settings)
    results = {upload: _result_for(upload, earlier, works, out) for upload, earlier in uploads.items()}
    return Regraded(results, len(due))


def _distinct_works(uploads: Iterable[Upload], out: OutFolder, settings: Settings) -> dict[str, _WorkToGrade]:
    """By digest."""
    submissions = {upload.submission.digest: upload.submission for upload in uploads if upload.submission}
    works = {}
    for digest, submission in submissions.items():
        conditions = store.conditions(submission.language, settings.exercise.rubric, settings.seed)
        works[digest] = _WorkToGrade(submission, conditions, store.load(out, digest))
    return works


def _due_for_grading(works: dict[str, _WorkToGrade], only: set[Upload] | None) -> list[_WorkToGrade]:
    if only is None:
        to_regrade = {digest for digest, work in works.items() if work.is_outdated}
    else:
        to_regrade = {upload.submission.digest for upload in only if upload.submission}
    due = []
    for digest, work in works.items():
        if work.stored is None or digest in to_regrade:
            due.append(work)
    # Work that was slow last time starts first, or one worker might be left with it while the others stand idle.
    return sorted(due, key=lambda work: work.strain_last_time, reverse=True)


def _grade_and_store(due: list[_WorkToGrade], out: OutFolder, settings: Settings) -> None:
    """Each record is saved as soon as it is made, so that an interrupted run loses none."""
    submissions = [work.submission for work in due]
    sandbox = Sandbox(choose_sandbox(submissions, settings.sandbox), settings.secrets)
    jobs = [Job(submission, settings.exercise, settings.seed, sandbox) for submission in submissions]
    with closing(grade_all(jobs, settings.workers)) as results:
        for index, result in _with_progress(results, len(jobs)):
            work = due[index]
            if isinstance(result, Flag):
                work.failure = result
            else:
                work.stored = store.Stored(format=3, conditions=work.conditions, record=result)
                store.save(out, work.submission.digest, work.stored)


def _result_for(upload: Upload, earlier: str | None, works: dict[str, _WorkToGrade], out: OutFolder) -> Graded:
    if upload.submission is None:
        if upload.problem is None:
            return Graded(None, None, None)
        return _fall_back_on(earlier, upload.problem, None, out)
    digest = upload.submission.digest
    work = works[digest]
    if work.stored is None:
        assert work.failure  # work with no record is always graded
        return _fall_back_on(earlier, work.failure, digest, out)
    if work.failure:
        return Graded(work.stored.record, _kept_despite(work.failure), digest)
    if work.is_outdated:
        return Graded(work.stored.record, _OUTDATED, digest)
    return Graded(work.stored.record, None, digest)


def _fall_back_on(earlier: str | None, problem: Flag, digest: str | None, out: OutFolder) -> Graded:
    """For an upload with no record, uses the team's last one, if any. `digest` is None if it could not be read."""
    stored = store.load(out, earlier) if earlier else None
    if stored is None:
        return Graded(None, problem, digest)
    if digest is None:
        return Graded(stored.record, _kept_despite(problem), earlier)
    flag = Flag(kind="other-work", text=f"The earlier result, for other files, was kept. {problem.text}")
    return Graded(stored.record, flag, earlier)


def _kept_despite(problem: Flag) -> Flag:
    return Flag(kind="kept", text=f"The earlier result was kept. {problem.text}")


def _with_progress(results: Iterator[tuple[int, RecordOrFlag]], total: int) -> Iterator[tuple[int, RecordOrFlag]]:
    """Passes the results on, and shows a progress bar if there is a terminal."""
    if not sys.stderr.isatty():
        yield from results
        return
    from rich.console import Console
    from rich.progress import MofNCompleteColumn, Progress

    # No refresh thread: workers are forked while the bar is up.
    columns = *Progress.get_default_columns(), MofNCompleteColumn()
    with Progress(*columns, console=Console(stderr=True), auto_refresh=False, transient=True) as bar:
        task = bar.add_task("Grading", total=total)
        bar.refresh()
        for result in results:
            yield result
            bar.update(task, advance=1, refresh=True)
