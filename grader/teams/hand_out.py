"""Gives each ruling to the team that it is for, and checks that it fits that team."""

from collections import defaultdict

from grader.intake.roster import Roster
from grader.intake.upload import Upload
from grader.rulings.doubts import Doubt
from grader.rulings.known import Known, Scope
from grader.rulings.ruling import EVERYONE, Ruling
from grader.teams.credit import Credit
from grader.teams.team import Team

Homes = dict[str, list[Team]]
"""The teams that each ruling has reached, by its key."""
_ABOUT_ONE_UPLOAD = ("students", "attempt")
"""These never follow the students to other work."""


class Directory:
    """Finds a ruling's team: by name the first time, and from then on by the uploads and people it was made on."""

    def __init__(self, teams: list[Team], credits: dict[Upload, Credit], known: Known) -> None:
        self._teams, self._known = teams, known
        self._by_id = {team.id: team for team in teams}
        self._by_upload = {upload.key: team for team in teams for upload in team.uploads}
        self._by_name: dict[str, list[Team]] = defaultdict(list)
        self._by_student: dict[str, list[Team]] = defaultdict(list)
        for team in teams:
            for name in team.names:
                self._by_name[name].append(team)
            self.add_members(team, [key for upload in team.uploads for key in credits[upload].students])

    def add_members(self, team: Team, students: list[str]) -> None:
        for student in students:
            if team not in self._by_student[student]:
                self._by_student[student].append(team)

    def following(self, ruling: Ruling, scope: Scope) -> list[Team]:
        """The team that has its uploads. If they are gone or left out, those that its students have now."""
        teams = [self._by_upload[key] for key in scope.own if key in self._by_upload]
        if not teams and scope.team in self._by_id:
            teams = [self._by_id[scope.team]]
        if not teams and ruling.action not in _ABOUT_ONE_UPLOAD:
            teams = [team for student in scope.students for team in self._by_student[student]]
        return list(dict.fromkeys(teams))

    def of_absent_work(self, ruling: Ruling) -> Scope | None:
        """If it names work that was shown once, and is now gone or left out."""
        name, known = ruling.plain_name, self._known
        if name in self._by_id:
            return None
        keys = [key for key, given in known.names.items() if given == name and key in known.uploads]
        if not keys or any(key in self._by_upload for key in keys):
            return None
        last = known.uploads[keys[-1]]
        theirs = [upload.key for key in last.students for team in self._by_student[key] for upload in team.uploads]
        seen = [key for key in theirs if key in known.shown]
        return Scope(students=last.students, uploads=seen, own=keys, team=name, work=ruling.work or last.work)

    def named(self, ruling: Ruling) -> list[Team]:
        """Several, if the name does not tell them apart. The TA cannot have meant one that was never shown."""
        name = ruling.plain_name
        if name in self._by_id:
            return [self._by_id[name]]
        teams = list(dict.fromkeys([*self._by_name[name], *self._by_student[name]]))
        if not teams:
            # A number that is nearly the same is somebody else's.
            advice = ". For one student, write 'student' in place of 'team'" if name.isdecimal() else ""
            names = [] if advice else [each for team in self._teams for each in team.names]
            ruling.reject(f"the team '{ruling.name}' has no work in this batch{advice}", name, names)
        shown = [team for team in teams if any(upload.key in self._known.shown for upload in team.uploads)]
        return shown or teams


def hand_out(rulings: list[Ruling], teams: list[Team], directory: Directory, scopes: dict[str, Scope]) -> Homes:
    """Adds to `scopes` for a ruling on absent work."""
    homes: Homes = {}
    # Those that say who is in a team go first, since the others may name it by a member.
    for ruling in sorted(rulings, key=lambda ruling: ruling.students is None):
        homes[ruling.key] = teams if ruling.is_for_all else _homes_of(ruling, directory, scopes)
        for team in homes[ruling.key]:
            directory.add_members(team, [student.lstrip("#") for student in ruling.students or []])
    given = set()
    for ruling in rulings:
        found = homes[ruling.key]
        for team in found:
            entry = (team.id, ruling.path, ruling.index)  # one entry may list both partners
            if entry not in given:
                given.add(entry)
                team.rulings.append(ruling)
            if len(found) > 1 and not ruling.is_for_all and ruling.key not in scopes:
                names = " or ".join(sorted(each.id for each in found))
                why = f"The team '{ruling.name}' could be {names}. Give one of these."
                team.doubt([Doubt(why, (ruling,))])
    return homes


def _homes_of(ruling: Ruling, directory: Directory, scopes: dict[str, Scope]) -> list[Team]:
    if ruling.key not in scopes and (scope := directory.of_absent_work(ruling)):
        scopes[ruling.key] = scope
    if ruling.key in scopes:
        return directory.following(ruling, scopes[ruling.key])
    return directory.named(ruling)


def price_comments(team: Team, prices: list[Ruling]) -> None:
    """A comment with no cost of its own costs what an entry that names nobody says."""
    for position, ruling in enumerate(team.rulings):
        its_prices = [price for price in prices if price.comment == ruling.comment and ruling.cost is None]
        if len({price.cost for price in its_prices}) > 1 or any(price.ambiguity for price in its_prices):
            why = f'The comment "{ruling.comment}" does not have one plain cost in marks.'
            team.doubts.append(Doubt(why, tuple(its_prices)))
        elif its_prices:
            team.rulings[position] = ruling.priced_at(its_prices[0].cost or 0)


def misdirected(team: Team, roster: Roster | None) -> list[Doubt]:
    """Rulings that reached this team by the number of someone who is not in it, or that point at no line of its."""
    doubts = []
    for ruling in team.rulings:
        name = ruling.plain_name
        student = roster.find(name) if roster else None
        by_a_student = (student or name.isdecimal()) and name not in team.names and name != EVERYONE
        if by_a_student and (student.key if student else name) not in team.students and ruling.action != "students":
            why = f"{name} is not in this team, so it is unclear whom this is for: {ruling}. "
            doubts.append(Doubt(why + "Name the team, or write 'student' in place of 'team'.", (ruling,)))
        elif ruling.file:
            text = team.counted.submission.source.get(ruling.file) if team.counted.submission else None
            if text is None or (ruling.line or 0) > text.removesuffix("\n").count("\n") + 1:
                doubts.append(Doubt(f"The work has no line {ruling.line} in {ruling.file}.", (ruling,)))
    return doubts
