"""Finds the submissions in what the TA points at: one, a folder of them, or a download."""

import re
import zipfile
from collections.abc import Collection, Iterator
from dataclasses import dataclass, replace
from pathlib import Path

from grader.errors import NoMark, UserError
from grader.intake.archive import Member, file_member, is_archive, list_archive, list_folder
from grader.intake.junk import is_clutter
from grader.intake.lms import parse_attempt
from grader.intake.lms.base import Attempt
from grader.intake.names import ARCHIVE, is_key_file, is_text, looks_like_team, part_named
from grader.intake.readme import is_placeholder, numbers_in
from grader.message import say
from grader.model.assignment import Assignment
from grader.text import printable

Children = dict[str, list[Member]]
_MOST_WRAPPERS = 3
_DEEPEST = 6
_ZIP_HEADER = re.compile(rb"(?s)PK\x03\x04.{22}(?P<name_length>..)..")


@dataclass(frozen=True)
class UnreadUpload:
    """One submission, not yet read."""

    name: str
    source: str
    members: list[Member]
    assignment: Assignment
    attempt: Attempt | None = None


def single(path: Path, assignment: Assignment) -> UnreadUpload:
    """The whole of this folder or archive, as one submission."""
    return _entry(printable(path.resolve().name), printable(str(path)), _members(path, None), assignment)


def discover(
    paths: list[Path], assignment: Assignment, skip: Path | None = None, canvas_ids: Collection[str] = ()
) -> tuple[list[UnreadUpload], list[str]]:
    """The submissions, and the loose files that are part of none."""
    entries: dict[str, UnreadUpload] = {}
    ignored: list[str] = []
    for path in paths:
        _refuse_a_damaged_download(path, assignment)
        name, source = printable(path.resolve().name), printable(str(path))
        found = list(_split(name, source, _members(path, skip), ignored, canvas_ids, assignment))
        if not found or not any(
            member.open or member.unsafe or member.is_link for entry in found for member in entry.members
        ):
            raise UserError(f"{path} holds no submission.")
        entries.update((entry.source, entry) for entry in found)
    return list(entries.values()), ignored


def _refuse_a_damaged_download(path: Path, assignment: Assignment) -> None:
    """Or it would pass for one team's damaged archive, and blank everybody's mark."""
    if path.is_file() and path.suffix.lower() == ".zip" and not zipfile.is_zipfile(path):
        with path.open("rb") as file:
            start = file.read(1 << 20)
        for header in _ZIP_HEADER.finditer(start):
            end = header.end() + int.from_bytes(header["name_length"], "little")
            top, is_folder, _ = start[header.end() : end][:500].decode(errors="replace").partition("/")
            if parse_attempt(top, bool(is_folder), assignment):
                raise UserError(f"{path} is damaged or cut short. Download it again.")


def _members(path: Path, skip: Path | None) -> list[Member]:
    if path.is_dir():
        return list(list_folder(path.resolve(), skip))
    if not path.is_file():
        raise UserError(say("no-such-path", path=str(path)))
    if not is_archive(path.name, file_member(path)):
        raise UserError(say("not-folder-or-archive", path=str(path)))
    return [replace(file_member(path), path=())]


def _entry(
    name: str, source: str, members: list[Member], assignment: Assignment, canvas_ids: Collection[str] = ()
) -> UnreadUpload:
    """`members` are relative to the entry. An archive is one member with an empty path."""
    if found := parse_attempt(name, all(member.path or not member.open for member in members), assignment, canvas_ids):
        attempt, file = found
        inside = [member.under((file,) if file else ()) for member in members]
        return UnreadUpload(f"{attempt.ids} {attempt.name}", source, [m for m in inside if m.path], assignment, attempt)
    return UnreadUpload(ARCHIVE.sub("", name), source, [member.under((name,)) for member in members], assignment)


def _split(
    name: str,
    source: str,
    members: list[Member],
    ignored: list[str],
    canvas_ids: Collection[str],
    assignment: Assignment,
    top: bool = True,
    depth: int = 0,
) -> Iterator[UnreadUpload]:
    whole = _entry(name, source, members, assignment, canvas_ids)
    children = (
        {} if whole.attempt or looks_like_team(name, assignment) or depth > _DEEPEST else _children(name, members)
    )
    attempted = {
        child
        for child, content in children.items()
        if parse_attempt(child, _is_folder(content), assignment, canvas_ids)
    }
    inner = {
        child: each
        for child, each in children.items()
        if child in attempted or _may_be_submission(child, each, assignment)
    }
    # A folder that the TA names is a class unless it is plainly not. Anything else, the reverse.
    named_by_the_ta = top and _is_folder(members)
    if not (
        attempted
        or _plainly_many(inner, assignment)
        or (named_by_the_ta and inner and not _plainly_one(children, inner, assignment))
    ):
        yield whole
        return
    inner = _without_archives_unpacked_here(inner, assignment)
    ignored += [f"{source}/{child}" for child in children if child not in inner and child != "index.html"]
    attempts: dict[tuple[str, str], UnreadUpload] = {}
    for child, content in inner.items():
        # A lone folder may be a wrapper around the class.
        lone = len(inner) == 1 and _is_folder(content)
        is_top = named_by_the_ta and lone
        for entry in _split(child, f"{source}/{child}", content, ignored, canvas_ids, assignment, is_top, depth + 1):
            if entry.attempt is None:
                yield entry
            else:  # a flat download has a file per upload
                attempts[entry.attempt.upload] = _joined(attempts.get(entry.attempt.upload), entry)
    yield from attempts.values()


