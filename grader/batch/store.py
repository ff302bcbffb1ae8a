"""Records kept between runs, one file for each distinct piece of work."""

import hashlib
import sys
from functools import cache
from typing import Literal

from pydantic import BaseModel, TypeAdapter, ValidationError

from grader.batch.format_1 import OldRecord, migrated
from grader.batch.out_folder import STATE, OutFolder
from grader.errors import NoMark
from grader.languages.java.jdk import find_jdk
from grader.model.assignment import ASSIGNMENT
from grader.model.record import Record
from grader.model.rubric import LanguageName, Rubric
from grader.resources import PACKAGE

_AFTER_GRADING = ("classroom", "commands", "desk", "mark", "report", "teams", "variant", "words")


class Stored(BaseModel):
    format: Literal[2]
    conditions: str
    record: Record


class _StoredInFormat1(BaseModel):
    format: Literal[1]
    conditions: str
    record: OldRecord


_EITHER_FORMAT: TypeAdapter[Stored | _StoredInFormat1] = TypeAdapter(Stored | _StoredInFormat1)


@cache
def grader_digest() -> str:
    """Covers the code that a record depends on, so that new wording or pages rerun nothing."""
    files = sorted(path for path in PACKAGE.rglob("*") if path.suffix in (".py", ".java"))
    files = [path for path in files if path.relative_to(PACKAGE).parts[0] not in _AFTER_GRADING]
    asked = ASSIGNMENT.model_dump_json(
        exclude={"course": True, "title": True, "parts": {"__all__": {"title", "total"}}}
    )
    return hashlib.sha256(b"".join(path.read_bytes() for path in files) + asked.encode()).hexdigest()


def conditions(language: LanguageName, rubric: Rubric, seed: int) -> str:
    """Everything besides the work itself that a verdict depends on."""
    try:
        runtime = find_jdk().version if language == "java" else sys.version
    except NoMark:
        runtime = ""
    return hashlib.sha256(f"{grader_digest()} {rubric.digest} {seed} {runtime}".encode()).hexdigest()


def load(out: OutFolder, digest: str) -> Stored | None:
    try:
        stored = _EITHER_FORMAT.validate_json(out.read(f"{STATE}/graded/{digest}.json") or b"")
    except ValidationError:
        return None
    if isinstance(stored, Stored):
        return stored
    return Stored(format=2, conditions=stored.conditions, record=migrated(stored.record))


def save(out: OutFolder, digest: str, stored: Stored) -> None:
    out.write(f"{STATE}/graded/{digest}.json", stored.model_dump_json(exclude_defaults=True))
