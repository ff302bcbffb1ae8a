"""What assignment.yaml may say. docs/next-term.md is the manual for it."""

import keyword
import re
from pathlib import Path
from typing import Annotated

from pydantic import AfterValidator, Field, NonNegativeFloat, PositiveInt

from grader.lexer import KEYWORDS
from grader.model.rule import ORIGINAL, Rule
from grader.text import did_you_mean
from grader.text_file import read_text
from grader.yaml_file import Strict, YamlFile

FILE_NAME = "assignment.yaml"
Format = Annotated[int, Field(ge=1, le=1)]
CONSTRUCTOR, COPY = "constructor", "copy"
"""Solution's two constructors. The queue's goes by the name of its class."""

CORE = {
    "Solution": ("setNext", "isReady", "isSuccessful", "equals", "toString", "stillPossible", "finish"),
    "ArrayListSolutionQueue": ("isEmpty", "enqueue", "dequeue"),
    "LightsOut": ("solve", "main"),
}
"""The roles that the checks know, each called by its name in the first handout. Any other method is an *added* one."""
GIVEN = ("SolutionQueue", "StudentInfo")
SIMPLE_TYPES = ("int", "long", "double", "boolean", "char", "String")
_OPTIONAL = ("stillPossible", "finish")
_NAMED_BY_THE_LANGUAGE = ("equals", "toString", "main")
_TAKEN = {
    *(CONSTRUCTOR, COPY, "clone", "compile", "review", "readme", "queue", "display", "self", "print", "sys", "time"),
    *("hashCode", "getClass", "wait", "notify", "notifyAll", "finalize", "Object", "String", "System", "ArrayList"),
}
_FURTHEST = 2


def _identifier(name: str) -> str:
    if not re.fullmatch(r"[A-Za-z][A-Za-z0-9_]*", name):
        raise ValueError(f"'{name}' is not a name: use letters and digits, and begin with a letter")
    if name in KEYWORDS[".java"] or keyword.iskeyword(name) or name in _TAKEN:
        raise ValueError(f"'{name}' cannot be used: Java, Python or the grader has a meaning for it")
    return name


Name = Annotated[str, AfterValidator(_identifier)]


class Method(Strict):
    name: Name | None = None
    """What students call it, if not its key."""
    takes: list[str] = []
    """Each is a type, and may go on to name the parameter for the starter: `int row`."""
    returns: str
    static: bool = False
    part: PositiveInt | None = None
    does: str = ""
    """The starter's comment on an added method."""

    @property
    def types(self) -> list[str]:
        return [each.partition(" ")[0] for each in self.takes]

    @property
    def parameters(self) -> list[str]:
        return [each.partition(" ")[2].strip() or f"value{number}" for number, each in enumerate(self.takes, 1)]


class Class(Strict):
    name: Name | None = None
    python_file: Annotated[str, Field(pattern=r"^[a-z][a-z0-9_]*\.py$")]
    methods: dict[Name, Method]


class Part(Strict):
    title: str
    folder: Annotated[str, Field(pattern=r"^[\w-]+$")]
    total: NonNegativeFloat
    adds: str | None = None
    bonus: bool = False


class Topic(Strict):
    about: str | None = None


class Assignment(Strict):
    format: Format
    course: str
    title: str
    prefix: Annotated[str, Field(pattern=r"^[A-Za-z][A-Za-z0-9-]*$")]
    rule: Rule = ORIGINAL
    parts: dict[PositiveInt, Part]
    classes: dict[str, Class]
    given: tuple[Name, Name]
    topics: dict[Annotated[str, Field(pattern=r"^[a-z][a-z0-9-]*$")], Topic]

    @property
    def methods(self) -> dict[str, Method]:
        return {role: method for owner in self.classes.values() for role, method in owner.methods.items()}

    @property
    def names(self) -> dict[str, str]:
        """What students call each class and method, by its role."""
        names = {role: owner.name or role for role, owner in self.classes.items()}
        names |= zip(GIVEN, self.given, strict=True)
        return names | {role: method.name or role for role, method in self.methods.items()}

    def part_that_adds(self, role: str | None) -> int:
        for number, part in self.parts.items():
            if role and part.adds == role:
                return number
        method = self.methods.get(role or "")
        return method.part if method and method.part else 1


