"""Experiments on solve itself: is it a search, does it go through the queue, and does it obey Solution?

Counting calls cannot tell, since a table of answers can make any calls that it likes.
"""

from grader.judge.subject import remembered
from grader.lightsout.calls import counted_solve, each_result
from grader.lightsout.keys import COPY, SOLUTION
from grader.lightsout.observe.call_solve import Solved, brief_seconds, solve
from grader.lightsout.observe.other_members import other_members
from grader.lightsout.observe.stand_ins import ANOTHER_RULE, LOOK_AHEAD, STUCK_QUEUE, with_stand_ins
from grader.lightsout.observe.subject import GameSubject
from grader.lightsout.observe.walk import walk
from grader.lightsout.size import Size
from grader.model.calls import FRESH
from grader.model.rubric import Limit

_QUESTIONS = frozenset({"isSuccessful", "stillPossible", "finish"})
_ALL_THAT_IT_CALLS = _QUESTIONS | {"isReady", COPY, "queue"}
_SPARE_ENQUEUES = 100
_MOST_CELLS_UNPRUNED = 12


def is_a_search(subject: GameSubject, solved: Solved, limit: Limit) -> bool:
    """Did solve find these right boards by trying moves, and asking Solution about them?"""
    follows = _follows_another_rule(subject, _QUESTIONS, solved, limit)
    if follows:
        return True
    if _follows_another_rule(subject, _ALL_THAT_IT_CALLS | {SOLUTION}, solved, limit):
        return True
    # The experiment is unfair to a search that takes no stand-ins, or judges boards by methods of the team's own.
    was_unfair = follows is None or other_members(subject).are_used
    if not was_unfair:
        return False
    tries_every_first_row = solved.counts.dequeues >= 2 ** (min(solved.size) - 1)
    return tries_every_first_row and needs_its_queue(subject, solved, limit)


def _follows_another_rule(subject: GameSubject, stand_ins: frozenset[str], solved: Solved, limit: Limit) -> bool | None:
    """When Solution answers for another game, does solve find that game's solution? None if we cannot tell."""
    other = with_stand_ins(subject, subject.stand_ins | stand_ins | {ANOTHER_RULE})
    if other is None:
        return None
    size = solved.size
    budget = 2 * solved.counts.enqueues + (2 << min(size.cells, _MOST_CELLS_UNPRUNED))
    other.teach([size, size.turned])
    script = [FRESH, counted_solve(size, budget), each_result("works")]
    _, searched, works = other.run_long(script, limit, brief_seconds(size, budget))
    if searched.ran_away:
        return None
    if not searched.ok:
        return False
    return isinstance(works.value, list) and True in works.value


def needs_its_queue(subject: GameSubject, solved: Solved, limit: Limit) -> bool:
    """False if solve finds the same right boards when nothing comes through its queue."""
    stuck = with_stand_ins(subject, subject.stand_ins | {STUCK_QUEUE})
    if stuck is None:
        return True
    budget = solved.counts.enqueues + _SPARE_ENQUEUES
    return not solve(stuck, solved.size, limit, budget).right


@remembered
def alone(subject: GameSubject, size: Size) -> GameSubject:
    """The team's solve, with working code for all that it calls, so that no other method can help or harm it.

    If solve is right only with the team's own methods, it is judged with those.
    """
    original = subject.as_handed_in or subject
    tried = []
    for stand_ins in _sets_of_stand_ins(original):
        other = with_stand_ins(original, stand_ins)
        if other is None:
            return subject
        if solve(other, size).right:
            return other
        tried.append(other)
    if solve(subject, size).right:
        return subject
    for other in tried:
        if solve(other, size).reply.ok:
            return other
    return tried[0]


def _sets_of_stand_ins(original: GameSubject) -> list[frozenset[str]]:
    """Those to try in turn, to find one with which solve is right."""
    if other_members(original).may_change_a_board:  # the other stand-ins would not see those moves
        choices = [frozenset({COPY, "queue"})]
    else:
        choices = [_ALL_THAT_IT_CALLS, _ALL_THAT_IT_CALLS | {SOLUTION}]
    sets = []
    for stand_ins in choices:
        sets += [stand_ins, stand_ins | {LOOK_AHEAD}]
    return sets


def allowed_enqueues(subject: GameSubject, size: Size) -> int:
    """How many enqueues a search makes if it queues the empty board, and then just what stillPossible allows."""
    return 1 + sum(len(answers.allowed) for answers in walk(subject, size).values())


def obeys_still_possible(subject: GameSubject, solved: Solved) -> bool:
    """The bound is loose, so that a search may queue a move first and ask about it afterwards."""
    return solved.counts.enqueues <= 2 * allowed_enqueues(subject, solved.size)
