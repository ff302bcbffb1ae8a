"""Checks of the queue. It must behave as a plain list would."""

import random
from collections.abc import Sequence
from itertools import product

from grader.judge.check import blocked, passed
from grader.lightsout.calls import ask, enqueue, new_queue, play
from grader.lightsout.checks.common import given, holds
from grader.lightsout.context import GameContext, check
from grader.lightsout.inside_the_queue import SIZES, START_AFRESH, culprit_of, queue_trial
from grader.lightsout.keys import QUEUE
from grader.lightsout.positions import try_trials
from grader.message import say
from grader.model.record import Outcome
from grader.model.script import Step, Trial
from grader.model.values import Variable


def judge_queue(context: GameContext, trials: Sequence[Trial]) -> Outcome:
    tried = try_trials(context, trials)
    if tried.failure is None:
        return passed() if tried.judged else blocked(tried.spoilers[0])
    outcome = tried.failure.outcome()
    culprit = culprit_of(context.subject, tried.failure)
    if culprit != tried.failure.step.call.method:
        outcome.place = None
    outcome.suspects = [culprit]
    return outcome


@check(QUEUE)
def knows_when_empty(context: GameContext) -> Outcome:
    return judge_queue(
        context, [queue_trial(plan, ask_empty=True) for plan in ("-a", "a-", "ab--", "a-b-", "abc-d---")]
    )


@check(QUEUE)
def first_in_first_out(context: GameContext) -> Outcome:
    """The boards come back in order, and as they went in."""
    trials = [queue_trial(plan) for plan in ("a-", "ab--", "abc---", "dcba----")]
    size = SIZES["a"]
    enqueued = START_AFRESH, given("a", size, "TF"), Step(new_queue("q")), Step(enqueue("q", "a"))
    trials += [
        (*enqueued, holds("a", size, "TF")),
        (*enqueued, Step(ask("q", "dequeue"), Variable("a")), holds("a", size, "TF")),
        # Filled before it is looked at, in case looking at an unfinished board does the same damage.
        (*enqueued, Step(play("a", "FT"), given=True), holds("a", size, "TFFT")),
    ]
    return judge_queue(context, trials)


@check(QUEUE)
def keeps_order_when_mixed(context: GameContext) -> Outcome:
    """The long plan finds a fixed capacity, and a slip in wrapping round or compacting."""
    plans = ["a" + "".join(rest) + "---" for length in (2, 3) for rest in product("ab-", repeat=length)]
    long_plan = random.Random(context.work.seed).choices("abcd-", [2, 2, 2, 2, 3], k=250)
    plans.append("".join(long_plan) + "-" * 250)
    return judge_queue(context, [queue_trial(plan) for plan in plans])


@check(QUEUE)
def queues_are_separate(context: GameContext) -> Outcome:
    alone = judge_queue(context, [queue_trial("a-")])
    if not alone.passed:
        return alone
    boards = [given(name, SIZES[name], "") for name in "ab"]
    enqueues = [Step(new_queue("p")), Step(enqueue("p", "a")), Step(new_queue("q")), Step(enqueue("q", "b"))]
    dequeues = [Step(ask("q", "dequeue"), Variable("b")), Step(ask("p", "dequeue"), Variable("a"))]
    outcome = judge_queue(context, [(START_AFRESH, *boards, *enqueues, *dequeues)])
    if not outcome.passed and not outcome.blocked_by:
        outcome.evidence.append(say("queues-share-data"))
        outcome.signs.append("shared-data")
    return outcome
