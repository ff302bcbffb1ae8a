"""Works out which of a submission's files are graded, and for which part, however the team arranged them.

`arrange` picks the language, finds the top folder, and sorts the source files into one Folder for each part. Where
there are two copies of a file, it chooses one. Whatever it had to put right is noted, for the team and the TA to see.
"""

import hashlib
import os
from collections import Counter
from dataclasses import dataclass, field
from functools import cached_property

from grader.errors import NoMark
from grader.intake.backups import best_first, staleness, unnumbered
from grader.intake.names import (
    ARCHIVE,
    Parts,
    file_name,
    is_inside,
    is_key_file,
    looks_like_team,
    part_index,
    part_named,
)
from grader.intake.several_teams import several_teams
from grader.intake.unpack import MOST_README_BYTES, Contents
from grader.message import Message, say
from grader.model.assignment import Assignment
from grader.model.rubric import LanguageName
from grader.text_file import decode, encoding_of

_SUFFIXES: dict[str, LanguageName] = {".java": "java", ".py": "python"}
_ENCODING_NAMES = {
    "cp1252": "Windows-1252",
    "latin_1": "Latin-1",
    "utf_8_sig": "UTF-8 (BOM)",
    "utf_16": "UTF-16",
    "utf_16_be": "UTF-16",
    "utf_16_le": "UTF-16",
    "utf_32": "UTF-32",
}


@dataclass(frozen=True)
class Folder:
    path: str
    """From the submission's top folder, which is itself "."."""
    part: int | None
    """The part that its name suggests."""
    files: dict[str, str]
    """By name. A Python file below the program's folder keeps its path from there, since imports depend on it."""

    def path_of(self, file: str) -> str:
        if self.path == ".":
            return file
        return f"{self.path}/{file}"


@dataclass(frozen=True)
class Submission:
    assignment: Assignment
    """The assignment that it was taken to be for."""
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
        texts = {}
        for folder in self.folders:
            for name, text in folder.files.items():
                texts[folder.path_of(name)] = text
        return texts

    def line(self, path: str, number: int) -> str | None:
        """The text of a line, or None if the work has no such line."""
        if path not in self.source:
            return None
        lines = self.source[path].removesuffix("\n").split("\n")
        if not 1 <= number <= len(lines):
            return None
        return lines[number - 1]

    @cached_property
    def digest(self) -> str:
        graded = self.language, self.folders, self.zipped_as, self.readme, self.readme_path
        return hashlib.sha256(repr(graded).encode()).hexdigest()


def arrange(contents: Contents, assignment: Assignment) -> Submission:
    """Raises NoMark if there is no source file."""
    suffix = _main_suffix(contents, assignment)
    sources = sorted((path for path in contents.texts if _suffix(path) == suffix), key=best_first)
    top = _top(sources, assignment)
    sorter = _FileSorter(contents, assignment, top, _program_folders(sources, assignment))
    for path in sources:
        sorter.add(path)
    readme = find_readme(contents, top)

    repairs = list(contents.repairs)
    repairs += [say("left-out", problem=problem.message) for problem in contents.unopened]
    repairs += sorter.repairs
    repairs += _notes_on_saving(list(sorter.chosen.values()), suffix, contents)
    repairs += _notes_on_packing(top, contents)
    if readme and len(contents.texts[readme]) == MOST_README_BYTES:
        repairs.append(say("readme-cut", megabytes=MOST_README_BYTES >> 20))
    return Submission(
        assignment=assignment,
        language=_SUFFIXES[suffix],
        folders=list(sorter.folders.values()),
        names=top,
        zipped_as=_zipped_as(top, contents),
        readme=decode(contents.texts[readme]) if readme else None,
        readme_path=_shown(readme, top) if readme else "",
        repairs=repairs,
        rivals=sorter.rival_files + sorter.rival_folders(),
        unopened=[problem.message for problem in contents.unopened],
        teams_inside=several_teams(contents, assignment),
    )


