"""Makes the text of results.json and of the CSV files."""

import csv
import io
import json

from grader.mark.findings import Finding, MarkedCase
from grader.mark.gradebook import GradebookRow
from grader.mark.marks import MarkedTeam
from grader.model.assignment import Assignment
from grader.report.examples import first_example_of
from grader.report.standing import Standing
from grader.teams.similarity import Pair
from grader.teams.team import Team
from grader.text import number, printable
from grader.words.wording import wording

_FORMULA_STARTS = ("=", "+", "-", "@")


def report_name(team: Team) -> str:
    return f"reports/{team.id}.html"


def results_json(standing: Standing, submissions: list[str], pairs: list[Pair]) -> str:
    """One submission to a line, so that it can be searched and compared as text."""
    similar = [{"first": pair.first, "second": pair.second, "score": round(pair.score, 3)} for pair in pairs]
    students = [_student(row) for row in standing.rows]
    head = {"format": 1, "seed": standing.seed, "similar": similar, "students": students}
    unclosed_head = json.dumps(head, ensure_ascii=False).removesuffix("}")
    return unclosed_head + ', "submissions": [\n' + ",\n".join(submissions) + "\n]}\n"


def _student(row: GradebookRow) -> dict[str, object]:
    team_ids = [marked.team.id for marked in row.teams]
    return {"id": row.student.key, "mark": row.mark, "blank": row.blank or None, "teams": team_ids}


def submission_json(marked: MarkedTeam, digest: str | None) -> str:
    """One team's line of results.json."""
    findings = [_finding(finding) for finding in marked.findings]
    cases = [_case(marked_case, marked.assignment) for marked_case in marked.cases]
    submission = {
        "id": marked.team.id,
        "source": marked.team.counted.source,
        "students": marked.team.students,
        "mark": marked.mark,
        "withheld": marked.withheld or None,
        "flags": list(map(str, marked.flags)),
        "report": report_name(marked.team),
        "digest": digest,
        "findings": findings,
        "cases": cases,
    }
    return json.dumps(submission, ensure_ascii=False)


def _case(marked_case: MarkedCase, assignment: Assignment) -> dict[str, object]:
    return {
        "id": marked_case.case.id,
        "part": marked_case.part,
        "topic": marked_case.case.topic,
        "verdict": marked_case.outcome.verdict,
        "mark": round(marked_case.mark, 6),
        "out_of": round(marked_case.out_of, 6),
        "message": wording(assignment).what_was_seen(marked_case.outcome),
    }


def _finding(finding: Finding) -> dict[str, object]:
    file = line = None
    if finding.place:
        file, line = finding.place.file, finding.place.line
    returns = finding.returns
    if returns is not None:
        returns = round(returns, 6)
    return {
        "method": finding.method,
        "file": file,
        "line": line,
        "ran": _lines_that_ran(finding, file),
        "marks": round(finding.marks, 6),
        "returns": returns,
        "not_judged": round(finding.not_judged, 6),
        "cases": [marked_case.case.id for marked_case in finding.cases],
    }


def _lines_that_ran(finding: Finding, file: str | None) -> list[int | None]:
    """In the failing call that its card shows. It is empty if that call could not be run again."""
    replay = first_example_of(finding).outcome.replay
    if replay is None:
        return []
    return [place.line for place in replay.ran if place.file == file]


def mark_in_words(mark: float | None, withheld: str | None) -> str:
    """A mark in words, such as "87.5", "87.5 (blank: late)" or "no mark"."""
    if mark is None:
        return "no mark"
    if withheld:
        return f"{number(mark)} (blank: {withheld})"
    return number(mark)


def marks_csv(teams: list[MarkedTeam], assignment: Assignment) -> str:
    part_headings = [f"part {part}" for part in assignment.parts]
    rows = [["id", "students", "mark", *part_headings, "withheld", "flags"]]
    for marked in teams:
        parts = [_part_cell(marked, part) for part in assignment.parts]
        mark = "" if marked.mark is None else number(marked.mark)
        flags = " | ".join(map(str, marked.flags))
        rows.append([marked.team.id, " ".join(marked.team.students), mark, *parts, marked.withheld, flags])
    return _for_a_spreadsheet(rows)


def _part_cell(marked: MarkedTeam, part: int) -> str:
    if not marked.record:
        return ""
    return number(marked.total(part).mark)


def gradebooks(standing: Standing) -> dict[str, bytes]:
    """The files to import, by name."""
    if standing.roster is None:
        return {}
    imports = standing.imports
    tables = {"grades.csv": imports.table(imports.ready)}
    if imports.published is not None:
        tables["changes.csv"] = imports.table(imports.changed)
    return {name: _for_a_spreadsheet(table).encode(errors="replace") for name, table in tables.items()}


def to_send_name(team: Team) -> str:
    return f"to-send/{team.id}.html"


def to_send_csv(standing: Standing) -> str:
    """The list for a mail merge. Without its byte-order mark, Excel and Word would garble accented names."""
    rows = [["name", "id", "email", "report"]]
    for row in standing.out_of_reach:
        rows.append([row.student.name, row.student.key, row.student.email, to_send_name(row.teams[0].team)])
    return "\ufeff" + _for_a_spreadsheet(rows)


def _for_a_spreadsheet(rows: list[list[str]]) -> str:
    text = io.StringIO()
    writer = csv.writer(text)
    for row in rows:
        writer.writerow([_as_text(cell) for cell in row])
    return text.getvalue()


def _as_text(cell: str) -> str:
    """A spreadsheet would run a cell that begins like a formula, so such a cell gets an apostrophe in front."""
    cell = printable(cell)
    if cell == "-":  # Moodle writes this for "no date"
        return cell
    if cell.lstrip().startswith(_FORMULA_STARTS):
        return f"'{cell}"
    return cell
