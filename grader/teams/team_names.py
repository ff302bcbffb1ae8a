"""Names the teams. A name is only a label: it stays with the work that first had it."""

from collections import Counter

from grader.intake.upload import Upload
from grader.rulings.known import Known, Seen
from grader.teams.attempts import fullest
from grader.teams.credit import Credit
from grader.teams.team import Team, names_of
from grader.text import fold


def name_teams(teams: list[Team], credits: dict[Upload, Credit], known: Known) -> None:
    """Names are file names too, so they differ by more than case. `credits` has the left-out uploads as well."""
    _give_back_names(teams, known)
    _pass_on_names(teams, credits, known)
    taken = {fold(name) for name in (*known.names.values(), *(team.id for team in teams))}
    # An upload may have been shown before names were kept. It chooses as it did then, ahead of the new ones.
    unnamed = [team for team in teams if not team.id]
    shown = {id(team): [upload for upload in team.uploads if upload.key in known.uploads] for team in unnamed}
    _choose_names([(team, shown[id(team)]) for team in unnamed if shown[id(team)]], taken)
    _choose_names([(team, team.uploads) for team in unnamed if not shown[id(team)]], taken)


def _give_back_names(teams: list[Team], known: Known) -> None:
    """Where two teams have a claim on one name, the upload that had it first keeps it."""
    team_of = {upload.key: team for team in teams for upload in team.uploads}
    given = set()
    for key, name in known.names.items():
        team = team_of.get(key)
        if team and not team.id and name not in given:
            team.id = name
            given.add(name)
        elif team and name not in given:
            team.other_names.add(name)


def _pass_on_names(teams: list[Team], credits: dict[Upload, Credit], known: Known) -> None:
    """An upload that takes the place of one that is gone, for the same people, takes its name too."""
    in_use = {known.names.get(upload.key) for upload in credits}
    gone = [(name, known.uploads.get(key)) for key, name in known.names.items() if name not in in_use]
    for team in (team for team in teams if not team.id):
        upload = fullest(team.uploads)
        for name, seen in gone:
            if seen and name not in in_use and _replaces(upload, credits[upload].students, seen, name):
                team.id = name
                in_use.add(name)
                break


def _replaces(upload: Upload, students: list[str], seen: Seen, name: str) -> bool:
    same_people = set(students) == set(seen.students)
    if upload.origin == seen.origin:
        return same_people or not students or not seen.students
    return same_people and names_of(upload)[0] == name


def _choose_names(teams: list[tuple[Team, list[Upload]]], taken: set[str]) -> None:
    choices = [(team, names_of(fullest(uploads))) for team, uploads in teams]
    wanted = Counter(fold(names[0]) for _, names in choices)
    for team, names in choices:
        best = fold(names[0])
        base = names[0] if wanted[best] == 1 and best not in taken else names[-2]
        team.id, copy = base, 1
        while fold(team.id) in taken:
            copy += 1
            team.id = f"{base}~{copy}"
        taken.add(fold(team.id))
