"""Shares the teams out among the markers, and says how far each marker has got."""

import statistics
from collections import Counter
from collections.abc import Callable
from typing import Literal, NamedTuple

from pydantic import BaseModel, ValidationError

from grader.batch.out_folder import STATE, OutFolder
from grader.errors import UserError
from grader.mark.marks import MarkedTeam
from grader.report.standing import Standing
from grader.text import fold

_FILE = f"{STATE}/markers.json"
NO_SECTION = "No section"


class Shares(BaseModel):
    """Who marks which teams. It is empty until the head TA shares them out."""

    format: Literal[1] = 1
    markers: list[str] = []
    of_section: dict[str, str] = {}
    """Each section's marker. It is empty where the teams are shared evenly."""
    of_team: dict[str, str] = {}
    """Each team's marker, by the team's id."""

    def deal(self, standing: Standing) -> None:
        """Gives each team that has no marker to its section's, or else to whoever has the fewest."""
        if not self.markers:
            return
        load = Counter(self.of_team.get(marked.team.id) for marked in standing.teams)
        for marked in standing.teams:
            if marked.team.id not in self.of_team:
                least_busy = min(self.markers, key=lambda name: load[name])
                marker = self.of_section.get(section_of(marked, standing), least_busy)
                self.of_team[marked.team.id] = marker
                load[marker] += 1

    def teams_of(self, marker: str, standing: Standing) -> list[MarkedTeam]:
        return [marked for marked in standing.teams if self.of_team.get(marked.team.id) == marker]


class Mean(NamedTuple):
    mark: float
    teams: int


class Progress(NamedTuple):
    marker: str
    teams: int
    done: int
    means: dict[str, Mean]
    """Of the marks that they gave, by the topic."""


def as_known(name: str, known: list[str]) -> str:
    """The marker's name as it was first typed, so that "zoe" and "Zoé" are one person."""
    for other in known:
        if fold(other) == fold(name):
            return other
    return name


def section_of(marked: MarkedTeam, standing: Standing) -> str:
    """Partners from two sections go with the first partner's."""
    for row in standing.members(marked):
        if row.student.section:
            return row.student.section
    return NO_SECTION


def sections(standing: Standing) -> dict[str, int]:
    """How many teams each section has. It is empty if the roster does not tell sections apart."""
    counts = Counter(section_of(marked, standing) for marked in standing.teams)
    if len(counts.keys() - {NO_SECTION}) < 2:
        return {}
    return dict(sorted(counts.items()))


def everyone(shares: Shares, standing: Standing) -> list[str]:
    """Those who have a share, and then anyone else who has made a ruling."""
    authors = [ruling.by for ruling in standing.rulings if ruling.by]
    return list(dict.fromkeys([*shares.markers, *authors]))


def progress(shares: Shares, standing: Standing, is_done: Callable[[MarkedTeam], bool]) -> list[Progress]:
    rows = []
    for marker in everyone(shares, standing):
        teams = shares.teams_of(marker, standing)
        done = [marked for marked in teams if is_done(marked)]
        rows.append(Progress(marker, len(teams), len(done), _means_of(marker, standing)))
    return rows


def _means_of(marker: str, standing: Standing) -> dict[str, Mean]:
    """A part that was not attempted is left out, since its 0 says nothing of how strict the marker is."""
    given: dict[str, list[float]] = {}
    for marked in standing.teams:
        for marked_case in marked.by_hand:
            if not marked.attempted(marked_case.part):
                continue
            if marked_case.ruling and marked_case.ruling.by == marker:
                given.setdefault(marked_case.case.id, []).append(marked_case.mark)
    return {topic: Mean(statistics.mean(marks), len(marks)) for topic, marks in given.items()}


def load_shares(out: OutFolder) -> Shares:
    data = out.read(_FILE)
    if data is None:
        return Shares()
    try:
        return Shares.model_validate_json(data)
    except ValidationError as error:
        raise UserError(
            f"{out.path / _FILE} is damaged, or is from a later release. Move it away, and share the teams out again."
        ) from error


def save_shares(out: OutFolder, shares: Shares) -> None:
    if shares.markers or out.read(_FILE):
        out.write(_FILE, shares.model_dump_json())
