"""Changes a hand-written YAML file, and keeps its comments, quotes and layout.

Both functions return the edited file, and neither saves it. A place in a file is a path such as ("cases", 3, "title").
"""

import copy
import io
from collections.abc import Collection
from typing import Any

from ruamel.yaml import YAML
from ruamel.yaml.comments import CommentedMap, CommentedSeq
from ruamel.yaml.error import YAMLError
from ruamel.yaml.nodes import ScalarNode
from ruamel.yaml.resolver import VersionedResolver
from ruamel.yaml.scalarstring import DoubleQuotedScalarString, ScalarString

from grader.yaml_file import Where, YamlFile

Quoted = DoubleQuotedScalarString
"""Text that is to be written in double quotes, unless what it replaces has quotes of its own or is a block."""
_NEVER_FOLD = 1_000_000


def with_values(file: YamlFile, values: dict[Where, object]) -> YamlFile:
    """Puts each value at its place. Whatever already has the right value stays as it was typed."""
    if not values:
        return file
    document = _load(file)
    keys_to_remove: list[Where] = []
    for where, value in values.items():
        parent = document
        for step in where[:-1]:
            parent = parent[step]
        if isinstance(parent, CommentedMap) and where[-1] not in parent:
            parent.insert(0, where[-1], None)
        _put(parent, where, value, keys_to_remove)
    return without(_dump(document, file), keys_to_remove)


def without(file: YamlFile, places: Collection[Where]) -> YamlFile:
    """Removes these keys or list items, with the comments above and inside them.

    This goes by lines, because ruamel.yaml stores a comment with a neighbouring item. Deleting a secret case from its
    document would keep the comment above that case, and lose the one above the next.
    """
    lines = file.text.split("\n")
    unwanted: set[int] = set()
    for where in places:
        if len(where) > 1 and file.line_of(where) == file.line_of(where[:-1]):
            file.fail(where, "give each item a line of its own, so that it can be edited")
        start = file.line_of(where) - 1
        unwanted.update(range(_first_line(lines, start), _last_line(lines, start) + 1))
    kept = [line for index, line in enumerate(lines) if index not in unwanted]
    return YamlFile(file.path, "\n".join(kept))


# Reading and writing with ruamel.yaml.


class _EveryScalarIsText(VersionedResolver):
    """Reads scalars as YamlFile does, so that 01, 1.50 and True are written back as they were typed."""

    def resolve(self, kind: Any, value: Any, implicit: Any) -> Any:
        if kind is ScalarNode and value:
            return self.DEFAULT_SCALAR_TAG
        return super().resolve(kind, value, implicit)


def _round_trip() -> YAML:
    yaml = YAML()
    yaml.Resolver = _EveryScalarIsText
    yaml.preserve_quotes = True
    yaml.width = _NEVER_FOLD
    yaml.indent(mapping=2, sequence=4, offset=2)
    return yaml


def _load(file: YamlFile) -> Any:
    """Refuses the rare file that ruamel.yaml reads differently from YamlFile, since an edit would damage it."""
    cannot_edit = "cannot be edited as it is laid out. Indent by two spaces, use no tabs, and quote any '#'"
    try:
        document = _round_trip().load(file.text.replace("\u00a0", " "))  # YamlFile also reads these as spaces
    except YAMLError:
        file.fail((), cannot_edit)
    if _dump(document, file).as_typed(()) != file.as_typed(()):
        file.fail((), cannot_edit)
    return document


def _dump(document: Any, file: YamlFile) -> YamlFile:
    written = io.StringIO()
    _round_trip().dump(document, written)
    return YamlFile(file.path, written.getvalue())


# Changing a value. Lists and mappings are changed item by item, because their items hold the comments.


def _put(parent: Any, where: Where, value: object, keys_to_remove: list[Where]) -> None:
    key = where[-1]
    if isinstance(value, dict):
        _put_mapping(_own_copy(parent, key, CommentedMap), where, value, keys_to_remove)
    elif isinstance(value, list):
        _put_list(_own_copy(parent, key, CommentedSeq), where, value, keys_to_remove)
    else:
        _put_text(parent, key, _as_text(value))


def _put_text(parent: Any, key: str | int, text: str) -> None:
    old = parent[key]
    if old == text:
        return
    if isinstance(old, ScalarString):
        text = type(old)(text)  # its type stands for its quotes, or for the | or > of a block
    parent[key] = text


def _own_copy(parent: Any, key: str | int, kind: type[CommentedMap] | type[CommentedSeq]) -> Any:
    """The list or mapping at this key, copied in case an *alias shares it. If there is none, a new one in brackets."""
    if isinstance(parent[key], kind):
        parent[key] = copy.deepcopy(parent[key])
    else:
        parent[key] = kind()
        parent[key].fa.set_flow_style()
    return parent[key]


def _put_mapping(mapping: Any, where: Where, values: dict[str, object], keys_to_remove: list[Where]) -> None:
    for key in list(mapping):
        if key in values:
            continue
        if mapping.fa.flow_style():
            del mapping[key]
        else:
            keys_to_remove.append((*where, key))
    for position, (key, value) in enumerate(values.items()):
        if key not in mapping:
            mapping.insert(position, key, None)
        _put(mapping, (*where, key), value, keys_to_remove)


def _put_list(items: Any, where: Where, values: list[object], keys_to_remove: list[Where]) -> None:
    # It grows and shrinks at the front, because its last item holds the blank lines and comments that follow it.
    while len(items) > len(values):
        del items[0]
    while len(items) < len(values):
        items.insert(0, None)
    for index, value in enumerate(values):
        _put(items, (*where, index), value, keys_to_remove)


def _as_text(value: object) -> str:
    if isinstance(value, str):
        return value
    if isinstance(value, bool):
        return str(value).lower()
    if isinstance(value, float):
        return f"{value:g}"
    return str(value)


# Finding the lines of an item that is to be removed. `start` is the index of the line that its key or dash is on.


def _first_line(lines: list[str], start: int) -> int:
    """Takes in the comments and blank lines above it. A comment that is indented further is the previous item's."""
    first = start
    while first > 0:
        above = lines[first - 1]
        is_its_comment = _is_a_comment(above) and _indent(above) <= _indent(lines[start])
        if above.strip() and not is_its_comment:
            break
        first -= 1
    return first


def _last_line(lines: list[str], start: int) -> int:
    last = start
    for index in range(start + 1, len(lines)):
        line = lines[index]
        if not line.strip():
            continue
        if _indent(line) > _indent(lines[start]):
            last = index
        elif not _is_a_comment(line):
            break
    return _with_comment_below(lines, last)


def _with_comment_below(lines: list[str], last: int) -> int:
    """A comment straight below an item is about that item, unless the next one follows it with no blank line."""
    for index in range(last + 1, len(lines)):
        if not lines[index].strip():
            return index - 1
        if not _is_a_comment(lines[index]):
            return last
    return len(lines) - 1


def _is_a_comment(line: str) -> bool:
    return line.lstrip().startswith("#")


def _indent(line: str) -> int:
    return len(line) - len(line.lstrip())
