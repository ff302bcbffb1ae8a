"""Reads the rulings files, and checks each entry against the cases."""

from functools import lru_cache
from pathlib import Path
from typing import Any

from grader.model.assignment import EITHER, Assignment
from grader.model.assignment_file import Format
from grader.model.record import DOES_NOT_COMPILE
from grader.model.rubric import Rubric
from grader.rulings.ruling import EVERYONE, Ruling, WrittenRuling
from grader.text_file import read_text
from grader.yaml_file import Strict, YamlFile

TEMPLATE = """\
# Your rulings. `grader review` writes them here, and you may too: `grader grade --out` this folder applies them.
# Each has a `team` (a name on the class page, a member's number, a list, or all) or one `student`, a `reason`,
# which a team sees unless the ruling is on one student or is a hold, and one of:
#   mark:                the whole mark; with case: or topic:, that one's mark
#   forgive: true        with case:, topic: or finding:, returns all that it lost
#   add_marks:           or deduct_marks: or deduct_percent:
#   excused: true        for a student: leave the mark blank
#   due:                 an extension, such as 2019-02-27 23:30
#   students:            everyone whom it belongs to, such as [300000001, 300000002]
#   attempt:             which upload counts, by the name of its folder
#   confirm: true        release a mark that is held as incomplete
#   ignore: true         leave it out, such as a duplicate
#   hold: true           keep the mark and the report back, and tell nobody
#   comment:             a remark for the team, which needs no reason
#   note:                a remark that no student sees. It may stand alone, or in place of a reason
format: 1
adjustments:
"""


class _AdjustmentsFile(Strict):
    format: Format
    adjustments: list[WrittenRuling] = []


def rulings_file_at(path: Path) -> YamlFile:
    return _parsed(path, read_text(path))


# The desk looks at the file before every page, and it has seldom changed.
_parsed = lru_cache(maxsize=8)(YamlFile)


@lru_cache(maxsize=8)
def entries_of(file: YamlFile) -> list[WrittenRuling]:
    return file.parse(_AdjustmentsFile).adjustments


def read_rulings(files: list[YamlFile], rubric: Rubric) -> list[Ruling]:
    """In the order of the files. An entry that names several teams is a ruling for each."""
    rulings = []
    for file in files:
        for index, entry in enumerate(entries_of(file)):
            if entry.value is False:  # switched off, as in `hold: false`
                continue
            for ruling in _rulings_from(entry, file, index, rubric.assignment):
                _check_against(rubric, ruling)
                rulings.append(ruling)
    return rulings


def _rulings_from(entry: WrittenRuling, file: YamlFile, index: int, assignment: Assignment) -> list[Ruling]:
    where = ("adjustments", index)
    fields: dict[str, Any] = {key: getattr(entry, key) for key in WrittenRuling.model_fields}
    fields["path"] = file.path
    fields["index"] = index
    fields["file_line"] = file.line_of(where)
    fields["ambiguity"] = _ambiguity(entry, file.as_typed(where), assignment)
    if entry.finding:
        fields["finding"] = assignment.key_for(entry.finding)
    return [Ruling.model_construct(**fields, name=name) for name in _names_in(entry)]


def _names_in(entry: WrittenRuling) -> list[str]:
    if entry.team:
        return entry.team
    if entry.student:
        return [entry.student]
    return [""]  # the price of a comment names nobody


def _ambiguity(entry: WrittenRuling, as_typed: dict[str, object], assignment: Assignment) -> str:
    """Why the entry could be read in two ways, or "" if it cannot."""
    for key in ("mark", "add_marks", "deduct_marks", "cost"):
        if "%" in str(as_typed.get(key, "")):
            return f"'{key}: {as_typed[key]}' could be marks or a percentage. Give marks, or use deduct_percent."
    if entry.sets_the_whole_mark and EVERYONE in entry.team:
        return f"This would give everyone {entry.mark:g} in all. Add the 'case' or 'topic', or name the teams."
    if entry.sets_the_whole_mark and _is_a_fraction(entry.mark):
        advice = f"Give the whole mark out of {assignment.marks_without_bonus:g}."
        return f"'mark: {as_typed['mark']}' could be a fraction, or lack its case. {advice}"
    if _is_a_fraction(entry.deduct_percent) and "%" not in str(as_typed["deduct_percent"]):
        return f"'deduct_percent: {as_typed['deduct_percent']}' could be a fraction. Write it with a % sign."
    return ""


def _is_a_fraction(value: float | None) -> bool:
    return value is not None and 0 < value < 1


def cases_named(ruling: WrittenRuling, rubric: Rubric) -> list[str]:
    """The ids of the ruling's case, or of its topic's cases."""
    if ruling.case:
        return [ruling.case] if ruling.case in rubric.worth else []
    case_ids = []
    for case, part in rubric.every_case:
        if case.topic == ruling.topic and ruling.part in (None, part):
            case_ids.append(case.id)
    return case_ids


def _check_against(rubric: Rubric, ruling: Ruling) -> None:
    """Rejects a ruling that names something the rubric lacks, or gives more marks than there are."""
    if ruling.mark and ruling.mark > rubric.assignment.full_marks:
        ruling.reject(f"a mark is {rubric.assignment.full_marks:g} at most")
    if ruling.case and ruling.case not in rubric.part_of and ruling.case not in rubric.worth:
        ruling.reject(f"there is no case '{ruling.case}'", ruling.case, rubric.worth)
    if ruling.topic and not cases_named(ruling, rubric):
        topics = {case.topic for case, _ in rubric.every_case} - {ruling.topic}
        ruling.reject(f"no case has the {ruling.about}", ruling.topic, topics)
    if ruling.finding:
        causes = _possible_causes(rubric)
        if not causes.issuperset(ruling.finding.split(EITHER)):
            ruling.reject(f"no finding can be named '{ruling.finding}'", ruling.finding, causes)
    if ruling.about and ruling.mark and not ruling.ambiguity:
        worth = sum(rubric.worth[case_id] for case_id in cases_named(ruling, rubric))
        if ruling.mark > worth + 0.005:  # marks are shown to two decimals, so the figure shown must be accepted
            ruling.reject(f"{ruling.case or ruling.topic} is out of {round(worth, 2):g}")


def _possible_causes(rubric: Rubric) -> set[str]:
    """Every name that a finding can have."""
    parts = [f"part-{part}" for part in rubric.assignment.parts]
    return {*rubric.assignment.members, DOES_NOT_COMPILE, "review", *rubric.worth, *parts}
