"""Chooses which of a team's uploads counts, and flags what the TA should know about its time and the other uploads."""

from collections.abc import Collection

from grader.intake.lms import brightspace
from grader.intake.upload import Upload
from grader.message import Message, say
from grader.rulings.doubts import Doubt
from grader.teams.attempts import DueDate, days_late, deadline_of, is_fragment
from grader.teams.team import Team
from grader.text import counted, squeeze
from grader.words.wording import open_flag


def choose_upload(team: Team, due: DueDate, old_rulings: Collection[str]) -> None:
    """The newest upload that is on time and has code counts, unless an `attempt` ruling chooses another.

    `old_rulings` has the keys of the rulings that earlier runs met.
    """
    on_time = [upload for upload in team.uploads if not days_late(upload, due)]
    eligible = on_time or team.uploads
    team.counted = _newest_with_code(eligible)
    if _has_an_attempt_ruling(team):
        _follow_attempt_rulings(team, old_rulings)
    else:
        largest = max(reversed(eligible), key=lambda upload: upload.size)
        if is_fragment(team.counted, largest.size):
            team.fuller = largest

    team.days_late = days_late(team.counted, due)
    newest = team.uploads[-1]
    if team.days_late:
        team.flags.append(open_flag("late", _lateness(team.counted, due)))
    elif days_late(newest, due):
        team.too_late = newest

    _flag_other_attempts(team)
    if not due.is_extended:
        _flag_one_members_extension(team)
        _flag_missing_times(team, due)


def _newest_with_code(uploads: list[Upload]) -> Upload:
    """A README or a PDF sent afterwards adds to the work, and does not replace it."""
    for upload in reversed(uploads):
        if upload.problem is None or upload.problem.kind != "no-source":
            return upload
    return uploads[-1]


def _has_an_attempt_ruling(team: Team) -> bool:
    return any(ruling.attempt for ruling in team.rulings)


def _follow_attempt_rulings(team: Team, old_rulings: Collection[str]) -> None:
    folders = {upload: upload.attempt.folder for upload in team.uploads if upload.attempt}
    # A folder's name may have double or no-break spaces, which are lost when it is typed or pasted.
    by_folder = {squeeze(folder): upload for upload, folder in folders.items()}
    for ruling in team.rulings:
        if not ruling.attempt:
            continue
        if chosen := by_folder.get(squeeze(ruling.attempt)):
            team.counted = chosen
        elif ruling.key in old_rulings:
            team.doubt([Doubt(f"The upload that this chose is no longer there: {ruling}.", (ruling,))])
        else:
            ruling.reject(f"{team.id} has no such upload", ruling.attempt, folders.values())


def _lateness(upload: Upload, due: DueDate) -> Message:
    attempt = upload.attempt
    assert attempt
    deadline = deadline_of(upload, due)
    if deadline and attempt.when:
        return say("late", when=f"{attempt.when:%Y-%m-%d %H:%M}", due=f"{deadline:%Y-%m-%d %H:%M}")
    return say("marked-late", system=attempt.lms)


def _other_attempts(team: Team) -> list[str]:
    """The folders of the attempts that do not count."""
    others = [upload for upload in team.uploads if upload is not team.counted]
    return [upload.attempt.folder for upload in others if upload.attempt]


def _flag_other_attempts(team: Team) -> None:
    others = _other_attempts(team)
    if others:
        team.flag("attempts", f"{counted(len(others), 'other upload')} did not count: {'; '.join(others)}.")


def _flag_one_members_extension(team: Team) -> None:
    attempt = team.counted.attempt
    if attempt and attempt.extended_for:
        who = " and ".join(attempt.extended_for)
        team.flag("extension", f"Only {who} has an extension in {attempt.lms}. It covers the team's work.")


def _flag_missing_times(team: Team, due: DueDate) -> None:
    if _has_an_attempt_ruling(team):
        return
    lacks_a_time = any(_lacks_a_needed_time(upload, due) for upload in team.uploads)
    if lacks_a_time or _order_is_unknown(team):
        team.flag("undated", "The time of an upload could not be read. It was taken to be on time, and the oldest.")


def _lacks_a_needed_time(upload: Upload, due: DueDate) -> bool:
    attempt = upload.attempt
    if attempt:
        if attempt.when or attempt.days_late is not None:
            return False
        # Brightspace's times also say which attempt is the newest, so they matter even with no deadline.
        if attempt.lms == brightspace.NAME:
            return True
    return due.when is not None


def _order_is_unknown(team: Team) -> bool:
    """Are there several attempts, one of which has neither a time nor a serial number?"""
    if not _other_attempts(team):
        return False
    for upload in team.uploads:
        attempt = upload.attempt
        if attempt and not attempt.when and not attempt.serial:
            return True
    return False
