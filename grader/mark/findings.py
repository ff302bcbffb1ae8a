"""What each case earned, and the findings that explain what was lost.

A finding is one cause, such as a faulty method, with all the cases that it cost marks in. Its *own* cases test that
method. Its *knock-on* cases test something else, and failed only because they rely on it.
"""

from dataclasses import dataclass

from grader.model.assignment import Assignment
from grader.model.record import DOES_NOT_COMPILE, Charge, Outcome, Place
from grader.model.rubric import Case
from grader.rulings.ruling import Ruling


@dataclass(frozen=True, slots=True)
class MarkedCase:
    """One case, with what a team earned in it."""

    case: Case
    part: int
    outcome: Outcome
    charge: Charge | None
    out_of: float
    lost: float
    """Before any ruling."""
    mark: float
    ruling: Ruling | None = None
    """The one that set its mark."""
    forgiven: frozenset[str] = frozenset()
    """Those of its causes that a ruling has forgiven."""

    @property
    def open_review(self) -> bool:
        """A person has still to give its mark."""
        return self.outcome.verdict == "review" and not self.ruling and self.out_of > 0

    @property
    def is_own(self) -> bool:
        """It tests the very thing that it is charged to, and so is no knock-on."""
        return self.charge is not None and self.charge.kind in ("own", "held")

    @property
    def is_a_clean_pass(self) -> bool:
        """A case also passes when its fault is charged to another case. That is no clean pass."""
        return self.outcome.passed and not self.outcome.not_charged

    @property
    def was_not_tried(self) -> bool:
        """Another fault kept it from being judged, so the work behind it may be right or wrong."""
        if self.charge is None or self.is_own:
            return False
        if self.causes[0].startswith("part-"):  # the team did not attempt that part
            return False
        if self.outcome.blocked_by:
            return True
        return bool(self.outcome.unmet_need) and not self.outcome.mended_by

    @property
    def causes(self) -> list[str]:
        if self.charge is None:
            return []
        return self.charge.causes


@dataclass(frozen=True)
class Finding:
    """One cause of lost marks, with the cases that it is charged for."""

    assignment: Assignment
    cause: str
    place: Place | None
    cases: list[MarkedCase]
    """Its own cases first."""
    other_causes: tuple[str, ...] = ()
    """The causes of the team's other findings."""
    others_have_knock_on: bool = False
    """Another faulty method has knock-on cases. If it calls this one, mending this may return more than it cost."""
    is_repeated_by_another: bool = False
    """Another method makes the same mistake and is not charged, so a bug of its own could not be seen."""

    @property
    def method(self) -> str | None:
        return self.assignment.name_of(self.cause)

    @property
    def first(self) -> MarkedCase:
        return self.cases[0]

    @property
    def marks(self) -> float:
        """Its share of what its cases lost, before rulings."""
        return sum(marked.lost / len(marked.causes) for marked in self.cases)

    @property
    def marks_after_rulings(self) -> float:
        return sum(self.share_of(marked) for marked in self.cases)

    @property
    def own(self) -> list[MarkedCase]:
        return [marked for marked in self.cases if marked.is_own]

    @property
    def knock_on(self) -> list[MarkedCase]:
        return [marked for marked in self.cases if not marked.is_own]

    @property
    def not_judged(self) -> float:
        """How many of its marks were lost in cases that could not be tried."""
        return sum(self.share_of(marked) for marked in self.cases if marked.was_not_tried)

    @property
    def entangled_with(self) -> list[str]:
        """The other faulty methods that its cases run too, and that may keep them failing once this is mended."""
        causes = []
        for marked in self.cases:
            for cause in (*marked.causes, *marked.outcome.mended_by):
                if cause != self.cause:
                    causes.append(cause)
        causes += self._other_faults_that_its_cases_may_run()
        return list(dict.fromkeys(causes))

    def _other_faults_that_its_cases_may_run(self) -> list[str]:
        is_about_a_method = any(marked.case.about for marked in self.cases)
        if not is_about_a_method:
            return []
        faults = [cause for cause in self.other_causes if self._is_a_fault_in_the_code(cause)]
        if self.assignment.is_in_the_program(self.cause) or self.cause in self.assignment.builders:
            return faults
        return [cause for cause in faults if self._makes_its_objects(cause)]

    def _is_a_fault_in_the_code(self, cause: str) -> bool:
        return cause == DOES_NOT_COMPILE or bool(self.assignment.name_of(cause))

    def _makes_its_objects(self, cause: str) -> bool:
        """Do this finding's cases use that method to make the objects that they test?"""
        if cause in self.assignment.builders:
            return True
        # Knock-on cases run the whole program, which also makes objects by copying.
        method = self.assignment.members.get(cause)
        return method is not None and method.is_copy_constructor and bool(self.knock_on)

    @property
    def returns(self) -> float | None:
        """The marks that mending this alone gives back. None unless the experiments showed it."""
        if self._has_unproved_knock_on or self._needs_a_person:
            return None
        if self._may_hide_another or self.entangled_with:
            return None
        if self.method and self.others_have_knock_on:
            return None
        return self.marks_after_rulings

    @property
    def _has_unproved_knock_on(self) -> bool:
        """A knock-on case lost marks, and no experiment made it pass."""
        return any(not marked.outcome.mended_by for marked in self.knock_on if marked.lost)

    @property
    def _needs_a_person(self) -> bool:
        for marked in self.cases:
            if marked.outcome.verdict == "review" or marked.outcome.is_faked:
                return True
        return False

    @property
    def _may_hide_another(self) -> bool:
        """Could a second fault be hidden behind this one?

        A stand-in for a whole class also mends any other fault in it, so a case that passes with it proves too much.
        """
        if self.is_repeated_by_another:
            return True
        if self.cause in self.assignment.builders:
            return bool(self.knock_on)
        if self.cause in self.assignment.mended_together:
            # Each of these methods has cases of its own, but only in the first part.
            return any(marked.part > 1 for marked in self.knock_on)
        return False

    @property
    def settled(self) -> bool:
        """Rulings have given back all that it cost."""
        is_ruled_on = any(marked.ruling for marked in self.cases)
        return is_ruled_on and self.marks_after_rulings == 0

    def shown_by(self, marked: MarkedCase) -> str:
        """The method whose call went wrong in a case. A broken `remove` may show only in what `size` then returns."""
        return str(marked.outcome.says[0].values.get("method", self.cause))

    def share_of(self, marked: MarkedCase) -> float:
        """What this cause costs in one case, after rulings. The causes that are not forgiven share the loss equally."""
        if self.cause in marked.forgiven:
            return 0
        return (marked.out_of - marked.mark) / (len(marked.causes) - len(marked.forgiven))


