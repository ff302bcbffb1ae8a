"""Gives each ruling to the team that it is for, and checks that it fits that team."""

from collections import defaultdict
from typing import NoReturn

from grader.intake.roster import Roster
from grader.intake.upload import Upload
from grader.rulings.doubts import Doubt
from grader.rulings.known import Known, Scope
from grader.rulings.ruling import EVERYONE, Ruling
from grader.teams.credit import Credit
from grader.teams.team import Team, teams_by_upload_key

Homes = dict[str, list[Team]]
"""The teams that each ruling has reached, by its key."""
_ABOUT_ONE_UPLOAD = ("students", "attempt")
"""Rulings of these kinds never follow the students to other work."""


class Directory:
    """Finds a ruling's team: by name the first time, and from then on by the uploads and people it was made on."""

    def __init__(self, teams: list[Team], credits: dict[Upload, Credit], known: Known) -> None:
        self._teams = teams
        self._known = known
        self._by_id = {team.id: team for team in teams}
        self._by_upload = teams_by_upload_key(teams)
        self._by_name: dict[str, list[Team]] = defaultdict(list)
        self._by_student: dict[str, list[Team]] = defaultdict(list)
        for team in teams:
            for name in team.names:
                self._by_name[name].append(team)
            for upload in team.uploads:
                self.add_members(team, credits[upload].students)

    def add_members(self, team: Team, students: list[str]) -> None:
        for student in students:
            if team not in self._by_student[student]:
                self._by_student[student].append(team)

    def by_scope(self, ruling: Ruling, scope: Scope) -> list[Team]:
        """The teams that have the uploads it was made on. If those are gone or left out, its students' teams."""
        teams = [self._by_upload[key] for key in scope.own if key in self._by_upload]
        if teams:
            return list(dict.fromkeys(teams))
        if scope.team in self._by_id:
            return [self._by_id[scope.team]]
        if ruling.action in _ABOUT_ONE_UPLOAD:
            return []
        return list(dict.fromkeys(self._teams_of(scope.students)))

    def by_name(self, ruling: Ruling) -> list[Team]:
        """The team that it names, or several if the name does not tell them apart."""
        name = ruling.plain_name
        if name in self._by_id:
            return [self._by_id[name]]
        teams = list(dict.fromkeys([*self._by_name[name], *self._by_student[name]]))
        if not teams:
            self._reject_unknown_team(ruling)
        # The TA cannot have meant a team that was never shown, if another was.
        shown = [team for team in teams if self._shown_uploads(team)]
        return shown or teams

    def scope_of_absent_work(self, ruling: Ruling) -> Scope | None:
        """What the ruling was made on, if it names work that was shown once and has since gone or been left out."""
        name = ruling.plain_name
        if name in self._by_id:
            return None
        of_that_name = [key for key, given in self._known.names.items() if given == name]
        keys = [key for key in of_that_name if key in self._known.uploads]
        if not keys:
            return None
        if any(key in self._by_upload for key in keys):
            return None
        last = self._known.uploads[keys[-1]]
        shown = []
        for team in self._teams_of(last.students):
            shown += self._shown_uploads(team)
        return Scope(students=last.students, uploads=shown, own=keys, team=name, work=ruling.work or last.work)

    def _teams_of(self, students: list[str]) -> list[Team]:
        teams = []
        for student in students:
            teams += self._by_student[student]
        return teams

    def _shown_uploads(self, team: Team) -> list[str]:
        """The keys of its uploads that the last run had."""
        return [upload.key for upload in team.uploads if upload.key in self._known.shown]

    def _reject_unknown_team(self, ruling: Ruling) -> NoReturn:
        name = ruling.plain_name
        cause = f"the team '{ruling.name}' has no work in this batch"
        if name.isdecimal():
            # Nothing is suggested, since a number that is nearly the same is somebody else's.
            ruling.reject(f"{cause}. For one student, write 'student' in place of 'team'", name)
        team_names: list[str] = []
        for team in self._teams:
            team_names += team.names
        ruling.reject(cause, name, team_names)


