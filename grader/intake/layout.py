"""Makes sense of one submission's files, however they were arranged."""

import hashlib
import os
from collections import Counter
from dataclasses import dataclass
from functools import cached_property

from grader.errors import NoMark
from grader.intake.copies import best_first, staleness, unnumbered
from grader.intake.names import ARCHIVE, Parts, file_name, is_key_file, looks_like_team, part_index, part_named
from grader.intake.several_teams import several_teams
from grader.intake.unpack import MOST_README_BYTES, Contents
from grader.message import Message, say
from grader.model.assignment import Assignment
from grader.model.rubric import LanguageName
from grader.text_file import decode, encoding_of

_SUFFIXES: dict[str, LanguageName] = {".java": "java", ".py": "python"}
_ENCODINGS = {"utf-8-sig": "UTF-8 (BOM)", "cp1252": "Windows-1252"}


@dataclass(frozen=True)
class Folder:
    path: str
    """From the submission's top folder, which is itself "."."""
    part: int | None
    """The part that its name suggests."""
    files: dict[str, str]
    """By name. A Python file below the program's folder keeps its path from there, since imports depend on it."""

    def path_of(self, file: str) -> str:
        return file if self.path == "." else f"{self.path}/{file}"


@dataclass(frozen=True)
class Submission:
    assignment: Assignment
    """The one that it was taken to be for."""
    language: LanguageName
    folders: list[Folder]
    names: Parts
    """The archives and folders above the work, outermost first."""
    zipped_as: Parts | None
    """Those of them inside the innermost archive. None if it came as a bare folder."""
    readme: str | None
    readme_path: str
    repairs: list[Message]
    rivals: list[Message]
    """Where it held two versions, and only a guess could choose."""
    unopened: list[Message]
    """Why each archive in it could not be opened."""
    teams_inside: list[str]
    """The folders that seem to be different teams' work, if there are several."""

    @cached_property
    def source(self) -> dict[str, str]:
        """Every file's text, by its path from the top folder."""
        return {folder.path_of(name): text for folder in self.folders for name, text in folder.files.items()}

    @cached_property
    def digest(self) -> str:
        graded = self.language, self.folders, self.zipped_as, self.readme, self.readme_path
        return hashlib.sha256(repr(graded).encode()).hexdigest()


def arrange(contents: Contents, assignment: Assignment) -> Submission:
    repairs = [*contents.repairs, *(say("left-out", problem=problem.message) for problem in contents.unopened)]
    sources = [path for path in contents.texts if _suffix(path) in _SUFFIXES]
    if not sources:
        raise _no_source(contents)
    suffix = max(
        _SUFFIXES, key=lambda s: sum(1 + 100 * is_key_file(p[-1], assignment) for p in sources if _suffix(p) == s)
    )
    sources = sorted((p for p in sources if _suffix(p) == suffix), key=best_first)
    top = _top(sources, assignment)
    folders: dict[Parts, Folder] = {}
    chosen: dict[tuple[Parts, str], Parts] = {}
    rivals = []
    program_file = (assignment.program or assignment.main_class).python_file
    programs = [path[:-1] for path in sources if file_name(path[-1]) == program_file]
    for path in sources:
        home, part = _home(path, programs, assignment)
        folder = folders.setdefault(home, Folder(_shown(home, top), part, {}))
        name = _name_in_folder(path, home, programs)
        # Two packages may each have a file of one name, but two key files are two versions of one.
        identity = unnumbered(file_name(path[-1]))
        first = chosen.setdefault((home, identity if is_key_file(identity, assignment) else unnumbered(name)), path)
        if first == path:
            folder.files[name] = decode(contents.texts[path])
        elif is_key_file(unnumbered(path[-1]), assignment) and contents.texts[path] != contents.texts[first]:
            repairs.append(say("one-copy-graded", graded=_shown(first, top), other=_shown(path, top)))
            rivals += repairs[-1:] if staleness(path[:-1]) == staleness(first[:-1]) else []
    for number in assignment.parts:
        homes = [home for home, folder in folders.items() if folder.part == number]
        homes.sort(key=lambda home: home[:-1] != top)
        if len(homes) > 1 and staleness(homes[0]) >= staleness(homes[1]):
            rivals.append(say("part-twice", part=number, folders=["/".join(home[-2:]) for home in homes[:2]]))
    if any(path[-1].lower().endswith(".txt") for path in chosen.values()):
        repairs.append(say("read-txt", suffix=suffix))
    for encoding in sorted({encoding_of(contents.texts[path]) for path in chosen.values()} - {"utf-8"}):
        repairs.append(say("converted", encoding=_ENCODINGS.get(encoding, encoding[:6].upper())))
    archives = [len(archive) for archive in contents.archives if top[: len(archive)] == archive]
    if len(archives) > 1:
        repairs.append(say("opened-inner-archive"))
    zipped_as = top[max(archives) :] if archives else None
    if zipped_as and len(zipped_as) > 1:
        repairs.append(say("found-inside", path="/".join(zipped_as)))
    readme = find_readme(contents, top)
    if readme and len(contents.texts[readme]) == MOST_README_BYTES:
        repairs.append(say("readme-cut", megabytes=MOST_README_BYTES >> 20))
    return Submission(
        assignment=assignment,
        language=_SUFFIXES[suffix],
        folders=list(folders.values()),
        names=top,
        zipped_as=zipped_as,
        readme=readme_text(contents, readme) if readme else None,
        readme_path=_shown(readme, top) if readme else "",
        repairs=repairs,
        rivals=rivals,
        unopened=[problem.message for problem in contents.unopened],
        teams_inside=several_teams(contents, assignment),
    )


