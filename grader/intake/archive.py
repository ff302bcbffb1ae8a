"""Folders and archives as lists of members, read in memory and within limits."""

import bz2
import gzip
import io
import lzma
import os
import re
import stat
import tarfile
import unicodedata
import zipfile
import zlib
from collections.abc import Callable, Iterator
from dataclasses import dataclass, field, replace
from functools import partial
from pathlib import Path
from typing import IO

from grader.errors import NoMark
from grader.message import Message, say
from grader.text import printable

MOST_BYTES = 200 << 20
MOST_FILES = 20_000
MOST_NESTING = 3
MOST_TEXT_BYTES = 2 << 20

Parts = tuple[str, ...]
ARCHIVE = re.compile(r"\.(zip|tar|tgz|tar\.(gz|bz2|xz)|rar|7z)$", re.IGNORECASE)
_CLUTTER = {"__macosx", "__pycache__", "node_modules", "venv", "site-packages"}
_VENV_FOLDERS = {"bin", "include", "lib", "lib64", "scripts", "share"}
DAMAGED = (zipfile.BadZipFile, tarfile.TarError, zlib.error, lzma.LZMAError, OSError, EOFError, ValueError)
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
    """None for a folder."""
    unsafe: Message | None = None
    repair: Message | None = None

    def under(self, prefix: Parts) -> "Member":
        return replace(self, path=prefix + self.path)


@dataclass
class Contents:
    texts: dict[Parts, bytes] = field(default_factory=dict)
    archives: set[Parts] = field(default_factory=set)
    repairs: list[Message] = field(default_factory=list)
    others: list[Parts] = field(default_factory=list)
    unopened: list[NoMark] = field(default_factory=list)
    size: int = 0
    count: int = 0


def is_clutter(path: Parts) -> bool:
    return any(name.lower() in _CLUTTER or (name.startswith(".") and name != "..") for name in path)


def is_text(name: str) -> bool:
    """The only files that are ever read."""
    return bool(re.search(r"\.(java|py)(\.txt)?$|^(read|lisez)[ _-]?(me|moi)", name, re.IGNORECASE)) and not (
        ARCHIVE.search(name) or name.lower().endswith((".pdf", ".doc", ".docx", ".pages", ".odt"))
    )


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
        in_a_venv = any(entry.name == "pyvenv.cfg" for entry in entries)
        for entry in entries:
            path, parts = Path(entry.path), (*above, _legible(os.fsencode(entry.name)))
            if is_clutter(parts[-1:]) or path == skip or (in_a_venv and entry.name.lower() in _VENV_FOLDERS):
                continue
            if entry.is_dir(follow_symlinks=False):
                yield Member(parts)
                waiting.append((path, parts))
            elif entry.is_file(follow_symlinks=False):
                yield replace(file_member(path), path=parts)
            else:
                yield Member(parts, unsafe=say("is-a-link"))


def list_archive(member: Member) -> list[Member]:
    assert member.open
    name = member.path[-1]
    try:
        file = member.open()
        magic = file.read(6)
        file.seek(0)
        if magic.startswith((b"Rar!", b"7z\xbc\xaf")) or (
            name.lower().endswith((".rar", ".7z")) and magic[:2] != b"PK"
        ):
            raise NoMark("unreadable", say("archive-rar", name=name), "Unpack it by hand, or ask for a zip.")
        if magic[:2] == b"PK" or (name.lower().endswith(".zip") and magic[:2] not in _COMPRESSED):
            if isinstance(file, zipfile.ZipExtFile):  # each seek backwards would unpack it again
                file = io.BytesIO(file.read(MOST_BYTES))
            return _list_zip(zipfile.ZipFile(file))
        with file:
            return _list_tar(_COMPRESSED[magic[:2]](file) if magic[:2] in _COMPRESSED else file)
    except (*DAMAGED, RuntimeError) as error:
        problem = say("archive-damaged", name=name, error=str(error))
        raise NoMark("unreadable", problem, "Ask for it again.") from error


def unpack(members: list[Member]) -> Contents:
    """One submission's sources and README, from any depth of archives."""
    contents = Contents()
    _unpack(members, contents, depth=0)
    return contents


