"""What a check of the game is given, and the table of those checks."""

from collections.abc import Callable, Mapping
from dataclasses import dataclass

from grader.judge import checks  # noqa: F401 (importing it fills in COMMON_CHECKS)
from grader.judge.check import COMMON_CHECKS, Checks, Context, Work
from grader.lightsout.case import GameCase, sizes_of
from grader.lightsout.observe.subject import GameSubject
from grader.lightsout.rule import Rule
from grader.lightsout.size import Size
from grader.model.rubric import Limit

MovesWanted = Callable[[Size, str], bool]
GAME_CHECKS = Checks(COMMON_CHECKS)
"""The modules of checks/ add to it. One with the name of a common check takes its place."""
check = GAME_CHECKS.add


@dataclass(frozen=True)
class GameWork(Work):
    subjects: Mapping[int, GameSubject]
    rule: Rule


@dataclass(frozen=True)
class GameContext(Context):
    case: GameCase
    work: GameWork
    substitute: GameSubject | None = None
    """The part's code with stand-ins, during an experiment."""
    moves_wanted: MovesWanted | None = None
    """Set where the question is only whether it passes on these boards, so a failure need not be shrunk."""

    @property
    def subject(self) -> GameSubject:
        return self.substitute or self.work.subjects[self.part]

    @property
    def rule(self) -> Rule:
        return self.work.rule

    @property
    def limit(self) -> Limit:
        return self.subject.limits.of(self.case.limit)

    def sizes(self) -> list[Size]:
        return sizes_of(self.case, self.rule, self.work.submission.language, self.work.seed)
