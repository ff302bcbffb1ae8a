"""Adds and removes entries of a rulings file as a person would, leaving every other line and comment as it is."""

from collections.abc import Sequence

import yaml

from grader.errors import UserError
from grader.rulings.lines import EntryKeys, EntryList, as_yaml, entry_lines, indent_in, list_of_entries
from grader.rulings.read import entries_of
from grader.yaml_file import YamlFile


def edited(file: YamlFile, add: Sequence[EntryKeys], remove: Sequence[int]) -> YamlFile:
    """The file as it would be with these entries added, and those at these indexes removed. Nothing is saved."""
    removed = set(remove)
    kept = [entry for index, entry in enumerate(entries_of(file)) if index not in removed]
    result = file
    if removed:
        result = YamlFile(file.path, _text_without(file, removed))
    if add:
        result = YamlFile(file.path, _text_with(result, add))
    entries = entries_of(result)
    if entries[: len(kept)] != kept or len(entries) != len(kept) + len(add):
        raise UserError(f"{file.path} is laid out in a way that the desk cannot edit safely. Make this change by hand.")
    return result


def to_save(file: YamlFile) -> bytes:
    """In UTF-8, with the line endings that the file had."""
    text = file.text
    if file.path.exists() and b"\r" in file.path.read_bytes():
        text = text.replace("\n", "\r\n")
    return text.encode(errors="replace")


def _text_with(file: YamlFile, entries: Sequence[EntryKeys]) -> str:
    entry_list = list_of_entries(file)
    if entry_list and entry_list.is_in_brackets:
        return _add_in_brackets(file, entry_list, entries)
    lines = file.text.removesuffix("\n").split("\n")
    if entry_list is None:
        lines.append("adjustments:")
        position = len(lines)
    elif _ends_the_file(file, entry_list):
        position = len(lines)
    elif entry_list.value.value:
        position = _last_line(entry_list.value) + 1
    else:  # no entries yet
        position = _last_line(entry_list.key) + 1
    indent = indent_in(file)
    lines[position:position] = [entry_lines(entry, indent).removesuffix("\n") for entry in entries]
    return "\n".join(lines) + "\n"


def _ends_the_file(file: YamlFile, entry_list: EntryList) -> bool:
    assert file.root is not None
    last_key, _ = file.root.value[-1]
    return last_key is entry_list.key


def _add_in_brackets(file: YamlFile, entry_list: EntryList, entries: Sequence[EntryKeys]) -> str:
    items = entry_list.value.value
    added = ", ".join(map(as_yaml, entries))
    if items:
        position = _offset(file, items[-1].end_mark)
        added = ", " + added
    else:
        position = _offset(file, entry_list.value.start_mark) + len("[")
    return file.text[:position] + added + file.text[position:]


def _text_without(file: YamlFile, indexes: set[int]) -> str:
    entry_list = list_of_entries(file)
    assert entry_list
    items = entry_list.value.value
    text = file.text
    for index in sorted(indexes, reverse=True):  # from the end, so that the earlier entries stay where they were
        if entry_list.is_in_brackets:
            text = _remove_from_brackets(file, text, items, index)
        else:
            text = _remove_lines(text, items[index])
    return text


def _remove_from_brackets(file: YamlFile, text: str, items: list[yaml.Node], index: int) -> str:
    """Takes out one item and a comma. `text` is the file's, less the later items that were already taken out."""
    start = _offset(file, items[index].start_mark)
    end = _offset(file, items[index].end_mark)
    after = text[end:]
    if after.lstrip().startswith(","):
        after = after.lstrip().removeprefix(",").lstrip(" ")
    elif index:  # it is the last item, so the comma before it goes
        start = _offset(file, items[index - 1].end_mark)
    return text[:start] + after


def _remove_lines(text: str, item: yaml.Node) -> str:
    """Takes out the item's lines, except those that hold only a comment."""
    lines = text.split("\n")
    first = item.start_mark.line
    last = _last_line(item)
    while not lines[first].lstrip().startswith("-"):  # the dash may stand on a line of its own
        first -= 1
    comments = [line for line in lines[first : last + 1] if line.lstrip().startswith("#")]
    lines[first : last + 1] = comments
    return "\n".join(lines)


def _offset(file: YamlFile, mark: yaml.Mark) -> int:
    """Turns the parser's line and column into an index in the file's text."""
    lines_above = file.text.split("\n")[: mark.line]
    return sum(len(line) + 1 for line in lines_above) + mark.column


def _last_line(node: yaml.Node) -> int:
    """The last line of the node's own text.

    The parser says that a block ends where the next thing starts, so this goes down to the block's last value.
    """
    while isinstance(node, yaml.CollectionNode) and not node.flow_style:
        if isinstance(node, yaml.MappingNode):
            _, node = node.value[-1]
        else:
            node = node.value[-1]
    if node.end_mark.column == 0:
        return int(node.end_mark.line) - 1
    return int(node.end_mark.line)
