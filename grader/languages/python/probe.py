"""Makes objects, calls methods and says what it saw. It knows no right answer.

It runs in the sandbox with the standard library alone. docs/maintaining.md lists the steps.
"""

import _thread
import builtins
import gc
import io
import json
import marshal
import os
import re
import sys
import time
from collections.abc import Callable
from functools import cache
from types import FunctionType, ModuleType
from typing import Any

KEPT_BYTES = 1 << 17
SPARE_THREADS = 4
ADDRESS = re.compile(r" at 0x[0-9a-f]+")
COUNTED = ("enqueue", "dequeue", "stillPossible", "finish")
PROTOCOLS = {"equals": "__eq__", "toString": "__str__"}


class Stop(BaseException):
    """Not an Exception, so that the student's own handlers let it through."""


class Absent(Exception):
    pass


class Broken(BaseException):
    """Raised by a function that does not compile."""


class Tally:
    """How often the team's methods are called. The team's code is given no name for it."""

    def __init__(self) -> None:
        self.reset(float("inf"))

    def reset(self, budget: float) -> None:
        self.calls = dict.fromkeys(COUNTED, 0)
        self.longest = 0
        self.budget = budget
        self.solved: str | None = None

    def counting(self, role: str, theirs: Callable[..., Any]) -> Callable[..., Any]:
        def count(*arguments: Any, **keywords: Any) -> Any:
            calls = self.calls
            calls[role] += 1
            if role == "enqueue":
                self.longest = max(self.longest, calls["enqueue"] - calls["dequeue"])
                if calls["enqueue"] > self.budget:
                    raise Stop
            return theirs(*arguments, **keywords)

        return count


class Hooks:
    """What the grader's edits to a team's code call, as `_grader`."""

    def absent(self) -> None:
        raise Absent("ArrayListSolutionQueue")

    def broken(self) -> None:
        raise Broken

    def skip(self) -> None:
        """A top-level statement threw. The rest of its file is loaded, and the step `imports` reports it."""
        part.skipped = part.skipped or sys.exception()

    def skip_unless_main(self, module_name: str) -> None:
        """Without a __name__ guard, importing the program runs main, and a bug in main must not cost solve."""
        if module_name == "__main__":
            raise

    def loaded(self, role: str, kind: type, ready_flag: str) -> None:
        """Solution or the queue is complete. Its calls are counted where they land, wherever its methods came from."""
        for method in ("setNext", "isReady", "isSuccessful", "isEmpty", *COUNTED):
            forward_other_names(kind, method)
        if part.stand_ins:
            part.stand_ins.wrap(role, kind, ready_flag)
        for method in COUNTED:
            names = names_for(kind, method)
            for name in names:
                theirs = getattr(kind, name)
                # A team may offer both spellings, with one calling the other.
                if isinstance(theirs, FunctionType) and (set(names) - {name}).isdisjoint(theirs.__code__.co_names):
                    setattr(kind, name, tally.counting(method, theirs))

    def solver(self, theirs: Callable[..., Any]) -> Any:
        return part.stand_ins.solver(theirs) if part.stand_ins else theirs

    def solve(self, width: object, height: object) -> None:
        tally.reset(tally.budget)  # main may call solve many times, and the budget is for each
        tally.solved = f"{width} {height}"


def names_for(target: Any, role: str) -> list[str]:
    """The team's names for one of the handout's methods, in camelCase or in snake_case."""
    wanted = named(role).replace("_", "").lower()
    return [name for name in dir(target) if name[0] != "_" and name.replace("_", "").lower() == wanted]


def forward_other_names(kind: type, role: str) -> None:
    """After `enqueue = push`, makes push call enqueue, so that a count or a stand-in meets the calls of both."""

    def forward(target: Any, *arguments: Any, **keywords: Any) -> Any:
        return getattr(target, names[0])(*arguments, **keywords)

    names = names_for(kind, role)
    theirs = getattr(kind, names[0]) if names else None
    for other in dir(kind) if isinstance(theirs, FunctionType) else ():
        if other not in names and getattr(kind, other, None) is theirs:
            setattr(kind, other, forward)


class Capture(io.RawIOBase):
    """What student code prints during one step. It keeps both ends of a long output."""

    size = cap = 0
    kept = bytearray()

    def writable(self) -> bool:
        return True

    def close(self) -> None:
        pass

    def write(self, data: Any) -> int:
        self.size += len(data)
        if self.size > self.cap:
            raise Stop
        self.kept += data
        if len(self.kept) > 4 * KEPT_BYTES:
            del self.kept[KEPT_BYTES:-KEPT_BYTES]
        return len(data)

    def take(self) -> str:
        text = self.kept.decode(errors="replace")
        self.size, self.kept = 0, bytearray()
        return text


