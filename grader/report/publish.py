"""Writes every file of the output folder: the reports, the class page, the digest, the gradebooks and feedback.zip."""

from dataclasses import dataclass, field
from typing import NamedTuple

from grader.batch.memory import Memory
from grader.batch.out_folder import OutFolder
from grader.intake.roster import Roster
from grader.mark.marks import MarkedTeam
from grader.report import integrity, tables
from grader.report.class_page import class_page
from grader.report.code_pages import pair_names, publish_code, source_name
from grader.report.digest import DIGEST, digest_page
from grader.report.standing import Standing
from grader.report.team_page import team_page, with_staff_links
from grader.report.zips import zipped
from grader.rulings.ruling import ADJUSTMENTS
from grader.teams.similarity import ComparedWork, Pair
from grader.teams.team import Team
from grader.words.lang import Lang


def file_names(teams: list[Team], roster: Roster | None, memory: Memory) -> list[str]:
    """The names of the files to write, as far as they are known before anything is graded."""
    names = ["index.html", DIGEST, "results.json", "marks.csv"]
    names += [tables.report_name(team) for team in teams]
    names += [source_name(team.id) for team in teams if team.counted.submission]
    return names + to_upload(teams, roster, memory)


def to_upload(teams: list[Team], roster: Roster | None, memory: Memory) -> list[str]:
    """The names of the files that are for the course's system."""
    names = []
    if roster:
        names.append("grades.csv")
        if memory.last_publication(roster.destination):
            names.append("changes.csv")
    if any(team.counted.attempt for team in teams):
        names.append("feedback.zip")
    return names


class _Version(NamedTuple):
    """All that a team's files depend on. While it stays the same, they need not be made again."""

    marked: MarkedTeam
    has_personal_rulings: bool
    is_to_send: bool
    """The report must be sent by hand to a member whom feedback.zip cannot reach."""
    feedback_names: tuple[str, ...]
    """The names that the report has in feedback.zip."""


class _Made(NamedTuple):
    """One team's share of the files that the whole class has in common."""

    json: str
    """Its line of results.json."""
    feedback: list[tuple[str, bytes]]
    """The name and content of each of its files in feedback.zip."""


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
        out = self.out
        teams = [marked.team for marked in standing.teams]
        to_send = {tables.to_send_name(row.teams[0].team) for row in standing.out_of_reach}
        names = set(file_names(teams, standing.roster, standing.memory)) | to_send
        if to_send:
            names.add("to-send.csv")
        out.claim(names)

        self.pairs = publish_code(out, _works_to_compare(teams) + self.earlier_terms, self.starters, standing)
        self._write_changed_reports(standing, to_send)
        for name, data in gradebooks.items():
            out.write(name, data)
        if "feedback.zip" in names:
            out.write("feedback.zip", self._feedback_zip())
        if to_send:
            out.write("to-send.csv", tables.to_send_csv(standing))
        out.write("marks.csv", tables.marks_csv(standing.teams, standing.assignment))
        out.write("index.html", self.class_page(standing))
        out.write(DIGEST, digest_page(standing))
        submissions = [made.json for made in self._made.values()]
        out.write("results.json", tables.results_json(standing, submissions, self.pairs))
        out.keep_only(names.union(pair_names(self.pairs), integrity.case_files_in(out)))

    def class_page(self, standing: Standing, desk: object = None) -> str:
        uploads = to_upload([marked.team for marked in standing.teams], standing.roster, standing.memory)
        return class_page(standing, self.pairs, uploads, integrity.case_files_in(self.out), desk)

    def _write_changed_reports(self, standing: Standing, to_send: set[str]) -> None:
        last_time = self._made
        self._made = {}
        for marked in standing.teams:
            version = _Version(
                marked=marked,
                has_personal_rulings=_has_personal_rulings(marked, standing),
                is_to_send=tables.to_send_name(marked.team) in to_send,
                feedback_names=tuple(file.name for file in standing.feedback(marked)),
            )
            if version in last_time:
                self._made[version] = last_time[version]
            else:
                self._made[version] = self._write_report(version, standing.digests[marked.team.id])

    def _write_report(self, version: _Version, digest: str | None) -> _Made:
        marked = version.marked
        page = team_page(marked, self.lang, has_personal_rulings=version.has_personal_rulings)
        self.out.write(tables.report_name(marked.team), with_staff_links(page, marked))
        if version.is_to_send:
            self.out.write(tables.to_send_name(marked.team), page)
        feedback = [(name, _feedback_content(name, page)) for name in version.feedback_names]
        return _Made(tables.submission_json(marked, digest), feedback)

    def _feedback_zip(self) -> bytes:
        files = []
        for made in self._made.values():
            files += made.feedback
        return zipped(files)


def _works_to_compare(teams: list[Team]) -> list[ComparedWork]:
    works = []
    for team in teams:
        if team.counted.submission:
            works.append(ComparedWork(team.id, team.counted.submission, frozenset(team.students)))
    return works


def _has_personal_rulings(marked: MarkedTeam, standing: Standing) -> bool:
    """Is there a ruling on one member alone that may make their mark differ from the team's?"""
    for row in standing.members(marked):
        for ruling in row.rulings:
            if ruling.action in ("mark", "excused", *ADJUSTMENTS) or ruling.cost:
                return True
    return False


def _feedback_content(name: str, page: str) -> bytes:
    """Canvas names a feedback file after the student's own upload, so the report may have to be a zip itself."""
    if name.lower().endswith(".zip"):
        return zipped([("feedback.html", page.encode())])
    return page.encode()
