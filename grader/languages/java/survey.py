"""What a folder of Java declares, and where that strays from the starter's signatures."""

import re
from dataclasses import replace

from grader.languages.base import Files, Line, NearMiss, NearMissKind, Survey, line_at, spelling_of
from grader.languages.java.inheritance import Ancestor, Found, doing_the_work, lineage, method_for, types_taken
from grader.languages.java.source import Method, Type, read, text_of
from grader.lexer import code_only
from grader.message import Message, say
from grader.model.assignment import ADDED, API, ASSIGNMENT, CONSTRUCTOR, COPY, METHODS, NAMES, PROGRAM, QUEUE, SOLUTION

_NUMBERS = {"int", "Integer", "long", "short", "byte", "double", "float"}
_COPY_METHOD = re.compile(r"(?i)(?:deep|make|get)?(?:copy|clone)")
_CONSTANT = re.compile(r'return\s*(?:true|false|null|\d+|"[^"]*"|new\s+[\w<>.]+\(\))?\s*;')
_GETTER = re.compile(r"return\s*\(?(?:this\.)?\w+\)?\s*;")


def survey(files: Files) -> Survey:
    found = Survey(files)
    # A class's own file wins over an older copy, such as LightsOut1.java.
    for name in sorted(files, key=lambda name: (len(name), name), reverse=True):
        for declared in read(files[name]).types:
            if found.homes.get(declared) != f"{declared}.java":
                found.homes[declared] = name
    required = [*API, *ASSIGNMENT.given]
    other_classes = set(found.homes) - set(required)
    for wanted in required:
        theirs = wanted if wanted in found.homes else spelling_of(wanted, other_classes)
        if theirs:
            found.homes[wanted], found.spelling[wanted] = found.homes[theirs], theirs
        elif files.get(f"{wanted}.java", "").strip():
            found.homes[wanted] = f"{wanted}.java"
    for wanted in API:
        if wanted in found.spelling:
            _survey_class(found, wanted)
    if SOLUTION in found.spelling and PROGRAM in found.homes:
        _survey_other_members_used(found)
    return found


def sized_constructors(declared: Type, name: str) -> list[Method]:
    """Those that begin with a width and a height, the handout's own form first."""
    found = [each for each in declared.methods if each.name == name and len(each.takes) >= 2]
    found = [each for each in found if set(each.takes[:2]) <= _NUMBERS]
    return sorted(found, key=lambda each: (each.takes != ["int", "int"], len(each.takes)))


def copy_constructor(declared: Type, name: str) -> Method | None:
    """The handout's own form if there is one. Else one that takes an Object, or a Solution among numbers."""
    found = []
    for method in declared.methods:
        others = [kind for kind in method.takes if kind != "int"]
        if method.name == name and (others in ([name], [declared.extends]) or method.takes == ["Object"]):
            found.append(method)
    return min(found, key=lambda method: (len(method.takes), method.takes != [name]), default=None)


def lineage_of(found: Survey, owner: str) -> list[Ancestor]:
    return lineage(found.files, found.spelling[owner], found.homes[owner]) if owner in found.spelling else []


def _survey_class(found: Survey, wanted: str) -> None:
    file, theirs = found.homes[wanted], found.spelling[wanted]
    source, ancestors = read(found.files[file]), lineage_of(found, wanted)
    declared = ancestors[0].declared
    here = found.lines[wanted] = Line(file, declared.line)

    def near_miss(message: Message) -> None:
        found.near_misses.append(NearMiss("classes", None, here, message))

    if theirs != wanted:
        near_miss(say("class-misnamed", theirs=theirs, wanted=wanted))
    if not declared.public:
        near_miss(say("class-not-public", name=theirs))
    if source.package:
        offset = code_only(found.files[file], ".java").index("package")
        message = say("class-in-package", name=theirs, package=source.package)
        found.near_misses.append(NearMiss("classes", None, Line(file, line_at(found.files[file], offset)), message))
    if wanted == QUEUE and not any("implements" in each.declared.header for each in ancestors):
        near_miss(say("queue-lacks-interface", name=theirs))
    _survey_constructors(found, wanted)
    for role in API[wanted]:
        name = NAMES[role]
        if called := method_for(ancestors, role):
            _survey_method(found, role, called, doing_the_work(ancestors, called))
        elif source.broken and (header := re.search(rf"\b{name}\s*\([^;{{}}]*\)\s*\{{", found.files[file])):
            found.written.add(role)
            found.lines[role] = Line(file, line_at(found.files[file], header.start()))


