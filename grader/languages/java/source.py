"""Reads the classes, methods and fields out of one Java file, even one that does not compile.

The parser is tree-sitter. Its `Node` is one part of the syntax tree, and `node.type` says which kind of part.
"""

import re
from collections.abc import Iterator
from dataclasses import dataclass, field
from functools import lru_cache

import tree_sitter_java
from tree_sitter import Language, Node, Parser

from grader.languages.source_facts import line_at
from grader.lexer import code_only

_PARSER = Parser(Language(tree_sitter_java.language()))
# "public class Stack extends Base {"
_TYPE = re.compile(
    r"(?P<modifiers>(?:\b(?:public|final|abstract)\s+)*)"
    r"\b(?P<kind>class|interface|enum|record)\s+(?P<name>\w+)(?P<header>[^{;]*)\{"
)
# "<T>" or "<String, List<T>>"
_TYPE_ARGUMENTS = re.compile(r"<[^<>]*(?:<[^<>]*>[^<>]*)*>")
# Base, but not java or util, in "java.util.Base"
_LAST_PART_OF_A_NAME = re.compile(r"(\w+)\b(?!\.)")
_PACKAGE = re.compile(r"\bpackage\s+([\w.]+)\s*;")
_IMPORT_THAT_IS_NOT_STATIC = re.compile(r"\bimport\s+(?!static\b)[\w.*\s]+;")
_NAME = re.compile(r"[^\W\d]\w*")


@dataclass(frozen=True)
class JavaMethod:
    name: str
    modifiers: list[str]
    returns: str
    """Empty for a constructor."""
    takes: list[str]
    """The types of its parameters."""
    parameters: list[str]
    """Their names."""
    line: int
    statements: list[str]
    node: Node

    @property
    def is_constructor(self) -> bool:
        return not self.returns

    @property
    def body(self) -> Node | None:
        return self.node.child_by_field_name("body")


@dataclass
class JavaType:
    """A class, an interface, an enum or a record."""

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
        names = names_of_types(self.header.partition("permits")[0])
        return [name for name in names if name not in ("extends", "implements")]

    @property
    def extends(self) -> str | None:
        """The name of its base class, unless that is Object."""
        if "extends" not in _TYPE_ARGUMENTS.sub("", self.header).split():
            return None
        parents = self.parents
        if not parents or parents[0] == "Object":
            return None
        return parents[0]

    @property
    def type_parameters(self) -> list[str]:
        """K and V, for `class Table<K, V>`."""
        declared = _TYPE_ARGUMENTS.match(self.header.strip())
        if not declared:
            return []
        return re.findall(r"[<,]\s*(\w+)", declared[0])


@dataclass(frozen=True)
class Source:
    """What one file declares."""

    types: dict[str, JavaType]
    package: str | None
    words: frozenset[str]
    """Every name used in code, imports aside, unless they are static."""
    broken: bool
    """Whether the parser met a syntax error."""
    outside_classes: list[str]
    """The names of the methods that no class holds."""


@lru_cache(maxsize=64)
def read(text: str) -> Source:
    code = code_only(text, ".java")
    types = _types_in(code)
    root = _PARSER.parse(text.encode(errors="replace")).root_node
    first_type = next(iter(types), "")
    for owner, node in _members(root, first_type):
        if owner not in types:
            continue
        if node.type == "field_declaration":
            types[owner].fields.append(node)
        else:
            types[owner].methods.append(_method(node))
    package = _PACKAGE.search(code)
    words = _NAME.findall(_IMPORT_THAT_IS_NOT_STATIC.sub("", code))
    outside = [_method(node).name for node in root.named_children if node.type == "method_declaration"]
    return Source(
        types=types,
        package=package[1] if package else None,
        words=frozenset(words),
        broken=root.has_error,
        outside_classes=outside,
    )


def names_of_types(text: str) -> list[str]:
    """Comparable and List, for "Comparable<Card>, java.util.List<Card>"."""
    return _LAST_PART_OF_A_NAME.findall(_TYPE_ARGUMENTS.sub("", text))


