"""Which methods may be behind a failure, how to run a case with stand-ins for them, and whether each is faulty."""

from dataclasses import replace
from typing import NamedTuple

from grader.judge.check import blocked
from grader.judge.observe import not_written, observe, obstacle
from grader.lightsout.board_faults import sharing_fault, storage_fault
from grader.lightsout.case import GameCase
from grader.lightsout.context import GAME_CHECKS, GameContext
from grader.lightsout.experiments.same_mistake import has_the_same_mistake
from grader.lightsout.keys import CONSTRUCTOR, COPY, METHODS_OF, PROGRAM, QUEUE, SOLUTION, is_added
from grader.lightsout.new_board import badly_made
from grader.lightsout.observe.call_solve import solve
from grader.lightsout.observe.stand_ins import LOOK_AHEAD, does_nothing, stubs, with_stand_ins
from grader.lightsout.size import OBLONG, SQUARE, Size
from grader.model.assignment import Assignment
from grader.model.record import Outcome

StandInSet = frozenset[str]
"""The stand-ins that are switched on. `Solution` is the whole class, for a faulty constructor or setNext."""


class _FaultChecks(NamedTuple):
    """The checks that show whether a method has a fault which could matter to its callers."""

    topic: str
    checks: list[str]


# One row for each stand-in. The order matters: each of Solution's methods may call those above it.
_CHECKS = {
    "isReady": _FaultChecks("set-next", ["ready-exactly-when-full"]),
    COPY: _FaultChecks("copy", ["copies-unfinished", "copies-full", "original-ignores-copy"]),
    "toString": _FaultChecks("to-string", ["shows-cells", "shows-unfinished"]),
    "isSuccessful": _FaultChecks("is-successful", ["judges-full-boards", "rejects-unfinished", "successful-twice"]),
    "equals": _FaultChecks("equals", ["equal-when-same", "unequal-values", "unequal-progress"]),
    "stillPossible": _FaultChecks(
        "still-possible", ["never-prunes-a-solution", "prunes-something", "asking-changes-nothing"]
    ),
    "finish": _FaultChecks("finish", ["finish-answers", "finish-completes-the-object"]),
    "queue": _FaultChecks(
        "queue", ["first-in-first-out", "knows-when-empty", "keeps-order-when-mixed", "queues-are-separate"]
    ),
}
_MOST_SIZES = 8
_DO_THE_PRUNING = ("stillPossible", "finish")


def stand_in_for(method: str) -> str:
    if method in (QUEUE, *METHODS_OF[QUEUE]):
        return "queue"
    return method


def _stand_ins_in(assignment: Assignment) -> list[str]:
    """A term may have left out stillPossible or finish."""
    available = {*assignment.members, "queue"}
    return [name for name in _CHECKS if name in available]


def leaned_on_by(method: str, assignment: Assignment) -> list[str]:
    """The stand-ins for what this method may call, and so those that may be needed to judge it alone."""
    names = _stand_ins_in(assignment)
    if method in assignment.methods and is_added(method):  # it may call anything that its part has
        return [name for name in names if assignment.part_that_adds(name) <= assignment.part_that_adds(method)]
    if stand_in_for(method) == "queue":
        return [COPY, "equals"]
    if method in names:
        return names[: names.index(method)]
    return ["isReady"]


def leaned_on_by_the_program(context: GameContext) -> list[str]:
    """The stand-ins for what solve or main may call in this part."""
    names = []
    for name in _stand_ins_in(context.assignment):
        if name == "toString" and context.case.about != "main":
            continue
        if context.assignment.part_that_adds(name) == 1 or name in context.subject.built.survey.written:
            names.append(name)
    return names


def observe_game(context: GameContext, unmet_need: str | None = None) -> Outcome:
    """As the engine's `observe`, with two more things that keep a check from running."""
    check = GAME_CHECKS[context.case.check]
    if obstacle(check, context):
        return observe(check, context)
    if check.needs == PROGRAM and does_nothing(context.subject):
        outcome = blocked(*stubs(context.subject))
        outcome.suspects = [str(context.case.about)]
        return outcome
    if check.needs == SOLUTION and context.case.about == COPY and COPY in context.subject.built.survey.unwritten:
        return not_written(COPY)  # it throws nothing, and its empty board can pass for a full one
    return observe(check, context, unmet_need)


