"""Reads one Java file, even a broken one."""

import re
from collections.abc import Iterator
from dataclasses import dataclass, field
from functools import lru_cache

import tree_sitter_java
from tree_sitter import Language, Node, Parser

from grader.languages.source_facts import line_at
from grader.lexer import code_only

_PARSER = Parser(Language(tree_sitter_java.language()))
_TYPE = re.compile(r"((?:\b(?:public|final|abstract)\s+)*)\b(?:class|interface|enum|record)\s+(\w+)([^{;]*)\{")
_TYPE_ARGUMENTS = re.compile(r"<[^<>]*(?:<[^<>]*>[^<>]*)*>")


@dataclass(frozen=True)
class JavaMethod:
    name: str
    modifiers: list[str]
    returns: str
    """Empty for a constructor."""
    takes: list[str]
    parameters: list[str]
    line: int
    statements: list[str]
    node: Node

    @property
    def body(self) -> Node | None:
        return self.node.child_by_field_name("body")


@dataclass
class JavaType:
    public: bool
    header: str
    """What stands between its name and its opening brace."""
    line: int
    is_interface: bool
    methods: list[JavaMethod] = field(default_factory=list)
    fields: list[Node] = field(default_factory=list)

    @property
    def parents(self) -> list[str]:
        """What it extends, and then what it implements."""
        names = _TYPE_ARGUMENTS.sub("", self.header).partition("permits")[0]
        return [name for name in re.findall(r"(\w+)\b(?!\.)", names) if name not in ("extends", "implements")]

    @property
    def extends(self) -> str | None:
        named = "extends" in _TYPE_ARGUMENTS.sub("", self.header).split()
        return self.parents[0] if named and self.parents and self.parents[0] != "Object" else None

    @property
    def type_parameters(self) -> list[str]:
        declared = _TYPE_ARGUMENTS.match(self.header.strip())
        return re.findall(r"[<,]\s*(\w+)", declared[0]) if declared else []


@dataclass(frozen=True)
class Source:
    types: dict[str, JavaType]
    package: str | None
    words: frozenset[str]
    """Every name used in code, imports aside, unless they are static."""
    broken: bool
    outside_classes: list[str]
    """The names of the methods that no class holds."""


@lru_cache(maxsize=64)
def read(text: str) -> Source:
    code = code_only(text, ".java")
    # One stray brace hides a class from the parser, so classes are found by pattern.
    types = {}
    for found in _TYPE.finditer(code):
        is_interface = "interface" in code[found.end(1) : found.start(2)]
        types[found[2]] = JavaType("public" in found[1], found[3], line_at(code, found.start(2)), is_interface)
    root = _PARSER.parse(text.encode(errors="replace")).root_node
    for owner, node in _members(root, next(iter(types), "")):
        if owner in types and node.type == "field_declaration":
            types[owner].fields.append(node)
        elif owner in types:
            types[owner].methods.append(_method(node))
    package = re.search(r"\bpackage\s+([\w.]+)\s*;", code)
    words = re.findall(r"[^\W\d]\w*", re.sub(r"\bimport\s+(?!static\b)[\w.*\s]+;", "", code))
    outside = [_method(node).name for node in root.named_children if node.type == "method_declaration"]
    return Source(types, package[1] if package else None, frozenset(words), root.has_error, outside)


def inserted(text: str, insertions: list[tuple[int, str]]) -> str:
    """Puts each piece at its offset, which is in bytes as the parser counts. Pieces at one offset keep their order."""
    code = text.encode(errors="replace")
    pieces, done = [], 0
    for offset, piece in sorted(insertions, key=lambda insertion: insertion[0]):
        pieces += [code[done:offset], piece.encode(errors="replace")]
        done = offset
    return b"".join([*pieces, code[done:]]).decode(errors="replace")


def with_members(text: str, owner: str, members: str) -> str:
    """Adds members just after a class's opening brace, so that line numbers stay as they were."""
    for found in _TYPE.finditer(code_only(text, ".java")):
        if found[2] == owner:
            return text[: found.end()] + members + text[found.end() :]
    return text


def text_of(node: Node | None) -> str:
    return node.text.decode(errors="replace") if node and node.text else ""


def _members(root: Node, first_type: str) -> Iterator[tuple[str, Node]]:
    waiting = [(first_type, root)]
    while waiting:
        owner, node = waiting.pop()
        if node.type in ("method_declaration", "constructor_declaration", "field_declaration"):
            yield owner, node
        elif node.type.endswith(("_declaration", "_body")) or node.type in ("program", "ERROR"):
            inner = text_of(node.child_by_field_name("name")) or owner
            waiting += [(inner, child) for child in reversed(node.named_children)]


def _method(node: Node) -> JavaMethod:
    name = node.child_by_field_name("name") or node
    takes, parameters = [], []
    for each in code_in(node.child_by_field_name("parameters")):
        kind = _type(each.child_by_field_name("type")) + _type(each.child_by_field_name("dimensions"))
        takes.append("String[]" if each.type == "spread_parameter" else kind)
        parameters.append(text_of(each.child_by_field_name("name")))
    return JavaMethod(
        name=text_of(name),
        modifiers=[word.type for word in modifiers_of(node)],
        returns=_type(node.child_by_field_name("type")),
        takes=takes,
        parameters=parameters,
        line=name.start_point[0] + 1,
        statements=[text_of(each) for each in code_in(node.child_by_field_name("body"))],
        node=node,
    )


def code_in(node: Node | None) -> list[Node]:
    """A block's statements, or a list's items, without the comments among them."""
    return [child for child in node.named_children if "comment" not in child.type] if node else []


def descendants(root: Node) -> Iterator[Node]:
    """In the order of the text."""
    waiting = [root]
    while waiting:
        node = waiting.pop()
        yield node
        waiting += reversed(node.named_children)


def modifiers_of(node: Node) -> list[Node]:
    return [word for part in node.children if part.type == "modifiers" for word in part.children]


def _type(node: Node | None) -> str:
    return re.sub(r"\s|<.*>|\bjava\.\w+\.", "", text_of(node))
