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


def paths_of_the_last_run(memory: Memory, out: Path) -> list[tuple[str, str]]:
    """Each as (option, path), with the path as it would be typed from the current folder."""
    if memory.inputs is None:
        return []
    start = _where_it_ran(memory.run_from, memory.inputs.paths[0], out)
    return [(option, _from_here(path, start)) for option, path in paths_in(memory.inputs)]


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
    given = paths_in(inputs)
    if not inputs.adjustments:
        given.append(("adjustments", str(out / "adjustments.yaml")))
    for key, path in given:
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


def paths_in(inputs: Inputs) -> list[tuple[str, str]]:
    """Each as (option, path), such as ("roster", "class.csv")."""
    paths = []
    for key in _LISTS_OF_PATHS:
        paths += [(key, path) for path in getattr(inputs, key)]
    if inputs.cases:
        paths.append(("cases", inputs.cases))
    return paths


def with_paths(inputs: Inputs, paths: list[tuple[str, str]]) -> Inputs:
    """The same options, with these paths in place of their own. It is the reverse of `paths_in`."""
    update: dict[str, object] = {}
    for key in _LISTS_OF_PATHS:
        update[key] = [path for option, path in paths if option == key]
    update["cases"] = dict(paths).get("cases")
    return inputs.model_copy(update=update)
