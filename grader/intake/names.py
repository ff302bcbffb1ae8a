"""What the name of a file or a folder says about it."""

import os
import re
from functools import lru_cache

from grader.model.assignment import Assignment
from grader.text import fold

Parts = tuple[str, ...]
"""A path, as the names of its folders and then its own."""
ARCHIVE = re.compile(r"\.(zip|jar|tar|tgz|tar\.(gz|bz2|xz)|rar|7z)$", re.IGNORECASE)
_SOURCE = re.compile(r"(\.java|\.py)(\.txt)?$", re.IGNORECASE)
_README = re.compile(r"(read|lisez)[ _-]?(me|moi)", re.IGNORECASE)
# Several of these are zips inside.
DOCUMENT = re.compile(r"\.(pdf|docx?|xls[xm]?|pptx?|pages|numbers|key|od[tsp]|epub|whl|jmod)$", re.IGNORECASE)
_PART_WORD = r"q|p|v|part|partie|question|impl|implementation|version|step|etape|solution|task|ex|exercice|exercise"
_ORDINALS = {"first|premiere?": 1, "second|deuxieme": 2, "third|troisieme": 3, "fourth|quatrieme": 4}


def is_source(name: str) -> bool:
    return bool(_SOURCE.search(name))


def is_text(name: str) -> bool:
    """Source and READMEs are the only files whose text is read."""
    return is_source(name) or _is_readme(name)


def _is_readme(name: str) -> bool:
    if not _README.match(name):
        return False
    return not ARCHIVE.search(name) and not DOCUMENT.search(name)


def is_archive_but_not_jar(name: str) -> bool:
    """A jar is more often a library than the team's work."""
    return bool(ARCHIVE.search(name)) and not name.lower().endswith(".jar")


def is_inside(path: Parts, folder: Parts) -> bool:
    """At any depth. A folder counts as inside itself."""
    return path[: len(folder)] == folder


def file_name(name: str) -> str:
    """With the suffix in lower case, and without the .txt that Notepad adds."""
    return _SOURCE.sub(lambda found: found[1].lower(), name)


@lru_cache(maxsize=4096)
def part_named(name: str, assignment: Assignment) -> int | None:
    """The part that a folder of this name is for, as in 02, Q2, "part 2" or "second"."""
    if not assignment.has_parts:
        return None
    name = fold(name).strip()
    for number, part in assignment.parts.items():
        if name == fold(part.folder):
            return number
    return _part_by_digit(name, assignment) or _part_by_word(name, assignment)


def _part_by_digit(name: str, assignment: Assignment) -> int | None:
    """As in "2", "my part 02", "a2q2" or "q2 (final)". The assignment's title may come before the digit too."""
    title = " ?".join(re.escape(word) for word in fold(assignment.title).split())
    before = rf"(?:.*[ _-])?(?:{_PART_WORD})|{assignment.prefix.lower()}q|{title}"
    word_after = r"[ _-]+\(?[a-z]+\)?"
    found = re.fullmatch(rf"(?:{before})?[ _.-]*0?([1-9])(?:{word_after})?", name)
    if found and int(found[1]) in assignment.parts:
        return int(found[1])
    return None


def _part_by_word(name: str, assignment: Assignment) -> int | None:
    """As in "second", "deuxieme partie" or "bonus"."""
    last_bonus = max((number for number, part in assignment.parts.items() if part.bonus), default=0)
    words = _ORDINALS | {"bonus": last_bonus}
    for word, number in words.items():
        if number in assignment.parts and re.fullmatch(rf"(?:{word})[ _-]*(?:{_PART_WORD})?", name):
            return number
    return None


def is_key_file(name: str, assignment: Assignment) -> bool:
    """Is it the file of the main class or of the program, in either language?"""
    stem, _ = os.path.splitext(file_name(name.rpartition("/")[2]))
    return is_source(name) and _squashed(stem) in _stems_of_key_files(assignment)


@lru_cache(maxsize=8)
def _stems_of_key_files(assignment: Assignment) -> set[str]:
    stems = set()
    for owner in (assignment.main_class, assignment.program):
        if owner:
            stems |= {_squashed(owner.name), _squashed(owner.key), _squashed(owner.python_file.removesuffix(".py"))}
    return stems


def _squashed(name: str) -> str:
    return name.lower().replace("_", "")


def looks_like_team(name: str, assignment: Assignment) -> bool:
    """Does it begin as a team's folder should, as in a2_300000001_300000002?"""
    return bool(re.match(rf"{assignment.prefix}[ _-]*\d{{6}}", name, re.IGNORECASE))


def part_index(path: Parts, assignment: Assignment) -> int | None:
    """Where in the path its part's folder is. A part may also be zipped on its own."""
    for index in reversed(range(len(path) - 1)):
        if part_named(ARCHIVE.sub("", path[index]), assignment):
            return index
    return None
