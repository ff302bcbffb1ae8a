"""Repeats the last run's inputs, and notices those that a new run leaves out."""

import os
from pathlib import Path

from grader.batch.memory import Inputs, Memory
from grader.errors import UserError

_LISTS_OF_PATHS = ("paths", "roster", "adjustments", "starter", "previous")
_VALUES = ("grade_item", "due", "seed", "slow")


def _relative(path: Path, start: Path) -> str:
    if path.drive != start.drive:  # no relative path leads from one Windows drive to another
        return str(path)
    return os.path.relpath(path, start)


def where_we_are(out: Path) -> list[str]:
    """The current folder, in the two forms that `Memory.run_from` keeps."""
    return [_relative(Path.cwd(), out.resolve()), str(Path.cwd())]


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
    return _relative(start / path, Path.cwd())


def inputs_to_repeat(memory: Memory, out: Path) -> Inputs:
    inputs = last_inputs(memory, out)
    if inputs is None:
        raise UserError(f"{out} holds no run to repeat. Run `grader grade` with the submissions and --out {out} first.")
    return inputs


def as_options(inputs: Inputs, out: Path) -> dict[str, str]:
    """Each input that bears on a mark, written as an option, such as "--roster class.csv".

    The keys do not depend on how a path was typed, so that two runs can be compared by them.
    """
    options = {}
    for key, paths in _paths_by_option(inputs, out).items():
        for path in paths:
            from_out = _relative(Path(path).resolve(), out.resolve())
            options[f"{key} {from_out}"] = path if key == "paths" else f"--{key} {path}"
    for key in _VALUES:
        value = getattr(inputs, key)
        option = f"--{key.replace('_', '-')}"
        if value is True:
            options[f"{key} {value}"] = option
        elif value:
            options[f"{key} {value}"] = f"{option} {value}"
    return options


def _paths_by_option(inputs: Inputs, out: Path) -> dict[str, list[str]]:
    paths = {}
    for key in _LISTS_OF_PATHS:
        if given := getattr(inputs, key):
            paths[key] = given
    if inputs.cases:
        paths["cases"] = [inputs.cases]
    if not inputs.adjustments:
        paths["adjustments"] = [str(out / "adjustments.yaml")]
    return paths
