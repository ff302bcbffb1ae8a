"""Brings the memory of a folder that an earlier release wrote up to format 2."""

import json
from contextlib import suppress
from typing import Any

from grader.batch.memory import MEMORY, Basis, Memory, Publication, TeamShown
from grader.batch.out_folder import OutFolder
from grader.intake.upload import Upload
from grader.report.tables import standing
from grader.rulings.known import Known, Seen
from grader.teams.credit import Credit
from grader.text import number


def upgraded(memory: Memory, out: OutFolder, credits: dict[Upload, Credit]) -> Memory:
    """Format 1 knew work only by its digest, and left the rest to results.json. Before it, there was only that."""
    if memory.format == 2:
        return memory
    memory = memory.model_copy(update={"format": 2}, deep=True)
    old = json.loads(out.read(MEMORY) or "{}")
    work_of, works_seen = old.get("work_of", {}) | old.get("made_on", {}), set(old.get("works_seen", []))
    with suppress(ValueError, KeyError, TypeError):  # there may be no results, or they may have been edited
        for team in json.loads(out.read("results.json") or b"")["submissions"]:
            shown = standing(team["mark"], team["withheld"])
            memory.teams[team["id"]] = TeamShown(standing=shown, source=team["source"], digest=team["digest"])
            if memory.inputs is None and (work := _add_students(memory, team)):
                work_of |= dict.fromkeys([team["id"], *team["students"]], work)
                works_seen.add(work)
    seen = {}
    for upload, credit in credits.items():
        if upload.work in works_seen:
            seen[upload.key] = Seen(origin=upload.origin, work=upload.work, students=credit.students)
    memory.known = Known(uploads=seen, shown=set(seen), work_of=work_of)
    if published := old.get("published"):
        cells = {key: number(mark) for key, mark in published["marks"].items()}
        memory.publications = [Publication(when=published["when"], destination="", cells=cells)]
    return memory


def _add_students(memory: Memory, team: dict[str, Any]) -> str:
    """Returns the team's work."""
    work: str = (team["digest"] or "")[:8]
    mark = None if team["withheld"] else team["mark"]
    basis = Basis(mark=mark, standing=f"blank ({team['withheld']})" if mark is None else number(mark), work=work)
    for student in team["students"]:
        is_in_two = student in memory.students
        memory.students[student] = Basis(mark=None, standing="blank (in two teams)") if is_in_two else basis
    return work
