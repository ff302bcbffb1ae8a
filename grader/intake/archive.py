"""Folders and archives as lists of members. Nothing is unpacked under its own name, and nothing large is read."""

import bz2
import gzip
import io
import lzma
import os
import re
import shutil
import stat
import tarfile
import tempfile
import zipfile
import zlib
from collections.abc import Callable, Iterator
from dataclasses import dataclass, replace
from functools import partial
from pathlib import Path
from typing import IO, cast

from grader.errors import NoMark
from grader.intake.entry_names import legible, name_in_zip
from grader.intake.junk import is_clutter
from grader.intake.names import ARCHIVE, DOCUMENT, Parts, is_text
from grader.message import Message, say
from grader.text import printable

MOST_UNPACKED_BYTES = 1 << 30
"""Of a tar, or of the archives inside one upload. Those must be read through, junk and all."""
MOST_BYTES = 200 << 20
MOST_TEXT_BYTES = 2 << 20
_MOST_IN_A_TAR = 200_000
_IN_MEMORY = 1 << 20
_HEAD = 512

DAMAGED = (zipfile.BadZipFile, tarfile.TarError, zlib.error, lzma.LZMAError, OSError, EOFError, ValueError)
_RAR_OR_7Z = (b"Rar!", b"7z\xbc\xaf")
_COMPRESSED: dict[bytes, Callable[[IO[bytes]], io.BufferedIOBase]] = {
    b"\x1f\x8b": lambda file: gzip.GzipFile(fileobj=file),
    b"BZ": bz2.BZ2File,
    b"\xfd7": lzma.LZMAFile,
}


@dataclass(frozen=True)
class Member:
    path: Parts
    size: int = 0
    open: Callable[[], IO[bytes]] | None = None
    """None for a folder or a link."""
    unsafe: Message | None = None
    repair: Message | None = None
    is_link: bool = False
    growth: int = 0
    """How much larger it is than in its zip."""
    in_a_tar: bool = False
    locked: NoMark | None = None
    """Why it cannot be read, though its zip can be listed."""

    def under(self, prefix: Parts) -> "Member":
        return replace(self, path=prefix + self.path)


def too_large(most: int) -> NoMark:
    return NoMark("refused", say("unpacks-too-large", megabytes=most >> 20))


def file_member(path: Path) -> Member:
    return Member((path.name,), path.stat().st_size, lambda: path.open("rb"))


def list_folder(folder: Path, skip: Path | None = None) -> Iterator[Member]:
    waiting: list[tuple[Path, Parts]] = [(folder, ())]
    while waiting:
        here, above = waiting.pop()
        try:
            entries = sorted(os.scandir(here), key=lambda entry: entry.name)
        except OSError as error:
            yield Member(above or (folder.name,), unsafe=say("cannot-be-read", error=str(error.strerror)))
            continue
        for entry in entries:
            path, parts = Path(entry.path), (*above, legible(os.fsencode(entry.name)))
            if is_clutter(parts[-1:]) or path == skip:
                continue
            if entry.is_dir(follow_symlinks=False):
                yield Member(parts)
                waiting.append((path, parts))
            elif entry.is_file(follow_symlinks=False):
                yield replace(file_member(path), path=parts)
            else:
                yield Member(parts, is_link=True)


def is_archive(name: str, member: Member) -> bool:
    """By its name or, failing that, by how it begins."""
    if ARCHIVE.search(name):
        return True
    if not member.open or member.locked or DOCUMENT.search(name):
        return False
    try:
        with member.open() as file:
            return _begins_an_archive(file.read(_HEAD))
    except DAMAGED:
        return False


def _begins_an_archive(head: bytes) -> bool:
    return head.startswith((b"PK\x03\x04", b"\x1f\x8b", b"BZh", b"\xfd7zXZ", *_RAR_OR_7Z)) or head[257:262] == b"ustar"


def list_archive(member: Member) -> list[Member]:
    assert member.open
    name = member.path[-1]
    if member.locked:
        raise member.locked
    try:
        file = member.open()
        file.seek(0)
        magic = file.read(_HEAD)
        file.seek(0)
        if magic.startswith(_RAR_OR_7Z) or (name.lower().endswith((".rar", ".7z")) and magic[:2] != b"PK"):
            raise NoMark("unreadable", say("archive-rar", name=name), "Unpack it by hand, or ask for a zip.")
        if magic[:2] == b"PK" or (name.lower().endswith((".zip", ".jar")) and not _begins_an_archive(magic)):
            if isinstance(file, zipfile.ZipExtFile):  # each seek backwards would unpack it again
                file = _spooled(file, member.size)
            return _list_zip(zipfile.ZipFile(file))
        with file:
            return _list_tar(_COMPRESSED[magic[:2]](file) if magic[:2] in _COMPRESSED else file)
    except (*DAMAGED, RuntimeError) as error:
        problem = say("archive-damaged", name=name, error=str(error))
        raise NoMark("unreadable", problem, "Ask for it again.") from error


