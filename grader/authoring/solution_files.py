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


def read_solution(path: Path) -> Files:
    """By their names, whichever folders they are in. The solution's own tests are left out."""
    if not path.exists():
        raise UserError(f"{path} does not exist.")
    paths = [path] if path.is_file() else _sources_in(path)
    paths = [each for each in paths if each.suffix in (".java", ".py")]
    if not paths:
        raise UserError(f"{path} holds no .java or .py file.")
    if len({each.suffix for each in paths}) > 1:
        raise UserError(f"{path} holds both Java and Python. Give the folder of one solution.")
    if len(paths) > _MOST_FILES or sum(each.stat().st_size for each in paths) > _MOST_BYTES:
        raise UserError(
            f"{path} holds more than {_MOST_FILES} files or {_MOST_BYTES:,} bytes. Give the solution alone."
        )
    files: Files = {}
    for each in paths:
        name = re.sub(r"[^\w-]+", "_", each.stem).strip("_-") + each.suffix
        if name in files:
            raise UserError(f"{path} holds two files named {each.name}. Give the folder of one solution.")
        files[name] = read_text(each)
    return files


def _sources_in(folder: Path) -> list[Path]:
    paths = []
    for path in sorted(folder.rglob("*")):
        inside = path.relative_to(folder).parts
        is_hidden = any(name.startswith(".") or name in ("venv", "site-packages") for name in inside)
        # An exercise may be made inside its solution's folder, and is no part of the solution the next time.
        is_ours = any((folder.joinpath(*inside[:depth]) / "inputs.yaml").exists() for depth in range(1, len(inside)))
        is_ours = is_ours or (inside[0] in ("starter", "reference") and (folder / "inputs.yaml").exists())
        if path.is_file() and not (is_hidden or is_ours or is_clutter(inside) or _IS_A_TEST.fullmatch(path.name)):
            paths.append(path)
    return paths