def hand_out(rulings: list[Ruling], teams: list[Team], directory: Directory, scopes: dict[str, Scope]) -> Homes:
    """Adds each ruling to the `rulings` of its teams. For a ruling on absent work, it also adds to `scopes`."""
    homes = _find_homes(rulings, teams, directory, scopes)
    given = set()
    for ruling in rulings:
        its_teams = homes[ruling.key]
        is_ambiguous = len(its_teams) > 1 and not ruling.is_for_all and ruling.key not in scopes
        for team in its_teams:
            # One entry of the file may list both partners, and the team must get it only once.
            entry = (team.id, ruling.path, ruling.index)
            if entry not in given:
                given.add(entry)
                team.rulings.append(ruling)
            if is_ambiguous:
                team.doubt([_which_team(ruling, its_teams)])
    return homes


def _find_homes(rulings: list[Ruling], teams: list[Team], directory: Directory, scopes: dict[str, Scope]) -> Homes:
    homes: Homes = {}
    # Those that say who is in a team go first, since the others may name it by a member.
    for ruling in sorted(rulings, key=lambda ruling: ruling.students is None):
        if ruling.is_for_all:
            homes[ruling.key] = teams
        else:
            homes[ruling.key] = _homes_of(ruling, directory, scopes)
        if ruling.students:
            members = [student.lstrip("#") for student in ruling.students]
            for team in homes[ruling.key]:
                directory.add_members(team, members)
    return homes


def _homes_of(ruling: Ruling, directory: Directory, scopes: dict[str, Scope]) -> list[Team]:
    if ruling.key not in scopes:
        scope = directory.scope_of_absent_work(ruling)
        if scope is None:
            return directory.by_name(ruling)
        scopes[ruling.key] = scope
    return directory.by_scope(ruling, scopes[ruling.key])


def _which_team(ruling: Ruling, teams: list[Team]) -> Doubt:
    names = " or ".join(sorted(team.id for team in teams))
    return Doubt(f"The team '{ruling.name}' could be {names}. Give one of these.", (ruling,))


def price_comments(team: Team, prices: list[Ruling]) -> None:
    """Gives a cost to each comment that has none. `prices` are the entries that give a comment and a cost alone."""
    for position, ruling in enumerate(team.rulings):
        if ruling.cost is not None:
            continue
        its_prices = [price for price in prices if price.comment == ruling.comment]
        if not its_prices:
            continue
        costs = {price.cost for price in its_prices}
        is_ambiguous = any(price.ambiguity for price in its_prices)
        if len(costs) > 1 or is_ambiguous:
            why = f'The comment "{ruling.comment}" does not have one plain cost in marks.'
            team.doubts.append(Doubt(why, tuple(its_prices)))
        else:
            team.rulings[position] = ruling.priced_at(its_prices[0].cost or 0)


def misdirected(team: Team, roster: Roster | None) -> list[Doubt]:
    """Doubts about rulings that name someone who is not in this team, or a line that is not in its work."""
    doubts = []
    for ruling in team.rulings:
        if _names_an_outsider(ruling, team, roster):
            why = f"{ruling.plain_name} is not in this team, so it is unclear whom this is for: {ruling}. "
            doubts.append(Doubt(why + "Name the team, or write 'student' in place of 'team'.", (ruling,)))
        elif why := _wrong_with_its_line(ruling, team.counted):
            doubts.append(Doubt(why, (ruling,)))
    return doubts


def _wrong_with_its_line(ruling: Ruling, upload: Upload) -> str:
    if not ruling.file or not ruling.line:
        return ""
    text = upload.submission.line(ruling.file, ruling.line) if upload.submission else None
    if text is None:
        return f"The work has no line {ruling.line} in {ruling.file}."
    if ruling.was is not None and ruling.was != text:
        return f"Line {ruling.line} of {ruling.file} is no longer the line that was mended. Remove this ruling."
    return ""


def _names_an_outsider(ruling: Ruling, team: Team, roster: Roster | None) -> bool:
    """Did it reach the team by the number or username of a student who turns out not to be a member?"""
    name = ruling.plain_name
    if ruling.action == "students" or name == EVERYONE:
        return False
    student = roster.find(name) if roster else None
    if student:
        key = student.key
    elif name.isdecimal():
        key = name
    else:
        return False
    return key not in team.students and name not in team.names
