"""Runs trials, which are short scripts with expected results, and explains one that fails."""

from collections.abc import Callable, Iterator, Sequence
from dataclasses import dataclass, replace
from functools import partial

from grader.judge import explain
from grader.judge.check import failed
from grader.judge.checks.script import went_as_expected
from grader.judge.subject import MOST_DEATHS
from grader.lightsout import oracle, wrong_boards
from grader.lightsout.calls import Holds, Look, Shows, ask, moves_played, size_made, variable_of
from grader.lightsout.observe import compare_with_twin
from grader.lightsout.observe.boards import as_board, read_board
from grader.lightsout.observe.subject import GameSubject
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

    @property
    def step(self) -> Step:
        return self.trial[-1]


def failures(subject: GameSubject, trials: Sequence[Trial]) -> Iterator[FailedTrial]:
    """Lazy, so that a caller that wants only the first failure runs little more than that."""
    done = deaths = 0
    failure = None
    while done < len(trials) and deaths < MOST_DEATHS:
        batch = trials[done : done + _BATCH]
        looks = [step.call.look for trial in batch for step in trial if isinstance(step.call, Holds)]
        twins = compare_with_twin.look_at_twins(subject, looks)
        scripts = [_script(subject, trial) for trial in batch]
        results = subject.run(scripts)
        for trial, replies in zip(batch, results, strict=False):
            if failure := _judge(subject, done, trial, replies, twins):
                yield failure
            done += 1
        deaths += results[-1][-1].fatal
    # The rest would only do the same, at the price of a new process each.
    if failure:
        yield from (replace(failure, index=index) for index in range(done, len(trials)))


def ever_passes(subject: GameSubject, trials: Sequence[Trial]) -> bool:
    return sum(1 for _ in failures(subject, trials)) < len(trials)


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
    subject: GameSubject, index: int, trial: Trial, replies: list[Reply], twins: dict[Look, list[Reply]]
) -> FailedTrial | None:
    position = 0
    for count, step in enumerate(trial, 1):
        if position >= len(replies):  # a lens brought the probe down, as it did on the twin
            return None
        call, reply = step.call, replies[position]
        explanation: Callable[[], Outcome] | None = None
        if isinstance(call, Holds):
            lenses = compare_with_twin.calls_for(subject, call.variable, call.look)
            seen, twin = replies[position : position + len(lenses)], twins[call.look]
            position += len(lenses) - 1
            at = compare_with_twin.first_difference(lenses, twin, seen)
            if at is not None:
                reply = seen[at]
                explanation = partial(_wrong_object, subject, trial[:count], call, lenses[: at + 1], twin[at], reply)
        elif isinstance(call, Shows):
            if read_board(subject, call.size, reply.value) != as_board(subject, call.size, call.moves):
                explanation = partial(_wrong_text, subject, trial[:count], call, reply)
        elif not went_as_expected(step, reply):
            explanation = partial(_wrong_result, subject, trial[:count], reply)
        if explanation:
            return FailedTrial(index, trial[:count], reply, explanation)
        position += 1
    return None


def _calls_to_paste(subject: GameSubject, steps: Trial) -> list[Call]:
    """A comparison with a twin is not one."""
    return _script(subject, tuple(step for step in steps if not isinstance(step.call, Holds)))


def _wrong_result(subject: GameSubject, steps: Trial, reply: Reply) -> Outcome:
    calls = _calls_to_paste(subject, steps)
    outcome = explain.wrong_result(subject, calls, steps[-1].expect, reply)
    if calls[-1].method in ("isSuccessful", "stillPossible", "finish"):
        outcome.grids = _pressed_and_lit(subject, calls)
    return outcome


def _pressed_and_lit(subject: GameSubject, calls: list[Call]) -> list[Grid]:
    """Draws the board that the last call was made on."""
    size, moves = None, ""
    for call in calls:
        if variable_of(call) != variable_of(calls[-1]):
            continue
        if size_made(call):
            size, moves = size_made(call), ""
        moves += moves_played(call)
    if size is None:
        return []
    board = as_board(subject, size, moves[: size.cells])
    grids = [Grid(label="grid-pressed", width=size.width, cells=board)]
    if len(moves) >= size.cells:
        lights = "".join("T" if count % 2 else "F" for count in oracle.toggles(size, board, subject.rule))
        off = [cell for cell, light in enumerate(lights) if light == "F"]
        grids.append(Grid(label="grid-lights", width=size.width, cells=lights, differing=off))
    return grids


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
        outcome.grids = wrong_boards.compared(size, board, board)[:1]
    if reply.ok:
        outcome.output, outcome.output_is_returned = str(reply.value or ""), True
    remark = say("remark-expected", expected=squeeze(oracle.handout_form(size, board)))
    return explain.with_code(outcome, subject, _calls_to_paste(subject, steps), remark)


def _wrong_object(
    subject: GameSubject, steps: Trial, wanted: Holds, looked: list[Call], twin: Reply, reply: Reply
) -> Outcome:
    *earlier, lens = looked
    calls = _calls_to_paste(subject, steps)
    for call in earlier:
        makes_the_twin = isinstance(call, New) and lens.method == "equals"
        if makes_the_twin or isinstance(call, RepeatedCall):
            calls.append(call)
    calls.append(lens)
    expected = explain.literal(subject, twin.value)
    if not reply.ok:
        outcome = explain.trouble(subject, lens.method, reply)
        outcome.place = None  # it threw in the lens, which is not at fault
        remark = None if twin.value is None else say("remark-expected", expected=expected)
        return explain.with_code(outcome, subject, calls, remark)
    outcome = failed(say("wrong-object", lens=lens.method, name=wanted.variable), symptom=Symptom.WRONG_OBJECT)
    differing = compare_with_twin.fields_that_differ(subject, _calls_to_paste(subject, steps), wanted)
    for field, got, right in differing:
        outcome.evidence.append(say("field-differs", name=wanted.variable, field=field, got=got, expected=right))
    size = wanted.look.size
    should, does = read_board(subject, size, twin.value), read_board(subject, size, reply.value)
    if should and does:
        outcome.grids = wrong_boards.compared(size, should, does)
    remark = say("remark-expected-got", expected=expected, got=explain.literal(subject, reply.value))
    return explain.with_code(outcome, subject, calls, remark)
