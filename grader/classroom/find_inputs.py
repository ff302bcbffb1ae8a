"""Decides where each input of a run is read from: the original, or the copy that the --out folder keeps.

A path that the TA types is always the original, so a typing mistake is an error. An input that is repeated from the
last run is looked for where it was, and is read from its copy if it is not there.

If the --out folder has moved, "where it was" can mean two places, and either may now hold another class's files under
the same names. The download settles it, since it can be recognised by the uploads in it. The other inputs are taken
from the place where the download was found. With no download, they are taken only if they have not changed.
"""

import os
from dataclasses import dataclass
from pathlib import Path
from typing import Any

from grader.batch.memory import InputCopy, Inputs, Memory
from grader.classroom.copies import COPIES, digest_of, likeness
from grader.classroom.inputs import paths_in, paths_of_the_last_run, relative, with_paths
from grader.errors import UserError

_HOLD_WORK = ("paths", "previous", "starter")
"""The options whose folders or archives are recognised by the files in them."""


@dataclass(frozen=True)
class FoundInput:
    option: str
    """A field of `Inputs`, such as "roster"."""
    name: str
    """The original's path, as pages and messages give it."""
    path: Path
    """Where to read it."""
    copy_in_use: InputCopy | None = None
    why_the_copy: str = ""


@dataclass(frozen=True)
class FoundInputs:
    options: Inputs
    last_options: Inputs | None
    """The last run's, to compare with."""
    each: list[FoundInput]

    def of(self, option: str) -> list[FoundInput]:
        """A file that is named twice is read once."""
        by_real_path = {found.path.resolve(): found for found in self.each if found.option == option}
        return list(by_real_path.values())

    def paths(self, option: str) -> list[Path]:
        return [found.path for found in self.of(option)]

    def under_the_originals_name(self, source: str) -> str:
        """Turns the path of an upload in a copy into the path that it had in the original."""
        for found in self.each:
            copy = str(found.path)
            if found.copy_in_use and f"{source}/".startswith(f"{copy}/"):
                return str(Path(found.name)) + source.removeprefix(copy)
        return source


def find_inputs(typed: dict[str, Any], memory: Memory, out: Path) -> FoundInputs:
    """`typed` has the options that the TA gave. With no paths among them, the others are the last run's."""
    last_run = _find_the_last_runs(memory, out)
    last_options = None
    if memory.inputs:
        last_options = with_paths(memory.inputs, [(found.option, found.name) for found in last_run])

    options = Inputs.model_validate(typed)
    each = _originals(paths_in(options))
    if last_options and not options.paths:
        options = Inputs.model_validate(last_options.model_dump() | typed)
        for found in last_run:
            if found.option not in typed:
                _check_that_it_can_be_read(found, out)
                each.append(found)
    return FoundInputs(options, last_options, each)


def copy_path(copy: InputCopy, out: Path) -> Path:
    return out / COPIES / copy.folder / copy.file_name


def places_of(copy: InputCopy, out: Path) -> list[Path]:
    """Where the original is if it has moved along with the --out folder, and where it is if it has stayed."""
    moved_along = Path(os.path.normpath(out.resolve() / copy.from_out))
    return [moved_along, Path(copy.absolute)]


def _find_the_last_runs(memory: Memory, out: Path) -> list[FoundInput]:
    if not memory.copies:  # a new folder, or one from a release that kept no copies
        return _originals(paths_of_the_last_run(memory, out))
    download_side = _side_of_the_download(memory.copies, out)
    found = []
    for copy in memory.copies:
        original = _find_original(copy, download_side, out)
        if original:
            name = _as_typed_from_here(original, copy)
            found.append(FoundInput(copy.option, name, Path(name)))
        else:
            found.append(FoundInput(copy.option, copy.path, copy_path(copy, out), copy, _why_not_found(copy, out)))
    return found


def _originals(paths: list[tuple[str, str]]) -> list[FoundInput]:
    return [FoundInput(option, path, Path(path)) for option, path in paths]


def _side_of_the_download(copies: list[InputCopy], out: Path) -> int | None:
    """Which of the two `places_of` a download is in: 0 or 1. None if no download is in either."""
    for copy in copies:
        if copy.option == "paths":
            for side, place in enumerate(places_of(copy, out)):
                if _is_the_same_work(place, copy, out):
                    return side
    return None


def _find_original(copy: InputCopy, download_side: int | None, out: Path) -> Path | None:
    moved_along, stayed = places_of(copy, out)
    is_inside_out = moved_along.is_relative_to(out.resolve())
    if is_inside_out or moved_along == stayed:
        places = [moved_along]
    elif os.path.isabs(copy.path):
        places = [stayed]
    elif download_side is None:
        places = [moved_along, stayed]
    else:
        places = [places_of(copy, out)[download_side]]

    # A file that differs from its copy is taken only from a place that is sure to be this class's.
    is_a_sure_place = is_inside_out or moved_along == stayed or download_side is not None
    has_no_copy = not copy_path(copy, out).exists()
    for place in places:
        if copy.option in _HOLD_WORK:
            if _is_the_same_work(place, copy, out):
                return place
        elif _is_there(place, copy):
            if is_a_sure_place or has_no_copy or _has_the_digest(place, copy, out):
                return place
    return None


def _is_there(place: Path, copy: InputCopy) -> bool:
    if copy.option == "cases":
        return os.path.isfile(place / "rubric.yaml")
    return os.path.isfile(place)


def _is_the_same_work(place: Path, copy: InputCopy, out: Path) -> bool:
    """Is this the download that was copied, perhaps with uploads added or changed since?"""
    if not os.path.exists(place):
        return False
    if not copy_path(copy, out).exists():  # there is nothing to compare it with, and nothing else to read
        return True
    alike = likeness(copy_path(copy, out), place)
    if alike.files == 0:
        return _has_the_digest(place, copy, out)
    moved_along, stayed = places_of(copy, out)
    if moved_along == stayed:
        return alike.same_name > 0
    # The same students hand in files of the same names for every lab, so after a move the names are not enough.
    return 2 * alike.same_name_and_size >= alike.files


def _has_the_digest(path: Path, copy: InputCopy, out: Path) -> bool:
    try:
        return digest_of(path, copy.option, out) == copy.digest
    except OSError:
        return False


def _as_typed_from_here(original: Path, copy: InputCopy) -> str:
    if os.path.abspath(copy.path) == str(original):
        return copy.path
    return relative(original, Path.cwd())


def _why_not_found(copy: InputCopy, out: Path) -> str:
    for place in places_of(copy, out):
        if os.path.exists(place):
            return f"{place} no longer seems to be this class's. To use it all the same, give it to `grader grade`."
    return "The original is gone."


def _check_that_it_can_be_read(found: FoundInput, out: Path) -> None:
    if not found.path.exists():
        raise UserError(
            f"{found.name} is gone, and {out} has no copy of it. Put it back, or give `grader grade` its new path."
        )
    copy = found.copy_in_use
    # Rulings are saved in their copy, so that one is meant to change.
    if copy and copy.option != "adjustments" and not _has_the_digest(found.path, copy, out):
        raise UserError(
            f"{found.name} is gone, and its copy has been damaged or edited. Restore either of them. "
            f"To use the copy as it is, give `grader grade` its path: {found.path}"
        )