@dataclass
class _FileSorter:
    """Puts source files into Folders. Of two copies of a file, the one that is added first is graded."""

    contents: Contents
    assignment: Assignment
    top: Parts
    program_folders: list[Parts]
    folders: dict[Parts, Folder] = field(default_factory=dict)
    chosen: dict[tuple[Parts, str], Parts] = field(default_factory=dict)
    """The path of the copy that is graded, by its folder and its name there."""
    repairs: list[Message] = field(default_factory=list)
    rival_files: list[Message] = field(default_factory=list)

    def add(self, path: Parts) -> None:
        home = self._home(path)
        if home not in self.folders:
            self.folders[home] = Folder(_shown(home, self.top), _part_of(path, self.assignment), {})
        name = self._name_in_folder(path, home)
        # Two packages may each have a file of one name, but two key files are two versions of one.
        identity = unnumbered(file_name(path[-1]))
        if not is_key_file(identity, self.assignment):
            identity = unnumbered(name)
        graded = self.chosen.setdefault((home, identity), path)
        if graded == path:
            self.folders[home].files[name] = decode(self.contents.texts[path])
        else:
            self._note_other_copy(graded, path)

    def _home(self, path: Parts) -> Parts:
        """A part's folder takes in the ones below it, such as src. So does the folder of a Python program."""
        index = part_index(path, self.assignment)
        if index is not None:
            return path[: index + 1]
        above = [folder for folder in self.program_folders if is_inside(path, folder)]
        return max(above, key=len, default=path[:-1])

    def _name_in_folder(self, path: Parts, home: Parts) -> str:
        """A Python file keeps the packages that it is in, as in util/grid.py. Any other has just its name."""
        name = file_name(path[-1])
        if not name.endswith(".py"):
            return name
        root = next((folder for folder in self.program_folders if is_inside(folder, home)), home)
        if not is_inside(path, root):
            root = home
        packages = path[len(root) : -1]
        can_be_imported = all(package.isidentifier() for package in packages)
        if staleness(packages) or not can_be_imported:
            return name
        return "/".join([*packages, name])

    def _note_other_copy(self, graded: Parts, other: Parts) -> None:
        """Only a different version of a key file is worth a note. It is a rival unless it is plainly the backup."""
        if not is_key_file(unnumbered(other[-1]), self.assignment):
            return
        if self.contents.texts[other] == self.contents.texts[graded]:
            return
        note = say("one-copy-graded", graded=_shown(graded, self.top), other=_shown(other, self.top))
        self.repairs.append(note)
        if staleness(other[:-1]) == staleness(graded[:-1]):
            self.rival_files.append(note)

    def rival_folders(self) -> list[Message]:
        """A note for each part that has two folders, unless the second is plainly a backup."""
        rivals = []
        for part in self.assignment.parts:
            homes = [home for home, folder in self.folders.items() if folder.part == part]
            homes.sort(key=lambda home: home[:-1] != self.top)  # those directly in the top folder come first
            if len(homes) > 1 and staleness(homes[0]) >= staleness(homes[1]):
                names = ["/".join(home[-2:]) for home in homes[:2]]
                rivals.append(say("part-twice", part=part, folders=names))
        return rivals


def find_readme(contents: Contents, top: Parts = ()) -> Parts | None:
    """It prefers one in the top folder, then a .txt, and then the one that is least deep."""
    readmes = [path for path in contents.texts if _suffix(path) not in _SUFFIXES]
    return min(readmes, key=lambda path: (path[:-1] != top, _suffix(path) != ".txt", len(path), path), default=None)


def _suffix(path: Parts) -> str:
    return os.path.splitext(file_name(path[-1]))[1].lower()


def _shown(path: Parts, top: Parts) -> str:
    """The path as reports show it, from the top folder. Anything outside that folder is shown as ../name."""
    if is_inside(path, top):
        return "/".join(path[len(top) :]) or "."
    return "/".join(("..", *path[-1:]))


