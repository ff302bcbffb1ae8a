"""The same code again, with some of its methods answered by stand-ins that work."""

from dataclasses import replace

from grader.lightsout import oracle
from grader.lightsout.observe.boards import as_moves, grid, rule_of
from grader.lightsout.observe.subject import Subject, remembered
from grader.lightsout.solver.puzzle import Puzzle
from grader.model.assignment import ASSIGNMENT, SOLUTION
from grader.model.size import Size
from grader.sandbox.probe import Setup

LOOK_AHEAD = "lookAhead"
"""Makes the stand-in for stillPossible judge the last row too, as some teams' own does."""
_THE_CORE = ("setNext", "isReady", "isSuccessful")


def stubs(subject: Subject) -> list[str]:
    """Those of the methods that every search needs which are empty, or only return a constant."""
    return [method for method in _THE_CORE if method in subject.built.survey.idle]


def does_nothing(subject: Subject) -> bool:
    """Is Solution only a stub? Stand-ins would then be doing the team's work, and not mending it."""
    return len(stubs(subject)) >= 2


def with_stand_ins(subject: Subject, names: frozenset[str]) -> Subject | None:
    """A name is a method's role, `queue`, or `Solution` for the whole class. None if this code can take none."""
    original = subject.as_handed_in or subject
    return _with_stand_ins(original, names) if names else original


@remembered
def _with_stand_ins(original: Subject, names: frozenset[str]) -> Subject | None:
    directory = _directory(original)
    if directory is None:
        return None

    def lessons_on(size: Size) -> list[str]:
        whole = SOLUTION in names
        puzzle = Puzzle(size, ASSIGNMENT.rule) if whole else Puzzle(grid(original, size), rule_of(original))
        lessons = [_rule(size, puzzle)]
        if "solve" in names:
            boards = [board if whole else as_moves(original, size, board) for board in oracle.solutions(size)]
            lessons.append(f"answers {size.width} {size.height} {'/'.join(boards)}")
        return lessons

    return replace(
        original,
        setup=Setup(" ".join([directory, *sorted(names)])),
        stand_ins=names,
        as_handed_in=original,
        lessons_on=lessons_on,
        remembered={},
        _deadly={},
        _taught=set(),
    )


@remembered
def _directory(original: Subject) -> str | None:
    if does_nothing(original):
        return None
    return original.language.build_for_stand_ins(original.built.build, original.built.directory, original.workshop)


def _rule(size: Size, in_order_of_moves: Puzzle) -> str:
    """The cells that switch each light, and how many lights are judged without looking ahead: all but the last row."""
    masks = [",".join(map(str, in_order_of_moves.switches(light))) for light in range(size.cells)]
    reaches_up = any(down < 0 for _, down, _ in in_order_of_moves.offsets)
    early = size.cells - in_order_of_moves.size.width if reaches_up else size.cells
    return f"rule {size.width} {size.height} {early} {'/'.join(masks)}"
