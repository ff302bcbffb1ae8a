"""Steps and guards that the checks of Solution share. The guards see to it that doing nothing earns nothing."""

from collections.abc import Callable
from functools import lru_cache

from grader.judge import explain
from grader.judge.check import blocked, failed
from grader.judge.subject import remembered
from grader.lightsout import oracle
from grader.lightsout.board_faults import sharing_fault, storage_fault
from grader.lightsout.calls import Holds, Look, Shows, ask, equals, new
from grader.lightsout.context import GameContext
from grader.lightsout.keys import CONSTRUCTOR, COPY
from grader.lightsout.observe.boards import as_moves
from grader.lightsout.observe.compare_with_twin import visibly_changes
from grader.lightsout.observe.subject import GameSubject
from grader.lightsout.rule import Rule
from grader.lightsout.size import Size
from grader.lightsout.trials import ever_passes
from grader.message import Message, say
from grader.model.record import Outcome
from grader.model.script import Step, Trial
from grader.model.symptom import Symptom

_SAMPLE_SIZES = (Size(2, 2), Size(3, 2), Size(3, 3))


@lru_cache(maxsize=8)
def samples(rule: Rule) -> list[tuple[Size, str]]:
    """A few working boards, with the fewest presses."""
    return [(size, min(oracle.solutions(size, rule), key=lambda board: board.count("T"))) for size in _SAMPLE_SIZES]


@lru_cache(maxsize=16384)
def given(name: str, size: Size, moves: str) -> Step:
    return Step(new(name, size, moves), given=True)


def holds(name: str, size: Size, moves: str, *, quick: bool = False) -> Step:
    return Step(Holds(name, Look(size, moves, quick)))


def shows(name: str, size: Size, moves: str) -> Step:
    return Step(Shows(name, size, moves))


def primed(subject: GameSubject, name: str, size: Size, moves: str) -> Trial:
    """Where isSuccessful works only after isReady, that costs one case, and the others call isReady first."""
    if needs_is_ready_first(subject):
        return given(name, size, moves), Step(ask(name, "isReady"), given=True)
    return (given(name, size, moves),)


@remembered
def needs_is_ready_first(subject: GameSubject) -> bool:
    size, working = samples(subject.rule)[0]
    board = new("a", size, as_moves(subject, size, working))
    alone, after = subject.run_all(
        [(board, ask("a", "isSuccessful")), (board, ask("a", "isReady"), ask("a", "isSuccessful"))]
    )
    return alone[-1].answer is False and after[-1].answer is True


def spoiler_of_samples(subject: GameSubject) -> str | None:
    """The constructor or setNext, if no sample board can be built."""
    faults = [storage_fault(subject, size) for size, _ in samples(subject.rule)]
    return faults[0].suspects[0] if faults[0] and all(faults) else None


def unless_idle(
    context: GameContext, outcome: Outcome, active: Callable[[], bool], why: Message, symptom: Symptom | None = None
) -> Outcome:
    """Takes back a pass that doing nothing would also have earned."""
    if not outcome.passed or active():
        return outcome
    if spoiler := spoiler_of_samples(context.subject):
        return blocked(spoiler)
    if context.case.about in (COPY, "equals") and sharing_fault(context.subject):
        return blocked(CONSTRUCTOR)
    return failed(why, symptom=symptom)


def unless_inert(context: GameContext, outcome: Outcome) -> Outcome:
    """ "Nothing changed" is worth marks only of an object that can be seen to change."""
    if not outcome.passed or visibly_changes(context.subject):
        return outcome
    return blocked(spoiler_of_samples(context.subject) or "isReady")


def unless_one_sided(context: GameContext, outcome: Outcome, method: str, answer: bool) -> Outcome:
    """Takes back a pass if the method never gives `answer` where that is right."""
    subject = context.subject
    trials: list[Trial] = []
    for size, board in samples(subject.rule):
        moves = as_moves(subject, size, board)
        spoilt = oracle.flip(moves, 0)
        if method == "equals":
            pairs = [(moves, moves), ("", "")] if answer else [(moves, spoilt), ("", spoilt[:1])]
            trials += [(given("a", size, a), given("b", size, b), Step(equals("a", "b"), answer)) for a, b in pairs]
        else:
            states = [moves] if answer else ["", spoilt]
            trials += [(*primed(subject, "a", size, state), Step(ask("a", method), answer)) for state in states]
    why = say("one-sided", method=method, answer=explain.literal(subject, answer))
    return unless_idle(context, outcome, lambda: ever_passes(subject, trials), why, Symptom.WRONG_ANSWER)
