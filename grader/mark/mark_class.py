"""Marks a whole class. It reads nothing but what it is given, and changes none of that."""

from collections.abc import Mapping, Sequence
from dataclasses import replace

from grader.batch.regrade import Graded
from grader.intake.roster import Roster
from grader.intake.upload import Upload
from grader.mark.gradebook import Row, gradebook
from grader.mark.marks import Marked, mark_team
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
    earlier: Sequence[Marked] = (),
) -> tuple[list[Marked], list[Row]]:
    """`earlier` only saves time: a team that is as it was keeps its Marked, and so the pages made from that."""
    unchanged = {_facts(each.team): each for each in earlier if not each.doubts}
    teams = []
    for team in formed.teams:
        if team.too_late:
            team = replace(team, flags=[*team.flags, _if_it_had_counted(team, team.too_late, graded, rubric)])
        same = None if team.doubts else unchanged.get(_facts(team))  # a doubt names lines, which may have moved
        result = graded[team.counted]
        teams.append(same or mark_team(team, result.record, result.problem, rubric))
    return teams, gradebook(roster, teams, formed.personal, rubric.assignment)


def _facts(team: Team) -> object:
    """All that its mark and its report depend on."""
    rulings = tuple((ruling.content, ruling.cost) for ruling in team.rulings)
    people = tuple(team.students), team.doubtful
    return team.id, tuple(team.uploads), team.counted, team.days_late, people, tuple(map(str, team.flags)), rulings


def _if_it_had_counted(team: Team, late: Upload, graded: Mapping[Upload, Graded], rubric: Rubric) -> Flag:
    """What an extension would give, with the team's rulings kept."""
    rulings = [ruling for ruling in team.rulings if not ruling.sets_the_whole_mark]
    marked = mark_team(Team(team.id, [], late, rulings=rulings), graded[late].record, graded[late].problem, rubric)
    text = "no mark" if marked.mark is None else number(marked.mark)
    if marked.held:
        text += f", and up to {number(marked.held)} more that a person gives"
    return Flag(kind="late-upload", text=f"A newer upload missed the deadline. It would have had {text}.")
