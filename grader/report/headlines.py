"""What a finding is called: in a word or two for a list, and in a sentence for its card."""

from grader.mark.findings import Finding, MarkedCase
from grader.message import Message, say
from grader.model.record import Code
from grader.model.rubric import BY_HAND
from grader.model.symptom import Symptom

_BY_CHECK = {
    "folder-name": "folder-misnamed",
    "part-folders": "part-misplaced",
    "required-files": "files-are-missing",
    "readme": "readme-falls-short",
    "class-signatures": "class-strays",
    "from-scratch": "uses-a-library",
}


def unattempted_part(finding: Finding) -> int | None:
    return next((part for part in finding.assignment.parts if finding.cause == f"part-{part}"), None)


def label(finding: Finding) -> Message:
    first = finding.first
    if first.outcome.symptom == Symptom.SHARED_DATA and finding.own:
        return say("shared-data")
    if finding.method:
        return say("name-of", method=finding.cause)
    if part := unattempted_part(finding):
        return say("part-not-attempted", part=part)
    if first.case.check == BY_HAND:
        return say("by-hand", title=first.case.title)
    if first.outcome.verdict == "review":
        return say("waits-for-review") if any(each.open_review for each in finding.cases) else say("was-reviewed")
    if first.case.topic == "compile":
        loads = any(message.id.startswith("call-") for message in first.outcome.says)
        return say("code-does-not-load") if loads else say("code-does-not-compile")
    if first.case.check in _BY_CHECK:
        return say(_BY_CHECK[first.case.check])
    return say("case-not-met", title=first.case.title)


def headline(finding: Finding, example: MarkedCase, code: Code) -> Message:
    if not finding.method or not example.outcome.says:
        return label(finding)
    if code.is_missing:
        return say("is-missing", method=finding.cause)
    what = say(_what_it_does(finding, example), method=finding.cause)
    if example.outcome.only_when:
        return say("headline-where", what=what, where=example.outcome.only_when)
    return what


def _what_it_does(finding: Finding, example: MarkedCase) -> str:
    """The id of a sentence. What was seen of another method must not be said of this one."""
    outcome = example.outcome
    if outcome.mended_by or outcome.blocked_by:
        return outcome.symptom if outcome.symptom == Symptom.TOO_MUCH_WORK else "has-a-bug"
    seen_of = outcome.says[0].values.get("method", finding.cause)
    if seen_of != finding.cause and outcome.symptom != Symptom.SKIPS_A_CALL:
        return "has-a-bug"
    if outcome.symptom:
        return outcome.symptom
    for_the_topic = f"headline-{example.case.topic}"
    return for_the_topic if for_the_topic in finding.assignment.sentences else "has-a-bug"
