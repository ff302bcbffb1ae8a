"""The names that Brightspace gives to attempts in a download."""

import re
from dataclasses import dataclass
from datetime import datetime

from grader.text import fold

_MONTHS = (
    "jan", "feb|fev", "mar", "apr|avr", "may|mai", "jun|juin", "jul|juil", "aug|aou", "sep", "oct", "nov", "dec",
)  # fmt: skip
_IDS = re.compile(r"(\d+)-(\d+)\s*-\s+")
_DAY = r"(?:(?P<month>[^\W\d]+)\.?\s+(?P<day>\d\d?)|(?P<day2>\d\d?)(?:er)?\s+(?P<month2>[^\W\d]+)\.?)"
_TIME = r"(?P<hour>\d\d?)\s*[:_h.]?\s*(?P<minute>\d\d)(?:\s*(?P<half>[AaPp])\.?\s*[Mm]\.?)?"
_DATE = re.compile(rf"\s*-\s+{_DAY},?\s+(?P<year>\d{{4}}),?\s+{_TIME}(?=\s*$|\s+-\s)")


@dataclass(frozen=True)
class Attempt:
    folder: str
    """The name as downloaded. Feedback attaches only under exactly this name."""
    ids: str
    """Brightspace's own numbers. Neither is a student number."""
    name: str
    when: datetime | None


def parse_attempt(entry: str, is_folder: bool) -> tuple[Attempt, str] | None:
    """The attempt that a folder or a loose file belongs to, and the file's own name."""
    ids = _IDS.match(entry)
    if not ids:
        return None
    rest = entry[ids.end() :]
    if date := _DATE.search(rest):
        name, end, when = rest[: date.start()], date.end(), _when(date)
    else:
        dashes = list(re.finditer(r"\s*-\s+", rest))
        if len(dashes) < (1 if is_folder else 2) or len(ids[2]) < 3:  # not "2019-02 - ITI 1121 - A2"
            return None
        # The date is the first field after the name that holds a digit, or else the last before the file.
        fields = zip(dashes, [*(dash.start() for dash in dashes[1:]), len(rest)], strict=True)
        spans = [(dash.start(), end) for dash, end in fields][: None if is_folder else -1]
        start, end = next((span for span in spans if re.search(r"\d", rest[slice(*span)])), spans[-1])
        name, when = rest[:start], None
    folder = entry if is_folder else entry[: ids.end() + end]
    file = "" if is_folder else re.sub(r"^\s*-\s+", "", rest[end:]) or entry
    return Attempt(folder, f"{ids[1]}-{ids[2]}", " ".join(name.split()), when), file


def _when(date: re.Match[str]) -> datetime | None:
    name = fold(date["month"] or date["month2"])
    month = next((number for number, start in enumerate(_MONTHS, 1) if re.match(start, name)), 0)
    hour = int(date["hour"])
    if date["half"] and hour <= 12:
        hour = hour % 12
        if date["half"] in "Pp":
            hour += 12
    try:
        return datetime(int(date["year"]), month, int(date["day"] or date["day2"]), hour, int(date["minute"]))
    except ValueError:
        return None
