"""An entry of the rulings file, as the lines to put there."""

import math
import re
from collections.abc import Mapping

import yaml

from grader.yaml_file import YamlFile

EntryKeys = Mapping[str, object]
_NEEDS_NO_QUOTES = re.compile(r"[A-Za-z0-9][\w./~+-]*", re.ASCII)


def entry_lines(entry: EntryKeys, indent: int, notes: Mapping[str, str] | None = None) -> str:
    """A value of None is left for the TA to fill in, with its note beside it."""
    lines = []
    for key, value in entry.items():
        note = f"  # {notes[key]}" if notes and key in notes else ""
        lines.append(f"{key}: {_written(value)}".rstrip() + note)
    margin = " " * indent
    return f"{margin}- " + f"\n{margin}  ".join(lines) + "\n"


def entry_inline(entry: EntryKeys) -> str:
    return "{" + ", ".join(f"{key}: {_written(value)}" for key, value in entry.items()) + "}"


def _written(value: object) -> str:
    if isinstance(value, list):
        return f"[{', '.join(map(_written, value))}]"
    if value is None or _NEEDS_NO_QUOTES.fullmatch(str(value)):
        return "" if value is None else str(value)
    return yaml.dump(str(value), default_style='"', allow_unicode=True, width=math.inf).strip()


def list_of_entries(file: YamlFile) -> tuple[yaml.Node, yaml.Node] | None:
    """The key `adjustments`, and its value."""
    pairs = file.root.value if isinstance(file.root, yaml.MappingNode) else []
    return next(((key, value) for key, value in pairs if key.value == "adjustments"), None)


def indent_in(file: YamlFile) -> int:
    """New entries must line up with those that are there."""
    found = list_of_entries(file)
    if found and isinstance(found[1], yaml.SequenceNode) and not found[1].flow_style:
        line = file.text.split("\n")[found[1].start_mark.line]
        return len(line) - len(line.lstrip())
    return 2
