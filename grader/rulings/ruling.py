"""The keys that an entry of the rulings file may have, and which of them go together."""

import hashlib
from collections.abc import Collection
from datetime import datetime
from functools import cached_property
from pathlib import Path
from typing import Annotated, Literal, NoReturn, Self

from pydantic import BeforeValidator, Field, NonNegativeFloat, PositiveInt, model_validator

from grader.dates import read_time
from grader.errors import UserError
from grader.text import did_you_mean
from grader.yaml_file import Strict

EVERYONE = "all"
_ACTIONS = (
    "mark", "forgive", "add_marks", "deduct_marks", "deduct_percent", "excused",
    "due", "students", "attempt", "confirm", "ignore", "hold", "comment", "mend", "checked",
)  # fmt: skip
ADJUSTMENTS = ("add_marks", "deduct_marks", "deduct_percent")
"""These change the whole mark, one after another, in the order of the file."""
_FOR_ONE_STUDENT = ("mark", *ADJUSTMENTS, "excused", "due", "hold", "comment", "note", "checked")
_FOR_STAFF = ("hold", "note", "checked", "ignore")
ONLY_WORDS = ("comment", "note", "checked")
"""These only say something, and so they need no reason."""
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
    "similar",
]


class RulingError(UserError):
    """A ruling does not fit the class or the cases. The desk shows the cause alone, beside the form."""

    def __init__(self, ruling: "Ruling", cause: str) -> None:
        super().__init__(f"{ruling.origin}: {cause}")
        self.cause = cause


def _as_plain_number(typed: object) -> str:
    """Accepts "2,5" and "10 %"."""
    return str(typed).replace(",", ".").rstrip("% ")


def _as_time(typed: object) -> datetime:
    return read_time(str(typed))


def _as_list_of_teams(typed: object) -> object:
    """One name needs no brackets."""
    if isinstance(typed, str):
        return [typed]
    return typed


def _as_list_of_students(typed: object) -> object:
    """Accepts "300000001, 300000002" with no brackets."""
    if isinstance(typed, str):
        return typed.replace(",", " ").split()
    return typed


_Number = Annotated[NonNegativeFloat, BeforeValidator(_as_plain_number)]


class WrittenRuling(Strict):
    """One entry, as it is written. docs/ruling-keys.md explains the keys."""

    team: Annotated[list[str], BeforeValidator(_as_list_of_teams)] = []
    student: str | None = None
    reason: str = ""
    by: str = ""
    date: str = ""
    work: str | None = None
    kept: str | None = None
    item: str | None = None

    case: str | None = None
    topic: str | None = None
    part: int | None = None
    finding: str | None = None

    mark: _Number | None = None
    forgive: bool | None = None
    add_marks: _Number | None = None
    deduct_marks: _Number | None = None
    deduct_percent: Annotated[_Number, Field(le=100)] | None = None
    excused: bool | None = None
    due: Annotated[datetime, BeforeValidator(_as_time)] | None = None
    students: Annotated[list[str], BeforeValidator(_as_list_of_students)] | None = None
    attempt: str | None = None
    confirm: bool | None = None
    ignore: bool | None = None
    hold: bool | None = None
    note: str | None = None
    checked: Checked | None = None

    comment: str | None = None
    file: str | None = None
    line: PositiveInt | None = None
    cost: _Number | None = None
    mend: str | None = None
    was: str | None = None

    remarks: dict[str, _Number] = {}
    similar: Annotated[list[str], Field(min_length=2, max_length=2)] | None = None

    @cached_property
    def action(self) -> str:
        """The key that says what the ruling does, such as "mark" or "due"."""
        return self._actions_given()[0]

    def _actions_given(self) -> list[str]:
        actions = [action for action in _ACTIONS if getattr(self, action) is not None]
        if not actions and self.note is not None:  # beside another action, a note only says why
            return ["note"]
        return actions

    @property
    def why(self) -> str:
        """For staff, since a team must never see the note."""
        return " ".join(text for text in (self.reason, self.note) if text)

    @property
    def value(self) -> object:
        return getattr(self, self.action)

    @property
    def sets_the_whole_mark(self) -> bool:
        return self.mark is not None and not self.about

    @cached_property
    def about(self) -> str:
        """The case, topic or finding that it names, such as "case readme". Empty for the whole mark."""
        named = [f"{key} {getattr(self, key)}" for key in ("case", "topic", "part", "finding") if getattr(self, key)]
        return ", ".join(named)

    @property
    def is_shown_to_the_team(self) -> bool:
        """Otherwise only staff read it."""
        return not self.student and self.action not in _FOR_STAFF

    @property
    def is_a_price(self) -> bool:
        """A price is an entry that names nobody, and says what a comment costs wherever it is made."""
        return not self.team and self.student is None

    @model_validator(mode="after")
    def _is_one_whole_ruling(self) -> Self:
        actions = self._actions_given()
        if self.case and not actions:
            raise ValueError("fill in the 'mark' for this case")
        if not actions:
            raise ValueError("fill in the blank: this entry gives no mark, due, students or other ruling")
        if len(actions) > 1:
            raise ValueError(f"give {' and '.join(sorted(actions))} in entries of their own")
        if self.confirm is False:
            raise ValueError("'confirm: false' would do nothing. Remove this entry, or write 'hold: true'")
        if not self.why.strip() and self.action not in ONLY_WORDS:
            readers = "the team" if self.is_shown_to_the_team else "only staff"
            raise ValueError(f"give a 'reason': {readers} will see it")
        self._check_whom_it_names()
        self._check_what_it_is_about()
        self._check_the_keys_that_go_together()
        return self

    def _check_whom_it_names(self) -> None:
        could_be_a_price = self.cost is not None and self.action == "comment" and not self.file
        if self.is_a_price and not could_be_a_price:
            raise ValueError("'team' is missing: give that, or one 'student'")
        if self.team and self.student:
            raise ValueError("give 'team' or 'student', not both")
        needs_a_team = self.about or self.file or self.action not in _FOR_ONE_STUDENT
        if self.student and needs_a_team:
            raise ValueError(
                "for one student, give a whole 'mark', 'add_marks', a deduction, 'excused', 'due' or 'hold'"
            )
        if self.team and self.excused is not None:
            raise ValueError("'excused' is for one 'student', not a team")
        if len(self.team) > 1 and self.action in ("students", "attempt", "mend"):
            raise ValueError(f"'{self.action}' is for one team")
        needs_a_named_team = self.action in ("students", "attempt", "ignore") or self.file
        if EVERYONE in self.team and needs_a_named_team:
            raise ValueError(f"this ruling is for one team, not for {EVERYONE}")

    def _check_what_it_is_about(self) -> None:
        subjects = [name for name in (self.case, self.topic, self.finding) if name]
        if len(subjects) > 1:
            raise ValueError("give only one of 'case', 'topic' and 'finding'")
        if self.part and not self.topic:
            raise ValueError("'part' goes with a 'topic'")
        if self.forgive is not None and not self.about:
            raise ValueError("say which 'case', 'topic' or 'finding' to forgive")
        if self.finding and self.action != "forgive":
            raise ValueError("a finding takes 'forgive: true'. For part of its cost, use 'add_marks' alone")
        if self.about and self.action not in ("mark", "forgive"):
            raise ValueError("fill in the 'mark' for this case or topic, or give 'forgive: true'")

    def _check_the_keys_that_go_together(self) -> None:
        is_about_a_line = self.file or self.cost is not None
        if is_about_a_line and self.action not in ("comment", "mend"):
            raise ValueError("'file', 'line' and 'cost' go with a 'comment' or a 'mend'")
        if self.mend is not None and not self.file:
            raise ValueError("give the 'file' and 'line' to mend")
        if self.mend and len(self.mend.splitlines()) > 1:
            raise ValueError("a 'mend' is one line. Give each line an entry of its own")
        if self.was is not None and self.mend is None:
            raise ValueError("'was' goes with a 'mend'")
        marks_a_case = self.case and self.mark is not None
        if self.remarks and not marks_a_case:
            raise ValueError("'remarks' go with a 'case' and its 'mark'")
        if self.similar and self.action not in ("hold", "checked"):
            raise ValueError("'similar' goes with 'hold: true' or 'checked: similar'")
        if self.checked == "similar" and not self.similar:
            raise ValueError("name the pair in 'similar'")
        if self.item and not self.checked:
            raise ValueError("'item' goes with 'checked'")
        if (self.file is None) != (self.line is None):
            raise ValueError("give both 'file' and 'line'")


