"""The order in which the cases run."""

from grader.model.assignment import API, ASSIGNMENT, PROGRAM
from grader.model.rubric import Case, Rubric

_TIERS = ("small", "large", "slow")


def running_order(rubric: Rubric) -> list[Case]:
    """Cheap before dear, a method before the program that calls it, and a case after those that it needs.

    The order of the files plays no part, so it cannot change a mark.
    """

    def tier(case: Case) -> int:
        return max([_TIERS.index(case.limit), *(tier(rubric.cases[need]) for need in case.needs)])

    def depth(case: Case) -> int:
        return max((1 + depth(rubric.cases[need]) for need in case.needs), default=0)

    def key(case: Case) -> tuple[int, int, bool, int, int, int, str]:
        topic = list(ASSIGNMENT.topics).index(case.topic)
        thinnest = min((min(size) for size in case.sizes), default=2)
        # A call that has only ever hung is given up on, so the boards that it is likeliest to manage come first.
        in_program = case.about in API[PROGRAM]
        return tier(case), depth(case), in_program, rubric.part_of[case.id], topic, thinnest == 1, case.id

    return sorted(rubric.cases.values(), key=key)
