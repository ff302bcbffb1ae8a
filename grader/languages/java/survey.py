"""What a folder of Java declares, and where that strays from the starter's signatures."""

import re
from dataclasses import replace

from grader.languages.java.inheritance import (
    LIBRARY_INTERFACES,
    Ancestor,
    InheritedMethod,
    doing_the_work,
    is_a_subtype,
    lineage,
    method_for,
)
from grader.languages.java.source import JavaMethod, JavaType, names_of_types, read, text_of, with_plain_variables
from grader.languages.source_facts import Files, Line, NearMiss, Survey, line_at, spelling_of
from grader.lexer import code_only
from grader.message import Message, say
from grader.model.assignment import Assignment, Class, Method, without_generics

_NUMBERS = {"int", "Integer", "long", "short", "byte", "double", "float"}
_COPY_METHOD = re.compile(r"(?i)(?:deep|make|get)?(?:copy|clone)")
# Such as "return;", "return false;" or "return new ArrayList<>();".
_CONSTANT = re.compile(r'return\s*(?:true|false|null|\d+|"[^"]*"|new\s+[\w<>.]+\(\))?\s*;')
# Such as "return size;" or "return (this.size);".
_GETTER = re.compile(r"return\s*\(?(?:this\.)?\w+\)?\s*;")
_NOT_WRITTEN = re.compile(r"throw\s+new\s+UnsupportedOperationException\b")


def survey(files: Files, assignment: Assignment) -> Survey:
    found = Survey(files, assignment, homes=_homes(files))
    required = [*assignment.classes, *assignment.given]
    other_classes = set(found.homes) - {wanted.name for wanted in required}
    for wanted in required:
        _find_class(found, wanted, other_classes)
    for wanted in assignment.classes:
        if wanted.name in found.spelling:
            _survey_class(found, wanted)
    return found


def _homes(files: Files) -> dict[str, str]:
    """The file of each class. Its own wins over an older copy, such as Stack1.java. Else the shortest name does."""
    homes: dict[str, str] = {}
    for file in sorted(files, key=lambda file: (len(file), file), reverse=True):
        for class_name in read(files[file]).types:
            if homes.get(class_name) != f"{class_name}.java":
                homes[class_name] = file
    return homes


def constructors_like(wanted: Method, declared: JavaType, name: str) -> list[JavaMethod]:
    """The constructors of the class `name` that begin with the parameters wanted, the handout's own form first."""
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
        both_are_numbers = theirs in _NUMBERS and ours in _NUMBERS
        if with_plain_variables(theirs) != with_plain_variables(ours) and not both_are_numbers:
            return False
    return True


def copy_constructor(declared: JavaType, name: str) -> JavaMethod | None:
    """The copy constructor of the class `name`, in the handout's own form if there is one.

    Else one that takes an Object, or that takes some ints too, such as `Stack(Stack other, int size)`.
    """
    found = []
    for method in declared.methods:
        if method.name != name:
            continue
        besides_ints = [type_name for type_name in method.takes if type_name != "int"]
        if besides_ints in ([name], [declared.extends]) or method.takes == ["Object"]:
            found.append(method)
    return min(found, key=lambda method: (len(method.takes), method.takes != [name]), default=None)


def lineage_of(found: Survey, class_name: str) -> list[Ancestor]:
    """The lineage of the class that the handout calls this, whatever the team calls it."""
    if class_name not in found.spelling:
        return []
    return lineage(found.files, found.spelling[class_name], found.homes[class_name])


def _find_class(found: Survey, wanted: Class, other_classes: set[str]) -> None:
    """Notes which file holds the class, and what the team calls it."""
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
    ancestors = lineage_of(found, wanted.name)
    found.lines[wanted.name] = Line(file, ancestors[0].declared.line)
    _survey_class_header(found, wanted, ancestors)
    for constructor in wanted.constructors:
        _survey_constructor(found, constructor, ancestors)
    for method in wanted.methods:
        called = method_for(ancestors, method, found.assignment)
        if called:
            _survey_method(found, method, called, doing_the_work(ancestors, called, found.assignment))
        elif read(found.files[file]).broken:
            _find_method_by_pattern(found, method, file)


def _find_method_by_pattern(found: Survey, wanted: Method, file: str) -> None:
    """For a file with a syntax error, where the parser may have lost its way before this method."""
    text = found.files[file]
    header = re.search(rf"\b{wanted.name}\s*\([^;{{}}]*\)\s*\{{", text)  # "push(int item) {"
    if header:
        found.written.add(wanted.key)
        found.lines[wanted.key] = Line(file, line_at(text, header.start()))


def _survey_class_header(found: Survey, wanted: Class, ancestors: list[Ancestor]) -> None:
    here = found.lines[wanted.name]
    theirs = found.spelling[wanted.name]
    text = found.files[here.file]

    def near_miss(message: Message, line: Line = here) -> None:
        found.near_misses.append(NearMiss(None, line, message))

    if theirs != wanted.name:
        near_miss(say("class-misnamed", theirs=theirs, wanted=wanted.name))
    if not ancestors[0].declared.public:
        near_miss(say("class-not-public", name=theirs))
    if package := read(text).package:
        offset = code_only(text, ".java").index("package")
        near_miss(say("class-in-package", name=theirs, package=package), Line(here.file, line_at(text, offset)))
    for interface in _interfaces_lacking(wanted, ancestors):
        near_miss(say("lacks-interface", name=theirs, interface=interface))