@cache
def ours(name: str) -> Any:
    """One of the files beside this one. They are not on the path, where a team's module could hide them."""
    module = ModuleType(name)
    with open(os.path.join(root, f"grader_{name}.py")) as file:
        exec(file.read(), vars(module))
    return module


def named(role: str) -> str:
    """What this term calls a class or a method."""
    return str(ours("names").RENAMED.get(role, role))


class Part:
    """One part's code, and the ways to find the handout's classes and methods in it."""

    def __init__(self, folder: str, stand_ins: list[str]) -> None:
        self.importer = ours("importer").Importer(os.path.join(root, folder, "part.marshal"))
        self.switched_on = stand_ins
        self.stand_ins: Any = None
        self.found: dict[tuple[Any, str], str] = {}
        self.skipped: BaseException | None = None

    def take_stand_ins(self, code: bytes) -> None:
        """Their code comes with each experiment and goes with it, so work that is being marked never has it near."""
        module = ModuleType("stand_ins")
        exec(marshal.loads(code), vars(module))
        module.RENAMED.update(ours("names").RENAMED)
        self.stand_ins = module.StandIns(self.switched_on, hooks.solve, lambda: self.class_named("Solution"))

    def forget(self) -> None:
        self.found.clear()
        self.importer.forget()
        gc.collect()  # a module's variables would otherwise outlive it, and count against the next run's memory

    def module(self, owner: str) -> Any:
        name = self.importer.homes.get(named(owner))
        if name is None:
            raise Absent(owner)
        if name not in sys.modules:
            sys.argv = ["lights_out.py"]
            __import__(name)
            tally.reset(tally.budget)
            captured.take()
        return sys.modules[name]

    def class_named(self, role: str) -> Any:
        module, name = self.module(role), named(role)
        if not hasattr(module, name):
            raise self.skipped or Absent(name)
        return getattr(module, name)

    def method(self, target: Any, name: str) -> Callable[..., Any]:
        key = type(target), name
        if key not in self.found or isinstance(target, type | ModuleType):
            theirs = names_for(target, name)
            theirs.sort(key=lambda each: not callable(getattr(type(target), each, None)))
            protocol = PROTOCOLS.get(name)
            if protocol and (not theirs or getattr(type(target), protocol) is not getattr(object, protocol)):
                theirs = [protocol]
            if not theirs:
                raise Absent(name)
            self.found[key] = theirs[0]
        member = getattr(target, self.found[key])
        return member if callable(member) else lambda: member

    def function(self, owner: str, name: str) -> Callable[..., Any]:
        """A function of the module, or a method of its class, static or not."""
        module = self.module(owner)
        try:
            return self.method(module, name)
        except Absent:
            holder = getattr(module, named(owner), None)
        function = self.method(holder, name)
        code = getattr(getattr(function, "__wrapped__", function), "__code__", None)
        takes_self = code and code.co_varnames[:1] == ("self",)
        return self.method(holder(), name) if takes_self and holder else function


hooks = Hooks()
tally = Tally()
real_sleep = time.sleep
main_thread = _thread.get_ident()
captured = Capture()
objects: dict[str, Any] = {}
sizes: dict[str, tuple[int, int]] = {}
part: Part


