"""Reads assignment.yaml, and finds the mistakes in it. docs/next-term.md is the manual for that file."""

import hashlib
import re
from collections import Counter
from pathlib import Path
from typing import Annotated, Literal

from pydantic import AfterValidator, Field, NonNegativeFloat, PositiveInt

from grader.model.assignment import MAIN, NO_FOLDER, Assignment, Class, Method, Parameter, Part
from grader.model.types import read_type
from grader.text import did_you_mean, snake_case
from grader.text_file import read_text
from grader.yaml_file import Strict, YamlFile

FILE_NAME = "assignment.yaml"
Format = Annotated[int, Field(ge=1, le=1)]
OUR_OWN_WORDS = ("compile", "review", "readme", "imports")
"""The grader uses these where a method's key may stand, so no method can have one as its key."""
# `int row`, `Map<String, Integer> counts`, `int step = 1`, or a type alone.
_PARAMETER = re.compile(r"(?P<type>[^=]*?[\w>\].?])(?:\s+(?P<name>\w+))?\s*(?:=\s*(?P<default>.*))?")
_PYTHON_FILE = r"^\w[\w-]*\.py$"


def _identifier(name: str) -> str:
    if not re.fullmatch(r"[^\W\d]\w*", name):
        raise ValueError(f"'{name}' is not a name: use letters and digits, and begin with a letter")
    return name


def _class_or_module(name: str) -> str:
    if re.fullmatch(_PYTHON_FILE, name):
        return name
    return _identifier(name)


def _readable_type(text: str) -> str:
    read_type(text)
    return text


def _readable_parameter(text: str) -> str:
    found = _PARAMETER.fullmatch(text)
    read_type(found["type"] if found else text)
    return text


Name = Annotated[str, AfterValidator(_identifier)]
_Takes = list[Annotated[str, AfterValidator(_readable_parameter)]]


class WrittenConstructor(Strict):
    takes: _Takes = []
    """Each is a type, and may go on to name the parameter for the starter: `int row`."""
    does: str = ""


class WrittenMethod(Strict):
    name: Name | None = None
    takes: _Takes = []
    returns: Annotated[str, AfterValidator(_readable_type)]
    static: bool = False
    property: bool = False
    generic: str = ""
    changes_nothing: bool = False
    part: PositiveInt | None = None
    does: str = ""


class WrittenClass(Strict):
    name: Name | None = None
    python_file: Annotated[str, Field(pattern=_PYTHON_FILE)] | None = None
    generic: str = ""
    extends: str | None = None
    implements: str | None = None
    does: str = ""
    constructors: dict[Name, WrittenConstructor] = {}
    methods: dict[Name, WrittenMethod] = {}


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
    course: str = ""
    title: str
    prefix: Annotated[str, Field(pattern=r"^[A-Za-z][A-Za-z0-9-]*$")] | None = None
    team_size: PositiveInt = 1
    language: Literal["java", "python"] = "java"
    """The language that the types are written in."""
    total: NonNegativeFloat = 100
    """Where there are no parts."""
    parts: dict[PositiveInt, WrittenPart] = {}
    classes: Annotated[dict[Annotated[str, AfterValidator(_class_or_module)], WrittenClass], Field(min_length=1)]
    topics: dict[Annotated[str, Field(pattern=r"^[a-z][a-z0-9-]*$")], WrittenTopic]
    banned: list[str] = []
    given_files: dict[Annotated[str, Field(pattern=r"^\w[\w-]*\.(java|py)$")], str] = {}
    python_preamble: str = ""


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
    if not parts:
        parts = {1: Part(written.title, NO_FOLDER, written.total)}
    assignment = Assignment(
        file=file.path,
        digest=_digest(written),
        course=written.course,
        title=written.title,
        prefix=written.prefix or "",
        parts=parts,
        classes=tuple(_class(key, written) for key in written.classes),
        topics={name: topic.about for name, topic in written.topics.items()},
        is_for_python=written.language == "python",
        team_size=written.team_size,
        banned=tuple(written.banned),
        given_files=written.given_files,
        python_preamble=written.python_preamble,
    )
    for name, about in assignment.topics.items():
        if about is not None and about not in assignment.members:
            advice = did_you_mean(about, assignment.members)
            file.fail(("topics", name), f"no method is declared under the key '{about}'{advice}")
    return assignment


