"""Finds out on which boards a faulty method does work. It runs after blame, so it cannot change a mark."""

from collections.abc import Callable
from dataclasses import replace

from grader.judge.exercise import Failure
from grader.lightsout.case import as_game_case
from grader.lightsout.context import GAME_CHECKS, GameContext, GameWork, MovesWanted
from grader.lightsout.experiments.suspects import observe_game
from grader.lightsout.size import Size, failing_size
from grader.message import Message, say
from grader.model.record import Outcome

_PLAIN = [Size(2, 2), Size(3, 2), Size(3, 3)]
_SIZES = [*_PLAIN, Size(2, 3), Size(4, 2), Size(2, 4), Size(2, 1), Size(3, 1), Size(1, 2), Size(1, 3)]
_DEAR_TO_SEARCH = Size(4, 4)
_SHAPES: dict[str, Callable[[Size], bool]] = {
    "only-one-row": lambda size: size.height == 1,
    "only-one-column": lambda size: size.width == 1,
    "only-thin": lambda size: min(size) == 1,
    "only-oblong": lambda size: size.width != size.height,
    "only-wide": lambda size: size.width > size.height,
    "only-tall": lambda size: size.width < size.height,
}
# For each check that may fail at only one stage of filling: those that judge unfinished boards, and full ones.
_STAGES = {
    "rejects-unfinished": ("rejects-unfinished", "judges-full-boards"),
    "copies-unfinished": ("copies-unfinished", "copies-full"),
    "copies-full": ("copies-unfinished", "copies-full"),
    "shows-unfinished": ("shows-unfinished", "shows-cells"),
    "equal-when-same": ("equal-when-same", "equal-when-same"),
    "unequal-values": ("unequal-values", "unequal-values"),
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
_LARGEST_CACHED_NUMBER = 127
"""Java keeps one Integer object for each number up to this, so comparing them with == works on smaller boards."""
_USE_SEVERAL_SIZES_AT_ONCE = ("unequal-sizes", "solves-twice")


def add_evidence(failures: list[Failure], work: GameWork) -> None:
    """Tries the first of a cause's failures on other boards, and adds what that shows to its outcome."""
    for _, _, outcome in failures:
        size = failing_size(outcome)
        if size and size.cells > _LARGEST_CACHED_NUMBER:
            outcome.signs.append("large-numbers")
    for case, part, outcome in failures:
        goes_by_size = GAME_CHECKS[case.check].inputs == ("sizes",) and case.check not in _USE_SEVERAL_SIZES_AT_ONCE
        came_back = outcome.verdict in ("failed", "crashed") and not outcome.mended_by
        if goes_by_size and came_back and outcome.wrong_on and case.topic != "algorithm" and not outcome.explained:
            context = GameContext(as_game_case(case), part, work)
            alike = [other for each, number, other in failures if (each.check, number) == (case.check, part)]
            known_wrong = [Size(*each.wrong_on) for each in alike if each.wrong_on]
            if found := _stage(context, known_wrong) or _shape(context, known_wrong):
                # What two boards' fields hold, and that no stand-in helped, are the last things to say.
                last = [each for each in outcome.evidence if each.id in _SAID_LAST]
                first = [each for each in outcome.evidence if each not in last]
                outcome.evidence = [*first, found, *last]
                outcome.only_when = say(_END_OF_THE_HEADLINE[found.id])
                outcome.explained = found.id == "only-larger"  # the case's hint is then about something else
            return


def _tried(context: GameContext, check: str, sizes: list[Size], moves_wanted: MovesWanted) -> Outcome:
    case = context.case.model_copy(update={"check": check, "sizes": sizes, "python_sizes": [], "draw": None})
    return observe_game(replace(context, case=case, moves_wanted=moves_wanted))


def _stage(context: GameContext, known_wrong: list[Size]) -> Message | None:
    if context.case.check not in _STAGES:
        return None
    on_unfinished, on_full = _STAGES[context.case.check]
    sizes = list(dict.fromkeys([*_PLAIN, *known_wrong]))
    unfinished = _tried(context, on_unfinished, sizes, lambda size, moves: len(moves) < size.cells)
    full = _tried(context, on_full, sizes, lambda size, moves: len(moves) == size.cells)
    if unfinished.passed == full.passed:
        return None
    return say("only-unfinished") if full.passed else say("only-full")


def _shape(context: GameContext, known_wrong: list[Size]) -> Message | None:
    """A shape is named only if it parts the right boards from the wrong ones, so that it is no coincidence."""
    right, wrong = [], list(known_wrong)
    sizes = _SIZES if context.case.about == "solve" else [*_SIZES, _DEAR_TO_SEARCH]
    for size in sizes:
        if size in known_wrong:
            continue
        outcome = _tried(context, context.case.check, [size], lambda size, moves: True)
        if outcome.passed and size in outcome.right_on:
            right.append(size)
        elif not (outcome.passed or outcome.blocked_by):
            wrong.append(size)
        if size == _PLAIN[-1] and not right:  # no shape could explain that
            return None
    if set(right).issuperset(_SIZES) and min(size.cells for size in wrong) > _PLAIN[-1].cells:
        return say("only-larger", right_on=list(map(str, _PLAIN)))
    # A thin board has so few cells that a mix-up of its sides may do no harm.
    telling = [size for size in right if min(size) > 1]
    for id, has_the_shape in _SHAPES.items():
        if len(telling) > 1 and all(map(has_the_shape, wrong)) and not any(map(has_the_shape, telling)):
            return say(id, right_on=list(map(str, telling[:4])))
    return None
