"""Makes objects, calls methods and says what it saw. It knows no right answer.

It runs in the sandbox with the standard library alone. docs/maintaining.md lists the steps.
"""

import _thread
import builtins
import io
import json
import marshal
import os
import sys
import time
from collections.abc import Callable
from importlib.machinery import ModuleSpec
from types import ModuleType
from typing import Any

KEPT_BYTES = 1 << 17
SPARE_THREADS = 4
PROTOCOLS = {"equals": "__eq__", "toString": "__str__"}


class Stop(BaseException):
    """Not an Exception, so that the student's own handlers let it through."""


class Absent(Exception):
    pass


class Tally:
    """Counts calls. The grader adds a call to it at the top of each counted function."""

    def reset(self, budget: float) -> None:
        self.enqueues = self.dequeues = self.longest = self.asks = self.finishes = 0
        self.budget = budget
        self.solved: str | None = None

    def enqueue(self) -> None:
        self.enqueues += 1
        if self.enqueues - self.dequeues > self.longest:
            self.longest = self.enqueues - self.dequeues
        if self.enqueues > self.budget:
            raise Stop

    def dequeue(self) -> None:
        self.dequeues += 1

    def stillpossible(self) -> None:
        self.asks += 1

    def finish(self) -> None:
        self.finishes += 1

    def solve(self, width: object, height: object) -> None:
        self.reset(self.budget)  # main may call solve many times, and the budget is for each
        self.solved = f"{width} {height}"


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


class Part:
    """One part's modules, compiled by the grader. It is the importer for them."""

    def __init__(self, folder: str) -> None:
        with open(os.path.join(folder, "part.marshal"), "rb") as file:
            self.code, self.homes = marshal.load(file)
        self.found: dict[tuple[type, str], str] = {}

    def forget(self) -> None:
        self.found.clear()
        for name in self.code:
            sys.modules.pop(name, None)

    def find_spec(self, name: str, *_: object) -> ModuleSpec | None:
        return ModuleSpec(name, self) if name in self.code else None  # type: ignore[arg-type]

    def create_module(self, spec: ModuleSpec) -> None:
        return None

    def exec_module(self, module: ModuleType) -> None:
        self.run(module.__name__, module)

    def run(self, name: str, module: ModuleType) -> None:
        module.__file__ = f"{name}.py"
        try:
            exec(self.code[name], vars(module))
        except (Exception, SystemExit):
            # Without a __name__ guard, importing runs main, and a bug in main must not cost solve.
            if module.__name__ != self.homes.get("LightsOut") or not {"solve", "LightsOut"} & set(vars(module)):
                raise

    def module(self, name: str) -> Any:
        if name not in self.homes:
            raise Absent(name)
        if self.homes[name] not in sys.modules:
            sys.argv = ["lights_out.py"]
            __import__(self.homes[name])
            tally.reset(tally.budget)
            captured.take()
        return sys.modules[self.homes[name]]

    def method(self, target: Any, name: str) -> Callable[..., Any]:
        key = type(target), name
        if key not in self.found or isinstance(target, type | ModuleType):
            named = [each for each in dir(target) if each[0] != "_" and each.replace("_", "").lower() == name.lower()]
            named.sort(key=lambda each: not callable(getattr(type(target), each, None)))
            protocol = PROTOCOLS.get(name)
            if protocol and (not named or getattr(type(target), protocol) is not getattr(object, protocol)):
                named = [protocol]
            if not named:
                raise Absent(name)
            self.found[key] = named[0]
        member = getattr(target, self.found[key])
        return member if callable(member) else lambda: member

    def function(self, owner: str, name: str) -> Callable[..., Any]:
        """A function of the module, or a method of its class, static or not."""
        module = self.module(owner)
        try:
            return self.method(module, name)
        except Absent:
            holder = getattr(module, owner, None)
        function = self.method(holder, name)
        takes_self = getattr(function, "__code__", None) and function.__code__.co_varnames[:1] == ("self",)
        return self.method(holder(), name) if takes_self and holder else function


tally = Tally()
captured = Capture()
objects: dict[str, Any] = {}
sizes: dict[str, tuple[int, int]] = {}
part: Part


