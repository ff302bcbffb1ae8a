"""Reads the source files of a solution from the staff's folder."""

import re
from pathlib import Path

from grader.errors import UserError
from grader.intake.junk import is_clutter
from grader.languages.source_facts import Files
from grader.text_file import read_text

_MOST_FILES = 40
_MOST_BYTES = 200_000
_IS_A_TEST = re.compile(r"test_.*|.*_test\.py|conftest\.py|.*Tests?\.java|__init__\.py|module-info\.java")
"""Such as test_stack.py or StackTest.java. The files that only mark a package or a module count too."""
_FOLDERS_OF_LIBRARIES = ("venv", "site-packages")


def read_solution(path: Path) -> Files:
    """The files by their names, whichever folders they are in. The solution's own tests are left out."""
    if not path.exists():
        raise UserError(f"{path} does not exist.")
    if path.is_file():
        candidates = [path]
    else:
        candidates = _files_in(path)
    sources = [each for each in candidates if each.suffix in (".java", ".py")]
    _check_that_it_is_one_solution(path, sources)

    files: Files = {}
    for source in sources:
        name = _plain_name(source)
        if name in files:
            raise UserError(f"{path} holds two files named {source.name}. Give the folder of one solution.")
        files[name] = read_text(source)
    return files


def _check_that_it_is_one_solution(path: Path, sources: list[Path]) -> None:
    if not sources:
        raise UserError(f"{path} holds no .java or .py file.")
    suffixes = {source.suffix for source in sources}
    if len(suffixes) > 1:
        raise UserError(f"{path} holds both Java and Python. Give the folder of one solution.")
    size = sum(source.stat().st_size for source in sources)
    if len(sources) > _MOST_FILES or size > _MOST_BYTES:
        raise UserError(
            f"{path} holds more than {_MOST_FILES} files or {_MOST_BYTES:,} bytes. Give the solution alone."
        )


def _plain_name(source: Path) -> str:
    """`my solution (2).py` gives my_solution_2.py."""
    stem = re.sub(r"[^\w-]+", "_", source.stem).strip("_-")
    return stem + source.suffix


def _files_in(folder: Path) -> list[Path]:
    paths = []
    for path in sorted(folder.rglob("*")):
        if _is_part_of_the_solution(path, folder):
            paths.append(path)
    return paths


def _is_part_of_the_solution(path: Path, folder: Path) -> bool:
    names = path.relative_to(folder).parts
    for name in names:
        if name.startswith("."):
            return False
        if name in _FOLDERS_OF_LIBRARIES:
            return False
    if _is_in_an_exercise(folder, names):
        return False
    if is_clutter(names):
        return False
    if _IS_A_TEST.fullmatch(path.name):
        return False
    return path.is_file()


def _is_in_an_exercise(folder: Path, names: tuple[str, ...]) -> bool:
    """An exercise may be made inside its solution's folder, and is no part of the solution the next time."""
    subfolder = folder
    for name in names[:-1]:
        subfolder = subfolder / name
        if _is_an_exercise(subfolder):
            return True
    if _is_an_exercise(folder):
        return names[0] in ("starter", "reference")
    return False


def _is_an_exercise(folder: Path) -> bool:
    return (folder / "inputs.yaml").exists()
