"""The same code again, with some of its methods answered by stand-ins that work."""

from dataclasses import replace

from grader.judge.subject import remembered
from grader.lightsout import oracle
from grader.lightsout.instruments import java_with_stand_ins, python_with_stand_ins
from grader.lightsout.keys import SOLUTION
from grader.lightsout.observe.boards import as_moves, grid, rule_of
from grader.lightsout.observe.subject import GameSubject, scrambled
from grader.lightsout.size import Size
from grader.lightsout.solver.puzzle import Puzzle
from grader.model.calls import Call, ProbeCall
from grader.sandbox.probe import Setup

LOOK_AHEAD = "lookAhead"
"""Makes the stand-in for stillPossible judge the last row too, as some teams' own does."""
ANOTHER_RULE = "anotherRule"
"""Makes the stand-ins answer for another game, which no table and no algebra of the team's could know."""
STUCK_QUEUE = "stuckQueue"
"""A queue that gives out its first board again and again, so that nothing can be found through it."""
_THE_CORE = ("setNext", "isReady", "isSuccessful")


def stubs(subject: GameSubject) -> list[str]:
    """Those of the methods that every search needs which are empty, or only return a constant."""
    return [method for method in _THE_CORE if method in subject.built.survey.idle]


def does_nothing(subject: GameSubject) -> bool:
    """Is Solution only a stub? Stand-ins would then be doing the team's work, and not mending it."""
    return len(stubs(subject)) >= 2


def with_stand_ins(subject: GameSubject, names: frozenset[str]) -> GameSubject | None:
    """A name is a method's key, `queue`, or `Solution` for the whole class. None if this code can take none."""
    original = subject.as_handed_in or subject
    return _with_stand_ins(original, names) if names else original


@remembered
def _with_stand_ins(original: GameSubject, names: frozenset[str]) -> GameSubject | None:
    build = _build(original)
    if build is None:
        return None

    def lessons_on(size: Size) -> list[Call]:
        if ANOTHER_RULE in names:
            return [_another_rule(size)]
        whole = SOLUTION in names
        puzzle = Puzzle(size, original.rule) if whole else Puzzle(grid(original, size), rule_of(original))
        lessons: list[Call] = [_rule(size, puzzle)]
        if "solve" in names:
            boards = [
                board if whole else as_moves(original, size, board) for board in oracle.solutions(size, original.rule)
            ]
            lessons.append(ProbeCall("answers", (*size, "/".join(boards))))
        return lessons

    return replace(
        original,
        setup=Setup(" ".join([build.name, *sorted(names)]), list(build.lessons)),
        stand_ins=names,
        as_handed_in=original,
        lessons_on=lessons_on,
    )


@remembered
def _build(original: GameSubject) -> Setup | None:
    if does_nothing(original):
        return None
    if original.is_java:
        return java_with_stand_ins(original.built, original.workshop)
    return python_with_stand_ins(original.built)


def _another_rule(size: Size) -> ProbeCall:
    """The first cell switches its own light. Each other light is set so that just one arbitrary board works."""
    masks = ["0"]
    for cell, move in enumerate(scrambled(size, ANOTHER_RULE)[1:], 1):
        masks.append(f"{cell}" if move == "T" else f"0,{cell}")
    return ProbeCall("rule", (*size, size.cells, "/".join(masks)))


def _rule(size: Size, in_order_of_moves: Puzzle) -> ProbeCall:
    """The cells that switch each light, and how many lights are judged without looking ahead: all but the last row."""
    masks = [",".join(map(str, in_order_of_moves.switches(light))) for light in range(size.cells)]
    reaches_up = any(down < 0 for _, down, _ in in_order_of_moves.offsets)
    early = size.cells - in_order_of_moves.size.width if reaches_up else size.cells
    return ProbeCall("rule", (*size, early, "/".join(masks)))
