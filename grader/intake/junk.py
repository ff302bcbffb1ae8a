"""Recognises junk beside the work, such as .git or a whole JDK. It is never read, and counts toward no limit."""

from collections.abc import Iterable

from grader.intake.names import Parts, is_key_file
from grader.model.assignment import Assignment

_CLUTTER = {"__macosx", "__pycache__", "node_modules", "venv", "site-packages"}
# What marks the folder of a virtual environment, of a conda environment, and of a JDK.
_MARKERS = (("pyvenv.cfg",), ("conda-meta",), ("bin", "java"), ("bin", "java.exe"), ("lib", "jrt-fs.jar"))
_INSTALLED = {"bin", "include", "lib", "lib64", "scripts", "share", "jmods", "legal", "conf", "demo", "jre", "dlls"}


def is_clutter(path: Parts) -> bool:
    for name in path:
        is_hidden = name.startswith(".") and name != ".."
        if is_hidden or name.lower() in _CLUTTER:
            return True
    return False


def installed_folders(paths: Iterable[Parts], assignment: Assignment) -> set[Parts]:
    """The folders that hold a Python or a JDK. If one holds the work too, only its bin, lib and so on are junk."""
    roots: set[Parts] = set()
    with_work: set[Parts] = set()
    for path in paths:
        roots.update(_installations_above(path))
        if is_key_file(path[-1], assignment) and not is_clutter(path):
            with_work.update(path[:length] for length in range(len(path)))
    installed = set(roots)
    for root in roots & with_work:
        for name in _INSTALLED:
            installed.add((*root, name))
            installed.add((*root, name.capitalize()))
    installed.discard(())
    return installed - with_work


def _installations_above(path: Parts) -> list[Parts]:
    """For example, work/jdk/bin/java shows that work/jdk is one."""
    roots = []
    for marker in _MARKERS:
        if marker[-1] in path:
            up_to_marker = path[: path.index(marker[-1]) + 1]
            if up_to_marker[-len(marker) :] == marker:
                roots.append(up_to_marker[: -len(marker)])
    return roots


def is_under(path: Parts, folders: set[Parts]) -> bool:
    if not folders:
        return False
    return any(path[:length] in folders for length in range(1, len(path) + 1))
