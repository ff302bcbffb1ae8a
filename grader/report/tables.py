"""results.json, marks.csv, and the two files that go back to Brightspace."""

import csv
import io
import json
import zipfile
from collections.abc import Iterable, Iterator, Sequence

from grader.intake.roster import Roster
from grader.mark.findings import Finding
from grader.mark.marks import Marked, gradebook, number
from grader.model.assignment import ASSIGNMENT
from grader.teams.similarity import Pair
from grader.teams.teams import Team
from grader.words.wording import message_of


def report_name(team: Team) -> str:
    return f"reports/{team.id}.html"


def results_json(teams: list[Marked], digests: dict[str, str | None], pairs: list[Pair], seed: int) -> str:
    """One submission to a line, so that it can be searched and compared as text."""
    similar = [{"first": pair.first, "second": pair.second, "score": round(pair.score, 3)} for pair in pairs]
    lines = (json.dumps(_submission(marked, digests[marked.team.id]), ensure_ascii=False) for marked in teams)
    head = json.dumps({"format": 1, "seed": seed, "similar": similar}, ensure_ascii=False)
    return head[:-1] + ', "submissions": [\n' + ",\n".join(lines) + "\n]}\n"


def _submission(marked: Marked, digest: str | None) -> dict[str, object]:
    return {
        "id": marked.team.id,
        "source": marked.team.counted.source,
        "students": marked.team.students,
        "mark": marked.mark,
        "withheld": marked.withheld or None,
        "flags": list(map(str, marked.flags)),
        "report": report_name(marked.team),
        "digest": digest,
        "findings": [_finding(finding) for finding in marked.findings],
        "cases": [
            {
                "id": each.case.id,
                "part": each.part,
                "topic": each.case.topic,
                "verdict": each.outcome.verdict,
                "mark": round(each.mark, 6),
                "out_of": round(each.out_of, 6),
                "message": message_of(each.outcome),
            }
            for each in marked.cases
        ],
    }


def _finding(finding: Finding) -> dict[str, object]:
    return {
        "method": finding.method,
        "file": finding.place.file if finding.place else None,
        "line": finding.place.line if finding.place else None,
        "marks": round(finding.marks, 6),
        "cases": [each.case.id for each in finding.cases],
    }


def earlier_results(data: bytes | None) -> tuple[dict[str, str], dict[str, tuple[str, str | None]]]:
    """Each team's standing in the last results.json, and the source and digest of its work."""
    try:
        teams = json.loads(data or b"")["submissions"]
        standings = {each["id"]: standing(each["mark"], each["withheld"]) for each in teams}
        return standings, {each["id"]: (each["source"], each["digest"]) for each in teams}
    except (ValueError, KeyError, TypeError):
        return {}, {}


def standing(mark: float | None, withheld: str | None = None) -> str:
    return "no mark" if mark is None else f"{number(mark)} (blank: {withheld})" if withheld else number(mark)


def marks_csv(teams: list[Marked]) -> str:
    rows = [["id", "students", "mark", *(f"part {part}" for part in ASSIGNMENT.parts), "withheld", "flags"]]
    for marked in teams:
        parts = [number(marked.total(part)[0]) if marked.record else "" for part in ASSIGNMENT.parts]
        mark = "" if marked.mark is None else number(marked.mark)
        flags = " | ".join(map(str, marked.flags))
        rows.append([marked.team.id, " ".join(marked.team.students), mark, *parts, marked.withheld, flags])
    # A spreadsheet would run a cell that begins like a formula.
    return _csv([f"'{cell}" if cell.lstrip().startswith(tuple("=+-@")) else cell for cell in row] for row in rows)


def grades_csv(roster: Roster, teams: list[Marked]) -> str:
    keys = {"OrgDefinedId": "number", "Username": "username"}
    keys = {column: key for column, key in keys.items() if any(getattr(each, key) for each in roster.students)}
    rows = [[*keys, f"{roster.grade_item} Points Grade", "End-of-Line Indicator"]]
    for student, mark, _ in gradebook(roster, teams):
        ids = [f"#{value}" if (value := getattr(student, key)) else "" for key in keys.values()]
        rows.append([*ids, "" if mark is None else number(mark), "#"])
    return _csv(rows)


def _csv(rows: Iterable[Sequence[str]]) -> str:
    text = io.StringIO()
    csv.writer(text).writerows(rows)
    return text.getvalue()


def feedback_folders(team: Team) -> list[str]:
    """One for each member who uploaded: the attempt that counts, or else their newest."""
    attempts = [upload.attempt for upload in (*team.uploads, team.counted) if upload.attempt]
    return list({attempt.ids: attempt.folder for attempt in attempts}.values())


def zipped(files: Iterator[tuple[str, bytes]], executable: Sequence[str] = ()) -> bytes:
    data = io.BytesIO()
    with zipfile.ZipFile(data, "w") as archive:
        for name, content in files:
            info = zipfile.ZipInfo(name)
            info.external_attr = (0o100755 if name in executable else 0o100644) << 16
            archive.writestr(info, content, zipfile.ZIP_DEFLATED)
    return data.getvalue()
