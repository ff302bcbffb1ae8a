"""Traces a failure to its cause. For solve or main, it is the smallest set of stand-ins with which the case passes.

Stand-ins *mend* a case if it passes with them. Some cases run only once an easier one has passed, as 5x5 needs 3x3. If
stand-ins mended the easier case, the experiments on the harder one start with those.
"""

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
    saves_no_work,
    stand_in_for,
)
from grader.lightsout.keys import CONSTRUCTOR, PROGRAM, SOLUTION
from grader.lightsout.observe.call_solve import solve
from grader.lightsout.observe.run_main import DEFAULT_SIZE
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
    """The stand-ins with which a case passes, and the methods to name for that."""

    stand_ins: StandInSet = frozenset()
    causes: tuple[str, ...] = ()


class _Observation(NamedTuple):
    """An outcome, and the stand-ins that it was seen with."""

    outcome: Outcome
    stand_ins: StandInSet


@dataclass
class Tracer:
    """The experiments on one submission. The methods' cases come first, and tell those of the program what to try."""

    faulty: set[str] = field(default_factory=set)
    """The methods that have failed cases of their own."""
    mendings: dict[str, Mending] = field(default_factory=dict)
    """What mended each of the program's cases, by its id."""

    def trace(self, context: GameContext, outcome: Outcome) -> Outcome:
        """Returns the outcome with what the experiments showed of its cause."""
        if not _has_a_cause_to_find(context, outcome):
            return outcome
        if context.assignment.is_in_the_program(outcome.suspects[0]):
            return self._trace_program(context, outcome)
        return self._trace_method(context, outcome)

    def note(self, of_a_method: Outcome) -> None:
        """Remembers the method as faulty, if this outcome shows that it is."""
        if of_a_method.passed or of_a_method.blocked_by or of_a_method.unmet_need:
            return
        self.faulty.update(of_a_method.suspects)

    def _trace_method(self, context: GameContext, outcome: Outcome) -> Outcome:
        if outcome.unmet_need:
            return outcome
        outcome = judge_alone(context, outcome)
        self.note(outcome)
        return charged_once(context, outcome)

    def _trace_program(self, context: GameContext, outcome: Outcome) -> Outcome:
        if outcome.unmet_need and outcome.unmet_need not in self.mendings:
            return outcome
        if not context.subject.built.survey.has_class(PROGRAM) or does_nothing(context.subject):
            return outcome
        outcome = self._run_experiments(context, outcome)
        is_anothers_fault = outcome.mended_by or outcome.blocked_by
        if outcome.suspects == ["solve"] and not is_anothers_fault:
            self.faulty.add("solve")
        return outcome

    def _run_experiments(self, context: GameContext, as_handed_in: Outcome) -> Outcome:
        """The smallest set of stand-ins that mends the case is its cause. If none does, it is solve or main itself."""
        inherited = self._mending_of_the_easier_case(as_handed_in)
        last_failure = _Observation(as_handed_in, inherited.stand_ins)
        evidence = []
        for experiment in self._experiments(context, as_handed_in, inherited.stand_ins):
            seen = self._attempt(context, experiment.stand_ins)
            if seen is None:
                break
            if seen.outcome.passed:
                size = failing_size(last_failure.outcome) or DEFAULT_SIZE
                mending = self._smallest(context, seen.stand_ins, inherited, size)
                self.mendings[context.case.id] = mending
                return _mended(as_handed_in, last_failure.outcome, seen.outcome, list(mending.causes))
            if _solve_fails_with_every_stand_in(context, seen):
                evidence = [say("fails-with-every-stand-in")]
            if experiment.is_a_guess:
                continue
            if seen.outcome.verdict == "review":  # a stand-in may be slower than what it replaces
                return as_handed_in if as_handed_in.unmet_need else seen.outcome
            last_failure = seen
        if context.case.check in ("prints-boards", "prints-count") and self._is_mains_alone(context, as_handed_in):
            evidence = [say("solve-works-directly", size=str(failing_size(as_handed_in)))]
        outcome = _unmended(context, as_handed_in, last_failure.outcome, last_failure.stand_ins)
        if not outcome.blocked_by:
            outcome.evidence += evidence
        return outcome

    def _mending_of_the_easier_case(self, outcome: Outcome) -> Mending:
        if outcome.unmet_need:
            return self.mendings[outcome.unmet_need]
        return Mending()

    def _is_mains_alone(self, context: GameContext, outcome: Outcome) -> bool:
        """Is this a failure of main on a board that solve gets right?"""
        if context.case.about != "main" or "solve" in self.faulty:
            return False
        return _search_works(context, outcome)

    def _experiments(self, context: GameContext, outcome: Outcome, inherited: StandInSet) -> Iterator[Experiment]:
        """From the likeliest cause to the least. Whether one applies is asked only once those above it have failed."""
        every = frozenset(leaned_on_by_the_program(context)) - self._only_misused(context, outcome)
        known = inherited | self._known_to_be_faulty(context, outcome, every, inherited)

        def may_be_the_search() -> bool:
            return not self._is_mains_alone(context, outcome)

        def may_prune_too_late() -> bool:
            if not may_be_the_search() or "stillPossible" not in every - known:
                return False
            return outcome.over_budget or outcome.unmet_need is not None

        def may_lose_the_board() -> bool:
            if not may_be_the_search() or SOLUTION in known:
                return False
            return CONSTRUCTOR in self.faulty or "setNext" in self.faulty

        def main_can_do_without_solve() -> bool:
            if not may_be_the_search() or outcome.suspects == ["solve"]:
                return False
            return not fairness.solve_prints_the_results(context, known)

        table = [
            Experiment("what mended the easier case", lambda: bool(inherited), inherited),
            Experiment("the methods known to be faulty", lambda: known != inherited, known),
            Experiment("pruning that starts early", may_prune_too_late, known | {"stillPossible"}, is_a_guess=True),
            Experiment("all that the search calls", may_be_the_search, known | every, is_a_guess=True),
            Experiment("the whole of Solution", may_lose_the_board, known | every | {SOLUTION}, is_a_guess=True),
            Experiment("solve itself", main_can_do_without_solve, known | {"solve"}),
        ]
        for experiment in table:
            if experiment.applies():
                yield experiment

    def _known_to_be_faulty(
        self, context: GameContext, outcome: Outcome, every: StandInSet, inherited: StandInSet
    ) -> StandInSet:
        known = every & self._stand_ins_for_the_faulty()
        sizes = [failing_size(outcome) or DEFAULT_SIZE]
        if outcome.over_budget:
            known -= {stand_in for stand_in in known if saves_no_work(context, stand_in, sizes[0])}
        if context.case.limit == "small":
            sizes += context.sizes()
        if any(faulty_on(context, SOLUTION, size, inherited | known) for size in sizes):
            return known | {SOLUTION}
        return known

    def _stand_ins_for_the_faulty(self) -> set[str]:
        return {stand_in_for(method) for method in self.faulty}

    def _only_misused(self, context: GameContext, outcome: Outcome) -> set[str]:
        """The methods that are right wherever the handout lets them be called.

        If a stand-in for one helped, that would show only that solve calls it somewhere else, which is solve's fault.
        """
        size = failing_size(outcome)
        if size is None or context.case.limit != "small":
            return set()
        if outcome.over_budget or outcome.verdict == "timeout":
            return set()
        written = context.subject.built.survey.written.intersection(["stillPossible", "finish"])
        return {method for method in written - self.faulty if not faulty_on(context, method, size)}

    def _attempt(self, context: GameContext, stand_ins: StandInSet) -> _Observation | None:
        """What is seen with these stand-ins, or with one that looks ahead if only that passes.

        None if this code can take no stand-ins.
        """
        outcome = observe_with(context, stand_ins)
        if outcome is None:
            return None
        if not outcome.passed and self._may_need_looking_ahead(context, stand_ins):
            looking_ahead = observe_looking_ahead(context, stand_ins)
            if looking_ahead:
                return _Observation(looking_ahead, stand_ins | {LOOK_AHEAD})
        return _Observation(outcome, stand_ins)

    def _may_need_looking_ahead(self, context: GameContext, stand_ins: StandInSet) -> bool:
        if "stillPossible" not in context.subject.built.survey.written:
            return False
        replaces_a_faulty_one = "stillPossible" in self.faulty and "stillPossible" in stand_ins
        if replaces_a_faulty_one or SOLUTION in stand_ins:
            return fairness.may_look_ahead(context)
        return False

    def _smallest(self, context: GameContext, stand_ins: StandInSet, inherited: Mending, size: Size) -> Mending:
        """Drops each stand-in that the case passes without."""
        droppable = stand_ins - inherited.stand_ins - {LOOK_AHEAD}
        for stand_in in self._in_order_of_dropping(context, droppable, size):
            fewer = stand_ins - {stand_in}
            if not fewer - {LOOK_AHEAD}:  # that is the code as handed in
                continue
            seen = observe_with(context, fewer)
            if seen and seen.passed:
                stand_ins = fewer
        added = stand_ins - inherited.stand_ins
        causes = causes_behind(context, added, size)
        if "solve" in added:  # that shows only that the search fails, and not whose fault that is
            causes = fairness.fault_out_of_reach(context, size) or causes
        return Mending(stand_ins, tuple(dict.fromkeys([*inherited.causes, *causes])))

    def _in_order_of_dropping(self, context: GameContext, stand_ins: StandInSet, size: Size) -> list[str]:
        """Those for methods that seem right go first, since one stand-in can hide another method's fault."""
        suspected = self._stand_ins_for_the_faulty() | {"solve"}
        for stand_in in stand_ins - suspected:
            if faulty_on(context, stand_in, size):
                suspected.add(stand_in)
        if not faulty_on(context, SOLUTION, size):
            suspected.discard(SOLUTION)
        # False sorts before True, so within each group the whole of Solution goes first.
        return sorted(stand_ins, key=lambda stand_in: (stand_in in suspected, stand_in != SOLUTION, stand_in))


