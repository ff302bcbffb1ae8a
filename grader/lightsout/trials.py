"""Runs trials, and explains one that fails.

A *trial* is a short script with its expected results, such as "make a 2x2 board, play TTTT, and isSuccessful is true".
A step may also say what a board holds. That is checked against a twin: see observe/compare_with_twin.py.
"""

from collections.abc import Callable, Iterator, Sequence
from dataclasses import dataclass, replace
from functools import partial

from grader.judge import explain
from grader.judge.answers import went_as_expected
from grader.judge.check import failed
from grader.judge.subject import MOST_DEATHS
from grader.lightsout import oracle, wrong_boards
from grader.lightsout.calls import Holds, LookAtBoard, Shows, ask, moves_played, size_made, variable_of
from grader.lightsout.observe import compare_with_twin
from grader.lightsout.observe.boards import as_board, read_board
from grader.lightsout.observe.subject import GameSubject
from grader.lightsout.size import Size
from grader.message import say
from grader.model.calls import Call, New, RepeatedCall
from grader.model.record import Grid, Outcome
from grader.model.script import Step, Trial
from grader.model.symptom import Symptom
from grader.sandbox.reply import Reply
from grader.text import squeeze

_BATCH = 500


@dataclass
class FailedTrial:
    index: int
    """Which of the trials it was."""
    trial: Trial
    """Up to the step that went wrong."""
    reply: Reply
    outcome: Callable[[], Outcome]
    """Explains the failure. That may run more of the team's code, so it is done only for a failure that is shown."""

    @property
    def step(self) -> Step:
        return self.trial[-1]


def failures(subject: GameSubject, trials: Sequence[Trial]) -> Iterator[FailedTrial]:
    """Lazy, so that a caller that wants only the first failure runs little more than that."""
    done = 0
    deaths = 0
    failure = None
    while done < len(trials) and deaths < MOST_DEATHS:
        batch = trials[done : done + _BATCH]
        twins = compare_with_twin.look_at_twins(subject, _looks_in(batch))
        results = subject.run([_script(subject, trial) for trial in batch])
        for trial, replies in zip(batch, results, strict=False):
            failure = _judge(subject, done, trial, replies, twins)
            if failure:
                yield failure
            done += 1
        if results[-1][-1].fatal:
            deaths += 1
    # If the probe kept dying, the trials that are left count as failing in the same way. Each would cost a new process.
    if failure:
        for index in range(done, len(trials)):
            yield replace(failure, index=index)


def count_failures(subject: GameSubject, trials: Sequence[Trial]) -> int:
    return sum(1 for _ in failures(subject, trials))


def ever_passes(subject: GameSubject, trials: Sequence[Trial]) -> bool:
    return count_failures(subject, trials) < len(trials)


def _looks_in(trials: Sequence[Trial]) -> list[LookAtBoard]:
    looks = []
    for trial in trials:
        for step in trial:
            if isinstance(step.call, Holds):
                looks.append(step.call.look)
    return looks


def _script(subject: GameSubject, trial: Trial) -> list[Call]:
    """What the probe is to do."""
    calls: list[Call] = []
    for step in trial:
        if isinstance(step.call, Holds):
            calls += compare_with_twin.calls_for(subject, step.call.variable, step.call.look)
        elif isinstance(step.call, Shows):
            calls.append(ask(step.call.variable, "toString"))
        else:
            calls.append(step.call)
    return calls


def _judge(
    subject: GameSubject, index: int, trial: Trial, replies: list[Reply], twins: dict[LookAtBoard, list[Reply]]
) -> FailedTrial | None:
    """Finds the first step that went wrong. A `Holds` step has several replies, and any other step has one."""
    replies_used = 0
    for steps_done, step in enumerate(trial, 1):
        if replies_used >= len(replies):  # a look at the board brought the probe down, as it did on the twin
            return None
        call = step.call
        reply = replies[replies_used]
        explanation: Callable[[], Outcome] | None = None
        if isinstance(call, Holds):
            looking = compare_with_twin.calls_for(subject, call.variable, call.look)
            seen = replies[replies_used : replies_used + len(looking)]
            replies_used += len(looking)
            twin = twins[call.look]
            at = compare_with_twin.first_difference(looking, twin, seen)
            if at is not None:
                reply = seen[at]
                looked = looking[: at + 1]
                explanation = partial(_wrong_object, subject, trial[:steps_done], call, looked, twin[at], reply)
        elif isinstance(call, Shows):
            replies_used += 1
            if read_board(subject, call.size, reply.value) != as_board(subject, call.size, call.moves):
                explanation = partial(_wrong_text, subject, trial[:steps_done], call, reply)
        else:
            replies_used += 1
            if not went_as_expected(step, reply):
                explanation = partial(_wrong_result, subject, trial[:steps_done], reply)
        if explanation:
            return FailedTrial(index, trial[:steps_done], reply, explanation)
    return None


