"""What a child process is started with, on any system."""

from collections.abc import Callable
from dataclasses import dataclass
from pathlib import Path


@dataclass(frozen=True)
class Launch:
    command: list[str]
    folder: Path
    stdout: int
    most_bytes: int
    seconds: float
    """The system's own cap on CPU time, in case the grader is gone."""
    reserves_memory: bool
    fds: tuple[int, ...] = ()
    user: str | None = None
    confine: Callable[[], None] | None = None
    """Runs in the child, just before the command does."""
