"""Reads steps, makes the calls that they ask for, and says what it saw. It knows no right answer.

docs/probe.md lists the steps.
"""

import _thread
import builtins
import gc
import io
import json
import marshal
import operator
import os
import re
import sys
import time
from collections.abc import Callable
from functools import cache
from types import ModuleType
from typing import Any, NamedTuple

KEPT_BYTES = 1 << 17
SPARE_THREADS = 4
PYC_HEADER_BYTES = 16
# As in <Board object at 0x7f3a2c>.
ADDRESS = re.compile(r" at 0x[0-9a-f]+")
PROTOCOLS = {"equals": "__eq__", "toString": "__str__"}
# Python can do these without the method itself, as it finds `a > b` by asking `b < a`.
FALLBACKS: dict[str, Callable[..., Any]] = {
    "__lt__": operator.lt,
    "__le__": operator.le,
    "__gt__": operator.gt,
    "__ge__": operator.ge,
    "__ne__": operator.ne,
    "__contains__": operator.contains,
    "__bool__": bool,
    "__hash__": hash,
    "__iter__": iter,
}
# How the name of a method begins if it makes a copy, and that of a parameter if it is for the object to copy.
# survey.py has the same two lists.
COPY_METHODS = ("copy", "clone", "deep", "from", "__copy__")
ORIGINALS = ("other", "sol", "copy", "source", "orig")


class Stop(BaseException):
    """Not an Exception, so that the student's own handlers let it through."""


class Absent(Exception):
    """The team has no such class or method."""


class Broken(BaseException):
    """Raised by a function that does not compile."""


STATUS_OF_ERROR = {Absent: "absent", Broken: "broken", SystemExit: "exit", MemoryError: "memory"}


class Declared(NamedTuple):
    """A constructor or a method of the assignment."""

    name: str
    owner: str
    returns: str
    takes: list[str]


class Extra:
    """What an exercise adds to the probe. This one adds nothing. An exercise may supply a class of the same name."""

    def begin_request(self) -> None:
        pass

    def begin_step(self, words: list[str]) -> None:
        pass

    def imported(self) -> None:
        """One of the team's modules has just been run."""

    def perform(self, words: list[str]) -> object:
        """Performs a step that the probe does not know."""
        raise ValueError(words[0])

    def was_over_budget(self) -> bool:
        """Asked once after each step."""
        return False

    def value_of(self, step: str, returned: object) -> object:
        """The value to reply with, however the step ended."""
        return returned


class Hooks:
    """What the grader's edits to a team's code call, as `_grader`."""

    def absent(self) -> None:
        raise Absent("class")

    def broken(self) -> None:
        raise Broken

    def skip(self) -> None:
        """A top-level statement threw. The rest of its file is loaded, and the step `imports` reports it."""
        build.skipped = build.skipped or sys.exception()

    def skip_unless_main(self, module_name: str) -> None:
        """Without a __name__ guard, importing the program runs main, and a bug in main must cost nothing else."""
        if module_name == "__main__":
            raise


def names_for(target: Any, name: str) -> list[str]:
    """The team's names for one of the handout's methods, in camelCase or in snake_case."""
    if name.startswith("__"):
        return [name] if hasattr(target, name) else []
    wanted = name.replace("_", "").lower()
    found = []
    for theirs in dir(target):
        if theirs[0] != "_" and theirs.replace("_", "").lower() == wanted:
            found.append(theirs)
    return found


def best_name_for(target: Any, name: str) -> str:
    """The name by which to call one of the handout's methods. A method wins over a field that is spelt alike."""
    kind = type(target)
    theirs = names_for(target, name)
    theirs.sort(key=lambda spelling: (not callable(getattr(kind, spelling, None)), spelling != name))
    protocol = PROTOCOLS.get(name)
    if not theirs:
        if protocol:
            return protocol
        raise Absent(name)
    if protocol and getattr(kind, protocol) is not getattr(object, protocol):
        return protocol  # the team wrote __eq__ or __str__ too
    return theirs[0]