def top_level_types(text: str) -> dict[str, Node]:
    """Each class, interface, enum or record that no other holds, by its name."""
    root = _PARSER.parse(text.encode(errors="replace")).root_node
    nodes = [node for node in root.named_children if node.child_by_field_name("body")]
    return {text_of(node.child_by_field_name("name")): node for node in nodes if node.type != "method_declaration"}


def _types_in(code: str) -> dict[str, JavaType]:
    """Found by pattern, since one stray brace hides a class from the parser. Their members are not filled in."""
    types = {}
    for found in _TYPE.finditer(code):
        types[found["name"]] = JavaType(
            public="public" in found["modifiers"],
            header=found["header"],
            line=line_at(code, found.start("name")),
            is_interface=found["kind"] == "interface",
        )
    return types


def inserted(text: str, insertions: list[tuple[int, str]]) -> str:
    """Puts each piece at its offset, which is in bytes as the parser counts. Pieces at one offset keep their order."""
    code = text.encode(errors="replace")
    pieces = []
    copied_up_to = 0
    for offset, piece in sorted(insertions, key=lambda insertion: insertion[0]):
        pieces += [code[copied_up_to:offset], piece.encode(errors="replace")]
        copied_up_to = offset
    pieces.append(code[copied_up_to:])
    return b"".join(pieces).decode(errors="replace")


def with_members(text: str, owner: str, members: str) -> str:
    """Adds members just after a class's opening brace, so that line numbers stay as they were."""
    for found in _TYPE.finditer(code_only(text, ".java")):
        if found["name"] == owner:
            return text[: found.end()] + members + text[found.end() :]
    return text


def text_of(node: Node | None) -> str:
    if node is None or not node.text:
        return ""
    return node.text.decode(errors="replace")


def _members(root: Node, first_type: str) -> Iterator[tuple[str, Node]]:
    """Each method, constructor and field, with its class's name. One outside every class goes to `first_type`."""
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
    takes = []
    parameters = []
    for parameter in code_in(node.child_by_field_name("parameters")):
        takes.append(_type_of_parameter(parameter))
        parameters.append(text_of(parameter.child_by_field_name("name")))
    statements = [text_of(statement) for statement in code_in(node.child_by_field_name("body"))]
    return JavaMethod(
        name=text_of(name),
        modifiers=[word.type for word in modifiers_of(node)],
        returns=_type(node.child_by_field_name("type")),
        takes=takes,
        parameters=parameters,
        line=name.start_point[0] + 1,
        statements=statements,
        node=node,
    )


def _type_of_parameter(parameter: Node) -> str:
    if parameter.type == "spread_parameter":  # as in main(String... args)
        types = [child for child in code_in(parameter) if child.type != "modifiers"]
        return _type(types[0]) + "[]"
    brackets_after_the_name = _type(parameter.child_by_field_name("dimensions"))
    return _type(parameter.child_by_field_name("type")) + brackets_after_the_name


def code_in(node: Node | None) -> list[Node]:
    """A block's statements, or a list's items, without the comments among them."""
    if node is None:
        return []
    return [child for child in node.named_children if "comment" not in child.type]


def descendants(root: Node) -> Iterator[Node]:
    """The node and everything inside it, in the order of the text."""
    waiting = [root]
    while waiting:
        node = waiting.pop()
        yield node
        waiting += reversed(node.named_children)


def modifiers_of(node: Node) -> list[Node]:
    """Such as `public` and `static`."""
    modifiers = []
    for child in node.children:
        if child.type == "modifiers":
            modifiers += child.children
    return modifiers


def _type(node: Node | None) -> str:
    """A type in its shortest form: java.util.List<String> gives List."""
    return re.sub(r"\s|<.*>|\bjava\.\w+\.", "", text_of(node))


def with_plain_variables(code: str) -> str:
    """With T for every type variable, since E would do as well."""
    return re.sub(r"\b[A-Z][0-9]?\b", "T", code)
