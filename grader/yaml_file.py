"""Reads a hand-edited YAML file into a pydantic model. Every error names the file and the line."""

import re
from pathlib import Path
from typing import Any, NoReturn, TypeVar

import yaml
from pydantic import BaseModel, ConfigDict, ValidationError

from grader.errors import UserError
from grader.text_file import read_text

Where = tuple[str | int, ...]
"""The keys and list indexes that lead to a value, such as ("adjustments", 2, "mark")."""
Model = TypeVar("Model", bound=BaseModel)
_MOST_NODES = 200_000
# Stands in for the # of "#300000001" or "part #2", where YAML would see a comment and drop the rest of the line.
_HASH = "\ue000"
# Matches "team: #300000001", "students: [#300000001, #300000002" and "reason: see part #2".
_MAY_HOLD_A_HASH = re.compile(
    r"\b(?:team|students?):[ \[]+#?\d{7,}(?:, *#?\d{7,})*|\b(?:reason|comment|note|title|hint): +[^\s\"'#>|].*"
)
_HASH_BEFORE_A_DIGIT = re.compile(r"#(?=\d)")


class Strict(BaseModel):
    model_config = ConfigDict(extra="forbid", frozen=True, allow_inf_nan=False)


class YamlFile:
    """Every value is read as text, and the model converts it. YAML itself would read 01 as 1, and off as false."""

    def __init__(self, path: Path, text: str | None = None) -> None:
        """`text` stands in for what the file holds, to try an edit before it is saved."""
        self.path = path
        self.text = read_text(path) if text is None else text
        self._lines: dict[Where, int] = {(): 1}
        text = self.text.replace("\u00a0", " ")  # as pasting from a page or a word processor leaves them
        text = _MAY_HOLD_A_HASH.sub(_hide_hashes, text)
        try:
            self.root = yaml.compose(text, getattr(yaml, "CBaseLoader", yaml.BaseLoader))
            self._data = {} if self.root is None else self._plain(self.root, ())
        except yaml.MarkedYAMLError as error:
            raise _syntax_error(path, text, error) from error
        except yaml.reader.ReaderError as error:
            line = text.encode()[: error.position].count(b"\n") + 1
            raise UserError(f"{path}:{line}: holds a control character.") from error
        except RecursionError as error:
            raise UserError(f"{path}:1: is nested too deeply, or refers to itself.") from error

    def parse(self, model: type[Model]) -> Model:
        try:
            return model.model_validate(self._data)
        except ValidationError as error:
            self._report(error)

    def _report(self, error: ValidationError) -> NoReturn:
        """Fails with just one of the problems that pydantic found."""
        problems = error.errors()
        # A misspelt key is also a missing one; the misspelling is the cause.
        unknown_keys = [problem for problem in problems if problem["type"] == "extra_forbidden"]
        if unknown_keys:
            where = unknown_keys[0]["loc"]
            self.fail(where, f"unknown key '{_last_key(where)}'")
        first = problems[0]
        where = first["loc"]
        key = _last_key(where)
        if first["type"] == "missing":
            self.fail(where, f"'{key}' is missing")
        if key == "format":
            self.fail(where, "this grader reads format 1 only")
        self.fail(where, f"{key}: {first['msg'].removeprefix('Value error, ')}")

    def as_typed(self, where: Where) -> Any:
        """The value as the file has it, before any model has converted it."""
        data: Any = self._data
        for step in where:
            data = data[step]
        return data

    def line_of(self, where: Where) -> int:
        """For a key that the file lacks, this is the line of whatever should hold it."""
        while where not in self._lines:
            where = where[:-1]
        return self._lines[where]

    def fail(self, where: Where, cause: str) -> NoReturn:
        raise UserError(f"{self.path}:{self.line_of(where)}: {' '.join(cause.split())}")

    def _plain(self, node: yaml.Node, where: Where) -> object:
        """The node as lists, dicts and strings. Notes the line of each value on the way."""
        self._lines.setdefault(where, node.start_mark.line + 1)
        if len(self._lines) > _MOST_NODES:
            self.fail((), "expands to too many values")
        if isinstance(node, yaml.SequenceNode):
            return [self._plain(item, (*where, index)) for index, item in enumerate(node.value)]
        if isinstance(node, yaml.MappingNode):
            return self._plain_mapping(node, where)
        if getattr(node, "style", None) == "|":  # a block of text, whose lines begin below its key
            for index in range(node.value.count("\n") + 1):
                self._lines[*where, index] = node.start_mark.line + 2 + index
        return node.value.replace(_HASH, "#")

    def _plain_mapping(self, node: yaml.MappingNode, where: Where) -> dict[str, object]:
        mapping = {}
        for key, value in node.value:
            if not isinstance(key, yaml.ScalarNode):
                self.fail(where, "a key must be plain text")
            name = key.value.replace(_HASH, "#")
            inner = (*where, name)
            repeated = inner in self._lines
            self._lines[inner] = key.start_mark.line + 1
            if repeated:
                self.fail(inner, f"'{name}' is given twice")
            left_blank = isinstance(value, yaml.ScalarNode) and not value.value and not value.style
            if not left_blank:
                mapping[name] = self._plain(value, inner)
        return mapping


def _hide_hashes(found: re.Match[str]) -> str:
    return _HASH_BEFORE_A_DIGIT.sub(_HASH, found[0])


def _syntax_error(path: Path, text: str, error: yaml.MarkedYAMLError) -> UserError:
    mark = error.problem_mark or error.context_mark
    index = mark.line if mark else 0
    lines = text.split("\n")
    if index < len(lines) and "\t" in lines[index]:
        advice = "Indent with spaces, not tabs"
    else:
        advice = "Check the indentation, and quote any ': '"
    return UserError(f"{path}:{index + 1}: not valid YAML: {error.problem}. {advice}.")


def _last_key(where: Where) -> str:
    for step in reversed(where):
        if isinstance(step, str):
            return step
    return "the file"
