"""The price of each case, and the findings: one for each cause, with all that it cost."""

from dataclasses import dataclass

from grader.model.adjustments import Ruling
from grader.model.assignment import handout_name
from grader.model.record import Charge, Outcome, Place
from grader.model.rubric import Case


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
    def not_charged(self) -> bool:
        """It passed only because its fault is charged to another case."""
        says = self.outcome.says
        return bool(says) and any(message.id.startswith("not-charged") for message in says)

    @property
    def causes(self) -> list[str]:
        return self.charge.causes if self.charge else []


@dataclass(frozen=True)
class Finding:
    cause: str
    place: Place | None
    cases: list[MarkedCase]
    """Its own cases first."""

    @property
    def method(self) -> str | None:
        return handout_name(self.cause)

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
    def shared_with(self) -> list[str]:
        """The other causes that must be mended too, before some of these cases pass."""
        others = [cause for each in self.knock_on for cause in each.causes if cause != self.cause]
        return list(dict.fromkeys(others))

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


def findings_in(cases: list[MarkedCase], places: dict[str, Place]) -> list[Finding]:
    """Costliest first."""
    by_cause: dict[str, list[MarkedCase]] = {}
    for each in sorted(cases, key=_most_telling_first):
        for cause in each.causes:
            by_cause.setdefault(cause, []).append(each)
    findings = [Finding(cause, places.get(cause), own) for cause, own in by_cause.items()]
    return sorted(findings, key=lambda finding: (-round(finding.marks, 6), finding.cause))


def _is_own(marked: MarkedCase) -> bool:
    return marked.charge is not None and marked.charge.kind in ("own", "held")


def _most_telling_first(marked: MarkedCase) -> tuple[bool, bool, bool]:
    """What does not compile explains all the rest. After that, the order of the cases puts the basic ones first."""
    return not _is_own(marked), marked.case.topic != "compile", marked.outcome.verdict == "skipped"
