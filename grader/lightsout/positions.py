"""Judges one method on many inputs. It leaves out those that something else spoils, and shrinks what fails."""

from collections.abc import Callable, Iterable, Sequence
from dataclasses import dataclass, field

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

Property = Callable[[Size, str], Iterable[Trial]]
"""The trials for one size and one sequence of moves. None, if the property says nothing about them."""
Position = tuple[Size, str]
_MOST_SHRINKS = 40


@dataclass
class Tried:
    """What came of some trials."""

    failure: FailedTrial | None = None
    """The first that counts."""
    judged: int = 0
    spoilers: list[str] = field(default_factory=list)
    """The method that spoilt each of those that were left out."""


def try_positions(
    context: GameContext, property: Property, states: States, *, any_moves: bool = True, basic: Property | None = None
) -> Outcome:
    """Tries the property on the case's sizes.

    `any_moves` is False where only the given states may be asked about. An input that fails the `basic` property is
    left out: a copy that is wrong from the start says nothing about depth.
    """
    subject = context.subject

    def attempt(inputs: list[Position]) -> tuple[Tried, Position | None]:
        pairs = [(each, trial) for each in inputs for trial in property(*each)]

        def fails_the_basics(index: int) -> bool:
            return basic is not None and any(failures(subject, list(basic(*pairs[index][0]))))

        tried = try_trials(context, [trial for _, trial in pairs], fails_the_basics)
        return tried, pairs[tried.failure.index][0] if tried.failure else None

    right_on, spoilers = [], []
    for size in context.sizes():
        wanted = context.moves_wanted
        tried, where = attempt([(size, moves) for moves in states(size) if wanted is None or wanted(size, moves)])
        if tried.failure and wanted:
            return failed()
        if tried.failure and where:
            failure, where = _shrunk(context, tried.failure, where, attempt, states, any_moves)
            outcome = _explained(context, failure)
            outcome.wrong_on = where[0]
            return outcome
        spoilers += tried.spoilers
        if tried.judged:
            right_on.append(size)
    if right_on:
        return passed(right_on=right_on)
    return blocked(spoilers[0] if spoilers else str(context.case.about))


def judge_trials(context: GameContext, trials: Sequence[Trial]) -> Outcome:
    """For trials that are not about sizes."""
    tried = try_trials(context, trials)
    if tried.failure:
        outcome = _explained(context, tried.failure)
        outcome.wrong_on = next(reversed(_sizes_in(tried.failure.trial)), None)
        method = tried.failure.step.call.method
        if method in context.assignment.methods and is_added(method):
            outcome.suspects = [method]
        return outcome
    return passed() if tried.judged else blocked(tried.spoilers[0])


def try_trials(
    context: GameContext, trials: Sequence[Trial], fails_the_basics: Callable[[int], bool] = lambda _: False
) -> Tried:
    tried = Tried(judged=len(trials))
    spoilt_sizes: set[Size] = set()
    for failure in failures(context.subject, trials):
        if spoiler := _spoilt_by_storage(context, failure):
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
    if spoilt_sizes and all(spoilt_sizes.intersection(_sizes_in(trial)) for trial in trials):
        tried.judged = 0
    return tried


def _spoilt_by_storage(context: GameContext, failure: FailedTrial) -> str | None:
    """The constructor or setNext, if it is they that went wrong and the case is about something else."""
    asks_the_queue = failure.step.call.method in context.assignment.mended_together
    if asks_the_queue or (context.case.topic == "set-next" and not failure.step.given):
        return None
    for size in _sizes_in(failure.trial):
        if fault := storage_fault(context.subject, size) or fault_on_every_board(context.subject):
            return fault.suspects[0]
    boards_made = sum(_makes_a_board(step.call) for step in failure.trial)
    if boards_made > 1 and sharing_fault(context.subject):
        return CONSTRUCTOR
    return None


def _makes_a_board(call: Call) -> bool:
    """A full look at a board makes a twin for it."""
    if isinstance(call, Holds):
        return not call.look.quick
    return call.method in (CONSTRUCTOR, COPY)


def _spoilt_by_a_given_step(context: GameContext, failure: FailedTrial) -> str | None:
    call = failure.step.call
    if call.method == "setNext" and context.case.about != "setNext":
        return None  # setNext works on this size, so it is the method under test that has damaged the board
    return call.last_method


def _sizes_in(trial: Trial) -> list[Size]:
    sizes = [size_made(step.call) for step in trial]
    return [size for size in sizes if size]


def _shrunk(
    context: GameContext,
    failure: FailedTrial,
    where: Position,
    attempt: Callable[[list[Position]], tuple[Tried, Position | None]],
    states: States,
    any_moves: bool,
) -> tuple[FailedTrial, Position]:
    """Looks for a smaller board, fewer moves or fewer presses on which it still fails."""
    seen = set(context.sizes())
    only_squares = all(size == size.turned for size in seen)
    for _ in range(_MOST_SHRINKS):
        if failure.reply.fatal:  # each try would cost a new process
            break
        (width, height), moves = where
        smaller = [Size(width - 1, height - 1)] if only_squares else [Size(width - 1, height), Size(width, height - 1)]
        inputs: list[Position] = []
        for size in smaller:
            if min(size) > 1 and size not in seen and oracle.count(size, context.rule) <= oracle.MOST_SOLUTIONS:
                seen.add(size)
                inputs += [(size, state) for state in states(size)]
        if any_moves:
            inputs += [(where[0], moves[:length]) for length in range(len(moves))]
            inputs += [(where[0], oracle.flip(moves, cell)) for cell, move in enumerate(moves) if move == "T"]
        tried, simpler = attempt(inputs)
        if tried.failure is None or simpler is None:
            break
        failure, where = tried.failure, simpler
    return failure, where


def _explained(context: GameContext, failure: FailedTrial) -> Outcome:
    """Pasted into a new program, a failure that earlier boards brought about would not show, so that is said."""
    subject, outcome = context.subject, failure.outcome()
    if failure.step.call.method == "setNext" and context.case.about != "setNext":
        outcome.place = None
    if not failure.reply.fatal and ever_passes(subject, [(Step(FRESH, given=True), *failure.trial)]):
        java = subject.is_java
        outcome.says.append(say("only-after-others-java") if java else say("only-after-others-python"))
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
