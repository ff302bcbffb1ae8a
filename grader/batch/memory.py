"""What the --out folder remembers from one run to the next, besides the graded work."""

from typing import Literal

from pydantic import BaseModel, ValidationError

from grader.batch.out_folder import STATE, OutFolder, write_atomically
from grader.errors import UserError
from grader.rulings.known import Known
from grader.sandbox.sandbox import SandboxKind
from grader.words.lang import Lang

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
    sandbox: SandboxKind | None = None
    no_sandbox: bool = False


class InputCopy(BaseModel, frozen=True):
    """One file or folder that a run was given, and the copy of it that the --out folder keeps."""

    option: str
    """A field of `Inputs`, such as "roster"."""
    number: int
    """1 for the first path that the option was given, and so on."""
    path: str
    """As it was typed."""
    absolute: str
    from_out: str
    """The way to the original from the --out folder, in case the two are moved together."""
    file_name: str
    digest: str
    """A hash of what was copied."""
    is_in_use: bool = False
    """Whether the last run read the copy, for want of the original."""

    @property
    def folder(self) -> str:
        return f"{self.option}-{self.number}-{self.digest}"


class Basis(BaseModel):
    """A student's mark, and what it rested on."""

    mark: float | None
    standing: str
    work: str = ""
    rulings: list[str] = []


class Change(BaseModel):
    """One line of the history of the marks."""

    when: str
    student: str
    before: str
    after: str
    why: str


class Publication(BaseModel):
    """The marks that the TA imported into the course's system at one time."""

    when: str
    destination: str
    """The system and its grade item. Empty if an earlier release recorded it."""
    cells: dict[str, str]
    """Each student's mark as it was written, blanks included."""
    unsure: list[str] = []
    """The students whom a later record changed before it was undone. That import may have been made all the same."""

    @property
    def sure_cells(self) -> dict[str, str]:
        return {key: cell for key, cell in self.cells.items() if key not in self.unsure}

    def is_to(self, destination: str) -> bool:
        return self.destination in ("", destination)


class TeamShown(BaseModel):
    """A team as the last class page showed it."""

    standing: str
    source: str
    digest: str | None
    """The digest of the work that the team's record was about."""


class HandEdit(BaseModel):
    """A mark that someone typed into a gradebook file."""

    student: str
    typed: str
    kept_in: str


class Memory(BaseModel):
    format: Literal[1, 2] = 1
    """It is 1 until classroom/upgrade.py has read whatever an earlier release left in the folder."""
    inputs: Inputs | None = None
    run_from: list[str] = []
    """The folder that the last run was started in, where the paths in `inputs` begin. It is given twice: relative to
    the --out folder, and then as an absolute path, in case the --out folder alone has moved."""
    copies: list[InputCopy] = []
    """One for each path in `inputs`. It is empty if the last run was by a release that kept no copies."""
    dropped: dict[str, str] = {}
    """Inputs that an earlier run had, and this one lacks."""
    students: dict[str, Basis] = {}
    changes: list[Change] = []
    teams: dict[str, TeamShown] = {}
    publications: list[Publication] = []
    hand_edits: list[HandEdit] = []
    written: dict[str, list[str]] = {}
    """Digests of the last versions of each gradebook file, by which an edit by hand is noticed."""
    known: Known = Known()
    checked: dict[str, list[str]] = {}
    """The items that each `checked` cleared when it was first met, by the ruling's key."""
    read: dict[str, str] = {}
    """The teams that were opened at the desk, and their work at the time."""

    @property
    def copies_in_use(self) -> list[str]:
        return [copy.path for copy in self.copies if copy.is_in_use]

    def last_publication(self, destination: str) -> Publication | None:
        for publication in reversed(self.publications):
            if publication.is_to(destination):
                return publication
        return None


def recall(out: OutFolder) -> Memory:
    data = out.read(MEMORY)
    if not data:
        return Memory()
    try:
        return Memory.model_validate_json(data)
    except ValidationError as error:
        raise UserError(
            f"{out.path / MEMORY} is damaged, or is from a later release. "
            "Restore it, or move it away to go on without the history of the marks."
        ) from error


def remember(out: OutFolder, memory: Memory) -> None:
    data = memory.model_dump_json().encode(errors="replace")
    if out.read(MEMORY) != data:
        write_atomically(out.path / MEMORY, data, out.path / STATE / "partial", durably=True)
