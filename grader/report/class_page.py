"""Makes index.html, the staff's page about the whole class."""

import statistics

from grader.intake.lms import SYSTEMS
from grader.report import integrity, overview
from grader.report.attention import attention, leave_all
from grader.report.mistakes import mistakes_of
from grader.report.pages import render
from grader.report.standing import Standing
from grader.rulings.lines import indent_in
from grader.teams.similarity import Pair


def class_page(standing: Standing, pairs: list[Pair], uploads: list[str], case_files: list[str], desk: object) -> str:
    """With a `desk`, it has forms in place of lines to paste."""
    teams = standing.teams
    marks = overview.released_marks(teams)
    median = statistics.median(marks) if marks else None
    mistakes = {marked: mistakes_of(marked) for marked in teams}
    sandboxes = {marked.record.sandbox for marked in teams if marked.record}
    how_to_import = SYSTEMS[standing.roster.lms].HOW_TO_IMPORT if standing.roster else ""
    return render(
        "class.html",
        assignment=standing.assignment,
        standing=standing,
        desk=desk,
        teams=teams,
        roster=standing.roster,
        memory=standing.memory,
        median=median,
        attention=attention(standing),
        leave_all=leave_all,
        indent=indent_in(standing.files[0]),
        entries=standing.entries,
        occasions=overview.changes_by_occasion(standing),
        why_blank=overview.why_blank,
        mistakes=mistakes,
        causes=overview.commonest_causes(mistakes),
        spread=overview.spread(teams, standing.assignment),
        rates=overview.pass_rates(teams),
        sandboxes=sorted(sandboxes),
        pairs=pairs,
        integrity=integrity,
        uploads=uploads,
        case_files=case_files,
        how_to_import=how_to_import,
    )
