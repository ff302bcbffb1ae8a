"""Puts the solution's answers into the drafts. Only what any right solution must also give is kept."""

import re
from collections import defaultdict
from typing import NamedTuple

from grader.authoring.explore import Explored
from grader.authoring.looks import HASH_METHODS
from grader.authoring.run_solution import RunningSolution
from grader.authoring.scene import Draft
from grader.errors import UserError
from grader.model.assignment import MAIN
from grader.model.calls import Call, Item, Look, MethodCall
from grader.model.printed import without_prompts
from grader.model.script import LineReader, Step, Trial
from grader.model.script_writer import line_of
from grader.model.values import Collection, Other, Value, Variable, from_reply, is_the_result, written
from grader.sandbox.reply import Reply


class Recorded(NamedTuple):
    kind: str
    trial: Trial


class _Runs(NamedTuple):
    """The replies to one call: twice from the solution, and once from the copy whose sets come out backwards."""

    first: Reply
    second: Reply
    backwards: Reply


class CannotAsk(Exception):
    """No script can say what the solution gave."""


class Recorder:
    def __init__(self, solution: RunningSolution, backwards: RunningSolution | None, explored: Explored) -> None:
        self._solution = solution
        self._backwards = backwards
        self._explored = explored
        self._assignment = solution.assignment
        self._in_any_order: set[str] = set()

    def record(self, drafts: dict[str, list[Draft]]) -> dict[str, list[Recorded]]:
        """Raises UserError if the solution answers differently twice."""
        runs = {key: self._runs_of(its_drafts) for key, its_drafts in drafts.items()}
        recorded = defaultdict(list)
        for key, its_drafts in drafts.items():
            for draft, its_runs in zip(its_drafts, runs[key], strict=True):
                trial = self._trial(draft, its_runs)
                if trial and self._reads_back(trial):
                    recorded[key].append(Recorded(draft.kind, trial))
        return recorded

    def _runs_of(self, drafts: list[Draft]) -> list[list[_Runs]]:
        calls = [draft.calls for draft in drafts]
        first, second = self._solution.run(calls), self._solution.run(calls)
        backwards = self._backwards.run(calls) if self._backwards else first
        results = []
        for its_calls, *replies in zip(calls, first, second, backwards, strict=True):
            results.append([_Runs(*three) for three in zip(*replies, strict=True)])
            for count, (call, runs) in enumerate(zip(its_calls, results[-1], strict=True), 1):
                is_shuffled = _agree(runs.first, runs.second, in_any_order=True) and self._backwards
                if not _agree(runs.first, runs.second) and not is_shuffled and not self._is_a_hash(call):
                    raise self._unsteady(its_calls[:count], runs)
                if not _agree(runs.first, runs.backwards) and _agree(runs.first, runs.backwards, in_any_order=True):
                    self._in_any_order.add(call.method)
        return results

    def _is_a_hash(self, call: Call) -> bool:
        return self._assignment.names.get(call.method) in HASH_METHODS

    def _unsteady(self, calls: tuple[Call, ...], runs: _Runs) -> UserError:
        answers = []
        for reply in (runs.first, runs.second):
            answer = written(from_reply(reply.value), in_python=self._assignment.is_for_python)
            if runs.first.printed != runs.second.printed:
                answer = written(reply.printed, in_python=False)
            answers.append((reply.error or answer)[:80])
        name = self._assignment.name_of(calls[-1].method) or "it"
        return UserError(
            f"The solution answers differently twice, {answers[0]} and then {answers[1]}, on: "
            f"{self._solution.as_text(calls)}. Mend it, or add {name} to leave_out in inputs.yaml."
        )

    def _trial(self, draft: Draft, runs: list[_Runs]) -> Trial | None:
        """A look that cannot be asked is dropped. So is the whole trial, if that is so of the call that it is about."""
        at = len(draft.scene.calls) - 1
        if not all(each.first.ok for each in runs[:at]):
            return None
        steps = [Step(call) for call in draft.scene.calls[:at]]
        if self._is_a_hash(draft.scene.last):
            if not runs[at].first.ok or runs[at].first != runs[-1].first:
                return None
            return *steps, Step(draft.scene.last), Step(draft.after[0], Variable(draft.scene.last.makes or ""))
        try:
            steps.append(self._step(draft.scene.last, runs[at]))
        except CannotAsk:
            return None
        for call, its_runs in zip(draft.after, runs[at + 1 :], strict=True):
            is_unasked = any(call is other for other in draft.unasked)
            try:
                if not its_runs.first.ok:
                    raise CannotAsk
                has_a_result = isinstance(call, MethodCall) and isinstance(its_runs.first.value, bool | int | str)
                steps.append(self._step(call, its_runs) if has_a_result or not is_unasked else Step(call))
            except CannotAsk:
                if not self._explored.changes_nothing(call.method) or is_unasked:
                    break
        while steps[at + 1 :] and not steps[-1].expects_something:
            steps.pop()
        needs_a_look = draft.kind in ("arguments", "independent") or not steps[at].expects_something
        if needs_a_look and len(steps) == at + 1:
            return None
        return tuple(steps)

    def _step(self, call: Call, runs: _Runs) -> Step:
        reply = runs.first
        if not self._solution.is_legal(reply):
            raise CannotAsk
        in_any_order = call.method in self._in_any_order
        if not _agree(reply, runs.backwards, in_any_order=in_any_order):
            raise CannotAsk  # such as the first of several equal items of a set, or a set as text
        if not reply.ok:
            return Step(call, throws=reply.error_types.split()[0])
        if isinstance(call, Look | Item):
            return Step(call, self._expected(from_reply(reply.value), is_kept=isinstance(call, Item)))
        step = Step(call)
        tried = [each.reply for each in self._explored.returned(call.method)]
        if isinstance(call, MethodCall) and any(each.value is not None for each in tried):
            expected = self._expected(from_reply(reply.value), is_kept=call.variable is not None)
            if self._assignment.members[call.key].name in ("compareTo", "compare") and reply.value:
                expected = Other.NEGATIVE if reply.value < 0 else Other.POSITIVE
            step = step._replace(expect=expected, in_any_order=in_any_order and isinstance(expected, Collection))
        outputs = [without_prompts(each.printed) for each in tried]
        if any(outputs) or call.method == MAIN:
            is_a_drawing = not re.search(r"[^\W_]", "".join(outputs))
            step = step._replace(prints=without_prompts(reply.printed), exactly=is_a_drawing)
        return step

    def _expected(self, value: Value, *, is_kept: bool) -> Value:
        """An object is expected by its variable. One that has none can only be kept, and looked at by later steps."""
        if isinstance(value, Collection):
            items = [self._expected(item, is_kept=is_kept and _is_new(item)) for item in value.items]
            if value.kind == "set":  # so that recording again writes the same
                items.sort(key=lambda item: (len(repr(item)), repr(item)))
            return Collection(value.kind, tuple(items))
        if isinstance(value, Variable) and is_kept:
            return Other.ANYTHING
        if _is_new(value):
            raise CannotAsk
        return value

    def _reads_back(self, trial: Trial) -> bool:
        """Does its text mean the same calls? With some overloads it would not."""
        reader = LineReader(self._assignment, 1)
        try:
            return all(reader.read(line_of(step, self._assignment)).call.method == step.call.method for step in trial)
        except ValueError:
            return False


def _is_new(value: Value) -> bool:
    return isinstance(value, Variable) and not value.name.isidentifier()


def _agree(one: Reply, other: Reply, *, in_any_order: bool = False) -> bool:
    if (one.status, one.error_types, one.printed) != (other.status, other.error_types, other.printed):
        return False
    return one.value == other.value or is_the_result(from_reply(one.value), other.value, in_any_order=in_any_order)
