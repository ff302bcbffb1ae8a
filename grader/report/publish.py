"""Writes every output of a batch."""

import hashlib
import json
from dataclasses import asdict

from grader.batch.out_folder import STATE, OutFolder
from grader.batch.store import grader_digest
from grader.intake.layout import Submission
from grader.intake.roster import Roster
from grader.mark.marks import Marked
from grader.report import pages, tables
from grader.resources import TEMPLATES
from grader.teams.similarity import Pair, Work, similar_pairs
from grader.teams.teams import Team

_COMPARED = f"{STATE}/compared.json"


def file_names(teams: list[Team], roster: Roster | None) -> list[str]:
    names = ["index.html", "results.json", "marks.csv", *map(tables.report_name, teams)]
    names += [_source_name(team.id) for team in teams if team.counted.submission]
    names += ["grades.csv"] if roster else []
    return names + (["feedback.zip"] if any(team.counted.attempt for team in teams) else [])


def publish_sources(out: OutFolder, works: list[Work], starters: list[Submission]) -> list[Pair]:
    """The source pages and the similar pairs. They depend on the code alone, so an unchanged class skips them."""
    inputs = [(work.id, work.submission.digest, sorted(work.students)) for work in works]
    templates = [path.read_bytes() for path in sorted(TEMPLATES.glob("*.*"))]
    key = hashlib.sha256(repr([inputs, [s.digest for s in starters], grader_digest(), templates]).encode()).hexdigest()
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
) -> list[str]:
    """Returns the files that are ready to upload."""
    uploads = []
    for marked in teams:
        out.write(tables.report_name(marked.team), pages.team_page(marked))
    if roster:
        out.write("grades.csv", tables.grades_csv(roster, teams))
        uploads.append("grades.csv")
    if any(marked.team.counted.attempt for marked in teams):
        files = (
            (f"{folder}/feedback.html", (out.path / tables.report_name(marked.team)).read_bytes())
            for marked in teams
            for folder in tables.feedback_folders(marked.team)
        )
        out.write("feedback.zip", tables.zipped(files))
        uploads.append("feedback.zip")
    out.write("marks.csv", tables.marks_csv(teams))
    out.write("index.html", pages.class_page(teams, roster, pairs, seed, uploads))
    out.write("results.json", tables.results_json(teams, digests, pairs, seed))
    out.remove_leftovers()
    return uploads


def _source_name(id: str) -> str:
    return f"source/{id}.html"
