"""Says who pays for each case that did not pass. It reads the outcomes, and runs nothing.

A bug is paid for in full once, in the cases that are about its method (`own`). Any other case that it spoils loses a
share of its marks (`knock-on`), or all of them if nothing shows that the code behind it is right (`unproven`).
docs/blame.md explains the rules, with an example.
"""

from dataclasses import dataclass, field

from grader.judge.order import running_order
from grader.model.record import DOES_NOT_COMPILE, Charge, Outcome
from grader.model.rubric import Case, Rubric


def blame(rubric: Rubric, outcomes: dict[str, Outcome]) -> dict[str, Charge]:
    """A charge for each case that did not pass. Part 1 is charged first, since later parts look back at it."""
    ledger = _Ledger(rubric, outcomes)
    for case in sorted(running_order(rubric), key=lambda case: rubric.part_of[case.id]):
        if not outcomes[case.id].passed:
            ledger.charge(case)
    return ledger.charges


def as_one_cause(rubric: Rubric, charges: dict[str, Charge], broken_together: dict[int, set[str]]) -> dict[str, Charge]:
    """Where one mistake keeps several of a part's methods from compiling, they are one finding. No mark changes."""
    in_any_part = set().union(*broken_together.values())
    merged = {}
    for id, charge in charges.items():
        methods = broken_together.get(rubric.part_of[id], set())
        if rubric.cases[id].topic == "compile":  # such a case may be about the later parts too
            methods = in_any_part
        causes = []
        for cause in charge.causes:
            causes.append(DOES_NOT_COMPILE if cause in methods else cause)
        merged[id] = Charge(causes=list(dict.fromkeys(causes)), kind=charge.kind)
    return merged


@dataclass
class _Ledger:
    """The charges so far."""

    rubric: Rubric
    outcomes: dict[str, Outcome]
    charges: dict[str, Charge] = field(default_factory=dict)

    def charge(self, case: Case) -> Charge:
        if case.id not in self.charges:
            self.charges[case.id] = self._decide(case, self.outcomes[case.id])
        return self.charges[case.id]

    def _decide(self, case: Case, outcome: Outcome) -> Charge:
        part = self.rubric.part_of[case.id]
        of_its_need = None
        if outcome.unmet_need:
            of_its_need = self.charge(self.rubric.cases[outcome.unmet_need])
        if outcome.verdict == "review":
            return Charge(causes=["review"], kind="held")
        # A case that was not run, because the case that it needs failed, is charged like that one.
        if of_its_need and not outcome.mended_by:
            return of_its_need
        # So it is even if stand-ins made it pass, where the needed case failed through its own method's fault.
        # For example, a search that is too slow on a small input is too slow on a large one.
        if of_its_need and of_its_need.kind == "own":
            return of_its_need
        if outcome.mended_by:
            return self._for_what_mended_it(outcome, part)
        if outcome.blocked_by:
            return self._without_an_experiment(outcome.blocked_by, outcome, part)
        if self._repeats_an_earlier_part(case, outcome):
            return self._without_an_experiment(outcome.suspects, outcome, part)
        return Charge(causes=outcome.suspects, kind="own")

    def _for_what_mended_it(self, outcome: Outcome, part: int) -> Charge:
        """The case passed with stand-ins for some methods. Any of those that has not paid elsewhere pays here."""
        unpaid = [method for method in outcome.mended_by if not self._has_paid(method, part, outcome)]
        if unpaid:
            return Charge(causes=unpaid, kind="own")
        return Charge(causes=outcome.mended_by, kind="knock-on")

    def _without_an_experiment(self, causes: list[str], outcome: Outcome, part: int) -> Charge:
        """Nothing shows that this case would pass. It keeps a share only if its method is right on other inputs."""
        for id, other in self.outcomes.items():
            is_about_the_same = self.rubric.part_of[id] == part and other.suspects == outcome.suspects
            if is_about_the_same and other.right_on:
                return Charge(causes=causes, kind="knock-on")
        return Charge(causes=causes, kind="unproven")

    def _has_paid(self, method: str, part: int, outcome: Outcome) -> bool:
        """Is this method's fault charged elsewhere: in an earlier part, or to a case of its own?"""
        for id, charge in self.charges.items():
            if self.rubric.part_of[id] >= part or not self.rubric.cases[id].runs_code:
                continue
            if charge.kind == "own" and method in charge.causes:
                return True
        if method == outcome.only_test_of:
            return False
        return bool(self._own_failures(method))

    def _repeats_an_earlier_part(self, case: Case, outcome: Outcome) -> bool:
        """Was the method copied into this part with its bug?"""
        if outcome.over_budget or outcome.is_faked:  # each part pays for its own way of working
            return False
        part = self.rubric.part_of[case.id]
        earlier = [id for id in self.outcomes if self.rubric.part_of[id] < part]
        with_the_same_check = [id for id in earlier if self.rubric.cases[id].check == case.check]
        for id in with_the_same_check:
            if outcome.wrong_on in self.outcomes[id].right_on:  # it was right on this very input, so the bug is new
                return False
        for id in self._own_failures(outcome.suspects[0]):
            if id in with_the_same_check:
                return True
            if id in earlier and _fail_alike(self.outcomes[id], outcome):
                return True
        return False

    def _own_failures(self, method: str) -> list[str]:
        """The cases in which this method does something wrong, with no other method to answer for it."""
        failures = []
        for id, outcome in self.outcomes.items():
            if outcome.verdict in ("passed", "review") or not self.rubric.cases[id].runs_code:
                continue
            lies_elsewhere = outcome.mended_by or outcome.blocked_by or outcome.unmet_need
            if method in outcome.suspects and not lies_elsewhere:
                failures.append(id)
        return failures


def _fail_alike(one: Outcome, other: Outcome) -> bool:
    if one.symptom is None:
        return False
    return (one.symptom, one.verdict) == (other.symptom, other.verdict)
