"""Finds the cases that a command is to use. Nothing here may import the assignment, which depends on the answer."""

from pathlib import Path
from typing import Any


def cases_of(command: str, options: dict[str, Any]) -> Path | None:
    """Those named by --cases or, for a command that repeats a run, those that the run had."""
    given = options.get("given", options)
    if given.get("cases"):
        return Path(given["cases"])
    if command not in ("grade", "review", "published") or given.get("paths"):
        return None
    from grader.batch.memory import recall
    from grader.batch.out_folder import OutFolder
    from grader.classroom.inputs import repeated

    out = options.get("out") or options["folder"]
    cases = repeated(recall(OutFolder(out)), out).cases
    return Path(cases) if cases else None
