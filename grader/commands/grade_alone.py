"""Grades one submission in this process, for `check`, pytest and Gradescope."""

from grader.batch.workers import choose_sandbox, grade_safely
from grader.errors import UserError
from grader.intake.discover import Entry
from grader.intake.upload import read_upload
from grader.judge.runner import Job
from grader.mark.marks import Marked, mark_team
from grader.message import say, verbatim
from grader.model.record import Flag
from grader.model.rubric import Rubric
from grader.sandbox.sandbox import Sandbox
from grader.teams.credit import credit
from grader.teams.teams import form_teams


def grade_alone(entry: Entry, rubric: Rubric, seed: int, *, insist_on_sandbox: bool) -> Marked:
    """Raises UserError if no mark can be given."""
    upload = read_upload(entry)
    result = upload.problem
    if upload.submission:
        try:
            sandbox = Sandbox(choose_sandbox([upload.submission], None))
        except UserError:
            if insist_on_sandbox:
                raise
            sandbox = Sandbox("none")
        record = grade_safely(Job(upload.submission, rubric, seed, sandbox))
        if not isinstance(record, Flag):
            return mark_team(form_teams({upload: credit(upload, None)})[0], record, None, rubric)
        result = record
    raise no_mark(entry, result)


def no_mark(entry: Entry, flag: Flag | None) -> UserError:
    problem = (flag.told or verbatim(flag.text)) if flag else say("not-run")
    return UserError(say("problem-with", path=entry.source, problem=problem))
