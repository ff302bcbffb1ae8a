"""Sets aside what does not compile, a piece at a time, so that the rest can be graded. No repair moves a line."""

import re
from dataclasses import dataclass
from typing import NamedTuple

from grader.languages.java.code import header, header_without_imports, with_packages
from grader.languages.java.inheritance import lineage, method_for
from grader.languages.java.source import read, with_members
from grader.languages.java.survey import constructors_like, copy_constructor
from grader.languages.source_facts import Files, line_at, users_of
from grader.lexer import blanked, code_only
from grader.model.assignment import Assignment, Class

BROKEN = "{ throw new GraderHooks.Broken(); }"
ABSENT = "{ throw new GraderHooks.Absent(); }"
# "push(int item) throws Exception {". It also matches "if (a) {" and "new Thing() {", which are no methods.
_HEADER = re.compile(r"(?P<new>\bnew\s+)?\b(?P<name>\w+)\s*\((?P<parameters>[^(){};]*)\)\s*(?:throws\s[\w\s,.]+)?\{")
# "import java.util.*;"
_IMPORT = re.compile(r"\bimport\s+(?!module\b)[\w.*\s]+;")
# "@Override public static"
_MODIFIERS = re.compile(r"(?:\s|@\w+\b(?:\([^)]*\))?|(?:public|private|protected|static|final)\b)*+")
_NOT_METHODS = {"if", "for", "while", "switch", "catch", "synchronized", "try", "else", "elseif", "elif"}


@dataclass(frozen=True)
class Declaration:
    """A method or a constructor, found by pattern, since the parser loses its way in broken code."""

    name: str
    parameters: str
    start: int
    """The offset of its first modifier."""
    brace: int
    """The offset of the brace that opens its body."""
    end: int

    def body_in(self, code: str) -> str:
        return code[self.brace : self.end]

    def key_in(self, assignment: Assignment) -> str | None:
        """None for a helper. A constructor is taken for the one that has the nearest number of parameters."""
        named = [member for member in assignment.members.values() if member.name == self.name]
        if not named:
            return None
        count = len(self.parameters.split(",")) if self.parameters.strip() else 0
        nearest = min(named, key=lambda member: abs(len(member.parameters) - count))
        if nearest.is_constructor or len(nearest.parameters) == count:
            return nearest.key
        return None


class MethodSetAside(NamedTuple):
    """What comes of setting a faulty method aside."""

    remaining_text: str
    lost_methods: tuple[str, ...]
    """The method's own key or, if it is a helper, the keys of the methods that use it."""


def without_import(text: str, line: int) -> str | None:
    """The text with the import on this line blanked, if there is one."""
    for found in _IMPORT.finditer(code_only(text, ".java")):
        if line_at(text, found.start()) == line:
            return text[: found.start()] + blanked(found[0]) + text[found.end() :]
    return None


def without_method(text: str, line: int, assignment: Assignment) -> MethodSetAside | None:
    """Sets aside the method that is at fault for an error on this line. None if no method is at fault."""
    code = code_only(text, ".java")
    members = members_of(code)
    faulty = _faulty_member(code, members, line)
    if faulty is None:
        return None
    key = faulty.key_in(assignment)
    if not text.startswith(BROKEN, faulty.brace):
        remaining = _replaced(text, faulty.brace, faulty.end, BROKEN)
    elif key:  # its body is set aside already, so the fault is in its header
        remaining = _replaced(text, faulty.start, faulty.end, header_without_imports(key, assignment) + BROKEN)
    else:  # the same, but the handout has no header for a helper
        remaining = _replaced(text, faulty.start, faulty.end, "")
    if remaining.split() == text.split():
        return None
    if key:
        return MethodSetAside(remaining, (key,))
    return MethodSetAside(remaining, _users_of_helper(faulty, members, code, assignment))


def _faulty_member(code: str, members: list[Declaration], line: int) -> Declaration | None:
    """The member that holds the line. If a brace is unpaired, the line is no guide: it is the member that has it."""
    if _unbalanced(code):
        return _first_unbalanced(code, members)
    for member in members:
        if line_at(code, member.start) <= line <= line_at(code, member.end - 1):
            return member
    return None


def _first_unbalanced(code: str, members: list[Declaration]) -> Declaration | None:
    for member in members:
        if _unbalanced(member.body_in(code)):
            return member
    return None


def _replaced(text: str, start: int, end: int, replacement: str) -> str:
    """The old text is blanked, and not cut out, so that every line keeps its number."""
    return text[:start] + replacement + blanked(text[start:end]) + text[end:]


def _users_of_helper(
    helper: Declaration, members: list[Declaration], code: str, assignment: Assignment
) -> tuple[str, ...]:
    bodies = {}
    keys = {}
    for member in members:
        bodies[member.name] = member.body_in(code)
        if key := member.key_in(assignment):
            keys[member.name] = key
    return users_of(helper.name, bodies, keys)


