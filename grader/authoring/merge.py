"""Joins a new recording with the staff's edits to the last one. Where both changed a value, the staff's stays."""

import json
import math
from pathlib import Path
from typing import Any, Literal

from pydantic import BaseModel, ValidationError

from grader.authoring.case_files import shared_out
from grader.errors import UserError
from grader.judge.load_cases import RUBRIC
from grader.text_file import read_text
from grader.yaml_edit import with_values, without
from grader.yaml_file import YamlFile

LAST_RECORDING = ".recorded.json"
_ABSENT = object()


class Recording(BaseModel):
    """The files as `grader new` wrote them, before anybody's edits, by their paths in the exercise's folder."""

    format: Literal[1] = 1
    files: dict[str, str] = {}

    def as_text(self) -> str:
        return json.dumps(self.model_dump(), indent=0)


def last_recording(folder: Path) -> Recording:
    path = folder / LAST_RECORDING
    if not path.is_file():
        return Recording()
    try:
        return Recording.model_validate_json(read_text(path))
    except ValidationError as error:
        raise UserError(
            f"{path} is damaged, or is from a later grader. Without it, your edits cannot be kept."
        ) from error


def merged(folder: Path, old: dict[str, str], new: dict[str, str]) -> dict[str, str | None]:
    """What each file should now hold. None for one that should not be there."""
    result: dict[str, str | None] = {}
    for name in {**old, **new}:
        path = folder / name
        theirs = read_text(path) if path.is_file() else None
        if theirs == old.get(name):
            result[name] = new.get(name)
        elif theirs is None or name not in new or name not in old or not name.endswith(".yaml"):
            result[name] = theirs
        else:
            result[name] = _merged_yaml(YamlFile(path, old[name]), YamlFile(path), YamlFile(path, new[name]))
    return result


def _merged_yaml(old: YamlFile, theirs: YamlFile, new: YamlFile) -> str:
    before = theirs.as_typed(())
    after = _merged(old.as_typed(()), before, new.as_typed(()))
    if theirs.path.name == RUBRIC and "topics" in after and after["topics"] != before.get("topics"):
        after["topics"] = _adding_up(after)
    edited = with_values(theirs, {(key,): value for key, value in after.items() if value != before.get(key)})
    return without(edited, [(key,) for key in before if key not in after]).text


def _merged(old: Any, theirs: Any, new: Any) -> Any:
    if theirs == old:
        return new
    if all(map(_is_a_list_of_cases, (old, theirs, new))):
        return list(_merged(*({case["id"]: case for case in cases} for cases in (old, theirs, new))).values())
    if not all(isinstance(each, dict) for each in (old, theirs, new)):
        return theirs
    values = {key: _merged(*(each.get(key, _ABSENT) for each in (old, theirs, new))) for key in {**theirs, **new}}
    return {key: value for key, value in values.items() if value is not _ABSENT}


def _is_a_list_of_cases(value: Any) -> bool:
    return isinstance(value, list) and all(isinstance(case, dict) and "id" in case for case in value)


def _adding_up(rubric: dict[str, Any]) -> dict[str, Any]:
    """With a topic more or less, the staff's own weights keep their proportions, and the total holds."""
    try:
        total = float(rubric["total"]) - sum(map(float, rubric.get("by_hand", {}).values()))
        weights = {name: float(marks) for name, marks in rubric["topics"].items()}
    except (KeyError, ValueError, TypeError, AttributeError):
        return dict(rubric["topics"])  # loading the rubric will say what is wrong with it
    if math.isclose(sum(weights.values()), total):
        return dict(rubric["topics"])
    return weights | shared_out(total, {name: weight for name, weight in weights.items() if weight})