def is_the_assignment(path: Path) -> bool:
    """A folder from before there was such a file may have cases under that name."""
    return path.name == FILE_NAME and path.is_file() and not re.search(r"(?m)^cases:", read_text(path))


def read_assignment(file: YamlFile) -> Assignment:
    assignment = file.parse(Assignment)
    _check_rule(file, assignment.rule)
    _check_classes(file, assignment)
    _check_names(file, assignment)
    _check_parts(file, assignment)
    subjects = [*assignment.methods, CONSTRUCTOR, COPY, "ArrayListSolutionQueue"]
    for name, topic in assignment.topics.items():
        if topic.about not in (None, *subjects):
            advice = did_you_mean(str(topic.about), subjects)
            file.fail(("topics", name), f"no method is declared under the key '{topic.about}'{advice}")
    return assignment


def _check_rule(file: YamlFile, rule: Rule) -> None:
    if isinstance(rule.neighbours, str):
        return
    if any(z or max(abs(x), abs(y)) > _FURTHEST for x, y, z in rule.neighbours):
        file.fail(("rule",), f"an offset is [right, down], each from -{_FURTHEST} to {_FURTHEST}")
    if (0, 0, 0) not in rule.neighbours:
        file.fail(("rule",), "the offsets must include [0, 0], the pressed cell itself, or 1x1 could not be solved")


def _check_classes(file: YamlFile, assignment: Assignment) -> None:
    if assignment.classes.keys() != CORE.keys():
        file.fail(("classes",), f"the keys must be {', '.join(CORE)}. To rename a class, give it a 'name'")
    for key, owner in assignment.classes.items():
        where = ("classes", key, "methods")
        for role in CORE[key]:
            if role not in owner.methods and role not in _OPTIONAL:
                file.fail(where, f"'{role}' is missing. To rename a method, keep its key and change its 'name'")
        for role, method in owner.methods.items():
            if role in _NAMED_BY_THE_LANGUAGE and method.name not in (None, role):
                file.fail((*where, role), f"'{role}' cannot be renamed, since Java calls it by that name")
            if method.part and method.part not in assignment.parts:
                file.fail((*where, role), f"there is no part {method.part}")
            if role in CORE[key]:
                continue
            if any(role in roles for roles in CORE.values()):
                file.fail((*where, role), f"'{role}' is the key of another class's method")
            if method.returns not in (*SIMPLE_TYPES, "void") or not set(method.types).issubset(SIMPLE_TYPES):
                file.fail((*where, role), f"an added method takes and returns {', '.join(SIMPLE_TYPES)}, or void")
            if method.static != (key == "LightsOut"):
                file.fail((*where, role), "an added method has 'static: true' in LightsOut, and only there")


def _check_names(file: YamlFile, assignment: Assignment) -> None:
    """Python teams may write a name in snake_case, so names must differ by more than case and underscores."""
    roles = [role for owner in assignment.classes.values() for role in owner.methods]
    if len(roles) > len(set(roles)):
        file.fail(("classes",), f"'{max(roles, key=roles.count)}' is declared in two classes")
    owners: dict[str, str] = {}
    for role, name in assignment.names.items():
        for word in (role, name):
            if owners.setdefault(word.replace("_", "").lower(), role) != role:
                file.fail(("classes",), f"'{word}' is the name or the key of two things")


def _check_parts(file: YamlFile, assignment: Assignment) -> None:
    parts = assignment.parts
    if not parts or list(parts) != list(range(1, len(parts) + 1)):
        file.fail(("parts",), "number the parts 1, 2, 3 and so on, in order")
    if len({part.folder.lower() for part in parts.values()}) < len(parts):
        file.fail(("parts",), "two parts have one folder")
    for number, part in parts.items():
        if part.adds not in (None, *assignment.methods):
            advice = did_you_mean(str(part.adds), assignment.methods)
            file.fail(("parts", str(number)), f"no method is declared under the key '{part.adds}'{advice}")
    if "finish" in assignment.methods:
        prunes_in = assignment.part_that_adds("stillPossible") if "stillPossible" in assignment.methods else None
        if prunes_in is None or prunes_in > assignment.part_that_adds("finish"):
            file.fail(("parts",), "finish needs stillPossible, in its own part or an earlier one")
