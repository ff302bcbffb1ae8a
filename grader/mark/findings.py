"""The price of each case, and the findings: one for each cause, with all that it cost."""

from dataclasses import dataclass

from grader.model.assignment import Assignment
from grader.model.record import DOES_NOT_COMPILE, Charge, Outcome, Place
from grader.model.rubric import Case
from grader.rulings.ruling import Ruling


@dataclass(frozen=True, slots=True)
class MarkedCase:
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
        return self.outcome.verdict == "review" and not self.ruling and self.out_of > 0

    @property
    def was_not_tried(self) -> bool:
        """Another fault kept it from being judged, so the work behind it may be right or wrong."""
        if self.charge is None or self.charge.kind in ("own", "held") or self.causes[0].startswith("part-"):
            return False
        return bool(self.outcome.blocked_by or (self.outcome.unmet_need and not self.outcome.mended_by))

    @property
    def causes(self) -> list[str]:
        return self.charge.causes if self.charge else []


@dataclass(frozen=True)
class Finding:
    assignment: Assignment
    cause: str
    place: Place | None
    cases: list[MarkedCase]
    """Its own cases first."""
    other_causes: tuple[str, ...] = ()
    """Those of the team's other findings."""
    others_have_knock_on: bool = False
    """That may come from this method, if theirs call it. Then mending this returns more than it cost."""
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
        return sum(each.lost / len(each.causes) for each in self.cases)

    @property
    def marks_after_rulings(self) -> float:
        return sum(map(self.share_of, self.cases))

    @property
    def own(self) -> list[MarkedCase]:
        return [each for each in self.cases if _is_own(each)]

    @property
    def knock_on(self) -> list[MarkedCase]:
        return [each for each in self.cases if not _is_own(each)]

    @property
    def not_judged(self) -> float:
        """How many of its marks were lost in cases that could not be tried."""
        return sum(self.share_of(each) for each in self.cases if each.was_not_tried)

    @property
    def entangled_with(self) -> list[str]:
        """The other faulty methods that its cases run too, and that may keep them failing once this is mended."""
        sharers = []
        for each in self.cases:
            sharers += [cause for cause in (*each.causes, *each.outcome.mended_by) if cause != self.cause]
        others = [cause for cause in self.other_causes if self.assignment.name_of(cause) or cause == DOES_NOT_COMPILE]
        if not any(each.case.about for each in self.cases):
            others = []
        elif not self.assignment.is_in_the_program(self.cause) and self.cause not in self.assignment.builders:
            others = [cause for cause in others if self._makes_its_objects(cause)]
        return list(dict.fromkeys([*sharers, *others]))

    def _makes_its_objects(self, cause: str) -> bool:
        """The program, whose cases are the knock-on, also makes objects by copying."""
        method = self.assignment.members.get(cause)
        copies = method is not None and method.is_copy_constructor
        return cause in self.assignment.builders or (copies and bool(self.knock_on))

    @property
    def returns(self) -> float | None:
        """What mending this alone gives back. None unless the experiments showed it."""
        unproved = any(each.lost and not each.outcome.mended_by for each in self.knock_on)
        is_open_ended = any(each.outcome.verdict == "review" or each.outcome.is_faked for each in self.cases)
        if unproved or self._may_hide_another or is_open_ended or self.entangled_with:
            return None
        if self.method and self.others_have_knock_on:
            return None
        return self.marks_after_rulings

    @property
    def _may_hide_another(self) -> bool:
        """A stand-in for a whole class also mends any other fault in it, so the experiment proves too much."""
        if self.is_repeated_by_another:
            return True
        if self.cause in self.assignment.builders:
            return bool(self.knock_on)
        # Each of these methods has cases of its own, but only in the first part.
        return self.cause in self.assignment.mended_together and any(each.part > 1 for each in self.knock_on)

    @property
    def settled(self) -> bool:
        return any(each.ruling for each in self.cases) and self.marks_after_rulings == 0

    def share_of(self, marked: MarkedCase) -> float:
        if self.cause in marked.forgiven:
            return 0
        return (marked.out_of - marked.mark) / (len(marked.causes) - len(marked.forgiven))


def marks_lost(charge: Charge | None, out_of: float, knock_on_percent: float) -> float:
    if charge is None:
        return 0
    return out_of * knock_on_percent / 100 if charge.kind == "knock-on" else out_of


def findings_in(cases: list[MarkedCase], places: dict[str, Place], assignment: Assignment) -> list[Finding]:
    """Costliest first."""
    by_cause: dict[str, list[MarkedCase]] = {}
    for each in sorted(cases, key=_most_telling_first):
        for cause in each.causes:
            by_cause.setdefault(cause, []).append(each)
    findings = []
    for cause, own in by_cause.items():
        others = tuple(other for other in by_cause if other != cause)
        of_other_methods = [each for other in others if assignment.name_of(other) for each in by_cause[other]]
        others_have_knock_on = not all(map(_is_own, of_other_methods))
        is_repeated = any(each.outcome.same_mistake_as == cause for each in cases)
        findings.append(Finding(assignment, cause, places.get(cause), own, others, others_have_knock_on, is_repeated))
    return sorted(findings, key=lambda finding: (-round(finding.marks, 6), finding.cause))


def _is_own(marked: MarkedCase) -> bool:
    return marked.charge is not None and marked.charge.kind in ("own", "held")


def _most_telling_first(marked: MarkedCase) -> tuple[bool, bool, bool]:
    """What does not compile explains all the rest. After that, the order of the cases puts the basic ones first."""
    return not _is_own(marked), marked.case.topic != "compile", marked.outcome.verdict == "skipped"
