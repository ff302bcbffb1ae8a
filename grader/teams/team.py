"""One team: its uploads, its members, and the rulings on it."""

import re
import sys
from dataclasses import dataclass, field

from grader.intake.names import ARCHIVE
from grader.intake.readme import rightly_named
from grader.intake.upload import Upload
from grader.model.record import Flag
from grader.rulings.doubts import Doubt, that_hold_the_mark, without
from grader.rulings.known import NO_WORK
from grader.rulings.ruling import Ruling
from grader.text import printable


@dataclass(eq=False)
class Team:
    id: str
    uploads: list[Upload]
    """Oldest first."""
    counted: Upload
    other_names: set[str] = field(default_factory=set)
    """Those that its uploads had while they were a team of their own."""
    students: list[str] = field(default_factory=list)
    flags: list[Flag] = field(default_factory=list)
    rulings: list[Ruling] = field(default_factory=list)
    """Those that apply. The others are in `doubts`."""
    doubts: list[Doubt] = field(default_factory=list)
    doubtful: bool = False
    mentioned: set[str] = field(default_factory=set)
    days_late: float = 0
    """Infinite where all that is known is that it was late."""
    too_late: Upload | None = None
    """A newer upload that missed the deadline. It is graded too, for the TA to see."""
    fuller: Upload | None = None
    """An earlier upload with far more code than the one that counts."""

    @property
    def names(self) -> set[str]:
        """What the TA may call it."""
        return {self.id, *self.other_names, *(name for upload in self.uploads for name in names_of(upload))}

    def flag(self, kind: str, text: str) -> None:
        self.flags.append(Flag(kind=kind, text=printable(text)))

    def doubt(self, doubts: list[Doubt]) -> None:
        self.rulings = without(doubts, self.rulings)
        self.doubts += that_hold_the_mark(doubts)


def work_of_a_student(teams: list[Team]) -> str:
    """Given every team that they are in."""
    return "+".join(team.counted.work for team in teams) or NO_WORK


def names_of(upload: Upload) -> list[str]:
    """Best first. The last is different for every upload."""
    stems = (ARCHIVE.sub("", name) for name in reversed(upload.names))
    given = list(each for each in stems if rightly_named(each, upload.assignment)) if upload.attempt else []
    return [*map(_as_file_name, (*given, upload.name)), upload.source]


def _as_file_name(name: str) -> str:
    encoding = sys.getfilesystemencoding()
    return re.sub(r"[^\w.+()-]+", "_", name.encode(encoding, "replace").decode(encoding)).strip("_.")[:100] or "team"
