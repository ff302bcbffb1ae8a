"""What grading one submission yields. It holds no marks, so weights can change without a rerun."""

from typing import Literal

from pydantic import BaseModel

from grader.text import printable, shorten

Verdict = Literal["passed", "failed", "crashed", "timeout", "memory", "output-limit", "skipped", "review", "error"]


class Flag(BaseModel, frozen=True):
    """Something for a person to know about a whole submission."""

    kind: str
    text: str

    def __str__(self) -> str:
        return f"{self.kind}: {self.text}"


class Grid(BaseModel):
    label: str
    width: int
    cells: str
    """Row by row: T, F, or ? where nothing is specified."""
    differing: list[int] = []


class Outcome(BaseModel):
    verdict: Verdict
    message: str = ""
    code: str = ""
    """The smallest failing input, ready to paste."""
    output: str = ""
    grids: list[Grid] = []
    cause: str | None = None
    """The case that blocked this one, or that showed the same fault first."""
    excused: bool = False
    """Passed only because its fault is charged to another case."""
    explained: bool = False
    """The message says what to look for, and the case's own hint would point elsewhere."""
    fault: str = ""
    """Equal in two outcomes that show one bug, as when the same line threw the same exception."""

    def made_safe(self) -> "Outcome":
        """Student text, cut to size and with nothing that could break a file or a terminal."""
        texts = {name: getattr(self, name) for name in ("message", "code", "output", "fault")}
        return self.model_copy(update={name: shorten(printable(text), 4000) for name, text in texts.items()})


class Record(BaseModel):
    outcomes: dict[str, Outcome]
    served_by: dict[int, str]
    """For each attempted part, the folder that was graded for it."""
    sandbox: str
    strain: float = 0
    """The largest fraction of a time limit that any call used."""
