"""Joins a new recording with the staff's edits to the last one. Where both changed a value, the staff's stays."""

import json
import math
from pathlib import Path
from typing import Any, Literal

from pydantic import BaseModel, ValidationError

from grader.authoring.topic_marks import shared_out
from grader.errors import UserError
from grader.judge.load_cases import RUBRIC
from grader.text_file import read_text
from grader.yaml_edit import with_values, without
from grader.yaml_file import Where, YamlFile

LAST_RECORDING = ".recorded.json"
_ABSENT = object()
"""Stands for a key that is not there. None will not do, since YAML has it as a value."""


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
    """What each file should now hold, given the old recording and the new. None for one that should not be there."""
    result: dict[str, str | None] = {}
    for name in old | new:
        result[name] = _merged_file(folder / name, old.get(name), new.get(name))
    return result


def _merged_file(path: Path, old: str | None, new: str | None) -> str | None:
    """Here and below, `theirs` is what the staff have now: the old recording, with any edits."""
    theirs = None
    if path.is_file():
        theirs = read_text(path)
    if theirs == old:
        return new
    if old is None or theirs is None or new is None:
        return theirs
    if not path.name.endswith(".yaml"):
        return theirs
    return _merged_yaml(YamlFile(path, old), YamlFile(path), YamlFile(path, new))


def _merged_yaml(old: YamlFile, theirs: YamlFile, new: YamlFile) -> str:
    """Edits the staff's file only where it must change, so that their comments stay."""
    before = theirs.as_typed(())
    after = _merged_value(old.as_typed(()), before, new.as_typed(()))
    if theirs.path.name == RUBRIC and "topics" in after and after["topics"] != before.get("topics"):
        after["topics"] = _marks_that_add_up(after)

    changed: dict[Where, object] = {}
    for key, value in after.items():
        if value != before.get(key):
            changed[key,] = value
    removed: list[Where] = []
    for key in before:
        if key not in after:
            removed.append((key,))
    edited = with_values(theirs, changed)
    return without(edited, removed).text


def _merged_value(old: Any, theirs: Any, new: Any) -> Any:
    if theirs == old:
        return new
    versions = (old, theirs, new)
    if all(_is_a_list_of_cases(version) for version in versions):
        cases = _merged_value(_by_id(old), _by_id(theirs), _by_id(new))
        return list(cases.values())
    if all(isinstance(version, dict) for version in versions):
        return _merged_dict(old, theirs, new)
    return theirs


def _merged_dict(old: dict[Any, Any], theirs: dict[Any, Any], new: dict[Any, Any]) -> dict[Any, Any]:
    result = {}
    for key in {**theirs, **new}:
        value = _merged_value(old.get(key, _ABSENT), theirs.get(key, _ABSENT), new.get(key, _ABSENT))
        if value is not _ABSENT:
            result[key] = value
    return result


def _is_a_list_of_cases(value: Any) -> bool:
    if not isinstance(value, list):
        return False
    for item in value:
        if not isinstance(item, dict):
            return False
        if "id" not in item:
            return False
    return True


def _by_id(cases: list[Any]) -> dict[Any, Any]:
    return {case["id"]: case for case in cases}


def _marks_that_add_up(rubric: dict[str, Any]) -> dict[str, Any]:
    """After a topic is added or removed, scales the staff's marks so that they make the total again."""
    try:
        marks_by_hand = sum(map(float, rubric.get("by_hand", {}).values()))
        total = float(rubric["total"]) - marks_by_hand
        weights = {name: float(marks) for name, marks in rubric["topics"].items()}
    except (KeyError, ValueError, TypeError, AttributeError):
        return dict(rubric["topics"])  # loading the rubric will say what is wrong with it
    if math.isclose(sum(weights.values()), total):
        return dict(rubric["topics"])
    worth_something = {name: weight for name, weight in weights.items() if weight}
    return weights | shared_out(total, worth_something)
