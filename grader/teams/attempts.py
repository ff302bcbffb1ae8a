"""Which uploads are attempts by one team."""

import math
from datetime import datetime, timedelta

from grader.intake.upload import Upload
from grader.teams.credit import Credit


def handed_in(upload: Upload) -> datetime:
    if upload.attempt and upload.attempt.when:
        return upload.attempt.when
    return datetime.min


def _oldest_first(upload: Upload) -> tuple[datetime, int]:
    return handed_in(upload), upload.attempt.serial if upload.attempt else 0


def deadline_of(upload: Upload, due: datetime | None, extended: bool) -> datetime | None:
    """None where only the course's system knows it. The TA's own extension overrides the system's."""
    attempt = upload.attempt
    if extended or attempt is None or due is None:
        return due
    return None if attempt.has_an_extension else max(due, attempt.due or due)


def days_late(upload: Upload, due: datetime | None, extended: bool) -> float:
    """By the clock where there is a time and a deadline, and otherwise as the course's system says."""
    attempt = upload.attempt
    if attempt is None:
        return 0
    if attempt.when and (deadline := deadline_of(upload, due, extended)):
        return max(0, math.ceil((attempt.when - deadline) / timedelta(days=1)))
    return 0 if extended else attempt.days_late or 0


def group_uploads(uploads: list[Upload], credits: dict[Upload, Credit]) -> list[list[Upload]]:
    """Attempts belong together by the uploader's id, and partners by their numbers. Loose work never does."""
    by_uploader: dict[object, list[Upload]] = {}
    for upload in sorted(uploads, key=_oldest_first):
        by_uploader.setdefault(upload.attempt.ids if upload.attempt else upload, []).append(upload)
    groups: dict[object, list[Upload]] = {}
    for key, own in by_uploader.items():
        best = surest([credits[upload] for upload in reversed(own)])
        partners = frozenset(best.students) if own[0].attempt and not best.doubtful else None
        groups.setdefault(partners or key, []).extend(own)
    # A partner's upload with no number and little or no code, such as a forgotten README, is not a team of its own.
    pairs = {student: key for key in groups if isinstance(key, frozenset) and len(key) > 1 for student in key}
    for student, pair in pairs.items():
        alone, largest = groups.get(frozenset([student]), []), max(upload.size for upload in groups[pair])
        if alone and all(credits[upload].by_name and is_fragment(upload, largest) for upload in alone):
            groups[pair] += groups.pop(frozenset([student]))
    return [sorted(group, key=_oldest_first) for group in groups.values()]


def surest(credits: list[Credit]) -> Credit:
    """The first that gives numbers, or else the first that gives names."""
    return min(credits, key=lambda each: (not each.students, each.by_name))


def is_fragment(upload: Upload, largest: int) -> bool:
    return largest > 0 and 2 * upload.size <= largest


def fullest(uploads: list[Upload]) -> Upload:
    """The newest that is not a fragment."""
    largest = max(upload.size for upload in uploads)
    return next(upload for upload in reversed(uploads) if not is_fragment(upload, largest))
