"""Finds the submissions in what the TA points at: one, a folder of them, or a download."""

import re
import zipfile
from collections.abc import Iterator
from dataclasses import dataclass, replace
from pathlib import Path

from grader.errors import NoMark, UserError
from grader.intake.archive import ARCHIVE, Member, file_member, is_clutter, list_archive, list_folder
from grader.intake.brightspace import Attempt, parse_attempt
from grader.intake.layout import is_key_file, looks_like_team, part_named
from grader.message import say
from grader.text import printable

Children = dict[str, list[Member]]
_MOST_WRAPPERS = 3
_DEEPEST = 6
_ATTEMPT_IN_A_ZIP = re.compile(rb"(?s)PK\x03\x04.{26}\d+-\d+ ?- ")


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
        _refuse_a_damaged_download(path)
        found = list(_split(printable(path.resolve().name), printable(str(path)), _members(path, skip), ignored))
        if not found or not any(member.open or member.unsafe for entry in found for member in entry.members):
            raise UserError(f"{path} holds no submission.")
        entries.update((entry.source, entry) for entry in found)
    return list(entries.values()), ignored


def _refuse_a_damaged_download(path: Path) -> None:
    """Or it would pass for one team's damaged archive, and blank everybody's mark."""
    if path.is_file() and path.suffix.lower() == ".zip" and not zipfile.is_zipfile(path):
        with path.open("rb") as file:
            if _ATTEMPT_IN_A_ZIP.search(file.read(1 << 20)):
                raise UserError(f"{path} is damaged or cut short. Download it again.")


def _members(path: Path, skip: Path | None) -> list[Member]:
    if path.is_dir():
        return list(list_folder(path.resolve(), skip))
    if not path.is_file():
        raise UserError(say("no-such-path", path=str(path)))
    if not ARCHIVE.search(path.name):
        raise UserError(say("not-folder-or-archive", path=str(path)))
    return [replace(file_member(path), path=())]


def _entry(name: str, source: str, members: list[Member]) -> Entry:
    """`members` are relative to the entry. An archive is one member with an empty path."""
    if found := parse_attempt(name, is_folder=all(member.path or not member.open for member in members)):
        attempt, file = found
        inside = [member.under((file,) if file else ()) for member in members]
        return Entry(f"{attempt.ids} {attempt.name}", source, [m for m in inside if m.path], attempt)
    return Entry(ARCHIVE.sub("", name), source, [member.under((name,)) for member in members])


def _split(
    name: str, source: str, members: list[Member], ignored: list[str], top: bool = True, depth: int = 0
) -> Iterator[Entry]:
    whole = _entry(name, source, members)
    children = {} if whole.attempt or looks_like_team(name) or depth > _DEEPEST else _children(name, members)
    inner = {child: content for child, content in children.items() if _may_be_submission(child, content)}
    # A folder that the TA names is a class unless it is plainly not. Anything else, the reverse.
    named_by_the_ta = top and not ARCHIVE.search(name)
    if not (_plainly_many(inner) or (named_by_the_ta and inner and not _plainly_one(children, inner))):
        yield whole
        return
    ignored += [f"{source}/{child}" for child in children if child not in inner and child != "index.html"]
    attempts: dict[str, Entry] = {}
    for child, content in inner.items():
        # A lone folder may be a wrapper around the class.
        lone = len(inner) == 1 and _is_folder(content)
        for entry in _split(child, f"{source}/{child}", content, ignored, named_by_the_ta and lone, depth + 1):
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


def _plainly_many(inner: Children, nesting: int = 0) -> bool:
    """Brightspace's names, two teams' names, or more whole submissions than one team would keep copies of."""
    if any(parse_attempt(name, _is_folder(content)) for name, content in inner.items()):
        return True
    if len(inner) == 1 and nesting < _MOST_WRAPPERS:
        [(name, content)] = inner.items()
        wrapped = _children(name, content) if _is_folder(content) and not looks_like_team(name) else {}
        return _plainly_many({c: each for c, each in wrapped.items() if _may_be_submission(c, each)}, nesting + 1)
    whole = [name for name, content in inner.items() if ARCHIVE.search(name) or _has_parts(content)]
    stems = {ARCHIVE.sub("", name).removesuffix(" (1)") for name in (*whole, *filter(looks_like_team, inner))}
    stems = {stem for stem in stems if not part_named(stem)}
    return len(stems) > 2 or sum(map(looks_like_team, stems)) > 1


def _plainly_one(children: Children, inner: Children) -> bool:
    """Sources, parts or a README directly inside."""
    if "src" in children or any(map(is_key_file, children)):
        return True
    with_code = [name for name, content in inner.items() if any(is_key_file(m.path[-1]) for m in content if m.path)]
    if parts := [name for name in inner if part_named(ARCHIVE.sub("", name)) and not _has_parts(inner[name])]:
        return len(with_code) <= max(4, 2 * len(parts))
    has_readme = any(name.lower().startswith("readme") for name in children)
    return has_readme and 0 < len(with_code) <= 3 and not any(_has_parts(inner[name]) for name in with_code)
