"""Hand-edited YAML, read into a model, with the file and the line in every error."""

import re
from pathlib import Path
from typing import Any, NoReturn, TypeVar

import yaml
from pydantic import BaseModel, ConfigDict, ValidationError

from grader.errors import UserError
from grader.text_file import read_text

Where = tuple[str | int, ...]
Model = TypeVar("Model", bound=BaseModel)
_MOST_NODES = 200_000
# Stands in for the # of "#300000001" or "part #2", where YAML would see a comment and drop the rest of the line.
_HASH = "\ue000"
_MAY_HOLD_A_HASH = re.compile(
    r"\b(?:team|students?):[ \[]+#?\d{7,}(?:, *#?\d{7,})*|\b(?:reason|comment|title|hint): +[^\s\"'#>|].*"
)


class Strict(BaseModel):
    model_config = ConfigDict(extra="forbid", frozen=True, allow_inf_nan=False)


class YamlFile:
    """Scalars stay text until the model asks for more, because YAML itself reads 01 as 1 and off as false."""

    def __init__(self, path: Path, text: str | None = None) -> None:
        """`text` stands in for what the file holds, to try an edit before it is saved."""
        self.path = path
        self.text = read_text(path) if text is None else text
        self._lines: dict[Where, int] = {(): 1}
        text = self.text.replace("\u00a0", " ")  # as pasting from a page or a word processor leaves them
        text = _MAY_HOLD_A_HASH.sub(lambda value: re.sub(r"#(?=\d)", _HASH, value[0]), text)
        try:
            self.root = root = yaml.compose(text, getattr(yaml, "CBaseLoader", yaml.BaseLoader))
            self._data = {} if root is None else self._plain(root, ())
        except yaml.MarkedYAMLError as error:
            mark = error.problem_mark or error.context_mark
            line = mark.line if mark else 0
            tabbed = "\t" in "".join(text.split("\n")[line : line + 1])
            advice = "Indent with spaces, not tabs" if tabbed else "Check the indentation, and quote any ': '"
            raise UserError(f"{path}:{line + 1}: not valid YAML: {error.problem}. {advice}.") from error
        except yaml.reader.ReaderError as error:
            line = text.encode()[: error.position].count(b"\n") + 1
            raise UserError(f"{path}:{line}: holds a control character.") from error
        except RecursionError as error:
            raise UserError(f"{path}:1: is nested too deeply, or refers to itself.") from error

    def parse(self, model: type[Model]) -> Model:
        try:
            return model.model_validate(self._data)
        except ValidationError as error:
            # A misspelt key is also a missing one; the misspelling is the cause.
            first = min(error.errors(), key=lambda each: each["type"] != "extra_forbidden")
            key = next((step for step in reversed(first["loc"]) if isinstance(step, str)), "the file")
            if first["type"] == "extra_forbidden":
                self.fail(first["loc"], f"unknown key '{key}'")
            if first["type"] == "missing":
                self.fail(first["loc"], f"'{key}' is missing")
            if key == "format":
                self.fail(first["loc"], "this grader reads format 1 only")
            self.fail(first["loc"], f"{key}: {first['msg'].removeprefix('Value error, ')}")

    def as_typed(self, where: Where) -> Any:
        data: Any = self._data
        for step in where:
            data = data[step]
        return data

    def line_of(self, where: Where) -> int:
        while where not in self._lines:
            where = where[:-1]
        return self._lines[where]

    def fail(self, where: Where, cause: str) -> NoReturn:
        raise UserError(f"{self.path}:{self.line_of(where)}: {' '.join(cause.split())}")

    def _plain(self, node: yaml.Node, where: Where) -> object:
        self._lines.setdefault(where, node.start_mark.line + 1)
        if len(self._lines) > _MOST_NODES:
            self.fail((), "expands to too many values")
        if isinstance(node, yaml.SequenceNode):
            return [self._plain(item, (*where, index)) for index, item in enumerate(node.value)]
        if not isinstance(node, yaml.MappingNode):
            return node.value.replace(_HASH, "#")
        mapping = {}
        for key, value in node.value:
            if not isinstance(key, yaml.ScalarNode):
                self.fail(where, "a key must be plain text")
            inner = (*where, key.value)
            repeated = inner in self._lines
            self._lines[inner] = key.start_mark.line + 1
            if repeated:
                self.fail(inner, f"'{key.value}' is given twice")
            left_blank = isinstance(value, yaml.ScalarNode) and not value.value and not value.style
            if not left_blank:
                mapping[key.value] = self._plain(value, inner)
        return mapping
