"""Text made safe to show, or easy to compare."""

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
    """Keeps both ends, since a program's last words are often the useful ones."""
    if len(text) <= most:
        return text
    head, tail = text[: most // 2], text[-most // 2 :]
    whole_lines = head.rpartition("\n")[0] or head, tail.partition("\n")[2] or tail
    return "\n[...]\n".join(whole_lines)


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
    return f"{count:,} {noun}{'' if count == 1 else 's'}"


def did_you_mean(word: str, known: Iterable[str]) -> str:
    """The end of an error message, if a known word is close."""
    close = difflib.get_close_matches(word, list(known), 1)
    return f". Did you mean '{close[0]}'?" if close else ""
