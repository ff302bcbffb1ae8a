"""Makes a team's Java tell GraderTally.java of each call that the search makes."""

from grader.languages.java.inheritance import lineage, method_for
from grader.languages.java.source import inserted
from grader.languages.source_facts import Files
from grader.model.assignment import Assignment

_COUNTED = ("dequeue", "enqueue", "finish", "stillPossible", "solve")


def with_counters(sources: Files, assignment: Assignment) -> Files:
    """Adds a statement after the opening brace of each counted method."""
    insertions: dict[str, list[tuple[int, str]]] = {file: [] for file in sources}
    for key in _COUNTED:
        if key not in assignment.methods:
            continue
        wanted = assignment.methods[key]
        found = method_for(lineage(sources, wanted.owner), wanted, assignment)
        if found is None or found.method.body is None:
            continue
        arguments = ""
        if key == "solve":
            if set(found.method.takes) != {"int"}:
                continue
            arguments = ",".join(found.method.parameters)
        after_the_brace = found.method.body.start_byte + 1
        insertions[found.holder.file].append((after_the_brace, f"GraderTally.{key}({arguments});"))
    return {file: inserted(text, insertions[file]) for file, text in sources.items()}
