"""Finds out on which boards a faulty method does work, so that a page can say "only on boards that are not square".

It runs after blame, so it cannot change a mark.
"""

from collections import Counter
from collections.abc import Callable
from dataclasses import replace
from typing import NamedTuple

from grader.judge.exercise import Failure
from grader.lightsout.case import as_game_case
from grader.lightsout.context import GAME_CHECKS, GameContext, GameWork, MovesWanted
from grader.lightsout.experiments.suspects import observe_game
from grader.lightsout.size import SAMPLE_SIZES, SQUARE, Size, failing_size
from grader.message import Message, say
from grader.model.record import Outcome


class _StageChecks(NamedTuple):
    on_unfinished: str
    on_full: str


_SIZES = [*SAMPLE_SIZES, Size(2, 3), Size(4, 2), Size(2, 4), Size(2, 1), Size(3, 1), Size(1, 2), Size(1, 3)]
_SLOW_TO_SEARCH = Size(4, 4)
_SHAPES: dict[str, Callable[[Size], bool]] = {
    "only-one-row": lambda size: size.height == 1,
    "only-one-column": lambda size: size.width == 1,
    "only-thin": lambda size: min(size) == 1,
    "only-oblong": lambda size: size.width != size.height,
    "only-wide": lambda size: size.width > size.height,
    "only-tall": lambda size: size.width < size.height,
}
# A check may fail only on unfinished boards, or only on full ones. These are the checks to run to find out.
_STAGES = {
    "rejects-unfinished": _StageChecks("rejects-unfinished", "judges-full-boards"),
    "copies-unfinished": _StageChecks("copies-unfinished", "copies-full"),
    "copies-full": _StageChecks("copies-unfinished", "copies-full"),
    "shows-unfinished": _StageChecks("shows-unfinished", "shows-cells"),
    "equal-when-same": _StageChecks("equal-when-same", "equal-when-same"),
    "unequal-values": _StageChecks("unequal-values", "unequal-values"),
}
_END_OF_THE_HEADLINE = {
    "only-one-row": "on-one-row",
    "only-one-column": "on-one-column",
    "only-thin": "on-thin",
    "only-oblong": "on-oblong",
    "only-wide": "on-wide",
    "only-tall": "on-tall",
    "only-larger": "on-larger",
    "only-unfinished": "on-unfinished",
    "only-full": "on-full",
}
_SAID_LAST = ("field-differs", "fails-with-every-stand-in")
"""What two boards' fields hold, and that no stand-in helped, come after any other evidence."""
_LARGEST_CACHED_NUMBER = 127
"""Java keeps one Integer object for each number up to this, so comparing them with == works on smaller boards."""
_USE_SEVERAL_SIZES_AT_ONCE = ("unequal-sizes", "solves-twice")


def add_evidence(failures: list[Failure], work: GameWork) -> None:
    """Tries the first suitable one of a cause's failures on other boards, and adds what that shows to its outcome."""
    for failure in failures:
        size = failing_size(failure.outcome)
        if size and size.cells > _LARGEST_CACHED_NUMBER:
            failure.outcome.signs.append("large-numbers")
    for failure in failures:
        if _can_be_tried_on_other_boards(failure):
            context = GameContext(as_game_case(failure.case), failure.part, work)
            known_wrong = _sizes_known_to_fail(failure, failures)
            found = _stage_that_fails(context, known_wrong) or _shape_that_fails(context, known_wrong)
            shown = [other.outcome for other in failures if other.outcome.code]
            if found and all(_agrees(found, outcome) for outcome in shown):
                _add(failure.outcome, found)
            return


def _agrees(claim: Message, outcome: Outcome) -> bool:
    """A claim is worded of the whole method, so each of its failures must be on that kind of board."""
    boards = _boards_in(outcome)
    fullness = {moves >= size.cells for size, moves in boards}
    if claim.id == "only-unfinished":
        return fullness == {False}
    if claim.id == "only-full":
        return fullness == {True}
    sizes = [size for size, _ in boards]
    if wrong_on := failing_size(outcome):
        sizes = [wrong_on]
    if claim.id == "only-larger":
        return any(size.cells > SQUARE.cells for size in sizes)
    return any(_SHAPES[claim.id](size) for size in sizes)


