"""Sorts the uploads into teams, and gives each team and student the rulings that still hold for them."""

from collections import defaultdict
from collections.abc import Sequence
from dataclasses import dataclass, field
from datetime import datetime

from grader.intake.roster import Roster
from grader.intake.upload import Upload
from grader.rulings.doubts import Doubt, doubts_among, out_of_date, that_hold_the_mark, without
from grader.rulings.known import Known, Scope, Seen
from grader.rulings.ruling import Ruling
from grader.rulings.scope import scope_of
from grader.teams.attempts import group_uploads
from grader.teams.credit import Credit
from grader.teams.hand_out import Directory, Homes, hand_out, misdirected, price_comments
from grader.teams.settle import flag_shared_students, settle
from grader.teams.team import Team, work_of_a_student
from grader.teams.team_names import name_teams

_FIRST_RUN = Known()


@dataclass
class Personal:
    """The rulings on one student alone."""

    rulings: list[Ruling] = field(default_factory=list)
    doubts: list[Doubt] = field(default_factory=list)


@dataclass(frozen=True)
class Formed:
    teams: list[Team]
    personal: dict[str, Personal]
    left_out: list[Upload]
    known: Known
    """With all that this run adds."""


def form_teams(
    credits: dict[Upload, Credit],
    roster: Roster | None = None,
    due: datetime | None = None,
    rulings: Sequence[Ruling] = (),
    known: Known = _FIRST_RUN,
) -> Formed:
    """`credits` has every upload, and says whose it seems to be. Nothing that is passed in is changed."""
    formed = _Forming(credits, roster, due, rulings, known).formed()
    newly_left_out = _left_out(rulings, formed.known.scopes) - _left_out(rulings, known.scopes)
    if not newly_left_out:
        return formed
    # A new `ignore` had to find its team first. Now the teams are formed again, without that work.
    on_it = {key: scope for key, scope in formed.known.scopes.items() if newly_left_out.intersection(scope.own)}
    names = dict(formed.known.names)
    for team in formed.teams:
        keys = {upload.key for upload in team.uploads}
        if keys & newly_left_out:
            for key in keys - newly_left_out - known.names.keys():
                del names[key]
    known = known.model_copy(update={"scopes": known.scopes | on_it, "names": names})
    return _Forming(credits, roster, due, rulings, known).formed()


