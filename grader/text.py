"""Small helpers that make text safe to show, or easy to compare."""

import difflib
import re
import unicodedata
from collections.abc import Iterable

# Controls, lone surrogates, direction overrides, and the two characters that XML forbids.
_UNSAFE = re.compile("[\x00-\x08\x0b-\x1f\x7f-\x9f\u202a-\u202e\u2066-\u2069\ud800-\udfff\ufffe\uffff]")


def printable(text: str) -> str:
    """Student text that cannot move a cursor, or break a page or an XML file."""
    return _UNSAFE.sub("\ufffd", text.replace("\r\n", "\n"))


def shorten(text: str, most: int = 1500) -> str:
    """Cuts out the middle, since a program's last words are often the useful ones. It keeps whole lines if it can."""
    if len(text) <= most:
        return text
    head = text[: most // 2]
    tail = text[-most // 2 :]
    first_lines = head.rpartition("\n")[0] or head
    last_lines = tail.partition("\n")[2] or tail
    return f"{first_lines}\n[...]\n{last_lines}"


def fold(text: str) -> str:
    """Lower case without accents, for comparing names."""
    return "".join(c for c in unicodedata.normalize("NFKD", text) if not unicodedata.combining(c)).casefold()


def snake_case(name: str) -> str:
    return re.sub("(?<=[a-z0-9])(?=[A-Z])", "_", name).lower()


def squeeze(text: str) -> str:
    return "".join(text.split())


def number(value: float) -> str:
    """A mark, with two decimals at most."""
    return f"{round(value, 2):g}"


def counted(count: int, noun: str) -> str:
    if count == 1:
        return f"{count} {noun}"
    return f"{count:,} {noun}s"


def did_you_mean(word: str, known: Iterable[str]) -> str:
    """The end of an error message, if a known word is close."""
    close = difflib.get_close_matches(word, list(known), 1)
    if not close:
        return ""
    return f". Did you mean '{close[0]}'?"
