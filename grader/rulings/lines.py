"""Writes an entry of the rulings file as YAML text, laid out to match the entries that are there."""

import math
import re
from collections.abc import Mapping
from dataclasses import dataclass

import yaml

from grader.yaml_file import YamlFile

EntryKeys = Mapping[str, object]
_NEEDS_NO_QUOTES = re.compile(r"[A-Za-z0-9][\w./~+-]*", re.ASCII)  # such as 2.5, team-7 or src/Main.java


@dataclass(frozen=True)
class EntryList:
    """The YAML nodes of the key `adjustments` and of its value. With no entries, the value may be a blank."""

    key: yaml.Node
    value: yaml.Node

    @property
    def is_in_brackets(self) -> bool:
        """As in `adjustments: [{team: a, hold: true}]`."""
        return isinstance(self.value, yaml.SequenceNode) and bool(self.value.flow_style)

    @property
    def has_dashes(self) -> bool:
        """The usual layout, where each entry starts a line with a dash."""
        return isinstance(self.value, yaml.SequenceNode) and not self.value.flow_style


def entry_lines(entry: EntryKeys, indent: int, notes: Mapping[str, str] | None = None) -> str:
    """The entry with a dash, and a line for each key. A value of None is left for the TA to fill in.

    `notes` holds comments to put beside some of the keys.
    """
    lines = []
    for key, value in entry.items():
        line = f"{key}: {as_yaml(value)}".rstrip()
        if notes and key in notes:
            line += f"  # {notes[key]}"
        lines.append(line)
    margin = " " * indent
    return f"{margin}- " + f"\n{margin}  ".join(lines) + "\n"


def as_yaml(value: object) -> str:
    """The value on one line, such as `{team: a, hold: true}`."""
    if value is None:
        return ""
    if isinstance(value, list):
        return f"[{', '.join(map(as_yaml, value))}]"
    if isinstance(value, Mapping):
        return "{" + ", ".join(f"{as_yaml(key)}: {as_yaml(each)}" for key, each in value.items()) + "}"
    text = str(value)
    if _NEEDS_NO_QUOTES.fullmatch(text):
        return text
    quoted = yaml.dump(text, default_style='"', allow_unicode=True, width=math.inf).strip()
    return quoted.replace("\u00a0", "\\u00a0")  # YamlFile would read a bare no-break space as a plain one


def list_of_entries(file: YamlFile) -> EntryList | None:
    if not isinstance(file.root, yaml.MappingNode):
        return None
    for key, value in file.root.value:
        if key.value == "adjustments":
            return EntryList(key, value)
    return None


def indent_in(file: YamlFile) -> int:
    """How far to indent a new entry, so that it lines up with those that are there."""
    entry_list = list_of_entries(file)
    if entry_list and entry_list.has_dashes:
        line = file.text.split("\n")[entry_list.value.start_mark.line]
        return len(line) - len(line.lstrip())
    return 2
