"""Where a whole class stands under one set of rulings. Every output of `grade` is made from this."""

import hashlib
from dataclasses import dataclass
from functools import cached_property

from grader.batch.memory import Memory
from grader.intake.lms import SYSTEMS
from grader.intake.lms.base import Feedback
from grader.intake.roster import Roster
from grader.intake.upload import Upload
from grader.mark.concerns import Concern
from grader.mark.gradebook import Row
from grader.mark.marks import Marked
from grader.model.assignment import Assignment
from grader.report.imports import Imports
from grader.rulings.known import Known
from grader.rulings.ruling import Ruling
from grader.yaml_file import YamlFile


def item_id(text: str) -> str:
    """Stands for an item as it reads, so that `checked` does not clear one that reads otherwise."""
    return hashlib.sha256(text.encode(errors="replace")).hexdigest()[:8]


@dataclass(frozen=True)
class Standing:
    assignment: Assignment
    teams: list[Marked]
    rows: list[Row]
    left_out: list[Upload]
    rulings: list[Ruling]
    files: list[YamlFile]
    roster: Roster | None
    memory: Memory
    known: Known
    """What the memory will know, once this is written."""
    digests: dict[str, str | None]
    """Of the work that each team's record is about."""
    seed: int
    comments: str
    """The students' own, from the download."""

    @cached_property
    def row_of(self) -> dict[str, Row]:
        return {row.student.key: row for row in self.rows}

    def members(self, marked: Marked) -> list[Row]:
        return [self.row_of[key] for key in marked.team.students]

    @property
    def blanks(self) -> list[Row]:
        return [row for row in self.rows if row.mark is None]

    @cached_property
    def imports(self) -> Imports:
        def is_checked(concern: Concern, text: str) -> bool:
            return bool(self.that_clear(self.for_all, concern, text))

        systems = {marked.team.counted.attempt.lms for marked in self.teams if marked.team.counted.attempt}
        return Imports(self.roster, self.rows, systems, self.memory, is_checked)

    @cached_property
    def for_all(self) -> list[Ruling]:
        return [ruling for ruling in self.rulings if ruling.is_for_all]

    def that_clear(self, rulings: list[Ruling], concern: Concern, text: str) -> list[Ruling]:
        """A `checked` that names no item means those that were there when it was first met."""
        found = []
        for ruling in rulings:
            if ruling.checked and ruling.checked == concern.checked:
                items = [ruling.item] if ruling.item else self.memory.checked.get(ruling.key)
                if items is None or item_id(text) in items:
                    found.append(ruling)
        return found

    def whence(self, upload: Upload) -> str:
        """Where an upload came from, and when."""
        attempt, seen = upload.attempt, self.memory.known.uploads.get(upload.key)
        where = f"{attempt.lms}, from {attempt.name}" if attempt else upload.source
        if attempt and attempt.when:
            return f"{where}, {attempt.when:%Y-%m-%d %H:%M}"
        return f"{where}, first seen {seen.first_seen}" if seen and seen.first_seen else where

    def feedback(self, marked: Marked) -> list[Feedback]:
        """For each member who uploaded, it goes with the attempt that counts, or else with their newest."""
        if marked.withheld == "held":
            return []
        uploads = (*marked.team.uploads, marked.team.counted)
        attempts = {upload.attempt.ids: upload.attempt for upload in uploads if upload.attempt}.values()
        members, files = [row.student for row in self.members(marked) if len(row.teams) == 1], []
        for name, system in SYSTEMS.items():
            if its_own := [attempt for attempt in attempts if attempt.lms == name]:
                files += system.feedback(its_own, members, self.roster)
        if any(ruling.students is not None for ruling in marked.rulings):  # the uploader may no longer be a member
            files = [file for file in files if file.reaches]
        if held := {row.student.key for row in self.members(marked) if row.blank == "held"}:
            files = [file for file in files if file.reaches_only_these and held.isdisjoint(file.keys)]
        return files

    @cached_property
    def out_of_reach(self) -> list[Row]:
        """Those who have a report, and no file in feedback.zip that surely gets to them."""
        reached = {key for marked in self.teams for file in self.feedback(marked) for key in file.keys}
        with_a_report = [row for row in self.rows if self.roster and len(row.teams) == 1 and row.blank != "held"]
        return [row for row in with_a_report if row.student.key not in reached]
