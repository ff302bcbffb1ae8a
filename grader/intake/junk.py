"""What students leave beside their work. It is never read, and counts toward no limit."""

from collections.abc import Iterable

from grader.intake.names import Parts, is_key_file
from grader.model.assignment import Assignment

_CLUTTER = {"__macosx", "__pycache__", "node_modules", "venv", "site-packages"}
# What marks the folder of a virtual environment, of a conda environment, and of a JDK.
_MARKERS = (("pyvenv.cfg",), ("conda-meta",), ("bin", "java"), ("bin", "java.exe"), ("lib", "jrt-fs.jar"))
_INSTALLED = {"bin", "include", "lib", "lib64", "scripts", "share", "jmods", "legal", "conf", "demo", "jre", "dlls"}


def is_clutter(path: Parts) -> bool:
    return any(name.lower() in _CLUTTER or (name.startswith(".") and name != "..") for name in path)


def installed_folders(paths: Iterable[Parts], assignment: Assignment) -> set[Parts]:
    """Those that hold a Python or a JDK. Where one was made in the work's own folder, just its usual subfolders."""
    roots: set[Parts] = set()
    with_work: set[Parts] = set()
    for path in paths:
        for marker in _MARKERS:
            if marker[-1] in path and path[: path.index(marker[-1]) + 1][-len(marker) :] == marker:
                roots.add(path[: path.index(marker[-1]) + 1 - len(marker)])
        if is_key_file(path[-1], assignment) and not is_clutter(path):
            with_work.update(path[:length] for length in range(len(path)))
    shared = {(*root, name) for root in roots & with_work for each in _INSTALLED for name in (each, each.capitalize())}
    return (roots | shared) - with_work - {()}


def is_under(path: Parts, folders: set[Parts]) -> bool:
    return bool(folders) and any(path[:length] in folders for length in range(1, len(path) + 1))