class Ruling(WrittenRuling):
    """An entry as it bears on one team or student, with where it was written."""

    name: str = ""
    """The team or the student, as the entry names them."""
    path: Path = Path()
    index: int = 0
    """Its position among the entries of that file."""
    file_line: int = 0
    ambiguity: str = ""
    """Why the entry could be read in two ways, if it could."""

    @property
    def plain_name(self) -> str:
        """The name without the # that Brightspace puts in front of a student number."""
        return self.name.lstrip("#")

    @property
    def is_for_all(self) -> bool:
        return bool(self.team) and self.name == EVERYONE

    @cached_property
    def key(self) -> str:
        """The --out folder remembers the ruling by this hash, so `content` must stay the same between releases."""
        return hashlib.sha256(self.content.encode(errors="replace")).hexdigest()[:16]

    @property
    def origin(self) -> str:
        return f"{self.path}:{self.file_line}"

    @cached_property
    def content(self) -> str:
        """The same for two rulings that say the same, whoever wrote them where, and whatever they now cost."""
        incidental = {"team", "path", "index", "file_line", "cost", "kept", "by"}
        return self.model_dump_json(exclude=incidental, exclude_defaults=True)

    def __str__(self) -> str:
        """For staff, such as "case readme: mark 2 (It was in the wrong folder)"."""
        text = self._what_it_says()
        if self.about:
            text = f"{self.about}: {text}"
        elif self.file:
            text = f"{self.file}, line {self.line}: {text}"
        if self.remarks:
            text += f" [{'; '.join(self.remarks)}]"
        if self.cost:
            text += f" (costs {self.cost:g})"
        why = self.reason if self.action == "note" else self.why
        if why:
            text += f" ({why})"
        if self.by:
            text += f", by {self.by}"
        return text

    def _what_it_says(self) -> str:
        if self.comment is not None:
            return f'"{self.comment}"'
        if self.mend is not None:
            return f'mended to "{self.mend.strip()}"'
        if self.similar:
            decision = "referred" if self.hold else "dismissed"
            return f"{decision}: the likeness of {' and '.join(self.similar)}"
        if self.value is True:
            return self.action
        if isinstance(self.value, float):
            value = f"{self.value:g}"
        elif isinstance(self.value, list):
            value = f"[{', '.join(self.value)}]"
        else:
            value = str(self.value)
        return f"{self.action.replace('_', ' ')} {value}"

    def priced_at(self, cost: float) -> "Ruling":
        return self.model_copy(update={"cost": cost})

    def reject(self, cause: str, word: str = "", known: Collection[str] = ()) -> NoReturn:
        """Stops the run with an error at this entry's line. Suggests a `known` word, if one is close to `word`."""
        raise RulingError(self, f"{cause}{did_you_mean(word, known)}")
