"""Where a whole class stands under one set of rulings. Every output of `grade` is made from this."""

from dataclasses import dataclass
from functools import cached_property

from grader.batch.memory import Memory
from grader.intake.lms import SYSTEMS, canvas
from grader.intake.lms.base import Feedback, Gradebook, Mark
from grader.intake.roster import Roster
from grader.mark.gradebook import Row
from grader.mark.marks import Marked
from grader.model.adjustments import Ruling
from grader.yaml_file import YamlFile


@dataclass(frozen=True)
class Standing:
    teams: list[Marked]
    rows: list[Row]
    rulings: list[Ruling]
    files: list[YamlFile]
    roster: Roster | None
    memory: Memory
    digests: dict[str, str | None]
    """Of the work that each team's record is about."""
    made_on: dict[str, str]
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

    @property
    def changed_since_published(self) -> list[Row]:
        published = self.memory.published
        return [row for row in self.rows if published and published.marks.get(row.student.key) != row.mark]

    def gradebook(self, rows: list[Row]) -> Gradebook:
        """These students' marks, in the form that the roster's own system imports."""
        assert self.roster
        marks = [Mark(row.student, row.mark, row.blank == "excused") for row in rows]
        return SYSTEMS[self.roster.lms].gradebook(self.roster, marks)

    @property
    def import_warnings(self) -> list[str]:
        if self.roster is None:
            return []
        systems = {marked.team.counted.attempt.lms for marked in self.teams if marked.team.counted.attempt}
        mismatches = [
            f"The download is {system}'s, and the roster is not, so {system} cannot import this. Use its own roster."
            for system in sorted(systems - {self.roster.lms})
        ]
        if canvas.NAME in systems and self.memory.inputs and self.memory.inputs.due:
            mismatches.append("Canvas gives no times, so --due had no effect. Only what Canvas calls late is held.")
        return mismatches + self.gradebook(self.rows).warnings

    def feedback(self, marked: Marked) -> list[Feedback]:
        """For each member who uploaded, it goes with the attempt that counts, or else with their newest."""
        uploads = (*marked.team.uploads, marked.team.counted)
        attempts = {upload.attempt.ids: upload.attempt for upload in uploads if upload.attempt}.values()
        members, files = [row.student for row in self.members(marked) if len(row.teams) == 1], []
        for name, system in SYSTEMS.items():
            if its_own := [attempt for attempt in attempts if attempt.lms == name]:
                files += system.feedback(its_own, members, self.roster)
        return files

    @cached_property
    def out_of_reach(self) -> list[Row]:
        """Those who have a report, and no file in feedback.zip that surely gets to them."""
        reached = {each.key for marked in self.teams for file in self.feedback(marked) for each in file.reaches}
        return [row for row in self.rows if self.roster and len(row.teams) == 1 and row.student.key not in reached]