def perform(words: list[str]) -> object:
    global part
    target = objects.get(words[1]) if len(words) > 1 else None
    if words[0] != "load" and part.stand_ins:
        part.stand_ins.probe_calls = "toString" if words[0] == "each" else words[0]
    match words:
        case ["new", name, width, height, moves]:
            objects.pop(name, None)
            sizes[name] = int(width), int(height)
            objects[name] = part.class_named("Solution")(*sizes[name])
            fill(objects[name], moves)
        case ["set", _, moves]:
            fill(target, moves)
        case ["isReady" | "isSuccessful" | "finish" | "isEmpty" as name, _]:
            return truth(part.method(target, name)())
        case ["stillPossible", _, move]:
            return truth(part.method(target, "stillPossible")(move == "T"))
        case ["equals", _, name]:
            other = "text" if name == "TEXT" else object() if name == "OBJECT" else objects.get(name)
            answer = part.method(target, "equals")(other)
            return answer is not NotImplemented and truth(answer)
        case ["toString", _]:
            return text(target)
        case ["call", name, role, returns, *arguments]:
            added = part.function("LightsOut", role) if name == "-" else part.method(target, role)
            return simple(added(*map(argument, arguments)), returns)
        case ["fields", _]:
            return fields(target)
        case ["statics"]:
            return statics(part.class_named("Solution"))
        case ["aliased", _]:
            return aliased(target)
        case ["contents", _]:
            return contents(target)
        case ["standIns", code]:
            part.take_stand_ins(bytes.fromhex(code))
        case ["rule" | "answers", *_]:
            part.stand_ins.learn(words)
        case ["imports"]:
            for owner in ("Solution", "ArrayListSolutionQueue", "LightsOut"):
                if part.importer.homes.get(named(owner)) in part.importer.code:
                    part.module(owner)
            if part.skipped:
                raise part.skipped
        case ["copy", name, other]:
            sizes[name] = sizes[other]
            objects[name] = copy(objects[other], sizes[other])
        case ["queue", name]:
            objects[name] = part.class_named("ArrayListSolutionQueue")()
        case ["enqueue", _, name]:
            part.method(target, "enqueue")(objects[name])
        case ["dequeue", _]:
            return name_of(part.method(target, "dequeue")())
        case ["solve", name, width, height, budget]:
            objects[name] = []
            solve = part.function("LightsOut", "solve")
            tally.reset(int(budget))
            result = solve(int(width), int(height))
            listed = hasattr(result, "__iter__")
            objects[name] = list(result) if listed else []
            enqueues, dequeues, *questions = tally.calls.values()
            return [len(objects[name]) if listed else -1, enqueues, dequeues, tally.longest, *questions]
        case ["each", name, "works"]:
            return [truth(part.method(each, "isSuccessful")()) for each in objects[name]]
        case ["each", name, view]:
            return [fields(each) if view == "fields" else text(each) for each in objects[name]]
        case ["main", budget, *arguments]:
            run_main(int(budget), arguments)
        case ["banner"]:
            part.function("StudentInfo", "display")()
        case ["fresh"]:
            part.forget()
        case ["load", name, *stand_ins]:
            if "part" in globals():
                part.forget()
                sys.meta_path.remove(part.importer)
            part = Part(name, stand_ins)
            sys.meta_path.insert(0, part.importer)
        case ["quit"]:
            os._exit(0)
    return None


def fill(solution: Any, moves: str) -> None:
    for move in moves.strip("-"):
        part.method(solution, "setNext")(move == "T")


def truth(value: object) -> object:
    """1 and 0 serve as True and False, as they do in an `if`. Anything else is described."""
    return bool(value) if isinstance(value, int) else repr(value)[:80]


def argument(word: str) -> object:
    kind, _, value = word.partition(":")
    return bytes.fromhex(value).decode() if kind in ("String", "char") else json.loads(value)


def simple(result: object, returns: str) -> object:
    if returns == "boolean":
        return truth(result)
    fits = type(result) in (type(None), bool, float, str) or (type(result) is int and result.bit_length() < 128)
    return result if fits else f"<{type(result).__name__}>"


def text(solution: Any) -> str:
    """An object's address differs from run to run, and a mark must not."""
    return ADDRESS.sub(" at 0x000000", str(part.method(solution, "toString")()))


def fields(value: Any) -> list[str]:
    names = sorted(getattr(value, "__dict__", None) or getattr(value, "__slots__", ()))
    return [f"{name}={getattr(value, name, None)!r}" for name in names]


def statics(kind: type) -> list[str]:
    """What every object of the class shares: the class's own data, and its module's."""
    shared: dict[str, Any] = {}
    for each in reversed(kind.__mro__):
        if each.__module__ in part.importer.code:
            shared |= vars(sys.modules[each.__module__]) | dict(vars(each))
    data = {name: value for name, value in shared.items() if isinstance(value, int | str | list | dict | set)}
    return [f"{name}={value!r}" for name, value in data.items() if not name.startswith("__")]


def aliased(board: Any) -> str | None:
    """The name of a field whose first two rows are one and the same list."""
    for name, rows in getattr(board, "__dict__", {}).items():
        if isinstance(rows, list) and len(rows) > 1 and isinstance(rows[0], list) and rows[0] is rows[1]:
            return str(name)
    return None


