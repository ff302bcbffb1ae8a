"""Finds the submissions in what the TA points at: one submission, a folder of them, or a download.

Each folder or archive is either one team's work or a class of several. Names from the course's system settle which.
Without them it is a guess, from the names and the files inside. A class is split, and each piece is looked at in turn.
"""

import re
import zipfile
from collections.abc import Collection, Iterator
from dataclasses import dataclass, field, replace
from pathlib import Path
from typing import NamedTuple

from grader.errors import NoMark, UserError
from grader.intake.archive import Member, file_member, is_archive, list_archive, list_folder
from grader.intake.junk import is_clutter
from grader.intake.lms import parse_attempt, upload_of
from grader.intake.lms.base import Attempt
from grader.intake.names import (
    ARCHIVE,
    Parts,
    is_archive_but_not_jar,
    is_key_file,
    is_source,
    is_text,
    looks_like_team,
    part_named,
)
from grader.intake.readme import real_numbers_in
from grader.message import say
from grader.model.assignment import Assignment
from grader.text import printable

Children = dict[str, list[Member]]
"""What lies directly in a folder or an archive, by name. A file is one member with an empty path."""
_MOST_WRAPPERS = 3
_DEEPEST = 6
# The 30 bytes that come before each file's name in a zip.
_ZIP_HEADER = re.compile(rb"(?s)PK\x03\x04.{22}(?P<name_length>..)..")


@dataclass(frozen=True)
class UnreadUpload:
    """One submission, not yet read."""

    name: str
    source: str
    members: list[Member]
    assignment: Assignment
    attempt: Attempt | None = None


class _SizedPath(NamedTuple):
    """Enough to recognise a file that was unpacked, without reading it."""

    path: Parts
    size: int


def single(path: Path, assignment: Assignment) -> UnreadUpload:
    """The whole of this folder or archive, as one submission."""
    finder = UploadFinder(assignment)
    return finder.as_one_upload(printable(path.resolve().name), printable(str(path)), _members(path, None, assignment))


def discover(
    paths: list[Path], assignment: Assignment, skip: Path | None = None, canvas_ids: Collection[str] = ()
) -> tuple[list[UnreadUpload], list[str]]:
    """The submissions, and the loose files that are part of none."""
    finder = UploadFinder(assignment, canvas_ids)
    by_source: dict[str, UnreadUpload] = {}
    for path in paths:
        _refuse_a_damaged_download(path, assignment)
        members = _members(path, skip, assignment)
        uploads = list(finder.split(printable(path.resolve().name), printable(str(path)), members))
        if all(_is_empty(upload) for upload in uploads):
            raise UserError(f"{path} holds no submission.")
        for upload in uploads:
            by_source[upload.source] = upload
    return list(by_source.values()), finder.ignored


def _is_empty(upload: UnreadUpload) -> bool:
    for member in upload.members:
        if member.open or member.unsafe or member.is_link:
            return False
    return True


def _refuse_a_damaged_download(path: Path, assignment: Assignment) -> None:
    """A download that was cut short would pass for one team's damaged archive, and blank everybody's mark."""
    if not path.is_file() or path.suffix.lower() != ".zip" or zipfile.is_zipfile(path):
        return
    with path.open("rb") as file:
        start = file.read(1 << 20)
    for header in _ZIP_HEADER.finditer(start):
        length = min(500, int.from_bytes(header["name_length"], "little"))
        name = start[header.end() : header.end() + length].decode(errors="replace")
        if parse_attempt(name.partition("/")[0], "/" in name, assignment):
            raise UserError(f"{path} is damaged or cut short. Download it again.")


def _is_one_file(assignment: Assignment) -> bool:
    """Can a source file be a whole submission?"""
    if assignment.has_parts:
        return False
    if assignment.is_for_python:
        return len({owner.python_file for owner in assignment.classes}) == 1
    return len(assignment.classes) == 1


def _members(path: Path, skip: Path | None, assignment: Assignment) -> list[Member]:
    if path.is_dir():
        return list(list_folder(path.resolve(), skip))
    if not path.is_file():
        raise UserError(say("no-such-path", path=str(path)))
    if not is_archive(path.name, file_member(path)) and not (is_source(path.name) and _is_one_file(assignment)):
        raise UserError(say("not-folder-or-archive", path=str(path)))
    return [replace(file_member(path), path=())]


