"""What a check is given, and how checks are registered. A check never sees another case's outcome."""

import random
from collections.abc import Callable, Iterable
from dataclasses import dataclass

from grader.intake.layout import Submission
from grader.languages.parts import Part
from grader.lightsout import oracle
from grader.lightsout.observe.subject import Subject
from grader.message import Message, say
from grader.model.record import Outcome
from grader.model.rubric import Case, Limit
from grader.model.size import Size

MovesWanted = Callable[[Size, str], bool]


@dataclass(frozen=True)
class Work:
    """One submission, built."""

    submission: Submission
    seed: int
    parts: dict[int, Part]
    subjects: dict[int, Subject]


@dataclass(frozen=True)
class Context:
    case: Case
    part: int
    work: Work
    substitute: Subject | None = None
    """The part's code with stand-ins, during an experiment."""
    moves_wanted: MovesWanted | None = None
    """Set where the question is only whether it passes on these boards, so a failure need not be shrunk."""

    @property
    def subject(self) -> Subject:
        return self.substitute or self.work.subjects[self.part]

    @property
    def limit(self) -> Limit:
        return self.subject.limits.of(self.case.limit)

    def sizes(self) -> list[Size]:
        return sizes_of(self.case, self.work.submission.language, self.work.seed)


def sizes_of(case: Case, language: str, seed: int) -> list[Size]:
    """The listed sizes, and those that the seed draws, smallest first."""
    sizes = list(case.sizes)
    if language == "python" and case.python_sizes:
        sizes = list(case.python_sizes)
    if case.draw:
        pool = [Size(width, height) for width in range(2, 10) for height in range(2, 10)]
        pool = [size for size in pool if size.cells <= case.draw.most_cells and size not in sizes]
        pool = [size for size in pool if oracle.count(size) <= oracle.FEW_SOLUTIONS]
        random.Random(f"{seed} {case.id}").shuffle(pool)
        # Wide and tall boards find different bugs, so the draw alternates.
        wide = [size for size in pool if size.width > size.height]
        tall = [size for size in pool if size.width <= size.height]
        drawn = [size for pair in zip(wide, tall, strict=False) for size in pair]
        sizes += drawn[: case.draw.count]
    return sorted(sizes, key=lambda size: size.cells)


def passed(*says: Message, right_on: Iterable[Size] = ()) -> Outcome:
    return Outcome(verdict="passed", says=list(says), right_on=list(right_on))


def failed(*says: Message) -> Outcome:
    return Outcome(verdict="failed", says=list(says))


def blocked(*causes: str) -> Outcome:
    """The case could not be judged, because these methods spoil every input that it has."""
    return Outcome(verdict="skipped", says=[say("blocked", methods=list(causes))], blocked_by=list(causes))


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
