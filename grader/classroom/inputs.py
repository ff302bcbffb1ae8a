"""Repeats the last run's inputs, and notices those that a new run leaves out."""

import os
from pathlib import Path

from grader.batch.memory import Inputs, Memory
from grader.errors import UserError

_LISTS_OF_PATHS = ("paths", "roster", "adjustments", "starter", "previous")
_VALUES = ("grade_item", "due", "seed", "slow")


def _relative(path: Path, start: Path) -> str:
    """No relative path leads from one drive to another."""
    return os.path.relpath(path, start) if path.drive == start.drive else str(path)


def where_we_are(out: Path) -> list[str]:
    return [_relative(Path.cwd(), out.resolve()), str(Path.cwd())]


def last_inputs(memory: Memory, out: Path) -> Inputs | None:
    """With each path as it would be typed from here."""
    if memory.inputs is None:
        return None
    starts = [(out.resolve() / start).resolve() for start in memory.run_from]
    first = memory.inputs.paths[0]
    start = next((start for start in starts if (start / first).exists()), starts[0])

    def from_here(path: str) -> str:
        return path if os.path.isabs(path) or start == Path.cwd() else _relative(start / path, Path.cwd())

    moved: dict[str, object] = {key: list(map(from_here, getattr(memory.inputs, key))) for key in _LISTS_OF_PATHS}
    moved["cases"] = from_here(memory.inputs.cases) if memory.inputs.cases else None
    return memory.inputs.model_copy(update=moved)


def repeated(memory: Memory, out: Path) -> Inputs:
    inputs = last_inputs(memory, out)
    if inputs is None:
        raise UserError(f"{out} holds no run to repeat. Run `grader grade` with the submissions and --out {out} first.")
    return inputs


def named(inputs: Inputs, out: Path) -> dict[str, str]:
    """Each input that bears on a mark, as an option, by a key that does not depend on how its path was typed."""
    paths = [(key, path) for key in _LISTS_OF_PATHS for path in getattr(inputs, key)]
    paths += [("cases", inputs.cases)] if inputs.cases else []
    paths += [] if inputs.adjustments else [("adjustments", str(out / "adjustments.yaml"))]
    options = {}
    for key, path in paths:
        from_out = _relative(Path(path).resolve(), out.resolve())
        options[f"{key} {from_out}"] = path if key == "paths" else f"--{key} {path}"
    for key in _VALUES:
        if value := getattr(inputs, key):
            options[f"{key} {value}"] = f"--{key.replace('_', '-')}" + ("" if value is True else f" {value}")
    return options