def _joined(earlier: UnreadUpload | None, entry: UnreadUpload) -> UnreadUpload:
    """It goes by the name of its zip, if it has one. Two files of one name are numbered, as a browser would."""
    if earlier is None:
        return entry
    members, taken = list(earlier.members), {member.path for member in earlier.members}
    for member in entry.members:
        if member.open and member.path in taken:
            stem, dot, suffix = member.path[-1].partition(".")
            member = replace(member, path=(*member.path[:-1], f"{stem} ({len(members)}){dot}{suffix}"))
        members.append(member)
    return replace(entry if entry.source.lower().endswith(".zip") else earlier, members=members)


def _without_archives_unpacked_here(inner: Children, assignment: Assignment) -> Children:
    """A TA who unpacks a team's archive means the folder to be graded in its place."""
    folders = {name: content for name, content in inner.items() if _is_folder(content)}
    loose = {((name, *member.path), member.size) for name, content in folders.items() for member in content}
    kept = {}
    for name, content in inner.items():
        if name not in folders and folders and not parse_attempt(name, False, assignment):
            texts = [((top, *m.path), m.size) for top, ms in _children(name, content).items() for m in ms if m.path]
            texts = [(path, size) for path, size in texts if is_text(path[-1]) and not is_clutter(path)]
            same_team = any(looks_like_team(each, assignment) for each in (path[0] for path, _ in texts))
            if ARCHIVE.sub("", name) in folders or (same_team and loose.issuperset(texts)):
                continue
        kept[name] = content
    return kept


def _children(name: str, members: list[Member]) -> Children:
    if len(members) == 1 and not members[0].path and members[0].open:
        try:
            members = list_archive(members[0].under((name,)))
        except NoMark:
            return {}  # it is flagged when it is read as a submission
    children: Children = {}
    for member in members:
        if member.path and not is_clutter(member.path[:1]):
            children.setdefault(member.path[0], []).append(replace(member, path=member.path[1:]))
    return children


def _is_folder(content: list[Member]) -> bool:
    return any(member.path or not member.open for member in content)


def _may_be_submission(name: str, content: list[Member], assignment: Assignment) -> bool:
    return bool(_is_folder(content) or parse_attempt(name, False, assignment) or is_archive(name, content[0]))


def _has_parts(content: list[Member], assignment: Assignment) -> bool:
    return any(
        len(m.path) > 1
        and is_key_file(m.path[-1], assignment)
        and any(part_named(each, assignment) for each in m.path[:-1])
        for m in content
    )


def _plainly_many(inner: Children, assignment: Assignment, nesting: int = 0) -> bool:
    """A download's names, two teams' names, or more whole submissions than one team would keep copies of."""
    if any(parse_attempt(name, _is_folder(content), assignment) for name, content in inner.items()):
        return True
    if len(inner) == 1 and nesting < _MOST_WRAPPERS:
        [(name, content)] = inner.items()
        wrapped = _children(name, content) if _is_folder(content) and not looks_like_team(name, assignment) else {}
        return _plainly_many(
            {c: each for c, each in wrapped.items() if _may_be_submission(c, each, assignment)}, assignment, nesting + 1
        )
    teams = [numbers for content in inner.values() if (numbers := _team_named_in(content, assignment))]
    if any(numbers.isdisjoint(teams[0]) for numbers in teams):
        return True
    whole = [name for name, content in inner.items() if _is_a_whole_work(name, content, assignment)]
    stems = {
        ARCHIVE.sub("", name).removesuffix(" (1)")
        for name in (*whole, *(each for each in inner if looks_like_team(each, assignment)))
    }
    stems = {stem for stem in stems if not part_named(stem, assignment)}
    return len(stems) > 2 or sum(looks_like_team(each, assignment) for each in stems) > 1


def _team_named_in(content: list[Member], assignment: Assignment) -> set[str]:
    """The student numbers in the names of its folders and archives."""
    names = {name for member in content for name in member.path[:2] if looks_like_team(name, assignment)}
    return {number for name in names for number in numbers_in(name) if not is_placeholder(number)}


def _is_a_whole_work(name: str, content: list[Member], assignment: Assignment) -> bool:
    """An archive, a folder with nothing but one, or a folder with parts. A jar may well be a library."""
    files = [member.path[-1] if member.path else name for member in content if member.open]
    only_an_archive = len(files) == 1 and ARCHIVE.search(files[0]) and not files[0].lower().endswith(".jar")
    return bool(only_an_archive) or _has_parts(content, assignment)


def _plainly_one(children: Children, inner: Children, assignment: Assignment) -> bool:
    """Sources, parts or a README directly inside."""
    if "src" in children or any(is_key_file(each, assignment) for each in children):
        return True
    with_code = [
        name for name, content in inner.items() if any(is_key_file(m.path[-1], assignment) for m in content if m.path)
    ]
    if parts := [
        name
        for name in inner
        if part_named(ARCHIVE.sub("", name), assignment) and not _has_parts(inner[name], assignment)
    ]:
        return len(with_code) <= max(4, 2 * len(parts))
    has_readme = any(name.lower().startswith("readme") for name in children)
    return has_readme and 0 < len(with_code) <= 3 and not any(_has_parts(inner[name], assignment) for name in with_code)
