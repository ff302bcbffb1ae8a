"""Writes every output of a batch."""

from dataclasses import dataclass, field
from typing import NamedTuple

from grader.batch.memory import Memory
from grader.batch.out_folder import OutFolder
from grader.intake.roster import Roster
from grader.mark.marks import Marked
from grader.report import pages, tables
from grader.report.code_pages import pair_names, publish_code, source_name
from grader.report.standing import Standing
from grader.report.team_page import team_page, with_staff_links
from grader.report.zips import zipped, zipped_uncompressed
from grader.rulings.ruling import ADD_UP
from grader.teams.similarity import ComparedWork, Pair
from grader.teams.team import Team
from grader.words.lang import Lang


def file_names(teams: list[Team], roster: Roster | None, memory: Memory) -> list[str]:
    """Those that are known before anything is graded."""
    names = ["index.html", "results.json", "marks.csv", *map(tables.report_name, teams)]
    names += [source_name(team.id) for team in teams if team.counted.submission]
    return names + to_upload(teams, roster, memory)


def to_upload(teams: list[Team], roster: Roster | None, memory: Memory) -> list[str]:
    names = ["grades.csv"] if roster else []
    names += ["changes.csv"] if roster and memory.last_publication(roster.destination) else []
    return names + (["feedback.zip"] if any(team.counted.attempt for team in teams) else [])


class _Version(NamedTuple):
    """All that a team's files depend on."""

    marked: Marked
    has_personal_rulings: bool
    is_to_send: bool
    feedback: tuple[str, ...]
    """Its places in feedback.zip."""


class _Made(NamedTuple):
    json: str
    feedback: list[tuple[str, bytes]]


@dataclass
class Publisher:
    out: OutFolder
    lang: Lang
    starters: list[dict[str, str]]
    earlier_terms: list[ComparedWork]
    pairs: list[Pair] = field(default_factory=list)
    _made: dict[_Version, _Made] = field(default_factory=dict)
    """From the last time, so that a ruling at the desk remakes only the reports that it changes."""

    def publish(self, standing: Standing, gradebooks: dict[str, bytes]) -> None:
        out, teams = self.out, [marked.team for marked in standing.teams]
        to_send = {tables.to_send_name(row.teams[0].team) for row in standing.out_of_reach}
        names = {*file_names(teams, standing.roster, standing.memory), *to_send, *(["to-send.csv"] if to_send else [])}
        out.claim(names)
        works = [ComparedWork(t.id, t.counted.submission, frozenset(t.students)) for t in teams if t.counted.submission]
        self.pairs = publish_code(out, works + self.earlier_terms, self.starters)

        earlier, self._made = self._made, {}
        for marked in standing.teams:
            rulings = [ruling for row in standing.members(marked) for ruling in row.rulings]
            personal = any(ruling.action in ("mark", "excused", *ADD_UP) or ruling.cost for ruling in rulings)
            feedback = tuple(file.name for file in standing.feedback(marked))
            version = _Version(marked, personal, tables.to_send_name(marked.team) in to_send, feedback)
            self._made[version] = earlier.get(version) or self._write_report(version, standing.digests[marked.team.id])

        for name, data in gradebooks.items():
            out.write(name, data)
        if "feedback.zip" in names:
            files = [file for made in self._made.values() for file in made.feedback]
            out.write("feedback.zip", zipped_uncompressed(files))
        if to_send:
            out.write("to-send.csv", tables.to_send_csv(standing))
        out.write("marks.csv", tables.marks_csv(standing.teams, standing.assignment))
        out.write("index.html", self.class_page(standing))
        out.write(
            "results.json", tables.results_json(standing, [made.json for made in self._made.values()], self.pairs)
        )
        out.keep_only(names | set(pair_names(self.pairs)))

    def class_page(self, standing: Standing, desk: object = None) -> str:
        uploads = to_upload([marked.team for marked in standing.teams], standing.roster, standing.memory)
        return pages.class_page(standing, self.pairs, uploads, desk)

    def _write_report(self, version: _Version, digest: str | None) -> _Made:
        marked = version.marked
        page = team_page(marked, self.lang, has_personal_rulings=version.has_personal_rulings)
        self.out.write(tables.report_name(marked.team), with_staff_links(page, marked))
        if version.is_to_send:
            self.out.write(tables.to_send_name(marked.team), page)
        feedback = []
        for name in version.feedback:
            is_a_zip = name.lower().endswith(".zip")
            feedback.append((name, zipped([("feedback.html", page.encode())]) if is_a_zip else page.encode()))
        return _Made(tables.submission_json(marked, digest), feedback)