def _main_suffix(contents: Contents, assignment: Assignment) -> str:
    """Either .java or .py, whichever has more files. A key file counts for a hundred more."""
    weights = dict.fromkeys(_SUFFIXES, 0)
    for path in contents.texts:
        suffix = _suffix(path)
        if suffix in weights:
            weights[suffix] += 1
            if is_key_file(path[-1], assignment):
                weights[suffix] += 100
    if not any(weights.values()):
        raise _no_source(contents)
    return max(weights, key=lambda suffix: weights[suffix])


def _no_source(contents: Contents) -> NoMark:
    if contents.unopened:
        return contents.unopened[0]
    if not contents.others and not contents.texts:
        return NoMark("empty", say("empty"))
    names = sorted({path[-1] for path in (*contents.others, *contents.texts)})
    return NoMark("no-source", say("no-source", names=", ".join(names[:6])))


def _top(sources: list[Parts], assignment: Assignment) -> Parts:
    """The folder that holds the parts. Work with no parts has the team's folder, or the one that all of it is in."""
    files = [path for path in sources if is_key_file(path[-1], assignment)]
    if not files:
        files = sources
    file_counts: Counter[Parts] = Counter()
    for path in files:
        index = part_index(path, assignment)
        if index is not None:
            file_counts[path[:index]] += 1
    if file_counts:
        return _best_top(file_counts, assignment)
    shared = tuple(os.path.commonprefix([path[:-1] for path in files]))
    for index in reversed(range(len(shared))):
        if looks_like_team(shared[index], assignment):
            return shared[: index + 1]
    return shared


def _best_top(file_counts: Counter[Parts], assignment: Assignment) -> Parts:
    """Chooses between copies of the work. One with under half the files of the fullest is not considered."""

    def merit(top: Parts) -> tuple[int, int, bool, int]:
        """Not a backup, then more files, then named after a team, and then less deep."""
        named_after_a_team = bool(top) and looks_like_team(top[-1], assignment)
        return -staleness(top), file_counts[top], named_after_a_team, -len(top)

    most = max(file_counts.values())
    full_enough = [top for top, count in file_counts.items() if 2 * count >= most]
    return max(full_enough, key=merit)


def _program_folders(sources: list[Parts], assignment: Assignment) -> list[Parts]:
    """The folders that hold the Python program's own file."""
    program = assignment.program or assignment.main_class
    return [path[:-1] for path in sources if file_name(path[-1]) == program.python_file]


def _part_of(path: Parts, assignment: Assignment) -> int | None:
    index = part_index(path, assignment)
    if index is None:
        return None
    return part_named(ARCHIVE.sub("", path[index]), assignment)


def _notes_on_saving(graded: list[Parts], suffix: str, contents: Contents) -> list[Message]:
    """Says so if source files were saved as .txt, or not as UTF-8."""
    notes = []
    if any(path[-1].lower().endswith(".txt") for path in graded):
        notes.append(say("read-txt", suffix=suffix))
    encodings = {encoding_of(contents.texts[path]) for path in graded}
    for encoding in sorted(encodings - {"utf_8"}):
        notes.append(say("converted", encoding=_ENCODING_NAMES[encoding]))
    return notes


def _notes_on_packing(top: Parts, contents: Contents) -> list[Message]:
    """Says so if the work was in an archive inside another, or several folders deep in its archive."""
    notes = []
    if len(_archives_around(top, contents)) > 1:
        notes.append(say("opened-inner-archive"))
    zipped_as = _zipped_as(top, contents)
    if zipped_as and len(zipped_as) > 1:
        notes.append(say("found-inside", path="/".join(zipped_as)))
    return notes


def _zipped_as(top: Parts, contents: Contents) -> Parts | None:
    archives = _archives_around(top, contents)
    if not archives:
        return None
    innermost = max(archives, key=len)
    return top[len(innermost) :]


def _archives_around(top: Parts, contents: Contents) -> list[Parts]:
    return [archive for archive in contents.archives if is_inside(top, archive)]