def _interfaces_lacking(wanted: Class, ancestors: list[Ancestor]) -> list[str]:
    """One of the library's must be among the class's supertypes. For one of the handout's, any interface will do."""
    if not wanted.implements:
        return []
    lacking = []
    for interface in names_of_types(wanted.implements):
        if interface in LIBRARY_INTERFACES:
            if not is_a_subtype(ancestors, interface):
                lacking.append(interface)
        elif not any("implements" in ancestor.declared.header for ancestor in ancestors):
            return [wanted.implements]
    return lacking


def _survey_constructor(found: Survey, wanted: Method, ancestors: list[Ancestor]) -> None:
    class_name = found.spelling[wanted.owner]
    constructor = _their_constructor(wanted, ancestors[0].declared, class_name)
    if constructor is None:
        return
    working = doing_the_work(ancestors, InheritedMethod(ancestors[0], constructor), found.assignment)
    found.lines[wanted.key] = Line(working.holder.file, working.method.line)
    if _is_written(working.method, found.assignment):
        found.written.add(wanted.key)
    elif wanted.parameters:  # one that takes nothing may have nothing to do
        found.unwritten.add(wanted.key)
    elif _needs_setting_up(ancestors[0].declared):
        found.placeholders.add(wanted.key)
    types = [class_name] if wanted.is_copy_constructor else wanted.types
    signature = f"public {class_name}({', '.join(types)})"
    theirs = _signature(constructor)
    if with_plain_variables(theirs) != with_plain_variables(signature):
        message = say("signature-differs", theirs=theirs, wanted=signature)
        found.near_misses.append(NearMiss(wanted.key, Line(found.homes[wanted.owner], constructor.line), message))


def _their_constructor(wanted: Method, declared: JavaType, class_name: str) -> JavaMethod | None:
    if wanted.is_copy_constructor:
        return copy_constructor(declared, class_name) or _copy_method(declared)
    constructors = constructors_like(wanted, declared, class_name)
    if not constructors:
        return None
    return constructors[0]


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


def _survey_method(found: Survey, wanted: Method, called: InheritedMethod, working: InheritedMethod) -> None:
    """`called` is the method that a call lands in, and `working` is the one that it hands its work to, or itself."""
    method = _as_inherited(called, wanted, is_its_own=called.holder.name == found.spelling[wanted.owner])
    found.spelling[wanted.key] = method.name
    found.lines[wanted.key] = Line(called.holder.file, method.line)
    _survey_body(found, wanted.key, working.method)
    signature = _handouts_signature(wanted)
    theirs = _signature(method)
    if with_plain_variables(theirs) == with_plain_variables(signature):
        return
    if wanted.name == "equals" and method.takes == [wanted.owner]:
        message = say("equals-overloaded")
    else:
        message = say("signature-differs", theirs=theirs, wanted=signature)
    found.near_misses.append(NearMiss(wanted.key, found.lines[wanted.key], message))


def _needs_setting_up(declared: JavaType) -> bool:
    """It has no fields yet, or a list or an array that nothing has made. A linked list may need no constructor."""
    for field in map(text_of, declared.fields):
        if "=" not in field and re.search(r"\[|List\b|Map\b|Set\b", field):
            return True
    return not declared.fields


def _survey_body(found: Survey, key: str, method: JavaMethod) -> None:
    if not _is_written(method, found.assignment):
        found.unwritten.add(key)
        found.idle.add(key)
        return
    found.written.add(key)
    body = " ".join(method.statements)
    if _CONSTANT.fullmatch(body):
        found.idle.add(key)
    elif _GETTER.fullmatch(body):
        found.getters.add(key)


def _as_inherited(called: InheritedMethod, wanted: Method, *, is_its_own: bool) -> JavaMethod:
    """The method as a caller sees it. An interface's methods are public, and a T stands for the type wanted.

    A base class's compareTo(Base) takes any object of the class, so it serves as well.
    """
    declared = called.holder.declared
    method = called.method

    def filled_in(theirs: str, ours: str) -> str:
        if theirs in declared.type_parameters:
            return ours
        return theirs

    wanted_result = without_generics(wanted.returns)
    returns = filled_in(method.returns, wanted_result)
    if wanted_result in ("List", "Set", "Map") and returns.endswith(wanted_result):  # an ArrayList is a List
        returns = wanted_result
    takes = []
    for theirs, ours in zip(method.takes, wanted.types, strict=True):
        if theirs == called.holder.name and ours == wanted.owner and not is_its_own:
            theirs = ours
        takes.append(filled_in(theirs, ours))
    modifiers = ["public"] if declared.is_interface else method.modifiers
    return replace(method, returns=returns, takes=takes, modifiers=modifiers)


def _handouts_signature(method: Method) -> str:
    modifiers = "public static" if method.is_static else "public"
    return f"{modifiers} {without_generics(method.returns)} {method.name}({', '.join(method.types)})"


def _signature(method: JavaMethod) -> str:
    words: list[str] = [word for word in ("public", "protected", "private", "static") if word in method.modifiers]
    if method.returns:
        words.append(method.returns)
    return " ".join([*words, f"{method.name}({', '.join(method.takes)})"])
