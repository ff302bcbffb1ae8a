"""Steps and guards that the checks of Solution share."""

from grader.lightsout import explain, oracle
from grader.lightsout.context import Context
from grader.lightsout.observe import compare_with_twin
from grader.lightsout.observe.subject import Subject, new
from grader.lightsout.search import ever, unless_idle
from grader.model.record import Outcome
from grader.model.size import Size
from grader.model.steps import Step, Trial

SAMPLES = [(Size(2, 2), "TTTT"), (Size(3, 2), "TFFFFT"), (Size(3, 3), "TFTFTFTFT")]


def given(name: str, size: Size, moves: str) -> Step:
    return Step(new(name, size, moves), given=True)


def holds(name: str, size: Size, moves: str, word: str = "holds") -> Step:
    return Step(f"{word} {name} {size.width} {size.height} {moves or '-'}")


def primed(subject: Subject, name: str, size: Size, moves: str) -> Trial:
    """Where isSuccessful works only after isReady, that costs one case, and the others call isReady first."""
    if ("primed",) not in subject.memo:
        board = new("a", *SAMPLES[0])
        alone, after = subject.run_all([(board, "isSuccessful a"), (board, "isReady a", "isSuccessful a")])
        subject.memo["primed",] = alone[-1].value is False and after[-1].value is True
    return given(name, size, moves), *[Step(f"isReady {name}", given=True)] * subject.memo["primed",]


def unless_inert(context: Context, outcome: Outcome) -> Outcome:
    why = "setNext changes nothing that can be seen, so there is nothing to keep unchanged."
    return unless_idle(context, outcome, lambda: compare_with_twin.visibly_changes(context.subject), why)


def unless_one_sided(context: Context, outcome: Outcome, method: str, answer: bool) -> Outcome:
    """Takes back a pass if the method never gives `answer` where that is right."""
    trials: list[Trial] = []
    for size, board in SAMPLES:
        moves = context.subject.as_moves(size, board)
        other = moves if answer else oracle.flip(moves, 0)
        if method == "equals":
            pairs = [(moves, other), ("", other[: not answer])]
            trials += [(given("a", size, a), given("b", size, b), Step("equals a b", answer)) for a, b in pairs]
        else:
            for state in [moves] if answer else ["", other]:
                trials.append((*primed(context.subject, "a", size, state), Step(f"{method} a", answer)))
    word = explain.literal(context.subject, answer)
    why = f"{method} never returns {word} when it should, so its other answers earn nothing."
    return unless_idle(context, outcome, lambda: ever(context.subject, trials), why)
