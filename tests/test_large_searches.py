"""What makes a large search cheaper changes no verdict: the quick list, and leaving out needless experiments."""

import pytest
from helpers import findings, load_rubric, lost, outcomes, part_one, record_of, reference

from grader.lightsout.observe import call_solve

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


NO_PART_3 = dict(file="03/*", remove=True)


def test_a_search_runs_to_its_budget_only_once(monkeypatch):
    prunes_late = "int cell = filled - width - 2; return cell < 0 || isLit(cell / width, cell % width);"
    files = reference(
        "java",
        NO_PART_3,
        dict(file="02/Solution.java", method="stillPossible", put=prunes_late),
        dict(file="Solution.java", find="filled = other.filled;", put="filled = other.filled % (width * height);"),
    )
    search, endings = call_solve._search, []

    def watched_search(*arguments):
        solved = search(*arguments)
        endings.append((str(solved.size), solved.reply.status))
        return solved

    monkeypatch.setattr(call_solve, "_search", watched_search)
    record = record_of(files, rubric=RUBRIC)
    assert record.charges["copy-full"].causes == ["copy"]
    assert record.charges["scale-2-10x10"].causes == ["stillPossible"]
    assert endings.count(("10x10", "budget")) == 1


def test_a_fault_that_slows_only_a_large_search_is_still_its_cause():
    files = reference(
        "java",
        NO_PART_3,
        dict(file="Solution.java", find="if (width != that.width", put="if (width > 9 || width != that.width"),
        dict(file="02/Solution.java", find="if (filled < width) {", put="if (filled < width || !equals(this)) {"),
    )
    assert "equals" in record_of(files, rubric=RUBRIC).charges["scale-2-10x10"].causes
