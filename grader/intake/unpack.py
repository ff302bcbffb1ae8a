"""Reads one submission's source files and READMEs out of its folders and archives, within limits on their size."""

import os
import re
from dataclasses import dataclass, field
from typing import NamedTuple

from grader.errors import NoMark
from grader.intake.archive import (
    DAMAGED,
    MOST_BYTES,
    MOST_TEXT_BYTES,
    MOST_UNPACKED_BYTES,
    Member,
    is_archive,
    list_archive,
    too_large,
)
from grader.intake.junk import installed_folders, is_clutter, is_under
from grader.intake.names import (
    Parts,
    file_name,
    is_archive_but_not_jar,
    is_inside,
    is_key_file,
    is_source,
    is_text,
    part_named,
)
from grader.lexer import code_only
from grader.message import Message, say
from grader.model.assignment import Assignment
from grader.text import squeeze
from grader.text_file import decode

MOST_FILES = 20_000
MOST_NESTING = 3
MOST_README_BYTES = 1 << 20
_MOST_ARCHIVES = 200
_MOST_READMES = 16
_MOST_CODE = 200_000
"""Characters in one file, comments and spaces aside. Parsing more could take a gigabyte."""
_BOMB_RATIO = 200
"""A file that unpacks to more than this many times its packed size may be a zip bomb."""


@dataclass
class Contents:
    """What was found in one submission."""

    texts: dict[Parts, bytes] = field(default_factory=dict)
    """The source files and READMEs."""
    archives: set[Parts] = field(default_factory=set)
    """The archives that were opened."""
    repairs: list[Message] = field(default_factory=list)
    others: list[Parts] = field(default_factory=list)
    """The files that are not read."""
    unopened: list[NoMark] = field(default_factory=list)
    """Why each of the other archives could not be opened."""


def unpack(members: list[Member], assignment: Assignment) -> Contents:
    search = _Search(assignment)
    search.look_through(members, depth=0)
    search.open_possible_archives()
    contents = search.contents
    for member in search.links:
        _note_link(member, search.texts, contents, assignment)
    texts = _within_limits(search.texts, contents, assignment)
    _read_readmes(texts, contents)
    _read_sources(texts, contents, assignment)
    return contents


class _PossibleArchive(NamedTuple):
    """A jar, which is most often a library, or a file that may be an archive under another name."""

    member: Member
    depth: int
    """How many archives it is inside."""


@dataclass
class _Search:
    """Finds the files that are worth reading, and reads none of them yet."""

    assignment: Assignment
    contents: Contents = field(default_factory=Contents)
    texts: list[Member] = field(default_factory=list)
    links: list[Member] = field(default_factory=list)
    possible_archives: list[_PossibleArchive] = field(default_factory=list)
    bytes_unpacked: int = 0
    files_without_suffix: int = 0
    growth_without_suffix: int = 0
    """How much larger those files are than in their zips."""

    def look_through(self, members: list[Member], depth: int) -> None:
        installed = installed_folders([member.path for member in members], self.assignment)
        archives = []
        for member in members:
            if member.unsafe:
                raise NoMark("refused", say("bad-file", path="/".join(member.path), why=member.unsafe))
            if member.repair and member.repair not in self.contents.repairs:
                self.contents.repairs.append(member.repair)
            name = member.path[-1]
            if is_clutter(member.path) or is_under(member.path, installed):
                continue
            if member.is_link:
                self.links.append(member)
            elif not member.open:  # a folder
                continue
            elif is_text(name):
                self.texts.append(member)
            elif is_archive_but_not_jar(name):
                archives.append(member)
            else:
                self._count_unread(member)
                self.contents.others.append(member.path)
                self.possible_archives.append(_PossibleArchive(member, depth))
        for member in archives:
            self._open(member, depth)

    def _count_unread(self, member: Member) -> None:
        """A file with a suffix, such as a video, counts toward nothing, unless it is packed as tightly as a bomb."""
        if not os.path.splitext(member.path[-1])[1]:
            self.files_without_suffix += 1
            self.growth_without_suffix += member.growth
        packed_size = member.size - member.growth
        if member.size > _BOMB_RATIO * packed_size:
            self._count_unpacked(member.size)
        if self.files_without_suffix > MOST_FILES:
            raise NoMark("refused", say("too-many-files", most=MOST_FILES))
        if self.growth_without_suffix >= MOST_BYTES - MOST_TEXT_BYTES:
            raise too_large(MOST_BYTES)

    def _count_unpacked(self, size: int) -> None:
        self.bytes_unpacked += size
        if self.bytes_unpacked > MOST_UNPACKED_BYTES:
            raise too_large(MOST_UNPACKED_BYTES)

    def open_possible_archives(self) -> None:
        """If the work has already been found, it opens only those that are named after a part."""
        work_is_found = any(is_key_file(member.path[-1], self.assignment) for member in self.texts)
        for member, depth in self.possible_archives:  # the list grows as they are opened
            name = member.path[-1]
            if work_is_found and not part_named(os.path.splitext(name)[0], self.assignment):
                continue
            if is_archive(name, member):
                self._open(member, depth)

    def _open(self, archive: Member, depth: int) -> None:
        if depth == MOST_NESTING:
            raise NoMark("refused", say("nested-too-deep", most=MOST_NESTING))
        if len(self.contents.archives) + len(self.contents.unopened) == _MOST_ARCHIVES:
            raise NoMark("refused", say("too-many-archives", most=_MOST_ARCHIVES))
        if depth or archive.growth:  # it must itself be unpacked from another archive
            self._count_unpacked(archive.size)
        try:
            members = list_archive(archive)
        except NoMark as problem:
            if problem.kind == "refused":
                raise
            self.contents.unopened.append(problem)
            return
        texts = [member for member in members if _is_worth_reading(member)]
        locks = [member.locked for member in texts if member.locked]
        if locks:
            if not self._are_already_unpacked(texts):
                self.contents.unopened.append(locks[0])
            return
        self.contents.archives.add(archive.path)
        self._count_unpacked(sum(member.size for member in members if member.in_a_tar))
        self.look_through([member.under(archive.path) for member in members], depth + 1)

    def _are_already_unpacked(self, locked_texts: list[Member]) -> bool:
        """Has someone unpacked these by hand, from an archive that we cannot open? It goes by name, folder and size."""
        loose = set()
        for member in self.texts:
            loose.add((member.path[-1:], member.size))
            loose.add((member.path[-2:], member.size))
        return all((member.path[-2:], member.size) in loose for member in locked_texts)


