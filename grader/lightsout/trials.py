"""Runs trials, which are short scripts with expected results, and explains one that fails."""

from collections.abc import Callable, Iterator, Sequence
from dataclasses import dataclass, replace
from functools import lru_cache, partial

from grader.lightsout import explain, oracle
from grader.lightsout.context import failed
from grader.lightsout.observe import compare_with_twin
from grader.lightsout.observe.boards import as_board, read_board
from grader.lightsout.observe.compare_with_twin import Look
from grader.lightsout.observe.subject import MOST_DEATHS, Subject
from grader.message import Message, say
from grader.model.added_calls import is_the_result
from grader.model.record import Grid, Outcome
from grader.model.size import Size
from grader.model.steps import Step, Trial
from grader.sandbox.reply import Reply
from grader.text import squeeze

_BATCH = 500
# Steps that the probe does not know: `holds` and `matches` compare with a twin, and `shows` reads toString.
_COMPARISONS = ("holds", "matches")
LOOKS = (*_COMPARISONS, "shows")


@dataclass
class Failure:
    index: int
    """Which of the trials it was."""
    trial: Trial
    """Up to the step that went wrong."""
    reply: Reply
    outcome: Callable[[], Outcome]

    @property
    def step(self) -> Step:
        return self.trial[-1]


def failures(subject: Subject, trials: Sequence[Trial]) -> Iterator[Failure]:
    """Lazy, so that a caller that wants only the first failure runs little more than that."""
    done = deaths = 0
    failure = None
    while done < len(trials) and deaths < MOST_DEATHS:
        batch = trials[done : done + _BATCH]
        looks = [_look(step) for trial in batch for step in trial if step.text.startswith(_COMPARISONS)]
        twins = compare_with_twin.look_at_twins(subject, looks)
        scripts = [[text for step in trial for text in _probe_steps(subject, step)] for trial in batch]
        results = subject.run(scripts)
        for trial, replies in zip(batch, results, strict=False):
            if failure := _judge(subject, done, trial, replies, twins):
                yield failure
            done += 1
        deaths += results[-1][-1].fatal
    # The rest would only do the same, at the price of a new process each.
    if failure:
        yield from (replace(failure, index=index) for index in range(done, len(trials)))


def ever_passes(subject: Subject, trials: Sequence[Trial]) -> bool:
    return sum(1 for _ in failures(subject, trials)) < len(trials)


@lru_cache(maxsize=4096)
def _look(step: Step) -> Look:
    word, _, width, height, moves = step.text.split()
    return Look(Size(int(width), int(height)), moves.strip("-"), quick=word == "matches")


def _probe_steps(subject: Subject, step: Step) -> list[str]:
    if not step.text.startswith(LOOKS):
        return [step.text]
    word, name, *_ = step.text.split()
    if word == "shows":
        return [f"toString {name}"]
    return compare_with_twin.steps_of(subject, name, _look(step))


def _judge(
    subject: Subject, index: int, trial: Trial, replies: list[Reply], twins: dict[Look, list[Reply]]
) -> Failure | None:
    position = 0
    for count, step in enumerate(trial, 1):
        if position >= len(replies):  # a lens brought the probe down, as it did on the twin
            return None
        reply = replies[position]
        explanation: Callable[[], Outcome] | None = None
        if step.text.startswith(_COMPARISONS):
            texts = _probe_steps(subject, step)
            seen, twin = replies[position : position + len(texts)], twins[_look(step)]
            position += len(texts) - 1
            at = compare_with_twin.first_difference(texts, twin, seen)
            if at is not None:
                reply = seen[at]
                explanation = partial(_wrong_object, subject, trial[:count], texts[: at + 1], twin[at], reply)
        elif step.text.startswith("shows"):
            look = _look(step)
            if read_board(subject, look.size, reply.value) != as_board(subject, look.size, look.moves):
                explanation = partial(_wrong_text, subject, trial[:count], reply)
        elif not _as_expected(step, reply):
            explanation = partial(_wrong_result, subject, trial[:count], reply)
        if explanation:
            return Failure(index, trial[:count], reply, explanation)
        position += 1
    return None


def _as_expected(step: Step, reply: Reply) -> bool:
    if not reply.ok:
        return step.may_throw and reply.status == "threw"
    if isinstance(step.expect, bool):
        return reply.answer is step.expect
    return step.expect is None or is_the_result(step.expect, reply.value)