def contents(queue: Any) -> list[list[str]]:
    """The boards that a queue holds, in order, each as its variable and the type of what holds it."""
    found = []
    for holder in [getattr(queue, name, ()) for name in dir(queue) if not name.startswith("__")]:
        if hasattr(holder, "append") and hasattr(holder, "__iter__"):
            found += [[name_of(each), type(holder).__name__] for each in holder if each is not None]
    return found


def copy(original: Any, size: tuple[int, int]) -> Any:
    """Python has one constructor per class, so the copy constructor comes in several forms."""
    kind = type(original)
    code = getattr(kind.__init__, "__wrapped__", kind.__init__).__code__
    names = code.co_varnames[1 : code.co_argcount + code.co_kwonlyargcount]
    if len(names) > 2 and names[2].lower().startswith(("other", "sol", "copy", "source", "orig")):
        return kind(*size, **{names[2]: original})
    methods = [name for name in dir(kind) if name.startswith(("copy", "clone", "deep", "from", "__copy__"))]
    try:
        return kind(original)
    except (TypeError, AttributeError) as error:
        if methods:
            return getattr(kind, methods[-1])(original)
        if hasattr(kind, "__deepcopy__"):
            return original.__deepcopy__({})
        if "required positional" in str(error):
            raise Absent("constructor") from None
        raise


def name_of(value: Any) -> str:
    """The variable that holds this object or, since a queue may store copies, one with the same contents."""
    names = [name for name, each in objects.items() if each is value] or [
        name for name, each in objects.items() if type(each) is type(value) and fields(each) == fields(value)
    ]
    return names[0] if names else "None" if value is None else "another object"


def run_main(budget: int, arguments: list[str]) -> None:
    tally.reset(budget)
    sys.argv = ["lights_out.py", *arguments]
    try:
        part.importer.run_as_main(part.importer.homes[named("LightsOut")])
    except SystemExit:
        pass
    for _ in range(10):  # a thread may still be printing, but one that never ends costs nothing
        if _thread._count():
            real_sleep(0.02)
    for stream in (sys.stdout, sys.stderr):
        if stream and not stream.closed:
            stream.flush()


def sleep(seconds: float) -> None:
    """Replaces time.sleep. Other threads do sleep, or one that idles in a loop would use up the time."""
    if _thread.get_ident() != main_thread:
        real_sleep(seconds)


def attempt(words: list[str]) -> list[object]:
    value, status, details = None, "ok", []
    try:
        value = perform(words)
    except BaseException as error:
        statuses = {Absent: "absent", Broken: "broken", SystemExit: "exit", MemoryError: "memory"}
        status = statuses.get(type(error), "threw")
        frames, trace = [], error.__traceback__
        while trace:
            code = trace.tb_frame.f_code
            if code.co_filename in part.importer.files:
                frames.append(f"{code.co_filename}:{trace.tb_lineno}:{code.co_name}")
            trace = trace.tb_next
        details = [f"{type(error).__name__}: {error}", " ".join(dict.fromkeys(reversed(frames)))]
    if captured.size > captured.cap:
        status = "flood"
    elif tally.calls["enqueue"] > tally.budget:
        status, tally.budget = "budget", float("inf")
    printed = [captured.take()] if captured.size or details else []
    return [status, tally.solved if words[0] == "main" else value, *printed, *details]


def main(mode: str, requests_file: str, replies_file: str, password: str) -> None:
    vars(builtins).update(_grader=hooks, exit=sys.exit, quit=sys.exit)
    vars(time).update(sleep=sleep)
    sys.setswitchinterval(0.0001)  # or a thread left spinning would hold up every reply
    gc.freeze()  # so that each collection looks only at what the team's code has made
    replies = open(replies_file, "w", buffering=1, newline="\n")
    encode = json.JSONEncoder(separators=(",", ":")).encode
    console = io.TextIOWrapper(captured, "utf-8", "replace", "\n", write_through=True)  # type: ignore[type-var]
    for line in open(requests_file, errors="replace"):
        if password not in line:
            continue
        cap, *steps = line.rstrip("\n").rpartition(password)[2].split(";")
        captured.cap = int(cap)
        objects.clear()
        tally.reset(float("inf"))
        if mode != "terminal":
            sys.stdout = sys.stderr = console
        for step in steps:
            replies.write(f"{password}{encode(attempt(step.split()))}\n")
        if _thread._count() > SPARE_THREADS:
            break  # left-over threads would use up the time of later calls
    os._exit(0)


if __name__ == "__main__":
    root = sys.argv[2]
    main(sys.argv[1], *sys.argv[3:6])
