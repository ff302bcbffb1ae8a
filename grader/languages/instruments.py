"""What an exercise adds to a build and to the probe, so as to watch the team's code as it runs."""

import ast
from pathlib import Path

from grader.languages.source_facts import Files, Survey
from grader.model.assignment import Assignment


class Instruments:
    """This base class adds nothing. An exercise that needs to watch the team's code extends it."""

    java_probe_files: tuple[Path, ...] = ()
    """Compiled with the probe. One named GraderProbeExtra.java adds to what the probe can do."""
    java_files_in_builds: tuple[Path, ...] = ()
    """Those of them that `edited_java` makes the team's code call."""
    python_probe_file: Path | None = None
    """Its class Extra adds to what the probe can do."""

    def edited_java(self, sources: Files, assignment: Assignment) -> Files:
        """The team's files with the exercise's edits. An edit must leave every line at its line number."""
        return sources

    def edit_python(self, tree: ast.Module, file: str, survey: Survey) -> None:
        """Changes the tree of one of the team's files."""