class Capture(io.RawIOBase):
    """What student code prints during one step. It keeps both ends of a long output."""

    size = 0
    cap = 0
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
        self.size = 0
        self.kept = bytearray()
        return text


class Keyboard(io.StringIO):
    """Typed input. It marks in the output each place where a line is read."""

    def readline(self, size: int = -1) -> str:  # type: ignore[override]
        captured.write(b"\x05")
        return super().readline(size)

    def read(self, size: int | None = -1) -> str:
        captured.write(b"\x05" * (1 + self.getvalue().count("\n", self.tell())))
        return super().read(size)


@cache
def ours(name: str) -> Any:
    """One of the files beside this one. They are not on the path, where a team's module could hide them."""
    module = ModuleType(name)
    with open(os.path.join(root, f"grader_{name}.pyc"), "rb") as file:
        exec(marshal.loads(file.read()[PYC_HEADER_BYTES:]), vars(module))
    return module


def read_declarations() -> None:
    """A line is `class KEY NAME`, `given KEY NAME` or `member KEY NAME OWNER RETURNS TYPES...`."""
    with open(os.path.join(root, "grader_declarations.txt")) as file:
        for line in file:
            kind, key, name, *rest = line.split()
            names[key] = name
            if kind == "class":
                class_names.append(name)
            elif kind == "member":
                owner, returns, *takes = rest
                members[key] = Declared(name, owner, returns, takes)


class LoadedBuild:
    """One folder's code, and the ways to find the handout's classes and methods in it, by their names."""

    def __init__(self, folder: str) -> None:
        self.importer = ours("importer").Importer(os.path.join(root, folder, "part.marshal"))
        self.found: dict[tuple[Any, str], str] = {}
        self.skipped: BaseException | None = None

    def forget(self) -> None:
        self.found.clear()
        self.importer.forget()

    def module(self, owner: str) -> Any:
        """The module that holds this class. It is imported when first asked for, and what that prints is dropped."""
        name = self.importer.homes.get(owner)
        if name is None:
            raise Absent(owner)
        if name not in sys.modules:
            sys.argv = [f"{name}.py"]
            __import__(name)
            extra.imported()
            captured.take()
        return sys.modules[name]

    def class_named(self, name: str) -> Any:
        module = self.module(name)
        if not hasattr(module, name):
            raise self.skipped or Absent(name)
        return getattr(module, name)

    def method(self, target: Any, name: str) -> Callable[..., Any]:
        """The team's method for one of the handout's. A field or a property serves as a method that returns it."""
        key = type(target), name
        # Modules all have the same type, as do classes, so what was found for one says nothing of the next.
        if key not in self.found or isinstance(target, type | ModuleType):
            self.found[key] = best_name_for(target, name)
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
        code = getattr(getattr(function, "__wrapped__", function), "__code__", None)
        takes_self = code and code.co_varnames[:1] == ("self",)
        if takes_self and holder:
            return self.method(holder(), name)
        return function


hooks = Hooks()
real_sleep = time.sleep
main_thread = _thread.get_ident()
captured = Capture()
names: dict[str, str] = {}
class_names: list[str] = []
members: dict[str, Declared] = {}
objects: dict[str, Any] = {}  # by the variable that a script calls it
made_with: dict[str, list[Any]] = {}  # the arguments that each variable's constructor was given
recorders: list[Any] = []  # the one from steps.py, while a call is being recorded
build: LoadedBuild
extra: Extra
values: Any  # the module values.py