def _calls_to_paste(subject: GameSubject, steps: Trial) -> list[Call]:
    """The calls that a student can paste to see the failure. Comparisons with a twin are left out."""
    return _script(subject, tuple(step for step in steps if not isinstance(step.call, Holds)))


def _wrong_result(subject: GameSubject, steps: Trial, reply: Reply) -> Outcome:
    calls = _calls_to_paste(subject, steps)
    outcome = explain.wrong_result(subject, calls, steps[-1].expect, reply)
    if calls[-1].method in ("isSuccessful", "stillPossible", "finish"):
        outcome.grids = _pressed_and_lit(subject, calls)
    return outcome


def _pressed_and_lit(subject: GameSubject, calls: list[Call]) -> list[Grid]:
    """Draws the board that the last call was made on and, if it is full, the lights that it leaves on."""
    size = None
    moves = ""
    for call in calls:
        if variable_of(call) != variable_of(calls[-1]):
            continue
        if size_made(call):
            size = size_made(call)
            moves = ""
        moves += moves_played(call)
    if size is None:
        return []
    board = as_board(subject, size, moves[: size.cells])
    grids = [Grid(label="grid-pressed", width=size.width, cells=board)]
    if len(moves) >= size.cells:
        grids.append(_lights(subject, size, board))
    return grids


def _lights(subject: GameSubject, size: Size, board: str) -> Grid:
    lights = ""
    off = []
    for cell, times_switched in enumerate(oracle.toggles(size, board, subject.rule)):
        if times_switched % 2 == 1:
            lights += "T"
        else:
            lights += "F"
            off.append(cell)
    return Grid(label="grid-lights", width=size.width, cells=lights, differing=off)


def _wrong_text(subject: GameSubject, steps: Trial, wanted: Shows, reply: Reply) -> Outcome:
    size = wanted.size
    board = as_board(subject, size, wanted.moves)
    if not reply.ok:
        outcome = explain.trouble(subject, "toString", reply)
    elif shown := read_board(subject, size, reply.value):
        outcome = failed(say("text-other-cells"), symptom=Symptom.WRONG_ANSWER)
        outcome.grids = wrong_boards.compared(size, board, shown)
    else:
        outcome = failed(say("text-unreadable"), symptom=Symptom.WRONG_ANSWER)
        expected_grid, _ = wrong_boards.compared(size, board, board)
        outcome.grids = [expected_grid]
    if reply.ok:
        outcome.output = str(reply.value or "")
        outcome.output_is_returned = True
    remark = say("remark-expected", expected=squeeze(oracle.handout_form(size, board)))
    return explain.with_code(outcome, subject, _calls_to_paste(subject, steps), remark)


def _wrong_object(
    subject: GameSubject, steps: Trial, wanted: Holds, looked: list[Call], twin: Reply, reply: Reply
) -> Outcome:
    """The last of the calls in `looked` got `reply` from the object, and `twin` from its twin."""
    lens = looked[-1]
    calls = _calls_to_paste(subject, steps) + _calls_that_matter(looked)
    expected = explain.literal(subject, twin.value)
    if not reply.ok:
        outcome = explain.trouble(subject, lens.method, reply)
        outcome.place = None  # it threw in the method that we looked through, which is not at fault
        if twin.value is None:
            return explain.with_code(outcome, subject, calls)
        return explain.with_code(outcome, subject, calls, say("remark-expected", expected=expected))
    outcome = failed(say("wrong-object", lens=lens.method, name=wanted.variable), symptom=Symptom.WRONG_OBJECT)
    differences = compare_with_twin.fields_that_differ(subject, _calls_to_paste(subject, steps), wanted)
    for field, got, right in differences:
        outcome.evidence.append(say("field-differs", name=wanted.variable, field=field, got=got, expected=right))
    size = wanted.look.size
    twins_board = read_board(subject, size, twin.value)
    own_board = read_board(subject, size, reply.value)
    if twins_board and own_board:
        outcome.grids = wrong_boards.compared(size, twins_board, own_board)
    remark = say("remark-expected-got", expected=expected, got=explain.literal(subject, reply.value))
    return explain.with_code(outcome, subject, calls, remark)


def _calls_that_matter(looked: list[Call]) -> list[Call]:
    """The last call, which showed the difference, and those before it that it needs."""
    *earlier, lens = looked
    calls: list[Call] = []
    for call in earlier:
        makes_the_twin = isinstance(call, New) and lens.method == "equals"
        fills_the_board = isinstance(call, RepeatedCall)
        if makes_the_twin or fills_the_board:
            calls.append(call)
    return [*calls, lens]