def _is_worth_reading(member: Member) -> bool:
    if not member.open:
        return False
    return is_text(member.path[-1]) and not is_clutter(member.path)


def _note_link(link: Member, texts: list[Member], contents: Contents, assignment: Assignment) -> None:
    """A link is never followed. The upload is refused only if the link stands in place of the work."""
    name = link.path[-1]
    beside = [member.path for member in texts if is_inside(member.path, link.path[:-1])]
    problem = say("bad-file", path="/".join(link.path), why=say("is-a-link"))
    if _is_a_missing_part(name, beside, assignment) or _is_a_missing_key_file(name, beside, assignment):
        raise NoMark("refused", problem)
    if is_text(name) and len(contents.repairs) < 10:
        contents.repairs.append(say("left-out", problem=problem))


def _is_a_missing_part(name: str, files: list[Parts], assignment: Assignment) -> bool:
    """Is this the name of a part that none of these files is in?"""
    part = part_named(name, assignment)
    if not part:
        return False
    for path in files:
        if any(part_named(folder, assignment) == part for folder in path[:-1]):
            return False
    return True


def _is_a_missing_key_file(name: str, files: list[Parts], assignment: Assignment) -> bool:
    if not is_key_file(name, assignment):
        return False
    return not any(file_name(path[-1]) == name for path in files)


def _within_limits(texts: list[Member], contents: Contents, assignment: Assignment) -> list[Member]:
    """Where there is too much source, what lies far from the work's own files must be somebody else's."""
    if _is_too_much(texts):
        texts = _near_the_key_files(texts, assignment) or texts
        if _is_too_much(texts):
            texts = _without_large_sources(texts, assignment) or texts
        contents.repairs.append(say("other-source-ignored"))
    if len(texts) > MOST_FILES:
        raise NoMark("refused", say("too-many-files", most=MOST_FILES))
    if _is_too_much(texts):
        raise NoMark("refused", say("source-too-large", megabytes=MOST_TEXT_BYTES >> 20))
    return texts


def _near_the_key_files(texts: list[Member], assignment: Assignment) -> list[Member]:
    """Those in a key file's folder, in any folder above it, or one folder below it."""
    homes = {member.path[:-1] for member in texts if is_key_file(member.path[-1], assignment)}
    homes_and_above: set[Parts] = set()
    for home in homes:
        homes_and_above.update(home[:length] for length in range(len(home) + 1))
    near = []
    for member in texts:
        if member.path[:-1] in homes_and_above or member.path[:-2] in homes:
            near.append(member)
    return near


def _without_large_sources(texts: list[Member], assignment: Assignment) -> list[Member]:
    """A key file stays, however large it is."""
    kept = []
    for member in texts:
        name = member.path[-1]
        is_large_source = member.size > _MOST_CODE and is_source(name)
        if not is_large_source or is_key_file(name, assignment):
            kept.append(member)
    return kept


def _is_too_much(texts: list[Member]) -> bool:
    if len(texts) > MOST_FILES:
        return True
    return sum(member.size for member in texts if is_source(member.path[-1])) > MOST_TEXT_BYTES


def _read_readmes(texts: list[Member], contents: Contents) -> None:
    readmes = [member for member in texts if not is_source(member.path[-1])]
    readmes.sort(key=lambda member: len(member.path))
    for member in readmes[:_MOST_READMES]:
        contents.texts[member.path] = _read(member, MOST_README_BYTES)


def _read_sources(texts: list[Member], contents: Contents, assignment: Assignment) -> None:
    """A file with too much code is left out. If the work needs that file, the upload is refused."""
    sources = {member.path: _read(member, member.size + 1) for member in texts if is_source(member.path[-1])}
    for path, data in sources.items():
        stem, suffix = os.path.splitext(file_name(path[-1]))
        if not _has_too_much_code(data, suffix):
            contents.texts[path] = data
            continue
        problem = say("bad-file", path="/".join(path), why=say("too-much-code", most=_MOST_CODE))
        other_sources = [sources[other] for other in sources if other != path]
        if is_key_file(path[-1], assignment) or _is_mentioned(stem, other_sources):
            raise NoMark("refused", problem)
        contents.repairs.append(say("left-out", problem=problem))


def _has_too_much_code(data: bytes, suffix: str) -> bool:
    if len(data) <= _MOST_CODE:
        return False
    return len(squeeze(code_only(decode(data), suffix))) > _MOST_CODE


def _is_mentioned(word: str, sources: list[bytes]) -> bool:
    whole_word = re.compile(rb"\b%s\b" % re.escape(word.encode()))
    return any(whole_word.search(source) for source in sources)


def _read(member: Member, most: int) -> bytes:
    assert member.open
    if member.locked:
        raise member.locked
    try:
        with member.open() as file:
            return file.read(most)
    except (*DAMAGED, RuntimeError) as error:
        why = say("cannot-be-read", error=str(error))
        raise NoMark("unreadable", say("bad-file", path="/".join(member.path), why=why)) from error
