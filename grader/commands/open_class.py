"""Opens the class of an --out folder, for `grade`, `review` and `published`."""

from pathlib import Path
from typing import Any

from grader.batch.memory import recall
from grader.batch.out_folder import OutFolder
from grader.classroom.classroom import Classroom
from grader.classroom.find_inputs import find_inputs
from grader.commands.exercises import load_exercise


def open_class(out: OutFolder, typed: dict[str, Any], workers: int) -> Classroom:
    """`typed` has the options that the TA gave. With no paths among them, the others are the last run's."""
    memory = recall(out)
    found = find_inputs(typed, memory, out.path)
    cases: Path | None = None
    if found.options.cases:
        [cases] = found.paths("cases")
    exercise = load_exercise(cases, slow=found.options.slow)
    return Classroom(exercise, found, out, memory, workers)
