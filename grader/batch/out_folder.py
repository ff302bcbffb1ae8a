"""The folder that --out names. Only files that the grader wrote are ever replaced or removed."""

import json
import os
import shutil
from collections.abc import Iterable, Iterator
from contextlib import contextmanager
from pathlib import Path

from grader.errors import UserError
from grader.message import say
from grader.system import this_system

STATE = ".grader"
_LIST_OF_OUR_FILES = f"{STATE}/files.json"


def write_atomically(path: Path, data: bytes, partial: Path | None = None, *, durably: bool = False) -> None:
    """Writes to the file `partial` and then renames it, so that nobody ever sees half a file.

    `durably` is for what cannot be made again, and must survive a loss of power.
    """
    if partial is None:
        partial = path.with_name(f".{path.name}.{os.getpid()}")
    try:
        path.parent.mkdir(parents=True, exist_ok=True)
        with partial.open("wb") as file:
            file.write(data)
            if durably:
                file.flush()
                os.fsync(file.fileno())
        partial.replace(path)
    except OSError as error:
        if partial.is_file():
            partial.unlink()
        raise UserError(say("cannot-write", path=str(path), error=str(error.strerror))) from error


class OutFolder:
    def __init__(self, path: Path) -> None:
        self.path = path
        try:
            self._owned = set(json.loads(self.read(_LIST_OF_OUR_FILES) or "[]"))
        except (ValueError, TypeError):
            self._owned = set()
        # The list is saved before anything is graded, so graded work with no list means that it was lost.
        self._list_was_lost = not self._owned and (path / STATE / "graded").is_dir()

    def read(self, name: str) -> bytes | None:
        try:
            return (self.path / name).read_bytes()
        except OSError:
            return None

    def owns(self, name: str) -> bool:
        return name in self._owned

    def claim(self, names: Iterable[str]) -> None:
        """Lists these files as ours before they are written, so that an interrupted run still knows its own files."""
        wanted = set(names)
        for name in sorted(wanted - self._owned):
            if os.path.lexists(self.path / name) and not self._list_was_lost:
                raise UserError(f"{self.path / name} is not the grader's own file. Move it, or use another --out.")
        if not wanted <= self._owned:
            self._save_list(self._owned | wanted)

    def write(self, name: str, data: bytes | str) -> None:
        assert name in self._owned or name.startswith(STATE)
        if isinstance(data, str):
            data = data.encode(errors="replace")
        if self.read(name) != data:
            write_atomically(self.path / name, data, self.path / STATE / "partial")

    def keep_only(self, names: set[str]) -> None:
        """Removes our other files, such as the page of a team that has left the batch."""
        for name in self._owned - names:
            if (self.path / name).resolve().is_relative_to(self.path.resolve()):
                (self.path / name).unlink(missing_ok=True)
        self._save_list(names)
        self._list_was_lost = False

    def _save_list(self, names: set[str]) -> None:
        self._owned = set(names)
        self.write(_LIST_OF_OUR_FILES, json.dumps(sorted(names)))


@contextmanager
def locked(path: Path) -> Iterator[OutFolder]:
    """Opens the folder for one run at a time. The system drops the lock when the process ends, however it ends."""
    is_new = not path.exists()
    try:
        (path / STATE).mkdir(parents=True, exist_ok=True)
        lock = (path / STATE / "lock").open("w")
    except OSError as error:
        raise UserError(f"Cannot use {path} for the results: {error.strerror}.") from error
    with lock:
        try:
            this_system.lock(lock)
        except OSError as error:
            raise UserError(
                f"Another run is using {path}. Wait for it, stop `grader review`, or use another --out."
            ) from error
        try:
            yield OutFolder(path)
        finally:
            if is_new and len(list(path.rglob("*"))) == 2:  # a mistake stopped the run, and only the lock was made
                lock.close()  # Windows cannot remove a file that is open
                shutil.rmtree(path)
