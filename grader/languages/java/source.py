"""Reads one Java file, even a broken one."""

import re
from collections.abc import Iterator
from dataclasses import dataclass, field
from functools import lru_cache

import tree_sitter_java
from tree_sitter import Language, Node, Parser

from grader.lexer import code_only

_PARSER = Parser(Language(tree_sitter_java.language()))
_TYPE = re.compile(r"((?:\b(?:public|final|abstract)\s+)*)\b(?:class|interface|enum|record)\s+(\w+)([^{;]*)\{")
_PLACEHOLDER = re.compile(rb"throw\s+new\s+UnsupportedOperationException\b|StudentInfo\.display\(\)")


@dataclass(frozen=True)
class Method:
    name: str
    modifiers: list[str]
    returns: str
    parameters: list[tuple[str, str]]
    """Type and name."""
    written: bool
    body: int | None
    """The offset, in bytes, just after its opening brace."""


@dataclass
class Type:
    public: bool
    header: str
    methods: list[Method] = field(default_factory=list)


@dataclass(frozen=True)
class Source:
    types: dict[str, Type]
    package: str | None
    words: frozenset[str]
    """Every name used in code, imports aside, unless they are static."""
    broken: bool


@lru_cache(maxsize=64)
def read(text: str) -> Source:
    code = code_only(text, ".java")
    # One stray brace hides a class from the parser, so classes are found by pattern.
    types = {found[2]: Type("public" in found[1], found[3]) for found in _TYPE.finditer(code)}
    root = _PARSER.parse(text.encode(errors="replace")).root_node
    for owner, node in _methods(root, next(iter(types), "")):
        if owner in types:
            types[owner].methods.append(_method(node))
    package = re.search(r"\bpackage\s+([\w.]+)\s*;", code)
    words = re.findall(r"[^\W\d]\w*", re.sub(r"\bimport\s+(?!static\b)[\w.*\s]+;", "", code))
    return Source(types, package[1] if package else None, frozenset(words), root.has_error)


def _methods(root: Node, first_type: str) -> Iterator[tuple[str, Node]]:
    waiting = [(first_type, root)]
    while waiting:
        owner, node = waiting.pop()
        if node.type in ("method_declaration", "constructor_declaration"):
            yield owner, node
        elif node.type.endswith(("_declaration", "_body")) or node.type in ("program", "ERROR"):
            inner = _text(node.child_by_field_name("name")) or owner
            waiting += [(inner, child) for child in reversed(node.named_children)]


def _method(node: Node) -> Method:
    body, listed = node.child_by_field_name("body"), node.child_by_field_name("parameters")
    statements = [s for s in body.named_children if "comment" not in s.type] if body else []
    parameters = [
        ("String[]", "") if each.type == "spread_parameter" else _parameter(each)
        for each in (listed.named_children if listed else [])
        if "comment" not in each.type
    ]
    return Method(
        name=_text(node.child_by_field_name("name")),
        modifiers=[word.type for part in node.children if part.type == "modifiers" for word in part.children],
        returns=_type(node.child_by_field_name("type")),
        parameters=parameters,
        written=any(not _PLACEHOLDER.match(statement.text or b"") for statement in statements),
        body=body.start_byte + 1 if body else None,
    )


def _parameter(node: Node) -> tuple[str, str]:
    kind = _type(node.child_by_field_name("type")) + _type(node.child_by_field_name("dimensions"))
    return kind, _text(node.child_by_field_name("name"))


def _type(node: Node | None) -> str:
    return re.sub(r"\s|<.*>|\bjava\.\w+\.", "", _text(node))


def _text(node: Node | None) -> str:
    return node.text.decode(errors="replace") if node and node.text else ""
