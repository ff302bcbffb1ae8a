"""Runs calls on the staff's solution, in the sandbox, just as they will be run on the students' work."""

import re
from collections.abc import Iterator, Sequence
from contextlib import contextmanager

from grader.authoring.declared import Declared
from grader.errors import UserError
from grader.judge.answers import BEFORE_EACH_TRIAL, as_it_ended
from grader.judge.exercise import Exercise
from grader.judge.explain import method_at
from grader.judge.runner import Job, opened
from grader.judge.subject import Subject
from grader.languages.outline import Outline
from grader.languages.source_facts import Files, Line, line_text, quote_line
from grader.mark.catalogue import as_submission
from grader.model.calls import IMPORTS, Call, ProbeCall
from grader.model.script import Step
from grader.model.script_writer import line_of
from grader.sandbox.probe import OutOfTime
from grader.sandbox.reply import Reply
from grader.sandbox.sandbox import Sandbox

Calls = tuple[Call, ...]
_THROWS_ON_PURPOSE = re.compile(r"\b(?:raise|throw|requireNonNull|checkIndex)\b")
_HOW_IT_FAILED = {
    "timeout": "does not come to an end",
    "slow": "is too slow",
    "asleep": "stops and waits",
    "flood": "keeps printing",
    "memory": "runs out of memory",
    "exit": "ends the whole program",
}


class RunningSolution:
    def __init__(self, subject: Subject, declared: Declared) -> None:
        self._declared = declared
        self.subject = subject
        self.assignment = subject.assignment
        self.survey = subject.built.survey

    def run(self, drafts: Sequence[Calls]) -> list[list[Reply]]:
        """Runs each draft afresh, and gives a reply to every call. Raises UserError if one hangs."""
        results: list[list[Reply]] = []
        while len(results) < len(drafts):
            results += self.run_until_a_death(drafts[len(results) :])
            replies = results[-1]
            if replies[-1].fatal:
                calls = drafts[len(results) - 1]
                raise self._hang(calls[: len(replies)], replies[-1])
        return results

    def run_until_a_death(self, drafts: Sequence[Calls]) -> list[list[Reply]]:
        """Like `run`, but a call that hangs or crashes only cuts the results short. Its reply is then the last."""
        self.subject.probe.try_hung_calls_again()
        scripts = [[*BEFORE_EACH_TRIAL, *calls] for calls in drafts]
        results = []
        for calls, all_replies in zip(drafts, self.subject.run(scripts), strict=False):
            replies = all_replies[len(BEFORE_EACH_TRIAL) :]
            if not replies:  # it died before the draft's first call
                replies = all_replies[-1:]
            results.append(list(map(as_it_ended, calls, replies)))
        return results

    def _hang(self, calls: Calls, reply: Reply) -> UserError:
        name = self.assignment.name_of(calls[-1].method)
        return UserError(
            f"The solution {_HOW_IT_FAILED.get(reply.status, 'crashes')} on: {self.as_text(calls)}. "
            f"Mend it or, if that input is not legal, give examples for {name} in inputs.yaml."
        )

    def as_text(self, calls: Calls) -> str:
        lines = []
        for call in calls:
            if not isinstance(call, ProbeCall):
                lines.append(line_of(Step(call), self.assignment))
        return "; ".join(lines)

    def threw_on_purpose(self, reply: Reply) -> bool:
        """Whether the solution's own code threw it, or a comment promises it.

        Any other exception only shows that the input is one that the solution was not written for.
        """
        if reply.status != "threw":
            return False
        if not reply.stack:
            return False
        exception = reply.error_types.split()[0]
        if exception in ("RecursionError", "StackOverflowError"):
            return False
        for frame in reply.stack:
            method = method_at(self.subject, frame)
            if method and exception in self.comment_on(method):
                return True
        line = Line(reply.stack[0].file, reply.stack[0].line)
        return bool(_THROWS_ON_PURPOSE.search(quote_line(self.survey.files, line)))

    def comment_on(self, key: str) -> str:
        owner = self.assignment.members[key].owner
        key_in_its_class = key.rpartition(".")[2]  # toString, for Book.toString
        return self._declared.comments.get((owner, key_in_its_class), "")

    def is_legal(self, reply: Reply) -> bool:
        return reply.ok or self.threw_on_purpose(reply)

    def source_of(self, key: str) -> str:
        """The method's own lines, with those of its helpers, its class's fields, and the methods that it calls."""
        outline = Outline(self.survey, self.subject.language)
        lines = outline.lines_to_show([key, *sorted(outline.declared_methods_called_by(key))], [])
        return "\n".join(line_text(self.survey.files, line) for line in lines)


@contextmanager
def running(files: Files, declared: Declared, exercise: Exercise, sandbox: Sandbox) -> Iterator[RunningSolution]:
    """Starts the solution in the sandbox. Raises UserError unless the files compile and load."""
    with opened(Job(as_submission(files, exercise.assignment), exercise, 0, sandbox)) as (work, _):
        if not work.parts:
            raise UserError("Nothing in the solution is written yet.")
        subject = work.subjects[1]
        _check_that_it_compiles(subject)
        try:
            _check_that_it_loads(subject)
            yield RunningSolution(subject, declared)
        except OutOfTime:
            raise UserError("The solution is too slow to record. Give smaller examples in inputs.yaml.") from None


def _check_that_it_compiles(subject: Subject) -> None:
    if subject.built.typos:
        line = subject.built.typos[0].line
        raise UserError(f"The solution does not compile. See {line.file}:{line.number}.")
    if subject.built.build.errors:
        error = subject.built.build.errors[0]
        raise UserError(f"The solution does not compile. {error.line.file}:{error.line.number}: {error.text}")


def _check_that_it_loads(subject: Subject) -> None:
    [reply] = subject.run_long([IMPORTS], subject.limits.small)
    if not reply.ok:
        how_it_failed = _HOW_IT_FAILED.get(reply.status, f"throws {reply.error}")
        raise UserError(f"As it loads, the solution {how_it_failed}.")
