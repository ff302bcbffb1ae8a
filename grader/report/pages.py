"""The staff's pages, and the templates that every page is made from. Each page is one self-contained file."""

import statistics
from functools import cache
from urllib.parse import quote

from jinja2 import Environment, FileSystemLoader, StrictUndefined

from grader.intake.layout import Submission
from grader.intake.roster import Roster
from grader.mark.marks import Marked, number
from grader.model.assignment import ASSIGNMENT
from grader.report import headlines, overview
from grader.report.listings import Row, whole_file
from grader.resources import TEMPLATES
from grader.teams.similarity import Pair, Work, matching_lines, source_files
from grader.text import counted, printable
from grader.words.wording import worded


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
    environment.filters.update(number=number, counted=counted, quote=quote)
    environment.globals.update(assignment=ASSIGNMENT, lang="en", label=lambda finding: worded(headlines.label(finding)))
    return environment


def render(template: str, **values: object) -> str:
    return printable(_templates().get_template(template).render(**values))


def class_page(teams: list[Marked], roster: Roster | None, pairs: list[Pair], seed: int, uploads: list[str]) -> str:
    marks = [marked.mark for marked in teams if marked.mark is not None]
    return render(
        "class.html",
        teams=teams,
        roster=roster,
        median=statistics.median(marks) if marks else None,
        attention=overview.attention(teams, roster),
        causes=overview.commonest_causes(teams),
        spread=overview.spread(teams),
        rates=overview.pass_rates(teams),
        sandboxes=sorted({marked.record.sandbox for marked in teams if marked.record}),
        pairs=pairs,
        seed=seed,
        uploads=uploads,
    )


def source_page(id: str, submission: Submission) -> str:
    files = [(name, whole_file(name, text)) for name, text in source_files(submission)]
    return render("source.html", id=id, readme=submission.readme, files=files)


def pair_page(pair: Pair, first: Work, second: Work) -> str:
    sides = []
    for work in (first, second):
        # Of the copies of a file in several parts, the one with the most matches stands for all.
        best: dict[str, tuple[int, str, list[Row]]] = {}
        for path, text in source_files(work.submission):
            lines, name = matching_lines(path, text, set(pair.shared)), path.rpartition("/")[2]
            if len(lines) > (best[name][0] if name in best else 0):
                best[name] = len(lines), path, whole_file(name, text, lines)
        sides.append((work.id, sorted(best.values(), key=lambda file: -file[0])))
    return render("pair.html", pair=pair, sides=sides)
