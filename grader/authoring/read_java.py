"""Finds the public classes, constructors and methods of a solution in Java."""

import re
from collections.abc import Collection
from typing import NamedTuple

from tree_sitter import Node

from grader.authoring.declared import Declared, Written, is_a_helper_class, mentions, summary_of, without_empty_values
from grader.languages.java.inheritance import LIBRARY_INTERFACES, classes_of, lineage
from grader.languages.java.source import JavaMethod, code_in, modifiers_of, read, text_of, top_level_types
from grader.languages.source_facts import Files
from grader.lexer import code_only
from grader.model.assignment import without_generics
from grader.model.types import Type, read_type

# class EmptyStack extends RuntimeException
_IS_AN_EXCEPTION = re.compile(r"extends\s+\w*(?:Exception|Error|Throwable)\b")
# System.in, args[0], args.length or parse(args), but not the header `main(String[] args) {`
_READS_INPUT = re.compile(r"\bSystem\s*\.\s*in\b|\bargs\s*(?:\[\s*\w|\.\s*length|\))(?!\s*(?:\{|throws))")
# package shop.model;
_PACKAGE_LINE = re.compile(r"(?m)^package\s+[\w.]+\s*;\s*")
# import java.util.*;
_IMPORT_LINE = re.compile(r"(?m)^import\s+java[\w.*]+;")
# The `java.util.` of java.util.List
_PACKAGE_OF_A_TYPE = re.compile(r"\bjava\.\w+\.")
# The ` * ` that starts each line of a Javadoc comment
_JAVADOC_MARGIN = re.compile(r"(?m)^\s*\* ?")


class _Class(NamedTuple):
    name: str
    file: str
    node: Node
    members: list[JavaMethod]
    """The constructors and methods that it offers."""


class _Parameter(NamedTuple):
    type_name: str
    name: str


def read_java(files: Files, given: Collection[str]) -> Declared:
    """`given` names the files that students are handed. Interfaces, enums and exceptions are handed out too."""
    declared = Declared("java")
    for file in given:
        declared.given_files[file] = _PACKAGE_LINE.sub("", files[file])

    classes: dict[str, _Class] = {}
    for file, text in files.items():
        for name, node in top_level_types(text).items():
            handout = _handout_for(name, node, text)
            if handout is None:
                classes[name] = _Class(name, file, node, _offered_by(name, files))
            else:
                declared.given_files.setdefault(f"{name}.java", handout)

    given_types = [file.removesuffix(".java") for file in declared.given_files]
    known_types = frozenset([*classes, *given_types])
    for java_class in classes.values():
        signatures = _signatures_outside(java_class, classes)
        if java_class.file in given or not _is_a_helper(java_class, classes, signatures):
            _declare_class(declared, java_class, known_types, signatures)

    _keep_one_main(declared, files)
    declared.drop_empty_classes()
    declared.put_the_most_used_first()
    return declared


def _handout_for(name: str, node: Node, file_text: str) -> str | None:
    """The file that students are handed for this type. None for an ordinary class, which they must write."""
    whole_type = _imports_of(file_text) + text_of(node) + "\n"
    if node.type != "class_declaration":  # such as an interface or an enum
        return whole_type
    if _IS_AN_EXCEPTION.search(read(file_text).types[name].header):
        return whole_type
    modifiers = [word.type for word in modifiers_of(node)]
    if "abstract" in modifiers:  # its methods are part of the solution, so only its name is given
        return f"public abstract class {name}{_type_parameters(node)} {{\n}}\n"
    return None


def _imports_of(text: str) -> str:
    imports = _IMPORT_LINE.findall(text)
    if not imports:
        return ""
    return "\n".join(imports) + "\n\n"


def _offered_by(name: str, files: Files) -> list[JavaMethod]:
    """A class's public members, with those of an abstract parent. If none is public, all that are not private."""
    members = _visible_members(name, files)
    offered = []
    uses_public = False
    for method in members:
        if method.is_constructor:
            offered.append(method)
        elif "public" in method.modifiers:
            offered.append(method)
            # These three have to be public, so they do not show whether the author uses the word.
            if method.name not in ("main", "toString", "equals"):
                uses_public = True
    if uses_public:
        return offered
    return members


def _visible_members(name: str, files: Files) -> list[JavaMethod]:
    """Those that have a body and are neither private nor protected. An override hides the method that it replaces."""
    by_signature: dict[tuple[str, ...], JavaMethod] = {}
    for ancestor in classes_of(lineage(files, name)):
        is_abstract = re.search(rf"\babstract\s+(?:public\s+)?class\s+{ancestor.name}\b", files[ancestor.file])
        if ancestor.name != name and not is_abstract:
            break  # it is declared as a class of its own
        for method in ancestor.declared.methods:
            if not method.body:
                continue
            if method.is_constructor and ancestor.name != name:
                continue
            if {"private", "protected"}.isdisjoint(method.modifiers):
                by_signature.setdefault((method.name, *method.takes), method)
    return list(by_signature.values())


def _methods_of(java_class: _Class) -> list[JavaMethod]:
    return [member for member in java_class.members if not member.is_constructor]


def _signatures_outside(java_class: _Class, classes: dict[str, _Class]) -> str:
    """The headers of the members of every other class, as one text."""
    signatures = []
    for other in classes.values():
        if other.name != java_class.name:
            for method in other.members:
                signature, _, _ = text_of(method.node).partition("{")
                signatures.append(signature)
    return " ".join(signatures)


