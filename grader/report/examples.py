"""Chooses the failed cases that a card shows as examples, and the hints that go with each."""

from dataclasses import dataclass

from grader.judge.order import rank_as_an_example
from grader.mark.findings import Finding, MarkedCase
from grader.mark.marks import MarkedTeam
from grader.message import Message, say
from grader.model.assignment import EITHER
from grader.model.record import Code
from grader.model.symptom import Symptom
from grader.report.plain_words import in_plain_words

_MOST_EXAMPLES = 4
_SYMPTOMS_OF_NOT_COMPILING = ("call-broken", "call-absent", "constructor-absent")


@dataclass(frozen=True)
class Example:
    marked: MarkedCase
    says: list[Message]
    output: str
    hints: list[Message]
    is_news: bool = True
    """No earlier example on the card has the same symptom."""

    @property
    def output_label(self) -> Message:
        if self.marked.outcome.output_had_stand_ins:
            return say("output-with-stand-ins")
        return say("returned-text") if self.marked.outcome.output_is_returned else say("your-output")


def examples_of(finding: Finding, code: Code, team: MarkedTeam, shown: set[str]) -> list[Example]:
    """At least one example. The first is the most useful of the cases whose ids are in `shown`."""
    examples = []
    symptoms_seen = set()
    for marked_case in _cases_to_show(finding, shown):
        symptom = _first_message_id(marked_case)
        is_news = symptom not in symptoms_seen
        symptoms_seen.add(symptom)
        hints = list(marked_case.outcome.evidence)
        if is_news and not code.slips and _hint_fits(marked_case, finding, team.cases):
            hints.append(say("as-written", text=marked_case.case.hint))
        says = _says(marked_case, finding, code)
        examples.append(Example(marked_case, says, _output(marked_case, code), hints, is_news))
    shared_helpers = _shared_helpers_hint(finding, team)
    if shared_helpers:
        examples[0].hints.append(shared_helpers)
    return examples


def first_example_of(finding: Finding) -> MarkedCase:
    """The case that the finding's card opens with, in a whole report."""
    every_id = {marked_case.case.id for marked_case in finding.cases}
    return _cases_to_show(finding, every_id)[0]


def _cases_to_show(finding: Finding, shown: set[str]) -> list[MarkedCase]:
    """One case for each different way of failing."""

    def rank(marked_case: MarkedCase) -> tuple[bool, int]:
        return marked_case.case.id not in shown, rank_as_an_example(marked_case.case, marked_case.outcome)

    chosen: list[MarkedCase] = []
    for marked_case in sorted(finding.own, key=rank):
        if marked_case.outcome.verdict == "skipped":
            continue
        if not any(_repeats(marked_case, earlier) for earlier in chosen):
            chosen.append(marked_case)
    if not chosen:
        return [finding.first]
    return chosen[:_MOST_EXAMPLES]


def _first_message_id(marked_case: MarkedCase) -> str:
    """It names the way in which the case failed, such as "call-threw"."""
    says = marked_case.outcome.says
    return says[0].id if says else ""


def _repeats(marked_case: MarkedCase, earlier: MarkedCase) -> bool:
    """Would this case tell the student nothing that the earlier example has not?"""
    case = marked_case.case
    outcome = marked_case.outcome
    if earlier.case.topic == "compile":
        return case.topic == "compile" or _first_message_id(marked_case) in _SYMPTOMS_OF_NOT_COMPILING
    if case.about and not outcome.code:  # it only follows from a wrong answer elsewhere
        return earlier.case.about is not None
    if _first_message_id(marked_case) != _first_message_id(earlier):
        return False
    if outcome.place:
        return outcome.place == earlier.outcome.place
    if outcome.verdict != "failed":
        return True
    if any(message in earlier.outcome.evidence for message in outcome.evidence):
        return True
    return case.check in (earlier.case.check, "script") or outcome.code == earlier.outcome.code


def _output(marked_case: MarkedCase, code: Code) -> str:
    """The compiler's output is left out if the card already shows its errors at their lines."""
    if marked_case.case.topic == "compile" and (code.compiler_errors or code.mended_lines):
        return ""
    return marked_case.outcome.output


def _says(marked_case: MarkedCase, finding: Finding, code: Code) -> list[Message]:
    """What went wrong in the case, with a plain explanation of any exception."""
    if code.reason:
        return [code.reason]
    says = []
    for message in marked_case.outcome.says:
        already_shown = message.id == "threw-at" and marked_case.outcome.place in code.marked
        if message not in says and not already_shown:
            says.append(message)
        if message.id == "call-threw":
            says += in_plain_words(str(message.values["error"]))
    if says:
        shown_by = finding.shown_by(marked_case)
        if _is_traced_from(shown_by, marked_case, finding, code):
            says.append(say("traced-to", shown_by=shown_by, method=finding.cause))
    return says


def _is_traced_from(shown_by: str, marked_case: MarkedCase, finding: Finding, code: Code) -> bool:
    """Must the card explain that the failure showed in one method, though the fault lies in another?"""
    outcome = marked_case.outcome
    if shown_by == finding.cause or EITHER in finding.cause or outcome.symptom == Symptom.SKIPS_A_CALL:
        return False
    if outcome.mended_by or code.slips:
        return False
    return bool(finding.assignment.name_of(shown_by) and marked_case.case.about)


def _hint_fits(marked_case: MarkedCase, finding: Finding, every_case: list[MarkedCase]) -> bool:
    """A case's hint is about what is special in that case, so it would mislead if the method fails on everything."""
    case = marked_case.case
    outcome = marked_case.outcome
    if not case.hint or outcome.verdict not in ("failed", "crashed"):
        return False
    if outcome.explained or outcome.blocked_by:
        return False
    if case.about is None:
        return True
    if case.has_a_budget:
        return outcome.over_budget
    if outcome.mended_by or not outcome.code:
        return False
    if outcome.verdict == "crashed" and len(finding.own) > 1:
        return False
    same_part = [other for other in every_case if other.part == marked_case.part]
    same_topic = [other for other in same_part if other.case.topic == case.topic]
    if len(same_topic) == 1:
        return True
    return any(other.outcome.passed for other in same_topic)


def _shared_helpers_hint(finding: Finding, team: MarkedTeam) -> Message | None:
    """Two faulty methods that call the same helper may have one bug between them."""
    helpers_of = _helpers_of_faulty_methods(team)
    our_helpers = helpers_of.pop(finding.cause, [])
    for other_method, their_helpers in helpers_of.items():
        shared = [name for name in our_helpers if name in their_helpers]
        if shared:
            return say("helpers-shared", method=other_method, helpers=shared)
    return None


def _helpers_of_faulty_methods(team: MarkedTeam) -> dict[str, list[str]]:
    """The helpers that each faulty method calls. A method whose slip is already known is left out."""
    assert team.record  # there are no findings without one
    helpers_of = {}
    for finding in team.findings:
        code = team.record.code.get(finding.cause)
        if code is None or code.slips:
            continue
        if any(marked_case.case.about for marked_case in finding.own):
            helpers_of[finding.cause] = code.helpers
    return helpers_of
