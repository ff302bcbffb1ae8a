"""Finds the method that a call lands in, whichever class or interface of the team's declares it."""

import re
from typing import NamedTuple

from grader.languages.java.source import JavaMethod, JavaType, read, with_plain_variables
from grader.languages.source_facts import Files, spelling_of_method
from grader.model.assignment import Assignment, Method

# A body that is one call, such as "return this.count(a, b);" or "super(a, b);".
_FORWARDS = re.compile(r"(?:return\s+)?(?:(?:this|super)\.)?(\w+)\([\w\s,]*\)\s*;")
# The library's interfaces that a class may be asked for, each with the names of the library's types that have it.
LIBRARY_INTERFACES = {
    "Comparable": r"Comparable",
    "Iterable": r"Iterable|Stack|Vector|\w*(?:Collection|List|Set|Queue|Deque)",
    "Iterator": r"\w*Iterator",
}


class Ancestor(NamedTuple):
    """A class or an interface of the team's. A class counts as the first of its own ancestors."""

    file: str
    name: str
    declared: JavaType


class InheritedMethod(NamedTuple):
    """A method, and the class or interface that declares it."""

    holder: Ancestor
    method: JavaMethod


def lineage(files: Files, name: str, home: str | None = None) -> list[Ancestor]:
    """The class, the team's classes that it extends, and then their interfaces: the order in which Java looks."""
    found: list[Ancestor] = []
    waiting = [name]
    while waiting:
        name = waiting.pop(0)
        home = _file_that_declares(name, files, try_first=home)
        if not home:
            continue
        if name not in [ancestor.name for ancestor in found]:
            declared = read(files[home]).types[name]
            found.append(Ancestor(home, name, declared))
            waiting += declared.parents
    if not found:
        return []
    itself, *parents = found
    interfaces = [parent for parent in parents if parent.declared.is_interface]
    return [itself, *classes_of(parents), *interfaces]


def _file_that_declares(name: str, files: Files, try_first: str | None) -> str | None:
    likeliest_first = [f"{name}.java", *sorted(files)]
    if try_first:
        likeliest_first.insert(0, try_first)
    for file in likeliest_first:
        if file in files and name in read(files[file]).types:
            return file
    return None


def classes_of(ancestors: list[Ancestor]) -> list[Ancestor]:
    return [ancestor for ancestor in ancestors if not ancestor.declared.is_interface]


def extends_a_library_class(ancestors: list[Ancestor]) -> bool:
    """It does if the topmost of the team's own classes still extends something."""
    classes = classes_of(ancestors)
    if not classes:
        return False
    return bool(classes[-1].declared.extends)


def is_a_subtype(ancestors: list[Ancestor], interface: str) -> bool:
    """Has the class one of LIBRARY_INTERFACES, itself or through a base class or another interface?"""
    their_own = {ancestor.name for ancestor in ancestors}
    for ancestor in ancestors:
        for parent in ancestor.declared.parents:
            if parent != interface and parent in their_own:  # their own AbstractList is not the library's
                continue
            if re.fullmatch(LIBRARY_INTERFACES[interface], parent):
                return True
    return False


def method_for(ancestors: list[Ancestor], wanted: Method, assignment: Assignment) -> InheritedMethod | None:
    """The overload that the handout means: the one with its very types, or else the first that takes as many."""
    candidates = _methods_taking(ancestors, len(wanted.types))
    their_name = spelling_of_method(wanted, {found.method.name for found in candidates}, assignment)
    overloads = [found for found in candidates if found.method.name == their_name]
    if not overloads:
        return None
    for overload in overloads:
        if list(map(with_plain_variables, overload.method.takes)) == list(map(with_plain_variables, wanted.types)):
            return overload
    return overloads[0]


def doing_the_work(ancestors: list[Ancestor], start: InheritedMethod, assignment: Assignment) -> InheritedMethod:
    """The method itself or, if all that it does is call one other or a base class's constructor, that one."""
    chain = [start]
    while called := _forwarded_to(ancestors, chain, assignment):
        chain.append(called)
    return chain[-1]


def _forwarded_to(
    ancestors: list[Ancestor], chain: list[InheritedMethod], assignment: Assignment
) -> InheritedMethod | None:
    """The method to which the last in the chain hands all its work, unless that is in the chain already."""
    holder, method = chain[-1]
    call = _FORWARDS.fullmatch(" ".join(method.statements))
    if not call:
        return None
    name = holder.declared.extends if call[1] == "super" else call[1]
    if name in assignment.keys and name != method.name:
        return None  # another of the handout's methods is no helper of this one
    for found in _methods_taking(ancestors, len(method.takes)):
        if found.method.name == name and found not in chain:
            return found
    return None


def _methods_taking(ancestors: list[Ancestor], parameter_count: int) -> list[InheritedMethod]:
    """Abstract methods are left out, since they never run."""
    methods = []
    for ancestor in ancestors:
        for method in ancestor.declared.methods:
            if method.body and len(method.takes) == parameter_count:
                methods.append(InheritedMethod(ancestor, method))
    return methods
