"""What the name of a file or a folder says about it."""

import os
import re
from functools import lru_cache

from grader.model.assignment import Assignment
from grader.text import fold

Parts = tuple[str, ...]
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
    is_readme = _README.match(name) and not ARCHIVE.search(name) and not DOCUMENT.search(name)
    return is_source(name) or bool(is_readme)


def file_name(name: str) -> str:
    """With the suffix in lower case, and without the .txt that Notepad adds."""
    return _SOURCE.sub(lambda found: found[1].lower(), name)


@lru_cache(maxsize=4096)
def part_named(name: str, assignment: Assignment) -> int | None:
    """The part that a folder of this name is for, as in 02, Q2, "part 2" or "second"."""
    name = fold(name).strip()
    for number, part in assignment.parts.items():
        if name == fold(part.folder):
            return number
    title = " ?".join(map(re.escape, fold(assignment.title).split()))
    before = rf"(?:.*[ _-])?(?:{_PART_WORD})|{assignment.prefix.lower()}q|{title}"
    found = re.fullmatch(rf"(?:{before})?[ _.-]*0?([1-9])(?:[ _-]+\(?[a-z]+\)?)?", name)
    if found and int(found[1]) in assignment.parts:
        return int(found[1])
    last_bonus = max((number for number, part in assignment.parts.items() if part.bonus), default=0)
    for word, number in (_ORDINALS | {"bonus": last_bonus}).items():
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
    return bool(re.match(rf"{assignment.prefix}[ _-]*\d{{6}}", name, re.IGNORECASE))


def part_index(path: Parts, assignment: Assignment) -> int | None:
    """Where in the path its part's folder is. A part may also be zipped on its own."""
    folders = [ARCHIVE.sub("", name) for name in path[:-1]]
    return next((index for index in reversed(range(len(folders))) if part_named(folders[index], assignment)), None)
