"""What the compiler and the source text show."""

import re

from grader.languages.base import SOLUTION, Slip
from grader.languages.parts import ADDED_METHOD
from grader.lightsout.context import ANY_ATTEMPT, Context, check, failed, passed
from grader.model.record import Outcome


@check(ANY_ATTEMPT)
def compiles(context: Context) -> Outcome:
    part = context.progress.parts[context.part]
    build, path = part.own.build, part.own.folder.path
    messages = dict.fromkeys([build.repaired, *build.errors.values()])
    if not any(messages):
        return passed()
    files = dict.fromkeys(re.findall(r"(?m)^(\S.*?\.(?:java|py)):\d+: ", "\n".join(messages)))
    message = f"In {path}/, this does not compile: {', '.join(files or build.errors)}."
    if not build.errors:
        message += " It holds no marked work, and was replaced so that the rest could be graded."
    if part.served_by is not part.own:
        message += f" Part {context.part} was graded from {part.served_by.folder.path}/ instead."
    return Outcome(verdict="failed", message=message, output="\n".join(messages).strip())


@check(ANY_ATTEMPT)
def no_stand_ins(context: Context) -> Outcome:
    """A later part that does not compile loses its own marks, unless another folder rescues it at this price."""
    for number, part in context.progress.parts.items():
        if part.served_by is not part.own:
            own, other = part.own.folder.path, part.served_by.folder.path
            return failed(f"{own}/ does not compile, so part {number} was graded from {other}/.")
    return passed()


def _slips(context: Context, kind: Slip) -> Outcome:
    remarks = []
    for number, part in context.progress.parts.items():
        for slip, name, remark in part.served_by.survey.slips:
            belongs_to = next((later for later, method in ADDED_METHOD.items() if method == name), 1)
            if slip == kind and belongs_to == number:
                remarks.append(remark)
    return failed(*dict.fromkeys(remarks)) if remarks else passed()


@check(ANY_ATTEMPT)
def class_signatures(context: Context) -> Outcome:
    return _slips(context, "classes")


@check(ANY_ATTEMPT)
def method_signatures(context: Context) -> Outcome:
    return _slips(context, "methods")


@check(ANY_ATTEMPT)
def equals_signature(context: Context) -> Outcome:
    return _slips(context, "equals")


@check(ANY_ATTEMPT)
def solve_signature(context: Context) -> Outcome:
    return _slips(context, "solve")


@check(SOLUTION)
def from_scratch(context: Context) -> Outcome:
    libraries = context.subject.built.build.libraries
    return failed(f"Solution uses {', '.join(libraries)}.") if libraries else passed()
