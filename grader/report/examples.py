"""Chooses the failures that a card shows, and what may truthfully be hinted about each."""

from dataclasses import dataclass

from grader.mark.findings import Finding, MarkedCase
from grader.message import Message, say
from grader.model.record import Code
from grader.model.symptom import Symptom
from grader.report.plain_words import in_plain_words

_MOST = 4
_SYMPTOMS_OF_NOT_COMPILING = ("call-broken", "call-absent", "constructor-absent")


@dataclass(frozen=True)
class Example:
    marked: MarkedCase
    says: list[Message]
    output: str
    hints: list[Message]
    is_news: bool = True
    """No earlier example has its symptom."""

    @property
    def output_label(self) -> Message:
        return say("returned-text") if self.marked.outcome.output_is_returned else say("your-output")


def examples_of(finding: Finding, code: Code, every_case: list[MarkedCase], wanted: set[str]) -> list[Example]:
    """Each case that fails in a way of its own. The first is the most telling of those that are `wanted`."""
    chosen: list[MarkedCase] = []
    for each in sorted(finding.own, key=lambda each: (each.case.id not in wanted, _rank(each))):
        if each.outcome.verdict != "skipped" and not any(_repeats(each, earlier) for earlier in chosen):
            chosen.append(each)
    examples: list[Example] = []
    for each in chosen[:_MOST] or [finding.first]:
        hints = list(each.outcome.evidence)
        is_news = _first_said(each) not in [_first_said(earlier.marked) for earlier in examples]
        if is_news and not code.slips and _hint_fits(each, finding, every_case):
            hints.append(say("as-written", text=each.case.hint))
        compiler_is_quoted = (code.compiler_errors or code.mended_lines) and each.case.topic == "compile"
        output = "" if compiler_is_quoted else each.outcome.output
        examples.append(Example(each, _says(each, finding, code), output, hints, is_news))
    return examples


def _rank(marked: MarkedCase) -> int:
    """What does not compile explains the rest. After that, a failure with a call to try teaches most."""
    if marked.case.topic == "compile":
        return 0
    if marked.case.about is None:
        return 4
    if marked.case.is_basic:
        return 1
    return 2 if marked.outcome.code else 3


def _first_said(marked: MarkedCase) -> str:
    return marked.outcome.says[0].id if marked.outcome.says else ""


def _repeats(marked: MarkedCase, earlier: MarkedCase) -> bool:
    outcome, case = marked.outcome, marked.case
    if earlier.case.topic == "compile":
        return case.topic == "compile" or _first_said(marked) in _SYMPTOMS_OF_NOT_COMPILING
    if case.about and not outcome.code:  # it only follows from a wrong answer elsewhere
        return earlier.case.about is not None
    if _first_said(marked) != _first_said(earlier):
        return False
    if outcome.place:
        return outcome.place == earlier.outcome.place
    same_evidence = outcome.evidence and outcome.evidence[-1] in earlier.outcome.evidence
    same_test = case.check in (earlier.case.check, "script") or outcome.code == earlier.outcome.code
    return bool(same_evidence) or same_test or outcome.verdict != "failed"


def _says(marked: MarkedCase, finding: Finding, code: Code) -> list[Message]:
    cause = finding.cause
    if code.reason:
        return [code.reason]
    says = []
    for message in marked.outcome.says:
        already_shown = message.id == "threw-at" and marked.outcome.place in code.marked
        if message not in says and not already_shown:
            says.append(message)
        if message.id == "call-threw":
            says += in_plain_words(str(message.values["error"]))
    shown_by = (
        str(says[0].values.get("method", cause)) if says and marked.outcome.symptom != Symptom.SKIPS_A_CALL else cause
    )
    if (
        shown_by != cause
        and finding.assignment.name_of(shown_by)
        and marked.case.about
        and not (marked.outcome.mended_by or code.slips)
    ):
        says.append(say("traced-to", shown_by=shown_by, method=cause))
    return says


def _hint_fits(marked: MarkedCase, finding: Finding, every_case: list[MarkedCase]) -> bool:
    """A case's hint is about what sets that case apart, so it is given only where that is what went wrong."""
    case, outcome = marked.case, marked.outcome
    if not case.hint or outcome.explained or outcome.blocked_by or outcome.verdict not in ("failed", "crashed"):
        return False
    if case.about is None:
        return True
    if case.has_a_budget:
        return outcome.over_budget
    if outcome.mended_by or not outcome.code or (outcome.verdict == "crashed" and len(finding.own) > 1):
        return False
    siblings = [each for each in every_case if (each.case.topic, each.part) == (case.topic, marked.part)]
    return len(siblings) == 1 or any(each.outcome.passed for each in siblings)
