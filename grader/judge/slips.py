"""Decides which classic slips to name under which cause. A slip is named only where it could explain the loss."""

import re

from grader.judge.excerpts import Failure
from grader.languages.base import Language, Slip, Symptom, quote_line
from grader.lightsout.context import Work
from grader.model.assignment import CONSTRUCTOR, COPY, handout_name
from grader.model.record import Code, Excerpt, Note, Place
from grader.text import printable

_SIGNS: dict[str, Symptom] = {
    "boards-share-data": "shared-data",
    "only-after-others-java": "shared-data",
    "only-after-others-python": "shared-data",
    "solve-right-only-at-first": "shared-data",
    "right-only-at-first": "shared-data",
    "queues-share-data": "shared-data",
    "rows-are-one": "shared-rows",
    "copy-shares-data": "shallow-copy",
}
_LARGEST_CACHED_NUMBER = 127
_LARGEST_FOLDER = 200_000
_MOST_NAMED = 4


def name_slips(code: dict[str, Code], failures: dict[str, list[Failure]], work: Work, language: Language) -> None:
    """Adds to each method's code the slips that lie in it, and those that feed it and are no other cause's."""
    for place, slip, source in _slips_in_the_folders_shown(code, work, language):
        fitting = [cause for cause in code if _fits(slip, cause, failures[cause])]
        holders = [cause for cause in fitting if any(excerpt.holds(place) for excerpt in code[cause].excerpts)]
        if slip.spoils and CONSTRUCTOR in holders:
            holders = [CONSTRUCTOR]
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
            for slip in sorted(language.slips(folder.files), key=lambda slip: slip.line):
                place = Place(file=folder.path_of(slip.line.file), line=slip.line.number)
                found.append((place, slip, printable(quote_line(folder.files, slip.line))))
    return found


def _fits(slip: Slip, cause: str, failures: list[Failure]) -> bool:
    """A wrong signature, or a library, is explained by no slip. Nor is a failure that lacks the slip's symptom."""
    outcomes = [outcome for case, _, outcome in failures if case.about or case.topic == "compile"]
    if not outcomes or not (handout_name(cause) or slip.message.id == "slip-not-called"):
        return False
    symptoms = {_SIGNS.get(message.id) for each in outcomes for message in (*each.says, *each.evidence)}
    if any(each.wrong_on and each.wrong_on.cells > _LARGEST_CACHED_NUMBER for each in outcomes):
        symptoms.add("large-boards")
    if cause == COPY and any(each.mended_by for each in outcomes):  # a later part's copy has no cases of its own
        symptoms.add("shallow-copy")
    return slip.shows_as is None or slip.shows_as in symptoms


def _feeds(slip: Slip, place: Place, code: Code) -> bool:
    lines = [line for excerpt in code.excerpts if excerpt.file == place.file for line in excerpt.lines]
    return slip.spoils in re.findall(r"\w+", " ".join(lines))
