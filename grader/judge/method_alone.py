"""Judges a method again with stand-ins for the faulty methods that it calls, so that it never pays for them."""

from grader.judge.stand_ins import Roles, causes_behind, faulty_on, leaned_on_by, observe_with
from grader.lightsout.context import Context
from grader.lightsout.observe.stand_ins import LOOK_AHEAD
from grader.message import say
from grader.model.record import Outcome
from grader.model.size import Size

_PLAIN_SIZES = [Size(2, 2), Size(3, 2)]


def judge_alone(context: Context, outcome: Outcome) -> Outcome:
    """With the first failure out of the way a later one may show, so this goes on until nothing more is stood in."""
    roles: Roles = frozenset()
    while not outcome.passed:
        more = _with_faulty_helpers(context, outcome, roles)
        seen = _attempt(context, more) if more != roles else None
        if seen is None or _alike(seen, outcome):
            break
        roles, methods = more, causes_behind(context, more, outcome.wrong_on)
        if seen.passed:
            seen.says.append(say("not-charged-stand-ins", methods=methods))
        elif not seen.blocked_by:
            seen.says.append(say("seen-with-stand-ins", methods=methods))
        outcome = seen
    return outcome


def _with_faulty_helpers(context: Context, outcome: Outcome, roles: Roles) -> Roles:
    sizes = [outcome.wrong_on] if outcome.wrong_on else _PLAIN_SIZES
    for role in leaned_on_by(outcome.suspects[0]):
        # A stillPossible that never forces a move has no fault, and yet leaves finish nothing to do.
        in_the_way = role == "stillPossible" and role in outcome.blocked_by
        if in_the_way or any(faulty_on(context, role, size, roles) for size in sizes):
            roles |= {role}
    return roles


def _attempt(context: Context, roles: Roles) -> Outcome | None:
    """A faulty stillPossible may have been meant to look ahead, with finish relying on that."""
    seen = observe_with(context, roles)
    if seen and not seen.passed and "stillPossible" in roles:
        again = observe_with(context, roles | {LOOK_AHEAD})
        if again and again.passed:
            return again
    return seen


def _alike(one: Outcome, other: Outcome) -> bool:
    return (one.verdict, one.code, one.blocked_by) == (other.verdict, other.code, other.blocked_by)
