"""What the YAML in cases/ may say. docs/writing-cases.md is the manual for it."""

import hashlib
import re
from collections.abc import Collection
from dataclasses import dataclass, replace
from functools import cached_property
from typing import Annotated, Literal

from pydantic import AfterValidator, BeforeValidator, Field, NonNegativeFloat, PositiveFloat, PositiveInt

from grader.model.assignment import ASSIGNMENT, as_cause
from grader.model.assignment_file import Format
from grader.model.size import Size
from grader.text import did_you_mean
from grader.yaml_file import Strict

BY_HAND = "by-hand"
LanguageName = Literal["java", "python"]
Tier = Literal["call", "small", "large", "slow"]


def _size(text: object) -> Size:
    found = re.fullmatch(r"([1-9][0-9]?) *[xX×] *([1-9][0-9]?)", str(text))
    if not found:
        raise ValueError(f"'{text}' is not a size such as 3x2 (width x height, each 1 to 99)")
    return Size(int(found[1]), int(found[2]))


def _part(number: int) -> int:
    if number not in ASSIGNMENT.parts:
        raise ValueError(f"assignment.yaml has no part {number}")
    return number


def _topic(name: str) -> str:
    if name not in ASSIGNMENT.topics:
        raise ValueError(f"there is no topic '{name}' in assignment.yaml{did_you_mean(name, ASSIGNMENT.topics)}")
    return name


PartNumber = Annotated[int, AfterValidator(_part)]
BoardSize = Annotated[Size, BeforeValidator(_size)]
Topic = Annotated[str, AfterValidator(_topic)]


class Limit(Strict):
    seconds: PositiveFloat
    output_mb: PositiveFloat
    memory_mb: Annotated[int, Field(ge=64)] = 512


class Limits(Strict):
    call: Limit
    small: Limit
    large: Limit
    slow: Limit

    def of(self, tier: Tier) -> Limit:
        limit: Limit = getattr(self, tier)
        return limit


class Weights(Strict):
    total: NonNegativeFloat
    topics: dict[Topic, NonNegativeFloat]
    by_hand: dict[Annotated[str, Field(pattern=r"^[a-z][a-z0-9-]*$")], PositiveFloat] = {}
    """Topics that a person marks, such as style."""


class LatePolicy(Strict):
    graded_for_days: Annotated[int, Field(ge=0)] = 0
    percent_per_day: Annotated[float, Field(ge=0, le=100)] = 0


class RubricFile(Strict):
    format: Format
    languages: list[LanguageName]
    parts: dict[PartNumber, Weights]
    knock_on_percent: Annotated[float, Field(ge=0, le=100)] = 50
    java_release: Annotated[int, Field(ge=8, le=99)] | None = None
    late: LatePolicy = LatePolicy()
    seconds_per_submission: PositiveFloat
    limits: dict[LanguageName, Limits]


class Draw(Strict):
    count: Annotated[int, Field(ge=1, le=20)]
    most_cells: Annotated[int, Field(ge=6, le=100)]


class Case(Strict):
    id: Annotated[str, Field(pattern=r"^[a-z0-9][a-z0-9-]*$")]
    title: str
    topic: Topic
    share: NonNegativeFloat
    source: str
    hint: str = ""
    needs: list[str] = []
    check: str = "script"
    script: list[str] = []
    runs: list[Annotated[str, Field(pattern=r"^[\w .+-]*$")]] = []
    sizes: list[BoardSize] = []
    python_sizes: list[BoardSize] = []
    draw: Draw | None = None
    solutions: list[str] = []
    enqueues: PositiveInt | None = None
    limit: Literal["small", "large", "slow"] = "small"
    real_process: bool = False
    secret: bool = False

    @property
    def about(self) -> str | None:
        """The method that its topic judges."""
        about = ASSIGNMENT.topics[self.topic].about if self.topic in ASSIGNMENT.topics else None
        return about and as_cause(about)

    @property
    def boards(self) -> list[str]:
        return [re.sub(r"\s", "", board).replace("#", "T").replace(".", "F") for board in self.solutions]


class CaseFile(Strict):
    format: Format
    part: PartNumber
    cases: list[Case]


@dataclass(frozen=True)
class Rubric:
    settings: RubricFile
    cases: dict[str, Case]
    part_of: dict[str, int]

    @cached_property
    def by_hand(self) -> list[tuple[Case, int]]:
        """Each topic that a person marks, as a case of that name which nothing runs, and its part."""
        cases = []
        for part, weights in self.settings.parts.items():
            for name, marks in weights.by_hand.items():
                title = name.replace("-", " ").capitalize()
                case = Case.model_construct(id=name, title=title, topic=name, share=marks, source="", check=BY_HAND)
                cases.append((case, part))
        return cases

    @cached_property
    def every_case(self) -> list[tuple[Case, int]]:
        return [(case, self.part_of[id]) for id, case in self.cases.items()] + self.by_hand

    @cached_property
    def worth(self) -> dict[str, float]:
        """A topic's marks are divided among its cases by their shares."""
        shares: dict[tuple[int, Topic], float] = {}
        for case in self.cases.values():
            key = self.part_of[case.id], case.topic
            shares[key] = shares.get(key, 0) + case.share
        worth = dict.fromkeys(self.cases, 0.0)
        for case in self.cases.values():
            if case.share:
                part = self.part_of[case.id]
                marks = self.settings.parts[part].topics[case.topic]
                worth[case.id] = marks * case.share / shares[part, case.topic]
        return worth | {case.id: case.share for case, _ in self.by_hand}

    def without(self, ids: Collection[str]) -> "Rubric":
        """A case that needs one of those goes too."""

        def stays(case: Case) -> bool:
            return case.id not in ids and all(stays(self.cases[need]) for need in case.needs)

        return replace(self, cases={id: case for id, case in self.cases.items() if stays(case)})

    @cached_property
    def digest(self) -> str:
        """Covers what decides a verdict. Weights and wording are left out, so changing them reruns nothing."""
        wording = {"title", "share", "source", "hint", "secret"}
        texts = [f"{self.part_of[c.id]}{c.model_dump_json(exclude=wording)}" for c in self.cases.values()]
        texts.sort()
        texts.append(self.settings.model_dump_json(include={"limits", "seconds_per_submission", "java_release"}))
        return hashlib.sha256("".join(texts).encode()).hexdigest()