@dataclass
class UploadFinder:
    """Splits folders and archives into uploads.

    Its methods take a folder or a file as its `name` and its `members`, whose paths begin inside it.
    An archive, like any other file, is one member with an empty path.
    """

    assignment: Assignment
    canvas_ids: Collection[str] = ()
    ignored: list[str] = field(default_factory=list)
    """The loose files that were part of no submission."""

    def as_one_upload(self, name: str, source: str, members: list[Member]) -> UnreadUpload:
        is_folder = not any(_is_the_file_itself(member) for member in members)
        found = self._attempt_named(name, is_folder)
        if not found:
            members = [member.under((name,)) for member in members]
            stem = Path(name).stem if is_source(name) and not is_folder else ARCHIVE.sub("", name)
            return UnreadUpload(stem, source, members, self.assignment)
        attempt, file = found
        if file:
            members = [member.under((file,)) for member in members]
        members = [member for member in members if member.path]
        return UnreadUpload(f"{attempt.ids} {attempt.name}", source, members, self.assignment, attempt)

    def split(
        self, name: str, source: str, members: list[Member], is_top: bool = True, depth: int = 0
    ) -> Iterator[UnreadUpload]:
        """The uploads in this folder or archive. `is_top` says that the TA named it, or a wrapper around it."""
        whole = self.as_one_upload(name, source, members)
        if whole.attempt or looks_like_team(name, self.assignment) or depth > _DEEPEST:
            yield whole
            return
        children = _children(name, members)
        candidates = self._possible_submissions(children)
        is_top_folder = is_top and _is_folder(members)
        if is_top and self._is_a_class_with_no_parts(children, candidates):
            candidates |= self._loose_submissions(children)
        elif not self._is_a_class(children, candidates, is_top_folder):
            yield whole
            return
        candidates = self._without_archives_unpacked_here(candidates)
        for child in children:
            if child not in candidates and child != "index.html":
                self.ignored.append(f"{source}/{child}")
        yield from self._split_each(candidates, source, is_top_folder, depth + 1)

    def _split_each(self, candidates: Children, source: str, in_top_folder: bool, depth: int) -> Iterator[UnreadUpload]:
        attempts: dict[tuple[str, str], UnreadUpload] = {}
        for name, members in candidates.items():
            # A lone folder may be a wrapper around the class.
            is_top = in_top_folder and len(candidates) == 1 and _is_folder(members)
            for upload in self.split(name, f"{source}/{name}", members, is_top, depth):
                if upload.attempt is None:
                    yield upload
                    continue
                # A flat download has a separate entry for each of the files that were handed in together.
                key = upload_of(upload.attempt)
                if key in attempts:
                    upload = _joined(attempts[key], upload)
                attempts[key] = upload
        yield from attempts.values()

    def _attempt_named(self, name: str, is_folder: bool) -> tuple[Attempt, str] | None:
        return parse_attempt(name, is_folder, self.assignment, self.canvas_ids)

    def _possible_submissions(self, children: Children) -> Children:
        """The folders, the archives, and the files that the course's system named."""
        possible = {}
        for name, members in children.items():
            if _is_folder(members) or self._attempt_named(name, is_folder=False) or is_archive(name, members[0]):
                possible[name] = members
        return possible

    def _has_attempts(self, candidates: Children) -> bool:
        """Did the course's system name any of these?"""
        return any(self._attempt_named(name, _is_folder(members)) for name, members in candidates.items())

    def _loose_submissions(self, children: Children) -> Children:
        """Source files that are each one student's, where that is all that the exercise takes."""
        if not _is_one_file(self.assignment) or any(is_key_file(name, self.assignment) for name in children):
            return {}
        sources = {name: members for name, members in children.items() if is_source(name) and not _is_folder(members)}
        return {name: members for name, members in sources.items() if name not in self.assignment.given_files}

    def _is_a_class_with_no_parts(self, children: Children, candidates: Children) -> bool:
        """With no parts to mark out one work, it is a class if it has several, as files or as folders."""
        if self.assignment.has_parts or "src" in children:
            return False
        with_code = [members for members in candidates.values() if self._has_code(members)]
        return len(with_code) > 2 or len(self._loose_submissions(children)) > 1

    def _is_a_class(self, children: Children, candidates: Children, is_top_folder: bool) -> bool:
        """When in doubt, a folder that the TA named is a class, and anything else is one submission."""
        if self._is_plainly_a_class(candidates):
            return True
        if is_top_folder and candidates:
            return not self._is_plainly_one_work(children, candidates)
        return False

    def _is_plainly_a_class(self, candidates: Children, wrappers: int = 0) -> bool:
        """It has a download's names, two teams' names, or more whole works than one team would keep copies of."""
        if self._has_attempts(candidates):
            return True
        if len(candidates) == 1 and wrappers < _MOST_WRAPPERS:
            [(name, members)] = candidates.items()
            if not _is_folder(members) or looks_like_team(name, self.assignment):
                return False
            wrapped = self._possible_submissions(_children(name, members))
            return self._is_plainly_a_class(wrapped, wrappers + 1)
        if self._hold_different_teams(candidates):
            return True
        works = self._names_of_works(candidates)
        teams = [name for name in works if looks_like_team(name, self.assignment)]
        return len(works) > 2 or len(teams) > 1

    def _hold_different_teams(self, candidates: Children) -> bool:
        """Does one of them share no student number with the first that has any?"""
        teams = []
        for members in candidates.values():
            if numbers := self._student_numbers(members):
                teams.append(numbers)
        return any(numbers.isdisjoint(teams[0]) for numbers in teams)

    def _student_numbers(self, members: list[Member]) -> set[str]:
        """Those in the names of teams' folders and archives, in the top two levels."""
        names: set[str] = set()
        for member in members:
            names.update(member.path[:2])
        numbers: set[str] = set()
        for name in names:
            if looks_like_team(name, self.assignment):
                numbers |= real_numbers_in(name)
        return numbers

    def _names_of_works(self, candidates: Children) -> set[str]:
        """Those that seem to be a whole submission each. "jo", "jo.zip" and "jo (1).zip" count as one."""
        works = set()
        for name, members in candidates.items():
            if _is_only_an_archive(name, members) or self._has_parts(members) or looks_like_team(name, self.assignment):
                works.add(ARCHIVE.sub("", name).removesuffix(" (1)"))
        return {name for name in works if not part_named(name, self.assignment)}

    def _is_plainly_one_work(self, children: Children, candidates: Children) -> bool:
        """It has source files, parts or a README directly inside, and not many folders of code."""
        has_key_file = any(is_key_file(name, self.assignment) for name in children)
        if has_key_file or "src" in children:
            return True
        with_code = [members for members in candidates.values() if self._has_code(members)]
        parts = [name for name, members in candidates.items() if self._is_a_part(name, members)]
        if parts:
            return len(with_code) <= max(4, 2 * len(parts))
        has_readme = any(name.lower().startswith("readme") for name in children)
        if has_readme and 0 < len(with_code) <= 3:
            return not any(self._has_parts(members) for members in with_code)
        return False

    def _has_code(self, members: list[Member]) -> bool:
        return any(is_key_file(member.path[-1], self.assignment) for member in members if member.path)

    def _is_a_part(self, name: str, members: list[Member]) -> bool:
        """A folder called 2 with parts of its own is some team's work, and not part 2."""
        if not part_named(ARCHIVE.sub("", name), self.assignment):
            return False
        return not self._has_parts(members)

    def _has_parts(self, members: list[Member]) -> bool:
        """Is there a key file in a part's folder?"""
        for member in members:
            if len(member.path) > 1 and is_key_file(member.path[-1], self.assignment):
                if any(part_named(folder, self.assignment) for folder in member.path[:-1]):
                    return True
        return False

    def _without_archives_unpacked_here(self, candidates: Children) -> Children:
        """A TA who unpacks a team's archive means the folder to be graded in its place."""
        folders = {name: members for name, members in candidates.items() if _is_folder(members)}
        if not folders:
            return candidates
        loose_files = _paths_and_sizes(folders)
        kept = {}
        for name, members in candidates.items():
            if name in folders or self._attempt_named(name, is_folder=False):
                kept[name] = members
            elif not self._was_unpacked(name, members, folders, loose_files):
                kept[name] = members
        return kept

    def _was_unpacked(self, name: str, members: list[Member], folders: Children, loose_files: set[_SizedPath]) -> bool:
        """Either a folder has the archive's name, or the team's folder from the archive is here with the same texts."""
        if ARCHIVE.sub("", name) in folders:
            return True
        texts = {file for file in _paths_and_sizes(_children(name, members)) if _is_text_in_a_folder(file.path)}
        has_a_team_folder = any(looks_like_team(file.path[0], self.assignment) for file in texts)
        return has_a_team_folder and texts <= loose_files


