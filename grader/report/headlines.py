"""Names a finding: a short label for lists, and a sentence for the top of its card."""

from grader.mark.findings import Finding, MarkedCase
from grader.message import Message, say
from grader.model.assignment import EITHER
from grader.model.record import Code
from grader.model.rubric import BY_HAND
from grader.model.symptom import Symptom

_LABEL_BY_CHECK = {
    "folder-name": "folder-misnamed",
    "part-folders": "part-misplaced",
    "required-files": "files-are-missing",
    "readme": "readme-falls-short",
    "class-signatures": "class-strays",
    "interfaces": "class-strays",
    "from-scratch": "uses-a-library",
}


def unattempted_part(finding: Finding) -> int | None:
    """The part's number, if the finding is that a whole part was not attempted."""
    for part in finding.assignment.parts:
        if finding.cause == f"part-{part}":
            return part
    return None


def label(finding: Finding) -> Message:
    first = finding.first
    if first.outcome.symptom == Symptom.SHARED_DATA and finding.own:
        return say("shared-data")
    if finding.method or EITHER in finding.cause:
        return say("name-of", method=finding.cause)
    part = unattempted_part(finding)
    if part:
        return say("part-not-attempted", part=part)
    if first.case.check == BY_HAND:
        return say("by-hand", title=first.case.title)
    if first.outcome.verdict == "review":
        is_waiting = any(marked_case.open_review for marked_case in finding.cases)
        return say("waits-for-review" if is_waiting else "was-reviewed")
    if first.case.topic == "compile":
        failed_in_a_call = any(message.id.startswith("call-") for message in first.outcome.says)
        return say("code-does-not-load" if failed_in_a_call else "code-does-not-compile")
    if first.case.check in _LABEL_BY_CHECK:
        return say(_LABEL_BY_CHECK[first.case.check])
    return say("case-not-met", title=first.case.title)


def headline(finding: Finding, example: MarkedCase, code: Code) -> Message:
    if EITHER in finding.cause:
        return say("has-a-bug", method=finding.cause)
    if not finding.method or not example.outcome.says:
        return label(finding)
    if code.is_missing:
        return say("is-missing", method=finding.cause)
    what = say(_what_it_does(finding, example), method=finding.cause)
    if example.outcome.only_when:
        return say("headline-where", what=what, where=example.outcome.only_when)
    return what


def _what_it_does(finding: Finding, example: MarkedCase) -> str:
    """The id of the sentence that says what the method does wrong.

    If the symptom may belong to another method, the sentence says only that this one has a bug.
    """
    outcome = example.outcome
    if outcome.mended_by or outcome.blocked_by:
        if outcome.symptom == Symptom.TOO_MUCH_WORK:
            return outcome.symptom
        return "has-a-bug"
    if finding.shown_by(example) != finding.cause and outcome.symptom != Symptom.SKIPS_A_CALL:
        return "has-a-bug"
    if outcome.symptom:
        return outcome.symptom
    for_the_topic = f"headline-{example.case.topic}"
    if for_the_topic in finding.assignment.sentences:
        return for_the_topic
    return "has-a-bug"
