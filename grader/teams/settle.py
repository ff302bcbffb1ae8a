"""Settles, for one team, which upload counts and who gets its mark."""

from collections.abc import Collection
from datetime import datetime

from grader.intake.lms import brightspace
from grader.intake.readme import rightly_named
from grader.intake.roster import Roster
from grader.intake.upload import Upload
from grader.message import Message, say
from grader.rulings.doubts import Doubt
from grader.teams.attempts import days_late, deadline_of, is_fragment, surest
from grader.teams.credit import Credit
from grader.teams.team import Team
from grader.text import counted
from grader.words.wording import open_flag, worded


def settle(
    team: Team,
    credits: dict[Upload, Credit],
    roster: Roster | None,
    due: datetime | None,
    extensions: dict[str, list[datetime]],
    old_rulings: Collection[str],
) -> None:
    """`extensions` are those of single students. `old_rulings` has the keys of the rulings that earlier runs met."""
    members = _ruled_members(team, roster)
    if members is None:
        members = surest([credits[upload] for upload in reversed(team.uploads)]).students
    own = [entry.due for entry in team.rulings if entry.due and not entry.is_for_all]
    own += [when for key in members for when in extensions.get(key, [])]
    for_all = [entry.due for entry in team.rulings if entry.due and entry.is_for_all]
    _pick(team, max(own or for_all, default=due), bool(own), old_rulings)
    _assign(team, credits, roster)
    team.mentioned = {key for upload in team.uploads for key in credits[upload].mentioned}
    _remark(team)


def _pick(team: Team, due: datetime | None, extended: bool, old_rulings: Collection[str]) -> None:
    on_time = [upload for upload in team.uploads if not days_late(upload, due, extended)]
    eligible = on_time or team.uploads
    # A README or a PDF sent afterwards adds to the work, and does not replace it.
    with_code = [upload for upload in eligible if not upload.problem or upload.problem.kind != "no-source"]
    team.counted = (with_code or eligible)[-1]
    fuller = max(reversed(eligible), key=lambda upload: upload.size)
    if is_fragment(team.counted, fuller.size) and not any(entry.attempt for entry in team.rulings):
        team.fuller = fuller
    for entry in team.rulings:
        if entry.attempt:
            folders = {upload.attempt.folder: upload for upload in team.uploads if upload.attempt}
            if entry.attempt in folders:
                team.counted = folders[entry.attempt]
            elif entry.key in old_rulings:
                team.doubt([Doubt(f"The upload that this chose is no longer there: {entry}.", (entry,))])
            else:
                entry.reject(f"{team.id} has no such upload", entry.attempt, folders)
    team.days_late = days_late(team.counted, due, extended)
    if team.days_late:
        team.flags.append(open_flag("late", _lateness(team.counted, deadline_of(team.counted, due, extended))))
    elif days_late(team.uploads[-1], due, extended):
        team.too_late = team.uploads[-1]
    if others := [u.attempt.folder for u in team.uploads if u.attempt and u is not team.counted]:
        team.flag("attempts", f"{counted(len(others), 'other upload')} did not count: {'; '.join(others)}.")
    if team.counted.attempt and (favoured := team.counted.attempt.extended_for) and not extended:
        text = (
            f"Only {' and '.join(favoured)} has an extension in {team.counted.attempt.lms}. It covers the team's work."
        )
        team.flag("extension", text)
    settled = extended or any(entry.attempt for entry in team.rulings)
    unordered = others and any(u.attempt and not (u.attempt.when or u.attempt.serial) for u in team.uploads)
    if (unordered or any(_lacks_a_time(upload, due) for upload in team.uploads)) and not settled:
        team.flag("undated", "The time of an upload could not be read. It was taken to be on time, and the oldest.")


def _lateness(upload: Upload, due: datetime | None) -> Message:
    attempt = upload.attempt
    assert attempt
    if due and attempt.when:
        return say("late", when=f"{attempt.when:%Y-%m-%d %H:%M}", due=f"{due:%Y-%m-%d %H:%M}")
    return say("marked-late", system=attempt.lms)


def _lacks_a_time(upload: Upload, due: datetime | None) -> bool:
    """Brightspace's times also say which attempt is the newest, so they matter even with no deadline."""
    attempt = upload.attempt
    if attempt and (attempt.when or attempt.days_late is not None):
        return False
    return due is not None or (attempt is not None and attempt.lms == brightspace.NAME)


def _ruled_members(team: Team, roster: Roster | None) -> list[str] | None:
    """None if no ruling says who they are."""
    ruling = next((entry for entry in reversed(team.rulings) if entry.students is not None), None)
    if ruling is None:
        return None
    members = []
    for key in ruling.students or []:
        student = roster.find(key) if roster else None
        if roster and not student:
            ruling.reject(f"{key} is not on the roster")
        members.append(student.key if student else key.lstrip("#"))
    return list(dict.fromkeys(members))


def _assign(team: Team, credits: dict[Upload, Credit], roster: Roster | None) -> None:
    ruling = next((entry for entry in reversed(team.rulings) if entry.students is not None), None)
    found = surest([credits[upload] for upload in (team.counted, *reversed(team.uploads))])
    if ruling is None:
        team.students, team.doubtful = list(found.students), found.doubtful
        team.flags += found.flags
        rivalled = any(credits[upload].by_a_member for upload in team.uploads)
        if team.counted.attempt and rivalled and not credits[team.counted].by_a_member and not team.doubtful:
            team.doubtful = True
            team.flag("disagreement", f"The upload that counts is by {team.counted.attempt.name}, who is not a member.")
        return
    team.students = _ruled_members(team, roster) or []
    plainly_theirs = found.students and team.counted.attempt and found.by_a_member and not found.by_name
    confirmed = any(entry.confirm for entry in team.rulings)
    if plainly_theirs and team.students and set(team.students).isdisjoint(found.students) and not confirmed:
        why = f"This takes the work from {' and '.join(found.students)}, who handed it in. "
        team.doubts.append(Doubt(why + "List every member, or add a ruling with 'confirm: true'.", (ruling,)))


def _remark(team: Team) -> None:
    submission = team.counted.submission
    if submission is None:
        return
    names = submission.names if submission.zipped_as is None else submission.zipped_as
    if not any(rightly_named(name, team.counted.assignment) for name in names):
        team.flag("name", f"The top folder is not named {team.counted.assignment.prefix}_<number>_<number>.")
    if submission.rivals:
        team.flag("copies", " ".join(map(worded, submission.rivals[:6])))
    ruled = any(entry.action.startswith("deduct") and not entry.is_for_all for entry in team.rulings)
    if not ruled and (sentences := team.counted.help_declared):
        team.flag("help", f"The README may declare help: {' '.join(sentences)[:400]}")
    elif not ruled and any(repair.id == "readme-cut" for repair in submission.repairs):
        team.flag("help", "The README is too long to be read whole, and the rest may declare help.")


def flag_shared_students(teams: list[Team]) -> None:
    claims: dict[str, list[Team]] = {}
    for team in teams:
        for student in team.students:
            claims.setdefault(student, []).append(team)
    for student, theirs in claims.items():
        if len(theirs) == 1:
            continue
        for team in theirs:
            others = [other.id for other in theirs[:4] if other is not team]
            team.flag("two-teams", f"{student} is also in {', '.join(others)}, and is left blank.")
