"""The TA's last word: one hand-edited file, applied afresh on every run."""

from collections.abc import Collection
from dataclasses import dataclass
from datetime import datetime, time
from pathlib import Path
from typing import Annotated, Self

from pydantic import BeforeValidator, Field, NonNegativeFloat, model_validator

from grader.model.assignment import Format
from grader.model.rubric import Rubric
from grader.text import did_you_mean
from grader.yaml_file import Strict, YamlFile

TEMPLATE = """\
# Your rulings. Run the same command again to apply them: nothing is regraded. Teams see the reasons.
# Each has a team (its name on the class page, or a student number), a reason, and one of:
#   case: and mark:      one case's mark, which also settles a review
#   mark:                the whole mark
#   deduct_percent:      or deduct_marks:
#   due:                 an extension, such as 2019-02-27 23:30
#   students:            who it belongs to, such as [300000001, 300000002]
#   attempt:             which upload counts, by the name of its folder
#   confirm: true        release a mark that is held as incomplete
#   ignore: true         leave it out, such as a duplicate
#   comment:             a remark, which needs no reason
format: 1
adjustments:
"""


def parse_deadline(text: object) -> datetime:
    """A date alone means the end of that day. Brightspace's names carry no time zone, so neither does this."""
    written = " ".join(str(text).split())
    for form in (
        "%Y-%m-%d %H:%M",
        "%Y-%m-%dT%H:%M",
        "%Y-%m-%d %H:%M:%S",
        "%Y-%m-%dT%H:%M:%S",
        "%Y-%m-%d %I:%M %p",
        "%Y-%m-%d",
    ):
        try:
            moment = datetime.strptime(written.replace("/", "-"), form)
        except ValueError:
            continue
        return moment if "%M" in form else datetime.combine(moment, time(23, 59))
    raise ValueError(f"'{written}' is not a time such as 2019-02-25 23:30")


_Number = Annotated[NonNegativeFloat, BeforeValidator(lambda text: str(text).replace(",", ".").rstrip("% "))]


class Adjustment(Strict):
    team: str
    reason: str = ""
    case: str | None = None
    mark: Annotated[_Number, Field(le=110)] | None = None
    deduct_percent: Annotated[_Number, Field(le=100)] | None = None
    deduct_marks: _Number | None = None
    due: Annotated[datetime, BeforeValidator(parse_deadline)] | None = None
    students: (
        Annotated[list[str], BeforeValidator(lambda v: v.replace(",", " ").split() if isinstance(v, str) else v)] | None
    ) = None
    attempt: str | None = None
    confirm: bool | None = None
    ignore: bool | None = None
    comment: str | None = None

    @model_validator(mode="after")
    def _one_action_with_a_reason(self) -> Self:
        if self.case and self.mark is None:
            raise ValueError("fill in the 'mark' for this case")
        actions = self.model_fields_set - {"team", "reason", "case"}
        if not actions:
            raise ValueError("fill in the blank: this entry gives no mark, due, students or other ruling")
        if len(actions) > 1:
            raise ValueError(f"give {' and '.join(sorted(actions))} in entries of their own")
        if not self.reason.strip() and self.comment is None:
            raise ValueError("give a 'reason': the team will see it")
        return self


class _AdjustmentsFile(Strict):
    format: Format
    adjustments: list[Adjustment] = []


@dataclass(frozen=True)
class Adjustments:
    entries: list[Adjustment]
    file: YamlFile | None = None

    def reject(self, entry: Adjustment, key: str, cause: str, known: Collection[str] = ()) -> None:
        assert self.file
        advice = did_you_mean(getattr(entry, key), known) if known else ""
        self.file.fail(("adjustments", self.entries.index(entry), key), cause + advice)


def read_adjustments(path: Path, rubric: Rubric) -> Adjustments:
    file = YamlFile(path)
    adjustments = Adjustments(file.parse(_AdjustmentsFile).adjustments, file)
    for entry in adjustments.entries:
        if entry.case and entry.case not in rubric.part_of:
            adjustments.reject(entry, "case", f"there is no case '{entry.case}'", rubric.cases)
        # Marks are shown to two decimals, so the figure shown must be accepted.
        elif entry.case and (entry.mark or 0) > rubric.worth.get(entry.case, 0) + 0.005:
            adjustments.reject(entry, "mark", f"{entry.case} is out of {rubric.worth.get(entry.case, 0):g}")
    return adjustments
