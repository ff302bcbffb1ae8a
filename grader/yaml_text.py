"""Edits YAML as text, so that its comments and layout stay as they were."""

import json
import re

from grader.yaml_file import Where, YamlFile

_ONE_TO_A_LINE = ("script", "solutions", "edits")
_PLAIN = re.compile(r"(?!\d+ \d+$)\w(?:[\w .'()/=>-]*[\w.)])?")


def replaced(file: YamlFile, changes: dict[Where, str]) -> str:
    """The file's text with the lines of each key or item replaced. An empty replacement removes it."""
    lines = file.text.split("\n")
    if any(_shares_its_line(file, each) for each in changes):
        file.fail(next(iter(changes)), "give each item a line of its own, so that it can be edited")
    for where in sorted(changes, key=file.line_of, reverse=True):
        first = file.line_of(where) - 1
        last = _last_line(lines, first)
        margin = lines[first][: _indent(lines[first])]
        new = [margin + line if line else "" for line in changes[where].splitlines()]
        if not new and not any(lines[last + 1 : last + 2]) and not lines[first - 1]:
            first -= 1  # or two blank lines would be left
        lines[first : last + 1] = new
    return "\n".join(lines)


def _shares_its_line(file: YamlFile, where: Where) -> bool:
    return len(where) > 1 and file.line_of(where) == file.line_of(where[:-1])


def _indent(line: str) -> int:
    return len(line) - len(line.lstrip())


def _last_line(lines: list[str], first: int) -> int:
    last = first
    for index in range(first + 1, len(lines)):
        if lines[index].strip() and _indent(lines[index]) <= _indent(lines[first]):
            break
        if lines[index].strip():
            last = index
    return last


def inline(value: object) -> str:
    """JSON is YAML too, so it serves for whatever needs quotes."""
    if isinstance(value, dict):
        return "{" + ", ".join(f"{key}: {inline(each)}" for key, each in value.items()) + "}"
    if isinstance(value, list):
        return f"[{', '.join(map(inline, value))}]"
    if isinstance(value, float):
        return f"{value:g}"
    return value if isinstance(value, str) and _PLAIN.fullmatch(value) else json.dumps(value, ensure_ascii=False)


def _in_a_block(value: object) -> str:
    """Outside brackets, a comma needs no quotes."""
    return value if isinstance(value, str) and _PLAIN.fullmatch(value.replace(", ", " ")) else inline(value)


def as_item(mapping: dict[str, object]) -> str:
    """One item of a list, laid out as our own files are."""
    lines = []
    for key, value in mapping.items():
        if key in _ONE_TO_A_LINE and isinstance(value, list):
            lines += [f"{key}:", *(f"  - {_in_a_block(each)}" for each in value)]
        else:
            lines.append(f"{key}: {_in_a_block(value)}")
    return "- " + "\n  ".join(lines)
