"""What earlier runs have shown: the uploads, their names, and the people and work that each ruling was made on."""

import hashlib

from pydantic import BaseModel, field_serializer

NO_WORK = "none"


class Scope(BaseModel, frozen=True):
    """What a ruling is made on: a team or a student, as they stood at one moment. Uploads are given by their keys."""

    students: list[str] = []
    uploads: list[str] = []
    """Every upload that these students had, in any team."""
    own: list[str] = []
    """The uploads of the team itself."""
    team: str = ""
    work: str = NO_WORK
    """The work that counted."""

    @property
    def fingerprint(self) -> str:
        """A short hash. The TA writes it in a ruling as `kept`, to say that the ruling holds for this very scope."""
        facts = repr((sorted(self.students), sorted(self.uploads), self.work))
        return hashlib.sha256(facts.encode()).hexdigest()[:8]


class Seen(BaseModel, frozen=True):
    """An upload that a class page has shown."""

    origin: str
    work: str
    students: list[str]
    """Whose it seemed to be, before any ruling."""
    first_seen: str = ""


class Known(BaseModel, frozen=True):
    """All that marking needs to know of earlier runs. It is empty for the first."""

    uploads: dict[str, Seen] = {}
    shown: set[str] = set()
    """The keys of the uploads that the last run had."""
    names: dict[str, str] = {}
    """The team's name that each upload was first given."""
    work_of: dict[str, str] = {}
    """The work that the last page showed, by each name of a team or a student."""
    scopes: dict[str, Scope] = {}
    """What each ruling was made on, by the ruling's key."""

    @field_serializer("shown")
    def _in_order(self, shown: set[str]) -> list[str]:
        """Sorted, so that a run that changes nothing writes the same file."""
        return sorted(shown)
