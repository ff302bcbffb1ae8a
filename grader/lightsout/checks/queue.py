"""ArrayListSolutionQueue, against a plain list."""

import random
from collections.abc import Sequence
from itertools import product

from grader.lightsout import explain
from grader.lightsout.checks.common import given, holds
from grader.lightsout.context import Context, blocked, check, passed
from grader.lightsout.inside_the_queue import FRESH, SIZES, culprit_of, queue_trial
from grader.lightsout.search import try_trials
from grader.message import say
from grader.model.assignment import QUEUE
from grader.model.record import Outcome
from grader.model.steps import Step, Trial


def judge_queue(context: Context, trials: Sequence[Trial]) -> Outcome:
    tried = try_trials(context, trials)
    if tried.failure is None:
        return passed() if tried.judged else blocked(tried.spoilers[0])
    outcome = tried.failure.outcome()
    culprit = culprit_of(context.subject, tried.failure)
    if culprit != explain.method_of(tried.failure.step.text):
        outcome.place = None
    outcome.suspects = [culprit]
    return outcome


@check(QUEUE)
def knows_when_empty(context: Context) -> Outcome:
    return judge_queue(
        context, [queue_trial(plan, ask_empty=True) for plan in ("-a", "a-", "ab--", "a-b-", "abc-d---")]
    )


@check(QUEUE)
def first_in_first_out(context: Context) -> Outcome:
    """The boards come back in order, and as they went in."""
    trials = [queue_trial(plan) for plan in ("a-", "ab--", "abc---", "dcba----")]
    size = SIZES["a"]
    enqueued = FRESH, given("a", size, "TF"), Step("queue q"), Step("enqueue q a")
    trials += [(*enqueued, holds("a", size, "TF")), (*enqueued, Step("dequeue q", "a"), holds("a", size, "TF"))]
    return judge_queue(context, trials)


@check(QUEUE)
def keeps_order_when_mixed(context: Context) -> Outcome:
    """The long plan finds a fixed capacity, and a slip in wrapping round or compacting."""
    plans = ["a" + "".join(rest) + "---" for length in (2, 3) for rest in product("ab-", repeat=length)]
    long_plan = random.Random(context.work.seed).choices("abcd-", [2, 2, 2, 2, 3], k=250)
    plans.append("".join(long_plan) + "-" * 250)
    return judge_queue(context, [queue_trial(plan) for plan in plans])


@check(QUEUE)
def queues_are_separate(context: Context) -> Outcome:
    alone = judge_queue(context, [queue_trial("a-")])
    if not alone.passed:
        return alone
    boards = [given(name, SIZES[name], "") for name in "ab"]
    calls = [Step(text) for text in ("queue p", "enqueue p a", "queue q", "enqueue q b")]
    outcome = judge_queue(context, [(FRESH, *boards, *calls, Step("dequeue q", "b"), Step("dequeue p", "a"))])
    if not outcome.passed and not outcome.blocked_by:
        outcome.evidence.append(say("queues-share-data"))
    return outcome
