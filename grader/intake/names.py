"""What the name of a file or a folder says about it."""

import os
import re

from grader.model.assignment import ASSIGNMENT, PROGRAM, PYTHON_FILES, ROLES, SOLUTION
from grader.text import fold

Parts = tuple[str, ...]
ARCHIVE = re.compile(r"\.(zip|jar|tar|tgz|tar\.(gz|bz2|xz)|rar|7z)$", re.IGNORECASE)
_SOURCE = re.compile(r"(\.java|\.py)(\.txt)?$", re.IGNORECASE)
_README = re.compile(r"(read|lisez)[ _-]?(me|moi)", re.IGNORECASE)
# Several of these are zips inside.
DOCUMENT = re.compile(r"\.(pdf|docx?|xls[xm]?|pptx?|pages|numbers|key|od[tsp]|epub|whl|jmod)$", re.IGNORECASE)
_PART_WORD = r"q|p|v|part|partie|question|impl|implementation|version|step|etape|solution|task|ex|exercice|exercise"
_ORDINALS = {"first|premiere?": 1, "second|deuxieme": 2, "third|troisieme": 3, "fourth|quatrieme": 4}
_ORDINALS["bonus"] = max((number for number, part in ASSIGNMENT.parts.items() if part.bonus), default=0)
_PREFIX = ASSIGNMENT.prefix.lower()
_FOLDERS = {fold(part.folder): number for number, part in ASSIGNMENT.parts.items()}
_KEY_FILES = [SOLUTION, PROGRAM, ROLES[SOLUTION], ROLES[PROGRAM], PYTHON_FILES[SOLUTION], PYTHON_FILES[PROGRAM]]
_KEY_STEMS = {name.removesuffix(".py").lower().replace("_", "") for name in _KEY_FILES}


def is_source(name: str) -> bool:
    return bool(_SOURCE.search(name))


def is_text(name: str) -> bool:
    """Source and READMEs are the only files whose text is read."""
    is_readme = _README.match(name) and not ARCHIVE.search(name) and not DOCUMENT.search(name)
    return is_source(name) or bool(is_readme)


def file_name(name: str) -> str:
    """With the suffix in lower case, and without the .txt that Notepad adds."""
    return _SOURCE.sub(lambda found: found[1].lower(), name)


def part_named(name: str) -> int | None:
    name = fold(name).strip()
    if name in _FOLDERS:
        return _FOLDERS[name]
    found = re.fullmatch(
        rf"(?:(?:.*[ _-])?(?:{_PART_WORD})|{_PREFIX}q|lights ?out)?[ _.-]*0?([1-9])(?:[ _-]+\(?[a-z]+\)?)?", name
    )
    numbers = [int(found[1])] if found else []
    numbers += [n for word, n in _ORDINALS.items() if re.fullmatch(rf"(?:{word})[ _-]*(?:{_PART_WORD})?", name)]
    return next((number for number in numbers if number in ASSIGNMENT.parts), None)


def is_key_file(name: str) -> bool:
    """Is it the file of Solution or of the program, in either language?"""
    stem, _ = os.path.splitext(file_name(name.rpartition("/")[2]))
    return is_source(name) and stem.lower().replace("_", "") in _KEY_STEMS


def looks_like_team(name: str) -> bool:
    return bool(re.match(rf"{ASSIGNMENT.prefix}[ _-]*\d{{6}}", name, re.IGNORECASE))


def part_index(path: Parts) -> int | None:
    """Where in the path its part's folder is. A part may also be zipped on its own."""
    folders = [ARCHIVE.sub("", name) for name in path[:-1]]
    return next((index for index in reversed(range(len(folders))) if part_named(folders[index])), None)
