"""Records kept between runs, one file for each distinct piece of work."""

import hashlib
import sys
from functools import cache
from typing import Literal

from pydantic import BaseModel, ValidationError

from grader.batch.out_folder import STATE, OutFolder
from grader.errors import NoMark
from grader.languages.java.jdk import find_jdk
from grader.model.record import Record
from grader.model.rubric import LanguageName, Rubric
from grader.resources import PACKAGE


class Stored(BaseModel):
    format: Literal[1]
    conditions: str
    record: Record


@cache
def grader_digest() -> str:
    files = sorted(path for path in PACKAGE.rglob("*") if path.suffix in (".py", ".java"))
    return hashlib.sha256(b"".join(path.read_bytes() for path in files)).hexdigest()


def conditions(language: LanguageName, rubric: Rubric, seed: int) -> str:
    """Everything besides the work itself that a verdict depends on."""
    try:
        runtime = find_jdk().version if language == "java" else sys.version
    except NoMark:
        runtime = ""
    return hashlib.sha256(f"{grader_digest()} {rubric.digest} {seed} {runtime}".encode()).hexdigest()


def load(out: OutFolder, digest: str) -> Stored | None:
    try:
        return Stored.model_validate_json(out.read(f"{STATE}/graded/{digest}.json") or b"")
    except ValidationError:
        return None


def save(out: OutFolder, digest: str, stored: Stored) -> None:
    out.write(f"{STATE}/graded/{digest}.json", stored.model_dump_json(exclude_defaults=True))
