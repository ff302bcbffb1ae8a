"""The assignment that this process grades. It is read once, from the cases that were chosen before this is imported.

A method goes by its *role*, which is its key in assignment.yaml. A class goes by the name that students give it.
"""

import re

from grader.model.assignment_file import CONSTRUCTOR as CONSTRUCTOR
from grader.model.assignment_file import COPY as COPY
from grader.model.assignment_file import CORE, FILE_NAME, GIVEN, is_the_assignment, read_assignment
from grader.resources import CASES, chosen_cases
from grader.yaml_file import YamlFile

FOLDER = chosen_cases() if is_the_assignment(chosen_cases() / FILE_NAME) else CASES
ASSIGNMENT = read_assignment(YamlFile(FOLDER / FILE_NAME))
METHODS = ASSIGNMENT.methods
NAMES = ASSIGNMENT.names
ROLES = {name: role for role, name in NAMES.items()}
RENAMED = {role: name for role, name in NAMES.items() if name != role}
ADDED = [role for role in METHODS if not any(role in core for core in CORE.values())]
"""The methods that only scripts call."""

SOLUTION, QUEUE, PROGRAM = (NAMES[key] for key in CORE)
INTERFACE, BANNER = (NAMES[key] for key in GIVEN)
API = {NAMES[key]: tuple(owner.methods) for key, owner in ASSIGNMENT.classes.items()}
"""The roles of each class's methods."""
PYTHON_FILES = {NAMES[key]: owner.python_file for key, owner in ASSIGNMENT.classes.items()}
FULL_MARKS = sum(part.total for part in ASSIGNMENT.parts.values())
BONUS_MARKS = sum(part.total for part in ASSIGNMENT.parts.values() if part.bonus)


def handout_name(cause: str) -> str | None:
    """The name that students know a method by. None if the cause is no method, such as the README."""
    if cause in METHODS:
        return NAMES[cause]
    return cause if cause in (CONSTRUCTOR, COPY, QUEUE) else None


def as_cause(word: str) -> str:
    """Staff may call a method, or the queue, by its name or by its key."""
    role = ROLES.get(word, word)
    return role if role in METHODS else NAMES.get(role, role)


def in_this_terms_names(text: str) -> str:
    """Our own sentences and templates use the first handout's names. What stands in {braces} is a field, and stays."""
    text = text.replace("a2_number", f"{ASSIGNMENT.prefix}_number")
    if not RENAMED:
        return text
    return re.sub(r"\{\w[^{}\s]*\}|\w+", lambda word: RENAMED.get(word[0], word[0]), text)
