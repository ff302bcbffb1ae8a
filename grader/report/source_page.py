"""Makes the page on which staff read a team's code. A later part shows only what differs from the part before."""

import difflib
from collections.abc import Mapping
from typing import NamedTuple

from markupsafe import Markup

from grader.intake.layout import Folder, Submission
from grader.model.record import Place
from grader.report.listings import annotated
from grader.report.pages import render

_LINES_AROUND_A_CHANGE = 2


class _File(NamedTuple):
    path: str
    html: Markup
    compared_with: str
    """The path of its copy in the part before, if there is one."""
    is_the_same: bool


class _Difference(NamedTuple):
    """How a file differs from its earlier copy, by the numbers of its own lines."""

    changed: set[int]
    after_a_removal: set[int]


def source_page(id: str, submission: Submission, remarks: Mapping[Place, str]) -> str:
    """`remarks` has HTML to put under some of the lines. Those lines are always shown."""
    files: list[_File] = []
    part_before: Folder | None = None
    for folder in sorted(submission.folders, key=lambda folder: (folder.part is None, folder.part, folder.path)):
        if folder.part is None:
            part_before = None
        for name in folder.files:
            files.append(_file(folder, name, part_before, remarks, anchor=f"file{len(files) + 1}-"))
        part_before = folder
    return render("source.html", id=id, readme=submission.readme, files=files)


def _file(folder: Folder, name: str, earlier: Folder | None, remarks: Mapping[Place, str], anchor: str) -> _File:
    path = folder.path_of(name)
    text = folder.files[name]
    own_remarks = {}
    for place, html in remarks.items():
        if place.file == path and place.line:
            own_remarks[place.line] = html
    if earlier is None or name not in earlier.files:
        return _File(path, annotated(path, text, anchor, own_remarks, {}), "", is_the_same=False)
    lines = text.removesuffix("\n").split("\n")
    difference = _difference(earlier.files[name].removesuffix("\n").split("\n"), lines)
    styles = _styles(difference, set(own_remarks), len(lines))
    is_the_same = not difference.changed and not difference.after_a_removal
    return _File(path, annotated(path, text, anchor, own_remarks, styles), earlier.path_of(name), is_the_same)


def _difference(old: list[str], new: list[str]) -> _Difference:
    difference = _Difference(set(), set())
    for kind, _, _, start, end in difflib.SequenceMatcher(None, old, new).get_opcodes():
        if kind == "delete":
            difference.after_a_removal.add(min(start + 1, len(new)))
        elif kind != "equal":
            difference.changed.update(range(start + 1, end + 1))
    return difference


def _styles(difference: _Difference, with_remarks: set[int], count: int) -> dict[int | None, str]:
    """The style sheet hides the lines that are "same", until the reader asks for the whole file."""
    shown: set[int] = set()
    for line in difference.changed | difference.after_a_removal | with_remarks:
        shown.update(range(line - _LINES_AROUND_A_CHANGE, line + _LINES_AROUND_A_CHANGE + 1))
    styles: dict[int | None, str] = {line: "same" for line in range(1, count + 1) if line not in shown}
    styles |= dict.fromkeys(difference.after_a_removal, "after-a-removal")
    styles |= dict.fromkeys(difference.changed, "changed")
    return styles
