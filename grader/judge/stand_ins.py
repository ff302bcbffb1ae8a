"""The stand-ins that there are, the method behind each, and how to ask whether that method is faulty on one size."""

from dataclasses import replace

from grader.judge.observe import observe
from grader.judge.same_mistake import has_the_same_mistake
from grader.lightsout.context import Context
from grader.lightsout.observe.stand_ins import with_stand_ins
from grader.lightsout.storage import badly_made, sharing_fault, storage_fault
from grader.model.assignment import ADDED, API, ASSIGNMENT, CONSTRUCTOR, COPY, METHODS, QUEUE, SOLUTION
from grader.model.record import Outcome
from grader.model.rubric import Case
from grader.model.size import Size

Roles = frozenset[str]
"""The stand-ins that are switched on. `Solution` is the whole class, for a faulty constructor or setNext."""

# For each stand-in: a topic, and the checks that show a fault which could matter to a caller.
# Each of Solution's methods may call those above it.
_CHECKS = {
    "isReady": ("set-next", ["ready-exactly-when-full"]),
    COPY: ("copy", ["copies-unfinished", "copies-full", "original-ignores-copy"]),
    "toString": ("to-string", ["shows-cells", "shows-unfinished"]),
    "isSuccessful": ("is-successful", ["judges-full-boards", "rejects-unfinished", "successful-twice"]),
    "equals": ("equals", ["equal-when-same", "unequal-values", "unequal-progress"]),
    "stillPossible": ("still-possible", ["never-prunes-a-solution", "prunes-something", "asking-changes-nothing"]),
    "finish": ("finish", ["finish-answers", "finish-completes-the-object"]),
    "queue": ("queue", ["first-in-first-out", "knows-when-empty", "keeps-order-when-mixed", "queues-are-separate"]),
}
_ROLES = [role for role in _CHECKS if role in (*METHODS, COPY, "queue")]
_MOST_SIZES = 8


def role_for(method: str) -> str:
    return "queue" if method in (QUEUE, *API[QUEUE]) and method not in ADDED else method


def leaned_on_by(method: str) -> list[str]:
    """The stand-ins that may be needed to judge this method alone."""
    if method in ADDED:  # it may call anything that its part has
        return [role for role in _ROLES if ASSIGNMENT.part_that_adds(role) <= ASSIGNMENT.part_that_adds(method)]
    if role_for(method) == "queue":
        return [COPY, "equals"]
    if method in _ROLES:
        return _ROLES[: _ROLES.index(method)]
    return ["isReady"]


def leaned_on_by_the_program(context: Context) -> list[str]:
    written = context.subject.built.survey.written
    roles = [role for role in _ROLES if ASSIGNMENT.part_that_adds(role) == 1 or role in written]
    return roles if context.case.about == "main" else [role for role in roles if role != "toString"]


def observe_with(context: Context, roles: Roles) -> Outcome | None:
    """Runs the case again with these stand-ins. None if this code can take none."""
    subject = with_stand_ins(context.subject, roles)
    return observe(replace(context, substitute=subject)) if subject else None


def faulty_on(context: Context, role: str, size: Size, others: Roles = frozenset()) -> Outcome | None:
    """How this part's own method fails on this size, if it does. The `others` keep their faults out of it."""
    subject = with_stand_ins(context.subject, others - {role, SOLUTION}) or context.subject
    if role == SOLUTION:
        return storage_fault(subject, size) or sharing_fault(subject)
    key = faulty_on, role, size
    if key not in subject.remembered:
        subject.remembered[key] = _first_failure(replace(context, substitute=subject), role, size)
    fault: Outcome | None = subject.remembered[key]
    return fault


def _first_failure(context: Context, role: str, size: Size) -> Outcome | None:
    topic, checks = _CHECKS[role]
    for check in checks:
        case = Case.model_construct(id=check, topic=topic, check=check, sizes=[size], title="", share=0, source="")
        outcome = observe(replace(context, case=case))
        if not outcome.passed and not outcome.blocked_by:
            # isReady's check also fails on a board that cannot be filled, which its stand-in would not mend.
            beyond_help = role == "isReady" and faulty_on(context, SOLUTION, size, frozenset({role}))
            return None if beyond_help else outcome
    return None


def causes_behind(context: Context, roles: Roles, size: Size | None) -> list[str]:
    """The methods to name where these stand-ins were needed."""
    sizes = [size, *context.sizes()] if size else context.sizes()
    causes = [_cause(context, role, sizes[:_MOST_SIZES]) for role in (SOLUTION, *_ROLES, "solve") if role in roles]
    return list(dict.fromkeys(causes))


def _cause(context: Context, role: str, sizes: list[Size]) -> str:
    """Three stand-ins answer for more than one method. Their own checks tell which is at fault."""
    if has_the_same_mistake(context, role):
        return "isSuccessful"
    if role not in (SOLUTION, "queue", "isReady"):
        return role
    for size in sizes or [Size(3, 2)]:
        if fault := faulty_on(context, role, size):
            return fault.suspects[0]
    if role == SOLUTION:
        return CONSTRUCTOR if any(badly_made(context.subject, size) for size in sizes) else "setNext"
    return QUEUE if role == "queue" else role
