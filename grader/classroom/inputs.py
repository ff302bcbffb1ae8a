"""Repeats the last run's inputs, and notices those that a new run leaves out."""

import os
from pathlib import Path

from grader.batch.memory import Inputs, Memory, recall
from grader.batch.out_folder import OutFolder
from grader.errors import UserError

_LISTS_OF_PATHS = ("paths", "roster", "adjustments", "starter", "previous")
PATH_OPTIONS = (*_LISTS_OF_PATHS, "cases")
_VALUES = ("grade_item", "due", "seed", "slow")


def relative(path: Path, start: Path) -> str:
    if path.drive != start.drive:  # no relative path leads from one Windows drive to another
        return str(path)
    return os.path.relpath(path, start)


def where_we_are(out: Path) -> list[str]:
    """The current folder, in the two forms that `Memory.run_from` keeps."""
    return [relative(Path.cwd(), out.resolve()), str(Path.cwd())]


def last_inputs(memory: Memory, out: Path) -> Inputs | None:
    """The last run's inputs, with each path as it would be typed from the current folder."""
    inputs = memory.inputs
    if inputs is None:
        return None
    start = _where_it_ran(memory.run_from, inputs.paths[0], out)
    moved: dict[str, object] = {}
    for key in _LISTS_OF_PATHS:
        moved[key] = [_from_here(path, start) for path in getattr(inputs, key)]
    moved["cases"] = _from_here(inputs.cases, start) if inputs.cases else None
    return inputs.model_copy(update=moved)


def _where_it_ran(run_from: list[str], submissions: str, out: Path) -> Path:
    """Folders may have moved since, so this prefers one from which the submissions can still be found."""
    folders = [(out.resolve() / folder).resolve() for folder in run_from]
    for folder in folders:
        if (folder / submissions).exists():
            return folder
    return folders[0]


def _from_here(path: str, start: Path) -> str:
    if os.path.isabs(path) or start == Path.cwd():
        return path
    return relative(start / path, Path.cwd())


def require_a_run_in(out: Path) -> None:
    """Call this before locking the folder, since that would leave a lock in a folder that is not ours."""
    if recall(OutFolder(out)).inputs is None:
        raise UserError(f"{out} holds no run to repeat. Run `grader grade` with the submissions and --out {out} first.")


def as_options(inputs: Inputs, out: Path) -> dict[str, str]:
    """Each input that bears on a mark, written as an option, such as "--roster class.csv".

    The keys do not depend on how a path was typed, so that two runs can be compared by them.
    """
    options = {}
    given = paths_by_option(inputs)
    given.setdefault("adjustments", [str(out / "adjustments.yaml")])
    for key, paths in given.items():
        for path in paths:
            from_out = relative(Path(path).resolve(), out.resolve())
            options[f"{key} {from_out}"] = path if key == "paths" else f"--{key} {path}"
    for key in _VALUES:
        value = getattr(inputs, key)
        option = f"--{key.replace('_', '-')}"
        if value is True:
            options[f"{key} {value}"] = option
        elif value:
            options[f"{key} {value}"] = f"{option} {value}"
    return options


def paths_by_option(inputs: Inputs) -> dict[str, list[str]]:
    paths = {}
    for key in _LISTS_OF_PATHS:
        if given := getattr(inputs, key):
            paths[key] = given
    if inputs.cases:
        paths["cases"] = [inputs.cases]
    return paths


def with_paths(inputs: Inputs, paths: list[tuple[str, str]]) -> Inputs:
    """The same options, with these paths in place of their own. Each is given as (option, path)."""
    update: dict[str, object] = {}
    for key in _LISTS_OF_PATHS:
        update[key] = [path for option, path in paths if option == key]
    update["cases"] = dict(paths).get("cases")
    return inputs.model_copy(update=update)
