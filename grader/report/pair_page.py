"""Makes the page of a similar pair: two teams' code side by side, under the facts that an inquiry would ask for."""

from typing import NamedTuple

from markupsafe import Markup

from grader.report.integrity import PairFacts
from grader.report.listings import with_links
from grader.report.pages import render
from grader.teams.similarity import ComparedWork, Pair, first_lines, matching_lines, own_code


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
    matching_lines: int


def pair_page(pair: Pair, first: ComparedWork, second: ComparedWork, facts: PairFacts, *, stands_alone: bool) -> str:
    """Each matching line links to its counterpart on the other side. A page that stands alone links nowhere else."""
    shared = set(pair.shared)
    left = _best_matches(first, shared)
    right = _best_matches(second, shared)
    sides = [
        _PairSide(first, _linked_files(left, 0, counterparts=_links_to(right, side=1)), _lines_in(left)),
        _PairSide(second, _linked_files(right, 1, counterparts=_links_to(left, side=0)), _lines_in(right)),
    ]
    assignment = first.submission.assignment
    return render("pair.html", assignment=assignment, pair=pair, sides=sides, facts=facts, stands_alone=stands_alone)


def _lines_in(matches: list[_Match]) -> int:
    return sum(len(match.lines) for match in matches)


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
