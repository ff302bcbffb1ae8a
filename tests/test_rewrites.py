"""The same behaviour gets the same mark, wherever and however its methods are written."""

from functools import cache

import laws
import pytest
from helpers import reference
from rewrites import REWRITES, rewritten

# With one small bug, a single grading shows both that the bug keeps its price and that the right code loses nothing.
BUGS = {
    "java": dict(file="Solution.java", find=" || filled != that.filled"),
    "python": dict(file="solution.py", find="print(", put="str("),
}
KINDS = [(language, rewrite) for language, kinds in REWRITES.items() for rewrite in kinds]


@cache
def costs_as_written(language):
    return laws.graded([reference(language, BUGS[language])], workers=1)[0].costs


@pytest.mark.parametrize(("language", "rewrite"), KINDS, ids=[rewrite.__name__ for _, rewrite in KINDS])
def test_the_rewrite_changes_no_cost(language, rewrite):
    [after] = laws.graded([rewritten(reference(language, BUGS[language]), rewrite)], workers=1)
    assert len(after.costs) == 1 and after.costs == costs_as_written(language)
