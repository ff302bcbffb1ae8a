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
from grader.mark.marks import MarkedTeam, mark_team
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
) -> MarkedTeam:
    """Raises UserError if no mark can be given. `keep_in` is a folder for what the next call can use again."""
    rubric = exercise.rubric
    upload = read_upload(entry)
    submission = upload.submission
    if not submission:
        raise no_mark(entry, upload.problem)
    cache = None
    if keep_in:
        cache = Cache(keep_in, conditions(submission.language, rubric, seed))

    sandbox = _sandbox_that_last_worked(cache) or _choose_sandbox(submission, insist_on_sandbox, user)
    sandbox = replace(sandbox, one_at_a_time=one_at_a_time)
    result = grade_safely(Job(submission, exercise, seed, sandbox, cache))
    grader_failed = isinstance(result, Flag) and result.kind == "grader-error"
    if grader_failed and _sandbox_that_last_worked(cache):  # that sandbox may have stopped working
        sandbox = _choose_sandbox(submission, insist_on_sandbox, user)
        result = grade_safely(Job(submission, exercise, seed, sandbox, cache))
    if cache:
        cache.put(sandbox.kind.encode(), "sandbox")

    if isinstance(result, Flag):
        raise no_mark(entry, result)
    team = form_teams({upload: credit(upload, None)}).teams[0]
    return mark_team(team, result, None, rubric)


def _sandbox_that_last_worked(cache: Cache | None) -> Sandbox | None:
    """Trying the sandboxes again would add a tenth to the time of a repeated check."""
    if not cache:
        return None
    remembered = cache.get("sandbox")
    for kind in selftest.KINDS:
        if kind.encode() == remembered:
            return Sandbox(kind)
    return None


def _choose_sandbox(submission: Submission, insist: bool, user: str | None) -> Sandbox:
    if user:
        python, java = runtimes(submission.language == "java")
        sandbox = selftest.choose_for(user, python, java)
        if sandbox:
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
    """The error to raise for work that got this flag in place of a mark."""
    if flag:
        problem = flag.told or verbatim(flag.text)
    else:
        problem = say("not-run")
    return UserError(say("problem-with", path=entry.source, problem=problem))
