"""Grades one submission in this process, for `check`, pytest and Gradescope."""

from dataclasses import replace
from pathlib import Path

from grader.batch.store import conditions
from grader.batch.workers import choose_sandbox, grade_safely, runtimes
from grader.cache import Cache
from grader.errors import UserError
from grader.intake.discover import UnreadUpload
from grader.intake.layout import Submission
from grader.intake.upload import read_upload
from grader.judge.exercise import Exercise
from grader.judge.runner import Job
from grader.mark.marks import Marked, mark_team
from grader.message import say, verbatim
from grader.model.record import Flag
from grader.sandbox import selftest
from grader.sandbox.sandbox import Sandbox
from grader.teams.credit import credit
from grader.teams.form_teams import form_teams


def grade_alone(
    entry: UnreadUpload,
    exercise: Exercise,
    seed: int,
    *,
    insist_on_sandbox: bool,
    user: str | None = None,
    keep_in: Path | None = None,
    one_at_a_time: bool = False,
) -> Marked:
    """Raises UserError if no mark can be given. `keep_in` is a folder for what the next call can use again."""
    rubric = exercise.rubric
    upload = read_upload(entry)
    result = upload.problem
    if upload.submission:
        cache = Cache(keep_in, conditions(upload.submission.language, rubric, seed)) if keep_in else None
        sandbox = _last_to_work(cache) or _sandbox(upload.submission, insist_on_sandbox, user)
        sandbox = replace(sandbox, one_at_a_time=one_at_a_time)
        record = grade_safely(Job(upload.submission, exercise, seed, sandbox, cache))
        if isinstance(record, Flag) and record.kind == "grader-error" and _last_to_work(cache):  # it may no longer
            sandbox = _sandbox(upload.submission, insist_on_sandbox, user)
            record = grade_safely(Job(upload.submission, exercise, seed, sandbox, cache))
        if cache:
            cache.put(sandbox.kind.encode(), "sandbox")
        if not isinstance(record, Flag):
            return mark_team(form_teams({upload: credit(upload, None)}).teams[0], record, None, rubric)
        result = record
    raise no_mark(entry, result)


def _last_to_work(cache: Cache | None) -> Sandbox | None:
    """Trying the sandboxes again would add a tenth to the time of a repeated check."""
    kind = cache.get("sandbox") if cache else None
    return next((Sandbox(each) for each in selftest.KINDS if each.encode() == kind), None)


def _sandbox(submission: Submission, insist: bool, user: str | None) -> Sandbox:
    if user:
        if sandbox := selftest.choose_for(user, *runtimes(submission.language == "java")):
            return sandbox
        print(f"The user {user} cannot run this runtime, so the work runs as root, and only in a sandbox.")
        insist = True
    try:
        return Sandbox(choose_sandbox([submission], None))
    except UserError:
        if insist:
            raise
        return Sandbox("none")


def no_mark(entry: UnreadUpload, flag: Flag | None) -> UserError:
    problem = (flag.told or verbatim(flag.text)) if flag else say("not-run")
    return UserError(say("problem-with", path=entry.source, problem=problem))
