"""What `check` keeps between runs. Nothing that gives a real mark may read it, since a student can write to it."""

import hashlib
import os
from contextlib import suppress
from dataclasses import dataclass
from pathlib import Path

UNSTEADY = "unsteady"
"""The key that is set once the compiler has given up, which it may not do the next time."""
_MOST_FILES = 500
_CHECKSUM_BYTES = 32


@dataclass(frozen=True)
class Cache:
    """A folder with a file for each entry.

    The file's name is a hash of all that the entry depends on, so an entry is never out of date.
    The file starts with a checksum, and a damaged entry is treated as missing.
    """

    folder: Path
    conditions: str
    """What every entry depends on: the grader, the cases, the seed and the runtime."""

    def get(self, *key: object) -> bytes | None:
        try:
            stored = self._path(key).read_bytes()
        except OSError:
            return None
        checksum = stored[:_CHECKSUM_BYTES]
        data = stored[_CHECKSUM_BYTES:]
        if hashlib.sha256(data).digest() != checksum:
            return None
        return data

    def put(self, data: bytes, *key: object) -> None:
        with suppress(OSError):  # with no room or no permission, the next check is only slower
            self.folder.mkdir(parents=True, exist_ok=True)
            if len(os.listdir(self.folder)) > _MOST_FILES:
                for entry in self.folder.glob("*.entry"):
                    entry.unlink()
            self._path(key).write_bytes(hashlib.sha256(data).digest() + data)

    def _path(self, key: object) -> Path:
        depends_on = ascii((self.conditions, key))
        return self.folder / f"{hashlib.sha256(depends_on.encode()).hexdigest()}.entry"
