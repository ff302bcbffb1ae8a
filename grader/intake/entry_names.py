"""A file's name, from an archive or a system that did not say which encoding it used."""

import struct
import unicodedata
import zipfile

from grader.text import printable

_IS_UTF8, _UNICODE_PATH = 0x800, 0x7075
_USUAL = set("àâäçéèêëîïôöùûüñãõáíóúÀÂÇÉÈÊÎÔ’")


def name_in_zip(info: zipfile.ZipInfo) -> str:
    """`filename` will not do: what zipfile has made of it depends on the system, and on Python's release."""
    if info.flag_bits & _IS_UTF8:
        return unicodedata.normalize("NFC", info.orig_filename)
    extra = info.extra
    while len(extra) >= 4:
        kind, length = struct.unpack("<HH", extra[:4])
        if kind == _UNICODE_PATH and length > 5:
            return legible(extra[9 : 4 + length])
        extra = extra[4 + length :]
    return legible(info.orig_filename.encode("cp437", "replace"))


def legible(name: bytes) -> str:
    try:
        text = name.decode()
    except UnicodeDecodeError:
        # Windows has one encoding for its zips, and another for everything else.
        text = min((name.decode(encoding, errors="replace") for encoding in ("cp850", "cp1252")), key=_oddities)
    return printable(unicodedata.normalize("NFC", text))


def _oddities(text: str) -> int:
    count = 0
    for before, letter in zip(f" {text}", text, strict=False):
        if not letter.isascii():
            count += (letter not in _USUAL) + (not letter.isalpha()) + (before.islower() and letter.isupper())
    return count
