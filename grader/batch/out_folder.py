"""The folder that --out names. Only files that the grader wrote are ever replaced or removed."""

import fcntl
import json
import os
from collections.abc import Iterable, Iterator
from contextlib import contextmanager
from pathlib import Path

from grader.errors import UserError
from grader.message import say

STATE = ".grader"


def write_atomically(path: Path, data: bytes, partial: Path | None = None) -> None:
    partial = partial or path.with_name(f".{path.name}.{os.getpid()}")
    try:
        path.parent.mkdir(parents=True, exist_ok=True)
        partial.write_bytes(data)
        partial.replace(path)
    except OSError as error:
        if partial.is_file():
            partial.unlink()
        raise UserError(say("cannot-write", path=str(path), error=str(error.strerror))) from error


class OutFolder:
    def __init__(self, path: Path) -> None:
        self.path = path
        self._written: set[str] = set()
        try:
            self._owned = set(json.loads(self.read(f"{STATE}/files.json") or "[]"))
        except ValueError:
            self._owned = set()

    def read(self, name: str) -> bytes | None:
        try:
            return (self.path / name).read_bytes()
        except OSError:
            return None

    def claim(self, names: Iterable[str]) -> None:
        """Recorded before they are written, so that an interrupted run still knows its own files."""
        wanted = set(names)
        for name in sorted(wanted - self._owned):
            if os.path.lexists(self.path / name):
                raise UserError(f"{self.path / name} is not the grader's own file. Move it, or use another --out.")
        self._written |= wanted
        if not wanted <= self._owned:
            self._save_list(self._owned | wanted)

    def write(self, name: str, data: bytes | str) -> None:
        assert name in self._written or name.startswith(STATE)
        data = data.encode(errors="replace") if isinstance(data, str) else data
        if self.read(name) != data:
            write_atomically(self.path / name, data, self.path / STATE / "partial")

    def remove_leftovers(self) -> None:
        """Such as the page of a team that is no longer in the batch, or a gradebook that is now out of date."""
        for name in self._owned - self._written:
            if (self.path / name).resolve().is_relative_to(self.path.resolve()):
                (self.path / name).unlink(missing_ok=True)
        self._save_list(self._written)

    def _save_list(self, names: set[str]) -> None:
        self._owned = set(names)
        self.write(f"{STATE}/files.json", json.dumps(sorted(names)))


@contextmanager
def locked(path: Path) -> Iterator[OutFolder]:
    """The system drops the lock when the process ends, however it ends."""
    try:
        (path / STATE).mkdir(parents=True, exist_ok=True)
        lock = (path / STATE / "lock").open("w")
    except OSError as error:
        raise UserError(f"Cannot use {path} for the results: {error.strerror}.") from error
    with lock:
        try:
            fcntl.lockf(lock, fcntl.LOCK_EX | fcntl.LOCK_NB)
        except OSError as error:
            raise UserError(f"Another run is using {path}. Wait for it, or use another --out.") from error
        yield OutFolder(path)
