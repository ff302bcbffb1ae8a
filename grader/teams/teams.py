"""Names each team, and settles which upload counts and who gets its mark."""

from collections import Counter
from collections.abc import Sequence
from datetime import datetime

from grader.intake.lms import brightspace
from grader.intake.readme import rightly_named
from grader.intake.roster import Roster
from grader.intake.upload import Upload
from grader.message import Message, say
from grader.model.adjustments import EVERYONE, Ruling
from grader.model.assignment import ASSIGNMENT
from grader.teams.attempts import days_late, fullest, group_uploads, is_fragment, surest
from grader.teams.credit import Credit
from grader.teams.doubtful_rulings import Doubt, MadeOn, doubts_among, outdated
from grader.teams.ruled_teams import hand_out, misdirected, price_comments
from grader.teams.team import Team, names_of
from grader.text import counted, fold
from grader.words.wording import open_flag, worded


def form_teams(
    credits: dict[Upload, Credit],
    roster: Roster | None = None,
    due: datetime | None = None,
    rulings: Sequence[Ruling] = (),
    made_on: MadeOn = lambda ruling, work_now: work_now,
) -> list[Team]:
    """`credits` has every upload, and says whose it seems to be."""
    teams = [Team("", group, group[-1]) for group in group_uploads(list(credits), credits)]
    _name(teams)
    hand_out([ruling for ruling in rulings if ruling.team], teams, credits)
    for team in teams:
        price_comments(team, [ruling for ruling in rulings if ruling.is_a_price])
        team.doubt(doubts_among(team.adjustments))
    teams = [team for team in teams if not any(entry.ignore for entry in team.adjustments)]
    for team in teams:
        _pick(team, due)
        _assign(team, credits, roster)
        team.doubt(misdirected(team, roster))
        team.doubt(outdated(team.adjustments, team.counted.work, made_on))
        team.mentioned = {key for upload in team.uploads for key in credits[upload].mentioned}
        _remark(team)
    _flag_shared_students(teams)
    return sorted(teams, key=lambda team: team.id)


def _name(teams: list[Team]) -> None:
    """Ids are file names too, so they differ by more than case."""
    wanted = Counter(fold(names_of(fullest(team.uploads))[0]) for team in teams)
    taken: Counter[str] = Counter()
    for team in teams:
        names = names_of(fullest(team.uploads))
        team.id = base = names[0] if wanted[fold(names[0])] == 1 else names[-2]
        while taken[fold(team.id)]:
            taken[fold(base)] += 1
            team.id = f"{base}~{taken[fold(base)]}"
        taken[fold(team.id)] += 1


def _pick(team: Team, due: datetime | None) -> None:
    extensions = sorted((entry for entry in team.adjustments if entry.due), key=lambda entry: entry.name == EVERYONE)
    due = extensions[0].due if extensions else due
    extended = any(entry.name != EVERYONE for entry in extensions)
    on_time = [upload for upload in team.uploads if not days_late(upload, due, extended)]
    eligible = on_time or team.uploads
    # A README or a PDF sent afterwards adds to the work, and does not replace it.
    with_code = [upload for upload in eligible if not upload.problem or upload.problem.kind != "no-source"]
    team.counted = (with_code or eligible)[-1]
    fuller = max(reversed(eligible), key=lambda upload: upload.size)
    if is_fragment(team.counted, fuller.size) and not any(entry.attempt for entry in team.adjustments):
        team.fuller = fuller
    for entry in team.adjustments:
        if entry.attempt:
            folders = {upload.attempt.folder: upload for upload in team.uploads if upload.attempt}
            if entry.attempt not in folders:
                entry.reject(f"{team.id} has no such upload", entry.attempt, folders)
            team.counted = folders[entry.attempt]
    team.days_late = days_late(team.counted, due, extended)
    if team.days_late:
        team.flags.append(open_flag("late", _lateness(team.counted, due)))
    elif days_late(team.uploads[-1], due, extended):
        team.too_late = team.uploads[-1]
    if others := [u.attempt.folder for u in team.uploads if u.attempt and u is not team.counted]:
        team.flag("attempts", f"{counted(len(others), 'other upload')} did not count: {'; '.join(others)}.")
    settled = extended or any(entry.attempt for entry in team.adjustments)
    unordered = others and any(u.attempt and not (u.attempt.when or u.attempt.serial) for u in team.uploads)
    if (unordered or any(_lacks_a_time(upload, due) for upload in team.uploads)) and not settled:
        team.flag("undated", "The time of an upload could not be read. It was taken to be on time, and the oldest.")


def _lateness(upload: Upload, due: datetime | None) -> Message:
    attempt = upload.attempt
    assert attempt
    if due and attempt.when and not attempt.has_own_deadline:
        return say("late", when=f"{attempt.when:%Y-%m-%d %H:%M}", due=f"{due:%Y-%m-%d %H:%M}")
    return say("marked-late", system=attempt.lms)


def _lacks_a_time(upload: Upload, due: datetime | None) -> bool:
    """Brightspace's times also say which attempt is the newest, so they matter even with no deadline."""
    attempt = upload.attempt
    if attempt and (attempt.when or attempt.days_late is not None):
        return False
    return due is not None or (attempt is not None and attempt.lms == brightspace.NAME)


def _assign(team: Team, credits: dict[Upload, Credit], roster: Roster | None) -> None:
    ruling = next((entry for entry in reversed(team.adjustments) if entry.students is not None), None)
    found = surest([credits[upload] for upload in (team.counted, *reversed(team.uploads))])
    if ruling is None:
        team.students, team.doubtful = list(found.students), found.doubtful
        team.flags += found.flags
        rivalled = any(credits[upload].by_a_member for upload in team.uploads)
        if team.counted.attempt and rivalled and not credits[team.counted].by_a_member and not team.doubtful:
            team.doubtful = True
            team.flag("disagreement", f"The upload that counts is by {team.counted.attempt.name}, who is not a member.")
        return
    for key in ruling.students or []:
        student = roster.find(key) if roster else None
        if roster and not student:
            ruling.reject(f"{key} is not on the roster")
        team.students.append(student.key if student else key.lstrip("#"))
    team.students = list(dict.fromkeys(team.students))
    plainly_theirs = found.students and team.counted.attempt and found.by_a_member and not found.by_name
    confirmed = any(entry.confirm for entry in team.adjustments)
    if plainly_theirs and team.students and set(team.students).isdisjoint(found.students) and not confirmed:
        why = f"This takes the work from {' and '.join(found.students)}, who handed it in. "
        team.doubts.append(Doubt(why + "List every member, or add a ruling with 'confirm: true'.", (ruling,)))


def _remark(team: Team) -> None:
    submission = team.counted.submission
    if submission is None:
        return
    if not any(map(rightly_named, submission.names if submission.zipped_as is None else submission.zipped_as)):
        team.flag("name", f"The top folder is not named {ASSIGNMENT.prefix}_<number>_<number>.")
    if submission.rivals:
        team.flag("copies", " ".join(map(worded, submission.rivals[:6])))
    ruled = any(entry.action.startswith("deduct") and entry.name != EVERYONE for entry in team.adjustments)
    if not ruled and (sentences := team.counted.help_declared):
        team.flag("help", f"The README may declare help: {' '.join(sentences)[:400]}")
    elif not ruled and any(repair.id == "readme-cut" for repair in submission.repairs):
        team.flag("help", "The README is too long to be read whole, and the rest may declare help.")


def _flag_shared_students(teams: list[Team]) -> None:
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
