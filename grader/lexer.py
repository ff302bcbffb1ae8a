"""Splits Java or Python into tokens, however broken it is.

There is one regular expression for each language. Pygments would take longer than all the rest of a team's grading,
not counting the time that the team's own code runs.
"""

import keyword
import re
from collections.abc import Iterator

# "text" or 'text', with backslash escapes. If it is never closed, it ends with its line.
_STRING = r""""(?:\\.|[^"\\\n])*+"?|'(?:\\.|[^'\\\n])*+'?"""
# These three may span lines. If one is never closed, it ends with the file.
_IN_TRIPLE_QUOTES = r'"""[\s\S]*?(?:"""|\Z)'
_IN_TRIPLE_APOSTROPHES = r"'''[\s\S]*?(?:'''|\Z)"
_BLOCK_COMMENT = r"/\*[\s\S]*?(?:\*/|\Z)"
_COMMENT_OR_STRING = {
    ".java": rf"(?P<comment>//.*|{_BLOCK_COMMENT})|(?P<string>{_IN_TRIPLE_QUOTES}|{_STRING})",
    ".py": rf"(?P<comment>#.*|{_IN_TRIPLE_QUOTES}|{_IN_TRIPLE_APOSTROPHES})|(?P<string>{_STRING})",
}
# A number such as 1.5f, a name, an operator of two characters such as <= or &&, or any other single character.
_CODE = r"(?P<number>\d[\w.]*)|(?P<name>\w+)|(?P<symbol>[<>=!+\-]=|&&|\|\||\+\+|--|\S)"
KEYWORDS = {
    ".java": frozenset(
        """abstract assert boolean break byte case catch char class continue default do double else enum extends
        false final finally float for if implements import instanceof int interface long new null package private
        protected public return short static super switch this throw throws true try void while""".split()
    ),
    ".py": frozenset(keyword.kwlist),
}


def tokens(text: str, suffix: str) -> Iterator[tuple[str, str, int]]:
    """Each token's kind, text and offset. The kinds are comment, string, number, keyword, name and symbol."""
    keywords = KEYWORDS[suffix]
    for found in re.finditer(f"{_COMMENT_OR_STRING[suffix]}|{_CODE}", text):
        word = found[0]
        if word in keywords:
            yield "keyword", word, found.start()
        else:
            yield found.lastgroup or "", word, found.start()


def code_only(text: str, suffix: str) -> str:
    """The text with its comments and strings blanked. Everything else keeps its line and its offset."""
    return re.sub(_COMMENT_OR_STRING[suffix], lambda found: blanked(found[0]), text)


def code_that_runs(text: str, suffix: str) -> str:
    """Like code_only, but it keeps what stands between the braces of Python's f-strings."""

    def blank_the_rest(found: re.Match[str]) -> str:
        prefix = text[max(0, found.start() - 2) : found.start()].lower()
        if suffix != ".py" or found[0].startswith("#") or not prefix.endswith(("f", "fr")):
            return blanked(found[0])
        kept = ""
        for position, piece in enumerate(re.split(r"(\{[^{}\n]*\})", found[0])):
            is_in_braces = position % 2 == 1  # split puts what it matched between the other pieces
            kept += piece if is_in_braces else blanked(piece)
        return kept

    return re.sub(_COMMENT_OR_STRING[suffix], blank_the_rest, text)


def blanked(text: str) -> str:
    return "\n".join(" " * len(line) for line in text.split("\n"))


def indent_of(line: str) -> int:
    """How many spaces and tabs the line begins with."""
    return len(line) - len(line.lstrip())
