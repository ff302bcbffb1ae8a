"""Lights Out, as the engine sees it. judge/exercise.py says what each method is for."""

from contextlib import suppress
from dataclasses import dataclass
from pathlib import Path

from grader.errors import NoMark
from grader.judge.check import Work
from grader.judge.exercise import Examiner, Exercise, Failure
from grader.judge.subject import Subject
from grader.lightsout import (
    checks,  # noqa: F401 (importing it fills in GAME_CHECKS)
    script_lines,
)
from grader.lightsout.board_faults import sharing_fault
from grader.lightsout.case import GameCase, as_game_case, check_boards
from grader.lightsout.context import GAME_CHECKS, GameContext, GameWork
from grader.lightsout.experiments.evidence import add_evidence
from grader.lightsout.experiments.original_puzzle import old_names, old_rule
from grader.lightsout.experiments.suspects import observe_game
from grader.lightsout.experiments.tracer import Tracer
from grader.lightsout.instruments import JAVA_STAND_INS, PYTHON_STAND_INS, GameInstruments
from grader.lightsout.observe.subject import GameSubject
from grader.lightsout.rule import Rule
from grader.message import Message, say
from grader.model.record import Outcome
from grader.model.rubric import Case
from grader.model.script import Trial
from grader.sandbox.probe import OutOfTime
from grader.yaml_file import Where, YamlFile

# How a failure of one of these is traced depends on what was found in the other parts too.
_TRACED_ACROSS_PARTS = ("stillPossible", "finish", "solve", "main")


@dataclass(frozen=True)
class Game(Exercise):
    rule: Rule

    case_type = GameCase
    checks = GAME_CHECKS
    instruments = GameInstruments()
    files_worth_copying = (JAVA_STAND_INS, PYTHON_STAND_INS, Path(__file__).parent / "solver" / "chase.py")

    def trials_of(self, case: Case, part: int) -> list[Trial]:
        return [script_lines.steps_of(case, part, self.assignment)]

    def check_case(self, file: YamlFile, where: Where, case: Case) -> None:
        check_boards(file, where, as_game_case(case), self.rule)

    def examiner(self, work: Work) -> "GameExaminer":
        return GameExaminer(self, work)


class GameExaminer(Examiner):
    work: GameWork

    def __init__(self, game: Game, work: Work) -> None:
        # Parts that one folder serves share a subject, and go on sharing one.
        ours = {subject: _game_subject(subject, game.rule) for subject in dict.fromkeys(work.subjects.values())}
        subjects = {part: ours[subject] for part, subject in work.subjects.items()}
        super().__init__(game, GameWork(work.submission, work.seed, work.parts, subjects, game.rule))
        self._tracer = Tracer()

    def observe(self, case: Case, unmet_need: str | None) -> Outcome:
        return observe_game(self._context(case), unmet_need)

    def trace(self, case: Case, outcome: Outcome) -> Outcome:
        outcome = self._tracer.trace(self._context(case), outcome)
        if outcome.over_budget:  # how early stillPossible prunes has no other case, whatever else is wrong with it
            outcome.only_test_of = "stillPossible"
        for grid in outcome.grids:
            grid.is_slanted = self.work.rule.neighbours == "hex"
        return outcome

    def recall(self, outcome: Outcome) -> None:
        self._tracer.note(outcome)

    def may_be_kept(self, case: Case, outcome: Outcome) -> bool:
        if not super().may_be_kept(case, outcome) or outcome.same_mistake_as:
            return False
        if outcome.passed:
            return not (outcome.not_charged and case.about == "solve")  # an earlier part excuses its progress lines
        methods = [case.about, *outcome.suspects]
        return not any(
            key in _TRACED_ACROSS_PARTS or self.exercise.assignment.is_in_the_program(key) for key in methods
        )

    def signs_of_old_work(self, parts_that_fail: set[int]) -> list[Message]:
        signs = old_names(self.work)
        with suppress(OutOfTime, NoMark):  # the marks stand without these
            signs += old_rule(self.work, parts_that_fail)
        return signs

    def add_evidence(self, failures: list[Failure]) -> None:
        add_evidence(failures, self.work)

    def good_news(self, cause: str, outcomes: dict[str, Outcome]) -> list[Message]:
        """Only if stand-ins mended every wrong answer of solve's, in every part."""
        rubric = self.exercise.rubric
        menders = []
        for id, case in rubric.cases.items():
            is_a_search = case.topic in ("solve", "scale") and rubric.part_of[id] in self.work.parts
            if is_a_search and not outcomes[id].passed:
                if not outcomes[id].mended_by:
                    return []
                menders += outcomes[id].mended_by
        if cause not in menders:
            return []
        return [say("solve-is-right", methods=list(dict.fromkeys(menders)))]

    def _context(self, case: Case) -> GameContext:
        return GameContext(as_game_case(case), self.exercise.rubric.part_of[case.id], self.work)


def _game_subject(plain: Subject, rule: Rule) -> GameSubject:
    subject = GameSubject(plain.built, plain.language, plain.workshop, plain.probe, plain.limits, plain.setup, rule)
    if subject.built.can_run:
        with suppress(OutOfTime):  # the first case to run will meet it again
            subject.always_fresh = sharing_fault(subject) is not None
    return subject
