"""Adds and removes entries of a rulings file as a person would, leaving every other line and comment as it is."""

from collections.abc import Sequence

import yaml

from grader.errors import UserError
from grader.rulings.lines import EntryKeys, entry_inline, entry_lines, indent_in, list_of_entries
from grader.rulings.read import entries_of
from grader.yaml_file import YamlFile


def edited(file: YamlFile, add: Sequence[EntryKeys], remove: Sequence[int]) -> YamlFile:
    """The file as it would be. Nothing is saved."""
    removed = set(remove)
    kept = [entry for index, entry in enumerate(entries_of(file)) if index not in removed]
    text = file.text
    for index in sorted(removed, reverse=True):  # from the end, so that the earlier entries stay where they were
        text = _without(file, text, index)
    result = YamlFile(file.path, text) if removed else file
    if add:
        result = YamlFile(file.path, _with(result, add))
    entries = entries_of(result)
    if entries[: len(kept)] != kept or len(entries) != len(kept) + len(add):
        raise UserError(f"{file.path} is laid out in a way that the desk cannot edit safely. Make this change by hand.")
    return result


def to_save(file: YamlFile) -> bytes:
    """In UTF-8, with the line endings that the file had."""
    on_windows = file.path.exists() and b"\r" in file.path.read_bytes()
    text = file.text.replace("\n", "\r\n") if on_windows else file.text
    return text.encode(errors="replace")


def _offset(file: YamlFile, mark: yaml.Mark) -> int:
    return sum(len(line) + 1 for line in file.text.split("\n")[: mark.line]) + mark.column


def _last_line(node: yaml.Node) -> int:
    """Of its own text. The parser's mark for the end of a block lies at whatever comes next."""
    while isinstance(node, yaml.CollectionNode) and not node.flow_style:
        node = node.value[-1][1] if isinstance(node, yaml.MappingNode) else node.value[-1]
    return int(node.end_mark.line if node.end_mark.column else node.end_mark.line - 1)


def _with(file: YamlFile, entries: Sequence[EntryKeys]) -> str:
    text, found = file.text, list_of_entries(file)
    if found and isinstance(found[1], yaml.SequenceNode) and found[1].flow_style:
        items = found[1].value
        end = _offset(file, items[-1].end_mark) if items else _offset(file, found[1].start_mark) + 1
        return text[:end] + (", " if items else "") + ", ".join(map(entry_inline, entries)) + text[end:]
    lines = text.removesuffix("\n").split("\n")
    if found is None:
        lines.append("adjustments:")
    position = len(lines)
    is_last_key = found is None or (file.root is not None and file.root.value[-1][0] is found[0])
    if found and not is_last_key:
        position = _last_line(found[1] if found[1].value else found[0]) + 1
    lines[position:position] = [entry_lines(entry, indent_in(file)).removesuffix("\n") for entry in entries]
    return "\n".join(lines) + "\n"


def _without(file: YamlFile, text: str, index: int) -> str:
    """`text` is the file's, less the entries after this one that were already taken out."""
    found = list_of_entries(file)
    assert found
    items, item = found[1].value, found[1].value[index]
    if isinstance(found[1], yaml.SequenceNode) and found[1].flow_style:
        start, end = _offset(file, item.start_mark), _offset(file, item.end_mark)
        after = text[end:]
        if after.lstrip().startswith(","):
            after = after.lstrip()[1:].lstrip(" ")
        elif index:
            start = _offset(file, items[index - 1].end_mark)
        return text[:start] + after
    lines = text.split("\n")
    first, last = item.start_mark.line, _last_line(item)
    while not lines[first].lstrip().startswith("-"):  # the dash may stand on a line of its own
        first -= 1
    lines[first : last + 1] = [line for line in lines[first : last + 1] if line.lstrip().startswith("#")]
    return "\n".join(lines)