def _unpack(members: list[Member], contents: Contents, depth: int) -> None:
    contents.count += len(members)
    # Files on disk are never unpacked, so a large video beside the code does no harm.
    contents.size += sum(m.size for m in members if depth or ARCHIVE.search(m.path[-1]))
    if contents.count > MOST_FILES:
        raise NoMark("refused", say("too-many-files", most=MOST_FILES))
    if contents.size > MOST_BYTES:
        raise NoMark("refused", say("unpacks-too-large", megabytes=MOST_BYTES >> 20))
    for member in members:
        name = member.path[-1]
        if member.unsafe:
            raise NoMark("refused", say("bad-file", path="/".join(member.path), why=member.unsafe))
        if member.repair and member.repair not in contents.repairs:
            contents.repairs.append(member.repair)
        if not member.open or is_clutter(member.path):
            continue
        if ARCHIVE.search(name):
            _unpack_archive(member, contents, depth)
        elif is_text(name):
            contents.texts[member.path] = _read(member, MOST_TEXT_BYTES - sum(map(len, contents.texts.values())))
        else:
            contents.others.append(member.path)


def _unpack_archive(member: Member, contents: Contents, depth: int) -> None:
    if depth == MOST_NESTING:
        raise NoMark("refused", say("nested-too-deep", most=MOST_NESTING))
    try:
        inner = list_archive(member)
    except NoMark as problem:
        if problem.kind == "refused":
            raise
        contents.unopened.append(problem)
        return
    contents.archives.add(member.path)
    _unpack([each.under(member.path) for each in inner], contents, depth + 1)


def _read(member: Member, room: int) -> bytes:
    assert member.open
    if member.size > room:
        raise NoMark("refused", say("source-too-large", megabytes=MOST_TEXT_BYTES >> 20))
    try:
        with member.open() as file:
            return file.read(member.size + 1)
    except (*DAMAGED, RuntimeError) as error:
        why = say("cannot-be-read", error=str(error))
        raise NoMark("unreadable", say("bad-file", path="/".join(member.path), why=why)) from error


def _list_zip(archive: zipfile.ZipFile) -> list[Member]:
    members = []
    for info in archive.infolist():
        name = info.filename if info.flag_bits & 0x800 else _legible(info.filename.encode("cp437", "replace"))
        opener = None if name.endswith(("/", "\\")) else partial(_open_in_zip, archive, info)
        members.append(_member(name, info.file_size, opener, link=stat.S_ISLNK(info.external_attr >> 16)))
    return [member for member in members if member.path]


def _open_in_zip(archive: zipfile.ZipFile, info: zipfile.ZipInfo) -> IO[bytes]:
    if info.flag_bits & 1:
        raise NoMark("unreadable", say("archive-encrypted"), "Ask for one without a password.")
    # Python's other decompressors cannot be told to stop at a size.
    if info.compress_type not in (zipfile.ZIP_STORED, zipfile.ZIP_DEFLATED):
        raise NoMark("unreadable", say("archive-unusual"), "Unpack it by hand.")
    return archive.open(info)


def _list_tar(file: IO[bytes] | io.BufferedIOBase) -> list[Member]:
    data = file.read(MOST_BYTES + 1)
    if len(data) > MOST_BYTES:
        raise NoMark("refused", say("unpacks-too-large", megabytes=MOST_BYTES >> 20))
    members: list[Member] = []
    with tarfile.open(fileobj=io.BytesIO(data), mode="r:") as archive:
        for info in archive:
            kept = is_text(info.name.rpartition("/")[2]) or ARCHIVE.search(info.name)
            content = data[info.offset_data : info.offset_data + info.size] if kept else b""
            opener = None if info.isdir() else partial(io.BytesIO, content)
            link = not (info.isfile() or info.isdir())
            members.append(_member(_legible(os.fsencode(info.name)), info.size, opener, link))
            if len(members) > MOST_FILES:
                break
    return [member for member in members if member.path]


def _member(name: str, size: int, opener: Callable[[], IO[bytes]] | None, link: bool) -> Member:
    path = tuple(part for part in re.split(r"[/\\]", printable(name)) if part not in ("", "."))
    unsafe = repair = None
    if re.match(r"[/\\]|[A-Za-z]:[/\\]", name):
        unsafe = say("is-absolute")
    elif ".." in path:
        unsafe = say("climbs-out")
    elif link and not is_clutter(path):
        unsafe = say("is-a-link")
    if "\\" in name:
        repair = say("read-backslashes")
    elif "__MACOSX" in path:
        repair = say("ignored-macosx")
    return Member(path, size, opener, unsafe, repair)


def _legible(name: bytes) -> str:
    """A file name from a system that did not say which encoding it used."""
    try:
        text = name.decode()
    except UnicodeDecodeError:
        # Accented letters lie above 0xBF in Windows' encoding, and below it in the one that its zips use.
        text = name.decode("cp1252" if max(name) > 0xBF else "cp850", errors="replace")
    return printable(unicodedata.normalize("NFC", text))
