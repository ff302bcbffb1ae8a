"""Runs trials, which are short scripts with expected results, and explains the first that fails."""

from collections.abc import Callable, Iterable, Iterator
from dataclasses import dataclass
from functools import partial
from itertools import islice

from grader.lightsout import explain, oracle
from grader.lightsout.observe import compare_with_twin
from grader.lightsout.observe.subject import MOST_DEATHS, Subject
from grader.model.record import Grid, Outcome
from grader.model.size import Size
from grader.model.steps import Step, Trial
from grader.sandbox.reply import Reply

_BATCH = 500
# Steps that the probe does not know: `holds` and `matches` compare with a twin, and `shows` reads toString.
_COMPARISONS = ("holds", "matches")
_LOOKS = (*_COMPARISONS, "shows")


@dataclass
class Failure:
    index: int
    trial: Trial
    blocked: bool
    """It went wrong in setting the scene, so it says nothing about the case's subject."""
    outcome: Callable[[], Outcome]


def failures(subject: Subject, trials: Iterable[Trial]) -> Iterator[Failure]:
    """Lazy, so that a caller that wants only the first failure runs little more than that."""
    waiting, done, deaths = iter(trials), 0, 0
    while batch := list(islice(waiting, _BATCH)):
        looks = [step.text.split() for trial in batch for step in trial if step.text.startswith(_COMPARISONS)]
        compare_with_twin.controls(subject, ((_state(words), words[0] == "matches") for words in looks))
        expanded = [[_expand(subject, step) for step in trial] for trial in batch]
        scripts = [[text for texts in trial for text in texts] for trial in expanded]
        start = 0
        while start < len(batch):
            results = subject.run(scripts[start:])
            for index, replies in enumerate(results, start):
                if found := _judge(subject, batch[index], expanded[index], replies):
                    yield Failure(done + index, batch[index], *found)
            start += len(results)
            deaths += results[-1][-1].fatal
            if deaths >= MOST_DEATHS and start < len(batch):
                for index in range(start, len(batch) + sum(1 for _ in waiting)):
                    yield Failure(done + index, (), True, partial(explain.trouble, subject, "new", results[-1][-1]))
                return
        done += len(batch)


def _state(words: list[str]) -> compare_with_twin.State:
    return Size(int(words[2]), int(words[3])), words[4].strip("-")


def _expand(subject: Subject, step: Step) -> list[str]:
    if not step.text.startswith(_LOOKS):
        return [step.text]
    words = step.text.split()
    if words[0] == "shows":
        return [f"toString {words[1]}"]
    return compare_with_twin.look(subject, words[1], _state(words), quick=words[0] == "matches")


def _judge(
    subject: Subject, trial: Trial, expanded: list[list[str]], replies: list[Reply]
) -> tuple[bool, Callable[[], Outcome]] | None:
    position = 0
    for count, (step, texts) in enumerate(zip(trial, expanded, strict=True)):
        seen = replies[position : position + len(texts)]
        position += len(texts)
        if not step.text.startswith(_LOOKS):
            if step.may_throw and seen and seen[0].status == "threw":
                continue
            if not seen or not seen[0].ok or (step.expect is not None and seen[0].value != step.expect):
                wrong = partial(_wrong_result, subject, trial[: count + 1], seen[0] if seen else replies[-1])
                return step.given or not seen, wrong
            continue
        words = step.text.split()
        before = [_expand(subject, each)[0] for each in trial[:count] if not each.text.startswith(_COMPARISONS)]
        size, moves = _state(words)
        if words[0] == "shows":
            if not seen or subject.read(size, seen[0].value) != subject.as_board(size, moves):
                return not seen, partial(_wrong_text, subject, [*before, *texts], (size, moves), (seen or replies)[-1])
            continue
        control = subject.memo["control", (size, moves), words[0] == "matches"]
        index = compare_with_twin.difference(texts, control, seen)
        if index is not None:
            shown = [*before, *(text for text in texts[:index] if _needed(text, texts[index])), texts[index]]
            return False, partial(_wrong_object, subject, shown, size, control[index], seen[index])
    return None


def _needed(earlier: str, failing: str) -> bool:
    return earlier.startswith("set") or (earlier.startswith("new") and failing.startswith("equals"))


def _wrong_result(subject: Subject, steps: Trial, reply: Reply) -> Outcome:
    texts = [step.text for step in steps if not step.text.startswith(_LOOKS)]
    expected = explain.literal(subject, steps[-1].expect)
    if reply.ok:
        got = explain.literal(subject, reply.value)
        outcome = Outcome(verdict="failed", message=f"{explain.call_name(texts[-1])} returned {got}, not {expected}.")
        outcome.code = explain.code(subject, texts, f"expected {expected}, got {got}")
    else:
        outcome = explain.trouble(subject, texts[-1], reply)
        outcome.code = explain.code(subject, texts, "" if steps[-1].expect is None else f"expected {expected}")
    if texts[-1].startswith(("isSuccessful", "stillPossible", "finish")) and texts[0].startswith("new"):
        size, moves = _state(texts[0].split())
        moves += "".join(text.split()[2] for text in texts if text.startswith("set"))
        outcome.grids = _pressed_and_lit(subject, size, moves[: size.cells])
    return outcome


def _pressed_and_lit(subject: Subject, size: Size, moves: str) -> list[Grid]:
    board = subject.as_board(size, moves)
    grids = [Grid(label="Pressed", width=size.width, cells=board)]
    if len(moves) == size.cells:
        lights = "".join("T" if count % 2 else "F" for count in oracle.toggles(size, board))
        off = [cell for cell, light in enumerate(lights) if light == "F"]
        grids.append(Grid(label="Lights on", width=size.width, cells=lights, differing=off))
    return grids


def _wrong_text(subject: Subject, steps: list[str], state: compare_with_twin.State, reply: Reply) -> Outcome:
    size, board = state[0], subject.as_board(*state)
    if not reply.ok:
        outcome = explain.trouble(subject, steps[-1], reply)
    elif shown := subject.read(size, reply.value):
        grids = explain.compared(size, board, shown)
        outcome = Outcome(verdict="failed", message="toString shows other cells than were set.", grids=grids)
    else:
        message = "toString does not show every cell, as true where true was set and false elsewhere."
        outcome = Outcome(verdict="failed", message=message, grids=explain.compared(size, board, board)[:1])
    outcome.output = outcome.output or str(reply.value or "")
    outcome.code = explain.code(subject, steps, f"expected {oracle.handout_form(size, board).replace(chr(10), '')}")
    return outcome


def _wrong_object(subject: Subject, steps: list[str], size: Size, control: Reply, reply: Reply) -> Outcome:
    expected = explain.literal(subject, control.value)
    if not reply.ok:
        outcome = explain.trouble(subject, steps[-1], reply)
        outcome.code = explain.code(subject, steps, "" if control.value is None else f"expected {expected}")
        return outcome
    name, lens = steps[-1].split()[1], explain.call_name(steps[-1])
    boards = subject.read(size, control.value), subject.read(size, reply.value)
    return Outcome(
        verdict="failed",
        message=f"After these calls, {lens} shows that the object {name} does not hold what it should.",
        code=explain.code(subject, steps, f"expected {expected}, got {explain.literal(subject, reply.value)}"),
        grids=explain.compared(size, boards[0], boards[1]) if boards[0] and boards[1] else [],
    )
