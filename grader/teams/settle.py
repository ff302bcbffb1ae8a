"""Settles, for one team, when its work was due, which upload counts, and who gets its mark."""

from collections.abc import Collection
from datetime import datetime

from grader.intake.layout import Submission
from grader.intake.readme import rightly_named
from grader.intake.roster import Roster
from grader.intake.upload import Upload
from grader.rulings.doubts import Doubt
from grader.rulings.ruling import Ruling
from grader.teams.attempts import DueDate, surest
from grader.teams.choose_upload import choose_upload
from grader.teams.credit import Credit
from grader.teams.team import Team
from grader.words.wording import worded


def settle(
    team: Team,
    credits: dict[Upload, Credit],
    roster: Roster | None,
    due: datetime | None,
    extensions: dict[str, list[datetime]],
    old_rulings: Collection[str],
) -> None:
    """`extensions` are those of single students. `old_rulings` has the keys of the rulings that earlier runs met."""
    # The members depend on which upload counts, and that depends on the members' extensions.
    # So the due date goes by who the members seem to be from all the uploads.
    newest_first = [credits[upload] for upload in reversed(team.uploads)]
    ruling = _students_ruling(team)
    if ruling:
        members = _members_in(ruling, roster)
    else:
        members = surest(newest_first).students
    choose_upload(team, _due_date(team, members, due, extensions), old_rulings)

    credit = surest([credits[team.counted], *newest_first])
    if ruling:
        team.students = members
        _doubt_a_takeover(team, ruling, credit)
    else:
        team.students = list(credit.students)
        team.doubtful = credit.doubtful
        team.flags += credit.flags
        _doubt_an_outsiders_upload(team, credits)
    for upload in team.uploads:
        team.mentioned |= credits[upload].mentioned

    if team.counted.submission:
        _flag_packaging(team, team.counted.submission)
        _flag_declared_help(team, team.counted.submission)


def _students_ruling(team: Team) -> Ruling | None:
    """The last ruling that says who is in the team."""
    for ruling in reversed(team.rulings):
        if ruling.students is not None:
            return ruling
    return None


def _members_in(ruling: Ruling, roster: Roster | None) -> list[str]:
    """The keys of the students that a `students` ruling lists."""
    assert ruling.students is not None
    members = []
    for written in ruling.students:
        if roster is None:
            members.append(written.lstrip("#"))
            continue
        student = roster.find(written)
        if student is None:
            ruling.reject(f"{written} is not on the roster")
        members.append(student.key)
    return list(dict.fromkeys(members))


def _due_date(team: Team, members: list[str], due: datetime | None, extensions: dict[str, list[datetime]]) -> DueDate:
    """An extension for the team or a member overrides one for the whole class. Among several, the latest holds."""
    for_the_team = []
    for_all = []
    for ruling in team.rulings:
        if not ruling.due:
            continue
        if ruling.is_for_all:
            for_all.append(ruling.due)
        else:
            for_the_team.append(ruling.due)
    for key in members:
        for_the_team += extensions.get(key, [])
    if for_the_team:
        return DueDate(max(for_the_team), is_extended=True)
    return DueDate(max(for_all, default=due), is_extended=False)


def _doubt_an_outsiders_upload(team: Team, credits: dict[Upload, Credit]) -> None:
    """Holds the mark if the upload that counts is by someone outside the team, and a member uploaded too."""
    attempt = team.counted.attempt
    if team.doubtful or attempt is None or credits[team.counted].by_a_member:
        return
    if any(credits[upload].by_a_member for upload in team.uploads):
        team.doubtful = True
        team.flag("disagreement", f"The upload that counts is by {attempt.name}, who is not a member.")


def _doubt_a_takeover(team: Team, ruling: Ruling, credit: Credit) -> None:
    """Holds the mark if a `students` ruling leaves out all the students who plainly handed the work in."""
    if any(other.confirm for other in team.rulings):
        return
    plainly_theirs = credit.students and team.counted.attempt and credit.by_a_member and not credit.by_name
    goes_to_others = team.students and set(team.students).isdisjoint(credit.students)
    if plainly_theirs and goes_to_others:
        why = f"This takes the work from {' and '.join(credit.students)}, who handed it in. "
        team.doubts.append(Doubt(why + "List every member, or add a ruling with 'confirm: true'.", (ruling,)))


def _flag_packaging(team: Team, submission: Submission) -> None:
    """Flags a wrongly named top folder, and rival copies of the work."""
    assignment = team.counted.assignment
    names = submission.names if submission.zipped_as is None else submission.zipped_as
    if assignment.prefix and not any(rightly_named(name, assignment) for name in names):
        team.flag("name", f"The top folder is not named {assignment.prefix}_<number>_<number>.")
    if submission.rivals:
        team.flag("copies", " ".join(map(worded, submission.rivals[:6])))


def _flag_declared_help(team: Team, submission: Submission) -> None:
    for ruling in team.rulings:
        if ruling.action.startswith("deduct") and not ruling.is_for_all:
            return  # the TA has dealt with it
    sentences = team.counted.help_declared
    if sentences:
        team.flag("help", f"The README may declare help: {' '.join(sentences)[:400]}")
    elif any(repair.id == "readme-cut" for repair in submission.repairs):
        team.flag("help", "The README is too long to be read whole, and the rest may declare help.")


def flag_shared_students(teams_of: dict[str, list[Team]]) -> None:
    """Flags each team that has a student who is in another team too. `teams_of` is by the student's key."""
    for student, their_teams in teams_of.items():
        if len(their_teams) < 2:
            continue
        for team in their_teams:
            others = [other.id for other in their_teams[:4] if other is not team]
            team.flag("two-teams", f"{student} is also in {', '.join(others)}, and is left blank.")
