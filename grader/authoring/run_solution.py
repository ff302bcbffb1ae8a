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
from grader.languages.source_facts import Files, Line, quote_line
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
        """A reply to every call. Raises UserError if one hangs."""
        results: list[list[Reply]] = []
        while len(results) < len(drafts):
            results += self.run_until_a_death(drafts[len(results) :])
            if results[-1][-1].fatal:
                raise self._hang(drafts[len(results) - 1][: len(results[-1])], results[-1][-1])
        return results

    def run_until_a_death(self, drafts: Sequence[Calls]) -> list[list[Reply]]:
        self.subject.probe.try_hung_calls_again()
        results = self.subject.run([[*BEFORE_EACH_TRIAL, *calls] for calls in drafts])
        replies = [each[len(BEFORE_EACH_TRIAL) :] or each[-1:] for each in results]
        return [list(map(as_it_ended, calls, its)) for calls, its in zip(drafts, replies, strict=False)]

    def _hang(self, calls: Calls, reply: Reply) -> UserError:
        name = self.assignment.name_of(calls[-1].method)
        return UserError(
            f"The solution {_HOW_IT_FAILED.get(reply.status, 'crashes')} on: {self.as_text(calls)}. "
            f"Mend it or, if that input is not legal, give examples for {name} in inputs.yaml."
        )

    def as_text(self, calls: Calls) -> str:
        lines = [line_of(Step(call), self.assignment) for call in calls if not isinstance(call, ProbeCall)]
        return "; ".join(lines)

    def threw_on_purpose(self, reply: Reply) -> bool:
        """Any other exception only shows that the input is one that the solution was not written for."""
        if reply.status != "threw" or not reply.stack:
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
        member = self.assignment.members[key]
        return self._declared.comments.get((member.owner, member.name), "")

    def is_legal(self, reply: Reply) -> bool:
        return reply.ok or self.threw_on_purpose(reply)

    def source_of(self, key: str) -> str:
        """The method's own lines, with those of its helpers, its class's fields, and the methods that it calls."""
        outline = Outline(self.survey, self.subject.language)
        lines = outline.lines_to_show([key, *sorted(outline.declared_methods_called_by(key))], [])
        return "\n".join(self.survey.files[line.file].split("\n")[line.number - 1] for line in lines)


@contextmanager
def running(files: Files, declared: Declared, exercise: Exercise, sandbox: Sandbox) -> Iterator[RunningSolution]:
    """Raises UserError unless the files compile and load."""
    with opened(Job(as_submission(files, exercise.assignment), exercise, 0, sandbox)) as (work, _):
        if not work.parts:
            raise UserError("Nothing in the solution is written yet.")
        subject = work.subjects[1]
        for typo in subject.built.typos:
            raise UserError(f"The solution does not compile. See {typo.line.file}:{typo.line.number}.")
        for error in subject.built.build.errors:
            raise UserError(f"The solution does not compile. {error.line.file}:{error.line.number}: {error.text}")
        try:
            [reply] = subject.run_long([IMPORTS], subject.limits.small)
            if not reply.ok:
                raise UserError(
                    f"As it loads, the solution {_HOW_IT_FAILED.get(reply.status, f'throws {reply.error}')}."
                )
            yield RunningSolution(subject, declared)
        except OutOfTime:
            raise UserError("The solution is too slow to record. Give smaller examples in inputs.yaml.") from None
