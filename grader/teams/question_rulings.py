"""Puts in doubt the rulings that may be out of date.

A ruling is made on the work and the people that the TA could see at the time. That is its *scope*, which is recorded
when the ruling is first met. If the TA forgives a case and the team then uploads again, the scope differs from what
the team has, and the TA is asked whether the ruling still holds. Writing `kept` in the ruling says that it does.
"""

from dataclasses import dataclass

from grader.intake.roster import Roster
from grader.intake.upload import Upload
from grader.rulings.doubts import Doubt, doubts_among, out_of_date, rulings_in_force, that_hold_the_mark
from grader.rulings.known import Known, Scope
from grader.rulings.ruling import Ruling
from grader.rulings.scope import scope_of
from grader.teams.hand_out import Homes, misdirected
from grader.teams.team import Personal, Team, upload_keys, work_of_a_student

_VOUCH_FOR_THE_WORK = ("confirm", "checked")


@dataclass
class Questioner:
    """Compares each ruling's scope with the teams as they stand."""

    uploads: list[Upload]
    """All that are not left out."""
    teams: list[Team]
    teams_of: dict[str, list[Team]]
    """By the student's key. It is a defaultdict, since a student may have no team."""
    homes: Homes
    known: Known
    scopes: dict[str, Scope]
    """By the ruling's key. New and renewed scopes are written into it."""

    def question_team(self, team: Team, roster: Roster | None) -> None:
        """Leaves in `team.rulings` only those that apply."""
        if not team.rulings and not team.doubts:
            return
        now = self._scope_of_team(team)
        self._remember_those_in_doubt(team, now)
        doubts = []
        for ruling in team.rulings:
            doubts += self._question_ruling(ruling, team, now)
        team.doubt(doubts)
        team.rulings = [ruling for ruling in team.rulings if self._applies(ruling, team)]
        # Some rulings stay in force while they are in doubt. The TA is asked about each only once.
        asked_about = {id(doubt.rulings[0]) for doubt in doubts}
        team.doubt([doubt for doubt in misdirected(team, roster) if id(doubt.rulings[0]) not in asked_about])

    def question_student(self, key: str, personal: Personal) -> None:
        """Leaves in `personal.rulings` only those that apply."""
        teams = self.teams_of[key]
        now = Scope(students=[key], uploads=upload_keys(teams), work=work_of_a_student(teams))
        doubts = doubts_among(personal.rulings)
        for ruling in personal.rulings:
            self._remember(ruling, now)
        for ruling in rulings_in_force(doubts, personal.rulings):
            doubts += out_of_date(ruling, self.scopes[ruling.key], now)
        personal.rulings = rulings_in_force(doubts, personal.rulings)
        personal.doubts = that_hold_the_mark(doubts)
        # An extension decides which upload counts, and so the partner's mark too.
        for team in teams:
            for doubt in doubts:
                if any(ruling.due for ruling in doubt.rulings):
                    team.doubts.append(doubt)

    def _scope_of_team(self, team: Team) -> Scope:
        teams_of_its_members = [team]
        for key in team.students:
            teams_of_its_members += self.teams_of[key]
        return Scope(
            students=team.students,
            uploads=upload_keys(teams_of_its_members),
            own=upload_keys([team]),
            team=team.id,
            work=team.counted.work,
        )

    def _remember(self, ruling: Ruling, now: Scope) -> None:
        """Records the scope of a ruling that is new, or that the TA has kept for things as they stand."""
        if ruling.key not in self.scopes or ruling.kept == now.fingerprint:
            self.scopes[ruling.key] = scope_of(ruling, now, self.known)

    def _remember_those_in_doubt(self, team: Team, now: Scope) -> None:
        """A ruling that is in doubt for another reason must still remember what it was made on."""
        for doubt in team.doubts:
            for ruling in doubt.rulings:
                if self.homes.get(ruling.key) == [team] and not ruling.is_for_all:
                    self._remember(ruling, now)

    def _question_ruling(self, ruling: Ruling, team: Team, now: Scope) -> list[Doubt]:
        if ruling.ignore:
            return self._question_ignore(ruling, team, now)
        if ruling.is_for_all:
            return []
        if ruling.key not in self.scopes and self.homes[ruling.key] != [team]:
            return []  # its name fits several teams, so what it was made on is not known
        self._remember(ruling, now)
        return out_of_date(ruling, self.scopes[ruling.key], now)

    def _applies(self, ruling: Ruling, team: Team) -> bool:
        if ruling.ignore:
            return False  # all that it does is to leave uploads out of the teams
        if ruling.is_for_all and ruling.action in _VOUCH_FOR_THE_WORK:
            return self._vouches_for(ruling, team)
        return True

    def _vouches_for(self, ruling: Ruling, team: Team) -> bool:
        """A `confirm` or `checked` for the whole class covers only the uploads that were there when it was made."""
        if ruling.key not in self.scopes:
            shown = [upload.key for upload in self.uploads if upload.key in self.known.shown]
            self.scopes[ruling.key] = Scope(uploads=shown or upload_keys(self.teams))
        covered = self.scopes[ruling.key].uploads
        return all(upload.key in covered for upload in team.uploads)

    def _question_ignore(self, ruling: Ruling, team: Team, now: Scope) -> list[Doubt]:
        """An `ignore` always means the uploads that it first meant. It is in doubt if its students upload again."""
        then = self.scopes.get(ruling.key)
        if then is None:
            meant = self._uploads_meant_by(ruling, team)
            then = scope_of(ruling, now, self.known).model_copy(update={"own": meant})
        elif ruling.kept == now.fingerprint:
            then = then.model_copy(update={"uploads": now.uploads})
        self.scopes[ruling.key] = then
        for upload in team.uploads:
            # A loose zip that the TA adds is meant to count, so it raises no doubt.
            if upload.attempt and upload.key not in then.uploads:
                return out_of_date(ruling, then, now)
        return []

    def _uploads_meant_by(self, ignore: Ruling, team: Team) -> list[str]:
        """The keys of the uploads that a new `ignore` leaves out. The TA meant what the last class page showed."""
        under_that_name = self._shown_under_the_name_in(ignore)
        if under_that_name:
            return under_that_name  # even if another upload has since taken their place
        team_works = [upload.work for upload in team.uploads]
        if ignore.work and ignore.work not in team_works:
            return []
        keys = upload_keys([team])
        shown = [key for key in keys if key in self.known.shown]
        if shown:
            return shown
        if ignore.plain_name in self.known.work_of and not ignore.work:
            return []  # the page had other work for that name, and the TA has not seen this
        return keys

    def _shown_under_the_name_in(self, ruling: Ruling) -> list[str]:
        """The uploads of the team that had this name on the last page. Empty if the ruling's `work` is not theirs."""
        keys = [key for key in sorted(self.known.shown) if self.known.names.get(key) == ruling.plain_name]
        works = [self.known.uploads[key].work for key in keys]
        if ruling.work is None or ruling.work in works:
            return keys
        return []