def _survey_constructors(found: Survey, owner: str) -> None:
    ancestors, name = lineage_of(found, owner), found.spelling[owner]
    declared = ancestors[0].declared
    constructors: list[tuple[str, list[str], Method | None]] = []
    if owner == QUEUE:
        plain = [method for method in declared.methods if method.name == name and not method.takes]
        constructors.append((QUEUE, [], next(iter(plain), None)))
    if owner == SOLUTION:
        constructors.append((CONSTRUCTOR, ["int", "int"], next(iter(sized_constructors(declared, name)), None)))
        constructors.append((COPY, [name], copy_constructor(declared, name) or _copy_method(declared)))
    for role, takes, method in constructors:
        if method is None:
            continue
        here = Line(found.homes[owner], method.line)
        holder, working = doing_the_work(ancestors, Found(ancestors[0], method))
        found.lines[role] = Line(holder.file, working.line)
        if working.written:
            found.written.add(role)
        elif role != QUEUE:  # its list may be made where it is declared
            found.unwritten.add(role)
        wanted, theirs = f"public {name}({', '.join(takes)})", _signature(method)
        if theirs != wanted:
            found.near_misses.append(
                NearMiss("methods", role, here, say("signature-differs", theirs=theirs, wanted=wanted))
            )


def _copy_method(declared: Type) -> Method | None:
    """Such as copy() or clone(), written in place of the constructor. The probe calls it instead."""
    return next((each for each in declared.methods if _COPY_METHOD.fullmatch(each.name) and not each.takes), None)


def _survey_method(found: Survey, role: str, called: Found, working: Found) -> None:
    method = _as_inherited(called)
    found.spelling[role] = method.name
    here = found.lines[role] = Line(called.holder.file, method.line)
    body = " ".join(working.method.statements)
    if working.method.written:
        found.written.add(role)
    else:
        found.unwritten.add(role)
    if not working.method.written or _CONSTANT.fullmatch(body):
        found.idle.add(role)
    elif _GETTER.fullmatch(body):
        found.getters.add(role)
    wanted, theirs = handout_signature(role), _signature(method)
    if theirs == wanted:
        return
    kind: NearMissKind = "methods"
    message = say("signature-differs", theirs=theirs, wanted=wanted)
    if role in API[PROGRAM] and role not in ADDED:
        kind = "solve"
    elif role == "equals":
        kind = "equals"
        if method.takes == [SOLUTION]:
            message = say("equals-overloaded")
    found.near_misses.append(NearMiss(kind, role, here, message))


def _as_inherited(called: Found) -> Method:
    """As a caller sees it. An interface's methods are public, and a generic queue is one of boards."""
    declared, method = called.holder.declared, called.method
    returns, *takes = [
        SOLUTION if kind in declared.type_parameters else kind for kind in (method.returns, *method.takes)
    ]
    modifiers = ["public"] if declared.is_interface else method.modifiers
    return replace(method, returns=returns, takes=takes, modifiers=modifiers)


def handout_signature(role: str) -> str:
    method = METHODS[role]
    modifiers = "public static" if method.static else "public"
    return f"{modifiers} {NAMES.get(method.returns, method.returns)} {NAMES[role]}({', '.join(types_taken(role))})"


def _signature(method: Method) -> str:
    words: list[str] = [word for word in ("public", "protected", "private", "static") if word in method.modifiers]
    if method.returns:
        words.append(method.returns)
    return " ".join([*words, f"{method.name}({', '.join(method.takes)})"])


def _survey_other_members_used(found: Survey) -> None:
    types = [each.declared for each in lineage_of(found, SOLUTION)]
    program = code_only(found.files[found.homes[PROGRAM]], ".java")
    used = set(re.findall(r"\.\s*(\w+)", program))
    used -= {theirs for role, theirs in found.spelling.items() if role not in ADDED}
    for method in [method for declared in types for method in declared.methods]:
        if method.name in used and "private" not in method.modifiers:
            found.reads_inside = True
            found.writes_inside |= method.returns in ("void", found.spelling[SOLUTION]) or "[" in method.returns
    for field in [field for declared in types for field in declared.fields]:
        names = {text_of(each.child_by_field_name("name")) for each in field.children_by_field_name("declarator")}
        if names & used and not re.match(r"\s*private\b", text_of(field)):
            found.reads_inside = True
            assigned = re.findall(r"\.\s*(\w+)\s*(?:\[[^;=]*\])?\s*(?:[-+^|]?=(?!=)|\+\+|--)", program)
            found.writes_inside |= not names.isdisjoint(assigned)
