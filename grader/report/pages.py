"""The HTML pages. Each is one self-contained file."""

import statistics
from functools import cache, lru_cache
from html import escape
from urllib.parse import quote

from jinja2 import Environment, FileSystemLoader, StrictUndefined
from markupsafe import Markup

from grader.intake.layout import Submission
from grader.intake.roster import Roster
from grader.lexer import tokens
from grader.mark.marks import Marked, number
from grader.model.assignment import ASSIGNMENT
from grader.report import headings, overview, wording
from grader.resources import TEMPLATES
from grader.teams.similarity import Pair, Work, matching_lines, source_files
from grader.text import counted, printable

# The other flags may name another team, or are only a suspicion.
_SHOWN_TO_STUDENTS = ("late", "layout", "name", "language", "refused", "unreadable", "empty", "no-source", "newer-java")
_HIGHLIGHTED = ("comment", "string", "number", "keyword")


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
    environment.filters.update(message=wording.message_of, code=wording.code_of, label=wording.label)
    environment.globals.update(assignment=ASSIGNMENT, headings=headings)
    return environment


def _render(template: str, **values: object) -> str:
    return printable(_templates().get_template(template).render(**values))


def team_page(marked: Marked) -> str:
    submission = marked.team.counted.submission
    notes = [flag.text for flag in marked.flags if flag.kind in _SHOWN_TO_STUDENTS]
    attempt = marked.team.counted.attempt
    if attempt and attempt.when and len(marked.team.uploads) > 1:
        late = " A newer one missed the deadline." if marked.team.too_late else ""
        notes.append(f"The upload of {attempt.when:%Y-%m-%d %H:%M} was graded.{late}")
    return _render("team.html", marked=marked, notes=notes + (submission.repairs if submission else []))


def class_page(teams: list[Marked], roster: Roster | None, pairs: list[Pair], seed: int, uploads: list[str]) -> str:
    marks = [marked.mark for marked in teams if marked.mark is not None]
    return _render(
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
    files = [(name, _highlighted(name, text), set[int]()) for name, text in source_files(submission)]
    return _render("source.html", id=id, readme=submission.readme, files=files)


def pair_page(pair: Pair, first: Work, second: Work) -> str:
    sides = []
    for work in (first, second):
        # Of the copies of a file in several parts, the one with the most matches stands for all.
        best: dict[str, tuple[str, list[Markup], set[int]]] = {}
        for path, text in source_files(work.submission):
            lines, name = matching_lines(path, text, set(pair.shared)), path.rpartition("/")[2]
            if len(lines) > (len(best[name][2]) if name in best else 0):
                best[name] = path, _highlighted(name, text), lines
        sides.append((work.id, sorted(best.values(), key=lambda file: -len(file[2]))))
    return _render("pair.html", pair=pair, sides=sides)


def _highlighted(name: str, text: str) -> list[Markup]:
    return _highlighted_lines(text, name[name.rindex(".") :])


@lru_cache(maxsize=64)
def _highlighted_lines(text: str, suffix: str) -> list[Markup]:
    pieces, done = [], 0
    for kind, word, start in tokens(text, suffix):
        if kind in _HIGHLIGHTED:
            tag = f'<i class="{kind}">'
            pieces += [escape(text[done:start]), tag, escape(word).replace("\n", f"</i>\n{tag}"), "</i>"]
            done = start + len(word)
    return [Markup(line) for line in "".join([*pieces, escape(text[done:])]).rstrip("\n").split("\n")]
