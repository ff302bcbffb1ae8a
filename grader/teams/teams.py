"""Names each team, and settles which upload counts and who gets its mark."""

import math
import re
import sys
from collections import Counter
from dataclasses import dataclass, field
from datetime import datetime, timedelta

from grader.intake.archive import ARCHIVE
from grader.intake.readme import declared_help, rightly_named
from grader.intake.roster import Roster
from grader.intake.upload import Upload
from grader.message import say
from grader.model.adjustments import Adjustment, Adjustments
from grader.model.assignment import ASSIGNMENT
from grader.model.record import Flag
from grader.teams.attempts import fullest, group_uploads, handed_in, is_fragment, surest
from grader.teams.credit import Credit, credit
from grader.text import counted, fold
from grader.words.wording import open_flag, worded


@dataclass
class Team:
    id: str
    uploads: list[Upload]
    """Oldest first."""
    counted: Upload
    students: list[str] = field(default_factory=list)
    flags: list[Flag] = field(default_factory=list)
    adjustments: list[Adjustment] = field(default_factory=list)
    doubtful: bool = False
    mentioned: set[str] = field(default_factory=set)
    days_late: int = 0
    too_late: Upload | None = None
    """A newer upload that missed the deadline. It is graded too, for the TA to see."""
    fuller: Upload | None = None
    """An earlier upload with far more code than the one that counts."""

    @property
    def names(self) -> set[str]:
        """What the TA may call it."""
        return {self.id, *(name for upload in self.uploads for name in _names(upload))}

    def flag(self, kind: str, text: str) -> None:
        self.flags.append(Flag(kind=kind, text=text))


def form_teams(
    uploads: list[Upload], roster: Roster | None, due: datetime | None, adjustments: Adjustments
) -> list[Team]:
    credits = {upload: credit(upload, roster) for upload in uploads}
    teams = [Team("", group, group[-1]) for group in group_uploads(uploads, credits)]
    _name(teams)
    owners: dict[str, list[Team]] = {}
    for team in teams:
        for name in team.names | {student for upload in team.uploads for student in credits[upload].students}:
            owners.setdefault(name, []).append(team)
    owners |= {team.id: [team] for team in teams}
    for entry in adjustments.entries:
        for student in entry.students or []:
            owners.setdefault(student, owners.get(entry.team, []))
    for entry in adjustments.entries:
        found = owners.get(entry.team.lstrip("#"), [])
        if len(found) != 1:
            cause = f"could be {' or '.join(t.id for t in found)}" if found else "has no work in this batch"
            # A number that is nearly the same is somebody else's.
            known = () if found or entry.team.lstrip("#").isdecimal() else owners
            adjustments.reject(entry, "team", f"the team '{entry.team}' {cause}", known)
        found[0].adjustments.append(entry)
    teams = [team for team in teams if not any(entry.ignore for entry in team.adjustments)]
    for team in teams:
        _pick(team, due, adjustments)
        _assign(team, credits, roster, adjustments)
        team.mentioned = {key for upload in team.uploads for key in credits[upload].mentioned}
        _remark(team)
    _flag_shared_students(teams)
    return sorted(teams, key=lambda team: team.id)


def _names(upload: Upload) -> list[str]:
    """Best first. The last is different for every upload."""
    stems = (ARCHIVE.sub("", name) for name in reversed(upload.names))
    given = list(filter(rightly_named, stems)) if upload.attempt else []
    return [*map(_as_file_name, (*given, upload.name)), upload.source]


def _as_file_name(name: str) -> str:
    encoding = sys.getfilesystemencoding()
    return re.sub(r"[^\w.+()-]+", "_", name.encode(encoding, "replace").decode(encoding)).strip("_.")[:100] or "team"


def _name(teams: list[Team]) -> None:
    """Ids are file names too, so they differ by more than case."""
    wanted = Counter(fold(_names(fullest(team.uploads))[0]) for team in teams)
    taken: Counter[str] = Counter()
    for team in teams:
        names = _names(fullest(team.uploads))
        team.id = base = names[0] if wanted[fold(names[0])] == 1 else names[-2]
        while taken[fold(team.id)]:
            taken[fold(base)] += 1
            team.id = f"{base}~{taken[fold(base)]}"
        taken[fold(team.id)] += 1


def _pick(team: Team, due: datetime | None, adjustments: Adjustments) -> None:
    due = next((entry.due for entry in reversed(team.adjustments) if entry.due), due)
    on_time = [upload for upload in team.uploads if due is None or handed_in(upload) <= due]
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
                adjustments.reject(entry, "attempt", f"{team.id} has no such upload", folders)
            team.counted = folders[entry.attempt]
    newest = team.uploads[-1]
    if due and handed_in(team.counted) > due:
        team.days_late = math.ceil((handed_in(team.counted) - due) / timedelta(days=1))
        late = say("late", when=f"{handed_in(team.counted):%Y-%m-%d %H:%M}", due=f"{due:%Y-%m-%d %H:%M}")
        team.flags.append(open_flag("late", late))
    elif due and handed_in(newest) > due:
        team.too_late = newest
    if others := [u.attempt.folder for u in team.uploads if u.attempt and u is not team.counted]:
        team.flag("attempts", f"{counted(len(others), 'other upload')} did not count: {'; '.join(others)}.")
    unreadable = any(upload.attempt and not upload.attempt.when for upload in team.uploads)
    never_dated = due and any(upload.attempt is None for upload in team.uploads)
    if unreadable or never_dated:
        team.flag("undated", "The time of an upload could not be read. It was taken to be on time, and the oldest.")


def _assign(team: Team, credits: dict[Upload, Credit], roster: Roster | None, adjustments: Adjustments) -> None:
    ruling = next((entry for entry in reversed(team.adjustments) if entry.students is not None), None)
    if ruling is None:
        found = surest([credits[upload] for upload in (team.counted, *reversed(team.uploads))])
        team.students, team.doubtful = found.students, found.doubtful
        team.flags += found.flags
        rivalled = any(credits[upload].by_a_member for upload in team.uploads)
        if team.counted.attempt and rivalled and not credits[team.counted].by_a_member and not team.doubtful:
            team.doubtful = True
            team.flag("disagreement", f"The upload that counts is by {team.counted.attempt.name}, who is not a member.")
        return
    for key in ruling.students or []:
        student = roster.find(key) if roster else None
        if roster and not student:
            adjustments.reject(ruling, "students", f"{key} is not on the roster")
        team.students.append(student.key if student else key.lstrip("#"))
    team.students = list(dict.fromkeys(team.students))


def _remark(team: Team) -> None:
    submission = team.counted.submission
    if submission is None:
        return
    if not any(map(rightly_named, submission.names if submission.zipped_as is None else submission.zipped_as)):
        team.flag("name", f"The top folder is not named {ASSIGNMENT.prefix}_<number>_<number>.")
    if submission.rivals:
        team.flag("copies", " ".join(map(worded, submission.rivals[:6])))
    ruled = any(entry.deduct_percent is not None or entry.deduct_marks is not None for entry in team.adjustments)
    if not ruled and (sentences := declared_help(submission.readme or "")):
        team.flag("help", f"The README may declare help: {' '.join(sentences)[:400]}")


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
