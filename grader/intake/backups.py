"""Which of several copies of a file the team meant to hand in."""

import re

from grader.intake.names import Parts
from grader.text import fold

# A folder such as "old version", "01 - Copie", "bin" or "01.bak".
_SET_ASIDE = re.compile(
    r"(?<![a-z])(back ?ups?|old|older|copy|copie|previous|draft|starter|templates?|originals?"
    r"|ancien(ne)?s?|vieux|sauvegardes?|brouillon)(?![a-z])|^(bin|out|target|build)$|(^|[._])bak$"
)
# A second download, such as "Main (2).java".
_NUMBERED = re.compile(r"(?P<stem>.+?) ?\((?P<number>\d{1,3})\)(?P<suffix>\.\w+)")


def staleness(folders: Parts) -> int:
    """How many of these names mark a backup, or what an IDE generates."""
    return len([name for name in folders if _SET_ASIDE.search(fold(name))])


def best_first(path: Parts) -> tuple[int, int, int, Parts]:
    """A key for sorting: backups come last, then a file nearer the top wins, and then one with no number."""
    rank_of_number = 0
    if numbered := _NUMBERED.fullmatch(path[-1]):
        # A browser gives the higher number to the later download.
        rank_of_number = 1000 - int(numbered["number"])
    return staleness(path[:-1]), len(path), rank_of_number, path


def unnumbered(name: str) -> str:
    """Turns "Main (2).java" into "Main.java"."""
    if numbered := _NUMBERED.fullmatch(name):
        return numbered["stem"] + numbered["suffix"]
    return name
