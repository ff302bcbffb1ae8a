"""The quick list that a team's queue gets during a large search changes no verdict."""

import pytest
from helpers import findings, load_rubric, lost, outcomes, part_one

RUBRIC = load_rubric()
LARGE = RUBRIC.without(
    [id for id, case in RUBRIC.cases.items() if RUBRIC.part_of[id] > 1 or case.topic in ("equals", "copy", "overflow")]
)


def with_enqueue(body):
    return part_one("java", dict(file="ArrayListSolutionQueue.java", method="enqueue", put=body))


@pytest.mark.parametrize(
    "body",
    [
        "if (queue.size() < 60_000) queue.add(value);",
        "queue.add(value); if (queue.size() > 30_000) queue.get(queue.size());",
    ],
    ids=["drops", "throws"],
)
def test_a_queue_that_fails_only_when_it_is_long_is_caught(body):
    found = findings(with_enqueue(body), rubric=LARGE)
    assert {cause: [each.case.id for each in finding.cases] for cause, finding in found.items()} == {
        "ArrayListSolutionQueue": ["run-b-4x4"]
    }


def test_a_call_that_only_the_real_array_list_has_costs_nothing():
    assert lost(outcomes(with_enqueue("queue.ensureCapacity(9); queue.add(value);"), rubric=LARGE)) == {}


def test_only_the_large_search_has_the_quick_list():
    """This queue is right only on the quick list, so its passing 4x4 shows that the list is in use."""
    graded = outcomes(
        with_enqueue(
            'if (!queue.getClass().getName().contains("Quick") && queue.size() > 3) return; queue.add(value);'
        ),
        rubric=LARGE,
    )
    assert graded["run-b-4x4"].passed and not graded["solve-1-square"].passed
