"""Which of several copies of a file the team meant to hand in."""

import re

from grader.intake.names import Parts
from grader.text import fold

_SET_ASIDE = re.compile(
    r"(?<![a-z])(back ?ups?|old|older|copy|copie|previous|draft|starter|templates?|originals?"
    r"|ancien(ne)?s?|vieux|sauvegardes?|brouillon)(?![a-z])|^(bin|out|target|build)$|(^|[._])bak$"
)
_NUMBERED = re.compile(r"(.+?) ?\((\d{1,3})\)(\.\w+)")


def staleness(folders: Parts) -> int:
    """How many of these names mark a backup, or what an IDE generates."""
    return sum(bool(_SET_ASIDE.search(fold(name))) for name in folders)


def best_first(path: Parts) -> tuple[int, int, int, Parts]:
    """A key for sorting. A browser gives the higher number to the later download."""
    numbered = _NUMBERED.fullmatch(path[-1])
    return staleness(path[:-1]), len(path), 1000 - int(numbered[2]) if numbered else 0, path


def unnumbered(name: str) -> str:
    found = _NUMBERED.fullmatch(name)
    return found[1] + found[3] if found else name
