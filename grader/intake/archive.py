"""Lists the files in a folder, a zip or a tar, so that the rest of intake can treat them alike.

Nothing is written to disk under a name that the archive chose, and nothing large is read.
"""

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
from typing import IO, NamedTuple, cast

from grader.errors import NoMark
from grader.intake.entry_names import legible, name_in_zip
from grader.intake.junk import is_clutter
from grader.intake.names import ARCHIVE, DOCUMENT, Parts, is_archive_but_not_jar, is_text
from grader.message import Message, say
from grader.text import printable

MOST_UNPACKED_BYTES = 1 << 30
"""The limit for a tar, or for the archives inside one upload. Those must be read from end to end, junk and all."""
MOST_BYTES = 200 << 20
MOST_TEXT_BYTES = 2 << 20
_MOST_IN_A_TAR = 200_000
_IN_MEMORY = 1 << 20
_HEAD = 512
"""This many bytes are enough to tell what kind of file it is."""
_ZIP_IS_ENCRYPTED = 0x1

DAMAGED = (zipfile.BadZipFile, tarfile.TarError, zlib.error, lzma.LZMAError, OSError, EOFError, ValueError)
_RAR_OR_7Z = (b"Rar!", b"7z\xbc\xaf")
_COMPRESSED: dict[bytes, Callable[[IO[bytes]], io.BufferedIOBase]] = {
    b"\x1f\x8b": lambda file: gzip.GzipFile(fileobj=file),
    b"BZ": bz2.BZ2File,
    b"\xfd7": lzma.LZMAFile,
}
_ARCHIVE_STARTS = (b"PK\x03\x04", b"\x1f\x8b", b"BZh", b"\xfd7zXZ", *_RAR_OR_7Z)
_ABSOLUTE_PATH = re.compile(r"[/\\]|[A-Za-z]:[/\\]")  # /home or C:\Users

Opener = Callable[[], IO[bytes]]


@dataclass(frozen=True)
class Member:
    """One file, folder or link inside a folder or an archive."""

    path: Parts
    size: int = 0
    open: Opener | None = None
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
            path = Path(entry.path)
            name = legible(os.fsencode(entry.name))
            parts = (*above, name)
            if is_clutter((name,)) or path == skip:
                continue
            if entry.is_dir(follow_symlinks=False):
                yield Member(parts)
                waiting.append((path, parts))
            elif entry.is_file(follow_symlinks=False):
                yield replace(file_member(path), path=parts)
            else:
                yield Member(parts, is_link=True)


def is_archive(name: str, member: Member) -> bool:
    """Goes by the file's name or, failing that, by its first bytes."""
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
    is_a_tar = head[257:262] == b"ustar"
    return is_a_tar or head.startswith(_ARCHIVE_STARTS)


def list_archive(member: Member) -> list[Member]:
    """The members of a zip or a tar. Raises NoMark if it cannot be read."""
    assert member.open
    name = member.path[-1]
    if member.locked:
        raise member.locked
    try:
        file = member.open()
        file.seek(0)
        head = file.read(_HEAD)
        file.seek(0)
        if _is_rar_or_7z(name, head):
            raise NoMark("unreadable", say("archive-rar", name=name), "Unpack it by hand, or ask for a zip.")
        if _is_zip(name, head):
            if isinstance(file, zipfile.ZipExtFile):  # each seek backwards would unpack it again
                file = _spooled(file, member.size)
            return _list_zip(zipfile.ZipFile(file))
        with file:
            decompressor = _COMPRESSED.get(head[:2])
            if decompressor:
                return _list_tar(decompressor(file))
            return _list_tar(file)
    except (*DAMAGED, RuntimeError) as error:
        problem = say("archive-damaged", name=name, error=str(error))
        raise NoMark("unreadable", problem, "Ask for it again.") from error


def _is_rar_or_7z(name: str, head: bytes) -> bool:
    if head.startswith(b"PK"):  # a zip, whatever it is called
        return False
    return head.startswith(_RAR_OR_7Z) or name.lower().endswith((".rar", ".7z"))