def _boards_in(outcome: Outcome) -> list[tuple[Size, int]]:
    """The size of each board that its calls make, and how many moves they give it."""
    sizes: dict[str | None, Size] = {}
    moves: Counter[str | None] = Counter()
    for call in outcome.calls:
        if call.made_from:
            sizes[call.target] = Size(*call.made_from)
            moves[call.target] = 0
        if call.method == "setNext":
            moves[call.target] += call.times
    return [(size, moves[variable]) for variable, size in sizes.items()]


def _can_be_tried_on_other_boards(failure: Failure) -> bool:
    case, _, outcome = failure
    if GAME_CHECKS[case.check].inputs != ("sizes",):
        return False
    if case.check in _USE_SEVERAL_SIZES_AT_ONCE or case.topic == "algorithm":
        return False
    if outcome.verdict not in ("failed", "crashed"):
        return False
    if outcome.mended_by or outcome.explained:
        return False
    return bool(outcome.wrong_on)


def _sizes_known_to_fail(failure: Failure, failures: list[Failure]) -> list[Size]:
    """The sizes on which the same check has failed in the same part."""
    sizes = []
    for other in failures:
        if other.case.check == failure.case.check and other.part == failure.part:
            if size := failing_size(other.outcome):
                sizes.append(size)
    return sizes


def _add(outcome: Outcome, found: Message) -> None:
    first = [message for message in outcome.evidence if message.id not in _SAID_LAST]
    last = [message for message in outcome.evidence if message.id in _SAID_LAST]
    outcome.evidence = [*first, found, *last]
    outcome.only_when = say(_END_OF_THE_HEADLINE[found.id])
    outcome.explained = found.id == "only-larger"  # the case's hint is then about something else


def _run_check(context: GameContext, check: str, sizes: list[Size], moves_wanted: MovesWanted) -> Outcome:
    case = context.case.model_copy(update={"check": check, "sizes": sizes, "python_sizes": [], "draw": None})
    return observe_game(replace(context, case=case, moves_wanted=moves_wanted))


def _stage_that_fails(context: GameContext, known_wrong: list[Size]) -> Message | None:
    """Says so, if it fails only on unfinished boards or only on full ones."""
    if context.case.check not in _STAGES:
        return None
    on_unfinished, on_full = _STAGES[context.case.check]
    sizes = list(dict.fromkeys([*SAMPLE_SIZES, *known_wrong]))
    unfinished = _run_check(context, on_unfinished, sizes, lambda size, moves: len(moves) < size.cells)
    full = _run_check(context, on_full, sizes, lambda size, moves: len(moves) == size.cells)
    if unfinished.passed == full.passed:
        return None
    if full.passed:
        return say("only-unfinished")
    return say("only-full")


def _shape_that_fails(context: GameContext, known_wrong: list[Size]) -> Message | None:
    """Tries more sizes, one at a time, and says what those that fail have in common."""
    sizes = list(_SIZES)
    if context.case.about != "solve":
        sizes.append(_SLOW_TO_SEARCH)
    right = []
    wrong = list(known_wrong)
    for size in sizes:
        if size in known_wrong:
            continue
        outcome = _run_check(context, context.case.check, [size], lambda size, moves: True)
        if outcome.passed:
            if size in outcome.right_on:
                right.append(size)
        elif not outcome.blocked_by:
            wrong.append(size)
        if size == SQUARE and not right:  # it fails on every sample size, and no shape could explain that
            return None
    return _shape_in_common(right, wrong)


def _shape_in_common(right: list[Size], wrong: list[Size]) -> Message | None:
    """To rule out coincidence, we say "only wide" only if every failing size is wide, and no passing size is."""
    if set(right).issuperset(_SIZES):
        fewest_cells = min(size.cells for size in wrong)
        if fewest_cells > SQUARE.cells:
            return say("only-larger", right_on=list(map(str, SAMPLE_SIZES)))
    # A thin board has so few cells that a mix-up of its sides may do no harm, so its passing proves nothing.
    surely_right = [size for size in right if min(size) > 1]
    if len(surely_right) < 2:
        return None
    for message_id, has_the_shape in _SHAPES.items():
        if all(map(has_the_shape, wrong)) and not any(map(has_the_shape, surely_right)):
            return say(message_id, right_on=list(map(str, surely_right[:4])))
    return None