def _digest(written: WrittenAssignment) -> str:
    """Titles and totals are left out, so that changing them regrades nothing."""
    wording = {"course": True, "title": True, "total": True}
    text = written.model_dump_json(exclude={**wording, "parts": {"__all__": {"title", "total"}}})
    return hashlib.sha256(text.encode()).hexdigest()


def _keys_in(owner: str, assignment: WrittenAssignment) -> dict[str, str]:
    """The key of each member of a class, by the word that it is declared under.

    The two are the same, unless the word has another use too. Then the key is such as Book.toString.
    """
    uses: Counter[str] = Counter(OUR_OWN_WORDS)
    for written in assignment.classes.values():
        uses.update([*written.constructors, *written.methods])
    keys = {}
    for word in (*assignment.classes[owner].constructors, *assignment.classes[owner].methods):
        keys[word] = word if uses[word] == 1 else f"{owner.removesuffix('.py')}.{word}"
    return keys


def _class(key: str, assignment: WrittenAssignment) -> Class:
    written = assignment.classes[key]
    name = written.name or key
    keys = _keys_in(key, assignment)
    methods = [_method(word, keys[word], key, assignment) for word in written.methods]
    constructors = []
    for word, constructor in written.constructors.items():
        parameters = _parameters(constructor.takes, assignment)
        constructors.append(Method(keys[word], name, name, parameters, does=constructor.does))
    if not constructors and not all(method.is_static for method in methods):
        constructors.append(Method(key, name, name))
    python_file = key if key.endswith(".py") else f"{snake_case(name)}.py"
    return Class(
        key=key,
        name=name,
        python_file=written.python_file or python_file,
        constructors=tuple(constructors),
        methods=tuple(methods),
        implements=written.implements,
        does=written.does,
        generic=written.generic,
        extends=written.extends,
    )


def _method(word: str, key: str, class_key: str, assignment: WrittenAssignment) -> Method:
    owner = assignment.classes[class_key]
    written = owner.methods[word]
    first_part = written.part or 1
    for number, part in assignment.parts.items():
        if part.adds == key:
            first_part = number
    return Method(
        key=key,
        name=written.name or word,
        owner=owner.name or class_key,
        parameters=_parameters(written.takes, assignment),
        returns=_type(written.returns, assignment),
        is_static=written.static or class_key.endswith(".py"),
        part=first_part,
        does=written.does,
        changes_nothing=written.changes_nothing,
        is_a_property=written.property,
        generic=written.generic,
    )


def _parameters(takes: list[str], assignment: WrittenAssignment) -> tuple[Parameter, ...]:
    parameters = []
    for number, text in enumerate(takes, 1):
        found = _PARAMETER.fullmatch(text)
        assert found  # WrittenMethod has checked it
        name = found["name"] or f"value{number}"
        parameters.append(Parameter(_type(found["type"], assignment), name, found["default"]))
    return tuple(parameters)


def _type(text: str, assignment: WrittenAssignment) -> str:
    """The file gives a class by its key, and a type in the students' code has its name."""
    names = {key: owner.name for key, owner in assignment.classes.items() if owner.name}
    return re.sub(r"\w+", lambda word: names.get(word[0], word[0]), text)


def _check_keys_and_names(file: YamlFile, assignment: WrittenAssignment) -> None:
    programs = [owner for owner in assignment.classes.values() if MAIN in owner.methods]
    if len(programs) > 1:
        file.fail(("classes",), "only one class can have main")
    for class_key, owner in assignment.classes.items():
        if not owner.constructors and not owner.methods:
            file.fail(("classes", class_key), f"'{class_key}' has no methods")
        for key, method in owner.methods.items():
            if key in owner.constructors:
                file.fail(("classes", class_key, "methods", key), f"'{key}' is the key of a constructor too")
            if method.part and method.part not in assignment.parts:
                file.fail(("classes", class_key, "methods", key), f"there is no part {method.part}")


def _check_parts(file: YamlFile, assignment: WrittenAssignment) -> None:
    parts = assignment.parts
    if list(parts) != list(range(1, len(parts) + 1)):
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
