"""The steps that the Python probe has for Lights Out alone. docs/probe.md lists them.

It runs in the sandbox with the standard library alone, and is given the probe's own module.
"""

import marshal
from collections.abc import Callable
from types import FunctionType, ModuleType
from typing import Any

COUNTED = ("enqueue", "dequeue", "stillPossible", "finish")
_MAY_HAVE_OTHER_NAMES = ("setNext", "isReady", "isSuccessful", "isEmpty", *COUNTED)


class Tally:
    """How often the team's methods are called. The team's code is given no name for it."""

    def __init__(self, stop: type[BaseException]) -> None:
        self.stop = stop
        self.reset(float("inf"))

    def reset(self, budget: float) -> None:
        self.calls = dict.fromkeys(COUNTED, 0)
        self.longest = 0
        self.budget = budget
        self.solved: str | None = None

    def counting(self, key: str, theirs: Callable[..., Any]) -> Callable[..., Any]:
        def count(*arguments: Any, **keywords: Any) -> Any:
            calls = self.calls
            calls[key] += 1
            if key == "enqueue":
                self.longest = max(self.longest, calls["enqueue"] - calls["dequeue"])
                if calls["enqueue"] > self.budget:
                    raise self.stop
            return theirs(*arguments, **keywords)

        return count


class Extra:
    def __init__(self, probe: Any) -> None:
        self.probe = probe
        self.tally = Tally(probe.Stop)
        self.switched_on: list[str] = []
        self.stand_ins: Any = None
        # The edits in python_edits.py make the team's code call these.
        probe.hooks.loaded = self.class_loaded
        probe.hooks.solver = self.solver
        probe.hooks.solve = self.solve_begins

    # What the probe calls.

    def begin_request(self) -> None:
        self.tally.reset(float("inf"))

    def begin_step(self, words: list[str]) -> None:
        if words[0] == "load":
            self.switched_on = words[2:]
            self.stand_ins = None
        elif self.stand_ins:
            self.stand_ins.probe_calls = method_called_by(words)

    def imported(self) -> None:
        self.tally.reset(self.tally.budget)

    def perform(self, words: list[str]) -> object:
        probe = self.probe
        match words:
            case ["aliased", variable]:
                return aliased(probe.objects.get(variable))
            case ["write", variable, field, number]:
                setattr(probe.objects[variable], field, int(number))
            case ["contents", variable]:
                return self.contents(probe.objects.get(variable))
            case ["standIns", code]:
                self.take_stand_ins(bytes.fromhex(code))
            case ["rule" | "answers", *_]:
                self.stand_ins.learn(words)
            case ["solve", variable, width, height, budget]:
                return self.solve(variable, int(width), int(height), int(budget))
            case ["each", variable, "works"]:
                name = probe.names["isSuccessful"]
                return [probe.truth(probe.build.method(board, name)()) for board in probe.objects[variable]]
            case ["each", variable, "fields"]:
                return [probe.fields(board) for board in probe.objects[variable]]
            case ["each", variable, "text"]:
                return [probe.text(board) for board in probe.objects[variable]]
            case ["main", budget, *arguments]:
                self.tally.reset(int(budget))
                probe.run_main(arguments)
        return None

    def was_over_budget(self) -> bool:
        if self.tally.calls["enqueue"] <= self.tally.budget:
            return False
        self.tally.budget = float("inf")
        return True

    def value_of(self, step: str, returned: object) -> object:
        """What to report as a step's value. For main, it is the size that was passed to solve."""
        if step == "main":
            return self.tally.solved
        return returned

    # The steps.

    def take_stand_ins(self, code: bytes) -> None:
        """Loads the stand-ins. They are sent with each experiment, so work that is being marked cannot find them."""
        module = ModuleType("stand_ins")
        exec(marshal.loads(code), vars(module))
        module.NAMES.update(self.probe.names)
        self.stand_ins = module.StandIns(self.switched_on, self.solve_begins, self.solution_class)

    def solution_class(self) -> Any:
        return self.probe.build.class_named(self.probe.names["Solution"])

    def solve(self, variable: str, width: int, height: int, budget: int) -> list[int]:
        probe = self.probe
        probe.objects[variable] = []
        theirs = probe.build.function(probe.names["LightsOut"], probe.names["solve"])
        self.tally.reset(budget)
        result = theirs(width, height)
        found = -1
        if hasattr(result, "__iter__"):
            probe.objects[variable] = list(result)
            found = len(probe.objects[variable])
        calls = self.tally.calls
        return [found, calls["enqueue"], calls["dequeue"], self.tally.longest, calls["stillPossible"], calls["finish"]]

    def contents(self, queue: Any) -> list[list[str]]:
        """The boards that a queue holds, in order, each as its variable and the type of what holds it."""
        found = []
        attributes = [getattr(queue, name, ()) for name in dir(queue) if not name.startswith("__")]
        for holder in attributes:
            if hasattr(holder, "append") and hasattr(holder, "__iter__"):
                kind = type(holder).__name__
                found += [[self.variable_of(board), kind] for board in holder if board is not None]
        return found

    def variable_of(self, board: Any) -> str:
        variables: list[str] = self.probe.values.variables_of(board, self.probe.objects)
        return variables[0] if variables else "another object"

    # What the team's code calls.

    def class_loaded(self, key: str, kind: type, ready_flag: str) -> None:
        """Solution or the queue is complete. Wrapping the class itself counts calls of inherited methods too."""
        for method in _MAY_HAVE_OTHER_NAMES:
            forward_other_names(kind, self.names_for(kind, method))
        if self.stand_ins:
            self.stand_ins.wrap(key, kind, ready_flag)
        for method in COUNTED:
            names = self.names_for(kind, method)
            for name in names:
                theirs = getattr(kind, name)
                if not isinstance(theirs, FunctionType):
                    continue
                # A team may offer both spellings, with one calling the other. That is one call, and not two.
                other_spellings = set(names) - {name}
                if other_spellings.isdisjoint(theirs.__code__.co_names):
                    setattr(kind, name, self.tally.counting(method, theirs))

    def solver(self, theirs: Callable[..., Any]) -> Any:
        if self.stand_ins:
            return self.stand_ins.solver(theirs)
        return theirs

    def solve_begins(self, width: object, height: object) -> None:
        self.tally.reset(self.tally.budget)  # main may call solve many times, and the budget is for each
        self.tally.solved = f"{width} {height}"

    def names_for(self, kind: type, key: str) -> list[str]:
        return list(self.probe.names_for(kind, self.probe.names.get(key, key)))


def method_called_by(step: list[str]) -> str:
    """What the probe itself calls in this step, as opposed to what the team's code goes on to call."""
    if step[0] == "call":
        return step[2]
    if step[0] == "each":
        return "toString"
    return step[0]


def forward_other_names(kind: type, names: list[str]) -> None:
    """After `enqueue = push`, makes push call enqueue, so that a count or a stand-in meets the calls of both."""

    def forward(target: Any, *arguments: Any, **keywords: Any) -> Any:
        return getattr(target, names[0])(*arguments, **keywords)

    if not names:
        return
    theirs = getattr(kind, names[0])
    if not isinstance(theirs, FunctionType):
        return
    for other in dir(kind):
        if other not in names and getattr(kind, other, None) is theirs:
            setattr(kind, other, forward)


def aliased(board: Any) -> str | None:
    """The name of a field whose first two rows are one and the same list."""
    for name, rows in getattr(board, "__dict__", {}).items():
        if not isinstance(rows, list) or len(rows) < 2:
            continue
        if isinstance(rows[0], list) and rows[0] is rows[1]:
            return str(name)
    return None
