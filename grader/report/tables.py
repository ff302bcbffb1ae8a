"""results.json, and the CSV files."""

import csv
import io
import json

from grader.mark.findings import Finding
from grader.mark.marks import Marked
from grader.model.assignment import Assignment
from grader.report.standing import Standing
from grader.teams.similarity import Pair
from grader.teams.team import Team
from grader.text import number, printable
from grader.words.wording import wording


def report_name(team: Team) -> str:
    return f"reports/{team.id}.html"


def results_json(standing: Standing, submissions: list[str], pairs: list[Pair]) -> str:
    """One submission to a line, so that it can be searched and compared as text."""
    similar = [{"first": pair.first, "second": pair.second, "score": round(pair.score, 3)} for pair in pairs]
    students = [
        {
            "id": row.student.key,
            "mark": row.mark,
            "blank": row.blank or None,
            "teams": [marked.team.id for marked in row.teams],
        }
        for row in standing.rows
    ]
    head = {"format": 1, "seed": standing.seed, "similar": similar, "students": students}
    return json.dumps(head, ensure_ascii=False)[:-1] + ', "submissions": [\n' + ",\n".join(submissions) + "\n]}\n"


def submission_json(marked: Marked, digest: str | None) -> str:
    return json.dumps(_submission(marked, digest), ensure_ascii=False)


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
                "message": wording(marked.assignment).what_was_seen(each.outcome),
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
        "returns": None if finding.returns is None else round(finding.returns, 6),
        "not_judged": round(finding.not_judged, 6),
        "cases": [each.case.id for each in finding.cases],
    }


def standing(mark: float | None, withheld: str | None = None) -> str:
    return "no mark" if mark is None else f"{number(mark)} (blank: {withheld})" if withheld else number(mark)


def marks_csv(teams: list[Marked], assignment: Assignment) -> str:
    rows = [["id", "students", "mark", *(f"part {part}" for part in assignment.parts), "withheld", "flags"]]
    for marked in teams:
        parts = [number(marked.total(part)[0]) if marked.record else "" for part in assignment.parts]
        mark = "" if marked.mark is None else number(marked.mark)
        flags = " | ".join(map(str, marked.flags))
        rows.append([marked.team.id, " ".join(marked.team.students), mark, *parts, marked.withheld, flags])
    return _for_a_spreadsheet(rows)


def gradebooks(standing: Standing) -> dict[str, bytes]:
    """The files to import, by name."""
    if standing.roster is None:
        return {}
    imports = standing.imports
    rows = {"grades.csv": imports.ready}
    if imports.published is not None:
        rows["changes.csv"] = imports.changed
    return {name: _for_a_spreadsheet(imports.table(each)).encode(errors="replace") for name, each in rows.items()}


def to_send_name(team: Team) -> str:
    return f"to-send/{team.id}.html"


def to_send_csv(standing: Standing) -> str:
    """With a byte-order mark, without which Excel and Word garble accented names."""
    rows = [["name", "id", "email", "report"]]
    for row in standing.out_of_reach:
        rows.append([row.student.name, row.student.key, row.student.email, to_send_name(row.teams[0].team)])
    return "\ufeff" + _for_a_spreadsheet(rows)


def _for_a_spreadsheet(rows: list[list[str]]) -> str:
    text = io.StringIO()
    csv.writer(text).writerows(map(_as_text, row) for row in rows)
    return text.getvalue()


def _as_text(cell: str) -> str:
    """A spreadsheet would run a cell that begins like a formula. A lone dash is Moodle's word for no date."""
    cell = printable(cell)
    return f"'{cell}" if cell != "-" and cell.lstrip().startswith(tuple("=+-@")) else cell
