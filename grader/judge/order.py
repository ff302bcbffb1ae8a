"""The order in which the cases run."""

from grader.model.assignment import API, ASSIGNMENT, PROGRAM
from grader.model.rubric import Case, Rubric

_TIERS = ("small", "large", "slow")


def running_order(rubric: Rubric) -> list[Case]:
    """Cheap before dear, the methods before solve, solve before main, and a case after those that it needs.

    The order of the files plays no part, so it cannot change a mark.
    """

    def tier(case: Case) -> int:
        return max([_TIERS.index(case.limit), *(tier(rubric.cases[need]) for need in case.needs)])

    def depth(case: Case) -> int:
        return max((1 + depth(rubric.cases[need]) for need in case.needs), default=0)

    def key(case: Case) -> tuple[int, int, int, int, int, bool, str]:
        stage = 0
        if case.about in API[PROGRAM]:
            stage = 1 if case.about == "solve" else 2
        topic = list(ASSIGNMENT.topics).index(case.topic)
        # A call that has only ever hung is given up on, so the boards that it is likeliest to manage come first.
        thin = any(min(size) == 1 for size in case.sizes)
        return tier(case), depth(case), stage, rubric.part_of[case.id], topic, thin, case.id

    return sorted(rubric.cases.values(), key=key)
