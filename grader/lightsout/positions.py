"""Judges one method on many positions. A *position* is a size of board and the moves made on it so far.

A trial may fail through another method's fault, as when setNext loses the moves before isSuccessful is even asked. That
other method is a *spoiler*, and the trial is left out. A failure that counts is then *shrunk*: we look for a simpler
position on which it still fails, to show to the student.
"""

from collections.abc import Callable, Iterable, Sequence
from dataclasses import dataclass, field
from typing import NamedTuple

from grader.judge.check import blocked, failed, passed
from grader.lightsout import oracle
from grader.lightsout.board_faults import fault_on_every_board, sharing_fault, storage_fault
from grader.lightsout.calls import Holds, Shows, size_made
from grader.lightsout.context import GameContext
from grader.lightsout.keys import CONSTRUCTOR, COPY, is_added
from grader.lightsout.size import Size
from grader.lightsout.states import States
from grader.lightsout.trials import FailedTrial, ever_passes, failures
from grader.message import say
from grader.model.calls import FRESH, Call
from grader.model.record import Outcome
from grader.model.script import Step, Trial

TrialsFor = Callable[[Size, str], Iterable[Trial]]
"""Gives a check's trials for one position. It gives none for a position that the check is not about."""
_MOST_SHRINKS = 40


class Position(NamedTuple):
    size: Size
    moves: str


@dataclass
class Tried:
    """What came of some trials."""

    failure: FailedTrial | None = None
    """The first that counts."""
    judged: int = 0
    """How many were not left out."""
    spoilers: list[str] = field(default_factory=list)
    """The method that spoilt each of those that were left out."""


class _FailedPosition(NamedTuple):
    position: Position
    failure: FailedTrial


class _Batch(NamedTuple):
    """What came of the trials of some positions."""

    tried: Tried
    first_failed: _FailedPosition | None


def try_positions(
    context: GameContext,
    trials_for: TrialsFor,
    states: States,
    *,
    any_moves: bool = True,
    basic: TrialsFor | None = None,
) -> Outcome:
    """Runs the trials for each of the states, on each of the case's sizes.

    `any_moves` is False where only the given states may be asked about. A position that fails the `basic` trials is
    left out: a copy that is wrong from the start says nothing about whether it is a deep copy.
    """

    def attempt(positions: list[Position]) -> _Batch:
        return _try_batch(context, positions, trials_for, basic)

    right_on = []
    spoilers = []
    for size in context.sizes():
        tried, first_failed = attempt(_positions_wanted(context, size, states))
        if first_failed:
            if context.moves_wanted:  # only the verdict is asked for
                return failed()
            simplest = _shrunk(context, first_failed, attempt, states, any_moves)
            outcome = _explained(context, simplest.failure)
            outcome.wrong_on = simplest.position.size
            return outcome
        spoilers += tried.spoilers
        if tried.judged:
            right_on.append(size)
    if right_on:
        return passed(right_on=right_on)
    if spoilers:
        return blocked(spoilers[0])
    return blocked(str(context.case.about))


def _positions_wanted(context: GameContext, size: Size, states: States) -> list[Position]:
    positions = []
    for moves in states(size):
        if context.moves_wanted is None or context.moves_wanted(size, moves):
            positions.append(Position(size, moves))
    return positions


def _try_batch(
    context: GameContext, positions: list[Position], trials_for: TrialsFor, basic: TrialsFor | None
) -> _Batch:
    trials = []
    position_of_trial = []
    for position in positions:
        for trial in trials_for(position.size, position.moves):
            trials.append(trial)
            position_of_trial.append(position)

    def fails_the_basics(index: int) -> bool:
        if basic is None:
            return False
        size, moves = position_of_trial[index]
        return any(failures(context.subject, list(basic(size, moves))))

    tried = try_trials(context, trials, fails_the_basics)
    if tried.failure is None:
        return _Batch(tried, None)
    return _Batch(tried, _FailedPosition(position_of_trial[tried.failure.index], tried.failure))


def judge_trials(context: GameContext, trials: Sequence[Trial]) -> Outcome:
    """For a fixed list of trials, which does not depend on the case's sizes. A failure is not shrunk."""
    tried = try_trials(context, trials)
    if tried.failure is None:
        if tried.judged:
            return passed()
        return blocked(tried.spoilers[0])
    outcome = _explained(context, tried.failure)
    sizes = _sizes_in(tried.failure.trial)
    outcome.wrong_on = sizes[-1] if sizes else None
    method = tried.failure.step.call.method
    if method in context.assignment.methods and is_added(method):
        outcome.suspects = [method]
    return outcome


