"""What a check is: a short function that is given one case and one team's work, and says what it saw.

A check never sees the outcome of another case.
"""

from collections.abc import Callable, Iterable, Mapping
from dataclasses import dataclass
from typing import Any, TypeVar

from grader.intake.layout import Submission
from grader.judge.subject import Subject
from grader.languages.parts import BuiltPart
from grader.message import Message, say
from grader.model.assignment import Assignment
from grader.model.record import Input, Outcome
from grader.model.rubric import Case
from grader.model.symptom import Symptom


@dataclass(frozen=True)
class Work:
    """One submission, built. A part that was not attempted is in neither mapping."""

    submission: Submission
    seed: int
    parts: Mapping[int, BuiltPart]
    subjects: Mapping[int, Subject]


@dataclass(frozen=True)
class Context:
    """All that a check is given."""

    case: Case
    part: int
    work: Work

    @property
    def subject(self) -> Subject:
        return self.work.subjects[self.part]

    @property
    def assignment(self) -> Assignment:
        return self.work.submission.assignment


def passed(*says: Message, right_on: Iterable[Input] = ()) -> Outcome:
    return Outcome(verdict="passed", says=list(says), right_on=list(right_on))


def not_charged(why: Message, right_on: Iterable[Input] = ()) -> Outcome:
    """The case saw a fault, but another case already pays for it."""
    return Outcome(verdict="passed", says=[why], right_on=list(right_on), not_charged=True)


def failed(*says: Message, symptom: Symptom | None = None) -> Outcome:
    return Outcome(verdict="failed", says=list(says), symptom=symptom)


def blocked(*causes: str) -> Outcome:
    """The case could not be judged, because these methods spoil every input that it has."""
    return Outcome(verdict="skipped", says=[say("blocked", methods=list(causes))], blocked_by=list(causes))


# What a check may need before it can run.
NOTHING = "nothing"
ANY_ATTEMPT = "any attempt"
MAIN_CLASS = "the main class"


@dataclass(frozen=True)
class Check:
    run: Callable[[Any], Outcome]
    needs: str
    """The key of the class that must compile, or one of the three constants above."""
    inputs: tuple[str, ...]
    """The keys that its cases must give."""


_Function = TypeVar("_Function", bound=Callable[[Any], Outcome])


class Checks(dict[str, Check]):
    """Checks by the names that cases give them."""

    def add(self, needs: str, *inputs: str) -> Callable[[_Function], _Function]:
        """A decorator. The check gets the function's name, with dashes for underscores."""

        def register(function: _Function) -> _Function:
            self[function.__name__.replace("_", "-")] = Check(function, needs, inputs)
            return function

        return register


COMMON_CHECKS = Checks()
"""Those that any exercise can use. The modules of checks/ fill it in."""
