"""What the --out folder remembers from one run to the next, besides the graded work."""

from typing import Literal

from pydantic import BaseModel, ValidationError

from grader.batch.out_folder import STATE, OutFolder, write_atomically
from grader.errors import UserError
from grader.sandbox.sandbox import Kind
from grader.words.language import Lang

MEMORY = f"{STATE}/memory.json"


class Inputs(BaseModel):
    """The options of `grade` that a later run repeats."""

    paths: list[str] = []
    roster: list[str] = []
    adjustments: list[str] = []
    starter: list[str] = []
    previous: list[str] = []
    cases: str | None = None
    grade_item: str | None = None
    due: str | None = None
    seed: int = 0
    slow: bool = False
    lang: Lang = "en"
    sandbox: Kind | None = None
    no_sandbox: bool = False


class Basis(BaseModel):
    """A student's mark, and what it rested on."""

    mark: float | None
    standing: str
    work: str = ""
    rulings: list[str] = []


class Change(BaseModel):
    when: str
    student: str
    before: str
    after: str
    why: str


class Published(BaseModel):
    when: str
    marks: dict[str, float]


class HandEdit(BaseModel):
    student: str
    typed: str
    kept_in: str


class Memory(BaseModel):
    format: Literal[1] = 1
    inputs: Inputs | None = None
    run_from: list[str] = []
    """Where the paths in `inputs` start: from the --out folder, and then absolutely, in case only that has moved."""
    dropped: dict[str, str] = {}
    """Inputs that an earlier run had, and this one lacks."""
    students: dict[str, Basis] = {}
    changes: list[Change] = []
    published: Published | None = None
    hand_edits: list[HandEdit] = []
    written: dict[str, list[str]] = {}
    """Digests of the last versions of each gradebook file, by which an edit by hand is noticed."""
    work_of: dict[str, str] = {}
    """By every name that a team or a student had."""
    works_seen: list[str] = []
    made_on: dict[str, str] = {}
    """The work that each ruling was made on, where it does not say so itself."""
    read: dict[str, str] = {}
    """The teams that were opened at the desk, and their work at the time."""


def recall(out: OutFolder) -> Memory:
    data = out.read(MEMORY)
    try:
        return Memory.model_validate_json(data) if data else Memory()
    except ValidationError as error:
        raise UserError(
            f"{out.path / MEMORY} is damaged, or is from a later release. "
            "Restore it, or move it away to go on without the history of the marks."
        ) from error


def remember(out: OutFolder, memory: Memory) -> None:
    data = memory.model_dump_json().encode(errors="replace")
    if out.read(MEMORY) != data:
        write_atomically(out.path / MEMORY, data, out.path / STATE / "partial", durably=True)
