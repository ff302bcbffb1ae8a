"""Steps and guards that the checks of Solution share.

A guard is a function named `unless_...`. It takes back a pass that doing nothing would have earned too. For example,
an isSuccessful that only says `return false` rejects every failing board, and must get no marks for that.
"""

from collections.abc import Callable
from functools import lru_cache

from grader.judge import explain
from grader.judge.check import blocked, failed
from grader.judge.subject import remembered
from grader.lightsout import oracle
from grader.lightsout.board_faults import sharing_fault, storage_fault
from grader.lightsout.calls import Holds, LookAtBoard, Shows, ask, equals, new
from grader.lightsout.context import GameContext
from grader.lightsout.keys import CONSTRUCTOR, COPY
from grader.lightsout.observe.boards import as_moves
from grader.lightsout.observe.compare_with_twin import visibly_changes
from grader.lightsout.observe.subject import GameSubject
from grader.lightsout.positions import Position
from grader.lightsout.rule import Rule
from grader.lightsout.size import SAMPLE_SIZES, Size
from grader.lightsout.trials import ever_passes
from grader.message import Message, say
from grader.model.record import Outcome
from grader.model.script import Step, Trial
from grader.model.symptom import Symptom


@lru_cache(maxsize=8)
def samples(rule: Rule) -> list[Position]:
    """For each of a few sizes, the solution with the fewest presses."""
    positions = []
    for size in SAMPLE_SIZES:
        fewest_presses = min(oracle.solutions(size, rule), key=lambda board: board.count("T"))
        positions.append(Position(size, fewest_presses))
    return positions


@lru_cache(maxsize=16384)
def given(name: str, size: Size, moves: str) -> Step:
    """A step that sets the scene: it makes a board in the variable `name`, and plays these moves on it."""
    return Step(new(name, size, moves), given=True)


def holds(name: str, size: Size, moves: str, *, quick: bool = False) -> Step:
    """A step that expects the board to behave like a new one that was given these moves."""
    return Step(Holds(name, LookAtBoard(size, moves, quick)))


def shows(name: str, size: Size, moves: str) -> Step:
    """A step that expects toString to show this full board."""
    return Step(Shows(name, size, moves))


def given_for_is_successful(subject: GameSubject, name: str, size: Size, moves: str) -> Trial:
    """As `given`, followed by a call of isReady if the team's isSuccessful works only after that.

    One case charges for that mistake, and the others use this to allow for it.
    """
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
    first = faults[0]
    if first and all(faults):
        return first.suspects[0]
    return None


def unless_idle(
    context: GameContext,
    outcome: Outcome,
    does_something: Callable[[], bool],
    why: Message,
    symptom: Symptom | None = None,
) -> Outcome:
    """Takes back a pass unless the method `does_something`. That runs more code, so it is asked only after a pass."""
    if not outcome.passed or does_something():
        return outcome
    if spoiler := spoiler_of_samples(context.subject):
        return blocked(spoiler)
    if context.case.about in (COPY, "equals") and sharing_fault(context.subject):
        return blocked(CONSTRUCTOR)
    return failed(why, symptom=symptom)


def unless_inert(context: GameContext, outcome: Outcome) -> Outcome:
    """Takes back a pass for "nothing changed" if this team's boards can never be seen to change."""
    if not outcome.passed or visibly_changes(context.subject):
        return outcome
    return blocked(spoiler_of_samples(context.subject) or "isReady")


def unless_one_sided(context: GameContext, outcome: Outcome, method: str, answer: bool) -> Outcome:
    """Takes back a pass if the method, equals or isSuccessful, never gives `answer` where that is right."""
    subject = context.subject
    trials: list[Trial] = []
    for size, board in samples(subject.rule):
        solution = as_moves(subject, size, board)
        if method == "equals":
            trials += _trials_of_equals(size, solution, answer)
        else:
            trials += _trials_of_one_board(subject, size, solution, method, answer)
    why = say("one-sided", method=method, answer=explain.literal(subject, answer))
    return unless_idle(context, outcome, lambda: ever_passes(subject, trials), why, Symptom.WRONG_ANSWER)


def _trials_of_equals(size: Size, solution: str, answer: bool) -> list[Trial]:
    if answer:
        pairs = [(solution, solution), ("", "")]
    else:
        near_miss = oracle.flip(solution, 0)
        pairs = [(solution, near_miss), ("", near_miss[0])]
    return [(given("a", size, a), given("b", size, b), Step(equals("a", "b"), answer)) for a, b in pairs]


def _trials_of_one_board(subject: GameSubject, size: Size, solution: str, method: str, answer: bool) -> list[Trial]:
    if answer:
        states = [solution]
    else:
        states = ["", oracle.flip(solution, 0)]
    question = Step(ask("a", method), answer)
    return [(*given_for_is_successful(subject, "a", size, moves), question) for moves in states]
