"""What the YAML in cases/ may say. docs/writing-cases.md is the manual for it."""

import hashlib
from collections.abc import Collection
from dataclasses import dataclass, replace
from functools import cached_property
from pathlib import Path
from typing import Annotated, Generic, Literal, TypeVar

from pydantic import BeforeValidator, Field, NonNegativeFloat, PositiveFloat, model_validator

from grader.model.assignment import Assignment
from grader.model.assignment_file import Format
from grader.yaml_file import Strict

BY_HAND = "by-hand"
LanguageName = Literal["java", "python"]
Tier = Literal["call", "small", "large", "slow"]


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
    topics: dict[str, NonNegativeFloat]
    by_hand: dict[Annotated[str, Field(pattern=r"^[a-z][a-z0-9-]*$")], PositiveFloat] = {}
    """Topics that a person marks, such as style."""


class LatePolicy(Strict):
    graded_for_days: Annotated[int, Field(ge=0)] = 0
    percent_per_day: Annotated[float, Field(ge=0, le=100)] = 0


_USUAL_LIMITS = Limits(
    call=Limit(seconds=1, output_mb=1),
    small=Limit(seconds=4, output_mb=1),
    large=Limit(seconds=30, output_mb=1),
    slow=Limit(seconds=1800, output_mb=1),
)


class RubricFile(Strict):
    format: Format
    languages: list[LanguageName]
    parts: dict[int, Weights]
    remarks: dict[str, dict[str, NonNegativeFloat]] = {}
    """For a topic that a person marks: its usual remarks, and what each costs."""
    knock_on_percent: Annotated[float, Field(ge=0, le=100)] = 50
    java_release: Annotated[int, Field(ge=8, le=99)] | None = None
    late: LatePolicy = LatePolicy()
    seconds_per_submission: PositiveFloat = 60
    limits: dict[LanguageName, Limits] = {"java": _USUAL_LIMITS, "python": _USUAL_LIMITS}

    @model_validator(mode="before")
    @classmethod
    def _with_its_only_part(cls, written: object) -> object:
        """An assignment with no parts has its weights at the top of the file."""
        if not isinstance(written, dict) or "parts" in written or "topics" not in written:
            return written
        weights = {key: value for key, value in written.items() if key in Weights.model_fields}
        others = {key: value for key, value in written.items() if key not in weights}
        return {**others, "parts": {1: weights}}


def as_lines(script: object) -> object:
    """A script is a list of lines, or one block of text."""
    if isinstance(script, str):
        return script.rstrip().split("\n")
    return script


class Case(Strict):
    id: Annotated[str, Field(pattern=r"^[a-z0-9][a-z0-9-]*$")]
    title: str
    topic: str
    share: NonNegativeFloat = 1
    source: str = ""
    hint: str = ""
    needs: list[str] = []
    check: str = "script"
    script: Annotated[list[str], BeforeValidator(as_lines)] = []
    limit: Literal["small", "large", "slow"] = "small"
    secret: bool = False
    about: str | None = None
    """The key of the method that it judges. It is filled in from its topic."""

    @property
    def runs_code(self) -> bool:
        """Other cases look only at the files or the declarations."""
        return self.about is not None

    @property
    def is_an_edge_case(self) -> bool:
        """Of a topic's cases, these run last."""
        return False

    @property
    def is_basic(self) -> bool:
        """If this fails, its method's other failures would only show the same, so a card leads with it."""
        return False

    @property
    def has_a_budget(self) -> bool:
        """It is about how much work is done, and its hint fits no other failure."""
        return False


CaseType = TypeVar("CaseType", bound=Case)


class CaseFile(Strict, Generic[CaseType]):
    format: Format
    part: int = 1
    cases: list[CaseType]


@dataclass(frozen=True)
class Rubric:
    folder: Path
    """Where the cases were read from."""
    assignment: Assignment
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
        shares: dict[tuple[int, str], float] = {}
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
