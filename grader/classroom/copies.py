"""Copies one input into the --out folder, so that it reads there just as the original did.

A copy lies in a folder such as .grader/inputs/roster-1-3fa9c2d41b07e6a5, under the original's own name, since a team
may be named after that. The folder's name ends with a hash of what was copied. So an input that has not changed is not
copied again, and a copy that was damaged or edited can be told from a whole one.
"""

import hashlib
import os
import shutil
from collections.abc import Iterator
from pathlib import Path
from typing import NamedTuple

from grader.batch.out_folder import STATE
from grader.errors import NoMark
from grader.intake.archive import file_member, is_archive, list_archive
from grader.intake.entry_names import legible
from grader.intake.junk import is_clutter

COPIES = f"{STATE}/inputs"
_CHUNK = 1 << 20
# Grading never reads this far into anything but an archive, so a video in a team's folder need not be kept whole.
_MOST_CHUNKS = 4
_CASE_SUFFIXES = (".yaml", ".yml", ".po")
# A link is kept as a link that leads nowhere: grading must still see that it was one.
_NOWHERE = ".link-not-followed"


class _Entry(NamedTuple):
    """A file, a folder or a link in an input."""

    path: Path
    inside: Path
    """Its path inside the input. For the input itself, that is "."."""
    kind: str


def digest_of(original: Path, option: str, out: Path) -> str:
    """A hash of all that a copy would hold. A whole copy has the same hash as its original."""
    digest = hashlib.sha256()
    for entry in _entries(original, option, out):
        content = hashlib.sha256()
        if entry.kind == "file":
            for chunk in _chunks_to_keep(entry):
                content.update(chunk)
        digest.update(ascii((entry.inside.parts, entry.kind, content.hexdigest())).encode())
    return digest.hexdigest()[:16]


def make_copy(original: Path, option: str, out: Path, copy: Path) -> None:
    """Copies under another name and then renames, so that an interrupted run never leaves half a copy in use."""
    unfinished = out / COPIES / "unfinished"
    shutil.rmtree(unfinished, ignore_errors=True)
    unfinished.mkdir(parents=True)
    try:
        for entry in _entries(original, option, out):
            _copy_entry(entry, unfinished / copy.name / entry.inside)
        shutil.rmtree(copy.parent, ignore_errors=True)
        unfinished.rename(copy.parent)
    finally:
        shutil.rmtree(unfinished, ignore_errors=True)


def _copy_entry(entry: _Entry, target: Path) -> None:
    if entry.kind == "folder":
        target.mkdir()
    elif entry.kind == "link":
        target.symlink_to(_NOWHERE)
    else:
        with target.open("wb") as file:
            file.writelines(_chunks_to_keep(entry))


def _entries(original: Path, option: str, out: Path) -> list[_Entry]:
    """What grading looks at in this input. A folder comes before what it holds."""
    original = original.resolve()
    if not original.is_dir():
        return [_Entry(original, Path(), "file")]
    entries = [_Entry(original, Path(), "folder")]
    if option == "cases":
        # These are the staff's own files, so a link among them is followed, as it is when they are read.
        for path in sorted(original.iterdir()):
            if path.suffix in _CASE_SUFFIXES and path.is_file():
                entries.append(_Entry(path, Path(path.name), "file"))
        return entries
    return entries + list(_work_in(original, out.resolve()))


def _work_in(folder: Path, out: Path | None = None) -> Iterator[_Entry]:
    """Leaves out what grading does: clutter such as .git, and the --out folder if it lies inside."""
    waiting = [_Entry(folder, Path(), "folder")]
    while waiting:
        parent = waiting.pop()
        for name in sorted(os.listdir(parent.path)):
            path = parent.path / name
            if is_clutter((legible(os.fsencode(name)),)) or path == out:
                continue
            entry = _Entry(path, parent.inside / name, _kind_of(path))
            yield entry
            if entry.kind == "folder":
                waiting.append(entry)


def _kind_of(path: Path) -> str:
    if path.is_symlink():
        return "link"
    if path.is_dir():
        return "folder"
    if path.is_file():
        return "file"
    return "link"  # a pipe or a device is never opened, and grading treats it as a link


def _chunks_to_keep(entry: _Entry) -> Iterator[bytes]:
    is_the_input_itself = not entry.inside.parts
    is_cases = entry.path.suffix in _CASE_SUFFIXES
    keep_whole = is_the_input_itself or is_cases or is_archive(entry.path.name, file_member(entry.path))
    with entry.path.open("rb") as file:
        chunks_read = 0
        while keep_whole or chunks_read < _MOST_CHUNKS:
            chunk = file.read(_CHUNK)
            if not chunk:
                return
            chunks_read += 1
            yield chunk


class Likeness(NamedTuple):
    """How much of a copied download is in some other folder or archive."""

    files: int
    """How many files the copy has."""
    same_name: int
    same_name_and_size: int


def likeness(copy: Path, other: Path) -> Likeness:
    """Compares by the names and sizes of the files, and reads none of them."""
    if copy.is_dir():
        ours = {}
        for entry in _work_in(copy):
            if entry.kind == "file":
                ours[entry.inside.parts] = entry.path.stat().st_size
        # `other` may be any folder at all, such as a home folder, so it is never listed whole.
        theirs = {}
        for parts in ours:
            if os.path.isfile(other.joinpath(*parts)):
                theirs[parts] = other.joinpath(*parts).stat().st_size
    else:
        ours = _sizes_in_a_file(copy)
        theirs = _sizes_in_a_file(other)
    ours.pop(("index.html",), None)  # every download from Brightspace has one
    shared = [parts for parts in ours if parts in theirs]
    same_size = [parts for parts in shared if ours[parts] == theirs[parts]]
    return Likeness(len(ours), len(shared), len(same_size))


def _sizes_in_a_file(path: Path) -> dict[tuple[str, ...], int]:
    """The size of each file in an archive. What is no archive, or will not open, counts as one file with no name."""
    if not path.is_file():
        return {}
    try:
        members = list_archive(file_member(path))
    except NoMark:
        return {(): path.stat().st_size}
    return {member.path: member.size for member in members if member.open}
