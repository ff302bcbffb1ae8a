"""Sorts the uploads into teams, and gives each team and student the rulings that still hold for them.

The steps, in order:
1. Group the uploads into teams (attempts.py), and name the teams (team_names.py).
2. Give each ruling to its team (hand_out.py) or to its student.
3. Settle which upload counts for each team, and who gets its mark (settle.py).
4. Put in doubt the rulings whose work or people have changed since they were made (question_rulings.py).
"""

from collections import defaultdict
from collections.abc import Sequence
from dataclasses import dataclass
from datetime import datetime

from grader.intake.roster import Roster
from grader.intake.upload import Upload
from grader.rulings.doubts import Doubt, doubts_among
from grader.rulings.known import Known, Scope, Seen
from grader.rulings.ruling import Ruling
from grader.teams.attempts import group_uploads
from grader.teams.credit import Credit
from grader.teams.hand_out import Directory, hand_out, price_comments
from grader.teams.question_rulings import Questioner
from grader.teams.settle import flag_shared_students, settle
from grader.teams.team import Personal, Team, work_of_a_student
from grader.teams.team_names import name_teams

_FIRST_RUN = Known()


@dataclass(frozen=True)
class Formed:
    teams: list[Team]
    personal: dict[str, Personal]
    """By the student's key."""
    left_out: list[Upload]
    """The uploads that an `ignore` ruling leaves out."""
    known: Known
    """What earlier runs showed, with all that this run adds."""


def form_teams(
    credits: dict[Upload, Credit],
    roster: Roster | None = None,
    due: datetime | None = None,
    rulings: Sequence[Ruling] = (),
    known: Known = _FIRST_RUN,
) -> Formed:
    """`credits` has every upload, and says whose it seems to be. Nothing that is passed in is changed."""
    formed = _Forming(credits, roster, due, rulings, known).form()
    newly_left_out = _left_out(rulings, formed.known.scopes) - _left_out(rulings, known.scopes)
    if not newly_left_out:
        return formed
    # A new `ignore` had to find its team first. The teams are then formed again, without that work.
    known = _known_for_a_second_go(known, formed, newly_left_out)
    return _Forming(credits, roster, due, rulings, known).form()


def _left_out(rulings: Sequence[Ruling], scopes: dict[str, Scope]) -> set[str]:
    """The keys of the uploads that `ignore` rulings are known to mean."""
    keys = set()
    for ruling in rulings:
        if ruling.ignore and ruling.key in scopes:
            keys.update(scopes[ruling.key].own)
    return keys


def _known_for_a_second_go(known: Known, first_go: Formed, newly_left_out: set[str]) -> Known:
    """Adds what the first go learnt: the teams' names, and which rulings are on the work that is left out."""
    scopes = dict(known.scopes)
    for key, scope in first_go.known.scopes.items():
        if newly_left_out.intersection(scope.own):
            scopes[key] = scope
    # A new upload that shared a team with left-out work is named afresh.
    names = dict(first_go.known.names)
    for team in first_go.teams:
        keys = {upload.key for upload in team.uploads}
        if keys & newly_left_out:
            for key in keys - newly_left_out - known.names.keys():
                del names[key]
    return known.model_copy(update={"scopes": scopes, "names": names})


