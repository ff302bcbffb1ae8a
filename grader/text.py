"""Small helpers that make text safe to show, or easy to compare."""

import difflib
import re
import unicodedata
from collections.abc import Iterable, Sequence
from pathlib import PurePath

from anyascii import anyascii

# Controls, lone surrogates, direction overrides, and the two characters that XML forbids.
_UNSAFE = re.compile("[\x00-\x08\x0b-\x1f\x7f-\x9f\u202a-\u202e\u2066-\u2069\ud800-\udfff\ufffe\uffff]")
# The Latin letters beyond ASCII, such as ł, ø, đ and œ.
_LATIN_LETTER = re.compile("[\u00c0-\u00d6\u00d8-\u00f6\u00f8-\u02af\u1e00-\u1eff]")
_NEEDS_NO_QUOTES = re.compile(r"[\w./\\:~+-]+")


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
    """Lower case without accents, for comparing names and words: "Łukasz Côté" gives "lukasz cote".

    Only Latin letters are respelt. Callers look for signs such as ’, • and °, and skip other scripts in a heading.
    """
    decomposed = unicodedata.normalize("NFKD", text)
    unaccented = "".join(character for character in decomposed if not unicodedata.combining(character))
    return _LATIN_LETTER.sub(lambda letter: anyascii(letter[0]).lower(), unaccented.casefold())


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


def first_few(things: Sequence[object], most: int = 10) -> str:
    """Such as "Ada, Ben and 3 more"."""
    listed = ", ".join(map(str, things[:most]))
    if len(things) > most:
        return f"{listed} and {len(things) - most} more"
    return listed


def did_you_mean(word: str, known: Iterable[str]) -> str:
    """The end of an error message, if a known word is close."""
    close = difflib.get_close_matches(word, list(known), 1)
    if not close:
        return ""
    return f". Did you mean '{close[0]}'?"


def as_an_argument(path: PurePath) -> str:
    """A path for a command that the reader may copy. Every shell takes double quotes, and cmd takes no others."""
    if _NEEDS_NO_QUOTES.fullmatch(str(path)):
        return str(path)
    return f'"{path}"'
