"""Finds the submissions in what the TA points at: one, a folder of them, or a download."""

from collections.abc import Iterator
from dataclasses import dataclass, replace
from pathlib import Path

from grader.errors import NoMark, UserError
from grader.intake.archive import ARCHIVE, Member, file_member, is_clutter, list_archive, list_folder
from grader.intake.brightspace import Attempt, parse_attempt
from grader.intake.layout import is_key_file, looks_like_team, part_named
from grader.text import printable

Children = dict[str, list[Member]]


@dataclass(frozen=True)
class Entry:
    """One submission, not yet read."""

    name: str
    source: str
    members: list[Member]
    attempt: Attempt | None = None


def single(path: Path) -> Entry:
    """The whole of this folder or archive, as one submission."""
    return _entry(printable(path.resolve().name), printable(str(path)), _members(path, None))


def discover(paths: list[Path], skip: Path | None = None) -> tuple[list[Entry], list[str]]:
    """The submissions, and the loose files that are part of none."""
    entries: dict[str, Entry] = {}
    ignored: list[str] = []
    for path in paths:
        found = list(_split(printable(path.resolve().name), printable(str(path)), _members(path, skip), 0, ignored))
        if not found or not any(member.open or member.unsafe for entry in found for member in entry.members):
            raise UserError(f"{path} holds no submission.")
        entries.update((entry.source, entry) for entry in found)
    return list(entries.values()), ignored


def _members(path: Path, skip: Path | None) -> list[Member]:
    if path.is_dir():
        return list(list_folder(path.resolve(), skip))
    if not path.is_file():
        raise UserError(f"{path} does not exist.")
    if not ARCHIVE.search(path.name):
        raise UserError(f"{path} is neither a folder nor an archive.")
    return [replace(file_member(path), path=())]


def _entry(name: str, source: str, members: list[Member]) -> Entry:
    """`members` are relative to the entry. An archive is one member with an empty path."""
    if found := parse_attempt(name, is_folder=all(member.path or not member.open for member in members)):
        attempt, file = found
        inside = [member.under((file,) if file else ()) for member in members]
        return Entry(f"{attempt.ids} {attempt.name}", source, [m for m in inside if m.path], attempt)
    return Entry(ARCHIVE.sub("", name), source, [member.under((name,)) for member in members])


def _split(name: str, source: str, members: list[Member], depth: int, ignored: list[str]) -> Iterator[Entry]:
    whole = _entry(name, source, members)
    children = {} if whole.attempt or looks_like_team(name) else _children(name, members)
    inner = {child: content for child, content in children.items() if _may_be_submission(child, content)}
    if not _is_collection(children, inner, top=depth == 0 and not ARCHIVE.search(name)):
        yield whole
        return
    ignored += [f"{source}/{child}" for child in children if child not in inner and child != "index.html"]
    attempts: dict[str, Entry] = {}
    for child, content in inner.items():
        # A lone folder may be a wrapper around the class.
        lone = len(inner) == 1 and _is_folder(content)
        for entry in _split(child, f"{source}/{child}", content, depth + (not lone), ignored):
            if entry.attempt is None:
                yield entry
            elif earlier := attempts.get(entry.attempt.folder):  # a flat download has a file per upload
                earlier.members.extend(entry.members)
            else:
                attempts[entry.attempt.folder] = entry
    yield from attempts.values()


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


def _may_be_submission(name: str, content: list[Member]) -> bool:
    return bool(_is_folder(content) or ARCHIVE.search(name) or parse_attempt(name, is_folder=False))


def _has_parts(content: list[Member]) -> bool:
    return any(len(m.path) > 1 and is_key_file(m.path[-1]) and any(map(part_named, m.path[:-1])) for m in content)


def _is_collection(children: Children, inner: Children, top: bool) -> bool:
    """A folder that the TA names is a class unless it looks like one team's work. Others, the reverse."""
    if any(parse_attempt(name, _is_folder(content)) for name, content in inner.items()):
        return True
    if len(children) == 1 and any(parse_attempt(m.path[0], True) for c in inner.values() for m in c if m.path):
        return True
    parts = [name for name in inner if part_named(ARCHIVE.sub("", name)) and not _has_parts(inner[name])]
    teams = {
        ARCHIVE.sub("", name).removesuffix(" (1)") for name in inner if name not in parts and looks_like_team(name)
    }
    if len(teams) > 1:
        return True
    if not top:
        wrapped = len(inner) == 1 and _children("", next(iter(inner.values()))) if len(children) == 1 else {}
        return sum(map(looks_like_team, wrapped or ())) > 2
    with_code = [name for name, content in inner.items() if any(is_key_file(m.path[-1]) for m in content if m.path)]
    if any(map(is_key_file, children)):
        return False
    if parts:
        return len(with_code) > 4 and len(with_code) > 2 * len(parts)
    has_readme = any(name.lower().startswith("readme") for name in children)
    flat = all(not _has_parts(inner[name]) for name in with_code)
    return bool(inner) and not (has_readme and flat and 0 < len(with_code) <= 3)
