"""Turns a file's bytes into text, whichever of the usual encodings it was saved in."""

import math
from pathlib import Path

from charset_normalizer import CharsetMatch, from_bytes

from grader.errors import UserError

# With more encodings to choose from, short French files come out garbled.
# Latin-1 is for the five bytes that cp1252 lacks: without it, a text with one of them has no reading.
_ENCODINGS = ["utf_8", "cp1252", "latin_1", "utf_16", "utf_16_le", "utf_16_be", "utf_32"]
# Code and drawn boards look messy to the library, so its limit is set high.
# It stays below 4, which is the score of UTF-16 that is misread as UTF-8, with a zero after each letter.
_MOST_MESS = 3.5


def _best_reading(data: bytes) -> CharsetMatch | None:
    """None if the bytes are not text."""
    readings = from_bytes(
        data,
        cp_isolation=_ENCODINGS,
        threshold=_MOST_MESS,
        language_threshold=math.inf,  # code is in no human language, so do not judge it by one
        preemptive_behaviour=False,  # a "coding:" line may be wrong about the file that it is in
    )
    # By score alone, a short UTF-8 file with a few odd characters can lose to UTF-16, and come out as Chinese.
    for reading in readings:
        if reading.encoding == "utf_8":
            return reading
    return readings.best()


def encoding_of(data: bytes) -> str:
    """Python's name for the encoding, such as "cp1252". Plain ASCII counts as "utf_8"."""
    reading = _best_reading(data)
    if reading is None:
        return "utf_8"
    if reading.encoding == "utf_8" and reading.bom:
        return "utf_8_sig"
    return reading.encoding


def decode(data: bytes) -> str:
    """The text, with Unix line endings, and without a byte order mark or the padding that old editors add."""
    reading = _best_reading(data)
    if reading is None:
        return ""
    text = str(reading)
    return text.replace("\r\n", "\n").replace("\r", "\n").replace("\ufeff", "").rstrip("\x1a\x00")


def read_bytes(path: Path) -> bytes:
    try:
        return path.read_bytes()
    except OSError as error:
        raise UserError(f"Cannot read {path}: {error.strerror}.") from error


def read_text(path: Path) -> str:
    return decode(read_bytes(path))
