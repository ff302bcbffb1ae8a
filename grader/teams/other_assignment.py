"""Notices work that was meant for another assignment. The next one reuses these classes, so it could score well."""

import re
from functools import lru_cache

from grader.intake.layout import Submission
from grader.lexer import code_only

_WINDOW = re.compile(r"\bimport\s+(?:javax\.swing|java\.awt\.event|tkinter|pygame)\b|\bfrom\s+tkinter\b")
_ITS_CLASSES = re.compile(r"Game[A-Z]\w*|\w*(?:Controller|View)")
_NUMBERED = re.compile(r"(?i)(?:a|assignment|devoir)[ _-]*0?(\d)(?!\d)")


def signs_of_another_assignment(submission: Submission) -> list[str]:
    """Empty unless there are two or more, since a team may add a window for fun, or misname its folder."""
    declared, has_a_window = _declared_in(tuple(submission.source.items()))
    classes = [name for name in declared if _ITS_CLASSES.fullmatch(name) and name not in submission.assignment.keys]
    numbers = [found for name in submission.names if (found := _NUMBERED.match(name))]
    signs = []
    if classes or has_a_window:
        signs.append(f"it has {', '.join(classes[:3]) or 'a window'}")
    if numbers and not submission.assignment.prefix.endswith(numbers[-1][1]):
        signs.append(f"it is named {numbers[-1].string}")
    if not signs:
        return []
    missing = [owner.name for owner in submission.assignment.replaceable_classes if owner.name not in declared]
    if missing:
        signs.append(f"it has no {missing[0]}")
    if classes and not any(folder.part for folder in submission.folders):
        signs.append("it has no folders for the parts")
    return signs if len(signs) > 1 else []


@lru_cache(maxsize=1024)  # the desk asks again after each ruling
def _declared_in(files: tuple[tuple[str, str], ...]) -> tuple[list[str], bool]:
    code = "\n".join(code_only(text, name[name.rindex(".") :]) for name, text in files)
    classes = list(dict.fromkeys(re.findall(r"\bclass\s+(\w+)", code)))
    return classes, bool(_WINDOW.search(code))
