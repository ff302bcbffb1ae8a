"""Decides which classic slips to name under which cause. A slip is named only where it could explain the loss."""

import re

from grader.judge.check import Work
from grader.judge.exercise import Failure
from grader.languages.language import Language
from grader.languages.source_facts import Slip, quote_line
from grader.model.assignment import Assignment
from grader.model.record import Code, Excerpt, Note, Place
from grader.text import printable

_LARGEST_FOLDER = 200_000
_MOST_NAMED = 4


def name_slips(code: dict[str, Code], failures: dict[str, list[Failure]], work: Work, language: Language) -> None:
    """Adds to each method's code the slips that lie in it, and those that feed it and are no other cause's."""
    assignment = work.submission.assignment
    constructor = assignment.main_class.first_member.key
    for place, slip, source in _slips_in_the_folders_shown(code, work, language):
        fitting = [cause for cause in code if _fits(slip, cause, failures[cause], assignment)]
        holders = [cause for cause in fitting if any(excerpt.holds(place) for excerpt in code[cause].excerpts)]
        if slip.spoils and constructor in holders:
            holders = [constructor]
        fed = [] if holders else [cause for cause in fitting if _feeds(slip, place, code[cause])]
        for cause in (*holders, *fed):
            named = code[cause].slips
            if len(named) == _MOST_NAMED or slip.message in [note.message for note in named]:
                continue
            named.append(Note(place=place, message=slip.message))
            code[cause].marked.append(place)
            if cause in fed:
                code[cause].excerpts.insert(0, Excerpt(file=place.file, start=slip.line.number, lines=[source]))


def _slips_in_the_folders_shown(code: dict[str, Code], work: Work, language: Language) -> list[tuple[Place, Slip, str]]:
    shown = {excerpt.file for each in code.values() for excerpt in each.excerpts}
    found = []
    for folder in work.submission.folders:
        if shown.isdisjoint(map(folder.path_of, folder.files)):
            continue
        if sum(map(len, folder.files.values())) <= _LARGEST_FOLDER:
            for slip in sorted(language.slips(folder.files, work.submission.assignment), key=lambda slip: slip.line):
                place = Place(file=folder.path_of(slip.line.file), line=slip.line.number)
                found.append((place, slip, printable(quote_line(folder.files, slip.line))))
    return found


def _fits(slip: Slip, cause: str, failures: list[Failure], assignment: Assignment) -> bool:
    """A wrong signature, or a library, is explained by no slip. Nor is a failure that lacks the slip's sign."""
    outcomes = [outcome for case, _, outcome in failures if case.about or case.topic == "compile"]
    method = assignment.members.get(cause)
    if not outcomes or not (method or slip.message.id == "slip-not-called"):
        return False
    signs = {sign for outcome in outcomes for sign in outcome.signs}
    if method and method.is_copy_constructor and any(outcome.mended_by for outcome in outcomes):
        signs.add("shallow-copy")  # a later part's copy has no cases of its own to show it
    return slip.shows_as is None or slip.shows_as in signs


def _feeds(slip: Slip, place: Place, code: Code) -> bool:
    lines = [line for excerpt in code.excerpts if excerpt.file == place.file for line in excerpt.lines]
    return slip.spoils in re.findall(r"\w+", " ".join(lines))
