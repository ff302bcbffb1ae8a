"""Reads a file's name from an archive or a disk that does not say which encoding the name is in."""

import struct
import unicodedata
import zipfile

from grader.text import printable

_IS_UTF8 = 0x800
_UNICODE_PATH = 0x7075
"""The kind of "extra field" in which some programs give the name a second time, in UTF-8."""
_USUAL_IN_NAMES = set("àâäçéèêëîïôöùûüñãõáíóúÀÂÇÉÈÊÎÔ’")


def name_in_zip(info: zipfile.ZipInfo) -> str:
    """`info.filename` will not do: what zipfile makes of it depends on the system, and on Python's release."""
    if info.flag_bits & _IS_UTF8:
        return unicodedata.normalize("NFC", info.orig_filename)
    # Each extra field has 4 bytes for its kind and length. A Unicode path has 5 more before the name.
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
        readings = [name.decode(encoding, errors="replace") for encoding in ("cp850", "cp1252")]
        text = min(readings, key=_oddities)
    return printable(unicodedata.normalize("NFC", text))


def _oddities(text: str) -> int:
    """Counts the signs that a name was read in the wrong encoding, as when "Zoé" comes out as "ZoÚ"."""
    count = 0
    for before, letter in zip(f" {text}", text, strict=False):
        if letter.isascii():
            continue
        if letter not in _USUAL_IN_NAMES:
            count += 1
        if not letter.isalpha():
            count += 1
        if before.islower() and letter.isupper():
            count += 1
    return count
