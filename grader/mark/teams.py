"""Gathers uploads into teams, and picks the one that counts for each."""

import math
import re
from collections import Counter
from dataclasses import dataclass, field
from datetime import datetime, timedelta

from grader.intake.archive import ARCHIVE
from grader.intake.readme import declared_help, rightly_named
from grader.intake.roster import Roster
from grader.intake.upload import Upload
from grader.mark.adjustments import Adjustment, Adjustments
from grader.mark.credit import Credit, credit
from grader.record import Flag
from grader.text import counted, fold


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
    days_late: int = 0
    too_late: Upload | None = None
    """A newer upload that missed the deadline. It is graded too, for the TA to see."""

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
    teams = [Team("", group, group[-1]) for group in _groups(uploads, credits)]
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
            cause = f"could be {' or '.join(t.id for t in found)}" if found else "is not in this batch"
            adjustments.reject(entry, "team", f"the team '{entry.team}' {cause}", () if found else owners)
        found[0].adjustments.append(entry)
    teams = [team for team in teams if not any(entry.ignore for entry in team.adjustments)]
    for team in teams:
        _pick(team, due, adjustments)
        _assign(team, credits, roster, adjustments)
        _remark(team)
    _flag_shared_students(teams)
    return sorted(teams, key=lambda team: team.id)


def _when(upload: Upload) -> datetime:
    return upload.attempt and upload.attempt.when or datetime.min


def _groups(uploads: list[Upload], credits: dict[Upload, Credit]) -> list[list[Upload]]:
    """Attempts belong together by Brightspace's id, and partners by their numbers. Undated folders never do."""
    by_uploader: dict[object, list[Upload]] = {}
    for upload in sorted(uploads, key=_when):
        by_uploader.setdefault(upload.attempt.ids if upload.attempt else upload, []).append(upload)
    groups: dict[object, list[Upload]] = {}
    for key, own in by_uploader.items():
        newest = next((credits[upload] for upload in reversed(own) if credits[upload].students), None)
        partners = frozenset(newest.students) if newest and own[0].attempt and not newest.doubtful else None
        groups.setdefault(partners or key, []).extend(own)
    return [sorted(group, key=_when) for group in groups.values()]


def _names(upload: Upload) -> list[str]:
    """Best first. The last is different for every upload."""
    stems = (ARCHIVE.sub("", name) for name in reversed(upload.names))
    given = list(filter(rightly_named, stems)) if upload.attempt else []
    return [re.sub(r"[^\w.+()-]+", "_", name).strip("_.")[:100] or "team" for name in (*given, upload.name)] + [
        upload.source
    ]


def _name(teams: list[Team]) -> None:
    """Ids are file names too, so they differ by more than case."""
    wanted = Counter(fold(_names(team.uploads[-1])[0]) for team in teams)
    taken: Counter[str] = Counter()
    for team in teams:
        names = _names(team.uploads[-1])
        team.id = base = names[0] if wanted[fold(names[0])] == 1 else names[-2]
        while taken[fold(team.id)]:
            taken[fold(base)] += 1
            team.id = f"{base}~{taken[fold(base)]}"
        taken[fold(team.id)] += 1


def _pick(team: Team, due: datetime | None, adjustments: Adjustments) -> None:
    due = next((entry.due for entry in reversed(team.adjustments) if entry.due), due)
    on_time = [upload for upload in team.uploads if due is None or _when(upload) <= due]
    team.counted = (on_time or team.uploads)[-1]
    for entry in team.adjustments:
        if entry.attempt:
            folders = {upload.attempt.folder: upload for upload in team.uploads if upload.attempt}
            if entry.attempt not in folders:
                adjustments.reject(entry, "attempt", f"{team.id} has no such upload", folders)
            team.counted = folders[entry.attempt]
    newest = team.uploads[-1]
    if due and _when(team.counted) > due:
        team.days_late = math.ceil((_when(team.counted) - due) / timedelta(days=1))
        team.flag(
            "late", f"Handed in {_when(team.counted):%Y-%m-%d %H:%M}, after the deadline of {due:%Y-%m-%d %H:%M}."
        )
    elif due and _when(newest) > due:
        team.too_late = newest
    if others := [u.attempt.folder for u in team.uploads if u.attempt and u is not team.counted]:
        team.flag("attempts", f"{counted(len(others), 'other upload')} did not count: {'; '.join(others)}.")
    if any(not upload.attempt.when if upload.attempt else due for upload in team.uploads):
        team.flag("undated", "The time of an upload could not be read. It was taken to be on time, and the oldest.")


def _assign(team: Team, credits: dict[Upload, Credit], roster: Roster | None, adjustments: Adjustments) -> None:
    ruling = next((entry for entry in reversed(team.adjustments) if entry.students is not None), None)
    if ruling is None:
        candidates = [credits[upload] for upload in (team.counted, *reversed(team.uploads))]
        found = next((each for each in candidates if each.students), candidates[0])
        team.students, team.doubtful = found.students, found.doubtful
        team.flags += found.flags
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
        team.flag("name", "The top folder is not named a2_<number>_<number>.")
    parts = [folder.part for folder in submission.folders if folder.part]
    if len(parts) > len(set(parts)):
        team.flag("copies", f"It holds more than one copy of a part. {'/'.join(submission.names)} was preferred.")
    ruled = any(entry.deduct_percent is not None or entry.deduct_marks is not None for entry in team.adjustments)
    if not ruled and (sentences := declared_help(submission.readme or "")):
        team.flag("help", f"The README may declare help: {' '.join(sentences)[:400]}")


def _flag_shared_students(teams: list[Team]) -> None:
    claims: dict[str, list[Team]] = {}
    for team in teams:
        for student in team.students:
            claims.setdefault(student, []).append(team)
    for student, theirs in claims.items():
        for team in theirs if len(theirs) > 1 else []:
            others = [other.id for other in theirs[:4] if other is not team]
            team.flag("two-teams", f"{student} is also in {', '.join(others)}, and is left blank.")
