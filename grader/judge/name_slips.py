"""Decides which classic slips, such as a shallow copy, to name under which cause.

The languages find slips by reading the source. One is named only where it could explain the marks that were lost.
"""

import re
from typing import NamedTuple

from grader.judge.check import Work
from grader.judge.exercise import Failure
from grader.languages.language import Language
from grader.languages.source_facts import Slip, quote_line
from grader.model.assignment import EITHER, Assignment
from grader.model.record import Code, Excerpt, Note, Place
from grader.text import printable

_LARGEST_FOLDER = 200_000
_MOST_NAMED = 4


class _PlacedSlip(NamedTuple):
    slip: Slip
    place: Place
    source: str
    """The text of its line."""


def name_slips(code: dict[str, Code], failures: dict[str, list[Failure]], work: Work, language: Language) -> None:
    """Adds each slip to the causes whose code holds it. If none does, to those that use the field that it spoils."""
    assignment = work.submission.assignment
    constructor = assignment.main_class.first_member.key
    for found in _slips_in_the_folders_shown(code, work, language):
        fitting = [cause for cause in code if _could_explain(found.slip, cause, failures[cause], assignment)]
        holders = [cause for cause in fitting if _holds(code[cause], found.place)]
        if found.slip.spoils and constructor in holders:  # every method's code shows the fields
            holders = [constructor]
        for cause in holders:
            _add(found, code[cause])
        if holders:
            continue
        for cause in fitting:
            if _uses_the_spoilt_field(code[cause], found) and _add(found, code[cause]):
                its_line = Excerpt(file=found.place.file, start=found.slip.line.number, lines=[found.source])
                code[cause].excerpts.insert(0, its_line)


def _add(found: _PlacedSlip, code: Code) -> bool:
    """False if it was said already, or enough has been."""
    if len(code.slips) == _MOST_NAMED or found.slip.message in [note.message for note in code.slips]:
        return False
    code.slips.append(Note(place=found.place, message=found.slip.message))
    code.marked.append(found.place)
    return True


def _slips_in_the_folders_shown(code: dict[str, Code], work: Work, language: Language) -> list[_PlacedSlip]:
    files_shown: set[str] = set()
    for of_one_cause in code.values():
        files_shown.update(excerpt.file for excerpt in of_one_cause.excerpts)
    found = []
    for folder in work.submission.folders:
        if files_shown.isdisjoint(map(folder.path_of, folder.files)):
            continue
        if sum(map(len, folder.files.values())) > _LARGEST_FOLDER:
            continue
        slips = language.slips(folder.files, work.submission.assignment)
        for slip in sorted(slips, key=lambda slip: slip.line):
            place = Place(file=folder.path_of(slip.line.file), line=slip.line.number)
            found.append(_PlacedSlip(slip, place, printable(quote_line(folder.files, slip.line))))
    return found


def _could_explain(slip: Slip, cause: str, failures: list[Failure], assignment: Assignment) -> bool:
    """A wrong signature, or a library, is explained by no slip. Nor is a failure that lacks the slip's sign."""
    outcomes = []
    for case, _, outcome in failures:
        if case.runs_code or case.topic == "compile":
            outcomes.append(outcome)
    if not outcomes:
        return False
    method = assignment.members.get(cause.partition(EITHER)[0])
    if method is None and slip.message.id != "slip-not-called":  # only that one keeps a file from compiling
        return False
    if slip.shows_as is None:
        return True
    is_the_copy = method is not None and method.is_copy_constructor
    for outcome in outcomes:
        if slip.shows_as in outcome.signs:
            return True
        # A later part's copy has no cases of its own to show the sign, and is found only by a stand-in.
        if is_the_copy and outcome.mended_by and slip.shows_as == "shallow-copy":
            return True
    return False


def _holds(code: Code, place: Place) -> bool:
    return any(excerpt.holds(place) for excerpt in code.excerpts)


def _uses_the_spoilt_field(code: Code, found: _PlacedSlip) -> bool:
    for excerpt in code.excerpts:
        if excerpt.file == found.place.file and found.slip.spoils in re.findall(r"\w+", " ".join(excerpt.lines)):
            return True
    return False
