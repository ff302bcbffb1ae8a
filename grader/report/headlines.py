"""What a finding is called: in a word or two for a list, and in a sentence for its card."""

from grader.mark.findings import Finding, MarkedCase
from grader.message import Message, say
from grader.model.assignment import ASSIGNMENT
from grader.model.record import Code
from grader.model.rubric import BY_HAND

_BY_CHECK = {
    "folder-name": "folder-misnamed",
    "part-folders": "part-misplaced",
    "required-files": "files-are-missing",
    "readme": "readme-falls-short",
    "class-signatures": "class-strays",
    "from-scratch": "uses-a-library",
}
# By the first thing that was said of the failure.
_BY_MESSAGE = {
    "does-not-compile": "fails-to-compile",
    "class-missing": "is-missing",
    "call-absent": "is-missing",
    "constructor-absent": "is-missing",
    "not-written": "is-not-written",
    "call-threw": "throws",
    "call-exited": "stops-the-program",
    "call-died": "stops-the-program",
    "call-timed-out": "does-not-end",
    "call-kept-queueing": "does-not-end",
    "call-kept-printing": "does-not-end",
    "call-out-of-memory": "runs-out-of-memory",
    "wrong-result": "answers-wrongly",
    "one-sided": "answers-wrongly",
    "text-other-cells": "answers-wrongly",
    "solve-wrong": "answers-wrongly",
    "solve-right-only-at-first": "answers-wrongly",
    "wrong-object": "spoils-a-board",
    "over-budget": "queues-too-much",
    "boards-share-data": "shares-data",
    "boards-held-alike": "loses-values",
    "values-misplaced": "loses-values",
    "wrong-size": "solves-another-size",
    "arguments-ignored": "solves-another-size",
    "solved-nothing": "solves-another-size",
    "sides-swapped": "swaps-the-sides",
    "fills-by-columns": "fills-in-another-order",
    "prunes-nothing-or-all": "never-varies",
    "finish-constant": "never-varies",
    "text-unreadable": "answers-wrongly",
}
_BY_TOPIC = {
    "signature": "strays-from-handout",
    "overflow": "mishandles-overflow",
    "main": "prints-wrongly",
    "format": "prints-wrongly",
    "algorithm": "searches-otherwise",
}
_WHERE = {
    "only-one-row": "on-one-row",
    "only-one-column": "on-one-column",
    "only-thin": "on-thin",
    "only-oblong": "on-oblong",
    "only-wide": "on-wide",
    "only-tall": "on-tall",
    "only-larger": "on-larger",
    "only-unfinished": "on-unfinished",
    "only-full": "on-full",
    "right-only-at-first": "the-second-time",
    "solve-right-only-at-first": "the-second-time",
}


def unattempted_part(finding: Finding) -> int | None:
    return next((part for part in ASSIGNMENT.parts if finding.cause == f"part-{part}"), None)


def label(finding: Finding) -> Message:
    first = finding.first
    if any(message.id == "boards-share-data" for message in first.outcome.says) and finding.own:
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
    outcome = example.outcome
    symptom = outcome.says[0]
    id = _BY_MESSAGE.get(symptom.id) or _BY_TOPIC.get(example.case.topic, "has-a-bug")
    if any(message.id == "copy-shares-data" for message in outcome.evidence):
        id = "copy-not-separate"
    # What was seen of another method must not be said of this one.
    if outcome.mended_by or outcome.blocked_by:
        id = "queues-too-much" if symptom.id == "over-budget" else "has-a-bug"
    elif symptom.id != "never-called" and symptom.values.get("method") not in (None, finding.cause):
        id = "has-a-bug"
    what = say(id, method=finding.cause)
    places = [_WHERE[message.id] for message in (*outcome.evidence, symptom) if message.id in _WHERE]
    return say("headline-where", what=what, where=say(places[-1])) if places else what
