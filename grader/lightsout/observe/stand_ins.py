"""Gives a team's code again, with some of its methods answered by stand-ins.

A *stand-in* is a working method of ours that answers in place of the team's. The stand-ins do not know the game's rule.
Before they meet a size of board they are sent *lessons*: calls that tell them which cells switch each light.
"""

from dataclasses import replace
from functools import partial

from grader.judge.subject import remembered
from grader.lightsout import oracle
from grader.lightsout.instruments import java_with_stand_ins, python_with_stand_ins
from grader.lightsout.keys import SOLUTION
from grader.lightsout.observe.boards import as_moves, rule_of, size_in_move_order
from grader.lightsout.observe.subject import GameSubject, scrambled
from grader.lightsout.size import Size
from grader.lightsout.solver.puzzle import Puzzle
from grader.model.calls import Call, ProbeCall
from grader.sandbox.probe import Setup

LOOK_AHEAD = "lookAhead"
"""Makes the stand-in for stillPossible judge the last row too, as some teams' own does."""
ANOTHER_RULE = "anotherRule"
"""Makes the stand-ins answer for a made-up game. A search can solve it, but stored or calculated answers cannot."""
STUCK_QUEUE = "stuckQueue"
"""A queue that gives out its first board again and again, so that nothing can be found through it."""
_NEEDED_BY_EVERY_SEARCH = ("setNext", "isReady", "isSuccessful")


def stubs(subject: GameSubject) -> list[str]:
    """Those of the methods that every search needs which are empty, or only return a constant."""
    return [method for method in _NEEDED_BY_EVERY_SEARCH if method in subject.built.survey.idle]


def does_nothing(subject: GameSubject) -> bool:
    """Is Solution only a stub? Stand-ins would then be doing the team's work, and not mending it."""
    return len(stubs(subject)) >= 2


def with_stand_ins(subject: GameSubject, names: frozenset[str]) -> GameSubject | None:
    """A name is a method's key, `queue`, or `Solution` for the whole class. None if this code can take none."""
    original = subject.as_handed_in or subject
    if not names:
        return original
    return _with_stand_ins(original, names)


@remembered
def _with_stand_ins(original: GameSubject, names: frozenset[str]) -> GameSubject | None:
    build = _build(original)
    if build is None:
        return None
    return replace(
        original,
        setup=Setup(" ".join([build.name, *sorted(names)]), list(build.lessons)),
        stand_ins=names,
        as_handed_in=original,
        lessons_on=partial(_lessons, original, names),
    )


@remembered
def _build(original: GameSubject) -> Setup | None:
    if does_nothing(original):
        return None
    if original.is_java:
        return java_with_stand_ins(original.built, original.workshop)
    return python_with_stand_ins(original.built)


def _lessons(original: GameSubject, names: frozenset[str], size: Size) -> list[Call]:
    """Stand-ins follow the team's order of moves, unless they replace the whole of Solution, and so setNext too."""
    if ANOTHER_RULE in names:
        return [_lesson_on_another_rule(size)]
    if SOLUTION in names:
        puzzle = Puzzle(size, original.rule)
    else:
        puzzle = Puzzle(size_in_move_order(original, size), rule_of(original))
    lessons: list[Call] = [_lesson_on_the_rule(size, puzzle)]
    if "solve" in names:
        answers = list(oracle.solutions(size, original.rule))
        if SOLUTION not in names:
            answers = [as_moves(original, size, board) for board in answers]
        lessons.append(ProbeCall("answers", (*size, "/".join(answers))))
    return lessons


def _lesson_on_another_rule(size: Size) -> ProbeCall:
    """A rule with just one solution, which is an arbitrary board.

    Each cell switches its own light, so the first must be pressed. The first also switches the light of each cell that
    is to stay unpressed.
    """
    solution = scrambled(size, ANOTHER_RULE)
    switches = ["0"]
    for cell in range(1, size.cells):
        if solution[cell] == "T":
            switches.append(f"{cell}")
        else:
            switches.append(f"0,{cell}")
    return ProbeCall("rule", (*size, size.cells, "/".join(switches)))


def _lesson_on_the_rule(size: Size, in_order_of_moves: Puzzle) -> ProbeCall:
    """The cells that switch each light, and how many lights are judged without looking ahead: all but the last row."""
    switches = [",".join(map(str, in_order_of_moves.switches(light))) for light in range(size.cells)]
    judged_early = size.cells
    a_press_reaches_up = any(down < 0 for _, down, _ in in_order_of_moves.offsets)
    if a_press_reaches_up:
        judged_early -= in_order_of_moves.size.width
    return ProbeCall("rule", (*size, judged_early, "/".join(switches)))
