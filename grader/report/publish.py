"""Writes every output of a batch."""

import hashlib
import json
from collections.abc import Iterator
from dataclasses import asdict

from grader.batch.out_folder import STATE, OutFolder
from grader.intake.layout import Submission
from grader.intake.roster import Roster
from grader.mark.marks import Marked
from grader.report import pages, tables
from grader.report.team_page import team_page, with_staff_links
from grader.resources import PACKAGE, TEMPLATES
from grader.teams.similarity import Pair, Work, similar_pairs
from grader.teams.teams import Team
from grader.words.language import Lang

_COMPARED = f"{STATE}/compared.json"


def file_names(teams: list[Team], roster: Roster | None) -> list[str]:
    names = ["index.html", "results.json", "marks.csv", *map(tables.report_name, teams)]
    names += [_source_name(team.id) for team in teams if team.counted.submission]
    names += ["grades.csv"] if roster else []
    return names + (["feedback.zip"] if any(team.counted.attempt for team in teams) else [])


def publish_sources(out: OutFolder, works: list[Work], starters: list[Submission]) -> list[Pair]:
    """The source pages and the similar pairs. They depend on the code alone, so an unchanged class skips them."""
    inputs = [(work.id, work.submission.digest, sorted(work.students)) for work in works]
    makers = [path.read_bytes() for path in sorted([*TEMPLATES.glob("*.*"), *PACKAGE.rglob("*.py")])]
    key = hashlib.sha256(repr([inputs, [s.digest for s in starters], makers]).encode()).hexdigest()
    try:
        kept = json.loads(out.read(_COMPARED) or b"{}")
    except ValueError:
        kept = {}
    unchanged = kept.get("key") == key
    pairs = [Pair(**pair) for pair in kept["pairs"]] if unchanged else similar_pairs(works, starters)
    if not unchanged:
        out.write(_COMPARED, "{}")  # the pages are about to change, and the run may be interrupted
    by_id = {work.id: work for work in works}
    names = [f"similar/{rank}.html" for rank in range(1, len(pairs) + 1)]
    out.claim(names)
    for name, pair in zip(names, pairs, strict=True):
        if not unchanged or not (out.path / name).exists():
            out.write(name, pages.pair_page(pair, by_id[pair.first], by_id[pair.second]))
    for work in works:
        if not work.earlier_term and (not unchanged or not (out.path / _source_name(work.id)).exists()):
            out.write(_source_name(work.id), pages.source_page(work.id, work.submission))
    out.write(_COMPARED, json.dumps({"key": key, "pairs": list(map(asdict, pairs))}))
    return pairs


def publish_marks(
    out: OutFolder,
    teams: list[Marked],
    digests: dict[str, str | None],
    roster: Roster | None,
    pairs: list[Pair],
    seed: int,
    lang: Lang,
) -> list[str]:
    """Returns the files that are ready to upload."""
    uploads = []
    feedback = tables.zipped(_write_reports(out, teams, lang))
    if roster:
        out.write("grades.csv", tables.grades_csv(roster, teams))
        uploads.append("grades.csv")
    if any(marked.team.counted.attempt for marked in teams):
        out.write("feedback.zip", feedback)
        uploads.append("feedback.zip")
    out.write("marks.csv", tables.marks_csv(teams))
    out.write("index.html", pages.class_page(teams, roster, pairs, seed, uploads))
    out.write("results.json", tables.results_json(teams, digests, pairs, seed))
    out.remove_leftovers()
    return uploads


def _write_reports(out: OutFolder, teams: list[Marked], lang: Lang) -> Iterator[tuple[str, bytes]]:
    """Writes the staff's copy of each report, and yields the students' copies, one at a time to save memory."""
    for marked in teams:
        page = team_page(marked, lang)
        out.write(tables.report_name(marked.team), with_staff_links(page, marked))
        for folder in tables.feedback_folders(marked.team):
            yield f"{folder}/feedback.html", page.encode()


def _source_name(id: str) -> str:
    return f"source/{id}.html"
