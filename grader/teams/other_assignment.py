"""Notices work that was meant for another assignment. The next one reuses these classes, so it could score well."""

import re
from functools import lru_cache
from pathlib import PurePosixPath
from typing import NamedTuple

from grader.intake.layout import Submission
from grader.lexer import code_only

# Such as "import javax.swing" or "from tkinter".
_IMPORTS_A_WINDOW = re.compile(r"\bimport\s+(?:javax\.swing|java\.awt\.event|tkinter|pygame)\b|\bfrom\s+tkinter\b")
# Such as GameModel or BoardView.
_CLASS_OF_THE_NEXT_ASSIGNMENT = re.compile(r"Game[A-Z]\w*|\w*(?:Controller|View)")
# Such as "a3" or "Devoir_03". The group is the 3.
_ASSIGNMENT_NUMBER = re.compile(r"(?i)(?:a|assignment|devoir)[ _-]*0?(\d)(?!\d)")
_CLASS_DECLARATION = re.compile(r"\bclass\s+(\w+)")


class _CodeSummary(NamedTuple):
    classes: list[str]
    has_a_window: bool


def signs_of_another_assignment(submission: Submission) -> list[str]:
    """Empty unless there are two or more, since a team may add a window for fun, or misname its folder."""
    if not submission.assignment.prefix:
        return []
    code = _summarize(tuple(submission.source.items()))
    foreign_classes = _foreign_classes(code.classes, submission)
    signs = []
    if foreign_classes:
        signs.append(f"it has {', '.join(foreign_classes[:3])}")
    elif code.has_a_window:
        signs.append("it has a window")
    foreign_name = _name_with_another_number(submission)
    if foreign_name:
        signs.append(f"it is named {foreign_name}")
    if not signs:
        return []

    # These only back up the signs above.
    missing = [needed.name for needed in submission.assignment.replaceable_classes if needed.name not in code.classes]
    if missing:
        signs.append(f"it has no {missing[0]}")
    has_part_folders = any(folder.part for folder in submission.folders)
    if foreign_classes and not has_part_folders:
        signs.append("it has no folders for the parts")
    if len(signs) < 2:
        return []
    return signs


def _foreign_classes(classes: list[str], submission: Submission) -> list[str]:
    suspects = [name for name in classes if _CLASS_OF_THE_NEXT_ASSIGNMENT.fullmatch(name)]
    return [name for name in suspects if name not in submission.assignment.keys]


def _name_with_another_number(submission: Submission) -> str | None:
    """The innermost folder or archive that is named for an assignment, unless it is named for this one."""
    for name in reversed(submission.names):
        numbered = _ASSIGNMENT_NUMBER.match(name)
        if numbered:
            is_for_this_one = submission.assignment.prefix.endswith(numbered[1])
            return None if is_for_this_one else name
    return None


@lru_cache(maxsize=1024)  # the desk asks again after each ruling
def _summarize(files: tuple[tuple[str, str], ...]) -> _CodeSummary:
    """`files` has the name and the text of each."""
    code = "\n".join(code_only(text, PurePosixPath(name).suffix) for name, text in files)
    classes = list(dict.fromkeys(_CLASS_DECLARATION.findall(code)))
    return _CodeSummary(classes, has_a_window=bool(_IMPORTS_A_WINDOW.search(code)))
