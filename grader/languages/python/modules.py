"""The names by which a team's files import one another, whether they are flat or in packages."""

import ast
import sys
from collections.abc import Collection, Iterator
from typing import NamedTuple


class ImportedName(NamedTuple):
    """For `from collections import deque as line`, the module is `collections` and the name is `line`."""

    module: str
    name: str


def module_name(file: str) -> str:
    """model/solution.py is model.solution, and model/__init__.py is model."""
    return file.removesuffix(".py").removesuffix("/__init__").replace("/", ".")


def last_part(module: str) -> str:
    """`board` for src.model.board."""
    return module.rpartition(".")[2]


def packages_of(modules: Collection[str]) -> set[str]:
    """`src` and `src.model` for src.model.board."""
    packages = set()
    for name in modules:
        while "." in name:
            name = name.rpartition(".")[0]
            packages.add(name)
    return packages


def other_names(modules: Collection[str], imported: Collection[str]) -> dict[str, str]:
    """Maps each other name that a module may be imported by to its own.

    Teams add folders to sys.path, or run from a folder above, so `solution` and `src.model.solution` may both mean
    model/solution.py.
    """
    known = {*modules, *packages_of(modules)}
    real_names = {}
    for name in sorted(known, key=len, reverse=True):
        for ending in _endings(name):
            real_names[ending] = name
    for name in imported:
        for ending in _endings(name):
            if ending in known:
                real_names[name] = ending
                break
    return {other: name for other, name in real_names.items() if not _is_taken(other, known)}


def _endings(module: str) -> list[str]:
    """`model.board` and then `board`, for src.model.board."""
    words = module.split(".")
    return [".".join(words[start:]) for start in range(1, len(words))]


def _is_taken(name: str, own_modules: set[str]) -> bool:
    return name in own_modules or name.partition(".")[0] in sys.stdlib_module_names


def imports_in(tree: ast.AST) -> Iterator[ImportedName]:
    """All that is imported. Relative imports are left out, since they can only be of the team's own modules."""
    for node in ast.walk(tree):
        if isinstance(node, ast.Import):
            for alias in node.names:
                yield ImportedName(alias.name, alias.asname or alias.name.partition(".")[0])
        elif isinstance(node, ast.ImportFrom) and node.module and not node.level:
            for alias in node.names:
                yield ImportedName(node.module, bound_name(alias))


def bound_name(alias: ast.alias) -> str:
    """`b` for `from m import a as b`, and `a` for `from m import a`."""
    return alias.asname or alias.name


def names_in(tree: ast.AST) -> set[str]:
    """The plain names that this code reads or assigns."""
    return {node.id for node in ast.walk(tree) if isinstance(node, ast.Name)}