def _has_a_cause_to_find(context: GameContext, outcome: Outcome) -> bool:
    if outcome.verdict in ("passed", "review") or outcome.is_faked:
        return False
    if DOES_NOT_COMPILE in outcome.blocked_by:
        return False
    if context.case.about is None:  # the case runs no code
        return False
    return context.part in context.work.parts


def _solve_fails_with_every_stand_in(context: GameContext, failure: _Observation) -> bool:
    if context.case.topic != "solve" or failure.outcome.verdict == "review":
        return False
    return failure.stand_ins.issuperset(leaned_on_by_the_program(context))


def _search_works(context: GameContext, outcome: Outcome) -> bool:
    """Does solve, called directly, give right boards that toString shows rightly? Then no guess could help main."""
    size = failing_size(outcome)
    if size is None:
        return False
    if size not in context.sizes() and size.cells > DEFAULT_SIZE.cells:
        return False
    solved = solve(context.subject, size, context.limit)
    return solved.right and solved.boards is not None


def _mended(as_handed_in: Outcome, last_failure: Outcome, passing: Outcome, causes: list[str]) -> Outcome:
    """The team is shown its own failure, and told which stand-ins made it pass."""
    outcome = as_handed_in.model_copy(deep=True)
    outcome.mended_by = causes
    outcome.blocked_by = []
    outcome.right_on = passing.right_on
    outcome.over_budget = as_handed_in.over_budget or last_failure.over_budget
    if len(causes) == 1:
        outcome.says.append(say("passes-with-stand-ins", methods=causes))
    else:
        outcome.says.append(say("passes-with-several", methods=causes))
    return outcome


def _unmended(context: GameContext, as_handed_in: Outcome, failure: Outcome, stand_ins: StandInSet) -> Outcome:
    """No stand-ins made it pass. The team is shown the failure that remains once other faults are out of the way."""
    if culprits := fairness.fault_out_of_reach(context, failing_size(failure)):
        return as_handed_in.model_copy(update={"blocked_by": culprits, "unmet_need": None})
    outcome = failure.model_copy(deep=True)
    if outcome.suspects == ["main"] and fairness.search_spoils_the_output(context, stand_ins, failing_size(failure)):
        outcome.blocked_by = ["solve"]
    looks_different = outcome.says != as_handed_in.says or outcome.code != as_handed_in.code
    if stand_ins and looks_different:
        methods = causes_behind(context, stand_ins, failing_size(as_handed_in))
        outcome.says.append(say("seen-with-stand-ins", methods=methods))
    elif outcome.output == as_handed_in.output:  # the team's own run shows just the same, and can be replayed
        outcome.calls, outcome.calls_had_stand_ins = as_handed_in.calls, as_handed_in.calls_had_stand_ins
    return outcome
