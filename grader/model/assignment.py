"""What the students are asked to write: the parts, the classes and their methods.

An Assignment is a plain value. A command reads it from assignment.yaml and passes it to whatever needs it.

Every class and method has a *key*, which our code and the stored records use, and a *name*, which students write.
The two are the same unless the course has renamed it.
"""

import re
from collections.abc import Mapping
from dataclasses import dataclass, field
from functools import cached_property
from pathlib import Path

from grader.model.types import Type, read_type

MAIN = "main"
"""The key of the method that runs the program."""
PROTOCOLS = {"equals": "__eq__", "toString": "__str__"}
"""Python's names for two methods that are declared under Java's."""
NO_FOLDER = "."
"""The folder of an assignment's only part, where it is not divided into parts."""
EITHER = "|"
"""Joins the keys of several methods into one cause, where the calls cannot tell which of them is at fault."""


def without_generics(type_name: str) -> str:
    """ArrayList<String> gives ArrayList."""
    return re.sub(r"<.*>", "", type_name)


@dataclass(frozen=True)
class Parameter:
    type: str
    name: str
    default: str | None = None
    """As Python writes it. A call may leave such a parameter out."""


@dataclass(frozen=True)
class Method:
    """A method or a constructor. Its types are written as in Java, unless the assignment is only for Python."""

    key: str
    name: str
    owner: str
    """The name of its class."""
    parameters: tuple[Parameter, ...] = ()
    returns: str = ""
    """Empty for a constructor."""
    is_static: bool = False
    part: int = 1
    """The first part that has it."""
    does: str = ""
    """Its comment in the starter."""
    changes_nothing: bool = False
    """A right one leaves its object and its arguments as they were."""
    is_a_property: bool = False
    """Python uses it as a field: `a.size`, or `a.size = 2` for one that takes a value."""
    generic: str = ""
    """Its own type parameters, such as <T>."""

    def takes_so_many(self, count: int) -> bool:
        required = [parameter for parameter in self.parameters if parameter.default is None]
        return len(required) <= count <= len(self.parameters)

    @property
    def types(self) -> list[str]:
        return [without_generics(parameter.type).replace("...", "[]") for parameter in self.parameters]

    @property
    def is_constructor(self) -> bool:
        return not self.returns

    @property
    def is_copy_constructor(self) -> bool:
        return self.is_constructor and self.types == [self.owner]


@dataclass(frozen=True)
class Class:
    key: str
    name: str
    python_file: str
    constructors: tuple[Method, ...] = ()
    methods: tuple[Method, ...] = ()
    implements: str | None = None
    is_interface: bool = False
    does: str = ""
    java_fields: tuple[str, ...] = ()
    """Declarations that the starter begins with."""
    generic: str = ""
    """Its type parameters, such as <T>."""
    extends: str | None = None

    @property
    def is_static(self) -> bool:
        """No object is made of it. In Python it may be a plain module."""
        return not self.constructors

    @property
    def members(self) -> tuple[Method, ...]:
        return (*self.constructors, *self.methods)

    @property
    def first_member(self) -> Method:
        """The one that is charged if the whole class is missing."""
        return self.members[0]


@dataclass(frozen=True)
class Part:
    title: str
    folder: str
    total: float
    adds: str | None = None
    """The part counts as attempted once this method is written."""
    bonus: bool = False

    def path_of(self, file: str) -> str:
        if self.folder == NO_FOLDER:
            return file
        return f"{self.folder}/{file}"


