"""Makes trials of the queue, and looks inside it to tell which of its methods is at fault.

A fault in enqueue shows only when dequeue is called, so the answers alone cannot tell the two apart.
"""

from collections.abc import Sequence
from typing import NamedTuple

from grader.lightsout.calls import Holds, Shows, ask, enqueue, new, new_queue, variable_of
from grader.lightsout.keys import QUEUE
from grader.lightsout.observe.subject import GameSubject
from grader.lightsout.size import Size
from grader.lightsout.trials import FailedTrial
from grader.model.calls import FRESH, Call, ProbeCall, fields_of
from grader.model.script import Step, Trial
from grader.model.values import Variable, is_the_result

SIZES = {name: Size(side, side) for side, name in enumerate("abcd", 2)}
"""The boards to enqueue. They differ in size, so they can be told apart even if setNext does not work."""
START_AFRESH = Step(FRESH, given=True)
"""Or a static list would carry one trial's boards into the next."""
_CHANGE_IN_LENGTH = {"enqueue": 1, "dequeue": -1, "isEmpty": 0}


class _Inside(NamedTuple):
    """What a queue holds."""

    boards: list[str]
    """Their variables, in the order in which it keeps them."""
    holders: list[str]
    """The type of what holds each, such as ArrayList."""
    numbers: list[str]
    """Its fields that are whole numbers, such as a count, each as name=value."""


def queue_trial(plan: str, *, ask_empty: bool = False) -> Trial:
    """In a plan such as "ab--", a letter enqueues that board and a dash dequeues.

    The order is judged or, with `ask_empty`, what isEmpty says after each call.
    """
    boards = [Step(new(name, size), given=True) for name, size in SIZES.items() if name in plan]
    steps = [START_AFRESH, *boards, Step(new_queue("q"))]
    waiting: list[str] = []
    for action in plan:
        if action != "-":
            waiting.append(action)
            steps.append(Step(enqueue("q", action)))
        elif waiting:
            front = waiting.pop(0)
            steps.append(Step(ask("q", "dequeue"), None if ask_empty else Variable(front)))
        if ask_empty:
            steps.append(Step(ask("q", "isEmpty"), not waiting))
    return tuple(steps)


def holder_type(subject: GameSubject) -> str | None:
    """What the queue keeps its boards in, such as ArrayList. None if that cannot be seen."""
    holders = _inside(subject, queue_trial("ab")).holders
    if "ArrayList" in holders:
        return "ArrayList"
    return next(iter(holders), None)


def culprit_of(subject: GameSubject, failure: FailedTrial) -> str:
    """The method that went wrong first, which may not be the one that showed it. QUEUE is the class as a whole."""
    queues = [str(variable_of(step.call)) for step in failure.trial if step.call.method == QUEUE]
    if len(queues) != 1:
        return QUEUE
    if not failure.reply.ok and _never_made_its_list(subject):
        return QUEUE
    last_called = QUEUE
    for step in failure.trial:
        if step.call.method in _CHANGE_IN_LENGTH:
            last_called = step.call.method
    if isinstance(failure.step.call, Holds | Shows):  # that call damaged a board
        return last_called
    if not failure.reply.ok and last_called != "dequeue":
        return last_called
    order = _inside(subject, queue_trial("abc")).boards
    if not order and _inside(subject, queue_trial("a")).numbers != _inside(subject, queue_trial("")).numbers:
        return last_called  # it keeps the boards where we cannot see them
    if miscounter := _first_to_miscount(subject, failure.trial[:-1], queues[0]):
        return miscounter
    if last_called == "isEmpty":
        return _forgets_the_counter(subject) or "isEmpty"
    if _enqueue_misplaces(subject, order):
        return "enqueue"
    return last_called


def _enqueue_misplaces(subject: GameSubject, order: list[str]) -> bool:
    """`order` is how it keeps a, b and c. The front may be at either end, so long as dequeue takes from that end."""
    if order != ["c", "b", "a"]:
        return order != ["a", "b", "c"]
    dequeued = subject.run_all([_calls(queue_trial("abc-"))])[0][-1]
    return is_the_result(Variable("c"), dequeued.value)


def _calls(steps: Sequence[Step]) -> list[Call]:
    return [step.call for step in steps if not isinstance(step.call, Holds | Shows)]


def _inside(subject: GameSubject, steps: Sequence[Step], queue: str = "q") -> _Inside:
    """After these steps."""
    *_, contents, fields = subject.run_all([[*_calls(steps), ProbeCall("contents", (queue,)), fields_of(queue)]])[0]
    inside = _Inside([], [], [])
    if isinstance(contents.value, list):
        for pair in contents.value:
            if isinstance(pair, list) and len(pair) == 2:  # the team's code could have forged the reply
                inside.boards.append(pair[0])
                inside.holders.append(pair[1])
    for name, value in fields.fields.items():
        if value.lstrip("-").isdecimal():
            inside.numbers.append(f"{name}={value}")
    return inside


def _never_made_its_list(subject: GameSubject) -> bool:
    """Does the constructor throw, or do enqueue and isEmpty both throw on a new queue?"""
    start = _calls(queue_trial("a")[:-1])
    for *_, made, asked in subject.run_all([[*start, enqueue("q", "a")], [*start, ask("q", "isEmpty")]]):
        if made.ok and asked.status != "threw":
            return False
    return True


def _forgets_the_counter(subject: GameSubject) -> str | None:
    """A queue may keep a count beside its list. If only one of enqueue and dequeue changes it, this gives the other."""
    at_first = _inside(subject, queue_trial(""))
    enqueued = _inside(subject, queue_trial("a"))
    dequeued = _inside(subject, queue_trial("a-"))
    counts_up = enqueued.numbers != at_first.numbers
    counts_down = dequeued.numbers != enqueued.numbers
    if dequeued.boards or counts_up == counts_down:
        return None
    return "dequeue" if counts_up else "enqueue"


def _first_to_miscount(subject: GameSubject, steps: Sequence[Step], queue: str) -> str | None:
    """The first call after which the queue holds too many boards or too few."""
    before = _Inside([], [], [])
    for count, step in enumerate(steps, 1):
        method = step.call.method
        if method != QUEUE and method not in _CHANGE_IN_LENGTH:
            continue
        after = _inside(subject, steps[:count], queue)
        if method != QUEUE and not _counts_rightly(method, before, after):
            return method
        before = after
    return None


def _counts_rightly(method: str, before: _Inside, after: _Inside) -> bool:
    change = len(after.boards) - len(before.boards)
    if change == _CHANGE_IN_LENGTH[method]:
        return True
    if after.numbers == before.numbers:
        return False
    # A queue that keeps an index may leave old boards where they are, and clear them away or write over them later.
    wrote_over_one = change == 0 and len(before.boards) > 0
    return method == "dequeue" or wrote_over_one
