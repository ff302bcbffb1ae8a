"""The order in which the cases run, and the order in which a card shows those that failed."""

from grader.model.assignment import MAIN
from grader.model.record import Outcome
from grader.model.rubric import Case, Rubric

_LIMITS = ("small", "large", "slow")


def running_order(rubric: Rubric) -> list[Case]:
    """Cheap before dear, the classes before the program, main last, and a case after those that it needs.

    The order of the files plays no part, so it cannot change a mark.
    """
    topics = list(rubric.assignment.topics)

    def cost(case: Case) -> int:
        costs = [cost(rubric.cases[need]) for need in case.needs]
        return max([_LIMITS.index(case.limit), *costs])

    def depth(case: Case) -> int:
        return max((1 + depth(rubric.cases[need]) for need in case.needs), default=0)

    def stage(case: Case) -> int:
        if case.about == MAIN:
            return 2
        if rubric.assignment.is_in_the_program(case.about):
            return 1
        return 0

    def place(case: Case) -> tuple[int, int, int, int, int, bool, str]:
        # A method that has only ever hung is given up on, so the inputs that it is likeliest to manage come first.
        part, topic = rubric.part_of[case.id], topics.index(case.topic)
        return cost(case), depth(case), stage(case), part, topic, case.is_an_edge_case, case.id

    return sorted(rubric.cases.values(), key=place)


def rank_as_an_example(case: Case, outcome: Outcome) -> int:
    """Lower is shown first. A compile error explains the rest. After that, a failure with a call to try helps most."""
    if outcome.verdict == "skipped":
        return 5
    if case.topic == "compile":
        return 0
    if case.about is None:
        return 4
    if case.is_basic:
        return 1
    if outcome.code:
        return 2
    return 3
