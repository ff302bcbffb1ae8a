"""Text as people save it, and text made safe to show."""

import codecs
import difflib
import re
import unicodedata
from collections.abc import Iterable
from pathlib import Path

from grader.errors import UserError

_BOMS = (
    (codecs.BOM_UTF32_LE, "utf-32"),
    (codecs.BOM_UTF32_BE, "utf-32"),
    (codecs.BOM_UTF8, "utf-8-sig"),
    (codecs.BOM_UTF16_LE, "utf-16"),
    (codecs.BOM_UTF16_BE, "utf-16"),
)
# Controls, lone surrogates, direction overrides, and the two characters that XML forbids.
_UNSAFE = re.compile("[\x00-\x08\x0b-\x1f\x7f-\x9f\u202a-\u202e\u2066-\u2069\ud800-\udfff\ufffe\uffff]")


def encoding_of(data: bytes) -> str:
    """A BOM, then UTF-16 without one, then strict UTF-8, then cp1252. Guessers garble short French files."""
    for bom, name in _BOMS:
        if data.startswith(bom):
            return name
    if data[1::2].count(0) > len(data) / 4:
        return "utf-16-le"
    if data[::2].count(0) > len(data) / 4:
        return "utf-16-be"
    try:
        data.decode()
    except UnicodeDecodeError:
        return "cp1252"
    return "utf-8"


def decode(data: bytes) -> str:
    text = data.decode(encoding_of(data), errors="replace")
    return text.replace("\r\n", "\n").replace("\r", "\n").replace("\ufeff", "").rstrip("\x1a\x00")


def read_text(path: Path) -> str:
    try:
        return decode(path.read_bytes())
    except OSError as error:
        raise UserError(f"Cannot read {path}: {error.strerror}.") from error


def printable(text: str) -> str:
    """Student text that cannot move a cursor, or break a page or an XML file."""
    return _UNSAFE.sub("\ufffd", text.replace("\r\n", "\n"))


def shorten(text: str, most: int = 1500) -> str:
    """Keeps both ends, since a program's last words are often the useful ones."""
    if len(text) <= most:
        return text
    return f"{text[: most // 2]}\n[... {len(text) - most} characters left out ...]\n{text[-most // 2 :]}"


def fold(text: str) -> str:
    """Lower case without accents, for comparing names."""
    return "".join(c for c in unicodedata.normalize("NFKD", text) if not unicodedata.combining(c)).casefold()


def squeeze(text: str) -> str:
    return "".join(text.split())


def counted(count: int, noun: str) -> str:
    return f"{count:,} {noun}{'' if count == 1 else 's'}"


def did_you_mean(word: str, known: Iterable[str]) -> str:
    """The end of an error message, if a known word is close."""
    close = difflib.get_close_matches(word, list(known), 1)
    return f". Did you mean '{close[0]}'?" if close else ""
