"""Groups the uploads that are attempts by the same team, and says how late an upload is."""

import math
from datetime import datetime, timedelta
from typing import NamedTuple

from grader.intake.upload import Upload
from grader.teams.credit import Credit

_Groups = dict[object, list[Upload]]
"""Uploads by whose they are: a frozenset of students where that is certain, and otherwise the uploader."""


class DueDate(NamedTuple):
    """When a team's work is due, according to the TA."""

    when: datetime | None
    is_extended: bool
    """The TA gave this team, or one of its members, an extension."""


def deadline_of(upload: Upload, due: DueDate) -> datetime | None:
    """None where only the course's system knows it. The TA's own extension overrides the system's."""
    attempt = upload.attempt
    if due.is_extended or attempt is None or due.when is None:
        return due.when
    if attempt.has_an_extension:
        return None
    if attempt.due:
        return max(due.when, attempt.due)
    return due.when


def days_late(upload: Upload, due: DueDate) -> float:
    """Goes by the clock where there is a time and a deadline, and otherwise by what the course's system says."""
    attempt = upload.attempt
    if attempt is None:
        return 0
    deadline = deadline_of(upload, due)
    if attempt.when and deadline:
        days = (attempt.when - deadline) / timedelta(days=1)
        return max(0, math.ceil(days))
    if due.is_extended:
        return 0
    return attempt.days_late or 0


def group_uploads(uploads: list[Upload], credits: dict[Upload, Credit]) -> list[list[Upload]]:
    """One list for each team, oldest upload first.

    Uploads go together if one person uploaded them, or if they are credited to the same students. A loose zip or
    folder, which did not come from the course's system, is always a team by itself.
    """
    groups: _Groups = {}
    for uploader, attempts in _by_uploader(uploads).items():
        credit = surest([credits[upload] for upload in reversed(attempts)])
        owner = uploader
        if attempts[0].attempt and credit.students and not credit.doubtful:
            owner = frozenset(credit.students)
        groups.setdefault(owner, []).extend(attempts)
    _merge_afterthoughts(groups, credits)
    return [sorted(group, key=_oldest_first) for group in groups.values()]


def _by_uploader(uploads: list[Upload]) -> _Groups:
    groups: _Groups = {}
    for upload in sorted(uploads, key=_oldest_first):
        if upload.attempt:
            groups.setdefault(upload.attempt.ids, []).append(upload)
        else:
            groups.setdefault(upload, []).append(upload)
    return groups


def _oldest_first(upload: Upload) -> tuple[datetime, int]:
    """A sort key. An upload with no time counts as the oldest."""
    if upload.attempt is None:
        return datetime.min, 0
    return upload.attempt.when or datetime.min, upload.attempt.serial


def _merge_afterthoughts(groups: _Groups, credits: dict[Upload, Credit]) -> None:
    """A partner's upload with no number and little or no code, such as a forgotten README, joins the pair's uploads."""
    pair_of: dict[str, frozenset[str]] = {}
    for owner in groups:
        if isinstance(owner, frozenset) and len(owner) > 1:
            for student in owner:
                pair_of[student] = owner
    for student, pair in pair_of.items():
        alone = frozenset([student])
        if alone not in groups:
            continue
        largest = max(upload.size for upload in groups[pair])
        if all(_is_an_afterthought(upload, credits[upload], largest) for upload in groups[alone]):
            groups[pair] += groups.pop(alone)


def _is_an_afterthought(upload: Upload, credit: Credit, largest: int) -> bool:
    return credit.by_name and is_fragment(upload, largest)


def surest(credits: list[Credit]) -> Credit:
    """The first credit that rests on student numbers, or else the first that rests on names."""
    return min(credits, key=lambda credit: (not credit.students, credit.by_name))


def is_fragment(upload: Upload, largest: int) -> bool:
    """Is it at most half the size of the team's largest upload?"""
    return largest > 0 and 2 * upload.size <= largest


def fullest(uploads: list[Upload]) -> Upload:
    """The newest upload that is not a fragment."""
    largest = max(upload.size for upload in uploads)
    return next(upload for upload in reversed(uploads) if not is_fragment(upload, largest))
