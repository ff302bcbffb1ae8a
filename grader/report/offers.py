"""The ways to settle something. The static page shows them as lines to paste, and the desk as forms."""

from dataclasses import dataclass, field

from grader.mark import concerns
from grader.mark.concerns import Concern
from grader.mark.findings import MarkedCase
from grader.mark.gradebook import Row
from grader.mark.marks import Marked
from grader.report.standing import Standing, item_id
from grader.rulings.doubts import Doubt
from grader.rulings.known import Scope
from grader.rulings.lines import EntryKeys, entry_lines
from grader.rulings.ruling import EVERYONE, Ruling
from grader.text import number

_LABELS_OF_CHECKED = {
    concerns.GRADE_ITEM.heading: "It is the right one",
    concerns.IMPORT.heading: "Import it as it is",
    concerns.NOT_TRIED.heading: "Release the mark as it was graded",
}
_MOST_TO_CHOOSE_FROM = 3


@dataclass(frozen=True)
class Offer:
    label: str
    add: list[EntryKeys] = field(default_factory=list)
    ask: str = ""
    """The key of the first entry whose value the TA gives."""
    note: str = ""
    remove: list[Ruling] = field(default_factory=list)

    @property
    def suggested(self) -> str:
        value = self.add[0].get(self.ask)
        return ", ".join(map(str, value)) if isinstance(value, list) else str(value or "")

    @property
    def readers(self) -> str:
        """Who will read the reason."""
        is_private = "student" in self.add[0] or "ignore" in self.add[0] or "hold" in self.add[0]
        return "Only staff read this" if is_private else "The team reads this"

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
    if not {"due", "students", "attempt", "hold"} & entry.keys():
        entry["work"] = work_of(target)
    return Offer(label, [entry | {"reason": reason}], ask, note)


def leave_as_it_is(target: Marked | Row | None, concern: Concern, text: str) -> list[Offer]:
    """None, if a word cannot clear this concern."""
    if concern.checked is None:
        return []
    entry = whom(target) | {"work": work_of(target)} if target else {"team": EVERYONE}
    label = _LABELS_OF_CHECKED.get(concern.heading, "Leave it as it is")
    return [Offer(label, [entry | {"checked": concern.checked, "item": item_id(text)}])]


def for_a_concern(marked: Marked, concern: Concern) -> list[Offer]:
    return [offer for name in concern.offers if (offer := _named(name, marked))]


def _named(name: str, marked: Marked) -> Offer | None:
    """None where it makes no sense for this team."""
    fuller = marked.team.fuller
    match name:
        case "mark":
            return ruling_on(marked, "Set the mark", "mark")
        case "earlier" if fuller and fuller.attempt:
            return ruling_on(marked, "Grade the earlier upload", attempt=fuller.attempt.folder)
        case "these-files":
            return ruling_on(marked, "These files are the ones that count", confirm="true")
        case "release":
            return ruling_on(marked, "Release the mark as it was graded", confirm="true")
        case "credit":
            return credit_to(marked, [])
        case "ignore":
            return ruling_on(marked, "Leave this work out", ignore="true")
        case "due" if any(flag.kind in ("late", "late-upload") for flag in marked.flags):
            return ruling_on(marked, "Extend the deadline to", "due", "such as 2019-02-27 23:30")
        case "deduct":
            return ruling_on(marked, "Deduct this percentage", "deduct_percent", "0 if it costs nothing")
    return None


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
    first, *others = doubt.rulings
    if len(doubt.rulings) > _MOST_TO_CHOOSE_FROM:
        return [Offer(f"Keep line {first.file_line}, and remove the other {len(others)}", remove=others)]
    ways = [undo(ruling, f"Remove line {ruling.file_line}: {ruling}") for ruling in doubt.rulings]
    return [_keep(first, doubt.now, standing), *ways] if doubt.now else ways


def _keep(ruling: Ruling, now: Scope, standing: Standing) -> Offer:
    """The entry is given again, under the name that the team has now. An `ignore` keeps to the work that it named."""
    [file] = [file for file in standing.files if file.path == ruling.path]
    typed = file.as_typed(("adjustments", ruling.index))
    kept = typed | {"kept": now.fingerprint}
    if ruling.team:
        kept["team"] = ruling.name if ruling.ignore else now.team
    entries = [kept]
    if others := [name for name in ruling.team if name != ruling.name]:
        entries.append(typed | {"team": others})
    label = "Keep the old work out, and count the new" if ruling.ignore else "It holds for the new work too"
    return Offer(label, entries, remove=[ruling])
