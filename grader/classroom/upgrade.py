"""Brings the memory of a folder that an earlier release wrote up to format 2."""

import json
from contextlib import suppress
from dataclasses import dataclass
from typing import Any

from grader.batch.memory import MEMORY, Basis, Memory, Publication, TeamShown
from grader.batch.out_folder import OutFolder
from grader.intake.upload import Upload
from grader.report.tables import mark_in_words
from grader.rulings.known import Known, Seen
from grader.teams.credit import Credit
from grader.text import number


@dataclass
class _ShownWork:
    """The work that the earlier release had shown to the TA, each piece by the start of its digest."""

    by_name: dict[str, str]
    """By the name of a team or a student, or by the key of a ruling."""
    every_piece: set[str]


def upgraded(memory: Memory, out: OutFolder, credits: dict[Upload, Credit]) -> Memory:
    """Format 1 knew work only by its digest, and left the rest to results.json. Older releases had only that file."""
    if memory.format == 2:
        return memory
    memory = memory.model_copy(update={"format": 2}, deep=True)
    old = json.loads(out.read(MEMORY) or "{}")
    shown = _ShownWork(old.get("work_of", {}) | old.get("made_on", {}), set(old.get("works_seen", [])))
    with suppress(ValueError, KeyError, TypeError):  # there may be no results, or they may have been edited
        _take_in_results(out, memory, shown)
    seen = {}
    for upload, credit in credits.items():
        if upload.work in shown.every_piece:
            seen[upload.key] = Seen(origin=upload.origin, work=upload.work, students=credit.students)
    memory.known = Known(uploads=seen, shown=set(seen), work_of=shown.by_name)
    if published := old.get("published"):
        cells = {student: number(mark) for student, mark in published["marks"].items()}
        memory.publications = [Publication(when=published["when"], destination="", cells=cells)]
    return memory


def _take_in_results(out: OutFolder, memory: Memory, shown: _ShownWork) -> None:
    """Adds what results.json says to `memory` and `shown`."""
    results = json.loads(out.read("results.json") or b"")
    for team in results["submissions"]:
        memory.teams[team["id"]] = TeamShown(
            standing=mark_in_words(team["mark"], team["withheld"]), source=team["source"], digest=team["digest"]
        )
        if memory.inputs is not None:  # a memory in format 1 has the students and their work already
            continue
        work = (team["digest"] or "")[:8]
        _add_students(memory, team, work)
        if work:
            shown.by_name |= dict.fromkeys([team["id"], *team["students"]], work)
            shown.every_piece.add(work)


def _add_students(memory: Memory, team: dict[str, Any], work: str) -> None:
    if team["withheld"] or team["mark"] is None:
        basis = Basis(mark=None, standing=f"blank ({team['withheld']})", work=work)
    else:
        basis = Basis(mark=team["mark"], standing=number(team["mark"]), work=work)
    for student in team["students"]:
        if student in memory.students:
            memory.students[student] = Basis(mark=None, standing="blank (in two teams)")
        else:
            memory.students[student] = basis
