"""Says who pays for each case that did not pass. It is a pure function of the outcomes, and runs nothing.

docs/maintaining.md explains the rules, with an example.
"""

from dataclasses import dataclass, field

from grader.judge.order import running_order
from grader.model.record import DOES_NOT_COMPILE, Charge, Outcome
from grader.model.rubric import Case, Rubric


def blame(rubric: Rubric, outcomes: dict[str, Outcome]) -> dict[str, Charge]:
    """The charges come part by part, in an order that does not depend on that of the cases."""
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
        methods = in_any_part if rubric.cases[id].topic == "compile" else broken_together.get(rubric.part_of[id], set())
        causes = [DOES_NOT_COMPILE if cause in methods else cause for cause in charge.causes]
        merged[id] = Charge(causes=list(dict.fromkeys(causes)), kind=charge.kind)
    return merged


@dataclass
class _Ledger:
    rubric: Rubric
    outcomes: dict[str, Outcome]
    charges: dict[str, Charge] = field(default_factory=dict)

    def charge(self, case: Case) -> Charge:
        if case.id not in self.charges:
            self.charges[case.id] = self._decide(case, self.outcomes[case.id])
        return self.charges[case.id]

    def _decide(self, case: Case, outcome: Outcome) -> Charge:
        part = self.rubric.part_of[case.id]
        below = self.charge(self.rubric.cases[outcome.unmet_need]) if outcome.unmet_need else None
        if outcome.verdict == "review":
            return Charge(causes=["review"], kind="held")
        if outcome.mended_by:
            # A ladder stops at its first miss, so the rungs above it are lost in the same way.
            if below and below.kind == "own":
                return below
            unpaid = [method for method in outcome.mended_by if not self._has_paid(method, part, outcome)]
            return Charge(causes=unpaid, kind="own") if unpaid else Charge(causes=outcome.mended_by, kind="knock-on")
        if below:
            return below
        if outcome.blocked_by:
            return self._on_the_evidence(outcome.blocked_by, outcome, part)
        if self._repeats_an_earlier_part(case, outcome):
            return self._on_the_evidence(outcome.suspects, outcome, part)
        return Charge(causes=outcome.suspects, kind="own")

    def _has_paid(self, method: str, part: int, outcome: Outcome) -> bool:
        """Is this method's fault charged elsewhere: to a case of its own, or in an earlier part?"""
        for id, charge in self.charges.items():
            if self.rubric.part_of[id] < part and method in charge.causes and charge.kind == "own":
                if self.rubric.cases[id].about is not None:
                    return True
        if method == outcome.only_test_of:
            return False
        return bool(self._own_failures(method))

    def _own_failures(self, method: str) -> list[str]:
        """The cases of behaviour that this method fails by itself."""
        failures = []
        for id, outcome in self.outcomes.items():
            by_itself = not (outcome.passed or outcome.mended_by or outcome.blocked_by or outcome.unmet_need)
            judged = outcome.verdict != "review" and self.rubric.cases[id].about is not None
            if by_itself and judged and method in outcome.suspects:
                failures.append(id)
        return failures

    def _repeats_an_earlier_part(self, case: Case, outcome: Outcome) -> bool:
        """Was the method copied here with its bug? Not if an earlier part got this very input right."""
        part = self.rubric.part_of[case.id]
        if outcome.over_budget or outcome.is_faked:  # each part pays for its own way of working
            return False
        for id, other in self.outcomes.items():
            alike = self.rubric.part_of[id] < part and self.rubric.cases[id].check == case.check
            if alike and outcome.wrong_on in other.right_on:
                return False
        for id in self._own_failures(outcome.suspects[0]):
            same_check = self.rubric.cases[id].check == case.check
            if self.rubric.part_of[id] < part and (same_check or _fail_alike(self.outcomes[id], outcome)):
                return True
        return False

    def _on_the_evidence(self, causes: list[str], outcome: Outcome, part: int) -> Charge:
        """With no experiment to show that it would pass, a case keeps a share only if its method is right elsewhere."""
        for id, other in self.outcomes.items():
            if self.rubric.part_of[id] == part and other.suspects == outcome.suspects and other.right_on:
                return Charge(causes=causes, kind="knock-on")
        return Charge(causes=causes, kind="unproven")


def _fail_alike(one: Outcome, other: Outcome) -> bool:
    return one.symptom is not None and (one.symptom, one.verdict) == (other.symptom, other.verdict)
