"""Marks a whole class. It reads nothing but what it is given, and changes none of that."""

from collections.abc import Mapping, Sequence
from dataclasses import replace

from grader.batch.regrade import Graded
from grader.intake.roster import Roster
from grader.intake.upload import Upload
from grader.mark.gradebook import GradebookRow, gradebook
from grader.mark.marks import MarkedTeam, mark_team
from grader.model.record import Flag
from grader.model.rubric import Rubric
from grader.teams.form_teams import Formed
from grader.teams.team import Team
from grader.text import number


def mark_class(
    formed: Formed,
    graded: Mapping[Upload, Graded],
    roster: Roster | None,
    rubric: Rubric,
    earlier: Sequence[MarkedTeam] = (),
) -> tuple[list[MarkedTeam], list[GradebookRow]]:
    """Returns each team's mark, and each student's row of the gradebook.

    `earlier` only saves time: a team that has not changed keeps its MarkedTeam, and the pages made from that.
    """
    # A team with a doubt is always marked again, since a doubt names lines of the rulings file, which may have moved.
    reusable = {_facts(marked.team): marked for marked in earlier if not marked.doubts}
    teams = []
    for team in formed.teams:
        if team.too_late:
            flag = _if_it_had_counted(team, team.too_late, graded, rubric)
            team = replace(team, flags=[*team.flags, flag])
        marked = None
        if not team.doubts:
            marked = reusable.get(_facts(team))
        if marked is None:
            result = graded[team.graded]
            marked = mark_team(team, result.record, result.problem, rubric)
        teams.append(marked)
    return teams, gradebook(roster, teams, formed.personal, rubric.assignment)


def _facts(team: Team) -> object:
    """All that the team's mark and report depend on, in a form that can be the key of a dict."""
    flags = tuple(str(flag) for flag in team.flags)
    rulings = tuple((ruling.content, ruling.cost, ruling.by) for ruling in team.rulings)
    return (
        team.id,
        tuple(team.uploads),
        team.counted,
        team.days_late,
        tuple(team.students),
        team.doubtful,
        flags,
        rulings,
    )


def _if_it_had_counted(team: Team, late: Upload, graded: Mapping[Upload, Graded], rubric: Rubric) -> Flag:
    """Tells the TA what mark an extension would give, with the team's rulings kept."""
    rulings = []
    for ruling in team.rulings:
        if ruling.sets_the_whole_mark or ruling.mend is not None:
            continue
        rulings.append(ruling)
    with_an_extension = Team(team.id, uploads=[], counted=late, rulings=rulings)
    marked = mark_team(with_an_extension, graded[late].record, graded[late].problem, rubric)
    text = "no mark" if marked.mark is None else number(marked.mark)
    if marked.held:
        text += f", and up to {number(marked.held)} more that a person gives"
    return Flag(kind="late-upload", text=f"A newer upload missed the deadline. It would have had {text}.")
