"""The TA's last word: the rulings files, applied afresh on every run."""

from collections.abc import Collection
from datetime import datetime
from functools import cached_property
from pathlib import Path
from typing import Annotated, Any, Literal, NoReturn, Self

from pydantic import AfterValidator, BeforeValidator, Field, NonNegativeFloat, PositiveInt, model_validator

from grader.dates import read_time
from grader.errors import UserError
from grader.model.assignment import ASSIGNMENT, BONUS_MARKS, CONSTRUCTOR, COPY, FULL_MARKS, METHODS, QUEUE, as_cause
from grader.model.assignment_file import Format
from grader.model.record import DOES_NOT_COMPILE
from grader.model.rubric import Rubric
from grader.text import did_you_mean
from grader.yaml_file import Strict, YamlFile

TEMPLATE = """\
# Your rulings. `grader review` writes them here, and you may too: `grader grade --out` this folder applies them.
# Each has a `team` (a name on the class page, a member's number, a list, or all) or one `student`, a `reason`,
# which a team sees, and one of:
#   mark:                the whole mark; with case: or topic:, that one's mark
#   forgive: true        with case:, topic: or finding:, returns all that it lost
#   add_marks:           or deduct_marks: or deduct_percent:
#   excused: true        for a student: leave the mark blank
#   due:                 an extension, such as 2019-02-27 23:30
#   students:            everyone whom it belongs to, such as [300000001, 300000002]
#   attempt:             which upload counts, by the name of its folder
#   confirm: true        release a mark that is held as incomplete
#   ignore: true         leave it out, such as a duplicate
#   comment:             a remark, which needs no reason
format: 1
adjustments:
"""
EVERYONE = "all"
_ACTIONS = (
    "mark", "forgive", "add_marks", "deduct_marks", "deduct_percent", "excused",
    "due", "students", "attempt", "confirm", "ignore", "comment", "checked",
)  # fmt: skip
ADD_UP = ("add_marks", "deduct_marks", "deduct_percent")
"""Several rulings of these kinds may apply to one mark."""
_FOR_ONE_STUDENT = ("mark", *ADD_UP, "excused", "comment", "checked")
Checked = Literal[
    "grade-item",
    "edited",
    "no-mark",
    "not-regraded",
    "compile",
    "unproven",
    "whose",
    "missing",
    "late",
    "unusual",
    "import",
]


_Number = Annotated[NonNegativeFloat, BeforeValidator(lambda text: str(text).replace(",", ".").rstrip("% "))]


def _as_list(numbers: object) -> object:
    return numbers.replace(",", " ").split() if isinstance(numbers, str) else numbers


class Adjustment(Strict):
    """One entry, as it is written. docs/ruling-keys.md explains the keys."""

    team: Annotated[list[str], BeforeValidator(lambda names: [names] if isinstance(names, str) else names)] = []
    student: str | None = None
    reason: str = ""
    work: str | None = None

    case: str | None = None
    topic: str | None = None
    part: int | None = None
    finding: Annotated[str, AfterValidator(as_cause)] | None = None

    mark: Annotated[_Number, Field(le=FULL_MARKS)] | None = None
    forgive: bool | None = None
    add_marks: _Number | None = None
    deduct_marks: _Number | None = None
    deduct_percent: Annotated[_Number, Field(le=100)] | None = None
    excused: bool | None = None
    due: Annotated[datetime, BeforeValidator(lambda text: read_time(str(text)))] | None = None
    students: Annotated[list[str], BeforeValidator(_as_list)] | None = None
    attempt: str | None = None
    confirm: bool | None = None
    ignore: bool | None = None
    checked: Checked | None = None

    comment: str | None = None
    file: str | None = None
    line: PositiveInt | None = None
    cost: _Number | None = None

    @cached_property
    def action(self) -> str:
        return next(action for action in _ACTIONS if getattr(self, action) is not None)

    @property
    def value(self) -> object:
        return getattr(self, self.action)

    @property
    def sets_the_whole_mark(self) -> bool:
        return self.mark is not None and not self.scope

    @property
    def scope(self) -> str:
        """Such as "case readme". Empty where it is about the whole mark."""
        named = [f"{key} {getattr(self, key)}" for key in ("case", "topic", "part", "finding") if getattr(self, key)]
        return ", ".join(named)

    @property
    def is_a_price(self) -> bool:
        """It names nobody, and says what a comment costs wherever it is made."""
        return not self.team and self.student is None

    @model_validator(mode="after")
    def _is_one_whole_ruling(self) -> Self:
        actions = [action for action in _ACTIONS if getattr(self, action) is not None]
        if self.case and not actions:
            raise ValueError("fill in the 'mark' for this case")
        if not actions:
            raise ValueError("fill in the blank: this entry gives no mark, due, students or other ruling")
        if len(actions) > 1:
            raise ValueError(f"give {' and '.join(sorted(actions))} in entries of their own")
        if not self.reason.strip() and self.action not in ("comment", "checked"):
            raise ValueError("give a 'reason': the team will see it")
        self._check_whom_it_names()
        self._check_what_it_is_about()
        return self

    def _check_whom_it_names(self) -> None:
        if self.is_a_price and (self.cost is None or self.file):
            raise ValueError("'team' is missing: give that, or one 'student'")
        if self.team and self.student:
            raise ValueError("give 'team' or 'student', not both")
        if self.student and (self.scope or self.file or self.action not in _FOR_ONE_STUDENT):
            raise ValueError("for one student, give a whole 'mark', 'add_marks', a deduction or 'excused'")
        if self.team and self.excused is not None:
            raise ValueError("'excused' is for one 'student', not a team")
        if len(self.team) > 1 and self.action in ("students", "attempt"):
            raise ValueError(f"'{self.action}' is for one team")

    def _check_what_it_is_about(self) -> None:
        if len(list(filter(None, (self.case, self.topic, self.finding)))) > 1:
            raise ValueError("give only one of 'case', 'topic' and 'finding'")
        if self.part and not self.topic:
            raise ValueError("'part' goes with a 'topic'")
        if self.forgive is not None and not self.scope:
            raise ValueError("say which 'case', 'topic' or 'finding' to forgive")
        if self.finding and self.action != "forgive":
            raise ValueError("a finding takes 'forgive: true'. For part of its cost, use 'add_marks' alone")
        if self.scope and self.action not in ("mark", "forgive"):
            raise ValueError("fill in the 'mark' for this case or topic, or give 'forgive: true'")
        if self.action != "comment" and (self.file or self.cost is not None):
            raise ValueError("'file', 'line' and 'cost' go with a 'comment'")
        if (self.file is None) != (self.line is None):
            raise ValueError("give both 'file' and 'line'")


