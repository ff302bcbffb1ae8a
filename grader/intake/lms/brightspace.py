"""Brightspace: the names in its download, its grades export and import, and its zip of feedback."""

import re

from grader.dates import time_or_none
from grader.intake.lms.base import Attempt, Feedback, Mark, Problem, chosen_item, figure, read_figure, some_of
from grader.intake.roster import GradeItem, Roster, Student
from grader.intake.roster_table import Table, columns_in
from grader.model.assignment import Assignment

NAME = "Brightspace"
HOW_TO_IMPORT = (
    "Marks above the item's maximum are capped unless it has “Can Exceed” set, "
    "and importing into an item that is linked to the assignment publishes the marks."
)
IDS_ARE_STUDENT_NUMBERS = NAMES_EACH_UPLOAD = True

ID_HEADING = r"orgdefinedid|(id|code|identifiant)(defini\w+|del?org\w+)"

_IDS = re.compile(r"(\d+)-(\d+)\s*-\s+")
_DAY = r"(?:[^\W\d]+\.?\s+\d\d?|\d\d?(?:er)?\s+[^\W\d]+\.?)"
_TIME = r"\d\d?\s*[:_h.]?\s*\d\d(?:\s*[AaPp]\.?\s*[Mm]\.?)?"
_DATE = re.compile(rf"\s*-\s+({_DAY},?\s+\d{{4}},?\s+{_TIME})(?=\s*$|\s+-\s)")
_GRADE_ITEM = re.compile(r"(.+?)\s+Points\s+Grade\s*(?:<.*?(?:MaxPoints: ?(\d+(?:\.\d+)?).*)?>)?", re.IGNORECASE)


def parse_attempt(entry: str, is_folder: bool) -> tuple[Attempt, str] | None:
    ids = _IDS.match(entry)
    if not ids:
        return None
    rest = entry[ids.end() :]
    if date := _DATE.search(rest):
        name, end, when = rest[: date.start()], date.end(), time_or_none(date[1])
    else:
        dashes = list(re.finditer(r"\s*-\s+", rest))
        if len(dashes) < (1 if is_folder else 2) or len(ids[2]) < 3:  # not "2019-02 - ITI 1121 - A2"
            return None
        # The date is the first field after the name that holds a digit, or else the last before the file.
        fields = zip(dashes, [*(dash.start() for dash in dashes[1:]), len(rest)], strict=True)
        spans = [(dash.start(), end) for dash, end in fields][: None if is_folder else -1]
        start, end = next((span for span in spans if re.search(r"\d", rest[slice(*span)])), spans[-1])
        name, when = rest[:start], None
    folder = entry if is_folder else entry[: ids.end() + end]
    file = "" if is_folder else re.sub(r"^\s*-\s+", "", rest[end:]) or entry
    return Attempt(NAME, folder, f"{ids[1]}-{ids[2]}", " ".join(name.split()), when), file


def exported(header: list[str]) -> bool:
    return True


def id_column(header: list[str]) -> int | None:
    return next(iter(columns_in(header, ID_HEADING)), None)


def is_a_student(header: list[str], row: list[str]) -> bool:
    return True


def grade_item(table: Table, asked: str | None, assignment: Assignment) -> GradeItem:
    items = []
    for heading in table.header:
        if found := _GRADE_ITEM.fullmatch(" ".join(heading.split())):
            items.append(GradeItem(found[1], heading, float(found[2]) if found[2] else None))
    return chosen_item(table, items, asked and re.sub(r"\s+Points Grade.*", "", asked), NAME, assignment)


def completed(attempt: Attempt, roster: Roster) -> Attempt:
    """Its export does not have the numbers that its download uses."""
    return attempt


def gradebook(roster: Roster, marks: list[Mark]) -> list[list[str]]:
    def ids(student: Student) -> dict[str, str]:
        return {"OrgDefinedId": student.lms_id or student.number, "Username": student.username}

    keys = [key for key in ("OrgDefinedId", "Username") if any(ids(student)[key] for student in roster.students)]
    rows = [[*keys, f"{roster.item.name} Points Grade", "End-of-Line Indicator"]]
    for student, mark, *_ in marks:
        rows.append([*(f"#{ids(student)[key]}" if ids(student)[key] else "" for key in keys), figure(mark), "#"])
    return rows


def cell(roster: Roster, mark: Mark) -> str:
    return figure(mark.mark)


def problems(roster: Roster, marks: list[Mark]) -> list[Problem]:
    found = []
    blanked = [each.student for each in marks if each.mark is None and _exported_mark(roster, each.student)]
    if blanked:
        text = f"The export has a mark for {some_of(blanked)}, and we have a blank, which may erase it."
        found.append(Problem(text, blanked))
    most = roster.item.out_of
    if most is not None and not _is_seen_to_exceed(roster, most):
        # These rows stay in. They hold the right marks, and whether a bonus may pass the maximum is the course's rule.
        if any((each.mark or 0) > most for each in marks):
            text = f"Brightspace caps the marks above {figure(most)}, unless {roster.item.name} has “Can Exceed” set."
            found.append(Problem(text))
    return found


def _exported_mark(roster: Roster, student: Student) -> str:
    return student.cells.get(roster.item.heading or "", "")


def _is_seen_to_exceed(roster: Roster, most: float) -> bool:
    """The export does not say whether “Can Exceed” is set, but a mark above the maximum shows that it is."""
    for student in roster.students:
        mark = read_figure(_exported_mark(roster, student))
        if mark is not None and mark > most:
            return True
    return False


def feedback(attempts: list[Attempt], members: list[Student], roster: Roster | None) -> list[Feedback]:
    """It reaches only the uploader, who is known by name alone."""
    files = []
    for attempt in attempts:
        exactly = [each for each in roster.named(attempt.name) if each in members] if roster else []
        alike = exactly or [each for each in members if each.name and each.resembles(attempt.name)]
        files.append(Feedback(f"{attempt.folder}/feedback.html", alike if len(alike) == 1 else []))
    return files
