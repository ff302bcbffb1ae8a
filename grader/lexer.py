"""Splits Java or Python into tokens, however broken it is.

One pattern per language: Pygments would take longer than the rest of a team's grading, less its own code.
"""

import keyword
import re
from collections.abc import Iterator

_STRING = r""""(?:\\.|[^"\\\n])*+"?|'(?:\\.|[^'\\\n])*+'?"""
_LONG_STRING = r'"""[\s\S]*?(?:"""|\Z)'
_QUIET = {
    ".java": rf"(?P<comment>//.*|/\*[\s\S]*?(?:\*/|\Z))|(?P<string>{_LONG_STRING}|{_STRING})",
    ".py": rf"(?P<comment>#.*|{_LONG_STRING}|'''[\s\S]*?(?:'''|\Z))|(?P<string>{_STRING})",
}
_CODE = r"|(?P<number>\d[\w.]*)|(?P<name>\w+)|(?P<symbol>[<>=!+\-]=|&&|\|\||\+\+|--|\S)"
KEYWORDS = {
    ".java": frozenset(
        """abstract assert boolean break byte case catch char class continue default do double else enum extends
        false final finally float for if implements import instanceof int interface long new null package private
        protected public return short static super switch this throw throws true try void while""".split()
    ),
    ".py": frozenset(keyword.kwlist),
}


def tokens(text: str, suffix: str) -> Iterator[tuple[str, str, int]]:
    """Kind, text and offset. The kinds are comment, string, number, keyword, name and symbol."""
    keywords = KEYWORDS[suffix]
    for found in re.finditer(_QUIET[suffix] + _CODE, text):
        yield "keyword" if found[0] in keywords else found.lastgroup or "", found[0], found.start()


def code_only(text: str, suffix: str) -> str:
    """The text with its comments and strings blanked. Everything else keeps its line and its offset."""
    return re.sub(_QUIET[suffix], lambda found: blanked(found[0]), text)


def blanked(text: str) -> str:
    return "\n".join(" " * len(line) for line in text.split("\n"))
