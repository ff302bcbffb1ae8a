"""Sets aside what does not compile, a piece at a time, so that the rest can be graded. No repair moves a line."""

import re
from dataclasses import dataclass

from grader.languages.java.code import header, header_without_imports
from grader.languages.java.inheritance import lineage, method_for
from grader.languages.java.source import read, with_members
from grader.languages.java.survey import constructors_like, copy_constructor
from grader.languages.source_facts import Files, line_at, users_of
from grader.lexer import blanked, code_only
from grader.model.assignment import Assignment, Class

BROKEN = "{ throw new GraderHooks.Broken(); }"
ABSENT = "{ throw new GraderHooks.Absent(); }"
_HEADER = re.compile(r"(\bnew\s+)?\b(\w+)\s*\(([^(){};]*)\)\s*(?:throws\s[\w\s,.]+)?\{")
_MODIFIERS = re.compile(r"(?:\s|@\w+\b(?:\([^)]*\))?|(?:public|private|protected|static|final)\b)*+")
_NOT_METHODS = {"if", "for", "while", "switch", "catch", "synchronized", "try", "else", "elseif", "elif"}


@dataclass(frozen=True)
class Declaration:
    """A method or a constructor, found by pattern, since the parser loses its way in broken code."""

    name: str
    parameters: str
    start: int
    brace: int
    end: int

    def key_in(self, assignment: Assignment) -> str | None:
        """None for a helper. A constructor is taken for the one that has the nearest number of parameters."""
        count = len(self.parameters.split(",")) if self.parameters.strip() else 0
        named = [member for member in assignment.members.values() if member.name == self.name]
        nearest = min(named, key=lambda member: abs(len(member.parameters) - count), default=None)
        if nearest and (nearest.is_constructor or len(nearest.parameters) == count):
            return nearest.key
        return None


def without_import(text: str, line: int) -> str | None:
    """The text with the import on this line blanked, if there is one."""
    for found in re.finditer(r"\bimport\s+(?!module\b)[\w.*\s]+;", code_only(text, ".java")):
        if line_at(text, found.start()) == line:
            return text[: found.start()] + blanked(found[0]) + text[found.end() :]
    return None


def without_method(text: str, line: int, assignment: Assignment) -> tuple[str, tuple[str, ...]] | None:
    """The text with the faulty method set aside, and the methods that depend on it. None if no method is at fault."""
    code = code_only(text, ".java")
    members = members_of(code)
    if not _unbalanced(code):
        faulty = [each for each in members if line_at(code, each.start) <= line <= line_at(code, each.end - 1)]
    else:
        faulty = [each for each in members if _unbalanced(code[each.brace : each.end])]
    if not faulty:
        return None
    member = faulty[0]
    key = member.key_in(assignment)
    start, replacement = member.brace, BROKEN
    if text.startswith(BROKEN, member.brace):  # the fault is in its header
        start, replacement = member.start, header_without_imports(key, assignment) + BROKEN if key else ""
    repaired = text[:start] + replacement + blanked(text[start : member.end]) + text[member.end :]
    if repaired.split() == text.split():
        return None
    if key:
        return repaired, (key,)
    bodies, keys = {}, {}
    for each in members:
        bodies[each.name] = code[each.brace : each.end]
        if its_key := each.key_in(assignment):
            keys[each.name] = its_key
    return repaired, users_of(member.name, bodies, keys)


def unbalanced_method(text: str) -> int | None:
    """The line of the first whose braces do not pair up. The last one's cannot be told from those of the class."""
    code = code_only(text, ".java")
    for member in members_of(code)[:-1] if _unbalanced(code) else []:
        if _unbalanced(code[member.brace : member.end]):
            return line_at(code, code.index(member.name, member.start))
    return None


def missing_members(sources: Files, owner: Class) -> list[str]:
    """The constructors and methods that a class should have, and neither declares nor inherits from the team."""
    ancestors = lineage(sources, owner.name)
    if not ancestors or any(read(sources[each.file]).broken for each in ancestors):
        return []
    declared = ancestors[0].declared
    missing = [method.key for method in owner.methods if not method_for(ancestors, method)]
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
    implements = f" implements {owner.implements}" if owner.implements else ""
    return f"class {owner.name}{implements} {{ {members} }}"


def spare_given_classes(assignment: Assignment) -> dict[str, str]:
    """A source for each class that the starter supplies, by its name. It compiles, and does nothing."""
    sources = {}
    for owner in assignment.given:
        kind, body = ("interface", ";") if owner.is_interface else ("class", " { }")
        members = " ".join(header(method) + body for method in owner.methods)
        sources[owner.name] = f"{kind} {owner.name} {{ {members} }}"
    return sources


def _headers(code: str) -> list[tuple[int, re.Match[str]]]:
    """Each header, and where its modifiers begin."""
    headers = []
    for found in _HEADER.finditer(code):
        if not found[1] and found[2] not in _NOT_METHODS:
            headers.append((_start_of_header(code, found.start()), found))
    return headers


def _start_of_header(code: str, name: int) -> int:
    start = max(code.rfind(sign, 0, name) for sign in ";{}") + 1
    line_start = code.rfind("\n", 0, name) + 1
    # A field that lacks its semicolon is no part of the header below it.
    if line_start > start and code[line_start:name].strip() and not _MODIFIERS.fullmatch(code[start:line_start]):
        start = line_start
    return name - len(code[start:name].lstrip())


def members_of(code: str) -> list[Declaration]:
    return _members_by_headers(code) if _unbalanced(code) else _members_by_braces(code)


def _members_by_braces(code: str) -> list[Declaration]:
    closing, open_braces = {}, []
    for brace in re.finditer(r"[{}]", code):
        if brace[0] == "{":
            open_braces.append(brace.start())
        elif open_braces:
            closing[open_braces.pop()] = brace.end()
    members = []
    for start, found in _headers(code):
        brace_at = found.end() - 1
        members.append(Declaration(found[2], found[3], start, brace_at, closing.get(brace_at, len(code))))
    return members


def _members_by_headers(code: str) -> list[Declaration]:
    """Where the braces cannot be trusted, a member runs up to the next one."""
    headers = _headers(code)
    ends = [start for start, _ in headers[1:]] + [code.rfind("}")]
    pairs = zip(headers, ends, strict=False)
    return [
        Declaration(found[2], found[3], start, found.end() - 1, max(end, found.end())) for (start, found), end in pairs
    ]


def _unbalanced(code: str) -> bool:
    return code.count("{") != code.count("}")
