"""The form in which a marker gives a team its marks for all the topics that a person marks."""

from dataclasses import dataclass
from typing import NamedTuple

from grader.desk.desk import Desk
from grader.desk.earlier_marks import earlier_marks_on
from grader.desk.edits import Refusal, RulingsEdit
from grader.desk.forms import Form, marks_typed, required, signed, team_in, typed
from grader.mark.findings import MarkedCase
from grader.mark.marks import MarkedTeam
from grader.rulings.lines import EntryKeys
from grader.text import number
from grader.words.wording import ENGLISH

_KEYS = "1234567890qwtyiopadfghzxvbn"
"""The keys to press for the remarks, in order. The desk has other uses for the letters that are missing."""
_USUAL_REASON = ENGLISH["read-by-the-staff"]


class Remark(NamedTuple):
    text: str
    cost: float
    key: str
    is_made: bool
    """Its box is ticked, since the team's mark has this remark."""

    @property
    def field(self) -> str:
        return f"remark {self.text}"


@dataclass(frozen=True)
class Topic:
    """One topic of the form, with what its fields hold at first."""

    marked_case: MarkedCase
    mark: float
    reason: str
    remarks: list[Remark]

    @property
    def id(self) -> str:
        return self.marked_case.case.id


def topics_of(marked: MarkedTeam, desk: Desk) -> list[Topic]:
    keys = iter(_KEYS)
    topics = []
    for marked_case in marked.by_hand:
        ruling = marked_case.ruling
        made = ruling.remarks if ruling else {}
        # A remark that was made keeps its cost, even if the rubric has changed since.
        costs = desk.classroom.rubric.settings.remarks.get(marked_case.case.id, {}) | made
        remarks = [Remark(text, cost, next(keys, ""), text in made) for text, cost in costs.items()]
        reason = ""
        if ruling and ruling.reason != _USUAL_REASON:
            reason = ruling.reason
        topics.append(Topic(marked_case, _mark_at_first(marked, marked_case), reason, remarks))
    return topics


def _mark_at_first(marked: MarkedTeam, marked_case: MarkedCase) -> float:
    if marked_case.ruling:
        return round(marked_case.mark, 2)
    if marked.record and not marked.attempted(marked_case.part):
        return 0
    return marked_case.out_of


def from_marks_by_hand(form: Form, desk: Desk) -> RulingsEdit:
    """Each topic that has changed gets a new entry, in place of its old one. The others keep their authors."""
    marked = team_in(form, desk.standing)
    add = []
    replaced = []
    for topic in topics_of(marked, desk):
        mark = _mark_typed(form, topic)
        reason = typed(form, f"{topic.id} reason")
        made = [remark for remark in topic.remarks if f"{topic.id} {remark.field}" in form]
        made_before = [remark for remark in topic.remarks if remark.is_made]
        ruling = topic.marked_case.ruling
        if ruling and (mark, reason, made) == (topic.mark, topic.reason, made_before):
            continue
        add.append(signed(_entry(marked, topic, mark, reason, made), form))
        replaced += earlier_marks_on([topic.id], marked, desk)
    return RulingsEdit(add, desk.entries.ids_of(replaced))


def _mark_typed(form: Form, topic: Topic) -> float:
    field = f"{topic.id} mark"
    out_of = topic.marked_case.out_of
    required(form, field, f"Type a mark out of {number(out_of)}.")
    mark = marks_typed(form, field)
    if mark > round(out_of, 2):
        raise Refusal(f"{topic.marked_case.case.title} is out of {number(out_of)}.", field)
    return mark


def _entry(marked: MarkedTeam, topic: Topic, mark: float, reason: str, made: list[Remark]) -> EntryKeys:
    entry: dict[str, object] = {"team": marked.team.id, "work": marked.team.counted.work, "case": topic.id}
    entry["mark"] = number(mark)
    if made:
        entry["remarks"] = {remark.text: number(remark.cost) for remark in made}
    entry["reason"] = reason or _USUAL_REASON
    return entry