def _spooled(file: IO[bytes], size: int) -> IO[bytes]:
    """A copy that is quick to seek in. A large one is a temporary file with no name."""
    if size > MOST_UNPACKED_BYTES:
        raise too_large(MOST_UNPACKED_BYTES)
    copy = tempfile.SpooledTemporaryFile(_IN_MEMORY)
    shutil.copyfileobj(file, copy)
    copy.seek(0)
    return copy


def _list_zip(archive: zipfile.ZipFile) -> list[Member]:
    members = []
    for info in archive.infolist():
        name = name_in_zip(info)
        opener = None if name.endswith(("/", "\\")) else partial(archive.open, info)
        member = _member(name, info.file_size, opener, link=stat.S_ISLNK(info.external_attr >> 16))
        members.append(replace(member, growth=max(0, info.file_size - info.compress_size), locked=_lock_on(info)))
    return [member for member in members if member.path]


def _lock_on(info: zipfile.ZipInfo) -> NoMark | None:
    if info.flag_bits & 1:
        return NoMark("unreadable", say("archive-encrypted"), "Ask for one without a password.")
    # Python's other decompressors cannot be told to stop at a size.
    if info.compress_type not in (zipfile.ZIP_STORED, zipfile.ZIP_DEFLATED):
        return NoMark("unreadable", say("archive-unusual"), "Unpack it by hand.")
    return None


class _Guarded:
    """A tar's stream. tarfile reads a header whole, however large it claims to be."""

    def __init__(self, file: IO[bytes] | io.BufferedIOBase) -> None:
        self._file, self.seek, self.tell, self.seekable = file, file.seek, file.tell, file.seekable

    def read(self, size: int) -> bytes:
        if not 0 <= size <= 2 * MOST_TEXT_BYTES or self.tell() > MOST_UNPACKED_BYTES:
            raise too_large(MOST_UNPACKED_BYTES)
        return self._file.read(size)


def _list_tar(file: IO[bytes] | io.BufferedIOBase) -> list[Member]:
    members: list[Member] = []
    kept = 0
    with tarfile.open(fileobj=cast(IO[bytes], _Guarded(file)), mode="r:") as archive:
        for info in archive:
            member = _member(legible(os.fsencode(info.name)), info.size, None, not (info.isfile() or info.isdir()))
            if info.offset_data + info.size > MOST_UNPACKED_BYTES:
                raise too_large(MOST_UNPACKED_BYTES)
            if member.path and info.isfile() and (content := archive.extractfile(info)):
                opener, size = _worth_keeping(member, content)
                member, kept = replace(member, open=opener, in_a_tar=True), kept + size
            members.append(member)
            if len(members) > _MOST_IN_A_TAR:
                raise NoMark("refused", say("too-many-files", most=_MOST_IN_A_TAR))
            if kept > MOST_BYTES:
                raise too_large(MOST_BYTES)
    return [member for member in members if member.path]


def _worth_keeping(member: Member, content: IO[bytes]) -> tuple[Callable[[], IO[bytes]], int]:
    """A tar is read once, from end to end. Returns a way to open what may be wanted later, and its size in memory."""
    name, data = member.path[-1], b""
    if is_clutter(member.path):
        return io.BytesIO, 0
    if ARCHIVE.search(name) and not name.lower().endswith(".jar") and member.size > _IN_MEMORY:
        copy = _spooled(content, member.size)
        return lambda: open(os.dup(copy.fileno()), "rb"), _IN_MEMORY
    head = content.read(_HEAD)
    if is_text(name) or ARCHIVE.search(name) or _begins_an_archive(head):
        data = head + content.read(MOST_TEXT_BYTES)
    return partial(io.BytesIO, data), len(data)


def _member(name: str, size: int, opener: Callable[[], IO[bytes]] | None, link: bool) -> Member:
    path = tuple(part for part in re.split(r"[/\\]", printable(name)) if part not in ("", "."))
    unsafe = repair = None
    if re.match(r"[/\\]|[A-Za-z]:[/\\]", name):
        unsafe = say("is-absolute")
    elif ".." in path:
        unsafe = say("climbs-out")
    if "\\" in name:
        repair = say("read-backslashes")
    elif "__MACOSX" in path:
        repair = say("ignored-macosx")
    return Member(path, size, None if link else opener, unsafe, repair, link)
