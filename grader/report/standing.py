"""The marks of a whole class under one set of rulings. Every output of `grade` is made from this."""

import hashlib
from dataclasses import dataclass
from functools import cached_property

from grader.batch.memory import Memory
from grader.intake.lms import SYSTEMS
from grader.intake.lms.base import Attempt, Feedback
from grader.intake.roster import Roster
from grader.intake.upload import Upload
from grader.mark.concerns import Concern
from grader.mark.gradebook import GradebookRow
from grader.mark.marks import MarkedTeam
from grader.model.assignment import Assignment
from grader.report.imports import Imports
from grader.rulings.known import Known
from grader.rulings.ruling import Ruling
from grader.yaml_file import YamlFile


def item_id(text: str) -> str:
    """The id of an item under "Needs attention". It is a hash of the text, so an item that changes is listed again."""
    return hashlib.sha256(text.encode(errors="replace")).hexdigest()[:8]


@dataclass(frozen=True)
class Standing:
    assignment: Assignment
    teams: list[MarkedTeam]
    rows: list[GradebookRow]
    """One for each student."""
    left_out: list[Upload]
    """The uploads that a ruling says to ignore."""
    rulings: list[Ruling]
    files: list[YamlFile]
    """The files that the rulings were read from."""
    roster: Roster | None
    memory: Memory
    known: Known
    """What the memory will know, once this is written."""
    digests: dict[str, str | None]
    """By team id, the hash of the work that was graded."""
    seed: int
    comments: str
    """What the students wrote when they uploaded."""

    @cached_property
    def row_of(self) -> dict[str, GradebookRow]:
        return {row.student.key: row for row in self.rows}

    @cached_property
    def team_of(self) -> dict[str, MarkedTeam]:
        """By the team's id."""
        return {marked.team.id: marked for marked in self.teams}

    @cached_property
    def entries(self) -> list[Ruling]:
        """One ruling for each entry of the files. An entry that names several teams has more in `rulings`."""
        return list({(ruling.path, ruling.index): ruling for ruling in self.rulings}.values())

    def as_written(self, rulings: list[Ruling]) -> list[Ruling]:
        """The same rulings as the files have them now.

        A MarkedTeam may be kept from before an edit, and its own rulings then have the lines and costs of that time.
        """
        wanted = {(ruling.key, ruling.by) for ruling in rulings}
        return [ruling for ruling in self.rulings if (ruling.key, ruling.by) in wanted]

    def members(self, marked: MarkedTeam) -> list[GradebookRow]:
        return [self.row_of[key] for key in marked.team.students]

    @property
    def blanks(self) -> list[GradebookRow]:
        return [row for row in self.rows if row.mark is None]

    @cached_property
    def imports(self) -> Imports:
        def is_checked(concern: Concern, text: str) -> bool:
            return bool(self.that_clear(self.for_all, concern, text))

        attempts = [marked.team.counted.attempt for marked in self.teams]
        systems = {attempt.lms for attempt in attempts if attempt}
        return Imports(self.roster, self.rows, systems, self.memory, is_checked)

    @cached_property
    def for_all(self) -> list[Ruling]:
        """The rulings on the whole class."""
        return [ruling for ruling in self.rulings if ruling.is_for_all]

    def that_clear(self, rulings: list[Ruling], concern: Concern, text: str) -> list[Ruling]:
        """Those of the `rulings` that clear the item with this text from "Needs attention"."""
        if not concern.checked:
            return []
        found = []
        for ruling in rulings:
            if ruling.checked == concern.checked and self._covers(ruling, item_id(text)):
                found.append(ruling)
        return found

    def _covers(self, ruling: Ruling, item: str) -> bool:
        """A `checked` ruling that names no item covers the items that were there when it was first seen."""
        if ruling.item:
            return ruling.item == item
        if ruling.key not in self.memory.checked:  # this is the first time that it is seen
            return True
        return item in self.memory.checked[ruling.key]

    def whence(self, upload: Upload) -> str:
        """Where an upload came from, and when."""
        attempt = upload.attempt
        where = f"{attempt.lms}, from {attempt.name}" if attempt else upload.source
        if attempt and attempt.when:
            return f"{where}, {attempt.when:%Y-%m-%d %H:%M}"
        seen = self.memory.known.uploads.get(upload.key)
        if seen and seen.first_seen:
            return f"{where}, first seen {seen.first_seen}"
        return where

    def feedback(self, marked: MarkedTeam) -> list[Feedback]:
        """The files of feedback.zip that carry this team's report."""
        if marked.withheld == "held":
            return []
        files = self._feedback_for_every_uploader(marked)
        if any(ruling.students is not None for ruling in marked.rulings):
            # A ruling has said who the members are, and the uploader may not be one of them.
            files = [file for file in files if file.reaches]
        on_hold = {row.student.key for row in self.members(marked) if row.blank == "held"}
        if on_hold:
            # A student on hold must not get the report, so keep only the files that cannot reach them.
            files = [file for file in files if file.reaches_only_these]
            files = [file for file in files if on_hold.isdisjoint(file.keys)]
        return files

    def _feedback_for_every_uploader(self, marked: MarkedTeam) -> list[Feedback]:
        attempts = _one_attempt_per_uploader(marked)
        members = [row.student for row in self.members(marked) if len(row.teams) == 1]
        files = []
        for name, system in SYSTEMS.items():
            its_attempts = [attempt for attempt in attempts if attempt.lms == name]
            if its_attempts:
                files += system.feedback(its_attempts, members, self.roster)
        return files

    @cached_property
    def out_of_reach(self) -> list[GradebookRow]:
        """The students who have a report, but no file in feedback.zip that is sure to get to them."""
        if not self.roster:
            return []
        reached: set[str] = set()
        for marked in self.teams:
            for file in self.feedback(marked):
                reached |= file.keys
        unreached = []
        for row in self.rows:
            has_a_report = len(row.teams) == 1 and row.blank != "held"
            if has_a_report and row.student.key not in reached:
                unreached.append(row)
        return unreached


def _one_attempt_per_uploader(marked: MarkedTeam) -> list[Attempt]:
    """The attempt that each uploader's feedback is attached to: the one that counts, or else their newest."""
    by_uploader = {}
    for upload in (*marked.team.uploads, marked.team.counted):  # a later one replaces an earlier one
        if upload.attempt:
            by_uploader[upload.attempt.ids] = upload.attempt
    return list(by_uploader.values())
