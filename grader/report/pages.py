"""The staff's pages, and the templates that every page is made from. Each page is one self-contained file."""

import statistics
from collections.abc import Sequence
from functools import cache
from typing import NamedTuple
from urllib.parse import quote

from jinja2 import Environment, FileSystemLoader, StrictUndefined

from grader.intake.layout import Submission
from grader.intake.lms import SYSTEMS
from grader.report import headlines, overview
from grader.report.attention import attention, leave_all
from grader.report.listings import comments_in, whole_file, with_links
from grader.report.offers import undo
from grader.report.standing import Standing
from grader.resources import TEMPLATES
from grader.rulings.lines import entry_lines, indent_in
from grader.rulings.ruling import Ruling
from grader.teams.similarity import ComparedWork, Pair, first_lines, matching_lines, own_code
from grader.text import counted, number, printable
from grader.words.wording import wording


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
    environment.globals.update(
        undo=undo,
        entry_lines=entry_lines,
        lang="en",
        label=lambda finding: wording(finding.assignment).of(headlines.label(finding)),
    )
    return environment


def render(template: str, **values: object) -> str:
    return printable(_templates().get_template(template).render(**values))


def class_page(standing: Standing, pairs: list[Pair], uploads: list[str], desk: object) -> str:
    """With a `desk`, it has forms in place of lines to paste."""
    teams, marks = standing.teams, overview.released_marks(standing.teams)
    return render(
        "class.html",
        assignment=standing.assignment,
        standing=standing,
        desk=desk,
        teams=teams,
        roster=standing.roster,
        memory=standing.memory,
        median=statistics.median(marks) if marks else None,
        attention=attention(standing),
        leave_all=leave_all,
        indent=indent_in(standing.files[0]),
        entries=list({(ruling.path, ruling.index): ruling for ruling in standing.rulings}.values()),
        occasions=overview.changes_by_occasion(standing),
        why_blank=overview.why_blank,
        causes=overview.commonest_causes(teams),
        spread=overview.spread(teams),
        rates=overview.pass_rates(teams),
        sandboxes=sorted({marked.record.sandbox for marked in teams if marked.record}),
        pairs=pairs,
        uploads=uploads,
        how_to_import=SYSTEMS[standing.roster.lms].HOW_TO_IMPORT if standing.roster else "",
    )


def source_page(id: str, submission: Submission, comments: Sequence[Ruling] = ()) -> str:
    files = []
    for index, (name, text) in enumerate(submission.source.items(), 1):
        files.append((name, whole_file(name, text, f"file{index}-", comments=comments_in(name, comments))))
    return render("source.html", id=id, readme=submission.readme, files=files)


class _Match(NamedTuple):
    path: str
    text: str
    lines: dict[int, int]
    """Each line that matches, and its fingerprint."""


def pair_page(pair: Pair, first: ComparedWork, second: ComparedWork) -> str:
    matches = [_best_matches(work, set(pair.shared)) for work in (first, second)]
    sides = []
    for side, work in enumerate((first, second)):
        counterparts: dict[int, str] = {}
        for index, other in enumerate(matches[1 - side]):
            for each, line in first_lines(other.path, other.text).items():
                counterparts.setdefault(each, f"#s{1 - side}f{index}-{line}")
        files = []
        for index, (path, text, lines) in enumerate(matches[side]):
            links = {line: counterparts[each] for line, each in lines.items() if each in counterparts}
            files.append((path, with_links(path, text, f"s{side}f{index}-", links)))
        sides.append((work, files))
    return render("pair.html", pair=pair, sides=sides)


def _best_matches(work: ComparedWork, shared: set[int]) -> list[_Match]:
    """Of the copies of a file in several parts, the one with the most matches stands for all."""
    best: dict[str, _Match] = {}
    for path, text in own_code(work.submission).items():
        lines, name = matching_lines(path, text, shared), path.rpartition("/")[2]
        if len(lines) > (len(best[name].lines) if name in best else 0):
            best[name] = _Match(path, text, lines)
    return sorted(best.values(), key=lambda match: -len(match.lines))
