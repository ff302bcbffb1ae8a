"""ArrayListSolutionQueue, against a plain list."""

import random
from itertools import product

from grader.languages.base import QUEUE
from grader.lightsout.checks.common import given
from grader.lightsout.context import Context, check
from grader.lightsout.search import ever, judge_trials, unless_idle
from grader.model.record import Outcome
from grader.model.size import Size
from grader.model.steps import Step, Trial

_ITEMS = "abcd"
# Told apart by size, so that setNext need not work.
_BOARDS = tuple(given(name, Size(side, side), "") for side, name in enumerate(_ITEMS, 2))
# Or a static list would carry one trial's boards into the next.
_FRESH = Step("fresh", given=True)


def _trial(plan: str, *, ask_empty: bool) -> Trial:
    """A letter enqueues that board and a dash dequeues. Either the order is judged, or isEmpty is."""
    waiting: list[str] = []
    steps = [Step("queue q")]
    for action in plan:
        if action != "-":
            waiting.append(action)
            steps.append(Step(f"enqueue q {action}"))
        elif waiting:
            front = waiting.pop(0)
            steps.append(Step("dequeue q", None if ask_empty else front))
        if ask_empty:
            steps.append(Step("isEmpty q", not waiting))
    return _FRESH, *(board for board, name in zip(_BOARDS, _ITEMS, strict=True) if name in plan), *steps


@check(QUEUE)
def knows_when_empty(context: Context) -> Outcome:
    return judge_trials(context, [_trial(plan, ask_empty=True) for plan in ("-a", "a-", "ab--", "a-b-", "abc-d---")])


@check(QUEUE)
def first_in_first_out(context: Context) -> Outcome:
    return judge_trials(context, [_trial(plan, ask_empty=False) for plan in ("a-", "ab--", "abc---", "dcba----")])


@check(QUEUE)
def keeps_order_when_mixed(context: Context) -> Outcome:
    """The long plan finds a fixed capacity, and a slip in wrapping round or compacting."""
    plans = ["".join(plan) + "---" for length in (3, 4) for plan in product("ab-", repeat=length) if plan[0] == "a"]
    plans.append("".join(random.Random(context.progress.seed).choices("abcd-", [2, 2, 2, 2, 3], k=250)) + "-" * 250)
    return judge_trials(context, [_trial(plan, ask_empty=False) for plan in plans])


@check(QUEUE)
def queues_are_separate(context: Context) -> Outcome:
    steps = "queue p", "enqueue p a", "queue q", "enqueue q b"
    trial = _FRESH, *_BOARDS[:2], *map(Step, steps), Step("dequeue q", "b"), Step("dequeue p", "a")
    works = [_trial("a-", ask_empty=False)]
    outcome = judge_trials(context, [trial])
    return unless_idle(context, outcome, lambda: ever(context.subject, works), "The queue gives nothing back.")
