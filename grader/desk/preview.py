"""Works out what an edit would do, for the marker to see before saving it."""

from dataclasses import dataclass
from typing import NamedTuple

from grader.desk.edits import short_hash
from grader.mark.gradebook import GradebookRow
from grader.mark.marks import MarkedTeam
from grader.report.standing import Standing
from grader.report.tables import mark_in_words
from grader.rulings.ruling import ADJUSTMENTS, ONLY_WORDS, Ruling
from grader.text import number


class MarkChange(NamedTuple):
    who: str
    before: str
    after: str


@dataclass(frozen=True)
class Preview:
    standing: Standing
    """The class as it would be."""
    changes: list[MarkChange]
    warnings: list[str]
    added: list[Ruling]
    removed: list[Ruling]

    @property
    def digest(self) -> str:
        """A save carries this. If the edit would by then do something else, the preview is shown again instead."""
        # Not the added rulings, which the form itself holds. They gain an author when the marker is first asked.
        return short_hash((self.changes, self.warnings, [str(ruling) for ruling in self.removed]))

    @property
    def mended(self) -> MarkedTeam | None:
        """The team whose code this edit mends, as it would then be marked."""
        for ruling in self.added:
            if ruling.mend is not None:
                return self.standing.team_of.get(ruling.name)
        return None

    @property
    def is_only_words(self) -> bool:
        """Whether it only adds remarks that change no mark. Such an edit is saved with no preview."""
        if self.changes or self.warnings or self.removed:
            return False
        return all(ruling.action in ONLY_WORDS for ruling in self.added)


def preview_of(now: Standing, after: Standing, added: list[Ruling], removed: list[Ruling]) -> Preview:
    old_warnings = _warnings(now)
    warnings = [warning for warning in _warnings(after) if warning not in old_warnings]
    warnings += _adjusted_before(after, added)
    warnings += _marks_that_differ_from_their_remarks(after, added)
    return Preview(after, _mark_changes(now, after), warnings, added, removed)


def _mark_changes(now: Standing, after: Standing) -> list[MarkChange]:
    """Each student whose mark changes, held or not, and each team whose change shows in no student's mark."""
    changes = []
    changed_students = set()
    for key, row in (now.row_of | after.row_of).items():
        change = MarkChange(str(row.student), _in_words(now.row_of.get(key)), _in_words(after.row_of.get(key)))
        if change.before != change.after:
            changes.append(change)
            changed_students.add(key)

    marks_now = _marks_of_teams(now)
    marks_after = _marks_of_teams(after)
    for team_id, marked in (now.team_of | after.team_of).items():
        change = MarkChange(team_id, marks_now.get(team_id, "left out"), marks_after.get(team_id, "left out"))
        if change.before != change.after and changed_students.isdisjoint(marked.team.students):
            changes.append(change)
    return changes


def _in_words(row: GradebookRow | None) -> str:
    if row is None:
        return "not listed"
    if row.mark is not None or row.would_be is None:
        return row.standing
    text = f"{row.standing}, would be {number(row.would_be)}"
    if row.blank == "review":
        text += f" and up to {number(row.teams[0].held)} more"
    return text


def _marks_of_teams(standing: Standing) -> dict[str, str]:
    return {marked.team.id: mark_in_words(marked.mark, marked.withheld) for marked in standing.teams}


def _warnings(standing: Standing) -> list[str]:
    """About the rulings that are in doubt, and the teams that are too large."""
    doubts = []
    warnings = []
    most = standing.assignment.team_size
    for marked in standing.teams:
        doubts += marked.doubts
        size = len(marked.team.students)
        if size > most:
            warnings.append(f"This credits {marked.team.id} to {size} students, and the assignment allows {most}.")
    for row in standing.rows:
        doubts += row.doubts
    for doubt in doubts:
        warnings.append(f"This puts a ruling in doubt, and holds the mark: {doubt.why}")
    return list(dict.fromkeys(warnings))


def _adjusted_before(after: Standing, added: list[Ruling]) -> list[str]:
    """A marker who is not sure that a deduction was saved may make it again in other words."""
    warnings = []
    for new in added:
        if new.action not in ADJUSTMENTS:
            continue
        for earlier in after.entries:
            is_alike = (earlier.team, earlier.student, earlier.action) == (new.team, new.student, new.action)
            if is_alike and earlier.value == new.value and earlier not in added:
                warnings.append(f"This comes on top of an earlier ruling: {earlier}.")
    return warnings


def _marks_that_differ_from_their_remarks(after: Standing, added: list[Ruling]) -> list[str]:
    """The marker may mean it, but a key that was meant for a remark may also have gone into the mark's box."""
    warnings = []
    for ruling in added:
        if not ruling.remarks or ruling.mark is None:
            continue
        for topic in after.team_of[ruling.name].by_hand:
            by_remarks = number(max(0, topic.out_of - sum(ruling.remarks.values())))
            if topic.case.id == ruling.case and by_remarks != number(ruling.mark):
                warnings.append(f"{topic.case.title} gets {number(ruling.mark)}, though its remarks give {by_remarks}.")
    return warnings
