"""Brings the stored records up to date, grading only what has changed."""

import sys
from collections.abc import Iterator
from contextlib import closing
from dataclasses import dataclass
from pathlib import Path

from grader.batch import store
from grader.batch.out_folder import OutFolder
from grader.batch.workers import RecordOrFlag, choose_sandbox, grade_all
from grader.intake.upload import Upload
from grader.judge.exercise import Exercise
from grader.judge.runner import Job
from grader.model.record import Flag, Record
from grader.sandbox.sandbox import Sandbox, SandboxKind


@dataclass(frozen=True)
class Settings:
    exercise: Exercise
    seed: int
    workers: int
    sandbox: SandboxKind | None
    secrets: tuple[Path, ...]


@dataclass(frozen=True)
class Graded:
    record: Record | None
    problem: Flag | None
    digest: str | None
    """Of the work that the record is about."""


def regrade(
    uploads: dict[Upload, str | None], only: set[Upload] | None, out: OutFolder, settings: Settings
) -> tuple[dict[Upload, Graded], int]:
    """`uploads` gives the digest that each team had last time. Also returns how many were really run."""
    works = {upload.submission.digest: upload.submission for upload in uploads if upload.submission}
    forced = {upload.submission.digest for upload in only or () if upload.submission}
    current = {
        work.language: store.conditions(work.language, settings.exercise.rubric, settings.seed)
        for work in works.values()
    }
    stored = {digest: store.load(out, digest) for digest in works}
    outdated = {d for d, kept in stored.items() if kept and kept.conditions != current[works[d].language]}
    due = [d for d, kept in stored.items() if not kept or d in (outdated if only is None else forced)]
    problems = dict.fromkeys(
        outdated, Flag(kind="outdated", text="The cases, the seed or the grader have changed since.")
    )
    if due:
        sandbox = Sandbox(choose_sandbox([works[digest] for digest in due], settings.sandbox), settings.secrets)
        jobs = [Job(works[digest], settings.exercise, settings.seed, sandbox) for digest in due]
        with closing(grade_all(jobs, settings.workers)) as results:
            for index, result in _with_progress(results, len(jobs)):
                digest = due[index]
                if isinstance(result, Flag):
                    problems[digest] = result
                    continue
                problems.pop(digest, None)
                stored[digest] = kept = store.Stored(
                    format=3, conditions=current[works[digest].language], record=result
                )
                store.save(out, digest, kept)

    def outcome(upload: Upload, earlier: str | None) -> Graded:
        digest = upload.submission.digest if upload.submission else None
        kept, problem = (stored[digest], problems.get(digest)) if digest else (None, upload.problem)
        if problem is None or problem.kind == "outdated":
            return Graded(kept.record if kept else None, problem, digest)
        if kept or (earlier and (kept := store.load(out, earlier))):
            same = digest is not None and stored[digest] is not None
            kind, which = ("kept", "result") if same or not digest else ("other-work", "result, for other files,")
            flag = Flag(kind=kind, text=f"The earlier {which} was kept. {problem.text}")
            return Graded(kept.record, flag, digest if same else earlier)
        return Graded(None, problem, digest)

    return {upload: outcome(upload, earlier) for upload, earlier in uploads.items()}, len(due)


def _with_progress(results: Iterator[tuple[int, RecordOrFlag]], total: int) -> Iterator[tuple[int, RecordOrFlag]]:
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
