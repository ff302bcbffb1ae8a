"""Traces a failure of solve or main to its cause: the smallest set of stand-ins with which the case passes."""

from collections.abc import Callable, Iterator
from dataclasses import dataclass, field
from typing import NamedTuple

from grader.lightsout.context import GameContext
from grader.lightsout.experiments import fairness
from grader.lightsout.experiments.method_alone import judge_alone
from grader.lightsout.experiments.same_mistake import charged_once
from grader.lightsout.experiments.suspects import (
    StandInSet,
    causes_behind,
    faulty_on,
    leaned_on_by_the_program,
    observe_looking_ahead,
    observe_with,
    stand_in_for,
)
from grader.lightsout.keys import CONSTRUCTOR, PROGRAM, SOLUTION
from grader.lightsout.observe.call_solve import solve
from grader.lightsout.observe.run_main import DEFAULT
from grader.lightsout.observe.stand_ins import LOOK_AHEAD, does_nothing
from grader.lightsout.size import Size, failing_size
from grader.message import say
from grader.model.record import DOES_NOT_COMPILE, Outcome


class Experiment(NamedTuple):
    name: str
    applies: Callable[[], bool]
    stand_ins: StandInSet
    is_a_guess: bool = False
    """It replaces methods that are not known to be faulty, so a failure in it is not shown to the team."""


class Mending(NamedTuple):
    stand_ins: StandInSet = frozenset()
    causes: tuple[str, ...] = ()


@dataclass
class Tracer:
    """The experiments on one submission. The methods' cases come first, and tell those of the program what to try."""

    faulty: set[str] = field(default_factory=set)
    """The methods that have failed cases of their own."""
    mendings: dict[str, Mending] = field(default_factory=dict)
    """What mended each of the program's cases. The next rung of a ladder starts from there."""

    def trace(self, context: GameContext, outcome: Outcome) -> Outcome:
        """Returns the outcome with what the experiments showed of its cause."""
        runs_code = context.case.about is not None and context.part in context.work.parts
        if outcome.verdict in ("passed", "review") or not runs_code or DOES_NOT_COMPILE in outcome.blocked_by:
            return outcome
        if outcome.is_faked:
            return outcome
        if not context.assignment.is_in_the_program(outcome.suspects[0]):
            if outcome.unmet_need:
                return outcome
            outcome = judge_alone(context, outcome)
            self.note(outcome)
            return charged_once(context, outcome)
        if outcome.unmet_need and outcome.unmet_need not in self.mendings:
            return outcome
        if not context.subject.built.survey.has_class(PROGRAM) or does_nothing(context.subject):
            return outcome
        outcome = self._trace_program(context, outcome)
        if outcome.suspects == ["solve"] and not (outcome.mended_by or outcome.blocked_by):
            self.faulty.add("solve")
        return outcome

    def note(self, of_a_method: Outcome) -> None:
        if not (of_a_method.passed or of_a_method.blocked_by or of_a_method.unmet_need):
            self.faulty.update(of_a_method.suspects)

    def _trace_program(self, context: GameContext, as_handed_in: Outcome) -> Outcome:
        """The smallest set of stand-ins that mends the case is its cause. If none does, it is solve or main itself."""
        below = self.mendings.get(as_handed_in.unmet_need or "", Mending())
        failure, failed_with = as_handed_in, below.stand_ins
        evidence = []
        for experiment in self._experiments(context, as_handed_in, below.stand_ins):
            seen, stand_ins = self._attempt(context, experiment.stand_ins)
            if seen is None:
                break
            if seen.passed:
                mending = self._smallest(context, stand_ins, below, failing_size(failure) or DEFAULT)
                self.mendings[context.case.id] = mending
                return _mended(as_handed_in, failure, seen, list(mending.causes))
            with_every_one = stand_ins.issuperset(leaned_on_by_the_program(context))
            if with_every_one and context.case.topic == "solve" and seen.verdict != "review":
                evidence = [say("fails-with-every-stand-in")]
            if experiment.is_a_guess:
                continue
            if seen.verdict == "review":  # a stand-in may be slower than what it replaces
                return as_handed_in if as_handed_in.unmet_need else seen
            failure, failed_with = seen, stand_ins
        if context.case.check in ("prints-boards", "prints-count") and self._is_mains_alone(context, as_handed_in):
            evidence = [say("solve-works-directly", size=str(failing_size(as_handed_in)))]
        outcome = _unmended(context, as_handed_in, failure, failed_with)
        if not outcome.blocked_by:
            outcome.evidence += evidence
        return outcome

    def _is_mains_alone(self, context: GameContext, outcome: Outcome) -> bool:
        return context.case.about == "main" and "solve" not in self.faulty and _search_works(context, outcome)

    def _experiments(self, context: GameContext, outcome: Outcome, below: StandInSet) -> Iterator[Experiment]:
        """From the likeliest cause to the least. Whether one applies is asked only once those above it have failed."""
        every = frozenset(leaned_on_by_the_program(context)) - self._only_misused(context, outcome)
        known = below | self._known_to_be_faulty(context, outcome, every, below)

        def may_be_the_search() -> bool:
            return not self._is_mains_alone(context, outcome)

        def may_prune_too_late() -> bool:
            is_on_a_ladder = outcome.over_budget or outcome.unmet_need is not None
            return may_be_the_search() and "stillPossible" in every - known and is_on_a_ladder

        def may_lose_the_board() -> bool:
            return may_be_the_search() and SOLUTION not in known and bool(self.faulty & {CONSTRUCTOR, "setNext"})

        def main_can_do_without_solve() -> bool:
            if not may_be_the_search() or outcome.suspects == ["solve"]:
                return False
            return not fairness.solve_prints_the_results(context, known)

        table = [
            Experiment("what mended the rung below", lambda: bool(below), below),
            Experiment("the methods known to be faulty", lambda: known != below, known),
            Experiment("a stillPossible that prunes early", may_prune_too_late, known | {"stillPossible"}, True),
            Experiment("all that the search calls", may_be_the_search, known | every, True),
            Experiment("the whole of Solution", may_lose_the_board, known | every | {SOLUTION}, True),
            Experiment("solve itself", main_can_do_without_solve, known | {"solve"}),
        ]
        for experiment in table:
            if experiment.applies():
                yield experiment

    def _known_to_be_faulty(
        self, context: GameContext, outcome: Outcome, every: StandInSet, below: StandInSet
    ) -> StandInSet:
        known = every & {stand_in_for(method) for method in self.faulty}
        sizes = [failing_size(outcome) or DEFAULT]
        if context.case.limit == "small":
            sizes += context.sizes()
        if any(faulty_on(context, SOLUTION, size, below | known) for size in sizes):
            return known | {SOLUTION}
        return known

    def _only_misused(self, context: GameContext, outcome: Outcome) -> set[str]:
        """The methods that are right wherever the handout lets them be called.

        If a stand-in for one helped, that would show only that solve calls it somewhere else, which is solve's fault.
        """
        size = failing_size(outcome)
        if size is None or outcome.over_budget or outcome.verdict == "timeout" or context.case.limit != "small":
            return set()
        written = context.subject.built.survey.written.intersection(["stillPossible", "finish"])
        return {method for method in written - self.faulty if not faulty_on(context, method, size)}

    def _attempt(self, context: GameContext, stand_ins: StandInSet) -> tuple[Outcome | None, StandInSet]:
        """What is seen with these stand-ins, or with one that looks ahead if only that passes. And which it was."""
        seen = observe_with(context, stand_ins)
        if seen is None or seen.passed or "stillPossible" not in context.subject.built.survey.written:
            return seen, stand_ins
        replaces_a_faulty_one = "stillPossible" in self.faulty and "stillPossible" in stand_ins
        if (replaces_a_faulty_one or SOLUTION in stand_ins) and fairness.may_look_ahead(context):
            if again := observe_looking_ahead(context, stand_ins):
                return again, stand_ins | {LOOK_AHEAD}
        return seen, stand_ins

    def _smallest(self, context: GameContext, stand_ins: StandInSet, below: Mending, size: Size) -> Mending:
        """Drops each stand-in that the case passes without.

        Those for methods that seem right go first, since one stand-in can hide another method's fault.
        """
        spare = stand_ins - below.stand_ins - {LOOK_AHEAD}
        suspected = {stand_in_for(method) for method in self.faulty} | {"solve"}
        suspected |= {stand_in for stand_in in spare - suspected if faulty_on(context, stand_in, size)}
        if not faulty_on(context, SOLUTION, size):
            suspected.discard(SOLUTION)
        for stand_in in sorted(spare, key=lambda stand_in: (stand_in in suspected, stand_in != SOLUTION, stand_in)):
            fewer = stand_ins - {stand_in}
            seen = observe_with(context, fewer) if fewer - {LOOK_AHEAD} else None
            if seen and seen.passed:
                stand_ins = fewer
        causes = causes_behind(context, stand_ins - below.stand_ins, size)
        if "solve" in stand_ins - below.stand_ins:  # that shows only that the search fails, and not whose fault that is
            causes = fairness.fault_out_of_reach(context, size) or causes
        return Mending(stand_ins, tuple(dict.fromkeys([*below.causes, *causes])))


