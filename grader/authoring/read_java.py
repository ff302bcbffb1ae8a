"""Finds the public classes, constructors and methods of a solution in Java."""

import re
from collections.abc import Collection

from tree_sitter import Node

from grader.authoring.declared import Declared, Written, is_a_helper_class, summary_of
from grader.languages.java.inheritance import classes_of, lineage
from grader.languages.java.source import JavaMethod, code_in, modifiers_of, read, text_of, top_level_types
from grader.languages.source_facts import Files
from grader.lexer import code_only
from grader.model.types import Type, read_type

_IS_AN_EXCEPTION = re.compile(r"extends\s+\w*(?:Exception|Error|Throwable)\b")
_READS_INPUT = re.compile(r"\bSystem\s*\.\s*in\b|\bargs\s*(?:\[\s*\w|\.\s*length|\))(?!\s*(?:\{|throws))")
_INTERFACES_OF_JAVA = ("Comparable", "Iterable", "Iterator")


def read_java(files: Files, given: Collection[str]) -> Declared:
    """`given` names the files that students are handed. Interfaces, enums and exceptions are handed out too."""
    declared = Declared("java", given_files={file: _without_package(files[file]) for file in given})
    classes: dict[str, tuple[str, Node]] = {}
    for file, text in files.items():
        for name, node in top_level_types(text).items():
            if node.type != "class_declaration" or _IS_AN_EXCEPTION.search(read(text).types[name].header):
                declared.given_files.setdefault(f"{name}.java", _imports_of(text) + text_of(node) + "\n")
            elif "abstract" in _modifiers(node):  # its methods are part of the solution, so only its name is given
                declared.given_files.setdefault(
                    f"{name}.java", f"public abstract class {name}{_generic(node)} {{\n}}\n"
                )
            else:
                classes[name] = file, node
    known = frozenset([*classes, *(file.removesuffix(".java") for file in declared.given_files)])
    offered = {name: _offered_by(name, files, declared) for name in classes}
    for name, (file, node) in classes.items():
        others = [method for other in classes if other != name for method in offered[other]]
        signatures = " ".join(_header_of(method) for method in others)
        other_code = " ".join(text_of(classes[other][1]) for other in classes if other != name)
        has_methods = any(method.returns for method in offered[name])
        if file in given or not is_a_helper_class(name, has_methods, signatures, code_only(other_code, ".java")):
            _declare(declared, name, node, offered[name], known)
    _settle_the_program(declared, files)
    declared.classes = {name: written for name, written in declared.classes.items() if _has_members(written)}
    declared.put_the_most_used_first()
    return declared


def _has_members(written: Written) -> bool:
    return bool(written.get("methods") or written.get("constructors"))


def _without_package(text: str) -> str:
    return re.sub(r"(?m)^package\s+[\w.]+\s*;\s*", "", text)


def _imports_of(text: str) -> str:
    imports = re.findall(r"(?m)^import\s+java[\w.*]+;", text)
    return "\n".join(imports) + "\n\n" if imports else ""


def _modifiers(node: Node) -> list[str]:
    return [word.type for word in modifiers_of(node)]


def _written(node: Node | None) -> str:
    """A type, on one line and without its package."""
    return re.sub(r"\bjava\.\w+\.", "", " ".join(text_of(node).split()))


def _generic(node: Node) -> str:
    return _written(node.child_by_field_name("type_parameters"))


def _header_of(method: JavaMethod) -> str:
    return text_of(method.node).partition("{")[0]


def _offered_by(name: str, files: Files, declared: Declared) -> list[JavaMethod]:
    """Its public members, with the methods that it inherits. If none is public, all that are not private."""
    members: dict[tuple[str, ...], JavaMethod] = {}
    for ancestor in classes_of(lineage(files, name)):
        for method in ancestor.declared.methods:
            is_inherited_constructor = not method.returns and ancestor.name != name
            if method.body and not is_inherited_constructor and {"private", "protected"}.isdisjoint(method.modifiers):
                members.setdefault((method.name, *method.takes), method)
    public = [method for method in members.values() if "public" in method.modifiers or not method.returns]
    if any(method.returns and method.name not in ("main", "toString", "equals") for method in public):
        return public
    return list(members.values())


