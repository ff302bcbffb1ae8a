"""Keeps the records of grading between runs, in one file for each distinct piece of work."""

import hashlib
import sys
from functools import cache
from pathlib import Path
from typing import Annotated, Literal

from pydantic import BaseModel, Field, TypeAdapter, ValidationError

from grader.batch.old_records import RecordInFormat1, from_format_1, from_format_2
from grader.batch.out_folder import STATE, OutFolder, write_atomically
from grader.errors import NoMark
from grader.languages.java.jdk import find_jdk
from grader.model.record import Record
from grader.model.rubric import LanguageName, Rubric
from grader.resources import PACKAGE

# The code that turns a submission into a record. The rest of intake/ only makes the submission, which has its own hash.
_MAKES_A_RECORD = (
    "judge", "languages", "lightsout", "model", "sandbox", "system", "errors.py", "lexer.py", "message.py", "text.py",
    "intake/backups.py", "intake/layout.py", "intake/names.py", "intake/readme.py",
)  # fmt: skip
_BUT_NOT = (
    "languages/starter.py", "lightsout/variant", "lightsout/words.py", "lightsout/solver/board_file.py",
    "lightsout/solver/drawing.py", "lightsout/mistakes.py", "model/script_writer.py",
)  # fmt: skip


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
    """A hash of only the code that a record depends on, so that a change to wording or pages regrades nothing."""
    digest = hashlib.sha256()
    for path in sorted(code_that_makes_a_record()):
        digest.update(path.read_bytes())
    return digest.hexdigest()


def code_that_makes_a_record() -> set[Path]:
    return _code_in(_MAKES_A_RECORD) - _code_in(_BUT_NOT)


def _code_in(files_and_folders: tuple[str, ...]) -> set[Path]:
    found: set[Path] = set()
    for name in files_and_folders:
        path = PACKAGE / name
        if path.is_dir():
            found.update(path.rglob("*.py"), path.rglob("*.java"))
        else:
            found.add(path)
    return found


def conditions(language: LanguageName, rubric: Rubric, seed: int) -> str:
    """A hash of everything besides the work itself that a verdict depends on."""
    try:
        runtime = find_jdk().version if language == "java" else sys.version
    except NoMark:
        runtime = ""
    facts = f"{grader_digest()} {rubric.assignment.digest} {rubric.digest} {seed} {runtime}"
    return hashlib.sha256(facts.encode()).hexdigest()


def load(out: OutFolder, digest: str) -> Stored | None:
    """None if the record is missing or damaged."""
    data = out.read(_file_name(digest))
    if data is None:
        return None
    try:
        stored = _ANY_FORMAT.validate_json(data)
    except ValidationError:
        return None
    if isinstance(stored, _StoredInFormat1):
        return Stored(format=3, conditions=stored.conditions, record=from_format_1(stored.record))
    if isinstance(stored, _StoredInFormat2):
        return Stored(format=3, conditions=stored.conditions, record=from_format_2(stored.record))
    return stored


def save(out: OutFolder, digest: str, stored: Stored) -> None:
    data = stored.model_dump_json(exclude_defaults=True).encode(errors="replace")
    # Not through `out.write`, whose one scratch file the desk may be using at this moment.
    write_atomically(out.path / _file_name(digest), data)


def _file_name(digest: str) -> str:
    return f"{STATE}/graded/{digest}.json"
