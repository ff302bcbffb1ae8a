"""What a folder of Java declares, and where that strays from the starter's signatures."""

import re
from dataclasses import replace

from grader.languages.java.inheritance import Ancestor, Found, doing_the_work, lineage, method_for
from grader.languages.java.source import JavaMethod, JavaType, read
from grader.languages.source_facts import Files, Line, NearMiss, Survey, line_at, spelling_of
from grader.lexer import code_only
from grader.message import Message, say
from grader.model.assignment import Assignment, Class, Method, without_generics

_NUMBERS = {"int", "Integer", "long", "short", "byte", "double", "float"}
_COPY_METHOD = re.compile(r"(?i)(?:deep|make|get)?(?:copy|clone)")
_CONSTANT = re.compile(r'return\s*(?:true|false|null|\d+|"[^"]*"|new\s+[\w<>.]+\(\))?\s*;')
_GETTER = re.compile(r"return\s*\(?(?:this\.)?\w+\)?\s*;")
_NOT_WRITTEN = re.compile(r"throw\s+new\s+UnsupportedOperationException\b")


def survey(files: Files, assignment: Assignment) -> Survey:
    found = Survey(files, assignment)
    # A class's own file wins over an older copy, such as Stack1.java.
    for name in sorted(files, key=lambda name: (len(name), name), reverse=True):
        for declared in read(files[name]).types:
            if found.homes.get(declared) != f"{declared}.java":
                found.homes[declared] = name
    required = [*assignment.classes, *assignment.given]
    other_classes = set(found.homes) - {wanted.name for wanted in required}
    for wanted in required:
        _find_class(found, wanted, other_classes)
    for wanted in assignment.classes:
        if wanted.name in found.spelling:
            _survey_class(found, wanted)
    return found


def constructors_like(wanted: Method, declared: JavaType, name: str) -> list[JavaMethod]:
    """Those of the class `name` that begin with the parameters that are wanted, the handout's own form first."""
    found = []
    for method in declared.methods:
        if method.name == name and _begins_with(method.takes, wanted.types):
            found.append(method)
    return sorted(found, key=lambda method: (method.takes != wanted.types, len(method.takes)))


def _begins_with(takes: list[str], wanted: list[str]) -> bool:
    """Any kind of number will do for another."""
    if not wanted:
        return not takes
    if len(takes) < len(wanted):
        return False
    for theirs, ours in zip(takes, wanted, strict=False):
        if theirs != ours and not {theirs, ours} <= _NUMBERS:
            return False
    return True


def copy_constructor(declared: JavaType, name: str) -> JavaMethod | None:
    """The handout's own form if there is one. Else one that takes an Object, or the original among numbers."""
    found = []
    for method in declared.methods:
        others = [kind for kind in method.takes if kind != "int"]
        takes_an_original = others in ([name], [declared.extends]) or method.takes == ["Object"]
        if method.name == name and takes_an_original:
            found.append(method)
    return min(found, key=lambda method: (len(method.takes), method.takes != [name]), default=None)


def lineage_of(found: Survey, class_name: str) -> list[Ancestor]:
    if class_name not in found.spelling:
        return []
    return lineage(found.files, found.spelling[class_name], found.homes[class_name])


def _find_class(found: Survey, wanted: Class, other_classes: set[str]) -> None:
    theirs: str | None = wanted.name
    if wanted.name not in found.homes:
        theirs = spelling_of(wanted.name, wanted.key, other_classes)
    if theirs:
        found.homes[wanted.name] = found.homes[theirs]
        found.spelling[wanted.name] = theirs
    elif found.files.get(f"{wanted.name}.java", "").strip():
        found.homes[wanted.name] = f"{wanted.name}.java"


def _survey_class(found: Survey, wanted: Class) -> None:
    file = found.homes[wanted.name]
    text = found.files[file]
    ancestors = lineage_of(found, wanted.name)
    found.lines[wanted.name] = Line(file, ancestors[0].declared.line)
    _survey_class_header(found, wanted, ancestors)
    for constructor in wanted.constructors:
        _survey_constructor(found, constructor, ancestors)
    for method in wanted.methods:
        called = method_for(ancestors, method)
        if called:
            _survey_method(found, method, called, doing_the_work(ancestors, called, found.assignment))
        elif read(text).broken:  # the parser may have lost its way before this method
            header = re.search(rf"\b{method.name}\s*\([^;{{}}]*\)\s*\{{", text)
            if header:
                found.written.add(method.key)
                found.lines[method.key] = Line(file, line_at(text, header.start()))