def try_trials(
    context: GameContext, trials: Sequence[Trial], fails_the_basics: Callable[[int], bool] = lambda _: False
) -> Tried:
    """Runs them up to the first failure that has no spoiler. `fails_the_basics` is given a trial's index."""
    tried = Tried(judged=len(trials))
    spoilt_sizes: set[Size] = set()
    for failure in failures(context.subject, trials):
        spoiler = _spoilt_by_storage(context, failure)
        if spoiler:
            spoilt_sizes.update(_sizes_in(failure.trial))
        elif failure.step.given:
            spoiler = _spoilt_by_a_given_step(context, failure)
        elif fails_the_basics(failure.index):
            spoiler = context.case.about
        if spoiler is None:
            tried.failure = failure
            break
        tried.spoilers.append(spoiler)
        tried.judged -= 1
    # On a board that does not hold its values, the trials that passed did so by luck.
    if spoilt_sizes and _all_use_one_of(spoilt_sizes, trials):
        tried.judged = 0
    return tried


def _all_use_one_of(sizes: set[Size], trials: Sequence[Trial]) -> bool:
    return all(sizes.intersection(_sizes_in(trial)) for trial in trials)


def _spoilt_by_storage(context: GameContext, failure: FailedTrial) -> str | None:
    """The constructor or setNext, if it is they that went wrong and the case is about something else."""
    asks_the_queue = failure.step.call.method in context.assignment.mended_together
    tests_the_storage = context.case.topic == "set-next" and not failure.step.given
    if asks_the_queue or tests_the_storage:
        return None
    for size in _sizes_in(failure.trial):
        fault = storage_fault(context.subject, size) or fault_on_every_board(context.subject)
        if fault:
            return fault.suspects[0]
    boards_made = [step for step in failure.trial if _makes_a_board(step.call)]
    if len(boards_made) > 1 and sharing_fault(context.subject):
        return CONSTRUCTOR
    return None


def _makes_a_board(call: Call) -> bool:
    if isinstance(call, Holds):
        return not call.look.quick  # a full look makes a second board, to call equals with
    return call.method in (CONSTRUCTOR, COPY)


def _spoilt_by_a_given_step(context: GameContext, failure: FailedTrial) -> str | None:
    """A step that only sets the scene has gone wrong, so its method is the spoiler."""
    call = failure.step.call
    if call.method == "setNext" and context.case.about != "setNext":
        return None  # setNext works on this size, so it is the method under test that has damaged the board
    return call.last_method


def _sizes_in(trial: Trial) -> list[Size]:
    sizes = []
    for step in trial:
        if size := size_made(step.call):
            sizes.append(size)
    return sizes


def _shrunk(
    context: GameContext,
    simplest: _FailedPosition,
    attempt: Callable[[list[Position]], _Batch],
    states: States,
    any_moves: bool,
) -> _FailedPosition:
    """Looks for a smaller board, fewer moves or fewer presses on which it still fails."""
    sizes_tried = set(context.sizes())
    only_squares = all(size.width == size.height for size in sizes_tried)
    for _ in range(_MOST_SHRINKS):
        if simplest.failure.reply.fatal:  # each try would cost a new process
            break
        candidates = []
        for size in _smaller_sizes(simplest.position.size, only_squares):
            if size not in sizes_tried and oracle.count(size, context.rule) <= oracle.MOST_SOLUTIONS:
                sizes_tried.add(size)
                candidates += [Position(size, moves) for moves in states(size)]
        if any_moves:
            candidates += _with_simpler_moves(simplest.position)
        simpler = attempt(candidates).first_failed
        if simpler is None:
            break
        simplest = simpler
    return simplest


def _smaller_sizes(size: Size, only_squares: bool) -> list[Size]:
    """One step smaller, but never a single row or column."""
    if only_squares:
        sizes = [Size(size.width - 1, size.height - 1)]
    else:
        sizes = [Size(size.width - 1, size.height), Size(size.width, size.height - 1)]
    return [smaller for smaller in sizes if min(smaller) > 1]


def _with_simpler_moves(position: Position) -> list[Position]:
    size, moves = position
    fewer_moves = [Position(size, moves[:length]) for length in range(len(moves))]
    one_press_less = [Position(size, oracle.flip(moves, cell)) for cell, move in enumerate(moves) if move == "T"]
    return fewer_moves + one_press_less


def _explained(context: GameContext, failure: FailedTrial) -> Outcome:
    """The failure's outcome, with a note on any sign that boards share their data."""
    subject = context.subject
    outcome = failure.outcome()
    if failure.step.call.method == "setNext" and context.case.about != "setNext":
        outcome.place = None
    # A failure that earlier boards brought about will not show when the student pastes it into a new program.
    in_a_new_program = (Step(FRESH, given=True), *failure.trial)
    if not failure.reply.fatal and ever_passes(subject, [in_a_new_program]):
        if subject.is_java:
            outcome.says.append(say("only-after-others-java"))
        else:
            outcome.says.append(say("only-after-others-python"))
        outcome.explained = True
        outcome.signs.append("shared-data")
    if _was_right_just_before(failure.trial):
        outcome.evidence.append(say("right-only-at-first"))
        outcome.only_when = say("the-second-time")
        outcome.signs.append("shared-data")
    return outcome


def _was_right_just_before(trial: Trial) -> bool:
    """Does it end by asking the same question twice, with an answer expected both times?"""
    if len(trial) < 2 or trial[-1].call != trial[-2].call:
        return False
    return trial[-2].expect is not None or isinstance(trial[-2].call, Shows)
