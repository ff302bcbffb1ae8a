"""Fills in the templates of report_templates/, and makes the staff's pages: the class, a source, a similar pair.

Each page is one self-contained file.
"""

import statistics
from collections.abc import Sequence
from functools import cache
from typing import NamedTuple
from urllib.parse import quote

from jinja2 import Environment, FileSystemLoader, StrictUndefined
from markupsafe import Markup

from grader.intake.layout import Submission
from grader.intake.lms import SYSTEMS
from grader.mark.findings import Finding
from grader.report import headlines, overview
from grader.report.attention import attention, leave_all
from grader.report.listings import comments_in, whole_file, with_links
from grader.report.mistakes import mistakes_of
from grader.report.offers import undo
from grader.report.standing import Standing
from grader.resources import TEMPLATES
from grader.rulings.lines import entry_lines, indent_in
from grader.rulings.ruling import Ruling
from grader.teams.similarity import ComparedWork, Pair, first_lines, matching_lines, own_code
from grader.text import counted, number, printable
from grader.words.wording import wording


class _FileListing(NamedTuple):
    name: str
    html: Markup


class _Match(NamedTuple):
    """A file that has lines in common with the other team's work."""

    path: str
    text: str
    lines: dict[int, int]
    """The number of each line that matches, and its fingerprint."""


class _PairSide(NamedTuple):
    """One of the two columns of a pair's page."""

    work: ComparedWork
    files: list[_FileListing]


@cache
def _templates() -> Environment:
    environment = Environment(
        loader=FileSystemLoader(TEMPLATES),
        autoescape=True,
        undefined=StrictUndefined,
        trim_blocks=True,
        lstrip_blocks=True,
        auto_reload=False,
    )
    environment.policies["json.dumps_kwargs"] = {}  # an entry's keys keep their order
    environment.filters.update(number=number, counted=counted, quote=quote)
    environment.globals.update(undo=undo, entry_lines=entry_lines, lang="en", label=_label_in_english)
    return environment


def _label_in_english(finding: Finding) -> str:
    return wording(finding.assignment).of(headlines.label(finding))


def render(template: str, **values: object) -> str:
    return printable(_templates().get_template(template).render(**values))


def class_page(standing: Standing, pairs: list[Pair], uploads: list[str], desk: object) -> str:
    """With a `desk`, it has forms in place of lines to paste."""
    teams = standing.teams
    marks = overview.released_marks(teams)
    median = statistics.median(marks) if marks else None
    # An entry that names several teams gives a ruling for each, and is listed once.
    by_entry = {(ruling.path, ruling.index): ruling for ruling in standing.rulings}
    mistakes = {marked: mistakes_of(marked) for marked in teams}
    sandboxes = {marked.record.sandbox for marked in teams if marked.record}
    how_to_import = SYSTEMS[standing.roster.lms].HOW_TO_IMPORT if standing.roster else ""
    return render(
        "class.html",
        assignment=standing.assignment,
        standing=standing,
        desk=desk,
        teams=teams,
        roster=standing.roster,
        memory=standing.memory,
        median=median,
        attention=attention(standing),
        leave_all=leave_all,
        indent=indent_in(standing.files[0]),
        entries=list(by_entry.values()),
        occasions=overview.changes_by_occasion(standing),
        why_blank=overview.why_blank,
        mistakes=mistakes,
        causes=overview.commonest_causes(mistakes),
        spread=overview.spread(teams),
        rates=overview.pass_rates(teams),
        sandboxes=sorted(sandboxes),
        pairs=pairs,
        uploads=uploads,
        how_to_import=how_to_import,
    )


def source_page(id: str, submission: Submission, comments: Sequence[Ruling] = ()) -> str:
    files = []
    for index, (name, text) in enumerate(submission.source.items(), 1):
        html = whole_file(name, text, f"file{index}-", comments=comments_in(name, comments))
        files.append(_FileListing(name, html))
    return render("source.html", id=id, readme=submission.readme, files=files)


def pair_page(pair: Pair, first: ComparedWork, second: ComparedWork) -> str:
    """Two teams' code side by side. Each matching line links to its counterpart on the other side."""
    shared = set(pair.shared)
    left = _best_matches(first, shared)
    right = _best_matches(second, shared)
    left_files = _linked_files(left, side=0, counterparts=_links_to(right, side=1))
    right_files = _linked_files(right, side=1, counterparts=_links_to(left, side=0))
    return render("pair.html", pair=pair, sides=[_PairSide(first, left_files), _PairSide(second, right_files)])


def _best_matches(work: ComparedWork, shared: set[int]) -> list[_Match]:
    """The files that match, with the most lines first. Of a file's copies in several parts, only the best is kept."""
    best: dict[str, _Match] = {}
    for path, text in own_code(work.submission).items():
        lines = matching_lines(path, text, shared)
        if not lines:
            continue
        name = path.rpartition("/")[2]
        if name not in best or len(lines) > len(best[name].lines):
            best[name] = _Match(path, text, lines)
    return sorted(best.values(), key=lambda match: -len(match.lines))


def _links_to(matches: list[_Match], side: int) -> dict[int, str]:
    """For each fingerprint, a link to the line where it first appears on this side."""
    links: dict[int, str] = {}
    for index, match in enumerate(matches):
        for fingerprint, line in first_lines(match.path, match.text).items():
            links.setdefault(fingerprint, f"#{_anchor(side, index)}{line}")
    return links


def _linked_files(matches: list[_Match], side: int, counterparts: dict[int, str]) -> list[_FileListing]:
    files = []
    for index, match in enumerate(matches):
        links = {}
        for line, fingerprint in match.lines.items():
            if fingerprint in counterparts:
                links[line] = counterparts[fingerprint]
        files.append(_FileListing(match.path, with_links(match.path, match.text, _anchor(side, index), links)))
    return files


def _anchor(side: int, file_index: int) -> str:
    return f"s{side}f{file_index}-"
