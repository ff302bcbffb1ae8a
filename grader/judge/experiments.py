"""Finds the cause of a failure as a person would: puts in a method that works, and sees whether the symptom goes."""

from collections.abc import Iterator
from dataclasses import dataclass, field
from typing import NamedTuple

from grader.judge import doubts
from grader.judge.method_alone import judge_alone
from grader.judge.same_mistake import charged_once
from grader.judge.stand_ins import Roles, causes_behind, faulty_on, leaned_on_by_the_program, observe_with, role_for
from grader.lightsout.context import Context
from grader.lightsout.observe.call_solve import solve
from grader.lightsout.observe.run_main import DEFAULT
from grader.lightsout.observe.stand_ins import LOOK_AHEAD, does_nothing
from grader.message import say
from grader.model.assignment import API, CONSTRUCTOR, PROGRAM, SOLUTION
from grader.model.record import DOES_NOT_COMPILE, Outcome
from grader.model.size import Size


class Mending(NamedTuple):
    roles: Roles = frozenset()
    causes: tuple[str, ...] = ()


@dataclass
class Experiments:
    """The experiments on one submission. The methods' cases come first, and tell those of the program what to try."""

    faulty: set[str] = field(default_factory=set)
    """The methods that have failed cases of their own."""
    mendings: dict[str, Mending] = field(default_factory=dict)
    """What mended each of the program's cases. The next rung of a ladder starts from there."""

    def trace(self, context: Context, outcome: Outcome) -> Outcome:
        """Returns the outcome with what the experiments showed of its cause."""
        runs_code = context.case.about is not None and context.part in context.work.parts
        if outcome.verdict in ("passed", "review") or not runs_code or DOES_NOT_COMPILE in outcome.blocked_by:
            return outcome
        if outcome.is_no_search:
            return outcome
        if outcome.suspects[0] not in API[PROGRAM]:
            if outcome.unmet_need:
                return outcome
            return charged_once(context, self.noted(judge_alone(context, outcome)))
        if outcome.unmet_need and outcome.unmet_need not in self.mendings:
            return outcome
        if PROGRAM not in context.subject.built.survey.homes or does_nothing(context.subject):
            return outcome
        outcome = self._trace_program(context, outcome)
        if outcome.suspects == ["solve"] and not (outcome.mended_by or outcome.blocked_by):
            self.faulty.add("solve")
        return outcome

    def noted(self, of_a_method: Outcome) -> Outcome:
        if not (of_a_method.passed or of_a_method.blocked_by or of_a_method.unmet_need):
            self.faulty.update(of_a_method.suspects)
        return of_a_method

    def _trace_program(self, context: Context, as_handed_in: Outcome) -> Outcome:
        """The smallest set of stand-ins that mends the case is its cause. If none does, it is solve or main itself."""
        below = self.mendings.get(as_handed_in.unmet_need or "", Mending())
        failure, failed_with = as_handed_in, below.roles
        evidence = []
        for roles, is_a_guess in self._sets_to_try(context, as_handed_in, below.roles):
            seen, roles = self._attempt(context, roles)
            if seen is None:
                break
            if seen.passed:
                mending = self._smallest(context, roles, below, failure.wrong_on or DEFAULT)
                self.mendings[context.case.id] = mending
                return _mended(as_handed_in, failure, seen, list(mending.causes))
            with_every_one = roles.issuperset(leaned_on_by_the_program(context))
            if with_every_one and context.case.topic == "solve" and seen.verdict != "review":
                evidence = [say("fails-with-every-stand-in")]
            if is_a_guess:
                continue
            if seen.verdict == "review":  # a stand-in may be slower than what it replaces
                return as_handed_in if as_handed_in.unmet_need else seen
            failure, failed_with = seen, roles
        if context.case.check in ("prints-boards", "prints-count") and self._is_mains_alone(context, as_handed_in):
            evidence = [say("solve-works-directly", size=str(as_handed_in.wrong_on))]
        outcome = _unmended(context, as_handed_in, failure, failed_with)
        if not outcome.blocked_by:
            outcome.evidence += evidence
        return outcome

    def _is_mains_alone(self, context: Context, outcome: Outcome) -> bool:
        return context.case.about == "main" and "solve" not in self.faulty and _search_works(context, outcome)

    def _sets_to_try(self, context: Context, outcome: Outcome, start: Roles) -> Iterator[tuple[Roles, bool]]:
        """From the likeliest cause to the least. The flag marks a set with methods that are not known to be faulty."""
        every = frozenset(leaned_on_by_the_program(context)) - self._only_misused(context, outcome)
        known = start | (every & {role_for(method) for method in self.faulty})
        sizes = [outcome.wrong_on or DEFAULT, *(context.sizes() if context.case.limit == "small" else [])]
        if any(faulty_on(context, SOLUTION, size, known) for size in sizes):
            known |= {SOLUTION}
        if start:
            yield start, False
        if known != start:
            yield known, False
        if self._is_mains_alone(context, outcome):
            return
        if "stillPossible" in every - known and (outcome.over_budget or outcome.unmet_need):
            yield known | {"stillPossible"}, True
        yield known | every, True
        if SOLUTION not in known and self.faulty & {CONSTRUCTOR, "setNext"}:
            yield known | every | {SOLUTION}, True
        if outcome.suspects != ["solve"] and not doubts.solve_prints_the_results(context, known):
            yield known | {"solve"}, False

    def _only_misused(self, context: Context, outcome: Outcome) -> set[str]:
        """The methods that are right wherever the handout lets them be called.

        If a stand-in for one helped, that would show only that solve calls it somewhere else, which is solve's fault.
        """
        size = outcome.wrong_on
        if size is None or outcome.over_budget or outcome.verdict == "timeout" or context.case.limit != "small":
            return set()
        written = context.subject.built.survey.written.intersection(["stillPossible", "finish"])
        return {method for method in written - self.faulty if not faulty_on(context, method, size)}

    def _attempt(self, context: Context, roles: Roles) -> tuple[Outcome | None, Roles]:
        """The team's own stillPossible may have been meant to look ahead, with solve and finish relying on that."""
        seen = observe_with(context, roles)
        if seen is None or seen.passed or "stillPossible" not in context.subject.built.survey.written:
            return seen, roles
        replaces_a_faulty_one = "stillPossible" in self.faulty and "stillPossible" in roles
        if (replaces_a_faulty_one or SOLUTION in roles) and doubts.may_look_ahead(context):
            again = observe_with(context, roles | {LOOK_AHEAD})
            if again and again.passed:
                return again, roles | {LOOK_AHEAD}
        return seen, roles

    def _smallest(self, context: Context, roles: Roles, below: Mending, size: Size) -> Mending:
        """Drops each stand-in that the case passes without.

        Those for methods that seem right go first, since one stand-in can hide another method's fault.
        """
        spare = roles - below.roles - {LOOK_AHEAD}
        suspected = {role_for(method) for method in self.faulty} | {"solve"}
        suspected |= {role for role in spare - suspected if faulty_on(context, role, size)}
        if not faulty_on(context, SOLUTION, size):
            suspected.discard(SOLUTION)
        for role in sorted(spare, key=lambda role: (role in suspected, role != SOLUTION, role)):
            fewer = roles - {role}
            seen = observe_with(context, fewer) if fewer - {LOOK_AHEAD} else None
            if seen and seen.passed:
                roles = fewer
        causes = causes_behind(context, roles - below.roles, size)
        if "solve" in roles - below.roles:  # that shows only that the search fails, and not whose fault that is
            causes = doubts.fault_out_of_reach(context, size) or causes
        return Mending(roles, tuple(dict.fromkeys([*below.causes, *causes])))


def _search_works(context: Context, outcome: Outcome) -> bool:
    """Does solve, called directly, give right boards that toString shows rightly? Then no guess could help main."""
    size = outcome.wrong_on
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


def _unmended(context: Context, as_handed_in: Outcome, failure: Outcome, roles: Roles) -> Outcome:
    """What is shown is the failure that remains once the other faults are out of the way."""
    if culprits := doubts.fault_out_of_reach(context, failure.wrong_on):
        return as_handed_in.model_copy(update={"blocked_by": culprits, "unmet_need": None})
    outcome = failure.model_copy(deep=True)
    if outcome.suspects == ["main"] and doubts.search_spoils_the_output(context, roles, failure.wrong_on):
        outcome.blocked_by = ["solve"]
    if roles and (outcome.says, outcome.code) != (as_handed_in.says, as_handed_in.code):
        methods = causes_behind(context, roles, as_handed_in.wrong_on)
        outcome.says.append(say("seen-with-stand-ins", methods=methods))
    return outcome
