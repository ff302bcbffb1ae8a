"""Records kept between runs, one file for each distinct piece of work."""

import hashlib
import sys
from functools import cache
from typing import Annotated, Literal

from pydantic import BaseModel, Field, TypeAdapter, ValidationError

from grader.batch.old_records import RecordInFormat1, from_format_1, from_format_2
from grader.batch.out_folder import STATE, OutFolder
from grader.errors import NoMark
from grader.languages.java.jdk import find_jdk
from grader.model.record import Record
from grader.model.rubric import LanguageName, Rubric
from grader.resources import PACKAGE

_AFTER_GRADING = ("classroom", "commands", "desk", "mark", "report", "teams", "variant", "words", "words.py")


class Stored(BaseModel):
    format: Literal[3]
    conditions: str
    record: Record


class _StoredInFormat2(BaseModel):
    format: Literal[2]
    conditions: str
    record: Record


class _StoredInFormat1(BaseModel):
    format: Literal[1]
    conditions: str
    record: RecordInFormat1


_ANY_FORMAT: TypeAdapter[Stored | _StoredInFormat2 | _StoredInFormat1] = TypeAdapter(
    Annotated[Stored | _StoredInFormat2 | _StoredInFormat1, Field(discriminator="format")]
)


@cache
def grader_digest() -> str:
    """Covers the code that a record depends on, so that new wording or pages rerun nothing."""
    files = sorted(path for path in PACKAGE.rglob("*") if path.suffix in (".py", ".java"))
    files = [path for path in files if set(path.relative_to(PACKAGE).parts).isdisjoint(_AFTER_GRADING)]
    return hashlib.sha256(b"".join(path.read_bytes() for path in files)).hexdigest()


def conditions(language: LanguageName, rubric: Rubric, seed: int) -> str:
    """Everything besides the work itself that a verdict depends on."""
    try:
        runtime = find_jdk().version if language == "java" else sys.version
    except NoMark:
        runtime = ""
    facts = f"{grader_digest()} {rubric.assignment.digest} {rubric.digest} {seed} {runtime}"
    return hashlib.sha256(facts.encode()).hexdigest()


def load(out: OutFolder, digest: str) -> Stored | None:
    try:
        stored = _ANY_FORMAT.validate_json(out.read(f"{STATE}/graded/{digest}.json") or b"")
    except ValidationError:
        return None
    if isinstance(stored, _StoredInFormat1):
        return Stored(format=3, conditions=stored.conditions, record=from_format_1(stored.record))
    if isinstance(stored, _StoredInFormat2):
        return Stored(format=3, conditions=stored.conditions, record=from_format_2(stored.record))
    return stored


def save(out: OutFolder, digest: str, stored: Stored) -> None:
    out.write(f"{STATE}/graded/{digest}.json", stored.model_dump_json(exclude_defaults=True))
