"""Makes offers: ready-made rulings that would settle an item, such as "Extend the deadline to".

The class page shows an offer as lines to paste into adjustments.yaml, and the desk shows it as a form.
"""

from dataclasses import dataclass, field

from grader.mark import concerns
from grader.mark.concerns import Concern
from grader.mark.findings import MarkedCase
from grader.mark.gradebook import GradebookRow
from grader.mark.marks import MarkedTeam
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
_ONLY_STAFF_READ = {"student", "ignore", "hold"}
# An entry with one of these keys is not tied to one version of the work, so it gets no `work` key.
_NOT_TIED_TO_THE_WORK = {"due", "students", "attempt", "hold"}


@dataclass(frozen=True)
class Offer:
    label: str
    add: list[EntryKeys] = field(default_factory=list)
    """The entries that it adds to adjustments.yaml."""
    ask: str = ""
    """The key, in the first entry, whose value the TA has to give."""
    note: str = ""
    """Helps the TA to give that value, as "out of 5" does."""
    remove: list[Ruling] = field(default_factory=list)

    @property
    def is_about_one_case(self) -> bool:
        return bool(self.add) and "case" in self.add[0]

    @property
    def suggested(self) -> str:
        """What the form's box holds at first."""
        value = self.add[0].get(self.ask)
        if not value:
            return ""
        if isinstance(value, list):
            return ", ".join(map(str, value))
        return str(value)

    @property
    def readers(self) -> str:
        """Who will read the reason."""
        if _ONLY_STAFF_READ.intersection(self.add[0]):
            return "Only staff read this"
        return "The students read this"

    def as_lines(self, indent: int) -> str:
        notes = {self.ask: self.note} if self.note else None
        return "".join(entry_lines(entry, indent, notes) for entry in self.add)


def whom(target: MarkedTeam | GradebookRow) -> dict[str, object]:
    """The key by which an entry names this team or student."""
    if isinstance(target, GradebookRow):
        return {"student": target.student.key}
    return {"team": target.team.id}


def work_of(target: MarkedTeam | GradebookRow) -> str:
    """The value of an entry's `work` key, which says what work the TA was looking at."""
    if isinstance(target, GradebookRow):
        return target.work
    return target.team.counted.work


def ruling_on(target: MarkedTeam | GradebookRow, label: str, ask: str = "", note: str = "", **keys: object) -> Offer:
    """An offer to add one entry, with these `keys`, for a team or a student."""
    entry = whom(target) | keys
    if ask:
        entry.setdefault(ask, None)
    if _NOT_TIED_TO_THE_WORK.isdisjoint(entry):
        entry["work"] = work_of(target)
    return Offer(label, [entry | {"reason": ""}], ask, note)


def leave_as_it_is(target: MarkedTeam | GradebookRow | None, concern: Concern, text: str) -> Offer | None:
    """An offer to clear an item with `checked`, or None if items of this concern cannot be cleared so."""
    if concern.checked is None:
        return None
    entry: dict[str, object]
    if target:
        entry = whom(target) | {"work": work_of(target)}
    else:
        entry = {"team": EVERYONE}
    label = _LABELS_OF_CHECKED.get(concern.heading, "Leave it as it is")
    return Offer(label, [entry | {"checked": concern.checked, "item": item_id(text)}])


def for_a_concern(marked: MarkedTeam, concern: Concern) -> list[Offer]:
    offers = []
    for name in concern.offers:
        offer = _named(name, marked)
        if offer:
            offers.append(offer)
    return offers


def _named(name: str, marked: MarkedTeam) -> Offer | None:
    """The offer that mark/concerns.py calls by this name, or None if it makes no sense for this team."""
    fuller = marked.team.fuller
    is_late = any(flag.kind in ("late", "late-upload") for flag in marked.flags)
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
        case "due" if is_late:
            return ruling_on(marked, "Extend the deadline to", "due", "such as 2019-02-27 23:30")
        case "deduct":
            return ruling_on(marked, "Deduct this percentage", "deduct_percent", "0 if it costs nothing")
    return None


def case_mark(marked: MarkedTeam, marked_case: MarkedCase) -> Offer:
    note = f"out of {number(marked_case.out_of)}"
    return ruling_on(marked, f"Mark “{marked_case.case.title}”", "mark", note, case=marked_case.case.id)


def credit_to(marked: MarkedTeam, more: list[str]) -> Offer:
    """The known members are filled in, since the ruling replaces the whole list. So are `more`, if there is room."""
    members = list(dict.fromkeys([*marked.team.students, *more]))
    label = f"Credit {marked.team.id} to"
    if more and len(members) > marked.assignment.team_size:
        members = marked.team.students
        label = f"Credit {marked.team.id}, which is full, to"
    return ruling_on(marked, label, "students", "every member's number", students=members or None)


def undo(ruling: Ruling, label: str = "Undo") -> Offer:
    return Offer(label, remove=[ruling])


def ways_out_of(doubt: Doubt, standing: Standing) -> list[Offer]:
    """The offers for rulings that are in doubt: to remove one, or to keep one that is only out of date."""
    first, *others = doubt.rulings
    if len(doubt.rulings) > _MOST_TO_CHOOSE_FROM:
        return [Offer(f"Keep line {first.file_line}, and remove the other {len(others)}", remove=others)]
    ways = [undo(ruling, f"Remove line {ruling.file_line}: {ruling}") for ruling in doubt.rulings]
    if doubt.now:
        ways.insert(0, _keep(first, doubt.now, standing))
    return ways


def _keep(ruling: Ruling, now: Scope, standing: Standing) -> Offer:
    """An offer to replace an out-of-date entry with a copy that has `kept`."""
    [file] = [file for file in standing.files if file.path == ruling.path]
    typed = file.as_typed(("adjustments", ruling.index))
    kept = typed | {"kept": now.fingerprint}
    if ruling.team:
        # The team's name may have changed. An `ignore` stays with the work that it named.
        kept["team"] = ruling.name if ruling.ignore else now.team
    entries = [kept]
    other_teams = [name for name in ruling.team if name != ruling.name]
    if other_teams:
        entries.append(typed | {"team": other_teams})
    label = "Keep the old work out, and count the new" if ruling.ignore else "It holds for the new work too"
    return Offer(label, entries, remove=[ruling])
