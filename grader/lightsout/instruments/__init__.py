"""What Lights Out adds to the builds and the probes: counters on the search, and the stand-ins."""

import ast
import marshal
from dataclasses import replace
from functools import cache
from pathlib import Path

from grader.languages.instruments import Instruments
from grader.languages.java.build import compile_sources
from grader.languages.language import Workshop
from grader.languages.parts import Built
from grader.languages.source_facts import Files, Survey
from grader.lightsout.instruments.java_counters import with_counters
from grader.lightsout.instruments.java_switches import with_switches
from grader.lightsout.instruments.python_edits import add_hooks
from grader.model.assignment import Assignment
from grader.model.calls import ProbeCall
from grader.sandbox.probe import Setup

_HERE = Path(__file__).parent
JAVA_STAND_INS = _HERE / "GraderStandIn.java"
PYTHON_STAND_INS = _HERE / "python_stand_ins.py"


class GameInstruments(Instruments):
    java_probe_files = tuple(sorted(_HERE.glob("*.java")))
    java_files_in_builds = (_HERE / "GraderTally.java",)
    python_probe_file = _HERE / "python_probe_extra.py"

    def edited_java(self, sources: Files, assignment: Assignment) -> Files:
        return with_counters(sources, assignment)

    def edit_python(self, tree: ast.Module, file: str, survey: Survey) -> None:
        add_hooks(tree, file, survey)


def java_with_stand_ins(built: Built, workshop: Workshop) -> Setup | None:
    """A second build, with a switch at the top of each method. None if that does not compile."""
    unpinned = replace(workshop, java_release=None)  # that limit is for the team's code, which has passed it
    sources = with_switches(built.build.sources, workshop.assignment)
    compiled = compile_sources(sources, unpinned, JAVA_STAND_INS)
    if compiled.errors:
        return None
    directory = f"{built.directory}-stand-ins"
    compiled.save_in(workshop.root / directory)
    return Setup(directory)


def python_with_stand_ins(built: Built) -> Setup:
    """The probe wraps the methods as it loads them, so the one build serves."""
    return Setup(built.directory, [_python_stand_ins()])


@cache
def _python_stand_ins() -> ProbeCall:
    source = PYTHON_STAND_INS.read_text(encoding="utf-8")
    code = compile(source, "stand-ins", "exec", optimize=2)
    return ProbeCall("standIns", (marshal.dumps(code).hex(),))
