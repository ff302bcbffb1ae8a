"""Finds the method that a call lands in, whichever class or interface of the team's declares it."""

import re
from typing import NamedTuple

from grader.languages.java.source import JavaMethod, JavaType, read
from grader.languages.source_facts import Files, spelling_of
from grader.model.assignment import Assignment, Method

_FORWARDS = re.compile(r"(?:return\s+)?(?:(?:this|super)\.)?(\w+)\([\w\s,]*\)\s*;")


class Ancestor(NamedTuple):
    file: str
    name: str
    declared: JavaType


class Found(NamedTuple):
    holder: Ancestor
    method: JavaMethod


def lineage(files: Files, name: str, home: str | None = None) -> list[Ancestor]:
    """The class, the team's classes that it extends, and then their interfaces: the order in which Java looks."""
    found: list[Ancestor] = []
    waiting = [name]
    while waiting:
        name = waiting.pop(0)
        nearby = [home or f"{name}.java", f"{name}.java", *sorted(files)]
        home = next((file for file in nearby if file in files and name in read(files[file]).types), None)
        if home and name not in [each.name for each in found]:
            found.append(Ancestor(home, name, read(files[home]).types[name]))
            waiting += found[-1].declared.parents
    return sorted(found, key=lambda each: each.declared.is_interface and each is not found[0])


def classes_of(ancestors: list[Ancestor]) -> list[Ancestor]:
    return [each for each in ancestors if not each.declared.is_interface]


def extends_a_library_class(ancestors: list[Ancestor]) -> bool:
    return any(each.declared.extends for each in classes_of(ancestors)[-1:])


def method_for(ancestors: list[Ancestor], wanted: Method) -> Found | None:
    """The overload that the handout means."""
    alike = [each for each in _methods(ancestors) if len(each.method.takes) == len(wanted.types)]
    theirs = spelling_of(wanted.name, wanted.key, {each.method.name for each in alike})
    named = [each for each in alike if each.method.name == theirs]
    return max(named, key=lambda each: each.method.takes == wanted.types, default=None)


def doing_the_work(ancestors: list[Ancestor], start: Found, assignment: Assignment) -> Found:
    """The method itself or, if all that it does is call one other or a base class's constructor, that one."""
    seen = [start]
    while call := _FORWARDS.fullmatch(" ".join(seen[-1].method.statements)):
        holder, method = seen[-1]
        name = holder.declared.extends if call[1] == "super" else call[1]
        alike = [each for each in _methods(ancestors) if each.method.name == name and each not in seen]
        alike = [each for each in alike if len(each.method.takes) == len(method.takes)]
        if not alike or name in assignment.keys and name != method.name:
            break
        seen.append(alike[0])
    return seen[-1]


def _methods(ancestors: list[Ancestor]) -> list[Found]:
    """An abstract method is never the one that runs."""
    return [Found(each, method) for each in ancestors for method in each.declared.methods if method.body]
