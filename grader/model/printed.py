"""Compares what a call printed with what it should have printed."""

import math
import re
from typing import NamedTuple

READ = "\x05"
"""A probe puts this in the output wherever the code reads a line of typed input."""
# A number, a word, or one sign. Full stops, commas, colons and quotes are passed over.
_TOKEN = re.compile(r"(?<![\w.])-?[0-9]+(?:\.[0-9]+)?(?:e[-+]?[0-9]+)?(?!\w)|\w+|[^\s\w.,:;!?'\"]")
_ASKS = re.compile(r"(?i)[:?>]\s*$|^\s*(?:please|enter|type|input|give|choose|entrez|veuillez)\b")
_NUMBER = re.compile(r"-?[0-9]{1,15}(?:\.[0-9]+)?(?:e[-+]?[0-9]{1,2})?")


class _PrintedLine(NamedTuple):
    text: str
    lines_to_a_read: int | None
    """How many lines come between it and the next read. None if nothing more is read."""
    is_unfinished: bool = False
    """The code read before it had ended the line, as it does after `Your name: `."""


def _lines(printed: str) -> list[_PrintedLine]:
    """Blank lines are left out."""
    lines = []
    *before_reads, after_the_last_read = printed.split(READ)
    for piece in before_reads:
        texts = _filled_lines(piece)
        for number, text in enumerate(texts, 1):
            is_unfinished = number == len(texts) and not piece.rstrip(" \t").endswith("\n")
            lines.append(_PrintedLine(text, len(texts) - number, is_unfinished))
    for text in _filled_lines(after_the_last_read):
        lines.append(_PrintedLine(text, None))
    return lines


def _filled_lines(text: str) -> list[str]:
    return [line for line in text.split("\n") if line.strip()]


def without_prompts(printed: str) -> str:
    """What to expect of others, where a solution printed this."""
    if READ not in printed:
        return printed.rstrip()
    kept = []
    for line in _lines(printed):
        asks_for_input = line.lines_to_a_read == 0 and _ASKS.search(line.text)
        if not line.is_unfinished and not asks_for_input:
            kept.append(line.text.rstrip())
    return "\n".join(kept)


def as_on_a_screen(printed: str) -> str:
    """The Enter key ends the line of a prompt."""
    return re.sub(f"\n?{READ}+", "\n", printed).strip("\n")


def is_the_output(expected: str, printed: str, *, exactly: bool) -> bool:
    """Either way, a prompt may be worded freely, or left out.

    Unless it must be exact, capitals, spacing, blank lines and punctuation do not count, and 2.50 is 2.5.
    """
    if exactly and READ not in printed:
        return _trimmed(expected) == _trimmed(printed)
    wanted = [line.text for line in _lines(expected)]
    # How many of the wanted lines may have been matched so far. There can be several ways, since prompts are optional.
    matched = {0}
    for line in _lines(printed):
        further = set()
        for count in matched:
            if count < len(wanted) and _is_the_line(wanted[count], line.text, exactly):
                further.add(count + 1)
        if _may_be_a_prompt(line, wanted):
            further |= matched
        matched = further
    return len(wanted) in matched


def _may_be_a_prompt(line: _PrintedLine, wanted: list[str]) -> bool:
    """A prompt may have several lines, as a menu does. One that reads like an answer is an answer too many."""
    if line.lines_to_a_read is None:
        return False
    if line.lines_to_a_read == 0:
        return True
    return all(_words_of(line.text) != _words_of(answer) for answer in wanted)


def _words_of(line: str) -> list[str]:
    tokens = _TOKEN.findall(line.casefold())
    return [token for token in tokens if not _NUMBER.fullmatch(token)]


def _trimmed(text: str) -> list[str]:
    return [line.rstrip() for line in text.rstrip().split("\n")]


def _is_the_line(wanted: str, got: str, exactly: bool) -> bool:
    if exactly:
        return wanted.rstrip() == got.rstrip()
    wanted_tokens, tokens = _TOKEN.findall(wanted.casefold()), _TOKEN.findall(got.casefold())
    return len(wanted_tokens) == len(tokens) and all(map(_is_the_token, wanted_tokens, tokens))


def _is_the_token(wanted: str, got: str) -> bool:
    if not (_NUMBER.fullmatch(wanted) and _NUMBER.fullmatch(got)):
        return wanted == got
    if wanted.lstrip("-").isdecimal():
        return float(wanted) == float(got)
    return math.isclose(float(wanted), float(got), rel_tol=1e-6, abs_tol=1e-6)
