"""A date and a time as people, Brightspace and Moodle write them, in English or French."""

import re
from datetime import datetime

from grader.text import fold

_MONTHS = "jan feb|fev mar(?!di) apr|avr may|mai jun|juin jul|juil aug|aou sep oct nov dec".split()
_FILLERS = re.compile(
    r"\b(?:mon|tue|wed|thu|fri|sat|sun|lun|mardi|mer|jeu|ven|sam|dim)[a-z]*\b\.?"
    r"|\b(?:due|on|at|of|le|a(?!\.?m)|echeance|[ecmpan][sd]?t)\b:?|(?<=\d)(?:st|nd|rd|th|er)\b|[,@]"
)
_DATES = [
    re.compile(pattern)
    for pattern in (
        r"(?P<year>\d{4})[-/.](?P<month>\d\d?)[-/.](?P<day>\d\d?)(?!\d)t?",
        r"(?P<day>\d\d?)[-/.](?P<month>\d\d?)[-/.](?P<year>\d{4})(?P<either_order>)",
        r"(?P<month>[a-z]{3,})\.? ?(?P<day>\d\d?) (?P<year>\d{4})",
        r"(?P<day>\d\d?)[ -](?P<month>[a-z]{3,})\.?[ -](?P<year>\d{4})",
    )
]
_TIME = re.compile(
    r"(?P<hour>\d\d?) ?(?P<mark>[:_h.])? ?(?P<minute>\d\d)?(?::(?P<second>\d\d))?(?: ?(?P<half>[ap])\.? ?m\.?)?"
)


def read_time(text: str) -> datetime:
    """In local time. A date alone means the end of that day. Raises ValueError, which says why."""
    written = " ".join(text.split())
    words = " ".join(_FILLERS.sub(" ", fold(written)).split())
    date = next(filter(None, (pattern.search(words) for pattern in _DATES)), None)
    rest = (words[: date.start()] + words[date.end() :]).strip(" -") if date else ""
    time = _TIME.fullmatch(rest or "23:59")
    unreadable = ValueError(f"'{written}' is not a time such as 2019-02-25 23:30, or Feb 25, 2019 11:30 PM")
    if not date or not time or not (time["minute"] or time["half"] or time["mark"] == "h"):
        raise unreadable
    day, month = int(date["day"]), _month(date["month"])
    if "either_order" in date.groupdict():
        if day != month and max(day, month) <= 12:
            raise ValueError(f"'{written}' could have the day or the month first. Write it as 2019-02-25 23:30")
        day, month = max(day, month), min(day, month)
    hour = int(time["hour"])
    if time["half"] and hour <= 12:
        hour = hour % 12 + (12 if time["half"] == "p" else 0)
    try:
        return datetime(int(date["year"]), month, day, hour, int(time["minute"] or 0), int(time["second"] or 0))
    except ValueError:
        raise unreadable from None


def time_or_none(text: str) -> datetime | None:
    try:
        return read_time(text)
    except ValueError:
        return None


def _month(written: str) -> int:
    if written.isdecimal():
        return int(written)
    return next((number for number, start in enumerate(_MONTHS, 1) if re.match(start, written)), 0)
