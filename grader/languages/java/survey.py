"""What a folder of Java declares, and where that strays from the starter's signatures."""

import re

from grader.languages.base import API, COPY, PROGRAM, QUEUE, SOLUTION, Files, Slip, Survey, closest
from grader.languages.java.source import Method, read

GIVEN = ("SolutionQueue", "StudentInfo")
_SIGNATURES = {
    "setNext": ("void", ["boolean"]),
    "isReady": ("boolean", []),
    "isSuccessful": ("boolean", []),
    "equals": ("boolean", ["Object"]),
    "toString": ("String", []),
    "stillPossible": ("boolean", ["boolean"]),
    "finish": ("boolean", []),
    "isEmpty": ("boolean", []),
    "enqueue": ("void", ["Solution"]),
    "dequeue": ("Solution", []),
    "solve": ("ArrayList", ["int", "int"]),
    "main": ("void", ["String[]"]),
}
_OVERLOAD = (
    "equals(Solution) overloads equals; it does not override equals(Object). Java picks an overload by the "
    "declared type, so ArrayList.contains, or any caller that holds an Object, never reaches your method. "
    "Take an Object, and add @Override so that the compiler checks it."
)


def survey(files: Files) -> Survey:
    found = Survey(files)
    # A class's own file wins over an older copy, such as LightsOut1.java.
    for name in sorted(files, key=lambda name: (len(name), name), reverse=True):
        for declared in read(files[name]).types:
            if found.homes.get(declared) != f"{declared}.java":
                found.homes[declared] = name
    declared_classes = set(found.homes) - {*API, *GIVEN}
    for wanted in (*API, *GIVEN):
        theirs = wanted if wanted in found.homes else closest(wanted, declared_classes)
        if theirs:
            found.homes[wanted], found.spelling[wanted] = found.homes[theirs], theirs
            _survey_class(found, wanted, theirs)
        elif files.get(f"{wanted}.java", "").strip():
            found.homes[wanted] = f"{wanted}.java"
    return found


def api_method(methods: list[Method], name: str) -> Method | None:
    """The overload that the API means."""
    types = _SIGNATURES[name][1]
    alike = [method for method in methods if len(method.parameters) == len(types)]
    theirs = closest(name, {method.name for method in alike})
    named = [method for method in alike if method.name == theirs]
    return max(named, key=lambda method: [kind for kind, _ in method.parameters] == types, default=None)


def _survey_class(found: Survey, wanted: str, theirs: str) -> None:
    text = found.files[found.homes[wanted]]
    source = read(text)
    declared = source.types[theirs]
    if wanted in GIVEN:
        return
    for wrong, remark in (
        (theirs != wanted, f"The class {theirs} should be named {wanted}."),
        (not declared.public, f"The class {theirs} should be public."),
        (source.package, f"{theirs} should be in the default package: remove 'package {source.package};'."),
        (wanted == QUEUE and "implements" not in declared.header, f"{theirs} should implement SolutionQueue."),
    ):
        if wrong:
            found.slips.append(("classes", wanted, remark))
    for method in declared.methods:
        takes = [kind for kind, _ in method.parameters]
        required: dict[str, list[list[str]]] = {SOLUTION: [["int", "int"], [theirs]], QUEUE: [[]]}
        if method.name == theirs and takes in required.get(wanted, []):
            found.written.update([SOLUTION] if method.written and wanted == SOLUTION else [])
            found.unwritten.update([COPY] if takes == [theirs] and not method.written else [])
            if "public" not in method.modifiers:
                found.slips.append(("methods", wanted, f"{theirs}({', '.join(takes)}) should be public."))
    for name in API[wanted]:
        if method_found := api_method(declared.methods, name):
            _survey_method(found, wanted, name, method_found)
        elif source.broken and re.search(rf"\b{name}\s*\([^;{{}}]*\)\s*\{{", text):
            found.written.add(name)


def _survey_method(found: Survey, owner: str, name: str, method: Method) -> None:
    found.spelling[name] = method.name
    (found.written if method.written else found.unwritten).add(name)
    returns, takes = _SIGNATURES[name]
    their_takes = [kind for kind, _ in method.parameters]
    wanted = f"public {'static ' * (owner == PROGRAM)}{returns} {name}({', '.join(takes)})"
    access = [word for word in ("public", "protected", "private", "static") if word in method.modifiers]
    theirs = " ".join([*access, method.returns, f"{method.name}({', '.join(their_takes)})"])
    if theirs != wanted:
        kind: Slip = "equals" if name == "equals" else "solve" if owner == PROGRAM else "methods"
        overload = name == "equals" and their_takes == ["Solution"]
        found.slips.append((kind, name, _OVERLOAD if overload else f"'{theirs}' should be '{wanted}'."))
