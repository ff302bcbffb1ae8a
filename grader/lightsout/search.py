"""Tries a property on every state of small boards and on samples of larger ones, then shrinks what fails."""

import random
from collections.abc import Callable, Iterable, Sequence
from functools import lru_cache
from itertools import product

from grader.lightsout import oracle
from grader.lightsout.context import Context, passed
from grader.lightsout.observe.subject import Subject, scrambled
from grader.lightsout.trials import Failure, failures
from grader.model.record import Outcome
from grader.model.size import Size
from grader.model.steps import Step, Trial

Property = Callable[[Size, str], Iterable[Trial]]
"""The trials for one size and one sequence of moves. None, if the property says nothing about them."""
States = Callable[[Size], Sequence[str]]
_MOST_SHRINKS = 40


def many_states(context: Context) -> States:
    return lambda size: _states(context.subject.grid(size), context.progress.seed, every_up_to=9, thorough=True)


def some_states(context: Context) -> States:
    return lambda size: _states(context.subject.grid(size), context.progress.seed, every_up_to=4, thorough=False)


@lru_cache(maxsize=512)
def _states(grid: Size, seed: int, every_up_to: int, thorough: bool) -> Sequence[str]:
    """Shortest first. A sample has every fill level, and boards that only just fail."""
    levels = range(grid.cells + 1)
    if grid.cells <= every_up_to:
        return ["".join(moves) for level in levels for moves in product("FT", repeat=level)]
    draw = random.Random(f"{grid} {seed}")
    working = list(oracle.solutions(grid))
    working = draw.sample(working, min(len(working), 8 if thorough else 1))
    states = {*working, *((scrambled(grid, seed) if level % 2 else working[0])[:level] for level in levels)}
    if thorough:
        states.update(working[0][:level] for level in levels)
        states.update(scrambled(grid, (seed, salt)) for salt in range(8))
        for cell in range(grid.cells):
            states.add(oracle.flip(working[0], cell))
            one_light_off = oracle.solve(grid, oracle.flip("T" * grid.cells, cell))
            states.update([next(one_light_off.boards())] if one_light_off.count else [])
    return sorted(states, key=lambda moves: (len(moves), moves))


def usable(context: Context, size: Size) -> bool:
    """Can a board of this size be built, for a case that is about something else?"""
    if context.case.topic == "set-next":
        return True
    suspect = context.earlier("set-next", passed=False, part=1)
    return context.subject.fills(size) and not (suspect and context.subject.confused(size))


def usable_sizes(context: Context) -> list[Size]:
    """Where setNext works on only some sizes, other topics are judged on those."""
    sizes = context.sizes()
    return [size for size in sizes if usable(context, size)] or sizes


def search(context: Context, property: Property, states: States, *, any_moves: bool = True) -> Outcome:
    """`any_moves` is False where only the given states may be asked about."""
    subject, sizes = context.subject, usable_sizes(context)
    inputs = [(size, moves) for size in sizes for moves in states(size)]
    found, judged, blocked = _first(subject, property, inputs)
    if found is None:
        if judged:
            return passed()
        if blocked:
            return context.blocked("set-next", blocked.outcome())
        cause = context.earlier("still-possible", passed=False)
        return Outcome(verdict="skipped" if cause else "failed", message="No state could be tried.", cause=cause)
    if not usable(context, found[0][0]) and context.earlier("set-next", passed=False):
        return context.blocked("set-next", found[1].outcome())
    only_squares = all(size.width == size.height for size in sizes)
    for _ in range(_MOST_SHRINKS):
        size, moves = found[0]
        width, height = size
        smaller = [Size(width - 1, height - 1)] if only_squares else [Size(width - 1, height), Size(width, height - 1)]
        smaller = [each for each in smaller if min(each) > 1 and each not in sizes and usable(context, each)]
        sizes += smaller
        inputs = [(each, state) for each in smaller for state in states(each)]
        if any_moves:
            inputs += [(size, moves[:length]) for length in range(len(moves))]
            inputs += [(size, oracle.flip(moves, cell)) for cell in range(len(moves)) if moves[cell] == "T"]
        # Each try at a hang or an exit would cost a new process.
        simpler = (
            None if found[1].outcome().verdict not in ("failed", "crashed") else _first(subject, property, inputs)[0]
        )
        if simpler is None:
            break
        found = simpler
    return _noting_shared_state(subject, found[1])


def _noting_shared_state(subject: Subject, failure: Failure) -> Outcome:
    """Pasted into a new program, a failure that earlier boards brought about would not show."""
    outcome = failure.outcome()
    if outcome.verdict in ("failed", "crashed") and ever(subject, [(Step("fresh", given=True), *failure.trial)]):
        outcome.message += " It does so only once other boards have been made, so they share data: look for a field "
        outcome.message += "that is static." if subject.language.suffix == ".java" else "of the class, not of self."
        outcome.explained = True
    return outcome


def _first(
    subject: Subject, property: Property, inputs: list[tuple[Size, str]]
) -> tuple[tuple[tuple[Size, str], Failure] | None, int, Failure | None]:
    """The first real failure and its input; how many trials could be judged; and one that could not."""
    trials = [(each, trial) for each in inputs for trial in property(*each)]
    blocked = []
    for failure in failures(subject, (trial for _, trial in trials)):
        if not failure.blocked:
            return (trials[failure.index][0], failure), 0, None
        blocked.append(failure)
    return None, len(trials) - len(blocked), blocked[0] if blocked else None


def judge_trials(context: Context, trials: Sequence[Trial]) -> Outcome:
    """For trials that are not about sizes."""
    found, judged, blocked = _first(context.subject, lambda *_: trials, [(Size(0, 0), "")])
    if found:
        return found[1].outcome()
    return context.blocked("set-next", blocked.outcome()) if blocked and not judged else passed()


def ever(subject: Subject, trials: Sequence[Trial]) -> bool:
    """Does any of these pass? A case pays only if the method can also give the opposite answer."""
    return sum(1 for _ in failures(subject, trials)) < len(trials)


def unless_idle(context: Context, outcome: Outcome, active: Callable[[], bool], why: str) -> Outcome:
    """Takes back a pass that doing nothing would also have earned."""
    if outcome.verdict != "passed" or outcome.excused or active():
        return outcome
    cause = context.earlier(context.case.topic, passed=False) or context.earlier("set-next", passed=False)
    return Outcome(verdict="failed", message=why, cause=cause)
