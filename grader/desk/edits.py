"""An edit of the rulings, as a form asks for it.

An edit names the entries to remove by what they say, and not by where they stand. So it still means the same after a
colleague has saved something else, and an edit that is sent twice is made once.
"""

import hashlib
from collections import defaultdict
from dataclasses import dataclass, field
from pathlib import Path

from pydantic import ValidationError

from grader.errors import UserError
from grader.report.standing import Standing
from grader.rulings.edit import edited
from grader.rulings.lines import EntryKeys, as_yaml
from grader.rulings.ruling import Ruling, WrittenRuling
from grader.yaml_file import YamlFile

# What to type instead, by the key whose value was mistyped.
_ADVICE = {
    "mark": "Type a number of marks, such as 2.5.",
    "add_marks": "Type a number of marks, such as 2.5.",
    "deduct_marks": "Type a number of marks, such as 2.5, with no minus sign.",
    "deduct_percent": "Type a percentage from 0 to 100.",
    "due": "Type a date and a time, such as 2019-02-27 23:30.",
}


class Refusal(UserError):
    """Why a form was not saved. It is shown beside the field that has this name."""

    def __init__(self, why: str, field: str = "") -> None:
        super().__init__(why)
        self.field = field


@dataclass(frozen=True)
class RulingsEdit:
    add: list[EntryKeys] = field(default_factory=list)
    remove: list[str] = field(default_factory=list)
    """Ids, as `Entries.ids_of` gives them."""


class Entries:
    """The entries of the rulings files as they stand, each with an id."""

    def __init__(self, standing: Standing) -> None:
        self._files = standing.files
        file_at = {file.path: file for file in standing.files}
        self._by_text: dict[str, list[Ruling]] = defaultdict(list)
        for ruling in standing.entries:
            typed = file_at[ruling.path].as_typed(("adjustments", ruling.index))
            self._by_text[repr(typed)].append(ruling)
        self._by_id: dict[str, Ruling] = {}
        for text, copies in self._by_text.items():
            for copy, ruling in enumerate(copies):
                # The id depends on how many copies there are. Otherwise an undo sent twice would remove both of two.
                self._by_id[short_hash((text, copy, len(copies)))] = ruling
        self._id_at = {(ruling.path, ruling.index): id for id, ruling in self._by_id.items()}

    def ids_of(self, rulings: list[Ruling]) -> list[str]:
        return list(dict.fromkeys(self._id_at[ruling.path, ruling.index] for ruling in rulings))

    def with_ids(self, ids: list[str]) -> list[Ruling]:
        """Those of them that are still there."""
        return [self._by_id[id] for id in ids if id in self._by_id]

    def still_to_do(self, edit: RulingsEdit) -> RulingsEdit:
        """The edit without what has been done already. It is empty for an edit that was saved before."""
        remove = [id for id in edit.remove if id in self._by_id]
        some_are_gone = remove != edit.remove
        add = []
        for entry in edit.add:
            # An entry that the file already has is neither added again nor removed.
            already_there = self.ids_of(self._by_text.get(repr(_checked(entry)), []))
            remove = [id for id in remove if id not in already_there]
            if not already_there:
                add.append(entry)
        if some_are_gone and (add or remove):
            raise Refusal("Somebody has just changed that ruling, so nothing was saved. Load the page again to see it.")
        return RulingsEdit(add, remove)

    def files_after(self, edit: RulingsEdit) -> list[YamlFile]:
        """The files as they would be. New entries go at the end of the first."""
        removed = self.with_ids(edit.remove)
        files = []
        for file in self._files:
            remove = [ruling.index for ruling in removed if ruling.path == file.path]
            add = edit.add if file is self._files[0] else []
            if add or remove:
                files.append(edited(file, add, remove))
            else:
                files.append(file)
        return files


def short_hash(facts: object) -> str:
    """A short text for a form to carry, which differs if the facts do."""
    return hashlib.sha256(repr(facts).encode(errors="replace")).hexdigest()[:16]


def _checked(entry: EntryKeys) -> object:
    """The entry as it would be read back from the file. One that could not be read is refused."""
    typed = YamlFile(Path("the form"), as_yaml(entry)).as_typed(())
    try:
        WrittenRuling.model_validate(typed)
    except ValidationError as error:
        problem = error.errors()[0]
        key = str(problem["loc"][0]) if problem["loc"] else ""
        if key in _ADVICE:
            raise Refusal(f"“{typed[key]}” will not do here. {_ADVICE[key]}", "value") from error
        raise Refusal(as_a_sentence(problem["msg"].removeprefix("Value error, "))) from error
    return typed


def as_a_sentence(cause: str) -> str:
    """Gives a capital and a full stop to an error that was worded to follow "adjustments.yaml:12: "."""
    first_word = cause.split()[0]
    if first_word.isalpha():  # and not the name of a team or a case
        cause = cause[0].upper() + cause[1:]
    if cause.endswith((".", "?")):
        return cause
    return f"{cause}."
