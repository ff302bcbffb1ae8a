"""The names by which a team's files import one another, whether they are flat or in packages."""

import ast
import sys
from collections.abc import Collection, Iterator


def module_name(file: str) -> str:
    """model/solution.py is model.solution, and model/__init__.py is model."""
    return file.removesuffix(".py").removesuffix("/__init__").replace("/", ".")


def packages_of(modules: Collection[str]) -> set[str]:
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
    names = {}
    for name in sorted(known, key=len, reverse=True):
        words = name.split(".")
        for start in range(1, len(words)):
            names[".".join(words[start:])] = name
    for name in imported:
        words = name.split(".")
        for start in reversed(range(1, len(words))):
            if (ending := ".".join(words[start:])) in known:
                names[name] = ending
    return {
        other: name
        for other, name in names.items()
        if other not in known and other.partition(".")[0] not in sys.stdlib_module_names
    }


def imports_in(tree: ast.AST) -> Iterator[tuple[str, str]]:
    """Each module that is imported, and the name that its import binds. A relative import is the team's own."""
    for node in ast.walk(tree):
        if isinstance(node, ast.Import):
            for alias in node.names:
                yield alias.name, alias.asname or alias.name.partition(".")[0]
        elif isinstance(node, ast.ImportFrom) and node.module and not node.level:
            for alias in node.names:
                yield node.module, alias.asname or alias.name
