"""Keeps the --out folder's copies in step with the originals, and never removes one that may be the only record."""

import os
import shutil
from pathlib import Path

from grader.batch.memory import InputCopy
from grader.batch.out_folder import write_atomically
from grader.classroom.copies import digest_of, likeness, make_copy
from grader.classroom.find_inputs import FoundInput, FoundInputs, copy_path, places_of
from grader.classroom.inputs import PATH_OPTIONS, relative
from grader.errors import UserError


class CopyKeeper:
    """Make one before the rulings are read, since it may add to them.

    On each write, call `update`, save the memory, and only then call `tidy`. That way the memory always names whole
    copies, wherever a run is interrupted.
    """

    def __init__(self, inputs: FoundInputs, last_copies: list[InputCopy], out: Path) -> None:
        self._inputs = inputs
        self._out = out
        self._last_copies = last_copies
        self._copies: dict[FoundInput, InputCopy] = {}
        self._notices: list[str] = []
        for found in inputs.each:
            if found.copy_in_use:
                self._notices.append(f"Using the folder's own copy of {found.name}: {found.path}. {found.why_the_copy}")
        for number, found in enumerate(inputs.of("adjustments"), 1):
            if not found.copy_in_use and found.path.is_file():
                self._hand_back_rulings(found, number)

    def copy_before_grading(self) -> None:
        """Grading a class takes minutes, and by then the originals may no longer be what was read."""
        for option in PATH_OPTIONS:
            for number, found in enumerate(self._inputs.of(option), 1):
                if found.copy_in_use:
                    self._copies[found] = found.copy_in_use.model_copy(update={"is_in_use": True})
                elif found not in self._copies:
                    self._copies[found] = self._copy_of(found, number)

    def update(self) -> list[InputCopy]:
        """Copies the rulings again, since the desk changes them. Returns the list of all copies, for the memory."""
        for found, copy in self._copies.items():
            if found.option == "adjustments" and not found.copy_in_use:
                self._copies[found] = self._copy_of(found, copy.number)
        return list(self._copies.values())

    def tidy(self) -> list[str]:
        """Removes the copies that newer ones replace. Returns what the TA has not yet been told."""
        current = list(self._copies.values())
        for old in self._last_copies:
            path = copy_path(old, self._out)
            if not path.exists() or self._is_needed(path):
                continue
            if any(self._replaces(new, old) for new in current):
                shutil.rmtree(path.parent, ignore_errors=True)
            elif old.option == "paths":
                self._notices.append(f"Not all that {old.path} had is in the new copies, so it is kept as {path}.")
            elif self._holds_new_rulings(old):
                self._notices.append(
                    f"Rulings made while {old.path} was gone no longer apply. They are kept in {path}."
                )
        self._last_copies = current
        notices = self._notices
        self._notices = []
        return notices

    def _describe(self, found: FoundInput, number: int, digest: str) -> InputCopy:
        absolute = Path(os.path.abspath(found.path))
        return InputCopy(
            option=found.option,
            number=number,
            path=found.name,
            absolute=str(absolute),
            from_out=relative(absolute, self._out.resolve()),
            file_name=found.path.resolve().name,
            digest=digest,
        )

    def _copy_of(self, found: FoundInput, number: int) -> InputCopy:
        """The marks matter more than the copy, so a copy that cannot be made does not stop the run."""
        try:
            copy = self._describe(found, number, digest_of(found.path, found.option, self._out))
            path = copy_path(copy, self._out)
            if not path.exists() or digest_of(path, found.option, self._out) != copy.digest:
                make_copy(found.path, found.option, self._out, path)
        except OSError as error:
            self._notices.append(f"No copy of {found.name} could be made, so keep the original. {error}")
            return self._describe(found, number, digest="none")
        return copy

    def _is_needed(self, copy: Path) -> bool:
        """The TA may also have typed the path of a copy, which makes it an original."""
        for found, current in self._copies.items():
            if copy_path(current, self._out) == copy or found.path.resolve().is_relative_to(copy.resolve()):
                return True
        return False

    def _replaces(self, new: InputCopy, old: InputCopy) -> bool:
        new_path = copy_path(new, self._out)
        if new.option != old.option or not new_path.exists() or self._holds_new_rulings(old):
            return False
        is_in_its_place = Path(new.absolute) in places_of(old, self._out)
        if old.option != "paths":
            return is_in_its_place
        alike = likeness(copy_path(old, self._out), new_path)
        if is_in_its_place:
            return alike.same_name == alike.files
        return alike.same_name_and_size == alike.files  # a later download, under another name

    def _holds_new_rulings(self, copy: InputCopy) -> bool:
        """Were rulings saved in this copy, while its original was gone?"""
        path = copy_path(copy, self._out)
        if copy.option != "adjustments" or not path.is_file():
            return False
        return digest_of(path, copy.option, self._out) != copy.digest

    def _hand_back_rulings(self, found: FoundInput, number: int) -> None:
        """A rulings file that has come back is given the rulings that were saved in its copy meanwhile."""
        now = self._describe(found, number, digest_of(found.path, found.option, self._out))
        for copy in [*self._last_copies, now]:  # `now` finds the copy of a file that the last run left out
            is_its_copy = copy.folder == now.folder or Path(now.absolute) in places_of(copy, self._out)
            if not is_its_copy or not self._holds_new_rulings(copy):
                continue
            path = copy_path(copy, self._out)
            if path.samefile(found.path):
                continue
            rulings = path.read_bytes()
            if now.digest != copy.digest and rulings != found.path.read_bytes():
                raise UserError(
                    f"Rulings were saved in {path} while {found.name} was gone, and that file has changed too. "
                    f"Put the rulings that you want in {found.name}, and then delete the other file."
                )
            write_atomically(found.path.resolve(), rulings, durably=True)
            shutil.rmtree(path.parent)
            self._notices.append(f"{found.name} is back, and now has the rulings that were made while it was gone.")
            return