def _calls(subject: Subject, steps: Trial) -> list[str]:
    """The steps that a student could paste. A comparison with a twin is not one."""
    return [_probe_steps(subject, step)[0] for step in steps if not step.text.startswith(_COMPARISONS)]


def _wrong_result(subject: Subject, steps: Trial, reply: Reply) -> Outcome:
    calls, expected = _calls(subject, steps), explain.result(subject, steps[-1].text, steps[-1].expect)
    if reply.ok:
        got = explain.result(subject, steps[-1].text, reply.value)
        outcome = failed(say("wrong-result", method=explain.method_of(calls[-1]), got=got, expected=expected))
        explain.with_code(outcome, subject, calls, say("remark-expected-got", expected=expected, got=got))
    else:
        remark = None if steps[-1].expect is None else say("remark-expected", expected=expected)
        outcome = explain.with_code(explain.trouble(subject, calls[-1], reply), subject, calls, remark)
    if calls[-1].startswith(("isSuccessful", "stillPossible", "finish")):
        outcome.grids = _pressed_and_lit(subject, calls)
    return outcome


def _pressed_and_lit(subject: Subject, calls: list[str]) -> list[Grid]:
    """Draws the board that the last call was made on."""
    name = calls[-1].split()[1]
    size, moves = None, ""
    for word, *rest in map(str.split, calls):
        if word == "new" and rest[0] == name:
            size, moves = Size(int(rest[1]), int(rest[2])), rest[3].strip("-")
        elif word == "set" and rest[0] == name:
            moves += rest[1].strip("-")
    if size is None:
        return []
    board = as_board(subject, size, moves[: size.cells])
    grids = [Grid(label="grid-pressed", width=size.width, cells=board)]
    if len(moves) >= size.cells:
        lights = "".join("T" if count % 2 else "F" for count in oracle.toggles(size, board))
        off = [cell for cell, light in enumerate(lights) if light == "F"]
        grids.append(Grid(label="grid-lights", width=size.width, cells=lights, differing=off))
    return grids


def _wrong_text(subject: Subject, steps: Trial, reply: Reply) -> Outcome:
    size, moves, _ = _look(steps[-1])
    board, calls = as_board(subject, size, moves), _calls(subject, steps)
    if not reply.ok:
        outcome = explain.trouble(subject, calls[-1], reply)
    elif shown := read_board(subject, size, reply.value):
        outcome = failed(say("text-other-cells"))
        outcome.grids = explain.compared(size, board, shown)
    else:
        outcome = failed(say("text-unreadable"))
        outcome.grids = explain.compared(size, board, board)[:1]
    outcome.output = outcome.output or str(reply.value or "")
    remark = say("remark-expected", expected=squeeze(oracle.handout_form(size, board)))
    return explain.with_code(outcome, subject, calls, remark)


def _wrong_object(subject: Subject, steps: Trial, looked: list[str], twin: Reply, reply: Reply) -> Outcome:
    *earlier, lens = looked
    needed = ("set", "new") if lens.startswith("equals") else ("set",)
    calls = [*_calls(subject, steps), *(text for text in earlier if text.startswith(needed)), lens]
    expected = explain.literal(subject, twin.value)
    if not reply.ok:
        outcome = explain.trouble(subject, lens, reply)
        outcome.place = None  # it threw in the lens, which is not at fault
        remark = None if twin.value is None else say("remark-expected", expected=expected)
        return explain.with_code(outcome, subject, calls, remark)
    outcome = failed(say("wrong-object", lens=explain.method_of(lens), name=lens.split()[1]))
    size = _look(steps[-1]).size
    outcome.evidence = _fields_that_differ(subject, steps)
    should, does = read_board(subject, size, twin.value), read_board(subject, size, reply.value)
    if should and does:
        outcome.grids = explain.compared(size, should, does)
    remark = say("remark-expected-got", expected=expected, got=explain.literal(subject, reply.value))
    return explain.with_code(outcome, subject, calls, remark)


def _fields_that_differ(subject: Subject, steps: Trial) -> list[Message]:
    name = steps[-1].text.split()[1]
    differing = compare_with_twin.fields_that_differ(subject, _calls(subject, steps), name, _look(steps[-1]))
    return [say("field-differs", name=name, field=field, got=got, expected=wanted) for field, got, wanted in differing]
