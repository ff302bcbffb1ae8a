"""What a check is given, and how checks are registered."""

import random
from collections.abc import Callable
from dataclasses import dataclass, field

from grader.intake.layout import Submission
from grader.languages.parts import Part
from grader.lightsout.observe.subject import Subject
from grader.model.record import Outcome
from grader.model.rubric import Case, Limit, Rubric, Topic
from grader.model.size import Size


@dataclass
class Progress:
    """One submission's grading so far."""

    submission: Submission
    rubric: Rubric
    seed: int
    parts: dict[int, Part]
    subjects: dict[int, Subject]
    outcomes: dict[str, Outcome] = field(default_factory=dict)
    solved: dict[Size, list[tuple[int, object, str]]] = field(default_factory=dict)
    """For each size: a part, how its solve went wrong (None if it was right), and the case that saw it."""


@dataclass(frozen=True)
class Context:
    case: Case
    progress: Progress
    in_part: int | None = None
    """Tries the case on another part's code."""

    @property
    def part(self) -> int:
        return self.in_part or self.progress.rubric.part_of[self.case.id]

    @property
    def subject(self) -> Subject:
        return self.progress.subjects[self.part]

    @property
    def limit(self) -> Limit:
        return self.subject.limits.of(self.case.limit)

    def sizes(self) -> list[Size]:
        """The listed sizes, and those that the seed draws, smallest first."""
        case = self.case
        sizes = list(self.progress.submission.language == "python" and case.python_sizes or case.sizes)
        if case.draw:
            pool = [Size(width, height) for width in range(2, 10) for height in range(2, 10)]
            pool = [size for size in pool if size.cells <= case.draw.most_cells and size not in sizes]
            random.Random(f"{self.progress.seed} {case.id}").shuffle(pool)
            # Wide and tall boards find different bugs, so the draw alternates.
            wide = [size for size in pool if size.width > size.height]
            tall = [size for size in pool if size.width <= size.height]
            sizes += [size for pair in zip(wide, tall, strict=False) for size in pair][: case.draw.count]
        return sorted(sizes, key=lambda size: size.cells)

    def earlier(self, topic: Topic, *, passed: bool, part: int | None = None) -> str | None:
        """The first case of this topic, in this part, that has passed on its merits, or that has not passed."""
        rubric = self.progress.rubric
        for id, outcome in self.progress.outcomes.items():
            fits = outcome.verdict == "passed" and not outcome.excused if passed else outcome.verdict != "passed"
            if fits and rubric.cases[id].topic == topic and rubric.part_of[id] == (part or self.part):
                return outcome.cause or id
        return None

    def failed_before(self, check: str) -> str | None:
        """The first case, in any part, that this check has failed."""
        outcomes, cases = self.progress.outcomes, self.progress.rubric.cases
        failures = (id for id in outcomes if outcomes[id].verdict not in ("passed", "skipped"))
        return next((id for id in failures if cases[id].check == check), None)

    def blocked(self, topic: Topic, why: Outcome) -> Outcome:
        """Another topic's fault kept this case from running. It costs nothing if a sibling case has passed."""
        cause = self.earlier(topic, passed=False)
        if self.earlier(self.case.topic, passed=True):
            return excused(cause)
        if cause is None:
            return why
        return Outcome(verdict="skipped", cause=cause, message=f"Blocked by {cause}. {why.message}")


def passed(message: str = "") -> Outcome:
    return Outcome(verdict="passed", message=message)


def failed(*lines: str) -> Outcome:
    return Outcome(verdict="failed", message="\n".join(lines))


def excused(cause: str | None) -> Outcome:
    where = f"is charged to {cause}" if cause else "lies outside this case"
    return Outcome(verdict="passed", excused=True, cause=cause, message=f"Not charged: the fault {where}.")


@dataclass(frozen=True)
class Check:
    run: Callable[[Context], Outcome]
    uses: str | None
    """The class that must compile; or ANY_ATTEMPT; or None, if the part need not even be attempted."""
    inputs: tuple[str, ...]
    """The keys that its cases must give."""


ANY_ATTEMPT = ""
CHECKS: dict[str, Check] = {}
_Function = Callable[[Context], Outcome]


def check(uses: str | None, *inputs: str) -> Callable[[_Function], _Function]:
    """Registers a function as the check of the same name, with dashes for underscores."""

    def register(function: _Function) -> _Function:
        CHECKS[function.__name__.replace("_", "-")] = Check(function, uses, inputs)
        return function

    return register