class _Forming:
    """One go at forming the teams, with the uploads that are known to be left out taken away first."""

    def __init__(
        self,
        credits: dict[Upload, Credit],
        roster: Roster | None,
        due: datetime | None,
        rulings: Sequence[Ruling],
        known: Known,
    ) -> None:
        self.credits = credits
        self.roster = roster
        self.due = due
        self.rulings = rulings
        self.known = known
        # What each ruling was made on, by its key. The steps add the rulings that are met for the first time.
        self.scopes = {ruling.key: known.scopes[ruling.key] for ruling in rulings if ruling.key in known.scopes}
        left_out_keys = _left_out(rulings, known.scopes)
        self.left_out = [upload for upload in credits if upload.key in left_out_keys]
        self.uploads = [upload for upload in credits if upload.key not in left_out_keys]
        self.teams = [Team(id="", uploads=group, counted=group[-1]) for group in group_uploads(self.uploads, credits)]
        # Both of these are by the student's key.
        self.personal: dict[str, Personal] = defaultdict(Personal)
        self.teams_of: dict[str, list[Team]] = defaultdict(list)

    def form(self) -> Formed:
        name_teams(self.teams, self.credits, self.known)

        directory = Directory(self.teams, self.credits, self.known)
        team_rulings = [ruling for ruling in self.rulings if ruling.team]
        homes = hand_out(team_rulings, self.teams, directory, self.scopes)
        self._hand_out_to_students()

        self._settle_teams()

        questioner = Questioner(self.uploads, self.teams, self.teams_of, homes, self.known, self.scopes)
        for team in self.teams:
            questioner.question_team(team, self.roster)
        for key, personal in self.personal.items():
            questioner.question_student(key, personal)
        for ruling in team_rulings:
            if not homes[ruling.key]:
                self._keep_for_its_students(ruling)

        flag_shared_students(self.teams_of)
        teams = sorted(self.teams, key=lambda team: team.id)
        return Formed(teams, dict(self.personal), self.left_out, self._now_known())

    def _hand_out_to_students(self) -> None:
        for ruling in self.rulings:
            if ruling.student:
                self.personal[self._student_named_by(ruling)].rulings.append(ruling)

    def _student_named_by(self, ruling: Ruling) -> str:
        if self.roster is None:
            return ruling.plain_name
        student = self.roster.find(ruling.name)
        if student is None:
            ruling.reject(f"{ruling.name} is not on the roster. Give a student number or a username")
        return student.key

    def _settle_teams(self) -> None:
        prices = [ruling for ruling in self.rulings if ruling.is_a_price]
        extensions = {}
        for key, personal in self.personal.items():
            extensions[key] = [ruling.due for ruling in personal.rulings if ruling.due]
        for team in self.teams:
            price_comments(team, prices)
            # An `ignore` takes no part in settling the team. It is put back to be questioned.
            ignores = [ruling for ruling in team.rulings if ruling.ignore]
            team.rulings = [ruling for ruling in team.rulings if not ruling.ignore]
            team.doubt(doubts_among(team.rulings))
            settle(team, self.credits, self.roster, self.due, extensions, self.scopes)
            team.rulings += ignores
            for key in team.students:
                self.teams_of[key].append(team)

    def _keep_for_its_students(self, ruling: Ruling) -> None:
        """For a ruling whose work is gone or left out. Most wait for new work, but a hold or a whole mark cannot."""
        if ruling.key not in self.scopes:
            return
        for key in self.scopes[ruling.key].students:
            if self.roster and not self.roster.find(key):
                continue
            if ruling.hold:
                self.personal[key].rulings.append(ruling)
            elif ruling.sets_the_whole_mark:
                why = f"The work that this is for is gone or left out: {ruling}. Give it to each 'student' instead."
                self.personal[key].doubts.append(Doubt(why, (ruling,)))

    def _now_known(self) -> Known:
        """What the next run must know of this one and of those before it."""
        seen = {}
        for upload, credit in self.credits.items():
            seen[upload.key] = Seen(origin=upload.origin, work=upload.work, students=credit.students)
        names = dict(self.known.names)
        for team in self.teams:
            for upload in team.uploads:
                names.setdefault(upload.key, team.id)
        uploads = seen | self.known.uploads
        return Known(uploads=uploads, shown=set(seen), names=names, work_of=self._work_by_name(), scopes=self.scopes)

    def _work_by_name(self) -> dict[str, str]:
        """The work that counts, by each name of a student or a team."""
        work_of = {}
        if self.roster:
            for student in self.roster.students:
                work = work_of_a_student(self.teams_of[student.key])
                work_of[student.key] = work
                work_of[student.username] = work
        else:
            for key, teams in self.teams_of.items():
                work_of[key] = work_of_a_student(teams)
        for team in self.teams:
            for name in team.names:
                work_of[name] = team.counted.work
        return work_of