def find_readme(contents: Contents, top: Parts = ()) -> Parts | None:
    readmes = [path for path in contents.texts if _suffix(path) not in _SUFFIXES]
    return min(readmes, key=lambda p: (p[:-1] != top, _suffix(p) != ".txt", len(p), p), default=None)


def readme_text(contents: Contents, path: Parts) -> str:
    return decode(contents.texts[path])


def _suffix(path: Parts) -> str:
    return os.path.splitext(file_name(path[-1]))[1].lower()


def _shown(path: Parts, top: Parts) -> str:
    return "/".join(path[len(top) :] if path[: len(top)] == top else ("..", *path[-1:])) or "."


def _top(sources: list[Parts], assignment: Assignment) -> Parts:
    """The folder that holds the parts. Of two copies: not a backup, then the one with more parts, then the nearer."""
    keys = [path for path in sources if is_key_file(path[-1], assignment)] or sources
    parents = [path[:index] for path in keys if (index := part_index(path, assignment)) is not None]
    if parents:
        counts = Counter(parents)
        full = [top for top, count in counts.items() if 2 * count >= max(counts.values())]
        return max(
            full,
            key=lambda top: (
                -staleness(top),
                counts[top],
                any(looks_like_team(each, assignment) for each in top[-1:]),
                -len(top),
            ),
        )
    top = tuple(os.path.commonprefix([path[:-1] for path in keys]))
    teams = [index for index, name in enumerate(top) if looks_like_team(name, assignment)]
    return top[: teams[-1] + 1] if teams else top


def _home(path: Parts, programs: list[Parts], assignment: Assignment) -> tuple[Parts, int | None]:
    """A part's folder takes in the ones below it, such as src. So does the folder of a Python program."""
    index = part_index(path, assignment)
    if index is not None:
        return path[: index + 1], part_named(ARCHIVE.sub("", path[index]), assignment)
    above = [folder for folder in programs if path[: len(folder)] == folder]
    return max(above, key=len, default=path[:-1]), None


def _name_in_folder(path: Parts, home: Parts, programs: list[Parts]) -> str:
    name = file_name(path[-1])
    if not name.endswith(".py"):
        return name
    program = next((folder for folder in programs if folder[: len(home)] == home), home)
    root = program if path[: len(program)] == program else home
    packages = path[len(root) : -1]
    if staleness(packages) or not all(each.isidentifier() for each in packages):
        return name
    return "/".join([*packages, name])


def _no_source(contents: Contents) -> NoMark:
    if contents.unopened:
        return contents.unopened[0]
    if not contents.others and not contents.texts:
        return NoMark("empty", say("empty"))
    names = ", ".join(sorted({path[-1] for path in (*contents.others, *contents.texts)})[:6])
    return NoMark("no-source", say("no-source", names=names))
