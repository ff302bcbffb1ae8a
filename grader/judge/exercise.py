"""All that the engine asks of an assignment.

As they stand, these two classes grade a plain exercise, whose cases are all scripts. An assignment that needs more
extends them.
"""

from dataclasses import dataclass, replace
from pathlib import Path
from typing import ClassVar, NamedTuple, Self

from grader.judge import checks  # noqa: F401 (importing it fills in COMMON_CHECKS)
from grader.judge.check import COMMON_CHECKS, Check, Context, Work
from grader.judge.observe import observe
from grader.judge.order import running_order
from grader.judge.script_tracer import ScriptTracer
from grader.languages.instruments import Instruments
from grader.message import Message
from grader.model.assignment import Assignment
from grader.model.record import Outcome
from grader.model.rubric import Case, Rubric
from grader.model.script import Trial, parse_script
from grader.yaml_file import Where, YamlFile


class Failure(NamedTuple):
    case: Case
    part: int
    outcome: Outcome


@dataclass(frozen=True)
class Exercise:
    """An assignment with its rubric, and the means to run its cases."""

    rubric: Rubric

    case_type: ClassVar[type[Case]] = Case
    """Says which keys a case may have."""
    checks: ClassVar[dict[str, Check]] = COMMON_CHECKS
    instruments: ClassVar[Instruments] = Instruments()
    files_worth_copying: ClassVar[tuple[Path, ...]] = ()
    """Code of ours in the students' wheel that would help with the assignment. Submissions are compared with it."""

    @property
    def assignment(self) -> Assignment:
        return self.rubric.assignment

    def with_rubric(self, rubric: Rubric) -> Self:
        return replace(self, rubric=rubric)

    def trials_of(self, case: Case, part: int) -> list[Trial]:
        """Raises ScriptError if the case's script cannot be read."""
        return parse_script(tuple(case.script), case.about, part, self.assignment)

    def check_case(self, file: YamlFile, where: Where, case: Case) -> None:
        """Calls `file.fail` if the keys that `case_type` adds hold a mistake."""

    def examiner(self, work: Work) -> "Examiner":
        return Examiner(self, work)


class Examiner:
    """Runs the cases on one submission. The runner calls these methods in the order in which they stand here."""

    def __init__(self, exercise: Exercise, work: Work) -> None:
        self.exercise = exercise
        self.work = work
        self._script_tracers: dict[int, ScriptTracer] = {}

    def observe(self, case: Case, unmet_need: str | None) -> Outcome:
        """What the code does as it was handed in."""
        context = Context(case, self.exercise.rubric.part_of[case.id], self.work)
        return observe(self.exercise.checks[case.check], context, unmet_need)

    def trace(self, case: Case, outcome: Outcome) -> Outcome:
        """The outcome, with what is known of its cause. A plain exercise compares the answers to all its scripts."""
        if not case.script or outcome.verdict != "failed" or outcome.says:
            return outcome
        rubric = self.exercise.rubric
        part = rubric.part_of[case.id]
        if part not in self._script_tracers:
            scripts = [other for other in running_order(rubric) if other.script and rubric.part_of[other.id] == part]
            contexts = [Context(other, part, self.work) for other in scripts]
            self._script_tracers[part] = ScriptTracer(contexts, self.work.subjects[part])
        traced = self._script_tracers[part].trace(case)
        traced.suspects = traced.suspects or outcome.suspects
        return traced

    def recall(self, outcome: Outcome) -> None:
        """Takes the place of those two where `grader check` has kept the outcome from its last run."""

    def may_be_kept(self, case: Case, outcome: Outcome) -> bool:
        """Would the outcome stay the same if only another part's folder were changed?"""
        return case.runs_code and outcome.unmet_need is None

    # Blame is settled before the rest are called, so they cannot change a mark.

    def signs_of_old_work(self, parts_that_fail: set[int]) -> list[Message]:
        """What shows that the work was written for an earlier term's handout."""
        return []

    def add_evidence(self, failures: list[Failure]) -> None:
        """Adds to one cause's failures whatever helps to explain them."""

    def good_news(self, cause: str, outcomes: dict[str, Outcome]) -> list[Message]:
        """What is known to be right once this cause is out of the way."""
        return []