def _is_zip(name: str, head: bytes) -> bool:
    if head.startswith(b"PK"):
        return True
    return name.lower().endswith((".zip", ".jar")) and not _begins_an_archive(head)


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
        is_folder = name.endswith(("/", "\\"))
        is_link = stat.S_ISLNK(info.external_attr >> 16)
        opener = None
        if not is_folder and not is_link:
            opener = partial(archive.open, info)
        member = _member(name, info.file_size, is_link)
        growth = max(0, info.file_size - info.compress_size)
        members.append(replace(member, open=opener, growth=growth, locked=_why_locked(info)))
    return [member for member in members if member.path]


def _why_locked(info: zipfile.ZipInfo) -> NoMark | None:
    if info.flag_bits & _ZIP_IS_ENCRYPTED:
        return NoMark("unreadable", say("archive-encrypted"), "Ask for one without a password.")
    # Python's other decompressors cannot be told to stop at a size.
    if info.compress_type not in (zipfile.ZIP_STORED, zipfile.ZIP_DEFLATED):
        return NoMark("unreadable", say("archive-unusual"), "Unpack it by hand.")
    return None


class _Guarded:
    """A tar's stream that refuses a huge read. tarfile reads a header whole, however large it claims to be."""

    def __init__(self, file: IO[bytes] | io.BufferedIOBase) -> None:
        self._file = file
        self.seek = file.seek
        self.tell = file.tell
        self.seekable = file.seekable

    def read(self, size: int) -> bytes:
        if not 0 <= size <= 2 * MOST_TEXT_BYTES or self.tell() > MOST_UNPACKED_BYTES:
            raise too_large(MOST_UNPACKED_BYTES)
        return self._file.read(size)


def _list_tar(file: IO[bytes] | io.BufferedIOBase) -> list[Member]:
    members: list[Member] = []
    bytes_in_memory = 0
    with tarfile.open(fileobj=cast(IO[bytes], _Guarded(file)), mode="r:") as archive:
        for info in archive:
            is_link = not info.isfile() and not info.isdir()
            member = _member(legible(os.fsencode(info.name)), info.size, is_link)
            if info.offset_data + info.size > MOST_UNPACKED_BYTES:
                raise too_large(MOST_UNPACKED_BYTES)
            if member.path and info.isfile():
                content = archive.extractfile(info)
                assert content  # only a folder or a device has none
                kept = _keep_for_later(member, content)
                member = replace(member, open=kept.open, in_a_tar=True)
                bytes_in_memory += kept.bytes_in_memory
            members.append(member)
            if len(members) > _MOST_IN_A_TAR:
                raise NoMark("refused", say("too-many-files", most=_MOST_IN_A_TAR))
            if bytes_in_memory > MOST_BYTES:
                raise too_large(MOST_BYTES)
    return [member for member in members if member.path]


class _KeptFile(NamedTuple):
    open: Opener
    bytes_in_memory: int


def _keep_for_later(member: Member, content: IO[bytes]) -> _KeptFile:
    """A tar is read only once, so text and archives are copied as they go by. Any other file will open as empty."""
    name = member.path[-1]
    if is_clutter(member.path):
        return _KeptFile(io.BytesIO, 0)
    if is_archive_but_not_jar(name) and member.size > _IN_MEMORY:
        copy = _spooled(content, member.size)
        return _KeptFile(lambda: open(os.dup(copy.fileno()), "rb"), _IN_MEMORY)
    head = content.read(_HEAD)
    if is_text(name) or ARCHIVE.search(name) or _begins_an_archive(head):
        data = head + content.read(MOST_TEXT_BYTES)
        return _KeptFile(partial(io.BytesIO, data), len(data))
    return _KeptFile(io.BytesIO, 0)


def _member(name: str, size: int, is_link: bool) -> Member:
    """The member that an archive lists under this name, with no way to open it yet."""
    path = tuple(part for part in re.split(r"[/\\]", printable(name)) if part not in ("", "."))
    unsafe = repair = None
    if _ABSOLUTE_PATH.match(name):
        unsafe = say("is-absolute")
    elif ".." in path:
        unsafe = say("climbs-out")
    if "\\" in name:
        repair = say("read-backslashes")
    elif "__MACOSX" in path:
        repair = say("ignored-macosx")
    return Member(path, size, unsafe=unsafe, repair=repair, is_link=is_link)
