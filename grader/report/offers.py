"""The ways to settle something. The static page shows them as lines to paste, and the desk as forms."""

from dataclasses import dataclass, field

from grader.mark.findings import MarkedCase
from grader.mark.gradebook import Row
from grader.mark.marks import Marked
from grader.model.adjustments import Ruling
from grader.report.snippets import Entry, entry_lines
from grader.report.standing import Standing
from grader.teams.doubtful_rulings import Doubt
from grader.text import number


@dataclass(frozen=True)
class Offer:
    label: str
    add: list[Entry] = field(default_factory=list)
    ask: str = ""
    """The key of the first entry whose value the TA gives."""
    note: str = ""
    remove: list[Ruling] = field(default_factory=list)

    @property
    def suggested(self) -> str:
        value = self.add[0].get(self.ask)
        return ", ".join(map(str, value)) if isinstance(value, list) else str(value or "")

    def as_lines(self, indent: int) -> str:
        return "".join(entry_lines(entry, indent, {self.ask: self.note} if self.note else None) for entry in self.add)


def whom(target: Marked | Row) -> dict[str, object]:
    return {"student": target.student.key} if isinstance(target, Row) else {"team": target.team.id}


def work_of(target: Marked | Row) -> str:
    return target.work if isinstance(target, Row) else target.team.counted.work


def ruling_on(
    target: Marked | Row, label: str, ask: str = "", note: str = "", reason: str = "", **keys: object
) -> Offer:
    entry = whom(target) | keys
    if ask:
        entry.setdefault(ask, None)
    if not {"due", "students", "attempt", "ignore"} & entry.keys():
        entry["work"] = work_of(target)
    return Offer(label, [entry | {"reason": reason}], ask, note)


def leave_as_it_is(target: Marked | Row, what: str) -> Offer:
    return Offer("Leave it as it is", [whom(target) | {"checked": what, "work": work_of(target)}])


def case_mark(marked: Marked, each: MarkedCase, reason: str = "") -> Offer:
    note = f"out of {number(each.out_of)}"
    return ruling_on(marked, f"Mark “{each.case.title}”", "mark", note, reason, case=each.case.id)


def credit_to(marked: Marked, more: list[str]) -> Offer:
    """The members who are known are filled in, since the ruling replaces them all."""
    everyone = list(dict.fromkeys([*marked.team.students, *more])) or None
    return ruling_on(marked, "Credit the work to", "students", "every member's number", students=everyone)


def undo(ruling: Ruling, label: str = "Undo") -> Offer:
    return Offer(label, remove=[ruling])


def ways_out_of(doubt: Doubt, standing: Standing) -> list[Offer]:
    offers = [undo(ruling, f"Remove line {ruling.file_line}: {ruling}") for ruling in doubt.rulings]
    if doubt.work_now:
        [ruling] = doubt.rulings
        [file] = [file for file in standing.files if file.path == ruling.path]
        typed = file.as_typed(("adjustments", ruling.index))
        entries = [typed | ({"team": ruling.name} if ruling.team else {}) | {"work": doubt.work_now}]
        if others := [name for name in ruling.team if name != ruling.name]:
            entries.append(typed | {"team": others})
        offers.insert(0, Offer("It holds for the new work too", entries, remove=[ruling]))
    return offers
