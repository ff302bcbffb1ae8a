"""The rules of blame, from a table. Nothing here runs a team's code."""

import random
from dataclasses import replace

import pytest
from helpers import ASSIGNMENT, load_rubric

from grader.judge.blame import blame
from grader.mark.findings import findings_in
from grader.mark.marks import mark_cases
from grader.model.record import Outcome, Record
from grader.model.symptom import Symptom

pytestmark = pytest.mark.quick

RUBRIC = load_rubric()


def fails(symptom=Symptom.WRONG_ANSWER, **seen):
    return dict(verdict="failed", symptom=symptom, **seen)


def skipped(**seen):
    return dict(verdict="skipped", **seen)


def passes(**seen):
    return dict(verdict="passed", **seen)


PRUNES_LATE = dict(over_budget=True, only_test_of="stillPossible")
TOO_MUCH = fails(Symptom.TOO_MUCH_WORK, over_budget=True)
SQUARE, LARGER = (2, 2), (4, 4)
# Each row: what was seen of some cases (the rest passed), and then who pays for each, and how.
TABLE = {
    "a method pays in full for its own case": (
        {"copy-full": fails()},
        {"copy-full": "own copy"},
    ),
    "a check may trace its failure to another method": (
        {"ready-square": fails(suspects=["constructor"])},
        {"ready-square": "own constructor"},
    ),
    "what a stand-in mends is knock-on": (
        {"copy-full": fails(), "solve-1-square": fails(mended_by=["copy"]), "solve-3-thin": fails(mended_by=["copy"])},
        {"copy-full": "own copy", "solve-1-square": "knock-on copy", "solve-3-thin": "knock-on copy"},
    ),
    "two methods that are both needed share it": (
        {"copy-full": fails(), "queue-order": fails(suspects=["dequeue"]),
         "solve-1-square": fails(mended_by=["copy", "dequeue"])},
        {"copy-full": "own copy", "queue-order": "own dequeue", "solve-1-square": "knock-on copy dequeue"},
    ),
    "a method that fails no case of its own pays in full, in the first part only": (
        {"solve-2-square": fails(mended_by=["copy"]), "solve-2-thin": fails(mended_by=["copy"]),
         "solve-3-square": fails(mended_by=["copy"])},
        {"solve-2-square": "own copy", "solve-2-thin": "own copy", "solve-3-square": "knock-on copy"},
    ),
    "a slip in its signature is not the fault that broke the search": (
        {"signature-methods": fails(suspects=["copy"]), "solve-2-square": fails(mended_by=["copy"])},
        {"signature-methods": "own copy", "solve-2-square": "own copy"},
    ),
    "pruning late is not made cheaper by a second bug": (
        {"still-possible-thin": fails(), "scale-2-7x7": fails(mended_by=["stillPossible"], **PRUNES_LATE),
         "scale-2-10x10": skipped(unmet_need="scale-2-7x7", mended_by=["stillPossible"])},
        dict.fromkeys(["still-possible-thin", "scale-2-7x7", "scale-2-10x10"], "own stillPossible"),
    ),
    "solve's own bug is paid once, where it is right on other boards": (
        {"solve-1-thin": fails(wrong_on=(1, 1)), "solve-2-thin": fails(wrong_on=(1, 1)),
         "solve-2-square": passes(right_on=[SQUARE])},
        {"solve-1-thin": "own solve", "solve-2-thin": "knock-on solve"},
    ),
    "a solve that is right on nothing earns nothing, and nor does its ladder": (
        {"solve-1-square": fails(wrong_on=SQUARE), "solve-2-square": fails(wrong_on=SQUARE),
         "scale-2-5x5": skipped(unmet_need="solve-2-square")},
        {"solve-1-square": "own solve", "solve-2-square": "unproven solve", "scale-2-5x5": "unproven solve"},
    ),
    "a board that an earlier part got right shows that the bug is new": (
        {"solve-1-thin": fails(wrong_on=(1, 1)), "solve-1-square": passes(right_on=[SQUARE]),
         "solve-2-square": fails(wrong_on=SQUARE, right_on=[LARGER])},
        {"solve-1-thin": "own solve", "solve-2-square": "own solve"},
    ),
    "each part's solve must climb its own ladder": (
        {"scale-2-5x5": TOO_MUCH, "scale-3-5x5": TOO_MUCH,
         "solve-3-square": passes(right_on=[SQUARE])},
        {"scale-2-5x5": "own solve", "scale-3-5x5": "own solve"},
    ),
    "a case that could not be judged is knock-on if its method is right elsewhere": (
        {"ready-thin": fails(), "copy-thin": skipped(blocked_by=["setNext"]), "copy-full": passes(right_on=[SQUARE]),
         "equals-thin": skipped(blocked_by=["setNext"])},
        {"ready-thin": "own setNext", "copy-thin": "knock-on setNext", "equals-thin": "unproven setNext"},
    ),
    "being right in another part is no evidence": (
        {"solve-1-square": passes(right_on=[SQUARE]), "solve-2-square": skipped(blocked_by=["compile"])},
        {"solve-2-square": "unproven compile"},
    ),
    "all that is held for review is one finding": (
        {"scale-2-7x7": dict(verdict="review"), "scale-2-10x10": dict(verdict="review", unmet_need="scale-2-7x7")},
        dict.fromkeys(["scale-2-7x7", "scale-2-10x10"], "held review"),
    ),
}  # fmt: skip


def outcomes_from(seen):
    return {
        id: Outcome(**{"suspects": [case.about or id], "verdict": "passed"} | seen.get(id, {}))
        for id, case in RUBRIC.cases.items()
    }


@pytest.mark.parametrize("rule", TABLE)
def test_blame_follows_the_rule_in_any_order_of_the_cases(rule):
    seen, expected = TABLE[rule]
    for seed in range(5):
        ids = random.Random(seed).sample(list(RUBRIC.cases), len(RUBRIC.cases))
        rubric = replace(RUBRIC, cases={id: RUBRIC.cases[id] for id in ids})
        outcomes = outcomes_from(seen)
        charges = blame(rubric, {id: outcomes[id] for id in ids})
        assert {id: " ".join([charge.kind, *charge.causes]) for id, charge in charges.items()} == expected


@pytest.mark.parametrize(("percent", "copy", "dequeue"), [(50, 1.875, 2.625), (100, 2.5, 3.25), (0, 1.25, 2)])
def test_the_rubric_sets_the_price_of_knock_on_and_reruns_nothing(percent, copy, dequeue):
    rubric = replace(RUBRIC, settings=RUBRIC.settings.model_copy(update={"knock_on_percent": percent}))
    outcomes = outcomes_from(TABLE["two methods that are both needed share it"][0])
    record = Record(outcomes=outcomes, charges=blame(rubric, outcomes), served_by={}, sandbox="none")
    found = {each.cause: each for each in findings_in(mark_cases(record, None, rubric), {}, ASSIGNMENT)}
    assert (found["copy"].marks, found["dequeue"].marks) == (copy, dequeue)
    assert rubric.digest == RUBRIC.digest
