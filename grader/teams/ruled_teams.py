"""Gives each ruling to the team that it names, and checks that it fits that team."""

from grader.intake.roster import Roster
from grader.intake.upload import Upload
from grader.model.adjustments import EVERYONE, Ruling
from grader.teams.credit import Credit
from grader.teams.doubtful_rulings import Doubt
from grader.teams.team import Team


def hand_out(rulings: list[Ruling], teams: list[Team], credits: dict[Upload, Credit]) -> None:
    owners: dict[str, list[Team]] = {}
    for team in teams:
        for name in team.names | {student for upload in team.uploads for student in credits[upload].students}:
            owners.setdefault(name, []).append(team)
    owners |= {team.id: [team] for team in teams}
    for ruling in rulings:
        for student in ruling.students or []:
            owners.setdefault(student.lstrip("#"), owners.get(ruling.name.lstrip("#"), []))
    for ruling in rulings:
        name = ruling.name.lstrip("#")
        found = owners.get(name, [])
        if name == EVERYONE and not found:
            if ruling.action in ("students", "attempt", "ignore") or ruling.file:
                ruling.reject(f"this ruling is for one team, not for {EVERYONE}")
            found = teams
        elif len(found) > 1:
            ruling.reject(f"the team '{ruling.name}' could be {' or '.join(team.id for team in found)}")
        elif not found:
            # A number that is nearly the same is somebody else's.
            advice = ". For one student, write 'student' in place of 'team'" if name.isdecimal() else ""
            ruling.reject(f"the team '{ruling.name}' has no work in this batch{advice}", name, () if advice else owners)
        for team in found:
            # One entry may list both partners.
            if not any((each.path, each.index) == (ruling.path, ruling.index) for each in team.adjustments):
                team.adjustments.append(ruling)


def price_comments(team: Team, prices: list[Ruling]) -> None:
    """A comment with no cost of its own costs what an entry that names nobody says."""
    for position, ruling in enumerate(team.adjustments):
        its_prices = [price for price in prices if price.comment == ruling.comment and ruling.cost is None]
        if len({price.cost for price in its_prices}) > 1 or any(price.ambiguity for price in its_prices):
            why = f'The comment "{ruling.comment}" does not have one plain cost in marks.'
            team.doubts.append(Doubt(why, tuple(its_prices)))
        elif its_prices:
            team.adjustments[position] = ruling.priced_at(its_prices[0].cost or 0)


def misdirected(team: Team, roster: Roster | None) -> list[Doubt]:
    """Rulings that reached this team by the number of someone who is not in it, or that point at no line of its."""
    doubts = []
    for ruling in team.adjustments:
        name = ruling.name.lstrip("#")
        by_a_student = name not in team.names and name != EVERYONE
        student = roster.find(name) if roster else None
        if by_a_student and (student.key if student else name) not in team.students and ruling.action != "students":
            why = f"{name} is not in this team, so it is unclear whom this is for: {ruling}. "
            doubts.append(Doubt(why + "Name the team, or write 'student' in place of 'team'.", (ruling,)))
        elif ruling.file and ruling.work in (None, team.counted.work):
            text = team.counted.submission.source.get(ruling.file) if team.counted.submission else None
            if text is None or (ruling.line or 0) > text.removesuffix("\n").count("\n") + 1:
                doubts.append(Doubt(f"The work has no line {ruling.line} in {ruling.file}.", (ruling,)))
    return doubts
