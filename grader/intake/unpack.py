"""One submission's sources and README, from any depth of archives and within limits."""

import os
import re
from dataclasses import dataclass, field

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
from grader.intake.names import ARCHIVE, Parts, file_name, is_key_file, is_source, is_text, part_named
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


@dataclass
class Contents:
    texts: dict[Parts, bytes] = field(default_factory=dict)
    archives: set[Parts] = field(default_factory=set)
    repairs: list[Message] = field(default_factory=list)
    others: list[Parts] = field(default_factory=list)
    unopened: list[NoMark] = field(default_factory=list)


def unpack(members: list[Member], assignment: Assignment) -> Contents:
    search = _Search(assignment)
    search.look_through(members, depth=0)
    search.open_the_doubtful()
    contents = search.contents
    for member in search.links:
        _note_link(member, search.texts, contents, assignment)
    _read_all(_within_limits(search.texts, contents, assignment), contents, assignment)
    return contents


@dataclass
class _Search:
    """Finds the files that are worth reading, and reads none of them yet."""

    assignment: Assignment
    contents: Contents = field(default_factory=Contents)
    texts: list[Member] = field(default_factory=list)
    links: list[Member] = field(default_factory=list)
    doubtful: list[tuple[Member, int]] = field(default_factory=list)
    """Jars, which are mostly libraries, and files that may be archives under another name. Each with its depth."""
    unpacked: int = 0
    unknown_count: int = 0
    unknown_growth: int = 0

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
            elif member.open and is_text(name):
                self.texts.append(member)
            elif member.open and ARCHIVE.search(name) and not name.lower().endswith(".jar"):
                archives.append(member)
            elif member.open:
                self._count_unread(member)
                self.contents.others.append(member.path)
                self.doubtful.append((member, depth))
        for member in archives:
            self._open(member, depth)

    def _count_unread(self, member: Member) -> None:
        """A file with a suffix, such as a video, counts toward nothing, unless it is packed as tightly as a bomb."""
        if not os.path.splitext(member.path[-1])[1]:
            self.unknown_count += 1
            self.unknown_growth += member.growth
        if member.size > _BOMB_RATIO * (member.size - member.growth):
            self._count_unpacked(member.size)
        if self.unknown_count > MOST_FILES:
            raise NoMark("refused", say("too-many-files", most=MOST_FILES))
        if self.unknown_growth >= MOST_BYTES - MOST_TEXT_BYTES:
            raise too_large(MOST_BYTES)

    def _count_unpacked(self, size: int) -> None:
        self.unpacked += size
        if self.unpacked > MOST_UNPACKED_BYTES:
            raise too_large(MOST_UNPACKED_BYTES)

    def open_the_doubtful(self) -> None:
        """Only where the work has not been found otherwise, or where the name is that of a part."""
        found = any(is_key_file(member.path[-1], self.assignment) for member in self.texts)
        for member, depth in self.doubtful:  # it grows as we go
            name = member.path[-1]
            if (not found or part_named(os.path.splitext(name)[0], self.assignment)) and is_archive(name, member):
                self._open(member, depth)

    def _open(self, member: Member, depth: int) -> None:
        if depth == MOST_NESTING:
            raise NoMark("refused", say("nested-too-deep", most=MOST_NESTING))
        if len(self.contents.archives) + len(self.contents.unopened) == _MOST_ARCHIVES:
            raise NoMark("refused", say("too-many-archives", most=_MOST_ARCHIVES))
        self._count_unpacked(member.size if depth or member.growth else 0)
        try:
            inner = list_archive(member)
        except NoMark as problem:
            if problem.kind == "refused":
                raise
            self.contents.unopened.append(problem)
            return
        texts = [each for each in inner if each.open and is_text(each.path[-1]) and not is_clutter(each.path)]
        locked = next((each.locked for each in texts if each.locked), None)
        if locked and not self._lie_beside(texts):
            self.contents.unopened.append(locked)
        elif not locked:
            self.contents.archives.add(member.path)
            self._count_unpacked(sum(each.size for each in inner if each.in_a_tar))
            self.look_through([each.under(member.path) for each in inner], depth + 1)

    def _lie_beside(self, inner: list[Member]) -> bool:
        """Has someone already unpacked these, from an archive that we cannot open?"""
        loose = {(member.path[-depth:], member.size) for member in self.texts for depth in (1, 2)}
        return all((member.path[-2:], member.size) in loose for member in inner)


def _note_link(link: Member, texts: list[Member], contents: Contents, assignment: Assignment) -> None:
    """A link is never followed. It matters only where it stands in place of the work."""
    name, beside = (
        link.path[-1],
        [member.path for member in texts if member.path[: len(link.path) - 1] == link.path[:-1]],
    )
    problem = say("bad-file", path="/".join(link.path), why=say("is-a-link"))
    stands_for_a_part = part_named(name, assignment) and not any(
        part_named(name, assignment) in (part_named(each, assignment) for each in path[:-1]) for path in beside
    )
    if stands_for_a_part or (is_key_file(name, assignment) and not any(file_name(path[-1]) == name for path in beside)):
        raise NoMark("refused", problem)
    if is_text(name) and len(contents.repairs) < 10:
        contents.repairs.append(say("left-out", problem=problem))


def _within_limits(texts: list[Member], contents: Contents, assignment: Assignment) -> list[Member]:
    """Where there is too much source, what lies far from the work's own files must be somebody else's."""
    if _is_too_much(texts):
        homes = {member.path[:-1] for member in texts if is_key_file(member.path[-1], assignment)}
        above = {home[:length] for home in homes for length in range(len(home) + 1)}
        texts = [member for member in texts if member.path[:-1] in above or member.path[:-2] in homes] or texts
        if _is_too_much(texts):
            texts = [each for each in texts if is_key_file(each.path[-1], assignment) or _is_small(each)] or texts
        contents.repairs.append(say("other-source-ignored"))
    if len(texts) > MOST_FILES:
        raise NoMark("refused", say("too-many-files", most=MOST_FILES))
    if _is_too_much(texts):
        raise NoMark("refused", say("source-too-large", megabytes=MOST_TEXT_BYTES >> 20))
    return texts


def _is_too_much(texts: list[Member]) -> bool:
    return len(texts) > MOST_FILES or sum(each.size for each in texts if is_source(each.path[-1])) > MOST_TEXT_BYTES


def _is_small(member: Member) -> bool:
    return member.size <= _MOST_CODE or not is_source(member.path[-1])


def _read_all(texts: list[Member], contents: Contents, assignment: Assignment) -> None:
    readmes = sorted((each for each in texts if not is_source(each.path[-1])), key=lambda each: len(each.path))
    for member in readmes[:_MOST_READMES]:
        contents.texts[member.path] = _read(member, MOST_README_BYTES)
    sources = {member.path: _read(member, member.size + 1) for member in texts if is_source(member.path[-1])}
    for path, data in sources.items():
        stem, suffix = os.path.splitext(file_name(path[-1]))
        if len(data) <= _MOST_CODE or len(squeeze(code_only(decode(data), suffix))) <= _MOST_CODE:
            contents.texts[path] = data
            continue
        problem = say("bad-file", path="/".join(path), why=say("too-much-code", most=_MOST_CODE))
        named = re.compile(rb"\b%s\b" % re.escape(stem.encode()))
        if is_key_file(path[-1], assignment) or any(named.search(other) for at, other in sources.items() if at != path):
            raise NoMark("refused", problem)
        contents.repairs.append(say("left-out", problem=problem))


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
