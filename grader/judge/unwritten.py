"""Tells what a student has not written yet from what they have written wrongly. It changes no mark."""

from grader.judge.check import Work
from grader.languages.source_facts import Survey
from grader.model.assignment import Method


def unwritten_methods(work: Work) -> list[str]:
    """The keys of those that are absent, or still as the starter has them, in the part that first asks for them."""
    keys = []
    for key, member in work.submission.assignment.members.items():
        part = work.parts.get(member.part)
        if part is None or _is_unwritten(member, part.served_by.survey):
            keys.append(key)
    return keys


def _is_unwritten(member: Method, survey: Survey) -> bool:
    if member.key in survey.unwritten or member.key in survey.placeholders:
        return True
    if member.key in survey.lines or member.key in survey.written:
        return False
    if member.owner not in survey.homes:
        return True
    # These need no function: a plain attribute serves as a property, and a dataclass has a constructor.
    if member.is_a_property:
        return False
    if member.is_constructor:
        return bool(member.parameters) and not survey.assignment.is_for_python
    return True