@dataclass(frozen=True, eq=False)
class Assignment:
    file: Path
    digest: str
    """Covers all that the file says which could change a verdict."""
    course: str
    title: str
    prefix: str
    """How the name of a team's folder must begin. Empty if any name will do."""
    parts: Mapping[int, Part]
    classes: tuple[Class, ...]
    """Those that the students write."""
    topics: Mapping[str, str | None]
    """The key of the method that each topic is about, if any."""

    is_for_python: bool = False
    """Its types are Python's, and it cannot be written in Java."""
    team_size: int = 1
    banned: tuple[str, ...] = ()
    """Names that the students may not use."""
    given_files: Mapping[str, str] = field(default_factory=dict)
    """The text of each file that the starter supplies whole, by its name."""
    python_preamble: str = ""
    """What each Python file of the starter begins with, such as the exceptions to raise."""
    given: tuple[Class, ...] = ()
    """Those that the starter supplies."""
    banner: Class | None = None
    """The given class whose one method prints whose work it is."""
    builders: tuple[str, ...] = ()
    """The methods that make an object ready for use. A fault in one of them can spoil any other method's cases."""
    mended_together: tuple[str, ...] = ()
    """Methods that experiments replace all at once, so that a fault in one can hide a fault in another."""
    long_running: tuple[str, ...] = (MAIN,)
    """Methods that call many of the others."""

    sentences: Mapping[str, str] = field(default_factory=dict)
    """Its own English, by id. One of these takes the place of the engine's sentence with the same id."""
    plurals: Mapping[str, str] = field(default_factory=dict)
    mistakes: Mapping[tuple[str, str, str], str] = field(default_factory=dict)
    """What the staff's pages call its usual mistakes. See lightsout/mistakes.py."""
    translation_folders: tuple[Path, ...] = ()
    """Where to look for a file such as fr.po. A later folder wins."""

    @property
    def main_class(self) -> Class:
        """The first one. A folder without it holds no attempt, and nothing can be run if it does not compile."""
        return self.classes[0]

    @property
    def has_parts(self) -> bool:
        """Without them, the work is one folder of files."""
        return self.parts[1].folder != NO_FOLDER

    def keys_that_judge(self, key: str) -> list[str]:
        """What the cases that judge a method are about: itself, or else its class, or else what builds its objects."""
        for keys in ([key], [self.owner_of(key).key], list(self.builders)):
            if any(about in keys for about in self.topics.values()):
                return keys
        return [about for about in self.topics.values() if about]

    @property
    def team_word(self) -> str:
        """What the TA's pages call those who hand in one piece of work."""
        return "team" if self.team_size > 1 else "submission"

    @cached_property
    def class_names(self) -> frozenset[str]:
        """Its own classes, whether the students write them or are given them."""
        names = [owner.name for owner in (*self.classes, *self.given)]
        return frozenset(names + [file.removesuffix(".java") for file in self.given_files])

    def is_a_module(self, owner: Class) -> bool:
        """Are its methods plain functions in Python? So are those of a Java class that has no objects."""
        if self.is_for_python:
            return owner.name.endswith(".py")
        return owner.is_static and owner != self.banner

    def type_of(self, text: str) -> Type:
        return read_type(text, self.class_names)

    @cached_property
    def replaceable_classes(self) -> list[Class]:
        """If one of these is missing or does not compile, the build puts in one whose every call says so."""
        return [owner for owner in self.classes[1:] if not owner.is_static]

    @cached_property
    def program(self) -> Class | None:
        """The class that has main."""
        if MAIN not in self.members:
            return None
        return self.owner_of(MAIN)

    @cached_property
    def members(self) -> dict[str, Method]:
        """Every constructor and method that the students write, by its key."""
        members = {}
        for owner in self.classes:
            for member in owner.members:
                members[member.key] = member
        return members

    @cached_property
    def methods(self) -> dict[str, Method]:
        """The same, without the constructors."""
        return {key: member for key, member in self.members.items() if not member.is_constructor}

    @cached_property
    def names(self) -> dict[str, str]:
        """What students call each class and method, by its key."""
        names = {owner.key: owner.name for owner in (*self.classes, *self.given)}
        for key, method in self.methods.items():
            names[key] = method.name
        return names

    @cached_property
    def keys(self) -> dict[str, str]:
        """The reverse of `names`. Where several have one name, it gives the first."""
        return {name: key for key, name in reversed(self.names.items())}

    @cached_property
    def renamed(self) -> dict[str, str]:
        return {key: name for key, name in self.names.items() if key != name}

    @cached_property
    def full_marks(self) -> float:
        return sum(part.total for part in self.parts.values())

    @cached_property
    def marks_without_bonus(self) -> float:
        return sum(part.total for part in self.parts.values() if not part.bonus)

    def class_with_key(self, key: str) -> Class:
        return next(owner for owner in (*self.classes, *self.given) if owner.key == key)

    def owner_of(self, key: str) -> Class:
        return next(owner for owner in self.classes if owner.name == self.members[key].owner)

    def lineage_of(self, class_name: str) -> list[Class]:
        """The class, and then each of the assignment's classes that it extends, directly or not."""
        by_name = {owner.name: owner for owner in self.classes}
        lineage = []
        while class_name in by_name:
            lineage.append(by_name.pop(class_name))
            class_name = (lineage[-1].extends or "").partition("<")[0]
        return lineage

    def methods_on(self, class_name: str) -> list[Method]:
        """Its own methods, and those that it inherits and does not override."""
        methods: list[Method] = []
        for owner in self.lineage_of(class_name):
            methods += [method for method in owner.methods if not self._is_overridden(method, methods)]
        return methods

    def _is_overridden(self, method: Method, below: list[Method]) -> bool:
        for other in below:
            if other.name != method.name:
                continue
            if self.is_for_python or other.types == method.types:  # Python has no overloads
                return True
        return False

    def is_in_the_program(self, key: str | None) -> bool:
        """Is this the key of main or, where the program is built up in parts, of a method beside it?"""
        if self.program is None or key not in self.members:
            return False
        if not self.has_parts:
            return key == MAIN
        return self.members[key].owner == self.program.name

    def part_that_adds(self, key: str | None) -> int:
        if key in self.members:
            return self.members[key].part
        return 1

    def method_that_starts(self, part: int) -> str:
        """The one to name to a team that has not attempted this part."""
        added = self.parts[part].adds
        if added:
            return added
        if self.main_class.methods:
            return self.main_class.methods[0].key
        return self.main_class.constructors[0].key

    def key_for(self, word: str) -> str:
        """Staff may call a method or a class by its name or by its key."""
        if word in self.members:
            return word
        return self.keys.get(word, word)

    def name_of(self, cause: str) -> str | None:
        """What results.json calls a cause. None if it is no method, such as the README."""
        key = self.key_for(cause)
        if key not in self.members:
            return None
        member = self.members[key]
        if member.is_constructor and not self.has_parts:
            return member.name
        return self.names.get(key, key)

    def full_name_of(self, key: str) -> str:
        """The method's name, with as much as tells it from others: `size`, `Book.toString` or `add(int, T)`."""
        member = self.members[key]
        namesakes = []
        for other in self.members.values():
            if other.name == member.name and other != member:
                namesakes.append(other)
        name = member.name
        if member.is_constructor:
            return f"{name}({', '.join(member.types)})" if namesakes else name
        if self.is_for_python:
            name = PROTOCOLS.get(name, name)
        if any(other.owner != member.owner for other in namesakes):
            name = f"{member.owner}.{name}"
        if member.is_a_property:
            return name
        if any(other.owner == member.owner for other in namesakes):
            name += f"({', '.join(member.types)})"
        return name

    # A worker process gets a copy with every job, and the copies must find the same entries in a cache.

    def __hash__(self) -> int:
        return hash(self.digest)

    def __eq__(self, other: object) -> bool:
        return isinstance(other, Assignment) and self._identity == other._identity

    @cached_property
    def _identity(self) -> tuple[object, ...]:
        return self.digest, self.course, self.title, self.parts, self.translation_folders
