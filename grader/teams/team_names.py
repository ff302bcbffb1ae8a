"""Gives each team its name. A name is only a label, and from run to run it stays with the work that first had it."""

from collections import Counter

from grader.intake.upload import Upload
from grader.rulings.known import Known, Seen
from grader.teams.attempts import fullest
from grader.teams.credit import Credit
from grader.teams.team import Team, names_of, teams_by_upload_key
from grader.text import fold


def name_teams(teams: list[Team], credits: dict[Upload, Credit], known: Known) -> None:
    """Sets each team's id. `credits` has the left-out uploads as well."""
    _give_back_names(teams, known)
    _pass_on_names(teams, credits, known)
    # Names are file names too, so they must differ by more than case.
    taken = {fold(name) for name in known.names.values()}
    taken.update(fold(team.id) for team in teams)
    # A folder from an older release has uploads that were shown, but no names for them.
    # Those choose first, so that they get the names that they were shown under.
    old_teams = {}
    new_teams = {}
    for team in teams:
        if team.id:
            continue
        shown = [upload for upload in team.uploads if upload.key in known.uploads]
        if shown:
            old_teams[team] = fullest(shown)
        else:
            new_teams[team] = fullest(team.uploads)
    _choose_names(old_teams, taken)
    _choose_names(new_teams, taken)


def _give_back_names(teams: list[Team], known: Known) -> None:
    """Gives teams the names that their uploads had before. If two teams had one name, the first to have it keeps it."""
    team_of = teams_by_upload_key(teams)
    given = set()
    for key, name in known.names.items():
        team = team_of.get(key)
        if team is None or name in given:
            continue
        if team.id:
            team.other_names.add(name)
        else:
            team.id = name
            given.add(name)


def _pass_on_names(teams: list[Team], credits: dict[Upload, Credit], known: Known) -> None:
    """An upload that takes the place of one that is gone, for the same people, takes its name too."""
    in_use = {known.names.get(upload.key) for upload in credits}
    gone = {key: name for key, name in known.names.items() if name not in in_use}
    for team in teams:
        if team.id:
            continue
        upload = fullest(team.uploads)
        for key, name in gone.items():
            if name in in_use or key not in known.uploads:
                continue
            if _replaces(upload, credits[upload].students, known.uploads[key], name):
                team.id = name
                in_use.add(name)
                break


def _replaces(upload: Upload, students: list[str], old: Seen, old_name: str) -> bool:
    same_people = set(students) == set(old.students)
    if upload.origin == old.origin:
        return same_people or not students or not old.students
    return same_people and names_of(upload)[0] == old_name


def _choose_names(named_after: dict[Team, Upload], taken: set[str]) -> None:
    """Each team gets its upload's best name, unless that is taken or another team wants it too."""
    choices = {team: names_of(upload) for team, upload in named_after.items()}
    times_wanted = Counter(fold(names[0]) for names in choices.values())
    for team, names in choices.items():
        name = names[0]
        if times_wanted[fold(name)] > 1 or fold(name) in taken:
            name = names[-2]  # the upload's own name, as a file name
        team.id = _numbered_if_taken(name, taken)
        taken.add(fold(team.id))


def _numbered_if_taken(name: str, taken: set[str]) -> str:
    """The first of name, name~2, name~3 and so on that is free."""
    candidate = name
    copy = 1
    while fold(candidate) in taken:
        copy += 1
        candidate = f"{name}~{copy}"
    return candidate