def perform(words: list[str]) -> object:
    match words:
        case ["new", variable, key, *rest]:
            construct(variable, members[key], rest)
        case ["call", target, key, *arguments]:
            return as_reply(call(target, key, arguments), members[key])
        case ["keep", variable, target, key, *arguments]:
            objects[variable] = call(target, key, arguments)
            return as_reply(objects[variable], members[key])
        case ["typing", typed, *step]:
            return with_typing(argument(typed), step)
        case ["let", variable, _, word]:
            objects[variable] = argument(word)
        case ["item", variable, holder, index]:
            objects[variable] = objects[holder][int(index)]
            return values.ReplyWriter(objects).as_reply(objects[variable])
        case ["look", variable]:
            return values.ReplyWriter(objects).as_reply(objects.get(variable))
        case ["clear", variable]:
            objects[variable].clear()
        case ["snapshot", variable]:
            return values.snapshot(objects.get(variable))
        case ["console"]:
            sys.stderr = io.StringIO()
        case ["record", *what]:
            recorders.append(ours("steps").Recorder(what))
        case ["recorded"]:
            return recorders.pop().recorded()
        case ["repeat", variable, key, letters]:
            repeat(objects.get(variable), key, letters)
        case ["fields", variable]:
            return fields(objects.get(variable))
        case ["statics", key]:
            return statics(build.class_named(names[key]))
        case ["load", folder, *_]:
            load(folder)
        case ["fresh"]:
            build.forget()
            free_old_modules()
        case ["imports"]:
            for owner in class_names:
                if build.importer.homes.get(owner) in build.importer.code:
                    build.module(owner)
            if build.skipped:
                raise build.skipped
        case ["quit"]:
            os._exit(0)
        case _:
            return extra.perform(words)
    return None


def load(folder: str) -> None:
    global build
    if "build" in globals():
        build.forget()
        sys.meta_path.remove(build.importer)
    build = LoadedBuild(folder)
    sys.meta_path.insert(0, build.importer)
    free_old_modules()


def free_old_modules() -> None:
    """A module's variables would otherwise outlive it, and count against the next run's memory."""
    gc.collect()


def construct(variable: str, constructor: Declared, words: list[str]) -> None:
    """The words are its arguments, and perhaps `then KEY LETTERS`."""
    count = words.index("then") if "then" in words else len(words)
    arguments = list(map(argument, words[:count]))
    objects.pop(variable, None)
    if constructor.takes == [constructor.owner] and words[:1] != ["null"] and count:
        original = words[0].removeprefix("@")
        made_with[variable] = made_with.get(original, [])
        objects[variable] = copy(objects[original], made_with[variable])
    else:
        made_with[variable] = arguments
        objects[variable] = build.class_named(constructor.owner)(*arguments)
    if len(words) > count:
        _, key, letters = words[count:]
        repeat(objects[variable], key, letters)


def repeat(target: Any, key: str, letters: str) -> None:
    """Calls a method once for each letter: with True for T, and with False for F. "-" stands for no letters."""
    for letter in letters.strip("-"):
        build.method(target, names[key])(letter == "T")


def call(variable: str, key: str, words: list[str]) -> object:
    """The variable is "-" for a function or a static method."""
    method = members[key]
    arguments = list(map(argument, words))
    target = objects.get(variable)
    if key == "main":
        run_main(*arguments)
        return None
    if variable == "-":
        return build.function(method.owner, method.name)(*arguments)
    if method.name == "toString":
        return text(target)
    if method.returns == "property":  # one that is being set
        setattr(target, best_name_for(target, method.name), *arguments)
        return None
    if method.name in FALLBACKS:
        return FALLBACKS[method.name](target, *arguments)
    result = build.method(target, method.name)(*arguments)
    if method.name == "equals" and result is NotImplemented:
        return False
    return result


def with_typing(typed: str, step: list[str]) -> object:
    keyboard, sys.stdin = sys.stdin, Keyboard(typed)
    try:
        return perform(step)
    finally:
        sys.stdin = keyboard


def argument(word: str) -> Any:
    return values.read(word, objects)


def as_reply(result: object, method: Declared) -> object:
    """What a method returned, in a form that JSON can carry."""
    if method.returns == "boolean":
        return truth(result)
    if method.returns == "void":
        return None
    return values.ReplyWriter(objects).as_reply(result)


