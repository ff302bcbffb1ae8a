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

MAIN = "main"
"""The key of the method that runs the program."""


def without_generics(type_name: str) -> str:
    """ArrayList<String> gives ArrayList."""
    return re.sub(r"<.*>", "", type_name)


@dataclass(frozen=True)
class Parameter:
    type: str
    name: str


@dataclass(frozen=True)
class Method:
    """A method or a constructor. Its types are written as in Java, in both languages."""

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

    @property
    def types(self) -> list[str]:
        return [without_generics(parameter.type) for parameter in self.parameters]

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


@dataclass(frozen=True, eq=False)
class Assignment:
    file: Path
    digest: str
    """Covers all that the file says which could change a verdict."""
    course: str
    title: str
    prefix: str
    parts: Mapping[int, Part]
    classes: tuple[Class, ...]
    """Those that the students write."""
    topics: Mapping[str, str | None]
    """The key of the method that each topic is about, if any."""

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
    translation_folders: tuple[Path, ...] = ()
    """Where to look for a file such as fr.po. A later folder wins."""

    @property
    def main_class(self) -> Class:
        """The first one. A folder without it holds no attempt, and nothing can be run if it does not compile."""
        return self.classes[0]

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
        """The reverse of `names`."""
        return {name: key for key, name in self.names.items()}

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
        return self.class_with_key(self.keys[self.members[key].owner])

    def is_in_the_program(self, key: str | None) -> bool:
        """Is this the key of main, or of a method beside it?"""
        if self.program is None or key not in self.members:
            return False
        return self.members[key].owner == self.program.name

    def part_that_adds(self, key: str | None) -> int:
        if key in self.members:
            return self.members[key].part
        return 1

    def method_that_starts(self, part: int) -> str:
        """The one to name to a team that has not attempted this part."""
        main_class = self.main_class
        return self.parts[part].adds or (main_class.methods or main_class.constructors)[0].key

    def key_for(self, word: str) -> str:
        """Staff may call a method or a class by its name or by its key."""
        return self.keys.get(word, word)

    def name_of(self, cause: str) -> str | None:
        """What results.json calls a cause. None if it is no method, such as the README."""
        key = self.key_for(cause)
        if key not in self.members:
            return None
        return self.names.get(key, key)

    # A worker process gets a copy with every job, and the copies must find the same entries in a cache.

    def __hash__(self) -> int:
        return hash(self.digest)

    def __eq__(self, other: object) -> bool:
        return isinstance(other, Assignment) and self._identity == other._identity

    @cached_property
    def _identity(self) -> tuple[object, ...]:
        return self.digest, self.course, self.title, self.parts, self.translation_folders
