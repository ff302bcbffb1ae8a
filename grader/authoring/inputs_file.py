"""inputs.yaml, where the staff say what the solution alone does not: which inputs are legal, and what to leave out."""

import random
from collections import defaultdict
from pathlib import Path
from typing import Annotated, Any

from pydantic import BeforeValidator
from ruamel.yaml.scalarstring import LiteralScalarString

from grader.model.assignment import MAIN, Assignment, Method
from grader.model.assignment_file import Format
from grader.model.calls import Call, Let, MethodCall, New
from grader.model.rubric import as_lines
from grader.model.script import LineReader
from grader.model.values import Collection, Other, Value, Variable, values_in
from grader.text import did_you_mean
from grader.yaml_edit import with_values
from grader.yaml_file import Strict, Where, YamlFile

FILE_NAME = "inputs.yaml"
TEMPLATE = """\
# What `grader new` cannot learn from the solution. After a change here, run it again on this folder.
format: 1

# Calls with legal inputs, one on each line. Inputs are then drawn to be like them: if every list is sorted, or has no
# repeats, so are those that are drawn.
#
#   examples: |
#     search(3, [1, 5, 10])
#     main() typing "2\\n7\\n"
examples:{examples}

# Or a few lines of Python that set each parameter. They have all of the module random, and `size` goes from 0 to 8.
#
#   draw:
#     search: |
#       x = randint(-5, 12)
#       seq = sorted(choices(range(10), k=size))
draw:

# Functions, methods or classes that students are not asked for.
leave_out: [{leave_out}]

# Files of the solution that students are handed.
given: [{given}]

# Names that students may not use, such as sorted or ArrayList. A method that uses one gets no marks.
banned: [{banned}]
"""


class WrittenInputs(Strict):
    format: Format
    examples: Annotated[list[str], BeforeValidator(as_lines)] = []
    draw: dict[str, str] = {}
    leave_out: list[str] = []
    given: list[str] = []
    banned: list[str] = []


class StaffInputs:
    """The file, read against what the solution declares."""

    def __init__(self, file: YamlFile, assignment: Assignment) -> None:
        self._file = file
        self._written = file.parse(WrittenInputs)
        self._assignment = assignment
        self.scripts: list[tuple[Call, ...]] = []
        """Each example, with the lines before it that it needs."""
        self.examples: dict[str, list[tuple[Value, ...]]] = defaultdict(list)
        """The arguments of each example, by the key of its method."""
        self.from_docstrings: set[str] = set()
        """The methods whose only examples are the solution's own. Those show the types, and not what is legal."""
        names = [name for member in assignment.members.values() for name in _names_of(member)]
        for name in self._written.draw:
            if name not in names:
                file.fail(("draw", name), f"the solution has no '{name}'{did_you_mean(name, names)}")
        reader, earlier = LineReader(assignment, 1), list[Call]()
        for index, line in enumerate(self._written.examples):
            try:
                self._add(line, reader, earlier)
            except ValueError as error:
                file.fail(("examples", index), str(error))

    def add_docstring(self, lines: list[str]) -> None:
        """A line that we cannot read ends it, since a docstring may hold any Python."""
        reader, earlier = LineReader(self._assignment, 1), list[Call]()
        with_examples = self.examples.keys() - self.from_docstrings
        for line in lines:
            try:
                self._add(line, reader, earlier, skip=with_examples)
            except ValueError:
                break
        self.from_docstrings = self.examples.keys() - with_examples

    def _add(self, line: str, reader: LineReader, earlier: list[Call], skip: set[str] | None = None) -> None:
        if not line.strip() or line.strip().startswith("#"):
            return
        call = reader.read(line.strip().removesuffix(";")).call
        if isinstance(call, New | MethodCall):
            values = {Variable(each.variable): each.value for each in earlier if isinstance(each, Let)}
            arguments = tuple(values.get(each, each) if isinstance(each, Variable) else each for each in call.arguments)
            if call.key not in (skip or ()):
                self.examples[call.key].append(arguments)
            if isinstance(call, MethodCall) and not call.target and not call.variable:
                call = MethodCall(None, call.key, arguments, typed=call.typed)
            self.scripts.append((*earlier, call) if call.uses else (call,))
        if call.makes or call.uses:
            earlier.append(call)

    def draws(self, method: Method) -> bool:
        return self._code_for(method) is not None

    def _code_for(self, method: Method) -> str | None:
        return next((name for name in _names_of(method) if name in self._written.draw), None)

    def draw(self, method: Method, size: int, seed: float) -> dict[str, Value]:
        """What the staff's own lines set, by the name of each parameter. For a call that reads input, also `typed`."""
        name = self._code_for(method)
        if name is None:
            return {}
        random.seed(seed)
        variables: dict[str, Any] = {word: getattr(random, word) for word in random.__all__}
        variables["size"] = size
        before = dict(variables)
        wanted = ["args" if method.key == MAIN else parameter.name for parameter in method.parameters] + ["typed"]
        try:
            exec(self._written.draw[name], variables)
            is_set = [word for word in wanted if word in variables and variables[word] is not before.get(word)]
            drawn = {word: _as_a_value(variables[word]) for word in is_set}
        except Exception as error:
            self._file.fail(("draw", name), f"these lines fail: {type(error).__name__}: {error}")
        if "size" in wanted:
            drawn["size"] = _as_a_value(variables["size"])
        if not drawn:
            self._file.fail(("draw", name), f"these lines set none of {', '.join(wanted)}")
        return drawn


def _names_of(member: Method) -> list[str]:
    return [member.key, f"{member.owner}.{member.name}", member.name]


def _as_a_value(drawn: Any) -> Value:
    if drawn is None:
        return Other.NULL
    if isinstance(drawn, bool | int | float | str):
        return drawn
    if isinstance(drawn, dict):
        return Collection("map", tuple(map(_as_a_value, drawn.items())))
    if isinstance(drawn, set | frozenset):
        return Collection("set", tuple(map(_as_a_value, sorted(drawn, key=repr))))
    if isinstance(drawn, list | tuple):
        return Collection(type(drawn).__name__, tuple(map(_as_a_value, drawn)))
    raise ValueError(f"a script cannot hold a {type(drawn).__name__}")


def new_file(path: Path, examples: tuple[str, ...], **lists: tuple[str, ...]) -> YamlFile:
    """The template, with what the command line gave."""
    block = " |" + "".join(f"\n  {line}" for example in examples for line in example.split("\n")) if examples else ""
    quoted = {key: ", ".join(map(repr, words)) for key, words in lists.items()}
    return YamlFile(path, TEMPLATE.format(examples=block, **quoted))


def with_more(file: YamlFile, examples: tuple[str, ...], **lists: tuple[str, ...]) -> YamlFile:
    """The staff's file, with what the command line gave added to it."""
    written = file.parse(WrittenInputs).model_dump()
    values: dict[Where, object] = {}
    for key, words in lists.items():
        if more := [word for word in words if word not in written[key]]:
            values[key,] = written[key] + more
    if more := [line for line in examples if line not in written["examples"]]:
        values["examples",] = LiteralScalarString("\n".join(written["examples"] + more) + "\n")
    return with_values(file, values)


def as_typed(drawn: Value | None) -> str | None:
    """The staff may set `typed` to one text, or to a list of lines."""
    if drawn is None:
        return None
    return "".join(str(line).removesuffix("\n") + "\n" for line in values_in(drawn))