def _comment_above(node: Node) -> str:
    comment = node.prev_named_sibling
    if comment is None or not text_of(comment).startswith("/**"):
        return ""
    return re.sub(r"(?m)^\s*\* ?", "", text_of(comment)[3:-2]).strip()


def _declare(declared: Declared, name: str, node: Node, members: list[JavaMethod], known: frozenset[str]) -> None:
    written: Written = {"generic": _generic(node), "does": summary_of(_comment_above(node))}
    base = _written(node.child_by_field_name("superclass")).removeprefix("extends ")
    if base.partition("<")[0] in known:
        written["extends"] = base
    interfaces = [
        _written(each) for inner in code_in(node.child_by_field_name("interfaces")) for each in code_in(inner)
    ]
    usable = [each for each in interfaces if each.partition("<")[0] in (*known, *_INTERFACES_OF_JAVA)]
    written["implements"] = ", ".join(usable)
    declared.classes[name] = {key: value for key, value in written.items() if value}
    has_objects = any(method.returns and "static" not in method.modifiers for method in members)
    if has_objects and not any(method.name == name for method in read(text_of(node)).types[name].methods):
        declared.add(name, "constructors", "constructor", {}, "")
    for method in members:
        if method.returns or has_objects:
            _declare_member(declared, name, method, known)


def _declare_member(declared: Declared, owner: str, method: JavaMethod, known: frozenset[str]) -> None:
    parameters = [_parameter(node) for node in code_in(method.node.child_by_field_name("parameters"))]
    returns = _written(method.node.child_by_field_name("type"))
    for type_name in [returns or "void", *(type_name for type_name, _ in parameters)]:
        if unknown := _unknown_in(read_type(type_name, known)):
            declared.notes.append(f"{owner}.{method.name} is left out, since no script can hold a {unknown}.")
            declared.classes[owner].pop("implements", None)  # or the starter might not compile
            return
    written: Written = {"takes": [f"{type_name} {name}" for type_name, name in parameters]}
    if "public" not in method.modifiers:
        declared.is_all_public = False
    comment = _comment_above(method.node)
    if not method.returns:
        declared.add(owner, "constructors", "copy" if method.takes == [owner] else "constructor", written, comment)
        return
    written |= {"returns": returns, "static": "static" in method.modifiers, "generic": _generic(method.node)}
    declared.add(owner, "methods", method.name, written, comment)


def _parameter(node: Node) -> tuple[str, str]:
    """Its type and its name."""
    if node.type == "spread_parameter":
        type_node, name = [child for child in code_in(node) if child.type != "modifiers"]
        return _written(type_node) + "...", text_of(name)
    type_name = _written(node.child_by_field_name("type")) + _written(node.child_by_field_name("dimensions"))
    return type_name, text_of(node.child_by_field_name("name"))


def _unknown_in(declared: Type) -> str | None:
    if declared.kind == "unknown":
        return declared.name
    return next(filter(None, map(_unknown_in, declared.inside)), None)


def _settle_the_program(declared: Declared, files: Files) -> None:
    """A main that reads nothing is taken for the solution's own demonstration, unless it is all that there is."""
    with_main = [name for name, written in declared.classes.items() if "main" in written.get("methods", {})]
    has_more = any(written.get("methods", {}).keys() - {"main"} for written in declared.classes.values())
    programs = []
    for name in with_main:
        code = code_only(files[lineage(files, name)[0].file], ".java")
        if _READS_INPUT.search(code) or not has_more:
            programs.append(name)
    for name in with_main:
        if name not in programs[:1]:
            del declared.classes[name]["methods"]["main"]
            why = "an exercise has one program" if name in programs else "it reads no input and no arguments"
            declared.notes.append(f"{name}.main is left out, since {why}.")
