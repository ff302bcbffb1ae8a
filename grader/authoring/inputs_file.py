"""inputs.yaml, where the staff say what the solution alone does not: which inputs are legal, and what to leave out."""

import random
from collections import defaultdict
from collections.abc import Iterable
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
        self._check_the_names_under_draw()
        self._read_examples()

    def _check_the_names_under_draw(self) -> None:
        names = []
        for member in self._assignment.members.values():
            names += _names_of(member)
        for name in self._written.draw:
            if name not in names:
                self._file.fail(("draw", name), f"the solution has no '{name}'{did_you_mean(name, names)}")

    def _read_examples(self) -> None:
        reader = LineReader(self._assignment, 1)
        earlier: list[Call] = []
        for index, line in enumerate(self._written.examples):
            try:
                self._add_example(line, reader, earlier, skip=set())
            except ValueError as error:
                self._file.fail(("examples", index), str(error))

    def add_docstring(self, lines: list[str]) -> None:
        """Adds a docstring's examples, up to the first line that we cannot read: a docstring may hold any Python."""
        reader = LineReader(self._assignment, 1)
        earlier: list[Call] = []
        with_staff_examples = self.examples.keys() - self.from_docstrings
        for line in lines:
            try:
                self._add_example(line, reader, earlier, skip=with_staff_examples)
            except ValueError:
                break
        self.from_docstrings = self.examples.keys() - with_staff_examples

    def _add_example(self, line: str, reader: LineReader, earlier: list[Call], skip: set[str]) -> None:
        """`earlier` gathers the calls that later lines may need. The methods in `skip` get no more arguments."""
        line = line.strip()
        if not line:
            return
        if line.startswith("#"):
            return
        call = reader.read(line.removesuffix(";")).call
        if isinstance(call, New | MethodCall):
            arguments = _with_variables_filled_in(call.arguments, earlier)
            if call.key not in skip:
                self.examples[call.key].append(arguments)
            if isinstance(call, MethodCall) and not call.target and not call.variable:
                call = MethodCall(None, call.key, arguments, typed=call.typed)
            if call.uses:
                self.scripts.append((*earlier, call))
            else:
                self.scripts.append((call,))
        if call.makes or call.uses:
            earlier.append(call)

    def draws(self, method: Method) -> bool:
        """Have the staff written lines that draw this method's inputs?"""
        return self._name_under_draw(method) is not None

    def _name_under_draw(self, method: Method) -> str | None:
        for name in _names_of(method):
            if name in self._written.draw:
                return name
        return None

    def draw(self, method: Method, size: int, seed: float) -> dict[str, Value]:
        """What the staff's own lines set, by the name of each parameter. For a call that reads input, also `typed`."""
        name = self._name_under_draw(method)
        if name is None:
            return {}
        random.seed(seed)
        variables: dict[str, Any] = {word: getattr(random, word) for word in random.__all__}
        variables["size"] = size
        before = dict(variables)
        wanted = _variables_to_draw(method)

        drawn = {}
        try:
            exec(self._written.draw[name], variables)
            for word in wanted:
                if word not in variables:
                    continue
                # A parameter may be named like one of random's functions, so being there is not enough.
                if variables[word] is not before.get(word):
                    drawn[word] = _as_a_value(variables[word])
        except Exception as error:
            self._file.fail(("draw", name), f"these lines fail: {type(error).__name__}: {error}")
        if "size" in wanted:
            drawn["size"] = _as_a_value(variables["size"])
        if not drawn:
            self._file.fail(("draw", name), f"these lines set none of {', '.join(wanted)}")
        return drawn


def _names_of(member: Method) -> list[str]:
    """The ways in which the staff may name it, the most exact first."""
    return [member.key, f"{member.owner}.{member.name}", member.name]


def _with_variables_filled_in(arguments: Iterable[Value], earlier: list[Call]) -> tuple[Value, ...]:
    """After `seq = [1, 5]`, the arguments of `search(3, seq)` are 3 and [1, 5]."""
    values = {}
    for call in earlier:
        if isinstance(call, Let):
            values[call.variable] = call.value
    filled_in = []
    for argument in arguments:
        if isinstance(argument, Variable):
            filled_in.append(values.get(argument.name, argument))
        else:
            filled_in.append(argument)
    return tuple(filled_in)


def _variables_to_draw(method: Method) -> list[str]:
    names = []
    for parameter in method.parameters:
        if method.key == MAIN:
            names.append("args")
        else:
            names.append(parameter.name)
    return [*names, "typed"]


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
    block = ""
    if examples:
        block = " |"
        for line in "\n".join(examples).split("\n"):
            block += f"\n  {line}"
    quoted = {key: ", ".join(map(repr, words)) for key, words in lists.items()}
    return YamlFile(path, TEMPLATE.format(examples=block, **quoted))


def with_more(file: YamlFile, examples: tuple[str, ...], **lists: tuple[str, ...]) -> YamlFile:
    """The staff's file, with what the command line gave added to it."""
    written = file.parse(WrittenInputs).model_dump()
    values: dict[Where, object] = {}
    for key, words in lists.items():
        new_words = _not_yet_in(written[key], words)
        if new_words:
            values[key,] = written[key] + new_words
    new_examples = _not_yet_in(written["examples"], examples)
    if new_examples:
        lines = written["examples"] + new_examples
        values["examples",] = LiteralScalarString("\n".join(lines) + "\n")
    return with_values(file, values)


def _not_yet_in(written: list[str], given: tuple[str, ...]) -> list[str]:
    return [each for each in given if each not in written]


def as_typed(drawn: Value | None) -> str | None:
    """The staff may set `typed` to one text, or to a list of lines."""
    if drawn is None:
        return None
    text = ""
    for line in values_in(drawn):
        text += str(line).removesuffix("\n") + "\n"
    return text