def unbalanced_method(text: str) -> int | None:
    """The line of the first method whose braces do not pair up."""
    code = code_only(text, ".java")
    if not _unbalanced(code):
        return None
    # The last method is left out, since its braces cannot be told from those of the class.
    member = _first_unbalanced(code, members_of(code)[:-1])
    if member is None:
        return None
    return line_at(code, code.index(member.name, member.start))


def missing_members(sources: Files, owner: Class, assignment: Assignment) -> list[str]:
    """The constructors and methods that a class should have, and neither declares nor inherits from the team."""
    ancestors = lineage(sources, owner.name)
    if not ancestors:
        return []
    if any(read(sources[ancestor.file]).broken for ancestor in ancestors):
        return []  # the parser may have missed a method that is there
    declared = ancestors[0].declared
    missing = [method.key for method in owner.methods if not method_for(ancestors, method, assignment)]
    for constructor in owner.constructors:
        if constructor.is_copy_constructor:
            if not copy_constructor(declared, owner.name):
                missing.append(constructor.key)
        elif constructor.parameters and not constructors_like(constructor, declared, owner.name):
            missing.append(constructor.key)
    return missing


def with_methods(sources: Files, owner: Class, bodies: dict[str, str], assignment: Assignment) -> Files:
    """Adds a method to the class for each of these keys."""
    ancestors = lineage(sources, owner.name)
    if not ancestors:
        return dict(sources)
    members = "".join(header_without_imports(key, assignment) + body for key, body in bodies.items())
    file = ancestors[0].file
    return sources | {file: with_members(sources[file], owner.name, members)}


def skeleton(owner: Class, body: str, assignment: Assignment) -> str:
    """A whole class whose every method has this body."""
    members = "".join(header_without_imports(member.key, assignment) + body for member in owner.members)
    implements = f" implements {with_packages(owner.implements, assignment)}" if owner.implements else ""
    return f"class {owner.name}{owner.generic}{implements} {{ {members} }}"


def spare_given_classes(assignment: Assignment) -> dict[str, str]:
    """A source for each class that the starter supplies, by its name. It compiles, and does nothing."""
    sources = {}
    for owner in assignment.given:
        if owner.is_interface:
            kind = "interface"
            body = ";"
        else:
            kind = "class"
            body = " { }"
        members = " ".join(header(method) + body for method in owner.methods)
        sources[owner.name] = f"{kind} {owner.name} {{ {members} }}"
    return sources


def _headers(code: str) -> list[re.Match[str]]:
    """The header of each method and constructor, from its name to its opening brace."""
    headers = []
    for found in _HEADER.finditer(code):
        if not found["new"] and found["name"] not in _NOT_METHODS:
            headers.append(found)
    return headers


def _start_of_header(code: str, name_at: int) -> int:
    """Where the modifiers begin, of the method whose name is at this offset."""
    start = max(code.rfind(mark, 0, name_at) for mark in ";{}") + 1
    line_start = code.rfind("\n", 0, name_at) + 1
    # A field that lacks its semicolon is no part of the header below it.
    if line_start > start and code[line_start:name_at].strip():
        lines_above = code[start:line_start]
        if not _MODIFIERS.fullmatch(lines_above):
            start = line_start
    return name_at - len(code[start:name_at].lstrip())


def members_of(code: str) -> list[Declaration]:
    """The methods and constructors in a file whose comments and strings are blanked."""
    if _unbalanced(code):
        return _members_by_headers(code)
    return _members_by_braces(code)


def _members_by_braces(code: str) -> list[Declaration]:
    block_ends = _block_ends(code)
    members = []
    for found in _headers(code):
        start = _start_of_header(code, found.start())
        brace = found.end() - 1
        end = block_ends.get(brace, len(code))
        members.append(Declaration(found["name"], found["parameters"], start, brace, end))
    return members


def _block_ends(code: str) -> dict[int, int]:
    """The offset just after each closing brace, by the offset of the brace that it closes."""
    ends = {}
    open_braces = []
    for brace in re.finditer(r"[{}]", code):
        if brace[0] == "{":
            open_braces.append(brace.start())
        elif open_braces:
            ends[open_braces.pop()] = brace.end()
    return ends


def _members_by_headers(code: str) -> list[Declaration]:
    """Where the braces cannot be trusted, a member runs up to the next one, and the last up to the class's end."""
    headers = _headers(code)
    boundaries = [_start_of_header(code, found.start()) for found in headers]
    boundaries.append(code.rfind("}"))
    members = []
    for index, found in enumerate(headers):
        brace = found.end() - 1
        end = max(boundaries[index + 1], found.end())
        members.append(Declaration(found["name"], found["parameters"], boundaries[index], brace, end))
    return members


def _unbalanced(code: str) -> bool:
    return code.count("{") != code.count("}")