def _paths_and_sizes(children: Children) -> set[_SizedPath]:
    files = set()
    for name, members in children.items():
        for member in members:
            files.add(_SizedPath((name, *member.path), member.size))
    return files


def _is_text_in_a_folder(path: Parts) -> bool:
    return len(path) > 1 and is_text(path[-1]) and not is_clutter(path)


def _joined(earlier: UnreadUpload, later: UnreadUpload) -> UnreadUpload:
    """It goes by the name of its zip, if it has one. Two files of one name are numbered, as a browser would."""
    members = list(earlier.members)
    taken = {member.path for member in earlier.members}
    for member in later.members:
        if member.open and member.path in taken:
            stem, dot, suffix = member.path[-1].partition(".")
            member = replace(member, path=(*member.path[:-1], f"{stem} ({len(members)}){dot}{suffix}"))
        members.append(member)
    if later.source.lower().endswith(".zip"):
        return replace(later, members=members)
    return replace(earlier, members=members)


def _children(name: str, members: list[Member]) -> Children:
    if len(members) == 1 and _is_the_file_itself(members[0]):
        try:
            members = list_archive(members[0].under((name,)))
        except NoMark:
            return {}  # it is flagged when it is read as a submission
    children: Children = {}
    for member in members:
        if member.path and not is_clutter(member.path[:1]):
            children.setdefault(member.path[0], []).append(replace(member, path=member.path[1:]))
    return children


def _is_the_file_itself(member: Member) -> bool:
    return not member.path and member.open is not None


def _is_folder(members: list[Member]) -> bool:
    return not all(_is_the_file_itself(member) for member in members)


def _is_only_an_archive(name: str, members: list[Member]) -> bool:
    """Is it an archive, or a folder with nothing in it but one?"""
    files = [member for member in members if member.open]
    if len(files) != 1:
        return False
    path = (name, *files[0].path)
    return is_archive_but_not_jar(path[-1])