def perform(words: list[str]) -> object:
    global part
    target = objects.get(words[1]) if len(words) > 1 else None
    match words:
        case ["new", name, width, height, moves]:
            objects.pop(name, None)
            sizes[name] = int(width), int(height)
            objects[name] = part.module("Solution").Solution(*sizes[name])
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
        case ["fields", _]:
            return fields(target)
        case ["copy", name, other]:
            sizes[name] = sizes[other]
            objects[name] = copy(objects[other], sizes[other])
        case ["queue", name]:
            objects[name] = part.module("ArrayListSolutionQueue").ArrayListSolutionQueue()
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
            calls = tally.enqueues, tally.dequeues, tally.longest, tally.asks, tally.finishes
            return [len(objects[name]) if listed else -1, *calls]
        case ["each", name, view]:
            return [fields(each) if view == "fields" else text(each) for each in objects[name]]
        case ["main", budget, *arguments]:
            run_main(int(budget), arguments)
        case ["banner"]:
            part.function("StudentInfo", "display")()
        case ["fresh"]:
            part.forget()
        case ["load", name]:
            if "part" in globals():
                part.forget()
                sys.meta_path.remove(part)
            part = Part(os.path.join(root, name))
            sys.meta_path.insert(0, part)
        case ["quit"]:
            os._exit(0)
    return None


def fill(solution: Any, moves: str) -> None:
    for move in moves.strip("-"):
        part.method(solution, "setNext")(move == "T")


def truth(value: object) -> object:
    """1 and 0 serve as True and False, as they do in an `if`. None is a forgotten return."""
    return bool(value) if isinstance(value, int) else repr(value)[:80]


def text(solution: Any) -> str:
    return str(part.method(solution, "toString")())


def fields(value: Any) -> list[str]:
    names = sorted(getattr(value, "__dict__", None) or getattr(value, "__slots__", ()))
    return [repr(getattr(value, name, None)) for name in names]


def copy(original: Any, size: tuple[int, int]) -> Any:
    """Python has one constructor per class, so the copy constructor comes in several forms."""
    kind = type(original)
    code = kind.__init__.__code__
    names = code.co_varnames[1 : code.co_argcount + code.co_kwonlyargcount]
    if len(names) > 2 and names[2].lower().startswith(("other", "sol", "copy", "source", "orig")):
        return kind(*size, **{names[2]: original})
    methods = [name for name in dir(kind) if name.startswith(("copy", "clone", "deep", "from", "__copy__"))]
    try:
        return kind(original)
    except (TypeError, AttributeError):
        if methods:
            return getattr(kind, methods[-1])(original)
        if hasattr(kind, "__deepcopy__"):
            return original.__deepcopy__({})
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
        part.run(part.homes["LightsOut"], ModuleType("__main__"))
    except SystemExit:
        pass
    for _ in range(10):  # a thread may still be printing, but one that never ends costs nothing
        if _thread._count():
            time.sleep(0.02)
    for stream in (sys.stdout, sys.stderr):
        if stream and not stream.closed:
            stream.flush()


def attempt(words: list[str]) -> list[object]:
    value, status, details = None, "ok", []
    try:
        value = perform(words)
    except BaseException as error:
        statuses = {Absent: "absent", SystemExit: "exit", MemoryError: "memory"}
        status = statuses.get(type(error), "threw")
        frames, trace = [], error.__traceback__
        while trace:
            code = trace.tb_frame.f_code
            if code.co_filename[:-3] in part.code:
                frames.append(f"{code.co_filename}:{trace.tb_lineno}:{code.co_name}")
            trace = trace.tb_next
        details = [f"{type(error).__name__}: {error}", " ".join(dict.fromkeys(reversed(frames)))]
    if captured.size > captured.cap:
        status = "flood"
    elif tally.enqueues > tally.budget:
        status, tally.budget = "budget", float("inf")
    printed = [captured.take()] if captured.size or details else []
    return [status, tally.solved if words[0] == "main" else value, *printed, *details]


def main(mode: str, requests_file: str, replies_file: str, password: str) -> None:
    vars(builtins).update(_grader_tally=tally, exit=sys.exit, quit=sys.exit)
    sys.setswitchinterval(0.0001)  # or a thread left spinning would hold up every reply
    replies = open(replies_file, "a", buffering=1)
    encode = json.JSONEncoder(separators=(",", ":")).encode
    console = io.TextIOWrapper(captured, "utf-8", "replace", write_through=True)  # type: ignore[type-var]
    for line in open(requests_file, errors="replace"):
        if password not in line:
            continue
        cap, *steps = line.rstrip("\n").rpartition(password)[2].split(";")
        captured.cap = int(cap)
        objects.clear()
        tally.reset(float("inf"))
        if mode == "quiet":
            sys.stdout = sys.stderr = console
        for step in steps:
            replies.write(f"{password}{encode(attempt(step.split()))}\n")
        if _thread._count() > SPARE_THREADS:
            break  # left-over threads would use up the time of later calls
    os._exit(0)


if __name__ == "__main__":
    root = sys.argv[2]
    main(sys.argv[1], *sys.argv[3:6])
