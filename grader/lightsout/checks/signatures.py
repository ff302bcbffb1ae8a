"""Checks the declarations against the handout's.

Java's equals, solve and main have cases of their own, since they are often got wrong.
"""

from grader.judge.check import ANY_ATTEMPT
from grader.judge.checks.declarations import near_misses
from grader.lightsout.context import GameContext, check
from grader.lightsout.inside_the_queue import holder_type
from grader.lightsout.keys import QUEUE
from grader.message import say
from grader.model.record import Outcome
from grader.model.symptom import Symptom


def _with_their_own_case(context: GameContext, *methods: str) -> tuple[str, ...]:
    if context.work.submission.language == "java":
        return methods
    return ()


@check(ANY_ATTEMPT)
def class_signatures(context: GameContext) -> Outcome:
    """The classes are declared as in the handout, and a Java queue keeps its boards in an ArrayList."""
    outcome = near_misses(context, [None])  # None stands for the classes
    if not context.subject.is_java:
        return outcome  # Python has no ArrayList, and its form of the assignment asks for no particular list
    holder = holder_type(context.subject)
    if holder in (None, "ArrayList"):
        return outcome
    if outcome.passed:
        outcome = Outcome(verdict="failed", symptom=Symptom.WRONG_DECLARATION, suspects=[QUEUE], explained=True)
    outcome.says.append(say("queue-not-on-array-list", holder=str(holder)))
    outcome.libraries = [str(holder)]
    return outcome


@check(ANY_ATTEMPT)
def method_signatures(context: GameContext) -> Outcome:
    elsewhere = _with_their_own_case(context, "equals", "solve", "main")
    return near_misses(context, [key for key in context.assignment.members if key not in elsewhere])


@check(ANY_ATTEMPT)
def equals_signature(context: GameContext) -> Outcome:
    return near_misses(context, _with_their_own_case(context, "equals"))


@check(ANY_ATTEMPT)
def solve_signature(context: GameContext) -> Outcome:
    return near_misses(context, _with_their_own_case(context, "solve", "main"))
