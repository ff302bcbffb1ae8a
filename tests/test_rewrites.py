"""The same behaviour gets the same mark, wherever its methods are written and whatever its helpers are called."""

import laws
import pytest
from rewrites import REWRITES

KINDS = [rewrite for kinds in REWRITES.values() for rewrite in kinds]


@pytest.mark.parametrize("rewrite", KINDS, ids=[rewrite.__name__ for rewrite in KINDS])
def test_the_rewrite_changes_no_cost_in_right_work_or_in_faulty_work(rewrite):
    assert laws.rewrites(count=1, seed=rewrite.__name__, workers=1, only=rewrite) == []
