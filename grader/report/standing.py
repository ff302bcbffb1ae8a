"""Where a whole class stands under one set of rulings. Every output of `grade` is made from this."""

from dataclasses import dataclass
from functools import cached_property

from grader.batch.memory import Memory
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

    @cached_property
    def out_of_reach(self) -> list[Row]:
        """Those who have a report, and no folder in feedback.zip that is surely their own."""
        return [row for row in self.rows if self.roster and len(row.teams) == 1 and not self._uploaded(row)]

    def _uploaded(self, row: Row) -> bool:
        team = row.teams[0].team
        members = [each.student for each in self.members(row.teams[0])]
        for attempt in filter(None, (upload.attempt for upload in team.uploads)):
            exactly = self.roster.named(attempt.name) if self.roster else []
            alike = [each for each in members if each.name and each.resembles(attempt.name)]
            if ([each for each in exactly if each in members] or alike) == [row.student]:
                return True
        return False