def truth(value: object) -> object:
    """1 and 0 serve as True and False, as they do in an `if`. Anything else is described."""
    if isinstance(value, int):
        return bool(value)
    return repr(value)[:80]


def text(target: Any) -> str:
    """The object as a string. Any address in it is blanked, since that differs from run to run and a mark must not."""
    return ADDRESS.sub(" at 0x000000", str(build.method(target, "toString")()))


def fields(value: Any) -> list[str]:
    field_names = getattr(value, "__dict__", None) or getattr(value, "__slots__", ())
    return [f"{name}={getattr(value, name, None)!r}" for name in sorted(field_names)]


def statics(kind: type) -> list[str]:
    """What every object of the class shares: the class's own data, and its module's."""
    shared: dict[str, Any] = {}
    for ancestor in reversed(kind.__mro__):
        if ancestor.__module__ in build.importer.code:
            shared.update(vars(sys.modules[ancestor.__module__]))
            shared.update(vars(ancestor))
    data = {name: value for name, value in shared.items() if isinstance(value, int | str | list | dict | set)}
    return [f"{name}={value!r}" for name, value in data.items() if not name.startswith("__")]


def copy(original: Any, its_arguments: list[Any]) -> Any:
    """Python has one constructor per class, so the copy constructor comes in several forms."""
    kind = type(original)
    code = getattr(kind.__init__, "__wrapped__", kind.__init__).__code__
    parameters = code.co_varnames[1 : code.co_argcount + code.co_kwonlyargcount]
    further = parameters[len(its_arguments) :]
    if further and further[0].lower().startswith(ORIGINALS):  # such as __init__(self, width, height, other=None)
        return kind(*its_arguments, **{further[0]: original})
    methods = [name for name in dir(kind) if name.startswith(COPY_METHODS)]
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


def run_main(arguments: list[str]) -> None:
    module = build.importer.homes[members["main"].owner]
    sys.argv = [f"{module}.py", *arguments]
    try:
        build.importer.run_as_main(module)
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
    """Performs one step. The reply is its status and value, then what it printed, then its error and stack, if any."""
    value = None
    status = "ok"
    details = []
    try:
        extra.begin_step(words)
        value = perform(words)
    except BaseException as error:
        status = STATUS_OF_ERROR.get(type(error), "threw")
        stack = students_stack(error)
        types = " ".join(kind.__name__ for kind in type(error).__mro__)
        details = [f"{type(error).__name__}: {error}", stack, types]
    if captured.size > captured.cap:
        status = "flood"
    elif extra.was_over_budget():
        status = "budget"
    if captured.size or details:
        details.insert(0, captured.take())
    return [status, extra.value_of(words[0], value), *details]


def students_stack(error: BaseException) -> str:
    """The frames in the team's files, innermost first and without repeats, as `file:line:function` words."""
    frames = []
    trace = error.__traceback__
    while trace:
        code = trace.tb_frame.f_code
        if code.co_filename in build.importer.files:
            frames.append(f"{code.co_filename}:{trace.tb_lineno}:{code.co_name}")
        trace = trace.tb_next
    return " ".join(dict.fromkeys(reversed(frames)))


def main(mode: str, requests_file: str, replies_file: str, password: str) -> None:
    """Answers requests until there are no more. A request is a line: the password, a cap on output, then its steps."""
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
        extra.begin_request()
        if mode != "terminal":
            sys.stdout = sys.stderr = console
        for step in steps:
            replies.write(f"{password}{encode(attempt(step.split()))}\n")
        if _thread._count() > SPARE_THREADS:
            break  # left-over threads would use up the time of later calls
    os._exit(0)


if __name__ == "__main__":
    root = sys.argv[2]
    read_declarations()
    values = ours("values")
    extra = Extra()
    if os.path.exists(os.path.join(root, "grader_extra.pyc")):
        extra = ours("extra").Extra(sys.modules[__name__])
    main(sys.argv[1], *sys.argv[3:6])