def _left_out(rulings: Sequence[Ruling], scopes: dict[str, Scope]) -> set[str]:
    return {key for ruling in rulings if ruling.ignore and ruling.key in scopes for key in scopes[ruling.key].own}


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
        self.credits, self.roster, self.due, self.rulings, self.known = credits, roster, due, rulings, known
        self.scopes = {ruling.key: known.scopes[ruling.key] for ruling in rulings if ruling.key in known.scopes}
        self.left_out = _left_out(rulings, known.scopes)
        self.counting = [upload for upload in credits if upload.key not in self.left_out]
        self.teams = [Team("", group, group[-1]) for group in group_uploads(self.counting, credits)]
        self.personal: dict[str, Personal] = defaultdict(Personal)
        self.teams_of: dict[str, list[Team]] = defaultdict(list)

    def formed(self) -> Formed:
        name_teams(self.teams, self.credits, self.known)
        directory = Directory(self.teams, self.credits, self.known)
        on_teams = [ruling for ruling in self.rulings if ruling.team]
        homes = hand_out(on_teams, self.teams, directory, self.scopes)
        self._hand_out_to_students()
        self._settle_teams()
        for team in self.teams:
            self._question_team(team, homes)
        for key, personal in list(self.personal.items()):
            self._question_student(key, personal)
        for ruling in (ruling for ruling in on_teams if not homes[ruling.key]):
            self._keep_for_its_students(ruling)
        flag_shared_students(self.teams)
        left_out = [upload for upload in self.credits if upload.key in self.left_out]
        return Formed(sorted(self.teams, key=lambda team: team.id), dict(self.personal), left_out, self._now_known())

    def _hand_out_to_students(self) -> None:
        for ruling in (ruling for ruling in self.rulings if ruling.student):
            student = self.roster.find(ruling.name) if self.roster else None
            if self.roster and student is None:
                ruling.reject(f"{ruling.name} is not on the roster. Give a student number or a username")
            self.personal[student.key if student else ruling.plain_name].rulings.append(ruling)

    def _settle_teams(self) -> None:
        prices = [ruling for ruling in self.rulings if ruling.is_a_price]
        extensions = {key: [each.due for each in own.rulings if each.due] for key, own in self.personal.items()}
        for team in self.teams:
            price_comments(team, prices)
            ignores = [ruling for ruling in team.rulings if ruling.ignore]
            team.rulings = [ruling for ruling in team.rulings if not ruling.ignore]
            team.doubt(doubts_among(team.rulings))
            settle(team, self.credits, self.roster, self.due, extensions, self.scopes)
            team.rulings += ignores
            for key in team.students:
                self.teams_of[key].append(team)

    def _scope_now(self, students: list[str], team: Team | None = None) -> Scope:
        theirs = [each for key in students for each in self.teams_of[key]]
        if team is None:
            return Scope(students=students, uploads=_keys(theirs), work=work_of_a_student(theirs))
        uploads = _keys([team, *theirs])
        return Scope(students=students, uploads=uploads, own=_keys([team]), team=team.id, work=team.counted.work)

    def _question_team(self, team: Team, homes: Homes) -> None:
        if not team.rulings and not team.doubts:
            return
        now, doubts = self._scope_now(team.students, team), []
        # One that is in doubt for another reason must still remember what it was made on.
        for ruling in (ruling for doubt in team.doubts for ruling in doubt.rulings):
            if homes.get(ruling.key) == [team] and not ruling.is_for_all:
                self._remember(ruling, now)
        for ruling in team.rulings:
            if ruling.ignore:
                doubts += self._question_ignore(ruling, team, now)
            elif not ruling.is_for_all and (ruling.key in self.scopes or homes[ruling.key] == [team]):
                doubts += out_of_date(ruling, self._remember(ruling, now), now)
        team.doubt(doubts)
        team.rulings = [ruling for ruling in team.rulings if not ruling.ignore and self._covers(ruling, team)]
        asked_about = {id(doubt.rulings[0]) for doubt in doubts}
        team.doubt([doubt for doubt in misdirected(team, self.roster) if id(doubt.rulings[0]) not in asked_about])

    def _remember(self, ruling: Ruling, now: Scope) -> Scope:
        if ruling.key not in self.scopes or ruling.kept == now.fingerprint:
            self.scopes[ruling.key] = scope_of(ruling, now, self.known)
        return self.scopes[ruling.key]

    def _covers(self, ruling: Ruling, team: Team) -> bool:
        """Most rulings for all are about nobody's work. One that vouches for work covers only what was there."""
        if not ruling.is_for_all or ruling.action not in ("confirm", "checked"):
            return True
        if ruling.key not in self.scopes:
            shown = [upload.key for upload in self.counting if upload.key in self.known.shown]
            self.scopes[ruling.key] = Scope(uploads=shown or _keys(self.teams))
        return all(upload.key in self.scopes[ruling.key].uploads for upload in team.uploads)

    def _question_ignore(self, ruling: Ruling, team: Team, now: Scope) -> list[Doubt]:
        """It means its own uploads for ever. A zip that the TA adds is meant to count, so it raises no doubt."""
        then = self.scopes.get(ruling.key)
        if then is None:
            own = self._meant_by(ruling, team)
            then = scope_of(ruling, now, self.known).model_copy(update={"own": own})
        elif ruling.kept == now.fingerprint:
            then = then.model_copy(update={"uploads": now.uploads})
        self.scopes[ruling.key] = then
        if all(upload.key in then.uploads or upload.attempt is None for upload in team.uploads):
            return []
        return out_of_date(ruling, then, now)

    def _meant_by(self, ruling: Ruling, team: Team) -> list[str]:
        """What the last page showed under that name, even if another upload has since taken its place."""
        known, keys = self.known, _keys([team])
        of_that_name = [key for key in sorted(known.shown) if known.names.get(key) == ruling.plain_name]
        works = [known.uploads[key].work for key in of_that_name]
        if of_that_name and ruling.work in (None, *works):
            return of_that_name
        if ruling.work and ruling.work not in [upload.work for upload in team.uploads]:
            return []
        shown = [key for key in keys if key in known.shown]
        was_other_work = ruling.plain_name in known.work_of and not ruling.work
        return shown or ([] if was_other_work else keys)

    def _question_student(self, key: str, personal: Personal) -> None:
        now, doubts = self._scope_now([key]), doubts_among(personal.rulings)
        made_on = {ruling.key: self._remember(ruling, now) for ruling in personal.rulings}
        for ruling in without(doubts, personal.rulings):
            doubts += out_of_date(ruling, made_on[ruling.key], now)
        personal.rulings, personal.doubts = without(doubts, personal.rulings), that_hold_the_mark(doubts)
        # An extension decides which upload counts, and so the partner's mark too.
        for team in self.teams_of[key]:
            team.doubts += [doubt for doubt in doubts if any(ruling.due for ruling in doubt.rulings)]

    def _keep_for_its_students(self, ruling: Ruling) -> None:
        """Its work is gone or left out. Most such rulings wait for new work, but these two cannot."""
        for key in self.scopes[ruling.key].students if ruling.key in self.scopes else ():
            if self.roster and not self.roster.find(key):
                continue
            if ruling.hold:
                self.personal[key].rulings.append(ruling)
            elif ruling.sets_the_whole_mark:
                why = f"The work that this is for is gone or left out: {ruling}. Give it to each 'student' instead."
                self.personal[key].doubts.append(Doubt(why, (ruling,)))

    def _now_known(self) -> Known:
        seen = {}
        for upload, credit in self.credits.items():
            seen[upload.key] = Seen(origin=upload.origin, work=upload.work, students=credit.students)
        names = dict(self.known.names)
        work_of = {}
        if self.roster:
            for student in self.roster.students:
                work_of[student.key] = work_of[student.username] = work_of_a_student(self.teams_of[student.key])
        else:
            for key, teams in self.teams_of.items():
                work_of[key] = work_of_a_student(teams)
        for team in self.teams:
            work_of |= dict.fromkeys(team.names, team.counted.work)
            for upload in team.uploads:
                names.setdefault(upload.key, team.id)
        return Known(
            uploads=seen | self.known.uploads, shown=set(seen), names=names, work_of=work_of, scopes=self.scopes
        )


def _keys(teams: list[Team]) -> list[str]:
    return list(dict.fromkeys(upload.key for team in teams for upload in team.uploads))