def _survey_class_header(found: Survey, wanted: Class, ancestors: list[Ancestor]) -> None:
    here = found.lines[wanted.name]
    theirs, text = found.spelling[wanted.name], found.files[here.file]

    def near_miss(message: Message, line: Line = here) -> None:
        found.near_misses.append(NearMiss(None, line, message))

    if theirs != wanted.name:
        near_miss(say("class-misnamed", theirs=theirs, wanted=wanted.name))
    if not ancestors[0].declared.public:
        near_miss(say("class-not-public", name=theirs))
    if package := read(text).package:
        offset = code_only(text, ".java").index("package")
        near_miss(say("class-in-package", name=theirs, package=package), Line(here.file, line_at(text, offset)))
    if wanted.implements and not any("implements" in each.declared.header for each in ancestors):
        near_miss(say("lacks-interface", name=theirs, interface=wanted.implements))


def _survey_constructor(found: Survey, wanted: Method, ancestors: list[Ancestor]) -> None:
    declared, name = ancestors[0].declared, found.spelling[wanted.owner]
    types = wanted.types
    if wanted.is_copy_constructor:
        types = [name]
        method = copy_constructor(declared, name) or _copy_method(declared)
    else:
        method = next(iter(constructors_like(wanted, declared, name)), None)
    if method is None:
        return
    holder, working = doing_the_work(ancestors, Found(ancestors[0], method), found.assignment)
    found.lines[wanted.key] = Line(holder.file, working.line)
    if _is_written(working, found.assignment):
        found.written.add(wanted.key)
    elif wanted.parameters:  # one that takes nothing may have nothing to do
        found.unwritten.add(wanted.key)
    signature, theirs = f"public {name}({', '.join(types)})", _signature(method)
    if theirs != signature:
        message = say("signature-differs", theirs=theirs, wanted=signature)
        found.near_misses.append(NearMiss(wanted.key, Line(found.homes[wanted.owner], method.line), message))


def _copy_method(declared: JavaType) -> JavaMethod | None:
    """Such as copy() or clone(), written in place of the constructor. The probe calls it instead."""
    for method in declared.methods:
        if _COPY_METHOD.fullmatch(method.name) and not method.takes:
            return method
    return None


def _is_written(method: JavaMethod, assignment: Assignment) -> bool:
    """Does it hold more than the starter gave it?"""
    for statement in method.statements:
        prints_the_banner = False
        if banner := assignment.banner:
            prints_the_banner = statement.startswith(f"{banner.name}.{banner.first_member.name}()")
        if not prints_the_banner and not _NOT_WRITTEN.match(statement):
            return True
    return False


def _survey_method(found: Survey, wanted: Method, called: Found, working: Found) -> None:
    key, method = wanted.key, _as_inherited(called, wanted)
    found.spelling[key] = method.name
    found.lines[key] = Line(called.holder.file, method.line)
    body = " ".join(working.method.statements)
    if not _is_written(working.method, found.assignment):
        found.unwritten.add(key)
        found.idle.add(key)
    else:
        found.written.add(key)
        if _CONSTANT.fullmatch(body):
            found.idle.add(key)
        elif _GETTER.fullmatch(body):
            found.getters.add(key)
    signature, theirs = _handouts_signature(wanted), _signature(method)
    if theirs == signature:
        return
    message = say("signature-differs", theirs=theirs, wanted=signature)
    if wanted.name == "equals" and method.takes == [wanted.owner]:
        message = say("equals-overloaded")
    found.near_misses.append(NearMiss(key, found.lines[key], message))


def _as_inherited(called: Found, wanted: Method) -> JavaMethod:
    """As a caller sees it. An interface's methods are public, and a type parameter stands for the type wanted."""
    declared, method = called.holder.declared, called.method
    types = []
    for theirs, ours in zip([method.returns, *method.takes], [wanted.returns, *wanted.types], strict=True):
        types.append(ours if theirs in declared.type_parameters else theirs)
    modifiers = ["public"] if declared.is_interface else method.modifiers
    return replace(method, returns=types[0], takes=types[1:], modifiers=modifiers)


def _handouts_signature(method: Method) -> str:
    modifiers = "public static" if method.is_static else "public"
    return f"{modifiers} {without_generics(method.returns)} {method.name}({', '.join(method.types)})"


def _signature(method: JavaMethod) -> str:
    words: list[str] = [word for word in ("public", "protected", "private", "static") if word in method.modifiers]
    if method.returns:
        words.append(method.returns)
    return " ".join([*words, f"{method.name}({', '.join(method.takes)})"])
