"""Puts the solution's answers into the drafts. Only what any right solution must also give is kept."""

import re
from collections import defaultdict
from typing import NamedTuple

from grader.authoring.by_type import is_a_number
from grader.authoring.explore import Explored
from grader.authoring.looks import HASH_METHODS, result_variable
from grader.authoring.run_solution import Calls, RunningSolution
from grader.authoring.scene import Draft
from grader.errors import UserError
from grader.model.assignment import MAIN
from grader.model.calls import Call, Item, Look, MethodCall
from grader.model.printed import without_prompts
from grader.model.script import LineReader, Step, Trial
from grader.model.script_writer import line_of
from grader.model.values import Collection, Other, Value, Variable, from_reply, is_the_result, written
from grader.sandbox.reply import Reply

_LONGEST_QUOTED_ANSWER = 80
_LETTER_OR_DIGIT = re.compile(r"[^\W_]")


class Recorded(NamedTuple):
    kind: str
    """The same as its draft's."""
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
        """The methods whose results come in the order of a set, so that any order is right."""

    def record(self, drafts: dict[str, list[Draft]]) -> dict[str, list[Recorded]]:
        """Raises UserError if the solution answers differently twice."""
        # Everything is run first, since any draft may show that a method's results can come in any order.
        runs = {}
        for key, its_drafts in drafts.items():
            runs[key] = self._runs_of(its_drafts)

        recorded = defaultdict(list)
        for key, its_drafts in drafts.items():
            for draft, its_runs in zip(its_drafts, runs[key], strict=True):
                trial = self._trial(draft, its_runs)
                if trial is None:
                    continue
                if self._reads_back(trial):
                    recorded[key].append(Recorded(draft.kind, trial))
        return recorded

    def _runs_of(self, drafts: list[Draft]) -> list[list[_Runs]]:
        """For each draft, the replies to each of its calls."""
        scripts = [draft.calls for draft in drafts]
        first = self._solution.run(scripts)
        second = self._solution.run(scripts)
        backwards = first
        if self._backwards:
            backwards = self._backwards.run(scripts)

        results = []
        for index, calls in enumerate(scripts):
            runs = []
            for replies in zip(first[index], second[index], backwards[index], strict=True):
                runs.append(_Runs(*replies))
            self._compare_runs(calls, runs)
            results.append(runs)
        return results

    def _compare_runs(self, calls: Calls, runs: list[_Runs]) -> None:
        """Raises UserError if an answer varies, and notes the methods where only its order does."""
        for index, (call, its_runs) in enumerate(zip(calls, runs, strict=True)):
            if not self._is_steady(call, its_runs):
                raise self._unsteady(calls[: index + 1], its_runs)
            if _agree(its_runs.first, its_runs.backwards):
                continue
            if _agree(its_runs.first, its_runs.backwards, in_any_order=True):
                self._in_any_order.add(call.method)

    def _is_steady(self, call: Call, runs: _Runs) -> bool:
        if _agree(runs.first, runs.second):
            return True
        if self._is_a_hash(call):
            return True
        if self._backwards:  # the solution uses sets, whose order may change from run to run
            return _agree(runs.first, runs.second, in_any_order=True)
        return False

    def _is_a_hash(self, call: Call) -> bool:
        return self._assignment.names.get(call.method) in HASH_METHODS

    def _unsteady(self, calls: Calls, runs: _Runs) -> UserError:
        answers = []
        for reply in (runs.first, runs.second):
            if reply.error:
                answer = reply.error
            elif runs.first.printed != runs.second.printed:
                answer = written(reply.printed, in_python=False)
            else:
                answer = written(from_reply(reply.value), in_python=self._assignment.is_for_python)
            answers.append(answer[:_LONGEST_QUOTED_ANSWER])
        name = self._assignment.name_of(calls[-1].method) or "it"
        return UserError(
            f"The solution answers differently twice, {answers[0]} and then {answers[1]}, on: "
            f"{self._solution.as_text(calls)}. Mend it, or add {name} to leave_out in inputs.yaml."
        )

    def _trial(self, draft: Draft, runs: list[_Runs]) -> Trial | None:
        """The draft with its answers: the set-up, the call that it is about, and the looks. None if it asks nothing."""
        set_up = [Step(call) for call in draft.scene.before_the_last.calls]
        at = len(set_up)
        for its_runs in runs[:at]:
            if not its_runs.first.ok:
                return None

        if self._is_a_hash(draft.scene.last):
            return _hash_trial(draft, set_up, runs[at].first, runs[-1].first)

        try:
            main_step = self._step(draft.scene.last, runs[at])
        except CannotAsk:
            return None
        looks = self._steps_after(draft, runs[at + 1 :])
        if looks:
            return (*set_up, main_step, *looks)
        if draft.kind in ("arguments", "independent"):  # these ask only through their looks
            return None
        if not main_step.expects_something:
            return None
        return (*set_up, main_step)

    def _steps_after(self, draft: Draft, runs: list[_Runs]) -> list[Step]:
        """The steps that follow the call that the trial is about. A look that cannot be asked is dropped."""
        steps = []
        for call, its_runs in zip(draft.after, runs, strict=True):
            is_unasked = any(call is other for other in draft.unasked)
            try:
                steps.append(self._step_after(call, its_runs, is_unasked=is_unasked))
            except CannotAsk:
                # If the call changes something, the later answers depend on it.
                if is_unasked:
                    break
                if not self._explored.changes_nothing(call.method):
                    break
        while steps and not steps[-1].expects_something:
            steps.pop()
        return steps

    def _step_after(self, call: Call, runs: _Runs, *, is_unasked: bool) -> Step:
        if not runs.first.ok:
            raise CannotAsk
        if not is_unasked:
            return self._step(call, runs)
        # A call that is there to change something is checked only if it gives a plain result.
        if isinstance(call, MethodCall) and isinstance(runs.first.value, bool | int | str):
            return self._step(call, runs)
        return Step(call)

    def _step(self, call: Call, runs: _Runs) -> Step:
        """The call, with what it must throw, return or print. Raises CannotAsk if that would not be fair."""
        reply = runs.first
        if not self._solution.is_legal(reply):
            raise CannotAsk
        if not _agree(reply, runs.backwards, in_any_order=call.method in self._in_any_order):
            raise CannotAsk  # such as the first of several equal items of a set, or a set as text
        if not reply.ok:
            return Step(call, throws=reply.error_types.split()[0])
        if isinstance(call, Look | Item):
            return Step(call, self._expected(from_reply(reply.value), is_kept=isinstance(call, Item)))

        step = Step(call)
        ever_returns_a_value = False
        all_output = ""
        for tried in self._explored.returned(call.method):
            all_output += without_prompts(tried.reply.printed)
            if tried.reply.value is not None:
                ever_returns_a_value = True

        if isinstance(call, MethodCall) and ever_returns_a_value:
            step = self._step_with_a_result(call, reply)

        if all_output or call.method == MAIN:
            is_a_drawing = not _LETTER_OR_DIGIT.search(all_output)
            step = step._replace(prints=without_prompts(reply.printed), exactly=is_a_drawing)
        return step

    def _step_with_a_result(self, call: MethodCall, reply: Reply) -> Step:
        expected = self._expected(from_reply(reply.value), is_kept=call.variable is not None)
        is_a_comparison = self._assignment.members[call.key].name in ("compareTo", "compare")
        if is_a_comparison and is_a_number(reply.value) and reply.value != 0:  # only its sign matters
            if reply.value < 0:
                expected = Other.NEGATIVE
            else:
                expected = Other.POSITIVE
        if isinstance(expected, Collection):
            return Step(call, expect=expected, in_any_order=call.method in self._in_any_order)
        return Step(call, expect=expected)

    def _expected(self, value: Value, *, is_kept: bool) -> Value:
        """An object is expected by its variable. One that has none can only be kept, and looked at by later steps."""
        if isinstance(value, Collection):
            items = []
            for item in value.items:
                items.append(self._expected(item, is_kept=is_kept and _is_a_new_object(item)))
            if value.kind == "set":  # so that recording again writes the same
                items.sort(key=lambda item: (len(repr(item)), repr(item)))
            return Collection(value.kind, tuple(items))
        if isinstance(value, Variable) and is_kept:
            return Other.ANYTHING
        if _is_a_new_object(value):
            raise CannotAsk
        return value

    def _reads_back(self, trial: Trial) -> bool:
        """Once written and read again, does it call the same methods? With some overloads it would not."""
        reader = LineReader(self._assignment, 1)
        for step in trial:
            try:
                read_again = reader.read(line_of(step, self._assignment))
            except ValueError:
                return False
            if read_again.call.method != step.call.method:
                return False
        return True


def _hash_trial(draft: Draft, set_up: list[Step], first_hash: Reply, second_hash: Reply) -> Trial | None:
    """Asks only that two equal objects have the same hash. None if the solution's do not."""
    if not first_hash.ok:
        return None
    if first_hash != second_hash:
        return None
    keep_the_first = Step(draft.scene.last)
    expect_the_same = Step(draft.after[0], Variable(result_variable(draft.scene)))
    return (*set_up, keep_the_first, expect_the_same)


def _is_a_new_object(value: Value) -> bool:
    """An object that no variable holds has a name such as <Point>."""
    if not isinstance(value, Variable):
        return False
    return not value.name.isidentifier()


def _agree(one: Reply, other: Reply, *, in_any_order: bool = False) -> bool:
    if (one.status, one.error_types, one.printed) != (other.status, other.error_types, other.printed):
        return False
    if one.value == other.value:
        return True
    return is_the_result(from_reply(one.value), other.value, in_any_order=in_any_order)
