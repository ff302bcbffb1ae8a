"""Reads assignment.yaml, and finds the mistakes in it. docs/next-term.md is the manual for that file."""

import hashlib
import keyword
import re
from pathlib import Path
from typing import Annotated

from pydantic import AfterValidator, Field, NonNegativeFloat, PositiveInt

from grader.lexer import KEYWORDS
from grader.model.assignment import Assignment, Class, Method, Parameter, Part
from grader.text import did_you_mean
from grader.text_file import read_text
from grader.yaml_file import Strict, YamlFile

FILE_NAME = "assignment.yaml"
Format = Annotated[int, Field(ge=1, le=1)]
SIMPLE_TYPES = ("int", "long", "double", "boolean", "char", "String")
# These are causes that are no method, so a method with such a key could not be told from them.
_OUR_OWN_WORDS = ("compile", "review", "readme")


def _identifier(name: str) -> str:
    if not re.fullmatch(r"[A-Za-z][A-Za-z0-9_]*", name):
        raise ValueError(f"'{name}' is not a name: use letters and digits, and begin with a letter")
    if name in KEYWORDS[".java"] or keyword.iskeyword(name) or name in _OUR_OWN_WORDS:
        raise ValueError(f"'{name}' cannot be used: Java, Python or the grader has a meaning for it")
    return name


Name = Annotated[str, AfterValidator(_identifier)]


class WrittenConstructor(Strict):
    takes: list[str] = []
    """Each is a type, and may go on to name the parameter for the starter: `int row`."""
    does: str = ""


class WrittenMethod(Strict):
    name: Name | None = None
    takes: list[str] = []
    returns: str
    static: bool = False
    part: PositiveInt | None = None
    does: str = ""


class WrittenClass(Strict):
    name: Name | None = None
    python_file: Annotated[str, Field(pattern=r"^[a-z][a-z0-9_]*\.py$")]
    does: str = ""
    constructors: dict[Name, WrittenConstructor] = {}
    methods: dict[Name, WrittenMethod]


class WrittenPart(Strict):
    title: str
    folder: Annotated[str, Field(pattern=r"^[\w-]+$")]
    total: NonNegativeFloat
    adds: str | None = None
    bonus: bool = False


class WrittenTopic(Strict):
    about: str | None = None


class WrittenAssignment(Strict):
    format: Format
    kind: str = ""
    course: str
    title: str
    prefix: Annotated[str, Field(pattern=r"^[A-Za-z][A-Za-z0-9-]*$")]
    parts: dict[PositiveInt, WrittenPart]
    classes: Annotated[dict[Name, WrittenClass], Field(min_length=1)]
    topics: dict[Annotated[str, Field(pattern=r"^[a-z][a-z0-9-]*$")], WrittenTopic]


def is_the_assignment(path: Path) -> bool:
    """A folder from before there was such a file may have cases under that name."""
    if path.name != FILE_NAME or not path.is_file():
        return False
    return not re.search(r"(?m)^cases:", read_text(path))


def assignment_from(file: YamlFile, written: WrittenAssignment) -> Assignment:
    """`file` is only for saying where a mistake is."""
    _check_keys_and_names(file, written)
    _check_parts(file, written)
    parts = {number: Part(**part.model_dump()) for number, part in written.parts.items()}
    assignment = Assignment(
        file=file.path,
        digest=_digest(written),
        course=written.course,
        title=written.title,
        prefix=written.prefix,
        parts=parts,
        classes=tuple(_class(key, written) for key in written.classes),
        topics={name: topic.about for name, topic in written.topics.items()},
    )
    for name, about in assignment.topics.items():
        if about is not None and about not in assignment.members:
            advice = did_you_mean(about, assignment.members)
            file.fail(("topics", name), f"no method is declared under the key '{about}'{advice}")
    return assignment


def _digest(written: WrittenAssignment) -> str:
    """Titles and totals are left out, so that changing them regrades nothing."""
    text = written.model_dump_json(exclude={"course": True, "title": True, "parts": {"__all__": {"title", "total"}}})
    return hashlib.sha256(text.encode()).hexdigest()


def _class(key: str, assignment: WrittenAssignment) -> Class:
    written = assignment.classes[key]
    name = written.name or key
    methods = [_method(method_key, method, name, assignment) for method_key, method in written.methods.items()]
    constructors = []
    for constructor_key, constructor in written.constructors.items():
        parameters = _parameters(constructor.takes, assignment)
        constructors.append(Method(constructor_key, name, name, parameters, does=constructor.does))
    if not constructors and not all(method.is_static for method in methods):
        constructors.append(Method(key, name, name))
    return Class(key, name, written.python_file, tuple(constructors), tuple(methods), does=written.does)


def _method(key: str, written: WrittenMethod, owner: str, assignment: WrittenAssignment) -> Method:
    first_part = written.part or 1
    for number, part in assignment.parts.items():
        if part.adds == key:
            first_part = number
    return Method(
        key=key,
        name=written.name or key,
        owner=owner,
        parameters=_parameters(written.takes, assignment),
        returns=_type(written.returns, assignment),
        is_static=written.static,
        part=first_part,
        does=written.does,
    )


def _parameters(takes: list[str], assignment: WrittenAssignment) -> tuple[Parameter, ...]:
    parameters = []
    for number, text in enumerate(takes, 1):
        type_name, _, name = text.partition(" ")
        parameters.append(Parameter(_type(type_name, assignment), name.strip() or f"value{number}"))
    return tuple(parameters)


def _type(text: str, assignment: WrittenAssignment) -> str:
    """The file gives a class by its key, and a type in the students' code has its name."""
    names = {key: owner.name for key, owner in assignment.classes.items() if owner.name}
    return re.sub(r"\w+", lambda word: names.get(word[0], word[0]), text)


def _check_keys_and_names(file: YamlFile, assignment: WrittenAssignment) -> None:
    seen: set[str] = set()
    for class_key, owner in assignment.classes.items():
        if not owner.constructors and not owner.methods:
            file.fail(("classes", class_key), f"'{class_key}' has no methods")
        for key in (*owner.constructors, *owner.methods):
            if key in seen:
                file.fail(("classes", class_key), f"'{key}' is declared in two classes")
            seen.add(key)
        for key, method in owner.methods.items():
            if method.part and method.part not in assignment.parts:
                file.fail(("classes", class_key, "methods", key), f"there is no part {method.part}")


def _check_parts(file: YamlFile, assignment: WrittenAssignment) -> None:
    parts = assignment.parts
    if not parts or list(parts) != list(range(1, len(parts) + 1)):
        file.fail(("parts",), "number the parts 1, 2, 3 and so on, in order")
    if len({part.folder.lower() for part in parts.values()}) < len(parts):
        file.fail(("parts",), "two parts have one folder")
    methods: list[str] = []
    for owner in assignment.classes.values():
        methods += owner.methods
    for number, part in parts.items():
        if part.adds is not None and part.adds not in methods:
            advice = did_you_mean(part.adds, methods)
            file.fail(("parts", str(number)), f"no method is declared under the key '{part.adds}'{advice}")
