"""The assignment's names, parts and topics, as cases/assignment.yaml declares them."""

from typing import Annotated

from pydantic import Field

from grader.resources import CASES
from grader.yaml_file import Strict, YamlFile

FILE_NAME = "assignment.yaml"
Format = Annotated[int, Field(ge=1, le=1)]

SOLUTION, QUEUE, PROGRAM = "Solution", "ArrayListSolutionQueue", "LightsOut"
CONSTRUCTOR, COPY = "constructor", "copy"
"""Solution's two constructors. The queue's goes by the name of its class."""


class Method(Strict):
    name: str
    takes: list[str] = []
    returns: str
    static: bool = False


class Class(Strict):
    python_file: str
    methods: dict[str, Method]


class Part(Strict):
    title: str
    folder: str
    total: float
    adds: str | None = None


class Topic(Strict):
    about: str | None = None


class Assignment(Strict):
    format: Format
    course: str
    title: str
    prefix: str
    parts: dict[int, Part]
    classes: dict[str, Class]
    given: list[str]
    topics: dict[str, Topic]

    def part_that_adds(self, method: str | None) -> int:
        for number, part in self.parts.items():
            if method and part.adds == method:
                return number
        return 1


ASSIGNMENT = YamlFile(CASES / FILE_NAME).parse(Assignment)
METHODS = {role: method for owner in ASSIGNMENT.classes.values() for role, method in owner.methods.items()}
API = {name: tuple(owner.methods) for name, owner in ASSIGNMENT.classes.items()}
"""The roles of each class's methods."""


def handout_name(cause: str) -> str | None:
    """The name that students know a method by. None if the cause is no method, such as the README."""
    if cause in METHODS:
        return METHODS[cause].name
    return cause if cause in (CONSTRUCTOR, COPY, QUEUE) else None