def _search_works(context: GameContext, outcome: Outcome) -> bool:
    """Does solve, called directly, give right boards that toString shows rightly? Then no guess could help main."""
    size = failing_size(outcome)
    if size is None or (size not in context.sizes() and size.cells > DEFAULT.cells):
        return False
    solved = solve(context.subject, size, context.limit)
    return solved.right and solved.boards is not None


def _mended(as_handed_in: Outcome, last_failure: Outcome, passing: Outcome, causes: list[str]) -> Outcome:
    outcome = as_handed_in.model_copy(deep=True)
    outcome.mended_by, outcome.blocked_by = causes, []
    outcome.right_on = passing.right_on
    outcome.over_budget = as_handed_in.over_budget or last_failure.over_budget
    if len(causes) == 1:
        outcome.says.append(say("passes-with-stand-ins", methods=causes))
    else:
        outcome.says.append(say("passes-with-several", methods=causes))
    return outcome


def _unmended(context: GameContext, as_handed_in: Outcome, failure: Outcome, stand_ins: StandInSet) -> Outcome:
    """What is shown is the failure that remains once the other faults are out of the way."""
    if culprits := fairness.fault_out_of_reach(context, failing_size(failure)):
        return as_handed_in.model_copy(update={"blocked_by": culprits, "unmet_need": None})
    outcome = failure.model_copy(deep=True)
    if outcome.suspects == ["main"] and fairness.search_spoils_the_output(context, stand_ins, failing_size(failure)):
        outcome.blocked_by = ["solve"]
    if stand_ins and (outcome.says, outcome.code) != (as_handed_in.says, as_handed_in.code):
        methods = causes_behind(context, stand_ins, failing_size(as_handed_in))
        outcome.says.append(say("seen-with-stand-ins", methods=methods))
    return outcome
