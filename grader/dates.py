"""Reads a date and a time as people, Brightspace and Moodle write them, in English or French."""

import re
from datetime import datetime

from grader.text import fold

# How each month's name starts, in either language, without accents. "mardi" is Tuesday, not March.
_MONTHS = "jan feb|fev mar(?!di) apr|avr may|mai jun|juin jul|juil aug|aou sep oct nov dec".split()
_WEEKDAY = r"\b(?:mon|tue|wed|thu|fri|sat|sun|lun|mardi|mer|jeu|ven|sam|dim)[a-z]*\b\.?"  # "monday", "lun."
_SMALL_WORD_OR_ZONE = r"\b(?:due|on|at|of|le|a(?!\.? ?m\b)|echeance|[ecmpan][sd]?t)\b:?"  # "due:", "est", not "a.m."
_ORDINAL_ENDING = r"(?<=\d)(?:st|nd|rd|th|er)\b"  # the "th" of "25th"
_FILLERS = re.compile(f"{_WEEKDAY}|{_SMALL_WORD_OR_ZONE}|{_ORDINAL_ENDING}|[,@]")

_YEAR_FIRST = re.compile(r"(?P<year>\d{4})[-/.](?P<month>\d\d?)[-/.](?P<day>\d\d?)(?!\d)t?")  # 2019-02-25
_EITHER_ORDER = re.compile(r"(?P<day>\d\d?)[-/.](?P<month>\d\d?)[-/.](?P<year>\d{4})")  # 25/02/2019, 02/25/2019
_MONTH_NAME_FIRST = re.compile(r"(?P<month>[a-z]{3,})\.? ?(?P<day>\d\d?) (?P<year>\d{4})")  # feb 25 2019
_MONTH_NAME_SECOND = re.compile(r"(?P<day>\d\d?)[ -](?P<month>[a-z]{3,})\.?[ -](?P<year>\d{4})")  # 25 fevrier 2019

# Matches "23:30", "23:30:59", "23 h 30", "1130 pm" and "11 p.m.".
_TIME = re.compile(
    r"(?P<hour>\d\d?) ?(?P<separator>[:_h.])? ?(?P<minute>\d\d)?(?::(?P<second>\d\d))?(?: ?(?P<half>[ap])\.? ?m\.?)?"
)


def read_time(text: str) -> datetime:
    """In local time. A date alone means the end of that day. Raises ValueError, which says why."""
    written = " ".join(text.split())
    unreadable = ValueError(f"'{written}' is not a time such as 2019-02-25 23:30, or Feb 25, 2019 11:30 PM")
    words = " ".join(_FILLERS.sub(" ", fold(written)).split())
    date = _find_date(words)
    if date is None:
        raise unreadable
    rest = (words[: date.start()] + words[date.end() :]).strip(" -")
    time = _TIME.fullmatch(rest or "23:59")
    if time is None or not _is_clearly_a_time(time):
        raise unreadable

    day = int(date["day"])
    month = _month(date["month"])
    if date.re is _EITHER_ORDER:
        if day != month and max(day, month) <= 12:
            raise ValueError(f"'{written}' could have the day or the month first. Write it as 2019-02-25 23:30")
        if month > day:
            day, month = month, day
    minute = int(time["minute"] or 0)
    second = int(time["second"] or 0)
    try:
        return datetime(int(date["year"]), month, day, _hour(time), minute, second)
    except ValueError:
        raise unreadable from None


def time_or_none(text: str) -> datetime | None:
    try:
        return read_time(text)
    except ValueError:
        return None


def _find_date(words: str) -> re.Match[str] | None:
    for pattern in (_YEAR_FIRST, _EITHER_ORDER, _MONTH_NAME_FIRST, _MONTH_NAME_SECOND):
        if date := pattern.search(words):
            return date
    return None


def _is_clearly_a_time(time: re.Match[str]) -> bool:
    """A bare "11" is not, but "11:30", "11 pm" and "11 h" are."""
    return bool(time["minute"] or time["half"] or time["separator"] == "h")


def _hour(time: re.Match[str]) -> int:
    """On the 24-hour clock."""
    hour = int(time["hour"])
    if not time["half"] or hour > 12:
        return hour
    if time["half"] == "p":
        return hour % 12 + 12
    return hour % 12


def _month(written: str) -> int:
    """The month's number, or 0 for a word that names no month."""
    if written.isdecimal():
        return int(written)
    for number, start in enumerate(_MONTHS, 1):
        if re.match(start, written):
            return number
    return 0
