"""Steps and guards that the checks of Solution share. The guards see to it that doing nothing earns nothing."""

from collections.abc import Callable
from functools import lru_cache

from grader.lightsout import explain, oracle
from grader.lightsout.context import Context, blocked, failed
from grader.lightsout.observe.boards import as_moves
from grader.lightsout.observe.compare_with_twin import visibly_changes
from grader.lightsout.observe.subject import Subject, new, remembered
from grader.lightsout.storage import sharing_fault, storage_fault
from grader.lightsout.trials import ever_passes
from grader.message import Message, say
from grader.model.assignment import CONSTRUCTOR, COPY
from grader.model.record import Outcome
from grader.model.size import Size
from grader.model.steps import Step, Trial

_SAMPLE_SIZES = (Size(2, 2), Size(3, 2), Size(3, 3))
SAMPLES = [(size, min(oracle.solutions(size), key=lambda board: board.count("T"))) for size in _SAMPLE_SIZES]
"""Working boards, with the fewest presses."""


@lru_cache(maxsize=16384)
def given(name: str, size: Size, moves: str) -> Step:
    return Step(new(name, size, moves), given=True)


def holds(name: str, size: Size, moves: str, word: str = "holds") -> Step:
    return Step(f"{word} {name} {size.width} {size.height} {moves or '-'}")


def primed(subject: Subject, name: str, size: Size, moves: str) -> Trial:
    """Where isSuccessful works only after isReady, that costs one case, and the others call isReady first."""
    if needs_is_ready_first(subject):
        return given(name, size, moves), Step(f"isReady {name}", given=True)
    return (given(name, size, moves),)


@remembered
def needs_is_ready_first(subject: Subject) -> bool:
    size, working = SAMPLES[0]
    board = new("a", size, as_moves(subject, size, working))
    alone, after = subject.run_all([(board, "isSuccessful a"), (board, "isReady a", "isSuccessful a")])
    return alone[-1].answer is False and after[-1].answer is True


def spoiler_of_samples(subject: Subject) -> str | None:
    """The constructor or setNext, if no sample board can be built."""
    faults = [storage_fault(subject, size) for size, _ in SAMPLES]
    return faults[0].suspects[0] if faults[0] and all(faults) else None


def unless_idle(context: Context, outcome: Outcome, active: Callable[[], bool], why: Message) -> Outcome:
    """Takes back a pass that doing nothing would also have earned."""
    if not outcome.passed or active():
        return outcome
    if spoiler := spoiler_of_samples(context.subject):
        return blocked(spoiler)
    if context.case.about in (COPY, "equals") and sharing_fault(context.subject):
        return blocked(CONSTRUCTOR)
    return failed(why)


def unless_inert(context: Context, outcome: Outcome) -> Outcome:
    """ "Nothing changed" is worth marks only of an object that can be seen to change."""
    if not outcome.passed or visibly_changes(context.subject):
        return outcome
    return blocked(spoiler_of_samples(context.subject) or "isReady")


def unless_one_sided(context: Context, outcome: Outcome, method: str, answer: bool) -> Outcome:
    """Takes back a pass if the method never gives `answer` where that is right."""
    subject = context.subject
    trials: list[Trial] = []
    for size, board in SAMPLES:
        moves = as_moves(subject, size, board)
        spoilt = oracle.flip(moves, 0)
        if method == "equals":
            pairs = [(moves, moves), ("", "")] if answer else [(moves, spoilt), ("", spoilt[:1])]
            trials += [(given("a", size, a), given("b", size, b), Step("equals a b", answer)) for a, b in pairs]
        else:
            states = [moves] if answer else ["", spoilt]
            trials += [(*primed(subject, "a", size, state), Step(f"{method} a", answer)) for state in states]
    why = say("one-sided", method=method, answer=explain.literal(subject, answer))
    return unless_idle(context, outcome, lambda: ever_passes(subject, trials), why)
