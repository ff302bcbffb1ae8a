"""Judges one method on many inputs. It leaves out those that something else spoils, and shrinks what fails."""

from collections.abc import Callable, Iterable, Sequence
from dataclasses import dataclass, field

from grader.lightsout import explain, oracle
from grader.lightsout.context import Context, blocked, failed, passed
from grader.lightsout.states import States
from grader.lightsout.storage import fault_on_every_board, sharing_fault, storage_fault
from grader.lightsout.trials import Failure, ever_passes, failures
from grader.message import say
from grader.model.assignment import ADDED, API, CONSTRUCTOR, QUEUE
from grader.model.record import Outcome
from grader.model.size import Size
from grader.model.steps import Step, Trial

Property = Callable[[Size, str], Iterable[Trial]]
"""The trials for one size and one sequence of moves. None, if the property says nothing about them."""
Input = tuple[Size, str]
_MOST_SHRINKS = 40


@dataclass
class Tried:
    """What came of some trials."""

    failure: Failure | None = None
    """The first that counts."""
    judged: int = 0
    spoilers: list[str] = field(default_factory=list)
    """The method that spoilt each of those that were left out."""


def search(
    context: Context, property: Property, states: States, *, any_moves: bool = True, basic: Property | None = None
) -> Outcome:
    """Tries the property on the case's sizes.

    `any_moves` is False where only the given states may be asked about. An input that fails the `basic` property is
    left out: a copy that is wrong from the start says nothing about depth.
    """
    subject = context.subject

    def attempt(inputs: list[Input]) -> tuple[Tried, Input | None]:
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


def judge_trials(context: Context, trials: Sequence[Trial]) -> Outcome:
    """For trials that are not about sizes."""
    tried = try_trials(context, trials)
    if tried.failure:
        outcome = _explained(context, tried.failure)
        outcome.wrong_on = next(reversed(_sizes_in(tried.failure.trial)), None)
        if (method := explain.method_of(tried.failure.step.text)) in ADDED:
            outcome.suspects = [method]
        return outcome
    return passed() if tried.judged else blocked(tried.spoilers[0])


def try_trials(
    context: Context, trials: Sequence[Trial], fails_the_basics: Callable[[int], bool] = lambda _: False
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


def _spoilt_by_storage(context: Context, failure: Failure) -> str | None:
    """The constructor or setNext, if it is they that went wrong and the case is about something else."""
    asks_the_queue = explain.method_of(failure.step.text) in (QUEUE, *API[QUEUE])
    if asks_the_queue or (context.case.topic == "set-next" and not failure.step.given):
        return None
    for size in _sizes_in(failure.trial):
        if fault := storage_fault(context.subject, size) or fault_on_every_board(context.subject):
            return fault.suspects[0]
    boards_made = sum(step.text.startswith(("new", "copy", "holds")) for step in failure.trial)
    if boards_made > 1 and sharing_fault(context.subject):
        return CONSTRUCTOR
    return None


def _spoilt_by_a_given_step(context: Context, failure: Failure) -> str | None:
    word, moves = failure.step.text.split()[0], failure.step.text.split()[-1]
    if word == "new":
        return CONSTRUCTOR if moves == "-" else "setNext"
    if word == "set" and context.case.about != "setNext":
        return None  # setNext works on this size, so it is the method under test that has damaged the board
    return "toString" if word == "shows" else explain.method_of(failure.step.text)


def _sizes_in(trial: Trial) -> list[Size]:
    made = [step.text.split() for step in trial if step.text.startswith("new")]
    return [Size(int(words[2]), int(words[3])) for words in made]


def _shrunk(
    context: Context,
    failure: Failure,
    where: Input,
    attempt: Callable[[list[Input]], tuple[Tried, Input | None]],
    states: States,
    any_moves: bool,
) -> tuple[Failure, Input]:
    """Looks for a smaller board, fewer moves or fewer presses on which it still fails."""
    seen = set(context.sizes())
    only_squares = all(size == size.turned for size in seen)
    for _ in range(_MOST_SHRINKS):
        if failure.reply.fatal:  # each try would cost a new process
            break
        (width, height), moves = where
        smaller = [Size(width - 1, height - 1)] if only_squares else [Size(width - 1, height), Size(width, height - 1)]
        inputs: list[Input] = []
        for size in smaller:
            if min(size) > 1 and size not in seen and oracle.count(size) <= oracle.MOST_SOLUTIONS:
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


def _explained(context: Context, failure: Failure) -> Outcome:
    """Pasted into a new program, a failure that earlier boards brought about would not show, so that is said."""
    subject, outcome = context.subject, failure.outcome()
    if failure.step.text.startswith("set") and context.case.about != "setNext":
        outcome.place = None
    if not failure.reply.fatal and ever_passes(subject, [(Step("fresh", given=True), *failure.trial)]):
        java = subject.language.suffix == ".java"
        outcome.says.append(say("only-after-others-java") if java else say("only-after-others-python"))
        outcome.explained = True
    if _was_right_just_before(failure.trial):
        outcome.evidence.append(say("right-only-at-first"))
    return outcome


def _was_right_just_before(trial: Trial) -> bool:
    """Does it end by asking the same question twice, with an answer expected both times?"""
    if len(trial) < 2 or trial[-1].text != trial[-2].text:
        return False
    return trial[-2].expect is not None or trial[-2].text.startswith("shows")