def observe_with(context: GameContext, stand_ins: StandInSet) -> Outcome | None:
    """Runs the case again with these stand-ins. None if this code can take none."""
    subject = with_stand_ins(context.subject, stand_ins)
    if subject is None:
        return None
    return observe_game(replace(context, substitute=subject))


def observe_looking_ahead(context: GameContext, stand_ins: StandInSet) -> Outcome | None:
    """Runs the case with a stand-in for stillPossible that judges the last row too. None unless it then passes.

    The team's own may have been meant to do that, with finish and solve relying on it.
    """
    seen = observe_with(context, stand_ins | {LOOK_AHEAD})
    if seen and seen.passed:
        return seen
    return None


def faulty_on(context: GameContext, stand_in: str, size: Size, others: StandInSet = frozenset()) -> Outcome | None:
    """How the team's own method, which this stand-in would replace, fails on this size. None if it does not.

    The `others` are stand-ins to switch on meanwhile, so that it is not blamed for the faults of what it calls.
    """
    subject = with_stand_ins(context.subject, others - {stand_in, SOLUTION}) or context.subject
    if stand_in == SOLUTION:
        return storage_fault(subject, size) or sharing_fault(subject)
    key = faulty_on, stand_in, size
    if key not in subject.remembered:
        subject.remembered[key] = _first_failure(replace(context, substitute=subject), stand_in, size)
    fault: Outcome | None = subject.remembered[key]
    return fault


def _first_failure(context: GameContext, stand_in: str, size: Size) -> Outcome | None:
    topic, checks = _CHECKS[stand_in]
    about = context.assignment.topics.get(topic)
    for check in checks:
        case = GameCase.model_construct(
            id=check, topic=topic, about=about, check=check, sizes=[size], title="", share=0, source=""
        )
        outcome = observe_game(replace(context, case=case))
        if outcome.passed or outcome.blocked_by:
            continue
        # isReady's check also fails on a board that cannot be filled, which its stand-in would not mend.
        if stand_in == "isReady" and faulty_on(context, SOLUTION, size, frozenset({stand_in})):
            return None
        return outcome
    return None


def saves_no_work(context: GameContext, stand_in: str, size: Size) -> bool:
    """For a search that went over its budget on this size: would it do so with this stand-in too?

    Finding that out on a large board would use up the whole budget again, so this asks a small one. For example, a
    copy that is wrong only on full boards changes nothing in the search of 3x3, and so cannot be why 10x10 is slow.
    """
    with_it = with_stand_ins(context.subject, frozenset({stand_in}))
    if with_it is None or stand_in in _DO_THE_PRUNING:
        return False
    before = solve(context.subject, SQUARE)
    after = solve(with_it, SQUARE)
    if not before.right or after.counts != before.counts:
        return False
    if faulty_on(context, stand_in, SQUARE):
        return True
    return not faulty_on(context, stand_in, size)  # a fault that the small board does not show may matter


def causes_behind(context: GameContext, stand_ins: StandInSet, size: Size | None) -> list[str]:
    """The methods to name where these stand-ins were needed."""
    sizes = context.sizes()
    if size:
        sizes = [size, *sizes]
    causes = []
    for stand_in in (SOLUTION, *_CHECKS, "solve"):
        if stand_in in stand_ins:
            causes.append(_cause(context, stand_in, sizes[:_MOST_SIZES]))
    return list(dict.fromkeys(causes))


def _cause(context: GameContext, stand_in: str, sizes: list[Size]) -> str:
    """The method to name where this stand-in was needed."""
    if has_the_same_mistake(context, stand_in):
        return "isSuccessful"
    if stand_in not in (SOLUTION, "queue", "isReady"):
        return stand_in
    # Each of these three answers for more than one method. Their own checks tell which is at fault.
    for size in sizes or [OBLONG]:
        if fault := faulty_on(context, stand_in, size):
            return fault.suspects[0]
    if stand_in == SOLUTION:
        if any(badly_made(context.subject, size) for size in sizes):
            return CONSTRUCTOR
        return "setNext"
    if stand_in == "queue":
        return QUEUE
    return stand_in