def _is_a_helper(java_class: _Class, classes: dict[str, _Class], signatures: str) -> bool:
    other_classes = [text_of(other.node) for other in classes.values() if other.name != java_class.name]
    other_code = code_only(" ".join(other_classes), ".java")
    has_methods = bool(_methods_of(java_class))
    return is_a_helper_class(java_class.name, has_methods, signatures, other_code)


def _declare_class(declared: Declared, java_class: _Class, known_types: frozenset[str], signatures: str) -> None:
    """`signatures` are those of the other classes."""
    name = java_class.name
    declared.classes[name] = _class_header(java_class.node, known_types)

    methods = _methods_of(java_class)
    has_objects = any("static" not in method.modifiers for method in methods)
    if mentions(signatures, name):  # such as a Point that has only fields
        has_objects = True
    if not has_objects and "extends" not in declared.classes[name]:  # then nobody needs its constructors
        for method in methods:
            _declare_member(declared, name, method, known_types)
        return

    if not _writes_a_constructor(java_class):
        declared.add_constructor(name, {})
    for member in java_class.members:
        _declare_member(declared, name, member, known_types)


def _writes_a_constructor(java_class: _Class) -> bool:
    own_members = read(text_of(java_class.node)).types[java_class.name].methods
    return any(member.name == java_class.name for member in own_members)


def _class_header(node: Node, known_types: frozenset[str]) -> Written:
    """What assignment.yaml says of a class, apart from its members."""
    written: Written = {"generic": _type_parameters(node), "does": summary_of(_comment_above(node))}

    base = _type_text(node.child_by_field_name("superclass")).removeprefix("extends ")
    if without_generics(base) in known_types:
        written["extends"] = base

    interfaces = []
    for type_list in code_in(node.child_by_field_name("interfaces")):
        for type_node in code_in(type_list):
            interface = _type_text(type_node)
            if without_generics(interface) in (*known_types, *LIBRARY_INTERFACES):
                interfaces.append(interface)
    written["implements"] = ", ".join(interfaces)
    return without_empty_values(written)


def _declare_member(declared: Declared, owner: str, method: JavaMethod, known_types: frozenset[str]) -> None:
    returns = _type_text(method.node.child_by_field_name("type"))
    type_names = []
    if returns:
        type_names.append(returns)
    takes = []
    for node in code_in(method.node.child_by_field_name("parameters")):
        parameter = _parameter(node)
        type_names.append(parameter.type_name)
        takes.append(f"{parameter.type_name} {parameter.name}")

    for type_name in type_names:
        unknown = _unknown_type_in(read_type(type_name, known_types))
        if unknown:
            declared.notes.append(f"{owner}.{method.name} is left out, since no script can hold a {unknown}.")
            declared.classes[owner].pop("implements", None)  # or the starter might not compile
            return

    if "public" not in method.modifiers:
        declared.is_all_public = False

    written: Written = {"takes": takes}
    comment = _comment_above(method.node)
    if not method.is_constructor:
        written["returns"] = returns
        written["static"] = "static" in method.modifiers
        written["generic"] = _type_parameters(method.node)
        declared.add_method(owner, method.name, written, comment)
    elif method.takes == [owner]:
        declared.add_constructor(owner, written, comment, name="copy")
    else:
        declared.add_constructor(owner, written, comment)


def _parameter(node: Node) -> _Parameter:
    if node.type == "spread_parameter":  # int... numbers
        type_node, name_node = [child for child in code_in(node) if child.type != "modifiers"]
        return _Parameter(_type_text(type_node) + "...", text_of(name_node))
    type_name = _type_text(node.child_by_field_name("type"))
    brackets = _type_text(node.child_by_field_name("dimensions"))  # int numbers[]
    return _Parameter(type_name + brackets, text_of(node.child_by_field_name("name")))


def _type_text(node: Node | None) -> str:
    """A type, on one line and without its package."""
    one_line = " ".join(text_of(node).split())
    return _PACKAGE_OF_A_TYPE.sub("", one_line)


def _type_parameters(node: Node) -> str:
    """The <T> of a generic class or method."""
    return _type_text(node.child_by_field_name("type_parameters"))


def _unknown_type_in(declared: Type) -> str | None:
    """List<Socket> gives Socket."""
    if declared.kind == "unknown":
        return declared.name
    for inner in declared.inside:
        unknown = _unknown_type_in(inner)
        if unknown:
            return unknown
    return None


def _comment_above(node: Node) -> str:
    """The words of its Javadoc comment, if it has one."""
    comment = text_of(node.prev_named_sibling)
    if not comment.startswith("/**"):
        return ""
    inside = comment[len("/**") : -len("*/")]
    return _JAVADOC_MARGIN.sub("", inside).strip()


def _keep_one_main(declared: Declared, files: Files) -> None:
    """A main that reads nothing is taken for the solution's own demonstration, unless it is all that there is."""
    method_keys: set[str] = set()
    for name in declared.classes:
        method_keys.update(declared.methods_of(name))
    has_only_mains = method_keys == {"main"}

    has_a_program = False
    for name in declared.classes:
        methods = declared.methods_of(name)
        if "main" not in methods:
            continue
        file = lineage(files, name)[0].file
        reads_input = _READS_INPUT.search(code_only(files[file], ".java"))
        if not reads_input and not has_only_mains:
            del methods["main"]
            declared.notes.append(f"{name}.main is left out, since it reads no input and no arguments.")
        elif has_a_program:
            del methods["main"]
            declared.notes.append(f"{name}.main is left out, since an exercise has one program.")
        else:
            has_a_program = True