class Ruling(Adjustment):
    """An entry as it bears on one team or student, with where it was written."""

    name: str = ""
    """The team or the student, as the entry names them."""
    path: Path = Path()
    index: int = 0
    file_line: int = 0
    ambiguity: str = ""

    @property
    def origin(self) -> str:
        return f"{self.path}:{self.file_line}"

    @cached_property
    def content(self) -> str:
        """The same for two rulings that say the same, wherever they stand and whatever a comment now costs."""
        return self.model_dump_json(exclude={"team", "path", "index", "file_line", "cost"}, exclude_defaults=True)

    def __str__(self) -> str:
        """For staff."""
        value = f"{self.value:g}" if isinstance(self.value, float) else str(self.value).replace("'", "")
        said = self.action if self.value is True else f"{self.action.replace('_', ' ')} {value}"
        if self.comment is not None:
            said = f'"{self.comment}"' + (f" (costs {self.cost:g})" if self.cost else "")
        about = self.scope or (f"{self.file}, line {self.line}" if self.file else "")
        return ": ".join(filter(None, (about, said))) + (f" ({self.reason})" if self.reason else "")

    def priced_at(self, cost: float) -> "Ruling":
        return self.model_copy(update={"cost": cost})

    def reject(self, cause: str, word: str = "", known: Collection[str] = ()) -> NoReturn:
        raise UserError(f"{self.origin}: {cause}{did_you_mean(word, known)}")


class _AdjustmentsFile(Strict):
    format: Format
    adjustments: list[Adjustment] = []


def entries_of(file: YamlFile) -> list[Adjustment]:
    return file.parse(_AdjustmentsFile).adjustments


def read_rulings(files: list[YamlFile], rubric: Rubric) -> list[Ruling]:
    """In the order of the files. An entry that names several teams is a ruling for each."""
    rulings = []
    for file in files:
        for index, entry in enumerate(entries_of(file)):
            where = ("adjustments", index)
            origin: dict[str, Any] = {"path": file.path, "index": index, "file_line": file.line_of(where)}
            ambiguity = _ambiguity(entry, file.as_typed(where))
            fields = {key: getattr(entry, key) for key in Adjustment.model_fields}
            for name in entry.team or [entry.student or ""]:
                rulings.append(Ruling.model_construct(**fields, **origin, name=name, ambiguity=ambiguity))
                _check_against(rubric, rulings[-1])
    return rulings


def _ambiguity(entry: Adjustment, as_typed: dict[str, object]) -> str:
    for key in ("mark", "add_marks", "deduct_marks", "cost"):
        if "%" in str(as_typed.get(key, "")):
            return f"'{key}: {as_typed[key]}' could be marks or a percentage. Give marks, or use deduct_percent."
    if 0 < (entry.mark or 0) < 1 and not entry.scope:
        advice = f"Give the whole mark out of {FULL_MARKS - BONUS_MARKS:g}."
        return f"'mark: {as_typed['mark']}' could be a fraction, or lack its case. {advice}"
    if 0 < (entry.deduct_percent or 0) < 1 and "%" not in str(as_typed["deduct_percent"]):
        return f"'deduct_percent: {as_typed['deduct_percent']}' could be a fraction. Write it with a % sign."
    return ""


def cases_named(ruling: Adjustment, rubric: Rubric) -> list[str]:
    """The ids of the ruling's case, or of its topic's cases."""
    if ruling.case:
        return [ruling.case] if ruling.case in rubric.worth else []
    return [case.id for case, part in rubric.every_case if case.topic == ruling.topic and ruling.part in (None, part)]


def _check_against(rubric: Rubric, ruling: Ruling) -> None:
    if ruling.case and ruling.case not in rubric.part_of and ruling.case not in rubric.worth:
        ruling.reject(f"there is no case '{ruling.case}'", ruling.case, rubric.worth)
    if ruling.topic and not cases_named(ruling, rubric):
        topics = {case.topic for case, _ in rubric.every_case} - {ruling.topic}
        ruling.reject(f"no case has the {ruling.scope}", ruling.topic, topics)
    causes = {*METHODS, CONSTRUCTOR, COPY, QUEUE, DOES_NOT_COMPILE, "review", *rubric.worth}
    causes |= {f"part-{part}" for part in ASSIGNMENT.parts}
    if ruling.finding and ruling.finding not in causes:
        ruling.reject(f"no finding can be named '{ruling.finding}'", ruling.finding, causes)
    if ruling.scope and ruling.mark and not ruling.ambiguity:
        worth = sum(rubric.worth[id] for id in cases_named(ruling, rubric))
        if ruling.mark > worth + 0.005:  # marks are shown to two decimals, so the figure shown must be accepted
            ruling.reject(f"{ruling.case or ruling.topic} is out of {round(worth, 2):g}")