def marks_differ(one: float, other: float) -> bool:
    """By more than rounding to two decimals would explain."""
    return abs(one - other) > 0.005


def marks_lost(charge: Charge | None, out_of: float, knock_on_percent: float) -> float:
    if charge is None:
        return 0
    if charge.kind == "knock-on":
        return out_of * knock_on_percent / 100
    return out_of


def findings_in(cases: list[MarkedCase], places: dict[str, Place], assignment: Assignment) -> list[Finding]:
    """One finding for each cause, costliest first."""
    by_cause: dict[str, list[MarkedCase]] = {}
    for marked in sorted(cases, key=_most_telling_first):
        for cause in marked.causes:
            by_cause.setdefault(cause, []).append(marked)
    methods_with_knock_on = _methods_with_knock_on(by_cause, assignment)
    repeated = {marked.outcome.same_mistake_as for marked in cases}
    findings = []
    for cause, its_cases in by_cause.items():
        other_causes = tuple(other for other in by_cause if other != cause)
        finding = Finding(
            assignment,
            cause,
            places.get(cause),
            its_cases,
            other_causes,
            others_have_knock_on=not methods_with_knock_on.isdisjoint(other_causes),
            is_repeated_by_another=cause in repeated,
        )
        findings.append(finding)
    return sorted(findings, key=lambda finding: (-round(finding.marks, 6), finding.cause))


def _methods_with_knock_on(by_cause: dict[str, list[MarkedCase]], assignment: Assignment) -> set[str]:
    keys = set()
    for cause, its_cases in by_cause.items():
        has_knock_on = any(not marked.is_own for marked in its_cases)
        if has_knock_on and assignment.name_of(cause):
            keys.add(cause)
    return keys


def _most_telling_first(marked: MarkedCase) -> tuple[bool, bool, bool]:
    """A sort key: own cases first, then those on compiling, which explain all the rest, and skipped ones last.

    Ties keep the order of the cases, which puts the basic ones first.
    """
    return not marked.is_own, marked.case.topic != "compile", marked.outcome.verdict == "skipped"
