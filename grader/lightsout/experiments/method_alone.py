"""Judges a method again with stand-ins for the faulty methods that it calls, so that it never pays for them."""

from grader.lightsout.context import GameContext
from grader.lightsout.experiments.suspects import (
    StandInSet,
    causes_behind,
    faulty_on,
    leaned_on_by,
    observe_looking_ahead,
    observe_with,
)
from grader.lightsout.size import OBLONG, Size, failing_size
from grader.message import say
from grader.model.record import Outcome


def judge_alone(context: GameContext, outcome: Outcome) -> Outcome:
    """Once one fault is out of the way another may show, so this adds stand-ins until they make no difference."""
    stand_ins: StandInSet = frozenset()
    while not outcome.passed:
        more_stand_ins = _with_those_for_faulty_methods(context, outcome, stand_ins)
        if more_stand_ins == stand_ins:
            break
        stand_ins = more_stand_ins
        seen = _attempt(context, stand_ins)
        if seen is None or _alike(seen, outcome):
            break
        methods = causes_behind(context, stand_ins, failing_size(outcome))
        if seen.passed:
            seen.not_charged = True
            seen.says.append(say("not-charged-stand-ins", methods=methods))
        elif not seen.blocked_by:
            seen.says.append(say("seen-with-stand-ins", methods=methods))
        outcome = seen
    return outcome


def _with_those_for_faulty_methods(context: GameContext, outcome: Outcome, stand_ins: StandInSet) -> StandInSet:
    """Adds a stand-in for each faulty method that the method under test may call."""
    wrong_on = failing_size(outcome)
    sizes = [wrong_on] if wrong_on else [Size(2, 2), OBLONG]
    for stand_in in leaned_on_by(outcome.suspects[0], context.assignment):
        if stand_in == "stillPossible" and stand_in in outcome.blocked_by:
            # A stillPossible that never forces a move has no fault, and yet leaves finish nothing to do.
            stand_ins |= {stand_in}
        elif any(faulty_on(context, stand_in, size, stand_ins) for size in sizes):
            stand_ins |= {stand_in}
    return stand_ins


def _attempt(context: GameContext, stand_ins: StandInSet) -> Outcome | None:
    seen = observe_with(context, stand_ins)
    if seen is None or seen.passed:
        return seen
    if "stillPossible" in stand_ins:
        return observe_looking_ahead(context, stand_ins) or seen
    return seen


def _alike(one: Outcome, other: Outcome) -> bool:
    return (one.verdict, one.code, one.blocked_by) == (other.verdict, other.code, other.blocked_by)
