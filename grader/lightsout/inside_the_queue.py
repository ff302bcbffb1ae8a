"""Trials of the queue, and a look inside it. Its methods show only through one another, so that tells them apart."""

from collections.abc import Sequence

from grader.lightsout.calls import Holds, Shows, ask, enqueue, new, new_queue, variable_of
from grader.lightsout.keys import QUEUE
from grader.lightsout.observe.subject import GameSubject
from grader.lightsout.size import Size
from grader.lightsout.trials import FailedTrial
from grader.model.calls import FRESH, Call, ProbeCall, Variable, fields_of
from grader.model.script import Step, Trial

# Told apart by size, so that setNext need not work.
SIZES = {name: Size(side, side) for side, name in enumerate("abcd", 2)}
# Or a static list would carry one trial's boards into the next.
START_AFRESH = Step(FRESH, given=True)
_CHANGE_IN_LENGTH = {"enqueue": 1, "dequeue": -1, "isEmpty": 0}


def queue_trial(plan: str, *, ask_empty: bool = False) -> Trial:
    """A letter enqueues that board and a dash dequeues. Either the order is judged, or isEmpty is."""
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
    holders = [holder for _, holder in _inside(subject, queue_trial("ab"), "q")[0]]
    return "ArrayList" if "ArrayList" in holders else next(iter(holders), None)


def culprit_of(subject: GameSubject, failure: FailedTrial) -> str:
    """The method that went wrong first, which need not be the one that showed it."""
    made = [str(variable_of(step.call)) for step in failure.trial if step.call.method == QUEUE]
    calls = [step.call.method for step in failure.trial]
    method = next((call for call in reversed(calls) if call in _CHANGE_IN_LENGTH), QUEUE)
    if len(made) != 1 or (not failure.reply.ok and _never_made_its_list(subject)):
        return QUEUE
    if isinstance(failure.step.call, Holds | Shows) or (not failure.reply.ok and method != "dequeue"):
        return method
    order = [name for name, _ in _inside(subject, queue_trial("abc"), "q")[0]]
    if not order and _inside(subject, queue_trial("a"), "q")[1] != _inside(subject, queue_trial(""), "q")[1]:
        return method  # it keeps them where we cannot see
    if miscounter := _first_to_miscount(subject, failure.trial[:-1], made[0]):
        return miscounter
    if method == "isEmpty":
        return _forgets_the_counter(subject) or method
    # The front may be at either end, so long as dequeue takes from that end.
    takes_the_newest = order == ["c", "b", "a"] and subject.run_all([_calls(queue_trial("abc-"))])[0][-1].value == "c"
    if takes_the_newest or order not in (["a", "b", "c"], ["c", "b", "a"]):
        return "enqueue"
    return method


def _calls(steps: Sequence[Step]) -> list[Call]:
    return [step.call for step in steps if not isinstance(step.call, Holds | Shows)]


def _inside(subject: GameSubject, steps: Sequence[Step], queue: str) -> tuple[list[list[str]], list[str]]:
    """After these steps: each board that the queue holds with the type that holds it, and the queue's numbers."""
    *_, contents, fields = subject.run_all([[*_calls(steps), ProbeCall("contents", (queue,)), fields_of(queue)]])[0]
    boards = contents.value if isinstance(contents.value, list) else []
    values = fields.value if isinstance(fields.value, list) else []
    numbers = [str(each) for each in values if str(each).partition("=")[2].lstrip("-").isdecimal()]
    return [each for each in boards if isinstance(each, list) and len(each) == 2], numbers


def _never_made_its_list(subject: GameSubject) -> bool:
    """Does the constructor throw, or do enqueue and isEmpty both throw on a new queue?"""
    start = _calls(queue_trial("a")[:-1])
    results = subject.run_all([[*start, enqueue("q", "a")], [*start, ask("q", "isEmpty")]])
    return all(asked.status == "threw" or not made.ok for *_, made, asked in results)


def _forgets_the_counter(subject: GameSubject) -> str | None:
    """Where a count is kept beside the list, and only one of enqueue and dequeue changes it: the other one."""
    (_, at_first), (_, enqueued), (left, dequeued) = (_inside(subject, queue_trial(p), "q") for p in ("", "a", "a-"))
    counts_up, counts_down = enqueued != at_first, dequeued != enqueued
    if left or counts_up == counts_down:
        return None
    return "dequeue" if counts_up else "enqueue"


def _first_to_miscount(subject: GameSubject, steps: Sequence[Step], queue: str) -> str | None:
    """The first call after which the queue holds too many boards or too few."""
    held: list[list[str]] = []
    numbers: list[str] = []
    for count, step in enumerate(steps, 1):
        method = step.call.method
        if method != QUEUE and method not in _CHANGE_IN_LENGTH:
            continue
        held_now, numbers_now = _inside(subject, steps[:count], queue)
        # A queue that keeps an index may leave old boards where they are, and clear them away or write over them later.
        moved_an_index = numbers_now != numbers and (method == "dequeue" or len(held_now) == len(held) > 0)
        if method != QUEUE and len(held_now) - len(held) != _CHANGE_IN_LENGTH[method] and not moved_an_index:
            return method
        held, numbers = held_now, numbers_now
    return None
